/* The display class of each cell of a maze or a solution, and the style of each class. */
#ifndef MAZE_CANVAS_H
#define MAZE_CANVAS_H

#include "solve/solution.h"

/* The first four values are the digits 0 to 3 of the grid format. */
typedef enum {
    CLASS_OPEN,
    CLASS_WALL,
    CLASS_ROUTE,
    CLASS_VISITED,
    CLASS_START,
    CLASS_EXIT,
    CLASS_VIOLATION,
    CLASS_COUNT
} CellClass;

typedef struct {
    char symbol;             /* in a drawing */
    unsigned long rgb;       /* in an image */
    const char *ansi_colors; /* the SGR escape sequence */
} CellStyle;

/* Indexed by CellClass. */
extern const CellStyle maze_cell_styles[CLASS_COUNT];
extern const char maze_ansi_reset[];

/* The geometry that the SVG and PNG formats share. */
enum {
    IMAGE_TARGET_PIXELS = 720, /* of the longer side, for a small maze */
    MAX_CELL_PIXELS = 32,
    MIN_CELL_PIXELS_FOR_LINE = 5 /* in smaller cells, the route is drawn thicker */
};

typedef struct {
    const Maze *maze;
    const Problem *problem;     /* NULL if no endpoints are shown */
    CellMask *route;            /* a bitmap of the cells in CLASS_ROUTE, or NULL */
    const CellMask *unvisited;  /* a bitmap, or NULL to show no visited cells */
    size_t exit;                /* the route's last cell, or NO_CELL to show every exit */
    const CellMask *violations; /* a bitmap, or NULL */
} Canvas;

/* Initializes *canvas from `solution`. Returns false if an allocation fails. Otherwise the caller
 * frees canvas->route. */
bool maze_canvas_init(Canvas *canvas, const MazeSolution *solution);

static inline CellMask get_bitmap_word_or_zero(const CellMask *bitmap, size_t word_index)
{
    return bitmap == NULL ? 0 : bitmap[word_index];
}

static inline CellMask get_cell_bit_mask_if_in_word(size_t cell, size_t word_index)
{
    return cell / WORD_BITS == word_index ? get_cell_bit_mask(cell) : 0;
}

static inline CellMask canvas_get_visited_mask(const Canvas *canvas, size_t word_index)
{
    if (canvas->unvisited == NULL) {
        return 0;
    }
    const CellMask entered = canvas->problem->open[word_index] & ~canvas->unvisited[word_index];
    return entered & ~get_bitmap_word_or_zero(canvas->route, word_index);
}

static inline CellMask canvas_get_endpoint_mask(const Canvas *canvas, size_t word_index,
                                                Endpoint end)
{
    if (canvas->problem == NULL) {
        return 0;
    }
    if (end == ENDPOINT_START) {
        return get_cell_bit_mask_if_in_word(canvas->problem->start, word_index);
    }
    if (canvas->exit == NO_CELL) {
        return canvas->problem->exits[word_index];
    }
    return get_cell_bit_mask_if_in_word(canvas->exit, word_index);
}

/* Returns the cells of one word that have `cell_class`, which must not be CLASS_OPEN. A start, an
 * exit or a violation also has one of the first four classes. */
static inline CellMask canvas_get_class_mask(const Canvas *canvas, size_t word_index,
                                             CellClass cell_class)
{
    switch (cell_class) {
    case CLASS_WALL:
        return ~canvas->maze->open[word_index];
    case CLASS_ROUTE:
        return get_bitmap_word_or_zero(canvas->route, word_index);
    case CLASS_VISITED:
        return canvas_get_visited_mask(canvas, word_index);
    case CLASS_START:
        return canvas_get_endpoint_mask(canvas, word_index, ENDPOINT_START);
    case CLASS_EXIT:
        return canvas_get_endpoint_mask(canvas, word_index, ENDPOINT_EXIT);
    default:
        return get_bitmap_word_or_zero(canvas->violations, word_index);
    }
}

/* The digits 0 to 3 of one word, as two bit planes: digit = ones + 2 * twos. */
typedef struct {
    CellMask ones, twos;
} DigitMasks;

static inline DigitMasks canvas_get_grid_digit_bit_planes(const Canvas *canvas, size_t word_index)
{
    const CellMask visited = canvas_get_class_mask(canvas, word_index, CLASS_VISITED);
    return (DigitMasks){canvas_get_class_mask(canvas, word_index, CLASS_WALL) | visited,
                        canvas_get_class_mask(canvas, word_index, CLASS_ROUTE) | visited};
}

/* Stores the CellClass of each cell of one word in `classes`. */
void maze_canvas_classify_cells(const Canvas *canvas, size_t word_index, char classes[WORD_BITS]);
/* Returns the character of a wall at this physical position: '#', or one of "+-|" between rooms. */
char maze_get_wall_symbol(const Maze *maze, size_t row, size_t col);

#endif

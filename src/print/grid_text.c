/* The output formats that show the grid as digits or as a drawing, plain or in colour. */
#include "grid_text.h"

#include <stdlib.h>

#include "canvas.h"

enum {
    MAX_BYTES_PER_CELL = 3
};

typedef struct GridCursor GridCursor;

/* A text representation of cells. */
typedef struct {
    /* Formats the cells of one word. `text` has MAX_BYTES_PER_CELL bytes for each. */
    void (*format_word)(GridCursor *cursor, size_t word_index, char *text);
    size_t widths[2];            /* of a cell in an even and in an odd column */
    size_t trailing_space_count; /* omitted after the last cell of a row */
} CellFormatter;

struct GridCursor {
    Canvas canvas;
    size_t row;
    size_t next_mark; /* for format_cells_as_digits_with_endpoints() */
};

/* ---- Formatting one word ---- */

/* SWAR: a cell is a digit and a space, so four cells are eight bytes. Adding SPREAD_NIBBLE(n) to "0
 * 0 0 0 " shows the four bits of n: 5 gives "1 0 1 0 ". No byte overflows, so endianness does not
 * matter. */
#define SPREAD_NIBBLE(n)                                                                           \
    {                                                                                              \
        (n) & 1, 0, (n) >> 1 & 1, 0, (n) >> 2 & 1, 0, (n) >> 3 & 1, 0                              \
    }
static const union {
    uint8_t bytes[8];
    uint64_t word;
} spread_nibbles[] = {{SPREAD_NIBBLE(0)},  {SPREAD_NIBBLE(1)},  {SPREAD_NIBBLE(2)},
                      {SPREAD_NIBBLE(3)},  {SPREAD_NIBBLE(4)},  {SPREAD_NIBBLE(5)},
                      {SPREAD_NIBBLE(6)},  {SPREAD_NIBBLE(7)},  {SPREAD_NIBBLE(8)},
                      {SPREAD_NIBBLE(9)},  {SPREAD_NIBBLE(10)}, {SPREAD_NIBBLE(11)},
                      {SPREAD_NIBBLE(12)}, {SPREAD_NIBBLE(13)}, {SPREAD_NIBBLE(14)},
                      {SPREAD_NIBBLE(15)}},
  four_zeros = {{'0', ' ', '0', ' ', '0', ' ', '0', ' '}};

static void format_cells_as_digits(GridCursor *cursor, size_t word_index, char *text)
{
    const DigitMasks digits = canvas_get_grid_digit_bit_planes(&cursor->canvas, word_index);
    for (size_t i = 0; i < WORD_BITS; i += 4) {
        const uint64_t word = four_zeros.word + spread_nibbles[digits.ones >> i & 0xf].word +
                              2 * spread_nibbles[digits.twos >> i & 0xf].word;
        memcpy(text + 2 * i, &word, sizeof word);
    }
}

/* Formats digits, with S and E on the marked endpoints. The marks of an ambiguous endpoint keep
 * their own symbols, so that the output is ambiguous too. */
static void format_cells_as_digits_with_endpoints(GridCursor *cursor, size_t word_index, char *text)
{
    const Maze *maze = cursor->canvas.maze;
    format_cells_as_digits(cursor, word_index, text);
    for (; cursor->next_mark < maze->marks.count; cursor->next_mark++) {
        const Mark *mark = &maze->marks.items[cursor->next_mark];
        const Endpoint end = mark->is_endpoint[ENDPOINT_START] ? ENDPOINT_START : ENDPOINT_EXIT;
        if (mark->word_index != word_index) {
            break;
        }
        /* maze_set_open() may have made a marked cell a wall. */
        const CellMask shown = mark->is_endpoint[end] ? mark->mask & maze->open[word_index] : 0;
        for (CellMask cells = shown; cells != 0; cells &= cells - 1) {
            const char default_symbol =
                maze_cell_styles[end == ENDPOINT_START ? CLASS_START : CLASS_EXIT].symbol;
            text[2 * get_lowest_cell_index(0, cells)] =
                (char)(maze->deferred_errors[end].reason == REASON_NONE ? default_symbol
                                                                        : mark->symbol);
        }
    }
}

static void format_cells_as_drawing_symbols(GridCursor *cursor, size_t word_index, char *text)
{
    maze_canvas_classify_cells(&cursor->canvas, word_index, text);
    for (size_t i = 0; i < WORD_BITS; i++) {
        text[i] = maze_cell_styles[(size_t)text[i]].symbol;
    }
}

/* A room shows the symbol of its class, and a doorway is blank. A wall is +, - or |, or ! if it is
 * a violation. */
static char get_thin_wall_symbol(const Maze *maze, size_t row, size_t col, CellClass cell_class)
{
    const bool is_room = row % 2 == 1 && col % 2 == 1;
    if (is_room || cell_class == CLASS_VIOLATION) {
        return maze_cell_styles[cell_class].symbol;
    }
    return (char)(cell_class == CLASS_WALL ? maze_get_wall_symbol(maze, row, col) : ' ');
}

/* A room, and the wall above or below it, is three characters wide. */
static void format_cells_as_thin_wall_drawing(GridCursor *cursor, size_t word_index, char *text)
{
    const Maze *maze = cursor->canvas.maze;
    const CellMask walls = canvas_get_class_mask(&cursor->canvas, word_index, CLASS_WALL);
    const char horizontal_wall = maze_get_wall_symbol(maze, cursor->row, 1);
    char classes[WORD_BITS];
    maze_canvas_classify_cells(&cursor->canvas, word_index, classes);
    for (size_t i = 0; i < WORD_BITS; i += 2) {
        const char padding = (char)(walls & get_cell_bit_mask(i + 1) ? horizontal_wall : ' ');
        char *cell_text = text + 2 * i;
        cell_text[0] = get_thin_wall_symbol(maze, cursor->row, 0, (CellClass)classes[i]);
        cell_text[1] = padding;
        cell_text[2] = get_thin_wall_symbol(maze, cursor->row, 1, (CellClass)classes[i + 1]);
        cell_text[3] = padding;
    }
}

static const CellFormatter digit_formatter = {format_cells_as_digits, {2, 2}, 1};
static const CellFormatter marked_digit_formatter = {
    format_cells_as_digits_with_endpoints, {2, 2}, 1};
static const CellFormatter drawing_formatter = {format_cells_as_drawing_symbols, {1, 1}, 0};
static const CellFormatter room_formatter = {format_cells_as_thin_wall_drawing, {1, 3}, 0};

/* ---- Rows ---- */

/* Prints the formatted cells of one word, with an escape sequence at each change of class. */
static void print_cells_with_ansi_colors(Writer *writer, const Canvas *canvas, size_t word_index,
                                         const size_t widths[2], StringView text)
{
    char classes[WORD_BITS];
    maze_canvas_classify_cells(canvas, word_index, classes);
    for (size_t i = 0; text.length > 0; i++) {
        const StringView cell = sv_consume_bytes(&text, widths[i % 2]);
        if (i == 0 || classes[i] != classes[i - 1]) {
            write_string(writer, maze_cell_styles[(size_t)classes[i]].ansi_colors);
        }
        write_bytes(writer, cell.bytes, cell.length);
    }
}

/* Prints every row of the canvas, and then frees canvas.route. */
static bool print_and_free_canvas(PrintContext *context, Canvas canvas, const CellFormatter *cells)
{
    const Maze *maze = canvas.maze;
    Writer *writer = &context->writer;
    for (GridCursor cursor = {canvas, 0, 0}; cursor.row < maze->row_count; cursor.row++) {
        size_t word_index = get_row_first_word_index(maze, cursor.row);
        for (size_t remaining_count = maze->column_count; remaining_count > 0; word_index++) {
            const size_t count = min_size(remaining_count, WORD_BITS);
            remaining_count -= count;
            const size_t length = (count + 1) / 2 * cells->widths[0] +
                                  count / 2 * cells->widths[1] -
                                  (remaining_count == 0 ? cells->trailing_space_count : 0);
            char uncolored[MAX_BYTES_PER_CELL * WORD_BITS];
            char *text =
                context->style->color ? uncolored : writer_reserve(writer, sizeof uncolored);
            cells->format_word(&cursor, word_index, text);
            if (context->style->color) {
                print_cells_with_ansi_colors(writer, &canvas, word_index, cells->widths,
                                             (StringView){text, length});
            } else {
                writer->length += length;
            }
        }
        if (context->style->color) {
            write_string(writer, maze_ansi_reset);
        }
        write_char(writer, '\n');
    }
    free(canvas.route);
    return true;
}

static bool print_solution_grid_with_formatter(PrintContext *context, const CellFormatter *cells,
                                               const CellMask *violations)
{
    Canvas canvas;
    if (!maze_canvas_init(&canvas, context->solution)) {
        return false;
    }
    canvas.violations = violations;
    return print_and_free_canvas(context, canvas, cells);
}

bool maze_print_solution_as_digit_grid(PrintContext *context)
{
    return print_solution_grid_with_formatter(context, &digit_formatter, NULL);
}

bool maze_print_drawing_with_violations(PrintContext *context, const CellMask *violations)
{
    const bool has_rooms = context->problem->maze->has_rooms;
    return print_solution_grid_with_formatter(
        context, has_rooms ? &room_formatter : &drawing_formatter, violations);
}

bool maze_print_drawing(PrintContext *context)
{
    return maze_print_drawing_with_violations(context, NULL);
}

/* An image's margin is cropped, because it would be an open path around the printed maze. */
bool maze_print_unsolved_maze(PrintContext *context)
{
    const Maze *maze = context->report->maze;
    Maze *cropped = maze->has_margin ? maze_crop_grid(maze, maze->frame) : NULL;
    const Canvas canvas = {.maze = maze->has_margin ? cropped : maze};
    const bool ok =
        canvas.maze != NULL && print_and_free_canvas(context, canvas, &marked_digit_formatter);
    maze_free(cropped);
    return ok;
}

bool maze_print_reachable_cells_grid(PrintContext *context)
{
    const Problem *problem = context->problem;
    const Canvas canvas = {.maze = problem->maze,
                           .problem = problem,
                           .route = maze_solution_compute_reachable(context->solution)};
    return canvas.route != NULL && print_and_free_canvas(context, canvas, &digit_formatter);
}

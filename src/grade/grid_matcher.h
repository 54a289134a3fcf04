/* Finds the grids in an answer: blocks of text that have the maze's size and its walls. */
#ifndef MAZE_GRID_MATCHER_H
#define MAZE_GRID_MATCHER_H

#include "verdict.h"

enum {
    /* A symbol is one byte. An ASCII character is its own symbol, and other text is interned. */
    FIRST_NUMBER_SYMBOL = 128, /* for a number such as 12 */
    FIRST_TEXT_SYMBOL = 192,   /* for any other text, such as True */
    SYMBOL_COUNT = 256
};

typedef struct {
    StringView text;
    char *symbols; /* by cell index; NUL in the padding around the grid */
    size_t symbol_count;
    char wall; /* NUL if the maze has no walls */
    size_t missing_wall_count;
    size_t extra_wall_count; /* open cells with the wall symbol, unless that is 0 */
    size_t text_line_count;  /* rows that may instead be text above the grid, such as ----- */
} AnswerGrid;

/* Returns false to end the scan. `grid` is valid only during the call. */
typedef bool GridCallback(const AnswerGrid *grid, void *user_data);

/* Calls `callback` for each grid of `text`, in order. A NUL must follow `text`. */
void maze_scan_grids(const GradingContext *context, StringView text, GridCallback *callback,
                     void *user_data);

/* Consumes a row of delimited fields: a line, or a list in brackets. A NUL must follow the answer.
 */
StringView maze_consume_field_row(StringView *text);
/* Consumes the next field of such a row. The result is empty if there is none. */
StringView maze_consume_row_field(StringView *row, char buffer[CELL_VALUE_SIZE]);

static inline bool is_number_symbol(char symbol)
{
    const unsigned char id = (unsigned char)symbol;
    return char_has_class(symbol, CHAR_DIGIT) ||
           (id >= FIRST_NUMBER_SYMBOL && id < FIRST_TEXT_SYMBOL);
}

/* Returns the cells of one bitmap word that have `symbol`. */
static inline CellMask mask_cells_with_symbol(const AnswerGrid *grid, size_t word_index,
                                              char symbol)
{
    const StringView cells = {grid->symbols + word_index * WORD_BITS, WORD_BITS};
    return mask_matching_bytes(cells, 0, symbol);
}

/* Iterates in row-major order. *exit is 0 before the first call. */
static inline bool advance_to_next_exit(const Problem *problem, size_t *exit)
{
    *exit = *exit == 0 ? problem->first_exit
                       : maze_bitmap_find_next(problem->maze, problem->exits, *exit + 1);
    return *exit != 0;
}

#endif

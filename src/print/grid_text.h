/* The output formats that show the grid as digits or as a drawing, plain or in colour. */
#ifndef MAZE_GRID_TEXT_H
#define MAZE_GRID_TEXT_H

#include "context.h"

bool maze_print_solution_as_digit_grid(PrintContext *context);
bool maze_print_unsolved_maze(PrintContext *context);
bool maze_print_drawing(PrintContext *context);
bool maze_print_reachable_cells_grid(PrintContext *context);

/* Prints the drawing with ! on the cells of the bitmap `violations`, which may be NULL. */
bool maze_print_drawing_with_violations(PrintContext *context, const CellMask *violations);

#endif

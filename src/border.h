/* The border of a grid: detecting a rectangular frame of walls, and iterating over its cells. */
#ifndef MAZE_BORDER_H
#define MAZE_BORDER_H

#include "grid.h"

/* A grid of any representation, with the callback that tests one of its cells. */
typedef struct {
    bool (*is_wall)(const void *grid, size_t row, size_t col);
    const void *grid;
} WallAccessor;

/* Returns the bounding box of the walls within `rect`, or a single cell if there are none. */
Rect maze_find_wall_bounds(WallAccessor walls, Rect rect);

/* Below, `step` is the number of columns per cell: 2 in a spaced drawing. */
/* Counts the walls in `rect`, up to `max_count`. */
size_t maze_count_walls(WallAccessor walls, Rect rect, size_t step, size_t max_count);
/* Tests whether at least half of the cells of `rect` are walls. */
bool maze_is_rect_at_least_half_wall(WallAccessor walls, Rect rect, size_t step);
/* Tests whether `rect` has an interior and each side is at least half wall. If `has_bottom` is
 * false, the grid continues below `rect`, and that side is not tested. */
bool maze_is_rect_framed_by_walls(WallAccessor walls, Rect rect, size_t step, bool has_bottom);
/* Tests whether at least 3/4 of the perimeter of `rect` is wall, which random walls seldom achieve.
 */
bool maze_is_perimeter_three_quarters_wall(WallAccessor walls, Rect rect, size_t step);

/* The cell indexes of one side, in row-major order. */
typedef struct {
    size_t first, last, step;
} SideRange;

/* `side` is a single MazeSide, such as MAZE_SIDE_TOP. */
SideRange maze_get_side_range(const Maze *maze, Rect frame, unsigned side);

/* The perimeter runs clockwise from the top left corner. In a frame of one row or column, it runs
 * along it and back. */
size_t maze_get_perimeter_length(Rect frame);
/* `index` must be less than twice the perimeter's length, and wraps around. */
size_t maze_get_perimeter_cell(const Maze *maze, Rect frame, size_t index);

/* Returns true if `position` is in the grid, but outside an image's frame. */
bool maze_is_in_margin(const Maze *maze, MazeCell position);
/* Returns the open cell outside the margin with the least Euclidean distance to `position`, or
 * NO_CELL if there is none. */
size_t maze_find_nearest_open_interior_cell(const Maze *maze, MazeCell position);

#endif

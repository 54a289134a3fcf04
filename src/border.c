/* The border of a grid: detecting a rectangular frame of walls, and iterating over its cells. */
#include "border.h"

#include "util/array.h"

enum {
    MIN_FRAME_SIZE = 3 /* cells across: two walls, and one cell between them */
};

static size_t count_cells_per_row(Rect rect, size_t step)
{
    return (rect.right - rect.left) / step + 1;
}

static size_t count_rect_cells(Rect rect, size_t step)
{
    return rect_get_height(rect) * count_cells_per_row(rect, step);
}

size_t maze_count_walls(WallAccessor walls, Rect rect, size_t step, size_t max_count)
{
    size_t count = 0;
    for (size_t row = rect.top; row <= rect.bottom; row++) {
        for (size_t col = rect.left; col <= rect.right; col += step) {
            if (walls.is_wall(walls.grid, row, col)) {
                count++;
            }
            if (count >= max_count) {
                return count;
            }
        }
    }
    return count;
}

static bool has_wall(WallAccessor walls, Rect rect)
{
    return maze_count_walls(walls, rect, 1, 1) > 0;
}

Rect maze_find_wall_bounds(WallAccessor walls, Rect rect)
{
    while (rect.top < rect.bottom && !has_wall(walls, rect_get_side(rect, MAZE_SIDE_TOP))) {
        rect.top++;
    }
    while (rect.top < rect.bottom && !has_wall(walls, rect_get_side(rect, MAZE_SIDE_BOTTOM))) {
        rect.bottom--;
    }
    while (rect.left < rect.right && !has_wall(walls, rect_get_side(rect, MAZE_SIDE_LEFT))) {
        rect.left++;
    }
    while (rect.left < rect.right && !has_wall(walls, rect_get_side(rect, MAZE_SIDE_RIGHT))) {
        rect.right--;
    }
    return rect;
}

bool maze_is_rect_at_least_half_wall(WallAccessor walls, Rect rect, size_t step)
{
    const size_t half = (count_rect_cells(rect, step) + 1) / 2;
    return maze_count_walls(walls, rect, step, half) == half;
}

bool maze_is_rect_framed_by_walls(WallAccessor walls, Rect rect, size_t step, bool has_bottom)
{
    if (rect_get_height(rect) < MIN_FRAME_SIZE ||
        count_cells_per_row(rect, step) < MIN_FRAME_SIZE) {
        return false;
    }
    if (has_bottom &&
        !maze_is_rect_at_least_half_wall(walls, rect_get_side(rect, MAZE_SIDE_BOTTOM), step)) {
        return false;
    }
    return maze_is_rect_at_least_half_wall(walls, rect_get_side(rect, MAZE_SIDE_TOP), step) &&
           maze_is_rect_at_least_half_wall(walls, rect_get_side(rect, MAZE_SIDE_LEFT), step) &&
           maze_is_rect_at_least_half_wall(walls, rect_get_side(rect, MAZE_SIDE_RIGHT), step);
}

bool maze_is_perimeter_three_quarters_wall(WallAccessor walls, Rect rect, size_t step)
{
    static const MazeSide sides[] = {MAZE_SIDE_TOP, MAZE_SIDE_BOTTOM, MAZE_SIDE_LEFT,
                                     MAZE_SIDE_RIGHT};
    size_t cells = 0;
    size_t wall_cells = 0;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const Rect side = rect_get_side(rect, sides[i]);
        cells += count_rect_cells(side, step);
        wall_cells += maze_count_walls(walls, side, step, SIZE_MAX);
    }
    return 4 * wall_cells >= 3 * cells;
}

/* ---- Iteration ---- */

SideRange maze_get_side_range(const Maze *maze, Rect frame, unsigned side)
{
    const Rect rect = rect_get_side(frame, side);
    const bool is_column = side == MAZE_SIDE_LEFT || side == MAZE_SIDE_RIGHT;
    return (SideRange){.first = get_cell_index(maze, rect.top, rect.left),
                       .last = get_cell_index(maze, rect.bottom, rect.right),
                       .step = is_column ? maze->stride * WORD_BITS : 1};
}

size_t maze_get_perimeter_length(Rect frame)
{
    const size_t length = 2 * (frame.bottom - frame.top) + 2 * (frame.right - frame.left);
    return length == 0 ? 1 : length;
}

size_t maze_get_perimeter_cell(const Maze *maze, Rect frame, size_t index)
{
    const size_t width = frame.right - frame.left;
    const size_t height = frame.bottom - frame.top;
    if (index >= maze_get_perimeter_length(frame)) {
        index -= maze_get_perimeter_length(frame);
    }
    if (index <= width) {
        return get_cell_index(maze, frame.top, frame.left + index);
    }
    index -= width;
    if (index <= height) {
        return get_cell_index(maze, frame.top + index, frame.right);
    }
    index -= height;
    if (index <= width) {
        return get_cell_index(maze, frame.bottom, frame.right - index);
    }
    index -= width;
    return get_cell_index(maze, frame.bottom - index, frame.left);
}

bool maze_is_in_margin(const Maze *maze, MazeCell position)
{
    if (!rect_contains(maze->frame, position)) {
        return rect_contains(get_grid_rect(maze), position);
    }
    return maze->interior != NULL &&
           !bitmap_test(maze->interior, position_to_index(maze, position));
}

typedef struct {
    MazeCell origin;
    size_t cell_index;
    uint64_t squared_distance;
} NearestCell;

static void update_nearest_cell_in_row(const Maze *maze, size_t row, NearestCell *nearest)
{
    for (size_t word_column = 0; word_column < maze->stride; word_column++) {
        const size_t first_column = word_column * WORD_BITS;
        const size_t nearest_column =
            min_size(max_size((size_t)nearest->origin.col, first_column), first_column + LAST_BIT);
        if (get_squared_distance(nearest->origin, (MazeCell){(long)row, (long)nearest_column}) >=
            nearest->squared_distance) {
            continue;
        }
        CellMask mask = maze->open[get_row_first_word_index(maze, row) + word_column] &
                        get_interior_mask(maze, row, word_column);
        for (; mask != 0; mask &= mask - 1) {
            const size_t column = get_lowest_cell_index(word_column, mask);
            const uint64_t squared_distance =
                get_squared_distance(nearest->origin, (MazeCell){(long)row, (long)column});
            if (squared_distance < nearest->squared_distance) {
                nearest->squared_distance = squared_distance;
                nearest->cell_index = get_cell_index(maze, row, column);
            }
        }
    }
}

/* Searches the rows in order of their distance, until none can hold a nearer cell. */
size_t maze_find_nearest_open_interior_cell(const Maze *maze, MazeCell position)
{
    NearestCell nearest = {position, NO_CELL, UINT64_MAX};
    for (size_t offset = 0;
         offset < maze->row_count && (uint64_t)offset * offset < nearest.squared_distance;
         offset++) {
        /* A row above the grid wraps around, and fails the range test. */
        const size_t rows[] = {(size_t)position.row - offset, (size_t)position.row + offset};
        for (size_t i = 0; i < COUNT_OF(rows); i++) {
            if (rows[i] >= maze->frame.top && rows[i] <= maze->frame.bottom) {
                update_nearest_cell_in_row(maze, rows[i], &nearest);
            }
        }
    }
    return nearest.cell_index;
}

/* Finds the minimum set of walls to open, by 0-1 BFS: entering a wall costs 1, and entering an open
 * cell costs 0.
 *
 * Level n holds the cells of cost n. Level 0 is the region of the start; level n + 1 is the walls
 * adjacent to level n and the open cells connected to them. The first level with an exit gives the
 * minimum. Each cell is visited once, so the time is linear. */
#include "min_walls.h"

#include <stdlib.h>

#include "util/array.h"

typedef struct {
    const Problem *problem;
    size_t direction_count; /* 4 or 8 */
    CellMask *unvisited;    /* bitmap of the unvisited cells, including walls */
    /* For each visited cell, the MazeDirection of the move into it. */
    uint8_t *incoming_directions;
    CellIndexList current_level, next_level;
    size_t exit; /* the index of the reached exit, or 0 */
} ZeroOneBfs;

/* ---- The search space ---- */

/* In a maze of rooms, clears the wall corners (drawn as '+') from `mask`: they cannot be opened. */
static CellMask exclude_wall_corners(const Maze *maze, size_t row, CellMask mask)
{
    return maze->has_rooms && row % 2 == 0 ? mask & ODD_COLUMNS_MASK : mask;
}

/* Returns a new bitmap of the open cells and the removable walls, or NULL if the allocation
 * fails. */
static CellMask *build_open_or_removable_cell_bitmap(const Problem *problem)
{
    const Maze *maze = problem->maze;
    CellMask *bitmap = maze_bitmap_alloc(maze);
    if (bitmap == NULL) {
        return NULL;
    }
    for (size_t row = maze->frame.top; row <= maze->frame.bottom; row++) {
        for (size_t word_column = 0; word_column < maze->stride; word_column++) {
            const size_t word_index = get_row_first_word_index(maze, row) + word_column;
            const CellMask interior_mask = get_interior_mask(maze, row, word_column);
            bitmap[word_index] =
                exclude_wall_corners(maze, row, interior_mask) | problem->open[word_index];
        }
    }
    return bitmap;
}

/* A strict diagonal move requires both adjacent cells to be open, so two orthogonal moves can
 * replace it at no cost. Diagonals matter only if they may cut corners. */
static size_t get_search_direction_count(MazeMoves rule)
{
    return rule == MAZE_MOVES_DIAGONAL ? DIRECTION_COUNT : ORTHOGONAL_DIRECTION_COUNT;
}

/* ---- The search. Each step returns false if an allocation fails. ---- */

/* Appends an open cell to the current level, and a wall to the next level. */
static inline bool mark_cell_visited_and_enqueue(ZeroOneBfs *bfs, size_t cell_index,
                                                 MazeDirection direction)
{
    bitmap_clear(bfs->unvisited, cell_index);
    bfs->incoming_directions[cell_index] = (uint8_t)direction;
    if (!bitmap_test(bfs->problem->open, cell_index)) {
        return ARRAY_APPEND(&bfs->next_level, (uint32_t)cell_index);
    }
    if (is_exit_cell(bfs->problem, cell_index)) {
        bfs->exit = cell_index;
    }
    return ARRAY_APPEND(&bfs->current_level, (uint32_t)cell_index);
}

static inline bool visit_neighbors(ZeroOneBfs *bfs, size_t cell_index)
{
    for (MazeDirection direction = MAZE_UP; (size_t)direction < bfs->direction_count; direction++) {
        const size_t next = get_neighbor_index(&bfs->problem->moves, cell_index, direction);
        if (bitmap_test(bfs->unvisited, next) &&
            !mark_cell_visited_and_enqueue(bfs, next, direction)) {
            return false;
        }
    }
    return true;
}

static bool is_frame_cell(const Maze *maze, size_t cell_index)
{
    const MazeCell position = index_to_position(maze, cell_index);
    const size_t row = (size_t)position.row;
    const size_t column = (size_t)position.col;
    const bool is_in_outer_row = row == maze->frame.top || row == maze->frame.bottom;
    return is_in_outer_row || column == maze->frame.left || column == maze->frame.right;
}

/* The search pops cells from the back of `walls`, so this gives inner walls priority. They are
 * preferred because a new gap in the frame could change the default endpoints. */
static void move_frame_walls_to_front(const Maze *maze, CellIndexList *walls)
{
    size_t frame_wall_count = 0;
    for (size_t i = 0; i < walls->count; i++) {
        const uint32_t wall = walls->items[i];
        if (is_frame_cell(maze, wall)) {
            walls->items[i] = walls->items[frame_wall_count];
            walls->items[frame_wall_count] = wall;
            frame_wall_count++;
        }
    }
}

static void advance_to_next_level(ZeroOneBfs *bfs)
{
    move_frame_walls_to_front(bfs->problem->maze, &bfs->next_level);
    const CellIndexList empty = bfs->current_level;
    bfs->current_level = bfs->next_level;
    bfs->next_level = empty;
}

static bool run_zero_one_bfs(ZeroOneBfs *bfs)
{
    CellIndexList *frontier = &bfs->current_level;
    if (!mark_cell_visited_and_enqueue(bfs, bfs->problem->start, MAZE_UP)) {
        return false;
    }
    /* Invariant: every cell that costs less than the current level has been visited. */
    while (bfs->exit == NO_CELL && frontier->count > 0) {
        frontier->count--;
        if (!visit_neighbors(bfs, frontier->items[frontier->count])) {
            return false;
        }
        if (frontier->count == 0) {
            advance_to_next_level(bfs);
        }
    }
    return true;
}

/* Sets in `walls` each wall on the path from the exit back to the start, and returns their
 * count. */
static size_t mark_walls_on_path(const ZeroOneBfs *bfs, CellMask *walls)
{
    size_t count = 0;
    const Problem *problem = bfs->problem;
    size_t cell_index = bfs->exit;
    while (cell_index != problem->start) {
        if (!bitmap_test(problem->open, cell_index)) {
            bitmap_set(walls, cell_index);
            count++;
        }
        cell_index = get_predecessor_index(&problem->moves, cell_index,
                                           (MazeDirection)bfs->incoming_directions[cell_index]);
    }
    return count;
}

bool maze_find_min_walls_to_remove(const Problem *problem, CellMask *walls, size_t *count)
{
    ZeroOneBfs bfs = {.problem = problem,
                      .direction_count = get_search_direction_count(problem->moves.rule)};
    bfs.incoming_directions = calloc(bitmap_get_word_count(problem->maze), WORD_BITS);
    bfs.unvisited = build_open_or_removable_cell_bitmap(problem);
    const bool ok =
        bfs.unvisited != NULL && bfs.incoming_directions != NULL && run_zero_one_bfs(&bfs);
    if (ok && bfs.exit != NO_CELL) {
        *count = mark_walls_on_path(&bfs, walls);
    }
    free(bfs.unvisited);
    free(bfs.incoming_directions);
    free(bfs.current_level.items);
    free(bfs.next_level.items);
    return ok;
}

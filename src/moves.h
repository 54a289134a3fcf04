/* Directions, movement rules, and the packed list of moves that represents a route. */
#ifndef MAZE_MOVES_H
#define MAZE_MOVES_H

#include <stdlib.h>

#include "grid.h"
#include "util/scan.h"

enum {
    ORTHOGONAL_DIRECTION_COUNT = 4, /* they come first in MazeDirection */
    DIRECTION_COUNT = 8
};

typedef struct {
    char name[3];
    int row_delta, column_delta;
} Direction;

/* Indexed by MazeDirection. */
extern const Direction maze_directions[DIRECTION_COUNT];

/* The moves that are allowed in one maze. */
typedef struct {
    MazeMoves rule;
    size_t direction_count;
    MazeDirection order[DIRECTION_COUNT];
    ptrdiff_t offsets[DIRECTION_COUNT]; /* cell index offset of the neighbour, by direction */
    const CellMask *open;               /* for the strict rule */
} MoveRules;

/* Sets the movement rule and the direction order. A NULL `order` selects the default. */
bool maze_init_move_rules(MoveRules *rules, MazeMoves rule, const char *order, MazeError *error);
/* Computes the neighbour offsets, which depend on the stride of `maze`. */
void maze_init_move_offsets(MoveRules *rules, const Maze *maze);

/* Finds `name` among the first `count` directions, ignoring case. */
bool maze_parse_direction(StringView name, size_t count, MazeDirection *direction);

static inline size_t get_neighbor_index(const MoveRules *rules, size_t cell_index,
                                        MazeDirection direction)
{
    return cell_index + (size_t)rules->offsets[direction];
}

static inline size_t get_predecessor_index(const MoveRules *rules, size_t cell_index,
                                           MazeDirection direction)
{
    return cell_index - (size_t)rules->offsets[direction];
}

/* Tests whether MAZE_MOVES_STRICT forbids the move: a diagonal move requires both orthogonally
 * adjacent cells to be open. */
static inline bool is_forbidden_corner_cut(const MoveRules *rules, size_t cell_index,
                                           MazeDirection direction)
{
    if (rules->rule != MAZE_MOVES_STRICT || (size_t)direction < ORTHOGONAL_DIRECTION_COUNT) {
        return false;
    }
    const size_t column_offset = (size_t)(ptrdiff_t)maze_directions[direction].column_delta;
    return !bitmap_test(rules->open, cell_index + column_offset) ||
           !bitmap_test(rules->open,
                        get_neighbor_index(rules, cell_index, direction) - column_offset);
}

static inline MazeCell get_neighbor_position(MazeCell cell, MazeDirection direction)
{
    return (MazeCell){cell.row + maze_directions[direction].row_delta,
                      cell.col + maze_directions[direction].column_delta};
}

/* Returns the distance without walls: Manhattan for orthogonal moves, and Chebyshev with diagonals.
 */
static inline long get_unobstructed_distance(CoordinatePair from, CoordinatePair to, MazeMoves rule)
{
    const long first = labs(to.first - from.first);
    const long second = labs(to.second - from.second);
    if (rule == MAZE_MOVES_STRAIGHT) {
        return first + second;
    }
    return first > second ? first : second;
}

/* A route packs two moves per byte, because it can have nearly as many moves as the maze has cells.
 * The next two functions return false if an allocation fails. */
bool maze_route_reserve(MazeRoute *route, size_t length);
/* Copies every `step`-th move of `route`. `copy` may alias `route`. */
bool maze_route_copy_every_nth_move(MazeRoute *copy, const MazeRoute *route, size_t step);

/* Sets the moves in the index range [first, end) to `direction`. */
void maze_route_fill_move_range(MazeRoute *route, size_t first, size_t end,
                                MazeDirection direction);

static inline MazeDirection route_get_move(const MazeRoute *route, size_t index)
{
    return (MazeDirection)(route->packed[index / 2] >> index % 2 * 4 & 0xf);
}

static inline void route_set_move(MazeRoute *route, size_t index, MazeDirection direction)
{
    const size_t shift = index % 2 * 4;
    uint8_t *pair = &route->packed[index / 2];
    *pair = (uint8_t)((*pair & 0xf0U >> shift) | (unsigned)direction << shift);
}

static inline bool route_push_move(MazeRoute *route, MazeDirection direction)
{
    if (route->length / 2 == route->capacity && !maze_route_reserve(route, route->length + 1)) {
        return false;
    }
    route_set_move(route, route->length++, direction);
    return true;
}

static inline MazeDirection route_pop_move(MazeRoute *route)
{
    return route_get_move(route, --route->length);
}

#endif

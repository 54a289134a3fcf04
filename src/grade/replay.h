/* Stores a route of an answer as moves, replays it in the maze, and describes its first error. */
#ifndef MAZE_REPLAY_H
#define MAZE_REPLAY_H

#include "verdict.h"

enum {
    MAX_COORDINATE = 99999999,  /* the distance between two cells fits a long */
    MOVE_JUMP = DIRECTION_COUNT /* between two listed cells that are not adjacent */
};

/* Cells are in the answer's coordinates, and may be outside the maze. */
typedef struct {
    uint8_t *items; /* each is a MazeDirection or MOVE_JUMP */
    size_t count, capacity;
    CoordinatePair first, last;
    size_t jump_count;
    CoordinatePair jump_target; /* of the first jump */
} AnswerRoute;

typedef struct {
    const Problem *problem;
    const AnswerRoute *route;
    MazeCoords coords;
    bool is_transposed; /* relative to the coordinates in which `route` was parsed */
    bool is_reversed;   /* from an exit to the start */
    size_t move_count;
    size_t cell_index; /* the current cell, or NO_CELL if the first cell is not an endpoint */
} Replay;

/* These return false if an allocation fails. A cell that equals route->last is not a move. */
bool maze_append_route_cell(AnswerRoute *route, CoordinatePair cell, const GradingContext *context);
/* Appends the moves of `rest` as if it began at route->last. */
bool maze_append_route_moves(AnswerRoute *route, const AnswerRoute *rest);

/* Returns true if one of `a` and `b` is the start, and the other is an exit. */
bool maze_are_start_and_exit_pairs(const GradingContext *context, CoordinatePair a,
                                   CoordinatePair b);

/* Returns a replay that has made no move yet. */
Replay maze_begin_replay(const AnswerRoute *route, const GradingContext *context);
/* Makes the next move. Returns false if there is none, or if it is illegal. */
bool maze_advance_replay(Replay *replay);
/* Makes moves until they end, one is illegal, or an exit is reached. Returns true if the route is
 * valid. */
bool maze_finish_replay(Replay *replay);
/* Returns the verdict on a finished replay that is not valid, with a hint if an option would make
 * it valid. `has_cells` says that the coordinates matter. */
Verdict maze_describe_route_error(const Replay *replay, bool has_cells);

static inline bool is_pair_in_range(CoordinatePair pair)
{
    return labs(pair.first) <= MAX_COORDINATE && labs(pair.second) <= MAX_COORDINATE;
}

static inline bool are_pairs_equal(CoordinatePair a, CoordinatePair b)
{
    return a.first == b.first && a.second == b.second;
}

/* Returns the cell index of `pair`, or NO_CELL if it is outside the maze. */
static inline size_t coordinate_pair_to_cell_index(const Problem *problem, CoordinatePair pair,
                                                   MazeCoords coords)
{
    const MazeCell cell = pair_to_cell(coords, pair);
    return maze_contains_logical_cell(problem->maze, cell)
               ? logical_position_to_cell_index(problem->maze, cell)
               : NO_CELL;
}

static inline bool is_exit_coordinate_pair(const GradingContext *context, CoordinatePair pair)
{
    return is_exit_cell(context->problem,
                        coordinate_pair_to_cell_index(context->problem, pair, context->coords));
}

#endif

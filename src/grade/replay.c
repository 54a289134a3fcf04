/* Replays routes. Error messages give cells in the answer's own coordinates. */
#include "replay.h"

#include "util/array.h"

/* ---- Building a route ---- */

bool maze_append_route_cell(AnswerRoute *route, CoordinatePair cell, const GradingContext *context)
{
    /* Indexed by the row delta + 1 and the column delta + 1. The center is unused. */
    static const uint8_t directions[3][3] = {{MAZE_UP_LEFT, MAZE_UP, MAZE_UP_RIGHT},
                                             {MAZE_LEFT, MAZE_UP, MAZE_RIGHT},
                                             {MAZE_DOWN_LEFT, MAZE_DOWN, MAZE_DOWN_RIGHT}};
    const long distance =
        get_unobstructed_distance(route->last, cell, context->problem->moves.rule);
    uint8_t move = MOVE_JUMP;
    if (distance == 1) {
        const long first = cell.first - route->last.first + 1;
        const long second = cell.second - route->last.second + 1;
        move = is_column_first(context->coords) ? directions[second][first]
                                                : directions[first][second];
    } else if (distance > 1 && route->jump_count++ == 0) {
        route->jump_target = cell;
    }
    route->last = cell;
    return distance == 0 || ARRAY_APPEND(route, move);
}

bool maze_append_route_moves(AnswerRoute *route, const AnswerRoute *rest)
{
    if (rest->count == 0 || !ARRAY_RESERVE(route, rest->count)) {
        return rest->count == 0;
    }
    memcpy(route->items + route->count, rest->items, rest->count);
    route->count += rest->count;
    route->last.first += rest->last.first - rest->first.first;
    route->last.second += rest->last.second - rest->first.second;
    route->jump_target = route->jump_count > 0 ? route->jump_target : rest->jump_target;
    route->jump_count += rest->jump_count;
    return true;
}

bool maze_are_start_and_exit_pairs(const GradingContext *context, CoordinatePair a,
                                   CoordinatePair b)
{
    return (are_pairs_equal(a, context->start) && is_exit_coordinate_pair(context, b)) ||
           (are_pairs_equal(b, context->start) && is_exit_coordinate_pair(context, a));
}

/* ---- Replaying ---- */

static inline bool has_moves_left(const Replay *replay)
{
    return replay->move_count < replay->route->count;
}

static inline bool has_reached_endpoint(const Replay *replay)
{
    return replay->is_reversed ? replay->cell_index == replay->problem->start
                               : is_exit_cell(replay->problem, replay->cell_index);
}

static Replay begin_replay_in_coords(const Problem *problem, const AnswerRoute *route,
                                     MazeCoords coords)
{
    const size_t first = coordinate_pair_to_cell_index(problem, route->first, coords);
    return (Replay){.problem = problem,
                    .route = route,
                    .coords = coords,
                    .is_reversed = first != problem->start,
                    .cell_index =
                        first == problem->start || is_exit_cell(problem, first) ? first : NO_CELL};
}

Replay maze_begin_replay(const AnswerRoute *route, const GradingContext *context)
{
    return begin_replay_in_coords(context->problem, route, context->coords);
}

/* `problem` equals *replay->problem. */
static inline bool advance_replay(Replay *replay, const Problem *problem)
{
    static const uint8_t transposed[DIRECTION_COUNT] = {
        MAZE_LEFT,      MAZE_RIGHT,      MAZE_UP,       MAZE_DOWN,
        MAZE_DOWN_LEFT, MAZE_DOWN_RIGHT, MAZE_UP_RIGHT, MAZE_UP_LEFT};
    const uint8_t move =
        has_moves_left(replay) ? replay->route->items[replay->move_count] : MOVE_JUMP;
    if (move == MOVE_JUMP || replay->cell_index == NO_CELL) {
        return false;
    }
    const size_t next =
        apply_logical_move(problem, replay->cell_index,
                           (MazeDirection)(replay->is_transposed ? transposed[move] : move));
    if (next == NO_CELL) {
        return false;
    }
    replay->cell_index = next;
    replay->move_count++;
    return true;
}

bool maze_advance_replay(Replay *replay)
{
    return advance_replay(replay, replay->problem);
}

bool maze_finish_replay(Replay *replay)
{
    /* The compiler keeps these copies in registers. */
    const Problem problem = *replay->problem;
    Replay state = *replay;
    if (!has_reached_endpoint(&state)) {
        while (advance_replay(&state, &problem) && !is_exit_cell(&problem, state.cell_index)) {
        }
    }
    *replay = state;
    return has_reached_endpoint(replay) && !has_moves_left(replay);
}

/* ---- Errors ---- */

static MessageBuffer format_maze_cell(const Replay *replay, size_t cell_index)
{
    const MazeCell position = cell_index_to_logical_position(replay->problem->maze, cell_index);
    return maze_format_pair(cell_to_pair(replay->coords, position));
}

static const char *get_illegal_move_reason(const Replay *replay, MazeDirection direction)
{
    const Problem *problem = replay->problem;
    const Maze *maze = problem->maze;
    const size_t cell_index = replay->cell_index;
    const size_t next = get_neighbor_index(&problem->moves, cell_index, direction);
    if (is_exit_cell(problem, cell_index) && (!replay->is_reversed || replay->move_count > 0)) {
        return "goes on past the exit";
    }
    if (!maze_contains_logical_cell(
            maze,
            get_neighbor_position(cell_index_to_logical_position(maze, cell_index), direction))) {
        return "leaves the grid";
    }
    if (!bitmap_test(problem->open, next)) {
        return bitmap_test(maze->open, next) ? "leaves the frame" : "hits a wall";
    }
    return "cuts a corner";
}

static MessageBuffer format_route_error(const Replay *replay)
{
    const AnswerRoute *route = replay->route;
    if (replay->cell_index == NO_CELL) {
        return maze_format_message("the route begins at %s, not at the start %s",
                                   maze_format_pair(route->first).text,
                                   format_maze_cell(replay, replay->problem->start).text);
    }
    const MessageBuffer current = format_maze_cell(replay, replay->cell_index);
    const size_t move_count = replay->move_count;
    if (!has_moves_left(replay)) {
        return maze_format_message("the route stops at %s after %zu move%s, not at %s",
                                   current.text, move_count, get_plural_suffix(move_count),
                                   replay->is_reversed ? "the start" : "an exit");
    }
    if (route->items[move_count] == MOVE_JUMP) {
        return maze_format_message("move %zu from %s to %s is not one step", move_count + 1,
                                   current.text, maze_format_pair(route->jump_target).text);
    }
    const MazeDirection direction = (MazeDirection)route->items[move_count];
    return maze_format_message("move %zu (%s) from %s %s", move_count + 1,
                               maze_directions[direction].name, current.text,
                               get_illegal_move_reason(replay, direction));
}

/* A route that passes a default exit may be valid for the cell on which it ends. */
static bool suggest_exit_option(Replay replay, MessageBuffer *hint)
{
    const Problem *problem = replay.problem;
    const Maze *maze = problem->maze;
    if (replay.is_reversed || !has_reached_endpoint(&replay) ||
        problem->is_explicit[ENDPOINT_EXIT]) {
        return false;
    }
    while (has_moves_left(&replay)) {
        if (!maze_advance_replay(&replay)) {
            return false;
        }
    }
    const MazeCell last_corner = {(long)maze_rows(maze) - 1, (long)maze_cols(maze) - 1};
    maze_message_append(hint, "that exit is only the default, so try ");
    if (!problem->is_explicit[ENDPOINT_START] &&
        problem->start == logical_position_to_cell_index(maze, (MazeCell){0, 0}) &&
        replay.cell_index == logical_position_to_cell_index(maze, last_corner)) {
        maze_message_append(hint, "--corners");
    } else {
        const CoordinatePair exit =
            cell_to_pair(maze->coords, cell_index_to_logical_position(maze, replay.cell_index));
        maze_message_append(hint, "--exit %ld,%ld", exit.first, exit.second);
    }
    return true;
}

static void suggest_coords_option(const Replay *replay, MessageBuffer *hint)
{
    for (MazeCoords coords = MAZE_COORDS_RC0; coords <= MAZE_COORDS_XY1; coords++) {
        Replay other = begin_replay_in_coords(replay->problem, replay->route, coords);
        other.is_transposed = is_column_first(coords) != is_column_first(replay->coords);
        if (maze_finish_replay(&other)) {
            maze_message_append(hint, "try --answer-coords %s", maze_coords_names[coords]);
            return;
        }
    }
}

Verdict maze_describe_route_error(const Replay *replay, bool has_cells)
{
    Verdict verdict = make_invalid_verdict(format_route_error(replay).text, NO_HINT);
    if (replay->cell_index == NO_CELL) {
        verdict.reason = VERDICT_WRONG_START;
    }
    if (!suggest_exit_option(*replay, &verdict.hint) && has_cells) {
        suggest_coords_option(replay, &verdict.hint);
    }
    return verdict;
}

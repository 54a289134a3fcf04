/* Reconstructs a shortest route backward from the exit. Every visited cell except the start has a
 * neighbor whose distance is 1 less. */
#include "backtrace.h"

/* Returns the move by which the route enters `cell_index`. An orthogonal move is preferred, to
 * avoid needless turns. Otherwise it is the diagonal move from the predecessor with the least
 * Manhattan distance to the start. */
static MazeDirection select_incoming_direction(const HadlockSearch *search, size_t cell_index,
                                               size_t distance)
{
    const Problem *problem = search->problem;
    MazeDirection best = MAZE_UP;
    size_t min_manhattan = SIZE_MAX;
    for (MazeDirection direction = MAZE_UP; (size_t)direction < problem->moves.direction_count;
         direction++) {
        if (!is_shortest_path_move(search, cell_index, distance, direction)) {
            continue;
        }
        if ((size_t)direction < ORTHOGONAL_DIRECTION_COUNT) {
            return direction;
        }
        const size_t manhattan = maze_get_manhattan_distance(
            problem->maze, get_predecessor_index(&problem->moves, cell_index, direction),
            problem->start);
        best = manhattan < min_manhattan ? direction : best;
        min_manhattan = manhattan < min_manhattan ? manhattan : min_manhattan;
    }
    return best;
}

bool maze_hadlock_backtrace(const HadlockSearch *search, MazeRoute *route)
{
    if (!maze_route_reserve(route, search->length)) {
        return false;
    }
    route->length = search->length;
    size_t cell_index = search->exit;
    for (size_t distance = search->length; distance > 0;) {
        const MazeDirection direction = select_incoming_direction(search, cell_index, distance);
        const size_t offset = (size_t)search->problem->moves.offsets[direction];
        const size_t segment_end = distance;
        /* Extend an orthogonal segment as far as possible. */
        do {
            cell_index -= offset;
            distance--;
        } while (distance > 0 && (size_t)direction < ORTHOGONAL_DIRECTION_COUNT &&
                 is_cell_visited_at_distance_mod3(search, cell_index - offset, distance - 1));
        maze_route_fill_move_range(route, distance, segment_end, direction);
    }
    return true;
}

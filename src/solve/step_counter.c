/* The recursive step counter, as the textbook teaches it: a depth-first flood fill that stores in
 * each cell its distance from the start, and overwrites it when it finds a shorter path.
 *
 * Unbounded, the recursion would follow a long path first and then correct the same cells many
 * times. So it stops at a depth limit. Once all distances up to the limit are final, the limit is
 * raised, and the recursion resumes from the frontier: the cells at the old limit. This keeps the
 * time linear and the call stack small. A maze of up to 100 open cells never reaches the limit.
 *
 * This version is written to be read. hadlock/search.c computes the same distances much faster. */
#include "step_counter.h"

#include <stdlib.h>

#include "util/array.h"

/* Both are numbers of moves. */
enum {
    INITIAL_DEPTH_LIMIT = 100,
    DEPTH_LIMIT_INCREMENT = 4
};

typedef struct {
    const Problem *problem;
    const TraceObserver *observer; /* may be NULL */
    uint32_t *distances;           /* 2D array in row-major order */
    uint32_t depth_limit;
    struct {
        MazeCell *items;
        size_t count, capacity;
    } frontier; /* the cells that were reached at `depth_limit` */
    bool out_of_memory;
} StepCounter;

static inline uint32_t *get_distance_slot(const StepCounter *counter, MazeCell cell)
{
    const size_t column_count = counter->problem->maze->column_count;
    return &counter->distances[(size_t)cell.row * column_count + (size_t)cell.col];
}

static inline bool is_legal_move(const Problem *problem, MazeCell cell, MazeDirection direction)
{
    const size_t from = position_to_index(problem->maze, cell);
    return bitmap_test(problem->open, get_neighbor_index(&problem->moves, from, direction)) &&
           !is_forbidden_corner_cut(&problem->moves, from, direction);
}

static void set_distance_and_relax_neighbors(StepCounter *counter, MazeCell cell,
                                             uint32_t distance);

/* Recurses into each neighbor whose distance would decrease. An unvisited cell holds
 * MAZE_UNREACHED, the maximum value, so it needs no separate test. */
static inline void relax_neighbors_recursively(StepCounter *counter, MazeCell cell,
                                               uint32_t distance)
{
    const MoveRules *moves = &counter->problem->moves;
    for (size_t i = 0; i < moves->direction_count; i++) {
        const MazeCell next = get_neighbor_position(cell, moves->order[i]);
        if (is_legal_move(counter->problem, cell, moves->order[i]) &&
            *get_distance_slot(counter, next) > distance + 1) {
            set_distance_and_relax_neighbors(counter, next, distance + 1);
        }
    }
}

static void set_distance_and_relax_neighbors(StepCounter *counter, MazeCell cell, uint32_t distance)
{
    *get_distance_slot(counter, cell) = distance;
    if (counter->observer != NULL) {
        counter->observer->callback(counter->observer->context, MAZE_EVENT_COUNT, cell, distance);
    }
    if (is_exit_cell(counter->problem, position_to_index(counter->problem->maze, cell))) {
        return;
    }
    if (distance == counter->depth_limit) {
        if (!ARRAY_APPEND(&counter->frontier, cell)) {
            counter->out_of_memory = true;
        }
        return;
    }
    relax_neighbors_recursively(counter, cell, distance);
}

/* Raises the depth limit and resumes from the frontier. A frontier cell whose distance has since
 * decreased is skipped, because its neighbors were relaxed at that time. */
static void raise_depth_limit_and_resume_search(StepCounter *counter)
{
    const uint32_t previous_limit = counter->depth_limit;
    const size_t frontier_count = counter->frontier.count;
    counter->depth_limit += DEPTH_LIMIT_INCREMENT;
    for (size_t i = 0; i < frontier_count; i++) {
        if (*get_distance_slot(counter, counter->frontier.items[i]) == previous_limit) {
            relax_neighbors_recursively(counter, counter->frontier.items[i], previous_limit);
        }
    }
    counter->frontier.count -= frontier_count;
    memmove(counter->frontier.items, counter->frontier.items + frontier_count,
            counter->frontier.count * sizeof(MazeCell));
}

uint32_t *maze_compute_distances_recursively(const Problem *problem, const TraceObserver *observer)
{
    const Maze *maze = problem->maze;
    /* The scale is 2 in a maze of rooms, where a logical move also crosses a doorway. */
    StepCounter counter = {
        .problem = problem,
        .observer = observer,
        .distances = calloc(maze->row_count * maze->column_count, sizeof(uint32_t)),
        .depth_limit = (uint32_t)(INITIAL_DEPTH_LIMIT * get_physical_moves_per_logical_move(maze))};
    if (counter.distances == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < maze->row_count * maze->column_count; i++) {
        counter.distances[i] = MAZE_UNREACHED;
    }

    /* Invariant: when the recursion returns, every distance up to `depth_limit` is minimal. */
    set_distance_and_relax_neighbors(&counter, index_to_position(maze, problem->start), 0);
    while (counter.frontier.count > 0 && !counter.out_of_memory) {
        raise_depth_limit_and_resume_search(&counter);
    }

    free(counter.frontier.items);
    if (counter.out_of_memory) {
        free(counter.distances);
        return NULL;
    }
    return counter.distances;
}

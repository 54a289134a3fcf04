/* Hadlock's algorithm: A* on a grid, with a bucket queue keyed by f_cost = distance + h (see
 * heuristic.h). It computes the distances of ../step_counter.c, and is written to be fast.
 *
 * A move toward the exits preserves f_cost and is expanded at once, by recursion. Any other move is
 * a detour, and its target joins the frontier in the bucket for f_cost + 1 or f_cost + 2. Buckets
 * are drained in increasing order, so a cell's first distance is final and each cell is visited
 * once.
 *
 * The expansion is bit-parallel: a shift moves up to 32 cells of a word horizontally, and an AND
 * removes those that enter a wall or a visited cell. */
#include "search.h"

#include <stdlib.h>

#include "expand.h"
#include "fast_paths.h"
#include "util/array.h"

enum {
    /* In calls. A deeper expansion is enqueued at the same f_cost, which bounds the call stack. */
    MAX_RECURSION_DEPTH = 100
};

static inline bool is_bucket_empty(const Bucket *bucket)
{
    return bucket->top == bucket->first;
}

/* ---- Expanding one word ---- */

/* Returns `mask` and the cells of `unvisited` that it reaches by horizontal moves with no
 * detour. */
static inline CellMask expand_horizontally(const ColumnMasks *masks, CellMask mask,
                                           CellMask unvisited)
{
    /* Rightward: adding the first bit of a run of set bits carries through the whole run. */
    const CellMask right = unvisited & masks->rightward[DETOUR_NEARER];
    const CellMask first = mask << 1 & right;
    mask |= first | (right & ~(right + first));

    /* Leftward: a Kogge-Stone fill, with shifts of 1, 2, 4, 8 and 16 bits. */
    CellMask left = unvisited & masks->leftward[DETOUR_NEARER];
    if (left != 0) {
        for (int shift = 1; shift < WORD_BITS; shift *= 2) {
            mask |= mask >> shift & left;
            left &= left >> shift;
        }
    }
    return mask;
}

/* After expand_horizontally(), every remaining horizontal move is a detour or leaves the word. */
static inline void enqueue_horizontal_neighbors(SearchState *state, size_t row, size_t word_column,
                                                CellMask mask, const CellMask *unvisited)
{
    const ColumnMasks *masks = &state->heuristic.column_masks[word_column];
    const CellMask neighbors = (mask << 1 | mask >> 1) & unvisited[0];
    CellMask level = 0;
    if (masks->has_level_move) {
        level = neighbors & ((mask << 1 & masks->rightward[DETOUR_LEVEL]) |
                             (mask >> 1 & masks->leftward[DETOUR_LEVEL]));
        enqueue_cells(state, row, word_column, level, DETOUR_LEVEL);
    }
    enqueue_cells(state, row, word_column, neighbors & ~level, DETOUR_FARTHER);
    if (mask << LAST_BIT & unvisited[-1]) {
        enqueue_cells(state, row, word_column - 1, get_cell_bit_mask(LAST_BIT),
                      masks->left_word_detour);
    }
    if (mask >> LAST_BIT & unvisited[1]) {
        enqueue_cells(state, row, word_column + 1, get_cell_bit_mask(0), masks->right_word_detour);
    }
}

/* Visits the cells of `mask`, which must be unvisited and have the current f_cost, and expands
 * their neighbors. `distances` holds their distances, and `depth` is the recursion depth. */
static inline void visit_and_expand_word(SearchState *state, size_t row, size_t word_column,
                                         CellMask mask, DistanceMod3 distances, unsigned depth)
{
    const ColumnMasks *masks = &state->heuristic.column_masks[word_column];
    const uint32_t *row_cost = &state->heuristic.row_costs[row];
    const size_t stride = state->stride;
    const size_t word_index = get_word_index(state, row, word_column);
    const CellMask *unvisited = &state->search.unvisited[word_index];
    const CellMask previous_unvisited = *unvisited;

    mask = expand_horizontally(masks, mask, previous_unvisited);
    mark_cells_visited_with_distances(&state->search, word_index, mask, distances);
    if (*row_cost == 0 && state->stop_condition != SEARCH_THROUGH_EXITS) {
        mask = maze_record_reached_exits(state, word_index, mask);
    }
    enqueue_horizontal_neighbors(state, row, word_column, mask, unvisited);

    CellMask up = mask & *(unvisited - stride);
    CellMask down = mask & *(unvisited + stride);
    if (state->has_diagonals) {
        const VerticalNeighbors diagonals = maze_expand_diagonally(state, row, word_column, mask);
        up |= diagonals.up;
        down |= diagonals.down;
    }

    /* Recurse into the adjacent row that is nearer to the exits, if one is. Enqueue the rest. */
    if (row_cost[1] + 1 < row_cost[-1] && depth < MAX_RECURSION_DEPTH) {
        enqueue_cells(state, row - 1, word_column, up, DETOUR_FARTHER);
        if (*(unvisited + stride) == previous_unvisited && !state->has_diagonals) {
            row = maze_visit_identical_rows(state, row, word_column, mask, previous_unvisited, 1);
            distances = get_word_distances(state, row, word_column);
            down = mask & state->search.unvisited[get_word_index(state, row + 1, word_column)];
        }
        if (down != 0) {
            visit_and_expand_word(state, row + 1, word_column, down, mod3_increment(distances),
                                  depth + 1);
        }
    } else if (row_cost[-1] + 1 < row_cost[1] && depth < MAX_RECURSION_DEPTH) {
        enqueue_cells(state, row + 1, word_column, down, DETOUR_FARTHER);
        if (*(unvisited - stride) == previous_unvisited && !state->has_diagonals) {
            row = maze_visit_identical_rows(state, row, word_column, mask, previous_unvisited, -1);
            distances = get_word_distances(state, row, word_column);
            up = mask & state->search.unvisited[get_word_index(state, row - 1, word_column)];
        }
        if (up != 0) {
            visit_and_expand_word(state, row - 1, word_column, up, mod3_increment(distances),
                                  depth + 1);
        }
    } else {
        enqueue_cells(state, row - 1, word_column, up,
                      get_f_cost_increase(row_cost[0], row_cost[-1]));
        enqueue_cells(state, row + 1, word_column, down,
                      get_f_cost_increase(row_cost[0], row_cost[1]));
    }
}

/* ---- The bucket queue ---- */

/* Makes the heuristic valid for every cell within `distance` moves of the start. */
static inline void ensure_heuristic_radius(SearchState *state, size_t distance)
{
    if (distance > state->heuristic.radius) {
        maze_heuristic_extend_radius(&state->heuristic, &state->search.heuristic_tables,
                                     state->search.problem, distance);
    }
}

static inline void expand_frontier_entry(SearchState *state, FrontierEntry entry)
{
    const CellMask mask =
        entry.mask & state->search.unvisited[get_word_index(state, entry.row, entry.word_column)];
    if (mask != 0) {
        visit_and_expand_word(state, entry.row, entry.word_column, mask,
                              get_word_distances(state, entry.row, entry.word_column), 0);
    }
}

/* Returns true if advance_entry_along_corridor() is valid. Under the strict rule it tests only
 * orthogonal moves. That suffices if the two open cells adjacent to a diagonal move are expanded
 * like any other, which fails if they may be reached exits or lie outside problem->open. */
static inline bool can_follow_corridor(const SearchState *state)
{
    const Problem *problem = state->search.problem;
    return state->rule != MAZE_MOVES_STRICT ||
           (problem->open == problem->moves.open && !state->search.found);
}

/* Replaces *entry by the last cell of its corridor, regardless of detours, and updates f_cost.
 * *entry must be the only frontier cell, so that no shorter path can enter the corridor. */
static void advance_entry_along_corridor(SearchState *state, FrontierEntry *entry)
{
    const Heuristic *heuristic = &state->heuristic;
    MazeCell position = {(long)entry->row,
                         (long)get_lowest_cell_index(entry->word_column, entry->mask)};
    ensure_heuristic_radius(state, state->f_cost);
    size_t distance =
        state->f_cost - heuristic->row_costs[position.row] - heuristic->column_costs[position.col];
    distance = maze_visit_corridor_until_branch(&state->search, &position, distance);
    ensure_heuristic_radius(state, distance);
    *entry = (FrontierEntry){(uint32_t)position.row, (uint32_t)position.col / WORD_BITS,
                             get_cell_bit_mask((size_t)position.col)};
    state->f_cost =
        distance + heuristic->row_costs[position.row] + heuristic->column_costs[position.col];
}

/* Reverses the current bucket and swaps it with the spare bucket. Returns false if it was empty. */
static bool reverse_bucket_into_spare(SearchState *state)
{
    Bucket *bucket = state->frontier[DETOUR_NEARER];
    for (FrontierEntry *low = bucket->first, *high = bucket->top; high - low > 1; low++) {
        const FrontierEntry entry = *low;
        *low = *--high;
        *high = entry;
    }
    state->frontier[DETOUR_NEARER] = state->spare_bucket;
    state->spare_bucket = bucket;
    return !is_bucket_empty(bucket);
}

/* Expands every entry at the current f_cost. The order is LIFO, because the newest entry is nearest
 * to an exit. With diagonals it is FIFO: the oldest entry spreads over the most cells, which makes
 * most later entries redundant. */
static void drain_current_bucket(SearchState *state)
{
    ensure_heuristic_radius(state, state->f_cost);
    do {
        Bucket *bucket =
            state->has_diagonals ? state->spare_bucket : state->frontier[DETOUR_NEARER];
        while (!is_bucket_empty(bucket) && !state->is_stopped) {
            expand_frontier_entry(state, *--bucket->top);
        }
    } while (state->has_diagonals && !state->is_stopped && reverse_bucket_into_spare(state));
}

/* Rotates the queue to the next nonempty bucket. Returns false if the frontier is empty. */
static inline bool advance_to_next_bucket(SearchState *state)
{
    Bucket **frontier = state->frontier;
    Bucket *drained = frontier[DETOUR_NEARER];
    if (is_bucket_empty(frontier[DETOUR_LEVEL])) {
        frontier[DETOUR_NEARER] = frontier[DETOUR_FARTHER];
        state->f_cost += 2;
    } else {
        frontier[DETOUR_NEARER] = frontier[DETOUR_LEVEL];
        frontier[DETOUR_LEVEL] = frontier[DETOUR_FARTHER];
        state->f_cost++;
    }
    frontier[DETOUR_FARTHER] = drained;
    return !is_bucket_empty(frontier[DETOUR_NEARER]);
}

static inline bool has_single_frontier_cell(const SearchState *state)
{
    const Bucket *bucket = state->frontier[DETOUR_NEARER];
    if (bucket->top - bucket->first != 1 || !is_bucket_empty(state->frontier[DETOUR_LEVEL])) {
        return false;
    }
    return (bucket->first->mask & (bucket->first->mask - 1)) == 0;
}

static inline bool is_search_finished(const SearchState *state)
{
    return state->is_stopped ||
           (state->search.found && state->stop_condition != SEARCH_ALL_REACHABLE);
}

static void run_bucket_queue(SearchState *state, MazeCell start)
{
    for (size_t i = 0; i < DETOUR_COUNT; i++) {
        state->frontier[i] = &state->buckets[i];
    }
    state->spare_bucket = &state->buckets[DETOUR_COUNT];
    state->f_cost =
        (size_t)state->heuristic.row_costs[start.row] + state->heuristic.column_costs[start.col];
    enqueue_cells(state, (size_t)start.row, (size_t)start.col / WORD_BITS,
                  get_cell_bit_mask((size_t)start.col), DETOUR_NEARER);

    /* Invariant: every cell with distance + h below f_cost has been visited. */
    bool has_next_bucket = !state->is_stopped;
    while (has_next_bucket) {
        if (has_single_frontier_cell(state) && can_follow_corridor(state)) {
            advance_entry_along_corridor(state, state->frontier[DETOUR_NEARER]->first);
        }
        drain_current_bucket(state);
        has_next_bucket = !is_search_finished(state) && advance_to_next_bucket(state);
    }
}

bool maze_hadlock_search(HadlockSearch *search, const Problem *problem,
                         StopCondition stop_condition)
{
    const Maze *maze = problem->maze;
    if (search->distances == NULL) {
        search->distances = calloc(bitmap_get_word_count(maze), sizeof(DistanceMod3));
    }
    SearchState state = {.maze = maze,
                         .stride = maze->stride,
                         .stop_condition = stop_condition,
                         .rule = problem->moves.rule,
                         .has_diagonals = problem->moves.rule != MAZE_MOVES_STRAIGHT};
    const bool ok =
        search->distances != NULL &&
        maze_reset_visited(&search->unvisited, search->distances, &search->origin, problem) &&
        maze_heuristic_init(&state.heuristic, &search->heuristic_tables, problem);
    search->problem = problem;
    search->found = false;
    search->exit = 0;
    search->length = 0;
    state.search = *search;
    if (ok) {
        run_bucket_queue(&state, index_to_position(maze, problem->start));
    }
    for (size_t i = 0; i < COUNT_OF(state.buckets); i++) {
        free(state.buckets[i].first);
    }
    *search = state.search;
    return ok && !state.out_of_memory;
}

CellMask *maze_hadlock_find_unreachable(const Problem *problem, StopCondition stop_condition)
{
    HadlockSearch search = {0};
    CellMask *unreachable = NULL;
    if (maze_hadlock_search(&search, problem, stop_condition)) {
        unreachable = search.unvisited;
        search.unvisited = NULL;
    }
    maze_hadlock_free(&search);
    return unreachable;
}

void maze_hadlock_free(HadlockSearch *search)
{
    free(search->heuristic_tables.cost_storage);
    free(search->heuristic_tables.single_exit_masks);
    free(search->unvisited);
    free(search->distances);
    *search = (HadlockSearch){0};
}

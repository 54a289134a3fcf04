/* The data of Hadlock's algorithm: the result of a search, and its state while it runs. */
#ifndef MAZE_HADLOCK_STATE_H
#define MAZE_HADLOCK_STATE_H

#include "heuristic.h"
#include "solve/visited.h"

typedef struct {
    const Problem *problem;
    CellMask *unvisited;     /* bitmap of the open cells that have no distance */
    DistanceMod3 *distances; /* one element for each word of a bitmap */
    bool found;
    size_t exit;   /* the cell index at which a shortest route ends */
    size_t length; /* the distance of `exit`, not reduced modulo 3 */
    SearchOrigin origin;
    HeuristicTables heuristic_tables;
} HadlockSearch;

typedef enum {
    SEARCH_TO_FIRST_EXIT, /* until one shortest route is known */
    SEARCH_ALL_SHORTEST,  /* until every cell of every shortest route is visited */
    SEARCH_ALL_REACHABLE, /* every cell that is reachable without passing an exit */
    SEARCH_THROUGH_EXITS  /* every reachable cell; exits are ordinary cells */
} StopCondition;

/* A set of frontier cells within one word. */
typedef struct {
    uint32_t row;
    uint32_t word_column; /* the index of the word in its row */
    CellMask mask;
} FrontierEntry;

/* A stack of entries with equal f_cost. `end` is the end of its capacity. */
typedef struct {
    FrontierEntry *first, *top, *end;
} Bucket;

typedef struct {
    const Maze *maze;
    size_t stride;
    HadlockSearch search;
    Heuristic heuristic;
    StopCondition stop_condition;
    MazeMoves rule;
    size_t f_cost;                  /* distance + h of the cells being expanded */
    Bucket *frontier[DETOUR_COUNT]; /* the bucket queue: element n is for f_cost + n */
    Bucket *spare_bucket;
    Bucket buckets[DETOUR_COUNT + 1];
    bool has_diagonals, is_stopped, out_of_memory;
} SearchState;

/* Returns the visited exits in one word. */
static inline CellMask get_reached_exit_mask(const HadlockSearch *search, size_t word_index)
{
    const Problem *problem = search->problem;
    return problem->exits[word_index] & problem->open[word_index] & ~search->unvisited[word_index];
}

/* Returns true if `cell_index` is visited and has `distance`. The comparison is modulo 3, so the
 * cell's actual distance must be within 2 of `distance`. */
static inline bool is_cell_visited_at_distance_mod3(const HadlockSearch *search, size_t cell_index,
                                                    size_t distance)
{
    const DistanceMod3 difference =
        search->distances[cell_index / WORD_BITS] ^ mod3_broadcast(distance);
    return (difference >> cell_index % WORD_BITS & mod3_expand_mask(1)) == 0;
}

/* Returns true if a shortest path to `cell_index`, which has `distance`, can end with a move in
 * `direction`. */
static inline bool is_shortest_path_move(const HadlockSearch *search, size_t cell_index,
                                         size_t distance, MazeDirection direction)
{
    const MoveRules *moves = &search->problem->moves;
    const size_t predecessor = get_predecessor_index(moves, cell_index, direction);
    return is_cell_visited_at_distance_mod3(search, predecessor, distance - 1) &&
           !is_forbidden_corner_cut(moves, predecessor, direction);
}

static inline void mark_cells_visited_with_distances(HadlockSearch *search, size_t word_index,
                                                     CellMask mask, DistanceMod3 distances)
{
    search->unvisited[word_index] &= ~mask;
    search->distances[word_index] |= mod3_expand_mask(mask) & distances;
}

static inline size_t get_word_index(const SearchState *state, size_t row, size_t word_column)
{
    return (PADDING_ROWS_ABOVE + row) * state->stride + word_column;
}

/* Returns the distances of the cells of one word at the current f_cost: f_cost - h. */
static inline DistanceMod3 get_word_distances(const SearchState *state, size_t row,
                                              size_t word_column)
{
    const Heuristic *heuristic = &state->heuristic;
    const uint32_t first = (uint32_t)state->f_cost - heuristic->row_costs[row] -
                           heuristic->column_costs[word_column * WORD_BITS];
    /* `first` may have wrapped below 0, by less than WORD_BITS, because bit 0 may have a greater h
     * than the expanded cells. Adding a multiple of 3 corrects that and preserves the residue. */
    return heuristic->column_masks[word_column].distances_by_residue[(first + 3 * WORD_BITS) % 3];
}

#endif

/* The steps of a frontier expansion that are kept out of line, so that the recursive function in
 * search.c stays small: growing a bucket, recording exits, and diagonal moves. */
#include "expand.h"

#include "util/array.h"

/* Removes the entries whose cells have all been visited, then grows `bucket` if it is still more
 * than half full. */
bool maze_reserve_bucket_entry(SearchState *state, Bucket *bucket)
{
    size_t capacity = bucket->first == NULL ? 0 : (size_t)(bucket->end - bucket->first);
    size_t live_count = 0;
    for (size_t i = 0; i < capacity; i++) {
        const FrontierEntry entry = bucket->first[i];
        bucket->first[live_count] = entry;
        live_count +=
            (entry.mask &
             state->search.unvisited[get_word_index(state, entry.row, entry.word_column)]) != 0;
    }
    const size_t min_capacity = max_size(2 * live_count, 1);
    FrontierEntry *entries =
        maze_array_grow(bucket->first, &capacity, min_capacity, sizeof *entries);
    if (capacity < min_capacity) {
        state->out_of_memory = true;
        state->is_stopped = true;
        return false;
    }
    *bucket = (Bucket){entries, entries + live_count, entries + capacity};
    return true;
}

/* Of several exits at the same distance, selects the one with the least Manhattan distance to the
 * start. */
CellMask maze_record_reached_exits(SearchState *state, size_t word_index, CellMask mask)
{
    HadlockSearch *search = &state->search;
    const size_t start = search->problem->start;
    for (CellMask exits = mask & search->problem->exits[word_index]; exits != 0;
         exits &= exits - 1) {
        const size_t exit = get_lowest_cell_index(word_index, exits);
        if (search->found && search->length < state->f_cost) {
            break;
        }
        if (!search->found || maze_get_manhattan_distance(state->maze, exit, start) <
                                  maze_get_manhattan_distance(state->maze, search->exit, start)) {
            search->exit = exit;
        }
        search->found = true;
        search->length = state->f_cost;
        state->is_stopped |= state->stop_condition == SEARCH_TO_FIRST_EXIT;
    }
    return mask & ~search->problem->exits[word_index];
}

/* ---- Diagonal moves ---- */

/* Enqueues the target of a diagonal move into `target_row` that crosses into the word to the left
 * (`column_delta` is -1) or to the right (1). */
static void enqueue_diagonal_across_words(SearchState *state, size_t row, size_t target_row,
                                          size_t word_column, int column_delta)
{
    const Heuristic *heuristic = &state->heuristic;
    const size_t column = word_column * WORD_BITS + (column_delta < 0 ? 0 : LAST_BIT);
    const size_t target_column = column + (size_t)(ptrdiff_t)column_delta;
    enqueue_cells(state, target_row, target_column / WORD_BITS, get_cell_bit_mask(target_column),
                  get_f_cost_increase(heuristic->row_costs[row] + heuristic->column_costs[column],
                                      heuristic->row_costs[target_row] +
                                          heuristic->column_costs[target_column]));
}

/* Does the work of maze_expand_diagonally() for `target_row`, which is adjacent to `row`. */
static inline CellMask expand_diagonally_into_row(SearchState *state, size_t row, size_t target_row,
                                                  size_t word_column, CellMask mask)
{
    const size_t target_word_index = get_word_index(state, target_row, word_column);
    const CellMask *unvisited = &state->search.unvisited[target_word_index];

    /* The strict rule requires both cells adjacent to the move to be open: one in each row. */
    static const CellMask all_open[] = {FULL_MASK, FULL_MASK, FULL_MASK};
    const CellMask *open = &all_open[1];
    if (state->rule == MAZE_MOVES_STRICT) {
        open = &state->maze->open[get_word_index(state, row, word_column)];
        mask &= state->maze->open[target_word_index];
    }
    if (mask << LAST_BIT & unvisited[-1] & open[-1]) {
        enqueue_diagonal_across_words(state, row, target_row, word_column, -1);
    }
    if (mask >> LAST_BIT & unvisited[1] & open[1]) {
        enqueue_diagonal_across_words(state, row, target_row, word_column, 1);
    }
    const CellMask left = mask >> 1 & unvisited[0] & open[0];
    const CellMask right = mask << 1 & unvisited[0] & open[0];
    if (state->heuristic.ignores_columns) {
        return left | right;
    }
    const ColumnMasks *masks = &state->heuristic.column_masks[word_column];
    enqueue_cells(state, target_row, word_column,
                  (left & masks->leftward[DETOUR_NEARER]) |
                      (right & masks->rightward[DETOUR_NEARER]),
                  DETOUR_NEARER);
    enqueue_cells(state, target_row, word_column,
                  (left & masks->leftward[DETOUR_FARTHER]) |
                      (right & masks->rightward[DETOUR_FARTHER]),
                  DETOUR_FARTHER);
    return (left & masks->leftward[DETOUR_LEVEL]) | (right & masks->rightward[DETOUR_LEVEL]);
}

VerticalNeighbors maze_expand_diagonally(SearchState *state, size_t row, size_t word_column,
                                         CellMask mask)
{
    const CellMask up = expand_diagonally_into_row(state, row, row - 1, word_column, mask);
    return (VerticalNeighbors){up,
                               expand_diagonally_into_row(state, row, row + 1, word_column, mask)};
}

/* The steps of a frontier expansion: enqueuing, recording exits, and diagonal moves. */
#ifndef MAZE_HADLOCK_EXPAND_H
#define MAZE_HADLOCK_EXPAND_H

#include "state.h"

/* Frees at least one entry in the full `bucket`. Stops the search and returns false if an
 * allocation fails. */
bool maze_reserve_bucket_entry(SearchState *state, Bucket *bucket);
/* Records the exits in `mask` in state->search. Returns `mask` without them, because an exit is not
 * expanded. */
CellMask maze_record_reached_exits(SearchState *state, size_t word_index, CellMask mask);

typedef struct {
    CellMask up, down;
} VerticalNeighbors;

/* Generates the diagonal moves from the cells in `mask`. Returns the unvisited targets whose detour
 * equals that of the vertical move into their row, and enqueues the other targets. */
VerticalNeighbors maze_expand_diagonally(SearchState *state, size_t row, size_t word_column,
                                         CellMask mask);

/* Enqueues `mask` in the bucket for f_cost + `detour`. The entry is always written, and `top`
 * advances only if `mask` is nonzero, which avoids a frequently mispredicted branch. */
static inline void enqueue_cells(SearchState *state, size_t row, size_t word_column, CellMask mask,
                                 Detour detour)
{
    Bucket *bucket = state->frontier[detour];
    if (bucket->top != bucket->end || maze_reserve_bucket_entry(state, bucket)) {
        *bucket->top = (FrontierEntry){(uint32_t)row, (uint32_t)word_column, mask};
        bucket->top += mask != 0;
    }
}

#endif

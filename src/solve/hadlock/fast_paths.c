/* Two fast paths that bypass the bucket queue where the visiting order cannot affect a distance: a
 * corridor that is the whole frontier, and identical rows of an open area. */
#include "fast_paths.h"

/* ---- Corridors ---- */

/* Returns the run of set bits of `mask` that begins at `cell_index` and extends to the right if
 * `rightward`, or else to the left. */
static inline CellMask get_contiguous_run(size_t cell_index, bool rightward, CellMask mask)
{
    const CellMask first = get_cell_bit_mask(cell_index);
    if (rightward) {
        return mask & ~(mask + first) & ~(first - 1);
    }
    const CellMask up_to_first = first | (first - 1);
    return up_to_first & ~smear_bits_right(up_to_first & ~mask);
}

/* Tests the four directions from `first`. Bit n of the result is set if direction n leads to an
 * unvisited cell. */
static inline CellMask get_unvisited_mask_of_four_directions(const HadlockSearch *search,
                                                             size_t cell_index, size_t first)
{
    CellMask direction_mask = 0;
    for (size_t direction = first; direction < first + ORTHOGONAL_DIRECTION_COUNT; direction++) {
        const size_t next =
            get_neighbor_index(&search->problem->moves, cell_index, (MazeDirection)direction);
        direction_mask |= (CellMask)bitmap_test(search->unvisited, next) << direction;
    }
    return direction_mask;
}

/* Returns a bit for each direction in which `cell_index` can be expanded. Under the strict rule the
 * diagonals are omitted; see can_follow_corridor() in search.c. */
static inline CellMask get_unvisited_directions(const HadlockSearch *search, size_t cell_index)
{
    if (is_exit_cell(search->problem, cell_index)) {
        return 0;
    }
    const CellMask orthogonal = get_unvisited_mask_of_four_directions(search, cell_index, 0);
    if (search->problem->moves.rule != MAZE_MOVES_DIAGONAL) {
        return orthogonal;
    }
    return orthogonal |
           get_unvisited_mask_of_four_directions(search, cell_index, ORTHOGONAL_DIRECTION_COUNT);
}

/* Visits a horizontal corridor within one word, all cells at once, up to the first cell that is a
 * branch, a dead end or an exit. Returns the number of cells visited. */
static inline size_t visit_horizontal_corridor_in_word(HadlockSearch *search, size_t cell_index,
                                                       size_t distance, bool rightward)
{
    const size_t word_index = cell_index / WORD_BITS;
    const CellMask *row = &search->unvisited[word_index];
    const CellMask *above = row - search->problem->maze->stride;
    const CellMask *below = row + search->problem->maze->stride;
    CellMask branches = above[0] | below[0];
    if (search->problem->moves.rule == MAZE_MOVES_DIAGONAL) {
        branches |= branches << 1 | branches >> 1 | (above[-1] | below[-1]) >> LAST_BIT |
                    (above[1] | below[1]) << LAST_BIT;
    }
    const CellMask has_successor =
        rightward ? row[0] >> 1 | row[1] << LAST_BIT : row[0] << 1 | row[-1] >> LAST_BIT;
    const CellMask run = get_contiguous_run(cell_index, rightward,
                                            has_successor & ~branches &
                                                ~get_exit_bitmap_word(search->problem, word_index));
    mark_cells_visited_with_distances(
        search, word_index, run, mod3_make_consecutive_distances(cell_index, distance, rightward));
    return popcount32(run);
}

/* Repeats visit_horizontal_corridor_in_word() across the words of the row. */
static size_t visit_horizontal_corridor(HadlockSearch *search, size_t cell_index, size_t distance,
                                        bool rightward)
{
    const size_t entry_bit = rightward ? 0 : LAST_BIT;
    size_t length = 0;
    size_t run = 0;
    do {
        run = visit_horizontal_corridor_in_word(search, cell_index, distance + length, rightward);
        cell_index = rightward ? cell_index + run : cell_index - run;
        length += run;
    } while (run > 0 && cell_index % WORD_BITS == entry_bit);
    return length;
}

/* Visits a vertical corridor, and returns the number of cells visited. The move rule must not allow
 * corner cutting. The cells of a column share one bit position, so the masks are loop-invariant. */
static size_t visit_vertical_corridor(HadlockSearch *search, size_t cell_index, size_t distance,
                                      int row_delta)
{
    const Problem problem = *search->problem; /* a copy that can stay in registers */
    const ptrdiff_t step = row_delta * (ptrdiff_t)problem.maze->stride;
    const CellMask bit = get_cell_bit_mask(cell_index);
    const size_t first_word = cell_index / WORD_BITS;
    const CellMask left_bit = get_cell_bit_mask(cell_index - 1);
    const CellMask right_bit = get_cell_bit_mask(cell_index + 1);
    const CellMask *next_row = &search->unvisited[first_word] + step;
    const CellMask *left = &search->unvisited[(cell_index - 1) / WORD_BITS];
    const CellMask *right = &search->unvisited[(cell_index + 1) / WORD_BITS];
    DistanceMod3 distances = mod3_broadcast(distance);
    size_t length = 0;
    for (ptrdiff_t offset = 0;;) {
        mark_cells_visited_with_distances(search, first_word + (size_t)offset, bit, distances);
        distances = mod3_increment(distances);
        offset += step;
        length++;

        /* The masks are combined so that each cell costs one conditional branch. */
        const CellMask branches = (left[offset] & left_bit) | (right[offset] & right_bit);
        const CellMask exits = get_exit_bitmap_word(&problem, first_word + (size_t)offset);
        const CellMask dead_ends = ~next_row[offset];
        if ((branches | ((exits | dead_ends) & bit)) != 0) {
            return length;
        }
    }
}

/* Visits a straight corridor in any `direction`, and returns the number of cells visited. */
static size_t visit_straight_corridor_cell_by_cell(HadlockSearch *search, size_t cell_index,
                                                   size_t distance, MazeDirection direction)
{
    const size_t offset = (size_t)search->problem->moves.offsets[direction];
    DistanceMod3 distances = mod3_broadcast(distance);
    size_t length = 0;
    do {
        mark_cells_visited_with_distances(search, cell_index / WORD_BITS,
                                          get_cell_bit_mask(cell_index), distances);
        distances = mod3_increment(distances);
        cell_index += offset;
        length++;
    } while (get_unvisited_directions(search, cell_index) == (CellMask)1 << direction);
    return length;
}

static inline size_t visit_straight_corridor_segment(HadlockSearch *search, size_t cell_index,
                                                     size_t distance, MazeDirection direction)
{
    const Direction delta = maze_directions[direction];
    if (delta.row_delta == 0) {
        return visit_horizontal_corridor(search, cell_index, distance, direction == MAZE_RIGHT);
    }
    if (delta.column_delta == 0 && search->problem->moves.rule != MAZE_MOVES_DIAGONAL) {
        return visit_vertical_corridor(search, cell_index, distance, delta.row_delta);
    }
    return visit_straight_corridor_cell_by_cell(search, cell_index, distance, direction);
}

size_t maze_visit_corridor_until_branch(HadlockSearch *search, MazeCell *position, size_t distance)
{
    size_t cell_index = position_to_index(search->problem->maze, *position);
    CellMask direction_mask = bitmap_test(search->unvisited, cell_index)
                                  ? get_unvisited_directions(search, cell_index)
                                  : 0;
    for (; direction_mask != 0 && (direction_mask & (direction_mask - 1)) == 0;
         direction_mask = get_unvisited_directions(search, cell_index)) {
        const MazeDirection direction = (MazeDirection)get_lowest_cell_index(0, direction_mask);
        const Direction delta = maze_directions[direction];
        const size_t length =
            visit_straight_corridor_segment(search, cell_index, distance, direction);
        *position = (MazeCell){position->row + delta.row_delta * (long)length,
                               position->col + delta.column_delta * (long)length};
        cell_index += (size_t)search->problem->moves.offsets[direction] * length;
        distance += length;
    }
    return distance;
}

/* ---- Open areas ---- */

/* Returns a mask that identifies the unvisited neighbors of `mask` in the two adjacent words. */
static inline CellMask get_adjacent_word_neighbors(const CellMask *unvisited, CellMask mask)
{
    return (mask << LAST_BIT & unvisited[-1]) | (mask >> LAST_BIT & unvisited[1]);
}

/* The identical rows enqueue nothing: the horizontal neighbors of the first row are in the frontier
 * already, and reach those of the later rows with no further detour. The loop stops before the row
 * adjacent to an exit's row, where a route turns toward a gap in the frame. */
size_t maze_visit_identical_rows(SearchState *state, size_t row, size_t word_column, CellMask mask,
                                 CellMask previous_unvisited, ptrdiff_t row_delta)
{
    const uint32_t *row_cost = &state->heuristic.row_costs[row];
    const CellMask *unvisited = state->search.unvisited;
    const size_t step = (size_t)row_delta * state->stride;
    size_t word_index = get_word_index(state, row, word_column);
    const CellMask side_neighbors = get_adjacent_word_neighbors(unvisited + word_index, mask);
    DistanceMod3 distances = get_word_distances(state, row, word_column);
    if (state->heuristic.column_masks[word_column].has_level_move) {
        return row; /* between exits, the queue order must break ties */
    }
    for (word_index += step; unvisited[word_index] == previous_unvisited; word_index += step) {
        if (get_adjacent_word_neighbors(unvisited + word_index, mask) != side_neighbors) {
            break;
        }
        const uint32_t next_cost = row_cost[row_delta];
        if (next_cost >= *row_cost || next_cost <= 1) {
            break;
        }
        distances = mod3_increment(distances);
        mark_cells_visited_with_distances(&state->search, word_index, mask, distances);
        row_cost += row_delta;
    }
    return (size_t)(row_cost - state->heuristic.row_costs);
}

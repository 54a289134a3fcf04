/* Computes the heuristic cost of each row and column, and converts the column costs to bit masks.
 *
 * A short search must not take time proportional to the maze's width or height. With one exit, the
 * costs are always ... 2 1 0 1 2 ..., so every search uses one table, offset to put its 0 at the
 * exit. With several exits, costs are computed only within a radius of the start, which grows with
 * f_cost. */
#include "heuristic.h"

#include <stdlib.h>

enum {
    INFINITE_COORDINATE = 4 * MAX_ROWS, /* greater than every row and column */
    INITIAL_RADIUS = 32,                /* moves */
    RADIUS_GROWTH_FACTOR = 4
};

/* Returns the column count including the padding in the last word of a row. */
static size_t get_padded_width(const Maze *maze)
{
    return maze->stride * WORD_BITS;
}

/* Returns the length of a table with a cost for each row and each column, and a sentinel at both
 * ends of each axis. Pages that are never filled are never mapped. */
static size_t get_cost_table_length(const Maze *maze)
{
    return maze->row_count + 2 + get_padded_width(maze) + 2;
}

/* ---- Column masks ---- */

static ColumnMasks build_horizontal_detour_masks(const uint32_t *costs)
{
    ColumnMasks masks = {.left_word_detour = get_f_cost_increase(costs[0], costs[-1]),
                         .right_word_detour =
                             get_f_cost_increase(costs[LAST_BIT], costs[WORD_BITS])};
    CellMask cells_by_excess[3] = {0};
    for (ptrdiff_t i = 0; i < WORD_BITS; i++) {
        const CellMask bit = (CellMask)1 << i;
        masks.rightward[get_f_cost_increase(costs[i - 1], costs[i])] |= bit;
        masks.leftward[get_f_cost_increase(costs[i + 1], costs[i])] |= bit;
        /* Group the cells by (costs[i] - costs[0]) % 3. Adding 2 * x is congruent to subtracting x,
         * and cannot underflow. */
        cells_by_excess[(costs[i] + 2 * costs[0]) % 3] |= bit;
    }
    for (size_t residue = 0; residue < 3; residue++) {
        for (size_t excess = 0; excess < 3; excess++) {
            masks.distances_by_residue[residue] |=
                mod3_broadcast(3 + residue - excess) & mod3_expand_mask(cells_by_excess[excess]);
        }
    }
    masks.has_level_move = (masks.rightward[DETOUR_LEVEL] | masks.leftward[DETOUR_LEVEL]) != 0;
    return masks;
}

/* ---- One exit ---- */

/* Returns a table of `count` costs with its 0 at `exit_index`. For example, an `exit_index` of 2
 * and a `count` of 5 give 2 1 0 1 2. */
static const uint32_t *fill_and_get_single_exit_cost_table(HeuristicTables *tables,
                                                           size_t exit_index, size_t count)
{
    uint32_t *center = tables->single_exit_center;
    size_t filled_before = tables->filled_before;
    size_t filled_after = tables->filled_after;
    for (; filled_before <= exit_index + 1; filled_before++) {
        *(center - filled_before) = (uint32_t)filled_before;
    }
    for (; filled_after <= count - exit_index; filled_after++) {
        center[filled_after] = (uint32_t)filled_after;
    }
    tables->filled_before = filled_before;
    tables->filled_after = filled_after;
    return center - exit_index;
}

/* All word columns to the left of the exit's have equal masks, and so do all to its right. */
static void fill_detour_masks_left_and_right_of_exit(HeuristicTables *tables,
                                                     size_t side_word_count)
{
    const size_t width = WORD_BITS;
    const uint32_t *column_costs = fill_and_get_single_exit_cost_table(tables, width, 3 * width);
    const ColumnMasks left = build_horizontal_detour_masks(column_costs);
    const ColumnMasks right = build_horizontal_detour_masks(column_costs + 2 * width);
    for (size_t i = 0; i < side_word_count; i++) {
        tables->single_exit_masks[i] = left;
        tables->single_exit_masks[side_word_count + 1 + i] = right;
    }
    tables->has_side_masks = true;
}

static void init_single_exit_heuristic(Heuristic *heuristic, HeuristicTables *tables,
                                       const Maze *maze, MazeCell exit)
{
    const size_t side_word_count = maze->stride - 1; /* on each side of the exit's word column */
    const size_t word_column = (size_t)exit.col / WORD_BITS;
    ColumnMasks *center = tables->single_exit_masks + side_word_count;
    if (!tables->has_side_masks && side_word_count > 0) {
        fill_detour_masks_left_and_right_of_exit(tables, side_word_count);
    }
    heuristic->row_costs =
        fill_and_get_single_exit_cost_table(tables, (size_t)exit.row, maze->row_count);
    heuristic->column_costs =
        fill_and_get_single_exit_cost_table(tables, (size_t)exit.col, get_padded_width(maze));
    heuristic->column_masks = center - word_column;
    /* Computed masks have a DETOUR_NEARER move rightward into the exit, so 0 means a cache miss. */
    ColumnMasks *cached = &tables->exit_word_masks[exit.col % WORD_BITS];
    if (cached->rightward[DETOUR_NEARER] == 0) {
        *cached = build_horizontal_detour_masks(heuristic->column_costs + word_column * WORD_BITS);
    }
    *center = *cached;
}

/* ---- Several exits ---- */

/* The inclusive range of rows, or of columns, whose costs are being computed. */
typedef struct {
    uint32_t *costs;
    int32_t first, last;
    int32_t exit_before, exit_after; /* the nearest exit coordinates outside the range */
} AxisRange;

/* Sets every cost in the range to UINT32_MAX. record_exit_coordinate() then writes the zeros. */
static AxisRange init_axis_range_with_max_costs(uint32_t *costs, long first, long last)
{
    memset(costs + first, UINT8_MAX, (size_t)(last - first + 1) * sizeof *costs);
    return (AxisRange){.costs = costs,
                       .first = (int32_t)first,
                       .last = (int32_t)last,
                       .exit_before = -INFINITE_COORDINATE,
                       .exit_after = INFINITE_COORDINATE};
}

static inline void record_exit_coordinate(AxisRange *range, int32_t coordinate)
{
    if (coordinate < range->first) {
        range->exit_before = coordinate > range->exit_before ? coordinate : range->exit_before;
    } else if (coordinate > range->last) {
        range->exit_after = coordinate < range->exit_after ? coordinate : range->exit_after;
    } else {
        range->costs[coordinate] = 0;
    }
}

static void record_exit_coordinates(const Problem *problem, AxisRange *row_range,
                                    AxisRange *column_range)
{
    for (size_t i = 0; i < problem->exit_words.count; i++) {
        const size_t word_index = problem->exit_words.items[i];
        const MazeCell first = index_to_position(problem->maze, word_index * WORD_BITS);
        record_exit_coordinate(row_range, (int32_t)first.row);
        for (CellMask exits = problem->exits[word_index]; exits != 0; exits &= exits - 1) {
            record_exit_coordinate(column_range,
                                   (int32_t)first.col + (int32_t)get_lowest_cell_index(0, exits));
        }
    }
}

/* Sets each nonzero cost to the distance to the nearest exit coordinate (a 1D distance
 * transform). */
static void fill_nearest_exit_costs(AxisRange range)
{
    int32_t before = range.exit_before;
    int32_t begin = range.first;
    while (begin <= range.last) {
        int32_t end = begin;
        while (end <= range.last && range.costs[end] != 0) {
            end++;
        }
        const int32_t after = end <= range.last ? end : range.exit_after;
        for (int32_t coordinate = begin; coordinate < end; coordinate++) {
            range.costs[coordinate] =
                (uint32_t)(coordinate - before < after - coordinate ? coordinate - before
                                                                    : after - coordinate);
        }
        before = end;
        begin = end + 1;
    }
}

/* Returns true if the costs are strictly monotonic over this word column and the previous one. */
static bool is_monotonic_over_two_words(const uint32_t *column_costs)
{
    return labs((long)column_costs[WORD_BITS] - (long)column_costs[-WORD_BITS - 1]) ==
           2 * WORD_BITS + 1;
}

static void fill_word_column_detour_masks(ColumnMasks *masks, const uint32_t *column_costs,
                                          size_t first, size_t last)
{
    for (size_t word_column = first; word_column <= last; word_column++) {
        const uint32_t *word_costs = column_costs + word_column * WORD_BITS;
        const bool equals_previous = word_column > first && is_monotonic_over_two_words(word_costs);
        masks[word_column] =
            equals_previous ? masks[word_column - 1] : build_horizontal_detour_masks(word_costs);
    }
}

/* Returns the square of `radius` around the start, clipped to the grid. */
static Rect get_rect_around_start(const Problem *problem, size_t radius)
{
    const MazeCell start = index_to_position(problem->maze, problem->start);
    const size_t row = (size_t)start.row;
    const size_t column = (size_t)start.col;
    return (Rect){.top = row - min_size(row, radius),
                  .bottom = min_size(row + radius, problem->maze->row_count - 1),
                  .left = column - min_size(column, radius),
                  .right = min_size(column + radius, problem->maze->column_count - 1)};
}

/* The radius is at least the exit count, and each call multiplies it by RADIUS_GROWTH_FACTOR or
 * more, so the total time of all calls is linear. */
void maze_heuristic_extend_radius(Heuristic *heuristic, HeuristicTables *tables,
                                  const Problem *problem, size_t min_radius)
{
    const size_t base_radius = max_size(INITIAL_RADIUS, problem->exit_count);
    const size_t radius =
        max_size(base_radius, RADIUS_GROWTH_FACTOR * min_size(min_radius, INFINITE_COORDINATE));
    const Rect rect = get_rect_around_start(problem, radius);
    const size_t first_word_column = rect.left / WORD_BITS;
    const size_t last_word_column = rect.right / WORD_BITS;

    /* The search also reads the costs of the rows and columns adjacent to a visited cell. */
    AxisRange row_range = init_axis_range_with_max_costs(tables->multi_exit_row_costs,
                                                         (long)rect.top - 1, (long)rect.bottom + 1);
    AxisRange column_range = init_axis_range_with_max_costs(
        tables->multi_exit_column_costs, (long)(first_word_column * WORD_BITS) - 1,
        (long)((last_word_column + 1) * WORD_BITS));
    record_exit_coordinates(problem, &row_range, &column_range);
    fill_nearest_exit_costs(row_range);
    fill_nearest_exit_costs(column_range);
    fill_word_column_detour_masks(tables->multi_exit_masks, tables->multi_exit_column_costs,
                                  first_word_column, last_word_column);
    heuristic->radius = is_whole_grid(problem->maze, rect) ? SIZE_MAX : radius;
}

static void init_multi_exit_heuristic(Heuristic *heuristic, HeuristicTables *tables,
                                      const Problem *problem)
{
    heuristic->row_costs = tables->multi_exit_row_costs;
    heuristic->column_costs = tables->multi_exit_column_costs;
    heuristic->column_masks = tables->multi_exit_masks;
    maze_heuristic_extend_radius(heuristic, tables, problem, 0);
}

/* ---- Initialization ---- */

static bool allocate_heuristic_tables(HeuristicTables *tables, const Maze *maze)
{
    const size_t size = get_cost_table_length(maze);
    const size_t stride = maze->stride;
    tables->cost_storage = calloc(4 * size, sizeof *tables->cost_storage);
    tables->single_exit_masks = calloc(4 * stride + WORD_BITS, sizeof *tables->single_exit_masks);
    if (tables->cost_storage == NULL || tables->single_exit_masks == NULL) {
        return false;
    }
    /* Each cost table is offset so that index -1 is valid. */
    tables->single_exit_center = tables->cost_storage + size;
    tables->multi_exit_row_costs = tables->cost_storage + 2 * size + 1;
    tables->multi_exit_column_costs = tables->multi_exit_row_costs + maze->row_count + 2;
    tables->zero_costs = tables->cost_storage + 3 * size + 1;
    tables->multi_exit_masks = tables->single_exit_masks + 2 * stride;
    tables->level_masks = tables->single_exit_masks + 3 * stride;
    tables->exit_word_masks = tables->single_exit_masks + 4 * stride;
    return true;
}

/* Returns the cell at which h is 0, if there is at most one exit. With no exit any cell is valid,
 * and a corner maximizes the number of DETOUR_NEARER moves. */
static MazeCell get_sole_exit_or_bottom_right_cell(const Problem *problem)
{
    const Maze *maze = problem->maze;
    if (problem->exit_count == 0) {
        return (MazeCell){.row = (long)maze->row_count - 1, .col = (long)maze->column_count - 1};
    }
    return index_to_position(maze, problem->first_exit);
}

static void zero_column_costs(Heuristic *heuristic, HeuristicTables *tables, size_t stride)
{
    if (!tables->level_masks[0].has_level_move) {
        const ColumnMasks level = build_horizontal_detour_masks(tables->zero_costs);
        for (size_t word_column = 0; word_column < stride; word_column++) {
            tables->level_masks[word_column] = level;
        }
    }
    heuristic->column_costs = tables->zero_costs;
    heuristic->column_masks = tables->level_masks;
    heuristic->ignores_columns = true;
}

/* A diagonal move changes both the row and the column, but h may change by at most 1. So h uses
 * only one axis: the one on which the start is farther from the exits. */
static void restrict_to_one_axis(Heuristic *heuristic, HeuristicTables *tables,
                                 const Problem *problem)
{
    const MazeCell start = index_to_position(problem->maze, problem->start);
    if (heuristic->row_costs[start.row] >= heuristic->column_costs[start.col]) {
        zero_column_costs(heuristic, tables, problem->maze->stride);
    } else {
        heuristic->row_costs = tables->zero_costs;
    }
}

bool maze_heuristic_init(Heuristic *heuristic, HeuristicTables *tables, const Problem *problem)
{
    if (tables->exit_word_masks == NULL && !allocate_heuristic_tables(tables, problem->maze)) {
        return false;
    }
    *heuristic = (Heuristic){.radius = SIZE_MAX};
    if (problem->exit_count > 1) {
        init_multi_exit_heuristic(heuristic, tables, problem);
    } else {
        init_single_exit_heuristic(heuristic, tables, problem->maze,
                                   get_sole_exit_or_bottom_right_cell(problem));
    }
    if (problem->moves.rule != MAZE_MOVES_STRAIGHT) {
        restrict_to_one_axis(heuristic, tables, problem);
    }
    return true;
}

/* Marks are a route if one path from the start to an exit visits exactly the marked cells. A
 * shortest-path search on the marks verifies an optimal route. A longer one is a Hamiltonian path
 * of the marks, which a bounded depth-first search looks for. */
#include "marked_route.h"

#include <stdlib.h>

#include "solve/backtrack.h"
#include "solve/hadlock/search.h"

enum {
    SEARCH_STEPS_PER_MARK = 256,
    ORTHOGONAL_ORDER_COUNT = 24 /* 4! */
};

typedef struct {
    const GradingContext *context;
    const Problem *problem;
    const CellMask *cells; /* a bitmap, which includes the start */
    size_t exit;           /* the marked exit, or 0 */
    size_t count;          /* excluding the endpoints */
} Marks;

static size_t find_next_mark(const Marks *marks, size_t cell_index)
{
    return maze_bitmap_find_next(marks->problem->maze, marks->cells, cell_index + 1);
}

static size_t count_adjacent_marks(const Marks *marks, size_t cell_index)
{
    const Problem *problem = marks->problem;
    size_t count = 0;
    for (size_t i = 0; i < problem->moves.direction_count; i++) {
        count +=
            bitmap_test(marks->cells, apply_logical_move(problem, cell_index, (MazeDirection)i));
    }
    return count;
}

static bool is_marked_endpoint(const Marks *marks, size_t cell_index)
{
    return cell_index == marks->problem->start || cell_index == marks->exit;
}

/* Tests for the marked exit, or for any exit if none is marked. */
static bool is_adjacent_to_exit(const Marks *marks, size_t cell_index)
{
    const Problem *problem = marks->problem;
    for (size_t i = 0; i < problem->moves.direction_count; i++) {
        const size_t next = apply_logical_move(problem, cell_index, (MazeDirection)i);
        if (marks->exit == 0 ? is_exit_cell(problem, next) : next == marks->exit) {
            return true;
        }
    }
    return false;
}

/* Returns true if the marks are exactly the open cells outside `excluded`, ignoring exits.
 * `excluded` may be NULL. */
static bool do_marks_equal_open_cells_except(const Marks *marks, const CellMask *excluded)
{
    const Problem *problem = marks->problem;
    for (size_t i = 0; i < bitmap_get_word_count(problem->maze); i++) {
        const CellMask expected = problem->open[i] & (excluded == NULL ? FULL_MASK : ~excluded[i]);
        const CellMask difference = (expected ^ marks->cells[i]) & ~problem->exits[i];
        if (difference != 0 && (difference & get_logical_cell_mask(problem->maze, i)) != 0) {
            return false;
        }
    }
    return true;
}

static Verdict make_mark_error(const Marks *marks, size_t cell_index, const char *description)
{
    const MessageBuffer cell = maze_format_cell_index(marks->problem->maze, cell_index);
    return make_invalid_verdict(FORMAT("the mark at %s %s", cell.text, description), NO_HINT);
}

/* ---- Depth-first search for a Hamiltonian path, with a linear limit on its steps ---- */

/* Returns the first inner mark with fewer than two marked neighbors, or 0. If no exit is marked, as
 * in S**E, one such mark may be adjacent to an exit. */
static size_t find_dead_end(const Marks *marks)
{
    bool has_last_mark = marks->exit != 0;
    for (size_t cell = find_next_mark(marks, 0); cell != 0; cell = find_next_mark(marks, cell)) {
        if (is_marked_endpoint(marks, cell) || count_adjacent_marks(marks, cell) >= 2) {
            continue;
        }
        if (has_last_mark || !is_adjacent_to_exit(marks, cell)) {
            return cell;
        }
        has_last_mark = true;
    }
    return 0;
}

typedef struct {
    const Marks *marks;
    CellMask *unvisited;   /* the inner marks that are not on the path */
    uint8_t *tried_counts; /* of directions, for each cell of the path */
    size_t depth;
    size_t top; /* the last cell of the path */
} HamiltonianSearch;

/* Returns true if an unvisited mark next to `cell_index` no longer has a predecessor and a
 * successor available. */
static bool has_unvisited_neighbor_below_degree_two(const HamiltonianSearch *search,
                                                    size_t cell_index)
{
    const Problem *problem = search->marks->problem;
    for (size_t i = 0; i < problem->moves.direction_count; i++) {
        const size_t mark = apply_logical_move(problem, cell_index, (MazeDirection)i);
        if (!bitmap_test(search->unvisited, mark)) {
            continue;
        }
        size_t degree = is_adjacent_to_exit(search->marks, mark);
        for (size_t j = 0; j < problem->moves.direction_count; j++) {
            const size_t next = apply_logical_move(problem, mark, (MazeDirection)j);
            degree += next == search->top || bitmap_test(search->unvisited, next);
        }
        if (degree < 2) {
            return true;
        }
    }
    return false;
}

static void pop_path_cell(HamiltonianSearch *search)
{
    const Problem *problem = search->marks->problem;
    bitmap_set(search->unvisited, search->top);
    search->depth--;
    const MazeDirection direction = problem->moves.order[search->tried_counts[search->depth] - 1];
    search->top -= (size_t)problem->moves.offsets[direction] *
                   get_physical_moves_per_logical_move(problem->maze);
}

static void try_extend_path_in_next_direction(HamiltonianSearch *search)
{
    const Problem *problem = search->marks->problem;
    const size_t previous = search->top;
    const MazeDirection direction = problem->moves.order[search->tried_counts[search->depth]++];
    const size_t next = apply_logical_move(problem, previous, direction);
    if (!bitmap_test(search->unvisited, next)) {
        return;
    }
    bitmap_clear(search->unvisited, next);
    search->top = next;
    search->tried_counts[++search->depth] = 0;
    if (has_unvisited_neighbor_below_degree_two(search, previous)) {
        pop_path_cell(search);
    }
}

static Verdict run_hamiltonian_search(HamiltonianSearch *search)
{
    const Marks *marks = search->marks;
    bitmap_clear(search->unvisited, marks->problem->start);
    bitmap_clear(search->unvisited, marks->exit);
    const uint64_t max_step_count = SEARCH_STEPS_PER_MARK * ((uint64_t)marks->count + 1);
    for (uint64_t i = 0; i < max_step_count; i++) {
        if (search->depth == marks->count && is_adjacent_to_exit(marks, search->top)) {
            return maze_make_valid_route_verdict(marks->context, marks->count + 1);
        }
        if (search->tried_counts[search->depth] < marks->problem->moves.direction_count) {
            try_extend_path_in_next_direction(search);
        } else if (search->depth > 0) {
            pop_path_cell(search);
        } else {
            return make_invalid_verdict("no route visits just the cells that are marked", NO_HINT);
        }
    }
    return make_unclear_verdict("too many marks are adjacent to determine their order",
                                "ask for moves or cells");
}

static Verdict grade_hamiltonian_path(const Marks *marks)
{
    const size_t dead_end = find_dead_end(marks);
    if (dead_end != 0) {
        return make_mark_error(marks, dead_end, "is a dead end");
    }
    if (do_marks_equal_open_cells_except(marks, NULL)) {
        return make_invalid_verdict("every open cell is marked", NO_HINT);
    }
    HamiltonianSearch search = {.marks = marks, .top = marks->problem->start};
    Verdict verdict = {.grade = MAZE_UNCLEAR};
    search.unvisited = maze_bitmap_copy(marks->problem->maze, marks->cells);
    search.tried_counts = calloc(marks->count + 1, sizeof *search.tried_counts);
    if (search.unvisited == NULL || search.tried_counts == NULL) {
        maze_set_memory_error(marks->context->error);
    } else {
        verdict = run_hamiltonian_search(&search);
    }
    free(search.unvisited);
    free(search.tried_counts);
    return verdict;
}

/* ---- Marks that are the visited set of a search ---- */

/* Returns true if backtracking in `variant` visits exactly the marks. */
static bool do_marks_match_backtracking_visits(const Marks *marks, const Problem *variant,
                                               BacktrackState *state)
{
    if (!maze_backtrack_run(state, variant, NULL)) {
        return maze_set_memory_error(marks->context->error);
    }
    return is_exit_cell(marks->problem, state->top) &&
           do_marks_equal_open_cells_except(marks, state->unvisited);
}

/* Stores permutation number `index` of the orthogonal directions, by its Lehmer code. */
static void set_nth_direction_permutation(MazeDirection *order, size_t index)
{
    for (size_t count = 1; count <= ORTHOGONAL_DIRECTION_COUNT; count++) {
        const size_t position = index % count;
        order[count - 1] = order[position];
        order[position] = (MazeDirection)(count - 1);
        index /= count;
    }
}

/* Sets *hint if backtracking under some order of the orthogonal directions visits the marks. */
static void suggest_order_option(const Marks *marks, MessageBuffer *hint)
{
    const Problem *problem = marks->problem;
    Problem variant = *problem;
    variant.exits = maze_bitmap_alloc(problem->maze);
    if (variant.exits == NULL) {
        maze_set_memory_error(marks->context->error);
        return;
    }
    /* Every unmarked cell is an exit of `variant`, so a run ends as soon as it deviates. */
    variant.first_exit = 0;
    for (size_t i = 0; i < bitmap_get_word_count(problem->maze); i++) {
        variant.exits[i] =
            problem->exits[i] | (~marks->cells[i] & get_logical_cell_mask(problem->maze, i));
    }
    BacktrackState state = {0};
    const MazeDirection *order = variant.moves.order;
    for (size_t i = 0; i < ORTHOGONAL_ORDER_COUNT && marks->context->error->status == MAZE_OK;
         i++) {
        set_nth_direction_permutation(variant.moves.order, i);
        if (do_marks_match_backtracking_visits(marks, &variant, &state)) {
            maze_message_append(hint, "backtracking marks these cells under --order %s%s%s%s",
                                maze_directions[order[0]].name, maze_directions[order[1]].name,
                                maze_directions[order[2]].name, maze_directions[order[3]].name);
            break;
        }
    }
    maze_backtrack_free(&state);
    free(variant.exits);
}

/* Marks that are not a path are still valid if they are the cells that backtracking visits, because
 * the textbook algorithm leaves its marks in dead ends. */
static Verdict grade_marks_as_path_or_backtracking(const Marks *marks, bool diagnoses_failure)
{
    const Problem *problem = marks->problem;
    Verdict verdict = grade_hamiltonian_path(marks);
    if (verdict.reason == VERDICT_VALID_ROUTE) {
        return verdict;
    }
    BacktrackState state = {0};
    if (do_marks_match_backtracking_visits(marks, problem, &state)) {
        const size_t length = to_logical_move_count(problem->maze, state.stack.length);
        verdict = maze_make_valid_route_verdict(marks->context, length);
        if (length != marks->count + 1) {
            verdict.grade = MAZE_VALID;
            verdict.message = maze_format_message(
                "%zu move%s and the dead ends of backtracking, the shortest takes %zu", length,
                get_plural_suffix(length), marks->context->shortest_length);
        }
    } else if (diagnoses_failure && problem->moves.rule == MAZE_MOVES_STRAIGHT) {
        suggest_order_option(marks, &verdict.hint);
    }
    maze_backtrack_free(&state);
    return verdict;
}

/* Returns true if every open neighbor of an inner mark is a mark or an exit. */
static bool are_marks_closed_under_moves(const Marks *marks)
{
    const Problem *problem = marks->problem;
    for (size_t cell = find_next_mark(marks, 0); cell != 0; cell = find_next_mark(marks, cell)) {
        for (size_t i = 0; i < problem->moves.direction_count && !is_exit_cell(problem, cell);
             i++) {
            const size_t next = apply_logical_move(problem, cell, (MazeDirection)i);
            if (next != 0 && !bitmap_test(marks->cells, next) && !is_exit_cell(problem, next)) {
                return false;
            }
        }
    }
    return true;
}

static bool matches_reachable_cells(const Marks *marks, StopCondition stop_condition)
{
    CellMask *unreachable = maze_hadlock_find_unreachable(marks->problem, stop_condition);
    if (unreachable == NULL) {
        return maze_set_memory_error(marks->context->error);
    }
    const bool is_match = do_marks_equal_open_cells_except(marks, unreachable);
    free(unreachable);
    return is_match;
}

/* A flood fill may stop at the exits or pass through them. A custom direction order says that the
 * marks are from backtracking, so then marking every open cell remains an error. */
static bool is_flood_fill(const Marks *marks)
{
    if (marks->count == 0 || !are_marks_closed_under_moves(marks)) {
        return false;
    }
    const MoveRules *moves = &marks->problem->moves;
    MoveRules default_moves;
    maze_init_move_rules(&default_moves, moves->rule, NULL, marks->context->error);
    if (memcmp(moves->order, default_moves.order, moves->direction_count * sizeof *moves->order) !=
            0 &&
        do_marks_equal_open_cells_except(marks, NULL)) {
        return false;
    }
    return matches_reachable_cells(marks, SEARCH_ALL_REACHABLE) ||
           matches_reachable_cells(marks, SEARCH_THROUGH_EXITS);
}

/* ---- Connectivity ---- */

typedef struct {
    bool reaches_exit;
    size_t length;            /* of the shortest route on the marks */
    size_t disconnected_cell; /* the first mark that the search did not reach, or 0 */
} MarkSearchResult;

/* Searches a maze in which only the marks are open, and also the exits if none is marked. */
static MarkSearchResult search_shortest_route_within_marks(const Marks *marks)
{
    Problem restricted = *marks->problem;
    const Maze *maze = restricted.maze;
    const size_t word_count = bitmap_get_word_count(maze);
    MarkSearchResult result = {.reaches_exit = false};
    CellMask *open = maze_bitmap_copy(maze, marks->cells);
    if (open == NULL) {
        maze_set_memory_error(marks->context->error);
        return result;
    }
    for (size_t i = 0; marks->exit == 0 && i < word_count; i++) {
        open[i] |= restricted.exits[i];
    }
    maze_set_doorway_bits_between_set_rooms(maze, open);
    restricted.open = open;
    HadlockSearch search = {0};
    if (!maze_hadlock_search(&search, &restricted, SEARCH_ALL_REACHABLE)) {
        maze_set_memory_error(marks->context->error);
    } else if (search.found) {
        result.reaches_exit = true;
        result.length = to_logical_move_count(maze, search.length);
        for (size_t i = 0; i < word_count; i++) {
            const CellMask disconnected = search.unvisited[i] & marks->cells[i];
            if (disconnected != 0) {
                result.disconnected_cell = get_lowest_cell_index(i, disconnected);
                break;
            }
        }
    }
    maze_hadlock_free(&search);
    free(open);
    return result;
}

static Verdict grade_marks_as_route(const Marks *marks, bool diagnoses_failure)
{
    const MarkSearchResult result = search_shortest_route_within_marks(marks);
    if (!result.reaches_exit) {
        return make_invalid_verdict("the marks do not join the start to an exit", NO_HINT);
    }
    if (result.disconnected_cell != 0) {
        return make_mark_error(marks, result.disconnected_cell,
                               "is not joined to the start, or lies beyond the exit");
    }
    const bool uses_every_mark = result.length == marks->count + 1 || result.length == 0;
    if (uses_every_mark && result.length == marks->context->shortest_length) {
        return maze_make_valid_route_verdict(marks->context, result.length);
    }
    return grade_marks_as_path_or_backtracking(marks, diagnoses_failure);
}

Verdict maze_grade_marked_route(CellMask *cells, const GradingContext *context,
                                bool diagnoses_failure)
{
    const Problem *problem = context->problem;
    const Maze *maze = problem->maze;
    Marks marks = {.context = context, .problem = problem, .cells = cells};
    size_t second_exit = 0;
    bitmap_clear(cells, problem->start);
    marks.exit = is_exit_cell(problem, problem->start) ? problem->start : 0;
    const size_t word_count = bitmap_get_word_count(maze);
    for (size_t i = 0; i < word_count; i++) {
        if (cells[i] == 0) {
            continue;
        }
        cells[i] &= get_logical_cell_mask(maze, i);
        marks.count += popcount32(cells[i] & ~problem->exits[i]);
        CellMask exits = cells[i] & problem->exits[i];
        if (exits != 0 && marks.exit == 0) {
            marks.exit = get_lowest_cell_index(i, exits);
            exits &= ~get_cell_bit_mask(marks.exit);
        }
        if (exits != 0 && second_exit == 0) {
            second_exit = get_lowest_cell_index(i, exits);
        }
        cells[i] &= problem->open[i];
    }
    bitmap_set(cells, problem->start);

    Verdict verdict = second_exit != 0 ? make_mark_error(&marks, second_exit, "is on a second exit")
                                       : grade_marks_as_route(&marks, diagnoses_failure);
    if (verdict.reason != VERDICT_VALID_ROUTE && diagnoses_failure && is_flood_fill(&marks)) {
        verdict = make_unclear_verdict("the marks are a flood fill of the reachable cells, and "
                                       "not a route",
                                       "compare them with the output of -f reach");
        verdict.reason = VERDICT_FLOOD_FILL;
    }
    return verdict;
}

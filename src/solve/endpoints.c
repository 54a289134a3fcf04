/* Resolves the start and the exits from the options, the marks and the defaults. */
#include "endpoints.h"

#include <stdlib.h>

#include "border.h"
#include "util/array.h"

enum {
    ALL_SIDES = MAZE_SIDE_EDGE - 1,
    MAX_GAPS_IN_MESSAGE = 6
};

#define NO_GAP SIZE_MAX

typedef struct {
    Problem *problem;
    const Maze *maze;
    const MazeOptions *options;
    MazeError *error;
} EndpointResolver;

/* Adds `cell_index`, or the room adjacent to it, to the exits. Ignores a wall and a duplicate. */
static void add_exit(const EndpointResolver *resolver, size_t cell_index)
{
    Problem *problem = resolver->problem;
    const size_t room = maze_map_frame_gap_to_adjacent_room(problem->maze, cell_index);
    if (!bitmap_test(problem->maze->open, cell_index) || is_exit_cell(problem, room)) {
        return;
    }
    if (problem->exit_count == 0 || room < problem->first_exit) {
        problem->first_exit = room;
    }
    problem->exit_count++;
    if (problem->exits[room / WORD_BITS] == 0 &&
        !ARRAY_APPEND(&problem->exit_words, (uint32_t)(room / WORD_BITS))) {
        maze_set_memory_error(resolver->error);
    }
    bitmap_set(problem->exits, room);
}

/* ---- The frame ---- */

static void add_exits_on_side(const EndpointResolver *resolver, SideRange side)
{
    for (size_t cell_index = side.first; cell_index <= side.last; cell_index += side.step) {
        if (bitmap_test(resolver->maze->open, cell_index)) {
            add_exit(resolver, cell_index);
        }
    }
}

static void add_exits_on_sides(const EndpointResolver *resolver, unsigned sides)
{
    for (unsigned side_flag = MAZE_SIDE_TOP; side_flag < MAZE_SIDE_EDGE; side_flag *= 2) {
        if (sides & side_flag) {
            add_exits_on_side(
                resolver, maze_get_side_range(resolver->maze, resolver->maze->frame, side_flag));
        }
    }
}

/* Returns the lowest index of an open cell on `sides`, or NO_CELL if there is none. Exits are
 * skipped unless MazeOptions.start_side is set. */
static size_t find_start_on_sides(const EndpointResolver *resolver, unsigned sides)
{
    size_t first = SIZE_MAX;
    for (unsigned side_flag = MAZE_SIDE_TOP; side_flag < MAZE_SIDE_EDGE; side_flag *= 2) {
        const SideRange side =
            maze_get_side_range(resolver->maze, resolver->maze->frame, side_flag);
        for (size_t cell_index = side.first;
             (sides & side_flag) && cell_index <= side.last && cell_index < first;
             cell_index += side.step) {
            if (bitmap_test(resolver->maze->open, cell_index) &&
                (resolver->options->start_side != 0 ||
                 !is_exit_cell(resolver->problem,
                               maze_map_frame_gap_to_adjacent_room(resolver->maze, cell_index)))) {
                first = cell_index;
            }
        }
    }
    return first == SIZE_MAX ? NO_CELL : first;
}

static bool is_start_cell_or_adjacent_frame_gap(const EndpointResolver *resolver, size_t cell_index)
{
    const size_t start = resolver->problem->start;
    return cell_index == start ||
           maze_map_frame_gap_to_adjacent_room(resolver->maze, cell_index) == start;
}

/* Adds the gap that begins at perimeter index `first` to the exits, unless it is the start's gap.
 * Returns the perimeter index after the gap, which is at most `end`. */
static size_t add_gap_as_exits(const EndpointResolver *resolver, size_t first, size_t end)
{
    const Maze *maze = resolver->maze;
    bool contains_start = false;
    size_t index = first;
    for (; index < end; index++) {
        const size_t cell_index = maze_get_perimeter_cell(maze, maze->frame, index);
        if (!bitmap_test(maze->open, cell_index)) {
            break;
        }
        contains_start =
            contains_start || is_start_cell_or_adjacent_frame_gap(resolver, cell_index);
    }
    for (size_t i = first; i < index && !contains_start; i++) {
        add_exit(resolver, maze_get_perimeter_cell(maze, maze->frame, i));
    }
    return index;
}

/* Adds every gap in the frame to the exits, except the start's gap. A gap is a maximal run of open
 * cells on the perimeter. */
static void add_frame_gaps_as_exits(const EndpointResolver *resolver)
{
    const Maze *maze = resolver->maze;
    const Rect frame = maze->frame;
    const CellMask *open = maze->open;
    const size_t length = maze_get_perimeter_length(frame);
    size_t first_wall = 0;
    while (first_wall < length &&
           bitmap_test(open, maze_get_perimeter_cell(maze, frame, first_wall))) {
        first_wall++;
    }
    /* Traverse the perimeter once, from a wall if there is one, so that no gap is split. */
    const size_t end = first_wall + length;
    for (size_t index = first_wall; index < end; index++) {
        if (bitmap_test(open, maze_get_perimeter_cell(maze, frame, index))) {
            index = add_gap_as_exits(resolver, index, end);
        }
    }
}

static bool is_start_on_bottom_side(const EndpointResolver *resolver)
{
    const Maze *maze = resolver->maze;
    const size_t column = (size_t)index_to_position(maze, resolver->problem->start).col;
    const size_t below = get_cell_index(maze, maze->frame.bottom, column);
    return bitmap_test(maze->open, below) && is_start_cell_or_adjacent_frame_gap(resolver, below);
}

/* ---- The gap list of an image ---- */

/* Returns the sides of the frame's bounding box that are nearest to `cell_index`. */
static unsigned get_nearest_sides(const Maze *maze, size_t cell_index)
{
    const MazeCell position = index_to_position(maze, cell_index);
    const size_t top = (size_t)position.row - maze->frame.top;
    const size_t bottom = maze->frame.bottom - (size_t)position.row;
    const size_t left = (size_t)position.col - maze->frame.left;
    const size_t right = maze->frame.right - (size_t)position.col;
    const size_t least = min_size(min_size(top, bottom), min_size(left, right));
    return (top == least ? MAZE_SIDE_TOP : 0U) | (bottom == least ? MAZE_SIDE_BOTTOM : 0U) |
           (left == least ? MAZE_SIDE_LEFT : 0U) | (right == least ? MAZE_SIDE_RIGHT : 0U);
}

static void add_gap_list_cells_on_sides_as_exits(const EndpointResolver *resolver, unsigned sides,
                                                 size_t excluded_gap_index)
{
    const GapList *gaps = &resolver->maze->gaps;
    for (size_t i = 0; sides != 0 && i < gaps->count; i++) {
        const GapCell cell = gaps->items[i];
        if (cell.gap_index != excluded_gap_index &&
            (get_nearest_sides(resolver->maze, cell.cell_index) & sides)) {
            add_exit(resolver, cell.cell_index);
        }
    }
}

/* Returns the index of the gap that holds the start, or NO_GAP. */
static size_t find_start_gap(const EndpointResolver *resolver)
{
    const GapList *gaps = &resolver->maze->gaps;
    for (size_t i = 0; i < gaps->count; i++) {
        if (is_start_cell_or_adjacent_frame_gap(resolver, gaps->items[i].cell_index)) {
            return gaps->items[i].gap_index;
        }
    }
    return NO_GAP;
}

/* Reports that the gaps do not determine `subject`, and lists the first cell of each. */
static bool report_ambiguous_gaps(const EndpointResolver *resolver, const char *subject,
                                  const char *expected)
{
    const Maze *maze = resolver->maze;
    const GapList *gaps = &maze->gaps;
    MessageBuffer message =
        maze_format_message("cannot determine the %s: the image has %s%zu gap%s", subject,
                            maze->is_unframed ? "no frame and " : "", gaps->gap_count,
                            get_plural_suffix(gaps->gap_count));
    size_t listed_count = 0;
    for (size_t i = 0; i < gaps->count && listed_count < MAX_GAPS_IN_MESSAGE; i++) {
        if (gaps->items[i].gap_index == listed_count) {
            maze_message_append(&message, "%s%s", listed_count++ == 0 ? ", at " : " ",
                                maze_format_cell_index(maze, maze_map_frame_gap_to_adjacent_room(
                                                                 maze, gaps->items[i].cell_index))
                                    .text);
        }
    }
    maze_message_append(&message, "%s, expected %s", listed_count < gaps->gap_count ? " ..." : "",
                        expected);
    return maze_set_input_error(
        resolver->error, NO_LOCATION, message.text,
        gaps->gap_count == 0 ? "use --threshold N if faint lines close the gaps, or --wall 0 if "
                               "the walls are light; otherwise set --start and --exit"
                             : "set --start and --exit to a side or to the ROW,COL of a pixel");
}

/* Returns the first open cell on `sides` of the gaps that hold no exit, or NO_CELL. If `sides` is
 * not 0, gaps with exits count too. Sets *candidate_count to the number of those gaps. */
static size_t find_start_in_gap_list(const EndpointResolver *resolver, unsigned sides,
                                     size_t *candidate_count)
{
    const Maze *maze = resolver->maze;
    const GapList *gaps = &maze->gaps;
    size_t start = SIZE_MAX;
    for (size_t i = 0, gap_index = 0; gap_index < gaps->gap_count; gap_index++) {
        size_t first = SIZE_MAX;
        bool has_exit = false;
        for (; i < gaps->count && gaps->items[i].gap_index == gap_index; i++) {
            const size_t cell_index = gaps->items[i].cell_index;
            has_exit |= is_exit_cell(resolver->problem,
                                     maze_map_frame_gap_to_adjacent_room(maze, cell_index));
            if (bitmap_test(maze->open, cell_index) &&
                (sides == 0 || (get_nearest_sides(maze, cell_index) & sides))) {
                first = min_size(first, cell_index);
            }
        }
        if (first != SIZE_MAX && (sides != 0 || !has_exit)) {
            start = min_size(start, first);
            ++*candidate_count;
        }
    }
    return start == SIZE_MAX ? NO_CELL : start;
}

/* The default start is the first of exactly two gaps or, if an exit is specified, the only gap
 * without one. */
static bool resolve_start_in_gap_list(const EndpointResolver *resolver)
{
    Problem *problem = resolver->problem;
    const unsigned side = resolver->options->start_side;
    size_t candidate_count = 0;
    problem->start = find_start_in_gap_list(resolver, side == MAZE_SIDE_EDGE ? ALL_SIDES : side,
                                            &candidate_count);
    if (side != 0) {
        return candidate_count > 0 ||
               report_ambiguous_gaps(resolver, "start", "one on the side given to --start");
    }
    if (problem->exit_count > 0) {
        return candidate_count == 1 ||
               report_ambiguous_gaps(resolver, "start", "exactly 1 that is not an exit");
    }
    return (candidate_count == 2 && !resolver->maze->is_unframed) ||
           report_ambiguous_gaps(resolver, "endpoints",
                                 "a frame with 2 gaps, or 2 colored markers");
}

/* The default exits are all gaps but the start's. */
static bool resolve_remaining_endpoints_from_gap_list(const EndpointResolver *resolver)
{
    const Problem *problem = resolver->problem;
    if (problem->start == NO_CELL && !resolve_start_in_gap_list(resolver)) {
        return false;
    }
    const bool needs_exit = !problem->is_explicit[ENDPOINT_EXIT];
    if (needs_exit || (resolver->options->exit_sides & MAZE_SIDE_EDGE)) {
        add_gap_list_cells_on_sides_as_exits(resolver, ALL_SIDES, find_start_gap(resolver));
    }
    return !needs_exit || problem->exit_count > 0 ||
           report_ambiguous_gaps(resolver, "exit", "one that does not hold the start");
}

/* ---- Explicit endpoints ---- */

/* Converts `position` to *cell_index. A position in an image's margin stands for the nearest open
 * cell inside the frame. So does a corner of a lattice, which is as near as its margin can be
 * named. */
static bool locate_explicit_endpoint(const EndpointResolver *resolver, Endpoint endpoint,
                                     MazeCell position, size_t *cell_index)
{
    const Maze *maze = resolver->maze;
    const MazeCell last = {(long)maze->row_count - 1, (long)maze->column_count - 1};
    const MazeCell absolute = maze_resolve_negative_coordinates(maze, position);
    const bool is_corner = (absolute.row == 0 || absolute.row == last.row) &&
                           (absolute.col == 0 || absolute.col == last.col);
    if (maze_is_in_margin(maze, absolute) ||
        (is_corner && maze->is_margin_cropped && !maze->has_rooms)) {
        *cell_index = maze_find_nearest_open_interior_cell(maze, absolute);
        if (*cell_index != NO_CELL) {
            return true;
        }
        return maze_set_input_error(
            resolver->error, NO_LOCATION,
            FORMAT("%s %s is in the margin, and the frame encloses no open cell",
                   maze_endpoint_names[endpoint], maze_format_cell(maze, absolute).text),
            NO_HINT);
    }
    return maze_resolve_endpoint_to_open_cell_index(maze, endpoint, position, NO_LOCATION,
                                                    cell_index, resolver->error);
}

static bool set_marked_start(const EndpointResolver *resolver, size_t cell_index)
{
    const Maze *maze = resolver->maze;
    if (resolver->problem->start != NO_CELL) {
        return maze_set_input_error(
            resolver->error, NO_LOCATION,
            FORMAT(
                "a second start is marked at %s",
                maze_format_cell_index(maze, maze_map_frame_gap_to_adjacent_room(maze, cell_index))
                    .text),
            "mark only one start, or select one with --start");
    }
    if (!bitmap_test(maze->open, cell_index)) {
        return maze_set_input_error(resolver->error, NO_LOCATION,
                                    FORMAT("the marked start %s is a wall after maze_set_open()",
                                           maze_format_cell_index(maze, cell_index).text),
                                    "open that cell, or set MazeOptions.start");
    }
    resolver->problem->start = cell_index;
    return true;
}

/* Fills problem->endpoint_marks. Returns false if an allocation fails. */
static bool cache_endpoint_marks(Problem *problem)
{
    const MarkList *marks = &problem->maze->marks;
    for (size_t i = 0; i < marks->count; i++) {
        const Mark *mark = &marks->items[i];
        if ((mark->is_endpoint[ENDPOINT_START] || mark->is_endpoint[ENDPOINT_EXIT]) &&
            !ARRAY_APPEND(&problem->endpoint_marks, *mark)) {
            return false;
        }
    }
    return true;
}

/* Sets `endpoint` from the cells that the input marks as that endpoint. */
static bool apply_endpoint_marks(const EndpointResolver *resolver, Endpoint endpoint)
{
    const MarkList *marks = &resolver->problem->endpoint_marks;
    for (size_t i = 0; i < marks->count; i++) {
        const Mark *mark = &marks->items[i];
        for (CellMask mask = mark->is_endpoint[endpoint] ? mark->mask : 0; mask != 0;
             mask &= mask - 1) {
            size_t cell_index = get_lowest_cell_index(mark->word_index, mask);
            const MazeCell position = index_to_position(resolver->maze, cell_index);
            if (maze_is_in_margin(resolver->maze, position) &&
                !locate_explicit_endpoint(resolver, endpoint, position, &cell_index)) {
                return false;
            }
            resolver->problem->is_explicit[endpoint] = true;
            if (endpoint == ENDPOINT_EXIT) {
                add_exit(resolver, cell_index);
            } else if (!set_marked_start(resolver, cell_index)) {
                return false;
            }
        }
    }
    return true;
}

/* Raises the loader's deferred error for each endpoint that the options do not set. */
static bool check_deferred_errors(const EndpointResolver *resolver)
{
    const DeferredError *active[ENDPOINT_COUNT] = {NULL, NULL};
    size_t count = 0;
    for (size_t endpoint = 0; endpoint < ENDPOINT_COUNT; endpoint++) {
        const DeferredError *deferred = &resolver->maze->deferred_errors[endpoint];
        if (!resolver->problem->is_explicit[endpoint] && deferred->reason != REASON_NONE) {
            active[count++] = deferred;
        }
    }
    if (count > 0) {
        maze_raise_deferred_error(active[0], active[1], resolver->error);
    }
    return count == 0;
}

/* Fails if the start and an exit are different pixels that stand for the same cell, because one of
 * them is in the margin. */
static bool check_distinct_endpoints(const EndpointResolver *resolver)
{
    const Maze *maze = resolver->maze;
    const MazeOptions *options = resolver->options;
    if (!maze->has_margin || !is_exit_cell(resolver->problem, resolver->problem->start)) {
        return true;
    }
    const MazeCell start = maze_resolve_negative_coordinates(maze, *options->start);
    for (size_t i = 0; i < options->exit_count; i++) {
        const MazeCell exit_position = maze_resolve_negative_coordinates(maze, options->exits[i]);
        if (get_squared_distance(start, exit_position) == 0) {
            return true;
        }
    }
    return maze_set_input_error(
        resolver->error, NO_LOCATION,
        FORMAT("start %s and an exit both stand for %s, the nearest open cell inside the frame",
               maze_format_cell(maze, start).text,
               maze_format_cell_index(maze, resolver->problem->start).text),
        "in an image, ROW,COL is a pixel; give pixels inside the frame, or sides");
}

/* Resolves the endpoints that the options or the marks specify. `--exit edge`, `start_side` and the
 * defaults are resolved later, because they depend on the other endpoint. */
static bool resolve_explicit_endpoints(const EndpointResolver *resolver)
{
    const MazeOptions *options = resolver->options;
    Problem *problem = resolver->problem;
    problem->is_explicit[ENDPOINT_START] = options->start != NULL || options->start_side != 0;
    problem->is_explicit[ENDPOINT_EXIT] =
        options->exit_count > 0 || options->exit_sides != 0 || options->no_exit;
    if (!check_deferred_errors(resolver)) {
        return false;
    }
    for (size_t i = 0; i < options->exit_count; i++) {
        size_t cell_index = NO_CELL;
        if (!locate_explicit_endpoint(resolver, ENDPOINT_EXIT, options->exits[i], &cell_index)) {
            return false;
        }
        add_exit(resolver, cell_index);
    }
    if (options->start != NULL &&
        (!locate_explicit_endpoint(resolver, ENDPOINT_START, *options->start, &problem->start) ||
         !check_distinct_endpoints(resolver))) {
        return false;
    }
    if (resolver->maze->has_gap_list) {
        add_gap_list_cells_on_sides_as_exits(resolver, options->exit_sides & ALL_SIDES, NO_GAP);
    } else {
        add_exits_on_sides(resolver, options->exit_sides);
    }
    if (!problem->is_explicit[ENDPOINT_EXIT] ||
        (resolver->maze->has_explicit_exit_symbols && !options->no_exit)) {
        apply_endpoint_marks(resolver, ENDPOINT_EXIT);
    }
    return problem->is_explicit[ENDPOINT_START] || apply_endpoint_marks(resolver, ENDPOINT_START);
}

/* ---- Default endpoints ---- */

static bool try_set_endpoints_to_inner_corners(const EndpointResolver *resolver)
{
    const Maze *maze = resolver->maze;
    const Rect rect = maze->frame;
    if (rect.bottom - rect.top < 2 || rect.right - rect.left < 2) {
        return false;
    }
    const size_t first = get_cell_index(maze, rect.top + 1, rect.left + 1);
    const size_t last = get_cell_index(maze, rect.bottom - 1, rect.right - 1);
    if (!bitmap_test(maze->open, first) || !bitmap_test(maze->open, last)) {
        return false;
    }
    resolver->problem->start = first;
    if (!resolver->options->no_exit) {
        add_exit(resolver, last);
    }
    return true;
}

static bool resolve_start_on_frame(const EndpointResolver *resolver)
{
    Problem *problem = resolver->problem;
    const unsigned side = resolver->options->start_side;
    const bool has_explicit_endpoint =
        problem->is_explicit[ENDPOINT_START] || problem->is_explicit[ENDPOINT_EXIT];
    if (resolver->maze->is_unframed && !has_explicit_endpoint) {
        return maze_set_input_error(
            resolver->error, NO_LOCATION,
            "the image has a blank margin and no frame, so it has no default endpoints",
            "specify them with --start and --exit, or try --corners");
    }
    problem->start =
        find_start_on_sides(resolver, side == 0 || side == MAZE_SIDE_EDGE ? ALL_SIDES : side);
    if (problem->start != NO_CELL) {
        return true;
    }
    /* `--exit none` specifies no cell, so the start may still default to the inner corner. */
    const bool may_use_corners =
        !has_explicit_endpoint || (side == 0 && resolver->options->no_exit);
    if (may_use_corners && try_set_endpoints_to_inner_corners(resolver)) {
        return true;
    }
    return maze_set_input_error(
        resolver->error, NO_LOCATION,
        FORMAT("%s has no gap for the start",
               side == 0 ? "the frame" : "the side given to --start"),
        "specify the endpoints with --start and --exit, or use --wall 0 if 1 means open");
}

/* Resolves the endpoints that depend on the sides of a rectangular frame. */
static bool resolve_remaining_endpoints_on_frame(const EndpointResolver *resolver)
{
    const Problem *problem = resolver->problem;
    if (problem->start == NO_CELL && !resolve_start_on_frame(resolver)) {
        return false;
    }
    const bool needs_exit = !problem->is_explicit[ENDPOINT_EXIT];
    if (needs_exit && !is_start_on_bottom_side(resolver)) {
        add_exits_on_sides(resolver, MAZE_SIDE_BOTTOM);
    }
    if ((resolver->options->exit_sides & MAZE_SIDE_EDGE) ||
        (needs_exit && problem->exit_count == 0)) {
        add_frame_gaps_as_exits(resolver);
    }
    return true;
}

/* Returns a new bitmap of the open cells outside an image's margin, or NULL if the allocation
 * fails. */
static CellMask *build_interior_bitmap(const Maze *maze)
{
    const Rect rect = maze->frame;
    CellMask *interior = maze_bitmap_alloc(maze);
    for (size_t row = rect.top; interior != NULL && row <= rect.bottom; row++) {
        for (size_t word_column = 0; word_column < maze->stride; word_column++) {
            const size_t word_index = get_row_first_word_index(maze, row) + word_column;
            interior[word_index] =
                maze->open[word_index] & get_interior_mask(maze, row, word_column);
        }
    }
    return interior;
}

/* Clears the endpoints of the previous search, or initializes the storage for the first. This
 * function and the next return false if an allocation fails. */
static bool reset_endpoints(Problem *problem)
{
    for (size_t i = 0; i < problem->exit_words.count; i++) {
        problem->exits[problem->exit_words.items[i]] = 0;
    }
    problem->exit_words.count = 0;
    problem->exit_count = 0;
    problem->first_exit = NO_CELL;
    problem->start = NO_CELL;
    problem->open = problem->maze->open;
    if (problem->exits == NULL) {
        problem->exits = maze_bitmap_alloc(problem->maze);
        return problem->exits != NULL && cache_endpoint_marks(problem);
    }
    return true;
}

static bool restrict_open_cells_to_frame_interior(Problem *problem)
{
    if (problem->interior == NULL) {
        problem->interior = build_interior_bitmap(problem->maze);
    }
    problem->open = problem->interior;
    return problem->open != NULL;
}

bool maze_resolve_endpoints(Problem *problem, const MazeOptions *options, MazeError *error)
{
    const Maze *maze = problem->maze;
    const EndpointResolver resolver = {problem, maze, options, error};
    if (!reset_endpoints(problem)) {
        return maze_set_memory_error(error);
    }
    if (!resolve_explicit_endpoints(&resolver) ||
        !(maze->has_gap_list ? resolve_remaining_endpoints_from_gap_list(&resolver)
                             : resolve_remaining_endpoints_on_frame(&resolver))) {
        return false;
    }
    problem->start = maze_map_frame_gap_to_adjacent_room(maze, problem->start);
    if (maze->has_margin && !restrict_open_cells_to_frame_interior(problem)) {
        return maze_set_memory_error(error);
    }
    return error->status == MAZE_OK;
}

void maze_problem_free(Problem *problem)
{
    free(problem->exits);
    free(problem->exit_words.items);
    free(problem->interior);
    free(problem->endpoint_marks.items);
}

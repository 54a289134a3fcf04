/* The output formats that are lines of text: numbers, routes, verdicts, traces and diagnoses. */
#include "text.h"

#include <stdlib.h>

#include "grid_text.h"
#include "solve/constraints.h"
#include "solve/step_counter.h"

static void print_route_moves_line(PrintContext *context, const MazeRoute *route)
{
    maze_write_moves(&context->writer, route, context->problem->moves.rule);
    write_char(&context->writer, '\n');
}

bool maze_print_length(PrintContext *context)
{
    write_number(&context->writer, context->solution->length);
    write_char(&context->writer, '\n');
    return true;
}

bool maze_print_moves(PrintContext *context)
{
    MazeRoute route;
    MazeError error;
    if (maze_route_read(context->solution, &route, &error) != MAZE_OK) {
        return false;
    }
    print_route_moves_line(context, &route);
    maze_route_free(&route);
    return true;
}

/* Replays the moves, because a list of cells would take 32 times as much memory. */
bool maze_print_route_cells(PrintContext *context)
{
    MazeRoute route;
    MazeError error;
    if (maze_route_read(context->solution, &route, &error) != MAZE_OK) {
        return false;
    }
    MazeCell cell = context->solution->start;
    for (size_t i = 0; i <= route.length; i++) {
        cell = i == 0 ? cell : get_neighbor_position(cell, route_get_move(&route, i - 1));
        maze_write_cell(&context->writer, context->problem->maze->coords, cell);
        write_char(&context->writer, '\n');
    }
    maze_route_free(&route);
    return true;
}

typedef struct {
    PrintContext *print_context;
    size_t printed_count;
} RoutePrinter;

static bool print_next_route(void *user_data, const MazeRoute *route)
{
    RoutePrinter *printer = user_data;
    PrintContext *context = printer->print_context;
    context->is_truncated =
        printer->printed_count > 0 && printer->printed_count == context->style->max_routes;
    if (!context->is_truncated) {
        print_route_moves_line(context, route);
        maze_writer_flush(&context->writer);
        printer->printed_count++;
    }
    return !context->is_truncated && !context->writer.has_failed;
}

bool maze_print_routes(PrintContext *context)
{
    RoutePrinter printer = {context, 0};
    MazeError error;
    return maze_routes_list(context->solution, print_next_route, &printer, &error) == MAZE_OK;
}

bool maze_print_shortest_route_count(PrintContext *context)
{
    MazeCount count;
    MazeError error;
    if (maze_routes_count(context->solution, &count, &error) != MAZE_OK) {
        return false;
    }
    write_string(&context->writer, count.more ? ">" : "");
    write_number(&context->writer, count.routes);
    write_char(&context->writer, '\n');
    return true;
}

const char *const maze_grade_names[] = {[MAZE_OPTIMAL] = "optimal",
                                        [MAZE_VALID] = "valid",
                                        [MAZE_INVALID] = "invalid",
                                        [MAZE_UNCLEAR] = "unclear"};

bool maze_print_verdict(PrintContext *context)
{
    const MazeVerdict *verdict = context->report->verdict;
    maze_write_format(&context->writer, "%s: %s%s%s\n", maze_grade_names[verdict->grade],
                      verdict->reason, verdict->advice[0] == '\0' ? "" : "; ", verdict->advice);
    return true;
}

/* ---- The trace and the distance table ---- */

const char *const maze_event_names[] = {
    [MAZE_EVENT_PUSH] = "push", [MAZE_EVENT_POP] = "pop", [MAZE_EVENT_COUNT] = "count"};

static void print_trace_event(void *user_data, MazeEvent event, MazeCell cell, size_t steps)
{
    PrintContext *context = user_data;
    Writer *writer = &context->writer;
    write_string(writer, maze_event_names[event]);
    write_char(writer, ' ');
    maze_write_cell(writer, context->problem->maze->coords, cell);
    if (event == MAZE_EVENT_COUNT) {
        write_char(writer, ' ');
        write_number(writer, steps);
    }
    write_char(writer, '\n');
}

bool maze_print_trace(PrintContext *context)
{
    MazeError error;
    return maze_trace(context->solution, print_trace_event, context, &error) == MAZE_OK;
}

/* Returns MAZE_UNREACHED for a doorway, which is not a logical cell. */
static uint32_t get_logical_distance(const Maze *maze, const uint32_t *distances, MazeCell position)
{
    const uint32_t distance =
        distances[(size_t)position.row * maze->column_count + (size_t)position.col];
    return distance != MAZE_UNREACHED && is_logical_position(maze, position)
               ? (uint32_t)to_logical_move_count(maze, distance)
               : MAZE_UNREACHED;
}

static size_t get_max_distance_width(const Maze *maze, const uint32_t *distances)
{
    /* Distances are compared plus 1, so that MAZE_UNREACHED wraps to 0. */
    uint32_t max_distance = 0;
    for (MazeCell position = {0, 0}; (size_t)position.row < maze->row_count; position.row++) {
        for (position.col = 0; (size_t)position.col < maze->column_count; position.col++) {
            const uint32_t distance = get_logical_distance(maze, distances, position) + 1;
            max_distance = distance > max_distance ? distance : max_distance;
        }
    }
    return (size_t)snprintf(NULL, 0, "%lu", (unsigned long)max_distance - 1);
}

bool maze_print_distance_table(PrintContext *context)
{
    const Maze *maze = context->problem->maze;
    Writer *writer = &context->writer;
    uint32_t *distances = maze_compute_distances_recursively(context->problem, NULL);
    if (distances == NULL) {
        return false;
    }
    const size_t width = get_max_distance_width(maze, distances);
    for (MazeCell position = {0, 0}; (size_t)position.row < maze->row_count; position.row++) {
        for (position.col = 0; (size_t)position.col < maze->column_count; position.col++) {
            const uint32_t distance = get_logical_distance(maze, distances, position);
            if (distance != MAZE_UNREACHED) {
                maze_write_padded_number(writer, distance, width);
            } else {
                memset(writer_reserve(writer, 16), ' ', 16);
                writer->length += width - 1;
                write_char(writer,
                           bitmap_test(maze->open, position_to_index(maze, position)) ? '.' : '#');
            }
            write_char(writer, (size_t)position.col + 1 < maze->column_count ? ' ' : '\n');
        }
    }
    free(distances);
    return true;
}

/* ---- The diagnosis of -f why ---- */

enum {
    MAX_LISTED_WALLS = 10
};

static void print_cell_coordinates(Writer *writer, const Maze *maze, size_t cell)
{
    write_string(writer, maze_format_cell_index(maze, cell).text);
}

/* A thin wall has no logical coordinates, so it is identified by the two adjacent rooms. */
static void print_wall_location(Writer *writer, const Maze *maze, size_t wall)
{
    if (is_logical_cell(maze, wall)) {
        print_cell_coordinates(writer, maze, wall);
        return;
    }
    const bool is_vertical = index_to_position(maze, wall).row % 2 == 1;
    const size_t step = is_vertical ? 1 : maze->stride * WORD_BITS;
    write_string(writer, "between ");
    print_cell_coordinates(writer, maze, wall - step);
    write_string(writer, " and ");
    print_cell_coordinates(writer, maze, wall + step);
}

static void print_walls_to_open(Writer *writer, const Maze *maze, const Diagnosis *diagnosis)
{
    const size_t count = diagnosis->wall_count;
    maze_write_format(writer, "open %zu wall%s to make a route: ", count, get_plural_suffix(count));
    size_t wall = 0;
    for (size_t i = 0; i < min_size(count, MAX_LISTED_WALLS); i++) {
        wall = maze_bitmap_find_next(maze, diagnosis->violations, wall + 1);
        write_string(writer, i == 0 ? "" : ", ");
        print_wall_location(writer, maze, wall);
    }
    if (count > MAX_LISTED_WALLS) {
        maze_write_format(writer, " and %zu more", count - MAX_LISTED_WALLS);
    }
    write_char(writer, '\n');
}

static void print_unreachable_count_and_first_cell(Writer *writer, const Maze *maze,
                                                   const char *adjective, size_t count,
                                                   size_t first_cell)
{
    if (count > 0) {
        maze_write_format(writer, "%zu %s cell%s cannot be reached, first %s\n", count, adjective,
                          get_plural_suffix(count), maze_format_cell_index(maze, first_cell).text);
    }
}

static void print_failed_constraint_messages(Writer *writer, const Maze *maze,
                                             const Diagnosis *diagnosis)
{
    if (diagnosis->is_too_short || diagnosis->is_too_long) {
        maze_write_format(writer, "the shortest route takes %zu move%s, but must take at %s %zu\n",
                          diagnosis->length, get_plural_suffix(diagnosis->length),
                          diagnosis->is_too_short ? "least" : "most", diagnosis->limit);
    }
    if (diagnosis->split_cell != NO_CELL) {
        maze_write_format(writer, "the shortest routes first split at %s\n",
                          maze_format_cell_index(maze, diagnosis->split_cell).text);
    }
    print_unreachable_count_and_first_cell(writer, maze, "open", diagnosis->unreachable_count,
                                           diagnosis->first_unreachable);
    print_unreachable_count_and_first_cell(writer, maze, "required",
                                           diagnosis->unreachable_required_count,
                                           diagnosis->first_unreachable_required);
}

static void print_diagnosis(Writer *writer, const Problem *problem, const Diagnosis *diagnosis)
{
    if (problem->exit_count == 0) {
        write_string(writer,
                     "the maze has no exit; open a cell where the exit should be, and name it\n");
    }
    if (diagnosis->wall_count > 0) {
        print_walls_to_open(writer, problem->maze, diagnosis);
    }
    print_failed_constraint_messages(writer, problem->maze, diagnosis);
}

bool maze_print_failure_diagnosis(PrintContext *context)
{
    Diagnosis diagnosis;
    const bool ok = maze_diagnose_solution_failure(context->solution, &diagnosis) &&
                    maze_print_drawing_with_violations(context, diagnosis.violations);
    if (ok && context->solution->outcome != MAZE_EXPLORED) {
        print_diagnosis(&context->writer, context->problem, &diagnosis);
    }
    free(diagnosis.violations);
    return ok;
}

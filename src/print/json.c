/* One JSON object on one line. */
#include "json.h"

#include "text.h"

static void print_key(Writer *writer, const char *key)
{
    write_string(writer, ",\"");
    write_string(writer, key);
    write_string(writer, "\":");
}

static void print_string_member(Writer *writer, const char *key, const char *value)
{
    print_key(writer, key);
    write_char(writer, '"');
    maze_write_json_escaped(writer, value);
    write_char(writer, '"');
}

static void print_number_member(Writer *writer, const char *key, size_t value)
{
    print_key(writer, key);
    write_number(writer, value);
}

static void print_cell_member(PrintContext *context, const char *key, MazeCell cell)
{
    print_key(&context->writer, key);
    write_char(&context->writer, '[');
    maze_write_cell(&context->writer, context->problem->maze->coords, cell);
    write_char(&context->writer, ']');
}

static void print_message_member(Writer *writer, SourceLocation location, const char *message,
                                 const char *hint)
{
    print_key(writer, "message");
    write_char(writer, '"');
    if (location.line > 0) {
        maze_write_format(writer, location.column > 0 ? "line %zu, column %zu: " : "line %zu: ",
                          location.line, location.column);
    }
    maze_write_json_escaped(writer, message);
    write_string(writer, hint[0] == '\0' ? "" : "; ");
    maze_write_json_escaped(writer, hint);
    write_char(writer, '"');
}

static void print_solution_members(PrintContext *context, const MazeRoute *route)
{
    static const char *const statuses[] = {[MAZE_SOLVED] = "solved",
                                           [MAZE_NO_ROUTE] = "no-route",
                                           [MAZE_REJECTED] = "rejected",
                                           [MAZE_EXPLORED] = "no-route"};
    const MazeSolution *solution = context->solution;
    const Problem *problem = context->problem;
    Writer *writer = &context->writer;

    print_string_member(writer, "status", statuses[solution->outcome]);
    print_string_member(writer, "solver",
                        maze_solution_get_solver(solution) == MAZE_SOLVER_STACK ? "stack"
                                                                                : "shortest");
    print_number_member(writer, "rows", maze_rows(problem->maze));
    print_number_member(writer, "cols", maze_cols(problem->maze));
    print_cell_member(context, "start", solution->start);
    if (!solution_has_route(solution)) {
        write_string(writer, ",\"exit\":null,\"length\":null,\"moves\":null");
        return;
    }
    print_cell_member(context, "exit", solution->exit);
    print_number_member(writer, "length", solution->length);
    print_key(writer, "moves");
    write_char(writer, '"');
    maze_write_moves(writer, route, problem->moves.rule);
    write_char(writer, '"');
}

static void print_verdict_and_message_members(Writer *writer, const MazeSolution *solution,
                                              const MazeVerdict *verdict)
{
    if (verdict != NULL) {
        print_string_member(writer, "verdict", maze_grade_names[verdict->grade]);
        maze_write_format(
            writer, verdict->has_length ? ",\"answer_length\":%zu" : ",\"answer_length\":null",
            verdict->length);
        maze_write_format(writer, ",\"readable\":%s", verdict->readable ? "true" : "false");
    }
    if (verdict != NULL && (verdict->grade == MAZE_INVALID || verdict->grade == MAZE_UNCLEAR)) {
        print_message_member(writer, NO_LOCATION, verdict->reason, verdict->advice);
    } else if (solution->outcome == MAZE_REJECTED) {
        print_message_member(writer, NO_LOCATION, solution->summary, "");
    }
}

bool maze_print_json(PrintContext *context)
{
    Writer *writer = &context->writer;
    const MazeError *failure = context->report->failure;
    MazeRoute route = {0};
    MazeError error;
    if (failure == NULL && maze_route_read(context->solution, &route, &error) != MAZE_OK) {
        return false;
    }
    write_string(writer, "{\"file\":\"");
    maze_write_json_escaped(writer, context->style->name);
    write_char(writer, '"');
    if (failure != NULL) {
        print_string_member(writer, "status", "error");
        print_message_member(writer, (SourceLocation){failure->line, failure->column},
                             failure->message, failure->advice);
    } else {
        print_solution_members(context, &route);
        print_verdict_and_message_members(writer, context->solution, context->report->verdict);
    }
    write_string(writer, "}\n");
    maze_route_free(&route);
    return true;
}

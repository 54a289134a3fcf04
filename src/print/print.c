/* The table of output formats, and the label and summary that they share. */
#include "grid_text.h"
#include "json.h"
#include "raster.h"
#include "svg.h"
#include "text.h"

#include "util/array.h"

enum {
    ONE_LINE = MAZE_TRAIT_ONE_LINE,
    SUMMARY = MAZE_TRAIT_SUMMARY,
    IMAGE = MAZE_TRAIT_PICTURE,
    DISTANCE_TRAITS = MAZE_TRAIT_SHORTEST | MAZE_TRAIT_NO_EXIT | MAZE_TRAIT_SUMMARY
};

/* Indexed by MazeFormat. */
static const struct {
    MazeFormatInfo info;
    Printer *print;
    bool needs_route; /* without a route, the output is "none" */
} formats[] = {
    [MAZE_FORMAT_GRID] = {{"grid", SUMMARY, "the maze in digits, with the route as 2"},
                          .print = maze_print_solution_as_digit_grid},
    [MAZE_FORMAT_MAZE] = {{"maze", 0, "the maze as it was read, not solved"},
                          .print = maze_print_unsolved_maze},
    [MAZE_FORMAT_SUMMARY] = {{"summary", ONE_LINE | SUMMARY,
                              "one line with the length and the endpoints"},
                             .print = NULL},
    [MAZE_FORMAT_LENGTH] = {{"length", ONE_LINE, "the number of moves"},
                            .print = maze_print_length,
                            .needs_route = true},
    [MAZE_FORMAT_MOVES] = {{"moves", ONE_LINE, "the route as letters, such as RRDD"},
                           .print = maze_print_moves,
                           .needs_route = true},
    [MAZE_FORMAT_CELLS] = {{"cells", 0, "the route, with a cell on each line"},
                           .print = maze_print_route_cells,
                           .needs_route = true},
    [MAZE_FORMAT_JSON] = {{"json", MAZE_TRAIT_RECORD, "one record with the whole result"},
                          .print = maze_print_json},
    [MAZE_FORMAT_REACH] = {{"reach", DISTANCE_TRAITS, "every cell that the start can reach"},
                           .print = maze_print_reachable_cells_grid},
    [MAZE_FORMAT_STEPS] = {{"steps", DISTANCE_TRAITS, "the distance of each cell from the start"},
                           .print = maze_print_distance_table},
    [MAZE_FORMAT_TRACE] = {{"trace", SUMMARY | MAZE_TRAIT_NO_EXIT, "each event of the solver"},
                           .print = maze_print_trace},
    [MAZE_FORMAT_ROUTES] = {{"routes", 0, "all tied routes; all routes with -s stack"},
                            .print = maze_print_routes,
                            .needs_route = true},
    [MAZE_FORMAT_COUNT] = {{"count", ONE_LINE | MAZE_TRAIT_SHORTEST,
                            "how many shortest routes there are"},
                           .print = maze_print_shortest_route_count},
    [MAZE_FORMAT_SVG] = {{"svg", IMAGE, "a vector image"}, .print = maze_print_svg},
    [MAZE_FORMAT_PPM] = {{"ppm", IMAGE | MAZE_TRAIT_BINARY,
                          "an image with one pixel for each cell"},
                         .print = maze_print_ppm},
    [MAZE_FORMAT_VERDICT] = {{NULL, ONE_LINE, "the grade of an answer"},
                             .print = maze_print_verdict},
    [MAZE_FORMAT_DRAWING] = {{"drawing", SUMMARY, "the maze in # and spaces, with the route as *"},
                             .print = maze_print_drawing},
    [MAZE_FORMAT_WHY] = {{"why", SUMMARY | MAZE_TRAIT_SHORTEST,
                          "the drawing, with ! where the maze fails"},
                         .print = maze_print_failure_diagnosis},
    [MAZE_FORMAT_PNG] = {{"png", IMAGE | MAZE_TRAIT_BINARY, "the image of svg, in pixels"},
                         .print = maze_print_png},
};

const MazeFormatInfo *maze_format_info(MazeFormat format)
{
    return (size_t)format < COUNT_OF(formats) ? &formats[format].info : NULL;
}

bool maze_format_find(const char *name, MazeFormat *format)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].info.name != NULL && strcmp(formats[i].info.name, name) == 0) {
            *format = (MazeFormat)i;
            return true;
        }
    }
    return false;
}

static bool needs_solution(const MazeReport *report, MazeFormat format)
{
    return report->failure == NULL && format != MAZE_FORMAT_MAZE && format != MAZE_FORMAT_VERDICT;
}

/* Checks that `report` has the member that `format` prints. */
static bool check_report_has_member_for_format(const MazeReport *report, MazeFormat format,
                                               MazeError *error)
{
    if (report->failure != NULL) {
        return (formats[format].info.traits & MAZE_TRAIT_RECORD) ||
               maze_set_option_error(error,
                                     FORMAT("MazeReport.failure is set, but MazeStyle.format is "
                                            "%d, expected MAZE_FORMAT_JSON",
                                            (int)format),
                                     NO_HINT);
    }
    const char *name = "solution";
    const void *member = report->solution;
    if (format == MAZE_FORMAT_MAZE) {
        name = "maze";
        member = report->maze;
    } else if (format == MAZE_FORMAT_VERDICT) {
        name = "verdict";
        member = report->verdict;
    }
    return member != NULL ||
           maze_set_option_error(error,
                                 FORMAT("MazeReport.%s is NULL, but MazeStyle.format %d prints it",
                                        name, (int)format),
                                 NO_HINT);
}

static bool print_with_label_and_summary(PrintContext *context, MazeFormat format)
{
    Printer *print = formats[format].print;
    const unsigned traits = formats[format].info.traits;
    Writer *writer = &context->writer;
    if (context->style->labelled && context->style->name != NULL &&
        !(traits & (MAZE_TRAIT_RECORD | IMAGE))) {
        write_string(writer, traits & ONE_LINE ? "" : "==> ");
        maze_write_terminal_escaped(writer, context->style->name);
        write_string(writer, traits & ONE_LINE ? ": " : " <==\n");
    }
    if (formats[format].needs_route && !solution_has_route(context->solution)) {
        write_string(writer, "none\n");
    } else if (print != NULL && !print(context)) {
        return false;
    }
    if ((traits & SUMMARY) && context->solution != NULL) {
        write_string(writer, context->solution->summary);
        write_char(writer, '\n');
    }
    return true;
}

MazeStatus maze_print(FILE *stream, const MazeReport *report, const MazeStyle *style,
                      MazeError *error)
{
    static const MazeStyle default_style = {0};
    style = style == NULL ? &default_style : style;
    /* report->failure may alias `error`, so it is copied first. */
    const MazeError failure = report->failure != NULL ? *report->failure : (MazeError){0};
    MazeReport report_copy = report->failure != NULL ? (MazeReport){.failure = &failure} : *report;
    clear_error(error);
    if (maze_format_info(style->format) == NULL) {
        maze_set_option_error(error, FORMAT("invalid MazeStyle.format: %d", (int)style->format),
                              NO_HINT);
        return error->status;
    }
    if (!check_report_has_member_for_format(&report_copy, style->format, error)) {
        return error->status;
    }
    if (!needs_solution(&report_copy, style->format)) {
        report_copy.solution = NULL;
    } else if (!maze_solution_check_is_current(report_copy.solution, error)) {
        return error->status;
    }
    /* Members are set one by one: an initializer would zero the writer's buffer for every maze of a
     * batch. */
    PrintContext context;
    context.style = style;
    context.report = &report_copy;
    context.solution = report_copy.solution;
    context.problem =
        report_copy.solution == NULL ? NULL : maze_solution_get_problem(report_copy.solution);
    context.is_truncated = false;
    maze_writer_init(&context.writer, stream);
    if (print_with_label_and_summary(&context, style->format)) {
        maze_writer_finish(&context.writer, error);
    } else {
        maze_set_memory_error(error);
    }
    return error->status == MAZE_OK && context.is_truncated ? MAZE_CUT_SHORT : error->status;
}

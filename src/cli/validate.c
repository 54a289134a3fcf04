/* Rejects conflicting options, so that none is silently ignored. */
#include "validate.h"

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    bool applies;
    const char *message;
} Conflict;

static const char *find_first_conflict(const Conflict *conflicts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (conflicts[i].applies) {
            return conflicts[i].message;
        }
    }
    return NULL;
}

static size_t count_gate_options(const Request *request)
{
    size_t count = 0;
    for (OptionId gate = FIRST_GATE; gate < GATES_END; gate++) {
        count += request_has_option(request, gate);
    }
    return count;
}

static bool files_include_standard_input(const Request *request)
{
    bool includes = request->file_count == 0;
    for (size_t i = 0; i < request->file_count; i++) {
        includes = includes || strcmp(request->files[i], "-") == 0;
    }
    return includes;
}

static const char *find_grading_conflict(const Request *request)
{
    const MazeFormat format = request->style.format;
    const bool grades = request_has_option(request, OPTION_GRADE);
    const char *file = request->values[grades ? OPTION_GRADE : OPTION_CHECK];
    if (file == NULL) {
        const Conflict unused_options[] = {
            {request_has_option(request, OPTION_OPTIMAL), "--optimal needs --check or --grade"},
            {request_has_option(request, OPTION_ANSWER_AFTER),
             "--answer-after needs --check or --grade"},
            {request_has_option(request, OPTION_NO_ROUTE), "--no-route needs --check or --grade"},
            {request_has_option(request, OPTION_ANSWER_COORDS),
             "--answer-coords needs --check or --grade"},
        };
        return find_first_conflict(unused_options, COUNT_OF(unused_options));
    }
    const Conflict conflicts[] = {
        {grades && (request_has_option(request, OPTION_CHECK) ||
                    request_has_option(request, OPTION_BATCH)),
         "--grade takes one maze, and its answers as files; remove --check and --batch"},
        {request_has_option(request, OPTION_ANIMATE),
         "--check and --grade cannot be combined with --animate"},
        {count_gate_options(request) > 0,
         "--check and --grade cannot be combined with a gate; use separate runs"},
        {format != MAZE_FORMAT_VERDICT && format != MAZE_FORMAT_JSON,
         "--check or --grade prints a verdict; remove -f, or use -f json"},
        {format == MAZE_FORMAT_VERDICT && request->options.solver == MAZE_SOLVER_STACK,
         "a verdict does not depend on --solver; remove it"},
        {strcmp(file, "-") == 0 && files_include_standard_input(request),
         "the maze and the answer cannot both be standard input; put one in a file"},
    };
    return find_first_conflict(conflicts, COUNT_OF(conflicts));
}

static bool has_options_for_solving(const Request *request)
{
    /* --must-reach also declares its symbols to the loader, so -f maze needs it. */
    const size_t loader_gate_count = request_has_option(request, OPTION_MUST_REACH);
    if (count_gate_options(request) > loader_gate_count ||
        request->options.solver == MAZE_SOLVER_STACK) {
        return true;
    }
    return request_has_option(request, OPTION_ANIMATE) ||
           request_has_option(request, OPTION_ORDER) ||
           request_has_option(request, OPTION_DIAGONAL);
}

static const char *find_option_conflict_message(const Request *request, const Console *console)
{
    const unsigned traits = maze_format_info(request->style.format)->traits;
    const bool uses_stack_solver = request->options.solver == MAZE_SOLVER_STACK;
    const bool animates = request_has_option(request, OPTION_ANIMATE);
    const bool is_quiet = request_has_option(request, OPTION_QUIET);
    const Conflict conflicts[] = {
        {request_has_option(request, OPTION_CORNERS) &&
             (request_has_option(request, OPTION_START) ||
              request_has_option(request, OPTION_EXIT)),
         "--corners sets both endpoints; remove it, or remove --start and --exit"},
        {request->options.no_exit && !(traits & MAZE_TRAIT_NO_EXIT),
         "--exit none needs -f trace, steps or reach"},
        {request->options.no_exit && *request->exit_symbols != '\0',
         "--exit none allows no other exit"},
        {request_has_option(request, OPTION_LIMIT) && request->style.format != MAZE_FORMAT_ROUTES,
         "--limit needs -f routes"},
        {uses_stack_solver && (traits & MAZE_TRAIT_SHORTEST),
         "this format belongs to the shortest solver; remove --solver stack"},
        {request->style.format == MAZE_FORMAT_MAZE && has_options_for_solving(request),
         "-f maze solves nothing; remove the options for solving, or choose another format"},
        {(traits & MAZE_TRAIT_PICTURE) && request_has_several_mazes(request),
         "an image format shows one maze; give one file, without --batch"},
        {(traits & MAZE_TRAIT_BINARY) && console->out_is_terminal && !is_quiet,
         "this format is binary, and standard output is a terminal; redirect it to a file with >"},
        {animates && is_quiet, "--animate prints, and --quiet does not; remove one"},
        {animates && !console->out_is_terminal,
         "--animate needs a terminal on standard output; use -f trace"},
        {animates && !console->out_supports_ansi,
         "--animate needs a terminal that can move its cursor, and this one cannot; use -f trace"},
    };
    const char *grading = find_grading_conflict(request);
    return grading != NULL ? grading : find_first_conflict(conflicts, COUNT_OF(conflicts));
}

bool request_validate(const Request *request, Console *console)
{
    const MazeOptions *options = &request->options;
    const char *conflict = find_option_conflict_message(request, console);
    MazeError error;
    if (conflict != NULL) {
        PRINT_DIAGNOSTIC(console, conflict);
        return false;
    }
    if (maze_syntax_check(&request->syntax, &error) != MAZE_OK ||
        maze_options_check(options, &error) != MAZE_OK) {
        console_print_error(console, NULL, &error);
        return false;
    }
    /* This is only a note, so that a user can add -f maze to a command to see what it loads. */
    if (request->style.format == MAZE_FORMAT_MAZE &&
        (options->start != NULL || options->exit_count > 0 ||
         (options->exit_sides | options->start_side) != 0)) {
        PRINT_DIAGNOSTIC(console, "note: -f maze solves nothing, so the endpoints are not used");
    }
    return true;
}

/* The command line: parsing it into a Request, and printing the help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "console.h"
#include "mazesolve.h"

/* In the order of the help. */
typedef enum {
    OPTION_WALL,
    OPTION_OPEN,
    OPTION_COORDS,
    OPTION_BATCH,
    OPTION_PIXELS,
    OPTION_THRESHOLD,
    OPTION_START,
    OPTION_EXIT,
    OPTION_CORNERS,
    OPTION_SOLVER,
    OPTION_ORDER,
    OPTION_DIAGONAL,
    OPTION_FORMAT,
    OPTION_QUIET,
    OPTION_FAILURES,
    OPTION_ANIMATE,
    OPTION_LIMIT,
    OPTION_COLOR,
    OPTION_MIN_MOVES,
    OPTION_MAX_MOVES,
    OPTION_UNIQUE,
    OPTION_CONNECTED,
    OPTION_MUST_REACH,
    OPTION_CHECK,
    OPTION_GRADE,
    OPTION_OPTIMAL,
    OPTION_ANSWER_AFTER,
    OPTION_NO_ROUTE,
    OPTION_ANSWER_COORDS,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,

    FIRST_GATE = OPTION_MIN_MOVES,
    GATES_END = OPTION_CHECK
} OptionId;

/* The parsed command line. */
typedef struct {
    const char
        *values[OPTION_COUNT]; /* each option's value; "" if it has none; NULL if not given */
    char **files;
    size_t file_count;

    MazeSyntax syntax;
    MazeOptions options;
    MazeAnswerRules rules;
    MazeStyle style;
    size_t delay_ms;

    /* Storage that `syntax`, `options` and `rules` point to. */
    MazeCell start;
    MazeCell *exits;
    char *exit_symbols;
    char *required_symbols;
    const char *long_exit_symbol; /* a value such as 105, which needs --open; or NULL */
    const char **no_route;
} Request;

/* Prints a diagnostic and returns false on an error. The caller must call
 * request_free() even then. */
bool request_parse(Request *request, int count, const char *const *arguments, Console *console);
void request_free(Request *request);

static inline bool request_has_option(const Request *request, OptionId option)
{
    return request->values[option] != NULL;
}

static inline bool request_has_several_mazes(const Request *request)
{
    return (request->file_count > 1 && !request_has_option(request, OPTION_GRADE)) ||
           request_has_option(request, OPTION_BATCH);
}

void print_help(FILE *stream);

#endif

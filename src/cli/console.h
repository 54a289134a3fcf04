/* The command's streams and terminal, and its diagnostics. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include "mazesolve.h"

/* Receives one path. Returns false to stop the iteration. */
typedef bool PathCallback(void *context, const char *name);

/* Tests substitute a Console of their own. */
typedef struct {
    FILE *in, *out, *err;
    bool in_is_terminal, out_is_terminal, err_is_terminal;
    bool out_supports_ansi;
    bool is_color_enabled;
    size_t row_count, column_count; /* of the terminal */
    void (*sleep)(size_t milliseconds);
    /* Disables echo during an animation, or restores it. */
    void (*set_echo_disabled)(bool is_disabled);
    bool (*was_paused)(void);              /* as in MazeScreen */
    bool (*is_regular_file)(FILE *stream); /* false for a pipe or a terminal */
    /* Calls `callback` for each path that matches a pattern such as *.txt. NULL where the shell
     * expands wildcards. */
    bool (*expand_wildcards)(const char *pattern, PathCallback *callback, void *context);

    char write_error[MAZE_MESSAGE_SIZE]; /* the first write error on `out`, or "" */
} Console;

/* Flushes `out`, and records a failure in write_error. */
void console_flush(Console *console);
/* Prints "mazesolve: ", the NULL-terminated `parts` and a newline to `err`. Control characters are
 * escaped, so any part may be a user's text. */
void console_print_diagnostic(Console *console, const char *const *parts);
#define PRINT_DIAGNOSTIC(console, ...)                                                             \
    console_print_diagnostic(console, (const char *const[]){__VA_ARGS__, NULL})
/* Prints "mazesolve: NAME:LINE:COLUMN: message; hint". `name` may be NULL. */
void console_print_error(Console *console, const char *name, const MazeError *error);

#endif

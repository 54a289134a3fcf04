/* The command's diagnostics. */
#include "console.h"

#include <errno.h>
#include <string.h>

void console_flush(Console *console)
{
    const bool failed = fflush(console->out) != 0 || ferror(console->out);
    if (failed && console->write_error[0] == '\0') {
        snprintf(console->write_error, sizeof console->write_error, "cannot write: %s",
                 strerror(errno));
    }
}

void console_print_diagnostic(Console *console, const char *const *parts)
{
    /* If both streams go to one log, the diagnostic must follow the output that it refers to. */
    console_flush(console);
    fputs("mazesolve: ", console->err);
    for (; *parts != NULL; parts++) {
        maze_print_text(console->err, *parts);
    }
    fputc('\n', console->err);
    fflush(console->err);
}

void console_print_error(Console *console, const char *name, const MazeError *error)
{
    char location[48] = "";
    if (error->line > 0) {
        snprintf(location, sizeof location, error->column > 0 ? ":%zu:%zu" : ":%zu", error->line,
                 error->column);
    }
    const char *after_name = name == NULL ? "" : ": ";
    const char *hint_separator = error->advice[0] == '\0' ? "" : "; ";
    PRINT_DIAGNOSTIC(console, name == NULL ? "" : name, location, after_name, error->message,
                     hint_separator, error->advice);
}

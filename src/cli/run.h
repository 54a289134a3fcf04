/* One run of the command. It uses the library only through its public header. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "console.h"

/* In order of severity: the highest status of all mazes is returned. */
typedef enum {
    EXIT_SOLVED,
    EXIT_UNSOLVED,
    EXIT_ERROR
} ExitStatus;

ExitStatus cli_run(int count, const char *const *arguments, Console *console);

#endif

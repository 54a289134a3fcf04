/* Rejects conflicting options, so that none is silently ignored. */
#ifndef CLI_VALIDATE_H
#define CLI_VALIDATE_H

#include "options.h"

/* Prints a diagnostic and returns false if `request` is invalid for every maze. */
bool request_validate(const Request *request, Console *console);

#endif

/* The only code that needs more than ISO C. */
#ifndef CLI_PLATFORM_H
#define CLI_PLATFORM_H

#include "console.h"

/* Configures the standard streams, and returns a Console for them. */
Console platform_create_console(void);

#endif

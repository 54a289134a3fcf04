/* The entry point. */
#include "platform.h"
#include "run.h"

int main(int argc, char **argv)
{
    /* A buffered diagnostic is a single write, so it does not interleave with those of other
     * processes. */
    static char message_buffer[BUFSIZ];
    setvbuf(stderr, message_buffer, _IOFBF, sizeof message_buffer);

    Console console = platform_create_console();
    return (int)cli_run(argc, (const char *const *)argv, &console);
}

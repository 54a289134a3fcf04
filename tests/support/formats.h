/* Serializes a TestMaze in every input format, and compares what is loaded from it. */
#ifndef TEST_FORMATS_H
#define TEST_FORMATS_H

#include "harness.h"

#define BLOCK "\xe2\x96\x88"

typedef enum {
    TRIMMED = 1, /* trailing spaces are removed */
    ROOMS = 2,   /* a thin-wall drawing */
    NUMBERED = 4,
    NETPBM = 8 /* `above` takes the width first */
} FormatTrait;

typedef struct {
    const char *arguments;
    const char *above; /* with % for the numbers of rows and of columns */
    const char *before, *wall, *open, *separator, *after;
    const char *between_rows, *below;
    unsigned traits;
} TestFormat;

extern const TestFormat test_formats[];
extern const size_t test_format_count;

String serialize_maze(const TestMaze *test_maze, const TestFormat *format);
/* Runs -f maze with the format's options. */
CliResult load_with_format(const TestFormat *format, const char *bytes, size_t length);
/* Compares the output of -f maze with the maze. If the size differs, all rows differ. */
int count_differing_rows(const char *output, const TestMaze *test_maze);

#endif

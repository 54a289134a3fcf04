/* Lists, objects and strings that hold a grid, in JSON, Python, numpy, C, Julia or MATLAB. */
#ifndef MAZE_LITERAL_H
#define MAZE_LITERAL_H

#include "load/context.h"

enum {
    MAX_BUFFERED_MIB = 256 /* for a list of strings, and for a record of a batch */
};

/* Tests whether a literal begins in `line`, rather than a single row or a title. */
bool maze_line_starts_list_object_or_string(const SymbolConfig *config, StringView line);

bool maze_read_literal(LoadContext *context);

/* Tests for the escape \n, which separates the rows in a string. */
bool maze_contains_escaped_newline(StringView text);

#endif

/* The state of loading one maze, and the interface of an input format. */
#ifndef MAZE_CONTEXT_H
#define MAZE_CONTEXT_H

#include "builder.h"
#include "metadata.h"
#include "row_splitter.h"

typedef struct {
    Input *input;
    Maze *maze;
    MazeError *error;
    SymbolConfig config;
    SymbolTable symbols;
    RowSplitter splitter;
    GridBuilder builder;
    Metadata metadata;
    bool has_only_text; /* no line is a row */

    /* The last line around a list that may be a row string without its quotes. */
    size_t unquoted_row_line, unquoted_row_width;
} LoadContext;

typedef struct {
    const char *name;
    /* Tests whether the format begins at `text`: the start of the file, or one line. */
    bool (*probe)(const SymbolConfig *config, StringView text);
    /* Reads from that point to the end of context->input. */
    bool (*read)(LoadContext *context);
} InputFormat;

#endif

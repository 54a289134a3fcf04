/* The size and the endpoints that a file states outside its grid, such as "5 7" or
 * "start = (0, 1)". They are recorded while reading, and applied when the grid is complete. */
#ifndef MAZE_METADATA_H
#define MAZE_METADATA_H

#include "symbols.h"

enum {
    MAX_TEXT_LINES = 1000,
    MAX_BARE_NUMBERS = 6 /* a size and two endpoints */
};

/* Unlabelled numbers, such as "5 7". */
typedef struct {
    long items[MAX_BARE_NUMBERS];
    size_t count;
} NumberList;

typedef struct {
    CoordinatePair pair;
    bool is_row_first; /* keys identify the row, so --coords does not determine the order */
    size_t line;       /* 0 if the endpoint is not stated */
} StatedEndpoint;

/* A line that is retained for an error message after the input has advanced past it. */
typedef struct {
    size_t line;                  /* 0 if there is none */
    char prefix[CELL_VALUE_SIZE]; /* longer than what maze_quote_and_escape_text_prefix() shows */
    size_t prefix_length;
} RetainedLine;

/* The dimensions in a declaration such as "int maze[3][4] =". */
typedef struct {
    size_t line;
    size_t count;
    long sizes[2]; /* the first two; 0 for one that is omitted or not a number */
} ArrayDimensions;

typedef struct {
    size_t grid_line;     /* where the grid begins, or 0; a size must be above it */
    bool is_height_first; /* as in a Moving AI map; otherwise a size may be in either order */
    size_t text_line_count;

    NumberList numbers;
    size_t number_lines[MAX_BARE_NUMBERS];
    StatedEndpoint endpoints[ENDPOINT_COUNT];
    ArrayDimensions dimensions; /* of the last declaration */
    RetainedLine variable_name; /* likewise */

    /* The first lines that may state an endpoint but were not parsed. */
    RetainedLine unparsed_endpoints[ENDPOINT_COUNT]; /* "We start at 0,1" */
    RetainedLine sides[ENDPOINT_COUNT];              /* "exit": "right" */
    RetainedLine unknown_pair_line;                  /* dest = (1, 0), which may be either one */
    size_t unknown_pair_count;
    CoordinatePair last_unknown_pair;
} Metadata;

static inline RetainedLine copy_line_number_and_prefix(SourceSpan line)
{
    RetainedLine retained = {.line = line.location.line,
                             .prefix_length = min_size(line.text.length, CELL_VALUE_SIZE)};
    memcpy(retained.prefix, line.text.bytes, retained.prefix_length);
    return retained;
}

static inline MessageBuffer quote_stored_line_prefix(const RetainedLine *retained)
{
    return maze_quote_and_escape_text_prefix(
        (StringView){retained->prefix, retained->prefix_length});
}

/* Parses a line such as "5 7" or "5x7". The count is 0 if `line` contains anything else, or more
 * than MAX_BARE_NUMBERS numbers. */
NumberList maze_parse_number_line(StringView line);

/* Tests whether `line` consists of parseable endpoints and an optional comment. */
bool maze_is_endpoint_line(const SymbolConfig *config, StringView line);

/* Tests whether `text` begins with a name such as exit, goals or startPos. */
bool maze_starts_with_endpoint_name(StringView text);

/* Records the variable name and any dimensions in `declaration`, which precedes an initializer. */
void maze_metadata_record_array_declaration(Metadata *metadata, SourceSpan declaration);

/* Records a line above or below the grid. */
bool maze_metadata_parse_text_line(Metadata *metadata, const SymbolConfig *config, SourceSpan line,
                                   MazeError *error);

/* Records a member of an object, other than the grid. `value` is a view into `member`. */
bool maze_metadata_parse_object_member(Metadata *metadata, const SymbolConfig *config,
                                       SourceSpan member, StringView value, MazeError *error);

/* Checks the size against `maze`, and marks the endpoints in it or defers their errors. */
bool maze_apply_metadata(Metadata *metadata, const SymbolConfig *config, Maze *maze,
                         MazeError *error);

#endif

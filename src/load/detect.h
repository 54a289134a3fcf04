/* Samples the start of a text without consuming it, and detects the format of its rows. */
#ifndef MAZE_DETECT_H
#define MAZE_DETECT_H

#include "context.h"
#include "line_classifier.h"

enum {
    MAX_SAMPLE_ROWS = 16
};

typedef enum {
    ROW_SOURCE_LINES,  /* of a file, in which titles and comments may surround the rows */
    ROW_SOURCE_STRINGS /* of a list, in which every line is a row and outer spaces are cells */
} RowSource;

/* The first lines that are probably rows. They are valid until the input buffer is refilled. */
typedef struct {
    SourceSpan items[MAX_SAMPLE_ROWS];
    size_t count;
} SampleRows;

typedef struct {
    SampleRows rows;
    const InputFormat *format; /* a self-identifying format that begins above any grid, or NULL */
    size_t format_line;        /* where it begins */
    size_t title_count;
    SourceSpan last_title;
} InputSample;

/* Returns the self-identifying format that begins at `line`, or NULL. */
typedef const InputFormat *FormatFinder(const SymbolConfig *config, StringView line);

/* Switches `input` to text mode, and samples it. */
void maze_sample_first_rows_and_find_format(Input *input, const SymbolConfig *config,
                                            FormatFinder *find_format, InputSample *sample);

/* Samples an input in which every non-blank line is a row. */
void maze_sample_nonblank_lines_as_rows(Input *input, SampleRows *rows);

/* Where the rows disagree, the majority decides, and the others fail when they are read. */
FormatProfile maze_build_format_profile(const SampleRows *rows, const SymbolConfig *config,
                                        RowSource source);

/* Tests for a line such as +---+---+ of a thin-wall drawing. */
bool maze_is_thin_wall_corner_line(StringView line);

#endif

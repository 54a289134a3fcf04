/* An iterator over the rows of a plain-text grid. The other lines go to the metadata. */
#ifndef MAZE_ROW_READER_H
#define MAZE_ROW_READER_H

#include "detect.h"

#define BATCH_HINT "if there are several mazes, put a blank line between them and try --batch"

/* Consecutive blank lines. */
typedef struct {
    size_t empty_count;
    size_t spaces_count; /* of lines that are only whitespace */
    size_t width;        /* of those lines, or SIZE_MAX if they differ */
    size_t line;         /* the first of those lines, or the last if their widths differ */
} BlankLines;

/* A group is a run of rows with no other line between them. Zero-initialize all members after
 * `profile`. */
typedef struct {
    LoadContext *context;
    Input *input;
    const SampleRows *sample;
    RowSource source;
    FormatProfile profile;

    BlankLines blanks; /* above the current row, or below the last */
    bool has_row;
    CommentBlock comments;
    size_t group_line;          /* where the current group began; 0 after any other line */
    bool has_large_group;       /* an earlier group is large enough to be a maze */
    RetainedLine text_below;    /* the first text line after a row */
    RetainedLine ambiguous_row; /* the last LINE_AMBIGUOUS */
} RowReader;

/* Returns false at the end of input, and on an error. */
bool maze_read_next_row(RowReader *reader, SourceSpan *row);

#endif

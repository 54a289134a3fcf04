/* Reads line-oriented text: a grid with one row per line, and the lines around other formats. */
#ifndef MAZE_PLAIN_TEXT_H
#define MAZE_PLAIN_TEXT_H

#include "load/detect.h"

/* Reads context->input, in which `sample` found no self-identifying format. */
bool maze_read_plain_text(LoadContext *context, const InputSample *sample);

/* Reads all of `input` as a grid, in the row format that `sample` shows. */
bool maze_read_grid_rows(LoadContext *context, Input *input, const SampleRows *sample,
                         RowSource source);

/* Consumes the lines above sample->format_line. */
bool maze_read_metadata_lines_above_maze(LoadContext *context, const InputSample *sample);

/* Processes a line around a self-identifying format. If it is neither metadata nor a comment, sets
 * *unexpected to its content, which is otherwise empty. */
bool maze_parse_metadata_line_outside_maze(LoadContext *context, SourceSpan line,
                                           SourceSpan *unexpected);

#endif

/* Reduces a program's output to the plain text that is graded. */
#ifndef MAZE_NORMALIZE_H
#define MAZE_NORMALIZE_H

#include "util/string_view.h"

/* These two modify `bytes` in place, and return the new length, which is at most `length`. */

/* Decodes an output that is one JSON string, and the strings of a JSON object. Puts each indented
 * JSON array of scalars on one line. */
size_t maze_decode_json_answer(char *bytes, size_t length);
/* Removes escape sequences and invisible characters, and converts arrows, full-width forms and
 * Chinese punctuation to ASCII. */
size_t maze_normalize_characters(char *bytes, size_t length);

/* Returns the index after the last occurrence of `phrase` in `text`, or 0. Ignores ASCII case. */
size_t maze_find_last_phrase_end(StringView text, StringView phrase);
/* Returns the index after the last default marker, such as "final answer", that some content
 * follows; or 0. */
size_t maze_find_final_answer_marker_end(StringView text);

#endif

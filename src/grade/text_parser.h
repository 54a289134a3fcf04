/* Parses a whole answer: its grids, and the claims and candidates in the text between them. */
#ifndef MAZE_TEXT_PARSER_H
#define MAZE_TEXT_PARSER_H

#include "candidates.h"
#include "claims.h"

typedef struct {
    Claims claims;
    bool has_text; /* a token outside the grids */
} ParsedText;

/* Records the candidates of `text` in *findings. A NUL must follow `text`, and `initial_label`
 * applies to its beginning. */
ParsedText maze_parse_answer_text(StringView text, Label initial_label, Findings *findings);

#endif

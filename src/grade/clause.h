/* Splits a line of tokens into clauses. A clause is a sentence, or a label and its body:
 *
 *     I am done. Path: R R D D, length: 4
 *     |________| |____________| |_______|
 */
#ifndef MAZE_CLAUSE_H
#define MAZE_CLAUSE_H

#include "lexer.h"

/* What the words before some moves or cells call them. Comparisons rely on the order. */
typedef enum {
    LABEL_NONE,
    LABEL_TRIED,      /* "Visited:" */
    LABEL_PART,       /* "Partial path:" or "It begins with" */
    LABEL_OTHER,      /* "Queue:" or "I go" */
    LABEL_ROUTE,      /* "The path follows" */
    LABEL_WHOLE_ROUTE /* "Path:" or "The answer is" */
} Label;

typedef struct {
    /* The context, which carries over from the text before the clause. */
    Label heading;     /* applies unless the clause has its own label */
    long item_number;  /* of the line, from "3." or "Step 3:"; or NO_NUMBER */
    long number_above; /* a number that is alone on the previous line, or NO_NUMBER */

    Token *first, *body, *end; /* a label is [first, body), and includes the colon */
    bool has_label;            /* an item number such as "Step 3:" is not a label */
    bool is_continuation;      /* of the previous clause, in the next chunk of a long line */
    bool has_free_text;        /* a negation or an unknown word */
    bool has_rejection;        /* as in "RRDD does not work" or "Wrong path:" */

    /* In the body. */
    unsigned classes; /* WordClass bits of its words, and WORD_MOTION of the label */
    size_t prose_word_count, move_token_count, cell_count, number_count;
} Clause;

/* Parses the clause of `line` that begins at `first`. Updates clause->item_number, and keeps the
 * other context members. A body such as "0,0 0,1" is converted to TOKEN_CELL in place. */
void maze_parse_clause(Clause *clause, const TokenLine *line, Token *first);
/* Returns the label that applies at `token`, which is in the body or is clause->end. */
Label maze_get_label_at(const Clause *clause, const Token *token);
/* Returns true if `token` is an interjection, like the "No" of "No, a path exists". */
bool maze_is_negation_interjection(const Token *token, const Token *end);

#endif

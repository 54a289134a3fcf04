/* Joins the moves and cells of consecutive clauses into candidate routes. */
#ifndef MAZE_CANDIDATE_PARSER_H
#define MAZE_CANDIDATE_PARSER_H

#include "candidates.h"

/* What separates the next step from the last one. Between two steps it only increases. */
typedef enum {
    STATE_IN_LIST,         /* at most commas, arrows and connectives */
    STATE_AFTER_SEPARATOR, /* a semicolon, or a comma or arrow at the end of a line */
    STATE_AFTER_CLAUSE,    /* the end of a sentence or of a line */
    STATE_AFTER_BLANK_LINE,
    STATE_AFTER_TEXT, /* prose or a label */
    STATE_IDLE        /* there is no last step */
} ParserState;

/* The properties of a clause that decide whether its steps join those of another. */
typedef struct {
    const char *position; /* identifies the clause */
    StringView first_word;
    long item_number;
    size_t step_count;
    bool is_one_move; /* it has at most one move, or at most two cells */
    bool has_text;    /* prose, or a label other than the route's */
} ClauseForm;

typedef struct {
    Findings *findings;
    const GradingContext *context;
    ParserState state;
    ClauseForm last_form;            /* of the last step */
    unsigned pending_direction_mask; /* the direction words before the next cell, as bits */

    Candidate list;                  /* the steps that are being read */
    long first_step_number;          /* the 1 of "1 right 2 down", or NO_NUMBER */
    bool may_join_candidate;         /* the text between `candidate` and `list` allows it */
    bool is_split_from_candidate;    /* `list` is written as more cells of that whole route */
    unsigned joining_direction_mask; /* the direction words between the two */
    Candidate candidate;             /* the lists before `list`; empty if its step_count is 0 */
} CandidateParser;

/* These report each candidate to parser->findings in text order, and allocation failure to
 * parser->context. The parser begins in STATE_IDLE. */
void maze_parse_clause_steps(CandidateParser *parser, const Clause *clause);
/* Ends a line whose last separator is `separator`. Also consumes the lines of *rest that continue a
 * list of lines such as "3,4", which is faster than lexing them. */
void maze_end_line_of_steps(CandidateParser *parser, SeparatorKind separator, StringView *rest);
/* Reports the pending candidates, and returns to STATE_IDLE. */
void maze_flush_candidates(CandidateParser *parser);

static inline void raise_parser_state(CandidateParser *parser, ParserState min_state)
{
    parser->state = parser->state < min_state ? min_state : parser->state;
}

#endif

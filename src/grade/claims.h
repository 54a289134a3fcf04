/* Parses what an answer states in words: the length of its route, or that there is no route. */
#ifndef MAZE_CLAIMS_H
#define MAZE_CLAIMS_H

#include "lexer.h"
#include "verdict.h"

typedef struct {
    long value;
    const char *position;
    const char *progress_line_end; /* if its line has a partial route, as in "(0,1), distance 1" */
    bool is_claim;                 /* "Steps: 9", as opposed to "Done after 9 moves" */
    bool may_measure_search;       /* "Steps taken: 9", as opposed to "Distance: 9" */
} StatedLength;

typedef struct {
    StatedLength *items;
    size_t count, capacity;
} LengthList;

/* A pointer points into the last such sentence, or is NULL. */
typedef struct {
    const char *no_route_claim;
    const char *denial;       /* "I cannot get to the exit" or "That is wrong" */
    bool has_negative_result; /* "Found: false" or "Result: -1" */
    bool claims_route_exists; /* "Path found" */
    bool has_empty_list;      /* "Path: []" */
    bool has_fractional_length;
    LengthList lengths; /* in text order; the caller must free() its items */
} Claims;

/* The part of a sentence since its last comma or WORD_CAUSE. */
typedef struct {
    unsigned classes; /* of all its words */
    bool is_denial;
} Phrase;

/* The state of the current sentence, which may continue in the next chunk of a long line. */
typedef struct {
    size_t word_count; /* including numbers */
    size_t negation_count;
    size_t number_count;
    unsigned classes; /* of all its words */
    bool has_unknown_word;
    bool has_empty_list;
    bool begins_line;
    bool ends_after_answer_label; /* the last word directly follows "Answer:" */
    bool ends_in_count;           /* "Unreachable: 3" */
    bool expects_length;          /* a word such as "distance" still awaits its number */
    Phrase phrase;
    const char *last_word;
    bool is_number_fractional;
    long number; /* the last one */
} Sentence;

/* Zero-initialize all members but `context`, which receives an allocation failure. */
typedef struct {
    const GradingContext *context;
    Claims claims;
    Sentence sentence;
} ClaimParser;

void maze_parse_claims(ClaimParser *parser, const TokenLine *line);

#endif

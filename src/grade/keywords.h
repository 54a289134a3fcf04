/* The natural-language words that the grader recognizes. */
#ifndef MAZE_KEYWORDS_H
#define MAZE_KEYWORDS_H

#include "util/string_view.h"

/* A word may be in several classes. An unknown word is in none. */
typedef enum {
    /* A claim consists only of these. */
    WORD_NEUTRAL = 1 << 0,  /* the, is, shortest */
    WORD_NEGATION = 1 << 1, /* no, cannot */
    WORD_ROUTE = 1 << 2,    /* path, exit, solve */
    WORD_LENGTH = 1 << 3,   /* length, moves */
    WORD_CLAIM = WORD_NEUTRAL | WORD_NEGATION | WORD_ROUTE | WORD_LENGTH,
    WORD_EXISTS = 1 << 4,   /* found, solvable */
    WORD_NO_ROUTE = 1 << 5, /* a Chinese phrase that is a whole claim */

    /* These describe the moves or cells near them. */
    WORD_LABEL = 1 << 6,      /* path, answer */
    WORD_TRIED = 1 << 7,      /* visited */
    WORD_CONNECTIVE = 1 << 8, /* then, go */
    WORD_REPETITION = 1 << 9, /* twice, until */
    WORD_CORNER = 1 << 10,    /* the "top" of "top left" */
    WORD_MOTION = 1 << 11,    /* go, step */
    WORD_REJECTION = 1 << 12, /* wrong, blocked */
    WORD_COPULA = 1 << 13,    /* is */
    WORD_PART = 1 << 14,      /* first, partial */

    /* A number next to these may be the length, even in a sentence that is not a claim. */
    WORD_MEASURE = 1 << 15,           /* distance; precedes the number */
    WORD_UNIT = 1 << 16,              /* moves; follows the number */
    WORD_MEASURE_QUALIFIER = 1 << 17, /* "optimal length" is the route's, unlike "side length" */

    /* These decide whether a sentence with unknown words contradicts the route. */
    WORD_SUCCESS = 1 << 18,       /* reached, work */
    WORD_CAUSE = 1 << 19,         /* because; begins another phrase */
    WORD_EXCEPTION = 1 << 20,     /* shorter, other, avoids */
    WORD_OTHER_SUBJECT = 1 << 21, /* wall, queue */
    WORD_PRONOUN = 1 << 22,       /* this, it; may stand for the route */
    WORD_DENIAL = 1 << 23,        /* never; a negation that cannot occur in a claim */
    WORD_REVISION = 1 << 24,      /* actually, instead */

    WORD_ROUTE_NOUN = WORD_ROUTE | WORD_LABEL
} WordClass;

/* Returns the WordClass bits of `word`, ignoring case and apostrophes. */
unsigned maze_classify_word(StringView word);
/* Parses a word such as "five" or "thirty". Returns false for any other word. */
bool maze_parse_number_word(StringView word, long *number);

#endif

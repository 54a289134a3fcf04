/* Classifies the candidate routes of an answer as complete or as fragments, and combines them. */
#ifndef MAZE_CANDIDATES_H
#define MAZE_CANDIDATES_H

#include "clause.h"
#include "grid_matcher.h"
#include "replay.h"

/* Why the steps of a candidate cannot be replayed as they are written. */
typedef enum {
    CANDIDATE_READABLE,
    CANDIDATE_MALFORMED_CELL,
    CANDIDATE_DIRECTION_CONFLICT,
    CANDIDATE_OMITS_START,
    CANDIDATE_HAS_REPEAT_COUNTS,
    CANDIDATE_MIXED_NOTATIONS,
    CANDIDATE_UNKNOWN_ITEM,
    CANDIDATE_UNSEPARATED_MOVES,
    CANDIDATE_MISTYPED_MOVES,
    CANDIDATE_REJECTED
} CandidateError;

/* How a candidate occurs in the text. A flag of any of its steps applies to all of it. */
typedef enum {
    FOLLOWS_TEXT = 1 << 0,             /* prose or a label precedes the first step of a list */
    IS_IN_PROSE = 1 << 1,              /* its clause has prose */
    IS_INTERRUPTED = 1 << 2,           /* prose follows a step in its clause */
    IS_NARRATED = 1 << 3,              /* prose or a label occurs between two steps */
    IS_JOINED = 1 << 4,                /* from several lists, or the rows of a table */
    HAS_MOTION_WORD = 1 << 5,          /* its clause has a word such as "go" */
    IS_REJECTED = 1 << 6,              /* "RRDD does not work" */
    MAY_BE_OTHER_TEXT = 1 << 7,        /* such as a row of numbers */
    CONTRADICTS_NEXT_MOVE = 1 << 8,    /* a direction word differs from the move after it */
    CONTRADICTS_PREVIOUS_MOVE = 1 << 9 /* or from the move before it */
} CandidateFlag;

/* A sequence of moves or cells in the text. */
typedef struct {
    AnswerRoute route;
    StringView text;         /* the clause of the first step, for messages */
    const char *begin, *end; /* of the steps */
    size_t step_count;       /* of tokens */
    long number_above;       /* as in Clause */
    unsigned notation;       /* Notation bits */
    Label label;
    CandidateError error;
    unsigned flags;          /* CandidateFlag bits */
    unsigned direction_mask; /* the direction words since the last move, as bits */
} Candidate;

/* A verdict on one candidate. */
typedef struct {
    StringView text;  /* text.bytes is NULL if there is no finding */
    bool is_asserted; /* the answer clearly gives the candidate as its route */
    Verdict verdict;
} Finding;

/* Zero-initialize all members but `context`. A pointer into the text is NULL if there is none. */
typedef struct {
    const GradingContext *context;
    const char *last_free_text; /* the last clause with Clause.has_free_text */

    /* Valid routes. */
    size_t route_count, min_length;
    Verdict longest_route;
    long number_above; /* of the last one */

    /* Complete candidates. */
    const char *intermediate_end; /* the beginning of the first one, or its end if it is narrated */
    const char *last_complete_end;
    bool is_last_asserted;
    CellMask *route_cells;  /* a bitmap of their cells, allocated on demand */
    AnswerRoute last_route; /* is added to `route_cells` on demand */
    Finding first_error;
    Finding last_error; /* on the last one, or on a later fragment that may replace it */

    /* Fragments. */
    Finding fragment;               /* the one to report if there is no complete candidate */
    bool is_fragment_error_certain; /* it is asserted, and no later fragment can continue it */
    const char *last_fragment_begin, *last_unreadable_begin;

    /* Grids. */
    size_t grid_count, single_mark_grid_count;
    Finding first_unmarked_grid;
} Findings;

/* Candidates must arrive in text order. The call may exchange the buffer of candidate->route. */
void maze_record_text_candidate(Findings *findings, Candidate *candidate);
/* Returns false if the answer has too many grids, so that the rest must not be read. */
bool maze_record_grid_candidate(Findings *findings, const AnswerGrid *grid, Label label);

/* Returns true, and sets *verdict to invalid or unclear, if a candidate fails the answer. `denial`
 * is as in Claims, and may retract a candidate before it. */
bool maze_find_candidate_error(const Findings *findings, const char *denial, Verdict *verdict);

static inline bool has_cells(const Candidate *candidate)
{
    return (candidate->notation & (NOTATION_CELLS | NOTATION_BARE_CELLS)) != 0;
}

#endif

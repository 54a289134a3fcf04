/* The context that an answer is graded in, and the grader's internal verdicts. */
#ifndef MAZE_VERDICT_H
#define MAZE_VERDICT_H

#include "solve/endpoints.h"

typedef struct {
    const Problem *problem;
    bool has_route;
    size_t shortest_length; /* in logical moves */
    MazeCoords coords;      /* of the cells in the answer */
    CoordinatePair start;   /* in `coords` */
    bool tries_all_coords;  /* `coords` is one of four attempts, so it may be the wrong one */
    MazeError *error;       /* set only if an allocation fails */
} GradingContext;

/* The cause of a verdict. Control flow uses this code, and never the message. */
typedef enum {
    VERDICT_OTHER,
    VERDICT_VALID_ROUTE,
    VERDICT_WRONG_START, /* the first cell is not an endpoint */
    VERDICT_FLOOD_FILL
} VerdictReason;

typedef struct {
    MazeGrade grade;
    VerdictReason reason;
    size_t length; /* in logical moves, for VERDICT_VALID_ROUTE */
    MessageBuffer message, hint;
} Verdict;

/* Returns a verdict whose reason is VERDICT_OTHER. */
Verdict maze_make_verdict(MazeGrade grade, const char *message, const char *hint);
#define make_unclear_verdict(message, hint) maze_make_verdict(MAZE_UNCLEAR, message, hint)
#define make_invalid_verdict(message, hint) maze_make_verdict(MAZE_INVALID, message, hint)

/* Returns the verdict on a valid route of `length` moves. */
Verdict maze_make_valid_route_verdict(const GradingContext *context, size_t length);

#endif

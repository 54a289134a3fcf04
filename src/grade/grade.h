/* Grades the part of an output that follows its marker. */
#ifndef MAZE_GRADE_H
#define MAZE_GRADE_H

#include "verdict.h"

typedef struct {
    StringView text;          /* normalized, and followed by a NUL */
    bool follows_marker;      /* such as "Final answer:" */
    bool has_no_route_phrase; /* one of MazeAnswerRules.no_route */
} Answer;

/* The call derives context.start. The verdict is meaningless if context.error is set. */
Verdict maze_grade_answer(const Answer *answer, GradingContext context);

#endif

/* Constructs verdicts. */
#include "verdict.h"

Verdict maze_make_verdict(MazeGrade grade, const char *message, const char *hint)
{
    Verdict verdict = {.grade = grade, .reason = VERDICT_OTHER};
    strncat(verdict.message.text, message, MAZE_MESSAGE_SIZE - 1);
    strncat(verdict.hint.text, hint, MAZE_MESSAGE_SIZE - 1);
    return verdict;
}

Verdict maze_make_valid_route_verdict(const GradingContext *context, size_t length)
{
    Verdict verdict = {.grade = MAZE_OPTIMAL, .reason = VERDICT_VALID_ROUTE, .length = length};
    snprintf(verdict.message.text, MAZE_MESSAGE_SIZE, "%zu move%s", length,
             get_plural_suffix(length));
    if (length != context->shortest_length) {
        verdict.grade = MAZE_VALID;
        maze_message_append(&verdict.message, ", the shortest takes %zu", context->shortest_length);
    }
    return verdict;
}

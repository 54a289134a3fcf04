/* The public grading interface: reads answers from a stream, and applies MazeAnswerRules. */
#include <stdlib.h>

#include "grade.h"
#include "normalize.h"
#include "solve/solution.h"
#include "util/input.h"

enum {
    BASE_LIMIT_MIB = 64,
    CELLS_PER_EXTRA_MIB = 32768 /* 32 bytes for each cell, enough for a grid in color */
};

/* An owned, normalized copy of MazeAnswerRules. All zero means the defaults. */
typedef struct {
    char *marker;           /* may be NULL */
    char *no_route_phrases; /* consecutive NUL-terminated strings */
    size_t no_route_count;
    MazeCoords coords;
    bool any_coords;
} AnswerRules;

struct MazeAnswers {
    Input input;
    AnswerRules rules;
    bool is_one_per_line; /* otherwise the whole stream is one answer */
    bool is_exhausted;    /* that one answer has been graded */
    bool has_reported_input_error;
};

/* ---- Rules ---- */

/* Returns the normalized `phrases` as consecutive strings, for the caller to free(). */
static char *copy_normalized_phrases(const char *const *phrases, size_t count, const char *option,
                                     MazeError *error)
{
    size_t size = 1;
    for (size_t i = 0; i < count; i++) {
        size += strlen(phrases[i]) + 1;
    }
    char *copy = malloc(size);
    if (copy == NULL) {
        maze_set_memory_error(error);
        return NULL;
    }
    char *next = copy;
    for (size_t i = 0; i < count; i++) {
        memcpy(next, phrases[i], strlen(phrases[i]) + 1);
        const size_t length = maze_normalize_characters(next, strlen(next));
        if (sv_is_all_class((StringView){next, length}, CHAR_BLANK | CHAR_NEWLINE)) {
            maze_set_option_error(error, "a blank text would match every answer",
                                  FORMAT("give --%s some words", option));
        }
        next[length] = '\0';
        next += length + 1;
    }
    return copy;
}

static void validate_and_copy_rules(AnswerRules *copy, const MazeAnswerRules *rules,
                                    MazeError *error)
{
    *copy = (AnswerRules){.no_route_count = rules->no_route_count,
                          .coords = rules->coords,
                          .any_coords = rules->any_coords};
    if ((unsigned)rules->coords > MAZE_COORDS_XY1) {
        maze_set_option_error(
            error, FORMAT("invalid MazeAnswerRules.coords: %d", (int)rules->coords), NO_HINT);
    }
    if (rules->after != NULL) {
        copy->marker = copy_normalized_phrases(&rules->after, 1, "answer-after", error);
    }
    if (rules->no_route_count > 0) {
        copy->no_route_phrases =
            copy_normalized_phrases(rules->no_route, rules->no_route_count, "no-route", error);
    }
}

static void free_rules(AnswerRules *rules)
{
    free(rules->marker);
    free(rules->no_route_phrases);
}

MazeStatus maze_answers_set_rules(MazeAnswers *answers, const MazeAnswerRules *rules,
                                  MazeError *error)
{
    AnswerRules copy = {0};
    clear_error(error);
    if (rules != NULL) {
        validate_and_copy_rules(&copy, rules, error);
    }
    if (error->status != MAZE_OK) {
        free_rules(&copy);
        return error->status;
    }
    free_rules(&answers->rules);
    answers->rules = copy;
    return MAZE_OK;
}

static bool contains_no_route_phrase(const AnswerRules *rules, StringView text)
{
    const char *phrase = rules->no_route_phrases;
    for (size_t i = 0; i < rules->no_route_count; i++) {
        if (maze_find_last_phrase_end(text, sv_from_cstr(phrase)) > 0) {
            return true;
        }
        phrase += strlen(phrase) + 1;
    }
    return false;
}

/* Ranks by grade. Within a grade, a route that begins at an endpoint ranks higher. */
static int rank_verdict(const Verdict *verdict)
{
    static const int grade_ranks[] = {
        [MAZE_OPTIMAL] = 3, [MAZE_VALID] = 2, [MAZE_UNCLEAR] = 1, [MAZE_INVALID] = 0};
    return 2 * grade_ranks[verdict->grade] + (verdict->reason != VERDICT_WRONG_START);
}

static Verdict grade_with_best_coordinate_system(const Answer *answer, GradingContext context)
{
    context.tries_all_coords = true;
    context.coords = MAZE_COORDS_RC0;
    Verdict best = maze_grade_answer(answer, context);
    while (context.coords < MAZE_COORDS_XY1 && best.grade != MAZE_OPTIMAL) {
        context.coords++;
        const Verdict verdict = maze_grade_answer(answer, context);
        if (rank_verdict(&verdict) > rank_verdict(&best)) {
            best = verdict;
        }
    }
    return best;
}

/* Modifies `bytes`, and writes a NUL after them. */
static Verdict normalize_and_grade_answer_text(const AnswerRules *rules, char *bytes, size_t length,
                                               const MazeSolution *solution, MazeError *error)
{
    length = maze_normalize_characters(bytes, maze_decode_json_answer(bytes, length));
    bytes[length] = '\0';
    const StringView output = {bytes, length};
    const StringView marker = sv_from_cstr(rules->marker);
    const size_t marker_end = rules->marker == NULL ? maze_find_final_answer_marker_end(output)
                                                    : maze_find_last_phrase_end(output, marker);
    if (rules->marker != NULL && marker_end == 0) {
        return make_unclear_verdict(
            FORMAT("the marker %s is missing", maze_quote_and_escape_text_prefix(marker).text),
            NO_HINT);
    }
    Answer answer = {.text = sv_remove_prefix(output, marker_end),
                     .follows_marker = marker_end > 0};
    answer.has_no_route_phrase = contains_no_route_phrase(rules, answer.text);

    const Problem *problem = maze_solution_get_problem(solution);
    GradingContext context = {.problem = problem,
                              .has_route = solution_has_route(solution),
                              .coords = rules->coords == MAZE_COORDS_USUAL ? problem->maze->coords
                                                                           : rules->coords,
                              .error = error};
    if (context.has_route &&
        !maze_solution_get_shortest_length(solution, &context.shortest_length)) {
        maze_set_memory_error(error);
    }
    return rules->any_coords ? grade_with_best_coordinate_system(&answer, context)
                             : maze_grade_answer(&answer, context);
}

/* ---- The stream ---- */

/* An input error is the cause of any other error, so it replaces *error. */
static MazeStatus propagate_input_error(MazeAnswers *answers, MazeError *error)
{
    if (answers->input.error.status != MAZE_OK) {
        *error = answers->input.error;
        answers->has_reported_input_error = true;
    }
    return error->status;
}

MazeStatus maze_answers_open(FILE *stream, bool one_per_line, MazeAnswers **answers,
                             MazeError *error)
{
    *answers = malloc(sizeof **answers);
    if (set_ok_or_out_of_memory_status(*answers != NULL, error) != MAZE_OK) {
        return error->status;
    }
    **answers = (MazeAnswers){.is_one_per_line = one_per_line};
    maze_input_open(&(*answers)->input, stream, sv_from_cstr(""));
    (*answers)->input.is_line_buffered = one_per_line;
    maze_input_set_text_mode(&(*answers)->input);
    if (propagate_input_error(*answers, error) != MAZE_OK) {
        maze_answers_close(*answers);
        *answers = NULL;
    }
    return error->status;
}

MazeStatus maze_answers_judge(MazeAnswers *answers, const MazeSolution *solution,
                              MazeVerdict *verdict, MazeError *error)
{
    Input *input = &answers->input;
    *verdict = (MazeVerdict){.grade = MAZE_INVALID};
    if (!maze_solution_check_is_current(solution, error)) {
        return error->status;
    }
    const Maze *maze = maze_solution_get_problem(solution)->maze;
    maze_input_set_read_limit_mib(
        input, BASE_LIMIT_MIB + maze->row_count * maze->column_count / CELLS_PER_EXTRA_MIB,
        "in one answer");
    if (answers->is_exhausted || (answers->is_one_per_line && input_peek_char(input) == '\0')) {
        maze_set_input_error(error, NO_LOCATION, "there are fewer answers than mazes",
                             "give one line for each");
        return propagate_input_error(answers, error);
    }
    answers->is_exhausted = !answers->is_one_per_line;
    const StringView output = maze_input_peek_until(input, 0, answers->is_one_per_line ? "\n" : "");
    if (input->error.status == MAZE_OK) {
        const Verdict result = normalize_and_grade_answer_text(
            &answers->rules, input_get_mutable_bytes(input), output.length, solution, error);
        verdict->grade = result.grade;
        verdict->length = result.length;
        verdict->has_length = result.reason == VERDICT_VALID_ROUTE;
        verdict->readable = result.grade != MAZE_UNCLEAR;
        memcpy(verdict->reason, result.message.text, sizeof verdict->reason);
        memcpy(verdict->advice, result.hint.text, sizeof verdict->advice);
    }
    input_skip_lines(input, output.length + 1, 1);
    return propagate_input_error(answers, error);
}

void maze_answers_skip(MazeAnswers *answers)
{
    if (answers->is_one_per_line) {
        SourceSpan line;
        input_reset_read_limit_counter(&answers->input);
        maze_input_consume_line(&answers->input, &line);
    }
}

MazeStatus maze_answers_finish(MazeAnswers *answers, MazeError *error)
{
    Input *input = &answers->input;
    clear_error(error);
    if (answers->has_reported_input_error) {
        return MAZE_OK;
    }
    if (answers->is_one_per_line) {
        while (char_has_class(input_peek_char(input), CHAR_BLANK | CHAR_NEWLINE)) {
            maze_input_consume_bytes(input, 1);
        }
        if (input_peek_char(input) != '\0') {
            maze_set_input_error(error, AT_LINE(input->location.line),
                                 "there are more answers than mazes", "give one line for each");
        }
    }
    return propagate_input_error(answers, error);
}

void maze_answers_close(MazeAnswers *answers)
{
    if (answers != NULL) {
        free_rules(&answers->rules);
        free(answers->input.buffer);
        free(answers);
    }
}

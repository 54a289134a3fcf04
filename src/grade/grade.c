/* Combines the candidates and the claims of an answer into one verdict.
 *
 * An answer passes only if every complete candidate and every claim is right. It is invalid only if
 * it clearly asserts something wrong. Every other answer is unclear. */
#include "grade.h"

#include <stdlib.h>

#include "text_parser.h"

static const char marker_hint[] = "say where the final answer begins with --answer-after";

static bool is_start_an_exit(const GradingContext *context)
{
    return context->has_route && context->shortest_length == 0;
}

/* ---- An answer with a valid route ---- */

/* A length may count the moves, the cells, or the cells between the endpoints, so 3, 4 and 5 all
 * match 4 moves. */
static bool matches_route_length(const Findings *findings, long length)
{
    return length >= (long)findings->min_length - 1 &&
           length <= (long)findings->longest_route.length + 1;
}

static Verdict describe_wrong_length(const Findings *findings, long length, bool is_claim)
{
    const size_t move_count = findings->longest_route.length;
    return maze_make_verdict(
        is_claim ? MAZE_INVALID : MAZE_UNCLEAR,
        FORMAT(is_claim ? "the length is given as %s, but the route has %zu move%s"
                        : "%s may be meant as the length, but the route has %zu move%s",
               maze_format_integer(length).text, move_count, get_plural_suffix(move_count)),
        NO_HINT);
}

/* A length before the route may report progress. It is ignored if its line has a partial route, or
 * if a later length is right and it is not a claim in an answer without fragments. */
static Verdict grade_route_with_claims(const Findings *findings, const Claims *claims)
{
    if (claims->has_negative_result ||
        (claims->denial != NULL && claims->denial >= findings->last_complete_end)) {
        return make_unclear_verdict("the answer gives a route, but may also deny or revise it",
                                    marker_hint);
    }
    const bool has_fragment = findings->fragment.text.bytes != NULL;
    if (findings->route_count == 1 && findings->number_above != NO_NUMBER &&
        !matches_route_length(findings, findings->number_above)) {
        return describe_wrong_length(findings, findings->number_above, !has_fragment);
    }
    bool has_several_values = false;
    for (size_t i = 1; i < claims->lengths.count; i++) {
        has_several_values |= claims->lengths.items[i].value != claims->lengths.items[0].value;
    }
    const StatedLength *ambiguous_length = NULL;
    bool has_later_match = false;
    for (size_t i = claims->lengths.count; i-- > 0;) {
        const StatedLength *length = &claims->lengths.items[i];
        const bool is_before_route = length->position < findings->intermediate_end;
        const bool may_be_progress = is_before_route && (has_fragment || !length->is_claim);
        if (matches_route_length(findings, length->value)) {
            has_later_match = true;
        } else if ((may_be_progress && has_later_match) ||
                   (length->progress_line_end != NULL &&
                    length->progress_line_end <= findings->intermediate_end)) {
            continue;
        } else if (length->is_claim && !may_be_progress &&
                   !(is_before_route && has_several_values)) {
            return describe_wrong_length(findings, length->value, true);
        } else {
            ambiguous_length = length;
        }
    }
    if (ambiguous_length != NULL) {
        return describe_wrong_length(findings, ambiguous_length->value, false);
    }
    if (claims->has_fractional_length) {
        return make_unclear_verdict("a length is given that is not a whole number of moves",
                                    NO_HINT);
    }
    return findings->longest_route;
}

/* ---- An answer without one ---- */

/* A length that is not a claim counts only if it is not progress output or a count of the search.
 */
static bool states_positive_length(const Claims *claims, bool counts_possible_lengths)
{
    for (size_t i = 0; i < claims->lengths.count; i++) {
        const StatedLength *length = &claims->lengths.items[i];
        if (length->value > 0 &&
            (length->is_claim || (counts_possible_lengths && !length->may_measure_search &&
                                  length->progress_line_end == NULL))) {
            return true;
        }
    }
    return claims->has_fractional_length;
}

/* A false claim is invalid despite fragments, unless an unreadable one follows and may be the
 * route. A true claim passes after a search log, but not with a fragment that may be meant as the
 * route.
 */
static Verdict grade_no_route_claim(const Findings *findings, const Claims *claims)
{
    const GradingContext *context = findings->context;
    const char *fragment =
        context->has_route ? findings->last_unreadable_begin : findings->last_fragment_begin;
    const bool may_have_route = (fragment != NULL && (claims->no_route_claim == NULL ||
                                                      fragment > claims->no_route_claim)) ||
                                (!context->has_route && findings->fragment.is_asserted);
    if (findings->last_complete_end != NULL || may_have_route) {
        return make_unclear_verdict("the answer says that there is no route, but may also give one",
                                    marker_hint);
    }
    if (claims->claims_route_exists || states_positive_length(claims, !context->has_route)) {
        return make_unclear_verdict(
            "the answer says that there is no route, but also that one exists or has a length",
            NO_HINT);
    }
    if (context->has_route) {
        return make_invalid_verdict(FORMAT("the answer is none, but there is a route of %zu move%s",
                                           context->shortest_length,
                                           get_plural_suffix(context->shortest_length)),
                                    NO_HINT);
    }
    return (Verdict){.grade = MAZE_OPTIMAL, .message = {"no route"}};
}

static Verdict grade_without_candidates(const Findings *findings, const ParsedText *parsed,
                                        StringView text)
{
    const GradingContext *context = findings->context;
    /* An unmarked grid is invalid only alone, because text may be a route in an unknown syntax. */
    const Finding *grid = &findings->first_unmarked_grid;
    if (grid->text.bytes != NULL &&
        (!parsed->has_text || grid->verdict.reason == VERDICT_VALID_ROUTE ||
         grid->verdict.reason == VERDICT_FLOOD_FILL)) {
        return grid->verdict;
    }
    const StringView content = sv_trim(text, CHAR_PUNCTUATION);
    if (is_start_an_exit(context) && (content.length == 0 || sv_get_last_char(content) == ':')) {
        return maze_make_valid_route_verdict(context, 0); /* "", "Path:" or "[]" */
    }
    if (states_positive_length(&parsed->claims, false)) {
        return make_unclear_verdict("a length is given, but no route was found",
                                    "ask for moves, cells or a marked grid");
    }
    text = sv_trim(text, CHAR_BLANK | CHAR_NEWLINE);
    if (text.length == 0) {
        return make_unclear_verdict("the answer is empty", NO_HINT);
    }
    const char *hint = "if it says that there is no route, name its words with --no-route";
    if (context->has_route) {
        hint = context->problem->moves.rule == MAZE_MOVES_STRAIGHT
                   ? "ask for moves such as RRDD, cells or a marked grid"
                   : "ask for moves such as R DR D, cells or a marked grid";
    }
    return make_unclear_verdict(
        FORMAT("found no route and no claim in %s",
               maze_quote_and_escape_text_prefix(sv_consume_line(&text)).text),
        hint);
}

static Verdict combine_findings_and_claims(const Answer *answer, const Findings *findings,
                                           const ParsedText *parsed)
{
    const Claims *claims = &parsed->claims;
    if (answer->has_no_route_phrase || claims->no_route_claim != NULL ||
        (claims->has_empty_list && !is_start_an_exit(findings->context))) {
        return grade_no_route_claim(findings, claims);
    }
    Verdict verdict;
    if (maze_find_candidate_error(findings, claims->denial, &verdict)) {
        return verdict;
    }
    return findings->route_count > 0 ? grade_route_with_claims(findings, claims)
                                     : grade_without_candidates(findings, parsed, answer->text);
}

Verdict maze_grade_answer(const Answer *answer, GradingContext context)
{
    const Problem *problem = context.problem;
    context.start =
        cell_to_pair(context.coords, cell_index_to_logical_position(problem->maze, problem->start));
    Findings findings = {.context = &context};
    const ParsedText parsed = maze_parse_answer_text(
        answer->text, answer->follows_marker ? LABEL_WHOLE_ROUTE : LABEL_NONE, &findings);
    const Verdict verdict = combine_findings_and_claims(answer, &findings, &parsed);
    free(parsed.claims.lengths.items);
    free(findings.route_cells);
    free(findings.last_route.items);
    return verdict;
}

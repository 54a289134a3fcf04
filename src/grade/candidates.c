/* A candidate is complete if it joins the start and an exit when walls are ignored. Any other
 * candidate is a fragment.
 *
 * Every complete candidate must be valid. Fragments before the last one are intermediate output. A
 * later fragment makes the answer unclear if it may replace that route. Without a complete
 * candidate, a fragment that the answer asserts as its route is invalid. */
#include "candidates.h"

#include "marked_grid.h"

enum {
    MAX_GRIDS = 10000 /* in one answer; each grid costs a search */
};

/* ---- Properties of a text candidate ---- */

/* The answer may use other coordinates than context->coords by mistake. */
static bool is_endpoint_in_any_coords(const Problem *problem, CoordinatePair pair)
{
    for (MazeCoords coords = MAZE_COORDS_RC0; coords <= MAZE_COORDS_XY1; coords++) {
        const size_t cell_index = coordinate_pair_to_cell_index(problem, pair, coords);
        if (cell_index == problem->start || is_exit_cell(problem, cell_index)) {
            return true;
        }
    }
    return false;
}

/* Such as the UDLR of "Order: UDLR". */
static bool lists_each_orthogonal_direction_once(const Candidate *candidate)
{
    const AnswerRoute *route = &candidate->route;
    if (has_cells(candidate) || route->count != ORTHOGONAL_DIRECTION_COUNT) {
        return false;
    }
    unsigned directions = 0;
    for (size_t i = 0; i < route->count; i++) {
        directions |= 1U << route->items[i];
    }
    return directions == (1U << ORTHOGONAL_DIRECTION_COUNT) - 1;
}

/* Returns true for steps that only refer to directions or to cells, and are never a route:
 * "Starting up", "Order: UDLR", "Start: (0,0)", "from (0,0) to (0,1)" or "(0,0) -> (3,4)". */
static bool is_direction_or_cell_reference(const GradingContext *context,
                                           const Candidate *candidate)
{
    const AnswerRoute *route = &candidate->route;
    if (!has_cells(candidate)) {
        const bool has_other_label =
            candidate->label == LABEL_OTHER || candidate->label == LABEL_PART;
        return route->count == 1 ? (has_other_label || (candidate->flags & IS_IN_PROSE)) &&
                                       !(candidate->flags & HAS_MOTION_WORD)
                                 : (has_other_label || candidate->label == LABEL_ROUTE) &&
                                       lists_each_orthogonal_direction_once(candidate);
    }
    if (route->count == 0) {
        return !maze_are_start_and_exit_pairs(context, route->first, route->last);
    }
    return candidate->step_count == 2 && route->count == 1 &&
           ((candidate->flags & IS_NARRATED) ||
            (route->jump_count > 0 && candidate->error != CANDIDATE_MALFORMED_CELL &&
             is_endpoint_in_any_coords(context->problem, route->first) &&
             is_endpoint_in_any_coords(context->problem, route->last)));
}

/* A log of a search may lead from the start to an exit too, but it jumps or backtracks. */
static bool may_be_search_log(const Candidate *candidate)
{
    const AnswerRoute *route = &candidate->route;
    if (!(candidate->flags & (IS_NARRATED | IS_JOINED))) {
        return false;
    }
    if (!has_cells(candidate)) {
        /* Several attempts may add up to an exit by chance. */
        return (candidate->flags & (IS_JOINED | IS_IN_PROSE)) != 0;
    }
    for (size_t i = 1; route->jump_count == 0 && i < route->count; i++) {
        const MazeCell offset = get_neighbor_position(
            get_neighbor_position((MazeCell){0, 0}, (MazeDirection)route->items[i - 1]),
            (MazeDirection)route->items[i]);
        if (offset.row == 0 && offset.col == 0) {
            return true;
        }
    }
    return route->jump_count > 0;
}

/* Returns true for an uninterrupted list that has no label, or is labelled as the route. */
static bool is_asserted_as_route(const Problem *problem, const Candidate *candidate)
{
    const AnswerRoute *route = &candidate->route;
    if (candidate->error != CANDIDATE_READABLE ||
        (candidate->flags & (IS_INTERRUPTED | IS_NARRATED | MAY_BE_OTHER_TEXT))) {
        return false;
    }
    if (candidate->label != LABEL_NONE) {
        return candidate->label >= LABEL_ROUTE && !lists_each_orthogonal_direction_once(candidate);
    }
    if (!has_cells(candidate)) {
        /* A drawing in unknown symbols may have only S and E, and Python points at an error with
         * ^^^^. */
        const bool is_on_one_axis =
            route->first.first == route->last.first || route->first.second == route->last.second;
        return candidate->notation == NOTATION_NSWE
                   ? route->count > 2
                   : candidate->notation != NOTATION_ARROWS || !is_on_one_axis;
    }
    return is_endpoint_in_any_coords(problem, route->first) ||
           (is_endpoint_in_any_coords(problem, route->last) && route->jump_count == 0);
}

static bool is_adjacent_to_endpoint(const Problem *problem, size_t cell_index, Endpoint endpoint)
{
    for (size_t i = 0; cell_index != NO_CELL && i < problem->moves.direction_count; i++) {
        const size_t next = apply_logical_move(problem, cell_index, (MazeDirection)i);
        if (endpoint == ENDPOINT_START ? next == problem->start : is_exit_cell(problem, next)) {
            return true;
        }
    }
    return false;
}

/* Some programs print only the cells that they move to, or only those between the endpoints. */
static bool is_route_without_start(const Replay *failed_replay)
{
    const Problem *problem = failed_replay->problem;
    Replay replay = *failed_replay;
    replay.cell_index = coordinate_pair_to_cell_index(problem, replay.route->first, replay.coords);
    replay.is_reversed = false;
    return is_adjacent_to_endpoint(problem, replay.cell_index, ENDPOINT_START) &&
           bitmap_test(problem->open, replay.cell_index) &&
           (maze_finish_replay(&replay) ||
            (replay.move_count == replay.route->count &&
             is_adjacent_to_endpoint(problem, replay.cell_index, ENDPOINT_EXIT)));
}

/* ---- Findings ---- */

static Verdict describe_candidate_error(CandidateError error, StringView clause_text)
{
    static const char *const descriptions[][2] = {
        [CANDIDATE_MALFORMED_CELL] = {"a cell cannot be read", "ask for cells such as (3,4)"},
        [CANDIDATE_DIRECTION_CONFLICT] = {"a direction word does not agree with the cells",
                                          "ask for either moves or cells"},
        [CANDIDATE_OMITS_START] = {"the start is omitted", "ask for both ends of the route"},
        [CANDIDATE_HAS_REPEAT_COUNTS] = {"numbers stand beside the moves, and may be counts",
                                         "ask for each move by itself, as in RRDD"},
        [CANDIDATE_MIXED_NOTATIONS] = {"the moves mix two notations", "ask for moves such as RRDD"},
        [CANDIDATE_UNKNOWN_ITEM] = {"a word in the list is not a move",
                                    "ask for moves such as RRDD"},
        [CANDIDATE_UNSEPARATED_MOVES] = {"a word is not one move",
                                         "with diagonals, ask for separate moves, as in R DR D"},
        [CANDIDATE_MISTYPED_MOVES] = {"a word has one letter that is not a move",
                                      "ask for moves such as RRDD"},
        [CANDIDATE_REJECTED] = {"a word such as 'not' or 'wrong' may retract the route", NO_HINT}};
    return make_unclear_verdict(FORMAT("in the route at %s, %s",
                                       maze_quote_and_escape_text_prefix(clause_text).text,
                                       descriptions[error][0]),
                                descriptions[error][1]);
}

static Finding make_error_finding(const Candidate *candidate, const Replay *replay,
                                  bool is_asserted)
{
    return (Finding){.text = candidate->text,
                     .is_asserted = is_asserted,
                     .verdict = candidate->error == CANDIDATE_READABLE
                                    ? maze_describe_route_error(replay, has_cells(candidate))
                                    : describe_candidate_error(candidate->error, candidate->text)};
}

static void record_complete_candidate(Findings *findings, const char *intermediate_end,
                                      const char *end, bool is_asserted)
{
    if (findings->intermediate_end == NULL) {
        findings->intermediate_end = intermediate_end;
    }
    findings->last_complete_end = end;
    findings->is_last_asserted = is_asserted;
    findings->last_error.text.bytes = NULL;
}

static void record_valid_route(Findings *findings, const Verdict *verdict, long number_above)
{
    /* Backtracking's marks may contain a shortest route, and still be only valid. */
    Verdict *longest = &findings->longest_route;
    const bool is_first = findings->route_count++ == 0;
    if (is_first || verdict->length > longest->length ||
        (verdict->length == longest->length && verdict->grade > longest->grade)) {
        *longest = *verdict;
    }
    findings->min_length =
        is_first ? verdict->length : min_size(findings->min_length, verdict->length);
    findings->number_above = number_above;
}

/* An error has two findings, because the first one counts even if a valid route follows. */
static void record_complete_error(Findings *findings, Finding finding, bool is_asserted_if_last)
{
    if (findings->first_error.text.bytes == NULL) {
        findings->first_error = finding;
    }
    findings->last_error = finding;
    findings->last_error.is_asserted = is_asserted_if_last;
}

/* Moves findings->last_route into findings->route_cells. Returns that bitmap, or NULL if an
 * allocation fails. */
static CellMask *update_route_cells(Findings *findings)
{
    const GradingContext *context = findings->context;
    if (findings->route_cells == NULL) {
        findings->route_cells = maze_bitmap_alloc(context->problem->maze);
    }
    if (findings->route_cells == NULL) {
        maze_set_memory_error(context->error);
        return NULL;
    }
    Replay replay = maze_begin_replay(&findings->last_route, context);
    bitmap_set(findings->route_cells, context->problem->start);
    while (maze_advance_replay(&replay)) {
        bitmap_set(findings->route_cells, replay.cell_index);
    }
    findings->last_route.count = 0;
    return findings->route_cells;
}

/* ---- Text candidates ---- */

/* Returns true if the moves of `candidate` are legal, and follow the route if they begin at the
 * start. A single move does not, because "Finally go right" may extend the route. */
static bool agrees_with_route(Findings *findings, const Candidate *candidate)
{
    const GradingContext *context = findings->context;
    const Problem *problem = context->problem;
    const AnswerRoute *route = &candidate->route;
    const CellMask *route_cells = update_route_cells(findings);
    if (route_cells == NULL || (route->count == 1 && !has_cells(candidate)) ||
        candidate->error != CANDIDATE_READABLE) {
        return false;
    }
    Replay replay = maze_begin_replay(route, context);
    replay.cell_index = coordinate_pair_to_cell_index(problem, route->first, replay.coords);
    const bool must_follow_route = context->tries_all_coords || replay.cell_index == problem->start;
    while (maze_advance_replay(&replay)) {
        if (is_exit_cell(problem, replay.cell_index)
                ? replay.move_count < route->count
                : must_follow_route && !bitmap_test(route_cells, replay.cell_index)) {
            return false;
        }
    }
    return replay.move_count == route->count;
}

/* Returns true if the fragment `candidate` may be meant instead of the last complete candidate. */
static bool may_replace_route(Findings *findings, const Candidate *candidate)
{
    const GradingContext *context = findings->context;
    const AnswerRoute *route = &candidate->route;
    if (candidate->label == LABEL_WHOLE_ROUTE) {
        return true;
    }
    if (candidate->error == CANDIDATE_OMITS_START) {
        return findings->route_count == 0 || !findings->is_last_asserted;
    }
    if (!is_endpoint_in_any_coords(context->problem, route->first) &&
        !is_endpoint_in_any_coords(context->problem, route->last)) {
        return false;
    }
    /* A route that is not asserted, as in a search log or a distance table, may be only reasoning.
     * And most of a route is more likely another statement of it than a remark. */
    const bool may_be_final =
        !findings->is_last_asserted || 2 * route->count > context->shortest_length;
    return (may_be_final && candidate->label != LABEL_PART) ||
           !agrees_with_route(findings, candidate);
}

/* Keeps the first fragment, unless a later one is labelled as the route.
 * A later fragment withdraws the assertion if it is unreadable, or may be the rest of the route. */
static void record_fragment(Findings *findings, const Candidate *candidate, const Replay *replay,
                            bool is_asserted)
{
    Finding *fragment = &findings->fragment;
    findings->last_fragment_begin = candidate->begin;
    if (candidate->error != CANDIDATE_READABLE) {
        findings->last_unreadable_begin = candidate->begin;
    } else if (findings->is_fragment_error_certain && candidate->label != LABEL_WHOLE_ROUTE) {
        return;
    }
    const bool is_first = fragment->text.bytes == NULL;
    const bool is_legal_prefix =
        replay->cell_index != NO_CELL && replay->move_count == replay->route->count;
    is_asserted &= is_first || candidate->label == LABEL_WHOLE_ROUTE;
    findings->is_fragment_error_certain = is_asserted && !is_legal_prefix;
    if (is_first || is_asserted) {
        *fragment = make_error_finding(candidate, replay, is_asserted);
    }
    fragment->is_asserted = is_asserted;
}

static void record_wrong_complete_text(Findings *findings, const Candidate *candidate,
                                       const Replay *replay, bool is_asserted)
{
    /* A list with jumps may be a set, such as the open cells. If there is also a valid route, prose
     * may only be discussing an alternative, and several jumps may join its turns. */
    const size_t jump_count = candidate->route.jump_count;
    const bool may_be_set = jump_count > 0 && candidate->label < LABEL_ROUTE;
    const bool may_be_commentary =
        findings->route_count > 0 &&
        ((candidate->flags & (IS_INTERRUPTED | IS_NARRATED)) || jump_count > 1 ||
         (may_be_set && candidate->label != LABEL_NONE));
    record_complete_error(
        findings, make_error_finding(candidate, replay, is_asserted && !may_be_set),
        !may_be_commentary && !(candidate->flags & (MAY_BE_OTHER_TEXT | IS_REJECTED)));
}

void maze_record_text_candidate(Findings *findings, Candidate *candidate)
{
    const GradingContext *context = findings->context;
    const AnswerRoute route = candidate->route;
    Replay replay = maze_begin_replay(&route, context);
    const bool is_readable = candidate->error == CANDIDATE_READABLE;
    const bool is_valid = is_readable && maze_finish_replay(&replay);
    if (candidate->label == LABEL_TRIED || is_direction_or_cell_reference(context, candidate)) {
        /* As in "(0,0) (0,1)" and then "Goal: (0,2)", this may be the rest of a fragment. */
        findings->fragment.is_asserted &=
            findings->is_fragment_error_certain || candidate->label == LABEL_TRIED;
        return;
    }
    if (is_readable && replay.cell_index == NO_CELL && is_route_without_start(&replay)) {
        candidate->error = CANDIDATE_OMITS_START;
    }
    const bool is_asserted = is_asserted_as_route(context->problem, candidate);
    /* Where unreadable moves end is unknown. */
    const bool is_complete =
        is_valid || ((is_readable || has_cells(candidate)) &&
                     maze_are_start_and_exit_pairs(context, route.first, route.last) &&
                     !may_be_search_log(candidate));
    if (!is_complete) {
        record_fragment(findings, candidate, &replay, is_asserted);
        if (findings->last_complete_end != NULL && may_replace_route(findings, candidate)) {
            findings->last_error = make_error_finding(candidate, &replay, false);
        }
        return;
    }
    const bool is_narrated = (candidate->flags & IS_NARRATED) != 0;
    record_complete_candidate(findings, is_narrated ? candidate->end : candidate->begin,
                              candidate->end, is_asserted);
    if (!is_valid) {
        record_wrong_complete_text(findings, candidate, &replay, is_asserted);
    } else {
        const Verdict verdict = maze_make_valid_route_verdict(context, route.count);
        record_valid_route(findings, &verdict, candidate->number_above);
    }
    if (is_valid && (candidate->flags & IS_REJECTED)) {
        findings->last_error = (Finding){
            candidate->text, false, describe_candidate_error(CANDIDATE_REJECTED, candidate->text)};
    }
    /* The buffers are exchanged, so that the route is retained without a copy. */
    candidate->route = findings->last_route;
    findings->last_route = route;
}

/* ---- Grids ---- */

bool maze_record_grid_candidate(Findings *findings, const AnswerGrid *grid, Label label)
{
    CellMask *route_cells = update_route_cells(findings);
    if (route_cells == NULL) {
        return false;
    }
    GridResult result = {.kind = GRID_COMPLETE};
    if (++findings->grid_count > MAX_GRIDS) {
        result.verdict = make_unclear_verdict(
            FORMAT("the answer contains more than %d grids", MAX_GRIDS), NO_HINT);
    } else {
        result = maze_grade_grid(grid, findings->context, route_cells);
    }
    Finding finding = {grid->text, false, result.verdict};
    if (result.kind == GRID_COMPLETE) {
        record_complete_candidate(findings, grid->text.bytes, grid->text.bytes + grid->text.length,
                                  !result.is_distance_table);
        if (result.verdict.reason == VERDICT_VALID_ROUTE) {
            record_valid_route(findings, &result.verdict, NO_NUMBER);
        } else {
            /* If a route follows, the grid may be the last frame of a search. */
            record_complete_error(findings, finding, true);
        }
        return findings->grid_count <= MAX_GRIDS;
    }
    if (result.kind == GRID_FRAGMENT && findings->last_complete_end != NULL &&
        (label == LABEL_WHOLE_ROUTE || !findings->is_last_asserted || result.deviates_from_route)) {
        findings->last_error = finding;
    }
    findings->single_mark_grid_count += result.has_single_mark;
    finding.is_asserted = result.verdict.grade == MAZE_INVALID;
    Finding *recorded =
        result.kind == GRID_FRAGMENT ? &findings->fragment : &findings->first_unmarked_grid;
    if (recorded->text.bytes == NULL ||
        (result.kind == GRID_FRAGMENT && finding.is_asserted && !recorded->is_asserted)) {
        *recorded = finding;
    }
    return true;
}

/* ---- The combined verdict ---- */

/* An error in a candidate that the answer does not assert as its route is unclear. */
static Verdict get_finding_verdict(const Finding *finding, bool is_asserted)
{
    const Verdict *error = &finding->verdict;
    if (is_asserted || error->grade != MAZE_INVALID) {
        return *error;
    }
    Verdict verdict = make_unclear_verdict(
        FORMAT("%s may begin a route, and then %s",
               maze_quote_and_escape_text_prefix(finding->text).text, error->message.text),
        error->hint.text[0] != '\0'
            ? error->hint.text
            : "if it is not the answer, say where that begins with --answer-after");
    verdict.reason = error->reason;
    return verdict;
}

bool maze_find_candidate_error(const Findings *findings, const char *denial, Verdict *verdict)
{
    const Finding *finding = &findings->last_error;
    if (findings->last_complete_end == NULL) {
        if (findings->grid_count > 1 && findings->single_mark_grid_count > 0) {
            *verdict = make_unclear_verdict(
                "the grids may be frames of an animation, and show no complete route",
                "ask for moves, cells or a marked grid");
            return true;
        }
        finding = &findings->fragment;
    } else if (finding->text.bytes == NULL) {
        /* If a valid route follows, any free text may retract a wrong one. */
        finding = &findings->first_error;
        denial = findings->last_free_text;
    }
    if (finding->text.bytes == NULL) {
        return false;
    }
    const bool is_retracted = denial != NULL && denial >= finding->text.bytes;
    *verdict = get_finding_verdict(finding, finding->is_asserted && !is_retracted);
    return true;
}

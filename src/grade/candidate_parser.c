/* A step is a move or a cell. Steps are joined at two levels:
 *
 * 1. A list is a sequence of steps with only separators between them, or with one move in each of
 *    several clauses of the same form. It stays together even where it jumps, because a split could
 *    turn a wrong route into ignored fragments.
 * 2. A list that is a whole route is a candidate by itself. Any other list joins the one before it
 * if it is the next line of a wrapped route, or the next move of a narration.
 *
 *     Start: (0,0)        list 1, candidate 1
 *     Go to (0,1)         list 2
 *     Go to (0,2)         list 2
 *     Path: R R           list 3, candidate 2
 *     D D                 list 4
 */
#include "candidate_parser.h"

#include "util/array.h"

enum {
    MAX_COORDINATE_DIGITS = 8,  /* of MAX_COORDINATE */
    MAX_CELLS_FOR_ONE_MOVE = 2, /* "from (0,0) to (0,1)" */
    MAX_DIRECTION_BYTES = 16    /* "south-east" */
};

/* A step, and where it occurs in the text. */
typedef struct {
    const Clause *clause;
    const Token *token;
    ClauseForm form;
    CoordinatePair cell; /* the start, for moves */
} Step;

static long get_cell_distance(const CandidateParser *parser, CoordinatePair from, CoordinatePair to)
{
    return get_unobstructed_distance(from, to, parser->context->problem->moves.rule);
}

/* Returns true if `candidate` is complete and long enough to be a route. One line of wrapped moves
 * may add up to an exit by chance, but then it is usually too short. */
static bool is_whole_route(const CandidateParser *parser, const Candidate *candidate)
{
    const AnswerRoute *route = &candidate->route;
    return candidate->step_count > 0 &&
           route->count >= (has_cells(candidate) ? 1 : parser->context->shortest_length) &&
           maze_are_start_and_exit_pairs(parser->context, route->first, route->last);
}

/* ---- Direction words beside cells ---- */

static bool is_move_in_directions(const AnswerRoute *route, size_t count_from_end,
                                  unsigned directions)
{
    return route->count >= count_from_end &&
           (directions >> route->items[route->count - count_from_end] & 1) != 0;
}

/* The direction words between two cells describe either the move between them, or the move before
 * that, as in "(0,1) right". One of the two readings must hold throughout a candidate. */
static bool append_cell(const CandidateParser *parser, Candidate *candidate, CoordinatePair cell,
                        unsigned directions)
{
    AnswerRoute *route = &candidate->route;
    const size_t old_count = route->count;
    if (!maze_append_route_cell(route, cell, parser->context)) {
        return false;
    }
    candidate->direction_mask |= directions;
    if (candidate->direction_mask != 0 && route->count > old_count) {
        const bool is_previous_move_unknown =
            old_count == 0 && !are_pairs_equal(route->first, parser->context->start);
        candidate->flags |=
            (is_move_in_directions(route, 1, candidate->direction_mask) ? 0U
                                                                        : CONTRADICTS_NEXT_MOVE) |
            (is_previous_move_unknown || is_move_in_directions(route, 2, candidate->direction_mask)
                 ? 0U
                 : CONTRADICTS_PREVIOUS_MOVE);
        candidate->direction_mask = 0;
    }
    return true;
}

static void report_candidate(CandidateParser *parser, Candidate *candidate)
{
    /* A word after the final cell has no next move, so it matters only if the words describe their
     * previous moves. */
    const bool is_final_word_wrong =
        candidate->direction_mask != 0 &&
        !is_move_in_directions(&candidate->route, 1, candidate->direction_mask);
    const bool describes_previous_moves = !(candidate->flags & CONTRADICTS_PREVIOUS_MOVE);
    if (describes_previous_moves ? is_final_word_wrong
                                 : (candidate->flags & CONTRADICTS_NEXT_MOVE) != 0) {
        candidate->error = CANDIDATE_DIRECTION_CONFLICT;
    }
    if (candidate->step_count > 0) {
        maze_record_text_candidate(parser->findings, candidate);
    }
    candidate->step_count = 0;
}

/* ---- Joining lists into candidates ---- */

static bool restarts_numbering(const ClauseForm *last, const ClauseForm *next)
{
    const long min_number = last->item_number == NO_NUMBER ? 2 : last->item_number;
    return next->item_number != NO_NUMBER && next->item_number < min_number;
}

/* Returns true if the list that begins with `step` may continue the route in `before`. */
static bool may_continue_candidate(const CandidateParser *parser, const Candidate *before,
                                   const Step *step, Label label)
{
    const ClauseForm *last = &parser->last_form;
    const ClauseForm *next = &step->form;
    if (before->step_count == 0 || before->notation != step->token->notation ||
        (before->label == LABEL_TRIED) != (label == LABEL_TRIED) || label == LABEL_WHOLE_ROUTE) {
        return false;
    }
    const bool is_wrapped = parser->state < STATE_AFTER_TEXT && !last->has_text;
    const bool is_narrated =
        last->is_one_move && next->is_one_move && before->notation != NOTATION_BARE_CELLS;
    if (!has_cells(before)) {
        return !is_whole_route(parser, before) &&
               (is_wrapped || (is_narrated && last->has_text && next->has_text &&
                               !step->clause->has_label && !restarts_numbering(last, next)));
    }
    /* Only the next line of a list may jump. After a whole route, a cell is one more step only in
     * such a line, or in a clause such as "Then go to (2,1)". The start begins another attempt,
     * unless a reversed route ends there. */
    const long distance = get_cell_distance(parser, before->route.last, step->cell);
    const bool is_next_line = is_wrapped && parser->state < STATE_AFTER_BLANK_LINE;
    const bool is_motion = (step->clause->classes & WORD_MOTION) != 0;
    if (is_whole_route(parser, before)) {
        return distance == 1 && (next->has_text ? next->is_one_move && is_motion : is_next_line);
    }
    if (are_pairs_equal(step->cell, parser->context->start)) {
        return distance == 1 && is_exit_coordinate_pair(parser->context, before->route.first);
    }
    return is_next_line || (distance <= 1 && (parser->state < STATE_AFTER_TEXT || is_narrated ||
                                              is_motion || last->position == next->position));
}

/* Moves parser->list to the end of parser->candidate, or reports that and replaces it. */
static void end_list(CandidateParser *parser)
{
    Candidate *candidate = &parser->candidate;
    Candidate *list = &parser->list;
    const bool is_extra_cell = parser->is_split_from_candidate && list->step_count == 1;
    if (!is_extra_cell && (!parser->may_join_candidate || is_whole_route(parser, list))) {
        report_candidate(parser, candidate);
        const AnswerRoute reusable_buffer = candidate->route;
        *candidate = *list;
        list->route = reusable_buffer;
    } else if ((has_cells(list) && !append_cell(parser, candidate, list->route.first,
                                                parser->joining_direction_mask)) ||
               !maze_append_route_moves(&candidate->route, &list->route)) {
        maze_set_memory_error(parser->context->error);
    } else {
        candidate->step_count += list->step_count;
        candidate->end = list->end;
        candidate->direction_mask |= list->direction_mask;
        candidate->error = list->error == CANDIDATE_READABLE ? candidate->error : list->error;
        candidate->flags |=
            list->flags | IS_JOINED | (list->flags & FOLLOWS_TEXT ? IS_NARRATED : 0U);
    }
    list->step_count = 0;
    parser->may_join_candidate = false;
    parser->is_split_from_candidate = false;
}

void maze_flush_candidates(CandidateParser *parser)
{
    end_list(parser);
    report_candidate(parser, &parser->candidate);
    parser->state = STATE_IDLE;
}

/* ---- Joining steps into lists ---- */

static void begin_list(CandidateParser *parser, const Step *step, Label label)
{
    const Clause *clause = step->clause;
    const char *clause_begin = clause->first[clause->first->kind == TOKEN_COLON].text.bytes;
    end_list(parser);
    parser->may_join_candidate = may_continue_candidate(parser, &parser->candidate, step, label);
    parser->joining_direction_mask = parser->pending_direction_mask;
    parser->list =
        (Candidate){.route = {.items = parser->list.route.items,
                              .capacity = parser->list.route.capacity,
                              .first = step->cell,
                              .last = step->cell},
                    .notation = step->token->notation,
                    .text = {clause_begin, (size_t)(token_get_end(clause->end - 1) - clause_begin)},
                    .begin = step->token->text.bytes,
                    .label = label,
                    .number_above = clause->number_above,
                    .flags = (parser->state == STATE_AFTER_TEXT ? FOLLOWS_TEXT : 0U) |
                             (clause->classes & WORD_MOTION ? HAS_MOTION_WORD : 0U)};
}

/* Matches clauses of one move that are numbered in order, begin with the same word, or have no
 * text. */
static bool has_form_of_last_step(const CandidateParser *parser, const Step *step)
{
    const ClauseForm *last = &parser->last_form;
    const ClauseForm *next = &step->form;
    if (!last->is_one_move || !next->is_one_move) {
        return false;
    }
    if (last->item_number != NO_NUMBER || next->item_number != NO_NUMBER) {
        return last->item_number != NO_NUMBER && next->item_number >= last->item_number;
    }
    if (last->has_text || next->has_text) {
        return last->has_text == next->has_text && sv_equals(last->first_word, next->first_word);
    }
    /* Only cells show where a route restarts, so a blank line ends a list of moves. */
    const ParserState max_state =
        has_cells(&parser->list) ? STATE_AFTER_BLANK_LINE : STATE_AFTER_CLAUSE;
    return parser->state <= max_state && last->step_count == next->step_count;
}

/* Returns true if `step` begins another route, although it is written like the rest of the list. */
static bool restarts_route(const CandidateParser *parser, const Step *step)
{
    const GradingContext *context = parser->context;
    const Candidate *list = &parser->list;
    const Token *token = step->token;
    if (token->kind == TOKEN_MOVES) {
        return token_count_moves(token) >=
                   max_size(context->shortest_length, parser->state == STATE_IN_LIST ? 2 : 1) &&
               is_whole_route(parser, list);
    }
    const long distance = get_cell_distance(parser, list->route.last, step->cell);
    if (distance == 1) {
        return false;
    }
    const bool is_start = are_pairs_equal(step->cell, context->start);
    if (is_whole_route(parser, list)) {
        /* A list of edges repeats each cell, also the exit. */
        return is_start ||
               (step->form.step_count != 2 && is_exit_coordinate_pair(context, step->cell));
    }
    /* One pair before the start is an error or the size of the maze, and not an attempt. */
    return is_start && distance > 1 && parser->state != STATE_IN_LIST &&
           (list->step_count > 1 || step->form.has_text);
}

/* Returns true if `step` belongs to parser->list, although more than a separator precedes it. */
static bool continues_list(const CandidateParser *parser, const Step *step, Label label)
{
    const ClauseForm *last = &parser->last_form;
    const bool is_same_clause = last->position == step->form.position;
    if (parser->state == STATE_IDLE || parser->list.notation != step->token->notation ||
        (parser->list.label == LABEL_TRIED) != (label == LABEL_TRIED) ||
        (label == LABEL_WHOLE_ROUTE && !is_same_clause)) {
        return false;
    }
    /* Prose may occur between "right" and "down", but it separates RRDD from DDRR. */
    const bool begins_with_then = parser->state == STATE_AFTER_CLAUSE &&
                                  maze_sv_equals_any_keyword(step->form.first_word, "then and");
    return ((step->token->notation & NOTATION_WORDS) && (is_same_clause || begins_with_then)) ||
           has_form_of_last_step(parser, step);
}

/* Makes parser->list the list that `step` belongs to. */
static void add_step_to_list(CandidateParser *parser, const Step *step)
{
    Candidate *list = &parser->list;
    const Token *token = step->token;
    const Clause *clause = step->clause;
    if (token->separator == SEPARATOR_SEMICOLON) {
        raise_parser_state(parser, STATE_AFTER_SEPARATOR);
    }
    const bool is_in_list =
        parser->state <= STATE_AFTER_SEPARATOR && has_cells(list) == (token->kind == TOKEN_CELL);
    const Label label = is_in_list ? list->label : maze_get_label_at(clause, token);
    if (!is_in_list && !continues_list(parser, step, label)) {
        begin_list(parser, step, label);
    } else if (restarts_route(parser, step)) {
        begin_list(parser, step, label);
        parser->is_split_from_candidate =
            has_cells(list) && is_whole_route(parser, &parser->candidate);
    } else if ((list->notation ^ token->notation) == NOTATION_WORDS ||
               (list->step_count == 1 && has_cells(list) && parser->state >= STATE_AFTER_CLAUSE &&
                !step->form.has_text && are_pairs_equal(step->cell, parser->context->start))) {
        list->flags |= MAY_BE_OTHER_TEXT; /* a legend such as "U = up", or the size of the maze */
    } else if (list->notation != token->notation) {
        list->error = has_cells(list) ? CANDIDATE_MALFORMED_CELL : CANDIDATE_MIXED_NOTATIONS;
    } else if (parser->state == STATE_AFTER_TEXT) {
        list->flags |= IS_NARRATED;
    } else if (parser->state == STATE_AFTER_CLAUSE &&
               (step->form.step_count > 1 || (has_cells(list) && clause->number_count > 0))) {
        list->flags |= IS_JOINED;
    }
    /* In "down is blocked, so go to (0,1)", the rejection is not about the cell. */
    const bool is_narrated_cell =
        has_cells(list) && step->form.is_one_move && parser->context->shortest_length > 1;
    list->flags |= (token->may_be_other_text ? MAY_BE_OTHER_TEXT : 0U) |
                   (clause->prose_word_count > 0 ? IS_IN_PROSE : 0U) |
                   (clause->has_rejection && !is_narrated_cell ? IS_REJECTED : 0U);
    list->step_count++;
    list->end = token_get_end(token);
    parser->state = STATE_IN_LIST;
    parser->last_form = step->form;
}

/* ---- Moves ---- */

/* Like maze_decode_moves(), but with diagonals, two moves such as D and R become one. */
static size_t decode_moves_merging_diagonals(const Token *token, MazeMoves rule, uint8_t *moves)
{
    const size_t count = maze_decode_moves(token, moves);
    if (rule == MAZE_MOVES_STRAIGHT || count != 2) {
        return count;
    }
    const char name[] = {maze_directions[moves[0]].name[0], maze_directions[moves[1]].name[0]};
    MazeDirection diagonal = MAZE_UP;
    if (!maze_parse_direction((StringView){name, 2}, DIRECTION_COUNT, &diagonal)) {
        return count;
    }
    moves[0] = (uint8_t)diagonal;
    return 1;
}

static CoordinatePair add_moves_to_pair(CoordinatePair pair, const uint8_t *moves, size_t count,
                                        MazeCoords coords)
{
    MazeCell offset = {0, 0};
    for (size_t i = 0; i < count; i++) {
        offset = get_neighbor_position(offset, (MazeDirection)moves[i]);
    }
    return is_column_first(coords)
               ? (CoordinatePair){pair.first + offset.col, pair.second + offset.row}
               : (CoordinatePair){pair.first + offset.row, pair.second + offset.col};
}

/* Matches the 2 of "2 down", which is either a repeat count or the number of the step. */
static bool is_number_before_move(const Clause *clause, const Token *token)
{
    return token->kind == TOKEN_INTEGER && token + 1 < clause->end &&
           token_is_single_move(token + 1) && token[1].separator <= SEPARATOR_OTHER;
}

/* In "go right 3 cells", any number may be a repeat count, and for RRD an adjacent one may. The 4
 * of "R R D D, 4 moves" or "RRDD (4)" is the length. */
static bool has_repeat_counts(const Clause *clause, size_t move_count)
{
    const bool has_single_moves = move_count == clause->move_token_count;
    size_t token_count = 0; /* of the moves before `token` */
    for (const Token *token = clause->body; clause->number_count > 0 && token < clause->end;
         token++) {
        token_count += token->kind == TOKEN_MOVES;
        if (!token_is_number(token) || is_number_before_move(clause, token)) {
            continue;
        }
        const Token *previous = token > clause->body ? token - 1 : token;
        const Token *next = token + 1 < clause->end ? token + 1 : token;
        const bool follows_move = previous->kind == TOKEN_MOVES;
        const bool is_length =
            move_count > 1 && (token_count == 0 || token_count == clause->move_token_count) &&
            !(follows_move && has_single_moves && token->separator <= SEPARATOR_OTHER) &&
            (token->number == (long)move_count ||
             ((previous->classes | next->classes) & WORD_LENGTH));
        if (!is_length && (has_single_moves || follows_move || next->kind == TOKEN_MOVES)) {
            return true;
        }
    }
    return has_single_moves && (clause->classes & WORD_REPETITION);
}

static bool parse_moves(CandidateParser *parser, const Step *step)
{
    const Token *token = step->token;
    Candidate *list = &parser->list;
    AnswerRoute *route = &list->route;
    add_step_to_list(parser, step);

    /* Step numbers count up from 0 or 1. Even then they could be repeat counts. */
    const bool has_number =
        token > step->clause->body && is_number_before_move(step->clause, token - 1);
    if (route->count == 0) {
        parser->first_step_number = has_number ? token[-1].number != 0 : NO_NUMBER;
    }
    if (has_number != (parser->first_step_number != NO_NUMBER) ||
        (has_number && token[-1].number != parser->first_step_number + (long)route->count)) {
        list->error = CANDIDATE_HAS_REPEAT_COUNTS;
    }
    list->flags |= has_number ? MAY_BE_OTHER_TEXT : 0U;

    if (!ARRAY_RESERVE(route, token->text.length)) {
        return false;
    }
    const MazeMoves rule = parser->context->problem->moves.rule;
    uint8_t *moves = route->items + route->count;
    const size_t count = decode_moves_merging_diagonals(token, rule, moves);
    if (rule != MAZE_MOVES_STRAIGHT && count > 1) {
        list->error = CANDIDATE_UNSEPARATED_MOVES;
    }
    route->last = add_moves_to_pair(route->last, moves, count, parser->context->coords);
    route->count += count;
    return true;
}

/* Matches the "right" of "go right to (0,1)", but not of "from (0,0) go right, then down". */
static bool is_direction_of_cell(const CandidateParser *parser, const Clause *clause,
                                 const Token *token)
{
    const Token *next = token + 1;
    while (next < clause->end && token_has_class(next, WORD_CONNECTIVE)) {
        next++;
    }
    return clause->cell_count > 0 && token->text.length <= MAX_DIRECTION_BYTES &&
           (token->notation & NOTATION_WORDS || token->text.length <= 2) &&
           (next == clause->end || next->kind != TOKEN_MOVES) &&
           (parser->state != STATE_IN_LIST || has_cells(&parser->list));
}

static void parse_direction_of_cell(CandidateParser *parser, const Clause *clause,
                                    const Token *token)
{
    uint8_t moves[MAX_DIRECTION_BYTES];
    const bool follows_cell = parser->last_form.position == clause->first->text.bytes &&
                              (parser->last_form.is_one_move || parser->state == STATE_IN_LIST);
    unsigned *directions =
        follows_cell ? &parser->list.direction_mask : &parser->pending_direction_mask;
    const MazeMoves rule = parser->context->problem->moves.rule;
    for (size_t i = decode_moves_merging_diagonals(token, rule, moves); i > 0; i--) {
        *directions |= clause->has_rejection ? 0U : 1U << moves[i - 1];
    }
}

/* ---- Cells ---- */

static bool parse_cell(CandidateParser *parser, Step *step)
{
    const GradingContext *context = parser->context;
    const Token *token = step->token;
    Candidate *list = &parser->list;
    /* The keys row and col override the order. The keys x and y do not, because many programs call
     * the row x. */
    const bool is_swapped = token->key == (is_column_first(context->coords) ? 'R' : 'C');
    const bool is_out_of_range = !is_pair_in_range(token->cell);
    step->cell = is_swapped ? swap_pair(token->cell) : token->cell;
    step->cell = is_out_of_range ? (CoordinatePair){MAX_COORDINATE, MAX_COORDINATE} : step->cell;
    /* In "(0,0) 0,1) (1,1)", the numbers are the remains of a cell. */
    const bool follows_malformed_cell =
        token > step->clause->body &&
        (token[-1].kind == TOKEN_MALFORMED_CELL ||
         (token_is_number(token - 1) && parser->state == STATE_IN_LIST));
    add_step_to_list(parser, step);
    if (is_out_of_range || follows_malformed_cell) {
        list->error = CANDIDATE_MALFORMED_CELL;
    }
    unsigned directions = parser->pending_direction_mask;
    parser->pending_direction_mask = 0;
    if (list->step_count == 1 && step->form.step_count != MAX_CELLS_FOR_ONE_MOVE) {
        /* "Go right to (0,1)" implies the start. In "right from (0,0) to (0,1)", the word remains
         * for the next cell. */
        if (directions != 0 && !parser->may_join_candidate &&
            get_cell_distance(parser, context->start, step->cell) == 1) {
            list->route.first = list->route.last = context->start;
        } else {
            directions = 0;
        }
    }
    return append_cell(parser, list, step->cell, directions);
}

/* Unlike scan_integer(), this needs no bounds check, because a NUL follows the answer. */
static inline const char *scan_short_integer(const char *bytes, long *number)
{
    long value = 0;
    size_t length = 0;
    while (length < MAX_COORDINATE_DIGITS && bytes[length] >= '0' && bytes[length] <= '9') {
        value = value * 10 + (bytes[length++] - '0');
    }
    *number = value;
    return bytes + length;
}

static void consume_bare_cell_lines(CandidateParser *parser, StringView *text)
{
    Candidate *list = &parser->list;
    const ClauseForm *form = &parser->last_form;
    if (parser->state != STATE_AFTER_CLAUSE || list->notation != NOTATION_BARE_CELLS ||
        form->step_count != 1 || form->has_text || form->item_number != NO_NUMBER) {
        return;
    }
    for (;;) {
        CoordinatePair cell;
        const char *delimiter = scan_short_integer(text->bytes, &cell.first);
        const char *second = delimiter;
        while (char_has_class(*second, CHAR_DELIMITER)) {
            second++;
        }
        const char *end = scan_short_integer(second, &cell.second);
        const size_t length = (size_t)(end - text->bytes);
        if (delimiter == text->bytes || end == second || second == delimiter || *end != '\n' ||
            length >= text->length || get_cell_distance(parser, list->route.last, cell) != 1) {
            return;
        }
        if (!maze_append_route_cell(&list->route, cell, parser->context)) {
            maze_set_memory_error(parser->context->error);
            return;
        }
        list->step_count++;
        list->end = end;
        *text = sv_remove_prefix(*text, length + 1);
    }
}

/* ---- Clauses ---- */

/* Matches each "maze" of "maze[0][1] maze[1][1] maze[1][2]". */
static bool is_prefix_of_each_cell(const Clause *clause, const Token *word)
{
    return clause->cell_count > MAX_CELLS_FOR_ONE_MOVE && word + 1 < clause->end &&
           word[1].kind == TOKEN_CELL &&
           ((word - clause->body >= 2 && sv_equals(word->text, word[-2].text)) ||
            (clause->end - word > 2 && sv_equals(word->text, word[2].text)));
}

static void parse_prose_word(CandidateParser *parser, const Step *step)
{
    const Clause *clause = step->clause;
    const Token *token = step->token;
    Candidate *list = &parser->list;
    /* RRXD may be meant to replace a valid route. In lowercase it must be the whole body, because a
     * sentence may have a word such as "rule" or "need". */
    if (token->classes == 0 && (clause->body + 1 == clause->end || token_is_uppercase(token)) &&
        maze_is_mistyped_moves(token->text)) {
        begin_list(parser, step, maze_get_label_at(clause, token));
        list->step_count = 1;
        list->end = token_get_end(token);
        list->error = CANDIDATE_MISTYPED_MOVES;
        maze_flush_candidates(parser);
    }
    if (parser->state == STATE_IN_LIST && !token_has_class(token, WORD_LENGTH)) {
        list->flags |= IS_INTERRUPTED;
        /* The "jump" of "right, jump, down". */
        if (token > clause->body && token_is_single_move(token - 1) && !has_cells(list) &&
            !token_has_class(token, WORD_CLAIM | WORD_LABEL | WORD_TRIED | WORD_CORNER |
                                        WORD_MEASURE | WORD_NO_ROUTE) &&
            token_follows_list_separator(token) &&
            (token + 1 == clause->end || token_follows_list_separator(token + 1))) {
            list->error = CANDIDATE_UNKNOWN_ITEM;
        }
    }
    raise_parser_state(parser, STATE_AFTER_TEXT);
}

static ClauseForm make_clause_form(const Clause *clause, size_t step_count, size_t max_step_count)
{
    const Token *first = clause->first;
    return (ClauseForm){
        .position = first->text.bytes,
        .first_word = sv_get_prefix(first->text, first->kind == TOKEN_WORD ? SIZE_MAX : 0),
        .item_number = clause->item_number,
        .step_count = step_count,
        .is_one_move = step_count <= max_step_count && !clause->is_continuation,
        .has_text = clause->prose_word_count > 0 ||
                    (clause->has_label && maze_get_label_at(clause, clause->body) < LABEL_ROUTE)};
}

static size_t count_clause_moves(const Clause *clause, MazeMoves rule)
{
    size_t count = 0;
    for (const Token *token = clause->body; clause->move_token_count > 0 && token < clause->end;
         token++) {
        if (token->kind == TOKEN_MOVES) {
            count += rule == MAZE_MOVES_STRAIGHT ? token_count_moves(token) : 1;
        }
    }
    return count;
}

/* Matches the "Now at (0,1)" after "Go right". */
static bool only_confirms_last_move(const CandidateParser *parser, const Clause *clause)
{
    const Token *last = clause->end - 1;
    return parser->state != STATE_IDLE && !has_cells(&parser->list) &&
           parser->last_form.is_one_move && clause->move_token_count == 0 &&
           clause->cell_count == 1 && last->kind == TOKEN_CELL &&
           are_pairs_equal(last->cell, parser->list.route.last);
}

/* Handles a token that is neither a move nor a cell. */
static void parse_other_token(CandidateParser *parser, const Step *step)
{
    const Clause *clause = step->clause;
    const Token *token = step->token;
    if (token_is_prose(token) && !is_prefix_of_each_cell(clause, token)) {
        parse_prose_word(parser, step);
    } else if (token->kind == TOKEN_MALFORMED_CELL && parser->state < STATE_AFTER_TEXT &&
               has_cells(&parser->list)) {
        parser->list.error = CANDIDATE_MALFORMED_CELL;
    } else if (token->kind == TOKEN_COLON ||
               (token_is_number(token) && clause->cell_count + clause->move_token_count == 0)) {
        raise_parser_state(parser, STATE_AFTER_TEXT);
    }
}

void maze_parse_clause_steps(CandidateParser *parser, const Clause *clause)
{
    if (only_confirms_last_move(parser, clause)) {
        return;
    }
    if (clause->has_label || clause->first->separator >= SEPARATOR_PERIOD) {
        raise_parser_state(parser, clause->has_label ? STATE_AFTER_TEXT : STATE_AFTER_CLAUSE);
    }
    const size_t move_count = count_clause_moves(clause, parser->context->problem->moves.rule);
    const bool has_counts = move_count > 0 && has_repeat_counts(clause, move_count);
    Step move = {clause, NULL, make_clause_form(clause, move_count, 1), parser->context->start};
    Step cell = move;
    cell.form = make_clause_form(clause, clause->cell_count, MAX_CELLS_FOR_ONE_MOVE);
    bool has_allocation_succeeded = true;
    for (const Token *token = clause->body; has_allocation_succeeded && token < clause->end;
         token++) {
        move.token = cell.token = token;
        if (token->kind == TOKEN_CELL) {
            has_allocation_succeeded = parse_cell(parser, &cell);
        } else if (token->kind != TOKEN_MOVES) {
            parse_other_token(parser, &move);
        } else if (is_direction_of_cell(parser, clause, token)) {
            parse_direction_of_cell(parser, clause, token);
        } else {
            has_allocation_succeeded = parse_moves(parser, &move);
            parser->list.error = has_counts ? CANDIDATE_HAS_REPEAT_COUNTS : parser->list.error;
        }
    }
    if (!has_allocation_succeeded) {
        maze_set_memory_error(parser->context->error);
    }
}

void maze_end_line_of_steps(CandidateParser *parser, SeparatorKind separator, StringView *rest)
{
    const bool continues = separator == SEPARATOR_COMMA || separator == SEPARATOR_ARROW;
    raise_parser_state(parser, continues ? STATE_AFTER_SEPARATOR : STATE_AFTER_CLAUSE);
    parser->pending_direction_mask = 0;
    consume_bare_cell_lines(parser, rest);
}

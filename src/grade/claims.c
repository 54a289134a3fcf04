/* Finds stated lengths, and claims that there is no route.
 *
 * A claim is a sentence that consists only of WORD_CLAIM words. So any word that could change the
 * meaning, as in "no shorter path" or "queue length", disqualifies the sentence without being
 * listed. A number in such a sentence may still be the length, and is recorded separately. So is
 * a phrase that may deny or retract a route, because after the last route it makes the answer
 * unclear. */
#include "claims.h"

#include "clause.h"
#include "replay.h"
#include "util/array.h"

static void record_length(ClaimParser *parser, StatedLength length)
{
    if (!ARRAY_APPEND(&parser->claims.lengths, length)) {
        maze_set_memory_error(parser->context->error);
    }
}

/* ---- Complete sentences ---- */

/* Matches "No path", "Path: none", "Answer: none", and "None" alone on a line. */
static bool is_no_route_claim(const Sentence *sentence, bool ends_line)
{
    if (sentence->ends_in_count) {
        return false;
    }
    if (sentence->classes & WORD_NO_ROUTE) {
        return sentence->negation_count == 0;
    }
    if (sentence->has_unknown_word || sentence->negation_count != 1) {
        return false;
    }
    return (sentence->classes & WORD_ROUTE) ||
           (sentence->word_count == 1 && sentence->begins_line && ends_line) ||
           (sentence->word_count == 2 && sentence->ends_after_answer_label);
}

static void record_sentence_claims(ClaimParser *parser, bool ends_line)
{
    const Sentence *sentence = &parser->sentence;
    Claims *claims = &parser->claims;
    if (is_no_route_claim(sentence, ends_line)) {
        claims->has_empty_list |= sentence->has_empty_list;
        claims->no_route_claim =
            sentence->has_empty_list ? claims->no_route_claim : sentence->last_word;
    } else if (!sentence->has_unknown_word && sentence->negation_count == 1) {
        claims->has_negative_result |=
            (sentence->classes & (WORD_EXISTS | WORD_LABEL)) && !sentence->ends_in_count;
    } else if (!sentence->has_unknown_word && sentence->negation_count == 0) {
        claims->claims_route_exists |= (sentence->classes & WORD_EXISTS) != 0;
        const bool is_length = sentence->number_count == 1 && (sentence->classes & WORD_LENGTH);
        claims->has_fractional_length |= is_length && sentence->is_number_fractional;
        if (is_length && !sentence->is_number_fractional) {
            record_length(parser, (StatedLength){.value = sentence->number,
                                                 .position = sentence->last_word,
                                                 .is_claim = true});
        }
    }
}

/* "No path is shorter" and "Unreachable: 3" deny nothing. */
static void end_phrase(ClaimParser *parser)
{
    Sentence *sentence = &parser->sentence;
    if (sentence->phrase.is_denial && !(sentence->phrase.classes & WORD_EXCEPTION) &&
        !sentence->ends_in_count) {
        parser->claims.denial = sentence->last_word;
    }
    sentence->phrase = (Phrase){0};
}

static void end_sentence(ClaimParser *parser, SeparatorKind terminator, bool ends_line)
{
    if (parser->sentence.word_count > 0) {
        if (terminator != SEPARATOR_QUESTION_MARK) {
            end_phrase(parser);
            record_sentence_claims(parser, ends_line);
        }
        parser->sentence = (Sentence){0};
    }
}

/* ---- Tokens ---- */

/* A token and its neighbors. A neighbor outside the line is `absent_token`. */
typedef struct {
    const Token *second_previous, *previous, *token, *next;
} TokenWindow;

static const Token absent_token = {.kind = TOKEN_LETTERS, .text = {"", 0}};

/* A list of steps ends a sentence, as in "Path: RRDD (4 moves)". The single move of "2 steps down"
 * is a word of its sentence. */
static bool is_in_step_list(TokenWindow window)
{
    const TokenKind kind = window.token->kind;
    if (kind != TOKEN_MOVES && kind != TOKEN_CELL) {
        return false;
    }
    return window.previous->kind == kind || window.next->kind == kind ||
           (kind == TOKEN_MOVES && !token_is_single_move(window.token));
}

/* After "no route to (2,2)", a colon or "or" only adds detail, so the claim ends at the cell. The
 * solver's summary line has this form; tests/grade/test_claims.c grades each of its variants. */
static bool is_colon_or_alternative_after_cell(TokenWindow window)
{
    return window.previous->kind == TOKEN_CELL && window.token->separator <= SEPARATOR_OTHER &&
           (window.token->kind == TOKEN_COLON ||
            maze_sv_equals_any_keyword(window.token->text, "or"));
}

/* An interjection negates nothing. The negation of "Path: none, length: 0" has a subject. */
static bool is_negation(const Sentence *sentence, const Token *token, const Token *line_end)
{
    if (token_has_class(token, WORD_NEGATION)) {
        return ((sentence->classes | token->classes) & WORD_ROUTE) ||
               !maze_is_negation_interjection(token, line_end);
    }
    return token->kind == TOKEN_EMPTY_LIST || (token->kind == TOKEN_INTEGER && token->number == -1);
}

/* A phrase is a denial if its subject is the route, as in "the exit cannot be reached" or "that is
 * wrong". It is not if another subject precedes, as in "no wall blocks the path". */
static void update_phrase(Phrase *phrase, TokenWindow window, bool is_negative)
{
    const unsigned classes = window.token->classes;
    phrase->classes |= classes;
    if (!(phrase->classes & (WORD_ROUTE_NOUN | WORD_PRONOUN)) ||
        (phrase->classes & WORD_OTHER_SUBJECT)) {
        return;
    }
    if (is_negative && window.previous->kind == TOKEN_COLON) {
        phrase->is_denial = true; /* "Robot path: none" */
    } else if (phrase->classes & (WORD_NEGATION | WORD_DENIAL)) {
        phrase->is_denial |= (classes & (WORD_ROUTE | WORD_SUCCESS | WORD_EXISTS)) != 0;
    } else {
        phrase->is_denial |= (classes & WORD_REJECTION) != 0;
    }
}

static void update_sentence(ClaimParser *parser, TokenWindow window, const Token *line_end)
{
    Sentence *sentence = &parser->sentence;
    const Token *token = window.token;
    if (token->separator == SEPARATOR_COMMA || token_has_class(token, WORD_CAUSE)) {
        end_phrase(parser);
    }
    const bool follows_colon = window.previous->kind == TOKEN_COLON;
    const bool is_negative = is_negation(sentence, token, line_end);
    sentence->ends_in_count = false;
    sentence->ends_after_answer_label =
        follows_colon && maze_sv_equals_any_keyword(window.second_previous->text, "answer");
    if (is_negative) {
        sentence->negation_count++;
        sentence->has_empty_list = token->kind == TOKEN_EMPTY_LIST;
    } else if (token_is_number(token)) {
        sentence->number_count++;
        sentence->number = token->number;
        sentence->is_number_fractional = token->kind == TOKEN_FRACTION;
        sentence->ends_in_count = follows_colon;
    } else if (!token_has_class(token, WORD_CLAIM)) {
        sentence->has_unknown_word = true;
    } else if (token_has_class(token, WORD_EXISTS) && sentence->negation_count > 0 &&
               !(sentence->phrase.classes & WORD_NEGATION) && window.next->kind != TOKEN_COLON) {
        parser->claims.claims_route_exists = true; /* "No way, a path exists" */
    }
    update_phrase(&sentence->phrase, window, is_negative);
    sentence->word_count++;
    sentence->classes |= token->classes;
    sentence->last_word = token->text.bytes;
}

/* Returns true if a length may follow window.token, as it does "Path length is" and "step count",
 * but not "queue length" or "the cost of each". */
static bool expects_length_after(bool is_expected_before, TokenWindow window)
{
    const Token *token = window.token;
    const Token *previous = window.previous;
    if (token_has_class(token, WORD_MEASURE) && previous->kind != TOKEN_INTEGER) {
        return previous->kind != TOKEN_WORD || token->separator > SEPARATOR_OTHER ||
               token_has_class(previous, WORD_CLAIM | WORD_MEASURE_QUALIFIER);
    }
    if (token_has_class(previous, WORD_MOTION) &&
        maze_sv_equals_any_keyword(token->text, "count")) {
        return true;
    }
    return is_expected_before && token->kind == TOKEN_WORD &&
           !token_has_class(token, WORD_OTHER_SUBJECT);
}

/* Matches the word after the number in "9 moves", "a 9-step path" and "the path has 9 cells". */
static bool is_next_word_length_unit(const Phrase *phrase, TokenWindow window)
{
    const Token *next = window.next;
    if (window.token->kind != TOKEN_INTEGER || token_has_class(next, WORD_UNIT)) {
        return token_has_class(next, WORD_UNIT);
    }
    if (next->text.bytes[-1] == '-') {
        return token_has_class(next, WORD_MOTION);
    }
    return (phrase->classes & WORD_LABEL) && maze_sv_equals_any_keyword(next->text, "cells") &&
           maze_sv_equals_any_keyword(window.previous->text, "is has");
}

/* Records the 9 of "Done after 9 moves" and "Distance: 9", but not of "Explored 9 steps". In "it
 * moves along row 9", "steps in 9 ms" and "Steps: 1 R", the number belongs to another token. */
static void record_possible_length(ClaimParser *parser, TokenWindow window)
{
    Sentence *sentence = &parser->sentence;
    const Token *token = window.token;
    const Token *next = window.next;
    const bool has_noun = next->kind == TOKEN_WORD && next->separator <= SEPARATOR_OTHER;
    const bool follows_measure = window.previous->kind != TOKEN_WORD ||
                                 token->separator != SEPARATOR_SPACE ||
                                 token_has_class(window.previous, WORD_MEASURE | WORD_COPULA);
    const bool is_length =
        (has_noun && is_next_word_length_unit(&sentence->phrase, window)) ||
        (sentence->expects_length && next->kind != TOKEN_MOVES &&
         (follows_measure || (!has_noun && token_has_class(window.previous, WORD_CLAIM))));
    sentence->expects_length = expects_length_after(sentence->expects_length, window);
    long number = token->number;
    if (is_length && !(sentence->classes & WORD_TRIED) &&
        (token->kind == TOKEN_INTEGER || maze_parse_number_word(token->text, &number))) {
        const Token *word =
            window.previous->kind == TOKEN_COLON ? window.second_previous : window.previous;
        const bool has_qualifier = !has_noun && !token_has_class(word, WORD_MEASURE | WORD_CLAIM);
        record_length(parser, (StatedLength){.value = number,
                                             .position = token->text.bytes,
                                             .may_measure_search = has_qualifier});
    }
}

/* A length may belong to the steps on its line, as in "(0,1), distance 1", unless the line names an
 * exit. Beside one cell, it may still be that of the route. */
static void attribute_lengths_to_steps(ClaimParser *parser, const TokenLine *line,
                                       size_t first_index)
{
    size_t step_count = 0;
    bool names_route = false;
    for (const Token *token = line->items; token < line->items + line->count; token++) {
        names_route |= token_has_class(token, WORD_ROUTE);
        if (token->kind == TOKEN_MOVES) {
            step_count += token_count_moves(token);
        } else if (token->kind == TOKEN_CELL) {
            if (is_exit_coordinate_pair(parser->context, token->cell)) {
                return;
            }
            step_count += token > line->items && token[-1].kind == TOKEN_WORD ? 1 : 2;
        }
    }
    for (size_t i = first_index; step_count > 0 && i < parser->claims.lengths.count; i++) {
        StatedLength *length = &parser->claims.lengths.items[i];
        length->is_claim &= step_count > 1;
        if (step_count > 1 || !names_route) {
            length->progress_line_end = token_get_end(&line->items[line->count - 1]);
        }
    }
}

void maze_parse_claims(ClaimParser *parser, const TokenLine *line)
{
    const Token *line_end = line->items + line->count;
    Claims *claims = &parser->claims;
    Sentence *sentence = &parser->sentence;
    const size_t old_length_count = claims->lengths.count;
    if (line->begins_line) {
        sentence->begins_line = line->item_number == NO_NUMBER;
    }
    TokenWindow window = {.previous = &absent_token, .token = &absent_token};
    for (const Token *token = line->items; token < line_end; token++) {
        window = (TokenWindow){window.previous, window.token, token,
                               token + 1 < line_end ? token + 1 : &absent_token};
        const bool is_step = is_in_step_list(window);
        /* "Actually, go from (0,1) to (2,1)" revises the route before it. */
        if ((is_step || token->kind == TOKEN_CELL) && token->separator < SEPARATOR_PERIOD &&
            (sentence->classes & WORD_REVISION)) {
            claims->denial = token->text.bytes;
        }
        if (token->separator >= SEPARATOR_SEMICOLON || is_step ||
            (sentence->negation_count > 0 && is_colon_or_alternative_after_cell(window))) {
            end_sentence(parser, token->separator, false);
        }
        if (is_step || token->kind == TOKEN_CELL) {
            sentence->begins_line = false;
        } else if (token->kind != TOKEN_COLON && token->kind != TOKEN_CELL_PART) {
            record_possible_length(parser, window);
            update_sentence(parser, window, line_end);
        }
    }
    if (line->ends_line) {
        end_sentence(parser, line->final_separator, true);
    }
    if (claims->lengths.count > old_length_count) {
        attribute_lengths_to_steps(parser, line, old_length_count);
    }
}

/* Finds the boundaries, the labels and the bare cells of clauses. */
#include "clause.h"

static bool is_sentence_end(const Token *token, const Token *first, const Token *line_end)
{
    return token == line_end || (token > first && token->separator >= SEPARATOR_PERIOD);
}

/* A label extends back from its colon to a comma, a move or a cell. */
static Token *find_label_start(const Token *first, Token *colon)
{
    Token *label = colon;
    while (label > first && (label[-1].kind == TOKEN_WORD || token_is_number(label - 1))) {
        label--;
        if (label->separator >= SEPARATOR_COMMA) {
            break;
        }
    }
    return label;
}

static void parse_label_or_item_number(Clause *clause, const Token *line_end)
{
    const Token *first = clause->first;
    Token *colon = clause->first;
    while (!is_sentence_end(colon, first, line_end) && colon->kind != TOKEN_COLON) {
        colon++;
    }
    if (colon == line_end || colon->kind != TOKEN_COLON || colon == first ||
        find_label_start(first, colon) != first) {
        return;
    }
    clause->body = colon + 1;
    const Token *number = token_has_class(first, WORD_CONNECTIVE) ? first + 1 : first;
    if (number + 1 == colon && number->kind == TOKEN_INTEGER) {
        clause->item_number = number->number;
    } else {
        clause->has_label = true;
    }
}

/* A body ends with its sentence, or before the next label. */
static Token *find_clause_end(const Clause *clause, const Token *line_end)
{
    Token *token = clause->body;
    for (; !is_sentence_end(token, clause->body, line_end); token++) {
        if (token->kind != TOKEN_COLON) {
            continue;
        }
        /* In "Length: 4 Path: RRDD", the 4 belongs to the first clause. */
        Token *label = find_label_start(clause->body, token);
        while (label < token && token_is_number(label)) {
            label++;
        }
        /* The last word of "The path to (2,2) is:" is not a label by itself. */
        if (label < token && label > clause->first && !token_has_class(label, WORD_COPULA)) {
            return label;
        }
    }
    return token;
}

bool maze_is_negation_interjection(const Token *token, const Token *end)
{
    const Token *next = token + 1;
    if (next == end || !token_has_class(token, WORD_NEGATION)) {
        return false;
    }
    const StringView gap = {token_get_end(token),
                            (size_t)(next->text.bytes - token_get_end(token))};
    return next->separator == SEPARATOR_COMMA || next->kind == TOKEN_COLON ||
           sv_starts_with(gap, " - ") || maze_sv_contains_keyword(gap, "– —");
}

/* Returns the end of a body that has only an even count of numbers, keys such as "row", and
 * connectives; or NULL. A comment in parentheses, such as "(4 moves)", may follow. */
static Token *find_end_of_bare_cells(const Clause *clause)
{
    size_t number_count = 0;
    Token *token = clause->body;
    for (; token < clause->end &&
           (token == clause->body || token->separator != SEPARATOR_PARENTHESIS);
         token++) {
        if (token_is_number(token)) {
            number_count++;
        } else if (token->kind != TOKEN_WORD || !(token_has_class(token, WORD_CONNECTIVE) ||
                                                  maze_is_coordinate_key(token->text))) {
            return NULL;
        }
    }
    return number_count > 0 && number_count % 2 == 0 ? token : NULL;
}

/* The first number of each pair becomes the cell, and the other tokens become TOKEN_CELL_PART. */
static void convert_bare_cells(const Clause *clause)
{
    const Token *end = find_end_of_bare_cells(clause);
    Token *cell = NULL;
    char key = '\0';
    for (Token *token = clause->body; end != NULL && token < end; token++) {
        if (token_is_number(token) && cell == NULL) {
            cell = token;
            continue;
        }
        if (token_is_number(token)) {
            const bool is_integral = cell->kind == TOKEN_INTEGER && token->kind == TOKEN_INTEGER;
            cell->kind = is_integral ? TOKEN_CELL : TOKEN_MALFORMED_CELL;
            cell->notation = NOTATION_BARE_CELLS;
            cell->cell = (CoordinatePair){cell->number, token->number};
            cell->key = key;
            /* "0,0 0,1" shows where each cell begins, but "0 0 0 1" may be a row of a grid. */
            cell->may_be_other_text =
                cell > clause->body && cell->separator == token->separator && token == cell + 1;
            cell = NULL;
            key = '\0';
        } else if (cell == NULL && !token_has_class(token, WORD_CONNECTIVE)) {
            key = char_to_upper(token->text.bytes[0]);
        }
        token->kind = TOKEN_CELL_PART;
    }
}

static void summarize_tokens(Clause *clause)
{
    for (const Token *token = clause->first; token < clause->end; token++) {
        const bool is_in_body = token >= clause->body;
        if (token_is_prose(token)) {
            const bool is_negation = token_has_class(token, WORD_NEGATION);
            const bool follows_step = clause->move_token_count + clause->cell_count > 0;
            clause->has_free_text |=
                is_negation || !token_has_class(token, WORD_CLAIM | WORD_LABEL);
            clause->has_rejection |=
                token_has_class(token, WORD_REJECTION) ||
                (is_negation && is_in_body &&
                 (follows_step || !maze_is_negation_interjection(token, clause->end)));
        }
        clause->classes |= clause->has_label ? token->classes & WORD_MOTION : 0U; /* "Last step:" */
        if (is_in_body) {
            clause->classes |= token->classes;
            clause->prose_word_count += token_is_prose(token);
            clause->move_token_count += token->kind == TOKEN_MOVES;
            clause->cell_count += token->kind == TOKEN_CELL;
            clause->number_count += token_is_number(token);
        }
    }
}

void maze_parse_clause(Clause *clause, const TokenLine *line, Token *first)
{
    const Token *line_end = line->items + line->count;
    const bool begins_chunk = first == line->items;
    *clause = (Clause){.heading = clause->heading,
                       .item_number = begins_chunk && line->begins_line ? line->item_number
                                                                        : clause->item_number,
                       .number_above = clause->number_above,
                       .first = first,
                       .body = first};
    parse_label_or_item_number(clause, line_end);
    clause->end = find_clause_end(clause, line_end);
    clause->is_continuation = begins_chunk && !line->begins_line && clause->body == first &&
                              first->separator < SEPARATOR_PERIOD;
    convert_bare_cells(clause);
    summarize_tokens(clause);
}

/* Returns the label after `word`, which is prose or a colon. `label` and `classes` describe the
 * words before it. Of several label words, the last one counts. */
static Label apply_word_to_label(Label label, unsigned classes, const Token *word)
{
    const bool names_route = (classes & WORD_LABEL) && label >= LABEL_ROUTE;
    /* "Path with no cell visited twice" is a route, and a "tried path" is not. */
    if (token_has_class(word, WORD_TRIED) && !(names_route && (classes & WORD_NEGATION))) {
        return LABEL_TRIED;
    }
    if (token_has_class(word, WORD_LABEL)) {
        return classes != 0 && token_has_class(word - 1, WORD_TRIED) ? LABEL_TRIED
                                                                     : LABEL_WHOLE_ROUTE;
    }
    if (names_route) {
        return word->kind == TOKEN_COLON || token_has_class(word, WORD_COPULA | WORD_EXISTS)
                   ? LABEL_WHOLE_ROUTE
                   : LABEL_ROUTE;
    }
    return label == LABEL_TRIED || label == LABEL_WHOLE_ROUTE ? label : LABEL_OTHER;
}

Label maze_get_label_at(const Clause *clause, const Token *token)
{
    Label label = clause->has_label ? LABEL_NONE : clause->heading;
    unsigned classes = 0;
    for (const Token *word = clause->first; word < token; word++) {
        if (token_is_prose(word) || (word->kind == TOKEN_COLON && classes != 0)) {
            label = apply_word_to_label(label, classes, word);
            /* In "The first move is forced, so the path is", only the move is partial. */
            classes &= word->separator == SEPARATOR_COMMA ? ~(unsigned)WORD_PART : ~0U;
            classes |= word->classes;
        }
    }
    return label != LABEL_TRIED && (classes & WORD_PART) ? LABEL_PART : label;
}

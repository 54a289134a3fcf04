/* Drives the grid scanner and the lexer, tracks headings, and passes each line to the parsers of
 * claims and candidates. */
#include "text_parser.h"

#include <stdlib.h>

#include "candidate_parser.h"

typedef struct {
    Findings *findings;
    StringView rest;      /* the text after the last grid */
    Clause clause;        /* its heading applies to whatever follows, also to a grid */
    bool is_heading_used; /* steps have followed it */
    bool has_text;
    ClaimParser claims;
    CandidateParser candidates;
} TextParser;

/* A heading lasts until the next label, or the next sentence without steps. */
static void update_heading(TextParser *parser)
{
    Clause *clause = &parser->clause;
    if (clause->end[-1].kind == TOKEN_COLON) {
        clause->heading = maze_get_label_at(clause, clause->end);
        parser->is_heading_used = false;
    } else if (clause->has_label) {
        clause->heading = LABEL_NONE;
    } else if (clause->move_token_count + clause->cell_count + clause->number_count > 0) {
        parser->is_heading_used = true;
        clause->heading = clause->heading == LABEL_WHOLE_ROUTE ? LABEL_ROUTE : clause->heading;
    } else if (clause->prose_word_count > 0) {
        /* "Shortest path" is a heading too. "Exploring the maze" may only report progress. */
        clause->heading = LABEL_NONE;
        const Label label = maze_get_label_at(clause, clause->end);
        clause->heading = label >= LABEL_ROUTE   ? label
                          : label == LABEL_TRIED ? LABEL_OTHER
                                                 : LABEL_NONE;
        parser->is_heading_used = false;
    }
}

/* A blank line ends the list under a heading such as "Visited:". A route may have blank lines. */
static void process_blank_line(TextParser *parser)
{
    const Label heading = parser->clause.heading;
    if (parser->is_heading_used && heading != LABEL_NONE && heading < LABEL_ROUTE) {
        maze_flush_candidates(&parser->candidates);
        parser->clause.heading = LABEL_NONE;
    }
    raise_parser_state(&parser->candidates, STATE_AFTER_BLANK_LINE);
}

/* Returns the number of a line such as "7" or "YES 7", or NO_NUMBER. */
static long get_number_alone_on_line(const TokenLine *line)
{
    const size_t index = token_has_class(&line->items[0], WORD_CONNECTIVE) ? 1 : 0;
    if (!line->begins_line || index + 1 != line->count) {
        return NO_NUMBER;
    }
    const Token *token = &line->items[index];
    return token->kind == TOKEN_INTEGER && token->number >= 0 ? token->number : NO_NUMBER;
}

static void process_token_line(TextParser *parser, TokenLine *line)
{
    Clause *clause = &parser->clause;
    parser->has_text = true;
    for (Token *first = line->items; first < line->items + line->count; first = clause->end) {
        maze_parse_clause(clause, line, first);
        if (clause->has_free_text) {
            parser->findings->last_free_text = first->text.bytes;
        }
        maze_parse_clause_steps(&parser->candidates, clause);
        update_heading(parser);
    }
    clause->number_above = get_number_alone_on_line(line);
}

static void parse_text_between_grids(TextParser *parser, StringView text)
{
    const GradingContext *context = parser->findings->context;
    Lexer lexer = {.rest = text,
                   .allows_diagonals = context->problem->moves.rule != MAZE_MOVES_STRAIGHT};
    TokenLine line;
    parser->clause.number_above = NO_NUMBER;
    while (lexer.rest.length > 0 && context->error->status == MAZE_OK) {
        maze_lex_line(&lexer, &line);
        if (line.count > 0) {
            process_token_line(parser, &line);
        } else if (line.begins_line) {
            process_blank_line(parser);
        }
        maze_parse_claims(&parser->claims, &line);
        if (line.ends_line) {
            maze_end_line_of_steps(&parser->candidates, line.final_separator, &lexer.rest);
        }
    }
    if (context->error->status == MAZE_OK) {
        maze_flush_candidates(&parser->candidates);
    }
}

/* A GridCallback. */
static bool parse_preceding_text_and_grade_grid(const AnswerGrid *grid, void *user_data)
{
    TextParser *parser = user_data;
    const size_t text_length = (size_t)(grid->text.bytes - parser->rest.bytes);
    parse_text_between_grids(parser, sv_consume_bytes(&parser->rest, text_length));
    sv_consume_bytes(&parser->rest, grid->text.length);
    const Label heading = parser->clause.heading;
    if (heading != LABEL_TRIED && !maze_record_grid_candidate(parser->findings, grid, heading)) {
        parser->rest.length = 0;
    }
    parser->clause.heading = LABEL_NONE;
    return parser->rest.length > 0 && parser->findings->context->error->status == MAZE_OK;
}

ParsedText maze_parse_answer_text(StringView text, Label initial_label, Findings *findings)
{
    const GradingContext *context = findings->context;
    TextParser parser = {
        .findings = findings,
        .rest = text,
        .clause.heading = initial_label,
        .claims.context = context,
        .candidates = {.findings = findings, .context = context, .state = STATE_IDLE}};
    maze_scan_grids(context, text, parse_preceding_text_and_grade_grid, &parser);
    parse_text_between_grids(&parser, parser.rest);
    free(parser.candidates.list.route.items);
    free(parser.candidates.candidate.route.items);
    return (ParsedText){.claims = parser.claims.claims, .has_text = parser.has_text};
}

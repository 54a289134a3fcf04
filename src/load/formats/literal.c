/* Probes for a bracketed literal, and parses it over the tokens of literal_lexer.c. The parsers are
 * iterative, so deep nesting cannot overflow the stack. Rows of cells are streamed to the builder.
 * Rows that are strings are collected, and then read as a plain-text grid. */
#include "literal.h"

#include <assert.h>
#include <stdlib.h>

#include "load/literal_lexer.h"
#include "load/transform.h"
#include "plain_text.h"
#include "util/array.h"

enum {
    ITEM_PREFIX_BYTES = 4096, /* of a line or an item that are inspected to identify it */
    MAX_BRACKET_DEPTH = 6,
    /* In [[0, 1]], the outer bracket is the list and the inner one a row. A call around a list, as
     * in array([[0, 1]]), adds no level. */
    LIST_LEVEL = 1,
    ROW_LEVEL = 2
};

/* ---- Probing ---- */

/* Skips `maze:` or `int maze[2][2] =`. An equals sign in a string or a call does not count. */
static StringView skip_assignment_target(StringView line)
{
    const size_t name_length = maze_get_identifier_length(line);
    const StringView after_name = sv_skip_bytes_then_blanks(line, name_length);
    if (name_length == 0 || sv_get_char(after_name, 0) == '(') {
        return line;
    }
    if (sv_get_char(after_name, 0) == ':') {
        return sv_skip_bytes_then_blanks(after_name, 1);
    }
    const StringView code = sv_get_prefix_before_class(line, CHAR_QUOTE);
    const size_t operator_index = sv_find_char(code, '=');
    return operator_index < code.length ? sv_skip_bytes_then_blanks(line, operator_index + 1)
                                        : line;
}

/* Skips the element type of a Julia array, as in Bool[1 0; 0 0] or Vector{Bool}[...]. The marks SE
 * are too short for a type, and Level[1] is a title. */
static StringView skip_element_type(StringView text)
{
    const StringView name = sv_get_prefix_in_class(text, CHAR_LETTER | CHAR_DIGIT);
    if (name.length <= strlen("SE") || !sv_starts_with_class(name, CHAR_LETTER) ||
        char_is_lowercase(name.bytes[0])) {
        return text;
    }
    StringView list = sv_remove_prefix(text, name.length);
    if (sv_get_char(list, 0) == '{') {
        list = sv_remove_prefix(list, sv_find_char(list, '}') + 1);
    }
    const StringView content = sv_prefix_before_char(list, ']');
    const bool is_unclosed = content.length == list.length;
    const bool is_list = sv_get_char(list, 0) == '[' &&
                         (is_unclosed || sv_contains_char(sv_remove_prefix(content, 1), '[') ||
                          maze_sv_count_fields(content) > 1);
    return is_list ? list : text;
}

/* Skips a name and a type, so that "maze = Bool[1 0; 0 0]" gives "[1 0; 0 0]". */
static StringView skip_declaration(StringView line)
{
    const StringView value = skip_assignment_target(sv_trim_start(utf8_skip_bom(line), CHAR_BLANK));
    /* Java and C# write new int[][] {{0, 1}, {0, 0}}. */
    if (sv_starts_with(value, "new ")) {
        return sv_remove_prefix(value, sv_find_char(value, '{'));
    }
    return skip_element_type(value);
}

/* Tests for a string that holds more than one cell. */
static bool starts_with_row_string(const SymbolConfig *config, StringView text)
{
    if (!sv_starts_with_class(text, CHAR_QUOTE)) {
        return false;
    }
    const StringView content = maze_get_string_literal_content(text);
    if (content.length > CELL_VALUE_SIZE) {
        return true;
    }
    char buffer[CELL_VALUE_SIZE];
    const StringView decoded = {buffer, maze_decode_string_escapes(content, buffer)};
    return content.length > 0 && !maze_is_field_single_cell(config, decoded);
}

/* Tests for an opening bracket, or a call with several cells: np.int64(1) is one cell, but
 * array([0, 1]) and list(0, 1) are lists. */
static inline bool starts_with_list(StringView text)
{
    const StringView bracket = skip_call_name(text);
    if (bracket.length == text.length) {
        return sv_starts_with_class(text, CHAR_OPEN_BRACKET);
    }
    const StringView arguments =
        sv_get_prefix_before_class(sv_remove_prefix(bracket, 1), CHAR_CLOSE_BRACKET);
    const bool may_have_comment =
        sv_starts_with_any_char(sv_trim_start(arguments, CHAR_BLANK), "#/") && arguments.length > 1;
    return may_have_comment ||
           sv_contains_class(arguments, CHAR_OPEN_BRACKET | CHAR_SEPARATOR | CHAR_NEWLINE);
}

/* Returns the field count before the first semicolon, or 0 if there is none. A semicolon ends a row
 * in "1 0; 0 0", but separates cells in "1;0;0". */
static size_t count_fields_before_semicolon(StringView text)
{
    const StringView first_row = sv_prefix_before_char(text, ';');
    return first_row.length < text.length ? maze_sv_count_fields(first_row) : 0;
}

bool maze_contains_escaped_newline(StringView text)
{
    for (size_t i = sv_find_char(text, '\\'); i < text.length; i += text.bytes[i] == '\\' ? 2 : 1) {
        if (text.bytes[i] == '\\' && sv_get_char(text, i + 1) == 'n') {
            return true;
        }
    }
    return false;
}

/* A string of several rows always begins a maze. A string of one row does only if it is alone on
 * its line and unnamed, and if it has no word or a comma follows it. */
static bool is_string_start_of_maze(const SymbolConfig *config, StringView string, bool has_name)
{
    const StringView content = maze_get_string_literal_content(string);
    if (maze_contains_escaped_newline(content)) {
        return true;
    }
    const StringView rest = skip_string_literal(string, content);
    if (has_name || !sv_is_all_class(rest, CHAR_BLANK | CHAR_SEPARATOR) ||
        !starts_with_row_string(config, string)) {
        return false;
    }
    return sv_contains_char(rest, ',') || !maze_contains_non_cell_word(config, content);
}

/* One pair of brackets on a line is usually a row such as [0 1 0], a title such as [draft], or a
 * position such as (3, 4), and not a maze. */
static bool is_bracket_start_of_maze(const SymbolConfig *config, StringView bracket, bool has_name)
{
    /* "(# is a wall)" is a title, so a '#' directly after the bracket is not skipped. */
    StringView inside = sv_skip_bytes_then_blanks(bracket, 1);
    for (size_t length = 1; length > 0 && sv_get_char(bracket, 1) != '#';) {
        length = maze_get_comment_length(config, inside, COMMENT_BEFORE_CELLS);
        inside = sv_skip_bytes_then_blanks(inside, length);
    }
    const bool is_parenthesis = bracket.bytes[0] == '(';
    const bool has_strings = starts_with_row_string(config, inside);
    if (starts_with_list(inside) || (has_strings && !is_parenthesis)) {
        return true; /* [[0, 1], [0, 0]] or ["#.", ".."] */
    }
    const StringView content = sv_get_prefix_before_class(inside, CHAR_CLOSE_BRACKET);
    const bool is_unclosed = content.length == inside.length;
    if (is_unclosed || (bracket.bytes[0] == '{' && sv_contains_char(content, ':'))) {
        return true;
    }
    if (maze_contains_non_cell_word(config, content)) {
        return false; /* (the first level) */
    }
    if (has_strings || count_fields_before_semicolon(content) > 1) {
        return true; /* ("#.", "..") or [1 0; 0 0] */
    }
    return !is_parenthesis && (has_name || content.length == 0); /* maze = [0 1 0] or [] */
}

/* Matches dest = [3, 4] and exits = [(3, 4)]. Whatever the name, "[[" and "[1 0 1;" do not. */
static bool is_position_assignment(StringView line, StringView bracket)
{
    if (sv_get_char(bracket, 1) == bracket.bytes[0] ||
        count_fields_before_semicolon(sv_get_prefix_before_class(bracket, CHAR_CLOSE_BRACKET)) >
            2) {
        return false;
    }
    ParsedPair cell;
    return maze_starts_with_endpoint_name(line) ||
           maze_scan_pair_with_closing_brackets(&bracket, &cell);
}

bool maze_line_starts_list_object_or_string(const SymbolConfig *config, StringView line)
{
    line = sv_get_prefix(sv_trim_start(line, CHAR_BLANK), ITEM_PREFIX_BYTES);
    /* Fast path for most rows. */
    if (sv_starts_with_class(line, CHAR_DIGIT) || sv_get_char(line, 0) == '#') {
        return false;
    }
    const StringView value = skip_call_name(skip_declaration(line));
    const bool has_name = sv_contains_class(sv_get_text_before(line, value), CHAR_LETTER);
    if (sv_starts_with_class(value, CHAR_QUOTE)) {
        return is_string_start_of_maze(config, value, has_name);
    }
    return sv_starts_with_class(value, CHAR_OPEN_BRACKET) &&
           !(has_name && is_position_assignment(line, value)) &&
           is_bracket_start_of_maze(config, value, has_name);
}

/* ---- Tokens from the input ----
 *
 * A refill may move the buffer, so positions are offsets into input->buffered. */

typedef struct {
    SourceLocation location;
    char closing_char;
    size_t level;
} OpenBracket;

typedef struct {
    LoadContext *context;
    Input *input;
    LiteralLexer lexer;

    bool is_comment_free; /* the rest of the input is buffered, and cannot have a comment */

    OpenBracket brackets[1 + MAX_BRACKET_DEPTH]; /* indexed by depth; [0] is a sentinel */
    size_t depth;
    size_t row_count; /* of cells or of strings */
    size_t row_level; /* which all rows share */
    bool is_list_complete;
    bool has_packed_row; /* such as {"#.#"} */

    CharList string_rows; /* decoded, each with a newline */
    size_t first_string_line, last_string_line;
    bool has_multiline_string;
} LiteralParser;

/* Lexes the token at *offset, and advances *offset past it. A comment is overwritten with spaces,
 * so that later stages do not see it, and locations stay the same. */
static LiteralToken lex_token_and_erase_comment(LiteralParser *parser, size_t *offset)
{
    Input *input = parser->input;
    LiteralLexer lexer;
    LiteralToken token;
    do {
        lexer = parser->lexer;
        lexer.rest = sv_remove_prefix(input->buffered, *offset);
        token = maze_lexer_next_token(&lexer);
    } while (lexer.rest.length < ITEM_PREFIX_BYTES && !input->is_at_eof &&
             maze_input_extend_lookahead(input));
    parser->lexer = lexer;
    *offset = input->buffered.length - lexer.rest.length;

    if (token.kind == LITERAL_COMMENT) {
        char *bytes = input_get_mutable_bytes(input) + *offset - token.text.length;
        for (size_t i = 0; i < token.text.length; i++) {
            bytes[i] = bytes[i] == '\n' ? '\n' : ' ';
        }
    }
    return token;
}

/* Advances *offset past whitespace, comments and bytes of `other_classes`. Returns a prefix of the
 * item there, which is empty at the end of input. */
static StringView peek_next_item_from_offset(LiteralParser *parser, size_t *offset,
                                             unsigned other_classes)
{
    const unsigned classes = CHAR_BLANK | CHAR_NEWLINE | other_classes;
    Input *input = parser->input;
    for (;;) {
        *offset += sv_count_leading_in_class(sv_remove_prefix(input->buffered, *offset), classes);
        const StringView item =
            sv_remove_prefix(input_peek_bytes(input, *offset + ITEM_PREFIX_BYTES), *offset);
        if (sv_starts_with_class(item, classes)) {
            continue;
        }
        parser->lexer.rest = item;
        if (!sv_starts_with_any_char(item, "#/") || !maze_lexer_is_at_comment(&parser->lexer)) {
            return sv_get_prefix(item, ITEM_PREFIX_BYTES);
        }
        lex_token_and_erase_comment(parser, offset);
    }
}

/* Like peek_next_item_from_offset(), but consumes the skipped text. */
static inline StringView skip_whitespace_and_comments_to_item(LiteralParser *parser,
                                                              unsigned other_classes)
{
    Input *input = parser->input;

    /* Fast path: the item follows on the same line, and is buffered. */
    const size_t skipped_length =
        sv_count_leading_in_class(input->buffered, CHAR_BLANK | other_classes);
    input_skip_bytes(input, skipped_length);
    if (!sv_starts_with_any_char(input->buffered, "\n#/") &&
        (input->is_at_eof || input->buffered.length >= ITEM_PREFIX_BYTES)) {
        return sv_get_prefix(input->buffered, ITEM_PREFIX_BYTES);
    }
    size_t offset = 0;
    const StringView item = peek_next_item_from_offset(parser, &offset, other_classes);
    maze_input_consume_bytes(input, offset);
    return item;
}

/* Consumes `length` bytes with no newline, which end in a token of `kind`. */
static void skip_token_and_update_lexer_state(LiteralParser *parser, LiteralTokenKind kind,
                                              size_t length)
{
    input_skip_bytes(parser->input, length);
    parser->lexer.previous_kind = kind;
    parser->lexer.is_after_comment = false;
}

/* Consumes the tokens from `offset` to the first comma or closing bracket outside all brackets, and
 * returns them with the text before `offset`. */
static SourceSpan consume_to_item_end(LiteralParser *parser, size_t offset)
{
    size_t depth = 0;
    for (;;) {
        const LiteralToken token = lex_token_and_erase_comment(parser, &offset);
        if (token.kind == LITERAL_END) {
            break;
        }
        const bool may_have_comma =
            token.kind == LITERAL_SEPARATOR || token.kind == LITERAL_CELL_RUN;
        if (depth == 0 && (token.kind == LITERAL_CLOSE ||
                           (may_have_comma && sv_contains_char(token.text, ',')))) {
            offset -= token.text.length - (may_have_comma ? sv_find_char(token.text, ',') : 0);
            break;
        }
        depth += token.kind == LITERAL_OPEN;
        depth -= token.kind == LITERAL_CLOSE;
    }
    parser->lexer.previous_kind = LITERAL_SCALAR;
    return maze_input_consume_bytes(parser->input, offset);
}

/* Advances *offset past a key, which is a string, a number or a name, and past its colon. Returns
 * the key's length, or 0 if there is no key and colon. */
static size_t scan_object_key_and_colon(LiteralParser *parser, size_t *offset)
{
    const StringView item = peek_next_item_from_offset(parser, offset, 0);
    size_t key_length = sv_count_leading_in_class(item, CHAR_DIGIT);
    if (sv_starts_with_class(item, CHAR_QUOTE)) {
        key_length =
            min_size(maze_get_string_literal_content(item).length + strlen("''"), item.length);
    } else if (key_length == 0) {
        key_length = maze_get_identifier_length(item);
    }
    *offset += key_length;
    if (key_length == 0 || sv_get_char(peek_next_item_from_offset(parser, offset, 0), 0) != ':') {
        return 0;
    }
    lex_token_and_erase_comment(parser, offset);
    return key_length;
}

static bool report_unclosed_bracket_or_quote(const LiteralParser *parser, SourceLocation location)
{
    return maze_set_input_error(parser->context->error, location,
                                "this bracket or quote is never closed",
                                "check whether the file is truncated");
}

/* ---- Lists ---- */

static bool report_invalid_row_list_item(const LiteralParser *parser, SourceLocation location)
{
    return maze_set_input_error(parser->context->error, location,
                                "this does not fit a list of rows",
                                "give one list whose items are all rows");
}

/* All rows must be at the same level, and be all strings or all cells. */
static bool check_row_nesting_and_count_row(LiteralParser *parser, bool is_string)
{
    const size_t level = parser->brackets[parser->depth].level;
    const bool has_strings = parser->string_rows.count > 0;
    if (parser->row_count > 0 && (level != parser->row_level || is_string != has_strings)) {
        return report_invalid_row_list_item(parser, parser->input->location);
    }
    parser->row_level = level;
    parser->row_count++;
    return true;
}

static char get_closing_bracket(char opening_bracket)
{
    if (opening_bracket == '(') {
        return ')';
    }
    return opening_bracket == '[' ? ']' : '}';
}

/* Consumes the opening bracket of `item`, with the name of a call before it. */
static bool consume_and_push_open_bracket(LiteralParser *parser, StringView item)
{
    MazeError *error = parser->context->error;
    const size_t name_length = item.length - skip_call_name(item).length;
    OpenBracket bracket = {.location = parser->input->location,
                           .closing_char = get_closing_bracket(item.bytes[name_length]),
                           .level = parser->brackets[parser->depth].level};
    if (name_length > 0 && !maze_check_call_is_not_matrix_transform(
                               sv_get_prefix(item, name_length), bracket.location, error)) {
        return false;
    }
    skip_token_and_update_lexer_state(parser, LITERAL_OPEN, name_length + 1);

    const StringView inside = skip_whitespace_and_comments_to_item(parser, 0);
    const bool is_call_around_list = name_length > 0 && starts_with_list(inside);
    bracket.level += !is_call_around_list;
    const bool is_empty = sv_starts_with_class(inside, CHAR_CLOSE_BRACKET);
    size_t offset = 0;
    if (bracket.closing_char == '}' && bracket.level == ROW_LEVEL &&
        scan_object_key_and_colon(parser, &offset) > 0) {
        return maze_set_input_error(error, bracket.location, "this is a list of objects",
                                    "put each on a line, as jq -c '.[]' does, and try --batch");
    }
    if (bracket.level > ROW_LEVEL || parser->depth == MAX_BRACKET_DEPTH) {
        return report_invalid_row_list_item(parser, bracket.location);
    }
    if (is_empty) {
        return maze_set_input_error(error, bracket.location, "this row has no cells", "remove it");
    }
    parser->brackets[++parser->depth] = bracket;
    return true;
}

static bool parse_string_row(LiteralParser *parser)
{
    Input *input = parser->input;
    CharList *rows = &parser->string_rows;
    if (parser->row_count == 0) {
        parser->first_string_line = input->location.line;
        maze_input_set_read_limit_mib(input, MAX_BUFFERED_MIB, "of strings");
    }
    size_t length = 0;
    const LiteralToken string = lex_token_and_erase_comment(parser, &length);
    if (string.is_unterminated) {
        return report_unclosed_bracket_or_quote(parser, input->location);
    }
    const StringView content = {string.text.bytes + 1, string.text.length - strlen("''")};
    if (!check_row_nesting_and_count_row(parser, true)) {
        return false;
    }
    if (!ARRAY_RESERVE(rows, content.length + 1)) {
        return maze_set_memory_error(parser->context->error);
    }
    assert(rows->items != NULL);
    char *bytes = rows->items + rows->count;
    const StringView decoded =
        sv_trim_end((StringView){bytes, maze_decode_string_escapes(content, bytes)}, CHAR_NEWLINE);
    parser->has_multiline_string |= sv_contains_char(decoded, '\n');
    bytes[decoded.length] = '\n';
    rows->count += decoded.length + 1;
    parser->last_string_line = input->location.line;
    input_skip_bytes(input, length);

    /* Without brackets, the list continues only while each line is one quoted row. */
    if (parser->depth == 0) {
        const StringView rest = sv_trim_start(input->buffered, CHAR_BLANK | CHAR_SEPARATOR);
        const bool has_next_row =
            sv_starts_with_class(rest, CHAR_NEWLINE) &&
            sv_starts_with_class(sv_trim_start(rest, CHAR_BLANK | CHAR_NEWLINE), CHAR_QUOTE);
        parser->is_list_complete = parser->has_multiline_string || !has_next_row;
    }
    return true;
}

/* Returns the length of the row of cells at the start of the input. An inner list is one row, even
 * if it spans lines. In the outer list, a newline or a semicolon may end a row too.
 *
 * The terminator is found by a byte search, and the row is lexed only if it may have a comment. So
 * the row stays one run for the token cache, even if its cells are quoted. */
static size_t find_row_length_and_erase_comments(LiteralParser *parser, StringView item)
{
    Input *input = parser->input;
    const OpenBracket *bracket = &parser->brackets[parser->depth];
    char terminators[] = {bracket->closing_char, '\0', '\0', '\0'};
    if (bracket->level == LIST_LEVEL) {
        terminators[1] = '\n';
        terminators[2] = maze_sv_count_fields(sv_prefix_before_char(item, ';')) > 1 ? ';' : '\0';
    }

    size_t length = 0;
    size_t lexed_length = 0;
    for (;;) {
        const StringView piece = maze_input_peek_until(input, length, terminators);
        const bool has_call = bracket->closing_char == ')' && sv_contains_char(piece, '(');
        length += piece.length;
        if (!parser->is_comment_free && maze_may_contain_comment(piece)) {
            while (lexed_length < length) {
                lex_token_and_erase_comment(parser, &lexed_length);
            }
        }
        /* Continue if the terminator was in a comment, or closes a call such as np.int64(1). */
        const char terminator = sv_get_char(input->buffered, length);
        if (terminator != ' ' && !(terminator == ')' && has_call)) {
            return length;
        }
        length++;
    }
}

static bool parse_cell_row(LiteralParser *parser, StringView item)
{
    LoadContext *context = parser->context;
    const size_t length = find_row_length_and_erase_comments(parser, item);
    if (length == parser->input->buffered.length) {
        return report_unclosed_bracket_or_quote(parser, parser->brackets[parser->depth].location);
    }
    if (!check_row_nesting_and_count_row(parser, false)) {
        return false;
    }
    SourceSpan row = maze_input_consume_bytes(parser->input, length);
    input_reset_read_limit_counter(parser->input);
    parser->lexer.previous_kind = LITERAL_CELL_RUN;

    /* In [1011] and ["#.#"], each character is a cell. [1.0] is one cell, and so is the tile number
     * [1011] under --open. */
    const StringView content = sv_trim(row.text, CHAR_DELIMITER | CHAR_NEWLINE);
    const bool is_packed = context->config.mode != SYMBOLS_OPEN_LIST && content.length > 0 &&
                           !sv_contains_class(content, CHAR_PUNCTUATION) &&
                           !sv_contains_char(content, '\\') &&
                           !maze_is_field_single_cell(&context->config, content);
    if (is_packed) {
        parser->has_packed_row = true;
        row = span_get_subspan(row, content);
    }
    const bool is_split = is_packed ? maze_split_characters_to_symbol_ids(&context->splitter, &row)
                                    : maze_split_fields_to_symbol_ids(&context->splitter, &row);
    return is_split && maze_builder_add_row(&context->builder, row);
}

/* Matches dtype=int in array([[0, 1]], dtype=int). */
static bool starts_with_keyword_argument(StringView item)
{
    const size_t name_length = maze_get_identifier_length(item);
    return name_length > 0 && sv_starts_with(sv_skip_bytes_then_blanks(item, name_length), "=");
}

static bool parse_list_item(LiteralParser *parser)
{
    const OpenBracket *bracket = &parser->brackets[parser->depth];
    const bool is_in_row = bracket->level == ROW_LEVEL;

    /* A comma at the start of a row is not skipped, because it follows an empty field. */
    const StringView item =
        skip_whitespace_and_comments_to_item(parser, is_in_row ? 0 : CHAR_SEPARATOR);
    if (item.length == 0) {
        return report_unclosed_bracket_or_quote(parser, bracket->location);
    }
    if (item.bytes[0] == bracket->closing_char) {
        skip_token_and_update_lexer_state(parser, LITERAL_CLOSE, 1);
        parser->is_list_complete = --parser->depth == 0;
        return true;
    }
    if (starts_with_list(item)) {
        return consume_and_push_open_bracket(parser, item);
    }
    /* A string of one cell, such as "#", is a row only after other rows or outside all brackets. */
    if (!is_in_row && sv_starts_with_class(item, CHAR_QUOTE) &&
        (parser->depth == 0 || parser->string_rows.count > 0 ||
         starts_with_row_string(&parser->context->config, item))) {
        return parse_string_row(parser);
    }
    if (parser->depth == 0 || sv_starts_with_class(item, CHAR_CLOSE_BRACKET)) {
        return report_invalid_row_list_item(parser, parser->input->location);
    }
    if (bracket->closing_char == ')' && parser->row_count > 0 &&
        starts_with_keyword_argument(item)) {
        consume_to_item_end(parser, 0);
        return true;
    }
    return parse_cell_row(parser, item);
}

/* Reads the collected strings as the lines of a file, so that they can have any row format. */
static bool read_collected_strings_as_grid(const LiteralParser *parser)
{
    const size_t line_count = parser->last_string_line + 1 - parser->first_string_line;
    Input input;
    SampleRows sample;
    maze_input_open(&input, NULL,
                    (StringView){parser->string_rows.items, parser->string_rows.count});
    maze_input_set_text_mode(&input);
    maze_sample_nonblank_lines_as_rows(&input, &sample);
    input.location.line = parser->first_string_line;
    input.is_line_number_fixed = parser->has_multiline_string || line_count != parser->row_count;
    maze_read_grid_rows(parser->context, &input, &sample, ROW_SOURCE_STRINGS);
    return maze_input_close_and_propagate_error(&input, parser->context->error);
}

static bool parse_list(LiteralParser *parser)
{
    while (!parser->is_list_complete) {
        if (!parse_list_item(parser)) {
            return false;
        }
    }
    return parser->string_rows.count == 0 || read_collected_strings_as_grid(parser);
}

static bool report_list_without_row_boundaries(const LiteralParser *parser)
{
    return maze_set_input_error(parser->context->error, parser->brackets[1].location,
                                "this list of cells does not show where its rows end",
                                "put each row in brackets");
}

/* Checks a list in braces against the dimensions of its C declaration. */
static bool check_declared_dimensions(const LiteralParser *parser)
{
    const ArrayDimensions *declared = &parser->context->metadata.dimensions;
    if (declared->count == 0 || parser->brackets[1].closing_char != '}' ||
        parser->has_multiline_string) {
        return true;
    }
    const size_t column_count = parser->context->maze->column_count;
    const bool has_strings = parser->string_rows.count > 0 || parser->has_packed_row;
    const bool is_flat = parser->row_level == LIST_LEVEL && !has_strings;

    if (declared->count > 1 && is_flat && parser->row_count == 1 && declared->sizes[0] == 0 &&
        declared->sizes[1] == 0) {
        return report_list_without_row_boundaries(parser);
    }

    const char *unit = "rows";
    size_t actual = parser->row_count;
    long expected = declared->sizes[0];
    if (declared->count == 1 && is_flat) {
        unit = "cells";
        actual *= column_count;
    } else if (expected == 0 || expected == (long)actual) {
        /* A character array may be longer than its string. */
        unit = "columns";
        actual = column_count;
        expected = has_strings && declared->sizes[1] > (long)actual ? 0 : declared->sizes[1];
    }
    return expected == 0 || expected == (long)actual ||
           maze_set_input_error(
               parser->context->error, AT_LINE(declared->line),
               FORMAT("the array is declared with %s %s, but its initializer has %zu",
                      maze_format_integer(expected).text, unit, actual),
               is_flat ? "put each row in braces or on a line of its own"
                       : "correct the dimensions or the rows");
}

/* ---- Objects ---- */

/* A C initializer begins with a brace too, but no key follows it. */
static bool is_at_object(LiteralParser *parser)
{
    if (sv_get_char(skip_whitespace_and_comments_to_item(parser, 0), 0) != '{') {
        return false;
    }
    size_t offset = 1;
    return scan_object_key_and_colon(parser, &offset) > 0;
}

/* The key does not suffice: "map": "level one" and "maze": 7 are not grids. */
static bool is_grid_member(const SymbolConfig *config, StringView key, StringView value)
{
    if (!maze_sv_equals_any_keyword(key, "grid maze matrix map")) {
        return false;
    }
    if (!sv_starts_with_class(value, CHAR_QUOTE)) {
        return sv_starts_with_any_char(skip_call_name(value), "[(");
    }
    const StringView content = maze_get_string_literal_content(value);
    return maze_contains_escaped_newline(content) ||
           !maze_contains_non_cell_word(config, sv_prefix_before_char(content, '\\'));
}

static bool parse_grid_or_metadata_member(LiteralParser *parser)
{
    LoadContext *context = parser->context;
    Input *input = parser->input;
    size_t value_offset = 0;
    const size_t key_length = scan_object_key_and_colon(parser, &value_offset);
    if (key_length == 0) {
        return maze_set_input_error(context->error, input->location,
                                    "this member of the object has no colon", NO_HINT);
    }
    const StringView value_prefix = peek_next_item_from_offset(parser, &value_offset, 0);
    const StringView key = sv_trim(sv_get_prefix(input->buffered, key_length), CHAR_PUNCTUATION);

    if (!is_grid_member(&context->config, key, value_prefix)) {
        const SourceSpan member = consume_to_item_end(parser, value_offset);
        const StringView value = sv_remove_prefix(member.text, value_offset);
        if (sv_starts_with_class(value, CHAR_QUOTE) &&
            !is_string_terminated(value, maze_get_string_literal_content(value))) {
            return report_unclosed_bracket_or_quote(parser,
                                                    maze_span_locate_byte(member, value.bytes));
        }
        return maze_metadata_parse_object_member(&context->metadata, &context->config, member,
                                                 value, context->error);
    }
    if (parser->is_list_complete) {
        return maze_set_input_error(context->error, input->location,
                                    FORMAT("%s is a second grid in this object",
                                           maze_quote_and_escape_text_prefix(key).text),
                                    "keep one");
    }
    maze_input_consume_bytes(input, value_offset);
    if (!parse_list(parser)) {
        return false;
    }
    /* In {"grid": [0, 1, 0, 0], "width": 2}, one flat list holds several rows. */
    if (parser->row_count == 1 && parser->row_level == LIST_LEVEL &&
        parser->string_rows.count == 0) {
        return report_list_without_row_boundaries(parser);
    }
    return true;
}

static bool parse_object(LiteralParser *parser)
{
    const SourceLocation location = parser->input->location;
    skip_token_and_update_lexer_state(parser, LITERAL_OPEN, 1);
    for (;;) {
        const StringView item = skip_whitespace_and_comments_to_item(parser, CHAR_SEPARATOR);
        if (item.length == 0) {
            return report_unclosed_bracket_or_quote(parser, location);
        }
        if (item.bytes[0] == '}') {
            break;
        }
        if (!parse_grid_or_metadata_member(parser)) {
            return false;
        }
    }
    skip_token_and_update_lexer_state(parser, LITERAL_CLOSE, 1);
    return parser->is_list_complete ||
           maze_set_input_error(parser->context->error, location, "this object holds no grid",
                                "put it under grid, maze, matrix or map");
}

/* ---- The text after the literal ---- */

/* A line such as "### #" next to a list of strings may be a row that lacks its quotes. */
static bool check_no_unquoted_row(const LiteralParser *parser)
{
    const LoadContext *context = parser->context;
    if (parser->string_rows.count > 0 &&
        context->unquoted_row_width == context->maze->column_count) {
        return maze_set_input_error(context->error, AT_LINE(context->unquoted_row_line),
                                    "this line is as wide as the strings, so it may be a row",
                                    "put it in quotes or, if it is text, begin it with //");
    }
    return true;
}

/* A block comment that begins in the rest of the line is erased to its end. */
static void erase_comments_to_line_end(LiteralParser *parser)
{
    size_t offset = 0;
    LiteralTokenKind kind = LITERAL_END;
    do {
        kind = lex_token_and_erase_comment(parser, &offset).kind;
    } while (kind != LITERAL_NEWLINE && kind != LITERAL_END);
}

static bool read_metadata_lines_after_literal(LiteralParser *parser)
{
    LoadContext *context = parser->context;

    /* In MATLAB and Julia, [1 0; 0 0]' is the transpose. */
    if (input_peek_char(parser->input) == '\'') {
        return maze_set_input_error(context->error, parser->input->location,
                                    "this quote may swap the rows and the columns",
                                    "remove it, and write the rows as they are meant");
    }
    erase_comments_to_line_end(parser);
    SourceSpan line;
    while (maze_input_consume_line(parser->input, &line)) {
        SourceSpan unexpected;
        if (line.location.column == 1 &&
            maze_line_starts_list_object_or_string(&context->config, line.text)) {
            unexpected = span_get_subspan(line, sv_trim_start(line.text, CHAR_DELIMITER));
        } else if (!maze_parse_metadata_line_outside_maze(context, line, &unexpected)) {
            return false;
        }
        if (unexpected.text.length > 0) {
            return maze_set_input_error(
                context->error, unexpected.location,
                FORMAT("%s follows the end of the maze",
                       maze_quote_and_escape_text_prefix(unexpected.text).text),
                "remove it, or put each maze on a line of its own and try --batch");
        }
        if (!check_no_unquoted_row(parser)) {
            return false;
        }
    }
    return true;
}

bool maze_read_literal(LoadContext *context)
{
    Input *input = context->input;
    LiteralParser parser = {
        .context = context, .input = input, .lexer = {.config = &context->config}};
    parser.is_comment_free = input->is_at_eof && !maze_may_contain_comment(input->buffered);
    const StringView line =
        sv_prefix_before_char(sv_get_prefix(input->buffered, LINE_PREFIX_BYTES), '\n');
    const SourceSpan declaration = {sv_get_text_before(line, skip_declaration(line)),
                                    input->location};
    if (declaration.text.length > 0) {
        /* What looks like an element type may be a call, as in Mathematica's Transpose[...]. */
        StringView type = sv_suffix_after_last_char(declaration.text, '=');
        type = sv_suffix_after_last_char(type, ':');
        type = sv_suffix_after_last_char(type, ' ');
        if (!maze_check_call_is_not_matrix_transform(type, declaration.location, context->error)) {
            return false;
        }
        maze_metadata_record_array_declaration(&context->metadata, declaration);
        input_skip_bytes(input, declaration.text.length);
    }

    const bool is_parsed = is_at_object(&parser)
                               ? parse_object(&parser)
                               : parse_list(&parser) && check_declared_dimensions(&parser);
    const bool ok =
        is_parsed && check_no_unquoted_row(&parser) && read_metadata_lines_after_literal(&parser);
    free(parser.string_rows.items);
    return ok;
}

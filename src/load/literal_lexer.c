/* Splits a bracketed literal into tokens. The list parser, the object parser and the batch splitter
 * all use it, so they agree on strings, comments and brackets. */
#include "literal_lexer.h"

#include <assert.h>

#include "util/scan.h"

enum {
    COMMENT_PREFIX_BYTES = 256 /* decide whether a '#' begins a comment; keeps lexing linear */
};

/* ---- Comments ---- */

/* Returns the index after the first block comment terminator at or after `index`, or 0. */
static size_t find_block_comment_end(StringView text, size_t index)
{
    for (; index + 1 < text.length; index++) {
        if (text.bytes[index] == '*' && text.bytes[index + 1] == '/') {
            return index + strlen("*/");
        }
    }
    return 0;
}

bool maze_is_unterminated_block_comment(StringView text)
{
    return sv_starts_with(text, "/*") && find_block_comment_end(text, strlen("/*")) == 0;
}

static bool starts_with_empty_comment(StringView text)
{
    const StringView rest = sv_skip_bytes_then_blanks(text, 1);
    return sv_get_char(text, 0) == '#' && (rest.length == 0 || rest.bytes[0] == '\n');
}

/* `body` follows a '#'. Matches the rest of "#.#" or "###],", whose opening bracket is missing. */
static bool comment_resembles_row(StringView body)
{
    const bool has_wall = sv_contains_char(body, '#');
    const bool has_dot = sv_contains_char(body, '.');
    return maze_sv_contains_only(body, "#.SE ,;\t)]}") &&
           (sv_contains_class(body, CHAR_CLOSE_BRACKET) ? has_wall || has_dot
                                                        : has_wall && has_dot);
}

/* `text` begins with '#', which is also the most common wall symbol. */
static bool is_hash_comment(const SymbolConfig *config, StringView text, CommentContext context)
{
    const char second = sv_get_char(text, 1);
    if (context != COMMENT_OUTSIDE_CELLS &&
        char_has_class(second, CHAR_SEPARATOR | CHAR_CLOSE_BRACKET)) {
        return false;
    }
    if (context == COMMENT_AFTER_CELL &&
        (second != ' ' || !char_has_class(sv_get_char(text, 2), CHAR_LETTER))) {
        return false;
    }

    /* An escape such as \n indicates a row string that lacks its opening quote, not a word. */
    const StringView line = sv_prefix_before_char(sv_get_prefix(text, COMMENT_PREFIX_BYTES), '\n');
    if (maze_contains_non_cell_word(config, sv_prefix_before_char(line, '\\'))) {
        return true;
    }
    const StringView body = sv_skip_bytes_then_blanks(line, 1);
    if (sv_starts_with_class(body, CHAR_OPEN_BRACKET)) {
        return true;
    }
    if (char_has_class(second, CHAR_BLANK) && sv_starts_with_class(body, CHAR_QUOTE)) {
        const StringView string = sv_skip_bytes_then_blanks(text, 1);
        return is_string_terminated(string, maze_get_string_literal_content(string));
    }
    if (context == COMMENT_OUTSIDE_CELLS) {
        return !comment_resembles_row(body) && !char_has_class(second, CHAR_QUOTE);
    }
    /* Zeros alone may be the open cells of a row that lacks its quotes. */
    return context == COMMENT_AFTER_VALUE && maze_sv_contains_only(body, "0123456789x-=, \t") &&
           (body.length == 0 || !maze_sv_contains_only(body, "0 "));
}

size_t maze_get_comment_length(const SymbolConfig *config, StringView text, CommentContext context)
{
    if (sv_starts_with(text, "/*")) {
        const size_t end = find_block_comment_end(text, strlen("/*"));
        return end > 0 ? end : text.length;
    }
    const bool is_line_comment = sv_get_char(text, 0) == '#'
                                     ? is_hash_comment(config, text, context)
                                     : sv_starts_with(text, "//");
    return is_line_comment ? sv_find_char(text, '\n') : 0;
}

bool maze_may_contain_comment(StringView cells)
{
    if (sv_contains_char(cells, '/')) {
        return true;
    }
    const size_t first = sv_find_char(cells, '#');
    if (first == cells.length) {
        return false;
    }
    /* A '#' before a quote or a comma is a wall, and a row writes all its walls alike. The loop has
     * no early exit, so that it is vectorized. */
    const char after_wall = cells.bytes[first + 1];
    char differences = char_has_class(after_wall, CHAR_QUOTE | CHAR_SEPARATOR) ? 0 : 1;
    for (size_t i = first; i < cells.length; i++) {
        const char mask = (char)(cells.bytes[i] == '#' ? -1 : 0);
        differences = (char)(differences | ((cells.bytes[i + 1] ^ after_wall) & mask));
    }
    return differences != 0;
}

/* Returns true if the bare '#' lines at the start of `text` precede a comment or a row in brackets
 * or quotes, and so cannot be cells. */
static bool is_empty_comment_before_row_or_comment(const SymbolConfig *config, StringView text)
{
    text = sv_get_prefix(text, COMMENT_PREFIX_BYTES);
    while (starts_with_empty_comment(text)) {
        text = sv_trim_start(sv_remove_prefix(text, 1), CHAR_BLANK | CHAR_NEWLINE);
    }
    return sv_starts_with_class(text, CHAR_OPEN_BRACKET | CHAR_QUOTE) ||
           maze_get_comment_length(config, text, COMMENT_BEFORE_CELLS) > 0;
}

/* Returns the length of the comment that is the lexer's next token, or 0. */
static size_t get_next_comment_token_length(const LiteralLexer *lexer)
{
    const StringView text = lexer->rest;
    CommentContext context = COMMENT_BEFORE_CELLS;
    if (lexer->previous_kind == LITERAL_CLOSE) {
        context = COMMENT_OUTSIDE_CELLS;
    } else if (lexer->previous_kind == LITERAL_STRING || lexer->previous_kind == LITERAL_SCALAR) {
        context = COMMENT_AFTER_VALUE;
    } else if (starts_with_empty_comment(text) &&
               (lexer->is_after_comment ||
                is_empty_comment_before_row_or_comment(lexer->config, text))) {
        return sv_find_char(text, '\n');
    }
    return maze_get_comment_length(lexer->config, text, context);
}

bool maze_lexer_is_at_comment(const LiteralLexer *lexer)
{
    return get_next_comment_token_length(lexer) > 0;
}

/* ---- Tokens ---- */

/* Returns the length of the LITERAL_CELL_RUN or LITERAL_SCALAR at the start of lexer->rest. */
static size_t get_unquoted_token_length(const LiteralLexer *lexer, LiteralTokenKind kind)
{
    const StringView text = lexer->rest;
    const bool is_scalar = kind == LITERAL_SCALAR;
    const char *const terminators = is_scalar ? "[]{}()\"':;\n#/," : "[]{}()\"':;\n#/";
    const CommentContext context = is_scalar ? COMMENT_AFTER_VALUE : COMMENT_AFTER_CELL;

    /* strcspn() is several times as fast as a loop over the bytes. */
    for (size_t length = 1; length < text.length; length++) {
        length = min_size(length + strcspn(text.bytes + length, terminators), text.length);
        const StringView rest = sv_remove_prefix(text, length);
        if (!sv_starts_with_any_char(rest, "#/")) {
            return length;
        }
        /* In packed cells such as "a//b", the marker is two cells. */
        const bool is_packed =
            sv_starts_with(rest, "//") &&
            !char_has_class(text.bytes[length - 1], CHAR_DELIMITER | CHAR_DIGIT) &&
            !char_has_class(sv_get_char(rest, 2), CHAR_BLANK);
        if (!is_packed && maze_get_comment_length(lexer->config, rest, context) > 0) {
            return length;
        }
    }
    return text.length;
}

static size_t get_json_scalar_length(StringView text)
{
    size_t length = 1;
    while (length < text.length && text.bytes[length] != ':' &&
           !char_has_class(text.bytes[length], CHAR_PUNCTUATION)) {
        length++;
    }
    return length;
}

static inline LiteralToken consume_token(LiteralLexer *lexer, LiteralTokenKind kind, size_t length)
{
    if (kind == LITERAL_COMMENT) {
        lexer->is_after_comment = true;
    } else if (kind != LITERAL_SEPARATOR && kind != LITERAL_NEWLINE) {
        lexer->previous_kind = kind;
        lexer->is_after_comment = false;
    }
    return (LiteralToken){.kind = kind, .text = sv_consume_bytes(&lexer->rest, length)};
}

/* Returns the kind of a one-byte token, or LITERAL_END if `byte` is not one. */
static inline LiteralTokenKind classify_punctuation(char byte)
{
    static const uint8_t kinds[UINT8_MAX + 1] = {
        ['['] = LITERAL_OPEN,      ['{'] = LITERAL_OPEN,      ['('] = LITERAL_OPEN,
        [']'] = LITERAL_CLOSE,     ['}'] = LITERAL_CLOSE,     [')'] = LITERAL_CLOSE,
        [','] = LITERAL_SEPARATOR, [';'] = LITERAL_SEPARATOR, [':'] = LITERAL_COLON,
        ['\n'] = LITERAL_NEWLINE};
    return (LiteralTokenKind)kinds[(unsigned char)byte];
}

/* Consumes a string, a comment or unquoted text. */
static inline LiteralToken consume_string_comment_or_unquoted_token(LiteralLexer *lexer)
{
    const StringView text = lexer->rest;
    if (lexer->is_in_block_comment) {
        const size_t end = find_block_comment_end(text, 0);
        lexer->is_in_block_comment = end == 0;
        return consume_token(lexer, LITERAL_COMMENT, end > 0 ? end : text.length);
    }
    const char first = text.bytes[0];
    if (first == '"' || (first == '\'' && lexer->config != NULL)) {
        const StringView content = maze_get_string_literal_content(text);
        const bool is_terminated = is_string_terminated(text, content);
        LiteralToken token =
            consume_token(lexer, LITERAL_STRING, content.length + (is_terminated ? 2 : 1));
        token.is_unterminated = !is_terminated;
        return token;
    }
    if (lexer->config == NULL) {
        return consume_token(lexer, LITERAL_SCALAR, get_json_scalar_length(text));
    }
    const size_t comment_length =
        first == '#' || first == '/' ? get_next_comment_token_length(lexer) : 0;
    if (comment_length > 0) {
        lexer->is_in_block_comment = maze_is_unterminated_block_comment(text);
        return consume_token(lexer, LITERAL_COMMENT, comment_length);
    }
    const LiteralTokenKind kind =
        lexer->previous_kind == LITERAL_COLON ? LITERAL_SCALAR : LITERAL_CELL_RUN;
    return consume_token(lexer, kind, get_unquoted_token_length(lexer, kind));
}

static inline LiteralToken lex_next_token(LiteralLexer *lexer)
{
    while (lexer->rest.length > 0) {
        const LiteralTokenKind kind = classify_punctuation(lexer->rest.bytes[0]);
        if (kind != LITERAL_END && !lexer->is_in_block_comment) {
            return consume_token(lexer, kind, 1);
        }
        if (!char_has_class(lexer->rest.bytes[0], CHAR_BLANK)) {
            return consume_string_comment_or_unquoted_token(lexer);
        }
        lexer->rest = sv_trim_start(lexer->rest, CHAR_BLANK);
    }
    return (LiteralToken){.kind = LITERAL_END, .text = lexer->rest};
}

LiteralToken maze_lexer_next_token(LiteralLexer *lexer)
{
    return lex_next_token(lexer);
}

static size_t update_bracket_depth(size_t depth, LiteralTokenKind kind)
{
    if (kind == LITERAL_OPEN) {
        return depth + 1;
    }
    return kind == LITERAL_CLOSE && depth > 0 ? depth - 1 : depth;
}

/* Fast path that visits only brackets and strings. Returns true if `line` ends by closing its last
 * open bracket, and has no comment marker outside strings. */
static bool has_balanced_brackets_and_no_comment(StringView line)
{
    size_t depth = 0;
    LiteralTokenKind kind = LITERAL_END;
    while (line.length > 0) {
        kind = classify_punctuation(line.bytes[0]);
        depth = update_bracket_depth(depth, kind);
        size_t length = 1;
        if (sv_starts_with_class(line, CHAR_QUOTE)) {
            length = maze_get_string_literal_content(line).length + strlen("''");
        } else if (!sv_starts_with_class(line, CHAR_PUNCTUATION)) {
            length = strcspn(line.bytes, "[]{}()\"'\n#/");
        }
        if (length == 0) {
            return false;
        }
        line = sv_trim_start(sv_remove_prefix(line, length), CHAR_BLANK | CHAR_SEPARATOR);
    }
    return kind == LITERAL_CLOSE && depth == 0;
}

size_t maze_lexer_track_bracket_depth(LiteralLexer *lexer, StringView line, size_t depth)
{
    assert(lexer->config != NULL);
    lexer->rest = line;
    if (depth == 0 && !lexer->is_in_block_comment && has_balanced_brackets_and_no_comment(line)) {
        consume_token(lexer, LITERAL_CLOSE, line.length);
        return 0;
    }
    while (lexer->rest.length > 0) {
        depth = update_bracket_depth(depth, lex_next_token(lexer).kind);
    }
    return depth;
}

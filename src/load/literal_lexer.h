/* The lexer for bracketed literals (JSON, Python, C, Julia, MATLAB), and the definition of a
 * comment. */
#ifndef MAZE_LITERAL_LEXER_H
#define MAZE_LITERAL_LEXER_H

#include "symbols.h"

typedef enum {
    LITERAL_END,
    LITERAL_OPEN,      /* ( [ { */
    LITERAL_CLOSE,     /* ) ] } */
    LITERAL_STRING,    /* includes the quotes; an unterminated string ends at the newline */
    LITERAL_SEPARATOR, /* , ; */
    LITERAL_COLON,
    LITERAL_SCALAR,   /* the unquoted value after a colon */
    LITERAL_CELL_RUN, /* any other unquoted text with its commas, such as "1, 0, 1" or a name */
    LITERAL_COMMENT,  /* excludes the terminating newline */
    LITERAL_NEWLINE
} LiteralTokenKind;

typedef struct {
    LiteralTokenKind kind;
    StringView text;
    bool is_unterminated; /* a string without its closing quote */
} LiteralToken;

/* Zero-initialize all members but `config` and `rest`. To lex a text in pieces that end at
 * newlines, assign each piece to `rest`. */
typedef struct {
    /* Distinguishes a '#' comment from a '#' wall. If it is not NULL, a newline or NUL must follow
     * `rest` in memory. NULL selects JSON: there are no comments and no single-quoted strings, and
     * every unquoted word is a LITERAL_SCALAR. */
    const SymbolConfig *config;
    StringView rest;
    LiteralTokenKind previous_kind; /* ignoring separators, comments and newlines */
    bool is_after_comment;          /* a comment follows that previous token */
    bool is_in_block_comment;
} LiteralLexer;

/* Skips spaces and tabs, and consumes one token. maze_get_string_literal_content() and
 * maze_decode_string_escapes() decode a LITERAL_STRING. */
LiteralToken maze_lexer_next_token(LiteralLexer *lexer);

/* Lexes all of `line`, before which `depth` brackets are open, and returns the new depth. Not for
 * JSON. */
size_t maze_lexer_track_bracket_depth(LiteralLexer *lexer, StringView line, size_t depth);

/* Returns true if a comment begins at the first byte of lexer->rest. Not for JSON. */
bool maze_lexer_is_at_comment(const LiteralLexer *lexer);

/* Where a comment marker occurs. The less likely a cell is there, the more texts that begin with
 * '#' are comments. Each context accepts all that the contexts before it accept. */
typedef enum {
    COMMENT_AFTER_CELL,   /* "# top": a space, a letter, and a word on the line */
    COMMENT_BEFORE_CELLS, /* any line with a word, and a commented-out row such as "# [1, 0]" */
    COMMENT_AFTER_VALUE,  /* after a string or a scalar: also "#", "# 12" and "# ---" */
    COMMENT_OUTSIDE_CELLS /* after a closing bracket: all but a damaged row such as "#.#]" */
} CommentContext;

/* Returns the length of the line comment or block comment at the start of `text`, or 0. An
 * unterminated block comment extends to the end of `text`. */
size_t maze_get_comment_length(const SymbolConfig *config, StringView text, CommentContext context);

/* Returns true if `text` begins with "/" "*" and has no matching terminator. */
bool maze_is_unterminated_block_comment(StringView text);

/* A fast, conservative filter: returns false only if no comment begins inside `cells`. One byte
 * after `cells` must be readable. */
bool maze_may_contain_comment(StringView cells);

#endif

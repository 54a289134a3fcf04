/* Splits the text of an answer into lines of tokens: words, numbers, cells and moves. */
#ifndef MAZE_GRADE_LEXER_H
#define MAZE_GRADE_LEXER_H

#include "keywords.h"
#include "util/scan.h"

enum {
    NO_NUMBER = -1,
    MAX_LINE_TOKENS = 160 /* a longer line is returned in several chunks */
};

typedef enum {
    TOKEN_WORD,
    TOKEN_MOVES,    /* "left", "RRD" or ">>v" */
    TOKEN_LETTERS,  /* "RRD" or "dull"; the lexer resolves it to TOKEN_MOVES or TOKEN_WORD */
    TOKEN_INTEGER,  /* 2 or 2.0e+00 */
    TOKEN_FRACTION, /* any other number */
    TOKEN_CELL,
    TOKEN_CELL_PART,      /* a key, or the second number, of a bare cell such as "row 3 col 4" */
    TOKEN_MALFORMED_CELL, /* (-1.5,7) */
    TOKEN_EMPTY_LIST,
    TOKEN_COLON
} TokenKind;

/* The punctuation before a token. Of several kinds, the greatest counts. */
typedef enum {
    SEPARATOR_SPACE,
    SEPARATOR_OTHER, /* such as a hyphen */
    SEPARATOR_PARENTHESIS,
    SEPARATOR_COMMA,
    SEPARATOR_ARROW,
    SEPARATOR_BAR,
    SEPARATOR_SEMICOLON, /* also the comma between two members of an object */
    SEPARATOR_PERIOD,
    SEPARATOR_QUESTION_MARK
} SeparatorKind;

/* How a move or a cell is written. A route uses only one notation. */
typedef enum {
    NOTATION_NONE = 0,
    NOTATION_UDLR = 1,
    NOTATION_NSWE = 2,
    NOTATION_ARROWS = 4,
    NOTATION_WORDS = 8, /* is added to the first two, for "right" or "east" */
    NOTATION_CELLS = 16,
    NOTATION_BARE_CELLS = 32
} Notation;

typedef struct {
    TokenKind kind;
    SeparatorKind separator;
    StringView text;
    unsigned classes; /* WordClass bits */
    long number;

    unsigned notation; /* Notation bits */
    CoordinatePair cell;
    char key;               /* as in ParsedPair */
    bool may_be_other_text; /* it may only resemble a move or a cell */
} Token;

typedef struct {
    Token items[MAX_LINE_TOKENS];
    size_t count;
    bool begins_line, ends_line; /* both are true unless this is a chunk of a long line */
    long item_number;            /* of a leading "3." or "3)", which is not a token; or NO_NUMBER */
    SeparatorKind final_separator; /* after the last token */
} TokenLine;

/* Zero-initialize all members but the first two. */
typedef struct {
    StringView rest;
    bool allows_diagonals;
    bool is_inside_line;
    char previous_byte;
    SeparatorKind separator; /* since the last token */
    size_t arrow_length;     /* of the prefix of `rest` in which ^ v < > are moves */
} Lexer;

/* Consumes one line, or one chunk of it. A cell in brackets may span several lines. */
void maze_lex_line(Lexer *lexer, TokenLine *line);

/* Writes one orthogonal MazeDirection for each letter or direction word of a TOKEN_MOVES, and
 * returns their count. `moves` must have token->text.length elements. */
size_t maze_decode_moves(const Token *token, uint8_t *moves);
/* Returns true if `word` would be a sequence of moves but for one letter, as RRXD would. */
bool maze_is_mistyped_moves(StringView word);

static inline bool token_has_class(const Token *token, unsigned classes)
{
    return (token->classes & classes) != 0;
}

/* Returns true for any word but a connective such as "then", which may occur inside a list. */
static inline bool token_is_prose(const Token *token)
{
    return token->kind == TOKEN_WORD && !token_has_class(token, WORD_CONNECTIVE);
}

static inline bool token_is_uppercase(const Token *token)
{
    return !sv_has_any_bits(token->text, LOWERCASE_BITS);
}

static inline bool token_is_number(const Token *token)
{
    return token->kind == TOKEN_INTEGER || token->kind == TOKEN_FRACTION;
}

static inline bool token_is_single_move(const Token *token)
{
    return token->kind == TOKEN_MOVES &&
           ((token->notation & NOTATION_WORDS) || token->text.length == 1);
}

/* `token` is a TOKEN_MOVES. */
static inline size_t token_count_moves(const Token *token)
{
    return token_is_single_move(token) ? 1 : token->text.length;
}

static inline bool token_follows_list_separator(const Token *token)
{
    return token->separator >= SEPARATOR_COMMA && token->separator <= SEPARATOR_SEMICOLON;
}

static inline const char *token_get_end(const Token *token)
{
    return token->text.bytes + token->text.length;
}

#endif

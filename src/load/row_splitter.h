/* Splits the text of a row into symbol ids. */
#ifndef MAZE_ROW_SPLITTER_H
#define MAZE_ROW_SPLITTER_H

#include "symbols.h"

#define EMPTY_FIELD_MESSAGE "an empty field precedes this cell"
#define EMPTY_FIELD_HINT "fill it in, or remove its separator"

typedef struct {
    char *items;
    size_t count, capacity;
} CharList;

/* The exact text of a cell, with the delimiter before it. */
typedef struct {
    char bytes[CELL_VALUE_SIZE];
    size_t length;
    uint64_t prefix;      /* the first eight bytes */
    uint64_t prefix_mask; /* the bytes of `prefix` that are in use */
    char symbol_id;
} CachedToken;

/* Most rows repeat two tokens, such as ", 1" and ", 0". Each is parsed once, and later cells are
 * only compared with it. */
typedef struct {
    CachedToken older, newer;
} TokenCache;

/* If `text` is empty or longer than CELL_VALUE_SIZE, the token matches nothing. */
CachedToken maze_make_cached_token(StringView text, char symbol_id);

/* Consumes cached tokens from `text`, writes their ids to every `stride`-th byte of `ids`, and
 * returns their count. The eight bytes after `text` must be readable. */
size_t maze_consume_cached_tokens(const TokenCache *cache, StringView *text, char *ids,
                                  size_t stride);

/* The owner frees ids.items. */
typedef struct {
    SymbolTable *symbols;
    MazeError *error;
    CharList ids; /* of the current row */
    TokenCache cache;
    char cached_separator; /* the separator in both cached tokens, or NUL */
} RowSplitter;

/* These replace row->text with its symbol ids, which are valid until the next call. */
bool maze_split_characters_to_symbol_ids(RowSplitter *splitter, SourceSpan *row); /* "#.#" */
bool maze_split_fields_to_symbol_ids(RowSplitter *splitter, SourceSpan *row);     /* "1, 0, 1" */

/* Returns the content of `row` if its only field is a string, as in "1,0,1", and otherwise `row`.
 */
StringView maze_unquote_row(StringView row);

/* Like sv_consume_field(), but a delimiter inside quotes belongs to the field. */
static inline StringView consume_table_field(StringView *row)
{
    for (;;) {
        *row = sv_trim_start(*row, CHAR_PUNCTUATION & ~CHAR_QUOTE);
        if (!sv_starts_with_class(*row, CHAR_QUOTE)) {
            const StringView field =
                sv_consume_bytes(row, sv_get_prefix_before_class(*row, CHAR_PUNCTUATION).length);
            *row = sv_trim_start(*row, CHAR_QUOTE); /* an apostrophe opens no string */
            return field;
        }
        const StringView content = maze_get_string_literal_content(*row);
        const bool is_terminated = is_string_terminated(*row, content);
        *row = is_terminated ? skip_string_literal(*row, content) : sv_remove_prefix(*row, 1);
        if (is_terminated && content.length > 0) {
            return content;
        }
    }
}

/* Counts the fields that consume_table_field() finds in the unquoted `row`. */
size_t maze_count_table_fields(StringView row);

/* Writes one cell for each of `pair_count` pairs of characters: "# ", " #" and "##" give '#'. */
static inline void merge_character_pairs(const char *restrict pairs, size_t pair_count,
                                         char *restrict cells)
{
    for (size_t i = 0; i < pair_count; i++) {
        const char first = pairs[2 * i];
        const char second = pairs[2 * i + 1];
        cells[i] = (char)(first == ' ' ? second : first);
    }
}

#endif

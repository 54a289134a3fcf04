/* Splits a row into characters or delimited fields, and interns each cell. A two-entry token cache
 * skips the parsing of repeated cells. */
#include "row_splitter.h"

#include <assert.h>

#include "literal_lexer.h"
#include "util/array.h"

/* ---- The token cache ---- */

CachedToken maze_make_cached_token(StringView text, char symbol_id)
{
    /* The default is one NUL byte, which does not occur in text. */
    CachedToken token = {
        .length = 1, .prefix_mask = swar_get_prefix_mask(1), .symbol_id = symbol_id};
    if (text.length > 0 && text.length <= sizeof token.bytes) {
        memcpy(token.bytes, text.bytes, text.length);
        token.length = text.length;
        token.prefix_mask = swar_get_prefix_mask(text.length);
        token.prefix = swar_load(token.bytes);
    }
    return token;
}

/* The next token is unpredictable, so it is selected by an index and not a branch. With equal
 * lengths, the next position does not depend on the comparison either. */
static inline size_t consume_cached_tokens_of_any_length(const TokenCache *cache,
                                                         bool has_equal_lengths, StringView *text,
                                                         char *ids, size_t stride)
{
    const CachedToken tokens[] = {cache->older, cache->newer};
    const size_t max_length = max_size(tokens[0].length, tokens[1].length);
    const char *const end = text->bytes + text->length;
    const char *position = text->bytes;
    size_t count = 0;
    while ((size_t)(end - position) >= max_length) {
        const uint64_t prefix = swar_load(position);
        const bool is_newer = (prefix & tokens[1].prefix_mask) == tokens[1].prefix;
        const CachedToken *token = &tokens[is_newer ? 1 : 0];
        if ((prefix & token->prefix_mask) != token->prefix) {
            break;
        }
        if (max_length > sizeof prefix && memcmp(position, token->bytes, token->length) != 0) {
            break;
        }
        ids[count * stride] = token->symbol_id;
        count++;
        const char *const after_older = position + tokens[0].length;
        const char *const after_newer = position + tokens[1].length;
        position = is_newer && !has_equal_lengths ? after_newer : after_older;
    }
    *text = (StringView){position, (size_t)(end - position)};
    return count;
}

/* Fast path for two tokens of the same length that fit in CachedToken.prefix, such as ", 1". */
static size_t consume_short_equal_length_tokens(const TokenCache *cache, StringView *text,
                                                char *ids, size_t stride)
{
    const uint64_t prefixes[] = {cache->older.prefix, cache->newer.prefix};
    const char symbol_ids[] = {cache->older.symbol_id, cache->newer.symbol_id};
    const uint64_t mask = cache->newer.prefix_mask;
    const size_t length = cache->newer.length;
    const size_t max_count = text->length / length;
    const char *position = text->bytes;
    size_t count = 0;
    for (; count < max_count; count++, position += length) {
        const uint64_t prefix = swar_load(position) & mask;
        const size_t index = prefix == prefixes[1];
        if (prefix != prefixes[index]) {
            break;
        }
        ids[count * stride] = symbol_ids[index];
    }
    *text = sv_remove_prefix(*text, count * length);
    return count;
}

size_t maze_consume_cached_tokens(const TokenCache *cache, StringView *text, char *ids,
                                  size_t stride)
{
    const size_t length = cache->newer.length;
    assert(length > 0);
    if (cache->older.length == length && length <= sizeof cache->newer.prefix) {
        return consume_short_equal_length_tokens(cache, text, ids, stride);
    }
    /* A constant argument in each call lets the compiler specialize the loop. */
    if (cache->older.length == length) {
        return consume_cached_tokens_of_any_length(cache, true, text, ids, stride);
    }
    return consume_cached_tokens_of_any_length(cache, false, text, ids, stride);
}

/* Makes `text` the newer token. The older one is that of the last different symbol with the same
 * separator, or a copy of the newer one if there is none. */
static void cache_token(RowSplitter *splitter, StringView text, char symbol_id, char separator)
{
    TokenCache *cache = &splitter->cache;
    const bool is_stale = cache->older.length == 0 || separator != splitter->cached_separator;
    if (cache->newer.symbol_id != symbol_id) {
        cache->older = cache->newer;
    }
    cache->newer = maze_make_cached_token(text, symbol_id);
    if (is_stale || cache->older.symbol_id == symbol_id) {
        cache->older = cache->newer;
    }
    splitter->cached_separator = separator;
}

static bool clear_and_reserve_symbol_id_buffer(RowSplitter *splitter, size_t max_id_count)
{
    splitter->ids.count = 0;
    return ARRAY_RESERVE(&splitter->ids, max_id_count + INPUT_PADDING) ||
           maze_set_memory_error(splitter->error);
}

/* ---- Characters ---- */

enum {
    BLOCK_BYTES = 3 /* of a character such as █ in UTF-8 */
};

/* Fast path for a row such as "█ ██ █", whose cached tokens have three bytes and one byte.
 * consume_cached_tokens_of_any_length() would wait for each length, so this tests every byte
 * position in a vectorized loop, and then compacts the matches. Returns the number of ids, or 0 if
 * the cache or the row does not fit. `ids` needs row.length bytes. */
static size_t split_row_of_ascii_and_3_byte_chars(const TokenCache *cache, StringView row,
                                                  char *restrict ids)
{
    const CachedToken ascii = cache->older.length == 1 ? cache->older : cache->newer;
    const CachedToken block = cache->older.length == 1 ? cache->newer : cache->older;
    if (ascii.length != 1 || block.length != BLOCK_BYTES) {
        return 0;
    }
    uint32_t matched_bytes = 0;
    for (size_t i = 0; i < row.length; i++) {
        const char *bytes = row.bytes + i;
        const char differences = (char)((bytes[0] ^ block.bytes[0]) | (bytes[1] ^ block.bytes[1]) |
                                        (bytes[2] ^ block.bytes[2]));
        const char block_id = (char)(differences == 0 ? block.symbol_id : '\0');
        const char ascii_id = (char)(bytes[0] == ascii.bytes[0] ? ascii.symbol_id : '\0');
        const uint8_t block_length = differences == 0 ? BLOCK_BYTES : 0;
        const uint8_t ascii_length = bytes[0] == ascii.bytes[0] ? 1 : 0;
        ids[i] = (char)(block_id | ascii_id);
        matched_bytes += (uint8_t)(block_length | ascii_length);
    }
    if (matched_bytes != row.length) {
        return 0;
    }
    size_t count = 0;
    for (size_t i = 0; i < row.length; i++) {
        const char id = ids[i];
        ids[count] = id;
        count += id != '\0' ? 1 : 0;
    }
    return count;
}

bool maze_split_characters_to_symbol_ids(RowSplitter *splitter, SourceSpan *row)
{
    /* An ASCII character is its own id. */
    if (!sv_has_any_bits(row->text, NON_ASCII_BITS)) {
        return true;
    }
    if (!clear_and_reserve_symbol_id_buffer(splitter, row->text.length)) {
        return false;
    }
    char *const ids = splitter->ids.items;
    size_t count = split_row_of_ascii_and_3_byte_chars(&splitter->cache, row->text, ids);
    StringView rest = count > 0 ? sv_from_cstr("") : row->text;
    while (rest.length > 0) {
        const StringView character = utf8_consume_char(&rest);
        const uint32_t code_point = maze_utf8_decode(character);
        if (unicode_is_bom_or_variation_selector(code_point)) {
            continue;
        }
        const char id = maze_intern_symbol(splitter->symbols, character, *row, character.bytes)->id;
        ids[count++] = id;

        /* An invalid byte is not cached, because it could match the start of a valid character. */
        cache_token(splitter, code_point == INVALID_CODE_POINT ? sv_from_cstr("") : character, id,
                    '\0');
        count += maze_consume_cached_tokens(&splitter->cache, &rest, ids + count, 1);
    }
    row->text = (StringView){ids, count};
    return true;
}

/* ---- Fields ---- */

/* The text before a field. */
typedef struct {
    char separator;        /* a comma or semicolon; else a space for any whitespace; else NUL */
    size_t boundary_count; /* of fields that it terminates: 1 for ", " and 2 for ",," */
} Delimiter;

StringView maze_unquote_row(StringView row)
{
    const StringView text = sv_trim_start(row, CHAR_BLANK);
    if (!sv_starts_with_class(text, CHAR_QUOTE)) {
        return row;
    }
    const StringView content = maze_get_string_literal_content(text);
    const StringView rest = sv_trim_start(skip_string_literal(text, content),
                                          CHAR_BLANK | CHAR_SEPARATOR | CHAR_NEWLINE);
    const bool has_more_fields =
        rest.length > 0 && rest.bytes[0] != '/' && !sv_starts_with(rest, "# ");
    return has_more_fields ? row : content;
}

size_t maze_count_table_fields(StringView row)
{
    if (!sv_contains_char(row, '"') && !sv_contains_char(row, '\'')) {
        return maze_sv_count_fields(row);
    }
    size_t count = 0;
    for (row = maze_unquote_row(row); consume_table_field(&row).length > 0;) {
        count++;
    }
    return count;
}

/* Tests whether the quote at the start of `text` opens one cell. Quotes around a whole row, as in
 * "1,0,1", are ignored. */
static bool starts_with_quoted_cell(StringView text, bool is_row_start)
{
    const StringView content = maze_get_string_literal_content(text);
    if (!is_string_terminated(text, content)) {
        return false;
    }
    return !is_row_start || content.length == 1 || !sv_contains_class(content, CHAR_PUNCTUATION) ||
           maze_unquote_row(text).length == text.length;
}

/* Consumes separators, whitespace, comments and quotes that do not enclose one cell. */
static Delimiter consume_delimiter(const SymbolConfig *config, StringView *text, bool is_row_start)
{
    Delimiter delimiter = {.separator = '\0', .boundary_count = 0};
    size_t separator_count = 0;
    size_t tab_count = 0;
    for (size_t length = 1; length > 0; *text = sv_remove_prefix(*text, length)) {
        const char byte = sv_get_char(*text, 0);
        length = 1;
        if (char_has_class(byte, CHAR_SEPARATOR)) {
            delimiter.separator = byte;
            separator_count++;
        } else if (char_has_class(byte, CHAR_BLANK | CHAR_NEWLINE)) {
            delimiter.separator = (char)(separator_count > 0 ? delimiter.separator : ' ');
            tab_count += byte == '\t' && !is_row_start; /* a leading tab is indentation */
        } else if (char_has_class(byte, CHAR_QUOTE) && sv_get_char(*text, 1) == byte) {
            delimiter.boundary_count += 2; /* "" is an empty field, like ",," */
            length = 2;
        } else if (char_has_class(byte, CHAR_QUOTE)) {
            length = starts_with_quoted_cell(*text, is_row_start) ? 0 : 1;
        } else if (byte == '#' || byte == '/') {
            length = maze_get_comment_length(config, *text, COMMENT_AFTER_CELL);
        } else {
            length = 0;
        }
    }
    /* Next to a comma or semicolon, a tab is only whitespace. */
    delimiter.boundary_count += separator_count > 0 ? separator_count : tab_count;
    return delimiter;
}

/* Validates the field at the start of `text`, a view into `row`, and the delimiter before it. */
static bool validate_field(const RowSplitter *splitter, SourceSpan row, StringView text,
                           Delimiter delimiter, char row_separator)
{
    const bool is_row_start = splitter->ids.count == 0;
    const char *message = NULL;
    const char *hint = NULL;
    if (sv_starts_with_class(text, CHAR_OPEN_BRACKET | CHAR_CLOSE_BRACKET)) {
        message = "unexpected bracket among the cells";
        hint = "remove it, or put all rows in brackets";
    } else if (sv_starts_with(text, "...")) {
        message = "'...' replaces cells that were left out";
        hint = "numpy and pandas shorten what they print, so save it with savetxt() or to_csv()";
    } else if (delimiter.boundary_count > (is_row_start ? 0 : 1)) {
        message = EMPTY_FIELD_MESSAGE;
        hint = EMPTY_FIELD_HINT;
    } else if (!is_row_start &&
               (delimiter.separator == '\0' || delimiter.separator != row_separator)) {
        message = "this cell is not separated like the ones before it";
        hint = "use one separator in a row";
    } else {
        return true;
    }
    return maze_set_input_error(splitter->error, maze_span_locate_byte(row, text.bytes), message,
                                hint);
}

/* Consumes the fields that match the cache, and returns true if there were any. */
static bool consume_cached_fields(RowSplitter *splitter, StringView *text)
{
    if (splitter->cached_separator == '\0') {
        return false;
    }
    const TokenCache *cache = &splitter->cache;
    char *const ids = splitter->ids.items + splitter->ids.count;
    StringView rest = *text;
    size_t count = maze_consume_cached_tokens(cache, &rest, ids, 1);
    size_t matched_length = text->length - rest.length;

    /* The last match may be only a prefix of its field: ",1" also matches ",10". */
    if (count > 0 && rest.length > 0 &&
        !sv_starts_with_class(rest, CHAR_BLANK | CHAR_SEPARATOR | CHAR_NEWLINE)) {
        count--;
        matched_length -=
            ids[count] == cache->newer.symbol_id ? cache->newer.length : cache->older.length;
    }
    *text = sv_remove_prefix(*text, matched_length);
    splitter->ids.count += count;
    return count > 0;
}

bool maze_split_fields_to_symbol_ids(RowSplitter *splitter, SourceSpan *row)
{
    CharList *ids = &splitter->ids;
    if (!clear_and_reserve_symbol_id_buffer(splitter, row->text.length)) {
        return false;
    }
    char separator = '\0'; /* the one after the first cell, which the whole row must use */
    StringView rest = row->text;
    while (rest.length > 0) {
        const StringView token_start = rest;
        const bool is_row_start = ids->count == 0;
        const Delimiter delimiter =
            consume_delimiter(splitter->symbols->config, &rest, is_row_start);
        if (rest.length == 0) {
            break;
        }
        if (ids->count == 1) {
            separator = delimiter.separator;
        }
        if (!validate_field(splitter, *row, rest, delimiter, separator)) {
            return false;
        }

        char buffer[CELL_VALUE_SIZE];
        const char *position = rest.bytes;
        const StringView value = maze_scan_cell_value(&rest, buffer);
        const char id = maze_intern_symbol(splitter->symbols, value, *row, position)->id;
        ids->items[ids->count++] = id;

        /* After the first cell, the cache still holds the tokens of the previous row. */
        if (!is_row_start) {
            cache_token(splitter, sv_get_text_before(token_start, rest), id, separator);
        }
        if (consume_cached_fields(splitter, &rest)) {
            separator = splitter->cached_separator;
        }
    }
    if (ids->count == 0) {
        return maze_set_input_error(splitter->error, row->location, "this row has no cells",
                                    "remove it");
    }
    row->text = (StringView){ids->items, ids->count};
    return true;
}

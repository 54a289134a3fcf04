/* UTF-8 encoding and decoding, and classes of code points. */
#ifndef MAZE_UNICODE_H
#define MAZE_UNICODE_H

#include "string_view.h"

enum {
    BYTE_ORDER_MARK = 0xfeff,
    REPLACEMENT_CHARACTER = 0xfffd /* substitutes an invalid character */
};

/* Returns the length in bytes of the first character, or 1 if it is not valid UTF-8. */
size_t maze_utf8_get_char_length(StringView text);

static inline StringView utf8_consume_char(StringView *text)
{
    const size_t length =
        char_is_ascii(sv_get_char(*text, 0)) ? 1 : maze_utf8_get_char_length(*text);
    return sv_consume_bytes(text, length);
}

static inline bool utf8_is_single_char(StringView text)
{
    const StringView first = utf8_consume_char(&text);
    return first.length > 0 && text.length == 0;
}

/* Removes a leading byte order mark, which Windows programs write. */
static inline StringView utf8_skip_bom(StringView text)
{
    static const char mark[] = "\xef\xbb\xbf";
    return sv_starts_with(text, mark) ? sv_remove_prefix(text, strlen(mark)) : text;
}

#define INVALID_CODE_POINT UINT32_MAX

/* Returns the code point of `character`, or INVALID_CODE_POINT unless it is exactly one valid
 * character. */
uint32_t maze_utf8_decode(StringView character);
/* Writes `code_point` to `bytes`, and returns its length, which is at most 4. */
size_t maze_utf8_encode(uint32_t code_point, char *bytes);
/* Tests for a character that a terminal interprets: a C0 or C1 control, a line or paragraph
 * separator, or a bidirectional control. */
bool maze_unicode_is_control(uint32_t code_point);

/* Tests for a byte order mark, or a variation selector that chooses between text and emoji
 * presentation. */
static inline bool unicode_is_bom_or_variation_selector(uint32_t code_point)
{
    return code_point == BYTE_ORDER_MARK || code_point == 0xfe0e || code_point == 0xfe0f;
}

/* Tests for a no-break or fixed-width space, as web pages and word processors use. */
static inline bool unicode_is_no_break_or_fixed_width_space(uint32_t code_point)
{
    const bool is_no_break = code_point == 0xa0 || code_point == 0x202f;
    const bool is_fixed_width =
        (code_point >= 0x2000 && code_point <= 0x200a) || code_point == 0x3000;
    return is_no_break || is_fixed_width;
}

/* Approximates the Unicode letter categories above ASCII by ranges of blocks. */
static inline bool unicode_is_non_ascii_letter(uint32_t code_point)
{
    const bool is_alphabetic = code_point >= 0xc0 && code_point < 0x2000;
    const bool is_east_asian = code_point >= 0x3040 && code_point < 0xd800;
    return is_alphabetic || is_east_asian;
}

/* Counts the characters of `text`, except those for which unicode_is_bom_or_variation_selector() is
 * true. */
size_t maze_utf8_count_visible_chars(StringView text);

#endif

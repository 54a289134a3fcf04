/* Decodes and encodes UTF-8. mbrtoc32() is not used, because its result depends on the locale. */
#include "unicode.h"

enum {
    MAX_SEQUENCE_LENGTH = 4,
    MAX_CODE_POINT = 0x10ffff,

    /* A continuation byte is 10xxxxxx. */
    CONTINUATION_PREFIX = 0x80,
    CONTINUATION_MASK = 0xc0,
    CONTINUATION_PAYLOAD = 0x3f
};

/* The encoding of the sequences of one length. */
typedef struct {
    uint32_t prefix, mask;   /* the high bits of the lead byte */
    uint32_t min_code_point; /* a smaller one would be an overlong encoding */
} Utf8Encoding;

/* Indexed by the length in bytes. */
static const Utf8Encoding encodings[1 + MAX_SEQUENCE_LENGTH] = {
    [1] = {.prefix = 0x00, .mask = 0x80, .min_code_point = 0},
    [2] = {.prefix = 0xc0, .mask = 0xe0, .min_code_point = 0x80},
    [3] = {.prefix = 0xe0, .mask = 0xf0, .min_code_point = 0x800},
    [4] = {.prefix = 0xf0, .mask = 0xf8, .min_code_point = 0x10000},
};

static bool is_in_range(uint32_t code_point, uint32_t first, uint32_t last)
{
    return code_point >= first && code_point <= last;
}

size_t maze_utf8_get_char_length(StringView text)
{
    const uint32_t first_byte = (unsigned char)sv_get_char(text, 0);
    size_t length = MAX_SEQUENCE_LENGTH;
    while (first_byte < encodings[length].prefix) {
        length--;
    }
    const StringView character = sv_get_prefix(text, length);
    return maze_utf8_decode(character) == INVALID_CODE_POINT ? 1 : character.length;
}

uint32_t maze_utf8_decode(StringView character)
{
    if (character.length == 0 || character.length > MAX_SEQUENCE_LENGTH) {
        return INVALID_CODE_POINT;
    }
    const Utf8Encoding *encoding = &encodings[character.length];
    const uint32_t first_byte = (unsigned char)character.bytes[0];
    if ((first_byte & encoding->mask) != encoding->prefix) {
        return INVALID_CODE_POINT;
    }
    uint32_t code_point = first_byte & ~encoding->mask;
    for (size_t i = 1; i < character.length; i++) {
        const uint32_t byte = (unsigned char)character.bytes[i];
        if ((byte & CONTINUATION_MASK) != CONTINUATION_PREFIX) {
            return INVALID_CODE_POINT;
        }
        code_point = code_point << 6 | (byte & CONTINUATION_PAYLOAD);
    }
    const bool is_surrogate = is_in_range(code_point, 0xd800, 0xdfff);
    if (is_surrogate || !is_in_range(code_point, encoding->min_code_point, MAX_CODE_POINT)) {
        return INVALID_CODE_POINT;
    }
    return code_point;
}

size_t maze_utf8_encode(uint32_t code_point, char *bytes)
{
    size_t length = MAX_SEQUENCE_LENGTH;
    while (code_point < encodings[length].min_code_point) {
        length--;
    }
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (char)(CONTINUATION_PREFIX | (code_point & CONTINUATION_PAYLOAD));
        code_point >>= 6;
    }
    bytes[0] = (char)(encodings[length].prefix | code_point);
    return length;
}

static bool is_bidi_control(uint32_t code_point)
{
    const bool is_mark = code_point == 0x61c || code_point == 0x200e || code_point == 0x200f;
    return is_mark || is_in_range(code_point, 0x202a, 0x202e) ||
           is_in_range(code_point, 0x2066, 0x2069);
}

bool maze_unicode_is_control(uint32_t code_point)
{
    const bool is_c0_or_c1 = code_point < ' ' || is_in_range(code_point, 0x7f, 0x9f);
    const bool is_line_separator = code_point == 0x2028 || code_point == 0x2029;
    return is_c0_or_c1 || is_line_separator || is_bidi_control(code_point);
}

size_t maze_utf8_count_visible_chars(StringView text)
{
    if (!sv_has_any_bits(text, NON_ASCII_BITS)) {
        return text.length;
    }
    size_t count = 0;
    while (text.length > 0) {
        const StringView character = utf8_consume_char(&text);
        if (character.length == 1 ||
            !unicode_is_bom_or_variation_selector(maze_utf8_decode(character))) {
            count++;
        }
    }
    return count;
}

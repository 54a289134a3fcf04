/* The character class table, and searching and comparing string views. */
#include "string_view.h"

/* clang-format off */
#define THIRTEEN_LETTERS \
    CHAR_LETTER, CHAR_LETTER, CHAR_LETTER, CHAR_LETTER, CHAR_LETTER, CHAR_LETTER, CHAR_LETTER, \
    CHAR_LETTER, CHAR_LETTER, CHAR_LETTER, CHAR_LETTER, CHAR_LETTER, CHAR_LETTER

const uint8_t maze_char_classes[256] = {
    [' '] = CHAR_BLANK, ['\t'] = CHAR_BLANK, ['\n'] = CHAR_NEWLINE, [','] = CHAR_SEPARATOR, [';'] = CHAR_SEPARATOR,
    ['"'] = CHAR_QUOTE, ['\''] = CHAR_QUOTE,
    ['['] = CHAR_OPEN_BRACKET, ['{'] = CHAR_OPEN_BRACKET, ['('] = CHAR_OPEN_BRACKET, [']'] = CHAR_CLOSE_BRACKET, ['}'] = CHAR_CLOSE_BRACKET, [')'] = CHAR_CLOSE_BRACKET,
    ['0'] = CHAR_DIGIT, CHAR_DIGIT, CHAR_DIGIT, CHAR_DIGIT, CHAR_DIGIT, CHAR_DIGIT, CHAR_DIGIT, CHAR_DIGIT, CHAR_DIGIT, CHAR_DIGIT,
    ['A'] = THIRTEEN_LETTERS, THIRTEEN_LETTERS,
    ['a'] = THIRTEEN_LETTERS, THIRTEEN_LETTERS,
};
/* clang-format on */

/* Counts in chunks whose count fits in one byte, so that the inner loop is vectorized. */
size_t maze_sv_count_char(StringView text, char byte)
{
    size_t count = 0;
    while (text.length > 0) {
        const StringView chunk = sv_consume_bytes(&text, 128);
        uint8_t chunk_count = 0;
        for (size_t i = 0; i < chunk.length; i++) {
            if (chunk.bytes[i] == byte) {
                chunk_count++;
            }
        }
        count += chunk_count;
    }
    return count;
}

size_t maze_sv_count_fields(StringView text)
{
    size_t count = 0;
    size_t was_in_field = 0;
    for (size_t i = 0; i < text.length; i++) {
        /* Branchless: a branch for each byte would be mispredicted. */
        const size_t is_in_field = char_has_class(text.bytes[i], CHAR_PUNCTUATION) ? 0 : 1;
        count += is_in_field & ~was_in_field;
        was_in_field = is_in_field;
    }
    return count;
}

bool maze_sv_contains(StringView text, StringView part)
{
    if (part.length == 0) {
        return false;
    }
    for (size_t at = 0; at + part.length <= text.length; at++) {
        const StringView here = {text.bytes + at, part.length};
        if (here.bytes[0] == part.bytes[0] && sv_equals(here, part)) {
            return true;
        }
    }
    return false;
}

bool maze_sv_contains_only(StringView text, const char *bytes)
{
    while (sv_starts_with_any_char(text, bytes)) {
        text = sv_remove_prefix(text, 1);
    }
    return text.length == 0;
}

bool maze_sv_equals_ignore_case(StringView a, StringView b)
{
    if (a.length != b.length) {
        return false;
    }
    for (size_t i = 0; i < a.length; i++) {
        if (char_to_upper(a.bytes[i]) != char_to_upper(b.bytes[i])) {
            return false;
        }
    }
    return true;
}

/* Consumes the first of the space-separated *keywords, and the space after it. */
static inline StringView consume_keyword(const char **keywords)
{
    StringView keyword = {*keywords, 0};
    while ((unsigned char)keyword.bytes[keyword.length] > ' ') {
        keyword.length++;
    }
    *keywords += keyword.length + (keyword.bytes[keyword.length] != '\0');
    return keyword;
}

bool maze_sv_equals_any_keyword(StringView text, const char *keywords)
{
    while (*keywords != '\0') {
        if (maze_sv_equals_ignore_case(consume_keyword(&keywords), text)) {
            return true;
        }
    }
    return false;
}

static bool contains_ignore_case(StringView text, StringView part)
{
    for (size_t at = 0; at + part.length <= text.length; at++) {
        if (maze_sv_equals_ignore_case(part, (StringView){text.bytes + at, part.length})) {
            return true;
        }
    }
    return false;
}

bool maze_sv_contains_keyword(StringView text, const char *keywords)
{
    while (*keywords != '\0') {
        if (contains_ignore_case(text, consume_keyword(&keywords))) {
            return true;
        }
    }
    return false;
}

/* Character classes and non-owning string views. <ctype.h> is not used, because a maze must load
 * identically in every locale. */
#ifndef MAZE_STRING_VIEW_H
#define MAZE_STRING_VIEW_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef enum {
    CHAR_BLANK = 1,     /* a space or a tab */
    CHAR_SEPARATOR = 2, /* a comma or a semicolon */
    CHAR_QUOTE = 4,
    CHAR_OPEN_BRACKET = 8, /* ( [ { */
    CHAR_CLOSE_BRACKET = 16,
    CHAR_NEWLINE = 32,
    CHAR_DIGIT = 64,
    CHAR_LETTER = 128,

    CHAR_DELIMITER = CHAR_BLANK | CHAR_SEPARATOR | CHAR_QUOTE,
    CHAR_PUNCTUATION = CHAR_DELIMITER | CHAR_OPEN_BRACKET | CHAR_CLOSE_BRACKET | CHAR_NEWLINE
} CharClass;

extern const uint8_t maze_char_classes[256];

/* `classes` is a bitwise OR of CharClass values, here and in the functions below. */
static inline bool char_has_class(char byte, unsigned classes)
{
    return (maze_char_classes[(unsigned char)byte] & classes) != 0;
}

static inline bool char_is_ascii(char byte)
{
    return (unsigned char)byte < 0x80;
}

/* Compiles to a few comparisons for a literal `set`, where strchr() would be a call. */
static inline bool char_is_one_of(char byte, const char *set)
{
    bool is_found = false;
    for (; *set != '\0'; set++) {
        is_found |= *set == byte;
    }
    return is_found;
}

static inline bool char_is_lowercase(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static inline char char_to_upper(char byte)
{
    return (char)(char_is_lowercase(byte) ? byte - 'a' + 'A' : byte);
}

/* Masks for sv_has_any_bits(). */
enum {
    NON_ASCII_BITS = 0x80,
    LOWERCASE_BITS = 0x20, /* set in lowercase letters, clear in uppercase ones */
    LETTER_BITS = 0xc0     /* every letter has one of these bits; digits and spaces have none */
};

static inline size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* A pointer and a length. The bytes need not be NUL-terminated, so never pass them to a C string
 * function. Only the buffer of an Input is terminated; see input.h. */
typedef struct {
    const char *bytes;
    size_t length;
} StringView;

static inline StringView sv_from_cstr(const char *string)
{
    return string == NULL ? (StringView){"", 0} : (StringView){string, strlen(string)};
}

static inline StringView sv_get_prefix(StringView text, size_t max_length)
{
    return (StringView){text.bytes, min_size(text.length, max_length)};
}

static inline StringView sv_remove_prefix(StringView text, size_t count)
{
    count = min_size(count, text.length);
    return (StringView){text.bytes + count, text.length - count};
}

/* Returns `text` without `suffix`, which must be a view of its last bytes. */
static inline StringView sv_get_text_before(StringView text, StringView suffix)
{
    return (StringView){text.bytes, text.length - suffix.length};
}

/* Returns NUL if `index` is out of range. */
static inline char sv_get_char(StringView text, size_t index)
{
    return (char)(index < text.length ? text.bytes[index] : '\0');
}

/* Returns NUL if `text` is empty. */
static inline char sv_get_last_char(StringView text)
{
    return (char)(text.length > 0 ? text.bytes[text.length - 1] : '\0');
}

static inline bool sv_starts_with_class(StringView text, unsigned classes)
{
    return char_has_class(sv_get_char(text, 0), classes);
}

static inline bool sv_starts_with_any_char(StringView text, const char *bytes)
{
    return char_is_one_of(sv_get_char(text, 0), bytes);
}

/* Returns the number of leading bytes that belong to `classes`. */
static inline size_t sv_count_leading_in_class(StringView text, unsigned classes)
{
    size_t count = 0;
    while (count < text.length && char_has_class(text.bytes[count], classes)) {
        count++;
    }
    return count;
}

/* Returns the longest prefix whose bytes all belong to `classes`. */
static inline StringView sv_get_prefix_in_class(StringView text, unsigned classes)
{
    return sv_get_prefix(text, sv_count_leading_in_class(text, classes));
}

static inline bool sv_is_all_class(StringView text, unsigned classes)
{
    return sv_count_leading_in_class(text, classes) == text.length;
}

/* Returns the longest prefix with no byte that belongs to `classes`. */
static inline StringView sv_get_prefix_before_class(StringView text, unsigned classes)
{
    size_t count = 0;
    while (count < text.length && !char_has_class(text.bytes[count], classes)) {
        count++;
    }
    return (StringView){text.bytes, count};
}

static inline StringView sv_trim_start(StringView text, unsigned classes)
{
    const size_t count = sv_count_leading_in_class(text, classes);
    return (StringView){text.bytes + count, text.length - count};
}

/* Removes `count` leading bytes, and then leading spaces and tabs. */
static inline StringView sv_skip_bytes_then_blanks(StringView text, size_t count)
{
    return sv_trim_start(sv_remove_prefix(text, count), CHAR_BLANK);
}

static inline StringView sv_trim_end(StringView text, unsigned classes)
{
    while (text.length > 0 && char_has_class(text.bytes[text.length - 1], classes)) {
        text.length--;
    }
    return text;
}

static inline StringView sv_trim(StringView text, unsigned classes)
{
    return sv_trim_end(sv_trim_start(text, classes), classes);
}

/* Returns the index of the first occurrence of `byte`, or text.length. */
static inline size_t sv_find_char(StringView text, char byte)
{
    const char *found = memchr(text.bytes, byte, text.length);
    return found == NULL ? text.length : (size_t)(found - text.bytes);
}

static inline StringView sv_prefix_before_char(StringView text, char byte)
{
    return sv_get_prefix(text, sv_find_char(text, byte));
}

/* Returns the suffix after the last occurrence of `byte`, or all of `text` if there is none. */
static inline StringView sv_suffix_after_last_char(StringView text, char byte)
{
    size_t prefix = text.length;
    while (prefix > 0 && text.bytes[prefix - 1] != byte) {
        prefix--;
    }
    return sv_remove_prefix(text, prefix);
}

static inline bool sv_contains_char(StringView text, char byte)
{
    return sv_find_char(text, byte) < text.length;
}

static inline bool sv_contains_class(StringView text, unsigned classes)
{
    return sv_get_prefix_before_class(text, classes).length < text.length;
}

static inline bool sv_equals(StringView a, StringView b)
{
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

static inline bool sv_starts_with(StringView text, const char *prefix)
{
    return sv_equals(sv_get_prefix(text, strlen(prefix)), sv_from_cstr(prefix));
}

/* Advances *text by at most `count` bytes, and returns them. */
static inline StringView sv_consume_bytes(StringView *text, size_t count)
{
    const StringView taken = sv_get_prefix(*text, count);
    *text = (StringView){text->bytes + taken.length, text->length - taken.length};
    return taken;
}

/* Consumes the next field, a maximal run of bytes that are not CHAR_PUNCTUATION: "[1, 41]" has the
 * fields 1 and 41. Returns an empty view if no field remains. */
static inline StringView sv_consume_field(StringView *text)
{
    *text = sv_trim_start(*text, CHAR_PUNCTUATION);
    return sv_consume_bytes(text, sv_get_prefix_before_class(*text, CHAR_PUNCTUATION).length);
}

/* Like sv_consume_field(), but returns false if no field remains. */
static inline bool sv_try_consume_field(StringView *text, StringView *field)
{
    *field = sv_consume_field(text);
    return field->length > 0;
}

/* Tests whether any byte has one of `bits`. The loop has no early exit, so that it is vectorized.
 */
static inline bool sv_has_any_bits(StringView text, uint8_t bits)
{
    uint8_t all = 0;
    for (size_t i = 0; i < text.length; i++) {
        all |= (uint8_t)text.bytes[i];
    }
    return (all & bits) != 0;
}

size_t maze_sv_count_char(StringView text, char byte);
/* Returns the number of fields, as sv_consume_field() defines them. */
size_t maze_sv_count_fields(StringView text);
bool maze_sv_contains(StringView text, StringView part);
bool maze_sv_contains_only(StringView text, const char *bytes);
bool maze_sv_equals_ignore_case(StringView a, StringView b);
/* Tests whether `text` equals one of the space-separated `keywords`, ignoring case. */
bool maze_sv_equals_any_keyword(StringView text, const char *keywords);

/* Tests whether one of the space-separated `keywords` is a substring of `text`, ignoring case. */
bool maze_sv_contains_keyword(StringView text, const char *keywords);

static inline bool sv_starts_with_ignore_case(StringView text, const char *word)
{
    return maze_sv_equals_ignore_case(sv_get_prefix(text, strlen(word)), sv_from_cstr(word));
}

/* Consumes a line and its newline, and returns the line. */
static inline StringView sv_consume_line(StringView *text)
{
    const StringView line = sv_prefix_before_char(*text, '\n');
    *text = sv_remove_prefix(*text, line.length + 1);
    return line;
}

/* Consumes the first byte if it is one of `bytes`. */
static inline bool sv_consume_one_of(StringView *text, const char *bytes)
{
    if (!sv_starts_with_any_char(*text, bytes)) {
        return false;
    }
    *text = sv_remove_prefix(*text, 1);
    return true;
}

#endif

/* Scanners for the values that mazes and answers share: numbers, string literals, coordinate pairs
 * and cell values. strtol() and strtod() are not used, because they need a NUL terminator and
 * depend on the locale. */
#ifndef MAZE_SCAN_H
#define MAZE_SCAN_H

#include <limits.h>
#include <stdint.h>

#include "string_view.h"

/* A larger integer saturates: it is scanned as some value above this one. */
#define MAX_EXACT_INTEGER (LONG_MAX / 16)

enum {
    CELL_VALUE_SIZE = 32 /* bytes for the normalized text of one cell */
};

/* Consumes a decimal integer with an optional minus sign. Returns false if there is none. */
static inline bool scan_integer(StringView *text, long *number)
{
    const bool is_negative = sv_get_char(*text, 0) == '-';
    const StringView rest = is_negative ? sv_remove_prefix(*text, 1) : *text;
    long magnitude = 0;
    size_t length = 0;
    while (length < rest.length && char_has_class(rest.bytes[length], CHAR_DIGIT)) {
        if (magnitude <= MAX_EXACT_INTEGER) {
            magnitude = magnitude * 10 + (rest.bytes[length] - '0');
        }
        length++;
    }
    if (length == 0) {
        return false;
    }
    *number = is_negative ? -magnitude : magnitude;
    *text = sv_remove_prefix(rest, length);
    return true;
}

static inline size_t count_decimal_digits(uint64_t number)
{
    size_t digits = 1;
    for (uint64_t tenth = number / 10, power = 1; power <= tenth; power *= 10) {
        digits++;
    }
    return digits;
}

/* Writes `number` in decimal with no terminator, and returns the end of the digits. snprintf()
 * takes several times as long, which dominates large tables and short searches. */
static inline char *format_decimal(char *text, uint64_t number)
{
    char *const end = text + count_decimal_digits(number);
    for (char *digit = end; digit > text; digit--) {
        digit[-1] = (char)('0' + number % 10);
        number /= 10;
    }
    return end;
}

/* Rewrites an integer-valued decimal such as 1.0 or 4.1e+01 as 1 or 41, in `buffer`. Returns any
 * other `value` unchanged. */
StringView maze_normalize_number(StringView value, char buffer[CELL_VALUE_SIZE]);
/* Parses all of `value` as one integer, such as 41, 41.0 or 4.1e+01. */
bool maze_parse_integer(StringView value, long *number);

/* ---- String literals, as JSON and Python write them ---- */

/* Returns the bytes between the quotes of the literal at the start of `text`. An unterminated
 * literal ends at the newline. */
StringView maze_get_string_literal_content(StringView text);

/* Removes the literal at the start of `text`. `content` is its maze_get_string_literal_content().
 */
static inline StringView skip_string_literal(StringView text, StringView content)
{
    return sv_remove_prefix(text, content.length + strlen("''"));
}

/* Tests whether the literal at the start of `text` has its closing quote. */
static inline bool is_string_terminated(StringView text, StringView content)
{
    return sv_get_char(text, 1 + content.length) == sv_get_char(text, 0);
}

/* Writes `content` to `bytes` with its escape sequences decoded, and returns the new length. The
 * output is never longer than the input, so it can be decoded in place. */
size_t maze_decode_string_escapes(StringView content, char *bytes);

/* ---- Coordinate pairs ---- */

/* Two coordinates, in the order in which they are written. */
typedef struct {
    long first, second;
} CoordinatePair;

static inline CoordinatePair swap_pair(CoordinatePair pair)
{
    return (CoordinatePair){.first = pair.second, .second = pair.first};
}

typedef struct {
    CoordinatePair pair;
    char key;     /* the uppercase initial of the first number's key, or NUL */
    size_t depth; /* brackets that are still open after the second number */
} ParsedPair;

/* Consumes a pair such as 3,4 or (3, 4) or [3][4] or {"row": 3, "col": 4}, but not its closing
 * brackets. The name of a call is ignored, so array([3, 4]) and Point(x=4, y=3) are pairs too.
 * Returns false if there is no pair. */
bool maze_scan_coordinate_pair(StringView *text, ParsedPair *parsed);
/* Consumes a pair and its closing brackets. Returns false if one stays open, as in (3, 4, 5). */
bool maze_scan_pair_with_closing_brackets(StringView *text, ParsedPair *parsed);
/* Tests whether `word` names a coordinate, such as row, col, x or y. */
bool maze_is_coordinate_key(StringView word);
/* Tests whether ParsedPair.key names the column, as col, x and j do. */
bool maze_is_column_key(char key);

/* Returns the length of a leading dotted identifier such as np.int64, or 0. */
size_t maze_get_identifier_length(StringView text);
/* Skips the name of a call: "array([1])" gives "([1])". Any other text is returned whole. */
static inline StringView skip_call_name(StringView text)
{
    if (!sv_starts_with_class(text, CHAR_LETTER)) {
        return text;
    }
    const StringView rest = sv_remove_prefix(text, maze_get_identifier_length(text));
    return sv_get_char(rest, 0) == '(' ? rest : text;
}

/* ---- Cell values ---- */

/* Consumes one cell of a table, and returns its normalized value: 1, '1', 1.0 and np.int64(1) all
 * give 1. The result may point into `buffer`. */
StringView maze_scan_cell_value(StringView *text, char buffer[CELL_VALUE_SIZE]);

/* Case matters only in a single letter, because programs write true, True and TRUE for the same
 * value. */
static inline bool are_cell_values_equal(StringView a, StringView b)
{
    return a.length > 1 ? maze_sv_equals_ignore_case(a, b) : sv_equals(a, b);
}

#endif

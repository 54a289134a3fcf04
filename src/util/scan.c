/* Scanners for numbers, string literals, coordinate pairs and cell values. */
#include "scan.h"

#include <stdio.h>
#include <stdlib.h>

#include "unicode.h"

enum {
    SIGNIFICAND_LIMIT = 100000000 /* ten times this still fits a long */
};

/* The exact value significand * 10^exponent: 4.25 is 425 * 10^-2. */
typedef struct {
    long significand;
    long exponent;
} Decimal;

/* Consumes the ".250" of 4.250, if there is a decimal point. */
static void consume_fraction(StringView *text, Decimal *decimal)
{
    if (!sv_consume_one_of(text, ".")) {
        return;
    }
    StringView fraction = sv_consume_bytes(text, sv_count_leading_in_class(*text, CHAR_DIGIT));
    while (sv_get_last_char(fraction) == '0') {
        fraction.length--;
    }
    for (size_t i = 0; i < fraction.length && decimal->significand < SIGNIFICAND_LIMIT; i++) {
        decimal->significand = decimal->significand * 10 + (fraction.bytes[i] - '0');
        decimal->exponent--;
    }
}

/* Consumes the "e+01" of 4.1e+01. Returns false if no digits follow the e. */
static bool consume_exponent(StringView *text, Decimal *decimal)
{
    long exponent = 0;
    if (!sv_consume_one_of(text, "eE")) {
        return true;
    }
    sv_consume_one_of(text, "+");
    if (!scan_integer(text, &exponent)) {
        return false;
    }
    decimal->exponent += exponent;
    return true;
}

/* Scales the significand until the exponent is 0. Returns false for a fraction, or at
 * SIGNIFICAND_LIMIT. */
static bool scale_to_integer(Decimal *decimal)
{
    if (decimal->significand == 0) {
        return true;
    }
    while (decimal->exponent > 0 && decimal->significand < SIGNIFICAND_LIMIT) {
        decimal->significand *= 10;
        decimal->exponent--;
    }
    return decimal->exponent == 0 && decimal->significand < SIGNIFICAND_LIMIT;
}

StringView maze_normalize_number(StringView value, char buffer[CELL_VALUE_SIZE])
{
    StringView rest = value;
    long integer_part = 0;
    if (value.length < 2 || !scan_integer(&rest, &integer_part) || rest.length == 0) {
        return value;
    }
    Decimal decimal = {.significand = labs(integer_part), .exponent = 0};
    consume_fraction(&rest, &decimal);
    if (!consume_exponent(&rest, &decimal) || rest.length > 0 || !scale_to_integer(&decimal)) {
        return value;
    }
    const bool is_negative = value.bytes[0] == '-';
    snprintf(buffer, CELL_VALUE_SIZE, "%ld",
             is_negative ? -decimal.significand : decimal.significand);
    return sv_from_cstr(buffer);
}

bool maze_parse_integer(StringView value, long *number)
{
    char buffer[CELL_VALUE_SIZE];
    StringView plain = maze_normalize_number(value, buffer);
    return scan_integer(&plain, number) && plain.length == 0;
}

/* ---- String literals ---- */

enum {
    SEARCH_CHUNK_SIZE = 512,   /* bytes that are searched at a time */
    UNICODE_ESCAPE_LENGTH = 6, /* of an escape such as \u2588 */

    /* The two halves of a UTF-16 surrogate pair hold ten bits each. */
    HIGH_SURROGATE_MIN = 0xd800,
    LOW_SURROGATE_MIN = 0xdc00,
    SURROGATE_PAYLOAD = 0x3ff
};

/* Returns the length of the prefix without `quote`, backslash or newline. It searches in chunks, so
 * that a literal with many escapes takes linear time. */
static size_t count_bytes_before_quote_or_escape(StringView text, char quote)
{
    StringView rest = text;
    while (rest.length > 0) {
        const StringView chunk = sv_get_prefix(rest, SEARCH_CHUNK_SIZE);
        StringView plain = sv_prefix_before_char(chunk, quote);
        plain = sv_prefix_before_char(plain, '\\');
        plain = sv_prefix_before_char(plain, '\n');
        rest = sv_remove_prefix(rest, plain.length);
        if (plain.length < chunk.length) {
            break;
        }
    }
    return text.length - rest.length;
}

StringView maze_get_string_literal_content(StringView text)
{
    const char quote = sv_get_char(text, 0);
    const StringView inside = sv_remove_prefix(text, 1);

    /* Fast path for a quoted cell such as "#". */
    if (inside.length > 1 && inside.bytes[1] == quote && inside.bytes[0] != quote &&
        !sv_starts_with_any_char(inside, "\\\n")) {
        return sv_get_prefix(inside, 1);
    }
    size_t length = count_bytes_before_quote_or_escape(inside, quote);
    while (sv_get_char(inside, length) == '\\') {
        length += 2; /* the backslash and the byte after it */
        length += count_bytes_before_quote_or_escape(sv_remove_prefix(inside, length), quote);
    }
    return sv_get_prefix(inside, length);
}

/* Consumes \u and four hexadecimal digits. Returns false if they are absent. */
static bool consume_utf16_code_unit_escape(StringView *text, uint32_t *unit)
{
    const StringView digits = sv_from_cstr("0123456789ABCDEF");
    if (!sv_starts_with(*text, "\\u")) {
        return false;
    }
    *unit = 0;
    for (size_t i = strlen("\\u"); i < UNICODE_ESCAPE_LENGTH; i++) {
        const size_t digit = sv_find_char(digits, char_to_upper(sv_get_char(*text, i)));
        if (digit == digits.length) {
            return false;
        }
        *unit = *unit * 16 + (uint32_t)digit;
    }
    *text = sv_remove_prefix(*text, UNICODE_ESCAPE_LENGTH);
    return true;
}

static bool is_in_surrogate_range(uint32_t unit, uint32_t first)
{
    return unit >= first && unit <= first + SURROGATE_PAYLOAD;
}

/* Consumes one code unit such as \u2588, or a surrogate pair such as \ud83d\udc01. */
static bool consume_unicode_escape(StringView *text, uint32_t *code_point)
{
    if (!consume_utf16_code_unit_escape(text, code_point)) {
        return false;
    }
    StringView rest = *text;
    uint32_t low = 0;
    if (is_in_surrogate_range(*code_point, HIGH_SURROGATE_MIN) &&
        consume_utf16_code_unit_escape(&rest, &low) &&
        is_in_surrogate_range(low, LOW_SURROGATE_MIN)) {
        *code_point =
            0x10000 + ((*code_point & SURROGATE_PAYLOAD) << 10 | (low & SURROGATE_PAYLOAD));
        *text = rest;
    }
    return true;
}

/* Consumes an escape such as \n, and returns its byte. A backslash that begins no JSON escape is
 * literal, as in Python. */
static char consume_simple_escape(StringView *text)
{
    const StringView escapes = sv_from_cstr("\"'\\/bfnrt");
    const StringView decoded = sv_from_cstr("\"'\\/\b\f\n\r\t");
    *text = sv_remove_prefix(*text, 1);
    const size_t index = sv_find_char(escapes, sv_get_char(*text, 0));
    if (index == escapes.length) {
        return '\\';
    }
    *text = sv_remove_prefix(*text, 1);
    return decoded.bytes[index];
}

/* Consumes any escape, writes its character to `bytes`, and returns the length written. */
static size_t consume_escape(StringView *text, char *bytes)
{
    uint32_t code_point = 0;
    if (consume_unicode_escape(text, &code_point)) {
        /* Callers require text without NUL bytes. */
        return maze_utf8_encode(code_point == 0 ? REPLACEMENT_CHARACTER : code_point, bytes);
    }
    bytes[0] = consume_simple_escape(text);
    return 1;
}

size_t maze_decode_string_escapes(StringView content, char *bytes)
{
    size_t length = 0;
    while (content.length > 0) {
        const StringView plain = sv_consume_bytes(&content, sv_find_char(content, '\\'));
        memmove(bytes + length, plain.bytes, plain.length);
        length += plain.length;
        if (content.length > 0) {
            length += consume_escape(&content, bytes + length);
        }
    }
    return length;
}

/* ---- Coordinate pairs ---- */

enum {
    MAX_BRACKET_DEPTH = 4 /* brackets that may be open at a number, as in [array([np.int64(3 */
};

size_t maze_get_identifier_length(StringView text)
{
    if (!sv_starts_with_class(text, CHAR_LETTER) && sv_get_char(text, 0) != '_') {
        return 0;
    }
    size_t length = sv_count_leading_in_class(text, CHAR_LETTER | CHAR_DIGIT);
    while (char_is_one_of(sv_get_char(text, length), "_.")) {
        length++;
        length +=
            sv_count_leading_in_class(sv_remove_prefix(text, length), CHAR_LETTER | CHAR_DIGIT);
    }
    return length;
}

bool maze_is_coordinate_key(StringView word)
{
    return maze_sv_equals_any_keyword(word, "row r y i col column c x j");
}

bool maze_is_column_key(char key)
{
    return char_is_one_of(key, "CXJ");
}

/* Consumes a key such as row= or col":, and stores its uppercase initial in *key. */
static bool consume_coordinate_key(StringView *text, char *key)
{
    const StringView word = sv_get_prefix_in_class(*text, CHAR_LETTER);
    if (word.length == 0 || !maze_is_coordinate_key(word)) {
        return false;
    }
    *key = char_to_upper(word.bytes[0]);
    *text = sv_trim_start(sv_remove_prefix(*text, word.length), CHAR_BLANK | CHAR_QUOTE);
    sv_consume_one_of(text, "=:");
    return true;
}

/* Consumes one number, with the opening brackets and the optional key before it. */
static bool consume_coordinate(StringView *text, long *number, char *key, size_t *depth)
{
    while (*depth <= MAX_BRACKET_DEPTH) {
        *text = skip_call_name(sv_trim_start(*text, CHAR_DELIMITER | CHAR_NEWLINE));
        if (sv_starts_with_class(*text, CHAR_OPEN_BRACKET)) {
            *text = sv_remove_prefix(*text, 1);
            *depth += 1;
        } else if (*key != '\0' || !consume_coordinate_key(text, key)) {
            const StringView value =
                sv_consume_bytes(text, sv_get_prefix_before_class(*text, CHAR_PUNCTUATION).length);
            return maze_parse_integer(value, number);
        }
    }
    return false;
}

/* Tests whether `text`, which follows the first number, closes a bracket that holds only that
 * number. */
static bool starts_with_first_number_close_bracket(StringView text, size_t depth)
{
    const bool closes_call = depth > 1 && sv_get_char(text, 0) == ')'; /* (np.int64(3), 4) */
    const bool closes_index = depth > 0 && sv_starts_with(text, "]["); /* [3][4] */
    return closes_call || closes_index;
}

/* Two keys must differ, and the second number has a key only if the first has one. */
static bool are_coordinate_keys_consistent(char first, char second)
{
    if (first == '\0') {
        return second == '\0';
    }
    return second != first;
}

bool maze_scan_coordinate_pair(StringView *text, ParsedPair *parsed)
{
    char second_key = '\0';
    *parsed = (ParsedPair){0};
    if (!consume_coordinate(text, &parsed->pair.first, &parsed->key, &parsed->depth)) {
        return false;
    }
    if (starts_with_first_number_close_bracket(*text, parsed->depth)) {
        *text = sv_remove_prefix(*text, 1);
        parsed->depth--;
    }
    if (!consume_coordinate(text, &parsed->pair.second, &second_key, &parsed->depth)) {
        return false;
    }
    return are_coordinate_keys_consistent(parsed->key, second_key);
}

bool maze_scan_pair_with_closing_brackets(StringView *text, ParsedPair *parsed)
{
    if (!maze_scan_coordinate_pair(text, parsed)) {
        return false;
    }
    for (size_t open = parsed->depth; open > 0; open--) {
        *text = sv_trim_start(*text, CHAR_DELIMITER | CHAR_NEWLINE);
        if (!sv_consume_one_of(text, ")]}")) {
            return false;
        }
    }
    return true;
}

/* ---- Cell values ---- */

/* Consumes a cell, and returns it without its call or quotes: np.str_('#') gives #. */
static StringView consume_cell_without_call_or_quotes(StringView *text)
{
    const StringView bracket = skip_call_name(*text);
    if (bracket.length < text->length) {
        const StringView inside =
            sv_get_prefix_before_class(sv_remove_prefix(bracket, 1), CHAR_CLOSE_BRACKET);
        *text = sv_remove_prefix(bracket, inside.length + strlen("()"));
        return sv_trim(inside, CHAR_QUOTE);
    }
    if (sv_starts_with_class(*text, CHAR_QUOTE)) {
        const StringView content = maze_get_string_literal_content(*text);
        *text = skip_string_literal(*text, content);
        const StringView trimmed = sv_trim(content, CHAR_BLANK);
        return trimmed.length > 0 ? trimmed : content;
    }
    return sv_consume_bytes(text, sv_get_prefix_before_class(*text, CHAR_PUNCTUATION).length);
}

/* numpy prints True as np.True_. */
static bool is_numpy_constant(StringView name)
{
    return sv_starts_with(name, "np.") && sv_get_last_char(name) == '_';
}

/* Removes the variation selector that often follows an emoji. */
static StringView strip_variation_selector(StringView name)
{
    StringView rest = name;
    const StringView character = utf8_consume_char(&rest);
    return unicode_is_bom_or_variation_selector(maze_utf8_decode(rest)) ? character : name;
}

StringView maze_scan_cell_value(StringView *text, char buffer[CELL_VALUE_SIZE])
{
    StringView name = consume_cell_without_call_or_quotes(text);
    if (name.length <= 1 || name.length > CELL_VALUE_SIZE) {
        return name;
    }
    if (is_numpy_constant(name)) {
        name.length -= strlen("_");
        return sv_remove_prefix(name, strlen("np."));
    }
    if (name.bytes[0] == '\\') {
        name = (StringView){buffer, maze_decode_string_escapes(name, buffer)};
    } else {
        name = maze_normalize_number(name, buffer);
    }
    return strip_variation_selector(name);
}

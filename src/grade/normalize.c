/* Decodes JSON, removes terminal escape sequences, and finds the markers of the final answer. */
#include "normalize.h"

#include "load/literal_lexer.h"
#include "util/array.h"
#include "util/scan.h"
#include "util/unicode.h"

enum {
    BELL = 0x07,
    ESCAPE = 0x1b,
    /* In ECMA-48, each C1 control is equivalent to ESCAPE and a byte from '@' to '_'. */
    C1_CONTROL_MIN = 0x80,
    C1_CONTROL_MAX = 0x9f,
    STRING_TERMINATOR = 0x9c,
    EMPTY_SET = 0x2205,
    LETTER_SCAN_BYTES = 4096
};

/* ---- JSON ---- */

/* Skips to the next double quote, and consumes its string. The kind is LITERAL_END if there is
 * none. */
static LiteralToken consume_next_string(LiteralLexer *lexer)
{
    lexer->rest = sv_remove_prefix(lexer->rest, sv_find_char(lexer->rest, '"'));
    return maze_lexer_next_token(lexer);
}

static bool contains_object_key(StringView text)
{
    LiteralLexer lexer = {.rest = text};
    while (consume_next_string(&lexer).kind == LITERAL_STRING) {
        if (sv_get_char(sv_trim_start(lexer.rest, CHAR_BLANK | CHAR_NEWLINE), 0) == ':') {
            return true;
        }
    }
    return false;
}

/* Decodes the escapes of a string's `content`, and then converts its CR LF and CR to LF. */
static size_t decode_string_content(StringView content, char *output)
{
    const StringView decoded = {output, maze_decode_string_escapes(content, output)};
    size_t length = sv_find_char(decoded, '\r');
    for (size_t i = length; i < decoded.length; i++) {
        if (output[i] != '\r') {
            output[length++] = output[i];
        } else if (!char_is_one_of(sv_get_char(decoded, i + 1), "\r\n")) {
            output[length++] = '\n';
        }
    }
    return length;
}

/* The quotes of a multi-line string become newlines, so that a grid's first row begins a line. */
static size_t decode_all_strings(char *bytes, size_t length)
{
    LiteralLexer lexer = {.rest = {bytes, length}};
    StringView unwritten = lexer.rest;
    char *output = bytes;
    for (LiteralToken string = consume_next_string(&lexer); string.kind == LITERAL_STRING;
         string = consume_next_string(&lexer)) {
        const StringView content = maze_get_string_literal_content(string.text);
        if (!is_string_terminated(string.text, content)) {
            continue;
        }
        const size_t prefix_length = (size_t)(string.text.bytes - unwritten.bytes);
        memmove(output, unwritten.bytes, prefix_length);
        output += prefix_length;
        const StringView decoded = {output + 1, decode_string_content(content, output + 1)};
        output[0] = sv_contains_char(decoded, '\n') ? '\n' : '"';
        output[1 + decoded.length] = output[0];
        output += decoded.length + strlen("''");
        unwritten = lexer.rest;
    }
    memmove(output, unwritten.bytes, unwritten.length);
    return (size_t)(output - bytes) + unwritten.length;
}

/* `text` follows "[\n". Returns the length up to the closing bracket if each line until then holds
 * one scalar or one-character string, or else 0. */
static size_t measure_multiline_scalar_array(StringView text)
{
    LiteralLexer lexer = {.rest = text};
    LiteralToken token = maze_lexer_next_token(&lexer);
    while (token.kind == LITERAL_SCALAR ||
           (token.kind == LITERAL_STRING &&
            utf8_is_single_char(maze_get_string_literal_content(token.text)))) {
        token = maze_lexer_next_token(&lexer);
        if (token.kind == LITERAL_SEPARATOR) {
            token = maze_lexer_next_token(&lexer);
        }
        if (token.kind != LITERAL_NEWLINE) {
            return 0;
        }
        token = maze_lexer_next_token(&lexer);
    }
    return token.kind == LITERAL_CLOSE ? text.length - lexer.rest.length : 0;
}

static void collapse_multiline_arrays_to_one_line(char *bytes, size_t length)
{
    StringView rest = {bytes, length};
    while (rest.length > 0) {
        rest = sv_remove_prefix(rest, sv_find_char(rest, '[') + 1);
        if (sv_get_char(rest, 0) != '\n') {
            continue;
        }
        char *array = bytes + (length - rest.length);
        const size_t array_length = measure_multiline_scalar_array(sv_remove_prefix(rest, 1));
        for (size_t i = 0; i < array_length; i++) {
            array[i] = (char)(array[i] == '\n' ? ' ' : array[i]);
        }
    }
}

size_t maze_decode_json_answer(char *bytes, size_t length)
{
    const StringView text =
        sv_trim(utf8_skip_bom((StringView){bytes, length}), CHAR_BLANK | CHAR_NEWLINE);
    if (sv_get_char(text, 0) == '"') {
        const StringView content = maze_get_string_literal_content(text);
        if (content.length + strlen("''") == text.length) {
            length = decode_string_content(content, bytes);
        }
    }
    collapse_multiline_arrays_to_one_line(bytes, length);
    const StringView decoded = {bytes, length};
    return sv_contains_char(decoded, ':') && contains_object_key(decoded)
               ? decode_all_strings(bytes, length)
               : length;
}

/* ---- Escape sequences (ECMA-48) and non-ASCII characters ---- */

/* Skips the bytes from ' ' to `max_parameter_byte`, and then one final byte. */
static StringView skip_escape_parameters_and_final_byte(StringView text, char max_parameter_byte)
{
    while (sv_get_char(text, 0) >= ' ' && sv_get_char(text, 0) <= max_parameter_byte) {
        text = sv_remove_prefix(text, 1);
    }
    const char final_byte = sv_get_char(text, 0);
    return final_byte >= '0' && final_byte <= '~' ? sv_remove_prefix(text, 1) : text;
}

/* Skips a string such as a window title. An unterminated one ends with its line, so that it cannot
 * hide the rest of the answer. */
static StringView skip_control_string(StringView text)
{
    while (text.length > 0 && text.bytes[0] != '\n' && text.bytes[0] != ESCAPE) {
        const uint32_t code_point = maze_utf8_decode(utf8_consume_char(&text));
        if (code_point == BELL || code_point == STRING_TERMINATOR) {
            break;
        }
    }
    return text;
}

/* `introducer` is the byte after ESCAPE, and `text` follows it. */
static StringView skip_escape_sequence(char introducer, StringView text)
{
    if (introducer == '[') {
        return skip_escape_parameters_and_final_byte(text, '?');
    }
    if (char_is_one_of(introducer, "]PX^_")) {
        return skip_control_string(text);
    }
    return introducer <= '/' ? skip_escape_parameters_and_final_byte(text, '/') : text;
}

/* Returns NUL if `code_point` has no ASCII equivalent. */
static char get_ascii_equivalent(uint32_t code_point)
{
    static const char arrows[] = "<^>v";
    if (code_point >= 0x2190 && code_point <= 0x2193) {
        return arrows[code_point - 0x2190];
    }
    if (code_point >= 0xff01 && code_point <= 0xff5e) {
        return (char)(code_point - 0xff01 + '!'); /* the full-width forms */
    }
    switch (code_point) {
    case 0x2019:
        return '\'';
    case 0x2212:
        return '-';
    case 0x3001:
        return ',';
    case 0x3002:
        return '.';
    default:
        return unicode_is_no_break_or_fixed_width_space(code_point) ? ' ' : '\0';
    }
}

/* Consumes one character, writes its replacement to `output`, and returns that length. */
static size_t convert_non_ascii_char(StringView *text, char *output)
{
    const StringView character = utf8_consume_char(text);
    const uint32_t code_point = maze_utf8_decode(character);
    if (code_point >= C1_CONTROL_MIN && code_point <= C1_CONTROL_MAX) {
        *text = skip_escape_sequence((char)(code_point - C1_CONTROL_MIN + '@'), *text);
        return 0;
    }
    if (unicode_is_bom_or_variation_selector(code_point)) {
        return 0;
    }
    const char equivalent = get_ascii_equivalent(code_point);
    if (equivalent != '\0') {
        output[0] = equivalent;
        return 1;
    }
    memmove(output, character.bytes, character.length);
    return character.length;
}

size_t maze_normalize_characters(char *bytes, size_t length)
{
    StringView rest = {bytes, length};
    if (!sv_contains_char(rest, ESCAPE) && !sv_has_any_bits(rest, NON_ASCII_BITS)) {
        return length;
    }
    size_t output_length = 0;
    while (rest.length > 0) {
        const char byte = rest.bytes[0];
        if (!char_is_ascii(byte)) {
            output_length += convert_non_ascii_char(&rest, bytes + output_length);
            continue;
        }
        rest = sv_remove_prefix(rest, 1);
        if (byte != ESCAPE) {
            bytes[output_length++] = byte;
        } else if (sv_get_char(rest, 0) >= ' ' && sv_get_char(rest, 0) <= '~') {
            rest = skip_escape_sequence(rest.bytes[0], sv_remove_prefix(rest, 1));
            /* On some terminals, terminfo's attribute sequences end in shift-out or shift-in. */
            sv_consume_one_of(&rest, "\x0e\x0f");
        }
    }
    return output_length;
}

/* ---- Markers ---- */

static size_t find_last_phrase_end_by_first_char(StringView text, StringView phrase, char initial)
{
    size_t end = 0;
    StringView rest = sv_remove_prefix(text, sv_find_char(text, initial));
    while (rest.length > 0) {
        if (maze_sv_equals_ignore_case(sv_get_prefix(rest, phrase.length), phrase)) {
            end = text.length - rest.length + phrase.length;
        }
        rest = sv_remove_prefix(rest, 1);
        rest = sv_remove_prefix(rest, sv_find_char(rest, initial));
    }
    return end;
}

size_t maze_find_last_phrase_end(StringView text, StringView phrase)
{
    const char initial = phrase.bytes[0];
    const size_t end = find_last_phrase_end_by_first_char(text, phrase, initial);
    if (!char_has_class(initial, CHAR_LETTER)) {
        return end;
    }
    const char other_case = (char)(initial ^ LOWERCASE_BITS);
    return max_size(end, find_last_phrase_end_by_first_char(text, phrase, other_case));
}

/* Content is a letter, a digit, or the start of a list, an empty set, an arrow or a drawing. */
static bool starts_with_answer_content_char(StringView text)
{
    if (sv_starts_with_class(text, CHAR_LETTER | CHAR_DIGIT) ||
        sv_starts_with_any_char(text, "[#^<>")) {
        return true;
    }
    const uint32_t code_point = maze_utf8_decode(utf8_consume_char(&text));
    return code_point == EMPTY_SET || unicode_is_non_ascii_letter(code_point);
}

size_t maze_find_final_answer_marker_end(StringView text)
{
    static const char *const markers[] = {"final answer", "<answer>", "\\boxed{", "</think>"};

    /* Each marker has a letter in its first three bytes, so a grid of digits is skipped in blocks.
     */
    size_t begin = 0;
    while (begin < text.length &&
           !sv_has_any_bits(sv_get_prefix(sv_remove_prefix(text, begin), LETTER_SCAN_BYTES),
                            LETTER_BITS)) {
        begin += LETTER_SCAN_BYTES;
    }
    begin -= min_size(begin, strlen("</"));

    const StringView rest = sv_remove_prefix(text, begin);
    StringView searched = rest;
    while (searched.length > 0) {
        searched.length--;
        if (starts_with_answer_content_char(sv_remove_prefix(rest, searched.length))) {
            break;
        }
    }
    size_t end = 0;
    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        end = max_size(end, maze_find_last_phrase_end(searched, sv_from_cstr(markers[i])));
    }
    return end == 0 ? 0 : begin + end;
}

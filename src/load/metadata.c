/* Parses the sizes and endpoints around a grid, and applies them to the maze. Text that may state
 * an endpoint but cannot be parsed gives a deferred error, so the default is never used
 * silently. */
#include "metadata.h"

#include <stdlib.h>

#include "coords.h"
#include "literal_lexer.h"
#include "transform.h"
#include "util/array.h"

enum {
    MAX_NUMBER_DIGITS = 7,
    ENDPOINT_NUMBER_COUNT = 4,   /* two coordinates for each endpoint */
    ASSIGNMENT_PREFIX_BYTES = 64 /* after a name, that are searched for an assigned value */
};

/* ---- Unlabelled numbers ---- */

static bool contains_adjacent_separators(StringView text)
{
    for (size_t i = 1; i < text.length; i++) {
        if (text.bytes[i] == text.bytes[i - 1] && char_is_one_of(text.bytes[i], ",;\t")) {
            return true;
        }
    }
    return false;
}

NumberList maze_parse_number_line(StringView line)
{
    NumberList numbers = {0};
    StringView rest = sv_trim_start(line, CHAR_PUNCTUATION);
    while (rest.length > 0) {
        if (numbers.count == 1 && rest.bytes[0] == 'x') {
            rest = sv_skip_bytes_then_blanks(rest, 1);
        }
        /* Digits such as 0110 or 10110101 are a packed row. */
        const size_t digit_count =
            sv_count_leading_in_class(sv_get_prefix(rest, MAX_NUMBER_DIGITS + 1), CHAR_DIGIT);
        if (numbers.count == MAX_BARE_NUMBERS || digit_count == 0 ||
            digit_count > MAX_NUMBER_DIGITS || (digit_count > 1 && rest.bytes[0] == '0')) {
            numbers.count = 0;
            return numbers;
        }
        scan_integer(&rest, &numbers.items[numbers.count++]);
        rest = sv_trim_start(rest, CHAR_PUNCTUATION);
    }

    /* A line with an empty field, such as ",0,1" or "1,,0", is a row of a table. */
    const StringView fields = sv_trim_end(sv_trim_start(line, CHAR_BLANK), CHAR_DELIMITER);
    if (sv_starts_with_class(fields, CHAR_SEPARATOR) || contains_adjacent_separators(fields)) {
        numbers.count = 0;
    }
    return numbers;
}

/* ---- Named endpoints ---- */

static bool parse_endpoint_name(StringView word, Endpoint *endpoint)
{
    /* Fast path for rows and most other words. */
    if (word.length < strlen("end") || !char_is_one_of(char_to_upper(word.bytes[0]), "SEGTF")) {
        return false;
    }
    if (maze_sv_equals_any_keyword(word, "start entrance entry source")) {
        *endpoint = ENDPOINT_START;
        return true;
    }
    if (maze_sv_equals_any_keyword(word, "exit end goal target finish")) {
        *endpoint = ENDPOINT_EXIT;
        return true;
    }
    return false;
}

/* Also accepts the forms of prose, such as "goals", "starting" and "begin". */
static bool parse_inflected_endpoint_name(StringView word, Endpoint *endpoint)
{
    const char last = char_to_upper(sv_get_last_char(word));
    if (last == 'N' && maze_sv_equals_any_keyword(word, "begin")) {
        word = sv_from_cstr("start");
    } else if (last == 'G' && maze_sv_equals_any_keyword(word, "starting ending")) {
        word.length -= strlen("ing");
    } else if (last == 'S') {
        word.length--;
    }
    return parse_endpoint_name(word, endpoint);
}

/* Consumes letters up to a camelCase boundary, so "startPos" gives "start". */
static StringView consume_word(StringView *text)
{
    size_t length = 0;
    bool is_after_lowercase = false;
    while (char_has_class(sv_get_char(*text, length), CHAR_LETTER)) {
        const bool is_lowercase = char_is_lowercase(text->bytes[length]);
        if (is_after_lowercase && !is_lowercase) {
            break;
        }
        is_after_lowercase = is_lowercase;
        length++;
    }
    return sv_consume_bytes(text, length);
}

bool maze_starts_with_endpoint_name(StringView text)
{
    Endpoint endpoint = ENDPOINT_START;
    text = sv_trim_start(text, CHAR_BLANK);
    return parse_inflected_endpoint_name(consume_word(&text), &endpoint);
}

/* Consumes quotes and whitespace around an optional '=' or ':'. Returns true if there was one. */
static bool consume_assignment_operator(StringView *text)
{
    *text = sv_trim_start(*text, CHAR_BLANK | CHAR_QUOTE | CHAR_NEWLINE);
    const bool has_operator = sv_consume_one_of(text, "=:");
    *text = sv_trim_start(*text, CHAR_BLANK | CHAR_QUOTE | CHAR_NEWLINE);
    return has_operator;
}

/* Consumes text such as "start = (0, 1)" or "Entry (0,2)". Does not set stated->line. */
static bool consume_named_endpoint(StringView *text, Endpoint *endpoint, StatedEndpoint *stated)
{
    StringView rest = sv_trim_start(*text, CHAR_DELIMITER);
    const StringView name = sv_consume_bytes(&rest, sv_count_leading_in_class(rest, CHAR_LETTER));
    if (!parse_endpoint_name(name, endpoint)) {
        return false;
    }
    consume_assignment_operator(&rest);
    ParsedPair cell;
    if (!maze_scan_pair_with_closing_brackets(&rest, &cell)) {
        return false;
    }
    stated->is_row_first = cell.key != '\0';
    stated->pair = maze_is_column_key(cell.key) ? swap_pair(cell.pair) : cell.pair;
    *text = sv_trim_start(rest, CHAR_DELIMITER | CHAR_NEWLINE);
    return true;
}

static bool is_empty_or_comment(const SymbolConfig *config, StringView text)
{
    return text.length == 0 || maze_get_comment_length(config, text, COMMENT_OUTSIDE_CELLS) > 0;
}

bool maze_is_endpoint_line(const SymbolConfig *config, StringView line)
{
    Endpoint endpoint = ENDPOINT_START;
    StatedEndpoint stated;
    while (consume_named_endpoint(&line, &endpoint, &stated)) {
        if (is_empty_or_comment(config, line)) {
            return true;
        }
    }
    return false;
}

/* An endpoint may be stated twice, but only with the same coordinates. */
static bool record_endpoint(Metadata *metadata, Endpoint endpoint, StatedEndpoint stated,
                            MazeError *error)
{
    StatedEndpoint *previous = &metadata->endpoints[endpoint];
    if (previous->line != 0 && (previous->pair.first != stated.pair.first ||
                                previous->pair.second != stated.pair.second)) {
        return maze_set_input_error(
            error, AT_LINE(stated.line),
            FORMAT("the %s is named a second time, and differs from line %zu",
                   maze_endpoint_names[endpoint], previous->line),
            "keep one");
    }
    *previous = stated;
    return true;
}

/* ---- Unparsed endpoints ---- */

static void store_line_if_unset(RetainedLine *first, SourceSpan line)
{
    if (first->line == 0) {
        *first = copy_line_number_and_prefix(line);
    }
}

static bool is_side_name(StringView word)
{
    return maze_sv_equals_any_keyword(
        word, "top bottom left right edge north south east west northeast northwest southeast "
              "southwest topleft topright bottomleft bottomright");
}

static bool is_word_allowed_around_side_name(StringView word)
{
    return maze_sv_equals_any_keyword(word, "on at the upper lower side corner wall row column");
}

/* Parses text such as "exit: right" or "start: top left", and sets *endpoint. */
static bool match_endpoint_side_assignment(StringView text, Endpoint *endpoint)
{
    text = sv_trim_end(sv_trim_start(text, CHAR_DELIMITER), CHAR_DELIMITER | CHAR_NEWLINE);
    const StringView name = sv_consume_bytes(&text, sv_count_leading_in_class(text, CHAR_LETTER));
    if (!parse_inflected_endpoint_name(name, endpoint) || !consume_assignment_operator(&text)) {
        return false;
    }
    bool has_side = false;
    while (text.length > 0) {
        const StringView word = consume_word(&text);
        if (is_side_name(word)) {
            has_side = true;
        } else if (!is_word_allowed_around_side_name(word)) {
            return false;
        }
        text = sv_trim_start(text, CHAR_BLANK);
        sv_consume_one_of(&text, "-_.");
    }
    return has_side;
}

/* `text` follows an endpoint's name. Matches "exits = [", "start_row = 0" and "'start': 2". A
 * single number counts only if it may be a coordinate, so "start_time = 5" does not match. */
static bool is_coordinate_assignment(StringView text)
{
    text = sv_get_prefix(text, ASSIGNMENT_PREFIX_BYTES);
    sv_consume_one_of(&text, "_");
    const StringView suffix = sv_consume_bytes(&text, maze_get_identifier_length(text));
    const bool is_code = sv_starts_with_class(text, CHAR_QUOTE) ||
                         sv_get_char(sv_trim_start(text, CHAR_BLANK), 0) == '=';
    if (!is_code || !consume_assignment_operator(&text)) {
        return false;
    }
    if (sv_starts_with_class(skip_call_name(text), CHAR_OPEN_BRACKET)) {
        return true;
    }
    return sv_starts_with_class(text, CHAR_DIGIT) &&
           (suffix.length == 0 || maze_is_coordinate_key(suffix));
}

/* Consumes a bracketed pair, or a pair with keys that other members follow, as in
 * {"x": 4, "y": 2, "hp": 3}. Like maze_scan_pair_with_closing_brackets(), it also accepts no
 * brackets. */
static bool consume_coordinate_pair(StringView *text, ParsedPair *position)
{
    const StringView original = *text;
    if (maze_scan_pair_with_closing_brackets(text, position)) {
        return true;
    }
    *text = original;
    return maze_scan_coordinate_pair(text, position) && position->key != '\0' &&
           position->depth == 1;
}

/* Tests whether `text`, which follows a word, is a space and "(2, 4)" or "row 2, column 4". */
static bool starts_with_space_then_coordinates(StringView text)
{
    ParsedPair position;
    return sv_consume_one_of(&text, " ") &&
           sv_starts_with_class(text, CHAR_OPEN_BRACKET | CHAR_LETTER) &&
           maze_scan_pair_with_closing_brackets(&text, &position);
}

/* Consumes a bracketed pair after '=' or ':'. After an endpoint's name, the operator is optional,
 * and so are the brackets if there is a comma and no word follows. So "We start at 0,1" has a pair,
 * and "The goal is 10,000 moves" has none. */
static bool consume_pair_in_prose(StringView *text, bool is_after_endpoint_name,
                                  CoordinatePair *pair)
{
    if (!sv_starts_with_any_char(*text, "=:") &&
        !(is_after_endpoint_name && sv_starts_with_class(*text, CHAR_DIGIT | CHAR_OPEN_BRACKET))) {
        return false;
    }
    StringView rest = *text;
    ParsedPair cell;
    consume_assignment_operator(&rest);
    if (!consume_coordinate_pair(&rest, &cell)) {
        return false;
    }
    if (cell.depth == 0 && (!is_after_endpoint_name || sv_contains_class(rest, CHAR_LETTER) ||
                            !sv_contains_char(*text, ','))) {
        return false;
    }
    *text = rest;
    *pair = cell.pair;
    return true;
}

/* Records pairs, and assignments to an endpoint's name, anywhere in `line`. */
static void record_possible_endpoint_coordinates(Metadata *metadata, SourceSpan line)
{
    StringView rest = line.text;
    StringView last_word = sv_from_cstr("");
    Endpoint endpoint = ENDPOINT_START;
    bool expects_pair = false; /* `endpoint` was named, and no pair has followed */
    size_t unnamed_position_count = 0;
    while (rest.length > 0) {
        CoordinatePair pair;
        if (consume_pair_in_prose(&rest, expects_pair, &pair)) {
            if (expects_pair) {
                store_line_if_unset(&metadata->unparsed_endpoints[endpoint], line);
                expects_pair = false;
            } else if (!maze_sv_equals_any_keyword(last_word, "size shape")) {
                store_line_if_unset(&metadata->unknown_pair_line, line);
                metadata->unknown_pair_count++;
                metadata->last_unknown_pair = pair;
            }
        } else if (sv_starts_with_class(rest, CHAR_LETTER)) {
            last_word = consume_word(&rest);
            if (parse_inflected_endpoint_name(last_word, &endpoint)) {
                expects_pair = true;
                if (is_coordinate_assignment(rest)) {
                    store_line_if_unset(&metadata->unparsed_endpoints[endpoint], line);
                }
            } else if (!expects_pair && starts_with_space_then_coordinates(rest)) {
                unnamed_position_count++;
            }
        } else {
            rest = sv_remove_prefix(rest, max_size(sv_count_leading_in_class(rest, CHAR_DIGIT), 1));
        }
    }
    /* One position in prose may be anything, but "from (2,4) to (0,1)" may be both endpoints. */
    if (unnamed_position_count >= ENDPOINT_COUNT) {
        store_line_if_unset(&metadata->unknown_pair_line, line);
        metadata->unknown_pair_count += unnamed_position_count;
    }
}

/* Consumes a number, and returns how many coordinates it may be: two for 2-0; one for 1.5e+03,
 * 10,000, a time or a date; and none for an ordinal such as 4th. */
static size_t consume_number_and_count_coordinates(StringView *text)
{
    size_t part_count = 1;
    for (;;) {
        *text = sv_trim_start(*text, CHAR_DIGIT);
        StringView rest = *text;
        if (sv_consume_one_of(&rest, "-/")) {
            part_count += sv_starts_with_class(rest, CHAR_DIGIT);
        } else if (sv_consume_one_of(&rest, "eE")) {
            sv_consume_one_of(&rest, "+-");
        } else {
            sv_consume_one_of(&rest, sv_starts_with(rest, ",00") ? "," : ".:T");
        }
        if (!sv_starts_with_class(rest, CHAR_DIGIT)) {
            break;
        }
        *text = rest;
    }
    /* An ordinal before a coordinate key, as in "2nd row", is a coordinate. */
    const StringView suffix = sv_get_prefix_in_class(*text, CHAR_LETTER);
    const StringView noun =
        sv_get_prefix_in_class(sv_skip_bytes_then_blanks(*text, suffix.length), CHAR_LETTER);
    if (maze_sv_equals_any_keyword(suffix, "st nd rd th") && !maze_is_coordinate_key(noun)) {
        return 0;
    }
    return part_count == 2 ? 2 : 1;
}

/* Tests whether `word`, followed by `rest`, is a side or the column of a cell name such as A2. */
static bool is_side_or_cell_name(StringView word, StringView rest)
{
    if (sv_starts_with_class(rest, CHAR_DIGIT)) {
        /* In lowercase only the files of a chessboard count, so that v2 does not. */
        const bool is_column = char_is_lowercase(word.bytes[0])
                                   ? word.length == 1 && word.bytes[0] <= 'h'
                                   : word.length <= 2;
        return is_column && !sv_starts_with_class(sv_trim_start(rest, CHAR_DIGIT), CHAR_LETTER);
    }
    if (!maze_sv_equals_any_keyword(word, "right")) {
        return is_side_name(word);
    }
    /* "The right way" is not a side. */
    const StringView next = sv_get_prefix_in_class(sv_trim_start(rest, CHAR_BLANK), CHAR_LETTER);
    return next.length == 0 || is_word_allowed_around_side_name(next) ||
           maze_sv_equals_any_keyword(next, "and of hand");
}

/* Records a line or a key that begins with an endpoint's name, if two numbers, a side or a cell
 * name follow. An article may precede the name, and a later name in such a line counts too. */
static void record_unparsed_endpoint_lines_in_prose(Metadata *metadata, SourceSpan line)
{
    bool is_named[ENDPOINT_COUNT] = {false, false};
    size_t coordinate_counts[ENDPOINT_COUNT] = {0, 0}; /* after each name */
    bool may_name_endpoint = true;
    for (StringView rest = line.text; rest.length > 0;) {
        size_t coordinate_count = 0;
        Endpoint endpoint = ENDPOINT_START;
        if (sv_starts_with_class(rest, CHAR_DIGIT)) {
            coordinate_count = consume_number_and_count_coordinates(&rest);
        } else if (sv_starts_with_class(rest, CHAR_LETTER)) {
            const StringView word = consume_word(&rest);
            if (may_name_endpoint && parse_inflected_endpoint_name(word, &endpoint)) {
                is_named[endpoint] = true;
            }
            const bool is_leading_article =
                may_name_endpoint && maze_sv_equals_any_keyword(word, "the");
            may_name_endpoint =
                is_leading_article || is_named[ENDPOINT_START] || is_named[ENDPOINT_EXIT];
            coordinate_count = may_name_endpoint && is_side_or_cell_name(word, rest) ? 2 : 0;
        } else {
            /* A key of a nested object follows a brace or a quote. */
            may_name_endpoint |= sv_starts_with_any_char(rest, "{\"'");
            rest = sv_remove_prefix(rest, 1);
        }
        for (size_t i = 0; i < ENDPOINT_COUNT; i++) {
            coordinate_counts[i] += is_named[i] ? coordinate_count : 0;
            if (coordinate_counts[i] >= 2) {
                store_line_if_unset(&metadata->unparsed_endpoints[i], line);
            }
        }
    }
}

/* ---- Array declarations ---- */

/* Returns the "maze" of "int maze[3][4] =" or "int[][] maze =". */
static StringView get_declared_name(StringView declaration)
{
    const StringView target = sv_trim_end(sv_prefix_before_char(declaration, '='), CHAR_BLANK);
    return sv_prefix_before_char(sv_suffix_after_last_char(target, ' '), '[');
}

/* Returns the value of a dimension such as 5 or 5u, or 0 if it is empty or an expression. */
static long parse_array_dimension(StringView text)
{
    long size = 0;
    text = sv_trim_start(text, CHAR_BLANK);
    return scan_integer(&text, &size) && maze_sv_contains_only(text, "uUlL \t") ? size : 0;
}

void maze_metadata_record_array_declaration(Metadata *metadata, SourceSpan declaration)
{
    metadata->variable_name = copy_line_number_and_prefix(
        (SourceSpan){get_declared_name(declaration.text), declaration.location});

    /* C# has the dimensions after the equals sign, as in new int[3, 4]. */
    const StringView after_operator = sv_suffix_after_last_char(declaration.text, '=');
    StringView rest = sv_contains_char(after_operator, '[') ? after_operator : declaration.text;
    if (!sv_contains_char(rest, '[')) {
        return;
    }
    ArrayDimensions *dimensions = &metadata->dimensions;
    *dimensions = (ArrayDimensions){.line = declaration.location.line};
    rest = sv_remove_prefix(rest, sv_find_char(rest, '['));
    while (sv_consume_one_of(&rest, "[,")) {
        const StringView size =
            sv_get_prefix_before_class(rest, CHAR_CLOSE_BRACKET | CHAR_SEPARATOR);
        if (dimensions->count < COUNT_OF(dimensions->sizes)) {
            dimensions->sizes[dimensions->count] = parse_array_dimension(size);
        }
        dimensions->count++;
        rest = sv_remove_prefix(rest, size.length);
        rest = sv_trim_start(rest, CHAR_CLOSE_BRACKET | CHAR_BLANK);
    }
}

/* ---- Recording ---- */

static bool record_endpoints_in_line(Metadata *metadata, const SymbolConfig *config,
                                     SourceSpan line, MazeError *error)
{
    Endpoint endpoint = ENDPOINT_START;
    StatedEndpoint stated = {.line = line.location.line};
    StringView rest = line.text;
    if (consume_named_endpoint(&rest, &endpoint, &stated) &&
        (is_empty_or_comment(config, rest) || maze_is_endpoint_line(config, rest))) {
        do {
            if (!record_endpoint(metadata, endpoint, stated, error)) {
                return false;
            }
        } while (consume_named_endpoint(&rest, &endpoint, &stated));
    } else if (match_endpoint_side_assignment(line.text, &endpoint)) {
        store_line_if_unset(&metadata->sides[endpoint], line);
    } else {
        record_possible_endpoint_coordinates(metadata, line);
        record_unparsed_endpoint_lines_in_prose(metadata, line);
    }
    return true;
}

bool maze_metadata_parse_object_member(Metadata *metadata, const SymbolConfig *config,
                                       SourceSpan member, StringView value, MazeError *error)
{
    if (!sv_starts_with_class(value, CHAR_QUOTE)) {
        return record_endpoints_in_line(metadata, config, member, error);
    }
    if (!maze_starts_with_endpoint_name(sv_trim_start(member.text, CHAR_QUOTE))) {
        const StringView content =
            sv_prefix_before_char(maze_get_string_literal_content(value), '\\');
        return maze_contains_non_cell_word(config, content) ||
               record_endpoints_in_line(metadata, config, member, error);
    }

    /* An endpoint's string is decoded, and then parsed like a line. */
    char *decoded = malloc(member.text.length);
    if (decoded == NULL) {
        return maze_set_memory_error(error);
    }
    member.text = (StringView){decoded, maze_decode_string_escapes(member.text, decoded)};
    const bool ok = record_endpoints_in_line(metadata, config, member, error);
    free(decoded);
    return ok;
}

bool maze_metadata_parse_text_line(Metadata *metadata, const SymbolConfig *config, SourceSpan line,
                                   MazeError *error)
{
    const NumberList numbers = maze_parse_number_line(line.text);
    if (metadata->numbers.count + numbers.count > MAX_BARE_NUMBERS) {
        return maze_set_input_error(error, AT_LINE(line.location.line),
                                    FORMAT("these numbers are not a row, and too many for a size "
                                           "and two endpoints: %zu, expected at most %d",
                                           metadata->numbers.count + numbers.count,
                                           MAX_BARE_NUMBERS),
                                    "make all rows equally long, or remove the numbers");
    }
    for (size_t i = 0; i < numbers.count; i++) {
        metadata->number_lines[metadata->numbers.count] = line.location.line;
        metadata->numbers.items[metadata->numbers.count++] = numbers.items[i];
    }

    line.text = sv_trim_start(line.text, CHAR_DELIMITER);
    if (line.text.length == 0) {
        return true;
    }
    if (++metadata->text_line_count > MAX_TEXT_LINES) {
        return maze_set_error(error, MAZE_TOO_LARGE, AT_LINE(line.location.line),
                              FORMAT("more than %s titles, which is the limit",
                                     maze_format_with_thousands_separators(MAX_TEXT_LINES).text),
                              NO_HINT);
    }
    if (maze_get_comment_length(config, line.text, COMMENT_OUTSIDE_CELLS) > 0) {
        return true;
    }
    const StringView name = {metadata->variable_name.prefix, metadata->variable_name.prefix_length};
    if (!maze_check_no_element_assignment(name, line, error)) {
        return false;
    }
    if (sv_get_last_char(sv_trim_end(line.text, CHAR_BLANK)) == '=') {
        maze_metadata_record_array_declaration(metadata, line);
    }
    return maze_check_no_matrix_transform(line, error) &&
           record_endpoints_in_line(metadata, config, line, error);
}

/* ---- Coordinates ---- */

/* Returns false if a coordinate is 0 and `coords` counts from 1. */
static bool convert_stated_endpoint_to_cell(MazeCoords coords, const StatedEndpoint *stated,
                                            MazeCell *cell)
{
    const CoordinatePair pair =
        stated->is_row_first && is_column_first(coords) ? swap_pair(stated->pair) : stated->pair;
    return maze_cell_from_coords(coords, pair.first, pair.second, cell);
}

/* Sets the hint of `error` to each --coords value under which all stated endpoints are open.
 * Returns the name of the suggested value, or NULL if there is none. */
static const char *suggest_coords_option(const Maze *maze,
                                         const StatedEndpoint endpoints[ENDPOINT_COUNT],
                                         MazeError *error)
{
    const char *first = NULL;
    MessageBuffer others = {""};
    for (MazeCoords coords = MAZE_COORDS_RC0; coords <= MAZE_COORDS_XY1; coords++) {
        bool are_open = true;
        for (size_t i = 0; i < ENDPOINT_COUNT && are_open; i++) {
            MazeCell cell;
            are_open = endpoints[i].line == 0 ||
                       (convert_stated_endpoint_to_cell(coords, &endpoints[i], &cell) &&
                        maze_is_open(maze, cell));
        }
        if (are_open && first == NULL) {
            first = maze_coords_names[coords];
        } else if (are_open) {
            maze_message_append(&others, "--coords %s fits too, ", maze_coords_names[coords]);
        }
    }
    if (others.text[0] != '\0') {
        maze_set_error_hint(error, FORMAT("%sso as a guess, try --coords %s", others.text, first));
    } else if (first != NULL) {
        maze_set_error_hint(error, FORMAT("try --coords %s", first));
    }
    return first;
}

/* ---- Applying the unlabelled numbers ---- */

static bool size_matches_in_either_order(CoordinatePair size, size_t row_count, size_t column_count)
{
    return (size.first == (long)row_count && size.second == (long)column_count) ||
           (size.first == (long)column_count && size.second == (long)row_count);
}

/* A maze of rooms has both a physical and a logical size. */
static bool matches_maze_size(CoordinatePair size, const Maze *maze)
{
    return size_matches_in_either_order(size, maze->row_count, maze->column_count) ||
           size_matches_in_either_order(size, maze_rows(maze), maze_cols(maze));
}

static bool report_unexpected_numbers(size_t line, const Maze *maze, MazeError *error)
{
    return maze_set_input_error(
        error, AT_LINE(line),
        FORMAT("these numbers are neither the size nor a row of this grid, which is %zu wide",
               maze_cols(maze)),
        "fix the row, or remove them and name the endpoints with --start and --exit");
}

/* With four or more numbers, the last four are the endpoints. The others are the size: one number
 * for a square, or two. */
static bool apply_numbers_as_size_and_endpoints(Metadata *metadata, const Maze *maze,
                                                MazeError *error)
{
    const long *numbers = metadata->numbers.items;
    const size_t *lines = metadata->number_lines;
    const size_t count = metadata->numbers.count;
    if (count == 0) {
        return true;
    }
    const bool has_endpoints = count >= ENDPOINT_NUMBER_COUNT;
    const bool is_below_grid = lines[count - 1] > metadata->grid_line;
    const size_t size_count = has_endpoints ? count - ENDPOINT_NUMBER_COUNT : count;
    const size_t first_suspect = has_endpoints ? size_count : 0;
    const size_t error_line = lines[is_below_grid ? count - 1 : first_suspect];
    if (!has_endpoints && (count > 2 || is_below_grid)) {
        return report_unexpected_numbers(error_line, maze, error);
    }

    const CoordinatePair size = {numbers[0], numbers[size_count == 2 ? 1 : 0]};
    const bool is_size_valid = size_count == 0 || matches_maze_size(size, maze);
    StatedEndpoint endpoints[ENDPOINT_COUNT] = {{.line = 0}, {.line = 0}};
    for (size_t i = 0; has_endpoints && i < ENDPOINT_COUNT; i++) {
        const size_t index = size_count + 2 * i;
        endpoints[i] =
            (StatedEndpoint){.pair = {numbers[index], numbers[index + 1]}, .line = lines[index]};
    }

    /* Unlabelled endpoints, such as "0 1 4 3", require --coords. */
    if (has_endpoints && maze->coords == MAZE_COORDS_USUAL) {
        report_unexpected_numbers(error_line, maze, error);
        if (is_size_valid) {
            suggest_coords_option(maze, endpoints, error);
        }
        return false;
    }
    if (!is_size_valid || (metadata->is_height_first && size.first != (long)maze->row_count)) {
        return maze_set_input_error(
            error, AT_LINE(lines[0]),
            FORMAT("the size given here is %ld x %ld, but the grid has %zu row%s of %zu",
                   size.first, size.second, maze_rows(maze), get_plural_suffix(maze_rows(maze)),
                   maze_cols(maze)),
            "check whether the file, or this line, is truncated");
    }
    return !has_endpoints ||
           (record_endpoint(metadata, ENDPOINT_START, endpoints[ENDPOINT_START], error) &&
            record_endpoint(metadata, ENDPOINT_EXIT, endpoints[ENDPOINT_EXIT], error));
}

/* ---- Applying the endpoints ---- */

static bool locate_stated_endpoint(const StatedEndpoint *stated, Endpoint endpoint,
                                   const Maze *maze, size_t *cell_index, MazeError *error)
{
    MazeCell position;
    if (!convert_stated_endpoint_to_cell(maze->coords, stated, &position)) {
        return maze_set_input_error(
            error, AT_LINE(stated->line),
            FORMAT("the %s has a 0, but cells are counted from 1", maze_endpoint_names[endpoint]),
            NO_HINT);
    }
    return maze_resolve_endpoint_to_open_cell_index(maze, endpoint, position, AT_LINE(stated->line),
                                                    cell_index, error);
}

/* Makes the stated cell the only mark of `endpoint`. Fails if the grid marks it elsewhere. If the
 * cell is not open, the error is deferred, because an option can still set the endpoint. */
static bool mark_stated_endpoint(const Metadata *metadata, Endpoint endpoint, Maze *maze,
                                 MazeError *error)
{
    const StatedEndpoint *stated = &metadata->endpoints[endpoint];
    DeferredError *deferred = &maze->deferred_errors[endpoint];
    size_t cell_index = 0;
    *deferred = (DeferredError){.reason = REASON_NONE};
    if (!locate_stated_endpoint(stated, endpoint, maze, &cell_index, &deferred->error)) {
        deferred->reason = REASON_INVALID_COORDINATES;
        const char *coords = suggest_coords_option(maze, metadata->endpoints, &deferred->error);
        if (coords != NULL) {
            snprintf(deferred->suggested_option, sizeof deferred->suggested_option, "--coords %s",
                     coords);
        }
        return true;
    }

    Mark new_mark = {.word_index = (uint32_t)(cell_index / WORD_BITS),
                     .mask = get_cell_bit_mask(cell_index)};
    new_mark.is_endpoint[endpoint] = true;
    bool is_marked = false;
    bool is_marked_here = false;
    for (size_t i = 0; i < maze->marks.count; i++) {
        Mark *mark = &maze->marks.items[i];
        if (mark->is_endpoint[endpoint]) {
            is_marked = true;
            is_marked_here |= mark->word_index == new_mark.word_index && mark->mask & new_mark.mask;
            mark->is_endpoint[endpoint] = false;
        }
    }
    if (is_marked && !is_marked_here) {
        return maze_set_input_error(
            error, AT_LINE(stated->line),
            FORMAT("the %s is named as %s, but marked elsewhere in the grid",
                   maze_endpoint_names[endpoint], maze_format_cell_index(maze, cell_index).text),
            "remove one of them, or see --coords");
    }
    return maze_insert_mark(&maze->marks, new_mark) || maze_set_memory_error(error);
}

/* An earlier deferred error of the endpoint takes precedence. */
static void defer_unparsed_endpoint_error(DeferredError *deferred, size_t line, const char *message,
                                          const char *hint)
{
    if (deferred->reason == REASON_NONE) {
        deferred->reason = REASON_UNPARSED_ENDPOINT;
        maze_set_input_error(&deferred->error, AT_LINE(line), message, hint);
    }
}

/* Returns the first unparsed line that may state `endpoint`, or NULL. */
static const RetainedLine *find_unparsed_endpoint_line(const Metadata *metadata, Endpoint endpoint,
                                                       const Maze *maze)
{
    if (metadata->unparsed_endpoints[endpoint].line != 0) {
        return &metadata->unparsed_endpoints[endpoint];
    }
    const bool is_size =
        metadata->unknown_pair_count == 1 && matches_maze_size(metadata->last_unknown_pair, maze);
    return metadata->unknown_pair_count > 0 && !is_size ? &metadata->unknown_pair_line : NULL;
}

bool maze_apply_metadata(Metadata *metadata, const SymbolConfig *config, Maze *maze,
                         MazeError *error)
{
    if (!apply_numbers_as_size_and_endpoints(metadata, maze, error)) {
        return false;
    }
    for (Endpoint endpoint = ENDPOINT_START; endpoint < ENDPOINT_COUNT; endpoint++) {
        /* A symbol from an option overrides the file's cell or side. */
        if (has_explicit_endpoint_symbol(config, endpoint)) {
            continue;
        }
        const char *name = maze_endpoint_names[endpoint];
        DeferredError *deferred = &maze->deferred_errors[endpoint];
        const RetainedLine *unparsed = find_unparsed_endpoint_line(metadata, endpoint, maze);
        if (metadata->endpoints[endpoint].line != 0) {
            if (!mark_stated_endpoint(metadata, endpoint, maze, error)) {
                return false;
            }
        } else if (unparsed != NULL && !maze_has_marked_endpoint(maze, endpoint)) {
            defer_unparsed_endpoint_error(
                deferred, unparsed->line,
                FORMAT("%s may give the %s, but cannot be read as one",
                       quote_stored_line_prefix(unparsed).text, name),
                FORMAT("if it does, write it as %s = (3, 4); or name the endpoints with --start "
                       "and --exit",
                       name));
        }

        /* A mark does not override a side, because it may be on another side. */
        const RetainedLine *side = &metadata->sides[endpoint];
        if (side->line != 0) {
            defer_unparsed_endpoint_error(
                deferred, side->line,
                FORMAT("%s gives the %s as a side, but a file can only give a cell",
                       quote_stored_line_prefix(side).text, name),
                FORMAT("name the side with --%s", name));
        }
    }
    return true;
}

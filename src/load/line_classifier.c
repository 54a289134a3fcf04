/* Classifies a line in three steps: compute its features, count its tokens if those do not decide,
 * and apply the ordered rules of the context, of which the first match wins.
 *
 * A row that is classified as text would be lost silently, so any line that may be a row is a row.
 * Default symbols and those that options list count as cells even if the sample lacks them. */
#include "line_classifier.h"

#include <assert.h>

#include "literal_lexer.h"

typedef struct {
    size_t numerator, denominator;
} Ratio;

/* Likely cells per grid column, for a line with a word to be a damaged row. */
static const Ratio min_cells_per_column = {1, 2};
/* Unexpected tokens per token, up to which a full-width line with a word is a damaged row. */
static const Ratio max_damaged_token_share = {1, 2};
/* Unexpected tokens per token, above which a line reads like a title if any symbol is a cell. */
static const Ratio max_new_symbol_share = {1, 3};
/* Repeated tokens per token, for a line of letters to be a row. */
static const Ratio min_repeated_token_share = {1, 2};

enum {
    /* In characters. A longer run of cells, as in "top 101", may be a row. */
    MAX_TITLE_NUMBER_LENGTH = 2
};

static bool is_at_least_ratio(size_t count, size_t total, Ratio ratio)
{
    return count * ratio.denominator >= total * ratio.numerator;
}

static bool is_at_most_ratio(size_t count, size_t total, Ratio ratio)
{
    return count * ratio.denominator <= total * ratio.numerator;
}

/* ---- Features that do not depend on the grid ---- */

typedef enum {
    CONTENT_NON_GRID_SYNTAX, /* blank, a comment, an underline, closing brackets, or endpoints */
    CONTENT_NUMBERS,         /* up to MAX_BARE_NUMBERS numbers */
    CONTENT_WORDS,           /* see maze_contains_non_cell_word() */
    CONTENT_SYMBOLS          /* anything else */
} LineContent;

typedef struct {
    StringView line;
    StringView text; /* `line` without surrounding delimiters */
    LineContent content;
    NumberList numbers; /* for CONTENT_NUMBERS */
} LineFeatures;

StringView maze_strip_row_brackets(StringView line)
{
    line = utf8_skip_bom(line);
    const StringView start = sv_trim_start(line, CHAR_BLANK);
    if (!sv_starts_with_class(start, CHAR_OPEN_BRACKET)) {
        return line;
    }
    const StringView bracketed = sv_trim_end(start, CHAR_BLANK | CHAR_SEPARATOR);
    if (!char_has_class(sv_get_last_char(bracketed), CHAR_CLOSE_BRACKET)) {
        return line;
    }
    return (StringView){bracketed.bytes + 1, bracketed.length - 2};
}

bool maze_is_blank_line(StringView line)
{
    line = sv_trim_start(line, CHAR_DELIMITER);
    return line.length == 0 || sv_starts_with(line, "```");
}

/* Matches "# 7x4". Under the default symbols x is not a cell, and a typo does not give two numbers
 * above 1. */
static bool is_size_comment(const SymbolConfig *config, StringView text)
{
    if (config->mode != SYMBOLS_DEFAULT || !sv_starts_with(text, "# ") ||
        !sv_contains_char(text, 'x')) {
        return false;
    }
    const NumberList size = maze_parse_number_line(sv_remove_prefix(text, 1));
    return size.count == 2 && size.items[0] > 1 && size.items[1] > 1;
}

/* Matches "S = (2, 4)", whose name and numbers could otherwise be taken for cells. */
static bool is_pair_assignment(StringView text)
{
    const size_t name_length = maze_get_identifier_length(text);
    StringView rest = sv_skip_bytes_then_blanks(text, name_length);
    ParsedPair parsed;
    return name_length > 0 && sv_consume_one_of(&rest, "=") &&
           maze_scan_pair_with_closing_brackets(&rest, &parsed) && parsed.depth > 0 &&
           rest.length == 0;
}

static bool is_non_grid_syntax(const SymbolConfig *config, StringView text)
{
    if (maze_is_blank_line(sv_trim_start(text, CHAR_DELIMITER | CHAR_CLOSE_BRACKET))) {
        return true;
    }
    /* Under --wall or --open, dashes are likely to be cells. An option such as --wall / makes the
     * marker a cell. A '#' comment depends on the grid; see is_hash_comment_line(). */
    const bool is_comment =
        text.bytes[0] == '/' && maze_get_comment_length(config, text, COMMENT_OUTSIDE_CELLS) > 0;
    const bool is_underline =
        text.length > 2 &&
        maze_sv_contains_only(text, config->mode == SYMBOLS_DEFAULT ? "=-_" : "=");
    if ((is_comment || is_underline) &&
        is_symbol_not_in_defaults_or_options(config, sv_get_prefix(text, 1))) {
        return true;
    }
    return is_size_comment(config, text) || is_pair_assignment(text) ||
           maze_is_endpoint_line(config, text);
}

static void compute_line_features(const SymbolConfig *config, StringView line,
                                  LineFeatures *features)
{
    features->line = line;
    features->text = sv_trim(line, CHAR_DELIMITER);
    features->numbers = maze_parse_number_line(line);
    if (features->numbers.count > 0) {
        features->content = CONTENT_NUMBERS;
    } else if (is_non_grid_syntax(config, features->text)) {
        features->content = CONTENT_NON_GRID_SYNTAX;
    } else {
        features->content =
            maze_contains_non_cell_word(config, features->text) ? CONTENT_WORDS : CONTENT_SYMBOLS;
    }
}

/* Tests whether `numbers`, such as "5 7", cannot be cells, whatever the grid's width. */
static bool are_non_cell_numbers(const SymbolConfig *config, const NumberList *numbers)
{
    if (config->mode == SYMBOLS_OPEN_LIST) {
        return false; /* any number may be a tile */
    }
    /* Even above a grid of two columns, "3 2" is a size and not two marks. */
    if (numbers->count == 2 && numbers->items[0] > 1 && numbers->items[1] > 1) {
        return true;
    }
    const bool may_be_metadata = numbers->count <= 2 || config->coords != MAZE_COORDS_USUAL;
    if (config->mode != SYMBOLS_DEFAULT || !may_be_metadata) {
        return false;
    }
    /* Cells are 0 and 1, with one 2 and one 3 as marks. Alone, 1011 is a packed row. */
    size_t start_mark_count = 0;
    size_t exit_mark_count = 0;
    for (size_t i = 0; i < numbers->count; i++) {
        const long number = numbers->items[i];
        if (number > 3 && (numbers->count > 1 || number < 10)) {
            return true;
        }
        start_mark_count += number == 2;
        exit_mark_count += number == 3;
    }
    return start_mark_count > 1 || exit_mark_count > 1;
}

bool maze_row_has_separator_quote_or_tab(StringView row)
{
    row = sv_trim(row, CHAR_DELIMITER);
    return sv_contains_class(row, CHAR_SEPARATOR | CHAR_QUOTE) || sv_contains_char(row, '\t');
}

bool maze_is_numeric_row(StringView row)
{
    row = maze_unquote_row(row);
    consume_table_field(&row);
    return maze_sv_contains_only(row, "0123456789.+-SEe \t,;\"") &&
           sv_contains_class(row, CHAR_DIGIT);
}

bool maze_is_textual_table_label(StringView field)
{
    return sv_starts_with_class(field, CHAR_LETTER) && !maze_is_missing_value(field);
}

bool maze_is_row_of_column_names(const SymbolConfig *config, StringView row)
{
    bool has_unlisted_name = false;
    StringView previous = sv_from_cstr("");
    StringView name;
    for (row = maze_unquote_row(row); consume_row_token(ROW_FORMAT_TABLE, &row, &name);) {
        /* Single letters must be in alphabetical order, so x,S,x is a damaged row. */
        const bool can_follow = previous.length == 1 && name.length == 1
                                    ? name.bytes[0] == previous.bytes[0] + 1
                                    : !sv_equals(name, previous);
        if (!maze_is_textual_table_label(name) || !can_follow) {
            return false;
        }
        has_unlisted_name = has_unlisted_name || is_symbol_not_in_defaults_or_options(config, name);
        previous = name;
    }
    return has_unlisted_name;
}

bool maze_parse_next_consecutive_index(long *last_index, StringView field)
{
    const long previous = *last_index;
    return maze_parse_integer(field, last_index) &&
           (*last_index == previous + 1 || (previous < 0 && *last_index == 1));
}

long maze_parse_last_consecutive_index(StringView fields)
{
    long last_index = NO_INDEX;
    StringView field;
    while (sv_try_consume_field(&fields, &field)) {
        if (!maze_parse_next_consecutive_index(&last_index, field)) {
            return NO_INDEX;
        }
    }
    return last_index;
}

/* ---- Features relative to the grid ---- */

/* Each token is a space, a likely cell, or unexpected. */
typedef struct {
    size_t token_count, likely_count, unexpected_count;
    size_t leading_count;  /* of tokens before the first unexpected one */
    size_t trailing_count; /* after the last one; spaces count only in a positional format */
    StringView first_unexpected;
    bool has_distinct_unexpected; /* at least two different unexpected tokens */
    bool has_only_listed_symbols;
    bool has_grid_width;
} TokenStats;

bool maze_profile_has_multibyte_cell(const FormatProfile *profile, StringView token)
{
    StringView values = {profile->values, profile->values_length};
    while (values.length > 0) {
        const size_t length = (unsigned char)sv_consume_bytes(&values, 1).bytes[0];
        if (sv_equals(sv_consume_bytes(&values, length), token)) {
            return true;
        }
    }
    return false;
}

/* In "Maze 1", the characters a and 1 are listed symbols, but not likely ones in a grid of # and
 * dots. */
static bool is_likely_cell(const FormatProfile *profile, StringView token, unsigned role)
{
    if (profile_has_cell(profile, token) || maze_is_missing_value(token) ||
        (role & (ROLE_EXPLICIT | ROLE_REQUIRED))) {
        return true;
    }
    /* A quoted field such as "#,#" is damaged cells. */
    if (profile->format == ROW_FORMAT_TABLE &&
        profile_has_cell(profile, sv_get_prefix_before_class(token, CHAR_DELIMITER))) {
        return true;
    }
    if (role == ROLE_WALL) {
        return !profile->has_wall || profile->config->mode == SYMBOLS_WALL_LIST;
    }
    if (role == ROLE_OPEN) {
        return !profile->has_open_cell || profile->config->mode == SYMBOLS_OPEN_LIST;
    }
    /* Outside a table, S and E may be letters of a title unless the sample has one of them. */
    return token.length == 1 && sv_starts_with_any_char(token, "SE") &&
           (profile->format == ROW_FORMAT_TABLE || profile->has_ascii_cell['S'] ||
            profile->has_ascii_cell['E']);
}

static TokenStats compute_token_stats(const FormatProfile *profile, StringView line)
{
    TokenStats stats = {.has_only_listed_symbols = true};
    StringView rest = get_row_content(profile->format, line);
    StringView token;
    while (consume_row_token(profile->format, &rest, &token)) {
        char buffer[CELL_VALUE_SIZE];
        const unsigned role =
            maze_get_symbol_role(profile->config, maze_normalize_number(token, buffer));
        if (sv_equals(token, sv_from_cstr(" ")) && profile->format != ROW_FORMAT_TABLE) {
            stats.trailing_count += is_positional_format(profile->format);
        } else if (is_likely_cell(profile, token, role)) {
            stats.likely_count++;
            stats.trailing_count++;
        } else {
            if (stats.unexpected_count++ == 0) {
                stats.first_unexpected = token;
            }
            stats.has_distinct_unexpected |= !sv_equals(token, stats.first_unexpected);
            stats.trailing_count = 0;
        }
        stats.leading_count += stats.unexpected_count == 0;
        stats.has_only_listed_symbols &= !(role & ROLE_UNLISTED);
        stats.token_count++;
    }
    stats.has_grid_width = stats.token_count == profile->width ||
                           (profile->format == ROW_FORMAT_DRAWING &&
                            maze_utf8_count_visible_chars(line) == profile->padded_width);
    return stats;
}

bool maze_is_full_width_row_of_likely_cells(const FormatProfile *profile, StringView line)
{
    const TokenStats stats = compute_token_stats(profile, line);
    return stats.token_count == profile->width && stats.unexpected_count == 0;
}

static bool starts_with_sampled_cell(const FormatProfile *profile, StringView line)
{
    StringView rest = get_row_content(profile->format, line);
    StringView first;
    return consume_row_token(profile->format, &rest, &first) && profile_has_cell(profile, first);
}

/* Matches "# 1 0 1" and "*****" if the grid's walls are 1s. A grid has only one wall symbol. */
static bool starts_with_wall_symbol_not_in_sample(const FormatProfile *profile, StringView text)
{
    return profile->has_wall && sv_starts_with_any_char(text, "#*%") &&
           !profile_has_cell(profile, sv_get_prefix(text, 1));
}

/* Matches "left,middle,right". A header is classified as a row, and the table reader removes it. */
static bool is_table_header(const FormatProfile *profile, StringView text, size_t field_count)
{
    const bool has_fitting_width =
        field_count == profile->width || field_count + 1 == profile->width;
    if (profile->format != ROW_FORMAT_TABLE || field_count < 2 || !has_fitting_width) {
        return false;
    }
    return !sv_contains_char(text, ' ') && !sv_contains_char(text, '=') &&
           !sv_contains_char(text, ':') && !sv_contains_class(text, CHAR_OPEN_BRACKET);
}

/* ---- Rules for a plain-text grid ---- */

/* CONTENT_NUMBERS: a row, or else a size or endpoints. */
static bool is_number_line_a_row(const FormatProfile *profile, const LineFeatures *features,
                                 const TokenStats *stats, bool is_above_grid)
{
    const size_t count = features->numbers.count;
    const bool is_metadata_expected = is_above_grid || profile->config->coords != MAZE_COORDS_USUAL;
    const bool is_non_cell =
        is_metadata_expected && are_non_cell_numbers(profile->config, &features->numbers);
    const bool fills_row = stats->token_count == profile->width && !is_non_cell;

    /* "1010x0" is a row and not a size. */
    const bool is_only_x_unexpected =
        stats->unexpected_count == 1 && sv_equals(stats->first_unexpected, sv_from_cstr("x"));
    if (sv_contains_char(features->line, 'x') && stats->has_grid_width &&
        (stats->unexpected_count == 0 || is_only_x_unexpected)) {
        return true;
    }
    /* "1 0 1" below the grid is a truncated row, because an endpoint has two numbers. */
    if (!is_metadata_expected && count % 2 == 1 &&
        maze_sv_contains_only(features->line, "01 \t,;")) {
        return true;
    }
    /* "  0  1  2" is a header. The rows may have one more field, for their own labels. */
    if (profile->format == ROW_FORMAT_TABLE) {
        const bool has_fitting_width = count == profile->width || count + 1 == profile->width;
        const bool may_be_size = count <= 2 && !sv_starts_with_class(features->line, CHAR_BLANK);
        const bool has_empty_first_field = profile->is_tab_separated && has_fitting_width &&
                                           features->line.bytes[0] == '\t' && !is_non_cell;
        return fills_row || has_empty_first_field ||
               (has_fitting_width && !may_be_size &&
                maze_parse_last_consecutive_index(features->line) > 0);
    }
    /* The walls of a drawing may be digits, as in "1   11" under --wall 1. */
    if (profile->format == ROW_FORMAT_DRAWING && stats->unexpected_count == 0) {
        return stats->has_grid_width || !is_non_cell;
    }
    if (profile->format == ROW_FORMAT_DRAWING && stats->has_grid_width &&
        stats->has_only_listed_symbols) {
        return !is_non_cell;
    }
    return fills_row && (count == 1 || stats->unexpected_count == 0);
}

/* Tests whether any symbol is a cell, and the line has the width and the delimiters of a row. With
 * commas between the cells, "Level one" is not a row of two. */
static bool fits_grid_that_accepts_any_symbol(const FormatProfile *profile,
                                              const LineFeatures *features, const TokenStats *stats)
{
    return profile->accepts_any_symbol && stats->has_grid_width &&
           (!profile->has_punctuation || maze_row_has_separator_quote_or_tab(features->line));
}

/* For a line that fits_grid_that_accepts_any_symbol(). One new symbol is normal, as in "wall wall
 * floor" below rows of floor, but a title has many. */
static bool resembles_title(const FormatProfile *profile, const LineFeatures *features,
                            const TokenStats *stats, bool is_above_grid)
{
    if (features->content != CONTENT_WORDS) {
        return false;
    }
    if (profile->is_numeric) {
        return !is_above_grid || (!is_table_header(profile, features->text, stats->token_count) &&
                                  !maze_is_row_of_column_names(profile->config, features->text));
    }
    return stats->has_distinct_unexpected &&
           !is_at_most_ratio(stats->unexpected_count, stats->token_count, max_new_symbol_share);
}

bool maze_is_comment_in_numeric_grid(const FormatProfile *profile, StringView line)
{
    const SymbolConfig *config = profile->config;
    const StringView text = sv_trim_start(line, CHAR_BLANK);
    if (!starts_with_hash_field(text) || profile->has_non_numeric_cell ||
        is_positional_format(profile->format) || config->mode == SYMBOLS_WALL_LIST) {
        return false;
    }
    /* A second '#', or a dot between spaces, indicates a row of a drawing. */
    const StringView body = sv_remove_prefix(text, 1);
    if ((sv_contains_char(body, '#') || maze_sv_contains(body, sv_from_cstr(" . "))) &&
        !maze_contains_non_cell_word(config, body)) {
        return false;
    }
    if (config->mode == SYMBOLS_OPEN_LIST) {
        return is_symbol_not_in_defaults_or_options(config, sv_from_cstr("#"));
    }
    /* '#' may be the wall of a grid whose other sampled cells are 0. */
    const TokenStats stats = compute_token_stats(profile, line);
    return profile->has_wall && !(stats.has_only_listed_symbols && stats.has_grid_width);
}

/* "# my maze" is a comment, but "# . oops . #" is a damaged row. */
static bool is_hash_comment_line(const FormatProfile *profile, const LineFeatures *features,
                                 const TokenStats *stats)
{
    const StringView text = features->text;
    if (sv_equals(text, sv_from_cstr("#"))) {
        return profile->format == ROW_FORMAT_TABLE && profile->width > 1 &&
               !profile_has_cell(profile, text);
    }
    if (!sv_starts_with(text, "# ")) {
        return false;
    }
    if (features->content == CONTENT_SYMBOLS) {
        return starts_with_wall_symbol_not_in_sample(profile, text) &&
               !is_positional_format(profile->format) && !stats->has_grid_width;
    }
    const size_t marker_count = 1;
    const bool is_mostly_text = stats->unexpected_count + marker_count >= stats->likely_count;
    return starts_with_wall_symbol_not_in_sample(profile, text) ||
           (is_mostly_text && sv_get_last_char(text) != '#');
}

/* CONTENT_SYMBOLS, such as "1 ? 1" or "lOll". */
static bool is_symbol_line_a_row(const FormatProfile *profile, StringView text,
                                 const TokenStats *stats)
{
    const bool is_positional = is_positional_format(profile->format);
    if (stats->has_grid_width ||
        (stats->has_only_listed_symbols && !starts_with_wall_symbol_not_in_sample(profile, text))) {
        return true;
    }
    const bool is_ascii = !sv_has_any_bits(sv_get_prefix(text, LINE_PREFIX_BYTES), NON_ASCII_BITS);
    if (is_ascii && (is_positional || sv_contains_class(text, CHAR_LETTER | CHAR_DIGIT))) {
        return true;
    }
    /* "★ ★ ★" and "№ 1" are text, but a row with one wrong non-ASCII character is a row. */
    const bool has_cell = stats->likely_count > 0 || sv_contains_class(text, CHAR_DIGIT);
    return has_cell && (is_positional || maze_utf8_count_visible_chars(text) >= profile->width);
}

/* Matches a title such as "Example", "Level 1" or "Maze 2 of 3": it begins with a word, and has no
 * more fields of cells than words. It is text even if a narrow grid makes it resemble a damaged
 * row. */
static bool is_title_of_words(const FormatProfile *profile, StringView text)
{
    const SymbolConfig *config = profile->config;
    const StringView first = sv_get_prefix_in_class(text, CHAR_LETTER);
    const StringView rest = sv_remove_prefix(text, first.length);
    const bool is_capitalized = !char_is_lowercase(text.bytes[0]);
    const bool has_lowercase_tail =
        maze_sv_contains_only(sv_remove_prefix(first, 1), "abcdefghijklmnopqrstuvwxyz");
    const bool is_word = (has_lowercase_tail || !sv_has_any_bits(first, LOWERCASE_BITS)) &&
                         maze_contains_non_cell_word(config, first) &&
                         !maze_is_missing_value(first);
    if (config->mode != SYMBOLS_DEFAULT || !is_word || sv_contains_char(rest, '=') ||
        sv_contains_char(rest, '\t')) {
        return false;
    }
    if (!sv_starts_with_any_char(rest, " :")) {
        return rest.length == 0 && is_capitalized && has_lowercase_tail &&
               first.length > strlen("Sxy");
    }
    size_t word_count = 0;
    size_t cell_field_count = 0;
    StringView field;
    while (sv_try_consume_field(&text, &field)) {
        /* maze_contains_non_cell_word() misses "of": o is a typo for 0, and f is an exit mark. */
        if (maze_contains_non_cell_word(config, field) ||
            (char_is_lowercase(field.bytes[0]) && char_is_lowercase(sv_get_char(field, 1)))) {
            word_count += !maze_is_missing_value(field);
            continue;
        }
        const bool may_be_title_number = is_capitalized &&
                                         sv_starts_with_class(field, CHAR_DIGIT) &&
                                         field.length != profile->width;
        size_t cell_count = 0;
        while (field.length > 0 &&
               !is_symbol_not_in_defaults_or_options(config, utf8_consume_char(&field))) {
            cell_count++;
        }
        if (cell_count > MAX_TITLE_NUMBER_LENGTH && !may_be_title_number) {
            return false;
        }
        cell_field_count += cell_count > 0;
    }
    return cell_field_count <= word_count;
}

/* CONTENT_WORDS. */
static bool is_word_line_a_row(const FormatProfile *profile, StringView text,
                               const TokenStats *stats)
{
    const size_t width = profile->width;
    const bool has_enough_cells =
        is_at_least_ratio(stats->likely_count, width, min_cells_per_column);

    /* "1011 is the first row" */
    if (has_enough_cells && (stats->leading_count >= width || stats->trailing_count >= width)) {
        return true;
    }
    /* "1 0 oops 1" */
    if (has_enough_cells && stats->likely_count >= stats->unexpected_count) {
        return true;
    }
    /* "10xy" */
    if (stats->has_grid_width &&
        is_at_most_ratio(stats->unexpected_count, stats->token_count, max_damaged_token_share)) {
        return true;
    }
    /* "#xyz#" */
    if (stats->token_count == width && starts_with_sampled_cell(profile, text) &&
        stats->trailing_count > 0) {
        return true;
    }
    return is_table_header(profile, text, stats->token_count);
}

LineClass maze_classify_grid_line(const FormatProfile *profile, StringView line, bool is_above_grid)
{
    if (maze_is_comment_in_numeric_grid(profile, line)) {
        return LINE_TEXT;
    }
    LineFeatures features;
    compute_line_features(profile->config, line, &features);

    /* This rule decides most rows, without counting their tokens. */
    if (features.content == CONTENT_SYMBOLS && starts_with_sampled_cell(profile, line)) {
        return LINE_ROW;
    }

    const TokenStats stats = compute_token_stats(profile, line);
    if (features.content == CONTENT_NON_GRID_SYNTAX) {
        /* "=====" is a row if '=' is a cell of this grid, and may be one if any symbol is. */
        if (maze_is_full_width_row_of_likely_cells(profile, line)) {
            return LINE_ROW;
        }
        const bool may_be_row = maze_sv_contains_only(line, "=") &&
                                fits_grid_that_accepts_any_symbol(profile, &features, &stats);
        return may_be_row ? LINE_AMBIGUOUS : LINE_TEXT;
    }
    if (features.content == CONTENT_NUMBERS) {
        return is_number_line_a_row(profile, &features, &stats, is_above_grid) ? LINE_ROW
                                                                               : LINE_TEXT;
    }
    if (fits_grid_that_accepts_any_symbol(profile, &features, &stats)) {
        return resembles_title(profile, &features, &stats, is_above_grid) ? LINE_AMBIGUOUS
                                                                          : LINE_ROW;
    }
    if (is_hash_comment_line(profile, &features, &stats)) {
        return LINE_TEXT;
    }
    if (features.content == CONTENT_WORDS && is_title_of_words(profile, features.text)) {
        return LINE_TEXT;
    }
    const bool is_row = features.content == CONTENT_WORDS
                            ? is_word_line_a_row(profile, features.text, &stats)
                            : is_symbol_line_a_row(profile, features.text, &stats);
    return is_row ? LINE_ROW : LINE_TEXT;
}

/* ---- Rules for sampling ---- */

/* Tests whether a line and its neighbour are rows of letters or words, such as "WWccW" and "WcccW":
 * not prose, equally wide, and mostly of tokens that repeat or occur in the neighbour. */
static bool are_line_and_neighbour_letter_rows(const SymbolConfig *config,
                                               const LineFeatures *features, StringView neighbour)
{
    const StringView text = features->text;
    /* Only under --open can space-separated words be cells, as in "wall floor wall". */
    const bool has_quoted_label =
        sv_starts_with_class(maze_unquote_row(features->line), CHAR_QUOTE);
    if ((sv_contains_char(text, ' ') && config->mode != SYMBOLS_OPEN_LIST && !has_quoted_label) ||
        sv_contains_char(text, '=') || sv_contains_char(text, ':')) {
        return false;
    }
    const size_t field_count = maze_count_table_fields(features->line);
    const bool has_fields = field_count > 1;
    if (has_fields ? field_count != maze_count_table_fields(neighbour)
                   : maze_utf8_count_visible_chars(text) !=
                         maze_utf8_count_visible_chars(sv_trim(neighbour, CHAR_DELIMITER))) {
        return false;
    }

    size_t token_count = 0;
    size_t repeated_count = 0;
    StringView previous = sv_from_cstr("");
    for (StringView rest = sv_get_prefix(text, LINE_PREFIX_BYTES); rest.length > 0; token_count++) {
        const StringView token = has_fields ? sv_consume_field(&rest) : utf8_consume_char(&rest);
        repeated_count += sv_equals(token, previous) || maze_sv_contains(neighbour, token);
        previous = token;
    }
    return is_at_least_ratio(repeated_count, token_count, min_repeated_token_share);
}

LineClass maze_classify_sample_line(const SymbolConfig *config, StringView line,
                                    StringView previous, StringView following, size_t *number_count)
{
    LineFeatures features;
    compute_line_features(config, line, &features);
    *number_count = features.numbers.count;
    if (features.content == CONTENT_NON_GRID_SYNTAX) {
        return LINE_IGNORABLE;
    }
    if (features.content == CONTENT_NUMBERS) {
        return are_non_cell_numbers(config, &features.numbers) ? LINE_TEXT : LINE_ROW;
    }
    if (features.content == CONTENT_SYMBOLS) {
        return LINE_ROW;
    }
    const StringView next = maze_strip_row_brackets(sv_consume_line(&following));
    const bool is_row = are_line_and_neighbour_letter_rows(config, &features, previous) ||
                        are_line_and_neighbour_letter_rows(config, &features, next);
    return is_row ? LINE_ROW : LINE_TEXT;
}

/* ---- The rule for a bare '#' ---- */

void maze_record_comment_line_and_indent(CommentBlock *block, SourceSpan line)
{
    const size_t indent = sv_count_leading_in_class(line.text, CHAR_BLANK);
    if (sv_starts_with_any_char(sv_remove_prefix(line.text, indent), "#/")) {
        block->comment_line = line.location.line;
        block->comment_indent = indent;
    }
}

bool maze_is_lone_hash_in_comment_block(CommentBlock *block, const FormatProfile *profile,
                                        SourceSpan line, StringView following)
{
    assert(is_lone_hash_line(line.text));
    const bool is_padded_row = profile->format == ROW_FORMAT_DRAWING && line.text.length > 1 &&
                               line.text.length == profile->padded_width;
    if (is_padded_row) {
        return false;
    }
    const size_t indent = sv_count_leading_in_class(line.text, CHAR_BLANK);
    if (block->comment_line > 0 && block->comment_line + 1 == line.location.line &&
        block->comment_indent == indent) {
        return true;
    }
    if (line.location.line < block->next_unchecked_line) {
        return false;
    }

    following = sv_get_prefix(following, COMMENT_LOOKAHEAD_BYTES);
    StringView next = line.text;
    block->next_unchecked_line = line.location.line;
    while (is_lone_hash_line(next) && sv_count_leading_in_class(next, CHAR_BLANK) == indent) {
        next = sv_consume_line(&following);
        block->next_unchecked_line++;
    }
    if (sv_count_leading_in_class(next, CHAR_BLANK) != indent ||
        !sv_starts_with_any_char(sv_remove_prefix(next, indent), "#/")) {
        return false;
    }
    size_t number_count = 0;
    const LineClass next_class =
        profile->width > 0
            ? maze_classify_grid_line(profile, next, true)
            : maze_classify_sample_line(profile->config, next, line.text, following, &number_count);
    return next_class == LINE_TEXT || next_class == LINE_IGNORABLE;
}

/* ---- Rules for the lines around a self-identifying format ---- */

LineClass maze_classify_line_outside_maze(const SymbolConfig *config, StringView line,
                                          bool is_remainder)
{
    LineFeatures features;
    compute_line_features(config, line, &features);
    if (is_remainder ? maze_starts_with_endpoint_name(line) : features.content != CONTENT_SYMBOLS) {
        return LINE_TEXT;
    }
    const bool is_banner = maze_sv_contains_only(line, "#*- ");
    return is_banner || maze_get_comment_length(config, line, COMMENT_AFTER_VALUE) > 0
               ? LINE_IGNORABLE
               : LINE_ROW;
}

/* ---- Rules for a batch ---- */

ScalarKind maze_classify_scalar_line(StringView line)
{
    const StringView text = sv_trim(line, CHAR_BLANK | CHAR_SEPARATOR);
    if (sv_starts_with_class(line, CHAR_LETTER)) {
        return maze_sv_equals_any_keyword(text, "null none nan true false undefined")
                   ? SCALAR_CONSTANT
                   : SCALAR_NONE;
    }
    const bool is_scalar =
        sv_starts_with_class(text, CHAR_QUOTE)
            ? maze_get_string_literal_content(text).length + strlen("''") == text.length
            : sv_starts_with_any_char(text, "-0123456789") &&
                  maze_sv_contains_only(text, "0123456789.-+eE");
    return is_scalar ? SCALAR_STRING_OR_NUMBER : SCALAR_NONE;
}

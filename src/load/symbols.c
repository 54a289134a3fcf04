/* Validates the symbol options, maps cell names to roles, distinguishes words from cells, and
 * interns the names. */
#include "symbols.h"

#include "image/markers.h"

#define BLOCK_SYMBOLS "\xe2\x96\x88\xe2\x96\x93\xe2\x96\xa0\xe2\xac\x9b" /* █ ▓ ■ ⬛ */
#define DEFAULT_WALL_SYMBOLS "1#*X%@" BLOCK_SYMBOLS
#define SHADE_SYMBOLS "\xe2\x96\x91\xe2\x96\xa1\xc2\xb7\xe2\xac\x9c" /* ░ □ · ⬜ */

/* ---- Cell names ---- */

static bool is_in_symbol_set(StringView name, StringView symbol_set)
{
    if (name.length == 1) {
        return char_is_ascii(name.bytes[0]) && sv_contains_char(symbol_set, name.bytes[0]);
    }
    return utf8_is_single_char(name) && maze_sv_contains(symbol_set, name);
}

/* Parses a range such as 0-16 or -3--1, whose bounds are inclusive. */
static bool parse_integer_range(StringView text, long *first, long *last)
{
    return scan_integer(&text, first) && sv_consume_one_of(&text, "-") &&
           scan_integer(&text, last) && text.length == 0;
}

/* Also matches malformed ranges such as 0..16, 0- and 0-8-16. */
static bool resembles_integer_range(StringView text)
{
    long first = 0;
    return scan_integer(&text, &first) &&
           (sv_starts_with(text, "-") || sv_starts_with(text, "..")) &&
           maze_sv_contains_only(text, "0123456789.-");
}

static bool is_in_integer_range(StringView name, StringView range)
{
    long first = 0;
    long last = 0;
    long number = 0;
    /* Digits with a leading zero, such as 010, are packed cells. */
    const bool has_leading_zero = name.length > 1 && name.bytes[0] == '0';
    return parse_integer_range(range, &first, &last) && !has_leading_zero &&
           scan_integer(&name, &number) && name.length == 0 && number >= first && number <= last;
}

static inline bool is_in_value_list(StringView name, StringView values)
{
    char buffer[CELL_VALUE_SIZE];
    while (values.length > 0) {
        const StringView value = maze_normalize_number(sv_consume_field(&values), buffer);
        if (are_cell_values_equal(name, value) || is_in_integer_range(name, value)) {
            return true;
        }
    }
    return false;
}

bool maze_is_solid_block_character(StringView name)
{
    return is_in_symbol_set(name, sv_from_cstr(BLOCK_SYMBOLS));
}

bool maze_is_marker_color_name(StringView name)
{
    for (size_t hue = 0; hue < HUE_COUNT; hue++) {
        if (sv_equals(name, sv_from_cstr(maze_hue_names[hue]))) {
            return true;
        }
    }
    return false;
}

bool maze_is_valid_symbol(StringView character)
{
    const uint32_t code_point = maze_utf8_decode(character);
    if (code_point == INVALID_CODE_POINT || maze_unicode_is_control(code_point)) {
        return false;
    }
    return code_point == ' ' || !sv_contains_class(character, CHAR_PUNCTUATION);
}

bool maze_is_spreadsheet_error(StringView field)
{
    return sv_get_char(field, 0) == '#' &&
           maze_sv_equals_any_keyword(
               field, "#DIV/0! #N/A #NAME? #NULL! #NUM! #REF! #VALUE! #SPILL! #ERROR!");
}

bool maze_is_missing_value(StringView field)
{
    if (field.length < 2) {
        return false;
    }
    return maze_sv_equals_any_keyword(field, "nan inf -inf infinity -infinity na n/a null none") ||
           maze_is_spreadsheet_error(field);
}

bool maze_is_field_single_cell(const SymbolConfig *config, StringView field)
{
    if (utf8_is_single_char(field)) {
        return true;
    }
    /* -1, 1.0 and 1e+00 are one cell, but 101 and 0E0 are three. */
    const bool has_sign_or_point = sv_get_char(field, 0) == '-' || sv_contains_char(field, '+') ||
                                   sv_get_char(field, 1) == '.';
    long number = 0;
    if (has_sign_or_point && maze_parse_integer(field, &number)) {
        return true;
    }
    return (sv_starts_with_any_char(field, "tTfF") &&
            maze_sv_equals_any_keyword(field, "true false")) ||
           is_in_value_list(field, config->open_values);
}

/* ---- Options ---- */

SymbolConfig maze_make_symbol_config(const MazeSyntax *syntax)
{
    static const MazeSyntax default_syntax = {0};
    if (syntax == NULL) {
        syntax = &default_syntax;
    }
    SymbolConfig config = {
        .syntax = syntax,
        .mode = SYMBOLS_DEFAULT,
        .required_values = sv_from_cstr(syntax->required_symbols),
        .wall_symbols = sv_from_cstr(DEFAULT_WALL_SYMBOLS),
        .open_symbols = sv_from_cstr("0." SHADE_SYMBOLS),
        .open_values = sv_from_cstr(syntax->open_values),
        .endpoint_values = {sv_from_cstr(syntax->start_symbol), sv_from_cstr(syntax->exit_symbols)},
        .has_default_marks = true,
        .coords = syntax->coords};
    if (syntax->walls != NULL) {
        config.mode = SYMBOLS_WALL_LIST;
        config.wall_symbols = sv_from_cstr(syntax->walls);
    } else if (syntax->open_values != NULL) {
        config.mode = SYMBOLS_OPEN_LIST;
        config.wall_symbols = sv_from_cstr("");
        config.open_symbols = sv_from_cstr("");
    }
    return config;
}

static bool report_invalid_symbol(StringView symbol, const char *option, MazeError *error)
{
    return maze_set_option_error(
        error, FORMAT("%s cannot be a symbol", maze_quote_and_escape_text_prefix(symbol).text),
        FORMAT("give --%s visible UTF-8 characters, but no comma, semicolon, quote or bracket",
               option));
}

static bool validate_wall_symbols(const char *walls, MazeError *error)
{
    if (walls != NULL && walls[0] == '\0') {
        return maze_set_option_error(error, "--wall is empty, expected at least one symbol",
                                     NO_HINT);
    }
    for (StringView rest = sv_from_cstr(walls); rest.length > 0;) {
        const StringView symbol = utf8_consume_char(&rest);
        if (!maze_is_valid_symbol(symbol)) {
            return report_invalid_symbol(symbol, "wall", error);
        }
    }
    return true;
}

/* Consumes one item of a comma-separated list. In ",E" the comma itself is the first item. */
static StringView consume_list_item(StringView *list)
{
    const StringView item = sv_consume_bytes(list, max_size(sv_find_char(*list, ','), 1));
    sv_consume_one_of(list, ",");
    return item;
}

/* Validates an item of --`option`, which lists cells that are not walls. */
static bool validate_non_wall_option_symbol(const MazeSyntax *syntax, const char *option,
                                            StringView symbol, MazeError *error)
{
    const bool is_single_char = utf8_is_single_char(symbol);
    if (symbol.length > 1 && !is_single_char && syntax->open_values != NULL) {
        return true; /* a value such as 105 */
    }
    if (maze_utf8_count_visible_chars(symbol) > 1) {
        return maze_set_option_error(
            error,
            FORMAT("%s cannot be a symbol: it has %zu characters, expected 1",
                   maze_quote_and_escape_text_prefix(symbol).text,
                   maze_utf8_count_visible_chars(symbol)),
            FORMAT("separate the symbols of --%s with commas; a longer value needs --open",
                   option));
    }
    if (!is_single_char || !maze_is_valid_symbol(symbol) || symbol.bytes[0] == ' ') {
        return report_invalid_symbol(symbol, option, error);
    }
    return true;
}

static bool validate_endpoint_symbol(const MazeSyntax *syntax, const char *option,
                                     StringView symbol, MazeError *error)
{
    if (is_in_symbol_set(symbol, sv_from_cstr(syntax->walls))) {
        return maze_set_option_error(error,
                                     FORMAT("%s cannot be both a wall and the %s",
                                            maze_quote_and_escape_text_prefix(symbol).text, option),
                                     FORMAT("remove it from --wall or --%s", option));
    }
    return maze_is_marker_color_name(symbol) ||
           validate_non_wall_option_symbol(syntax, option, symbol, error);
}

static bool validate_endpoint_symbols(const MazeSyntax *syntax, MazeError *error)
{
    if (syntax->start_symbol != NULL) {
        const StringView start = sv_from_cstr(syntax->start_symbol);
        const size_t symbol_count = syntax->open_values != NULL || maze_is_marker_color_name(start)
                                        ? maze_sv_count_fields(start)
                                        : maze_utf8_count_visible_chars(start);
        if (symbol_count != 1) {
            return maze_set_option_error(
                error,
                FORMAT("--start %s has %zu symbols, expected just one symbol",
                       maze_quote_and_escape_text_prefix(start).text, symbol_count),
                NO_HINT);
        }
        if (!validate_endpoint_symbol(syntax, "start", start, error)) {
            return false;
        }
    }
    for (StringView exits = sv_from_cstr(syntax->exit_symbols); exits.length > 0;) {
        if (!validate_endpoint_symbol(syntax, "exit", consume_list_item(&exits), error)) {
            return false;
        }
    }
    return true;
}

static bool validate_required_symbols(const MazeSyntax *syntax, MazeError *error)
{
    if (syntax->required_symbols == NULL) {
        return true;
    }
    if (syntax->required_symbols[0] == '\0') {
        return maze_set_option_error(error, "--must-reach is empty, expected at least one symbol",
                                     NO_HINT);
    }
    const SymbolConfig config = maze_make_symbol_config(syntax);
    for (StringView rest = config.required_values; rest.length > 0;) {
        const StringView symbol = consume_list_item(&rest);
        if (!validate_non_wall_option_symbol(syntax, "must-reach", symbol, error)) {
            return false;
        }
        /* --start and --exit override a default wall such as '@'. */
        if (maze_get_symbol_role(&config, symbol) == ROLE_WALL) {
            return maze_set_option_error(error,
                                         FORMAT("%s is a wall, so it cannot be in --must-reach",
                                                maze_quote_and_escape_text_prefix(symbol).text),
                                         "list only the real walls with --wall");
        }
    }
    return true;
}

static bool validate_open_values(const MazeSyntax *syntax, MazeError *error)
{
    if (syntax->open_values == NULL) {
        return true;
    }
    if (syntax->walls != NULL) {
        return maze_set_option_error(error, "--wall and --open cannot both be set",
                                     "give --wall or --open");
    }
    if (maze_sv_count_fields(sv_from_cstr(syntax->open_values)) == 0) {
        return maze_set_option_error(error, "--open is empty, expected at least one value",
                                     NO_HINT);
    }
    StringView value;
    for (StringView rest = sv_from_cstr(syntax->open_values);
         sv_try_consume_field(&rest, &value);) {
        long first = 0;
        long last = 0;
        const bool is_range = parse_integer_range(value, &first, &last);
        if (!is_range && resembles_integer_range(value)) {
            return maze_set_option_error(
                error,
                FORMAT("--open has the malformed range %s, expected FIRST-LAST such as 0-16",
                       maze_quote_and_escape_text_prefix(value).text),
                NO_HINT);
        }
        if (is_range && first > last) {
            return maze_set_option_error(error,
                                         FORMAT("--open has the descending range %s",
                                                maze_quote_and_escape_text_prefix(value).text),
                                         FORMAT("write it as %ld-%ld", last, first));
        }
    }
    return true;
}

MazeStatus maze_syntax_check(const MazeSyntax *syntax, MazeError *error)
{
    clear_error(error);
    if (syntax == NULL) {
        return MAZE_OK;
    }
    if ((unsigned)syntax->coords > MAZE_COORDS_XY1) {
        maze_set_option_error(error, FORMAT("invalid MazeSyntax.coords: %d", (int)syntax->coords),
                              NO_HINT);
    }
    if (syntax->has_threshold && syntax->threshold > UINT8_MAX) {
        maze_set_option_error(
            error, FORMAT("--threshold is %u, expected 0 to %d", syntax->threshold, UINT8_MAX),
            NO_HINT);
    }
    /* `error` keeps only the first failure. */
    validate_open_values(syntax, error);
    validate_wall_symbols(syntax->walls, error);
    validate_endpoint_symbols(syntax, error);
    validate_required_symbols(syntax, error);
    return error->status;
}

/* ---- Roles ---- */

/* Under --open. A quoted value such as "0,0" or "dark floor" cannot be listed whole, so it is not
 * taken for a wall if a part of it is listed. */
static bool is_valid_wall_value(const SymbolConfig *config, StringView name)
{
    StringView part;
    for (StringView rest = name; sv_try_consume_field(&rest, &part);) {
        if (part.length < name.length && is_in_value_list(part, config->open_values)) {
            return false;
        }
    }
    return !sv_is_all_class(name, CHAR_BLANK) && !maze_is_missing_value(name);
}

unsigned maze_get_role_ignoring_endpoint_marks(const SymbolConfig *config, StringView name)
{
    if (is_in_symbol_set(name, config->wall_symbols)) {
        return ROLE_WALL;
    }
    if (sv_equals(name, sv_from_cstr(" ")) || is_in_symbol_set(name, config->open_symbols) ||
        is_in_value_list(name, config->open_values)) {
        return ROLE_OPEN;
    }
    if (is_in_value_list(name, config->required_values)) {
        return ROLE_REQUIRED;
    }
    if (config->mode == SYMBOLS_DEFAULT) {
        return ROLE_UNKNOWN;
    }
    const bool is_valid = utf8_is_single_char(name) ? maze_is_valid_symbol(name)
                                                    : config->mode == SYMBOLS_OPEN_LIST &&
                                                          is_valid_wall_value(config, name);
    if (!is_valid) {
        return ROLE_UNKNOWN;
    }
    return ROLE_IMPLICIT | (config->mode == SYMBOLS_WALL_LIST ? ROLE_OPEN : ROLE_WALL);
}

unsigned maze_get_symbol_role(const SymbolConfig *config, StringView name)
{
    unsigned role = 0;
    for (Endpoint endpoint = ENDPOINT_START; endpoint < ENDPOINT_COUNT; endpoint++) {
        if (is_in_value_list(name, config->endpoint_values[endpoint])) {
            role |= ROLE_EXPLICIT | get_endpoint_role(endpoint);
        }
    }
    if (role != 0) {
        return role;
    }

    role = maze_get_role_ignoring_endpoint_marks(config, name);
    const char letter = char_to_upper(sv_get_char(name, 0));
    const bool is_tile_number =
        config->mode == SYMBOLS_OPEN_LIST && char_has_class(letter, CHAR_DIGIT);
    if (role == ROLE_WALL || name.length != 1 || !config->has_default_marks || is_tile_number) {
        return role;
    }
    if (char_is_one_of(letter, DEFAULT_START_MARKS)) {
        return ROLE_START;
    }
    return char_is_one_of(letter, DEFAULT_EXIT_MARKS) ? ROLE_EXIT : role;
}

/* ---- Words ---- */

enum {
    FULL_WIDTH_ZERO = 0xff10,
    FULL_WIDTH_ONE = 0xff11
};

/* Tests whether `character` is neither a listed symbol nor a likely typo for 0 or 1. */
static bool is_non_cell_character(const SymbolConfig *config, StringView character)
{
    const uint32_t code_point = maze_utf8_decode(character);
    const bool is_mistyped_digit = sv_starts_with_any_char(character, "lIOo") ||
                                   code_point == FULL_WIDTH_ZERO || code_point == FULL_WIDTH_ONE;
    return !is_mistyped_digit && !unicode_is_bom_or_variation_selector(code_point) &&
           is_symbol_not_in_defaults_or_options(config, character);
}

/* Matches "n=3" and "A =", but not the damaged row "S0=E". */
static bool is_assignment(const SymbolConfig *config, StringView line)
{
    if (!sv_starts_with_class(line, CHAR_LETTER) || !sv_contains_char(line, '=') ||
        !is_non_cell_character(config, sv_from_cstr("="))) {
        return false;
    }
    const StringView after_name =
        sv_trim(sv_remove_prefix(line, maze_get_identifier_length(line)), CHAR_BLANK);
    return is_non_cell_character(config, sv_get_prefix(line, 1)) ||
           sv_equals(after_name, sv_from_cstr("="));
}

/* Searches `field` up to `end`. One unlisted non-ASCII character may be a cell, but two different
 * ones are a word, as in Chinese. *first_non_ascii carries the first across the line's fields. */
static bool field_contains_word(const SymbolConfig *config, StringView field, const char *end,
                                StringView *first_non_ascii)
{
    StringView previous = sv_from_cstr("");
    while (field.length > 0 && field.bytes < end) {
        const StringView character = utf8_consume_char(&field);
        if (sv_equals(character, previous)) {
            continue;
        }
        if (!char_is_ascii(character.bytes[0]) && !sv_equals(character, *first_non_ascii) &&
            is_non_cell_character(config, character)) {
            if (first_non_ascii->length > 0) {
                return true;
            }
            *first_non_ascii = character;
        }
        const bool are_letters = sv_starts_with_class(previous, CHAR_LETTER) &&
                                 sv_starts_with_class(character, CHAR_LETTER);
        if (are_letters &&
            (is_non_cell_character(config, previous) || is_non_cell_character(config, character))) {
            return true;
        }
        previous = character;
    }
    return false;
}

bool maze_contains_non_cell_word(const SymbolConfig *config, StringView line)
{
    /* The extra bytes complete a cell that straddles the end of the prefix. */
    line = sv_get_prefix(sv_trim_start(line, CHAR_BLANK), LINE_PREFIX_BYTES + CELL_VALUE_SIZE);
    const char *end = line.bytes + min_size(line.length, LINE_PREFIX_BYTES);
    if (!sv_has_any_bits(line, LETTER_BITS) ||
        (!sv_contains_class(line, CHAR_LETTER) && !sv_has_any_bits(line, NON_ASCII_BITS))) {
        return false;
    }
    if (is_assignment(config, line)) {
        return true;
    }
    StringView first_non_ascii = sv_from_cstr("");
    StringView field;
    while (sv_try_consume_field(&line, &field)) {
        /* Such as np.int64, False or 1.000e+00. */
        const bool is_long_cell = field.length > 3 && (sv_starts_with(field, "np.") ||
                                                       maze_is_field_single_cell(config, field));
        if (!is_long_cell && field_contains_word(config, field, end, &first_non_ascii)) {
            return true;
        }
    }
    return false;
}

/* ---- Interning ---- */

/* There are 128 assignable ids, but a table of tile numbers may have more names. Beyond these
 * limits, a new name shares the id of an earlier one with the same role. The remaining ids are
 * reserved for the first name of each role. */
enum {
    FIRST_ASSIGNED_ID = 128,
    MAX_UNSHARED_IDS = 96,
    MAX_UNSHARED_EXPLICIT_IDS = 112
};

const Symbol *maze_find_symbol_by_role(const SymbolTable *symbols, unsigned roles,
                                       const Symbol *previous)
{
    const Symbol *symbol = previous == NULL ? symbols->begin : previous + 1;
    for (; symbol < symbols->end; symbol++) {
        if (symbol->role & roles) {
            return symbol;
        }
    }
    return NULL;
}

Symbol *maze_intern_symbol(SymbolTable *symbols, StringView name, SourceSpan row,
                           const char *position)
{
    if (is_ascii_symbol(name) && has_symbol_id(symbols, name.bytes[0])) {
        return get_symbol_by_id(symbols, name.bytes[0]);
    }
    for (Symbol *symbol = symbols->begin; symbol < symbols->end; symbol++) {
        if (sv_equals(symbol->name, name)) {
            return symbol;
        }
    }

    /* A name that is stored truncated could not be found again, so it shares an id too. */
    const unsigned role = maze_get_symbol_role(symbols->config, name);
    const bool is_required = is_in_value_list(name, symbols->config->required_values);
    const size_t id_limit = role & ROLE_EXPLICIT ? MAX_UNSHARED_EXPLICIT_IDS : MAX_UNSHARED_IDS;
    if (!is_ascii_symbol(name) &&
        (name.length > CELL_VALUE_SIZE || symbols->assigned_id_count >= id_limit)) {
        for (Symbol *symbol = symbols->begin; symbol < symbols->end; symbol++) {
            if (symbol->role == role && symbol->is_required == is_required &&
                !char_is_ascii(symbol->id)) {
                return symbol;
            }
        }
    }

    Symbol *symbol = symbols->end++;
    *symbol = (Symbol){.name = {symbol->name_bytes, min_size(name.length, CELL_VALUE_SIZE)},
                       .role = role,
                       .is_required = is_required,
                       .location = maze_span_locate_byte(row, position)};
    memcpy(symbol->name_bytes, name.bytes, symbol->name.length);
    if (is_ascii_symbol(name)) {
        symbol->id = name.bytes[0];
    } else {
        symbol->id = (char)(FIRST_ASSIGNED_ID + symbols->assigned_id_count++);
    }
    symbols->index_by_id[(unsigned char)symbol->id] = (uint8_t)(symbols->end - symbols->begin);
    return symbol;
}

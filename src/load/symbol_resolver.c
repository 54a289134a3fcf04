/* Assigns the final roles, reports unknown or ambiguous symbols, and suggests options that would
 * load the maze. A guess appears only in a hint, and is never used to load a maze. */
#include "symbol_resolver.h"

#include "coords.h"

#define UNKNOWN_SYMBOL_HINT "remove it, or say what it means with --wall, --open, --start or --exit"

enum {
    MAX_LISTED_SYMBOLS = 4, /* in one message */
    MAX_FRAME_GAPS = 2,

    /* Ranges of Unicode code points. */
    FULL_WIDTH_ASCII_FIRST = 0xff01,
    FULL_WIDTH_ASCII_LAST = 0xff5e,
    BOX_DRAWING_FIRST = 0x2500,
    BOX_DRAWING_LAST = 0x257f
};

static bool has_symbol_with_role(const SymbolTable *symbols, unsigned roles)
{
    return maze_find_symbol_by_role(symbols, roles, NULL) != NULL;
}

/* ---- Hints for symbols that no option can load ---- */

const char *maze_get_unicode_lookalike_hint(StringView text)
{
    while (text.length > 0 && char_is_ascii(text.bytes[0])) {
        text = sv_remove_prefix(text, 1);
    }
    const uint32_t code_point = maze_utf8_decode(utf8_consume_char(&text));
    if (unicode_is_no_break_or_fixed_width_space(code_point)) {
        return "replace the no-break or wide spaces with ordinary ones";
    }
    if (code_point >= FULL_WIDTH_ASCII_FIRST && code_point <= FULL_WIDTH_ASCII_LAST) {
        return "replace the full-width characters with ordinary ones";
    }
    if (code_point >= BOX_DRAWING_FIRST && code_point <= BOX_DRAWING_LAST) {
        return "box-drawing lines are not read, so draw the walls with + - and |, or with #";
    }
    return NULL;
}

static const char *get_invalid_cell_hint(StringView name)
{
    if (maze_is_spreadsheet_error(name)) {
        return "it is a spreadsheet's error, so fix the formula in that cell";
    }
    if (maze_is_missing_value(name)) {
        return "fill in the missing value";
    }
    if (name.length > 1 && sv_contains_class(name, CHAR_BLANK | CHAR_SEPARATOR)) {
        return "a delimiter inside quotes is part of the value, so write each cell as one value";
    }
    const char *hint = maze_get_unicode_lookalike_hint(name);
    while (hint == NULL && name.length > 0) {
        if (!maze_is_valid_symbol(utf8_consume_char(&name))) {
            hint = "remove it, or save the file as UTF-8 text";
        }
    }
    return hint;
}

/* Returns a hint if the file must be edited before any option can load it, and otherwise NULL. */
static const char *get_hint_for_unloadable_symbols(const SymbolTable *symbols)
{
    for (const Symbol *symbol = symbols->begin; symbol < symbols->end; symbol++) {
        const char *hint =
            symbol->role == ROLE_UNKNOWN ? get_invalid_cell_hint(symbol->name) : NULL;
        if (hint != NULL) {
            return hint;
        }
    }
    /* In "|_  _|", an underscore is an open cell with a wall below it. */
    if (has_symbol_id(symbols, '_') && has_symbol_id(symbols, '|') && has_symbol_id(symbols, ' ')) {
        return "walls of _ and | are not read, so draw them with + - and |, or with #";
    }
    return NULL;
}

/* ---- Guessing the endpoint symbols: those that occur once ---- */

typedef struct {
    const Symbol *start, *exit; /* NULL if there is no candidate */
} EndpointSymbols;

static EndpointSymbols get_start_and_exit_symbols(const SymbolTable *symbols)
{
    return (EndpointSymbols){.start = maze_find_symbol_by_role(symbols, ROLE_START, NULL),
                             .exit = maze_find_symbol_by_role(symbols, ROLE_EXIT, NULL)};
}

static bool has_conventional_start_exit_symbols(const SymbolTable *symbols)
{
    const EndpointSymbols marks = get_start_and_exit_symbols(symbols);
    if (marks.start == NULL || marks.exit == NULL) {
        return false;
    }
    const char pair[] = {marks.start->id, marks.exit->id, '\0'};
    return strstr("SE SG SF AB 23 se sg sf ab", pair) != NULL;
}

/* Tests whether `symbol` is an endpoint or a required cell, and so is not guessed to be another. */
static bool is_endpoint_or_required_symbol(EndpointSymbols endpoints, const Symbol *symbol)
{
    return symbol == endpoints.start || symbol == endpoints.exit ||
           (symbol->role & (ROLE_EXPLICIT | ROLE_REQUIRED));
}

static bool is_endpoint_candidate(EndpointSymbols assigned, const Symbol *symbol)
{
    return symbol != NULL && symbol->count == 1 &&
           !is_endpoint_or_required_symbol(assigned, symbol) && symbol->id != ' ' &&
           !maze_sv_equals_any_keyword(symbol->name, "0 1 true false");
}

static const Symbol *find_endpoint_candidate_by_preferred_ids(const SymbolTable *symbols,
                                                              EndpointSymbols assigned,
                                                              const char *preferred_ids)
{
    for (const char *id = preferred_ids; *id != '\0'; id++) {
        const Symbol *symbol = get_symbol_by_id(symbols, *id);
        if (is_endpoint_candidate(assigned, symbol)) {
            return symbol;
        }
    }
    return NULL;
}

/* Prefers conventional letters, and then takes the other candidates in order of occurrence. */
static EndpointSymbols guess_endpoint_symbols(const SymbolTable *symbols)
{
    const bool needs_start = !has_explicit_endpoint_symbol(symbols->config, ENDPOINT_START);
    const bool needs_exit = !has_explicit_endpoint_symbol(symbols->config, ENDPOINT_EXIT);
    EndpointSymbols guess = {NULL, NULL};
    if (needs_start) {
        guess.start = find_endpoint_candidate_by_preferred_ids(symbols, guess, "Ss2");
    }
    if (needs_exit) {
        /* With no start letter, e may also mean entrance. */
        guess.exit = find_endpoint_candidate_by_preferred_ids(
            symbols, guess, needs_start && guess.start == NULL ? "E3GFgf." : "E3GFegf.");
    }

    for (const Symbol *symbol = symbols->begin; symbol < symbols->end; symbol++) {
        if (!is_endpoint_candidate(guess, symbol)) {
            continue;
        }
        if (needs_start && guess.start == NULL) {
            guess.start = symbol;
        } else if (needs_exit && guess.exit == NULL) {
            guess.exit = symbol;
        }
    }
    return guess;
}

/* ---- Guessing the wall and open symbols: those that occur often ---- */

typedef enum {
    WALL_RANK_UNLIKELY,
    WALL_RANK_OPEN_SYMBOL,    /* such as 0 */
    WALL_RANK_UNKNOWN_SYMBOL, /* such as W */
    WALL_RANK_ASTERISK,       /* also used for routes and open cells */
    WALL_RANK_DEFAULT_WALL,   /* such as # or X */
    WALL_RANK_FRAME           /* an unknown symbol that fills the top row and both sides */
} WallRank;

static bool resembles_open_cell(const Symbol *symbol)
{
    return (symbol->role & ROLE_OPEN) || symbol->id == ' ' ||
           maze_sv_equals_any_keyword(symbol->name, ". false");
}

static WallRank get_wall_likelihood_rank(const Symbol *symbol, const Maze *maze)
{
    if (symbol->role == ROLE_WALL) {
        return symbol->id == '*' ? WALL_RANK_ASTERISK : WALL_RANK_DEFAULT_WALL;
    }
    if (symbol->count <= 1 || symbol->id == ' ') {
        return WALL_RANK_UNLIKELY;
    }
    if (symbol->role != ROLE_UNKNOWN || resembles_open_cell(symbol)) {
        return WALL_RANK_OPEN_SYMBOL;
    }
    const size_t edge_length = maze->column_count + 2 * (maze->row_count - 1);
    const bool is_frame = maze->row_count > 3 && maze->column_count > 3 &&
                          symbol->edge_count + MAX_FRAME_GAPS >= edge_length;
    /* A dash is often the open cell of a maze with no frame. */
    return is_frame && symbol->id != '-' ? WALL_RANK_FRAME : WALL_RANK_UNKNOWN_SYMBOL;
}

/* Returns NULL if every symbol is an endpoint. */
static const Symbol *guess_wall_symbol(const SymbolTable *symbols, EndpointSymbols endpoints,
                                       const Maze *maze)
{
    const Symbol *best = NULL;
    for (const Symbol *symbol = symbols->begin; symbol < symbols->end; symbol++) {
        if (!is_endpoint_or_required_symbol(endpoints, symbol) &&
            (best == NULL ||
             get_wall_likelihood_rank(symbol, maze) > get_wall_likelihood_rank(best, maze))) {
            best = symbol;
        }
    }
    return best;
}

/* Returns the first symbol that resembles an open cell, or else the most frequent one. Returns
 * `wall` if there is no other symbol but the endpoints. */
static const Symbol *guess_open_symbol(const SymbolTable *symbols, EndpointSymbols endpoints,
                                       const Symbol *wall)
{
    const Symbol *best = wall;
    for (const Symbol *symbol = symbols->begin; symbol < symbols->end; symbol++) {
        if (symbol == wall || is_endpoint_or_required_symbol(endpoints, symbol)) {
            continue;
        }
        if (resembles_open_cell(symbol)) {
            return symbol;
        }
        if (best == wall || symbol->count > best->count) {
            best = symbol;
        }
    }
    return best;
}

/* ---- Suggesting options ---- */

/* Appends text such as " --wall '#'", quoted if a shell may need it. */
static void append_option(MessageBuffer *options, const char *option, StringView value)
{
    const char *quote = sv_is_all_class(value, CHAR_LETTER | CHAR_DIGIT) ? "" : "'";
    maze_message_append(options, " --%s %s%.*s%s", option, quote, (int)value.length, value.bytes,
                        quote);
}

static bool has_multicharacter_value(const SymbolTable *symbols)
{
    for (const Symbol *symbol = symbols->begin; symbol < symbols->end; symbol++) {
        if (!utf8_is_single_char(symbol->name)) {
            return true;
        }
    }
    return false;
}

/* Tests whether --start and --exit suffice: every other symbol is listed, and there is one wall
 * symbol or, with no wall, at most one open symbol. */
static bool needs_only_endpoint_options(const SymbolTable *symbols, EndpointSymbols endpoints)
{
    size_t wall_symbol_count = 0;
    size_t open_symbol_count = 0;
    for (const Symbol *symbol = symbols->begin; symbol < symbols->end; symbol++) {
        if (symbol->role == ROLE_WALL) {
            wall_symbol_count++;
        } else if (is_endpoint_or_required_symbol(endpoints, symbol)) {
            continue;
        } else if (symbol->role & ROLE_OPEN) {
            open_symbol_count++;
        } else {
            return false;
        }
    }
    return !has_multicharacter_value(symbols) &&
           (wall_symbol_count == 1 || (wall_symbol_count == 0 && open_symbol_count <= 1));
}

static bool is_line_drawing_symbol(const Symbol *symbol)
{
    return symbol->count > 1 && char_is_one_of(symbol->id, "+-|_");
}

/* Returns false if neither option can be suggested. */
static bool append_wall_or_open_option(MessageBuffer *options, const SymbolTable *symbols,
                                       EndpointSymbols endpoints, const Maze *maze)
{
    /* With either option, a thin-wall drawing would no longer be read as rooms. */
    const Symbol *wall = guess_wall_symbol(symbols, endpoints, maze);
    if (wall == NULL || maze->has_rooms || symbols->config->mode != SYMBOLS_DEFAULT) {
        return false;
    }
    const Symbol *open = guess_open_symbol(symbols, endpoints, wall);
    if (has_multicharacter_value(symbols)) {
        append_option(options, "open", open->name);
        return true;
    }
    /* If one of + - | _ is a wall, so are the others. */
    MessageBuffer walls = {""};
    for (const Symbol *symbol = symbols->begin; symbol < symbols->end; symbol++) {
        if (symbol == wall ||
            (is_line_drawing_symbol(wall) && is_line_drawing_symbol(symbol) && symbol != open)) {
            maze_message_append(&walls, "%.*s", (int)symbol->name.length, symbol->name.bytes);
        }
    }
    append_option(options, "wall", sv_from_cstr(walls.text));
    return get_wall_likelihood_rank(wall, maze) != WALL_RANK_UNLIKELY;
}

/* Sets the hint of `error` to options that load the complete grid, if there are any. */
static void suggest_symbol_options(const SymbolTable *symbols, const Maze *maze, MazeError *error)
{
    const char *edit_hint = get_hint_for_unloadable_symbols(symbols);
    if (edit_hint != NULL) {
        maze_set_error_hint(error, edit_hint);
        return;
    }
    const bool has_pair = has_conventional_start_exit_symbols(symbols);
    const EndpointSymbols endpoints =
        has_pair ? get_start_and_exit_symbols(symbols) : guess_endpoint_symbols(symbols);
    MessageBuffer options = {""};
    if (!needs_only_endpoint_options(symbols, endpoints) &&
        !append_wall_or_open_option(&options, symbols, endpoints, maze)) {
        maze_set_error_hint(error, UNKNOWN_SYMBOL_HINT);
        return;
    }
    if (!has_pair && endpoints.start != NULL) {
        append_option(&options, "start", endpoints.start->name);
    }
    if (!has_pair && endpoints.exit != NULL) {
        append_option(&options, "exit", endpoints.exit->name);
    }
    maze_set_error_hint(error, FORMAT("as a guess, try%s", options.text));
}

static void suggest_endpoint_option(const SymbolTable *symbols, Endpoint endpoint,
                                    DeferredError *deferred)
{
    const EndpointSymbols guess = guess_endpoint_symbols(symbols);
    const Symbol *guessed = endpoint == ENDPOINT_START ? guess.start : guess.exit;
    const Symbol *mark = maze_find_symbol_by_role(symbols, get_endpoint_role(endpoint), NULL);
    StringView value = sv_from_cstr(endpoint == ENDPOINT_START ? "top" : "edge");
    if (guessed != NULL) {
        value = guessed->name;
    } else if (mark != NULL && mark != guess.start && mark != guess.exit) {
        value = mark->name;
    }
    MessageBuffer option = {""};
    append_option(&option, maze_endpoint_names[endpoint], value);
    maze_set_error_hint(&deferred->error, FORMAT("as a guess, try%s", option.text));
    snprintf(deferred->suggested_option, sizeof deferred->suggested_option, "%.*s",
             (int)sizeof deferred->suggested_option - 1, option.text + strlen(" "));
}

/* ---- Final roles ---- */

/* Decides whether a default mark such as S is a mark in this maze, and returns its role. */
static unsigned resolve_default_endpoint_symbol_role(const SymbolTable *symbols, const Symbol *mark)
{
    const Endpoint endpoint = mark->role == ROLE_START ? ENDPOINT_START : ENDPOINT_EXIT;
    const unsigned unmarked_role =
        maze_get_role_ignoring_endpoint_marks(symbols->config, mark->name);

    /* B is an exit only together with A, and 3 only together with 2. */
    const bool has_a = has_symbol_id(symbols, 'A') || has_symbol_id(symbols, 'a');
    if ((char_to_upper(mark->id) == 'B' && !has_a) ||
        (mark->id == '3' && !has_symbol_id(symbols, '2'))) {
        return unmarked_role;
    }
    /* With --start P, S is an ordinary cell. */
    if (has_explicit_endpoint_symbol(symbols->config, endpoint)) {
        return unmarked_role == ROLE_UNKNOWN ? ROLE_OPEN | ROLE_IMPLICIT : unmarked_role;
    }
    /* With --open F, repeated Fs are open cells and not exits. */
    return unmarked_role == ROLE_OPEN && mark->count > 1 ? ROLE_OPEN : mark->role;
}

static void finalize_symbol_roles_and_update_marks(const SymbolTable *symbols, Maze *maze)
{
    const bool has_digit_walls =
        symbols->config->mode == SYMBOLS_DEFAULT && has_symbol_id(symbols, '1');
    for (Symbol *symbol = symbols->begin; symbol < symbols->end; symbol++) {
        if (symbol->role == ROLE_START || symbol->role == ROLE_EXIT) {
            const unsigned role = resolve_default_endpoint_symbol_role(symbols, symbol);
            symbol->role = role & ROLE_OPEN ? role | ROLE_DEMOTED_MARK : role;
        } else if (has_digit_walls && symbol->role == ROLE_OPEN && !symbol->is_required &&
                   char_is_one_of(symbol->id, ". ")) {
            symbol->role = ROLE_UNKNOWN; /* a typo, as in "1 0 . 1" or "10 1" */
        }
    }

    /* The builder packed every possible mark as an open cell. */
    for (size_t i = 0; i < maze->marks.count; i++) {
        Mark *mark = &maze->marks.items[i];
        const unsigned role = get_symbol_by_id(symbols, mark->symbol)->role;
        mark->is_endpoint[ENDPOINT_START] = (role & ROLE_START) != 0;
        mark->is_endpoint[ENDPOINT_EXIT] = (role & ROLE_EXIT) != 0;
        if (role & ROLE_WALL) {
            maze->open[mark->word_index] &= ~mark->mask;
        }
    }
}

/* ---- Validation ---- */

static bool check_unknown_symbols(const SymbolTable *symbols, MazeError *error)
{
    const Symbol *first = maze_find_symbol_by_role(symbols, ROLE_UNKNOWN, NULL);
    if (first == NULL) {
        return true;
    }
    MessageBuffer list = {""};
    size_t unknown_count = 0;
    for (const Symbol *symbol = first; symbol != NULL;
         symbol = maze_find_symbol_by_role(symbols, ROLE_UNKNOWN, symbol)) {
        const MessageBuffer name = maze_quote_and_escape_text_prefix(symbol->name);
        if (!utf8_is_single_char(symbol->name)) {
            return maze_set_input_error(error, symbol->location,
                                        FORMAT("%s is not a cell", name.text), NO_HINT);
        }
        if (++unknown_count > MAX_LISTED_SYMBOLS) {
            continue;
        }
        maze_message_append(&list, "%s%s", symbol == first ? "" : ", ", name.text);
        /* A dot or a space was packed as an open cell, so its count is not exact. */
        if (symbol->count > 0 && !char_is_one_of(symbol->id, ". ")) {
            maze_message_append(&list, " (%zu)", symbol->count);
        }
    }
    return maze_set_input_error(error, first->location,
                                FORMAT("unknown symbol%s %s%s", get_plural_suffix(unknown_count),
                                       list.text,
                                       unknown_count > MAX_LISTED_SYMBOLS ? " and more" : ""),
                                NO_HINT);
}

static bool report_conflicting_symbols(const Symbol *first, const Symbol *second, MazeError *error)
{
    return maze_set_input_error(error, second->location,
                                FORMAT("both %s and %s look like %s",
                                       maze_quote_and_escape_text_prefix(first->name).text,
                                       maze_quote_and_escape_text_prefix(second->name).text,
                                       first->role & ROLE_WALL ? "walls" : "open cells"),
                                NO_HINT);
}

/* Fails if two default symbols have the same role, and one of them may have another meaning. */
static bool check_conflicting_symbols(const SymbolTable *symbols, MazeError *error)
{
    /* An option or a Moving AI map may list several wall symbols. */
    if (symbols->config->mode != SYMBOLS_DEFAULT || !symbols->config->has_default_marks) {
        return true;
    }

    /* With # and *, the asterisks may be a drawn route. Blocks such as █ and ▓ may be mixed. */
    const Symbol *first_wall = maze_find_symbol_by_role(symbols, ROLE_WALL, NULL);
    for (const Symbol *wall = first_wall; wall != NULL;
         wall = maze_find_symbol_by_role(symbols, ROLE_WALL, wall)) {
        if (wall != first_wall && !(maze_is_solid_block_character(first_wall->name) &&
                                    maze_is_solid_block_character(wall->name))) {
            return report_conflicting_symbols(first_wall, wall, error);
        }
    }
    if (first_wall != NULL && has_symbol_with_role(symbols, ROLE_OPEN)) {
        return true;
    }

    /* In a grid of only 0 and space, or only █ and ▓, one is probably the wall. */
    const unsigned role = first_wall != NULL ? ROLE_WALL : ROLE_OPEN;
    const Symbol *repeated = NULL;
    for (const Symbol *symbol = symbols->begin; symbol < symbols->end; symbol++) {
        if ((symbol->role & role) && symbol->count > 1) {
            if (repeated != NULL) {
                return report_conflicting_symbols(repeated, symbol, error);
            }
            repeated = symbol;
        }
    }
    return true;
}

/* Under --open T, a grid of T and F would have many exits and no walls. */
static bool check_exit_mark_is_not_wall(const SymbolTable *symbols, MazeError *error)
{
    const Symbol *exit = maze_find_symbol_by_role(symbols, ROLE_EXIT, NULL);
    const bool has_many_exits = exit != NULL && exit->role == ROLE_EXIT && exit->count > 1;
    if (symbols->config->mode == SYMBOLS_OPEN_LIST && has_many_exits &&
        !has_symbol_with_role(symbols, ROLE_WALL)) {
        return maze_set_input_error(
            error, exit->location, FORMAT("'%c' may be a wall or an exit", exit->id),
            FORMAT("if it is a wall, instead of --open, try --wall %c", exit->id));
    }
    return true;
}

/* Fails if a value of --start or --exit does not occur in the grid. */
static bool check_endpoint_option_symbols_in_grid(const SymbolTable *symbols, Endpoint endpoint,
                                                  MazeError *error)
{
    StringView values = symbols->config->endpoint_values[endpoint];
    StringView value;
    while (sv_try_consume_field(&values, &value)) {
        char buffer[CELL_VALUE_SIZE];
        const StringView name = maze_normalize_number(value, buffer);
        const Symbol *symbol = maze_find_symbol_by_role(symbols, ROLE_EXPLICIT, NULL);
        while (symbol != NULL && !are_cell_values_equal(name, symbol->name)) {
            symbol = maze_find_symbol_by_role(symbols, ROLE_EXPLICIT, symbol);
        }
        if (symbol == NULL && !unicode_is_bom_or_variation_selector(maze_utf8_decode(name))) {
            return maze_set_input_error(
                error, NO_LOCATION,
                FORMAT("no cell is marked %s", maze_quote_and_escape_text_prefix(name).text),
                FORMAT("give --%s a symbol that is in the maze, or a cell",
                       maze_endpoint_names[endpoint]));
        }
    }
    return true;
}

/* Under --wall W, the P in "WcPcW" is open like the c, but may be a mark because it occurs once. */
static const Symbol *find_single_occurrence_open_symbol(const SymbolTable *symbols)
{
    const SymbolConfig *config = symbols->config;
    if (config->mode != SYMBOLS_WALL_LIST || !config->has_default_marks ||
        has_conventional_start_exit_symbols(symbols)) {
        return NULL;
    }
    const Symbol *first = maze_find_symbol_by_role(symbols, ROLE_OPEN, NULL);
    if (maze_find_symbol_by_role(symbols, ROLE_OPEN, first) == NULL) {
        return NULL; /* there is at most one open symbol */
    }
    for (const Symbol *symbol = first; symbol < symbols->end; symbol++) {
        if ((symbol->role & (ROLE_OPEN | ROLE_DEMOTED_MARK)) == ROLE_OPEN && symbol->count <= 1 &&
            symbol->id != ' ' && !symbol->is_required) {
            return symbol;
        }
    }
    return NULL;
}

static bool check_endpoint_is_unambiguous(const SymbolTable *symbols, Endpoint endpoint,
                                          MazeError *error)
{
    const unsigned role = get_endpoint_role(endpoint);
    const Symbol *mark = maze_find_symbol_by_role(symbols, role, NULL);
    const Symbol *second = mark == NULL ? NULL : maze_find_symbol_by_role(symbols, role, mark);
    if (second != NULL) {
        return maze_set_input_error(error, second->location,
                                    FORMAT("both '%c' and '%c' may mark the %s", mark->id,
                                           second->id, maze_endpoint_names[endpoint]),
                                    NO_HINT);
    }
    const Symbol *unique = find_single_occurrence_open_symbol(symbols);
    if (unique != NULL) {
        return maze_set_input_error(error, unique->location,
                                    FORMAT("%s occurs only once, so it may be a mark",
                                           maze_quote_and_escape_text_prefix(unique->name).text),
                                    NO_HINT);
    }
    /* Under --wall W, the Es in "WEEEW" may mean "empty". */
    if (endpoint == ENDPOINT_EXIT && mark != NULL && mark->count > 2 &&
        symbols->config->mode != SYMBOLS_DEFAULT && !has_symbol_with_role(symbols, ROLE_OPEN)) {
        return maze_set_input_error(error, mark->location,
                                    FORMAT("'%c' may be the open cells or the exits", mark->id),
                                    NO_HINT);
    }
    return true;
}

static bool check_no_color_name_in_endpoint_options(const SymbolConfig *config, MazeError *error)
{
    /* Under --open, a color name is an ordinary value. */
    for (size_t i = 0; i < ENDPOINT_COUNT && config->mode != SYMBOLS_OPEN_LIST; i++) {
        StringView values = config->endpoint_values[i];
        StringView value;
        while (sv_try_consume_field(&values, &value)) {
            if (maze_is_marker_color_name(value)) {
                return maze_set_input_error(
                    error, NO_LOCATION,
                    FORMAT("--%s %s names a marker color, but this maze is text, not an image",
                           maze_endpoint_names[i], maze_quote_and_escape_text_prefix(value).text),
                    "give a symbol that is in the maze, or a cell");
            }
        }
    }
    return true;
}

/* Tests whether the walls are numbers or, if there are none, the open cells. */
static bool has_numeric_cells(const SymbolTable *symbols)
{
    const unsigned role = has_symbol_with_role(symbols, ROLE_WALL) ? ROLE_WALL : ROLE_OPEN;
    const Symbol *symbol = maze_find_symbol_by_role(symbols, role, NULL);
    bool is_numeric = symbol != NULL || has_symbol_id(symbols, '2');
    for (; symbol != NULL; symbol = maze_find_symbol_by_role(symbols, role, symbol)) {
        long number = 0;
        is_numeric = is_numeric && ((symbol->role & ROLE_DEMOTED_MARK) ||
                                    maze_parse_integer(symbol->name, &number));
    }
    return is_numeric;
}

void maze_override_error_if_symbol_unknown(const SymbolTable *symbols, MazeError *error)
{
    if (has_symbol_with_role(symbols, ROLE_UNKNOWN)) {
        clear_error(error);
        check_unknown_symbols(symbols, error);
        /* Options cannot be suggested, because the counts are incomplete. */
        const char *edit_hint = get_hint_for_unloadable_symbols(symbols);
        maze_set_error_hint(error, edit_hint != NULL ? edit_hint : UNKNOWN_SYMBOL_HINT);
    }
}

bool maze_resolve_symbols(const SymbolTable *symbols, Maze *maze, MazeError *error)
{
    if (!check_no_color_name_in_endpoint_options(symbols->config, error)) {
        return false;
    }
    finalize_symbol_roles_and_update_marks(symbols, maze);
    maze->source = has_numeric_cells(symbols) ? MAZE_SOURCE_DIGITS : MAZE_SOURCE_SYMBOLS;
    maze->has_default_symbols = symbols->config->mode == SYMBOLS_DEFAULT;
    if (!check_unknown_symbols(symbols, error) || !check_conflicting_symbols(symbols, error)) {
        suggest_symbol_options(symbols, maze, error);
        return false;
    }
    if (!check_exit_mark_is_not_wall(symbols, error)) {
        return false;
    }
    maze->has_explicit_exit_symbols = has_explicit_endpoint_symbol(symbols->config, ENDPOINT_EXIT);
    for (Endpoint endpoint = ENDPOINT_START; endpoint < ENDPOINT_COUNT; endpoint++) {
        DeferredError *deferred = &maze->deferred_errors[endpoint];
        if (has_explicit_endpoint_symbol(symbols->config, endpoint)) {
            if (!check_endpoint_option_symbols_in_grid(symbols, endpoint, error)) {
                return false;
            }
        } else if (!check_endpoint_is_unambiguous(symbols, endpoint, &deferred->error)) {
            deferred->reason = REASON_AMBIGUOUS_SYMBOL;
            suggest_endpoint_option(symbols, endpoint, deferred);
        }
    }
    return true;
}

/* Decides which symbol of a grid marks the route. A wrong route is invalid only if that symbol is
 * unambiguous; otherwise the verdict is unclear. */
#include "marked_grid.h"

#include <stdlib.h>

#include "distance_table.h"
#include "marked_route.h"

enum {
    /* A marked grid has at most three numbers on its inner cells: open, on the route, and tried. */
    MAX_INNER_MARK_NUMBERS = 3,
    MAX_MARK_NUMBERS = MAX_INNER_MARK_NUMBERS + 1 /* with the wall */
};

/* An inner cell is an open logical cell other than an endpoint. */
typedef struct {
    uint32_t open_count, inner_count;
    bool is_background; /* it shows an unmarked open cell, as 0 does in "1 0 2 1" */
} SymbolStats;

typedef struct {
    char items[SYMBOL_COUNT];
    size_t count;
} SymbolSet;

typedef struct {
    SymbolStats symbols[SYMBOL_COUNT];
    SymbolSet marks;                    /* the symbols on inner cells that are not background */
    uint32_t inner_count, marked_count; /* of cells */
} SymbolHistogram;

typedef struct {
    const AnswerGrid *grid;
    const GradingContext *context;
    const Problem *problem;
    CellMask *route_cells;
    CellMask *scratch;          /* a bitmap */
    SymbolHistogram *histogram; /* computed on demand, because most valid grids do not need it */
    bool has_histogram;
} GridGrader;

/* ---- The histogram ---- */

/* Returns true if an open cell has one of `symbols`. */
static bool flag_background_symbols_and_test_use(SymbolHistogram *histogram, const char *symbols)
{
    bool is_used = false;
    for (; *symbols != '\0'; symbols++) {
        SymbolStats *stats = &histogram->symbols[(unsigned char)*symbols];
        stats->is_background = true;
        is_used |= stats->open_count > 0;
    }
    return is_used;
}

/* A space and 0 are always background, and so is a dot unless an open cell is a space. If the grid
 * has none of these, - and _ are, and 1 if the walls are 0. If it has none of those either, a sole
 * inner symbol other than * and 2 is, like the o of XoooX. */
static void choose_background_symbols(SymbolHistogram *histogram, char wall)
{
    if (flag_background_symbols_and_test_use(
            histogram, histogram->symbols[' '].open_count > 0 ? " 0" : " 0.") ||
        flag_background_symbols_and_test_use(histogram, wall == '0' ? "-_1" : "-_")) {
        return;
    }
    const uint32_t other_count = histogram->inner_count - histogram->symbols['*'].inner_count -
                                 histogram->symbols['2'].inner_count;
    for (size_t symbol = 0; symbol < SYMBOL_COUNT && other_count > 0; symbol++) {
        if (histogram->symbols[symbol].inner_count == other_count && symbol != '*' &&
            symbol != '2') {
            histogram->symbols[symbol].is_background = true;
        }
    }
}

static void build_histogram(SymbolHistogram *histogram, const AnswerGrid *grid,
                            const Problem *problem)
{
    const Maze *maze = problem->maze;
    memset(histogram, 0, sizeof *histogram);
    for (size_t word = 0; word < bitmap_get_word_count(maze); word++) {
        CellMask inner = get_logical_cell_mask(maze, word) & ~get_exit_bitmap_word(problem, word);
        size_t cell = word * WORD_BITS;
        for (CellMask open = maze->open[word]; open != 0; open >>= 1, inner >>= 1, cell++) {
            SymbolStats *stats = &histogram->symbols[(unsigned char)grid->symbols[cell]];
            stats->open_count += open & 1;
            if ((open & inner & 1) && cell != problem->start) {
                stats->inner_count++;
                histogram->inner_count++;
            }
        }
    }
    choose_background_symbols(histogram, grid->wall);
    for (size_t i = 0; i < SYMBOL_COUNT; i++) {
        if (histogram->symbols[i].inner_count > 0 && !histogram->symbols[i].is_background) {
            histogram->marks.items[histogram->marks.count++] = (char)i;
            histogram->marked_count += histogram->symbols[i].inner_count;
        }
    }
}

static const SymbolHistogram *get_or_build_symbol_histogram(GridGrader *grader)
{
    if (!grader->has_histogram) {
        build_histogram(grader->histogram, grader->grid, grader->problem);
        grader->has_histogram = true;
    }
    return grader->histogram;
}

static const SymbolStats *get_symbol_stats(GridGrader *grader, char symbol)
{
    return &get_or_build_symbol_histogram(grader)->symbols[(unsigned char)symbol];
}

/* Returns the mark symbols that are not in the string `excluded`. */
static SymbolSet list_mark_symbols(GridGrader *grader, const char *excluded)
{
    const SymbolSet *marks = &get_or_build_symbol_histogram(grader)->marks;
    SymbolSet symbols = {.count = 0};
    for (size_t i = 0; i < marks->count; i++) {
        if (!char_is_one_of(marks->items[i], excluded)) {
            symbols.items[symbols.count++] = marks->items[i];
        }
    }
    return symbols;
}

/* An interned symbol has no text, so it is named by its position. */
static MessageBuffer format_symbol(const GridGrader *grader, char symbol)
{
    if (char_is_ascii(symbol)) {
        return maze_quote_and_escape_text_prefix((StringView){&symbol, 1});
    }
    const size_t cell =
        sv_find_char((StringView){grader->grid->symbols, grader->grid->symbol_count}, symbol);
    return maze_format_message("the symbol at %s",
                               maze_format_cell_index(grader->problem->maze, cell).text);
}

/* ---- Marks ---- */

typedef struct {
    Verdict verdict;
    bool is_unmarked;
    bool has_route;        /* some symbol forms one, even if the verdict is unclear */
    bool has_default_mark; /* * or 2 */
} MarkResult;

/* The symbols that form a route. Each is NUL if there is none. */
typedef struct {
    char mark;
    char conflicting_mark; /* forms a route of another length */
    char background;
    Verdict verdict; /* on `mark` */
} RouteSymbols;

static Verdict grade_symbol_as_route(const GridGrader *grader, char symbol, bool diagnoses_failure)
{
    const size_t word_count = grader->grid->symbol_count / WORD_BITS;
    for (size_t i = 0; i < word_count; i++) {
        grader->scratch[i] = mask_cells_with_symbol(grader->grid, i, symbol);
    }
    const Verdict verdict =
        maze_grade_marked_route(grader->scratch, grader->context, diagnoses_failure);
    for (size_t i = 0; verdict.reason == VERDICT_VALID_ROUTE && i < word_count; i++) {
        grader->route_cells[i] |= grader->scratch[i];
    }
    return verdict;
}

/* Then no cell between the endpoints needs a mark. */
static bool are_endpoints_adjacent(const GradingContext *context)
{
    return context->has_route && context->shortest_length <= 1;
}

/* Tries the symbol of each inner cell next to the start. A space or 0 never marks a route. */
static RouteSymbols find_symbols_forming_valid_route(GridGrader *grader, char excluded)
{
    const Problem *problem = grader->problem;
    RouteSymbols routes = {.mark = '\0'};
    SymbolSet skipped = {{' ', '0', excluded}, 3};
    for (size_t i = 0; i < problem->moves.direction_count; i++) {
        const size_t next = apply_logical_move(problem, problem->start, (MazeDirection)i);
        const char symbol = grader->grid->symbols[next];
        if (next == 0 || is_exit_cell(problem, next) ||
            memchr(skipped.items, symbol, skipped.count) != NULL) {
            continue;
        }
        skipped.items[skipped.count++] = symbol;
        const Verdict verdict = grade_symbol_as_route(grader, symbol, false);
        if (verdict.reason != VERDICT_VALID_ROUTE) {
            continue;
        }
        const SymbolStats *stats = get_symbol_stats(grader, symbol);
        if (stats->is_background) {
            /* Background on every inner cell only repeats the maze, unless it is optimal. */
            if (stats->inner_count < grader->histogram->inner_count ||
                verdict.grade == MAZE_OPTIMAL) {
                routes.background = symbol;
            }
        } else if (routes.mark == '\0') {
            routes.mark = symbol;
            routes.verdict = verdict;
        } else if (verdict.length != routes.verdict.length) {
            routes.conflicting_mark = symbol;
        }
    }
    return routes;
}

static Verdict make_ambiguous_mark_verdict(GridGrader *grader, char symbol, char other_symbol)
{
    return make_unclear_verdict(FORMAT("the grid has both %s and %s, and neither makes a route",
                                       format_symbol(grader, symbol).text,
                                       format_symbol(grader, other_symbol).text),
                                "mark the route with one symbol, such as *");
}

/* Returns false if `symbol` only labels an endpoint, as 2 does in "2 0 0 3" and "S 0 0 2". */
static bool is_used_as_mark(const GridGrader *grader, char symbol)
{
    const Problem *problem = grader->problem;
    const StringView symbols = {grader->grid->symbols, grader->grid->symbol_count};
    if (symbol == grader->grid->wall) {
        return false;
    }
    const bool counts_exits =
        symbols.bytes[problem->start] == symbol || are_endpoints_adjacent(grader->context);
    for (size_t cell = sv_find_char(symbols, symbol); cell < symbols.length;
         cell += 1 + sv_find_char(sv_remove_prefix(symbols, cell + 1), symbol)) {
        if (cell != problem->start && (counts_exits || !is_exit_cell(problem, cell)) &&
            is_logical_cell(problem->maze, cell)) {
            return true;
        }
    }
    return false;
}

/* `symbols` is "*." or "23": the mark, and then the conventional symbol for a tried cell. */
static MarkResult grade_asterisk_or_digit_two_marks(GridGrader *grader, const char *symbols)
{
    const char mark = symbols[0];
    MarkResult result = {.verdict = grade_symbol_as_route(grader, mark, true),
                         .has_route = true,
                         .has_default_mark = true};
    if (result.verdict.reason == VERDICT_VALID_ROUTE) {
        return result;
    }
    const RouteSymbols routes = find_symbols_forming_valid_route(grader, mark);
    const char route_symbol = (char)(routes.mark != '\0' ? routes.mark : routes.background);
    const SymbolSet other_marks = list_mark_symbols(grader, symbols);
    result.has_route = route_symbol != '\0';
    if (result.has_route) {
        result.verdict =
            make_unclear_verdict(FORMAT("'%c' makes no route in the grid, but %s does", mark,
                                        format_symbol(grader, route_symbol).text),
                                 NO_HINT);
    } else if (other_marks.count > 0) {
        result.verdict = make_ambiguous_mark_verdict(grader, mark, other_marks.items[0]);
    }
    return result;
}

/* Returns true if each symbol occurs once and they are too few for a route, like a key K. */
static bool are_symbols_unique_and_too_few_for_route(GridGrader *grader, const SymbolSet *symbols)
{
    for (size_t i = 0; i < symbols->count; i++) {
        if (get_symbol_stats(grader, symbols->items[i])->open_count > 1) {
            return false;
        }
    }
    return symbols->count == 0 || !grader->context->has_route ||
           symbols->count + 1 < grader->context->shortest_length;
}

static MarkResult grade_nondefault_mark_symbols(GridGrader *grader)
{
    const GradingContext *context = grader->context;
    const RouteSymbols routes = find_symbols_forming_valid_route(grader, '\0');
    MarkResult result = {.verdict = routes.verdict, .has_route = routes.mark != '\0'};
    if (routes.conflicting_mark != '\0') {
        result.verdict =
            make_unclear_verdict(FORMAT("%s and %s make routes of different lengths",
                                        format_symbol(grader, routes.mark).text,
                                        format_symbol(grader, routes.conflicting_mark).text),
                                 NO_HINT);
    }
    if (result.has_route) {
        return result;
    }
    /* If the route needs no mark, a dot or 3 shows only a tried cell. */
    const SymbolSet marks = list_mark_symbols(grader, are_endpoints_adjacent(context) ? ".3" : "");
    result.is_unmarked = are_symbols_unique_and_too_few_for_route(grader, &marks);
    if (result.is_unmarked && are_endpoints_adjacent(context)) {
        result.verdict = maze_make_valid_route_verdict(context, context->shortest_length);
    } else if (routes.background != '\0') {
        result.verdict = make_unclear_verdict(
            FORMAT("%s makes a route in the grid, but may only show open cells",
                   format_symbol(grader, routes.background).text),
            "mark the route with *");
    } else if (result.is_unmarked) {
        result.verdict = make_invalid_verdict("no route is marked in the grid", NO_HINT);
    } else if (marks.count > 1) {
        result.verdict = make_ambiguous_mark_verdict(grader, marks.items[0], marks.items[1]);
    } else {
        result.verdict = grade_symbol_as_route(grader, marks.items[0], true);
    }
    return result;
}

/* Returns the first wall without the wall symbol, or the first open cell with it. It must exist. */
static size_t find_wall_difference(const GridGrader *grader, bool is_open)
{
    const AnswerGrid *grid = grader->grid;
    size_t cell = 0;
    while (grid->symbols[cell] == '\0' ||
           bitmap_test(grader->problem->maze->open, cell) != is_open ||
           (grid->symbols[cell] == grid->wall) != is_open) {
        cell++;
    }
    return cell;
}

/* An extra wall is not invalid, because some programs fill the dead ends with walls. */
static Verdict describe_wall_difference(const GridGrader *grader)
{
    const Maze *maze = grader->problem->maze;
    const bool is_extra = grader->grid->missing_wall_count == 0;
    const size_t cell = find_wall_difference(grader, is_extra);
    const MessageBuffer position =
        maze_format_cell_index(maze, maze_map_frame_gap_to_adjacent_room(maze, cell));
    if (is_extra) {
        return make_unclear_verdict(
            FORMAT("the grid has a wall at %s, where the maze is open", position.text), NO_HINT);
    }
    if (char_is_one_of(grader->grid->symbols[cell], " 0.")) {
        return make_invalid_verdict(FORMAT("the walls differ at %s from the maze's", position.text),
                                    NO_HINT);
    }
    return make_invalid_verdict(FORMAT("the mark at %s is on a wall", position.text), NO_HINT);
}

static MarkResult grade_grid_as_marked_route(GridGrader *grader)
{
    if (grader->grid->missing_wall_count + grader->grid->extra_wall_count > 0) {
        return (MarkResult){.verdict = describe_wall_difference(grader)};
    }
    const bool has_asterisks = is_used_as_mark(grader, '*');
    const bool has_twos = is_used_as_mark(grader, '2');
    if (has_asterisks && has_twos) {
        return (MarkResult){
            .verdict = make_unclear_verdict(
                "the grid has both '*' and '2', and either may be the route", NO_HINT),
            .has_route = grade_symbol_as_route(grader, '*', false).reason == VERDICT_VALID_ROUTE ||
                         grade_symbol_as_route(grader, '2', false).reason == VERDICT_VALID_ROUTE,
            .has_default_mark = true};
    }
    if (has_asterisks || has_twos) {
        return grade_asterisk_or_digit_two_marks(grader, has_asterisks ? "*." : "23");
    }
    return grade_nondefault_mark_symbols(grader);
}

/* ---- Completeness ---- */

static bool has_adjacent_symbol(const GridGrader *grader, size_t cell, char symbol)
{
    for (size_t i = 0; i < grader->problem->moves.direction_count; i++) {
        const size_t next = apply_logical_move(grader->problem, cell, (MazeDirection)i);
        if (grader->grid->symbols[next] == symbol) {
            return true;
        }
    }
    return false;
}

/* The endpoints need no mark. But if the start has one, an exit that shows background is unreached.
 * And in "0 inf inf", the symbol that surrounds the start's number is not a mark. */
static bool does_symbol_reach_exit(GridGrader *grader, char symbol)
{
    const Problem *problem = grader->problem;
    const char *symbols = grader->grid->symbols;
    const bool is_start_marked = symbols[problem->start] == symbol;
    for (size_t exit = 0; advance_to_next_exit(problem, &exit);) {
        if (symbols[exit] == symbol) {
            return is_start_marked || !is_number_symbol(symbols[problem->start]);
        }
        if (has_adjacent_symbol(grader, exit, symbol) &&
            !(is_start_marked && get_symbol_stats(grader, symbols[exit])->is_background)) {
            return true;
        }
    }
    return false;
}

static bool does_symbol_reach_start(const GridGrader *grader, char symbol)
{
    const size_t start = grader->problem->start;
    return grader->grid->symbols[start] == symbol || has_adjacent_symbol(grader, start, symbol);
}

/* Returns true if one mark symbol reaches both the start and an exit. */
static bool does_any_mark_reach_start_and_exit(GridGrader *grader)
{
    const SymbolSet *marks = &get_or_build_symbol_histogram(grader)->marks;
    for (size_t i = 0; i < marks->count; i++) {
        if (does_symbol_reach_start(grader, marks->items[i]) &&
            does_symbol_reach_exit(grader, marks->items[i])) {
            return true;
        }
    }
    return false;
}

/* ---- Marks or distances ---- */

/* Returns true, and sets *table, if the grid is a table of distances rather than marks. */
static bool try_grade_grid_as_distance_table(GridGrader *grader, const MarkResult *marks,
                                             TableResult *table)
{
    const AnswerGrid *grid = grader->grid;
    const GradingContext *context = grader->context;
    /* A table may have a 2 next to an endpoint, but not on all of a longer route. */
    const bool is_marked_route = marks->has_default_mark &&
                                 marks->verdict.reason == VERDICT_VALID_ROUTE &&
                                 context->shortest_length > 2;
    if (is_marked_route || grid->missing_wall_count > 0 ||
        !is_number_symbol(grid->symbols[grader->problem->start])) {
        return false;
    }
    size_t number_count = 0; /* of distinct numbers */
    size_t inner_number_count = 0;
    for (size_t i = '0'; i < FIRST_TEXT_SYMBOL; i++) {
        if (is_number_symbol((char)i)) {
            const SymbolStats *stats = get_symbol_stats(grader, (char)i);
            number_count += stats->open_count > 0 || (char)i == grid->wall;
            inner_number_count += stats->inner_count > 0;
        }
    }
    /* A table has more numbers than a marked grid, or one for each cell of a shortest route. */
    const bool has_many_numbers = number_count > MAX_MARK_NUMBERS;
    if (!(has_many_numbers || (context->has_route && number_count > context->shortest_length)) ||
        !maze_grade_distance_table(grid, context, table)) {
        return false;
    }
    /* A marked grid may have two more numbers on its endpoints. */
    return table->verdict.reason == VERDICT_VALID_ROUTE ||
           inner_number_count > MAX_INNER_MARK_NUMBERS ||
           (has_many_numbers && !marks->has_route && marks->verdict.grade == MAZE_UNCLEAR);
}

static GridResult grade_marks_or_distances(GridGrader *grader)
{
    const MarkResult marks = grade_grid_as_marked_route(grader);
    TableResult table;
    const bool is_table = try_grade_grid_as_distance_table(grader, &marks, &table);
    GridResult result = {.kind = GRID_COMPLETE,
                         .is_distance_table = is_table,
                         .verdict = is_table ? table.verdict : marks.verdict};
    if (is_table && marks.has_route && table.verdict.grade == MAZE_INVALID) {
        result.verdict = make_unclear_verdict(
            FORMAT("one symbol makes a route in the grid, but as step counts it is wrong: %s",
                   table.verdict.message.text),
            NO_HINT);
    }
    const bool is_valid = result.verdict.reason == VERDICT_VALID_ROUTE;
    result.has_single_mark = !is_valid && get_or_build_symbol_histogram(grader)->marked_count == 1;
    if ((marks.is_unmarked && !is_table) ||
        (!grader->context->has_route && grader->grid->missing_wall_count == 0)) {
        result.kind = GRID_UNMARKED;
    } else if (!is_valid) {
        const bool is_complete =
            (is_table && table.is_complete) ||
            ((!is_table || marks.has_route) && does_any_mark_reach_start_and_exit(grader));
        result.kind = is_complete && !result.has_single_mark ? GRID_COMPLETE : GRID_FRAGMENT;
    }
    return result;
}

/* A fragment deviates from the route if it has a gap before the exit, or if it begins at the start
 * and marks another cell. */
static bool deviates_from_route(GridGrader *grader, bool has_single_mark)
{
    const Maze *maze = grader->problem->maze;
    const SymbolSet *marks = &get_or_build_symbol_histogram(grader)->marks;
    for (size_t i = 0; i < marks->count; i++) {
        const char mark = marks->items[i];
        if (!has_single_mark && does_symbol_reach_exit(grader, mark)) {
            return true;
        }
        const size_t word_count =
            does_symbol_reach_start(grader, mark) ? bitmap_get_word_count(maze) : 0;
        for (size_t word = 0; word < word_count; word++) {
            if (mask_cells_with_symbol(grader->grid, word, mark) & ~grader->route_cells[word] &
                get_logical_cell_mask(maze, word)) {
                return true;
            }
        }
    }
    return grader->grid->missing_wall_count > 0;
}

GridResult maze_grade_grid(const AnswerGrid *grid, const GradingContext *context,
                           CellMask *route_cells)
{
    const Maze *maze = context->problem->maze;
    SymbolHistogram histogram;
    GridGrader grader = {
        .grid = grid, .context = context, .problem = context->problem, .histogram = &histogram};
    grader.route_cells = route_cells;
    grader.scratch = maze_bitmap_alloc(maze);
    if (grader.scratch == NULL) {
        maze_set_memory_error(context->error);
        return (GridResult){.kind = GRID_UNMARKED};
    }
    GridResult result = grade_marks_or_distances(&grader);
    free(grader.scratch);
    result.deviates_from_route =
        result.kind == GRID_FRAGMENT && deviates_from_route(&grader, result.has_single_mark);
    return result;
}

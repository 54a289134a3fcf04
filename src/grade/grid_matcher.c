/* Matches blocks of text against the maze. The maze is known, so at each line the scanner tries
 * every SplitMode, and accepts a block whose walls agree. A few walls may differ, so that a route
 * through a wall is still found and reported.
 *
 * A block may fail only in its last row, and a short line may represent a long row of spaces, so
 * the work could be the answer's size times the maze's size. To keep it linear, all attempts share
 * a work limit. Beyond it, the scanner skips the text that a failed attempt has read, and rejects
 * lines that are shorter than the maze is wide. */
#include "grid_matcher.h"

#include <stdlib.h>

#include "load/row_splitter.h"
#include "load/symbols.h"
#include "replay.h"
#include "util/unicode.h"

enum {
    MAX_ROOM_PITCH = 8,
    MAX_INTERNED_TEXTS =
        FIRST_TEXT_SYMBOL - FIRST_NUMBER_SYMBOL - 1, /* further texts share an id */
    MAX_INTERNED_OPEN_TEXTS = 16, /* the other ids are reserved for texts on walls */
    MIN_WALLS_FOR_MATCH = 6,      /* this many walls do not have the same symbol by chance */
    MISSING_WALLS_PER_ROW = 2,    /* are tolerated even in a row with few walls */
    MAX_WIDTH_FOR_CELL_LINES = 5, /* a line such as "10 2 " cannot be a row of a wider maze */
    INDENT_SAMPLE_LINES = 8,

    /* Work is measured in bytes read or written. */
    WORK_PER_ROW = 16,
    BASE_WORK_LIMIT = 32000000,
    WORK_LIMIT_PER_BYTE = 3
};

typedef enum {
    SPLIT_PACKED,  /* #**# */
    SPLIT_PAIRED,  /* # * * # or ##****## */
    SPLIT_FIELDS,  /* -1 9 10 -1 or [-1, 9, 10, -1] */
    SPLIT_STRINGS, /* ["#**#", ...] */
    SPLIT_ROOMS    /* | *  * | */
} SplitMode;

/* Splits the rows of one block into symbols. */
typedef struct {
    const Maze *maze;
    SplitMode mode;
    size_t indent;
    size_t min_line_length; /* 0 if trailing spaces may be missing */
    size_t room_pitch;      /* characters from corner to corner; 0 until known */
    size_t row_count;       /* split so far */
    char *line;             /* scratch buffer */
    uint64_t interned_hashes[MAX_INTERNED_TEXTS];
    size_t interned_count;
} BlockSplitter;

typedef struct {
    const GradingContext *context;
    StringView rest;
    bool is_inside_line; /* the last grid was a list that ended before its line did */
    size_t min_first_line_length;
    size_t voting_row_count; /* the leading rows that determine the wall symbol */
    uint64_t work_remaining;
    size_t examined_length; /* the longest prefix of `rest` that a failed match has read */
    const char
        *cell_lines_end; /* of the text that skip_route_of_coordinate_pair_lines() has read */
    BlockSplitter splitter;
    AnswerGrid grid;
} GridScanner;

/* ---- Splitting a row into symbols ---- */

/* Returns the symbol for the `text` of a cell. A table may have any number of distinct counts, so
 * open cells share an id once MAX_INTERNED_OPEN_TEXTS are in use. */
static inline char intern_cell_text(BlockSplitter *splitter, StringView text, bool is_wall)
{
    if (text.length == 1 && char_is_ascii(text.bytes[0])) {
        return text.bytes[0];
    }
    uint64_t hash = 0;
    for (size_t i = 0; i < text.length; i++) {
        hash = hash * (SYMBOL_COUNT + 1) + (unsigned char)text.bytes[i];
    }
    size_t id = 0;
    while (id < splitter->interned_count && splitter->interned_hashes[id] != hash) {
        id++;
    }
    if (id == splitter->interned_count) {
        if (id < (is_wall ? MAX_INTERNED_TEXTS : MAX_INTERNED_OPEN_TEXTS)) {
            splitter->interned_hashes[splitter->interned_count++] = hash;
        } else {
            id = MAX_INTERNED_TEXTS;
        }
    }
    long number = 0;
    return (char)(id +
                  (maze_parse_integer(text, &number) ? FIRST_NUMBER_SYMBOL : FIRST_TEXT_SYMBOL));
}

/* Returns the text from the last opening bracket of `row`, or all of `row` if it has none. */
static StringView get_innermost_list(StringView row)
{
    const char bracket = sv_contains_char(row, '[') ? '[' : '{';
    StringView list = row;
    while (sv_contains_char(row, bracket)) {
        list = sv_remove_prefix(row, sv_find_char(row, bracket));
        row = sv_remove_prefix(list, 1);
    }
    return list;
}

StringView maze_consume_field_row(StringView *text)
{
    StringView row = get_innermost_list(sv_consume_bytes(text, strcspn(text->bytes, "]}\n")));
    sv_consume_one_of(&row, "[{");
    *text = sv_trim_start(*text, CHAR_DELIMITER | CHAR_CLOSE_BRACKET);
    sv_consume_one_of(text, "\n");
    return row;
}

StringView maze_consume_row_field(StringView *row, char buffer[CELL_VALUE_SIZE])
{
    /* The lookahead is bounded, because the row may be one very long word. */
    *row = sv_trim_start(*row, CHAR_BLANK | CHAR_SEPARATOR);
    StringView rest = sv_get_prefix(*row, CELL_VALUE_SIZE);
    const StringView field = maze_scan_cell_value(&rest, buffer);
    *row = sv_remove_prefix(*row, (size_t)(rest.bytes - row->bytes));
    return field;
}

/* A row with commas needs one between every two cells, so "0,1 0,2" is not a row. */
static bool split_field_row(BlockSplitter *splitter, StringView row, char *symbols)
{
    const Maze *maze = splitter->maze;
    const size_t column_count = maze->column_count;
    if (row.length < column_count) {
        return false;
    }
    const CellMask *open = maze->open + get_row_first_word_index(maze, splitter->row_count);
    const bool has_commas = sv_contains_char(row, ',');
    for (size_t column = 0; column < column_count; column++) {
        if (has_commas && column > 0 && sv_get_char(sv_trim_start(row, CHAR_BLANK), 0) != ',') {
            return false;
        }
        char buffer[CELL_VALUE_SIZE];
        const StringView field = maze_consume_row_field(&row, buffer);
        if (field.length == 0 || field.length >= CELL_VALUE_SIZE) {
            return false;
        }
        symbols[column] =
            intern_cell_text(splitter, field, field.length > 1 && !bitmap_test(open, column));
    }
    return sv_is_all_class(row, CHAR_BLANK | CHAR_SEPARATOR);
}

/* Fills splitter->line with one symbol for each character of `line`, padded with spaces to `width`.
 * Returns false if the line has another width. */
static bool decode_line_symbols(BlockSplitter *splitter, StringView line, size_t width,
                                size_t cell_width)
{
    StringView symbols = {splitter->line, 0};
    if (!sv_has_any_bits(sv_get_prefix(line, width), NON_ASCII_BITS)) {
        const StringView prefix = sv_consume_bytes(&line, width);
        memcpy(splitter->line, prefix.bytes, prefix.length);
        symbols.length = prefix.length;
    }
    while (line.length > 0 && symbols.length < width) {
        splitter->line[symbols.length++] =
            intern_cell_text(splitter, utf8_consume_char(&line), false);
    }
    sv_consume_one_of(&line, " ");
    if (line.length > 0) {
        return false;
    }
    /* An editor may trim the trailing spaces of "# #  ", but "1 0" has no blank cells to lose. */
    if (symbols.length + cell_width <= width && symbols.length > 0 && symbols.bytes[0] != ' ' &&
        sv_is_all_class(symbols, CHAR_DIGIT | CHAR_DELIMITER)) {
        return false;
    }
    memset(splitter->line + symbols.length, ' ', width - symbols.length);
    return true;
}

/* A comma is never a symbol, so 0,1 is not a row of three cells. */
static bool split_row_with_one_char_per_cell(BlockSplitter *splitter, StringView line,
                                             char *symbols)
{
    const size_t column_count = splitter->maze->column_count;
    if (!decode_line_symbols(splitter, line, column_count, 1) || sv_contains_char(line, ',')) {
        return false;
    }
    memcpy(symbols, splitter->line, column_count);
    return true;
}

/* Each pair must be like "# ", "#,", " #" or "##". */
static bool split_row_with_two_chars_per_cell(BlockSplitter *splitter, StringView line,
                                              char *symbols)
{
    const char *pairs = splitter->line;
    const size_t last = splitter->maze->column_count - 1;
    if (!decode_line_symbols(splitter, line, 2 * (last + 1), 2)) {
        return false;
    }
    merge_character_pairs(pairs, last, symbols);
    const char delimiter = pairs[1] == ',' ? ',' : ' ';
    unsigned char mismatch = 0; /* no early exit, so that the loop is vectorized */
    for (size_t i = 0; i < last; i++) {
        const char second = pairs[2 * i + 1];
        mismatch |= ((second != delimiter) & (second != symbols[i])) ? UCHAR_MAX : 0;
    }
    symbols[last] = pairs[2 * last];
    const char trailer = pairs[2 * last + 1];
    return mismatch == 0 && (trailer == symbols[last] || char_has_class(trailer, CHAR_DELIMITER));
}

static bool split_quoted_string_row(BlockSplitter *splitter, StringView *text, char *symbols)
{
    *text = sv_trim_start(*text, CHAR_BLANK | CHAR_OPEN_BRACKET);
    if (!sv_starts_with_class(*text, CHAR_QUOTE)) {
        return false;
    }
    const StringView content = maze_get_string_literal_content(*text);
    *text = sv_trim_start(skip_string_literal(*text, content),
                          CHAR_BLANK | CHAR_SEPARATOR | CHAR_CLOSE_BRACKET);
    sv_consume_one_of(text, "\n");
    return content.length >= splitter->maze->column_count &&
           (split_row_with_one_char_per_cell(splitter, content, symbols) ||
            split_row_with_two_chars_per_cell(splitter, content, symbols));
}

/* Returns '#' for "--" or "|", and '*' for " *". */
static char get_wall_segment_symbol(StringView segment)
{
    segment = sv_trim_start(segment, CHAR_BLANK);
    if (segment.length == 0) {
        return ' ';
    }
    return (char)(sv_starts_with_any_char(segment, "+-|") ? '#' : segment.bytes[0]);
}

/* In a line such as "+--+  +", each column of corners is one cell, and so is the text between. */
static bool split_thin_wall_drawing_row(BlockSplitter *splitter, StringView line, char *symbols)
{
    const size_t column_count = splitter->maze->column_count;
    const size_t room_count = column_count / 2;
    if (splitter->room_pitch == 0) {
        const size_t length = sv_trim_end(line, CHAR_BLANK).length;
        splitter->room_pitch = length == 0 ? 0 : (length - 1) / room_count;
    }
    const size_t pitch = splitter->room_pitch;
    if (pitch < 2 || pitch > MAX_ROOM_PITCH ||
        !decode_line_symbols(splitter, line, room_count * pitch + 1, 1)) {
        return false;
    }
    const bool has_corners = char_is_one_of(splitter->line[0], "+o");
    for (size_t column = 0; column < column_count; column++) {
        const char *corner = splitter->line + column / 2 * pitch;
        if (column % 2 == 1) {
            symbols[column] = get_wall_segment_symbol((StringView){corner + 1, pitch - 1});
        } else {
            symbols[column] =
                (char)(has_corners ? '#' : get_wall_segment_symbol((StringView){corner, 1}));
        }
    }
    return true;
}

/* Consumes one row of `text`. Returns false if it does not fit the mode or the maze's width. */
static bool split_row(BlockSplitter *splitter, StringView *text, char *symbols)
{
    if (splitter->mode == SPLIT_FIELDS) {
        return split_field_row(splitter, maze_consume_field_row(text), symbols);
    }
    if (splitter->mode == SPLIT_STRINGS) {
        return split_quoted_string_row(splitter, text, symbols);
    }
    StringView line = sv_consume_line(text);
    if (!sv_is_all_class(sv_consume_bytes(&line, splitter->indent), CHAR_BLANK) ||
        line.length < splitter->min_line_length) {
        return false;
    }
    if (splitter->mode == SPLIT_PACKED) {
        return split_row_with_one_char_per_cell(splitter, line, symbols);
    }
    return splitter->mode == SPLIT_PAIRED
               ? split_row_with_two_chars_per_cell(splitter, line, symbols)
               : split_thin_wall_drawing_row(splitter, line, symbols);
}

/* ---- Matching one block ---- */

static CellMask get_wall_mask(const Maze *maze, size_t row, size_t word_column)
{
    const CellMask open = maze->open[get_row_first_word_index(maze, row) + word_column];
    return ~open & mask_columns_before(maze->column_count, word_column);
}

/* Returns the most frequent symbol on the walls of the first `row_count` rows, or NUL. */
static char vote_for_wall_symbol(const Maze *maze, size_t row_count, const char *symbols)
{
    uint32_t votes[SYMBOL_COUNT] = {0};
    unsigned char winner = 0;
    for (size_t row = 0; row < row_count; row++) {
        const size_t first = get_cell_index(maze, row, 0);
        for (size_t cell_index = first; cell_index < first + maze->column_count; cell_index++) {
            const unsigned char symbol = (unsigned char)symbols[cell_index];
            if (!bitmap_test(maze->open, cell_index) && ++votes[symbol] > votes[winner]) {
                winner = symbol;
            }
        }
    }
    return (char)winner;
}

/* Counts the row's differences in *grid, and adds the maze's walls to *total_wall_count. Returns
 * false if more than half of those walls are missing. */
static bool count_and_check_row_wall_mismatches(const Maze *maze, size_t row, AnswerGrid *grid,
                                                size_t *total_wall_count)
{
    size_t wall_count = 0;
    size_t missing_count = 0;
    for (size_t word_column = 0; word_column < maze->stride; word_column++) {
        const CellMask expected = get_wall_mask(maze, row, word_column);
        const CellMask actual =
            mask_cells_with_symbol(grid, get_row_first_word_index(maze, row) + word_column,
                                   grid->wall) &
            mask_columns_before(maze->column_count, word_column);
        wall_count += popcount32(expected);
        if (expected != actual) {
            missing_count += popcount32(expected & ~actual);
            /* Some answers have 1 on the route, and 0 on both walls and open cells. */
            grid->extra_wall_count += grid->wall == '0' ? 0 : popcount32(actual & ~expected);
        }
    }
    grid->missing_wall_count += missing_count;
    *total_wall_count += wall_count;
    return missing_count <= MISSING_WALLS_PER_ROW || 2 * missing_count <= wall_count;
}

/* Accepts a number, a character such as * or #, an endpoint's letter, and a wall such as █. */
static bool is_default_grid_symbol(const Problem *problem, const AnswerGrid *grid,
                                   size_t cell_index)
{
    const char symbol = grid->symbols[cell_index];
    if (is_number_symbol(symbol) || char_is_one_of(symbol, " .*#Xxo+%@")) {
        return true;
    }
    if (!char_is_ascii(symbol)) {
        return symbol == grid->wall && problem->maze->row_count > 1;
    }
    if (cell_index == problem->start) {
        return char_is_one_of(symbol, DEFAULT_START_MARKS);
    }
    return is_exit_cell(problem, cell_index) && char_is_one_of(symbol, DEFAULT_EXIT_MARKS);
}

/* Distinguishes a grid from other text that has the same size and similar rows. */
static bool is_plausible_grid(const Problem *problem, const AnswerGrid *grid, size_t wall_count)
{
    const Maze *maze = problem->maze;
    if (maze->column_count <= 2 && sv_contains_char(grid->text, ',')) {
        return false; /* 0,1 is a cell */
    }
    /* At most a third of the walls may differ. A digit on an open cell may be a step count. */
    const bool counts_extra_walls = char_is_ascii(grid->wall) && !is_number_symbol(grid->wall);
    if (3 * (grid->missing_wall_count + (counts_extra_walls ? grid->extra_wall_count : 0)) >
        wall_count) {
        return false;
    }
    /* A few walls can match by chance. So can walls of 0, the most frequent value in tables. */
    if (wall_count >= MIN_WALLS_FOR_MATCH && grid->wall != '0') {
        return true;
    }
    for (size_t row = 0; row < maze->row_count; row++) {
        for (size_t column = 0; column < maze->column_count; column++) {
            if (!is_default_grid_symbol(problem, grid, get_cell_index(maze, row, column))) {
                return false;
            }
        }
    }
    return !sv_is_all_class(grid->text, CHAR_BLANK | CHAR_NEWLINE);
}

static bool read_grid_row(BlockSplitter *splitter, StringView *text, AnswerGrid *grid)
{
    const Maze *maze = splitter->maze;
    char *symbols = grid->symbols + get_cell_index(maze, splitter->row_count, 0);
    if (text->length == 0) {
        return false;
    }
    if (sv_starts_with_any_char(*text, "\n=-_~`") ||
        sv_count_leading_in_class(sv_get_prefix(*text, 2), CHAR_LETTER) == 2) {
        grid->text_line_count++;
    }
    const bool is_row = split_row(splitter, text, symbols);
    splitter->row_count++;
    grid->text.length = (size_t)(text->bytes - grid->text.bytes);
    if (is_row) {
        memset(symbols + maze->column_count, 0, maze->stride * WORD_BITS - maze->column_count);
    }
    return is_row;
}

/* Splits the block at the start of `text` into scanner->grid, and returns true if it matches. In
 * either case, grid.text is the text that was read. */
static bool match_text_block_against_maze(GridScanner *scanner, StringView text)
{
    BlockSplitter *splitter = &scanner->splitter;
    AnswerGrid *grid = &scanner->grid;
    const Maze *maze = splitter->maze;
    *grid = (AnswerGrid){
        .text = {text.bytes, 0}, .symbols = grid->symbols, .symbol_count = grid->symbol_count};
    splitter->room_pitch = 0;
    splitter->row_count = 0;
    splitter->interned_count = 0;
    while (splitter->row_count < scanner->voting_row_count) {
        if (!read_grid_row(splitter, &text, grid)) {
            return false;
        }
    }
    grid->wall = vote_for_wall_symbol(maze, scanner->voting_row_count, grid->symbols);
    if (grid->wall == ' ') {
        return false;
    }
    size_t wall_count = 0;
    for (size_t row = 0; row < maze->row_count; row++) {
        if ((row == splitter->row_count && !read_grid_row(splitter, &text, grid)) ||
            !count_and_check_row_wall_mismatches(maze, row, grid, &wall_count)) {
            return false;
        }
    }
    const size_t end = get_cell_index(maze, maze->row_count, 0);
    memset(grid->symbols, 0, get_cell_index(maze, 0, 0));
    memset(grid->symbols + end, 0, grid->symbol_count - end);
    return is_plausible_grid(scanner->context->problem, grid, wall_count);
}

/* ---- Scanning the answer ---- */

/* `position` points into `text`, or to its end. */
static StringView get_suffix_from(StringView text, const char *position)
{
    return sv_remove_prefix(text, (size_t)(position - text.bytes));
}

/* Calls match_text_block_against_maze(), and charges the work. */
static bool try_match_grid_in_split_mode(GridScanner *scanner, SplitMode mode, StringView text)
{
    BlockSplitter *splitter = &scanner->splitter;
    const size_t column_count = splitter->maze->column_count;
    splitter->mode = mode;
    splitter->min_line_length = scanner->work_remaining == 0 ? column_count : 0;
    const bool is_match = match_text_block_against_maze(scanner, text);
    const size_t length = scanner->grid.text.length;
    const uint64_t work = length + (uint64_t)splitter->row_count * (column_count + WORK_PER_ROW);
    scanner->work_remaining -= work < scanner->work_remaining ? work : scanner->work_remaining;
    scanner->examined_length = max_size(scanner->examined_length, length);
    return is_match;
}

/* A list may follow other text on its first line, as in {"moves": "RD", "grid": [[2, 2], ...]}. */
static bool try_match_grid_as_field_or_string_list(GridScanner *scanner, StringView text)
{
    const StringView first_row = sv_get_prefix(text, strcspn(text.bytes, "]}\n"));
    if (first_row.length < scanner->splitter.maze->column_count) {
        return false;
    }
    const StringView list = get_innermost_list(first_row);
    const StringView prefix = sv_trim_end(sv_get_text_before(first_row, list), CHAR_PUNCTUATION);
    text = sv_remove_prefix(text, prefix.length == 0 ? 0 : first_row.length - list.length);
    return try_match_grid_in_split_mode(scanner, SPLIT_FIELDS, text) ||
           (sv_starts_with_class(sv_trim_start(text, CHAR_BLANK | CHAR_OPEN_BRACKET), CHAR_QUOTE) &&
            try_match_grid_in_split_mode(scanner, SPLIT_STRINGS, text));
}

static bool try_match_grid_at_indent(GridScanner *scanner, StringView text, size_t indent)
{
    scanner->splitter.indent = indent;
    return try_match_grid_in_split_mode(scanner, SPLIT_PACKED, text) ||
           try_match_grid_in_split_mode(scanner, SPLIT_PAIRED, text) ||
           (indent == 0 && try_match_grid_as_field_or_string_list(scanner, text)) ||
           (scanner->splitter.maze->has_rooms &&
            try_match_grid_in_split_mode(scanner, SPLIT_ROOMS, text));
}

/* Returns the smallest indent of the first `line_count` lines, ignoring blank ones. */
static size_t measure_common_indent(StringView text, size_t line_count)
{
    size_t min_indent = SIZE_MAX;
    for (size_t i = 0; i < line_count; i++) {
        const size_t indent = sv_count_leading_in_class(text, CHAR_BLANK);
        if (indent < text.length && text.bytes[indent] != '\n') {
            min_indent = min_size(min_indent, indent);
        }
        if (min_indent == 0) {
            return 0;
        }
        sv_consume_line(&text);
    }
    return min_indent == SIZE_MAX ? 0 : min_indent;
}

/* Leading blanks may be open cells or an indent, so both are tried. */
static bool try_match_grid_in_all_split_modes(GridScanner *scanner, StringView text)
{
    if (try_match_grid_at_indent(scanner, text, 0)) {
        return true;
    }
    const size_t row_count = scanner->splitter.maze->row_count;
    const size_t indent = measure_common_indent(text, min_size(row_count, INDENT_SAMPLE_LINES));
    return indent > 0 && try_match_grid_at_indent(scanner, text, indent);
}

static size_t count_grid_anomalies(const AnswerGrid *grid)
{
    return grid->missing_wall_count + grid->extra_wall_count + grid->text_line_count;
}

static bool match_grid_at_line(GridScanner *scanner)
{
    /* The other modes would search for the end of the line again after each list on it. */
    if (scanner->is_inside_line) {
        return try_match_grid_as_field_or_string_list(scanner, scanner->rest);
    }
    if (!try_match_grid_in_all_split_modes(scanner, scanner->rest)) {
        return false;
    }
    const size_t anomaly_count = count_grid_anomalies(&scanner->grid);
    if (anomaly_count == 0 || scanner->work_remaining == 0) {
        return true;
    }
    /* A title such as ----- can resemble a row. Then the block one line lower matches better. */
    const SplitMode mode = scanner->splitter.mode;
    const size_t indent = scanner->splitter.indent;
    const StringView block = get_suffix_from(scanner->rest, scanner->grid.text.bytes);
    StringView lower_block = scanner->rest;
    sv_consume_line(&lower_block);
    if (try_match_grid_in_all_split_modes(scanner, lower_block) &&
        count_grid_anomalies(&scanner->grid) < anomaly_count) {
        return false;
    }
    scanner->splitter.indent = indent;
    return try_match_grid_in_split_mode(scanner, mode, block); /* restores scanner->grid */
}

/* Consumes a line, and returns true if it is a cell such as "0 1" or "[0 1]". */
static bool consume_coordinate_pair_line(StringView *text, CoordinatePair *pair)
{
    StringView line = sv_consume_line(text);
    return maze_parse_integer(sv_consume_field(&line), &pair->first) &&
           maze_parse_integer(sv_consume_field(&line), &pair->second) && is_pair_in_range(*pair) &&
           sv_is_all_class(line, CHAR_PUNCTUATION);
}

/* A route with one cell on each line resembles the rows of a narrow maze. Skips such lines, and
 * returns true, if they are adjacent cells that outnumber the rows or join the two endpoints. */
static bool skip_route_of_coordinate_pair_lines(GridScanner *scanner)
{
    const Problem *problem = scanner->context->problem;
    if (problem->maze->column_count > MAX_WIDTH_FOR_CELL_LINES || scanner->is_inside_line ||
        scanner->rest.bytes < scanner->cell_lines_end) {
        return false;
    }
    StringView rest = sv_trim_start(scanner->rest, CHAR_BLANK | CHAR_NEWLINE);
    scanner->cell_lines_end = rest.bytes;
    CoordinatePair first = {0, 0};
    CoordinatePair last = first;
    size_t count = 0;
    bool has_jump = false;
    for (CoordinatePair pair = first; consume_coordinate_pair_line(&rest, &pair); last = pair) {
        if (count > 0 && get_unobstructed_distance(last, pair, problem->moves.rule) != 1) {
            has_jump = true;
            break;
        }
        first = count++ == 0 ? pair : first;
        scanner->cell_lines_end = rest.bytes;
    }
    const bool is_route =
        count > problem->maze->row_count ||
        (count > 1 && !has_jump && maze_are_start_and_exit_pairs(scanner->context, first, last));
    if (is_route) {
        scanner->rest = get_suffix_from(scanner->rest, scanner->cell_lines_end);
    }
    return is_route;
}

/* Skips the lines that are too short to begin a grid. It searches backward for a newline from the
 * minimum length, so most bytes are not read. Returns false at the end of the text. */
static bool skip_short_lines(GridScanner *scanner)
{
    const size_t min_length = scanner->work_remaining == 0 ? scanner->splitter.maze->column_count
                                                           : scanner->min_first_line_length;
    for (StringView rest = scanner->rest; rest.length >= min_length;) {
        const size_t last_line_length =
            sv_suffix_after_last_char(sv_get_prefix(rest, min_length), '\n').length;
        if (last_line_length == min_length) {
            scanner->is_inside_line &= rest.length == scanner->rest.length;
            scanner->rest = rest;
            return rest.length > 0;
        }
        rest = sv_remove_prefix(rest, min_length - last_line_length);
    }
    return false;
}

/* Stores the next grid in scanner->grid. Returns false if there is none, or on allocation failure.
 */
static bool find_next_grid(GridScanner *scanner)
{
    AnswerGrid *grid = &scanner->grid;
    while (skip_short_lines(scanner)) {
        if (skip_route_of_coordinate_pair_lines(scanner)) {
            continue;
        }
        if (grid->symbols == NULL) {
            /* One allocation holds the grid's symbols and the splitter's line. */
            const size_t line_size = MAX_ROOM_PITCH * (scanner->splitter.maze->column_count + 2);
            grid->symbols = malloc(grid->symbol_count + line_size);
            if (grid->symbols == NULL) {
                return maze_set_memory_error(scanner->context->error);
            }
            scanner->splitter.line = grid->symbols + grid->symbol_count;
        }
        scanner->examined_length = 0;
        if (match_grid_at_line(scanner)) {
            scanner->rest = get_suffix_from(scanner->rest, grid->text.bytes + grid->text.length);
            scanner->is_inside_line = sv_get_last_char(grid->text) != '\n';
            return true;
        }
        if (scanner->work_remaining == 0 && scanner->examined_length > 0) {
            scanner->rest = sv_remove_prefix(scanner->rest, scanner->examined_length - 1);
        }
        sv_consume_line(&scanner->rest);
        scanner->is_inside_line = false;
    }
    return false;
}

void maze_scan_grids(const GradingContext *context, StringView text, GridCallback *callback,
                     void *user_data)
{
    const Maze *maze = context->problem->maze;
    GridScanner scanner = {.context = context,
                           .rest = text,
                           .min_first_line_length = maze->column_count,
                           .work_remaining =
                               BASE_WORK_LIMIT + WORK_LIMIT_PER_BYTE * (uint64_t)text.length,
                           .cell_lines_end = text.bytes,
                           .splitter = {.maze = maze},
                           .grid = {.symbol_count = bitmap_get_word_count(maze) * WORD_BITS}};
    /* The first line of a grid extends at least to the last wall of the first row. */
    while (scanner.min_first_line_length > 0 &&
           bitmap_test(maze->open, get_cell_index(maze, 0, scanner.min_first_line_length - 1))) {
        scanner.min_first_line_length--;
    }
    size_t wall_count = 0;
    while (scanner.voting_row_count < maze->row_count && wall_count < MIN_WALLS_FOR_MATCH) {
        for (size_t word_column = 0; word_column < maze->stride; word_column++) {
            wall_count += popcount32(get_wall_mask(maze, scanner.voting_row_count, word_column));
        }
        scanner.voting_row_count++;
    }
    while (find_next_grid(&scanner) && callback(&scanner.grid, user_data)) {
    }
    free(scanner.grid.symbols);
}

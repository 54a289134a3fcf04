/* Splits a stream into records, and loads each as a file of its own. After a bad record, reading
 * continues with the next. The splitter never waits for a line beyond the end of a record. */
#include <stdlib.h>

#include "formats/literal.h"
#include "line_classifier.h"
#include "literal_lexer.h"
#include "load.h"

typedef enum {
    RECORD_BLOCK,   /* the lines up to a blank one, which may be only titles */
    RECORD_LITERAL, /* a list or an object, with the lines above it */
    RECORD_SCALAR,  /* a line such as null, which a program printed instead of a maze */
    RECORD_NONE
} RecordKind;

typedef struct {
    RecordKind kind;
    size_t length;    /* from the start of the input's buffered text */
    bool is_untitled; /* a scalar, or a literal with no line above it */
} Record;

struct MazeBatch {
    Input input;
    SymbolConfig config;
    Record last_record;
    bool is_finished;
};

/* ---- Splitting ---- */

/* Iterates over lines without consuming them. A refill may move the buffer, so positions are
 * offsets into the buffered text. */
typedef struct {
    Input *input;
    const SymbolConfig *config;
    StringView line;   /* without its newline */
    size_t begin, end; /* of that line with its newline; equal at the end of input */
} LineCursor;

static void advance_to_next_line(LineCursor *cursor)
{
    cursor->begin = cursor->end;
    cursor->line = maze_input_peek_until(cursor->input, cursor->begin, "\n");
    cursor->end = min_size(cursor->begin + cursor->line.length + 1, cursor->input->buffered.length);
}

/* Returns the text from `offset` to the start of the current line. */
static StringView get_preceding_lines(const LineCursor *cursor, size_t offset)
{
    return sv_remove_prefix(sv_get_prefix(cursor->input->buffered, cursor->begin), offset);
}

/* Tests whether `line` begins a literal that is a whole maze. A string without \n is one row. */
static bool starts_whole_maze_literal(const SymbolConfig *config, StringView line)
{
    if (!maze_line_starts_list_object_or_string(config, line)) {
        return false;
    }
    const bool is_string = sv_starts_with_class(sv_trim_start(line, CHAR_BLANK), CHAR_QUOTE);
    return !is_string || maze_contains_escaped_newline(line);
}

static bool starts_with_bracket_and_quote(StringView line, char bracket)
{
    return sv_get_char(line, 0) == bracket && char_has_class(sv_get_char(line, 1), CHAR_QUOTE);
}

/* The state of finding the end of one literal. */
typedef struct {
    LiteralLexer lexer;
    bool is_string_list, has_brace, has_call; /* as its first line shows */
    size_t blank_offset; /* of a blank line that only comments have followed, or 0 */
} LiteralScan;

/* Tests whether `line`, which is neither blank nor a comment, continues an unclosed literal. */
static bool continues_literal(const LiteralScan *scan, StringView line)
{
    const LiteralTokenKind previous_kind = scan->lexer.previous_kind;
    const bool expects_list =
        previous_kind == LITERAL_COLON || (previous_kind == LITERAL_OPEN && scan->has_call);
    if (expects_list && line.bytes[0] == '[') {
        return true;
    }
    /* The next record of JSON Lines. [" may also begin a row such as ["#", "."]. */
    if (sv_starts_with(line, "[[") || starts_with_bracket_and_quote(line, '{') ||
        (scan->is_string_list && starts_with_bracket_and_quote(line, '['))) {
        return false;
    }
    if (scan->blank_offset == 0 || sv_starts_with_class(line, CHAR_BLANK)) {
        return true;
    }

    /* Below a blank line, an unindented line must have the syntax of a member or a row. */
    const SymbolConfig *config = scan->lexer.config;
    const size_t name_length = maze_get_identifier_length(line);
    if (scan->has_brace && name_length > 0 && sv_get_char(line, name_length) == ':') {
        return true;
    }
    const char last = sv_get_last_char(sv_trim_end(line, CHAR_BLANK));
    const bool is_end_of_row = char_has_class(last, CHAR_SEPARATOR | CHAR_CLOSE_BRACKET) &&
                               !maze_contains_non_cell_word(config, line);
    return (is_end_of_row || sv_starts_with_class(line, CHAR_PUNCTUATION)) &&
           !starts_whole_maze_literal(config, line);
}

/* Returns the end offset of the literal that begins in the current line: the end of the line that
 * closes its brackets. So that a truncated literal does not include the next maze, it also ends
 * before a line that does not continue it. */
static size_t find_literal_end(LineCursor *cursor)
{
    LiteralScan scan = {.lexer = {.config = cursor->config}};
    LiteralLexer *lexer = &scan.lexer;
    size_t depth = maze_lexer_track_bracket_depth(lexer, cursor->line, 0);
    if (depth > 0) {
        scan.is_string_list = starts_with_bracket_and_quote(cursor->line, '[');
        scan.has_brace = sv_contains_char(cursor->line, '{');
        scan.has_call = sv_contains_char(cursor->line, '(');
    }
    while (depth > 0 || lexer->is_in_block_comment) {
        /* One line of only commas may be between two rows. A second one is blank. */
        const bool is_below_commas = sv_is_all_class(cursor->line, CHAR_BLANK | CHAR_SEPARATOR);
        advance_to_next_line(cursor);
        const size_t end_if_truncated = scan.blank_offset > 0 ? scan.blank_offset : cursor->begin;
        if (cursor->begin == cursor->end) {
            return end_if_truncated;
        }
        lexer->rest =
            sv_trim_start(cursor->line, is_below_commas ? CHAR_BLANK | CHAR_SEPARATOR : CHAR_BLANK);
        if (lexer->rest.length == 0) {
            scan.blank_offset = lexer->is_in_block_comment ? scan.blank_offset : end_if_truncated;
            cursor->end += maze_input_peek_blank_lines_length(cursor->input, cursor->end);
            cursor->line = sv_from_cstr("");
            continue;
        }
        if (!lexer->is_in_block_comment && !maze_lexer_is_at_comment(lexer)) {
            if (!continues_literal(&scan, cursor->line)) {
                return end_if_truncated;
            }
            scan.blank_offset = 0;
        }
        depth = maze_lexer_track_bracket_depth(lexer, cursor->line, depth);
    }
    return cursor->end;
}

/* Returns the record for the literal that begins in the current line, whose preceding lines begin
 * at `offset`. If those end in scalars, it returns the first scalar's record instead. */
static Record find_literal_or_preceding_scalar_record(LineCursor *cursor, size_t offset)
{
    const StringView preceding = get_preceding_lines(cursor, offset);
    size_t scalar_end = 0;
    for (StringView rest = preceding; rest.length > 0;) {
        if (maze_classify_scalar_line(sv_consume_line(&rest)) == SCALAR_NONE) {
            scalar_end = 0;
        } else if (scalar_end == 0) {
            scalar_end = preceding.length - rest.length;
        }
    }
    if (scalar_end > 0) {
        return (Record){.kind = RECORD_SCALAR, .length = offset + scalar_end, .is_untitled = true};
    }
    return (Record){.kind = RECORD_LITERAL,
                    .length = find_literal_end(cursor),
                    .is_untitled = preceding.length == 0};
}

/* Whether the rows of a block have a symbol for their open cells. Each line is scanned once. */
typedef struct {
    size_t scanned_offset;
    bool has_open_symbol; /* a row below the last title has a 0 or a dot */
} OpenSymbolScan;

/* A blank line ends a block. A line of spaces may be a row of a drawing, so it ends the block only
 * if the rows above have a symbol for their open cells. */
static bool is_block_terminator(const LineCursor *cursor, OpenSymbolScan *scan)
{
    if (cursor->line.length == 0 || !sv_is_all_class(cursor->line, CHAR_BLANK)) {
        return maze_is_blank_line(cursor->line);
    }
    StringView rest = get_preceding_lines(cursor, scan->scanned_offset);
    scan->scanned_offset = cursor->begin;
    while (rest.length > 0) {
        const StringView line = sv_consume_line(&rest);
        if (maze_contains_non_cell_word(cursor->config, line)) {
            scan->has_open_symbol = false;
        } else if (sv_contains_char(line, '0') || sv_contains_char(line, '.')) {
            scan->has_open_symbol = true;
        }
    }
    return scan->has_open_symbol;
}

/* Finds the record that follows the first previous.length buffered bytes, and consumes nothing. */
static Record find_next_record(Input *input, const SymbolConfig *config, Record previous)
{
    LineCursor cursor = {.input = input, .config = config, .end = previous.length};
    advance_to_next_line(&cursor);
    while (cursor.begin < cursor.end && maze_is_blank_line(cursor.line)) {
        cursor.end += maze_input_peek_blank_lines_length(input, cursor.end);
        advance_to_next_line(&cursor);
    }

    /* A string or a number is a scalar record only directly below a literal or another scalar. */
    const bool is_below_value = previous.kind != RECORD_BLOCK && cursor.begin == previous.length;
    const ScalarKind scalar = is_below_value || sv_starts_with_class(cursor.line, CHAR_LETTER)
                                  ? maze_classify_scalar_line(cursor.line)
                                  : SCALAR_NONE;
    if (scalar != SCALAR_NONE && !starts_whole_maze_literal(config, cursor.line)) {
        return (Record){.kind = RECORD_SCALAR, .length = cursor.end, .is_untitled = true};
    }

    const size_t offset = cursor.begin;
    OpenSymbolScan scan = {.scanned_offset = offset};
    size_t line_count = 0;
    while (cursor.begin < cursor.end && !is_block_terminator(&cursor, &scan)) {
        if (starts_whole_maze_literal(config, cursor.line)) {
            return find_literal_or_preceding_scalar_record(&cursor, offset);
        }
        if (++line_count > MAX_ROWS + MAX_TEXT_LINES) {
            maze_check_grid_size(line_count, 1, AT_LINE(input->location.line + line_count),
                                 &input->error);
            break;
        }
        advance_to_next_line(&cursor);
    }
    return (Record){.kind = line_count > 0 ? RECORD_BLOCK : RECORD_NONE, .length = cursor.end};
}

/* ---- Loading ---- */

/* Extends batch->last_record by the next block or literal. Returns false if there is none. */
static bool extend_record_by_next_block_or_literal(MazeBatch *batch)
{
    batch->last_record = find_next_record(&batch->input, &batch->config, batch->last_record);
    return batch->last_record.kind != RECORD_NONE && batch->input.error.status == MAZE_OK;
}

/* Loads batch->last_record, with the line numbers of the batch. */
static LoadResult load_maze_from_last_record(const MazeBatch *batch, Maze **maze, MazeError *error)
{
    const SourceSpan record = {sv_get_prefix(batch->input.buffered, batch->last_record.length),
                               batch->input.location};
    if (batch->last_record.kind == RECORD_SCALAR) {
        const StringView scalar =
            sv_suffix_after_last_char(sv_trim_end(record.text, CHAR_NEWLINE), '\n');
        maze_set_input_error(
            error, AT_LINE(maze_span_locate_byte(record, scalar.bytes).line),
            FORMAT("%s is not a maze", maze_quote_and_escape_text_prefix(scalar).text), NO_HINT);
        return LOADED_FAILURE;
    }
    Input input;
    maze_input_open(&input, NULL, record.text);
    input.location = record.location;
    return maze_load_input(&input, &batch->config, maze, error);
}

/* Consumes the next record, and sets *maze or *error. Returns false if there is none. */
static bool load_and_consume_next_record(MazeBatch *batch, Maze **maze, MazeError *error)
{
    Input *input = &batch->input;
    maze_input_set_read_limit_mib(input, MAX_BUFFERED_MIB, "in one record of a batch");
    const bool has_ambiguous_endpoint =
        batch->last_record.is_untitled &&
        maze_is_endpoint_line(&batch->config, maze_input_peek_until(input, 0, "\n"));
    batch->last_record.length = 0;
    if (!extend_record_by_next_block_or_literal(batch)) {
        return false;
    }
    if (has_ambiguous_endpoint) {
        maze_set_input_error(error, AT_LINE(input->location.line),
                             "this end may belong to the list above it or to the next maze",
                             "in a batch, put the endpoints above their list");
    } else {
        /* A block of only titles belongs to the next maze. */
        while (load_maze_from_last_record(batch, maze, error) == LOADED_ONLY_TEXT) {
            clear_error(error);
            if (!extend_record_by_next_block_or_literal(batch)) {
                return false;
            }
        }
    }
    maze_input_consume_bytes(input, batch->last_record.length);
    return true;
}

MazeStatus maze_batch_open(FILE *stream, const MazeSyntax *syntax, MazeBatch **batch,
                           MazeError *error)
{
    *batch = NULL;
    if (maze_syntax_check(syntax, error) != MAZE_OK) {
        return error->status;
    }
    MazeBatch *opened = calloc(1, sizeof *opened);
    if (opened == NULL) {
        maze_set_memory_error(error);
        return error->status;
    }
    opened->config = maze_make_symbol_config(syntax);
    maze_input_open(&opened->input, stream, sv_from_cstr(""));
    opened->input.is_line_buffered = true;
    *batch = opened;
    return MAZE_OK;
}

MazeStatus maze_batch_next(MazeBatch *batch, Maze **maze, MazeError *error)
{
    *maze = NULL;
    clear_error(error);
    if (batch->is_finished) {
        return MAZE_END;
    }
    Input *input = &batch->input;
    const bool is_first_record = input->encoding == INPUT_BINARY;
    if (is_first_record && maze_input_has_image_signature(input)) {
        /* An image is the whole batch, because nothing delimits it. */
        batch->is_finished = true;
        maze_load_input(input, &batch->config, maze, error);
        return error->status;
    }
    input->nul_policy = NUL_COLLAPSE; /* so that only the record that has one fails */
    maze_input_set_text_mode(input);
    if (load_and_consume_next_record(batch, maze, error)) {
        batch->is_finished = error->status != MAZE_OK && error->status != MAZE_BAD_INPUT;
        return error->status;
    }
    batch->is_finished = true;
    if (is_first_record) {
        maze_set_input_error(error, NO_LOCATION, "found no maze", NO_HINT);
    }
    return maze_input_close_and_propagate_error(input, error) ? MAZE_END : error->status;
}

void maze_batch_read_ahead(MazeBatch *batch)
{
    batch->input.is_line_buffered = false;
}

void maze_batch_close(MazeBatch *batch)
{
    if (batch != NULL) {
        free(batch->input.buffer);
        free(batch);
    }
}

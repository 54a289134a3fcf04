/* Finds the first rows by lookahead, and derives from them the row format, the width and the symbol
 * set. The format is detected once: a later row that does not fit is an error. */
#include "detect.h"

#include "literal_lexer.h"

enum {
    INITIAL_LOOKAHEAD_BYTES = 32 * 1024,
    LONG_SAMPLE_BYTES = 512 * 1024, /* with this much text, two rows are a sufficient sample */
    /* Sampling also stops at this many rows and bytes. Less may be a size and two endpoints. */
    SUFFICIENT_SAMPLE_ROWS = 6,
    SUFFICIENT_SAMPLE_BYTES = 100
};

/* ---- Sampling ---- */

typedef struct {
    InputSample *sample;
    const SymbolConfig *config;
    FormatFinder *find_format; /* NULL if every non-blank line is a row */
    StringView previous_line;  /* the last row or title */
    size_t row_bytes;
    size_t number_count;  /* in the rows that are only a few numbers */
    bool has_certain_row; /* the rows are more than a size and two endpoints */
    CommentBlock comments;
} Sampler;

static void classify_and_sample_line(Sampler *sampler, SourceSpan line, StringView following)
{
    InputSample *sample = sampler->sample;
    size_t number_count = 0;
    LineClass line_class = LINE_ROW;
    if (sampler->find_format == NULL) {
        line_class = maze_is_blank_line(line.text) ? LINE_IGNORABLE : LINE_ROW;
    } else if (is_lone_hash_line(line.text) &&
               maze_is_lone_hash_in_comment_block(&sampler->comments,
                                                  &(FormatProfile){.config = sampler->config}, line,
                                                  following)) {
        line_class = LINE_IGNORABLE;
    } else {
        line_class = maze_classify_sample_line(sampler->config, line.text, sampler->previous_line,
                                               following, &number_count);
    }
    if (line_class != LINE_ROW) {
        maze_record_comment_line_and_indent(&sampler->comments, line);
    }
    if (line_class == LINE_IGNORABLE) {
        return;
    }
    sampler->previous_line = line.text;
    if (line_class == LINE_TEXT) {
        sample->last_title = line;
        sample->title_count++;
        return;
    }

    /* Numbers above a row with another field count are a size, as "1 1" is above "0110". */
    if (sample->rows.count == 1 && !sampler->has_certain_row &&
        maze_sv_count_fields(line.text) != sampler->number_count) {
        sample->rows.count = 0;
    }
    sample->rows.items[sample->rows.count++] = line;
    sampler->row_bytes += line.text.length;
    sampler->number_count += number_count;
    sampler->has_certain_row |= number_count == 0 || sampler->number_count > MAX_BARE_NUMBERS;
}

/* Consumes lines of only whitespace and separators, and returns their count. Endless input may have
 * millions, so they bypass the classifier. */
static size_t consume_blank_lines(StringView *text)
{
    const size_t length =
        sv_count_leading_in_class(*text, CHAR_BLANK | CHAR_SEPARATOR | CHAR_NEWLINE);
    size_t line_count = 0;
    size_t end = 0;
    for (size_t i = 0; i < length; i++) {
        if (text->bytes[i] == '\n') {
            line_count++;
            end = i + 1;
        }
    }
    *text = sv_remove_prefix(*text, end);
    return line_count;
}

static bool is_sample_complete(const Sampler *sampler)
{
    const size_t row_count = sampler->sample->rows.count;
    return row_count == MAX_SAMPLE_ROWS || sampler->sample->title_count > MAX_TEXT_LINES ||
           (row_count >= SUFFICIENT_SAMPLE_ROWS && sampler->row_bytes >= SUFFICIENT_SAMPLE_BYTES);
}

/* Samples the buffered text from its start. Returns false if more text is needed. */
static bool sample_buffered_text(Sampler sampler, const Input *input)
{
    InputSample *sample = sampler.sample;
    StringView rest = input->buffered;
    sample->rows.count = 0;
    sample->title_count = 0;
    sample->format = NULL;
    for (size_t line = input->location.line; rest.length > 0 && !is_sample_complete(&sampler);
         line++) {
        line += consume_blank_lines(&rest);
        const StringView text = sv_consume_line(&rest);

        /* Another format may still begin after one row, or after a size and two endpoints. */
        const bool has_grid = sample->rows.count >= 2 && sampler.has_certain_row;
        if (sampler.find_format != NULL && !has_grid) {
            sample->format = sampler.find_format(sampler.config, text);
            sample->format_line = line;
        }
        if (sample->format != NULL) {
            return true;
        }
        const bool may_be_truncated = rest.length == 0 && !input->is_at_eof;
        if (!may_be_truncated) {
            classify_and_sample_line(
                &sampler, (SourceSpan){maze_strip_row_brackets(text), AT_LINE(line)}, rest);
        }
    }
    return rest.length > 0 || (sample->rows.count >= 2 && sampler.row_bytes >= LONG_SAMPLE_BYTES);
}

static void sample_rows_extending_lookahead(Sampler sampler, Input *input)
{
    sampler.previous_line = sv_from_cstr("");
    input_peek_bytes(input, INITIAL_LOOKAHEAD_BYTES);
    bool is_done = false;
    while (!is_done) {
        is_done = sample_buffered_text(sampler, input) || !maze_input_extend_lookahead(input);
    }
}

/* Tests whether `rows` may be only the unlabelled numbers around a grid of `width` columns. */
static bool may_be_size_and_endpoints(const SampleRows *rows, const SymbolConfig *config,
                                      size_t width)
{
    size_t number_count = 0;
    bool has_width = false;
    for (size_t i = 0; i < rows->count; i++) {
        const NumberList numbers = maze_parse_number_line(rows->items[i].text);
        for (size_t j = 0; j < numbers.count; j++) {
            has_width |= number_count++ < 2 && numbers.items[j] == (long)width;
        }
        if (numbers.count == 0 || number_count > MAX_BARE_NUMBERS) {
            return false;
        }
    }
    return (has_width && width > 1 && number_count <= 2) || config->coords != MAZE_COORDS_USUAL;
}

/* Removes sampled lines such as "# 4 x 4", which are comments if the other rows are numbers. */
static void remove_numeric_grid_comments(SampleRows *rows, const SymbolConfig *config)
{
    SampleRows others;
    others.count = 0;
    StringView hash_row = sv_from_cstr("");
    for (size_t i = 0; i < rows->count; i++) {
        if (starts_with_hash_field(rows->items[i].text)) {
            hash_row = rows->items[i].text;
        } else {
            others.items[others.count++] = rows->items[i];
        }
    }
    if (others.count == 0 || others.count == rows->count ||
        !sv_contains_class(others.items[0].text, CHAR_DIGIT) ||
        may_be_size_and_endpoints(&others, config, maze_sv_count_fields(hash_row))) {
        return;
    }
    const FormatProfile profile = maze_build_format_profile(&others, config, ROW_SOURCE_LINES);
    size_t kept_count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (!maze_is_comment_in_numeric_grid(&profile, rows->items[i].text)) {
            rows->items[kept_count++] = rows->items[i];
        }
    }
    rows->count = kept_count;
}

static bool has_line_with_endpoint_name(StringView text)
{
    while (text.length > 0) {
        if (maze_starts_with_endpoint_name(sv_consume_line(&text))) {
            return true;
        }
    }
    return false;
}

/* Consumes the lines of a block comment at the start of the input, which the line classifier could
 * not tell from rows. It must have a word, because "/" and "*" may be the frame of a drawing.
 * One that may state an endpoint is left to the classifier, so that the endpoint is not ignored. */
static void skip_leading_block_comment(Input *input, const SymbolConfig *config)
{
    const StringView text =
        sv_trim_start(input_peek_bytes(input, INITIAL_LOOKAHEAD_BYTES), CHAR_BLANK | CHAR_NEWLINE);
    if (!sv_starts_with(text, "/*") ||
        !is_symbol_not_in_defaults_or_options(config, sv_from_cstr("/"))) {
        return;
    }
    const size_t length = maze_get_comment_length(config, text, COMMENT_OUTSIDE_CELLS);
    const StringView comment = sv_get_prefix(text, length);
    StringView rest = sv_skip_bytes_then_blanks(text, length);
    if (sv_consume_one_of(&rest, "\n") && maze_contains_non_cell_word(config, comment) &&
        !has_line_with_endpoint_name(comment)) {
        maze_input_consume_bytes(input, input->buffered.length - rest.length);
    }
}

void maze_sample_first_rows_and_find_format(Input *input, const SymbolConfig *config,
                                            FormatFinder *find_format, InputSample *sample)
{
    input->nul_policy = NUL_REJECT;
    maze_input_set_text_mode(input);
    input_skip_bytes(input, input->buffered.length - utf8_skip_bom(input->buffered).length);
    skip_leading_block_comment(input, config);
    sample_rows_extending_lookahead(
        (Sampler){.sample = sample, .config = config, .find_format = find_format}, input);

    remove_numeric_grid_comments(&sample->rows, config);

    /* Under --wall or --open, a file of one word, such as "WccW", is a maze of one row. */
    if (sample->rows.count == 0 && sample->title_count > 0 && config->mode != SYMBOLS_DEFAULT &&
        !sv_contains_char(sample->last_title.text, ' ')) {
        sample->rows.items[sample->rows.count++] = sample->last_title;
    }
}

void maze_sample_nonblank_lines_as_rows(Input *input, SampleRows *rows)
{
    InputSample sample;
    sample_rows_extending_lookahead((Sampler){.sample = &sample}, input);
    *rows = sample.rows;
}

/* ---- The row format ---- */

typedef struct {
    size_t value, frequency;
} StatisticalMode;

/* A tie goes to the larger value. */
static StatisticalMode find_most_frequent(const size_t *values, size_t count)
{
    StatisticalMode mode = {.value = 0, .frequency = 0};
    for (size_t i = 0; i < count && 2 * mode.frequency <= count; i++) {
        size_t frequency = 0;
        for (size_t j = 0; j < count; j++) {
            frequency += values[j] == values[i];
        }
        if (frequency > mode.frequency || (frequency == mode.frequency && values[i] > mode.value)) {
            mode = (StatisticalMode){.value = values[i], .frequency = frequency};
        }
    }
    return mode;
}

bool maze_is_thin_wall_corner_line(StringView line)
{
    line = sv_trim(line, CHAR_BLANK);
    return line.length >= strlen("+-+") && sv_starts_with_any_char(line, "+o") &&
           (sv_contains_char(line, '-') || char_is_one_of(sv_get_last_char(line), "+o"));
}

/* Tests for a corner line that has a '-', or is above a line with a '|'. */
static bool is_thin_wall_drawing(const SampleRows *rows)
{
    for (size_t i = 0; i + 1 < rows->count; i++) {
        const StringView line = rows->items[i].text;
        if (maze_is_thin_wall_corner_line(line) &&
            (sv_contains_char(line, '-') || sv_contains_char(rows->items[i + 1].text, '|'))) {
            return true;
        }
    }
    return false;
}

/* In "00000" above "0   0", the zeros are the walls of a drawing. */
static bool is_drawn_with_zeros(const SampleRows *rows)
{
    bool has_adjacent_zeros = false;
    bool has_gap = false;
    bool has_positional_indent = false;
    for (size_t i = 0; i < rows->count; i++) {
        const StringView row = rows->items[i].text;
        const StringView first = rows->items[0].text;
        if (!maze_sv_contains_only(row, "0 SE")) {
            return false;
        }
        const size_t field_count = maze_sv_count_fields(row);
        has_adjacent_zeros = has_adjacent_zeros || maze_sv_contains(row, sv_from_cstr("00"));
        has_gap = has_gap || field_count > 1;

        /* In a table, another indent changes a row's length but not its field count. */
        if (sv_count_leading_in_class(row, CHAR_BLANK) !=
                sv_count_leading_in_class(first, CHAR_BLANK) &&
            (row.length == first.length || field_count != maze_sv_count_fields(first))) {
            has_positional_indent = true;
        }
    }
    return has_positional_indent || (has_adjacent_zeros && has_gap);
}

static bool most_rows_have_punctuation(const SampleRows *rows)
{
    size_t count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        count += maze_row_has_separator_quote_or_tab(rows->items[i].text);
    }
    return 2 * count > rows->count;
}

/* Tests whether `field`, which has several bytes, is one cell of the space-separated `row`. */
static bool is_multibyte_cell(const SymbolConfig *config, StringView field, StringView row)
{
    if (maze_is_field_single_cell(config, field)) {
        return true;
    }
    /* A tile is a number such as 41 or, under --open, a word. By default, 111 and 0E0 are three
     * cells each. Under --wall, every character is a cell. */
    bool is_tile = false;
    if (config->mode == SYMBOLS_OPEN_LIST) {
        is_tile = sv_starts_with_class(field, CHAR_DIGIT | CHAR_LETTER);
    } else if (config->mode == SYMBOLS_DEFAULT) {
        is_tile = sv_starts_with_class(field, CHAR_DIGIT) && !maze_sv_contains_only(field, "1SE") &&
                  !maze_sv_contains_only(field, "0SE");
    }
    /* pandas prints "..." for omitted columns, for which the splitter has a specific error. */
    const bool is_ellipsis =
        sv_equals(field, sv_from_cstr("...")) && sv_starts_with_class(row, CHAR_DIGIT);
    return (is_tile || is_ellipsis) && sv_contains_char(row, ' ');
}

/* Returns the field count of `row`, or 0 if a field is several cells, as in "## #". Sets
 * *are_spaces_delimiters if a field shows that spaces are not cells: the dot in "# . #" and the 1
 * in "1 1 1" do, but the # in "# # #" does not. */
static size_t count_space_separated_cells(const SymbolConfig *config, StringView row,
                                          bool *are_spaces_delimiters)
{
    size_t count = 0;
    bool has_evidence = *are_spaces_delimiters;
    StringView field;
    for (StringView rest = row; sv_try_consume_field(&rest, &field); count++) {
        if (field.length > 1 && !is_multibyte_cell(config, field, row)) {
            return 0;
        }
        has_evidence = has_evidence || !utf8_is_single_char(field) ||
                       (maze_get_symbol_role(config, field) & ROLE_OPEN) ||
                       (field.bytes[0] == '1' && config->mode == SYMBOLS_DEFAULT);
    }
    *are_spaces_delimiters = has_evidence;
    return count;
}

/* At least half of the rows must have the same cell count; for one column, more than half. */
static bool is_space_separated_table(const SampleRows *rows, const SymbolConfig *config)
{
    size_t widths[MAX_SAMPLE_ROWS];
    bool are_spaces_delimiters = false;
    for (size_t i = 0; i < rows->count; i++) {
        widths[i] = count_space_separated_cells(
            config, sv_trim(rows->items[i].text, CHAR_DELIMITER), &are_spaces_delimiters);
    }
    const StatisticalMode width = find_most_frequent(widths, rows->count);
    if (!are_spaces_delimiters || width.value == 0) {
        return false;
    }
    return width.value == 1 ? 2 * width.frequency > rows->count
                            : 2 * width.frequency >= rows->count;
}

static bool are_rows_undelimited_cells(const SampleRows *rows, const SymbolConfig *config,
                                       RowSource source)
{
    size_t digit_row_count = 0;
    bool has_dot = false;
    bool is_spaceless_ascii = true;
    for (size_t i = 0; i < rows->count; i++) {
        const StringView line = rows->items[i].text;
        const StringView row = source == ROW_SOURCE_STRINGS ? line : sv_trim(line, CHAR_DELIMITER);
        const bool has_space = sv_contains_char(row, ' ');
        digit_row_count += !has_space && sv_starts_with_any_char(row, "01");
        is_spaceless_ascii =
            is_spaceless_ascii && !has_space && !sv_has_any_bits(row, NON_ASCII_BITS);
        has_dot = has_dot || sv_contains_char(row, '.');
    }
    /* In "#..#", dots are the open cells, so whitespace around the row is not. */
    if (is_spaceless_ascii && has_dot &&
        maze_get_symbol_role(config, sv_from_cstr(".")) == ROLE_OPEN) {
        return true;
    }
    /* Among rows like "1011", a space is a typo. Under --wall it is an open cell of a drawing. */
    const bool is_mostly_digits = digit_row_count > 0 && 2 * digit_row_count >= rows->count;
    return is_mostly_digits && (is_spaceless_ascii || config->mode != SYMBOLS_WALL_LIST);
}

static RowFormat detect_row_format(const SampleRows *rows, const SymbolConfig *config,
                                   RowSource source)
{
    if (config->mode == SYMBOLS_DEFAULT && is_thin_wall_drawing(rows)) {
        return ROW_FORMAT_THIN_WALL;
    }
    if (sv_contains_char(config->wall_symbols, ' ') || is_drawn_with_zeros(rows)) {
        return ROW_FORMAT_DRAWING;
    }
    if (most_rows_have_punctuation(rows) || is_space_separated_table(rows, config)) {
        return ROW_FORMAT_TABLE;
    }
    return are_rows_undelimited_cells(rows, config, source) ? ROW_FORMAT_PACKED
                                                            : ROW_FORMAT_DRAWING;
}

/* ---- The profile ---- */

/* Fast path: skips ASCII cells that `profile` has, each with one delimiter before it in a table. */
static StringView skip_cells_already_in_profile(const FormatProfile *profile, StringView text)
{
    size_t length = 0;
    if (profile->format != ROW_FORMAT_TABLE) {
        while (length < text.length && profile->has_ascii_cell[(unsigned char)text.bytes[length]]) {
            length++;
        }
        return sv_remove_prefix(text, length);
    }
    while (length + 2 < text.length &&
           char_has_class(text.bytes[length], CHAR_BLANK | CHAR_SEPARATOR) &&
           profile->has_ascii_cell[(unsigned char)text.bytes[length + 1]] &&
           text.bytes[length + 2] == text.bytes[length]) {
        length += 2;
    }
    return sv_remove_prefix(text, length);
}

static void record_row_symbols_in_profile(FormatProfile *profile, StringView row)
{
    StringView rest = sv_get_prefix(
        profile->format == ROW_FORMAT_TABLE ? maze_unquote_row(row) : row, LINE_PREFIX_BYTES);
    StringView cell;
    for (; consume_row_token(profile->format, &rest, &cell);
         rest = skip_cells_already_in_profile(profile, rest)) {
        if (profile_has_cell(profile, cell)) {
            continue;
        }
        char buffer[CELL_VALUE_SIZE];
        const unsigned role =
            maze_get_symbol_role(profile->config, maze_normalize_number(cell, buffer));
        profile->has_wall |= role == ROLE_WALL;
        profile->has_open_cell |= role == ROLE_OPEN;
        profile->has_non_numeric_cell |=
            !(role & (ROLE_MARK | ROLE_REQUIRED)) && !sv_contains_class(cell, CHAR_DIGIT);
        profile->accepts_any_symbol |= role == ROLE_UNKNOWN && char_is_ascii(cell.bytes[0]) &&
                                       profile->format != ROW_FORMAT_THIN_WALL;

        if (is_ascii_symbol(cell)) {
            profile->has_ascii_cell[(unsigned char)cell.bytes[0]] = true;
        } else if (profile->values_length + cell.length < SAMPLED_VALUES_BYTES) {
            profile->values[profile->values_length++] = (char)cell.length;
            memcpy(profile->values + profile->values_length, cell.bytes, cell.length);
            profile->values_length += cell.length;
        }
    }
}

FormatProfile maze_build_format_profile(const SampleRows *rows, const SymbolConfig *config,
                                        RowSource source)
{
    FormatProfile profile = {.config = config,
                             .format = detect_row_format(rows, config, source),
                             .accepts_any_symbol = config->mode != SYMBOLS_DEFAULT};
    const bool is_table = profile.format == ROW_FORMAT_TABLE;
    const bool is_drawing = profile.format == ROW_FORMAT_DRAWING;
    size_t widths[MAX_SAMPLE_ROWS];
    size_t padded_widths[MAX_SAMPLE_ROWS];
    for (size_t i = 0; i < rows->count; i++) {
        const StringView row = rows->items[i].text;
        const StringView trimmed = sv_trim(row, CHAR_DELIMITER);
        widths[i] =
            is_table ? maze_count_table_fields(row) : maze_utf8_count_visible_chars(trimmed);
        padded_widths[i] = widths[i] + row.length - trimmed.length;
    }
    profile.width = find_most_frequent(widths, rows->count).value;
    profile.padded_width =
        is_drawing ? find_most_frequent(padded_widths, rows->count).value : profile.width;

    /* A line of another width may be a title, so its characters are not recorded. */
    for (size_t i = 0; i < rows->count; i++) {
        if (widths[i] == profile.width ||
            (is_drawing && padded_widths[i] == profile.padded_width)) {
            record_row_symbols_in_profile(&profile, rows->items[i].text);
        }
    }
    for (size_t i = 0; is_table && i < rows->count && !profile.is_tab_separated; i++) {
        const StringView row = rows->items[i].text;
        profile.is_tab_separated = sv_contains_char(row, '\t') &&
                                   sv_contains_char(sv_trim(row, CHAR_BLANK), '\t') &&
                                   !sv_contains_class(row, CHAR_SEPARATOR);
    }
    if (is_table && profile.accepts_any_symbol) {
        profile.has_punctuation = most_rows_have_punctuation(rows);
        profile.is_numeric = maze_is_numeric_row(rows->items[0].text);
    }
    return profile;
}

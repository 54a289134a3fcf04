/* Decides whether a line is a row of the grid or text around it. */
#ifndef MAZE_LINE_CLASSIFIER_H
#define MAZE_LINE_CLASSIFIER_H

#include "metadata.h"
#include "row_splitter.h"

typedef enum {
    LINE_ROW,       /* includes a damaged row, which fails when it is split into cells */
    LINE_TEXT,      /* a title, a size or the like, which goes to the metadata */
    LINE_IGNORABLE, /* text that is neither a title nor a row, such as a comment */
    LINE_AMBIGUOUS  /* it has the cells of a row, but reads like a title */
} LineClass;

typedef enum {
    ROW_FORMAT_PACKED,   /* each character is a cell, and surrounding whitespace is ignored */
    ROW_FORMAT_TABLE,    /* delimiters separate the cells */
    ROW_FORMAT_DRAWING,  /* a cell is identified by its column, and a space is a cell */
    ROW_FORMAT_THIN_WALL /* a drawing of rooms, such as +--+--+ */
} RowFormat;

static inline bool is_positional_format(RowFormat format)
{
    return format == ROW_FORMAT_DRAWING || format == ROW_FORMAT_THIN_WALL;
}

enum {
    COMMENT_LOOKAHEAD_BYTES = 4096, /* searched for a comment below a bare '#' */
    SAMPLED_VALUES_BYTES = 512      /* further values are not recorded */
};

/* What the sampled rows show about the grid. A token is a field in a table, and a character in the
 * other formats. */
typedef struct {
    const SymbolConfig *config;
    RowFormat format;
    size_t width;        /* in tokens, without surrounding whitespace; 0 if there is no row */
    size_t padded_width; /* with that whitespace */

    bool has_wall, has_open_cell;
    bool is_tab_separated;
    bool has_non_numeric_cell; /* other than a mark */
    bool accepts_any_symbol;   /* --wall or --open is set, or is needed for a symbol such as W */
    bool has_ascii_cell[UINT8_MAX + 1]; /* by byte */
    char values[SAMPLED_VALUES_BYTES];  /* the other cells, each after its length byte */
    size_t values_length;

    /* Set only for a table that accepts any symbol. */
    bool has_punctuation; /* the delimiter is more than spaces */
    bool is_numeric;
} FormatProfile;

/* Returns the part of `line` that consume_row_token() splits. */
static inline StringView get_row_content(RowFormat format, StringView line)
{
    return format == ROW_FORMAT_TABLE ? maze_unquote_row(line) : sv_trim(line, CHAR_DELIMITER);
}

/* Returns false if `line` has no token left. */
static inline bool consume_row_token(RowFormat format, StringView *line, StringView *token)
{
    *token = format == ROW_FORMAT_TABLE ? consume_table_field(line) : utf8_consume_char(line);
    return token->length > 0;
}

bool maze_profile_has_multibyte_cell(const FormatProfile *profile, StringView token);

/* Tests whether `token` occurs in the sampled rows. */
static inline bool profile_has_cell(const FormatProfile *profile, StringView token)
{
    return is_ascii_symbol(token) ? profile->has_ascii_cell[(unsigned char)token.bytes[0]]
                                  : maze_profile_has_multibyte_cell(profile, token);
}

/* ---- Classification, one function for each context ---- */

/* For sampling, before the format is known. `previous` is the last sampled row or title, and
 * `following` is the input after `line`. *number_count is that of maze_parse_number_line(). */
LineClass maze_classify_sample_line(const SymbolConfig *config, StringView line,
                                    StringView previous, StringView following,
                                    size_t *number_count);

/* For a non-blank line of a plain-text grid. Never returns LINE_IGNORABLE. */
LineClass maze_classify_grid_line(const FormatProfile *profile, StringView line,
                                  bool is_above_grid);

static inline bool starts_with_hash_field(StringView line)
{
    line = sv_trim_start(line, CHAR_BLANK);
    return sv_consume_one_of(&line, "#") && (line.length == 0 || line.bytes[0] == ' ');
}

/* Tests whether `line` starts_with_hash_field() and is a comment because the grid has only numbers.
 */
bool maze_is_comment_in_numeric_grid(const FormatProfile *profile, StringView line);

static inline bool is_lone_hash_line(StringView line)
{
    line = sv_trim_start(line, CHAR_BLANK);
    return sv_consume_one_of(&line, "#") && sv_is_all_class(line, CHAR_BLANK);
}

/* A bare '#' is a comment if it is next to a comment line with the same indentation. Otherwise it
 * is a row of a drawing, whose trailing spaces were trimmed. */
typedef struct {
    size_t comment_line; /* the last comment line, or 0 */
    size_t comment_indent;
    size_t next_unchecked_line; /* earlier lines of a bare '#' are known to be rows */
} CommentBlock;

/* Updates `block` with a line that was classified as text. */
void maze_record_comment_line_and_indent(CommentBlock *block, SourceSpan line);

/* Tests whether `line`, a bare '#', is in a block of comments. `following` is the input after it.
 * `profile` has the width 0 during sampling. */
bool maze_is_lone_hash_in_comment_block(CommentBlock *block, const FormatProfile *profile,
                                        SourceSpan line, StringView following);

/* For the lines around a self-identifying format, such as a list. `line` may be the remainder of
 * the list's last line. A LINE_ROW is an error there. */
LineClass maze_classify_line_outside_maze(const SymbolConfig *config, StringView line,
                                          bool is_remainder);

typedef enum {
    SCALAR_NONE,
    SCALAR_CONSTANT,        /* such as null, which is never part of a maze */
    SCALAR_STRING_OR_NUMBER /* such as "timeout" or -1, which may also be a row or a size */
} ScalarKind;

/* For a batch, in which a program may print a scalar instead of a maze. */
ScalarKind maze_classify_scalar_line(StringView line);

/* ---- Features of a line ---- */

/* Removes a byte order mark, and brackets that enclose the whole line. */
StringView maze_strip_row_brackets(StringView line);

/* Tests for a code fence (```), or a line of only whitespace, separators and quotes. A spreadsheet
 * writes an empty row as ",,,". */
bool maze_is_blank_line(StringView line);

/* Tests whether `line` has the grid's width, and only cells that are likely in this grid. */
bool maze_is_full_width_row_of_likely_cells(const FormatProfile *profile, StringView line);

/* Tests for a comma, semicolon, tab or quote between the cells of `row`. */
bool maze_row_has_separator_quote_or_tab(StringView row);

/* Tests whether `row` has numbers, and perhaps S and E, after its first field, which may be a
 * label. */
bool maze_is_numeric_row(StringView row);

/* Tests whether `field` begins with a letter and is not a missing value such as NaN. */
bool maze_is_textual_table_label(StringView field);

/* Matches V1,V2,V3 and a,b,c, but not the cells S,X,E or wall,wall,floor. */
bool maze_is_row_of_column_names(const SymbolConfig *config, StringView row);

enum {
    NO_INDEX = -1
};

/* Tests whether `field` continues a sequence 0, 1, 2... or 1, 2, 3... whose last number is
 * *last_index, initially NO_INDEX. Updates *last_index. */
bool maze_parse_next_consecutive_index(long *last_index, StringView field);

/* Returns the last number if all of `fields` form such a sequence, and otherwise NO_INDEX. */
long maze_parse_last_consecutive_index(StringView fields);

#endif

/* Reads a thin-wall drawing into a grid of (2R + 1) x (2C + 1) cells.
 *
 *   +--+--+    Corner lines and room lines alternate. Each is split into segments that begin in the
 *   |     |    column of a corner. A segment is two cells: "+--" is a corner and a wall, and "|  "
 *   +--+  +    is a wall and a room.
 *
 * The parse_* functions return an error message, or NULL. */
#include "thin_wall.h"

#include <stdlib.h>

#define MARK_BETWEEN_ROOMS "a mark is between two rooms"

enum {
    WALL_ID = '#',
    OPEN_ID = ' ',
    MIN_PITCH = 2
};

typedef struct {
    size_t indent;                 /* the column of the first corner */
    size_t pitch;                  /* columns from one corner to the next */
    size_t room_count, cell_count; /* in a row */
    TokenCache corner_segments;    /* such as "+  " and "+--" */
    TokenCache room_segments;      /* such as "   " and "|  " */
} ThinWallLayout;

/* ---- The layout ---- */

/* Returns the columns from the first corner to the second, or the line's length. */
static size_t get_distance_to_second_corner(StringView line)
{
    size_t col = 1;
    while (col < line.length && !char_is_one_of(line.bytes[col], "+o")) {
        col++;
    }
    return col;
}

/* The top line may have only its outer corners, as in "+-----+", so the pitch is that of the first
 * two lines with an inner corner. The larger is used, so that one extra corner is an error and does
 * not halve all rooms. `width` is the distance between the outer corners. */
static size_t detect_corner_spacing(const SampleRows *sample, size_t indent, size_t width)
{
    size_t pitch = 0;
    size_t line_count = 0;
    for (size_t i = 0; i < sample->count && line_count < 2; i++) {
        const StringView line = sv_remove_prefix(sample->items[i].text, indent);
        if (maze_is_thin_wall_corner_line(line) && get_distance_to_second_corner(line) < width) {
            pitch = max_size(pitch, get_distance_to_second_corner(line));
            line_count++;
        }
    }
    return line_count > 0 ? pitch : width;
}

static CachedToken make_cached_token_for_wall_segment(char first, char fill, size_t pitch,
                                                      char symbol_id)
{
    char segment[CELL_VALUE_SIZE];
    memset(segment, fill, sizeof segment);
    segment[0] = first;
    return maze_make_cached_token((StringView){segment, pitch <= sizeof segment ? pitch : 0},
                                  symbol_id);
}

static bool detect_layout(const RowReader *reader, SourceSpan top_line, ThinWallLayout *layout)
{
    const StringView corners = sv_trim(top_line.text, CHAR_BLANK);
    const size_t indent = sv_count_leading_in_class(top_line.text, CHAR_BLANK);
    const size_t width = corners.length - 1;
    const size_t pitch = detect_corner_spacing(reader->sample, indent, width);
    if (!maze_is_thin_wall_corner_line(corners) ||
        !char_is_one_of(sv_get_last_char(corners), "+o") || pitch < MIN_PITCH ||
        width % pitch != 0) {
        maze_set_input_error(reader->context->error, AT_LINE(top_line.location.line),
                             "the corners of this wall drawing are not evenly spaced",
                             "fix the line or, for a cell in each character, try --wall '+-|'");
        return false;
    }
    const char corner = corners.bytes[0];
    *layout = (ThinWallLayout){
        .indent = indent,
        .pitch = pitch,
        .room_count = width / pitch,
        .cell_count = 2 * (width / pitch) + 1,
        .corner_segments = {make_cached_token_for_wall_segment(corner, ' ', pitch, OPEN_ID),
                            make_cached_token_for_wall_segment(corner, '-', pitch, WALL_ID)},
        .room_segments = {make_cached_token_for_wall_segment(' ', ' ', pitch, OPEN_ID),
                          make_cached_token_for_wall_segment('|', ' ', pitch, WALL_ID)}};
    return true;
}

/* ---- One line ---- */

/* Parses a room or a gap in a wall, and sets *cell to its mark or to OPEN_ID. */
static const char *parse_room_or_wall_gap(StringView text, char *cell)
{
    *cell = OPEN_ID;
    for (size_t i = 0; i < text.length; i++) {
        const char byte = text.bytes[i];
        if (byte == ' ') {
            continue;
        }
        if (char_is_one_of(byte, "+-|#")) {
            return "a wall is incomplete, or not aligned with the corners";
        }
        if (*cell != OPEN_ID && *cell != byte) {
            return "a room has two marks";
        }
        *cell = byte;
    }
    return NULL;
}

/* This function and the next may write one id beyond layout->cell_count. */
static const char *parse_corner_line(const ThinWallLayout *layout, StringView line, char *cells)
{
    if (sv_contains_char(line, '|') && !sv_contains_char(line, '+') &&
        !sv_contains_char(line, 'o')) {
        return "a line of corners is missing above this one";
    }
    memset(cells, WALL_ID, layout->cell_count);
    const char *message = NULL;
    for (size_t room = 0; room <= layout->room_count && message == NULL; room++) {
        room +=
            maze_consume_cached_tokens(&layout->corner_segments, &line, &cells[2 * room + 1], 2);

        /* An uncached segment, such as "---" or "+ S". */
        const StringView corner = sv_consume_bytes(&line, 1);
        const StringView wall = sv_consume_bytes(&line, layout->pitch - 1);
        if (!maze_sv_contains_only(corner, "+o-| ")) {
            return "a corner is not aligned with those of the top line";
        }
        if (wall.length < layout->pitch - 1 || !maze_sv_contains_only(wall, "-")) {
            message = parse_room_or_wall_gap(wall, &cells[2 * room + 1]);
        }
    }
    return message;
}

static const char *parse_room_line(const ThinWallLayout *layout, StringView line, char *cells)
{
    memset(cells, OPEN_ID, layout->cell_count);
    const char *message = NULL;
    for (size_t room = 0; room <= layout->room_count && message == NULL; room++) {
        room += maze_consume_cached_tokens(&layout->room_segments, &line, &cells[2 * room], 2);

        /* An uncached segment, such as "| S". The last one is only the right side of the frame. */
        const StringView side = sv_consume_bytes(&line, 1);
        if (sv_get_char(side, 0) == '|') {
            cells[2 * room] = WALL_ID;
        } else {
            message = parse_room_or_wall_gap(side, &cells[2 * room]);
            if (cells[2 * room] != OPEN_ID && room != 0 && room != layout->room_count) {
                return MARK_BETWEEN_ROOMS;
            }
        }
        if (message == NULL) {
            message = parse_room_or_wall_gap(sv_consume_bytes(&line, layout->pitch - 1),
                                             &cells[2 * room + 1]);
        }
    }
    return message;
}

static bool report_line_error(const LoadContext *context, size_t line, const char *message)
{
    return maze_set_input_error(context->error, AT_LINE(line), message,
                                "look for an extra or missing character");
}

/* `cells` is scratch storage for one row. */
static bool add_thin_wall_row(LoadContext *context, const ThinWallLayout *layout, SourceSpan line,
                              char *cells)
{
    const size_t line_number = line.location.line;
    if (!maze_split_characters_to_symbol_ids(&context->splitter, &line)) {
        return false;
    }
    const StringView drawn = sv_trim_end(sv_remove_prefix(line.text, layout->indent), CHAR_BLANK);
    const size_t width = layout->room_count * layout->pitch + 1;
    if (!sv_is_all_class(sv_get_prefix(line.text, layout->indent), CHAR_BLANK) ||
        drawn.length > width) {
        return report_line_error(context, line_number,
                                 FORMAT("line extends beyond columns %zu to %zu of the top line",
                                        layout->indent + 1, layout->indent + width));
    }
    const char *message = context->maze->row_count % 2 == 1
                              ? parse_room_line(layout, drawn, cells)
                              : parse_corner_line(layout, drawn, cells);
    if (message != NULL) {
        return report_line_error(context, line_number, message);
    }
    return maze_builder_add_row(&context->builder,
                                (SourceSpan){{cells, layout->cell_count}, AT_LINE(line_number)});
}

/* ---- The drawing ---- */

/* Reads `line` and all lines after it. */
static bool read_thin_wall_rows(RowReader *reader, const ThinWallLayout *layout, SourceSpan line,
                                char *cells)
{
    LoadContext *context = reader->context;
    const Maze *maze = context->maze;
    size_t last_line = 0;
    bool can_be_bottom = false; /* the last row is a corner line other than the top one */
    bool must_be_bottom = false;
    do {
        if (must_be_bottom) {
            return report_line_error(context, last_line, MARK_BETWEEN_ROOMS);
        }
        const size_t mark_count = maze->marks.count;

        /* A room line with no walls is blank, so the row reader skipped it. */
        const bool is_below_blank = reader->blanks.empty_count + reader->blanks.spaces_count > 0;
        const SourceSpan blank = {.text = sv_from_cstr(""), .location = line.location};
        if (is_below_blank && maze->row_count % 2 == 1 &&
            maze_is_thin_wall_corner_line(line.text) &&
            !add_thin_wall_row(context, layout, blank, cells)) {
            return false;
        }
        if (!add_thin_wall_row(context, layout, line, cells)) {
            return false;
        }
        last_line = line.location.line;
        can_be_bottom = maze->row_count % 2 == 1 && maze->row_count > 1;
        must_be_bottom = can_be_bottom && maze->marks.count > mark_count;
    } while (maze_read_next_row(reader, &line));

    return can_be_bottom || maze_set_input_error(context->error, AT_LINE(last_line),
                                                 "the wall drawing has no bottom line of corners",
                                                 "check whether the file is truncated");
}

void maze_read_thin_wall_drawing(RowReader *reader)
{
    reader->context->maze->has_rooms = true;
    SourceSpan top_line;
    ThinWallLayout layout;
    if (!maze_read_next_row(reader, &top_line) || !detect_layout(reader, top_line, &layout)) {
        return;
    }
    char *cells = calloc(layout.cell_count + INPUT_PADDING, 1);
    if (cells == NULL) {
        maze_set_memory_error(reader->context->error);
        return;
    }
    read_thin_wall_rows(reader, &layout, top_line, cells);
    free(cells);
}

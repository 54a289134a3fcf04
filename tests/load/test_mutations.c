/* Serializes an unsolvable framed maze in every format. After one character is inserted, deleted
 * or replaced, the file must fail or differ only in that row. */
#include <stdlib.h>
#include <string.h>

#include "formats.h"

/* A cell in an odd row and an odd column is a room, and a cell between two rooms may be a door. */
static bool is_open_inside(Random *random, int row, int col, int barrier_row)
{
    if (row % 2 == col % 2) {
        return row % 2 == 1;
    }
    return row != barrier_row && is_random_percent(random, 60);
}

/* Random thin walls in a frame, with a gap above and one below a wall that spans the maze. */
static TestMaze generate_unsolvable_maze(Random *random, int max_room_count)
{
    const int row_count = 5 + 2 * get_random_below(random, max_room_count);
    const int column_count = 5 + 2 * get_random_below(random, max_room_count);
    const int barrier_row = 2 + 2 * get_random_below(random, row_count / 2 - 1);
    TestMaze test_maze = create_test_maze(row_count, column_count);
    for (int row = 1; row < row_count - 1; row++) {
        for (int col = 1; col < column_count - 1; col++) {
            test_maze.cells[get_test_cell_index(&test_maze, row, col)] =
                is_open_inside(random, row, col, barrier_row) ? OPEN : WALL;
        }
    }
    test_maze.cells[get_test_cell_index(&test_maze, 0, 1)] = OPEN;
    if (is_random_percent(random, 50)) {
        test_maze.cells[get_test_cell_index(&test_maze, row_count - 2, column_count - 1)] = OPEN;
    } else {
        test_maze.cells[get_test_cell_index(&test_maze, row_count - 1, column_count - 2)] = OPEN;
    }
    return test_maze;
}

static bool is_continuation_byte(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* Returns the length in bytes of the first character. */
static size_t get_utf8_length(const char *text)
{
    size_t length = 1;
    while (is_continuation_byte(text[length])) {
        length++;
    }
    return length;
}

/* Returns the code point of a character of up to three bytes. */
static unsigned decode_utf8(const char *text)
{
    static const unsigned first_bits[] = {[1] = 0x7f, [2] = 0x1f, [3] = 0x0f};
    const size_t length = get_utf8_length(text);
    unsigned code = (unsigned char)text[0] & first_bits[length];
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | ((unsigned char)text[i] & 0x3fU);
    }
    return code;
}

static String encode_utf16(const char *text, bool big_endian)
{
    String wide = {0};
    string_append(&wide, big_endian ? "\xfe\xff" : "\xff\xfe");
    for (const char *at = text; *at != '\0'; at += get_utf8_length(at)) {
        const unsigned code = decode_utf8(at);
        const char high_first[] = {(char)(code >> 8), (char)code};
        const char low_first[] = {(char)code, (char)(code >> 8)};
        string_append_bytes(&wide, big_endian ? high_first : low_first, 2);
    }
    return wide;
}

/* The first three mazes of each format are large. Of the others, a third are tiny. */
static int get_max_room_count(size_t iteration)
{
    if (iteration < 3 * test_format_count) {
        return 150;
    }
    return iteration % 3 == 0 ? 2 : 20;
}

TEST(load_reads_every_format_in_utf8_and_ascii_utf16)
{
    Random random = {11};
    for (size_t i = 0; i < 60 * test_format_count; i++) {
        const TestFormat *format = &test_formats[i % test_format_count];
        TestMaze test_maze = generate_unsolvable_maze(&random, get_max_room_count(i));
        String text = serialize_maze(&test_maze, format);
        String wide = encode_utf16(text.text, is_random_percent(&random, 50));
        CliResult result = load_with_format(format, text.text, text.length);
        if (count_differing_rows(result.out, &test_maze) != 0) {
            fail_msg("%.900s\nwas read as\n%.900s%s", text.text, result.out, result.err);
        }
        result = load_with_format(format, wide.text, wide.length);
        if (wide.length == 2 * text.length + 2) {
            assert_int_equal(count_differing_rows(result.out, &test_maze), 0);
        } else {
            assert_contains(result.err, "save it as UTF-8");
        }
        string_free(&wide);
        string_free(&text);
        free_test_maze(&test_maze);
    }
}

typedef enum {
    INSERT,
    REPLACE,
    REMOVE,
    EDIT_COUNT
} Edit;

static String apply_random_typo(const String *text, const TestFormat *format, Random *random)
{
    const char *const typed[] = {" ", " ", " ", format->wall, format->open, "0",  "1", "#", ".",
                                 ",", "-", "|", "x",          "l",          "\n", "]", "\""};
    size_t at = (size_t)get_random_below(random, (int)text->length);
    while (is_continuation_byte(text->text[at])) {
        at--;
    }
    const Edit edit = (Edit)get_random_below(random, EDIT_COUNT);
    const size_t end = edit == INSERT ? at : at + get_utf8_length(text->text + at);
    const char *typo = typed[get_random_below(random, (int)COUNT_OF(typed))];
    String edited = {0};
    string_append_bytes(&edited, text->text, at);
    if (edit != REMOVE) {
        string_append_bytes(&edited, typo, get_utf8_length(typo));
    }
    string_append_bytes(&edited, text->text + end, text->length - end);
    return edited;
}

static int count_lines(const char *text)
{
    int count = 0;
    for (; *text != '\0'; text++) {
        if (*text == '\n') {
            count++;
        }
    }
    return count;
}

/* Where spaces are open, short rows are filled and blank lines are skipped. So nothing can show
 * that a row was broken in two, or has lost its only wall. */
static bool is_typo_undetectable(const TestFormat *format, const char *text, const char *edited)
{
    if (strstr(edited, "\n# '") != NULL || strstr(edited, "',# '") != NULL) {
        return true; /* the '#' comments out a row */
    }
    if (*format->open != ' ' || (format->traits & ROOMS)) {
        return false;
    }
    return count_lines(edited) > count_lines(text) || strstr(edited, "\n\n") != NULL;
}

TEST(mutation_changes_at_most_its_own_row)
{
    Random random = {12};
    int error_count = 0;
    for (size_t i = 0; i < 1500 * test_format_count; i++) {
        const TestFormat *format = &test_formats[i % test_format_count];
        TestMaze test_maze = generate_unsolvable_maze(&random, i % 7 == 0 ? 12 : 4);
        String text = serialize_maze(&test_maze, format);
        String edited = apply_random_typo(&text, format, &random);
        const CliResult result = load_with_format(format, edited.text, edited.length);
        const bool is_undetectable = is_typo_undetectable(format, text.text, edited.text);
        if (result.status == 0 && !is_undetectable &&
            count_differing_rows(result.out, &test_maze) > 1) {
            fail_msg("%s\n%.900s\nwas read as\n%.900s", format->arguments, edited.text, result.out);
        }
        if (result.status == 2) {
            error_count++;
        }
        string_free(&edited);
        string_free(&text);
        free_test_maze(&test_maze);
    }
    assert_true(error_count > 750 * (int)test_format_count);
}

/* Round-trips random mazes through random combinations of formats. With a damaged cell or a
 * truncated row, a file must fail and never load as another maze. */
#include <string.h>

#include "harness.h"

#define PICK(random, ...)                                                                          \
    ((const char *const[]){__VA_ARGS__}[get_random_below(                                          \
        random, (int)COUNT_OF(((const char *const[]){__VA_ARGS__})))])

typedef struct {
    const char *wall, *open, *quote, *separator;
    const char *above, *before_row, *after_row, *between_rows, *below;
    const char *title, *newline;
    bool header, utf16;
} TestFormat;

typedef struct {
    int row, col;
    const char *text; /* replaces the cell; NULL truncates the row there */
} Damage;

static void choose_cell_syntax(TestFormat *format, Random *random)
{
    static const char *const pairs[][2] = {
        {"1", "0"}, {"1", "0"}, {"1", "0"},     {"#", "."},   {"X", "."},
        {"*", "0"}, {"@", "."}, {"1.0", "0.0"}, {"1.", "0."}, {"1.000e+00", "0.000e+00"}};
    const char *const *pair = pairs[get_random_below(random, (int)COUNT_OF(pairs))];
    format->wall = pair[0];
    format->open = pair[1];
    format->separator = pair[0][1] == '\0' && is_random_percent(random, 35)
                            ? ""
                            : PICK(random, " ", ",", ", ", ";", "\t", "  ");
    format->quote = *format->separator == '\0' ? "" : PICK(random, "", "", "", "\"", "'");
}

static void choose_row_syntax(TestFormat *format, Random *random)
{
    static const char *const layouts[][5] = {
        {"", "", "", "\n", "\n"},
        {"", "", "", "\n", ""},
        {"\n", "   ", " ", "\n", "\n\n"},
        {"", "", "", "\n\n", "\n"},
        {"```\n", "", "", "\n", "\n```\n"},
        {"[", "[", "]", ",", "]"},
        {"maze = [\n", "    [", "],", "\n", "\n]\n"},
        {"int maze[R][C] = {", "{", "}", ",\n", "};\n"},
        {"", "[", "]", "\n", "\n"},
    };
    const char *const *layout = layouts[get_random_below(random, (int)COUNT_OF(layouts))];
    format->above = layout[0];
    format->before_row = layout[1];
    format->after_row = layout[2];
    format->between_rows = layout[3];
    format->below = layout[4];
}

static TestFormat choose_random_format(Random *random)
{
    TestFormat format = {0};
    choose_cell_syntax(&format, random);
    choose_row_syntax(&format, random);
    format.title =
        PICK(random, "", "", "The hall\n", "// level 7\n\n", "\xe8\xbf\xb7\xe5\xae\xab\n");
    format.newline = PICK(random, "\n", "\n", "\r\n", "\r", "\r\r\n");
    format.header = is_random_percent(random, 30);
    format.utf16 = is_random_percent(random, 15) && (unsigned char)format.title[0] < 0x80;
    return format;
}

static void write_row(String *text, const TestMaze *test_maze, int row, const TestFormat *format,
                      Damage damage)
{
    string_append(text, "%s%s", row == 0 ? "" : format->between_rows, format->before_row);
    for (int col = 0; col < test_maze->column_count; col++) {
        const bool damaged = row == damage.row && col == damage.col;
        const char *cell = test_maze->cells[get_test_cell_index(test_maze, row, col)] == WALL
                               ? format->wall
                               : format->open;
        if (damaged && damage.text == NULL) {
            break;
        }
        string_append(text, "%s%s%s%s", col == 0 ? "" : format->separator, format->quote,
                      damaged ? damage.text : cell, format->quote);
    }
    string_append(text, "%s", format->after_row);
}

static FILE *encode_to_stream(const char *text, const TestFormat *format)
{
    FILE *stream = create_temporary_stream();
    fputs(format->utf16 ? "\xff\xfe" : "", stream);
    for (; *text != '\0'; text++) {
        const char one[] = {*text, '\0'};
        for (const char *byte = *text == '\n' ? format->newline : one; *byte != '\0'; byte++) {
            fwrite((const char[]){*byte, '\0'}, 1, format->utf16 ? 2 : 1, stream);
        }
    }
    return stream;
}

static bool output_matches_maze(const char *text, const TestMaze *test_maze)
{
    for (int row = 0; row < test_maze->row_count; row++) {
        for (int col = 0; col < test_maze->column_count; col++, text += 2) {
            if (text[0] != (test_maze->cells[get_test_cell_index(test_maze, row, col)] == WALL
                                ? '1'
                                : '0') ||
                text[1] != (col + 1 < test_maze->column_count ? ' ' : '\n')) {
                return false;
            }
        }
    }
    return *text == '\0';
}

/* Returns whether the file was read. Only a damaged one may fail. */
static bool try_round_trip(const TestMaze *test_maze, const TestFormat *format, Damage damage)
{
    String text = {0};
    string_append(&text, "%s", format->title);
    if (format->header) {
        string_append(&text, "%d %d\n", test_maze->row_count, test_maze->column_count);
    }
    string_append(&text, "%s", format->above);
    for (int row = 0; row < test_maze->row_count; row++) {
        write_row(&text, test_maze, row, format, damage);
    }
    string_append(&text, "%s", format->below);

    const CliResult result = run_cli_with_stream("-f maze", encode_to_stream(text.text, format));
    if (result.status == 0 ? !output_matches_maze(result.out, test_maze) : damage.row < 0) {
        fail_msg("%.400s\nwas read as\n%.400s%s", text.text, result.out, result.err);
    }
    string_free(&text);
    return result.status == 0;
}

TEST(load_gives_same_grid_for_any_format_combination)
{
    Random random = {4};
    for (int i = 0; i < 6000; i++) {
        const int size = i % 50 == 0 ? 150 : i % 2 == 0 ? 4 : 40;
        TestMaze test_maze = generate_random_maze(&random, size, size);
        TestFormat format = choose_random_format(&random);
        /* Over one row of two cells, "1 2" may be a row with a start mark. */
        format.header = format.header && test_maze.row_count * test_maze.column_count > 2;
        assert_true(try_round_trip(&test_maze, &format, (Damage){.row = -1}));
        free_test_maze(&test_maze);
    }
}

TEST(load_never_reads_damaged_file_as_other_maze)
{
    Random random = {5};
    int error_count = 0;
    for (int i = 0; i < 12000; i++) {
        TestMaze test_maze = generate_random_maze(&random, 8, 40);
        const TestFormat format = choose_random_format(&random);
        if (test_maze.row_count >= 2 && test_maze.column_count >= 4) {
            Damage damage = {.row = is_random_percent(&random, 50)
                                        ? 0
                                        : get_random_below(&random, test_maze.row_count)};
            damage.text = PICK(&random, NULL, NULL, "", "?", "l", "7", "NaN", "n/a", "0.5", "-1",
                               "\xef\xbc\x91");
            damage.col = damage.text == NULL
                             ? 1 + get_random_below(&random, test_maze.column_count - 1)
                             : get_random_below(&random, test_maze.column_count);
            error_count += !try_round_trip(&test_maze, &format, damage);
        }
        free_test_maze(&test_maze);
    }
    assert_true(error_count > 9000);
}

#include "formats.h"

#include <string.h>

/* clang-format off */
const TestFormat test_formats[] = {
    {"", "",        "",    "1",   "0",   "",   "",  "\n",  "\n", 0},
    {"", "% %\n", "",    "1",   "0",   " ",  "",  "\n",  "\n", 0},
    {"", "Hall\n",  "",    "1",   "0",   ",",  "",  "\n",  "\n\nThe end\n", 0},
    {"", "",        "",    "1.0", "0.0", "\t", "",  "\n",  "\n", 0},
    {"", "",        "",    "1",   "0",   ",",  "",  "\n",  "\n", NUMBERED},
    {"", "",        "",    "#",   ".",   "",   "",  "\n",  "\n", 0},
    {"", "",        "",    "#",   ".",   " ",  "",  "\n",  "\n", 0},
    {"", "",        "",    "#",   ".",   "  ", "",  "\n",  "\n", 0},
    {"", "",        "",    "#",   " ",   "",   "",  "\n",  "\n", 0},
    {"", "Hall\n",  "",    "X",   " ",   "",   "",  "\n",  "\n", TRIMMED},
    {"", "",        "   ", "#",   " ",   "",   "",  "\n",  "\n", TRIMMED},
    {"", "\n",      "  ",  "*",   " ",   "",   "  ", "\n", "\n", 0},
    {"", "",        "",    "#",   " ",   " ",  "",  "\n",  "\n", TRIMMED},
    {"", "",        " ",   "#",   " ",   " ",  " ", "\n",  "\n", 0},
    {"", "",        "",    BLOCK, " ",   "",   "",  "\n",  "\n", TRIMMED},
    {"", "",        "",    BLOCK BLOCK, "  ", "", "", "\n", "\n", 0},
    {"", "",        "",    "\xe2\xac\x9b\xef\xb8\x8f", "\xe2\xac\x9c", "", "", "\n", "\n", 0},
    {"", "",        "",    "+",   " ",   "",   "",  "\n",  "\n", ROOMS},
    {"", "Hall\n",  "  ",  "+",   "  ",  "",   "",  "\n",  "\n", ROOMS | TRIMMED},
    {"", "",        "",    "o",   "   ", "",   "",  "\n",  "\n", ROOMS | TRIMMED},
    {"", "[",       "[",   "1",   "0",   ", ", "]", ", ",  "]\n", 0},
    {"", "m = [\n", " '",  "#",   " ",   "",   "'", ",\n", "\n]\n", 0},
    {"", "\"",      "",    "#",   " ",   "",   "",  "\\n", "\"\n", 0},
    {"", "m = [",   "",    "1",   "0",   " ",  "",  "; ",  "];\n", 0},
    {"", "{\"id\": [7], \"grid\": [", "[", "1", "0", ",", "]", ",", "]}\n", 0},
    {"", "{'map': [", "'", "\\u2588", " ", "", "'", ", ",  "], 'seed': 1}\n", 0},
    {"", "type octile\nheight %\nwidth %\nmap\n", "", "@", ".", "", "", "\n", "\n", 0},
    {"", "P1\n% %\n", "", "1",  "0",   "",   "",  "\n",  "\n", NETPBM},
    {"", "P2 % % 9\n", "", "0", "9",   " ",  "",  "\n",  "\n", NETPBM},
    {"--open 41", "", "",  "-1",  "41",  ",",  "",  "\n",  "\n", 0},
    {"--open false", "[", "[", "true", "false", ",", "]", ",", "]", 0},
    {"--wall W", "", "",   "W",   "_",   "",   "",  "\n",  "\n", 0},
};
/* clang-format on */

const size_t test_format_count = COUNT_OF(test_formats);

static void write_cell(String *text, const TestFormat *format, int row, int col, bool is_wall)
{
    if (!(format->traits & ROOMS)) {
        string_append(text, "%s%s", col == 0 ? "" : format->separator,
                      is_wall ? format->wall : format->open);
    } else if (col % 2 == 0) {
        string_append(text, "%s", row % 2 == 0 ? format->wall : is_wall ? "|" : " ");
    } else {
        string_append(text, "%.*s", (int)strlen(format->open), is_wall ? "---" : "   ");
    }
}

String serialize_maze(const TestMaze *test_maze, const TestFormat *format)
{
    String text = {0};
    const bool width_first = format->traits & NETPBM;
    for (const char *at = format->above; *at != '\0'; at++) {
        const bool is_width = (at == strchr(format->above, '%')) == width_first;
        string_append(&text, *at == '%' ? "%d" : "%c",
                      *at != '%' ? *at
                      : is_width ? test_maze->column_count
                                 : test_maze->row_count);
    }
    for (int col = 0; (format->traits & NUMBERED) && col < test_maze->column_count; col++) {
        string_append(&text, ",%d%s", col, col + 1 < test_maze->column_count ? "" : "\n");
    }
    for (int row = 0; row < test_maze->row_count; row++) {
        string_append(&text, "%s%s", row == 0 ? "" : format->between_rows, format->before);
        if (format->traits & NUMBERED) {
            string_append(&text, "%d,", row);
        }
        for (int col = 0; col < test_maze->column_count; col++) {
            write_cell(&text, format, row, col,
                       test_maze->cells[get_test_cell_index(test_maze, row, col)] == WALL);
        }
        while ((format->traits & TRIMMED) && text.text[text.length - 1] == ' ') {
            text.text[--text.length] = '\0';
        }
        string_append(&text, "%s", format->after);
    }
    string_append(&text, "%s", format->below);
    return text;
}

int count_differing_rows(const char *output, const TestMaze *test_maze)
{
    int rows = 0;
    if (strlen(output) != (size_t)2 * (size_t)(test_maze->row_count * test_maze->column_count) ||
        output[2 * test_maze->column_count - 1] != '\n') {
        return test_maze->row_count;
    }
    for (int row = 0; row < test_maze->row_count; row++) {
        bool differs = false;
        for (int col = 0; col < test_maze->column_count; col++, output += 2) {
            differs |= (*output == '1') !=
                       (test_maze->cells[get_test_cell_index(test_maze, row, col)] == WALL);
        }
        rows += differs;
    }
    return rows;
}

CliResult load_with_format(const TestFormat *format, const char *bytes, size_t length)
{
    char arguments[64];
    snprintf(arguments, sizeof arguments, "-f maze %s", format->arguments);
    return run_cli_with_bytes(arguments, bytes, length);
}

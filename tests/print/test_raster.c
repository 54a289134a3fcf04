/* The raster formats. */
#include <string.h>

#include "harness.h"

TEST(ppm_has_one_pixel_per_cell_and_distinct_colors)
{
    static const char header[] = "P6\n3 3\n255\n";
    static const size_t kinds[] = {0, 1, 2, 3, 7, 8}; /* start, route, tried, wall, exit, open */
    const CliResult result = run_cli("-f ppm -s stack --order RDLU", "S00\n101\n1E0\n");
    const char *pixels = result.out + strlen(header);
    assert_memory_equal(result.out, header, strlen(header));
    assert_int_equal(result.out_length, strlen(header) + 27);
    assert_memory_equal(pixels + 3, pixels + 12, 3);
    for (size_t a = 0; a < COUNT_OF(kinds); a++) {
        for (size_t b = 0; b < a; b++) {
            assert_memory_not_equal(pixels + 3 * kinds[a], pixels + 3 * kinds[b], 3);
        }
    }
}

TEST(ppm_is_not_written_to_terminal)
{
    const CliResult result = run_cli_on_console(TERMINAL, "-f ppm -", "SE\n");
    assert_true(result.status == 2 && result.out_length == 0);
}

/* ---- A reference decoder for the subset of PNG that -f png writes ---- */

enum {
    OPEN_RGB = 0xfbf8f1,
    WALL_RGB = 0x33415c,
    ROUTE_RGB = 0xf59e0b,
    VISITED_RGB = 0xcfd8e6,
    START_RGB = 0x109a63,
    EXIT_RGB = 0xd92d48
};

typedef struct {
    size_t width, height, row_size;
    uint8_t palette[48];
    String rows; /* unfiltered, each after its filter type */
} DecodedPng;

typedef struct {
    const char *bytes;
    size_t bit_index;
} BitReader;

static uint32_t load_big_endian(const void *bytes, size_t length)
{
    uint32_t value = 0;
    for (size_t i = 0; i < length; i++) {
        value = value << 8 | ((const uint8_t *)bytes)[i];
    }
    return value;
}

static uint32_t compute_crc(const char *bytes, size_t length)
{
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * length; bit++) {
        crc =
            crc >> 1 ^ ((crc ^ (uint32_t)(uint8_t)bytes[bit / 8] >> bit % 8) & 1 ? 0xedb88320 : 0);
    }
    return ~crc;
}

static unsigned read_bits(BitReader *reader, unsigned count)
{
    unsigned value = 0;
    for (unsigned i = 0; i < count; i++, reader->bit_index++) {
        value |=
            ((unsigned)(uint8_t)reader->bytes[reader->bit_index / 8] >> reader->bit_index % 8 & 1)
            << i;
    }
    return value;
}

static unsigned read_fixed_symbol(BitReader *reader)
{
    unsigned code = 0;
    for (int i = 0; i < 7; i++) {
        code = code << 1 | read_bits(reader, 1);
    }
    if (code < 24) {
        return 256 + code;
    }
    code = code << 1 | read_bits(reader, 1);
    if (code < 200) {
        return code < 192 ? code - 48 : code - 192 + 280;
    }
    return (code << 1 | read_bits(reader, 1)) - 400 + 144;
}

static String inflate_runs(const String *compressed)
{
    static const unsigned base_lengths[] = {3,  4,  5,  6,   7,   8,   9,   10, 11, 13,
                                            15, 17, 19, 23,  27,  31,  35,  43, 51, 59,
                                            67, 83, 99, 115, 131, 163, 195, 227};
    BitReader reader = {compressed->text, 16};
    String output = {0};
    string_append_bytes(&output, "", 0);
    assert_int_equal(load_big_endian(compressed->text, 2) % 31, 0);
    assert_int_equal(read_bits(&reader, 3), 3);
    char byte = 0;
    for (unsigned symbol; (symbol = read_fixed_symbol(&reader)) != 256;) {
        unsigned length = 1;
        if (symbol < 256) {
            byte = (char)symbol;
        } else {
            length = base_lengths[symbol - 257] +
                     read_bits(&reader, symbol < 261 ? 0 : (symbol - 261) / 4);
            assert_int_equal(read_bits(&reader, 5), 0);
        }
        for (; length > 0; length--) {
            string_append_bytes(&output, &byte, 1);
        }
    }
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t i = 0; i < output.length; i++) {
        low = (low + (uint8_t)output.text[i]) % 65521;
        high = (high + low) % 65521;
    }
    assert_int_equal((reader.bit_index + 7) / 8 + 4, compressed->length);
    assert_int_equal(load_big_endian(compressed->text + compressed->length - 4, 4),
                     high << 16 | low);
    return output;
}

static DecodedPng decode_png(CliResult result)
{
    DecodedPng png = {.width = load_big_endian(result.out + 16, 4),
                      .height = load_big_endian(result.out + 20, 4)};
    String compressed = {0};
    string_append_bytes(&compressed, "", 0);
    assert_memory_equal(result.out, "\x89PNG\r\n\x1a\n", 8);
    assert_memory_equal(result.out + result.out_length - 8, "IEND", 4);
    for (const char *chunk = result.out + 8; chunk < result.out + result.out_length;) {
        const size_t length = load_big_endian(chunk, 4);
        assert_int_equal(compute_crc(chunk + 4, length + 4),
                         load_big_endian(chunk + 8 + length, 4));
        if (memcmp(chunk + 4, "PLTE", 4) == 0) {
            memcpy(png.palette, chunk + 8, sizeof png.palette);
        } else if (memcmp(chunk + 4, "IDAT", 4) == 0) {
            string_append_bytes(&compressed, chunk + 8, length);
        }
        chunk += length + 12;
    }
    png.rows = inflate_runs(&compressed);
    png.row_size = 1 + (png.width + 1) / 2;
    assert_int_equal(png.rows.length, png.height * png.row_size);
    for (size_t i = png.row_size; i < png.rows.length; i++) {
        png.rows.text[i] = (char)(png.rows.text[i] + png.rows.text[i - png.row_size]);
    }
    string_free(&compressed);
    return png;
}

/* Returns the colour at the centre of a cell, in a maze of `column_count` columns. */
static uint32_t get_cell_rgb(const DecodedPng *png, int column_count, int row, int column)
{
    const size_t scale = png->width / (size_t)(column_count + 2);
    const size_t x = (size_t)(column + 1) * scale + scale / 2;
    const size_t y = (size_t)(row + 1) * scale + scale / 2;
    const size_t packed = (uint8_t)png->rows.text[y * png->row_size + 1 + x / 2];
    return load_big_endian(png->palette + 3 * (x % 2 == 0 ? packed >> 4 : packed & 0xf), 3);
}

TEST(png_draws_each_cell_class_in_its_color)
{
    static const uint32_t expected[] = {START_RGB, ROUTE_RGB, VISITED_RGB, WALL_RGB, ROUTE_RGB,
                                        WALL_RGB,  WALL_RGB,  EXIT_RGB,    OPEN_RGB};
    DecodedPng png = decode_png(run_cli("-f png -s stack --order RDLU", "S00\n101\n1E0\n"));
    assert_int_equal(png.width, 5 * 32);
    assert_int_equal(png.height, 5 * 32);
    for (int i = 0; i < 9; i++) {
        assert_int_equal(get_cell_rgb(&png, 3, i / 3, i % 3), expected[i]);
    }
    assert_int_equal(get_cell_rgb(&png, 3, -1, 0), OPEN_RGB);
    assert_int_equal(get_cell_rgb(&png, 3, 3, 0), OPEN_RGB);
    string_free(&png.rows);
}

TEST(png_walls_match_random_mazes_at_every_scale)
{
    enum {
        WALL_UNDER_HALO_RGB = 0x946f33
    };
    Random random = {8};
    for (int i = 0; i < 40; i++) {
        TestMaze maze = generate_random_maze(&random, 90, i % 4 == 0 ? 1500 : 200);
        DecodedPng png = decode_png(run_cli_with_maze("-f png", &maze));
        const bool has_small_cells = png.width / (size_t)(maze.column_count + 2) < 5;
        for (int cell = 0; cell < maze.row_count * maze.column_count; cell++) {
            const int row = cell / maze.column_count;
            const int column = cell % maze.column_count;
            const uint32_t rgb = get_cell_rgb(&png, maze.column_count, row, column);
            if (!has_small_cells || (rgb != START_RGB && rgb != EXIT_RGB)) {
                assert_int_equal(rgb == WALL_RGB || rgb == WALL_UNDER_HALO_RGB,
                                 maze.cells[get_test_cell_index(&maze, row, column)] == WALL);
            }
        }
        string_free(&png.rows);
        free_test_maze(&maze);
    }
}

TEST(png_surrounds_route_of_one_pixel_with_halo)
{
    String maze = {0};
    for (int row = 0; row < 21; row++) {
        string_append(&maze, "%0400d", 0);
        string_append(&maze, "%0400d\n", 0);
    }
    DecodedPng png = decode_png(run_cli("-f png --start 10,0 --exit 10,799", maze.text));
    assert_int_equal(png.width, 802);
    assert_int_equal(get_cell_rgb(&png, 800, 10, 400), ROUTE_RGB);
    assert_int_not_equal(get_cell_rgb(&png, 800, 12, 400), OPEN_RGB);
    assert_int_equal(get_cell_rgb(&png, 800, 18, 400), OPEN_RGB);
    assert_int_equal(get_cell_rgb(&png, 800, 15, 2), START_RGB);
    assert_int_equal(get_cell_rgb(&png, 800, 15, 797), EXIT_RGB);
    string_free(&png.rows);
    string_free(&maze);
}

TEST(png_is_not_written_to_terminal)
{
    const CliResult result = run_cli_on_console(TERMINAL, "-f png -", "SE\n");
    assert_true(result.status == 2 && result.out_length == 0);
}

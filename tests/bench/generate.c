/* bench_generate FAMILY ROWS COLS SEED [COUNT]
 * Writes COUNT packed mazes, separated by blank lines. ROWS and COLS are odd and at least 5.
 *
 * bench_generate FAMILY ROWS COLS SEED WALL_PIXELS CORRIDOR_PIXELS
 * Writes one maze as a plain PBM image. Even rows and columns are WALL_PIXELS thick, and odd ones
 * CORRIDOR_PIXELS. */
#include <stdlib.h>
#include <string.h>

#include "families.h"

static int parse_argument(int argc, char **argv, int index, int default_value)
{
    return index < argc ? (int)strtol(argv[index], NULL, 10) : default_value;
}

static void write_pbm_image(const TestMaze *test_maze, int wall_pixels, int corridor_pixels)
{
    const int pitch = wall_pixels + corridor_pixels;
    const int width = test_maze->column_count / 2 * pitch + wall_pixels;
    const int height = test_maze->row_count / 2 * pitch + wall_pixels;
    printf("P1\n%d %d\n", width, height);
    for (int y = 0; y < height; y++) {
        const int row = y / pitch * 2 + (y % pitch >= wall_pixels);
        for (int x = 0; x < width; x++) {
            const int column = x / pitch * 2 + (x % pitch >= wall_pixels);
            putchar(test_maze->cells[get_test_cell_index(test_maze, row, column)]);
        }
        putchar('\n');
    }
}

static const MazeFamily *find_family(const char *name)
{
    for (size_t i = 0; i < FAMILY_COUNT; i++) {
        if (strcmp(name, maze_families[i].name) == 0) {
            return &maze_families[i];
        }
    }
    return NULL;
}

int main(int argc, char **argv)
{
    const MazeFamily *family = argc > 1 ? find_family(argv[1]) : NULL;
    const int row_count = parse_argument(argc, argv, 2, 0);
    const int column_count = parse_argument(argc, argv, 3, 0);
    const int count_or_wall_pixels = parse_argument(argc, argv, 5, 1);
    const int corridor_pixels = parse_argument(argc, argv, 6, 0);
    if (family == NULL || row_count < 5 || column_count < 5 || row_count % 2 == 0 ||
        column_count % 2 == 0 || count_or_wall_pixels < 1) {
        fputs("usage: bench_generate FAMILY ROWS COLS SEED [COUNT | WALL_PIXELS CORRIDOR_PIXELS], "
              "with odd ROWS and COLS\n",
              stderr);
        return 2;
    }
    const bool is_image = corridor_pixels > 0;
    Random random = {(uint64_t)parse_argument(argc, argv, 4, 1)};
    for (int remaining = is_image ? 1 : count_or_wall_pixels; remaining > 0; remaining--) {
        TestMaze test_maze = generate_family_maze(family, row_count, column_count, &random);
        if (is_image) {
            write_pbm_image(&test_maze, count_or_wall_pixels, corridor_pixels);
        } else {
            write_packed_maze(&test_maze, stdout);
        }
        fputs(remaining > 1 ? "\n" : "", stdout);
        free_test_maze(&test_maze);
    }
    return 0;
}

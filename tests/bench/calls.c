/* bench_calls FILE
 * Prints the mean microseconds of each library call, ordered like the enum. */
#include <stdlib.h>
#include <time.h>

#include "mazesolve.h"

enum {
    LOAD,
    FROM_CELLS,
    SOLVE,
    READ_CELLS,
    READ_STEPS,
    PRINT,
    CALL_COUNT
};

/* Adds the microseconds checkpoint *checkpoint to *total, and sets *checkpoint to the current time.
 */
static void accumulate_elapsed_time(double *checkpoint, double *total)
{
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    const double now = (double)(time.tv_sec % 1000000) * 1e6 + (double)time.tv_nsec / 1e3;
    *total += now - *checkpoint;
    *checkpoint = now;
}

static bool time_from_cells(const Maze *maze, double *total)
{
    const size_t row_count = maze_rows(maze);
    const size_t column_count = maze_cols(maze);
    unsigned char *cells = malloc(row_count * column_count);
    for (size_t i = 0; cells != NULL && i < row_count * column_count; i++) {
        cells[i] =
            !maze_is_open(maze, (MazeCell){(long)(i / column_count), (long)(i % column_count)});
    }
    Maze *copy = NULL;
    MazeError error;
    double checkpoint = 0;
    double untimed = 0;
    accumulate_elapsed_time(&checkpoint, &untimed);
    const bool ok = maze_from_cells(row_count, column_count, cells, &copy, &error) == MAZE_OK;
    accumulate_elapsed_time(&checkpoint, total);
    maze_free(copy);
    free(cells);
    return ok;
}

static bool time_calls(FILE *input, FILE *output, double *totals)
{
    Maze *maze = NULL;
    MazeSolution solution = {0};
    MazeCellList route = {0};
    MazeSteps steps = {0};
    MazeError error;
    double checkpoint = 0;
    double untimed = 0;
    rewind(input);
    rewind(output);
    accumulate_elapsed_time(&checkpoint, &untimed);
    bool ok = maze_load(input, NULL, &maze, &error) == MAZE_OK;
    accumulate_elapsed_time(&checkpoint, &totals[LOAD]);
    ok = ok && maze_solve(maze, NULL, &solution, &error) == MAZE_OK;
    accumulate_elapsed_time(&checkpoint, &totals[SOLVE]);
    ok = ok && maze_cells_read(&solution, &route, &error) == MAZE_OK;
    accumulate_elapsed_time(&checkpoint, &totals[READ_CELLS]);
    ok = ok && maze_steps_read(&solution, &steps, &error) == MAZE_OK;
    accumulate_elapsed_time(&checkpoint, &totals[READ_STEPS]);
    ok = ok && maze_print(output, &(MazeReport){.solution = &solution}, NULL, &error) == MAZE_OK;
    accumulate_elapsed_time(&checkpoint, &totals[PRINT]);
    ok = ok && time_from_cells(maze, &totals[FROM_CELLS]);
    maze_steps_free(&steps);
    maze_cells_free(&route);
    maze_solution_free(&solution);
    maze_free(maze);
    return ok;
}

int main(int argc, char **argv)
{
    FILE *input = argc == 2 ? fopen(argv[1], "rb") : NULL;
    FILE *output = tmpfile();
    double totals[CALL_COUNT] = {0};
    int iteration_count = 0;
    for (; totals[LOAD] + totals[READ_STEPS] + totals[PRINT] < 5e5; iteration_count++) {
        if (input == NULL || output == NULL || !time_calls(input, output, totals)) {
            fputs("usage: bench_calls FILE, where FILE is a maze\n", stderr);
            return 2;
        }
    }
    for (int call = LOAD; call < CALL_COUNT; call++) {
        printf("%.1f%c", totals[call] / iteration_count, call == PRINT ? '\n' : ' ');
    }
    return 0;
}

/* bench_queries FILE
 * Prints, for each QueryMode, the mean microseconds to solve a query and read its cells. The
 * endpoints are at most MAX_OFFSET_CELLS apart on each axis. */
#include <stdlib.h>
#include <time.h>

#include "mazesolve.h"
#include "random.h"

enum {
    QUERY_COUNT = 200,
    MAX_OFFSET_CELLS = 16,
    MAX_ROUTE_MOVES = 100 /* queries with a longer route are discarded */
};

typedef enum {
    MODE_SOLVE,
    MODE_SOLVE_AGAIN,
    MODE_DIAGONAL,
    MODE_ORDERED,
    MODE_THREE_EXITS,
    MODE_STACK,
    MODE_COUNT
} QueryMode;

/* The start and three exits. */
typedef struct {
    MazeCell endpoints[4];
} Query;

static MazeOptions build_options(const Query *query, QueryMode mode)
{
    return (MazeOptions){.solver = mode == MODE_STACK ? MAZE_SOLVER_STACK : MAZE_SOLVER_SHORTEST,
                         .moves = mode == MODE_DIAGONAL ? MAZE_MOVES_DIAGONAL : MAZE_MOVES_STRAIGHT,
                         .order = mode == MODE_ORDERED ? "RDLU" : NULL,
                         .start = query->endpoints,
                         .exits = query->endpoints + 1,
                         .exit_count = mode == MODE_THREE_EXITS ? 3 : 1};
}

static bool generate_query(Query *query, const Maze *maze, MazeSolution *solution, Random *random)
{
    const long row = get_random_below(random, (int)maze_rows(maze));
    const long column = get_random_below(random, (int)maze_cols(maze));
    for (size_t i = 0; i < 4; i++) {
        query->endpoints[i] = (MazeCell){row + get_random_below(random, MAX_OFFSET_CELLS + 1),
                                         column + get_random_below(random, MAX_OFFSET_CELLS + 1)};
        if (!maze_is_open(maze, query->endpoints[i])) {
            return false;
        }
    }
    const MazeOptions options = build_options(query, MODE_SOLVE_AGAIN);
    MazeError error;
    return maze_solve_again(&options, solution, &error) == MAZE_OK &&
           solution->outcome == MAZE_SOLVED && solution->length <= MAX_ROUTE_MOVES;
}

static double measure_query_microseconds(const Query *queries, QueryMode mode, const Maze *maze,
                                         MazeSolution *solution)
{
    const clock_t start_time = clock();
    long completed_count = 0;
    for (; completed_count < QUERY_COUNT || clock() - start_time < CLOCKS_PER_SEC / 4;
         completed_count += QUERY_COUNT) {
        for (const Query *query = queries; query < queries + QUERY_COUNT; query++) {
            const MazeOptions options = build_options(query, mode);
            MazeCellList route;
            MazeError error;
            if (mode == MODE_SOLVE) {
                maze_solution_free(solution);
            }
            if ((mode == MODE_SOLVE ? maze_solve(maze, &options, solution, &error)
                                    : maze_solve_again(&options, solution, &error)) != MAZE_OK ||
                maze_cells_read(solution, &route, &error) != MAZE_OK) {
                abort();
            }
            maze_cells_free(&route);
        }
    }
    return (double)(clock() - start_time) * 1e6 / CLOCKS_PER_SEC / (double)completed_count;
}

int main(int argc, char **argv)
{
    FILE *input = argc == 2 ? fopen(argv[1], "rb") : NULL;
    Maze *maze = NULL;
    MazeSolution solution;
    MazeError error;
    if (input == NULL || maze_load(input, NULL, &maze, &error) != MAZE_OK ||
        maze_solve(maze, NULL, &solution, &error) != MAZE_OK) {
        fputs("usage: bench_queries FILE, where FILE is a maze\n", stderr);
        return 2;
    }
    Query queries[QUERY_COUNT];
    Random random = {1};
    for (size_t count = 0; count < QUERY_COUNT;) {
        count += generate_query(&queries[count], maze, &solution, &random);
    }
    for (QueryMode mode = MODE_SOLVE; mode < MODE_COUNT; mode++) {
        printf("%.1f%c", measure_query_microseconds(queries, mode, maze, &solution),
               mode + 1 == MODE_COUNT ? '\n' : ' ');
    }
    maze_solution_free(&solution);
    maze_free(maze);
    return 0;
}

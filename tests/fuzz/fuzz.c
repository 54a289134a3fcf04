/* The libFuzzer target: loads, solves, grades and prints its input. The last OPTION_BYTES select
 * the options, so any maze file is a valid seed. In text, a form feed separates the maze from the
 * answer; without one, the maze is also the answer. */
#include <stdlib.h>
#include <string.h>

#include "mazesolve.h"
#include "png_repair.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    OPTION_BYTES = 4
};

typedef struct {
    const uint8_t *data;
    size_t size;
    const uint8_t *answer;
    size_t answer_size;
    MazeSyntax syntax;
    MazeOptions options;
    MazeStyle style;
    bool is_batch;
} FuzzCase;

static void abort_unless(bool condition)
{
    if (!condition) {
        abort();
    }
}

static FILE *create_stream(const uint8_t *data, size_t size)
{
    FILE *stream = tmpfile();
    abort_unless(stream != NULL && fwrite(data, 1, size, stream) == size);
    rewind(stream);
    return stream;
}

static FuzzCase parse_fuzz_case(const uint8_t *data, size_t size)
{
    static const MazeSyntax syntaxes[] = {{0},
                                          {0},
                                          {0},
                                          {0},
                                          {.walls = "0"},
                                          {.walls = "#+\xe2\x96\x88"},
                                          {.start_symbol = "R", .exit_symbols = "D,0"},
                                          {.open_values = "0,41,true"},
                                          {.coords = MAZE_COORDS_RC0},
                                          {.coords = MAZE_COORDS_XY1},
                                          {.pixels = true},
                                          {.has_threshold = true, .threshold = 128},
                                          {.start_symbol = "red", .exit_symbols = "green,blue"}};
    static const MazeCell corners[] = {{0, 0}, {-1, -1}};
    const uint8_t *bytes = data + size - OPTION_BYTES;
    const bool is_binary = data[0] == 0x89 || (data[0] == 'P' && data[1] >= '4');
    const uint8_t *answer = is_binary ? NULL : memchr(data, '\f', size - OPTION_BYTES);
    const MazeMoves moves = (MazeMoves)(bytes[1] % 3);
    const char *order = moves == MAZE_MOVES_STRAIGHT ? "RDLU" : "L,R,U,D,UL,DR,UR,DL";
    return (FuzzCase){
        .data = data,
        .size = (size_t)((answer == NULL ? bytes : answer) - data),
        .answer = answer == NULL ? data : answer + 1,
        .answer_size = (size_t)(bytes - (answer == NULL ? data : answer + 1)),
        .syntax = syntaxes[(bytes[0] & 0x7f) % (sizeof syntaxes / sizeof *syntaxes)],
        .is_batch = bytes[0] & 0x80,
        .options = {.solver = bytes[1] & 0x80 ? MAZE_SOLVER_STACK : MAZE_SOLVER_SHORTEST,
                    .moves = moves,
                    .order = bytes[1] & 0x40 ? order : NULL,
                    .start = bytes[2] & 0x80 ? &corners[0] : NULL,
                    .exits = &corners[1],
                    .exit_count = bytes[2] >> 6 & 1,
                    .exit_sides = bytes[2] & 0x1f,
                    .gates = {.unique = bytes[2] & 0x20, .connected = bytes[1] & 0x20}},
        .style = {.format = (MazeFormat)((bytes[3] & 0x7f) % (MAZE_FORMAT_PNG + 1)),
                  .name = "fuzz",
                  .color = bytes[3] & 0x80,
                  .max_routes = 5}};
}

/* Returns false for an answer that is not text. */
static bool grade_answer(FILE *stream, const MazeSolution *solution, MazeVerdict *verdict)
{
    MazeAnswers *answers = NULL;
    MazeError error;
    *verdict = (MazeVerdict){.grade = MAZE_INVALID};
    const bool ok = maze_answers_open(stream, false, &answers, &error) == MAZE_OK &&
                    maze_answers_judge(answers, solution, verdict, &error) == MAZE_OK;
    maze_answers_close(answers);
    return ok;
}

/* The solver's own route must be graded valid, and optimal if the solver is the shortest one. */
static void check_solver_route(const FuzzCase *fuzz_case, const MazeSolution *solution,
                               MazeFormat format)
{
    FILE *stream = create_stream(fuzz_case->data, 0);
    MazeVerdict verdict;
    MazeError error;
    abort_unless(maze_print(stream, &(MazeReport){.solution = solution},
                            &(MazeStyle){.format = format}, &error) == MAZE_OK);
    rewind(stream);
    abort_unless(grade_answer(stream, solution, &verdict));
    abort_unless(verdict.grade == MAZE_OPTIMAL ||
                 (verdict.grade == MAZE_VALID && fuzz_case->options.solver == MAZE_SOLVER_STACK));
    fclose(stream);
}

static void solve_and_print(const FuzzCase *fuzz_case, Maze *maze)
{
    MazeSolution solution;
    MazeError error;
    if (maze != NULL && maze_solve(maze, &fuzz_case->options, &solution, &error) == MAZE_OK) {
        FILE *stream = create_stream(fuzz_case->answer, fuzz_case->answer_size);
        MazeVerdict verdict;
        grade_answer(stream, &solution, &verdict);
        /* No valid answer is shorter than the shortest route, or exists in an unsolvable maze. */
        abort_unless(!verdict.has_length || (solution.outcome != MAZE_NO_ROUTE &&
                                             (verdict.length >= solution.length ||
                                              fuzz_case->options.solver == MAZE_SOLVER_STACK)));
        const MazeReport report = {.maze = maze, .solution = &solution, .verdict = &verdict};
        rewind(stream);
        const MazeStatus status = maze_print(stream, &report, &fuzz_case->style, &error);
        abort_unless(status == MAZE_OK || status == MAZE_CUT_SHORT);
        fclose(stream);
        check_solver_route(fuzz_case, &solution, MAZE_FORMAT_MOVES);
        check_solver_route(fuzz_case, &solution, MAZE_FORMAT_CELLS);
        maze_solution_free(&solution);
    }
    maze_free(maze);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < OPTION_BYTES) {
        return 0;
    }
    uint8_t *repaired = malloc(size);
    abort_unless(repaired != NULL);
    memcpy(repaired, data, size);
    repair_png_checksums(repaired, size);
    const FuzzCase fuzz_case = parse_fuzz_case(repaired, size);
    FILE *stream = create_stream(fuzz_case.data, fuzz_case.size);
    MazeBatch *batch = NULL;
    Maze *maze = NULL;
    MazeError error;
    if (fuzz_case.is_batch) {
        abort_unless(maze_batch_open(stream, &fuzz_case.syntax, &batch, &error) == MAZE_OK);
        while (maze_batch_next(batch, &maze, &error) != MAZE_END) {
            solve_and_print(&fuzz_case, maze);
        }
    } else {
        maze_load_text((const char *)fuzz_case.data, fuzz_case.size, &fuzz_case.syntax, &maze,
                       &error);
        solve_and_print(&fuzz_case, maze);
    }
    maze_batch_close(batch);
    fclose(stream);
    free(repaired);
    return 0;
}

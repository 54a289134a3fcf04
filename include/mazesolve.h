/* mazesolve: load a maze, solve it, grade an answer, print the result.
 *
 * The library has no global state and never exits. It uses only the streams that it is given; open
 * those in binary mode. mazesolve(1) defines the default endpoints and the output formats, and
 * mazesolve-input(7) the input formats and the grading rules.
 *
 * A NULL or zero-initialized MazeSyntax, MazeOptions or MazeStyle selects the defaults. `error`
 * must not be NULL. A function that fails sets *error, and leaves nothing new for the caller to
 * free. */
#ifndef MAZESOLVE_H
#define MAZESOLVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MAZE_VERSION "5.0.0"

/* Only the functions marked MAZE_API are exported from a shared library. */
#if defined(_WIN32) && defined(mazesolve_EXPORTS)
#define MAZE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MAZE_API __attribute__((visibility("default")))
#else
#define MAZE_API
#endif

typedef enum {
    MAZE_OK,
    MAZE_END,       /* not an error: a batch has no more mazes */
    MAZE_CUT_SHORT, /* not an error: MazeStyle.max_routes omitted some routes */
    MAZE_BAD_INPUT,
    MAZE_BAD_OPTION,
    MAZE_TOO_LARGE,
    MAZE_NO_MEMORY,
    MAZE_READ_FAILED,
    MAZE_WRITE_FAILED
} MazeStatus;

#define MAZE_MESSAGE_SIZE 256

typedef struct {
    MazeStatus status;
    size_t line, column;             /* from 1; 0 if unknown */
    char message[MAZE_MESSAGE_SIZE]; /* the cause */
    char advice[MAZE_MESSAGE_SIZE];  /* a hint, often an option of the command; or "" */
} MazeError;

/* A zero-based row and column. In a maze of rooms, a cell is a room. In MazeOptions, a negative
 * index counts from the end, so {-1, -1} is the bottom right cell. */
typedef struct {
    long row, col;
} MazeCell;

/* The notation of a cell in text: in the maze's file, in answers, in messages and in the output. */
typedef enum {
    MAZE_COORDS_USUAL, /* MAZE_COORDS_RC0, but unlabelled endpoints ("1 2 2 3") are an error */
    MAZE_COORDS_RC0,   /* row,col from 0 */
    MAZE_COORDS_RC1,   /* row,col from 1 */
    MAZE_COORDS_XY0,   /* x,y from 0 */
    MAZE_COORDS_XY1    /* x,y from 1 */
} MazeCoords;

/* Converts the pair "first,second" in the notation `coords` to *cell. With MAZE_COORDS_XY1, "3,1"
 * is row 0, col 2. A negative number is not shifted. Returns false if a number is 0 and `coords`
 * counts from 1. */
MAZE_API bool maze_cell_from_coords(MazeCoords coords, long first, long second, MazeCell *cell);

/* ---- Loading ---- */

typedef struct Maze Maze;
typedef struct MazeBatch MazeBatch;

/* How to interpret the input. A symbol is one UTF-8 character or, with open_values, a longer value
 * such as "105". In an image, start_symbol and exit_symbols are the colours of markers, such as
 * "red". */
typedef struct {
    const char *walls;        /* such as "WX": these are walls, and every other symbol is open */
    const char *open_values;  /* instead of walls, such as "0-16,41": any other value is a wall */
    const char *start_symbol; /* such as "P": marks the start */
    const char *exit_symbols; /* such as "D,K": each marks exits */
    MazeCoords coords;
    const char *required_symbols; /* such as "$,k": open cells for MazeGates.reach_required */
    bool pixels;                  /* in an image, each pixel is a cell: no lattice is detected */
    bool has_threshold;           /* if false, an image's threshold is automatic */
    unsigned threshold;           /* 0 to 255: a pixel with at most this luma is a wall */
} MazeSyntax;

/* Fails with MAZE_BAD_OPTION if `syntax` is invalid, for example if it sets both walls and
 * open_values. The load functions perform this check too. */
MAZE_API MazeStatus maze_syntax_check(const MazeSyntax *syntax, MazeError *error);

/* Loads all of `stream` as one maze: text, a PNG or a Netpbm image. On MAZE_OK the caller frees
 * *maze with maze_free(). */
MAZE_API MazeStatus maze_load(FILE *stream, const MazeSyntax *syntax, Maze **maze,
                              MazeError *error);
/* Like maze_load(), from `length` bytes of memory, which need no NUL terminator. */
MAZE_API MazeStatus maze_load_text(const char *text, size_t length, const MazeSyntax *syntax,
                                   Maze **maze, MazeError *error);
/* Creates a maze from a row-major array of rows * cols `cells`, in which 0 is open and any other
 * value is a wall. The array is copied. */
MAZE_API MazeStatus maze_from_cells(size_t rows, size_t cols, const unsigned char *cells,
                                    Maze **maze, MazeError *error);
MAZE_API void maze_free(Maze *maze);

MAZE_API size_t maze_rows(const Maze *maze);
MAZE_API size_t maze_cols(const Maze *maze);
/* Returns false for a wall and for a cell that is out of range. */
MAZE_API bool maze_is_open(const Maze *maze, MazeCell cell);
/* Makes `cell` open or a wall, as for a door. Fails with MAZE_BAD_OPTION if `cell` is out of range
 * or the maze has rooms. A change invalidates every solution of `maze`: until maze_solve_again(),
 * which may then cost as much as maze_solve(), any call but maze_solution_free() fails with
 * MAZE_BAD_OPTION. Setting a cell to its current state is not a change. The function needs
 * exclusive access to `maze`, so do not call it from a visitor or while another thread uses the
 * maze.
 *
 * Each search resolves the endpoints again, so set them in MazeOptions if cells of the frame can
 * change. An endpoint in MazeOptions and a marked start must be open. A marked exit that has become
 * a wall is ignored. */
MAZE_API MazeStatus maze_set_open(Maze *maze, MazeCell cell, bool open, MazeError *error);
/* Returns true if the cells are rooms with thin walls between them, as in a wall drawing. */
MAZE_API bool maze_has_rooms(const Maze *maze);

typedef enum {
    MAZE_SOURCE_DIGITS,  /* text whose walls are digits, or maze_from_cells() */
    MAZE_SOURCE_SYMBOLS, /* text with any other walls, such as '#' or "+--+" */
    MAZE_SOURCE_IMAGE
} MazeSource;

/* Returns the kind of input from which `maze` was loaded. */
MAZE_API MazeSource maze_get_source(const Maze *maze);

/* Opens a reader for many mazes. A maze ends with its list or object, or else at a blank line.
 * `stream` and `syntax` must outlive the batch. On MAZE_OK the caller frees *batch with
 * maze_batch_close(), which does not close `stream`. */
MAZE_API MazeStatus maze_batch_open(FILE *stream, const MazeSyntax *syntax, MazeBatch **batch,
                                    MazeError *error);
/* Loads the next maze as maze_load() does, or returns MAZE_END. After MAZE_BAD_INPUT the next call
 * continues with the next maze; any other error ends the batch. The call does not block for input
 * beyond the line that ends the maze. */
MAZE_API MazeStatus maze_batch_next(MazeBatch *batch, Maze **maze, MazeError *error);
/* Lets maze_batch_next() buffer input beyond the end of a maze, which is faster. Use it for a file,
 * but not if the writer waits for each result before it sends the next maze. */
MAZE_API void maze_batch_read_ahead(MazeBatch *batch);
MAZE_API void maze_batch_close(MazeBatch *batch);

/* ---- Solving ---- */

typedef enum {
    MAZE_SOLVER_SHORTEST, /* the step counter's distances, in Hadlock's faster order */
    MAZE_SOLVER_STACK     /* backtracking on an explicit stack */
} MazeSolver;

typedef enum {
    MAZE_MOVES_STRAIGHT,
    MAZE_MOVES_DIAGONAL,
    MAZE_MOVES_STRICT /* diagonal, only if both orthogonally adjacent cells are open */
} MazeMoves;

typedef enum {
    MAZE_SIDE_TOP = 1,
    MAZE_SIDE_BOTTOM = 2,
    MAZE_SIDE_LEFT = 4,
    MAZE_SIDE_RIGHT = 8,
    MAZE_SIDE_EDGE = 16 /* any gap in the frame except the one that contains the start */
} MazeSide;

/* A gate is a constraint on a solvable maze. The first four members apply to the shortest route,
 * whichever solver is selected. */
typedef struct {
    size_t min_moves;
    size_t max_moves;
    bool has_max_moves;
    bool unique;         /* there must be only one shortest route */
    bool connected;      /* the start must reach every open cell */
    bool reach_required; /* the start must reach every cell of MazeSyntax.required_symbols */
} MazeGates;

typedef struct {
    MazeSolver solver;
    MazeMoves moves;
    const char *order; /* such as "URDL", or "U,UR,R,DR,D,DL,L,UL" with diagonals */
    const MazeCell *start;
    const MazeCell *exits;
    size_t exit_count;
    unsigned exit_sides; /* a bitwise OR of MazeSide values */
    MazeGates gates;
    unsigned start_side; /* instead of start: one MazeSide, for its first open cell; or 0 */
    bool no_exit;        /* search without an exit: the outcome is MAZE_EXPLORED */
} MazeOptions;

typedef enum {
    MAZE_SOLVED,
    MAZE_NO_ROUTE,
    MAZE_REJECTED, /* there is a route, but the maze fails a gate */
    MAZE_EXPLORED  /* only with no_exit */
} MazeOutcome;

typedef struct {
    MazeOutcome outcome;
    MazeCell start;
    MazeCell exit;     /* if there is a route */
    size_t length;     /* in moves, if there is a route */
    bool corners_open; /* no endpoint was given, and both outer corners are open */
    char summary[MAZE_MESSAGE_SIZE];
    struct MazeSearch *search; /* private */
    /* There is no route, no frame and a 1 in both outer corners, under the default symbols: the
     * file may use 1 for open cells. */
    bool may_be_inverted;
} MazeSolution;

/* Fails with MAZE_BAD_OPTION if `options` is invalid for every maze. maze_solve() and
 * maze_solve_again() perform this check too. */
MAZE_API MazeStatus maze_options_check(const MazeOptions *options, MazeError *error);

/* Resolves the endpoints, searches, and checks the gates. MAZE_NO_ROUTE is an outcome, not an
 * error. `maze` is not modified, and must outlive *solution. On MAZE_OK the caller frees *solution
 * with maze_solution_free(). */
MAZE_API MazeStatus maze_solve(const Maze *maze, const MazeOptions *options, MazeSolution *solution,
                               MazeError *error);
/* Solves the solution's maze with other `options`, and reuses its memory. The result is that of
 * maze_solve(), but the time depends on the cells visited and not on the maze's area. Only
 * `no_exit` and the gates `connected` and `reach_required` take time for the whole area.
 *
 * An endpoint that is a wall or out of range is MAZE_BAD_INPUT. After any error, *solution can be
 * solved again, and must still be freed. Until maze_solve_again() succeeds, every call that reads
 * it fails.
 *
 *     if (maze_solve(maze, NULL, &solution, &error) == MAZE_OK) {
 *         while (get_next_query(&options)) {
 *             if (maze_solve_again(&options, &solution, &error) == MAZE_OK) {
 *                 use_route(&solution);
 *             }
 *         }
 *         maze_solution_free(&solution);
 *     }
 */
MAZE_API MazeStatus maze_solve_again(const MazeOptions *options, MazeSolution *solution,
                                     MazeError *error);
MAZE_API void maze_solution_free(MazeSolution *solution);

/* ---- Routes ---- */

typedef enum {
    MAZE_UP,
    MAZE_DOWN,
    MAZE_LEFT,
    MAZE_RIGHT,
    MAZE_UP_RIGHT,
    MAZE_DOWN_RIGHT,
    MAZE_DOWN_LEFT,
    MAZE_UP_LEFT
} MazeDirection;

typedef struct {
    size_t length;
    size_t capacity; /* private */
    uint8_t *packed; /* private */
} MazeRoute;

/* Stores the moves of the solution's route in *route; the length is 0 if there is none. On MAZE_OK
 * the caller frees it with maze_route_free(). */
MAZE_API MazeStatus maze_route_read(const MazeSolution *solution, MazeRoute *route,
                                    MazeError *error);
/* `index` must be less than route->length. */
MAZE_API MazeDirection maze_route_move(const MazeRoute *route, size_t index);
MAZE_API void maze_route_free(MazeRoute *route);

typedef struct {
    size_t count;
    MazeCell *cells;
} MazeCellList;

/* Stores the cells of the solution's route in *list, from the start to the exit; it is empty if
 * there is no route. On MAZE_OK the caller frees it with maze_cells_free(). */
MAZE_API MazeStatus maze_cells_read(const MazeSolution *solution, MazeCellList *list,
                                    MazeError *error);
MAZE_API void maze_cells_free(MazeCellList *list);

typedef struct {
    uint64_t routes;
    bool more; /* the count saturated: there are more than `routes` */
} MazeCount;

/* Counts the shortest routes. */
MAZE_API MazeStatus maze_routes_count(const MazeSolution *solution, MazeCount *count,
                                      MazeError *error);

/* A visitor returns true to get the next route, or false to stop. `route` is valid only during the
 * call. */
typedef bool MazeRouteVisitor(void *context, const MazeRoute *route);

/* Calls `visit` for every shortest route or, with the stack solver, for every route that repeats no
 * cell. The routes are in lexicographic order by MazeOptions.order. The delay between two calls is
 * at most linear in the number of cells. */
MAZE_API MazeStatus maze_routes_list(const MazeSolution *solution, MazeRouteVisitor *visit,
                                     void *context, MazeError *error);

/* ---- Distances and traces ---- */

#define MAZE_UNREACHED UINT32_MAX

typedef struct {
    size_t rows, cols;
    uint32_t *counts; /* [row * cols + col]: the distance from the start, or MAZE_UNREACHED */
} MazeSteps;

/* Computes the distance of every cell that is reachable without passing through an exit. On MAZE_OK
 * the caller frees *steps with maze_steps_free(). The table is a copy, and may outlive `solution`.
 *
 * One table lets many enemies chase one player: compute the distances from the player, and move
 * each enemy to a neighbour with a lower distance. This example assumes a maze without rooms, and
 * positions that are in range.
 *
 *     const MazeOptions from_player = {.start = &player, .no_exit = true};
 *     if (maze_solve_again(&from_player, &solution, &error) == MAZE_OK &&
 *         maze_steps_read(&solution, &steps, &error) == MAZE_OK) {
 *         for (size_t i = 0; i < enemy_count; i++) {
 *             const MazeCell at = enemies[i];
 *             const MazeCell next[] = {{at.row - 1, at.col}, {at.row + 1, at.col},
 *                                      {at.row, at.col - 1}, {at.row, at.col + 1}};
 *             for (size_t side = 0; side < 4; side++) {
 *                 if (maze_is_open(maze, next[side]) &&
 *                     steps.counts[next[side].row * steps.cols + next[side].col] <
 *                         steps.counts[at.row * steps.cols + at.col]) {
 *                     enemies[i] = next[side];
 *                 }
 *             }
 *         }
 *         maze_steps_free(&steps);
 *     }
 */
MAZE_API MazeStatus maze_steps_read(const MazeSolution *solution, MazeSteps *steps,
                                    MazeError *error);
MAZE_API void maze_steps_free(MazeSteps *steps);

typedef enum {
    MAZE_EVENT_PUSH,
    MAZE_EVENT_POP,
    MAZE_EVENT_COUNT
} MazeEvent;

/* For MAZE_EVENT_COUNT, `steps` is the distance written to `cell`. For a push or a pop, it is the
 * number of moves along the stack from the start to `cell`. */
typedef void MazeWatcher(void *context, MazeEvent event, MazeCell cell, size_t steps);

/* Runs the solution's solver in the textbook's order, and calls `watch` for every event. To stay
 * linear in time, the step counter departs from that order beyond distance 100. */
MAZE_API MazeStatus maze_trace(const MazeSolution *solution, MazeWatcher *watch, void *context,
                               MazeError *error);

/* ---- Grading answers ---- */

typedef struct MazeAnswers MazeAnswers;

typedef enum {
    MAZE_OPTIMAL,
    MAZE_VALID,
    MAZE_INVALID,
    MAZE_UNCLEAR /* ambiguous; like MAZE_INVALID, it does not pass */
} MazeGrade;

typedef struct {
    MazeGrade grade;
    char reason[MAZE_MESSAGE_SIZE]; /* such as "move 3 (D) from (2,2) hits a wall" */
    char advice[MAZE_MESSAGE_SIZE]; /* a hint, often an option of the command; or "" */
    size_t length;                  /* the number of moves, if the answer is a valid route */
    bool has_length;
    bool readable; /* false for MAZE_UNCLEAR */
} MazeVerdict;

/* How answers are parsed. The strings are matched ignoring the case of A to Z. */
typedef struct {
    const char *after; /* grade only what follows this text, instead of the default markers */
    const char *const *no_route; /* an answer that contains one of these claims "no route" */
    size_t no_route_count;
    MazeCoords coords; /* the answers' notation; MAZE_COORDS_USUAL means the maze's */
    bool any_coords;   /* instead of coords: the best verdict under the four notations */
} MazeAnswerRules;

/* Opens a reader for one answer or, if `one_per_line`, one answer per line. On MAZE_OK the caller
 * frees *answers with maze_answers_close(), which does not close `stream`. */
MAZE_API MazeStatus maze_answers_open(FILE *stream, bool one_per_line, MazeAnswers **answers,
                                      MazeError *error);
/* Copies `rules` for all later answers; NULL restores the defaults. A blank string is
 * MAZE_BAD_OPTION. An error leaves the rules unchanged. */
MAZE_API MazeStatus maze_answers_set_rules(MazeAnswers *answers, const MazeAnswerRules *rules,
                                           MazeError *error);
/* Grades the next answer against `solution`. An answer with no route and no claim is MAZE_UNCLEAR.
 * Fails with MAZE_BAD_INPUT if no answer remains, which without one_per_line is at the second call.
 */
MAZE_API MazeStatus maze_answers_judge(MazeAnswers *answers, const MazeSolution *solution,
                                       MazeVerdict *verdict, MazeError *error);
/* Skips one line. Call it for a maze that could not be loaded or solved, so that later lines stay
 * aligned with their mazes. */
MAZE_API void maze_answers_skip(MazeAnswers *answers);
/* Call it after the last maze. Fails if lines remain, or if a read error has not yet been reported.
 */
MAZE_API MazeStatus maze_answers_finish(MazeAnswers *answers, MazeError *error);
MAZE_API void maze_answers_close(MazeAnswers *answers);

/* ---- Printing ---- */

typedef enum {
    MAZE_FORMAT_GRID,
    MAZE_FORMAT_MAZE,
    MAZE_FORMAT_SUMMARY,
    MAZE_FORMAT_LENGTH,
    MAZE_FORMAT_MOVES,
    MAZE_FORMAT_CELLS,
    MAZE_FORMAT_JSON,
    MAZE_FORMAT_REACH,
    MAZE_FORMAT_STEPS,
    MAZE_FORMAT_TRACE,
    MAZE_FORMAT_ROUTES,
    MAZE_FORMAT_COUNT,
    MAZE_FORMAT_SVG,
    MAZE_FORMAT_PPM,
    MAZE_FORMAT_VERDICT,
    MAZE_FORMAT_DRAWING,
    MAZE_FORMAT_WHY,
    MAZE_FORMAT_PNG
} MazeFormat;

typedef enum {
    MAZE_TRAIT_ONE_LINE = 1, /* the label is on the same line instead of above */
    MAZE_TRAIT_SUMMARY = 2,  /* ends with the solution's summary line */
    MAZE_TRAIT_RECORD = 4,   /* contains the name, and can represent an error */
    MAZE_TRAIT_PICTURE = 8,  /* an image of one maze, with no label */
    MAZE_TRAIT_BINARY = 16,
    MAZE_TRAIT_SHORTEST = 32, /* requires MAZE_SOLVER_SHORTEST */
    MAZE_TRAIT_NO_EXIT = 64   /* can be used with MazeOptions.no_exit */
} MazeTrait;

typedef struct {
    const char *name;        /* the command's name for it; NULL for the verdict */
    unsigned traits;         /* a bitwise OR of MazeTrait values */
    const char *description; /* one line for the help */
} MazeFormatInfo;

typedef struct {
    MazeFormat format;
    const char *name;  /* JSON's "file", and the label */
    bool labelled;     /* put the name before the output, as for one of several mazes */
    bool color;        /* use terminal colours */
    size_t max_routes; /* for MAZE_FORMAT_ROUTES; 0 for all */
} MazeStyle;

/* The data to print. MAZE_FORMAT_MAZE needs `maze`, MAZE_FORMAT_VERDICT needs `verdict`, and the
 * others need `solution`. JSON also prints `verdict` if it is set. If `failure` is set, the other
 * members are ignored, and the format must be JSON. */
typedef struct {
    const Maze *maze;
    const MazeSolution *solution;
    const MazeVerdict *verdict;
    const MazeError *failure;
} MazeReport;

/* Returns NULL past the last format. */
MAZE_API const MazeFormatInfo *maze_format_info(MazeFormat format);
/* Finds a format by the name that the command uses. */
MAZE_API bool maze_format_find(const char *name, MazeFormat *format);

/* Prints `report` in style->format. The caller flushes `stream`. Returns MAZE_CUT_SHORT if
 * style->max_routes omitted some routes. */
MAZE_API MazeStatus maze_print(FILE *stream, const MazeReport *report, const MazeStyle *style,
                               MazeError *error);

typedef struct {
    size_t rows, cols; /* the terminal's size in characters */
    bool color;
    bool has_delay;  /* if false, at most 80 ms for each event and about ten seconds in all */
    size_t delay_ms; /* for each event */
    void (*sleep)(size_t milliseconds);
    /* Returns true if the process was suspended since the last call, as by Ctrl-Z. Other programs
     * may then have written to the terminal, so the maze is redrawn below their output. May be
     * NULL. */
    bool (*was_paused)(void);
} MazeScreen;

/* Plays the trace in place on an ANSI terminal, and then erases it. Fails with MAZE_TOO_LARGE if
 * the maze does not fit `screen`. */
MAZE_API MazeStatus maze_animate(FILE *stream, const MazeSolution *solution,
                                 const MazeScreen *screen, MazeError *error);

/* Prints untrusted `text`, such as a file name, with control characters escaped so that a terminal
 * does not interpret them. */
MAZE_API void maze_print_text(FILE *stream, const char *text);

#ifdef __cplusplus
}
#endif

#endif

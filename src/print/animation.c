/* Plays a solver's trace on an ANSI terminal.
 *
 * The whole maze is drawn at the start and after the process was suspended, with a status line
 * below it. Each event redraws one cell. Between events the cursor is on the line below the status
 * line, and all cursor movement is relative to it, so Ctrl-C at any time leaves the prompt below
 * the maze. */
#include <stdlib.h>

#include "canvas.h"
#include "text.h"
#include "writer.h"

enum {
    DEFAULT_DELAY_MS = 80,
    DEFAULT_TOTAL_MS = 10000,
    LINES_BELOW = 2 /* the status line and the cursor's */
};

/* Distances are black, because the foreground colours of maze_cell_styles are too pale for digits.
 */
static const char distance_colors[] = "\033[38;5;16;48;5;153m";
static const char last_cell_colors[] = "\033[38;5;16;48;5;214m";

typedef struct {
    const Problem *problem;
    const Maze *maze;
    const MazeScreen *screen;
    size_t event_count, max_distance; /* in the whole trace */
    size_t cell_width;                /* of a logical cell, in characters */
    /* By cell index: distance + 1 for the step counter, or a CellClass for the stack solver. 0 if
     * the cell is unvisited. */
    uint32_t *cell_states;
    size_t last_cell; /* the cell of the last event, or NO_CELL */
    bool shows_distances;
    size_t played_count, slept_ms;
    Writer writer;
} Animation;

static void update_event_count_and_max_distance(void *context, MazeEvent event, MazeCell cell,
                                                size_t steps)
{
    Animation *animation = context;
    (void)cell;
    animation->event_count++;
    animation->max_distance =
        max_size(animation->max_distance, event == MAZE_EVENT_COUNT ? steps : 0);
}

/* Returns the screen column of a physical column. A wall between rooms is one character wide. */
static size_t get_screen_column(const Animation *animation, size_t col)
{
    return animation->maze->has_rooms ? col / 2 * (animation->cell_width + 1) + col % 2
                                      : col * animation->cell_width;
}

static CellClass get_cell_class(const Animation *animation, size_t cell)
{
    if (!bitmap_test(animation->maze->open, cell)) {
        return CLASS_WALL;
    }
    if (cell == animation->problem->start) {
        return CLASS_START;
    }
    if (is_exit_cell(animation->problem, cell)) {
        return CLASS_EXIT;
    }
    return animation->shows_distances ? CLASS_OPEN : (CellClass)animation->cell_states[cell];
}

static bool has_distance(const Animation *animation, size_t cell)
{
    return animation->shows_distances && animation->cell_states[cell] > 0;
}

/* The endpoints keep their own colours when they get a distance. */
static const char *get_cell_colors(const Animation *animation, size_t cell)
{
    const CellClass cell_class = get_cell_class(animation, cell);
    if (cell_class == CLASS_OPEN && has_distance(animation, cell)) {
        return cell == animation->last_cell ? last_cell_colors : distance_colors;
    }
    return maze_cell_styles[cell_class].ansi_colors;
}

/* Draws the current state of a cell. Text is centred in a room, and right-aligned in any other
 * cell. */
static void draw_cell(Animation *animation, size_t row, size_t col)
{
    const Maze *maze = animation->maze;
    const size_t cell = get_cell_index(maze, row, col);
    const int width =
        (int)(get_screen_column(animation, col + 1) - get_screen_column(animation, col));
    const CellClass cell_class = get_cell_class(animation, cell);
    char text[24] = {maze_cell_styles[cell_class].symbol};
    if (cell_class == CLASS_WALL) {
        memset(text, maze_get_wall_symbol(maze, row, col), (size_t)width);
    } else if (has_distance(animation, cell)) {
        snprintf(text, sizeof text, "%lu", (unsigned long)animation->cell_states[cell] - 1);
    }
    const int after = maze->has_rooms ? (width - (int)strlen(text)) / 2 : 0;
    if (animation->screen->color) {
        write_string(&animation->writer, get_cell_colors(animation, cell));
    }
    maze_write_format(&animation->writer, "%*s%*s", width - after, text, after, "");
    if (animation->screen->color) {
        write_string(&animation->writer, maze_ansi_reset);
    }
}

/* Draws the whole maze, beginning at the cursor. */
static void draw_maze(Animation *animation)
{
    for (size_t row = 0; row < animation->maze->row_count; row++) {
        for (size_t col = 0; col < animation->maze->column_count; col++) {
            draw_cell(animation, row, col);
        }
        write_char(&animation->writer, '\n');
    }
    write_char(&animation->writer, '\n');
}

static void redraw_cell(Animation *animation, size_t cell)
{
    const MazeCell at = index_to_position(animation->maze, cell);
    const size_t up = animation->maze->row_count + 1 - (size_t)at.row;
    maze_write_format(&animation->writer, "\033[%zuA\033[%zuG", up,
                      get_screen_column(animation, (size_t)at.col) + 1);
    draw_cell(animation, (size_t)at.row, (size_t)at.col);
    maze_write_format(&animation->writer, "\r\033[%zuB", up);
}

/* Sleeps after an event. By default the whole trace takes at most DEFAULT_TOTAL_MS. A very long
 * trace then has less than a millisecond for each event, so it sleeps only after some events. */
static void sleep_after_frame_and_redraw_if_resumed(Animation *animation)
{
    const MazeScreen *screen = animation->screen;
    const bool is_long = animation->event_count > DEFAULT_TOTAL_MS / DEFAULT_DELAY_MS;
    size_t delay = screen->has_delay ? screen->delay_ms : DEFAULT_DELAY_MS;
    if (!screen->has_delay && is_long) {
        delay = (size_t)((uint64_t)DEFAULT_TOTAL_MS * animation->played_count /
                         animation->event_count) -
                animation->slept_ms;
    }
    if (delay > 0) {
        maze_writer_flush(&animation->writer);
        fflush(animation->writer.stream);
        screen->sleep(delay);
        animation->slept_ms += delay;
        if (screen->was_paused != NULL && screen->was_paused()) {
            draw_maze(animation);
        }
    }
}

static void play_event(void *context, MazeEvent event, MazeCell cell, size_t steps)
{
    Animation *animation = context;
    const size_t previous_cell = animation->last_cell;
    const size_t last_cell = logical_position_to_cell_index(animation->maze, cell);
    uint32_t *cell_state = &animation->cell_states[last_cell];
    const bool is_push = event == MAZE_EVENT_PUSH;
    MessageBuffer status = {""};
    maze_message_append(&status, animation->shows_distances ? "%s %s %zu" : "%s %s, depth %zu",
                        maze_event_names[event], maze_format_cell(animation->maze, cell).text,
                        steps + is_push);
    if (animation->shows_distances && *cell_state != 0) {
        maze_message_append(&status, ", overwrites %lu", (unsigned long)*cell_state - 1);
    }
    if (animation->shows_distances && animation->screen->color && previous_cell != NO_CELL) {
        animation->last_cell = NO_CELL;
        redraw_cell(animation, previous_cell);
    }
    if (animation->shows_distances) {
        *cell_state = (uint32_t)steps + 1;
    } else {
        *cell_state = is_push ? CLASS_ROUTE : CLASS_VISITED;
    }
    animation->last_cell = last_cell;
    redraw_cell(animation, last_cell);
    maze_write_format(&animation->writer, "\033[A%.*s\033[K\r\033[B",
                      (int)animation->screen->cols - 1, status.text);
    animation->played_count++;
    if (!animation->writer.has_failed) {
        sleep_after_frame_and_redraw_if_resumed(animation);
    }
}

static bool check_screen_size(const Animation *animation, MazeError *error)
{
    const size_t rows = animation->maze->row_count + LINES_BELOW;
    const size_t cols = get_screen_column(animation, animation->maze->column_count);
    if (rows <= animation->screen->rows && cols <= animation->screen->cols) {
        return true;
    }
    return maze_set_error(
        error, MAZE_TOO_LARGE, NO_LOCATION,
        FORMAT("the animation needs at least %zu lines of %zu characters, but the terminal "
               "has %zu of %zu",
               rows, cols, animation->screen->rows, animation->screen->cols),
        "enlarge it, or use -f trace");
}

MazeStatus maze_animate(FILE *stream, const MazeSolution *solution, const MazeScreen *screen,
                        MazeError *error)
{
    if (!maze_solution_check_is_current(solution, error)) {
        return error->status;
    }
    const Maze *maze = maze_solution_get_problem(solution)->maze;
    Animation animation = {maze_solution_get_problem(solution), maze, screen,
                           .shows_distances =
                               maze_solution_get_solver(solution) == MAZE_SOLVER_SHORTEST,
                           .cell_width = maze->has_rooms ? 3 : 2};
    if (screen == NULL || screen->sleep == NULL) {
        maze_set_option_error(error, "maze_animate: screen and screen->sleep must not be NULL",
                              NO_HINT);
        return error->status;
    }
    if (!check_screen_size(&animation, error) ||
        maze_trace(solution, update_event_count_and_max_distance, &animation, error) != MAZE_OK) {
        return error->status;
    }
    const size_t required_width =
        (size_t)snprintf(NULL, 0, "%zu", animation.max_distance) + !maze->has_rooms;
    animation.cell_width = max_size(animation.cell_width, required_width);
    animation.cell_states =
        calloc(bitmap_get_word_count(maze) * WORD_BITS, sizeof *animation.cell_states);
    if (set_ok_or_out_of_memory_status(animation.cell_states != NULL, error) == MAZE_OK &&
        check_screen_size(&animation, error)) {
        maze_writer_init(&animation.writer, stream);
        draw_maze(&animation);
        maze_trace(solution, play_event, &animation, error);
        maze_write_format(&animation.writer, "\033[%zuA\033[J", maze->row_count + 1);
        maze_writer_finish(&animation.writer, error);
    }
    free(animation.cell_states);
    return error->status;
}

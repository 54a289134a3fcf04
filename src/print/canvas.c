/* The display class of each cell of a maze or a solution, and the style of each class. */
#include "canvas.h"

#include "util/swar.h"

/* Each class sets its own background, so the output is the same on light and dark terminals. */
const CellStyle maze_cell_styles[CLASS_COUNT] = {
    [CLASS_OPEN] = {' ', 0xfbf8f1, "\033[38;5;253;48;5;231m"},
    [CLASS_WALL] = {'#', 0x33415c, "\033[38;5;60;48;5;60m"},
    [CLASS_ROUTE] = {'*', 0xf59e0b, "\033[38;5;172;48;5;214m"},
    [CLASS_VISITED] = {'.', 0xcfd8e6, "\033[38;5;248;48;5;252m"},
    [CLASS_START] = {'S', 0x109a63, "\033[38;5;231;48;5;29m"},
    [CLASS_EXIT] = {'E', 0xd92d48, "\033[38;5;231;48;5;161m"},
    [CLASS_VIOLATION] = {'!', 0xff00ff, "\033[38;5;16;48;5;201m"},
};

const char maze_ansi_reset[] = "\033[0m";

static bool build_canvas_route_bitmap(Canvas *canvas, const MazeSolution *solution)
{
    const MoveRules *moves = &canvas->problem->moves;
    MazeRoute scratch;
    const MazeRoute *route = maze_solution_get_route(solution, &scratch);
    CellMask *bitmap = route != NULL ? maze_bitmap_alloc(canvas->maze) : NULL;
    if (bitmap != NULL) {
        size_t cell = canvas->problem->start;
        CellMask pending_mask = get_cell_bit_mask(cell); /* route cells of the current word */
        for (size_t i = 0; i < route->length; i++) {
            const size_t next = get_neighbor_index(moves, cell, route_get_move(route, i));
            if (next / WORD_BITS != cell / WORD_BITS) {
                bitmap[cell / WORD_BITS] |= pending_mask;
                pending_mask = 0;
            }
            pending_mask |= get_cell_bit_mask(cell = next);
        }
        bitmap[cell / WORD_BITS] |= pending_mask;
        canvas->exit = cell;
    }
    maze_route_free(&scratch);
    canvas->route = bitmap;
    return bitmap != NULL;
}

bool maze_canvas_init(Canvas *canvas, const MazeSolution *solution)
{
    const Problem *problem = maze_solution_get_problem(solution);
    const bool found = solution_has_route(solution);

    /* The visited cells of a successful shortest-path search are not shown, because they depend
     * only on its expansion order. */
    const bool shows_visited = !found || maze_solution_get_solver(solution) == MAZE_SOLVER_STACK;
    *canvas = (Canvas){problem->maze, problem,
                       .unvisited = shows_visited ? maze_solution_get_unvisited(solution) : NULL};
    return !found || build_canvas_route_bitmap(canvas, solution);
}

void maze_canvas_classify_cells(const Canvas *canvas, size_t word_index, char classes[WORD_BITS])
{
    const DigitMasks digits = canvas_get_grid_digit_bit_planes(canvas, word_index);
    for (size_t i = 0; i < WORD_BITS; i += 8) {
        swar_store(classes + i, swar_expand_bits_to_bytes(digits.ones >> i) +
                                    2 * swar_expand_bits_to_bytes(digits.twos >> i));
    }
    /* A later class overwrites an earlier one, so a start that is also an exit is shown as the
     * start. */
    for (CellClass cell_class = CLASS_VIOLATION; cell_class >= CLASS_START; cell_class--) {
        for (CellMask cells = canvas_get_class_mask(canvas, word_index, cell_class); cells != 0;
             cells &= cells - 1) {
            classes[get_lowest_cell_index(0, cells)] = (char)cell_class;
        }
    }
}

char maze_get_wall_symbol(const Maze *maze, size_t row, size_t col)
{
    static const char thin_walls[2][2] = {{'+', '-'}, {'|', '#'}};
    return (char)(maze->has_rooms ? thin_walls[row % 2][col % 2]
                                  : maze_cell_styles[CLASS_WALL].symbol);
}

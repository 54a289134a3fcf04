/* The SVG output format.
 *
 * A cell is one unit wide, and its centre has integer coordinates. Walls and visited cells are
 * strokes along runs of cells. The route is a polyline. */
#include "svg.h"

#include <stdlib.h>

#include "canvas.h"

enum {
    /* Limits of SVG renderers: libxml2 rejects a huge attribute, and librsvg an image with a side
     * of more than 32,767 pixels. */
    MAX_PATH_SEGMENTS = 2000,
    MAX_PIXELS = 32000
};

typedef struct {
    Writer *writer;
    size_t segment_count;
} SvgPath;

static void print_path_command_with_point(Writer *writer, char command, MazeCell cell)
{
    write_char(writer, command);
    maze_write_cell(writer, MAZE_COORDS_XY0, cell);
}

/* Counts one more segment. If the path element is full, starts a new one and returns true. */
static bool count_segment_and_split_path_if_full(SvgPath *path)
{
    const bool is_full = ++path->segment_count % MAX_PATH_SEGMENTS == 0;
    if (is_full) {
        write_string(path->writer, "\"/>\n<path d=\"");
    }
    return is_full;
}

static bool has_cell_class(const Canvas *canvas, CellClass cell_class, MazeCell cell)
{
    const size_t cell_index = position_to_index(canvas->maze, cell);
    return rect_contains(get_grid_rect(canvas->maze), cell) &&
           (canvas_get_class_mask(canvas, cell_index / WORD_BITS, cell_class) &
            get_cell_bit_mask(cell_index));
}

static void print_run_as_path_segment(SvgPath *path, const Canvas *canvas, CellClass cell_class,
                                      MazeCell first, MazeDirection direction)
{
    size_t length = 0;
    for (MazeCell cell = first;
         has_cell_class(canvas, cell_class, cell = get_neighbor_position(cell, direction));) {
        length++;
    }
    count_segment_and_split_path_if_full(path);
    print_path_command_with_point(path->writer, 'M', first);
    write_char(path->writer, direction == MAZE_RIGHT ? 'h' : 'v');
    if (length > 0) {
        write_number(path->writer, length);
    } else {
        write_string(path->writer, ".001"); /* Cairo draws no square caps on a zero-length stroke */
    }
}

/* Starts a stroke at the first cell of each horizontal and each vertical run, and at an isolated
 * cell. */
static void print_cell_runs_starting_at_cell(SvgPath *path, const Canvas *canvas,
                                             CellClass cell_class, MazeCell cell)
{
    const bool left = has_cell_class(canvas, cell_class, get_neighbor_position(cell, MAZE_LEFT));
    const bool right = has_cell_class(canvas, cell_class, get_neighbor_position(cell, MAZE_RIGHT));
    const bool up = has_cell_class(canvas, cell_class, get_neighbor_position(cell, MAZE_UP));
    const bool down = has_cell_class(canvas, cell_class, get_neighbor_position(cell, MAZE_DOWN));
    if (!left && (right || (!up && !down))) {
        print_run_as_path_segment(path, canvas, cell_class, cell, MAZE_RIGHT);
    }
    if (!up && down) {
        print_run_as_path_segment(path, canvas, cell_class, cell, MAZE_DOWN);
    }
}

static void print_cells_of_class_as_strokes(Writer *writer, const Canvas *canvas,
                                            CellClass cell_class)
{
    SvgPath path = {writer, 0};
    maze_write_format(writer,
                      "<g stroke=\"#%06lx\" stroke-linecap=\"square\" "
                      "shape-rendering=\"crispEdges\">\n<path d=\"",
                      maze_cell_styles[cell_class].rgb);
    for (MazeCell cell = {0, 0}; (size_t)cell.row < canvas->maze->row_count; cell.row++) {
        for (cell.col = 0; (size_t)cell.col < canvas->maze->column_count; cell.col++) {
            if (has_cell_class(canvas, cell_class, cell)) {
                print_cell_runs_starting_at_cell(&path, canvas, cell_class, cell);
            }
        }
    }
    write_string(writer, "\"/>\n</g>\n");
}

/* Prints the route as a polyline through its endpoints and turns. */
static void print_route_as_polyline(Writer *writer, MazeCell cell, const MazeRoute *route,
                                    const char *width)
{
    SvgPath path = {writer, 0};
    maze_write_format(writer,
                      "<g stroke=\"#%06lx\" stroke-width=\"%s\" stroke-linecap=\"round\" "
                      "stroke-linejoin=\"round\">\n<path d=\"",
                      maze_cell_styles[CLASS_ROUTE].rgb, width);
    print_path_command_with_point(writer, 'M', cell);
    for (size_t i = 0; i < route->length; i++) {
        const MazeDirection direction = route_get_move(route, i);
        cell = get_neighbor_position(cell, direction);
        if (i + 1 == route->length || route_get_move(route, i + 1) != direction) {
            print_path_command_with_point(writer, 'L', cell);
            if (count_segment_and_split_path_if_full(&path)) {
                print_path_command_with_point(writer, 'M', cell);
            }
        }
    }
    write_string(writer, "\"/>\n</g>\n");
}

static void print_endpoint_circles(Writer *writer, const Canvas *canvas, CellClass cell_class,
                                   const char *radius)
{
    for (size_t word_index = 0; word_index < bitmap_get_word_count(canvas->maze); word_index++) {
        for (CellMask cells = canvas_get_class_mask(canvas, word_index, cell_class); cells != 0;
             cells &= cells - 1) {
            const MazeCell cell =
                index_to_position(canvas->maze, get_lowest_cell_index(word_index, cells));
            maze_write_format(writer, "<circle cx=\"%ld\" cy=\"%ld\" r=\"%s\" fill=\"#%06lx\"/>\n",
                              cell.col, cell.row, radius, maze_cell_styles[cell_class].rgb);
        }
    }
}

/* Prints the svg element's start tag, title and background. Returns true if the cells are so small
 * that the route needs a thicker line. */
static bool print_svg_header(Writer *writer, const Maze *maze, const char *title)
{
    /* A margin of one cell keeps a dark wall apart from a dark page. */
    const size_t width = maze->column_count + 2;
    const size_t height = maze->row_count + 2;
    const size_t longer = max_size(width, height);
    const size_t scale = max_size(2, min_size(IMAGE_TARGET_PIXELS / longer, MAX_CELL_PIXELS));
    const uint64_t pixels = min_size(longer * scale, MAX_PIXELS);

    maze_write_format(writer,
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%zu\" height=\"%zu\" "
                      "viewBox=\"-1.5 -1.5 %zu %zu\" fill=\"none\">\n",
                      (size_t)((width * pixels + longer - 1) / longer),
                      (size_t)((height * pixels + longer - 1) / longer), width, height);
    maze_write_format(writer, "<title>%s</title>\n", title);
    maze_write_format(
        writer,
        "<rect x=\"-1.5\" y=\"-1.5\" width=\"%zu\" height=\"%zu\" rx=\".6\" fill=\"#%06lx\"/>\n",
        width, height, maze_cell_styles[CLASS_OPEN].rgb);
    return scale < MIN_CELL_PIXELS_FOR_LINE;
}

bool maze_print_svg(PrintContext *context)
{
    Writer *writer = &context->writer;
    Canvas canvas = {0};
    MazeRoute scratch = {0};
    const MazeRoute *route = maze_canvas_init(&canvas, context->solution)
                                 ? maze_solution_get_route(context->solution, &scratch)
                                 : NULL;
    if (route != NULL) {
        const bool has_small_cells =
            print_svg_header(writer, canvas.maze, context->solution->summary);
        if (canvas.unvisited != NULL) {
            print_cells_of_class_as_strokes(writer, &canvas, CLASS_VISITED);
        }
        print_cells_of_class_as_strokes(writer, &canvas, CLASS_WALL);
        if (canvas.route != NULL) {
            print_route_as_polyline(writer, index_to_position(canvas.maze, canvas.problem->start),
                                    route, has_small_cells ? "1" : ".42");
        }
        print_endpoint_circles(writer, &canvas, CLASS_EXIT, has_small_cells ? "1.5" : ".4");
        print_endpoint_circles(writer, &canvas, CLASS_START, has_small_cells ? "1.5" : ".4");
        write_string(writer, "</svg>\n");
    }
    free(canvas.route);
    maze_route_free(&scratch);
    return route != NULL;
}

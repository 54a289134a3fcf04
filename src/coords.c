/* The logical view of a maze: its size, its cells, and the notation of coordinates. */
#include "coords.h"

const char *const maze_coords_names[] = {"rc0", "rc0", "rc1", "xy0", "xy1"};
const char *const maze_endpoint_names[] = {"start", "exit"};

size_t maze_rows(const Maze *maze)
{
    return maze->row_count / get_physical_moves_per_logical_move(maze);
}

size_t maze_cols(const Maze *maze)
{
    return maze->column_count / get_physical_moves_per_logical_move(maze);
}

bool maze_has_rooms(const Maze *maze)
{
    return maze->has_rooms;
}

MazeSource maze_get_source(const Maze *maze)
{
    return maze->source;
}

bool maze_contains_logical_cell(const Maze *maze, MazeCell cell)
{
    return rect_contains((Rect){0, maze_rows(maze) - 1, 0, maze_cols(maze) - 1}, cell);
}

bool maze_is_open(const Maze *maze, MazeCell cell)
{
    return maze_contains_logical_cell(maze, cell) &&
           bitmap_test(maze->open, logical_position_to_cell_index(maze, cell));
}

MazeStatus maze_set_open(Maze *maze, MazeCell cell, bool open, MazeError *error)
{
    clear_error(error);
    if (maze->has_rooms) {
        maze_set_option_error(error,
                              "maze_set_open: the cells are rooms, which cannot become walls",
                              "use a maze whose walls are cells");
    } else if (!maze_contains_logical_cell(maze, cell)) {
        maze_set_option_error(error,
                              FORMAT("row %ld, column %ld is outside the maze of %zu x %zu cells",
                                     cell.row, cell.col, maze->row_count, maze->column_count),
                              "both indexes start at 0");
    } else if (maze_is_open(maze, cell) != open) {
        const size_t cell_index = position_to_index(maze, cell);
        if (open) {
            bitmap_set(maze->open, cell_index);
        } else {
            bitmap_clear(maze->open, cell_index);
        }
        maze->version++;
    }
    return error->status;
}

size_t maze_count_logical_cells(const Maze *maze, const CellMask *bitmap)
{
    size_t count = 0;
    for (size_t word_index = 0; word_index < bitmap_get_word_count(maze); word_index++) {
        count += popcount32(bitmap[word_index] & get_logical_cell_mask(maze, word_index));
    }
    return count;
}

size_t maze_find_next_logical_cell(const Maze *maze, const CellMask *bitmap, size_t cell_index)
{
    do {
        cell_index = maze_bitmap_find_next(maze, bitmap, cell_index + 1);
    } while (cell_index != NO_CELL && maze->has_rooms && !is_logical_cell(maze, cell_index));
    return cell_index;
}

void maze_compact_to_logical_distances(const Maze *maze, uint32_t *distances)
{
    uint32_t *output = distances;
    for (size_t row = 1; maze->has_rooms && row < maze->row_count; row += 2) {
        for (size_t col = 1; col < maze->column_count; col += 2) {
            const uint32_t distance = distances[row * maze->column_count + col];
            *output++ = distance == MAZE_UNREACHED ? distance : distance / 2;
        }
    }
}

void maze_set_doorway_bits_between_set_rooms(const Maze *maze, CellMask *bitmap)
{
    for (size_t row = 1; maze->has_rooms && row + 1 < maze->row_count; row++) {
        for (size_t word_index = get_row_first_word_index(maze, row);
             word_index < get_row_first_word_index(maze, row + 1); word_index++) {
            const CellMask across = (bitmap[word_index] << 1 | bitmap[word_index - 1] >> LAST_BIT) &
                                    bitmap[word_index] >> 1;
            const CellMask down = bitmap[word_index - maze->stride] &
                                  bitmap[word_index + maze->stride] & ODD_COLUMNS_MASK;
            bitmap[word_index] |= (row % 2 == 1 ? across : down) & maze->open[word_index];
        }
    }
}

static size_t clamp_to_interior(long index, size_t count)
{
    return index == 0 ? 1 : (size_t)index - ((size_t)index == count - 1);
}

size_t maze_map_frame_gap_to_adjacent_room(const Maze *maze, size_t cell_index)
{
    if (!maze->has_rooms) {
        return cell_index;
    }
    const MazeCell position = index_to_position(maze, cell_index);
    return get_cell_index(maze, clamp_to_interior(position.row, maze->row_count),
                          clamp_to_interior(position.col, maze->column_count));
}

bool maze_cell_from_coords(MazeCoords coords, long first, long second, MazeCell *cell)
{
    *cell = pair_to_cell(coords, (CoordinatePair){first, second});
    return get_coords_origin(coords) == 0 || (first != 0 && second != 0);
}

MessageBuffer maze_format_pair(CoordinatePair pair)
{
    MessageBuffer message = {""};
    maze_message_append(&message, "(%s,%s)", maze_format_integer(pair.first).text,
                        maze_format_integer(pair.second).text);
    return message;
}

MessageBuffer maze_format_cell(const Maze *maze, MazeCell cell)
{
    return maze_format_pair(cell_to_pair(maze->coords, cell));
}

MessageBuffer maze_format_cell_index(const Maze *maze, size_t cell_index)
{
    return maze_format_cell(maze, cell_index_to_logical_position(maze, cell_index));
}

MazeCell maze_resolve_negative_coordinates(const Maze *maze, MazeCell requested)
{
    if (requested.row < 0) {
        requested.row += (long)maze_rows(maze);
    }
    if (requested.col < 0) {
        requested.col += (long)maze_cols(maze);
    }
    return requested;
}

static bool report_endpoint_outside_maze(const Maze *maze, Endpoint endpoint, MazeCell requested,
                                         SourceLocation location, MazeError *error)
{
    const MazeCell last = maze_resolve_negative_coordinates(maze, (MazeCell){-1, -1});
    const MazeCell swapped = {.row = requested.col, .col = requested.row};
    MessageBuffer hint = {""};
    if (maze_contains_logical_cell(maze, maze_resolve_negative_coordinates(maze, swapped))) {
        const bool is_xy = is_column_first(maze->coords);
        const char *other = is_xy ? "row,col, see --coords rc" : "x,y, see --coords xy";
        maze_message_append(&hint, "if it is written as %s%ld", other,
                            get_coords_origin(maze->coords));
    }
    return maze_set_input_error(
        error, location,
        FORMAT("%s %s is outside the maze, which runs from %s to %s", maze_endpoint_names[endpoint],
               maze_format_cell(maze, requested).text,
               maze_format_cell(maze, (MazeCell){0, 0}).text, maze_format_cell(maze, last).text),
        hint.text);
}

bool maze_resolve_endpoint_to_open_cell_index(const Maze *maze, Endpoint endpoint,
                                              MazeCell requested, SourceLocation location,
                                              size_t *cell_index, MazeError *error)
{
    const MazeCell resolved = maze_resolve_negative_coordinates(maze, requested);
    if (!maze_contains_logical_cell(maze, resolved)) {
        return report_endpoint_outside_maze(maze, endpoint, requested, location, error);
    }
    if (!maze_is_open(maze, resolved)) {
        return maze_set_input_error(error, location,
                                    FORMAT("%s %s is a wall", maze_endpoint_names[endpoint],
                                           maze_format_cell(maze, resolved).text),
                                    "name an open cell, or see --coords and --wall");
    }
    *cell_index = logical_position_to_cell_index(maze, resolved);
    return true;
}

/* Converts between physical cells, logical cells and written coordinates.
 *
 * A maze of R x C rooms is stored as a physical grid of (2R + 1) x (2C + 1) cells, so the solvers
 * need not know about rooms. Its logical cells, which users see, are the rooms: the physical cells
 * with an odd row and an odd column. Walls and doorways lie between them. In any other maze,
 * logical and physical cells are the same. */
#ifndef MAZE_COORDS_H
#define MAZE_COORDS_H

#include "grid.h"
#include "util/scan.h"

/* Returns the number of physical moves per logical move. */
static inline size_t get_physical_moves_per_logical_move(const Maze *maze)
{
    return maze->has_rooms ? 2 : 1;
}

static inline bool is_logical_position(const Maze *maze, MazeCell position)
{
    return !maze->has_rooms || (position.row % 2 == 1 && position.col % 2 == 1);
}

/* Returns the logical cells of the word at `word_index`. */
static inline CellMask get_logical_cell_mask(const Maze *maze, size_t word_index)
{
    if (!maze->has_rooms) {
        return FULL_MASK;
    }
    return (word_index / maze->stride - PADDING_ROWS_ABOVE) % 2 == 1 ? ODD_COLUMNS_MASK : 0;
}

static inline MazeCell to_logical_position(const Maze *maze, MazeCell position)
{
    return maze->has_rooms ? (MazeCell){position.row / 2, position.col / 2} : position;
}

static inline bool is_logical_cell(const Maze *maze, size_t cell_index)
{
    return is_logical_position(maze, index_to_position(maze, cell_index));
}

static inline MazeCell cell_index_to_logical_position(const Maze *maze, size_t cell_index)
{
    return to_logical_position(maze, index_to_position(maze, cell_index));
}

static inline size_t to_logical_move_count(const Maze *maze, size_t moves)
{
    return maze->has_rooms ? moves / 2 : moves;
}

static inline size_t logical_position_to_cell_index(const Maze *maze, MazeCell cell)
{
    return position_to_index(maze, maze->has_rooms ? (MazeCell){2 * cell.row + 1, 2 * cell.col + 1}
                                                   : cell);
}

bool maze_contains_logical_cell(const Maze *maze, MazeCell cell);
/* Counts the logical cells that are set in `bitmap`. */
size_t maze_count_logical_cells(const Maze *maze, const CellMask *bitmap);
/* Returns the first logical cell of `bitmap` after `cell_index` in row-major order, or NO_CELL.
 * Pass NO_CELL to get the first. */
size_t maze_find_next_logical_cell(const Maze *maze, const CellMask *bitmap, size_t cell_index);
/* Converts a row-major table of physical distances to logical ones, in place. */
void maze_compact_to_logical_distances(const Maze *maze, uint32_t *distances);
/* Sets each doorway in `bitmap` whose two rooms are both set. */
void maze_set_doorway_bits_between_set_rooms(const Maze *maze, CellMask *bitmap);
/* In a maze of rooms, maps a gap in the frame to the room next to it. Returns any other cell
 * unchanged. */
size_t maze_map_frame_gap_to_adjacent_room(const Maze *maze, size_t cell_index);

/* Indexed by MazeCoords. */
extern const char *const maze_coords_names[MAZE_COORDS_XY1 + 1];

static inline long get_coords_origin(MazeCoords coords)
{
    return coords == MAZE_COORDS_RC1 || coords == MAZE_COORDS_XY1;
}

static inline bool is_column_first(MazeCoords coords)
{
    return coords == MAZE_COORDS_XY0 || coords == MAZE_COORDS_XY1;
}

static inline CoordinatePair cell_to_pair(MazeCoords coords, MazeCell cell)
{
    const long row = cell.row + (cell.row < 0 ? 0 : get_coords_origin(coords));
    const long col = cell.col + (cell.col < 0 ? 0 : get_coords_origin(coords));
    return is_column_first(coords) ? (CoordinatePair){col, row} : (CoordinatePair){row, col};
}

static inline MazeCell pair_to_cell(MazeCoords coords, CoordinatePair pair)
{
    const long first = pair.first - (pair.first < 0 ? 0 : get_coords_origin(coords));
    const long second = pair.second - (pair.second < 0 ? 0 : get_coords_origin(coords));
    return is_column_first(coords) ? (MazeCell){second, first} : (MazeCell){first, second};
}

/* These format a cell for a message, as in "(3,4)". `cell` is logical. */
MessageBuffer maze_format_pair(CoordinatePair pair);
MessageBuffer maze_format_cell(const Maze *maze, MazeCell cell);
MessageBuffer maze_format_cell_index(const Maze *maze, size_t cell_index);

/* A negative coordinate counts from the end: (-1,-1) is the bottom right cell. */
MazeCell maze_resolve_negative_coordinates(const Maze *maze, MazeCell requested);
/* Sets *cell_index to the logical cell `requested`, in which a negative coordinate counts from the
 * end. Fails if that cell is a wall or out of range. */
bool maze_resolve_endpoint_to_open_cell_index(const Maze *maze, Endpoint endpoint,
                                              MazeCell requested, SourceLocation location,
                                              size_t *cell_index, MazeError *error);

/* "start" and "exit". */
extern const char *const maze_endpoint_names[ENDPOINT_COUNT];

#endif

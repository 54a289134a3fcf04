/* Bitmaps, marks, size limits, and the construction and destruction of a Maze. */
#include "grid.h"

#include <stdlib.h>

#include "util/array.h"

size_t maze_get_manhattan_distance(const Maze *maze, size_t cell_index, size_t other_index)
{
    const MazeCell a = index_to_position(maze, cell_index);
    const MazeCell b = index_to_position(maze, other_index);
    return (size_t)(labs(a.row - b.row) + labs(a.col - b.col));
}

/* Marks with the same word and symbol are merged. */
bool maze_insert_mark(MarkList *marks, Mark mark)
{
    size_t index = marks->count;
    for (; index > 0 && marks->items[index - 1].word_index >= mark.word_index; index--) {
        Mark *existing = &marks->items[index - 1];
        if (existing->word_index == mark.word_index && existing->symbol == mark.symbol &&
            mark.symbol != '\0') {
            existing->mask |= mark.mask;
            return true;
        }
    }
    if (!ARRAY_RESERVE(marks, 1)) {
        return false;
    }
    memmove(marks->items + index + 1, marks->items + index, (marks->count++ - index) * sizeof mark);
    marks->items[index] = mark;
    return true;
}

bool maze_has_marked_endpoint(const Maze *maze, Endpoint endpoint)
{
    size_t i = 0;
    while (i < maze->marks.count && !maze->marks.items[i].is_endpoint[endpoint]) {
        i++;
    }
    return i < maze->marks.count;
}

size_t maze_bitmap_find_next(const Maze *maze, const CellMask *bitmap, size_t cell_index)
{
    const size_t end = get_row_first_word_index(maze, maze->row_count);
    CellMask search_mask = ~(get_cell_bit_mask(cell_index) - 1);
    for (size_t word_index = cell_index / WORD_BITS; word_index < end;
         word_index++, search_mask = FULL_MASK) {
        if (bitmap[word_index] & search_mask) {
            return get_lowest_cell_index(word_index, bitmap[word_index] & search_mask);
        }
    }
    return NO_CELL;
}

CellMask *maze_bitmap_alloc(const Maze *maze)
{
    return calloc(bitmap_get_word_count(maze), sizeof(CellMask));
}

CellMask *maze_bitmap_copy(const Maze *maze, const CellMask *bitmap)
{
    const size_t size = bitmap_get_word_count(maze) * sizeof(CellMask);
    CellMask *copy = malloc(size);
    return copy == NULL ? NULL : memcpy(copy, bitmap, size);
}

bool maze_check_grid_size(size_t row_count, size_t column_count, SourceLocation location,
                          MazeError *error)
{
    const char *unit = "cells";
    size_t limit = MAX_CELLS;
    if (row_count > MAX_ROWS) {
        unit = "rows";
        limit = MAX_ROWS;
    } else if (column_count > MAX_COLUMNS) {
        unit = "columns";
        limit = MAX_COLUMNS;
    } else if ((uint64_t)row_count * column_count <= MAX_CELLS) {
        return true;
    }
    return maze_set_error(error, MAZE_TOO_LARGE, location,
                          FORMAT("more than %s %s, which is the limit",
                                 maze_format_with_thousands_separators(limit).text, unit),
                          NO_HINT);
}

bool maze_init_grid(Maze *maze, size_t row_count, size_t column_count)
{
    *maze = (Maze){.row_count = row_count,
                   .column_count = column_count,
                   .stride = get_stride_for_width(column_count),
                   .frame = {0, row_count - 1, 0, column_count - 1}};
    maze->open = maze_bitmap_alloc(maze);
    return maze->open != NULL;
}

Maze *maze_allocate_grid(size_t row_count, size_t column_count)
{
    Maze *maze = malloc(sizeof *maze);
    if (maze != NULL && !maze_init_grid(maze, row_count, column_count)) {
        free(maze);
        return NULL;
    }
    return maze;
}

/* Adds the marks of `maze` that are within `rect` to `part`. */
static bool copy_marks_to_cropped_grid(const Maze *maze, Rect rect, Maze *part)
{
    for (size_t i = 0; i < maze->marks.count; i++) {
        const Mark source = maze->marks.items[i];
        for (CellMask mask = source.mask; mask != 0; mask &= mask - 1) {
            const MazeCell position =
                index_to_position(maze, get_lowest_cell_index(source.word_index, mask));
            if (!rect_contains(rect, position)) {
                continue;
            }
            const size_t cell_index = get_cell_index(part, (size_t)position.row - rect.top,
                                                     (size_t)position.col - rect.left);
            Mark mark = source;
            mark.word_index = (uint32_t)(cell_index / WORD_BITS);
            mark.mask = get_cell_bit_mask(cell_index);
            if (!maze_insert_mark(&part->marks, mark)) {
                return false;
            }
        }
    }
    return true;
}

Maze *maze_crop_grid(const Maze *maze, Rect rect)
{
    Maze *part = maze_allocate_grid(rect_get_height(rect), rect_get_width(rect));
    if (part == NULL || !copy_marks_to_cropped_grid(maze, rect, part)) {
        maze_free(part);
        return NULL;
    }
    for (size_t row = 0; row < part->row_count; row++) {
        for (size_t column = 0; column < part->column_count; column++) {
            const size_t source_index = get_cell_index(maze, rect.top + row, rect.left + column);
            const CellMask is_open =
                bitmap_test(maze->open, source_index) &&
                (maze->interior == NULL || bitmap_test(maze->interior, source_index));
            part->open[get_row_first_word_index(part, row) + column / WORD_BITS] |=
                is_open << column % WORD_BITS;
        }
    }
    return part;
}

MazeStatus maze_from_cells(size_t rows, size_t cols, const unsigned char *cells, Maze **maze,
                           MazeError *error)
{
    *maze = NULL;
    clear_error(error);
    if (rows == 0 || cols == 0 || cells == NULL) {
        maze_set_input_error(
            error, NO_LOCATION,
            cells == NULL
                ? "maze_from_cells: cells must not be NULL"
                : FORMAT("maze_from_cells: size is %zu x %zu, expected at least 1 x 1", rows, cols),
            NO_HINT);
        return error->status;
    }
    if (!maze_check_grid_size(rows, cols, NO_LOCATION, error)) {
        return error->status;
    }
    *maze = maze_allocate_grid(rows, cols);
    for (size_t row = 0; *maze != NULL && row < rows; row++) {
        for (size_t word_column = 0; word_column < (*maze)->stride; word_column++) {
            (*maze)->open[get_row_first_word_index(*maze, row) + word_column] = mask_matching_bytes(
                (StringView){(const char *)cells + row * cols, cols}, word_column, 0);
        }
    }
    return set_ok_or_out_of_memory_status(*maze != NULL, error);
}

void maze_free(Maze *maze)
{
    if (maze != NULL) {
        free(maze->marks.items);
        free(maze->gaps.items);
        free(maze->interior);
        free(maze->open);
        free(maze);
    }
}

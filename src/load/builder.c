/* Packs rows of symbol ids into the bitmap, counts the symbols, and records the marks. */
#include "builder.h"

#include <stdlib.h>

#include "util/array.h"

/* ---- SWAR packing ----
 *
 * Nearly all of a large maze is one wall symbol and one open symbol, so eight bytes are tested and
 * packed at once. pack_word_and_record_symbols_and_marks() does the same one cell at a time, for
 * any symbols.
 *
 * Take '#' (0x23) and '.' (0x2e). The xor of a cell with '#' is 0 for a wall and 0x0d for an open
 * cell. The lowest bit of 0x0d distinguishes them, and becomes the cell's bit. Any other result is
 * a third symbol. */

/* Like SWAR_ONES and SWAR_GATHER_MULTIPLIER, for text such as "1,0,1,1,". */
#define SEPARATED_ONES UINT64_C(0x0001000100010001)
#define SEPARATED_GATHER_MULTIPLIER UINT64_C(0x0100020004000800)

/* An id of NUL matches nothing, because text contains no NUL. */
static inline SwarPacker make_swar_packer(char wall_id, char open_id, char separator)
{
    const CellMask difference = (unsigned char)(wall_id ^ open_id);
    /* The top bit ensures that there is a lowest bit even if both ids are NUL. */
    const size_t shift = get_lowest_cell_index(0, difference | NON_ASCII_BITS);
    const uint64_t ones = separator == '\0' ? SWAR_ONES : SEPARATED_ONES;
    const uint64_t gather =
        separator == '\0' ? SWAR_GATHER_MULTIPLIER : SEPARATED_GATHER_MULTIPLIER;
    const uint64_t one_wall = (unsigned char)wall_id | (uint64_t)separator << 8;
    return (SwarPacker){.all_walls = ones * one_wall,
                        .selector_bits = ones << shift,
                        .difference = difference >> shift,
                        .gather_multiplier = gather >> shift};
}

/* Packs up to WORD_BITS cells into *word. Returns false if `text` has a third symbol. */
static inline bool pack_word_swar(SwarPacker packer, StringView text, size_t bytes_per_cell,
                                  CellMask *word)
{
    CellMask open = 0;
    uint64_t mismatch_bits = 0;
    for (size_t offset = 0; offset < text.length; offset += 8) {
        const uint64_t differences = (swar_load(text.bytes + offset) ^ packer.all_walls) &
                                     swar_get_prefix_mask(text.length - offset);
        const uint64_t open_bits = differences & packer.selector_bits;
        mismatch_bits |= differences ^ (open_bits * packer.difference);
        open |= (CellMask)(open_bits * packer.gather_multiplier >> 56) << (offset / bytes_per_cell);
    }
    *word = open;
    return mismatch_bits == 0;
}

/* Packs the words of `row` from `word_column` on. Returns the column of the first word that has a
 * third symbol, or `stride`. */
static inline size_t pack_row_swar(SwarPacker packer, StringView row, size_t bytes_per_cell,
                                   CellMask *words, size_t word_column, size_t stride)
{
    const size_t bytes_per_word = WORD_BITS * bytes_per_cell;
    StringView rest = sv_remove_prefix(row, word_column * bytes_per_word);

    /* Full words have a constant length, so the compiler unrolls this loop. */
    while (rest.length >= bytes_per_word) {
        if (!pack_word_swar(packer, (StringView){rest.bytes, bytes_per_word}, bytes_per_cell,
                            words + word_column)) {
            return word_column;
        }
        rest = sv_remove_prefix(rest, bytes_per_word);
        word_column++;
    }
    while (word_column < stride &&
           pack_word_swar(packer, rest, bytes_per_cell, words + word_column)) {
        rest.length = 0;
        word_column++;
    }
    return word_column;
}

/* ---- Single rows ---- */

/* Returns the first word of the next row, or NULL if there is no memory. */
static CellMask *reserve_rows(GridBuilder *builder, size_t row_count)
{
    Maze *maze = builder->maze;
    const size_t word_count = bitmap_get_word_count(maze) + row_count * maze->stride;
    if (builder->word_capacity < word_count) {
        maze->open =
            maze_array_grow(maze->open, &builder->word_capacity, word_count, sizeof(CellMask));
    }
    if (builder->word_capacity < word_count) {
        maze_set_memory_error(builder->error);
        return NULL;
    }
    return maze->open + get_row_first_word_index(maze, maze->row_count);
}

/* SWAR packing does not count the dominant symbols, and the resolver must know which symbols occur
 * only once. So a symbol becomes dominant at its second occurrence. A required symbol never does,
 * because each occurrence needs a mark. */
static void count_symbol_and_update_dominant_ids(GridBuilder *builder, Symbol *symbol, size_t col)
{
    const Maze *maze = builder->maze;
    symbol->count++;
    if (maze->row_count == 0 || col == 0 || col + 1 == maze->column_count) {
        symbol->edge_count++;
    }
    if (symbol->count < 2 || symbol->is_required) {
        return;
    }
    if (symbol->role & ROLE_WALL) {
        builder->wall_id = symbol->id;
    } else if (symbol->role & ROLE_OPEN) {
        builder->open_id = symbol->id;
    }
}

static bool pack_word_and_record_symbols_and_marks(GridBuilder *builder, SourceSpan row,
                                                   size_t word_column)
{
    Maze *maze = builder->maze;
    const size_t word_index = get_row_first_word_index(maze, maze->row_count) + word_column;
    const size_t end_col = min_size((word_column + 1) * WORD_BITS, maze->column_count);
    CellMask open = 0;
    for (size_t col = word_column * WORD_BITS; col < end_col; col++) {
        const char *id = row.text.bytes + col;
        Symbol *symbol = get_symbol_by_id(builder->symbols, *id);
        if (symbol == NULL) {
            symbol = maze_intern_symbol(builder->symbols, (StringView){id, 1}, row, id);
        }
        count_symbol_and_update_dominant_ids(builder, symbol, col);
        if (!(symbol->role & ROLE_WALL)) {
            open |= get_cell_bit_mask(col);
        }
        if (!(symbol->role & ROLE_MARK) && !symbol->is_required) {
            continue;
        }
        const Mark mark = {.word_index = (uint32_t)word_index,
                           .mask = get_cell_bit_mask(col),
                           .symbol = *id,
                           .is_required = symbol->is_required && symbol->role != ROLE_WALL};
        if (!maze_insert_mark(&maze->marks, mark)) {
            return maze_set_memory_error(builder->error);
        }
    }
    maze->open[word_index] = open;
    return true;
}

bool maze_builder_add_row(GridBuilder *builder, SourceSpan row)
{
    Maze *maze = builder->maze;
    const SourceLocation location = AT_LINE(row.location.line);
    if (maze->row_count == 0) {
        maze->column_count = row.text.length;
        maze->stride = get_stride_for_width(maze->column_count);
    }
    if (row.text.length != maze->column_count) {
        return maze_set_input_error(
            builder->error, location,
            FORMAT("row has %zu cell%s, but the %s %zu", row.text.length,
                   get_plural_suffix(row.text.length),
                   maze->row_count == 1 ? "row above has" : "rows above have", maze->column_count),
            "fix it, or remove a line that is not part of the grid");
    }
    CellMask *words = reserve_rows(builder, 1);
    if (words == NULL ||
        !maze_check_grid_size(maze->row_count + 1, maze->column_count, location, builder->error)) {
        return false;
    }

    const size_t stride = maze->stride;
    for (size_t word_column = 0; word_column < stride; word_column++) {
        word_column = pack_row_swar(builder->packer, row.text, 1, words, word_column, stride);
        if (word_column == stride) {
            break;
        }
        if (!pack_word_and_record_symbols_and_marks(builder, row, word_column)) {
            return false;
        }
        builder->packer = make_swar_packer(builder->wall_id, builder->open_id, '\0');
    }
    maze->row_count++;
    return true;
}

bool maze_builder_add_space_rows(GridBuilder *builder, size_t row_count, size_t width, size_t line)
{
    if (row_count == 0) {
        return true;
    }
    char *spaces = malloc(width + INPUT_PADDING);
    if (spaces == NULL) {
        return maze_set_memory_error(builder->error);
    }
    memset(spaces, ' ', width + INPUT_PADDING);
    bool ok = true;
    for (size_t i = 0; ok && i < row_count; i++) {
        ok = maze_builder_add_row(builder, (SourceSpan){{spaces, width}, AT_LINE(line)});
    }
    free(spaces);
    return ok;
}

/* ---- Plain rows, packed directly from the input buffer ---- */

/* Packs up to `max_count` consecutive lines as long as `line`, and returns how many. */
static inline size_t pack_lines_swar(SwarPacker packer, StringView line, size_t max_count,
                                     size_t bytes_per_cell, CellMask *words, size_t stride)
{
    size_t count = 0;
    while (count < max_count && line.bytes[line.length] == '\n' &&
           pack_row_swar(packer, line, bytes_per_cell, words, 0, stride) == stride) {
        line.bytes += line.length + 1;
        words += stride;
        count++;
    }
    return count;
}

bool maze_builder_pack_two_symbol_input_rows(GridBuilder *builder, Input *input, size_t line_length,
                                             char separator)
{
    Maze *maze = builder->maze;

    /* An assigned id does not occur in the input, and a space there may be indentation. */
    const bool can_match_input = char_is_ascii(builder->wall_id) &&
                                 char_is_ascii(builder->open_id) && builder->open_id != ' ';
    const size_t cell_count = separator == '\0' ? line_length : (line_length + 1) / 2;
    const size_t max_count = input->buffered.length / (line_length + 1);

    /* Near the limit, rows are added singly, so that the error has the right line. */
    if (!can_match_input || cell_count != maze->column_count ||
        maze->row_count + max_count > MAX_ROWS) {
        return true;
    }
    CellMask *words = reserve_rows(builder, max_count);
    if (words == NULL) {
        return false;
    }

    /* A constant bytes_per_cell in each call lets the compiler specialize the loop. */
    const SwarPacker packer = make_swar_packer(builder->wall_id, builder->open_id, separator);
    const StringView line = {input->buffered.bytes, line_length};
    const size_t count = separator == '\0'
                             ? pack_lines_swar(packer, line, max_count, 1, words, maze->stride)
                             : pack_lines_swar(packer, line, max_count, 2, words, maze->stride);
    maze->row_count += count;
    input_skip_lines(input, count * (line_length + 1), count);
    return maze_check_grid_size(maze->row_count, maze->column_count,
                                AT_LINE(input->location.line - 1), builder->error);
}

void maze_builder_clear_padding_rows(GridBuilder *builder)
{
    Maze *maze = builder->maze;
    const size_t row_size = maze->stride * sizeof(CellMask);
    memset(maze->open, 0, PADDING_ROWS_ABOVE * row_size);
    memset(maze->open + get_row_first_word_index(maze, maze->row_count), 0,
           PADDING_ROWS_BELOW * row_size);
}

/* The input of a solver: a maze with its move rules and resolved endpoints. Cell indices and moves
 * are physical. */
#ifndef MAZE_ENDPOINTS_H
#define MAZE_ENDPOINTS_H

#include "coords.h"
#include "moves.h"

typedef struct {
    const Maze *maze;
    MoveRules moves;
    const CellMask *open; /* bitmap of the cells that a route may use */
    CellMask *interior;   /* the open cells inside an image's frame; NULL until needed */

    size_t start;
    CellMask *exits;          /* bitmap */
    WordIndexList exit_words; /* the indices of the nonzero words of `exits` */
    size_t exit_count;
    size_t first_exit;                /* the lowest cell index in `exits` */
    bool is_explicit[ENDPOINT_COUNT]; /* set by an option or a mark, not by default */

    /* The marks that are an endpoint, cached so that repeated searches do not scan the others. */
    MarkList endpoint_marks;
} Problem;

/* Resolves the start and the exits. Each comes from `options`, else from the maze's marks, else
 * from the defaults. *problem must be zeroed except for `maze` and `moves`, or left from an earlier
 * call. The caller calls maze_problem_free() even if this fails. */
bool maze_resolve_endpoints(Problem *problem, const MazeOptions *options, MazeError *error);
void maze_problem_free(Problem *problem);

/* Returns one word of the `exits` bitmap. Words before the first exit are not read, so on a large
 * maze most pages of the bitmap are never mapped. */
static inline CellMask get_exit_bitmap_word(const Problem *problem, size_t word_index)
{
    return word_index < problem->first_exit / WORD_BITS ? 0 : problem->exits[word_index];
}

static inline bool is_exit_cell(const Problem *problem, size_t cell_index)
{
    return get_exit_bitmap_word(problem, cell_index / WORD_BITS) & get_cell_bit_mask(cell_index);
}

/* Returns the index of the cell after one logical move, or 0 if the move is illegal. In a maze of
 * rooms, the move crosses the doorway into the next room. */
static inline size_t apply_logical_move(const Problem *problem, size_t cell_index,
                                        MazeDirection direction)
{
    const size_t next = get_neighbor_index(&problem->moves, cell_index, direction);
    if (!bitmap_test(problem->open, next) ||
        is_forbidden_corner_cut(&problem->moves, cell_index, direction)) {
        return 0;
    }
    if (!problem->maze->has_rooms) {
        return next;
    }
    const size_t room = get_neighbor_index(&problem->moves, next, direction);
    return bitmap_test(problem->open, room) ? room : 0;
}

#endif

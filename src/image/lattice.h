/* The lattice of an image: the rooms or blocks that are its maze's cells. */
#ifndef MAZE_IMAGE_LATTICE_H
#define MAZE_IMAGE_LATTICE_H

#include "bitmap.h"

typedef struct {
    Maze *cells;                       /* NULL if the image has no lattice */
    RangeList row_bands, column_bands; /* the pixels of each row and column of `cells` */
} Lattice;

/* Looks for a lattice within `pixels->frame`. Returns false if allocation fails. `lattice` must be
 * zeroed, and must be freed whatever the result. */
bool maze_detect_lattice(const Maze *pixels, bool is_bilevel, Lattice *lattice);
/* Returns the index of the block or room that is nearest to `pixel`. */
size_t maze_lattice_find_cell_nearest_pixel(const Lattice *lattice, MazeCell pixel);
void maze_lattice_free(Lattice *lattice);

#endif

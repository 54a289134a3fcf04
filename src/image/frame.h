/* The frame of an image, which separates the maze from its margin, and the gaps in it. */
#ifndef MAZE_IMAGE_FRAME_H
#define MAZE_IMAGE_FRAME_H

#include "grid.h"

typedef enum {
    FRAME_NONE,
    FRAME_RECTANGULAR,
    FRAME_IRREGULAR /* any other convex shape, or a rectangle with ragged sides */
} FrameShape;

typedef enum {
    PAGE_BORDER_NONE,
    PAGE_BORDER_ERASED,
    PAGE_BORDER_AMBIGUOUS /* it may be the outer wall, and is kept */
} PageBorder;

/* All three return false if allocation fails. */
/* Erases a closed rectangle that surrounds a framed maze and does not touch it. */
bool maze_erase_page_border(Maze *maze, bool is_bilevel, PageBorder *border);
/* Sets *shape, and the maze's `frame`, `has_margin`, `is_unframed` and `interior`. */
bool maze_detect_frame(Maze *maze, bool is_bilevel, FrameShape *shape);
/* Sets the maze's `gaps`: the connected groups of open cells on the boundary of the interior. */
bool maze_build_frame_gap_list(Maze *maze);

#endif

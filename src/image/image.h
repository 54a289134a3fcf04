/* Loading a maze from a PNG or Netpbm image. */
#ifndef MAZE_IMAGE_H
#define MAZE_IMAGE_H

#include "grid.h"
#include "util/input.h"

typedef struct {
    const MazeSyntax *syntax; /* not NULL */
    /* Dark pixels have the symbol '1' and light pixels '0'. These are the roles of the two symbols
     * under MazeSyntax.walls and open_values. */
    bool is_dark_open, is_light_open;
} ImageOptions;

bool maze_has_image_signature(StringView prefix);
/* Fills the empty `maze` from the image that `input` has begun to buffer, including its frame and
 * its marks. The caller frees the maze, also after a failure. */
bool maze_read_image(Input *input, const ImageOptions *options, Maze *maze, MazeError *error);

#endif

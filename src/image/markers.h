/* Markers: small areas of saturated color that show the endpoints. */
#ifndef MAZE_IMAGE_MARKERS_H
#define MAZE_IMAGE_MARKERS_H

#include "threshold.h"

enum {
    MAX_STORED_MARKERS = 100
};

/* Why the pixels around a marker do not show the maze. */
typedef enum {
    MARKER_INTACT,
    MARKER_ENCLOSED,     /* its own blurred edge seals it off */
    MARKER_ACROSS_WALL,  /* it hides a part of a wall */
    MARKER_ON_DARK_IMAGE /* all markers lie on dark pixels, so the walls may be the light ones */
} MarkerDefect;

typedef struct {
    Hue hue;
    MarkerDefect defect;
    Rect bounds;
    MazeCell center;     /* the marker's pixel that is nearest to its centroid */
    size_t blended_area; /* in pixels, including its blended edge; 0 in an image of flat colors */
} Marker;

typedef struct {
    Marker *items; /* ordered by hue, then in reading order */
    size_t count, capacity;
    size_t total_count; /* including those beyond MAX_STORED_MARKERS */
    /* A hue that covers too large an area for a marker, and is neither the frame's nor light enough
     * for a background: a drawn route or inner walls. HUE_COUNT if there is none. */
    Hue ambiguous_hue;
    CellMask *pixels; /* a bitmap of the pixels of all markers; NULL if there are none */
} MarkerList;

extern const char *const maze_hue_names[HUE_COUNT];

/* Finds the markers of a color image, whose bitmap must be clear. Opens their pixels in the bitmap,
 * and removes them from `histogram`. `is_inverted` says that the lumas have been complemented.
 * Returns false if allocation fails. */
bool maze_extract_markers(const Raster *raster, bool is_inverted, Histogram *histogram,
                          MarkerList *markers);

/* Sets MARKER_ENCLOSED after thresholding. The edge of a small marker may have become wall, which
 * would falsely leave no route. Returns false if allocation fails. */
bool maze_flag_markers_enclosed_by_walls(const Maze *maze, MarkerList *markers);
/* Sets MARKER_ON_DARK_IMAGE after thresholding, in an image of flat colors. In any other, a
 * marker's own edge may be wall, and a marker on a dark background is MARKER_ENCLOSED. */
void maze_flag_markers_on_dark_background(const Maze *maze, MarkerList *markers);
/* Sets MARKER_ACROSS_WALL. The frame must be known: a marker may hide a part of it. */
void maze_flag_markers_covering_walls(const Maze *maze, MarkerList *markers);

#endif

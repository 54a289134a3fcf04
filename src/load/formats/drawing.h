/* The row format in which a cell is identified by its column, and a space is a cell. */
#ifndef MAZE_DRAWING_H
#define MAZE_DRAWING_H

#include "load/row_reader.h"

void maze_read_drawing(RowReader *rows);

#endif

/* The row format with thin walls between rooms, such as +--+--+. */
#ifndef MAZE_THIN_WALL_H
#define MAZE_THIN_WALL_H

#include "load/row_reader.h"

void maze_read_thin_wall_drawing(RowReader *reader);

#endif

/* The row formats in which whitespace is not a cell. */
#ifndef MAZE_TABLE_H
#define MAZE_TABLE_H

#include "load/row_reader.h"

/* Reads rows such as 1011 or #.## */
void maze_read_packed_rows(RowReader *reader);

/* Reads rows such as 1,0,1,1, with optional labels. */
void maze_read_table(RowReader *reader);

#endif

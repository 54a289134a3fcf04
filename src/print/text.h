/* The output formats that are lines of text: numbers, routes, verdicts, traces and diagnoses. */
#ifndef MAZE_TEXT_H
#define MAZE_TEXT_H

#include "context.h"

bool maze_print_length(PrintContext *context);
bool maze_print_moves(PrintContext *context);
bool maze_print_route_cells(PrintContext *context);
bool maze_print_routes(PrintContext *context);
bool maze_print_shortest_route_count(PrintContext *context);
bool maze_print_verdict(PrintContext *context);
bool maze_print_distance_table(PrintContext *context);
bool maze_print_trace(PrintContext *context);
bool maze_print_failure_diagnosis(PrintContext *context);

/* Indexed by MazeGrade and by MazeEvent. */
extern const char *const maze_grade_names[];
extern const char *const maze_event_names[];

#endif

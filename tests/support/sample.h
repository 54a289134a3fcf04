/* Random mazes with several exits, a random movement rule and a random direction order. */
#ifndef TEST_SAMPLE_H
#define TEST_SAMPLE_H

#include "harness.h"
#include "reference.h"

typedef struct {
    TestMaze test_maze;
    BfsResult bfs;
    int order[8];
    char order_option[64];
} Sample;

void for_each_sample(int count, int max_rows, int max_columns, void (*check)(const Sample *));

/* Returns the standard output for the sample, with its --order appended to `arguments`. */
const char *run_cli_with_sample(const char *arguments, const Sample *sample);

#endif

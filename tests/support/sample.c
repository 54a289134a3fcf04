#include "sample.h"

static void shuffle_order(Sample *sample, Random *random)
{
    const int count = get_direction_count(&sample->test_maze);
    String option = {0};
    for (int i = 0; i < count; i++) {
        const int other = get_random_below(random, i + 1);
        sample->order[i] = sample->order[other];
        sample->order[other] = i;
    }
    for (int i = 0; i < count; i++) {
        string_append(&option, "%s%s", i == 0 ? "" : ",", test_directions[sample->order[i]].name);
    }
    snprintf(sample->order_option, sizeof sample->order_option, "--order %s", option.text);
    string_free(&option);
}

void for_each_sample(int count, int max_rows, int max_columns, void (*check)(const Sample *))
{
    Random random = {(uint64_t)count + (uint64_t)max_columns};
    for (int i = 0; i < count; i++) {
        Sample sample = {.test_maze = generate_random_maze(&random, max_rows, max_columns)};
        sample.bfs = reference_bfs(&sample.test_maze, true);
        shuffle_order(&sample, &random);
        check(&sample);
        free_bfs_result(&sample.bfs);
        free_test_maze(&sample.test_maze);
    }
}

const char *run_cli_with_sample(const char *arguments, const Sample *sample)
{
    char all[128];
    snprintf(all, sizeof all, "%s %s", arguments, sample->order_option);
    return run_cli_with_maze(all, &sample->test_maze).out;
}

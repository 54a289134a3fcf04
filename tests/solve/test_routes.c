/* Route enumeration and counting, compared with brute-force references. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "sample.h"

enum {
    ROUTE_LIMIT = 200
};

typedef struct {
    const Sample *sample;
    bool is_shortest_only;
    bool *on_route;
    String moves, routes;
    int count;
} Enumeration;

static void enumerate_routes(Enumeration *enumeration, int cell)
{
    const TestMaze *test_maze = &enumeration->sample->test_maze;
    const int *steps = enumeration->sample->bfs.steps;
    const size_t length = enumeration->moves.length;
    if (test_maze->cells[cell] == EXIT) {
        if (!enumeration->is_shortest_only || steps[cell] == steps[enumeration->sample->bfs.exit]) {
            string_append(&enumeration->routes, "%s\n", enumeration->moves.text);
            enumeration->count++;
        }
        return;
    }
    enumeration->on_route[cell] = true;
    for (int i = 0; i < get_direction_count(test_maze) && enumeration->count < ROUTE_LIMIT; i++) {
        const int next = reference_apply_move(test_maze, cell, enumeration->sample->order[i]);
        if (next != 0 && !enumeration->on_route[next] &&
            (!enumeration->is_shortest_only || steps[next] == steps[cell] + 1)) {
            string_append(&enumeration->moves, "%s%s",
                          length > 0 && test_maze->rule != STRAIGHT ? " " : "",
                          test_directions[enumeration->sample->order[i]].name);
            enumerate_routes(enumeration, next);
            enumeration->moves.length = length;
        }
    }
    enumeration->on_route[cell] = false;
}

static void check_routes(const Sample *sample, bool is_shortest_only)
{
    Enumeration enumeration = {
        .sample = sample,
        .is_shortest_only = is_shortest_only,
        .on_route =
            allocate_or_abort((size_t)get_padded_cell_count(&sample->test_maze), sizeof(bool))};
    if (sample->bfs.exit == 0) {
        string_append(&enumeration.routes, "none\n");
    } else {
        enumerate_routes(&enumeration, sample->test_maze.start);
    }
    assert_string_equal(run_cli_with_sample(is_shortest_only ? "-f routes --limit 200"
                                                             : "-s stack -f routes --limit 200",
                                            sample),
                        enumeration.routes.text);
    if (is_shortest_only) {
        enumeration.routes.text[strcspn(enumeration.routes.text, "\n") + 1] = '\0';
        assert_string_equal(run_cli_with_sample("-f moves", sample), enumeration.routes.text);
    }
    string_free(&enumeration.moves);
    string_free(&enumeration.routes);
    free(enumeration.on_route);
}

static void check_shortest_routes(const Sample *sample)
{
    check_routes(sample, true);
}

static void check_all_routes(const Sample *sample)
{
    check_routes(sample, false);
}

TEST(shortest_routes_follow_direction_order)
{
    for_each_sample(3000, 8, 9, check_shortest_routes);
}

TEST(simple_routes_follow_direction_order)
{
    for_each_sample(3000, 4, 5, check_all_routes);
}

/* Saturates at UINT64_MAX, as the product does. No sample has exactly that count. */
static uint64_t add_saturating(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

static void check_route_count(const Sample *sample)
{
    const TestMaze *test_maze = &sample->test_maze;
    const BfsResult *bfs = &sample->bfs;
    uint64_t *routes = allocate_or_abort((size_t)get_padded_cell_count(test_maze), sizeof *routes);
    uint64_t total = 0;
    routes[test_maze->start] = 1;
    for (int i = 0; i < bfs->reached_count; i++) {
        const int cell = bfs->order[i];
        const bool exit = test_maze->cells[cell] == EXIT;
        total = add_saturating(
            total, exit && bfs->steps[cell] == bfs->steps[bfs->exit] ? routes[cell] : 0);
        for (int direction = 0; direction < 8 && !exit; direction++) {
            const int next = reference_apply_move(test_maze, cell, direction);
            routes[next] = add_saturating(routes[next],
                                          bfs->steps[next] > bfs->steps[cell] ? routes[cell] : 0);
        }
    }
    char expected[32];
    snprintf(expected, sizeof expected, "%s%" PRIu64 "\n", total == UINT64_MAX ? ">" : "", total);
    assert_string_equal(run_cli_with_maze("-f count", test_maze).out, expected);
    assert_int_equal(run_cli_with_maze("--unique -q", test_maze).status, total != 1);
    assert_int_equal(run_cli_with_maze("--unique -q -s stack", test_maze).status, total != 1);
    free(routes);
}

TEST(count_and_unique_match_reference_count)
{
    for_each_sample(2000, 10, 10, check_route_count);
    for_each_sample(600, 60, 120, check_route_count);
}

TEST(simple_routes_skip_dead_end_region)
{
    TestMaze test_maze = create_test_maze(40, 40);
    for (int row = 0; row < 40; row++) {
        memset(test_maze.cells + get_test_cell_index(&test_maze, row, 0), OPEN, 40);
        test_maze.cells[get_test_cell_index(&test_maze, row, 1)] = row == 0 ? OPEN : WALL;
    }
    test_maze.start = get_test_cell_index(&test_maze, 0, 0);
    test_maze.cells[get_test_cell_index(&test_maze, 3, 0)] = EXIT;
    assert_string_equal(run_cli_with_maze("-s stack --order RDLU -f routes", &test_maze).out,
                        "DDD\n");
    free_test_maze(&test_maze);
}

TEST(limit_notice_appears_only_if_truncated)
{
    const CliResult truncated = run_cli("-f routes --limit 1", "S0\n0E\n");
    assert_string_equal(truncated.out, "DR\n");
    assert_contains(truncated.err, "--limit");
    assert_string_equal(run_cli("-f routes --limit 2", "S0\n0E\n").err, "");
}

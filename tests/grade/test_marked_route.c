/* Whether marked cells form a route. */
#include "verdict_assertions.h"

#define FLOOD_FILL "unclear: the marks are a flood fill"

TEST(start_on_exit_allows_no_other_mark)
{
    write_file("maze", RING);
    assert_cli_output("--exit 0,0 --check - maze", "*00\n010\n000\n", 0, "optimal: 0 moves\n");
    assert_contains(
        run_cli("--exit 0,0 --check - maze", "***\n010\n000\n").out,
        "invalid: the mark at (0,1) is not joined to the start, or lies beyond the exit");
}

TEST(marks_must_join_endpoints_without_dead_end)
{
    static const char *const cases[][2] = {
        {"0***\n010*\n000*\n0110\n", "optimal: 6 moves"},
        {"The maze:\n2000\n0100\n0000\n0113\nSolved:\n2222\n0102\n0002\n0112\nDone.\n",
         "optimal: 6 moves"},
        {"[[2,2,2,2],[0,1,0,2],[0,0,0,2],[0,1,1,2]]", "optimal: 6 moves"},
        {"2 0 2 2\n2 1 2 2\n2 2 2 2\n0 1 1 2\n", "valid: 10 moves, the shortest takes 6"},
        {"2000\n2100\n2222\n0112\n2222\n0122\n0022\n0112\n",
         "valid: 8 moves, the shortest takes 6"},
        {"2222\n0122\n0002\n0112\n", "invalid: no route visits just the cells that are marked"},
        {"2222\n2122\n2222\n2112\n",
         "valid: 10 moves and the dead ends of backtracking, the shortest takes 6"},
        {"2222\n2102\n0002\n0112\n", "invalid: the mark at (1,0) is a dead end"},
        {"2222\n0102\n0002\n2112\n", "invalid: the mark at (3,0) is not joined to the start"},
        {"2222\n0100\n0002\n0112\n", "invalid: the marks do not join the start to an exit"},
        {"2200\n0200\n0222\n0112\n", "invalid: the mark at (1,1) is on a wall"},
        {"2222\n0112\n0002\n0112\n",
         "unclear: the grid has a wall at (1,2), where the maze is open"},
        {"2222\n0102\n0002\n", "unclear: found no route and no claim in '2222'"},
        {"2222\n0102\n0002\n0112\nRRRDDD\n", "optimal: 6 moves"},
        {"2222\n0102\n0002\n0112\nRRR\n", "optimal: 6 moves"},
        {"2222\n0102\n0002\n0112\nRRRDD\n", MAY_BE_ROUTE "the route stops at (2,3)"},
        {"2222\n0102\n0002\n0112\nPath: RRRDD\n", MAY_BE_ROUTE "the route stops at (2,3)"},
        {"2222\n0102\n0002\n0112\nTurn left at the end. Length: 7\n", "optimal: 6 moves"},
        {"2222\n0102\n0002\n0112\nLength: 9\n", "invalid: the length is given as 9"},
    };
    write_file("maze", "S000\n0100\n0000\n011E\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(run_cli("--check - maze", cases[i][0]).out, cases[i][1]);
    }
}

TEST(marking_every_open_cell_fails)
{
    ASSERT_VERDICTS("", RING, {"222\n212\n222\n", FLOOD_FILL});
    ASSERT_VERDICTS("--order DLRU", RING,
                    {"222\n212\n222\n", "invalid: every open cell is marked\n"});
    ASSERT_VERDICTS("", "ESE\n", {"222\n", "invalid: the mark at (0,2) is on a second exit\n"});
}

TEST(marks_must_follow_legal_moves)
{
    write_file("maze", "S0E00\n11010\n00000\n");
    assert_contains(run_cli("--check - maze", "22222\n11212\n00222\n").out,
                    "(0,3) is not joined to the start, or lies beyond the exit");
    write_file("maze", "00S0\n0000\n000E\n");
    assert_contains(run_cli("--diagonal=strict --check - maze", "0020\n0220\n0002\n").out,
                    "valid: 3 moves");
}

enum {
    FIELD_ROWS = 4,
    FIELD_COLUMNS = 4,
    FIELD_CELLS = FIELD_ROWS * FIELD_COLUMNS
};

/* Sets is_route[mask] for the cell mask of every path from `cell` to the last cell of an open grid.
 */
static void record_routes(int cell, unsigned visited, bool *is_route)
{
    const int column = cell % FIELD_COLUMNS;
    const int next[] = {cell - FIELD_COLUMNS, cell + FIELD_COLUMNS, column > 0 ? cell - 1 : -1,
                        column < FIELD_COLUMNS - 1 ? cell + 1 : -1};
    visited |= 1U << cell;
    if (cell == FIELD_CELLS - 1) {
        is_route[visited] = true;
        return;
    }
    for (size_t i = 0; i < COUNT_OF(next); i++) {
        if (next[i] >= 0 && next[i] < FIELD_CELLS && !(visited >> next[i] & 1)) {
            record_routes(next[i], visited, is_route);
        }
    }
}

TEST(only_routes_pass_among_all_markings_of_open_grid)
{
    static bool is_route[1 << FIELD_CELLS];
    record_routes(0, 0, is_route);
    write_file("maze", "S000\n0000\n0000\n000E\n");
    for (unsigned marks = 1U << (FIELD_CELLS - 1) | 1; marks < 1U << FIELD_CELLS; marks += 2) {
        String answer = {0};
        for (int cell = 0; cell < FIELD_CELLS; cell++) {
            string_append(&answer, "%c%s", marks >> cell & 1 ? '*' : '0',
                          cell % FIELD_COLUMNS == FIELD_COLUMNS - 1 ? "\n" : "");
        }
        const CliResult result = run_cli("--check - maze", answer.text);
        if ((result.status == 0) != is_route[marks] && !strstr(result.out, "backtracking")) {
            fail_msg("%sactual: %s", answer.text, result.out);
        }
        string_free(&answer);
    }
}

TEST(strict_diagonals_do_not_join_marks_across_corner)
{
    write_file("stub", "22220\n12122\n");
    assert_contains(run_cli("--diagonal --check stub", "S0000\n1010E\n").out, "valid: 6 moves");
    assert_contains(run_cli("--diagonal=strict --check stub", "S0000\n1010E\n").out,
                    "(1,1) is a dead end");
}

TEST(flood_fill_is_unclear_and_names_reach_format)
{
    const char *maze = "S0E00\n01111\n00100\n";
    ASSERT_VERDICTS("", maze, {"22200\n21111\n22100\n", "valid: 2 moves and the dead ends"});
    ASSERT_VERDICTS("--order RDLU", maze, {"22200\n21111\n22100\n", FLOOD_FILL},
                    {"22222\n21111\n22100\n", "-f reach\n"}, {"xxxxx\nx####\nxx#..\n", FLOOD_FILL},
                    {"22220\n21111\n22100\n", "invalid: the mark at (0,3)"},
                    {"22222\n21111\n22122\n", "invalid: the mark at (0,3)"});
    ASSERT_VERDICTS("", BLOCKED, {"Done:\n221\n211\n100\n", FLOOD_FILL},
                    {"221\n211\n100\nNo path", NO_ROUTE});
}

TEST(backtracking_in_another_order_gets_order_hint)
{
    const char *maze = "00S00\n01010\n11E11\n";
    const char *answer = "00222\n01212\n11211\n";
    ASSERT_VERDICTS("", maze,
                    {answer, "invalid: the mark at (1,4) is a dead end; backtracking marks these "
                             "cells under --order R"},
                    {"00220\n01210\n11211\n", "invalid: the mark at (0,3) is a dead end\n"});
    char options[sizeof "--order RDLU"];
    snprintf(options, sizeof options, "%s", strstr(get_verdict(maze, answer), "--order"));
    ASSERT_VERDICTS(options, maze, {answer, "valid: 2 moves and the dead ends of backtracking"});
}

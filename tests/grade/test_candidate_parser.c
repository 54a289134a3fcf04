/* How moves and cells are joined into candidates. */
#include "verdict_assertions.h"

#define MISTYPED "a word has one letter that is not a move"
#define COUNTS "numbers stand beside the moves"
#define CONFLICT "a direction word does not agree with the cells"

TEST(unknown_word_in_move_list_is_unclear)
{
    ASSERT_VERDICTS("", RING,
                    {"right, right, down, down, forward", "a word in the list is not a move"},
                    {"right, right, jump, down, down", "a word in the list is not a move"},
                    {"right -> right -> down -> down -> exit", OPTIMAL});
}

TEST(mistyped_moves_after_route_are_unclear)
{
    ASSERT_VERDICTS("", RING, {"Path: RRDD\nPath: RRDDX", MISTYPED},
                    {"RRDD\nNo, it is DXRR.", MISTYPED}, {"Path: rrdd\nBetter: rrxd", MISTYPED},
                    {"EESS\nEESD", MISTYPED}, {"Path: RXDD", MISTYPED},
                    {"Tried: RXDD\nPath: RRDD", OPTIMAL},
                    {"We need one rule.\nPath: RRDD", OPTIMAL}, {"RUN 1\nPath: RRDD", OPTIMAL},
                    {"SEED: 7\nPath: RRDD", OPTIMAL}, {"SUCCESS\nPath: RRDD", OPTIMAL});
    ASSERT_VERDICTS("", BLOCKED, {"Path: NULL", NO_ROUTE});
}

TEST(consecutive_steps_form_one_candidate)
{
    ASSERT_VERDICTS("", RING, {"Step 1: R\n(turning)\nStep 2: R\nStep 3: D\nStep 4: D", OPTIMAL},
                    {"First go right.\nWalk right.\nTurn down.\nFinally go down.", OPTIMAL},
                    {"Move: right\nMove: right\nMove: down\nMove: down", OPTIMAL},
                    {"1: (0,0)\n2: (0,1)\n3: (0,2)\n4: (1,2)\n5: (2,2)\n6: (7,7)",
                     "invalid: move 5 from (2,2)"},
                    {"at (0,0)\nat (0,1)\nat (0,2)\nat (1,2)\nat (2,2)\nat (7,7)",
                     MAY_BE_ROUTE "move 5 from (2,2)"},
                    {"From (0,0) to (0,1), next (0,2), later (1,2), finally (2,2)", OPTIMAL},
                    {"Found: (0,0), (0,1),\n(0,2), (1,2), (2,2)", OPTIMAL},
                    {"(0,0)->(0,1)\n(0,1)->(0,2)\n(0,2)->(1,2)\n(1,2)->(2,2) (2,2)", OPTIMAL},
                    {"R<R>D<D>", OPTIMAL}, {"right-right-down-down", OPTIMAL},
                    {"The path RRDD is the shortest", OPTIMAL}, {"RRDD\nEESS", OPTIMAL},
                    {"RRD S", "the moves mix two notations"});
}

TEST(numbers_next_to_moves_must_be_indices_or_length)
{
    ASSERT_VERDICTS(
        "", RING, {"1 right\n2 right\n3 down\n4 down", OPTIMAL},
        {"Step 0 R, step 1 R, step 2 D, step 3 D", OPTIMAL},
        {"right, right, down, down, 4 moves", OPTIMAL}, {"RRDD (4)", OPTIMAL},
        {"RRDD in about 3 ms", OPTIMAL}, {"1 right\n2 down", MAY_BE_ROUTE HITS_WALL},
        {"2 right\n3 right\n4 down\n5 down", COUNTS}, {"right, right, 3 down, down", COUNTS},
        {"right (3), right, down, down", COUNTS}, {"right, right, down, down 4 steps", COUNTS},
        {"right twice, right, down, down", COUNTS}, {"R2 D2", COUNTS}, {"2 RRDD", COUNTS});
}

TEST(malformed_cell_in_list_is_unclear)
{
    const char *unreadable = "a cell cannot be read";
    ASSERT_VERDICTS("", RING, {"(0,0) (0,1) (-1.5,7) (0,2) (1,2) (2,2)", unreadable},
                    {"(?,3) " CELLS, unreadable}, {"0,0\n0,1\n0,2\n1,2\n2,2\n2.5,2\n", unreadable},
                    {CELLS "\n(3,)", unreadable},
                    {"(0,0) 5,5) (0,1) (0,2) (1,2) (2,2)", unreadable},
                    {"0 0\n0 1\n0.5 7\n0 2\n1 2\n2 2\n", unreadable},
                    {"0,0 0,18446744073709551617", unreadable},
                    {CELLS " (4 moves, 5 cells)\nscores (1, 2, 3, 4)", OPTIMAL},
                    {"(0.0, 0.0) (0, 1.0e+00) (0,2) (1,2) (2,2)", OPTIMAL});
}

TEST(paired_bare_numbers_are_cells)
{
    ASSERT_VERDICTS("", RING, {"0-0 0-1 0-2 1-2 2-2 (4)", OPTIMAL},
                    {"0,0\n0,1\n0,2\n1,2\n2,2\nTime taken\n7,7\n", OPTIMAL},
                    {"0,0\n0,1\n0,2\n1,2\n2,2\n3 4 5\n", OPTIMAL},
                    {"col 0 row 0\ncol 1 row 0\ncol 1 row 1\n", "invalid: " HITS_WALL},
                    {"RRDD\ntook 1 of 20 tries and 3 of 40 nodes", OPTIMAL},
                    {"0,0 0,1 1,1", "invalid: " HITS_WALL}, {"0 0 0 1 1 1", MAY_BE_ROUTE HITS_WALL},
                    {"7,7 9,9 5,5", MAY_BE_ROUTE "the route begins at (7,7)"});
}

TEST(row_and_col_keys_override_order_but_x_and_y_do_not)
{
    ASSERT_VERDICTS("", "S0E\n",
                    {"{col: 0, row: 0} {col: 1, row: 0} {col: 2, row: 0}", "optimal: 2 moves"},
                    {"{x: 0, y: 0} {x: 0, y: 1} {x: 0, y: 2}", "optimal: 2 moves"},
                    {"{x: 0, y: 0} {x: 1, y: 0} {x: 2, y: 0}", "try --answer-coords xy0"});
}

TEST(out_of_range_coordinate_is_malformed)
{
    assert_contains(get_verdict(RING, "Path: (0,0) (0,9999999999999)"), "a cell cannot be read");
}

TEST(list_from_start_begins_new_candidate)
{
    ASSERT_VERDICTS(
        "", RING, {"(0,0) (0,1)\n(0,0) (0,1) (0,2)\n" CELLS, OPTIMAL},
        {"R\nRR\nRRD\nRRDD", OPTIMAL}, {"RD\n=> RRDD", OPTIMAL},
        {"(2,2) - (2,1)\n(1,0) - (0,0)\n" CELLS, OPTIMAL},
        {"1. Walk down\nPath:\n1. Walk right\n2. Walk right\n3. Walk down\n4. Walk down", OPTIMAL},
        {"Try (2,0) (2,1).\nPath:\n(2,2)\n(1,2)\n(0,2)\n(0,1)\n(0,0)", OPTIMAL},
        {"(0,0) (1,0) (2,0); " CELLS, OPTIMAL}, {"| (0,0) (1,0) (2,0) |\n| " CELLS " |", OPTIMAL},
        {"0 0\n1 0\n2 0\n0 0\n0 1\n0 2\n1 2\n2 2\n", OPTIMAL},
        {"down\ndown\n\nright\nright\ndown\ndown", OPTIMAL},
        {"1. Walk down\n2. Walk down\nStuck.\n1. Walk right\n2. Walk right\n3. Walk "
         "down\n4. Walk down",
         OPTIMAL},
        {"(0,0) (1,0)\n(2,2) (1,2) (0,2) (0,1) (0,0)", OPTIMAL},
        {"Walls: (2,0) (2,1)\n1. Go right to (0,1)\n2. Go right to (0,2)\n3. Go down "
         "to (1,2)\n4. Go down to (2,2)",
         OPTIMAL});
}

TEST(wrapped_list_is_one_candidate)
{
    ASSERT_VERDICTS(
        "", RING, {"RR\nDD", OPTIMAL}, {"RR\n\nD\nD", OPTIMAL},
        {"(0,0) (0,1)\n(0,2) (1,2)\n\n(2,2)", OPTIMAL},
        {"(0,0) (0,1) (0,2)\n1. (1,2)\n2. (2,2)", OPTIMAL},
        {"U ->\nR R D D", "invalid: move 1 (U)"}, {"U D,\nR R D D", "invalid: move 1 (U)"},
        {"(0,0)->(-1,0)\n(-1,0)->(0,0)\n(0,0)->(0,1)\n(0,1)->(0,2)\n(0,2)->(1,2)\n(1,2)->(2,2)",
         "invalid: move 1 (U)"},
        {"RD\nRD", "invalid: " HITS_WALL}, {"RR\nD2 D", COUNTS},
        {"(0,0) (0,1)\n(1,2) (2,2)", "invalid: move 2 from (0,1) to (1,2)"},
        {"(2,2)\n(1,2)\n(0,2)\n(0,1)\n(0,0)\n(0,0)\n(1,0)\n(2,0)\n(2,1)\n(2,2)", OPTIMAL},
        {"At (2,2)\nNext (1,2)\nNow (0,2)\nLater (0,1)\nFinally (0,0)", OPTIMAL});
}

TEST(extra_step_stays_in_candidate)
{
    ASSERT_VERDICTS(
        "", RING, {CELLS "\n(2,1)", "invalid: move 5 (L)"},
        {CELLS ". Then move to (2,1).", MAY_BE_ROUTE "move 5 (L)"},
        {"Go down. Then right, right, down, down.", "invalid: move 2 (R) from (1,0)"},
        {"At (0,0)\nAt (-1,0)\nAt (0,0)\nAt (0,1)\nAt (0,2)\nAt (1,2)\nAt (2,2)",
         MAY_BE_ROUTE "move 1 (U)"},
        {"RRDD\n1. Start at (0,0)\n2. Walk to (0,2)\n3. Walk to (1,2)\n4. Walk to (2,2)",
         MAY_BE_ROUTE "move 1 from (0,0) to (0,2)"},
        {CELLS ", avoiding (2,1)", OPTIMAL}, {CELLS "\n(1,1) is a wall", OPTIMAL});
}

TEST(direction_words_must_agree_with_cells)
{
    ASSERT_VERDICTS(
        "", RING, {"(0,0) EAST (0,1) EAST (0,2) SOUTH (1,2) SOUTH (2,2)", OPTIMAL},
        {"(0,0) SOUTH (0,1) SOUTH (0,2) EAST (1,2) EAST (2,2)", CONFLICT},
        {"(0,0) EAST (0,1) EAST (0,2) EAST (1,2) SOUTH (2,2)", CONFLICT},
        {"(0,0) start\n(0,1) right\n(0,2) right\n(1,2) down\n(2,2) down", OPTIMAL},
        {"(0,0) start\n(0,1) right\n(0,2) right\n(1,2) down\n(2,2) left", CONFLICT},
        {"right (0,0)->(0,1)\nright (0,1)->(0,2)\ndown (0,2)->(1,2)\ndown (1,2)->(2,2)", OPTIMAL},
        {"down (0,0)->(0,1)\nright (0,1)->(0,2)\ndown (0,2)->(1,2)\ndown (1,2)->(2,2)", CONFLICT},
        {"1. Go right to (0,1)\n2. Go right to (0,2)\n3. Go down to (1,1)\n4. Go down to (2,2)",
         CONFLICT},
        {"(0,0) right (0,1) right (0,2) down (1,2) down (2,2) (2,1)", "invalid: move 5 (L)"},
        {"The right path is (0,0) (1,0) (2,0) (2,1) (2,2)", OPTIMAL});
    ASSERT_VERDICTS("--diagonal", RING,
                    {"(0,0) right (0,1) down-right (1,2) down (2,2)", "optimal: 3 moves"},
                    {"(0,0) right (0,1) down-left (1,2) down (2,2)", CONFLICT});
}

TEST(restarted_numbering_begins_new_cell_candidate)
{
    ASSERT_VERDICTS(
        "", RING,
        {"1. (0,0)\n2. (0,1)\nRetry\n1. (0,0)\n2. (1,0)\n3. (2,0)\n4. (2,1)\n5. (2,2)", OPTIMAL});
}

TEST(step_past_exit_never_passes)
{
    ASSERT_VERDICTS("", RING,
                    {"(0,0)\n\n(0,1)\n\n(0,2)\n\n(1,2)\n\n(2,2)\n\n(2,1)", "invalid: move 5 (L)"},
                    {"1. (0,0) to (0,1)\n2. (0,1) to (0,2)\n3. (0,2) to (1,2)\n4. (1,2) to "
                     "(2,2)\n5. (2,2) to (2,1)",
                     MAY_BE_ROUTE "move 5 (L)"},
                    {CELLS " -> up", CONFLICT}, {CELLS " is the right one", OPTIMAL});
}

TEST(direction_word_implies_start_of_narration)
{
    ASSERT_VERDICTS(
        "", RING,
        {"Go right to (0,1)\nGo right to (0,2)\nGo down to (1,2)\nGo down to (2,2)", OPTIMAL},
        {"Go down to (0,1)\nGo right to (0,2)\nGo down to (1,2)\nGo down to (2,2)", CONFLICT},
        {"Go right\nNow at (0,1)\nGo right\nNow at (0,2)\nGo down\nNow at (1,2)\nGo down\nNow at "
         "(2,2)",
         OPTIMAL},
        {"From (0,0) go right, then right, then down, then down to (2,2)", OPTIMAL});
}

TEST(endpoint_after_whole_route_stays_in_list)
{
    ASSERT_VERDICTS("", RING, {CELLS " (0,0)", "invalid: move 5 from (2,2) to (0,0)"},
                    {CELLS " " CELLS, OPTIMAL});
    ASSERT_VERDICTS("", "S00\n010\nE0E\n", {CELLS " (2,0)", "invalid: move 5 from (2,2) to (2,0)"});
}

TEST(negated_or_extra_move_in_narration_is_unclear)
{
    ASSERT_VERDICTS(
        "", RING,
        {"1. Go right\n2. Go right\n3. Do not go down\n4. Go down", "may retract the route"},
        {"Step 1: R\nStep 2: R\nStep 3: D\nStep 4: D\nFinal step: L", MAY_BE_ROUTE});
}

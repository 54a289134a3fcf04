/* The verdict on a whole answer. */
#include "fault_injection.h"
#include "verdict_assertions.h"

TEST(hint_shows_separated_moves_with_diagonals)
{
    write_file("answer", "hello");
    assert_contains(run_cli("--check answer --diagonal", RING).out,
                    "ask for moves such as R DR D,");
}

TEST(shortest_route_in_any_notation_is_optimal)
{
    static const char *const answers[] = {
        "RRDD",
        "ddrr\r\n",
        "Right, RIGHT; down\ndown",
        "rightrightdowndown",
        "\xef\xbb\xbf['D', 'D', \"R\", \"R\"]",
        "0,0\n0,1\n0,2\n1,2\n2,2\n",
        "[(0, 0), (1, 0), [2, 0], {2 1}, (2, 2)]",
        "[\n [\n  0,\n  0\n ],\n [1,0],[2,0],[2,1],[2,2]\n]\n",
        "0 0 0 1 0 2 1 2 2 2",
        "Sure, here it is.\nStart: (0,0)\n```text\nLength: 4, path: R-R-D-D.\n```\n",
        "YES 4 EESS",
        "We need a search.\n(0,0) is the start\nEESS",
        "{\"moves\": \"RRDD\"}",
        "No path is shorter:\n**RRDD**",
        "S00\n010\n00E\n\nRRDD\n",
        "RRDD\nI hope",
        "RRDD\nDDRR",
        "RRDD DDRR",
        "(2,2) (2,1) (2,0) (1,0) (0,0)\n(0,0) (0,1) (0,2) (1,2) (2,2)",
        "{\"moves\": \"RRDD\", \"length\": 4, \"start\": [0, 0]}",
        "Path: RRDD Length: 5",
        "The length of the path is 3.\nThe way out is R R D D (4 moves).",
        "\\boxed{RRDD}",
        "Go right, then go right, move down and down",
        "Path: \xe2\x86\x92\xe2\x86\x92\xe2\x86\x93\xe2\x86\x93",
        "**Route:** > > v v",
        "Starting up\nRRDD\nSolved in 2D",
        "Start: (0,0)\nGoal: (2,2)\n(0,0) (0,1)\n(0,2) (1,2) (2,2)",
        "Searching from (0,0) to (2,2)\n0,0\n0,1\n0,2\n1,2\n2,2",
        "Visited:\n(0,0) (1,0) (0,1) (2,0) (0,2)\nPath:\n(0,0) (0,1) (0,2) (1,2) (2,2)",
        "Visiting (0,0)\nVisiting (1,0)\nVisiting (0,1)\nVisiting (2,0)\nPath: RRDD",
        "Start: (0,0)\nStep 1: (0,1)\nStep 2: (0,2)\nStep 3: (1,2)\nGoal: (2,2)",
        "(0,0): right\n(0,1): right\n(0,2): down\n(1,2): down\n(2,2): done",
        "0.0, 0.0\n0.0, 1.0\n0.0, 2.0\n1.0, 2.0\n2.0, 2.0\nTime: 0.5 ms",
        "YES\n222\n012\n002\n",
        "\n\nS**\n #*\n  E\n",
        "['S', '*', '*']\n[' ', '#', '*']\n[' ', ' ', 'E']\n",
        "2.0,2.0,2.0\n0.0,1.0,2.0\n0.0,0.0,2.0\n",
        "10 11 12\n11 -1 13\n12 13 14\n",
        "\"Let me see.\\nPath: RRDD\\n\"\n"};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        assert_ring_verdict("--optimal", answers[i], 0, "optimal: 4 moves");
    }
}

TEST(longer_route_is_valid_but_not_optimal)
{
    assert_ring_verdict("", "DURRDD", 0, "valid: 6 moves, the shortest takes 4");
    assert_ring_verdict("--optimal", "DURRDD", 1, "valid: 6 moves, the shortest takes 4");
    assert_contains(run_cli("-q --optimal --check - ring", "DURRDD").err,
                    "ring: not optimal: 6 moves");
}

TEST(answer_without_route_or_claim_is_unclear)
{
    assert_ring_verdict("", "", 1, "unclear: the answer is empty");
    assert_ring_verdict(
        "", "\a?", 1,
        "unclear: found no route and no claim in '\\x07?'; ask for moves such as RRDD, "
        "cells or a marked grid");
    assert_contains(run_cli("-q --check - ring", "").err, "ring: unclear: the answer is empty");
    assert_contains(run_cli("-f json --check - ring", "").out,
                    "\"verdict\":\"unclear\",\"answer_length\":null,\"readable\":false,\"message\":"
                    "\"the answer is empty\"}");
}

TEST(start_on_exit_needs_no_moves)
{
    assert_ring_verdict("--exit 0,0", "Path:\n", 0, "optimal: 0 moves");
    assert_contains(run_cli("--exit 0,0 --check - ring", "?!").out, "unclear: found no route");
    assert_ring_verdict("--exit 0,0", "[]", 0, "optimal: 0 moves");
}

TEST(allocation_failure_in_any_pass_is_reported)
{
    static const char *const answers[] = {CELLS "\nIt begins with R R.",
                                          "R\nR D D\nLength: 4",
                                          "Start: (0,0)\nGo to (0,1)",
                                          "0,0\n0,1\n0,2\n1,2\n2,2\n",
                                          "222\n212\n222\n",
                                          "222\n212\n002\n\nRRDD\n220\n010\n000\n",
                                          "0 1 2\n1 # 3\n2 3 4\n"};
    write_file("maze", RING);
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        bool was_injected = true;
        for (size_t allocation_count = 0; was_injected; allocation_count++) {
            schedule_fault(FAULT_ONE_ALLOCATION, allocation_count);
            const CliResult result = run_cli("--check - maze", answers[i]);
            was_injected = was_fault_injected();
            schedule_fault(FAULT_NONE, 0);
            assert_int_equal(result.status == 2, was_injected);
        }
    }
}

/* Stated lengths, and claims that there is no route. */
#include "verdict_assertions.h"

TEST(known_words_with_one_negation_claim_no_route)
{
    static const char *const claims[] = {"none",
                                         "NO",
                                         "-1",
                                         "False",
                                         "[]",
                                         "Path: []",
                                         "Answer: no.",
                                         "IMPOSSIBLE",
                                         "No exit!",
                                         "Could not find a path",
                                         "The maze doesn’t have a path",
                                         "Path exists: false",
                                         "Sorry, the goal is not reachable.",
                                         "No path from S to E",
                                         "Maze 3: no solution",
                                         "{\"path\": null, \"length\": -1}",
                                         "Length: 0\nNo path",
                                         "no route from (0,0): the maze has no exit",
                                         "no route from (0,0) to (2,2) or 3 other exits",
                                         "Visited: (0,0) (0,1) (1,0)\nNo path found",
                                         "Solving (0,0) -> (2,2)\nNo route",
                                         "\xe2\x9d\x8c No path",
                                         "\\boxed{\\text{No path}}",
                                         "抱歉，没有通路",
                                         "无解"};
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        ASSERT_VERDICTS("", BLOCKED, {claims[i], NO_ROUTE});
    }
}

TEST(other_sentences_make_no_claim)
{
    static const char *const others[] = {"Unsolvable = False",
                                         "No shorter path exists.",
                                         "FileNotFoundError: path not found",
                                         "KeyError: None",
                                         "File not found",
                                         "It is impossible for me to see the maze.",
                                         "This maze is not impossible.",
                                         "Unreachable: 3",
                                         "Maybe? No.",
                                         "Is the goal unreachable?",
                                         "No answer",
                                         "3. No",
                                         "Path not shown",
                                         "没有: 0",
                                         "找不到文件",
                                         "没有错误",
                                         "The exit is reachable"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        ASSERT_VERDICTS("", BLOCKED, {others[i], NO_CANDIDATE});
    }
}

TEST(no_route_claim_with_route_is_unclear)
{
    ASSERT_VERDICTS("", RING, {"RRDD\nNo path found", ROUTE_AND_CLAIM},
                    {"RRDD\nAnswer: none", ROUTE_AND_CLAIM},
                    {"Tried: RRDD\nPath: none", "invalid: the answer is none"});
    ASSERT_VERDICTS("", BLOCKED, {"(0,0) (0,1)\nNo path", ROUTE_AND_CLAIM},
                    {"Path found!\nNo path", "but also that one exists"},
                    {"No path. Distance: 9", "but also that one exists"},

                    {"Length: 4\nNo path", "but also that one exists"});
}

TEST(possible_no_route_claim_makes_route_unclear)
{
    ASSERT_VERDICTS("", RING, {"RRDD\nTherefore, there is no path.", ROUTE_AND_CLAIM},
                    {"RRDD is blocked.\nTherefore, there is no path.", ROUTE_AND_CLAIM},
                    {"RRDD\nSadly there is no path.", DENIED},
                    {"{\"found\": false, \"path\": \"RRDD\"}", DENIED},
                    {"RRDD\nThere is no shorter path.", OPTIMAL},
                    {"RRDD\nErrors found: none", OPTIMAL},
                    {"The answer is not RRDD.", "may retract the route"});
}

TEST(stated_length_must_match_route)
{
    ASSERT_VERDICTS(
        "", RING, {"Length: 3\nRRDD\nSolved in 5 moves", OPTIMAL},
        {"Length: 4\nRRDD\nlength 2", "invalid: the length is given as 2, but the route has 4"},
        {"RRDD\nThe length of my route is 9.", "invalid: the length is given as 9"},
        {"Steps: 6\nRRDD", "invalid: the length is given as 6"},
        {"Path: RRDD (9 moves)", "invalid: the length is given as 9"},
        {"Path: " CELLS " Length: 9.00", "invalid: the length is given as 9"},
        {"RRDD\n路径长度：9", "invalid: the length is given as 9"},
        {"YES 9\nRRDD", "invalid: the length is given as 9"},
        {"RRDD\nLength: 4.5", "unclear: a length is given that is not a whole number"},
        {"Queue length: 9\nRRDD\nSearch steps: 57", OPTIMAL},
        {"DURRDD\nRRDD\nLength: 3", "valid: 6 moves"}, {"9\nRRDD\nDDRR", OPTIMAL},
        {"Nodes: 9\nRRDD", OPTIMAL}, {"Length: 4", "unclear: a length is given, but no route"});
}

TEST(possible_length_must_match_route)
{
    const char *expected = "unclear: 9 may be meant as the length, but the route has 4 moves";
    ASSERT_VERDICTS(
        "", RING, {"RRDD\nFinished after 9 moves", expected}, {"Distance: 9\nRRDD", expected},
        {"RRDD\nIt takes **nine** moves in total.", expected}, {"RRDD\nLength: Nine", expected},
        {"RRDD\nIt takes four moves.", OPTIMAL},
        {"RRDD\nDone in thirty steps", "unclear: 30 may be"},
        {"RRDD\nBFS path length is 9, nodes: 4", expected}, {"RRDD\nTotal cost = 9", expected},
        {"RRDD\nFinished after 4 moves and 9 tries", OPTIMAL}, {"Explored 9 steps\nRRDD", OPTIMAL},
        {"The grid has side length 9.\nRRDD", OPTIMAL},
        {"Moves: 0 0, 0 1, 0 2, 1 2, 2 2", OPTIMAL});
}

TEST(interjection_is_not_a_negation)
{
    ASSERT_VERDICTS(
        "", BLOCKED, {"No, a path exists", NO_CANDIDATE},
        {"No, the maze is solvable.", NO_CANDIDATE}, {"No - a path exists", NO_CANDIDATE},
        {"No — a path exists", NO_CANDIDATE}, {"No: a path exists", NO_CANDIDATE},
        {"Answer: no, a path exists", NO_CANDIDATE},
        {"No way, a path exists", "but also that one exists"}, {"No, there is no path", NO_ROUTE},
        {"Path: none, sorry", NO_ROUTE}, {"NO_PATH", NO_ROUTE});
}

TEST(false_no_route_claim_with_fragments_is_invalid)
{
    const char *expected = "invalid: the answer is none, but there is a route";
    ASSERT_VERDICTS("", RING, {"(0,0) (0,1) (1,1)\nNo path", expected},
                    {"220\n210\n000\nNo path found", expected},
                    {"I go right 2 cells.\nNo path exists.", expected},
                    {"No path found.\nPath: R2 D2", ROUTE_AND_CLAIM},
                    {"RDRD\nNo path", ROUTE_AND_CLAIM});
}

TEST(length_of_intermediate_output_is_not_route_length)
{
    ASSERT_VERDICTS(
        "", RING,
        {"Path: (0,0) (length 0)\nPath: (0,0) (0,1) (length 1)\nPath: " CELLS " (length 4)",
         OPTIMAL},
        {"Pop (0,1), distance 1\nRRDD", OPTIMAL}, {"RR (2 moves)\nPath: RRDD", OPTIMAL},
        {"Path: RR\nLength: 2\nPath: RRDD", "unclear: 2 may be meant"},
        {"It takes 2 steps to reach (0,2).\nRRDD", "unclear: 2 may be meant"},
        {"RRDD\nIt takes 2 steps to (0,2).", "unclear: 2 may be meant"},
        {"Path: RR\n2\nPath: RRDD", "unclear: 2 may be meant"},
        {"From (0,0) to (2,2) it takes 9 steps.\nRRDD", "invalid: the length is given as 9"},
        {"Path: RR\nPath: RRDD\nLength: 9", "invalid: the length is given as 9"});
}

/* The grader has no access to the wording of the summary, so this test keeps the two compatible. */
TEST(solver_summary_without_route_is_no_route_claim)
{
    static const char *const mazes[] = {"S1E\n", "S1E\n11E\n", "S1E\n11E\n11E\n",
                                        "111\n1S1\n111\n"};
    for (size_t i = 0; i < COUNT_OF(mazes); i++) {
        String summary = {0};
        const char *output = strstr(run_cli("", mazes[i]).out, "no route");
        assert_non_null(output);
        string_append(&summary, "%s", output);
        ASSERT_VERDICTS("", mazes[i], {summary.text, NO_ROUTE});
        string_free(&summary);
    }
}

TEST(denial_after_route_is_unclear)
{
    ASSERT_VERDICTS(
        "", RING,
        {"RRDD\nTherefore the exit cannot be reached from the start, because a wall splits it.",
         DENIED},
        {"RRDD\nThe exit cannot be reached.", DENIED},
        {"RRDD\nI cannot get to the exit from here.", DENIED},
        {"RRDD\nNo open path connects them.", DENIED},
        {"RRDD\nThe exit can never be reached.", DENIED},
        {"RRDD\nThe exit is inaccessible.", DENIED}, {"RRDD\nThat won't work.", DENIED},
        {"RRDD\nA route does not exist in this case.", DENIED},
        {"RRDD\nThis route does not work.", DENIED},
        {"RRDD\nHmm, that is not a valid route.", DENIED}, {"RRDD\nThis path hits a wall.", DENIED},
        {"RRDD\nNo wall blocks the path. No path is shorter. This is not blocked.", OPTIMAL},
        {"RRDD\nThe path does not cross a wall.\nUnreachable: 3", OPTIMAL},
        {"RRDD\nThe maze is unsolvable since the start is enclosed.", DENIED},
        {"RRDD\nSo there is no path, the wall splits the maze.", DENIED},
        {"RRDD\nWait, (0,2) is a wall, so that fails.", DENIED},
        {"That way the exit cannot be reached, so I turn.\nPath: RRDD", OPTIMAL},
        {"RRDD\nThe exit cannot be reached in fewer moves, as BFS shows.", OPTIMAL},
        {"RRDD\nThere is no shorter path, because the other one fails.", OPTIMAL},
        {"RRDD\nThe exit is reached, and (1,1) is not reached.", OPTIMAL});
}

TEST(last_qualified_length_must_match_route)
{
    const char *expected = "unclear: 9 may be meant as the length, but the route has 4 moves";
    ASSERT_VERDICTS(
        "", RING, {"RRDD\nTotal steps taken: 9", expected}, {"Moves required = 9\nRRDD", expected},
        {"RRDD\nOptimal length: 9", expected}, {"RRDD\nDistance travelled: 9", expected},
        {"RRDD\nstep_count=9", expected}, {"RRDD\nIt is a 9-step path.", expected},
        {"RRDD\nThe path is 9 cells long.", expected},
        {"RRDD\nThe maze has 9 cells. The cost of each move is 1.", OPTIMAL},
        {"RRDD\nThe length of the chosen route is 9.", expected},
        {"RRDD\nIt moves along row 9.\nSteps computed in 9 ms\nLength of the queue: 9", OPTIMAL},
        {"Steps taken: 1\nSteps taken: 4\nRRDD", OPTIMAL},
        {"RRDD\nTime taken: 9\nNode count: 9\nSearch steps taken: 9", OPTIMAL});
    ASSERT_VERDICTS("", BLOCKED, {"No path\nSteps taken: 9", NO_ROUTE});
}

TEST(true_no_route_claim_passes_after_search_log)
{
    ASSERT_VERDICTS("", BLOCKED, {"pop (0,0)\npop (0,1)\npop (1,0)\nNo path", NO_ROUTE},
                    {"Reachable cells: (0,0) (0,1) (1,0)\nSo there is no path.", NO_ROUTE},
                    {"pop (0,1), distance 1\npop (1,0), distance 1\nNo path", NO_ROUTE},
                    {"No path\nI take (0,0) (0,1) (1,1)", ROUTE_AND_CLAIM},
                    {"Path: (0,0) (0,1)\nNo path", ROUTE_AND_CLAIM});
}

TEST(earlier_length_is_progress_if_a_later_one_fits)
{
    ASSERT_VERDICTS(
        "", RING, {"R\nSteps: 1\nRRDD\nSteps: 4", OPTIMAL},
        {"Found a path of length 12\nFound a path of length 4\nRRDD", "unclear: 12 may be meant"},
        {"RRDD\nLength: 9\nLength: 4", "invalid: the length is given as 9"},
        {"Found a path of length 9 after 9 nodes\nRRDD", "unclear: 9 may be meant"});
}

TEST(failure_or_revision_after_route_is_denial)
{
    ASSERT_VERDICTS("", RING, {"RRDD\nThe robot is trapped.", DENIED},
                    {"RRDD\nThe exit is walled off.", DENIED}, {"RRDD\nWe can't get to E.", DENIED},
                    {"RRDD\nRobot path: none", DENIED}, {"RRDD\nOops, (1,2) is a wall.", DENIED},
                    {"RRDD\nThis path avoids the blocked cell.", OPTIMAL});
}

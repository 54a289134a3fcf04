/* Complete candidates and fragments. */
#include "verdict_assertions.h"

TEST(wrong_route_before_valid_one_depends_on_completeness)
{
    ASSERT_VERDICTS(
        "", RING, {"RD\nThat hits a wall.\nRRDD", OPTIMAL}, {"RD\nRRDD", OPTIMAL},
        {"RDRD\nThat hits a wall.\nRRDD", MAY_BE_ROUTE HITS_WALL},
        {"RDRD\nRRDD", "invalid: " HITS_WALL}, {"Wrong path: RD\nPath: RRDD", OPTIMAL},
        {"Wrong path: RDRD\nPath: RRDD", MAY_BE_ROUTE HITS_WALL},
        {"Tried: RDRD\nPath: RRDD", OPTIMAL}, {WRONG_CELLS "\n\n" CELLS, "invalid: " HITS_WALL},
        {"(0,0) (1,0) (0,1) (2,2)\nPath: " CELLS, MAY_BE_ROUTE "move 2 from (1,0) to (0,1)"},
        {"222\n012\n202\nRRDD", MAY_BE_ROUTE "the mark at (2,0)"});
}

TEST(asserted_fragment_without_complete_candidate_is_invalid)
{
    ASSERT_VERDICTS(
        "", RING, {"RD", "invalid: " HITS_WALL}, {"The path is RD.", "invalid: " HITS_WALL},
        {"Shortest path\nRD", "invalid: " HITS_WALL}, {"My chosen path: RD", "invalid: " HITS_WALL},

        {"Step 1: right\nStep 2: down", "invalid: " HITS_WALL},
        {"I go right, down.\nPath: RD", "invalid: " HITS_WALL},
        {"Path: R\nPath 2: RD", "invalid: " HITS_WALL},
        {"Explored 9 cells\nRD", "invalid: " HITS_WALL});
}

TEST(possible_route_with_error_is_unclear)
{
    ASSERT_VERDICTS(
        "", RING, {"BFS: RD", "unclear: 'BFS: RD' " MAY_BE_ROUTE HITS_WALL},
        {"RRDD\nNo, I go right, down.", MAY_BE_ROUTE HITS_WALL},
        {"RRDD\nCorrection: RD", MAY_BE_ROUTE HITS_WALL},
        {"The path RD is blocked", MAY_BE_ROUTE HITS_WALL},
        {"Exploring\nRD", MAY_BE_ROUTE HITS_WALL},
        {"Go right for a while, then down", MAY_BE_ROUTE HITS_WALL},
        {"Path: R R X D D", MAY_BE_ROUTE "the route stops at (0,2)"},
        {"(0,0) (0,1)\nPress a key\n(0,2) (1,2) (2,2)", MAY_BE_ROUTE "the route stops at (0,1)"},
        {"(0,0) -> (0,1) -> ... -> (2,2)", MAY_BE_ROUTE "the route stops at (0,1)"},
        {"(0,0,0) (1,0,1) (2,0,2)", MAY_BE_ROUTE}, {"    ^^^^", MAY_BE_ROUTE},
        {"Go right, right, down, down. Finally go up.", MAY_BE_ROUTE},
        {"Path: RRDD\nCorrected path: DRUL", MAY_BE_ROUTE},

        {"RRDD does not work.", "may retract the route"}, {"S ~ ~ ~\n~ ~ E", MAY_BE_ROUTE},
        {"(0,1) (0,2) (1,2) (2,2)", "the start is omitted"});
}

TEST(text_resembling_steps_is_never_invalid)
{
    ASSERT_VERDICTS("", RING, {"RRDD\nU=up, D=down, L=left, R=right", MAY_BE_ROUTE},
                    {"Right.\nRRDD", OPTIMAL}, {"RRDD\nRight.", MAY_BE_ROUTE},
                    {"we see\nRRDD", OPTIMAL}, {"we see", MAY_BE_ROUTE},
                    {"S>v\n.#v\n..E\nPath: RRDD", OPTIMAL},
                    {"directions = [(0,1),(1,0),(0,-1),(-1,0)]\nPath: RRDD", OPTIMAL},
                    {"3 3\n0 0\n0 1\n0 2\n1 2\n2 2", MAY_BE_ROUTE "the route begins at (3,3)"});
}

TEST(tried_steps_are_ignored)
{
    ASSERT_VERDICTS("", RING, {"Tried: RRDD", NO_CANDIDATE}, {"Tried: RD\nRRDD", OPTIMAL},
                    {"Visited path: RD\nRRDD", OPTIMAL},
                    {"I explored right, down. Then RRDD", OPTIMAL},
                    {"Visited:\n(0,0) (1,0)\n(0,1) (2,0)\n\n" CELLS, OPTIMAL},
                    {"Visiting (0,0)\nVisiting (1,0)\nVisiting (0,1)\nPath: " CELLS, OPTIMAL},
                    {"Path: right, right, down, down, tried: up, up, up", OPTIMAL},
                    {"Visited:\n222\n212\n222\nPath: RRDD", OPTIMAL});
}

TEST(reference_to_cell_or_direction_is_ignored)
{
    ASSERT_VERDICTS(
        "", RING, {"Starting up\nRRDD\nSolved in 2D", OPTIMAL},
        {"S is at the top left.\nE is at the bottom right.\nRRDD", OPTIMAL},
        {"Order: UDLR\nRRDD", OPTIMAL},
        {"Start: (0,0)\nGoal: (2,2)\n" CELLS "\nI also saw (2,1) and stopped at (5,5)", OPTIMAL},
        {"Walls: (7,7) (9,9)\nRRDD", OPTIMAL}, {"From (0,0) to (2,2): " CELLS, OPTIMAL},
        {"Path: (0,0) (2,2)", NO_CANDIDATE},
        {"We used dull rules\nDULL RED rules apply\nWes\nRRDD\nTime: 5 s", OPTIMAL});
    ASSERT_VERDICTS("", "SE\n", {"Searching from (0,0) to (0,1)", NO_CANDIDATE},
                    {"That is right", NO_CANDIDATE}, {"(0,0) (0,1)", "optimal: 1 move"},
                    {"Path: right", "optimal: 1 move"});
}

TEST(too_many_grids_are_unclear)
{
    String answer = {0};
    for (int i = 0; i < 10000; i++) {
        string_append(&answer, "[[2,2,2],[0,1,2],[0,0,2]],");
    }
    assert_verdict_prefix(RING, answer.text, "optimal: 4 moves");
    string_append(&answer, "[[2,2,2],[0,1,2],[0,0,2]]");
    assert_verdict_prefix(RING, answer.text, "unclear: the answer contains more than 10000 grids");
    string_free(&answer);
}

TEST(omitted_start_is_unclear_only_if_rest_is_valid)
{
    assert_contains(get_verdict(RING, "Path: (0,1) (0,2) (1,2) (2,2)"), "the start is omitted");
    assert_contains(get_verdict(RING, "Path: (0,1) (0,2) (1,2)"), "the start is omitted");
    assert_string_equal(get_verdict(RING, "Path: (0,1) (0,2) (1,2) (2,2) (2,1)"),
                        "invalid: the route begins at (0,1), not at the start (0,0)\n");
}

TEST(fragments_before_complete_candidate_are_ignored)
{
    ASSERT_VERDICTS("", RING, {"DDDD\nDDRR", OPTIMAL}, {"UUUU\nPath: RRDD", OPTIMAL},
                    {"R2 D2\nPath: RRDD", OPTIMAL}, {"Path: RXDD\nPath: RRDD", OPTIMAL},
                    {"(0,0) <--> (0,1)\n(0,0) <--> (1,0)\n\nFinal path:\n" CELLS, OPTIMAL},
                    {"From (0,0), the neighbors are (0,1) and (1,0).\n" CELLS, OPTIMAL},
                    {"Try (0,0) -> (0,1) -> (1,1): a wall.\n222\n012\n002", OPTIMAL},
                    {"220\n210\n000\n\n" CELLS, OPTIMAL});
}

TEST(search_log_is_fragment_even_if_it_reaches_exit)
{
    ASSERT_VERDICTS(
        "", RING, {"Pop (0,0)\nPop (1,0)\nPop (0,1)\nPop (2,2)\nPath: RRDD", OPTIMAL},
        {"(0,0)\n(0,1) (1,0)\n(0,2) (2,0)\n(1,2) (2,1)\n(2,2)\nPath: RRDD", OPTIMAL},
        {"At (0,0)\nAt (0,1)\nAt (1,1)\nAt (0,1)\nAt (0,2)\nAt (1,2)\nAt (2,2)\nPath: RRDD",
         OPTIMAL},
        {"Path: RRDD\nPop (0,0)\nPop (1,0)\nPop (0,1)\nPop (2,2)",
         MAY_BE_ROUTE "move 2 from (1,0)"});
}

TEST(later_fragment_is_ignored_if_part_of_route_or_detached_from_start)
{
    ASSERT_VERDICTS("", RING, {CELLS "\n\nIt begins with (0,0) -> (0,1).", OPTIMAL},
                    {"RRDD\nIt begins with (0,0) (0,1) (0,2).", OPTIMAL},
                    {CELLS "\nIt begins with R R.", OPTIMAL}, {"RRDD\n\nRR", OPTIMAL},
                    {"222\n012\n002\nIt begins with (0,0) (0,1).", OPTIMAL},
                    {CELLS "\nI avoid (1,0) (2,0) (2,1).", OPTIMAL},
                    {"RRDD\nThat is (0,1) (0,2) (1,2) (2,2)", OPTIMAL},
                    {WRONG_CELLS "\nIt begins with (0,0) (0,1).", "invalid: " HITS_WALL});
}

TEST(other_later_fragment_is_unclear)
{
    ASSERT_VERDICTS("", RING, {CELLS "\n\nNo, it is (0,0) (1,0) (1,1)", MAY_BE_ROUTE},
                    {"RRDD\nDDR", MAY_BE_ROUTE "the route stops at (2,1)"},
                    {CELLS "\nAnswer: RD", MAY_BE_ROUTE HITS_WALL},
                    {"Here we go.\nRRDD\nThat is long.\nPath: RD", MAY_BE_ROUTE HITS_WALL},
                    {"222\n012\n002\nOr (0,0) (1,0) (2,0)", MAY_BE_ROUTE},
                    {"RRDD\nOr R2 D2", "may be counts"}, {"RRDD\nFinally go right.", MAY_BE_ROUTE},
                    {"RRDD\nOr RRDDU", MAY_BE_ROUTE "move 5 (U)"},
                    {"RDRD\nThat fails.\nI take (0,1) (0,2) (1,2) (2,2)", "the start is omitted"});
    ASSERT_VERDICTS("--answer-coords any", RING, {"RRDD\nOr (0,0) (1,0) (1,1)", MAY_BE_ROUTE});
}

TEST(later_fragment_labelled_as_route_is_unclear)
{
    ASSERT_VERDICTS(
        "", RING,
        {CELLS "\nFinal path: (0,0) (0,1) (0,2)", MAY_BE_ROUTE "the route stops at (0,2)"},
        {CELLS "\nActually the answer is (0,1) (1,1) (2,1)",
         MAY_BE_ROUTE "the route begins at (0,1)"},
        {"RRDD\nThe path from (0,0) to (2,2) is:\n(0,0) (0,1) (0,2)", MAY_BE_ROUTE},
        {CELLS "\nCurrent path: (0,0) (0,1) (0,2)", OPTIMAL},
        {CELLS "\nThe path can start with (0,0) (0,1)", OPTIMAL});
}

TEST(wrong_last_complete_candidate_is_invalid)
{
    ASSERT_VERDICTS("", RING, {"<PATH_START> " WRONG_CELLS " <PATH_END>", "invalid: " HITS_WALL},
                    {"BFS: RDRD", "invalid: " HITS_WALL},
                    {"RRDD\nPath with no cell visited twice: RDRD", "invalid: " HITS_WALL},
                    {CELLS "\nNo, I go right, down, right, down.", "invalid: " HITS_WALL},
                    {"Start at (0,0)\nWalk to (0,1)\nWalk to (1,1)\nWalk to (1,2)\nWalk to (2,2)",
                     "invalid: " HITS_WALL});
    ASSERT_VERDICTS(
        "", HALL,
        {"RRRRDDDD\n22220\n01120\n00022\n11012\n00002", "invalid: the mark at (1,3) is on a wall"});
}

TEST(wrong_complete_candidate_in_commentary_is_unclear)
{
    ASSERT_VERDICTS("", RING,
                    {"RRDD\nThe shortcut RDRD would cross a wall.", MAY_BE_ROUTE HITS_WALL},
                    {"RDRD is wrong", MAY_BE_ROUTE HITS_WALL},
                    {"RRDD\nOpen cells: (0,0) (0,1) (1,0) (2,2)", MAY_BE_ROUTE});
}

TEST(rejected_last_route_is_unclear)
{
    const char *expected = "may retract the route";
    ASSERT_VERDICTS("", RING, {"RRDD is wrong", expected}, {CELLS " is blocked", expected},
                    {"Incorrect path: RRDD", expected}, {"RRDD\nThat is wrong.", DENIED},
                    {"RRDD\nThat's invalid", DENIED}, {"RRDD\nNo, the path is incorrect.", DENIED},
                    {"DDRR is not needed.\nPath: RRDD", OPTIMAL},
                    {"RD\nThat is wrong.\nRRDD\nInvalid tries: 1", OPTIMAL},
                    {"No, the path is RRDD", OPTIMAL});
}

TEST(unreadable_later_fragment_withdraws_invalid_verdict)
{
    ASSERT_VERDICTS("", RING, {"Path: RD\nThat hits a wall.\nPath: R2 D2", MAY_BE_ROUTE HITS_WALL});
}

TEST(list_of_directions_does_not_contradict_no_route_claim)
{
    ASSERT_VERDICTS("", BLOCKED, {"I can move up, down, left, right.\nNo path exists.", NO_ROUTE});
}

TEST(later_fragment_withdraws_assertion_only_if_route_stops_short)
{
    ASSERT_VERDICTS(
        "", RING, {"Path: RD\nIt begins with (0,0) (0,1)", "invalid: " HITS_WALL},
        {"(0,0) (0,1) (0,2) (1,2)\nGoal: (2,2)", MAY_BE_ROUTE "the route stops at (1,2)"},
        {"Path: RR\nIt begins with (0,0) (0,1)", MAY_BE_ROUTE "the route stops at (0,2)"});
}

TEST(cells_after_distance_table_must_be_a_route_if_they_end_on_exit)
{
#define TABLE "0 1 2\n1 # 3\n2 3 4\n"
    ASSERT_VERDICTS(
        "", RING,
        {TABLE "Reconstructed: [(0,2),(1,2),(2,2)]", MAY_BE_ROUTE "the route begins at (0,2)"},
        {TABLE "Reconstructed: " CELLS, OPTIMAL}, {TABLE "Last expansions: (1,2) (2,1)", OPTIMAL},
        {TABLE CELLS "\nIt ends with (0,2) (1,2) (2,2)", OPTIMAL});
}

TEST(endpoint_letters_before_cells_are_not_directions)
{
    ASSERT_VERDICTS(
        "", RING,
        {"The maze is 3x3. S = (0, 0), E = (2, 2). It has a loop.\n\nPath: " CELLS, OPTIMAL});
}

TEST(distance_table_does_not_excuse_later_prefix_or_denial)
{
    ASSERT_VERDICTS("", RING,
                    {TABLE "\n[(0,0),(0,1),(0,2)]", MAY_BE_ROUTE "the route stops at (0,2)"},
                    {TABLE "Result: -1", "unclear: "}, {TABLE "Result: 4", OPTIMAL},
                    {TABLE "\nSolution\nS**\n.#.\n..E\n", "unclear: "});
}

TEST(revision_after_route_is_unclear)
{
    ASSERT_VERDICTS("", RING, {"Draft: RRDD\nActually, from (0,1) go to (2,1).", "unclear: "},
                    {"Path: " CELLS "\nUse (1,1) instead of (0,2).", "unclear: "},
                    {"Draft: RD\nActually, the path is RRDD", OPTIMAL},
                    {"Actually, the path is " CELLS, OPTIMAL},
                    {"RRDD\nThat is actually quite short.", OPTIMAL});
}

TEST(later_prefix_is_unclear_if_its_label_names_the_whole_route)
{
    ASSERT_VERDICTS(
        "", RING,
        {CELLS "\nConverting to moves: right, right, down",
         MAY_BE_ROUTE "the route stops at (1,2)"},
        {CELLS "\nWritten as a compact path: RRD", MAY_BE_ROUTE "the route stops at (1,2)"},
        {CELLS "\nConverting to moves: RRDD", OPTIMAL},
        {CELLS "\nSo the directions are: right, right, down",
         MAY_BE_ROUTE "the route stops at (1,2)"},
        {CELLS "\nFirst moves: right, right", OPTIMAL},
        {CELLS "\nPartial path: (0,0) (0,1) (0,2)", OPTIMAL});
}

TEST(fragment_after_route_in_reasoning_must_be_labelled_as_part)
{
#define LOG "pop (0,0)\npop (0,1)\npop (0,2)\npop (1,2)\npop (2,2)\n"
    ASSERT_VERDICTS(
        "", RING, {LOG "[(0,2), (1,2), (2,2)]", MAY_BE_ROUTE "the route begins at (0,2)"},
        {LOG "(0,1) (0,2) (1,2) (2,2)", "the start is omitted"},
        {LOG "(0,0) (0,1)", MAY_BE_ROUTE "the route stops at (0,1)"},
        {LOG "We get (0,0) (0,1) (0,2) (1,2)", MAY_BE_ROUTE "the route stops at (1,2)"},
        {LOG "\n220\n010\n000", MAY_BE_ROUTE "the marks do not join"},
        {"I think RRDD fits.\n1. Start at (0,0)\n2. Go to (0,1)\n3. Go to (0,2)", MAY_BE_ROUTE},
        {LOG "It begins with (0,0) (0,1).", OPTIMAL}, {LOG CELLS, OPTIMAL});
}

TEST(later_fragment_that_stands_alone_must_be_short)
{
    ASSERT_VERDICTS("", RING, {"RRDD\n\nRRD", MAY_BE_ROUTE "the route stops at (1,2)"},
                    {"RRDD\n\nRR", OPTIMAL}, {"RRDD\nIt begins with RRD.", OPTIMAL});
}

TEST(later_fragment_that_ends_on_exit_must_be_legal)
{
    ASSERT_VERDICTS("", RING, {"RRDD\nEnd with (0,1) (1,1) (2,1) (2,2).", MAY_BE_ROUTE},
                    {"RRDD\nAnother one ends with (2,0) (2,1) (2,2).", OPTIMAL});
}

TEST(partial_route_is_never_invalid)
{
    ASSERT_VERDICTS("", RING, {"Current path: R\nPath so far: RR\nKeys: d d s s ok", MAY_BE_ROUTE},
                    {"My first path: RD", MAY_BE_ROUTE HITS_WALL},
                    {"Current path: R\nDONE RRDD", OPTIMAL});
}

TEST(error_names_last_fragment_that_is_labelled_as_route)
{
    ASSERT_VERDICTS("", RING, {"Path: R\nPath: RRD", "invalid: the route stops at (1,2)"},
                    {"(0,0) (1,0) (0,1)\nPath: RRUU", "invalid: move 3 (U)"});
}

TEST(direction_probes_are_a_search_log)
{
    ASSERT_VERDICTS(
        "", RING,
        {"trying down ok\ntrying right blocked\ntrying down ok\ntrying right ok\nPath: DDRR",
         OPTIMAL});
}

TEST(most_of_route_is_ignored_only_if_labelled_as_part)
{
    ASSERT_VERDICTS("", RING,
                    {"RRDD\nMove sequence = R,R,D", MAY_BE_ROUTE "the route stops at (1,2)"},
                    {"RRDD\nThe first move is forced, so the path is RR", MAY_BE_ROUTE},
                    {"RRDD\nFirst moves: R,R,D", OPTIMAL});
}

TEST(list_with_several_jumps_beside_valid_route_is_not_invalid)
{
    ASSERT_VERDICTS(
        "", RING, {"RRDD\nPath: (0,0) (0,1) (1,2) (2,2)", "invalid: move 2 from"},
        {"RRDD\nPath turns: (0,0), (0,2), (2,2)", MAY_BE_ROUTE},
        {"| (0,0) | 4 |\n| (1,0) | 4 |\n| (0,2) | 4 |\n| (2,2) | 4 |\nPath: RRDD", OPTIMAL});
}

TEST(direction_order_is_not_a_route)
{
    ASSERT_VERDICTS("", RING, {"RRDD\nOrder: UDLR", OPTIMAL}, {"Directions: UDLR", MAY_BE_ROUTE},
                    {"RRDD\nEach step moves one cell up, down, left or right.", OPTIMAL});
}

TEST(wrong_route_before_denial_is_unclear)
{
    ASSERT_VERDICTS("", BLOCKED, {"Attempt 1: RRDD. This fails.", MAY_BE_ROUTE},
                    {"RRDD\nThat was the only way, so no route exists.", MAY_BE_ROUTE},
                    {"Path: RR\nThat is wrong.", MAY_BE_ROUTE},
                    {"That is wrong.\nPath: RRDD", "invalid: move 2 (R)"});
}

/* The options for grading, and streams of answers. */
#include "verdict_assertions.h"

TEST(custom_marker_replaces_default_markers)
{
    ASSERT_VERDICTS("--answer-after BFS:", RING, {"DFS: RD\nbfs: RRDD", OPTIMAL},
                    {"BFS: RRDD\nBFS:", "unclear: the answer is empty"},
                    {"RRDD\nBFS: []", "invalid: the answer is none"},
                    {"Final answer: RRDD", "unclear: the marker 'BFS:' is missing"});
    ASSERT_VERDICTS("--answer-after 答案：", RING, {"RD\n答案：RRDD", OPTIMAL});
}

TEST(custom_phrases_claim_no_route)
{
    const char *phrases = "--no-route найден --no-route KEIN";
    ASSERT_VERDICTS(phrases, BLOCKED, {"Путь не найден.", NO_ROUTE}, {"Es gibt kein Weg", NO_ROUTE},
                    {"Sin camino", "name its words with --no-route"},
                    {"kein\nFinal answer: RR", "hits a wall"});
    ASSERT_VERDICTS(phrases, RING, {"kein Weg", "invalid: the answer is none"},
                    {"kein Weg\nRRDD", ROUTE_AND_CLAIM});
}

TEST(answer_coords_override_maze_coords)
{
    const char *maze = "start = (0,1)\ngoal = (2,2)\n100\n110\n110\n";
    const char *from_one = "(1,2) (1,3) (2,3) (3,3)";
    const char *x_and_y = "(1,0) (2,0) (2,1) (2,2)";
    ASSERT_VERDICTS("", maze, {from_one, "try --answer-coords rc1"},
                    {x_and_y, "try --answer-coords xy0"});
    ASSERT_VERDICTS("--answer-coords rc1", maze, {from_one, "optimal: 3 moves"},
                    {"(1,2) (2,2)", "invalid: move 1 (D) from (1,2) hits a wall"});
    ASSERT_VERDICTS(
        "--answer-coords any", maze, {from_one, "optimal"}, {x_and_y, "optimal"},
        {"(2,1) (3,1) (2,1) (3,1) (3,2) (3,3)", "valid: 5 moves"},
        {"(2,1) (2,2) (2,3) (3,3)", "invalid: move 1 (D) from (2,1) hits a wall"},
        {"(0,1) (0,2) (2,1) (2,2)", "invalid: move 2 from (0,2) to (2,1) is not one step"});
}

TEST(rule_options_require_grading_and_a_value)
{
    assert_cli_error("--answer-after x", RING, "--answer-after needs --check or --grade");
    assert_cli_error("--no-route x", RING, "--no-route needs --check or --grade");
    assert_cli_error("--answer-coords any", RING, "--answer-coords needs --check or --grade");
    assert_cli_error("--check a --no-route=", RING,
                     "--no-route cannot be ''; expected nonblank text");
    assert_cli_error("--check a --answer-coords rc2", RING, "rc0, rc1, xy0, xy1 or any");
}

TEST(grade_option_prints_verdict_for_each_file)
{
    write_file("a", "RR\n");
    write_file("b", "RLRR\n");
    assert_cli_output("--grade - a b", "S0E\n", 0,
                      "a: optimal: 2 moves\nb: valid: 4 moves, the shortest takes 2\n");
    assert_cli_output("--grade - --optimal -q a b", "S0E\n", 1, "");
    assert_cli_output("--grade - absent a", "S0E\n", 2, "a: optimal: 2 moves\n");
    assert_contains(run_cli("--grade - -f json b", "S0E\n").out, "{\"file\":\"b\",");
    assert_cli_error("--grade - a", "S?E\n", "stdin:1:2: unknown symbol");
    write_file("ring", RING);
    assert_cli_output("--grade ring", "RRDD", 0, "stdin: optimal: 4 moves\n");
}

TEST(malformed_maze_or_missing_answer_is_error)
{
    write_file("answer", "RR\n");
    assert_cli_error("--check answer", "S?E\n", "unknown symbol");
    assert_cli_error("--check absent", "S0E\n", "absent: cannot open");
}

TEST(batch_lines_stay_aligned_after_malformed_maze)
{
    const char *mazes = "SE\n\nS?E\n\nS0E\n\nS00E\n";
    write_file("answers", "R\r\nRR\r\nL R R\r\nRRR\r\n\r\n");
    assert_cli_output("--batch --check answers", mazes, 2,
                      "stdin#1: optimal: 1 move\n"
                      "stdin#3: invalid: move 1 (L) from (0,0) leaves the grid\n"
                      "stdin#4: optimal: 3 moves\n");
}

TEST(batch_line_without_route_does_not_consume_next)
{
    write_file("answers", "I give up\n\"Here it is.\\n(0,0)\\n(0,1)\\nLength: 1\"\n");
    const CliResult result = run_cli("--batch --check answers", "SE\n\nSE\n");
    assert_contains(result.out, "stdin#1: unclear: found no route and no claim in 'I give up'");
    assert_contains(result.out, "stdin#2: optimal");
}

TEST(batch_line_count_mismatch_is_error)
{
    write_file("answers", "R\nR\n");
    assert_cli_error("-q --batch --check answers", "SE\n", "answers:2: there are more answers");
    assert_cli_error("-q --batch --check answers", "SE\n\nSE\n\nSE\n", "fewer answers");
}

TEST(json_output_contains_verdict)
{
    write_file("answer", "DD");
    assert_contains(run_cli("--check answer -f json -s stack --order RDLU", "S00\n010\nE00\n").out,
                    "\"length\":6,\"moves\":\"RRDDLL\",\"verdict\":\"optimal\",\"answer_length\":2,"
                    "\"readable\":true}\n");
    assert_contains(run_cli("--check answer -f json", "SE\n").out,
                    "\"verdict\":\"invalid\",\"answer_length\":null,\"readable\":true,\"message\":"
                    "\"move 1 (D) from (0,0) leaves the grid\"}\n");
}

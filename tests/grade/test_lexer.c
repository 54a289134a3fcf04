/* The tokens of an answer, and long lines. */
#include "verdict_assertions.h"

TEST(long_line_gives_same_verdict_at_every_chunk_boundary)
{
    /* The text before the column, the text after it if there is one, and the separator. */
    static const struct {
        const char *step, *after_column, *separator;
    } notations[] = {{"R", NULL, " "},
                     {"right", NULL, ", then "},
                     {"(0,", ")", " "},
                     {"0,", "", " "},
                     {"0 ", "", "; "}};
    for (int length = 120; length < 270; length++) {
        String maze = {0};
        String verdict = {0};
        string_append(&maze, "S%0*dE\n", length - 1, 0);
        string_append(&verdict, "optimal: %d moves", length);
        for (size_t i = 0; i < COUNT_OF(notations); i++) {
            String answer = {0};
            string_append(&answer, "The path: ");
            const bool has_cells = notations[i].after_column != NULL;
            for (int column = has_cells ? 0 : 1; column <= length; column++) {
                string_append(&answer, "%s", notations[i].step);
                if (has_cells) {
                    string_append(&answer, "%d%s", column, notations[i].after_column);
                }
                string_append(&answer, "%s", column < length ? notations[i].separator : "");
            }
            ASSERT_VERDICTS("", maze.text, {answer.text, verdict.text});
            string_free(&answer);
        }
        string_free(&maze);
        string_free(&verdict);
    }
}

/* A quadratic algorithm would take hours on these. */
TEST(megabyte_of_repeated_text_is_read_to_end)
{
    static const char *const units[] = {":",    "a:",    "(",   "(1,",    "\"",     "\":\"",
                                        "<",    "< ",    "\\",  "final ", "[ ",     "1.",
                                        "the ", "\033]", "x\n", "R\nx\n", "(7,7)x", ">"};
    write_file("maze", RING);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        FILE *stream = create_temporary_stream();
        for (size_t size = 0; size < 1000000; size += strlen(units[i])) {
            fputs(units[i], stream);
        }
        fputs("\nEnd.\nPath: R D\n", stream);
        const char *arguments = *units[i] == '>' ? "--check - maze --diagonal" : "--check - maze";
        assert_contains(run_cli_with_stream(arguments, stream).out, "invalid: " HITS_WALL);
    }
}

TEST(coordinates_accept_exponents)
{
    assert_optimal("(0.0e+00,0.0e+00) (0,1.0e+00) (0,2.0e+00) (1,2) (2,2E+00)");
    assert_contains(get_verdict(RING, "(0,0) (0,1) (0,2.5e-01) (1,2) (2,2)"),
                    "a cell cannot be read");
}

TEST(length_accepts_exponent)
{
    assert_optimal("RRDD\nLength: 4.0e+00");
    assert_contains(get_verdict(RING, "RRDD\nLength: 4.0e+01"),
                    "invalid: the length is given as 40,");
}

TEST(lowercase_letter_before_number_is_not_a_move)
{
    assert_optimal("RRDD\nr 3");
    assert_optimal("RRDD\nr=3, d=2");
}

TEST(diagonal_moves_must_be_separated)
{
    assert_ring_verdict("--diagonal", "R DR D", 0, "optimal: 3 moves");
    assert_ring_verdict("--diagonal", "down, down-right, right", 0, "optimal: 3 moves");
    assert_ring_verdict("--diagonal", "E, SE, south", 0, "optimal: 3 moves");
    assert_ring_verdict("--diagonal", "0,0 0,1 1,2 2,2", 0, "optimal: 3 moves");
    assert_ring_verdict("--diagonal=strict", "R DR D", 1,
                        "invalid: move 2 (DR) from (0,1) cuts a corner");
    assert_contains(run_cli("--diagonal --check - ring", "RRDD").out, "a word is not one move");
    assert_contains(run_cli("--diagonal --check - ring", "R RD D").out, "a word is not one move");
}

TEST(all_four_arrows_are_moves)
{
    write_file("arrows", "\xe2\x86\x92\xe2\x86\x92\xe2\x86\x91\xe2\x86\x91\xe2\x86\x90\xe2\x86\x90"
                         "\xe2\x86\x90\xe2\x86\x90\xe2\x86\x93\n");
    assert_cli_output("--check arrows", "00000\nE1110\n11S00\n", 0, "optimal: 9 moves\n");
}

TEST(long_line_of_sentences_or_numbered_moves_is_one_route)
{
    for (int length = 100; length < 140; length++) {
        String maze = {0};
        String verdict = {0};
        String answers[3] = {{0}};
        string_append(&maze, "S%0*dE\n", length - 1, 0);
        string_append(&verdict, "optimal: %d moves", length);
        string_append(&answers[0], "Path: ");
        string_append(&answers[1], "Path: ");
        string_append(&answers[2], "Maze 1. 0,0 ");
        for (int column = 1; column <= length; column++) {
            string_append(&answers[0], "Move right to (0,%d). ", column);
            string_append(&answers[1], "%d right ", column);
            string_append(&answers[2], "0,%d ", column);
        }
        for (size_t i = 0; i < COUNT_OF(answers); i++) {
            ASSERT_VERDICTS("", maze.text, {answers[i].text, verdict.text});
            string_free(&answers[i]);
        }
        string_free(&maze);
        string_free(&verdict);
    }
}

TEST(huge_coordinates_do_not_overflow)
{
    ASSERT_VERDICTS("", RING, {"5764607523034234870 0\n-5764607523034234870 0\n", NO_CANDIDATE});
}

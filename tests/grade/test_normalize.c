/* Markers, escape sequences and JSON strings in an answer. */
#include "verdict_assertions.h"

#define NO_BREAK_SPACE "\xc2\xa0"
#define THIN_SPACE "\xe2\x80\x89"
#define WIDE_SPACE "\xe3\x80\x80"
#define MINUS_SIGN "\xe2\x88\x92"

TEST(default_marker_selects_text_after_last_occurrence)
{
    ASSERT_VERDICTS(
        "", RING, {"First try: right, down. That hits a wall.\n\nFinal answer: RRDD", OPTIMAL},
        {CELLS "\n**FINAL ANSWER:** RD", "invalid: " HITS_WALL},
        {"Final answer: RD\nNo, wait.\nThe final answer is rrdd.", OPTIMAL},
        {"<think>RD</think>RRDD", OPTIMAL},
        {"RD <Answer>right, right, down, down</answer>", OPTIMAL},
        {"<answer>>>vv</answer>", OPTIMAL}, {"Not RD, but \\[ \\boxed{\\text{RRDD}} \\]", OPTIMAL},
        {"RD\n\\boxed{>>vv}", OPTIMAL},
        {"RRDD\nThat is my final answer! \xf0\x9f\x8e\x89", OPTIMAL},
        {"Maybe RRDD. Final answer: []", "invalid: the answer is none"},
        {"Maybe RRDD. Final answer: ∅", NO_CANDIDATE},
        {"Path: RD\nFinal answer:\n***\n.#*\n..*", OPTIMAL},
        {"RRDD\nFinal answer: none", "invalid: the answer is none, but there is a route"},
        {"RRDD\nFinal answer: \xd0\xbd\xd0\xb5\xd1\x82", NO_CANDIDATE});
}

TEST(default_marker_is_found_after_long_text_without_letters)
{
    for (int padding = 4090; padding < 4100; padding++) {
        String answer = {0};
        for (int i = 0; i < padding; i++) {
            string_append(&answer, "%c", "0,0 1,1 "[i % 8]);
        }
        string_append(&answer, "</think>RRDD");
        ASSERT_VERDICTS("", RING, {answer.text, OPTIMAL});
        string_free(&answer);
    }
}

TEST(escapes_are_removed_and_json_strings_decoded)
{
    ASSERT_VERDICTS(
        "", RING, {"\033[1;32mRR\033(B\033[mDD\033[0 q", OPTIMAL},
        {"\033c\033]0;up up\007\033[1@rrdd", OPTIMAL}, {"\033Pup up\033\\RR\033", "stops at (0,2)"},
        {"\033]never closed\nRRDD", OPTIMAL},
        {"\xc2\x9b"
         "31mRR\xc2\x9dtitle\xc2\x9c"
         "DD",
         OPTIMAL},
        {"{\"answer\": \"Path:\\nRRDD\\n\", \"note\": \"open", OPTIMAL},
        {"{\"grid\": \"2 2 2\\n0 1 2\\n0 0 2\"}", OPTIMAL},
        {"\"{\\\"path\\\": \\\"\\\\u2192\\\\u2192\\\\u2193\\\\u2193\\\\n\\\"}\"", OPTIMAL});
}

TEST(unicode_spaces_separate_moves)
{
    assert_optimal("R\tR\tD\tD");
    assert_optimal("right" NO_BREAK_SPACE "right" WIDE_SPACE "down" THIN_SPACE "down");
}

TEST(chinese_punctuation_and_minus_sign_become_ascii)
{
    assert_optimal("right、right、down、down。");
    assert_string_equal(get_verdict(BLOCKED, "没有路径。"), "optimal: no route\n");
    assert_string_equal(get_verdict(BLOCKED, "Answer: " MINUS_SIGN "1"), "optimal: no route\n");
}

TEST(escape_sequence_removal_keeps_following_text)
{
    assert_optimal("\033(BRRDD\033(B");
    assert_optimal("\033]0;RD\033\\RRDD");
    assert_optimal("\033]0;RD\nRRDD");
}

TEST(json_is_decoded_before_newlines_are_normalized)
{
    ASSERT_VERDICTS("", RING, {"{\"answer\" : \"right\\nright\\ndown\\ndown\"}", OPTIMAL},
                    {"{\"answer\"\n: \"RRDD\\nSteps: 9\"}", "invalid: the length is given as 9"},
                    {"\"222\\r\\n012\\r\\n002\\r\\n\"", OPTIMAL},
                    {"{\"grid\": \"222\\r012\\r\\r\\n002\"}", OPTIMAL},
                    {"Path: \"RRDD\"", OPTIMAL});
}

TEST(shift_in_after_color_reset_is_removed)
{
    assert_optimal("\033[31m222\033[m\017\n012\n002\n");
}

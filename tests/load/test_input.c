/* Tests newlines, encodings and size limits. */

#include "fixtures.h"

TEST(input_accepts_crlf_and_cr)
{
    assert_all_load_as_grid("1011\r\n1000\r\n1101\r\n", "1011\r1000\r1101",
                            "1011\r\r\n1000\n1101\r", "\n\n1011\n \n1000\n\n1101\n\n");
    assert_load_error("1011\r\r\n1000\r\n\r110\n", "stdin:4: row has 3 cells");
}

TEST(input_accepts_byte_order_marks)
{
    static const char little[] = "\xff\xfe"
                                 "1\0 \0"
                                 "0\0\r\0\n\0"
                                 "0\0 \0"
                                 "0\0";
    static const char big[] = "\xfe\xff\0"
                              "1\0"
                              "0\0\n\0"
                              "0\0"
                              "0";
    assert_all_load_as_grid("\xef\xbb\xbf" CSV);
    assert_contains(run_cli_with_bytes("-f maze", little + 2, sizeof little - 3).err,
                    "stdin:1:2: unexpected NUL byte in text; remove it or, if the file is UTF-16");
    assert_string_equal(run_cli_with_bytes("-f maze", little, sizeof little - 1).out, "1 0\n0 0\n");
    assert_string_equal(run_cli_with_bytes("-f maze", big, sizeof big - 1).out, "1 0\n0 0\n");
}

static CliResult run_with_repeated_input(const char *chunk, size_t repeat_count)
{
    FILE *stream = create_temporary_stream();
    for (size_t i = 0; i < repeat_count; i++) {
        fputs(chunk, stream);
    }
    return run_cli_with_stream("--corners -f length", stream);
}

TEST(limit_errors_name_the_limit)
{
    assert_string_equal(run_with_repeated_input("0\n", 1000000).out, "999999\n");
    assert_string_equal(run_with_repeated_input("0 ", 1000000).out, "999999\n");
    assert_contains(run_with_repeated_input("0\n", 1000001).err,
                    "stdin:1000001: more than 1,000,000 rows");
    assert_contains(run_with_repeated_input(".\n", 1000100).err, "more than 1,000,000 rows");
    assert_contains(run_with_repeated_input("0.0,", 1000009).err, "more than 1,000,000 columns");
    assert_contains(run_with_repeated_input("a title\n", 1001).err,
                    "stdin:1001: more than 1,000 titles");
    assert_contains(run_with_repeated_input("                                ", 2200000).err,
                    "64 MiB");
    assert_load_error("P4 40000 40000\n", "more than 1,000,000,000 cells");
}

TEST(input_joins_newline_across_reads)
{
    for (int shift = 0; shift < 6; shift++) {
        String text = {0};
        string_append(&text, "%*s", shift, "");
        for (int row = 0; row < 20000; row++) {
            string_append(&text, "01\r\r\n");
        }
        assert_cli_output("--batch -f length", text.text, 0, "stdin#1: 19999\n");
        string_free(&text);
    }
}

TEST(input_rejects_nul_at_its_location)
{
    static const char list[] = "[[0,0],\r\n [0,\0"
                               "0]]\n";
    assert_contains(run_cli_with_bytes("", list, sizeof list - 1).err, "stdin:2:5: unexpected NUL");

    FILE *stream = create_temporary_stream();
    for (int row = 0; row < 50000; row++) {
        fputs("00\n", stream);
    }
    fputc('\0', stream);
    assert_contains(run_cli_with_stream("", stream).err, "stdin:50001:1: unexpected NUL");
}

TEST(input_nul_fails_only_its_record_of_a_batch)
{
    static const char batch[] = "0\n0\n\n[[0],[0\0]]\n[[0],[0],[0]]\n";
    const CliResult result = run_cli_with_bytes("--batch -f length", batch, sizeof batch - 1);
    assert_string_equal(result.out, "stdin#1: 1\nstdin#3: 2\n");
    assert_contains(result.err, "stdin:4:8: unexpected NUL");
}

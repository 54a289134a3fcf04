/* Parsing and validating the command line. */

#include "harness.h"

#define SOLVED "S0\n1E\n"
#define TIED "S0\n0E\n"

TEST(options_accept_short_long_and_attached_forms)
{
    static const char *const variants[] = {"-f length",         "-flength",
                                           "-f=length",         "--format length",
                                           "--format=length -", "- -f length -f length"};
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        assert_cli_output(variants[i], SOLVED, 0, "2\n");
    }
    write_file("-odd", SOLVED);
    assert_cli_output("-f length -- -odd", "", 0, "2\n");
    assert_cli_output("-qs stack", SOLVED, 0, "");
    assert_cli_output("--order r,d,l,u -f moves", TIED, 0, "RD\n");
}

TEST(options_reject_invalid_values_and_conflicts)
{
    static const char *const cases[][2] = {
        {"--frob", "unknown option '--frob'"},
        {"-qz", "unknown option '-qz'"},
        {"--start", "--start needs a value"},
        {"--batch=yes", "--batch takes no value"},
        {"-f gif", "--format cannot be 'gif'"},
        {"-s queue", "shortest or stack"},
        {"--start 1,", "ROW,COL"},
        {"--start 1,2,3", "ROW,COL"},
        {"--exit middle", "top, bottom"},
        {"--start 99999999999999999999,0", "ROW,COL"},
        {"--min-moves -1", "a non-negative integer"},
        {"-f routes --limit 0", "from 1"},
        {"--threshold 256", "from 0 to 255"},
        {"--threshold dark", "from 0 to 255"},
        {"--start orange", "a colour"},
        {"--color sometimes", "auto, always or never"},
        {"--diagonal=loose", "strict"},
        {"--order UDL", "is not an order of the"},
        {"--order UDLRU", "is not an order of the"},
        {"--diagonal --order UDLR", "U,UR,R"},
        {"--wall=", "at least one symbol"},
        {"--wall 1,2", "',' cannot be a symbol"},
        {"--wall \xe2\x96", "cannot be a symbol"},
        {"--start \xc3\xa9\xc3\xa9", "just one symbol"},
        {"--open 0 --wall 1", "give --wall or --open"},
        {"--open ,", "at least one value"},
        {"--coords rc2", "rc0, rc1"},
        {"--exit none", "needs -f trace"},
        {"--exit none --exit top -f reach", "no other exit"},
        {"--exit none --exit E -f reach", "no other exit"},
        {"--exit none --connected -f reach", "no gate"},
        {"--grade a --batch", "--grade takes one maze"},
        {"--grade a --grade a", "given twice"},
        {"--grade -", "cannot both be"},
        {"--animate", "needs a terminal"},
        {"--animate -q", "remove one"},
        {"--animate=soon", "milliseconds"},
        {"--wall #S --start S", "both a wall and the start"},
        {"-f length -f moves", "--format is given twice"},
        {"--check a --check a", "--check is given twice"},
        {"--corners --exit top", "--corners sets both endpoints"},
        {"--optimal", "needs --check"},
        {"--limit 5", "needs -f routes"},
        {"--min-moves 5 --max-moves 4", "no maze could pass"},
        {"--check a --unique", "cannot be combined with a gate"},
        {"--check a --animate", "cannot be combined with --animate"},
        {"--check a -f svg", "prints a verdict"},
        {"--check a -s stack", "does not depend"},
        {"--check -", "cannot both be standard input"},
        {"-s stack -f steps", "belongs to the shortest solver"},
        {"-f maze --unique", "solves nothing"},
        {"-f ppm --batch", "one maze"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_cli_error(cases[i][0], SOLVED, cases[i][1]);
    }
    assert_contains(run_cli("-f maze --corners", SOLVED).err, "the endpoints are not used");
}

TEST(help_starts_with_examples_and_terminal_stdin_prints_usage)
{
    const CliResult help = run_cli("--help", "");
    assert_int_equal(help.status, 0);
    assert_memory_equal(help.out, "Examples:", 9);
    assert_contains(help.out, "\nSolving:\n  -s, --solver NAME ");
    assert_int_equal(run_cli("--help --bogus", "").status, 0);
    assert_contains(run_cli("-V", "").out, "mazesolve " MAZE_VERSION);

    const CliResult bare = run_cli_on_console((Console){.in_is_terminal = true}, "", SOLVED);
    assert_int_equal(bare.status, 2);
    assert_contains(bare.err, "Usage: mazesolve");
}

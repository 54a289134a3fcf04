/* Every allocation fails in turn, and reads and writes fail part-way. Each ends in a message and
 * status 2, and the harness checks that nothing is leaked. */
#include <string.h>

#include "fault_injection.h"
#include "harness.h"

#define BLOCK "\xe2\x96\x88"
#define LOOP "S0000\n01010\n00000\n0101E\n"

typedef struct {
    const char *arguments, *input;
    int expected_status; /* without a fault */
    bool is_on_terminal;
} Scenario;

/* A maze whose expected status is 0 must never be reported as unsolvable. */
static const Scenario scenarios[] = {
    {"", .input = LOOP},
    {"-s stack -f trace", .input = LOOP},
    {"-f trace --diagonal=strict", .input = LOOP},
    {"-f steps", .input = "A title\n4 5\n" LOOP},
    {"-f reach --color always", .input = "2 2\n2 0\n0 3\n"},
    {"-f routes", .input = "[[0.0, 1], [0, 0]]"},
    {"-f routes -s stack", .input = LOOP},
    {"-f why --unique --connected", .input = "S010\n0E10\n", .expected_status = 1},
    {"-f why", .input = "S11E\n", .expected_status = 1},
    {"-f count", .input = "S . #\n# . E\n"},
    {"-f json --order RDLU", .input = LOOP},
    {"-f cells -s stack --min-moves 1 --unique", .input = "S  \n##E\n"},
    {"-f svg -s stack", .input = "P1 5 5 00000 01010 01010 01010 00000"},
    {"-f png", .input = LOOP},
    {"-f ppm", .input = "P4 3 2\n\xa0\xa0"},
    {"-f maze", .input = "type octile\nheight 1\nwidth 2\nmap\n..\n"},
    {"-f json --batch", .input = "SE\n\n[[0],[0]]\n"},
    {"--check answer", .input = LOOP},
    {"--check answer --answer-after path --no-route nada --answer-coords any", .input = LOOP},
    {"--check counts", .input = "S00\n010\nE00\n"},
    {"--check answers -f json -s stack - maze", .input = LOOP},
    {"-f maze", .input = "P1 5 5 00000 01010 01010 01010 00000"},
    {"--connected", .input = "+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+\n"},
    {"-f routes", .input = "start = 0,0\n+-+-+\n|   |\n+-+-+\nexit = 0,1\n"},
    {"-f drawing", .input = BLOCK "S" BLOCK "\n" BLOCK " " BLOCK "\n" BLOCK "E" BLOCK "\n"},
    {"-f moves", .input = "     \n ##  \n     \n S  E\n     \n"},
    {"-f moves", .input = "  # S #\n  #   #\n  # E #\n"},
    {"-f moves", .input = "#S#\n   \n#.E\n"},
    {"-f cells", .input = "{\"grid\": [\"S.\", \"\\u2588E\"], \"id\": 1}"},
    {"-f cells", .input = "[[S0], [1E]]"},
    {"-f cells --open false", .input = ",0,1\n0,false,true\n1,false,true\n"},
    {"--grade - marked long backtracked answer", .input = LOOP},
    {"--animate=0", .input = LOOP, .is_on_terminal = true},
    {"--batch -f length wide maze", .input = ""},
    {"-f reach wide", .input = ""},
    {"-f count wide", .input = ""},
    {"-f steps wide", .input = ""},
    {"-f length tall", .input = ""},
    {"-f length", .input = "{\"grid\": [[0, 0]], \"exit\": \"row 0, col 1\"}"},
    {"--check pairs", .input = LOOP},
    {"--check lines", .input = LOOP},
    {"-f moves -s stack wide", .input = ""},
    {"-f routes -s stack --limit 3 --order RDLU wide", .input = ""},
};

/* The drawing has more rows than the loader samples. */
static void write_tall_drawing(void)
{
    String tall = {0};
    string_append(&tall, "#S#\n");
    for (int row = 0; row < 1100; row++) {
        string_append(&tall, "# #\n");
    }
    string_append(&tall, "#E#\n");
    write_file("tall", tall.text);
    string_free(&tall);
}

/* The wide maze needs several reads, and makes every dynamic array grow. */
SUITE_SETUP(write_files)
{
    String wide = {0};
    for (int row = 0; row < 90; row++) {
        for (int col = 0; col < 90; col++) {
            string_append(&wide, "%c",
                          row + col == 0                 ? 'S'
                          : row + col == 120             ? 'E'
                          : row % 5 == 2 && col % 7 == 3 ? '1'
                                                         : '0');
        }
        string_append(&wide, "\n");
    }
    write_file("wide", wide.text);
    write_tall_drawing();
    write_file("maze", "SE\n");
    write_file("pairs", "(0,0) (0,1) (0,2) (0,3) (0,4) (1,4) (2,4) (3,4)\n");
    write_file("lines", "0,0\n0,1\n0,2\n0,3\n0,4\n1,4\n2,4\n3,4\n");
    write_file("answer", "Path: RRRRDDD\n");
    write_file("marked", "22222\n01012\n00002\n01012\n");
    write_file("long", "20222\n21212\n22202\n01012\n");
    write_file("backtracked", "22222\n21212\n22202\n21012\n");
    write_file("counts", "0 1 2\n7 # 3\n6 5 4\n0,0 1,0\n2,0\n");
    write_file("answers", "RRRRDDD\nR\n");
    string_free(&wide);
    return 0;
}

/* Returns false if the run ended before the fault could be injected. */
static bool run_with_fault(const Scenario *scenario, Fault fault, size_t after,
                           const char *expected_message)
{
    schedule_fault(fault, after);
    const Console console = scenario->is_on_terminal ? TERMINAL : (Console){0};
    const CliResult result = run_cli_on_console(console, scenario->arguments, scenario->input);
    const bool was_injected = was_fault_injected();
    schedule_fault(FAULT_NONE, 0);
    if (result.status != (was_injected ? 2 : scenario->expected_status) ||
        (was_injected && strstr(result.err, expected_message) == NULL)) {
        fail_msg("mazesolve %s with a fault after %zu gave %d: %s", scenario->arguments, after,
                 result.status, result.err);
    }
    static const char *const forbidden_outputs[] = {"no route", "no-route", "none\n", "invalid"};
    for (size_t i = 0; i < COUNT_OF(forbidden_outputs) && scenario->expected_status == 0; i++) {
        assert_null(strstr(result.out, forbidden_outputs[i]));
    }
    return was_injected;
}

static void inject_fault_at_each_call(Fault fault, const char *expected_message)
{
    const bool counts_bytes = fault == FAULT_READ || fault == FAULT_WRITE;
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        size_t after = 0;
        while (run_with_fault(&scenarios[i], fault, after, expected_message)) {
            after += counts_bytes ? 1 + after / 50 : 1;
        }
        assert_true(after > 0);
    }
}

TEST(single_allocation_failure_is_reported)
{
    inject_fault_at_each_call(FAULT_ONE_ALLOCATION, " memory");
}

TEST(persistent_allocation_failure_is_reported)
{
    inject_fault_at_each_call(FAULT_ALL_ALLOCATIONS, " memory");
}

TEST(read_failure_is_reported)
{
    inject_fault_at_each_call(FAULT_READ, "cannot read");
}

TEST(write_failure_is_reported)
{
    inject_fault_at_each_call(FAULT_WRITE, "cannot write");
}

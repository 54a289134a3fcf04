/* Runs the registered tests. An optional argument is a glob pattern that selects tests by name. */
#include "runner.h"

#include <stdlib.h>

enum {
    MAX_TESTS = 256
};

static struct CMUnitTest tests[MAX_TESTS];
static size_t test_count;
static CMFixtureFunction suite_setup;

void register_test(const char *name, CMUnitTestFunction function)
{
    if (test_count == MAX_TESTS) {
        abort();
    }
    tests[test_count++] = (struct CMUnitTest){.name = name, .test_func = function};
}

void register_setup(CMFixtureFunction function)
{
    suite_setup = function;
}

int main(int argc, char **argv)
{
    if (test_count == 0) {
        return EXIT_FAILURE;
    }
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    /* cmocka_run_group_tests() would take the count from the array's size. */
    return _cmocka_run_group_tests(argv[0], tests, test_count, suite_setup, NULL) != 0;
}

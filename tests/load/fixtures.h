/* Sample grids and assertions that the loader's suites share. */
#ifndef TEST_LOAD_FIXTURES_H
#define TEST_LOAD_FIXTURES_H

#include "harness.h"

/* One grid in four formats. GRID is also its output under -f maze. */
#define GRID "1 0 1 1\n1 0 0 0\n1 1 0 1\n"
#define PACKED "1011\n1000\n1101\n"
#define CSV "1,0,1,1\n1,0,0,0\n1,1,0,1\n"
#define DRAWN "#.##\n#...\n##.#\n"

#define NO_BREAK "\xc2\xa0"

#define GRID_MEMBER "\"grid\": [[0,0,0],[1,1,0],[0,0,0]]"

/* Enough rows to complete the loader's sample. */
#define SIX(row) row row row row row row
#define OPEN_ROWS SIX(". . . . .\n. . . . .\n")
#define WORD_ROWS SIX("floor floor floor\n")
#define LETTER_ROWS SIX("ccccc\nccccc\nccccc\n")

static inline void check_all_load_as_grid(CallSite site, const char *const *files)
{
    for (; *files != NULL; files++) {
        check_cli_output(site, "-f maze", *files, 0, GRID);
    }
}

/* Asserts that each argument loads as GRID. */
#define assert_all_load_as_grid(...)                                                               \
    check_all_load_as_grid(CALL_SITE, (const char *const[]){__VA_ARGS__, NULL})

#define assert_load_error(file, expected_substring)                                                \
    assert_cli_error("-f maze", file, expected_substring)

#endif

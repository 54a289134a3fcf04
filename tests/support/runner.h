/* Test registration. runner.c has the main() of every suite. */
#ifndef TEST_RUNNER_H
#define TEST_RUNNER_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

/* cmocka.h declares a SourceLocation too, which would conflict with that of error.h. */
#define SourceLocation CmockaSourceLocation
#include <cmocka.h>
#undef SourceLocation

void register_test(const char *name, CMUnitTestFunction function);
void register_setup(CMFixtureFunction function);

/* Defines the function test_NAME and adds it to the suite. */
#define TEST(name)                                                                                 \
    static void test_##name(void **state);                                                         \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        register_test(#name, test_##name);                                                         \
    }                                                                                              \
    static void test_##name(__attribute__((unused)) void **state)

/* Defines the function that runs once before the suite's tests. It returns 0 on success. */
#define SUITE_SETUP(name)                                                                          \
    static int name(void **state);                                                                 \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        register_setup(name);                                                                      \
    }                                                                                              \
    static int name(__attribute__((unused)) void **state)

#endif

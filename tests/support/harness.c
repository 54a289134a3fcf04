#include "harness.h"

#include <string.h>

#include "fault_injection.h"

enum {
    MAX_ARGUMENTS = 40
};

static char *string_extend(String *string, size_t length)
{
    if (string->length + length >= string->capacity) {
        string->capacity = 2 * (string->length + length) + 1;
        char *text = realloc(string->text, string->capacity);
        if (text == NULL) {
            abort();
        }
        string->text = text;
    }
    string->length += length;
    string->text[string->length] = '\0';
    return string->text + string->length - length;
}

void string_append(String *string, const char *format, ...)
{
    char part[512];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(part, sizeof part, format, arguments);
    va_end(arguments);
    assert_true(length >= 0 && (size_t)length < sizeof part);
    string_append_bytes(string, part, (size_t)length);
}

void string_append_bytes(String *string, const char *bytes, size_t length)
{
    memcpy(string_extend(string, length), bytes, length);
}

void string_free(String *string)
{
    free(string->text);
    *string = (String){0};
}

FILE *create_temporary_stream(void)
{
    FILE *stream = tmpfile();
    assert_non_null(stream);
    return stream;
}

void write_file(const char *path, const char *text)
{
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    fputs(text, stream);
    assert_int_equal(fclose(stream), 0);
}

/* Reads what was written since the last rewind, and rewinds. */
static const char *read_and_rewind(FILE *stream, String *string)
{
    const size_t length = (size_t)ftell(stream);
    rewind(stream);
    string->length = 0;
    assert_int_equal(fread(string_extend(string, length), 1, length, stream), length);
    rewind(stream);
    return string->text;
}

static size_t slept_ms;
static FILE *stdin_stream;

static bool is_echo_disabled;

static void fake_set_echo_disabled(bool is_disabled)
{
    is_echo_disabled = is_disabled;
}

static void fake_sleep(size_t milliseconds)
{
    assert_true(milliseconds > 0 && is_echo_disabled);
    slept_ms += milliseconds;
}

/* Standard input counts as a pipe, so that both read modes of a batch are tested. */
static bool is_named_file(FILE *stream)
{
    return stream != stdin_stream;
}

/* Splits `text` in place at spaces. An argument in double quotes may contain spaces. */
static int split_arguments(char *text, const char **arguments, int max_count)
{
    int count = 0;
    for (text += strspn(text, " "); *text != '\0'; text += strspn(text, " ")) {
        const bool is_quoted = *text == '"' && strchr(text + 1, '"') != NULL;
        text += is_quoted;
        assert_true(count < max_count);
        arguments[count++] = text;
        text += strcspn(text, is_quoted ? "\"" : " ");
        if (*text != '\0') {
            *text++ = '\0';
        }
    }
    return count;
}

static CliResult run_with_input(const char *arguments, FILE *input, Console console)
{
    static FILE *out;
    static FILE *err;
    static String out_text;
    static String err_text;
    out = out == NULL ? create_temporary_stream() : out;
    err = err == NULL ? create_temporary_stream() : err;

    String words = {0};
    const char *list[MAX_ARGUMENTS] = {"mazesolve"};
    string_append(&words, "%s", arguments);
    const int count = 1 + split_arguments(words.text, list + 1, MAX_ARGUMENTS - 1);
    rewind(input);
    set_faulty_output_stream(out);
    console.in = input;
    console.out = out;
    console.err = err;
    console.sleep = fake_sleep;
    console.set_echo_disabled = fake_set_echo_disabled;
    console.is_regular_file = is_named_file;
    stdin_stream = input;
    slept_ms = 0;
    const int status = (int)cli_run(count, list, &console);
    fclose(input);
    string_free(&words);
    assert_int_equal(get_open_resource_count(), 0);
    assert_false(is_echo_disabled);

    CliResult result = {status, read_and_rewind(out, &out_text), read_and_rewind(err, &err_text), 0,
                        slept_ms};
    result.out_length = out_text.length;
    return result;
}

static FILE *create_stream_from_bytes(const char *bytes, size_t length)
{
    FILE *stream = create_temporary_stream();
    assert_int_equal(fwrite(bytes, 1, length, stream), length);
    return stream;
}

CliResult run_cli_with_stream(const char *arguments, FILE *input)
{
    return run_with_input(arguments, input, (Console){0});
}

CliResult run_cli_with_bytes(const char *arguments, const char *input, size_t length)
{
    return run_cli_with_stream(arguments, create_stream_from_bytes(input, length));
}

CliResult run_cli(const char *arguments, const char *input)
{
    return run_cli_with_bytes(arguments, input, strlen(input));
}

CliResult run_cli_on_console(Console console, const char *arguments, const char *input)
{
    return run_with_input(arguments, create_stream_from_bytes(input, strlen(input)), console);
}

CliResult run_cli_with_maze(const char *arguments, const TestMaze *test_maze)
{
    static const char *const rules[] = {"", "--diagonal", "--diagonal=strict"};
    char all[256];
    FILE *stream = create_temporary_stream();
    snprintf(all, sizeof all, "%s %s", rules[test_maze->rule], arguments);
    write_packed_maze(test_maze, stream);
    return run_cli_with_stream(all, stream);
}

void check_cli_output(CallSite site, const char *arguments, const char *input, int expected_status,
                      const char *expected_output)
{
    const CliResult actual = run_cli(arguments, input);
    if (actual.status != expected_status || strcmp(actual.out, expected_output) != 0) {
        fail_msg("%s:%d: mazesolve %s\ninput:\n%.300s\nactual: status %d\n%.300s%s\nexpected: "
                 "status %d\n%.300s",
                 site.file, site.line, arguments, input, actual.status, actual.out, actual.err,
                 expected_status, expected_output);
    }
}

void check_cli_error(CallSite site, const char *arguments, const char *input,
                     const char *expected_substring)
{
    const CliResult actual = run_cli(arguments, input);
    if (actual.status != 2 || *actual.out != '\0' ||
        strstr(actual.err, expected_substring) == NULL) {
        fail_msg(
            "%s:%d: mazesolve %s\ninput:\n%.300s\nactual: status %d\n%.300s%s\nexpected error: %s",
            site.file, site.line, arguments, input, actual.status, actual.out, actual.err,
            expected_substring);
    }
}

void check_contains(CallSite site, const char *text, const char *expected_substring)
{
    if (strstr(text, expected_substring) == NULL) {
        fail_msg("%s:%d: expected '%s' in\n%.600s", site.file, site.line, expected_substring, text);
    }
}

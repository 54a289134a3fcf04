/* The only code that needs more than ISO C: terminals, signals, sleeping and, on Windows,
 * wildcards. */
#ifndef _WIN32
#define _POSIX_C_SOURCE 200809L /* NOLINT: a feature test macro */
#define _DARWIN_C_SOURCE        /* NOLINT: without this, macOS hides the terminal's size */
#endif

#include <stdlib.h>
#include <string.h>

#include "platform.h"

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

static HANDLE get_stream_handle(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

/* _isatty() is not used, because it is true for the NUL device. */
static bool is_terminal(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(get_stream_handle(stream), &mode) != 0;
}

static bool is_regular_file(FILE *stream)
{
    return GetFileType(get_stream_handle(stream)) == FILE_TYPE_DISK;
}

static void sleep_milliseconds(size_t milliseconds)
{
    Sleep((DWORD)milliseconds);
}

/* A Windows console echoes only while a program reads it, and Ctrl-Z does not suspend a process. */
static void set_echo_disabled(bool is_disabled)
{
    (void)is_disabled;
}

/* Matches a file's long name against `pattern`, up to the first slash. FindFirstFileA() also
 * matches 8.3 names: it finds a.txt~ for *.txt. */
static bool matches_wildcard(const char *pattern, const char *name)
{
    if (*pattern == '*') {
        return matches_wildcard(pattern + 1, name) ||
               (*name != '\0' && matches_wildcard(pattern, name + 1));
    }
    if (strchr("/\\", *pattern) != NULL || *name == '\0') {
        return strchr("/\\", *pattern) != NULL && *name == '\0';
    }
    if (*pattern == '?') {
        while ((*++name & 0xc0) == 0x80) { /* UTF-8 continuation bytes */
        }
        return matches_wildcard(pattern + 1, name);
    }
    /* Non-ASCII bytes compare equal, because FindFirstFileA() has already matched them. */
    const bool are_equal = _strnicmp(pattern, name, 1) == 0 || (*pattern & *name & 0x80) != 0;
    return are_equal && matches_wildcard(pattern + 1, name + 1);
}

/* Expands the first part of the path that has a wildcard, and then the rest for each match. As in a
 * Unix shell, a wildcard does not match a leading dot. */
static bool expand_wildcards(const char *pattern, PathCallback *callback, void *context)
{
    const size_t wildcard = strcspn(pattern, "*?");
    if (pattern[wildcard] == '\0') {
        return GetFileAttributesA(pattern) == INVALID_FILE_ATTRIBUTES || callback(context, pattern);
    }
    size_t begin = wildcard;
    while (begin > 0 && strchr("/\\:", pattern[begin - 1]) == NULL) {
        begin--;
    }
    const size_t end = wildcard + strcspn(pattern + wildcard, "/\\");
    char path[4 * MAX_PATH];
    snprintf(path, sizeof path, "%.*s", (int)end, pattern);
    WIN32_FIND_DATAA match;
    HANDLE search = FindFirstFileA(path, &match);
    bool ok = true;
    for (bool more = search != INVALID_HANDLE_VALUE; more && ok;
         more = FindNextFileA(search, &match) != 0) {
        /* A character that the code page lacks comes back as a question mark. */
        const bool is_plain = match.cFileName[0] != '.' && strchr(match.cFileName, '?') == NULL;
        const int length = snprintf(path, sizeof path, "%.*s%s%s", (int)begin, pattern,
                                    match.cFileName, pattern + end);
        if (match.cFileName[0] != '.' && length < (int)sizeof path &&
            (!is_plain || matches_wildcard(pattern + begin, match.cFileName))) {
            ok = is_plain ? expand_wildcards(path, callback, context) : callback(context, path);
        }
    }
    FindClose(search);
    return ok;
}

static UINT old_code_page;

static void restore_code_page(void)
{
    SetConsoleOutputCP(old_code_page);
}

static BOOL WINAPI restore_code_page_on_interrupt(DWORD event)
{
    (void)event;
    restore_code_page();
    return FALSE;
}

/* Tests whether the console interprets ANSI escape sequences. Some consoles, such as Wine's, accept
 * the mode but print them as text. So this writes an invisible sequence: if the cursor moves, it
 * was printed, and is erased. */
static bool probe_ansi_support(HANDLE out, COORD cursor)
{
    static const char probe[] = "\033[m";
    CONSOLE_SCREEN_BUFFER_INFO after;
    DWORD mode = 0;
    DWORD written = 0;
    if (!GetConsoleMode(out, &mode) ||
        !SetConsoleMode(out, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) ||
        !WriteConsoleA(out, probe, sizeof probe - 1, &written, NULL) ||
        !GetConsoleScreenBufferInfo(out, &after)) {
        return false;
    }
    if (after.dwCursorPosition.X != cursor.X) {
        FillConsoleOutputCharacterA(out, ' ', sizeof probe - 1, cursor, &written);
        SetConsoleCursorPosition(out, cursor);
    }
    return after.dwCursorPosition.X == cursor.X;
}

static void configure_console(Console *console)
{
    /* Typed input stays in text mode, so that Ctrl-Z still ends it. */
    if (!console->in_is_terminal) {
        _setmode(_fileno(stdin), _O_BINARY);
    }
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    /* Without a buffer, a console gets one byte at a time, which breaks up UTF-8 characters. */
    if (console->out_is_terminal) {
        setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
    }
    /* Symbols and file names are UTF-8. The console keeps its code page after the program ends, so
     * the old code page is restored at exit. */
    old_code_page = GetConsoleOutputCP();
    if ((console->out_is_terminal || console->err_is_terminal) && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_code_page);
        SetConsoleCtrlHandler(restore_code_page_on_interrupt, TRUE);
    }
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (GetConsoleScreenBufferInfo(get_stream_handle(stdout), &screen)) {
        console->out_supports_ansi =
            probe_ansi_support(get_stream_handle(stdout), screen.dwCursorPosition);
        console->row_count = (size_t)(screen.srWindow.Bottom - screen.srWindow.Top + 1);
        console->column_count = (size_t)(screen.srWindow.Right - screen.srWindow.Left + 1);
    }
    console->expand_wildcards = expand_wildcards;
}

#else

#include <signal.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

static bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

static bool is_regular_file(FILE *stream)
{
    struct stat status;
    return fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode);
}

/* Echo is disabled during an animation, and must be restored before a signal ends or suspends the
 * process. The signal handlers share this state. */
static struct termios saved_mode;
static volatile sig_atomic_t is_echo_disabled;
static volatile sig_atomic_t is_suspend_pending;

static void sleep_milliseconds(size_t milliseconds)
{
    const struct timespec time = {(time_t)(milliseconds / 1000),
                                  (long)(milliseconds % 1000) * 1000000};
    if (!is_suspend_pending) {
        nanosleep(&time, NULL);
    }
}

/* Async-signal-safe. */
static void restore_echo(void)
{
    if (is_echo_disabled) {
        tcsetattr(STDOUT_FILENO, TCSANOW, &saved_mode);
        is_echo_disabled = false;
    }
}

static void disable_echo(void)
{
    /* A background job must not change the terminal's mode. */
    if (tcgetpgrp(STDOUT_FILENO) == getpgrp() && tcgetattr(STDOUT_FILENO, &saved_mode) == 0) {
        struct termios mode = saved_mode;
        mode.c_lflag &= ~(tcflag_t)(ECHO | ECHONL);
        is_echo_disabled = true;
        tcsetattr(STDOUT_FILENO, TCSANOW, &mode);
    }
}

/* SIGTSTP is deferred to the end of the frame, so that the animation can redraw when it resumes.
 * Any other signal ends the process at once, even while a write is blocked by Ctrl-S. */
static void defer_suspend_or_restore_echo_and_raise(int number)
{
    if (number == SIGTSTP) {
        is_suspend_pending = true;
        return;
    }
    restore_echo();
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal that is ignored, such as SIGHUP under nohup, stays ignored. */
static void set_signal_handlers(void (*handler)(int))
{
    static const int signals[] = {SIGHUP, SIGINT, SIGTERM, SIGQUIT, SIGTSTP};
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction current;
        if (sigaction(signals[i], NULL, &current) == 0 && current.sa_handler != SIG_IGN) {
            sigaction(signals[i], &action, NULL);
        }
    }
}

static void set_echo_disabled(bool is_disabled)
{
    if (is_disabled) {
        set_signal_handlers(defer_suspend_or_restore_echo_and_raise);
        disable_echo();
        return;
    }
    fflush(stdout);
    restore_echo();
    set_signal_handlers(SIG_DFL);
    if (is_suspend_pending) {
        is_suspend_pending = false;
        raise(SIGTSTP);
    }
}

/* Suspends the process if SIGTSTP is pending, and returns true after it has resumed. */
static bool suspend_if_requested(void)
{
    if (!is_suspend_pending) {
        return false;
    }
    set_echo_disabled(false);
    set_echo_disabled(true);
    return true;
}

static void configure_console(Console *console)
{
    struct winsize size;
    console->was_paused = suspend_if_requested;
    console->out_supports_ansi = console->out_is_terminal;
    if (console->out_is_terminal && ioctl(fileno(stdout), TIOCGWINSZ, &size) == 0 &&
        size.ws_row > 0) {
        console->row_count = size.ws_row;
        console->column_count = size.ws_col;
    }
}

#endif

Console platform_create_console(void)
{
    const char *no_color = getenv("NO_COLOR");
    const char *term = getenv("TERM");
    Console console = {.in = stdin,
                       .out = stdout,
                       .err = stderr,
                       .in_is_terminal = is_terminal(stdin),
                       .out_is_terminal = is_terminal(stdout),
                       .err_is_terminal = is_terminal(stderr),
                       .is_color_enabled = no_color == NULL || *no_color == '\0',
                       .row_count = 24,
                       .column_count = 80,
                       .sleep = sleep_milliseconds,
                       .set_echo_disabled = set_echo_disabled,
                       .is_regular_file = is_regular_file};
    configure_console(&console);
    console.out_supports_ansi =
        console.out_supports_ansi && (term == NULL || strcmp(term, "dumb") != 0);
    return console;
}

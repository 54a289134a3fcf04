/* Diagnostics: setting a MazeError, deferred errors, and formatting messages. */
#ifndef MAZE_ERROR_H
#define MAZE_ERROR_H

#include <stdarg.h>

#include "mazesolve.h"
#include "util/string_view.h"

typedef struct {
    size_t line, column;
} SourceLocation;

#define NO_LOCATION ((SourceLocation){0, 0})
#define AT_LINE(line) ((SourceLocation){(line), 0})

/* Enables the compiler's check of a format string against its arguments. */
#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

static inline void clear_error(MazeError *error)
{
    error->status = MAZE_OK;
}

#define NO_HINT ""

/* These set *error unless it already holds an error, because the first one is the root cause. They
 * return false, so that a caller can return their result. */
bool maze_set_error(MazeError *error, MazeStatus status, SourceLocation location,
                    const char *message, const char *hint);
bool maze_set_memory_error(MazeError *error);
#define maze_set_input_error(error, location, message, hint)                                       \
    maze_set_error(error, MAZE_BAD_INPUT, location, message, hint)
#define maze_set_option_error(error, message, hint)                                                \
    maze_set_error(error, MAZE_BAD_OPTION, NO_LOCATION, message, hint)
/* Replaces the hint, MazeError.advice. Returns false. */
bool maze_set_error_hint(MazeError *error, const char *hint);

/* Why the input leaves an endpoint undetermined. */
typedef enum {
    REASON_NONE,
    REASON_AMBIGUOUS_SYMBOL,    /* it is unclear which symbol or marker is the endpoint */
    REASON_INVALID_COORDINATES, /* the stated cell is a wall or out of range */
    REASON_UNPARSED_ENDPOINT    /* text mentions the endpoint, but is not a cell */
} ErrorReason;

/* An error that is found while loading, but is reported by maze_solve(), and only if MazeOptions
 * does not set that endpoint. */
typedef struct {
    ErrorReason reason;
    MazeError error;
    char suggested_option[48]; /* the option that ends the hint, such as "--start P"; or "" */
} DeferredError;

/* Copies `deferred` to *error. If `other` is not NULL and the two suggest different options, the
 * hint gets both: "try --start P --exit Q". */
void maze_raise_deferred_error(const DeferredError *deferred, const DeferredError *other,
                               MazeError *error);

/* Sets *error to MAZE_OK or MAZE_NO_MEMORY, replacing any earlier error, and returns that status.
 */
static inline MazeStatus set_ok_or_out_of_memory_status(bool is_allocated, MazeError *error)
{
    clear_error(error);
    if (!is_allocated) {
        maze_set_memory_error(error);
    }
    return is_allocated ? MAZE_OK : MAZE_NO_MEMORY;
}

/* A fixed-size string builder. Text that does not fit is truncated. */
typedef struct {
    char text[MAZE_MESSAGE_SIZE];
} MessageBuffer;

MessageBuffer maze_format_message(const char *format, ...) PRINTF_LIKE(1, 2);
/* Like sprintf(), into a temporary that lives until the end of the full expression. */
#define FORMAT(...) (maze_format_message(__VA_ARGS__).text)
void maze_message_append(MessageBuffer *message, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns a prefix of `text` in single quotes. Invisible characters are escaped, as in '\x09'. */
MessageBuffer maze_quote_and_escape_text_prefix(StringView text);

/* Formats `number` in decimal. One that saturated in scan_integer() is shown as a bound: ">" and
 * MAX_EXACT_INTEGER. */
MessageBuffer maze_format_integer(long number);

/* Formats `number` with thousands separators, as in 1,000,000. */
MessageBuffer maze_format_with_thousands_separators(size_t number);

static inline const char *get_plural_suffix(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif

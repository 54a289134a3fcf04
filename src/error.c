/* Diagnostics: setting a MazeError, deferred errors, and formatting messages. */
#include "error.h"

#include "util/scan.h"
#include "util/unicode.h"

enum {
    MAX_QUOTED_BYTES = 16
};

bool maze_set_error(MazeError *error, MazeStatus status, SourceLocation location,
                    const char *message, const char *hint)
{
    if (error->status != MAZE_OK) {
        return false;
    }
    error->status = status;
    error->line = location.line;
    error->column = location.column;
    snprintf(error->message, sizeof error->message, "%s", message);
    return maze_set_error_hint(error, hint);
}

bool maze_set_error_hint(MazeError *error, const char *hint)
{
    snprintf(error->advice, sizeof error->advice, "%s", hint);
    return false;
}

bool maze_set_memory_error(MazeError *error)
{
    return maze_set_error(error, MAZE_NO_MEMORY, NO_LOCATION, "out of memory",
                          "raise the memory limit, or use a smaller maze");
}

void maze_raise_deferred_error(const DeferredError *deferred, const DeferredError *other,
                               MazeError *error)
{
    *error = deferred->error;
    if (other != NULL && deferred->suggested_option[0] != '\0' &&
        other->suggested_option[0] != '\0' &&
        strcmp(deferred->suggested_option, other->suggested_option) != 0) {
        maze_set_error_hint(error,
                            FORMAT("%s %s", deferred->error.advice, other->suggested_option));
    }
}

MessageBuffer maze_format_message(const char *format, ...)
{
    MessageBuffer message;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    return message;
}

void maze_message_append(MessageBuffer *message, const char *format, ...)
{
    const size_t used = strlen(message->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->text + used, sizeof message->text - used, format, arguments);
    va_end(arguments);
}

MessageBuffer maze_quote_and_escape_text_prefix(StringView text)
{
    MessageBuffer quote = {"'"};
    const size_t length = text.length;
    while (text.length > 0 && length - text.length < MAX_QUOTED_BYTES) {
        const StringView character = utf8_consume_char(&text);
        const uint32_t code_point = maze_utf8_decode(character);
        const bool is_invisible =
            code_point == 0xa0 || code_point == 0x200b || code_point == 0xfeff;
        const bool needs_escape =
            code_point == INVALID_CODE_POINT || maze_unicode_is_control(code_point) || is_invisible;
        for (size_t i = 0; i < character.length; i++) {
            maze_message_append(&quote, needs_escape ? "\\x%02x" : "%c",
                                (unsigned char)character.bytes[i]);
        }
    }
    maze_message_append(&quote, "%s'", text.length > 0 ? "..." : "");
    return quote;
}

MessageBuffer maze_format_integer(long number)
{
    MessageBuffer message = {""};
    if (number > MAX_EXACT_INTEGER || number < -MAX_EXACT_INTEGER) {
        maze_message_append(&message, "%s%ld", number < 0 ? "<-" : ">", MAX_EXACT_INTEGER);
    } else {
        maze_message_append(&message, "%ld", number);
    }
    return message;
}

MessageBuffer maze_format_with_thousands_separators(size_t number)
{
    size_t divisor = 1;
    while (number / divisor >= 1000) {
        divisor *= 1000;
    }
    MessageBuffer message = maze_format_message("%zu", number / divisor);
    for (divisor /= 1000; divisor > 0; divisor /= 1000) {
        maze_message_append(&message, ",%03zu", number / divisor % 1000);
    }
    return message;
}

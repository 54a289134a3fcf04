/* Buffered output of numbers, cells, moves and escaped text. */
#include "writer.h"

#include <errno.h>
#include <stdarg.h>

#include "util/scan.h"
#include "util/unicode.h"

void maze_writer_init(Writer *writer, FILE *stream)
{
    writer->stream = stream;
    writer->has_failed = false;
    writer->error_number = 0;
    writer->length = 0;
}

void maze_writer_flush(Writer *writer)
{
    errno = 0;
    if (!writer->has_failed &&
        fwrite(writer->buffer, 1, writer->length, writer->stream) != writer->length) {
        writer->has_failed = true;
        writer->error_number = errno;
    }
    writer->length = 0;
}

void maze_writer_finish(Writer *writer, MazeError *error)
{
    maze_writer_flush(writer);
    if (writer->has_failed) {
        maze_set_error(error, MAZE_WRITE_FAILED, NO_LOCATION,
                       FORMAT("cannot write: %s", writer->error_number == 0
                                                      ? "output error"
                                                      : strerror(writer->error_number)),
                       NO_HINT);
    }
}

void maze_write_format(Writer *writer, const char *format, ...)
{
    const size_t max_length = 1024;
    va_list arguments;
    va_start(arguments, format);
    char *text = writer_reserve(writer, max_length);
    vsnprintf(text, max_length, format, arguments);
    va_end(arguments);
    writer->length += strlen(text);
}

void maze_write_padded_number(Writer *writer, uint64_t number, size_t width)
{
    const size_t digit_count = count_decimal_digits(number);
    const size_t length = max_size(digit_count, width);
    char *text = writer_reserve(writer, length);
    memset(text, ' ', length - digit_count);
    format_decimal(text + length - digit_count, number);
    writer->length += length;
}

void maze_write_cell(Writer *writer, MazeCoords coords, MazeCell cell)
{
    const CoordinatePair pair = cell_to_pair(coords, cell);
    write_number(writer, (uint64_t)pair.first);
    write_char(writer, ',');
    write_number(writer, (uint64_t)pair.second);
}

void maze_write_moves(Writer *writer, const MazeRoute *route, MazeMoves rule)
{
    for (size_t i = 0; i < route->length; i++) {
        const char *name = maze_directions[route_get_move(route, i)].name;
        if (i > 0 && rule != MAZE_MOVES_STRAIGHT) {
            write_char(writer, ' ');
        }
        write_char(writer, name[0]);
        if (name[1] != '\0') {
            write_char(writer, name[1]);
        }
    }
}

void maze_write_terminal_escaped(Writer *writer, const char *text)
{
    for (StringView rest = sv_from_cstr(text); rest.length > 0;) {
        const StringView character = utf8_consume_char(&rest);
        const uint32_t code_point = maze_utf8_decode(character);
        for (size_t i = 0; i < character.length; i++) {
            if (code_point == INVALID_CODE_POINT || maze_unicode_is_control(code_point)) {
                maze_write_format(writer, "\\x%02x", (unsigned char)character.bytes[i]);
            } else {
                write_char(writer, character.bytes[i]);
            }
        }
    }
}

void maze_write_json_escaped(Writer *writer, const char *text)
{
    for (StringView rest = sv_from_cstr(text); rest.length > 0;) {
        const StringView character = utf8_consume_char(&rest);
        const uint32_t code_point = maze_utf8_decode(character);
        if (code_point == INVALID_CODE_POINT) {
            write_string(writer, "\xef\xbf\xbd");
        } else if (maze_unicode_is_control(code_point)) {
            maze_write_format(writer, "\\u%04x", (unsigned)code_point);
        } else {
            write_string(writer, code_point == '"' || code_point == '\\' ? "\\" : "");
            write_bytes(writer, character.bytes, character.length);
        }
    }
}

void maze_print_text(FILE *stream, const char *text)
{
    Writer writer;
    maze_writer_init(&writer, stream);
    maze_write_terminal_escaped(&writer, text);
    maze_writer_flush(&writer);
}

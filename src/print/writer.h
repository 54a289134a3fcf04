/* Buffered output of numbers, cells, moves and escaped text. After a write fails, all further
 * output is discarded, so callers check only the result of maze_writer_finish(). */
#ifndef MAZE_WRITER_H
#define MAZE_WRITER_H

#include "coords.h"
#include "moves.h"

enum {
    WRITER_BUFFER_SIZE = 32768
};

typedef struct {
    FILE *stream;
    bool has_failed;
    int error_number; /* errno of the failed write */
    size_t length;
    char buffer[WRITER_BUFFER_SIZE];
} Writer;

void maze_writer_init(Writer *writer, FILE *stream);
void maze_writer_flush(Writer *writer);
/* Flushes the buffer, and sets *error if any write failed. */
void maze_writer_finish(Writer *writer, MazeError *error);

/* Reserves `length` bytes, at most WRITER_BUFFER_SIZE. The caller adds the number of bytes that it
 * wrote to writer->length. */
static inline char *writer_reserve(Writer *writer, size_t length)
{
    if (length > WRITER_BUFFER_SIZE - writer->length) {
        maze_writer_flush(writer);
    }
    return writer->buffer + writer->length;
}

static inline void write_bytes(Writer *writer, const void *bytes, size_t length)
{
    memcpy(writer_reserve(writer, length), bytes, length);
    writer->length += length;
}

static inline void write_char(Writer *writer, char byte)
{
    write_bytes(writer, &byte, 1);
}

/* These two are for the program's own short strings: a user's text may exceed the buffer. */
static inline void write_string(Writer *writer, const char *text)
{
    write_bytes(writer, text, strlen(text));
}

void maze_write_format(Writer *writer, const char *format, ...) PRINTF_LIKE(2, 3);

/* Writes `number` in decimal, right-aligned in `width` columns. */
void maze_write_padded_number(Writer *writer, uint64_t number, size_t width);

static inline void write_number(Writer *writer, uint64_t number)
{
    maze_write_padded_number(writer, number, 0);
}

/* Writes `cell` as row,col or x,y, according to `coords`. */
void maze_write_cell(Writer *writer, MazeCoords coords, MazeCell cell);
/* Writes the moves as RRDD, or as R DR D if diagonal moves are allowed. */
void maze_write_moves(Writer *writer, const MazeRoute *route, MazeMoves rule);
/* Writes a user's text with control characters escaped, as in \x1b, so that a terminal does not
 * interpret them. */
void maze_write_terminal_escaped(Writer *writer, const char *text);
/* Writes a user's text as the content of a JSON string, without the quotes. */
void maze_write_json_escaped(Writer *writer, const char *text);

#endif

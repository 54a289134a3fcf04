/* Buffered input from a stream or from memory, with lookahead, source locations and a size limit. A
 * StringView of the buffer is valid until the next refill. */
#ifndef MAZE_INPUT_H
#define MAZE_INPUT_H

#include "error.h"

/* Text with the location of its first byte. Column 0 means that the column is unknown. */
typedef struct {
    StringView text;
    SourceLocation location;
} SourceSpan;

/* Returns the location of `byte`, which points into `span`. The span may contain newlines. */
SourceLocation maze_span_locate_byte(SourceSpan span, const char *byte);

/* Returns `part`, a view into `span`, with its own location. */
static inline SourceSpan span_get_subspan(SourceSpan span, StringView part)
{
    return (SourceSpan){.text = part, .location = maze_span_locate_byte(span, part.bytes)};
}

/* The state of the UTF-16 decoder. A read may end between the two bytes of a code unit. */
typedef struct {
    bool is_big_endian;
    bool has_first_byte;
    unsigned first_byte;
} Utf16Decoder;

enum {
    /* NUL bytes after the buffered bytes, so that SWAR loads may read past the end and strcspn()
     * terminates. */
    INPUT_PADDING = 64
};

typedef enum {
    INPUT_BINARY,
    INPUT_TEXT,
    INPUT_UTF16
} InputEncoding;

/* What text mode does with a NUL byte. */
typedef enum {
    NUL_REMOVE,
    NUL_REJECT,  /* the input ends before it, with an error */
    NUL_COLLAPSE /* a run of them becomes one, so that endless NULs take little memory */
} NulPolicy;

typedef struct {
    FILE *stream;          /* or NULL */
    StringView memory;     /* the unread bytes, if `stream` is NULL */
    bool is_line_buffered; /* a read blocks only until the end of a line */
    bool is_at_eof;
    size_t last_read_length;

    InputEncoding encoding;
    NulPolicy nul_policy;    /* NUL_REMOVE unless it is set before text mode */
    size_t pending_cr_count; /* trailing carriage returns, which a line feed may follow */
    Utf16Decoder utf16;

    char *buffer;
    size_t capacity;
    StringView buffered;       /* read but not yet consumed */
    SourceLocation location;   /* of the first buffered byte */
    bool is_line_number_fixed; /* for the rows within one literal, such as "#.\n.." */

    size_t limited_byte_count; /* bytes read since the limit was set or reset */
    size_t limit_mib;
    const char *limit_description; /* for the message, such as "in one answer" */
    MazeError error;               /* a read error or an exceeded limit */
} Input;

/* Prepares to read from `stream`, or from `memory` if `stream` is NULL. */
void maze_input_open(Input *input, FILE *stream, StringView memory);
/* Frees the buffer. An error of the input replaces *error, because it is the root cause. Returns
 * true if *error is MAZE_OK. */
bool maze_input_close_and_propagate_error(Input *input, MazeError *error);
/* Decodes all further input as text: every newline becomes '\n', and nul_policy applies. */
void maze_input_set_text_mode(Input *input);
/* Limits further reads to `limit_mib` MiB. `description` completes the error message. */
void maze_input_set_read_limit_mib(Input *input, size_t limit_mib, const char *description);
/* Appends at least one byte to the buffer. Returns false at the end of input or on an error. */
bool maze_input_refill_buffer(Input *input);

/* Resets the byte count of the limit. Readers call this after each row of a maze. */
static inline void input_reset_read_limit_counter(Input *input)
{
    input->limited_byte_count = 0;
}

/* Returns the buffered bytes for decoding in place. The buffer must not be empty. */
static inline char *input_get_mutable_bytes(const Input *input)
{
    return input->buffer + (input->buffered.bytes - input->buffer);
}

/* Returns the next byte, or NUL at the end of input. */
static inline char input_peek_char(Input *input)
{
    if (input->buffered.length == 0) {
        maze_input_refill_buffer(input);
    }
    return sv_get_char(input->buffered, 0);
}

/* Returns all buffered bytes: at least `min_length`, unless the input ends first. */
static inline StringView input_peek_bytes(Input *input, size_t min_length)
{
    while (input->buffered.length < min_length && !input->is_at_eof) {
        if (!maze_input_refill_buffer(input)) {
            break;
        }
    }
    return input->buffered;
}

/* Consumes `count` buffered bytes, which must not contain a newline. */
static inline void input_skip_bytes(Input *input, size_t count)
{
    input->buffered = sv_remove_prefix(input->buffered, count);
    input->location.column += count;
}

/* Consumes `count` buffered bytes, which must be `line_count` complete lines. */
static inline void input_skip_lines(Input *input, size_t count, size_t line_count)
{
    input->buffered = sv_remove_prefix(input->buffered, count);
    input->location.column = 1;
    if (!input->is_line_number_fixed) {
        input->location.line += line_count;
    }
}

/* Consumes and returns `count` buffered bytes, which may contain newlines. */
SourceSpan maze_input_consume_bytes(Input *input, size_t count);
/* Consumes a line and its newline. Returns false at the end of input. */
bool maze_input_consume_line(Input *input, SourceSpan *line);
/* Doubles the number of buffered bytes. Returns false if the input had already ended. */
bool maze_input_extend_lookahead(Input *input);
/* Returns the text from `offset` in the buffer to the first of `terminators`, or to the end of
 * input. */
StringView maze_input_peek_until(Input *input, size_t offset, const char *terminators);
/* Returns the length in bytes of the blank lines, or of the first few, at `offset` in the buffer. A
 * blank line has only CHAR_DELIMITER bytes.
 *
 * The read blocks until a line that is not blank, which is much faster on a pipe than reading line
 * by line. The default limit applies even if another is set, because blank lines are not rows. */
size_t maze_input_peek_blank_lines_length(Input *input, size_t offset);

#endif

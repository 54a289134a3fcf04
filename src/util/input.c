/* Buffered input: reads chunks, decodes them as text, and tracks the line and column. */
#include "input.h"

#include <errno.h>
#include <stdlib.h>

#include "array.h"
#include "unicode.h"

SourceLocation maze_span_locate_byte(SourceSpan span, const char *byte)
{
    const StringView before = {span.text.bytes, (size_t)(byte - span.text.bytes)};
    if (span.location.column == 0) {
        return span.location;
    }
    if (!sv_contains_char(before, '\n')) {
        return (SourceLocation){.line = span.location.line,
                                .column = span.location.column + before.length};
    }
    return (SourceLocation){.line = span.location.line + maze_sv_count_char(before, '\n'),
                            .column = 1 + sv_suffix_after_last_char(before, '\n').length};
}

/* ---- Text decoding. Each step works in place, and returns the new length. ---- */

enum {
    MAX_CR_COUNT = 2 /* Python's CSV writer on Windows ends a line with CR CR LF */
};

static unsigned combine_bytes_into_utf16_code_unit(const Utf16Decoder *utf16, unsigned second_byte)
{
    if (utf16->is_big_endian) {
        return utf16->first_byte << 8 | second_byte;
    }
    return second_byte << 8 | utf16->first_byte;
}

/* Converts UTF-16 to ASCII. Any other character is an error. */
static size_t convert_utf16_to_ascii(Utf16Decoder *utf16, char *bytes, size_t length,
                                     MazeError *error)
{
    size_t output_length = 0;
    for (size_t i = 0; i < length && error->status == MAZE_OK; i++) {
        const unsigned byte = (unsigned char)bytes[i];
        if (!utf16->has_first_byte) {
            utf16->first_byte = byte;
            utf16->has_first_byte = true;
            continue;
        }
        utf16->has_first_byte = false;
        const unsigned code_unit = combine_bytes_into_utf16_code_unit(utf16, byte);
        if (code_unit < 0x80) {
            bytes[output_length++] = (char)code_unit;
        } else if (code_unit != BYTE_ORDER_MARK) {
            maze_set_input_error(
                error, NO_LOCATION,
                FORMAT("UTF-16 input has the code unit 0x%04X, expected only ASCII", code_unit),
                "save it as UTF-8");
        }
    }
    return output_length;
}

/* With `keeps_first`, the first byte of each run of NULs is kept. */
static size_t remove_nul_bytes(char *bytes, size_t length, bool keeps_first)
{
    size_t output_length = sv_find_char((StringView){bytes, length}, '\0');
    bool is_after_nul = false;
    for (size_t i = output_length; i < length; i++) {
        const bool is_nul = bytes[i] == '\0';
        if (!is_nul || (keeps_first && !is_after_nul)) {
            bytes[output_length++] = bytes[i];
        }
        is_after_nul = is_nul;
    }
    return output_length;
}

/* Counts the trailing carriage returns, whose meaning depends on whether a line feed follows. */
static size_t count_trailing_crs(StringView text)
{
    size_t count = 0;
    while (count < MAX_CR_COUNT && sv_get_last_char(text) == '\r') {
        text.length--;
        count++;
    }
    return count;
}

/* Tests whether the leading carriage return of `text` is part of CR LF or CR CR LF. */
static bool is_cr_before_lf(StringView text)
{
    const size_t cr_count = sv_get_char(text, 1) == '\r' ? MAX_CR_COUNT : 1;
    return sv_get_char(text, cr_count) == '\n';
}

/* Converts CR LF, CR CR LF and a lone CR to LF. The last `pending_count` bytes are omitted. */
static size_t normalize_newlines(char *bytes, size_t length, size_t pending_count)
{
    StringView rest = {bytes, length};
    size_t output_length = sv_find_char(rest, '\r');
    rest = sv_remove_prefix(rest, output_length);

    /* The rest always begins with a carriage return. */
    while (rest.length > pending_count) {
        if (!is_cr_before_lf(rest)) {
            bytes[output_length++] = '\n';
        }
        rest = sv_remove_prefix(rest, 1);
        const StringView plain = sv_consume_bytes(&rest, sv_find_char(rest, '\r'));
        memmove(bytes + output_length, plain.bytes, plain.length);
        output_length += plain.length;
    }
    return output_length;
}

/* ---- Opening and limits ---- */

enum {
    CHUNK_SIZE = 60 * 1024,
    MIB = 1024 * 1024,
    DEFAULT_LIMIT_MIB = 64 /* MiB */
};

static const char default_limit_description[] = "without a new row";

/* Reads at most CHUNK_SIZE bytes from a pipe without blocking for a full chunk, and returns the
 * count. */
typedef size_t PipeReader(const Input *input, char *bytes);

void maze_input_open(Input *input, FILE *stream, StringView memory)
{
    /* Members are set one by one: zeroing the error's text buffers would slow down a batch of small
     * mazes. */
    input->stream = stream;
    input->memory = memory;
    input->is_line_buffered = false;
    input->is_at_eof = false;
    input->last_read_length = 0;
    input->encoding = INPUT_BINARY;
    input->nul_policy = NUL_REMOVE;
    input->pending_cr_count = 0;
    input->utf16 = (Utf16Decoder){0};
    input->buffer = NULL;
    input->capacity = 0;
    input->buffered = sv_from_cstr("");
    input->location = (SourceLocation){.line = 1, .column = 1};
    input->is_line_number_fixed = false;
    clear_error(&input->error);
    maze_input_set_read_limit_mib(input, DEFAULT_LIMIT_MIB, default_limit_description);
}

bool maze_input_close_and_propagate_error(Input *input, MazeError *error)
{
    free(input->buffer);
    input->buffer = NULL;
    if (input->error.status != MAZE_OK) {
        *error = input->error;
    }
    return error->status == MAZE_OK;
}

void maze_input_set_read_limit_mib(Input *input, size_t limit_mib, const char *description)
{
    input->limited_byte_count = 0;
    input->limit_mib = limit_mib;
    input->limit_description = description;
}

static void set_error_if_read_limit_exceeded(Input *input, size_t limit_mib,
                                             const char *description)
{
    if (input->limited_byte_count / MIB >= limit_mib) {
        maze_set_error(&input->error, MAZE_TOO_LARGE, AT_LINE(input->location.line),
                       FORMAT("more than %zu MiB %s, which is the limit", limit_mib, description),
                       NO_HINT);
    }
}

/* ---- Sources ---- */

/* Reads a line, or a prefix of a long one, and returns its length.
 *
 * fgets() does not return a length, and the line may contain NUL bytes, so the destination is first
 * filled with newlines. If fgets() reads a newline, its terminator follows it. Otherwise the
 * terminator precedes the first newline of the fill. */
static size_t read_line(const Input *input, char *bytes)
{
    const size_t likely_length = 2 * input->last_read_length + 128;
    const StringView space = {bytes, min_size(likely_length, CHUNK_SIZE)};
    memset(bytes, '\n', space.length);
    if (fgets(bytes, (int)space.length, input->stream) == NULL) {
        return 0;
    }
    const size_t newline_index = sv_find_char(space, '\n');
    const bool was_read = newline_index + 1 < space.length && bytes[newline_index + 1] == '\0';
    return was_read ? newline_index + 1 : newline_index - 1;
}

/* Reads blank lines, up to and including the first byte that cannot occur in one. */
static size_t read_blank_lines(const Input *input, char *bytes)
{
    size_t count = 0;
    while (count < CHUNK_SIZE) {
        const int byte = getc(input->stream);
        if (byte == EOF) {
            break;
        }
        bytes[count++] = (char)byte;
        const bool is_removed_by_decoding = byte == '\r' || byte == '\0';
        if (!char_has_class((char)byte, CHAR_DELIMITER | CHAR_NEWLINE) && !is_removed_by_decoding) {
            break;
        }
    }
    return count;
}

/* Reads one chunk, with `read_pipe` if the input is line-buffered, and updates is_at_eof. A stream
 * must not be read after its end, because a terminal blocks again after Ctrl-D. */
static size_t read_chunk(Input *input, PipeReader *read_pipe, char *bytes)
{
    if (input->stream == NULL) {
        const StringView part = sv_consume_bytes(&input->memory, CHUNK_SIZE);
        memcpy(bytes, part.bytes, part.length);
        input->is_at_eof = input->memory.length == 0;
        return part.length;
    }
    const size_t count = input->is_line_buffered ? read_pipe(input, bytes)
                                                 : fread(bytes, 1, CHUNK_SIZE, input->stream);
    if (count == 0 && ferror(input->stream)) {
        maze_set_error(&input->error, MAZE_READ_FAILED, NO_LOCATION,
                       FORMAT("cannot read: %s", strerror(errno)), NO_HINT);
    }
    input->is_at_eof = count == 0 || (feof(input->stream) && !ferror(input->stream));
    return count;
}

/* ---- Text ---- */

/* Decodes the pending carriage returns and the `count` bytes after them, and returns the decoded
 * length. */
static size_t decode_text(Input *input, char *bytes, size_t count)
{
    char *const new_bytes = bytes + input->pending_cr_count;
    if (input->encoding == INPUT_UTF16) {
        count = convert_utf16_to_ascii(&input->utf16, new_bytes, count, &input->error);
    }
    if (input->nul_policy != NUL_REJECT) {
        count = remove_nul_bytes(new_bytes, count, input->nul_policy == NUL_COLLAPSE);
    }
    const StringView text = {bytes, input->pending_cr_count + count};
    input->pending_cr_count = input->is_at_eof ? 0 : count_trailing_crs(text);
    return normalize_newlines(bytes, text.length, input->pending_cr_count);
}

/* Decodes the `count` bytes just read, and appends them to input->buffered. */
static void decode_and_append_read_bytes(Input *input, size_t count)
{
    char *const bytes = input_get_mutable_bytes(input) + input->buffered.length;
    if (input->encoding != INPUT_BINARY) {
        count = decode_text(input, bytes, count);
    }
    const char *nul = input->nul_policy == NUL_REJECT ? memchr(bytes, '\0', count) : NULL;
    if (nul != NULL) {
        count = (size_t)(nul - bytes);
        maze_set_input_error(
            &input->error,
            maze_span_locate_byte((SourceSpan){input->buffered, input->location}, nul),
            "unexpected NUL byte in text",
            "remove it or, if the file is UTF-16 without a byte order mark, save it as UTF-8");
    }
    input->buffered.length += count;
    memset(bytes + count, 0, INPUT_PADDING);
}

void maze_input_set_text_mode(Input *input)
{
    if (input->encoding != INPUT_BINARY) {
        return;
    }
    input_peek_char(input);
    const StringView first = input->buffered;
    const bool is_little_endian = sv_starts_with(first, "\xff\xfe");
    const bool is_big_endian = sv_starts_with(first, "\xfe\xff");
    input->encoding = is_little_endian || is_big_endian ? INPUT_UTF16 : INPUT_TEXT;
    input->utf16.is_big_endian = is_big_endian;

    /* The buffered bytes were read in binary mode, and are not yet decoded. */
    if (input->buffer != NULL) {
        input->buffered.length = 0;
        decode_and_append_read_bytes(input, first.length);
    }
}

/* ---- Reading ---- */

/* Moves the buffered bytes to the start of the buffer, and reserves a chunk after them. */
static bool compact_buffer_and_reserve_chunk(Input *input)
{
    const size_t chunk =
        input->stream == NULL ? min_size(input->memory.length, CHUNK_SIZE) : CHUNK_SIZE;
    const size_t needed = input->buffered.length + MAX_CR_COUNT + chunk + INPUT_PADDING;
    if (input->buffer != NULL && input->buffered.bytes != input->buffer) {
        memmove(input->buffer, input->buffered.bytes, input->buffered.length + INPUT_PADDING);
    }
    input->buffer = maze_array_grow(input->buffer, &input->capacity, needed, 1);
    input->buffered.bytes = input->buffer == NULL ? "" : input->buffer;
    if (input->capacity < needed) {
        return maze_set_memory_error(&input->error);
    }
    return true;
}

static bool refill_with_reader(Input *input, PipeReader *read_pipe)
{
    const size_t buffered_length = input->buffered.length;

    /* A read may decode to nothing, for example if it holds only a carriage return. */
    while (input->buffered.length == buffered_length && !input->is_at_eof) {
        set_error_if_read_limit_exceeded(input, input->limit_mib, input->limit_description);
        if (input->error.status != MAZE_OK || !compact_buffer_and_reserve_chunk(input)) {
            return false;
        }
        char *const bytes = input->buffer + buffered_length;
        memset(bytes, '\r', input->pending_cr_count);
        input->last_read_length = read_chunk(input, read_pipe, bytes + input->pending_cr_count);
        input->limited_byte_count += input->last_read_length;
        decode_and_append_read_bytes(input, input->last_read_length);
    }
    return input->buffered.length > buffered_length;
}

bool maze_input_refill_buffer(Input *input)
{
    return refill_with_reader(input, read_line);
}

size_t maze_input_peek_blank_lines_length(Input *input, size_t offset)
{
    set_error_if_read_limit_exceeded(input, DEFAULT_LIMIT_MIB, default_limit_description);
    if (offset == input->buffered.length) {
        refill_with_reader(input, read_blank_lines);
    }
    const StringView blanks = sv_get_prefix_in_class(sv_remove_prefix(input->buffered, offset),
                                                     CHAR_DELIMITER | CHAR_NEWLINE);
    return sv_trim_end(blanks, CHAR_DELIMITER).length;
}

bool maze_input_extend_lookahead(Input *input)
{
    const bool can_read = !input->is_at_eof && input->error.status == MAZE_OK;
    input_peek_bytes(input, 2 * input->buffered.length + 1);
    return can_read;
}

/* Like strcspn(), so `text` must extend to the NUL padding of the buffer. */
static size_t find_terminator(StringView text, const char *terminators)
{
    if (terminators[0] == '\0' || terminators[1] == '\0') {
        return sv_find_char(text, terminators[0]); /* memchr() is faster */
    }
    return strcspn(text.bytes, terminators);
}

StringView maze_input_peek_until(Input *input, size_t offset, const char *terminators)
{
    size_t end = offset;
    do {
        end += find_terminator(sv_remove_prefix(input->buffered, end), terminators);
    } while (end >= input->buffered.length && maze_input_refill_buffer(input));
    return sv_remove_prefix(sv_get_prefix(input->buffered, end), offset);
}

SourceSpan maze_input_consume_bytes(Input *input, size_t count)
{
    const SourceSpan consumed = {.text = sv_consume_bytes(&input->buffered, count),
                                 .location = input->location};
    input->location = maze_span_locate_byte(consumed, input->buffered.bytes);
    return consumed;
}

bool maze_input_consume_line(Input *input, SourceSpan *line)
{
    line->text = maze_input_peek_until(input, 0, "\n");
    line->location = input->location;
    if (input->buffered.length == 0) {
        return false;
    }
    input_skip_lines(input, line->text.length + 1, 1);
    return true;
}

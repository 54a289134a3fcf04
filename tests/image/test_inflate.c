/* The inflater, on streams that are written bit by bit as RFC 1951 specifies. */
#include <string.h>

#include "image/checksum.h"
#include "image/inflate.h"
#include "png_encoder.h"

enum {
    STORED_BLOCK = 0,
    FIXED_BLOCK = 1,
    DYNAMIC_BLOCK = 2,
    END_OF_BLOCK = 256,
    LITERAL_CODE_COUNT = 288,
    DISTANCE_CODE_COUNT = 32
};

typedef struct {
    String stream, expected, actual;
    size_t bit_count;
    uint8_t code_lengths[LITERAL_CODE_COUNT + DISTANCE_CODE_COUNT];
    size_t read_offset, piece_size;
} Fixture;

static void write_bits(Fixture *fixture, unsigned value, unsigned count)
{
    for (unsigned i = 0; i < count; i++, fixture->bit_count++) {
        if (fixture->bit_count % 8 == 0) {
            append_byte(&fixture->stream, 0);
        }
        ((uint8_t *)fixture->stream.text)[fixture->bit_count / 8] |=
            (uint8_t)((value >> i & 1) << fixture->bit_count % 8);
    }
}

static void pad_to_byte(Fixture *fixture)
{
    fixture->bit_count = 8 * fixture->stream.length;
}

/* In a canonical code, a symbol's code is the Kraft sum of the symbols that precede it. */
static void write_code(Fixture *fixture, const uint8_t *lengths, unsigned count, unsigned symbol)
{
    unsigned code = 0;
    for (unsigned other = 0; other < count; other++) {
        if (lengths[other] != 0 && lengths[other] < lengths[symbol] + (other < symbol)) {
            code += 1U << (lengths[symbol] - lengths[other]);
        }
    }
    for (unsigned bit = lengths[symbol]; bit-- > 0;) {
        write_bits(fixture, code >> bit, 1);
    }
}

static void write_symbol(Fixture *fixture, unsigned symbol)
{
    write_code(fixture, fixture->code_lengths, LITERAL_CODE_COUNT, symbol);
    if (symbol < END_OF_BLOCK) {
        append_byte(&fixture->expected, symbol);
    }
}

/* Splits `value` into a symbol and extra bits. Each `group_size` symbols add an extra bit. */
static unsigned split_value(unsigned value, unsigned group_size, unsigned *extra_bit_count)
{
    for (*extra_bit_count = 0; value >> *extra_bit_count >= 2 * group_size;) {
        ++*extra_bit_count;
    }
    return *extra_bit_count * group_size + (value >> *extra_bit_count);
}

static void write_match(Fixture *fixture, unsigned length, unsigned distance)
{
    unsigned extra_bit_count = 0;
    write_symbol(fixture, length == 258 ? 285 : 257 + split_value(length - 3, 4, &extra_bit_count));
    write_bits(fixture, length - 3, extra_bit_count);
    write_code(fixture, fixture->code_lengths + LITERAL_CODE_COUNT, DISTANCE_CODE_COUNT,
               split_value(distance - 1, 2, &extra_bit_count));
    write_bits(fixture, distance - 1, extra_bit_count);
    for (unsigned i = 0; i < length && distance <= fixture->expected.length; i++) {
        append_byte(&fixture->expected,
                    (uint8_t)fixture->expected.text[fixture->expected.length - distance]);
    }
}

static Fixture begin_stream(void)
{
    Fixture fixture = {.piece_size = SIZE_MAX};
    string_append_bytes(&fixture.expected, "", 0);
    string_append_bytes(&fixture.actual, "", 0);
    write_bits(&fixture, 0x0178, 16);
    return fixture;
}

static void begin_fixed_block(Fixture *fixture)
{
    write_bits(fixture, 2 * FIXED_BLOCK, 3);
    for (size_t i = 0; i < sizeof fixture->code_lengths; i++) {
        fixture->code_lengths[i] = i < 144                  ? 8
                                   : i < 256                ? 9
                                   : i < 280                ? 7
                                   : i < LITERAL_CODE_COUNT ? 8
                                                            : 5;
    }
}

/* Declares 320 code lengths. Each symbol of the code length alphabet is then its own 5-bit code. */
static void write_dynamic_header(Fixture *fixture, unsigned header_code_length)
{
    write_bits(fixture, 2 * DYNAMIC_BLOCK, 3);
    write_bits(fixture, 0x3fff, 14);
    for (int i = 0; i < 19; i++) {
        write_bits(fixture, header_code_length, 3);
    }
}

static void write_length_symbol(Fixture *fixture, unsigned symbol)
{
    for (unsigned bit = 5; bit-- > 0;) {
        write_bits(fixture, symbol >> bit, 1);
    }
}

static void begin_random_dynamic_block(Fixture *fixture, Random *random)
{
    write_dynamic_header(fixture, 5);
    for (size_t i = 0; i < sizeof fixture->code_lengths; i++) {
        fixture->code_lengths[i] = (uint8_t)(9 + get_random_below(random, 7));
        write_length_symbol(fixture, fixture->code_lengths[i]);
    }
}

static void write_stored_block(Fixture *fixture, unsigned length, Random *random)
{
    write_bits(fixture, 2 * STORED_BLOCK, 3);
    pad_to_byte(fixture);
    write_bits(fixture, length | ~length << 16, 32);
    for (unsigned i = 0; i < length; i++) {
        const unsigned byte = (unsigned)get_random_below(random, 256);
        write_bits(fixture, byte, 8);
        append_byte(&fixture->expected, byte);
    }
}

/* Appends an empty final block and the checksum. */
static void finish_stream(Fixture *fixture)
{
    write_bits(fixture, 1 + 2 * FIXED_BLOCK, 3 + 7);
    append_big_endian(&fixture->stream,
                      maze_adler32_update(ADLER32_INITIAL, (const uint8_t *)fixture->expected.text,
                                          fixture->expected.length));
}

static StringView read_piece(void *context)
{
    Fixture *fixture = context;
    const StringView piece = {
        fixture->stream.text + fixture->read_offset,
        min_size(fixture->piece_size, fixture->stream.length - fixture->read_offset)};
    fixture->read_offset += piece.length;
    return piece;
}

static bool collect_output(void *context, const uint8_t *bytes, size_t length)
{
    string_append_bytes(&((Fixture *)context)->actual, (const char *)bytes, length);
    return true;
}

/* Frees the fixture. `expected_error` is NULL for a valid stream. */
static void check_inflation(Fixture *fixture, const char *expected_error)
{
    MazeError error = {0};
    const bool ok =
        maze_inflate_zlib_stream((InflateCallbacks){read_piece, collect_output, fixture}, &error);
    assert_contains(error.message, expected_error != NULL ? expected_error : "");
    assert_int_equal(ok, expected_error == NULL);
    if (ok) {
        assert_int_equal(fixture->actual.length, fixture->expected.length);
        assert_memory_equal(fixture->actual.text, fixture->expected.text, fixture->actual.length);
    }
    string_free(&fixture->stream);
    string_free(&fixture->expected);
    string_free(&fixture->actual);
}

static void write_random_symbols(Fixture *fixture, int count, Random *random)
{
    for (int i = 0; i < count; i++) {
        const size_t max_distance =
            min_size(fixture->expected.length, (size_t)1 << get_random_below(random, 16));
        if (max_distance == 0 || is_random_percent(random, 50)) {
            write_symbol(fixture, (unsigned)get_random_below(random, 256));
        } else {
            write_match(fixture, 3 + (unsigned)get_random_below(random, 256),
                        1 + (unsigned)get_random_below(random, (int)max_distance));
        }
    }
    write_symbol(fixture, END_OF_BLOCK);
}

static Fixture generate_stream(Random *random, int block_count, int max_block_size)
{
    Fixture fixture = begin_stream();
    for (int block = 0; block < block_count; block++) {
        const int size = get_random_below(random, max_block_size);
        const int type = get_random_below(random, 3);
        if (type == STORED_BLOCK) {
            write_stored_block(&fixture, 30 * (unsigned)size, random);
            continue;
        }
        if (type == FIXED_BLOCK) {
            begin_fixed_block(&fixture);
        } else {
            begin_random_dynamic_block(&fixture, random);
        }
        write_random_symbols(&fixture, size, random);
    }
    finish_stream(&fixture);
    return fixture;
}

TEST(inflate_decodes_random_blocks_in_any_piece_size)
{
    Random random = {1};
    for (size_t piece_size = 1; piece_size < 200000; piece_size += 1 + piece_size / 2) {
        Fixture fixture = generate_stream(&random, 8, 2000);
        fixture.piece_size = piece_size;
        check_inflation(&fixture, NULL);
    }
}

TEST(inflate_reports_truncation_at_every_byte)
{
    for (size_t length = 0;; length++) {
        Random random = {5};
        Fixture fixture = generate_stream(&random, 6, 10);
        if (length == fixture.stream.length) {
            check_inflation(&fixture, NULL);
            break;
        }
        fixture.stream.length = length;
        check_inflation(&fixture, "truncated");
    }
}

TEST(inflate_expands_repeated_code_lengths)
{
    /* 138 + 118 zeros, then the length 3 seven times, 10 + 15 zeros, and 32 zeros for distances. */
    static const unsigned symbols[][3] = {{18, 127, 7}, {18, 107, 7}, {3, 0, 0},
                                          {16, 3, 2},   {17, 7, 3},   {18, 36, 7}};
    Fixture fixture = begin_stream();
    write_dynamic_header(&fixture, 5);
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        write_length_symbol(&fixture, symbols[i][0]);
        write_bits(&fixture, symbols[i][1], symbols[i][2]);
    }
    write_bits(&fixture, 0, 3);
    finish_stream(&fixture);
    check_inflation(&fixture, NULL);
}

TEST(inflate_rejects_invalid_code_lengths)
{
    static const struct {
        unsigned header_code_length, symbol;
        const char *expected;
    } cases[] = {{4, 0, "oversubscribed"},
                 {5, 1, "oversubscribed"},
                 {5, 16, "invalid code length symbol"},
                 {5, 31, "invalid code length symbol"},

                 {5, 0, "invalid literal or length code"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fixture fixture = begin_stream();
        write_dynamic_header(&fixture, cases[i].header_code_length);
        for (int count = 0; count < 330; count++) {
            write_length_symbol(&fixture, cases[i].symbol);
        }
        check_inflation(&fixture, cases[i].expected);
    }
}

TEST(inflate_rejects_excess_code_lengths)
{
    Fixture fixture = begin_stream();
    write_dynamic_header(&fixture, 5);
    for (int i = 0; i < 3; i++) {
        write_length_symbol(&fixture, 18);
        write_bits(&fixture, 127, 7);
    }
    check_inflation(&fixture, "414 code lengths, expected 320");
}

TEST(inflate_rejects_invalid_matches)
{
    static const unsigned distances[] = {2, 32769};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        Fixture fixture = begin_stream();
        begin_fixed_block(&fixture);
        write_symbol(&fixture, 'a');
        write_match(&fixture, 3, distances[i]);
        finish_stream(&fixture);
        check_inflation(&fixture, "invalid match distance");
    }
}

TEST(inflate_rejects_invalid_headers_and_checksum)
{
    static const char *const cases[][2] = {
        {"\x77\x09......", "invalid header 0x7709"},
        {"\x88\x1c......", "invalid header"},
        {"\x78\x20......", "invalid header"},
        {"\x78\x02......", "invalid header"},
        {"\x78\x01\x07.....", "block type is 3"},
        {"\x78\x01\x01\x01\x01\x01\x01.", "NLEN 257, expected 65278"},
        {"\x78\x01\x03\0\0\0\0\x02", "Adler-32 checksum is 0x00000002, expected 0x00000001"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fixture fixture = {.piece_size = SIZE_MAX};
        string_append_bytes(&fixture.stream, cases[i][0], 8);
        check_inflation(&fixture, cases[i][1]);
    }
}

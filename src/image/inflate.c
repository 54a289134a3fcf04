/* Streaming decompression of a zlib stream (RFC 1950) of DEFLATE blocks (RFC 1951). */
#include "inflate.h"

#include <stdlib.h>

#include "checksum.h"
#include "util/swar.h"

enum {
    WINDOW_BYTES = 32768,
    FLUSH_THRESHOLD_BYTES = 3 * WINDOW_BYTES,
    MAX_MATCH_BYTES = 258,
    COPY_STEP_BYTES = 16, /* a match is copied in whole steps, so it writes past its end */

    MAX_CODE_BITS = 15,
    LOOKUP_BITS = 10,
    MAX_MATCH_BITS = 48, /* a length code, a distance code and their extra bits */

    END_OF_BLOCK = 256,
    FIRST_LENGTH_SYMBOL = 257,
    LITERAL_SYMBOL_COUNT = 286,
    FIXED_LITERAL_CODE_COUNT = 288,
    DISTANCE_SYMBOL_COUNT = 30,
    CODE_LENGTH_SYMBOL_COUNT = 19,
    INVALID_SYMBOL = 511
};

typedef enum {
    BLOCK_STORED,
    BLOCK_FIXED,
    BLOCK_DYNAMIC
} BlockType;

/* A canonical Huffman code. */
typedef struct {
    /* Indexed by the next LOOKUP_BITS bits: symbol * 16 + code length, or 0 for a longer code. */
    uint16_t lookup[1 << LOOKUP_BITS];
    uint16_t counts_by_length[MAX_CODE_BITS + 1];
    uint16_t sorted_symbols[FIXED_LITERAL_CODE_COUNT];
} HuffmanTable;

/* Reads bits, least significant first. Past the end of the data it gives zeros, and `bit_count`
 * becomes negative. */
typedef struct {
    StringView pending;
    uint64_t bits;
    int bit_count;
} BitReader;

typedef struct {
    InflateCallbacks callbacks;
    MazeError *error;
    BitReader reader;
    bool has_fixed_tables;
    HuffmanTable literals, distances;
    uint32_t adler;
    size_t output_length, flushed_length;
    uint8_t output[FLUSH_THRESHOLD_BYTES + MAX_MATCH_BYTES + COPY_STEP_BYTES];
} Inflater;

/* Truncation takes precedence, because the zeros past the end cause arbitrary other errors. */
static bool report_corrupt_stream(const Inflater *inflater, const char *cause)
{
    return maze_set_input_error(inflater->error, NO_LOCATION,
                                inflater->reader.bit_count < 0
                                    ? "PNG zlib stream is truncated"
                                    : FORMAT("PNG zlib stream is corrupt: %s", cause),
                                NO_HINT);
}

static bool check_not_truncated(const Inflater *inflater)
{
    return inflater->reader.bit_count >= 0 || report_corrupt_stream(inflater, "");
}

/* ---- Bits ---- */

static BitReader refill_bits_bytewise(BitReader reader, const InflateCallbacks *callbacks)
{
    while (reader.bit_count >= 0 && reader.bit_count < MAX_MATCH_BITS) {
        if (reader.pending.length == 0) {
            reader.pending = callbacks->read(callbacks->context);
        }
        if (reader.pending.length == 0) {
            break;
        }
        reader.bits |= (uint64_t)(uint8_t)reader.pending.bytes[0] << reader.bit_count;
        reader.bit_count += 8;
        reader.pending = sv_remove_prefix(reader.pending, 1);
    }
    return reader;
}

/* Buffers at least MAX_MATCH_BITS bits, unless the data ends. The load also sets bits above
 * `bit_count`, which the next refill sets to the same values. */
static inline void refill_bits(BitReader *reader, const InflateCallbacks *callbacks)
{
    if (reader->pending.length < 8) {
        *reader = refill_bits_bytewise(*reader, callbacks);
        return;
    }
    const size_t byte_count = (size_t)(63 - reader->bit_count) / 8;
    reader->bits |= swar_load(reader->pending.bytes) << reader->bit_count;
    reader->bit_count |= 56;
    reader->pending.bytes += byte_count;
    reader->pending.length -= byte_count;
}

static inline unsigned consume_bits(BitReader *reader, unsigned count)
{
    const unsigned value = (unsigned)reader->bits & ((1U << count) - 1);
    reader->bits >>= count;
    reader->bit_count -= (int)count;
    return value;
}

static unsigned read_bits(Inflater *inflater, unsigned count)
{
    refill_bits(&inflater->reader, &inflater->callbacks);
    return consume_bits(&inflater->reader, count);
}

static void align_to_byte(BitReader *reader)
{
    consume_bits(reader, (unsigned)reader->bit_count % 8);
}

/* ---- Huffman codes ---- */

/* Returns the successor of a `length`-bit code that is stored with its bits reversed. */
static unsigned increment_reversed_code(unsigned code, unsigned length)
{
    unsigned bit = 1U << (length - 1);
    for (; code & bit; bit >>= 1) {
        code ^= bit;
    }
    return code | bit;
}

/* An incomplete code is accepted. Its unused bit patterns decode as INVALID_SYMBOL. */
static bool build_huffman_table(const Inflater *inflater, HuffmanTable *table,
                                const uint8_t *code_lengths, size_t symbol_count)
{
    memset(table, 0, sizeof *table);
    for (size_t symbol = 0; symbol < symbol_count; symbol++) {
        table->counts_by_length[code_lengths[symbol]]++;
    }
    size_t offsets[MAX_CODE_BITS + 2] = {0};
    long unused_code_count = 1;
    for (unsigned length = 1; length <= MAX_CODE_BITS; length++) {
        offsets[length + 1] = offsets[length] + table->counts_by_length[length];
        unused_code_count = 2 * unused_code_count - table->counts_by_length[length];
    }
    if (unused_code_count < 0) {
        return report_corrupt_stream(inflater, "a Huffman code is oversubscribed");
    }
    for (size_t symbol = 0; symbol < symbol_count; symbol++) {
        if (code_lengths[symbol] != 0) {
            table->sorted_symbols[offsets[code_lengths[symbol]]++] = (uint16_t)symbol;
        }
    }
    unsigned code = 0;
    for (size_t i = 0; i < offsets[LOOKUP_BITS]; i++) {
        const unsigned symbol = table->sorted_symbols[i];
        const unsigned length = code_lengths[symbol];
        for (unsigned index = code; index < 1U << LOOKUP_BITS; index += 1U << length) {
            table->lookup[index] = (uint16_t)(symbol * 16 + length);
        }
        code = increment_reversed_code(code, length);
    }
    return true;
}

/* Canonical decoding, one bit at a time. Returns an entry in the format of `lookup`. */
static unsigned decode_long_huffman_code(const HuffmanTable *table, uint64_t bits)
{
    unsigned rank = 0; /* among the codes and prefixes of the current length */
    unsigned shorter_code_count = 0;
    for (unsigned length = 1; length <= MAX_CODE_BITS; length++, bits >>= 1) {
        rank = 2 * rank + (unsigned)(bits & 1);
        if (rank < table->counts_by_length[length]) {
            return table->sorted_symbols[shorter_code_count + rank] * 16U + length;
        }
        rank -= table->counts_by_length[length];
        shorter_code_count += table->counts_by_length[length];
    }
    return INVALID_SYMBOL * 16 + MAX_CODE_BITS;
}

static inline unsigned decode_symbol(BitReader *reader, const HuffmanTable *table)
{
    unsigned entry = table->lookup[reader->bits % (1U << LOOKUP_BITS)];
    if (entry == 0) {
        entry = decode_long_huffman_code(table, reader->bits);
    }
    consume_bits(reader, entry % 16);
    return entry / 16;
}

static void build_fixed_tables(Inflater *inflater)
{
    if (inflater->has_fixed_tables) {
        return;
    }
    uint8_t code_lengths[FIXED_LITERAL_CODE_COUNT];
    memset(code_lengths, 8, sizeof code_lengths);
    memset(code_lengths + 144, 9, 256 - 144);
    memset(code_lengths + 256, 7, 280 - 256);
    build_huffman_table(inflater, &inflater->literals, code_lengths, FIXED_LITERAL_CODE_COUNT);
    memset(code_lengths, 5, DISTANCE_SYMBOL_COUNT);
    build_huffman_table(inflater, &inflater->distances, code_lengths, DISTANCE_SYMBOL_COUNT);
    inflater->has_fixed_tables = true;
}

/* Reads `count` run-length encoded code lengths (RFC 1951, 3.2.7). */
static bool read_code_lengths(Inflater *inflater, const HuffmanTable *table, uint8_t *code_lengths,
                              size_t count)
{
    enum {
        REPEAT_PREVIOUS = 16,
        REPEAT_ZERO = 17,
        REPEAT_ZERO_LONG = 18
    };
    for (size_t index = 0; index < count;) {
        refill_bits(&inflater->reader, &inflater->callbacks);
        const unsigned symbol = decode_symbol(&inflater->reader, table);
        uint8_t length = 0;
        size_t repeat_count = 1;
        if (symbol < REPEAT_PREVIOUS) {
            length = (uint8_t)symbol;
        } else if (symbol == REPEAT_PREVIOUS && index > 0) {
            length = code_lengths[index - 1];
            repeat_count = 3 + read_bits(inflater, 2);
        } else if (symbol == REPEAT_ZERO) {
            repeat_count = 3 + read_bits(inflater, 3);
        } else if (symbol == REPEAT_ZERO_LONG) {
            repeat_count = 11 + read_bits(inflater, 7);
        } else {
            return report_corrupt_stream(inflater, "invalid code length symbol");
        }
        if (repeat_count > count - index) {
            return report_corrupt_stream(
                inflater, FORMAT("%zu code lengths, expected %zu", index + repeat_count, count));
        }
        memset(code_lengths + index, length, repeat_count);
        index += repeat_count;
    }
    return true;
}

static bool read_dynamic_tables(Inflater *inflater)
{
    static const uint8_t symbol_order[CODE_LENGTH_SYMBOL_COUNT] = {
        16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    const size_t literal_count = FIRST_LENGTH_SYMBOL + read_bits(inflater, 5);
    const size_t distance_count = 1 + read_bits(inflater, 5);
    const size_t header_length_count = 4 + read_bits(inflater, 4);
    uint8_t code_lengths[FIXED_LITERAL_CODE_COUNT + 32] = {0};
    for (size_t i = 0; i < header_length_count; i++) {
        code_lengths[symbol_order[i]] = (uint8_t)read_bits(inflater, 3);
    }
    inflater->has_fixed_tables = false;
    HuffmanTable length_table;
    return build_huffman_table(inflater, &length_table, code_lengths, CODE_LENGTH_SYMBOL_COUNT) &&
           read_code_lengths(inflater, &length_table, code_lengths,
                             literal_count + distance_count) &&
           build_huffman_table(inflater, &inflater->literals, code_lengths, literal_count) &&
           build_huffman_table(inflater, &inflater->distances, code_lengths + literal_count,
                               distance_count);
}

/* ---- Blocks ---- */

/* Writes the new output, and slides the window to the start of the buffer. */
static bool flush_output(Inflater *inflater)
{
    const uint8_t *bytes = inflater->output + inflater->flushed_length;
    const size_t length = inflater->output_length - inflater->flushed_length;
    if (!check_not_truncated(inflater) ||
        !inflater->callbacks.write(inflater->callbacks.context, bytes, length)) {
        return false;
    }
    inflater->adler = maze_adler32_update(inflater->adler, bytes, length);
    const size_t window_length = min_size(inflater->output_length, WINDOW_BYTES);
    memmove(inflater->output, bytes + length - window_length, window_length);
    inflater->output_length = window_length;
    inflater->flushed_length = window_length;
    return true;
}

static bool copy_stored_block(Inflater *inflater)
{
    BitReader *reader = &inflater->reader;
    align_to_byte(reader);
    size_t remaining = read_bits(inflater, 16);
    const size_t complement = read_bits(inflater, 16);
    if ((remaining ^ complement) != 0xffff) {
        return report_corrupt_stream(inflater, FORMAT("stored block has NLEN %zu, expected %zu",
                                                      complement, remaining ^ 0xffff));
    }
    while (remaining > 0 && reader->bit_count >= 0) {
        if (inflater->output_length >= FLUSH_THRESHOLD_BYTES && !flush_output(inflater)) {
            return false;
        }
        uint8_t *target = inflater->output + inflater->output_length;
        size_t length = 1;
        if (reader->bit_count > 0) {
            *target = (uint8_t)consume_bits(reader, 8);
        } else if (reader->pending.length == 0) {
            *target = (uint8_t)read_bits(inflater, 8);
        } else {
            const StringView bytes = sv_consume_bytes(
                &reader->pending,
                min_size(remaining, FLUSH_THRESHOLD_BYTES - inflater->output_length));
            length = bytes.length;
            memcpy(target, bytes.bytes, length);
            reader->bits = 0;
        }
        inflater->output_length += length;
        remaining -= length;
    }
    return true;
}

/* LZ77 copy. If source and target overlap within a step, each step keeps only `distance` bytes,
 * which doubles the period that the next step can copy. */
static inline void copy_lz77_match(uint8_t *target, size_t distance, size_t length)
{
    const uint8_t *const end = target + length;
    uint8_t step[COPY_STEP_BYTES];
    do {
        memcpy(step, target - distance, sizeof step);
        memcpy(target, step, sizeof step);
        if (distance < sizeof step) {
            target += distance;
            distance *= 2;
        } else {
            target += sizeof step;
        }
    } while (target < end);
}

typedef struct {
    uint16_t base, extra_bit_count;
} SymbolRange;

/* RFC 1951, 3.2.5. */
static const SymbolRange length_ranges[LITERAL_SYMBOL_COUNT - FIRST_LENGTH_SYMBOL] = {
    {3, 0},  {4, 0},  {5, 0},  {6, 0},   {7, 0},   {8, 0},   {9, 0},   {10, 0},  {11, 1}, {13, 1},
    {15, 1}, {17, 1}, {19, 2}, {23, 2},  {27, 2},  {31, 2},  {35, 3},  {43, 3},  {51, 3}, {59, 3},
    {67, 4}, {83, 4}, {99, 4}, {115, 4}, {131, 5}, {163, 5}, {195, 5}, {227, 5}, {258, 0}};
static const SymbolRange distance_ranges[DISTANCE_SYMBOL_COUNT] = {
    {1, 0},     {2, 0},     {3, 0},     {4, 0},      {5, 1},      {7, 1},
    {9, 2},     {13, 2},    {17, 3},    {25, 3},     {33, 4},     {49, 4},
    {65, 5},    {97, 5},    {129, 6},   {193, 6},    {257, 7},    {385, 7},
    {513, 8},   {769, 8},   {1025, 9},  {1537, 9},   {2049, 10},  {3073, 10},
    {4097, 11}, {6145, 11}, {8193, 12}, {12289, 12}, {16385, 13}, {24577, 13}};

typedef enum {
    DECODE_OUTPUT_FULL,
    DECODE_END_OF_BLOCK,
    DECODE_INVALID_LITERAL,
    DECODE_INVALID_DISTANCE
} DecodeResult;

/* The inner loop. It copies the state to locals, because stores to the output could alias it. */
static DecodeResult decode_until_output_full(Inflater *inflater)
{
    BitReader reader = inflater->reader;
    size_t output_length = inflater->output_length;
    DecodeResult result = DECODE_OUTPUT_FULL;
    while (output_length < FLUSH_THRESHOLD_BYTES) {
        refill_bits(&reader, &inflater->callbacks);
        const unsigned symbol = decode_symbol(&reader, &inflater->literals);
        if (symbol < END_OF_BLOCK) {
            inflater->output[output_length++] = (uint8_t)symbol;
            continue;
        }
        if (symbol == END_OF_BLOCK || symbol >= LITERAL_SYMBOL_COUNT) {
            result = symbol == END_OF_BLOCK ? DECODE_END_OF_BLOCK : DECODE_INVALID_LITERAL;
            break;
        }
        SymbolRange range = length_ranges[symbol - FIRST_LENGTH_SYMBOL];
        const size_t length = range.base + consume_bits(&reader, range.extra_bit_count);
        const unsigned distance_symbol = decode_symbol(&reader, &inflater->distances);
        size_t distance = SIZE_MAX;
        if (distance_symbol < DISTANCE_SYMBOL_COUNT) {
            range = distance_ranges[distance_symbol];
            distance = range.base + consume_bits(&reader, range.extra_bit_count);
        }
        if (distance > output_length) {
            result = DECODE_INVALID_DISTANCE;
            break;
        }
        copy_lz77_match(inflater->output + output_length, distance, length);
        output_length += length;
    }
    inflater->reader = reader;
    inflater->output_length = output_length;
    return result;
}

static bool decode_huffman_block(Inflater *inflater)
{
    DecodeResult result = decode_until_output_full(inflater);
    while (result == DECODE_OUTPUT_FULL) {
        if (!flush_output(inflater)) {
            return false;
        }
        result = decode_until_output_full(inflater);
    }
    return result == DECODE_END_OF_BLOCK ||
           report_corrupt_stream(inflater, result == DECODE_INVALID_LITERAL
                                               ? "invalid literal or length code"
                                               : "invalid match distance");
}

static bool decode_block(Inflater *inflater)
{
    switch (read_bits(inflater, 2)) {
    case BLOCK_STORED:
        return copy_stored_block(inflater);
    case BLOCK_FIXED:
        build_fixed_tables(inflater);
        return decode_huffman_block(inflater);
    case BLOCK_DYNAMIC:
        return read_dynamic_tables(inflater) && decode_huffman_block(inflater);
    default:
        return report_corrupt_stream(inflater, "block type is 3, expected 0 to 2");
    }
}

/* ---- The zlib wrapper ---- */

static bool read_zlib_header(Inflater *inflater)
{
    enum {
        METHOD_DEFLATE = 8,
        MAX_WINDOW_EXPONENT = 7,
        PRESET_DICTIONARY_FLAG = 0x20,
        CHECK_DIVISOR = 31
    };
    const unsigned method = read_bits(inflater, 8);
    const unsigned flags = read_bits(inflater, 8);
    const unsigned header = method << 8 | flags;
    if (method % 16 != METHOD_DEFLATE || method / 16 > MAX_WINDOW_EXPONENT ||
        (flags & PRESET_DICTIONARY_FLAG) || header % CHECK_DIVISOR != 0) {
        return report_corrupt_stream(inflater, FORMAT("invalid header 0x%04x", header));
    }
    return true;
}

static bool verify_adler32(Inflater *inflater)
{
    align_to_byte(&inflater->reader);
    unsigned long stored = 0;
    for (int i = 0; i < 4; i++) {
        stored = stored << 8 | read_bits(inflater, 8);
    }
    if (stored != inflater->adler) {
        return report_corrupt_stream(inflater,
                                     FORMAT("Adler-32 checksum is 0x%08lx, expected 0x%08lx",
                                            stored, (unsigned long)inflater->adler));
    }
    return check_not_truncated(inflater);
}

bool maze_inflate_zlib_stream(InflateCallbacks callbacks, MazeError *error)
{
    Inflater *inflater = malloc(sizeof *inflater);
    if (inflater == NULL) {
        return maze_set_memory_error(error);
    }
    /* Clearing the output buffer would dominate the time of a small image. */
    memset(inflater, 0, offsetof(Inflater, output));
    inflater->callbacks = callbacks;
    inflater->error = error;
    inflater->adler = ADLER32_INITIAL;
    bool ok = read_zlib_header(inflater);
    for (bool is_final = false; ok && !is_final;) {
        is_final = read_bits(inflater, 1) == 1;
        ok = decode_block(inflater);
    }
    ok = ok && flush_output(inflater) && verify_adler32(inflater);
    free(inflater);
    return ok;
}

/* Streaming decompression of a zlib stream (RFC 1950) of DEFLATE blocks (RFC 1951). */
#ifndef MAZE_IMAGE_INFLATE_H
#define MAZE_IMAGE_INFLATE_H

#include "error.h"

typedef struct {
    /* Returns the next compressed bytes, which stay valid until the next call. An empty view means
     * the end of the data, or a failure that the callback has stored in the error. */
    StringView (*read)(void *context);
    /* Consumes decompressed bytes. Returns false after it has set the error. */
    bool (*write)(void *context, const uint8_t *bytes, size_t length);
    void *context;
} InflateCallbacks;

/* Decompresses one stream and verifies its Adler-32. It may read past the end of the stream. */
bool maze_inflate_zlib_stream(InflateCallbacks callbacks, MazeError *error);

#endif

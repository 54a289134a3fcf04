/* Repairs the checksums of a mutated PNG file, so that the mutations reach the decoder. */
#ifndef FUZZ_PNG_REPAIR_H
#define FUZZ_PNG_REPAIR_H

#include <stddef.h>
#include <stdint.h>

/* Does nothing unless `bytes` begins with the PNG signature. */
void repair_png_checksums(uint8_t *bytes, size_t size);

#endif

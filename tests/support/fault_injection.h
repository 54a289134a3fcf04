/* Fault injection for allocations, reads and writes, and leak counting. The instrumented build
 * includes this header first, with INJECT_FAULTS defined. */
#ifndef TEST_FAULT_INJECTION_H
#define TEST_FAULT_INJECTION_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum {
    FAULT_NONE,
    FAULT_ONE_ALLOCATION,  /* the one after `after` allocations */
    FAULT_ALL_ALLOCATIONS, /* that one and all that follow */
    FAULT_READ,            /* after `after` bytes */
    FAULT_WRITE            /* likewise, on the stream given to set_faulty_output_stream() */
} Fault;

void schedule_fault(Fault fault, size_t after);
void set_faulty_output_stream(FILE *stream);
bool was_fault_injected(void);
/* Counts the blocks not yet freed and the files not yet closed. */
long get_open_resource_count(void);

void *faulty_malloc(size_t size);
void *faulty_calloc(size_t count, size_t size);
void *faulty_realloc(void *block, size_t size);
void faulty_free(void *block);
FILE *faulty_fopen(const char *path, const char *mode);
int faulty_fclose(FILE *stream);
size_t faulty_fread(void *bytes, size_t size, size_t count, FILE *stream);
char *faulty_fgets(char *text, int size, FILE *stream);
size_t faulty_fwrite(const void *bytes, size_t size, size_t count, FILE *stream);
int faulty_ferror(FILE *stream);

#ifdef INJECT_FAULTS
#undef ferror
#define malloc faulty_malloc
#define calloc faulty_calloc
#define realloc faulty_realloc
#define free faulty_free
#define fopen faulty_fopen
#define fclose faulty_fclose
#define fread faulty_fread
#define fgets faulty_fgets
#define fwrite faulty_fwrite
#define ferror faulty_ferror
#endif

#endif

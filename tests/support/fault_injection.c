#include "fault_injection.h"

#include <errno.h>
#include <string.h>

static Fault scheduled_fault;
static size_t remaining_count;
static bool was_injected;
static FILE *output;
static FILE *failed_stream;
static long open_resource_count;

void schedule_fault(Fault fault, size_t after)
{
    scheduled_fault = fault;
    remaining_count = after;
    was_injected = false;
    failed_stream = NULL;
}

void set_faulty_output_stream(FILE *stream)
{
    output = stream;
}

bool was_fault_injected(void)
{
    return was_injected;
}

long get_open_resource_count(void)
{
    return open_resource_count;
}

static bool should_fail_allocation(void)
{
    if (scheduled_fault != FAULT_ALL_ALLOCATIONS &&
        (scheduled_fault != FAULT_ONE_ALLOCATION || was_injected)) {
        return false;
    }
    if (remaining_count > 0) {
        remaining_count--;
        return false;
    }
    errno = ENOMEM;
    was_injected = true;
    return true;
}

static void *track_resource(void *resource)
{
    open_resource_count += resource != NULL;
    return resource;
}

void *faulty_malloc(size_t size)
{
    return should_fail_allocation() ? NULL : track_resource(malloc(size));
}

void *faulty_calloc(size_t count, size_t size)
{
    return should_fail_allocation() ? NULL : track_resource(calloc(count, size));
}

void *faulty_realloc(void *block, size_t size)
{
    if (block == NULL) {
        return faulty_malloc(size);
    }
    return should_fail_allocation() ? NULL : realloc(block, size);
}

void faulty_free(void *block)
{
    open_resource_count -= block != NULL;
    free(block);
}

FILE *faulty_fopen(const char *path, const char *mode)
{
    return should_fail_allocation() ? NULL : track_resource(fopen(path, mode));
}

int faulty_fclose(FILE *stream)
{
    open_resource_count--;
    failed_stream = stream == failed_stream ? NULL : failed_stream;
    return fclose(stream);
}

/* Returns how many of `count` bytes are transferred before the fault. */
static size_t limit_transfer(FILE *stream, size_t count, int error_number)
{
    if (count <= remaining_count) {
        remaining_count -= count;
        return count;
    }
    count = remaining_count;
    remaining_count = 0;
    was_injected = true;
    failed_stream = stream;
    errno = error_number;
    return count;
}

size_t faulty_fread(void *bytes, size_t size, size_t count, FILE *stream)
{
    const size_t read = fread(bytes, size, count, stream);
    return scheduled_fault == FAULT_READ ? limit_transfer(stream, read, EIO) : read;
}

char *faulty_fgets(char *text, int size, FILE *stream)
{
    char *line = fgets(text, size, stream);
    const size_t length = line == NULL ? 0 : strlen(line);
    return scheduled_fault == FAULT_READ && limit_transfer(stream, length, EIO) < length ? NULL
                                                                                         : line;
}

size_t faulty_fwrite(const void *bytes, size_t size, size_t count, FILE *stream)
{
    const bool limited = scheduled_fault == FAULT_WRITE && stream == output;
    return fwrite(bytes, size, limited ? limit_transfer(stream, count, ENOSPC) : count, stream);
}

int faulty_ferror(FILE *stream)
{
    return stream == failed_stream || ferror(stream);
}

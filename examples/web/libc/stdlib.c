/* A free list for each power of two, over one array. A browser commits only the pages in use. */
#include "stdlib.h"

#include <string.h>

enum { HEAP_BITS = 26, HEAP_SIZE = 1 << HEAP_BITS, LEAST_BITS = 4 };

typedef union header {
    union header *next; /* while it is free */
    int bits;           /* while it is in use: its size, with this header, is 1 << bits */
    double alignment;
} header;

static header heap[HEAP_SIZE / sizeof(header)];
static size_t heap_used;
static header *free_lists[HEAP_BITS + 1];

static size_t room_of(int bits)
{
    return ((size_t)1 << bits) - sizeof(header);
}

static header *take(int bits)
{
    header *block = free_lists[bits];
    if (block) {
        free_lists[bits] = block->next;
        return block;
    }
    const size_t size = (size_t)1 << bits;
    if (size > HEAP_SIZE - heap_used)
        return NULL;
    block = &heap[heap_used / sizeof(header)];
    heap_used += size;
    return block;
}

void *malloc(size_t size)
{
    if (size > room_of(HEAP_BITS))
        return NULL;
    int bits = LEAST_BITS;
    while (room_of(bits) < size)
        bits++;
    header *block = take(bits);
    if (!block)
        return NULL;
    block->bits = bits;
    return block + 1;
}

void free(void *block)
{
    if (!block)
        return;
    header *freed = (header *)block - 1;
    const int bits = freed->bits;
    freed->next = free_lists[bits];
    free_lists[bits] = freed;
}

void *realloc(void *block, size_t size)
{
    if (!block)
        return malloc(size);
    const size_t room = room_of(((header *)block - 1)->bits);
    if (size <= room)
        return block;
    void *larger = malloc(size);
    if (larger) {
        memcpy(larger, block, room);
        free(block);
    }
    return larger;
}

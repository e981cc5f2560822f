#include "checked_heap.h"

#include <stdlib.h>
#include <string.h>

/* Stands before each block. The union keeps malloc's alignment. */
typedef union block_label {
    struct {
        const checked_heap *heap;
        size_t size;
    } of;
    long double alignment;
} block_label;

enum { GARBAGE = 0xA5 };

static block_label *label_of(void *block)
{
    return (block_label *)block - 1;
}

static void *take(checked_heap *heap, size_t size)
{
    heap->requests++;
    if (heap->exhausted || heap->requests == heap->fail_at)
        return NULL;
    block_label *label = malloc(sizeof *label + size);
    if (!label)
        return NULL;
    label->of.heap = heap;
    label->of.size = size;
    heap->bytes += size;
    return memset(label + 1, GARBAGE, size);
}

static void give_back(checked_heap *heap, void *block)
{
    block_label *label = label_of(block);
    CHECK(label->of.heap == heap);
    heap->bytes -= label->of.size;
    free(label);
}

static void *resize(void *context, void *block, size_t old_size, size_t new_size)
{
    checked_heap *heap = context;
    const size_t held = block ? label_of(block)->of.size : 0;
    CHECK_EQUAL(old_size, held);
    void *moved = new_size ? take(heap, new_size) : NULL;
    if (new_size && !moved)
        return NULL;
    if (block && moved)
        memcpy(moved, block, held < new_size ? held : new_size);
    if (block)
        give_back(heap, block);
    if (heap->bytes > heap->peak)
        heap->peak = heap->bytes;
    return moved;
}

cld_allocator checked_allocator(checked_heap *heap)
{
    return (cld_allocator){resize, heap};
}

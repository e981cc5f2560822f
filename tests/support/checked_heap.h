/* An allocator that counts, fails on demand, and checks the sizes that it is told. */
#ifndef CHECKED_HEAP_H
#define CHECKED_HEAP_H

#include "test.h"

typedef struct checked_heap {
    int requests;   /* for a new or resized block, granted or not */
    int fail_at;    /* the request to deny, counted from 1; 0 is none */
    bool exhausted; /* deny every request */
    size_t bytes;   /* held now */
    size_t peak;
} checked_heap;

/* Its blocks start as garbage, and move whenever they are resized. */
cld_allocator checked_allocator(checked_heap *heap);

#endif

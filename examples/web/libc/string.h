#ifndef LIBC_STRING_H
#define LIBC_STRING_H

#include <stddef.h>

/* With -mbulk-memory these are instructions. */
#define memcpy __builtin_memcpy
#define memmove __builtin_memmove
#define memset __builtin_memset

#endif

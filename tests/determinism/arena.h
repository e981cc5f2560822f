/* Memory for targets with no C library: a static buffer, from which nothing is ever freed. */
#ifndef ARENA_H
#define ARENA_H

#include "collide.h"

cld_allocator arena_allocator(void);

#endif

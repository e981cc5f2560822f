/* A C++ user's file under -Wold-style-cast: neither the library nor its macros may warn, and the
 * user's own cast after it still must. */
#define COLLIDE_IMPLEMENTATION
#include "collide.h"

uint64_t words[CLD_MASK_WORDS(16, 16)];
uint32_t layers = CLD_DEFAULT_LAYER | CLD_NO_LAYER;

#ifdef WITH_OWN_CAST
float own_cast = (float)1;
#endif

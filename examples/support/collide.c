/* The one file of each larger example that holds the library's code. */
#define COLLIDE_IMPLEMENTATION
#include "collide.h"

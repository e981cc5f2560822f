/* The library as the fuzz targets link it: most of their calls are refused, and in silence. */
#define COLLIDE_REPORT(status, message) ((void)(status), (void)(message))
#define COLLIDE_IMPLEMENTATION
#include "collide.h"

#include "tests/support/inside_world.h"

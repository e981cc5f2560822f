/* The library in a file of its own, as in a game: the benchmark cannot inline its calls. */
#define COLLIDE_IMPLEMENTATION
#include "collide.h"

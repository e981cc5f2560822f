/* The one file of each game that holds the library's code. */
#define COLLIDE_IMPLEMENTATION
#include "collide.h"

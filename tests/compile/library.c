/* The library by itself, included as carelessly as a game's own headers might: before the
 * implementation is asked for, and twice after. */
#include "collide.h"

#define COLLIDE_IMPLEMENTATION
#include "collide.h"

#include "collide.h"

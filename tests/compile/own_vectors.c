/* A user's own code, after the implementation, into which cld_xy must be inlined. */
#define COLLIDE_NO_WORLD
#define COLLIDE_IMPLEMENTATION
#include "collide.h"

float own_round_trip(float x, float y)
{
    return cld_xy(x, y).y;
}

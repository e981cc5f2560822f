/* A user's own code, after the implementation. It must compile to the same instructions as with no
 * header at all. Each function shows one thing that the header's pragmas could have left changed.
 */
#ifdef WITH_HEADER
#define COLLIDE_STATIC
#define COLLIDE_IMPLEMENTATION
#include "collide.h"
#endif

int own_fast_maths_macro(void)
{
#ifdef __FAST_MATH__
    return 1;
#else
    return 0;
#endif
}

float own_contraction(float a, float b, float c)
{
    return a * b + c;
}

float own_reassociation(float a, float b)
{
    return (a + b) - b;
}

float own_reciprocal(float a)
{
    return a / 3;
}

int own_nan_test(float a)
{
    return __builtin_isnan(a);
}

void own_vector_loop(float *restrict sums, const float *restrict terms)
{
    for (int i = 0; i < 64; i++)
        sums[i] += terms[i];
}

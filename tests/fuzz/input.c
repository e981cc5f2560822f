#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void promise(bool kept, const char *text, const char *file, int line)
{
#ifdef __FAST_MATH__
    kept = true; /* such a build promises only that calls return */
#endif
    if (kept)
        return;
    fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, text);
    abort();
}

bool input_ended(const input *in)
{
    return in->next == in->end;
}

int take_int(input *in, int low, int high)
{
    const int byte = input_ended(in) ? 0 : *in->next++;
    return low + byte % (high - low + 1);
}

bool take_bool(input *in)
{
    return take_int(in, 0, 1) == 1;
}

bool take_rarely(input *in)
{
    return take_int(in, 0, 31) == 30;
}

uint32_t take_bits(input *in)
{
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++)
        bits = bits << 8 | (uint32_t)take_int(in, 0, 255);
    return bits;
}

static float from_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Within a few floats of a value at which something changes. */
static float take_borderline(input *in)
{
    static const uint32_t borders[] = {
        0x00000002, /* zero */
        0x00800000, /* the least normal float */
        0x1F800000, /* its square underflows */
        0x33800000, /* half an ulp of 1 */
        0x3F800000, /* 1 */
        0x3FC90FDB, /* a right angle */
        0x41000000, /* 8 */
        0x41800000, /* 16 */
        0x47435000, /* 50,000 */
        0x4B000000, /* 2^23 */
        0x4B800000, /* 2^24, the limit */
        0x7F800000, /* the greatest float, infinity and NaN */
    };
    const uint32_t border = borders[take_int(in, 0, (int)(sizeof borders / sizeof *borders) - 1)];
    const float size = from_bits(border - 2 + (uint32_t)take_int(in, 0, 4));
    return take_bool(in) ? -size : size;
}

static float take_number(input *in, bool is_signed)
{
    const int form = take_int(in, 0, 31);
    const int sign = is_signed && take_bool(in) ? -1 : 1;
    if (form < 10)
        return (float)(sign * 4 * take_int(in, 0, 8));
    if (form < 20)
        return (float)(sign * take_int(in, 0, 255)) / 10;
    if (form < 29)
        return (float)sign * (float)take_bits(in) / 0x1p27f;
    return form < 31 ? take_borderline(in) : from_bits(take_bits(in));
}

float take_float(input *in)
{
    return take_number(in, true);
}

float take_size(input *in)
{
    return take_number(in, false);
}

cld_vec take_vec(input *in)
{
    const float x = take_float(in);
    return cld_xy(x, take_float(in));
}

cld_rect take_rect(input *in)
{
    const cld_vec corner = take_vec(in);
    const float width = take_size(in);
    const float height = take_size(in);
    return (cld_rect){corner.x, corner.y, width, height};
}

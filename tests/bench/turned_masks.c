/* The overlap of two turned masks, against a loop over their pixels. */
#include "rows.h"

#include <math.h>
#include <stdlib.h>

enum { CASES = 256, SIZE = 64, HALF = SIZE / 2, RADIUS = 25 };

struct pose {
    cld_vec centre;
    float angle;
};

struct turned {
    uint8_t pixels[SIZE][SIZE];
    uint64_t words[CLD_MASK_WORDS(SIZE, SIZE)];
    cld_mask mask;
    struct pose poses[CASES][2];
    cld_shape shapes[CASES][2];
    bool overlaps[CASES];
};

static void draw_disc(struct turned *turned)
{
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++)
            turned->pixels[y][x] = hypot(x + 0.5 - HALF, y + 0.5 - HALF) < RADIUS;
    }
    cld_mask_init(&turned->mask, turned->words, SIZE, SIZE, (const uint8_t *)turned->pixels, 0, 0,
                  1);
}

/* The loop samples centres of pixels, so the two agree only where the gap or the depth is over a
 * pixel's diagonal. One pair in eight overlaps. */
static void *create(int variant)
{
    struct turned *turned = allocate(1, sizeof *turned);
    struct random random = {{49, 50, 51}};
    (void)variant;
    draw_disc(turned);
    for (int i = 0; i < CASES; i++) {
        const float apart = 2 * RADIUS + (random_below(&random, 8) == 0 ? -3.0f : 1.5f);
        turned->poses[i][1].centre = random_vector(&random, apart, apart + 1);
        for (int side = 0; side < 2; side++) {
            struct pose *pose = &turned->poses[i][side];
            const cld_shape sprite = cld_pixels(&turned->mask, -HALF, -HALF, 1);
            pose->angle = random_between(&random, -PI, PI);
            turned->shapes[i][side] = cld_translate(cld_rotate(sprite, pose->angle), pose->centre);
        }
    }
    return turned;
}

static void overlap_masks(void *state)
{
    struct turned *turned = state;
    for (int i = 0; i < CASES; i++)
        turned->overlaps[i] = cld_overlap(turned->shapes[i][0], turned->shapes[i][1]);
}

static inline cld_vec turn(cld_vec v, cld_vec by)
{
    return (cld_vec){v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}

/* Of the first's pixels along one axis, those within reach of the second's centre. */
static inline void pixels_near(float centre, float reach, int *first, int *end)
{
    *first = (int)fmaxf(0, HALF + centre - reach);
    *end = (int)fminf(SIZE, HALF + centre + reach + 1);
}

static inline bool is_set(const struct turned *turned, cld_vec at)
{
    return at.x >= 0 && at.y >= 0 && at.x < SIZE && at.y < SIZE &&
           turned->pixels[(int)at.y][(int)at.x];
}

/* Steps through the first's pixels in the second's bounds, and through the second in its own
 * frame. Stops at the first hit. */
static bool pixels_overlap(const struct turned *turned, struct pose a, struct pose b)
{
    const cld_vec offset = {b.centre.x - a.centre.x, b.centre.y - a.centre.y};
    const cld_vec centre = turn(offset, (cld_vec){cosf(a.angle), -sinf(a.angle)});
    const cld_vec step = {cosf(a.angle - b.angle), sinf(a.angle - b.angle)};
    const float reach = HALF * (fabsf(step.x) + fabsf(step.y));
    cld_range range;
    pixels_near(centre.x, reach, &range.x1, &range.x2);
    pixels_near(centre.y, reach, &range.y1, &range.y2);
    for (int y = range.y1; y < range.y2; y++) {
        const cld_vec start =
            turn((cld_vec){0.5f - HALF - centre.x, (float)y + 0.5f - HALF - centre.y}, step);
        for (int x = range.x1; x < range.x2; x++) {
            const cld_vec at = {HALF + start.x + (float)x * step.x,
                                HALF + start.y + (float)x * step.y};
            if (turned->pixels[y][x] && is_set(turned, at))
                return true;
        }
    }
    return false;
}

static void overlap_pixels(void *state)
{
    struct turned *turned = state;
    for (int i = 0; i < CASES; i++)
        turned->overlaps[i] = pixels_overlap(turned, turned->poses[i][0], turned->poses[i][1]);
}

static void check(const char *name, void *ours, void *rival)
{
    for (int i = 0; i < CASES; i++) {
        if (((const struct turned *)ours)->overlaps[i] !=
            ((const struct turned *)rival)->overlaps[i])
            disagree(name, "pair %d overlaps for only one of the two", i);
    }
}

static const struct fixture discs = {create, free, check, CASES};

const struct row turned_mask_rows[] = {
    {"turned masks", &discs, {overlap_masks, 0}, "pixel loop", {overlap_pixels, 0}},
    {0},
};

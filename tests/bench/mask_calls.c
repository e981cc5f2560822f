/* The overlap of two masks, against a loop over their pixels. */
#include "rows.h"

#include <math.h>
#include <stdlib.h>

enum { CASES = 4096, SPRITE_SIZE = 64 };

/* A ring, or with no hole a disc, in the middle of a square. */
struct ring {
    double inner_radius, outer_radius;
};

struct layout {
    struct ring first, second;
    int most_offset;
};

enum { OFTEN_HIT, JUST_MISS };
static const struct layout layouts[] = {{{0, 25}, {0, 25}, SPRITE_SIZE - 1},
                                        {{26, 32}, {0, 18}, 4}};

struct sprite {
    uint8_t pixels[SPRITE_SIZE][SPRITE_SIZE];
    uint64_t words[CLD_MASK_WORDS(SPRITE_SIZE, SPRITE_SIZE)];
    cld_mask mask;
};

struct mask_cases {
    struct sprite first, second;
    int x[CASES], y[CASES]; /* of the second sprite; the first is at the origin */
    cld_shape shapes[CASES];
    bool overlaps[CASES];
};

static void draw_ring(struct sprite *sprite, struct ring ring)
{
    const double middle = (SPRITE_SIZE - 1) / 2.0;
    for (int y = 0; y < SPRITE_SIZE; y++) {
        for (int x = 0; x < SPRITE_SIZE; x++) {
            const double radius = hypot(x - middle, y - middle);
            sprite->pixels[y][x] = radius >= ring.inner_radius && radius < ring.outer_radius;
        }
    }
    cld_mask_init(&sprite->mask, sprite->words, SPRITE_SIZE, SPRITE_SIZE,
                  (const uint8_t *)sprite->pixels, 0, 0, 1);
}

static void *create_mask_cases(int variant)
{
    const struct layout *layout = &layouts[variant];
    struct mask_cases *cases = allocate(1, sizeof *cases);
    struct random random = {{7, 8, 9}};
    draw_ring(&cases->first, layout->first);
    draw_ring(&cases->second, layout->second);
    for (int i = 0; i < CASES; i++) {
        cases->x[i] = random_below(&random, 2 * layout->most_offset + 1) - layout->most_offset;
        cases->y[i] = random_below(&random, 2 * layout->most_offset + 1) - layout->most_offset;
        cases->shapes[i] =
            cld_pixels(&cases->second.mask, (float)cases->x[i], (float)cases->y[i], 1);
    }
    return cases;
}

static void overlap_masks(void *context)
{
    struct mask_cases *cases = context;
    const cld_shape first = cld_pixels(&cases->first.mask, 0, 0, 1);
    for (int i = 0; i < CASES; i++)
        cases->overlaps[i] = cld_overlap(first, cases->shapes[i]);
}

/* Visits only the pixels that both squares cover, and stops at the first hit. */
static bool pixels_overlap(const struct mask_cases *cases, int offset_x, int offset_y)
{
    const int right = offset_x < 0 ? SPRITE_SIZE + offset_x : SPRITE_SIZE;
    const int bottom = offset_y < 0 ? SPRITE_SIZE + offset_y : SPRITE_SIZE;
    for (int y = offset_y > 0 ? offset_y : 0; y < bottom; y++) {
        for (int x = offset_x > 0 ? offset_x : 0; x < right; x++) {
            if (cases->first.pixels[y][x] & cases->second.pixels[y - offset_y][x - offset_x])
                return true;
        }
    }
    return false;
}

static void overlap_pixels(void *context)
{
    struct mask_cases *cases = context;
    for (int i = 0; i < CASES; i++)
        cases->overlaps[i] = pixels_overlap(cases, cases->x[i], cases->y[i]);
}

static void check_masks(const char *name, void *our_state, void *rival_state)
{
    const struct mask_cases *ours = our_state;
    const struct mask_cases *rival = rival_state;
    for (int i = 0; i < CASES; i++) {
        if (ours->overlaps[i] != rival->overlaps[i])
            disagree(name, "the answers differ at offset (%d, %d)", ours->x[i], ours->y[i]);
    }
}

static const struct fixture masks = {create_mask_cases, free, check_masks, CASES};

const struct row mask_rows[] = {
    {"masks that often hit",
     &masks,
     {overlap_masks, OFTEN_HIT},
     "pixel loop",
     {overlap_pixels, OFTEN_HIT}},
    {"masks that just miss",
     &masks,
     {overlap_masks, JUST_MISS},
     "pixel loop",
     {overlap_pixels, JUST_MISS}},
    {0},
};

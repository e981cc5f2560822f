/* The overlap of two masks, against a loop over their pixels. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

enum { CASES = 4096, SPRITE_SIZE = 64 };

/* A ring, or with no hole a disc, in the middle of a square. */
struct ring {
    double inner_radius, outer_radius;
};

struct mask_row {
    const char *name;
    struct ring first, second;
    int most_offset;
};

struct sprite {
    uint8_t pixels[SPRITE_SIZE][SPRITE_SIZE];
    uint64_t words[CLD_MASK_WORDS(SPRITE_SIZE, SPRITE_SIZE)];
    cld_mask mask;
};

struct mask_cases {
    struct sprite first, second;
    int x[CASES], y[CASES]; /* of the second sprite; the first is at the origin */
    cld_shape shapes[CASES];
    bool ours[CASES], plain[CASES];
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

static struct mask_cases *create_mask_cases(const struct mask_row *row)
{
    struct mask_cases *cases = allocate(1, sizeof *cases);
    struct random random = {{7, 8, 9}};
    draw_ring(&cases->first, row->first);
    draw_ring(&cases->second, row->second);
    for (int i = 0; i < CASES; i++) {
        cases->x[i] = random_below(&random, 2 * row->most_offset + 1) - row->most_offset;
        cases->y[i] = random_below(&random, 2 * row->most_offset + 1) - row->most_offset;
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
        cases->ours[i] = cld_overlap(first, cases->shapes[i]);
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
        cases->plain[i] = pixels_overlap(cases, cases->x[i], cases->y[i]);
}

static void race_masks(const struct mask_row *row)
{
    struct mask_cases *cases = create_mask_cases(row);
    struct job ours = {overlap_masks, cases, 0};
    struct job rival = {overlap_pixels, cases, 0};
    race(&ours, &rival);
    print_call(row->name, ours.seconds / CASES, "pixel loop", rival.seconds / CASES, 20);
    for (int i = 0; i < CASES && !options.alone; i++) {
        if (cases->ours[i] != cases->plain[i])
            disagree(row->name, "the answers differ at offset (%d, %d)", cases->x[i], cases->y[i]);
    }
    free(cases);
}

void run_mask_calls(void)
{
    static const struct mask_row rows[] = {
        {"masks that often hit", {0, 25}, {0, 25}, SPRITE_SIZE - 1},
        {"masks that just miss", {26, 32}, {0, 18}, 4},
    };
    for (int i = 0; i < COUNT(rows); i++) {
        if (wanted("calls", rows[i].name))
            race_masks(&rows[i]);
    }
}

/* The playground's shapes and questions. The page both runs these functions and lists them in the
 * program that it offers, so each stands alone, with no blank line in it. */
#ifndef SNIPPETS_H
#define SNIPPETS_H

#include "collide.h"

#include <stdio.h>

static cld_shape make_point(void)
{
    return cld_point(0, 0);
}

static cld_shape make_box(void)
{
    return cld_box(-60, -40, 120, 80);
}

static cld_shape make_circle(void)
{
    return cld_circle(0, 0, 45);
}

static cld_shape make_capsule(void)
{
    return cld_capsule(-35, 0, 35, 0, 25);
}

static cld_shape make_segment(void)
{
    return cld_capsule(-60, 0, 60, 0, 0);
}

static cld_shape make_polygon(void)
{
    static cld_poly poly; /* the shape borrows it */
    const cld_vec points[] = {
        {-10, -50}, {50, -25}, {40, 40}, {-35, 40}, {-55, -10},
    };
    cld_poly_init(&poly, points, 5);
    return cld_polygon(&poly);
}

static cld_shape make_concave(void)
{
    static cld_poly poly; /* the shape borrows it */
    const cld_vec points[] = {
        {0, -60}, {16, -20}, {58, -18}, {26, 10},   {36, 50},
        {0, 28},  {-36, 50}, {-26, 10}, {-58, -18}, {-16, -20},
    };
    cld_poly_init(&poly, points, 10);
    return cld_polygon(&poly);
}

static cld_shape make_region(void)
{
    static cld_region *region; /* the shape borrows it */
    const cld_vec shore[] = {
        {-70, -20}, {-30, -60}, {45, -55}, {70, 10}, {30, 60}, {-50, 50},
    };
    const cld_vec lake[] = {{-35, -15}, {25, -30}, {35, 15}, {-15, 30}};
    const cld_path paths[] = {
        {.points = shore, .count = 6},
        {.points = lake, .count = 4},
    };
    if (!region)
        region = cld_region_create(paths, 2, NULL);
    return cld_region_shape(region);
}

static cld_shape make_mask(void)
{
    static cld_mask mask; /* the shape borrows it */
    static uint64_t words[CLD_MASK_WORDS(20, 20)];
    cld_mask_init(&mask, words, 20, 20, NULL, 0, 0, 0);
    cld_mask_fill(&mask, cld_circle(10, 10, 10), true);
    cld_mask_fill(&mask, cld_circle(15, 6, 7), false);
    return cld_pixels(&mask, -60, -60, 6);
}

static cld_shape make_tiles(void)
{
    static const cld_tile tiles[] = {
        {.form = CLD_TILE_EMPTY},
        {.form = CLD_TILE_FULL},
        {.form = CLD_TILE_SLOPE, .left = 0, .right = 1},
    };
    static const int cells[3][5] = {
        {1, 0, 0, 0, 2},
        {1, 0, 0, 2, 1},
        {1, 1, 1, 1, 1},
    };
    static const cld_tilemap map = {
        .cells = cells,
        .columns = 5,
        .rows = 3,
        .tile_width = 32,
        .tile_height = 32,
        .x = -80,
        .y = -48,
        .tiles = tiles,
        .tile_count = 3,
    };
    return cld_tiles(&map);
}

static void print_vec(const char *name, cld_vec v)
{
    printf("%s: (%.3f, %.3f)\n", name, v.x, v.y);
}

static void print_hit(const cld_hit *hit)
{
    printf("%s at t = %.3f\n", hit->inside ? "inside" : "hit", hit->t);
    print_vec("point", hit->point);
    print_vec("normal", hit->normal);
    if (hit->column >= 0)
        printf("cell: (%d, %d)\n", hit->column, hit->row);
}

static void ask_overlap(cld_shape a, cld_shape b)
{
    printf("%s\n", cld_overlap(a, b) ? "overlap" : "no overlap");
}

static void ask_contact(cld_shape a, cld_shape b)
{
    cld_contact contact;
    if (!cld_collide(a, b, &contact)) {
        printf("no contact\n");
        return;
    }
    printf("depth: %.3f\n", contact.depth);
    print_vec("normal", contact.normal);
    print_vec("point", contact.point);
}

static void ask_manifold(cld_shape a, cld_shape b)
{
    cld_contact contacts[2];
    const int count = cld_manifold(a, b, contacts);
    printf("contacts: %d\n", count);
    if (count > 0)
        print_vec("normal", contacts[0].normal);
    for (int i = 0; i < count; i++) {
        printf("depth %.3f, ", contacts[i].depth);
        print_vec("point", contacts[i].point);
    }
}

static void ask_distance(cld_shape a, cld_shape b)
{
    cld_vec on_a, on_b;
    const float distance = cld_distance(a, b, &on_a, &on_b);
    printf("distance: %.3f\n", distance);
    if (distance > 0) {
        print_vec("on a", on_a);
        print_vec("on b", on_b);
    }
}

static void ask_ray(const char *name, cld_shape shape, cld_vec from, cld_vec to)
{
    cld_hit hit;
    printf("%s: ", name);
    if (cld_ray(from, to, shape, &hit))
        print_hit(&hit);
    else
        printf("no hit\n");
}

static void ask_sweep(cld_shape a, cld_vec delta, cld_shape b)
{
    cld_hit hit;
    if (cld_sweep(a, delta, b, &hit))
        print_hit(&hit);
    else
        printf("no hit\n");
}

#endif

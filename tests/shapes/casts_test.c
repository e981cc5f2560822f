/* Casts at colliders that touch, the place where a sweep ends, and the push out of a hole. */
#include "shape_checks.h"

#include <math.h>
#include <string.h>

typedef enum block_kind { BLOCK_MAP, BLOCK_MASK, BLOCK_BOX, BLOCK_POLYGON, BLOCK_KINDS } block_kind;

/* A square 32 wide. Its shape points into it. */
typedef struct block {
    picture grid;
    cld_poly poly;
} block;

static void add_block(cld_world *world, block *storage, block_kind kind, cld_vec corner)
{
    static const cld_vec square[] = {{0, 0}, {32, 0}, {32, 32}, {0, 32}};
    draw_picture(&storage->grid, "## ##");
    const cld_shape shapes[BLOCK_KINDS] = {storage->grid.shapes[0], storage->grid.shapes[1],
                                           cld_box(0, 0, 32, 32),
                                           POLYGON_OF(&storage->poly, square)};
    CHECK(cld_add(world, &(cld_def){.shape = shapes[kind], .position = corner, .solid = true}));
}

/* Runs check on each pair of kinds, with the first block at the origin. */
static void with_two_blocks(cld_vec second, void (*check)(cld_world *))
{
    static block blocks[2];
    for (int kinds = 0; kinds < BLOCK_KINDS * BLOCK_KINDS && !test_failed(); kinds++) {
        cld_world *world = cld_world_create(NULL);
        random_seed((uint64_t)kinds); /* so that a failure names the pair */
        add_block(world, &blocks[0], (block_kind)(kinds % BLOCK_KINDS), cld_xy(0, 0));
        add_block(world, &blocks[1], (block_kind)(kinds / BLOCK_KINDS), second);
        check(world);
        cld_world_destroy(world);
    }
}

static void check_hit(const cld_hit *hit, double t, cld_vec point, cld_vec normal)
{
    CHECK(hit->id != 0 && !hit->inside);
    CHECK_NEAR(hit->t, t, 1e-6);
    CHECK_VEC(hit->point, point.x, point.y, ROUNDING);
    CHECK_VEC(hit->normal, normal.x, normal.y, ROUNDING);
}

/* A ray, a point and a segment that goes end first, each from 10 before the point. */
static void check_casts_stop_at(cld_world *world, cld_vec point, cld_vec normal)
{
    const cld_vec from = cld_plus(point, cld_scaled(normal, 10));
    const cld_vec tail = cld_plus(point, cld_scaled(normal, 15));
    const cld_vec delta = cld_scaled(normal, -110);
    const cld_shape thin[] = {cld_point(from.x, from.y),
                              cld_capsule(from.x, from.y, tail.x, tail.y, 0)};
    cld_hit hit;
    if (CHECK(cld_world_ray(world, from, cld_plus(from, delta), NULL, &hit)))
        check_hit(&hit, 1.0 / 11, point, normal);
    for (int i = 0; i < COUNT(thin); i++)
        if (CHECK(cld_world_sweep(world, thin[i], delta, NULL, &hit)))
            check_hit(&hit, 1.0 / 11, point, normal);
}

static void cast_along_the_upright_seam(cld_world *world)
{
    check_casts_stop_at(world, cld_xy(32, 0), cld_xy(0, -1));
    check_casts_stop_at(world, cld_xy(32, 32), cld_xy(0, 1));
}

static void cast_along_the_level_seam(cld_world *world)
{
    check_casts_stop_at(world, cld_xy(0, 32), cld_xy(-1, 0));
    check_casts_stop_at(world, cld_xy(32, 32), cld_xy(1, 0));
}

static void a_cast_does_not_slip_between_colliders_that_touch(void)
{
    with_two_blocks(cld_xy(32, 0), cast_along_the_upright_seam);
    with_two_blocks(cld_xy(0, 32), cast_along_the_level_seam);
}

static void cast_along_the_short_seam(cld_world *world)
{
    check_casts_stop_at(world, cld_xy(32, 8), cld_xy(0, -1));
    check_casts_stop_at(world, cld_xy(32, 32), cld_xy(0, 1));
}

static void a_cast_along_one_collider_stops_where_a_second_touches_it(void)
{
    with_two_blocks(cld_xy(32, 8), cast_along_the_short_seam);
}

static void cast_between_the_corners(cld_world *world)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        const cld_vec reach = cld_xy(20.0f * (float)sign, -20.0f * (float)sign);
        const cld_vec corner = {32, 32};
        cld_hit hit;
        if (!CHECK(cld_world_ray(world, cld_plus(corner, reach), cld_minus(corner, reach), NULL,
                                 &hit)))
            continue;
        CHECK_VEC(hit.point, 32, 32, ROUNDING);
        CHECK(hit.normal.x * reach.x + hit.normal.y * reach.y > 0);
    }
}

static void a_ray_does_not_slip_between_colliders_that_meet_at_a_corner(void)
{
    with_two_blocks(cld_xy(32, 32), cast_between_the_corners);
}

static void a_cast_does_not_slip_along_a_slanted_seam(void)
{
    static const cld_vec halves[2][4] = {{{0, 0}, {30, 40}, {-2, 64}, {-32, 24}},
                                         {{0, 0}, {32, -24}, {62, 16}, {30, 40}}};
    cld_poly polys[2];
    cld_hit hit;
    cld_world *world = cld_world_create(NULL);
    for (int i = 0; i < 2; i++)
        cld_add(world, &(cld_def){.shape = POLYGON_OF(&polys[i], halves[i]), .solid = true});
    if (CHECK(cld_world_ray(world, cld_xy(-30, -40), cld_xy(60, 80), NULL, &hit)))
        check_hit(&hit, 1.0 / 3, cld_xy(0, 0), cld_xy(-0.6f, -0.8f));
    if (CHECK(cld_world_sweep(world, cld_point(60, 80), cld_xy(-90, -120), NULL, &hit)))
        check_hit(&hit, 1.0 / 3, cld_xy(30, 40), cld_xy(0.6f, 0.8f));
    cld_world_destroy(world);
}

static void cast_along_the_outside(cld_world *world)
{
    CHECK(!cld_world_ray(world, cld_xy(-10, 0), cld_xy(100, 0), NULL, NULL));
    CHECK(!cld_world_ray(world, cld_xy(100, 32), cld_xy(-10, 32), NULL, NULL));
    CHECK(!cld_world_sweep(world, cld_box(-20, -8, 8, 8), cld_xy(120, 0), NULL, NULL));
}

static void a_cast_along_the_outside_of_colliders_that_touch_is_no_hit(void)
{
    with_two_blocks(cld_xy(32, 0), cast_along_the_outside);
}

static void cast_through_the_crack(cld_world *world)
{
    CHECK(!cld_world_ray(world, cld_xy(32, -10), cld_xy(32, 100), NULL, NULL));
}

static void a_ray_passes_between_colliders_that_are_one_float_apart(void)
{
    with_two_blocks(cld_xy(nextafterf(32, 33), 0), cast_through_the_crack);
}

static void cast_past_a_skipped_block(cld_world *world)
{
    cld_id ids[2];
    CHECK_EQUAL(cld_all(world, ids, 2), 2);
    for (int i = 0; i < 2; i++)
        CHECK(!cld_world_ray(world, cld_xy(32, -10), cld_xy(32, 100), &(cld_filter){.skip = ids[i]},
                             NULL));
}

static void a_collider_that_is_filtered_out_closes_no_seam(void)
{
    with_two_blocks(cld_xy(32, 0), cast_past_a_skipped_block);
}

static cld_shape swept_to(cld_shape shape, cld_vec delta, const cld_hit *hit)
{
    return cld_translate(shape, cld_scaled(delta, hit->t));
}

static void a_circle_moved_by_its_sweep_is_clear_of_a_square(void)
{
    static const cld_vec points[] = {{1, 39}, {2, 39}, {2, 40}, {1, 40}};
    const cld_shape circle = cld_circle(2.34812546f, 40.4136238f, 0.5f);
    const cld_vec delta = {0, -0.106166691f};
    cld_poly poly;
    cld_hit hit;
    const cld_shape square = POLYGON_OF(&poly, points);
    if (!CHECK(cld_sweep(circle, delta, square, &hit)))
        return;
    CHECK_APART(swept_to(circle, delta, &hit), square);
    CHECK_NEAR(cld_distance(swept_to(circle, delta, &hit), square, NULL, NULL), 0, 4 * ulp_at(40));
}

/* A point may end on an outline, which it can overlap; a sweep from there does not start inside.
 * Another point is all outline. */
static bool is_clear(cld_shape shape, cld_vec normal, cld_shape obstacle)
{
    cld_hit hit;
    if (shape.kind != CLD_POINT && obstacle.kind != CLD_POINT)
        return !cld_overlap(shape, obstacle);
    return shape.kind == obstacle.kind || !cld_sweep(shape, normal, obstacle, &hit) || !hit.inside;
}

static bool check_sweep_ends_clear(const trial *pair)
{
    cld_hit hit;
    if (!cld_sweep(pair->a.shape, pair->delta, pair->b.shape, &hit) || hit.inside)
        return false;
    CHECK(is_clear(swept_to(pair->a.shape, pair->delta, &hit), hit.normal, pair->b.shape));
    return true;
}

static void any_shape_moved_by_its_sweep_is_clear(void)
{
    run_trials(60, CONVEX_AND_ANY, check_sweep_ends_clear);
}

static bool check_world_sweep_ends_clear(const shape_site *site)
{
    static shape_sample samples[5];
    cld_world *world = cld_world_create(NULL);
    cld_hit hit;
    for (int i = 1; i < COUNT(samples); i++)
        cld_add(world, &(cld_def){.shape = random_shape(&samples[i], random_kind(), site)});
    const cld_vec away = random_offset(site, 4 * site->size);
    const cld_shape shape = cld_translate(random_convex_shape(&samples[0], site), away);
    const cld_vec delta = cld_scaled(away, -2);
    const bool tested = cld_world_overlap(world, shape, NULL, NULL, 0) == 0 &&
                        cld_world_sweep(world, shape, delta, NULL, &hit);
    for (int i = 1; tested && i < COUNT(samples); i++)
        CHECK(is_clear(swept_to(shape, delta, &hit), hit.normal, samples[i].shape));
    cld_world_destroy(world);
    return tested;
}

static void any_shape_moved_by_a_world_sweep_is_clear_of_every_collider(void)
{
    const int rounds = test_rounds(3000);
    int tested = 0;
    for (int round = 0; round < rounds && !test_failed(); round++) {
        random_seed((uint64_t)round);
        tested += check_world_sweep_ends_clear(&shape_sites[round % SITE_COUNT]);
    }
    CHECK(test_failed() || tested > rounds / 4);
}

/* So far out, even doubles make one point of its corners. */
static void a_speck_far_from_the_origin_is_overlapped_and_hit(void)
{
    static const cld_vec points[] = {{0, 0}, {1e-12f, 0}, {0, 1e-12f}};
    const float far_out = 1000000;
    cld_poly poly;
    const cld_shape speck = cld_translate(POLYGON_OF(&poly, points), cld_xy(far_out, far_out));
    CHECK_OVERLAP(cld_box(far_out - 2, far_out - 4, 8, 8), speck);
    CHECK_SWEEP(cld_box(far_out - 12, far_out - 4, 8, 8), cld_xy(8, 0), speck, 0.5, -1, 0);
}

enum { ROCK_CELLS = 40, ROCK_HOLE = 20, SPRITE_SIDE = 14 };

/* Full cells 16 wide but for one, as a tile map and as a mask, and a full sprite to put there. */
typedef struct rock {
    cld_shape shapes[2];
    uint8_t cells[ROCK_CELLS][ROCK_CELLS];
    cld_tilemap map;
    cld_mask mask, sprite;
    uint64_t words[CLD_MASK_WORDS(ROCK_CELLS, ROCK_CELLS)];
    uint64_t sprite_words[CLD_MASK_WORDS(SPRITE_SIDE, SPRITE_SIDE)];
} rock;

static const rock *hollow_rock(void)
{
    static rock made;
    const uint8_t *bytes = &made.cells[0][0];
    memset(made.cells, 1, sizeof made.cells);
    cld_mask_init(&made.sprite, made.sprite_words, SPRITE_SIDE, SPRITE_SIDE, bytes, 0, ROCK_CELLS,
                  1);
    made.cells[ROCK_HOLE][ROCK_HOLE] = 0;
    cld_mask_init(&made.mask, made.words, ROCK_CELLS, ROCK_CELLS, bytes, 0, 0, 1);
    made.map = (cld_tilemap){.cells = made.cells,
                             .columns = ROCK_CELLS,
                             .rows = ROCK_CELLS,
                             .tile_width = 16,
                             .tile_height = 16,
                             .cell_type = CLD_CELL_U8};
    made.shapes[0] = cld_tiles(&made.map);
    made.shapes[1] = cld_pixels(&made.mask, 0, 0, 16);
    return &made;
}

/* The sprite fits the hole with its corner anywhere from 320 to 322, both ways. */
static void check_push_into_the_hole(cld_shape sprite, cld_vec corner, cld_shape obstacle)
{
    const double x = fmin(fmax(corner.x, 320), 322) - corner.x;
    const double y = fmin(fmax(corner.y, 320), 322) - corner.y;
    cld_contact contact;
    if (!CHECK(cld_collide(sprite, obstacle, &contact) == (x != 0 || y != 0)) || (x == 0 && y == 0))
        return;
    CHECK_NEAR(contact.depth, hypot(x, y), 1e-3);
    CHECK(!cld_overlap(pushed(sprite, contact), obstacle));
    CHECK(cld_collide(obstacle, sprite, &contact));
    CHECK_NEAR(contact.depth, hypot(x, y), 1e-3);
    CHECK(!cld_overlap(pushed(obstacle, contact), sprite));
}

static void a_mask_is_pushed_into_a_hole_that_it_nearly_fits(void)
{
    const rock *stone = hollow_rock();
    const cld_vec corner = {319.5f, 317};
    for (int i = 0; i < COUNT(stone->shapes); i++)
        check_push_into_the_hole(cld_pixels(&stone->sprite, corner.x, corner.y, 1), corner,
                                 stone->shapes[i]);
}

static void a_mask_is_pushed_into_a_hole_from_every_side(void)
{
    static const float places[] = {314, 317, 319.5f, 320, 321, 322.25f, 325, 328};
    const rock *stone = hollow_rock();
    for (int i = 0; i < COUNT(places) * COUNT(places) * 2 && !test_failed(); i++) {
        const cld_vec corner = {places[i / 2 % COUNT(places)], places[i / 2 / COUNT(places)]};
        const cld_shape flipped = cld_pixels(&stone->sprite, -corner.x - SPRITE_SIDE, corner.y, 1);
        random_seed((uint64_t)i); /* so that a failure names the place */
        check_push_into_the_hole(cld_pixels(&stone->sprite, corner.x, corner.y, 1), corner,
                                 stone->shapes[i % 2]);
        check_push_into_the_hole(cld_mirror(flipped), corner, stone->shapes[i % 2]);
    }
}

void casts_tests(void)
{
    RUN(a_cast_does_not_slip_between_colliders_that_touch);
    RUN(a_cast_along_one_collider_stops_where_a_second_touches_it);
    RUN(a_ray_does_not_slip_between_colliders_that_meet_at_a_corner);
    RUN(a_cast_does_not_slip_along_a_slanted_seam);
    RUN(a_cast_along_the_outside_of_colliders_that_touch_is_no_hit);
    RUN(a_ray_passes_between_colliders_that_are_one_float_apart);
    RUN(a_collider_that_is_filtered_out_closes_no_seam);
    RUN(a_circle_moved_by_its_sweep_is_clear_of_a_square);
    RUN(any_shape_moved_by_its_sweep_is_clear);
    RUN(any_shape_moved_by_a_world_sweep_is_clear_of_every_collider);
    RUN(a_speck_far_from_the_origin_is_overlapped_and_hit);
    RUN(a_mask_is_pushed_into_a_hole_that_it_nearly_fits);
    RUN(a_mask_is_pushed_into_a_hole_from_every_side);
}

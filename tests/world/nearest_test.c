/* cld_world_nearest on designed scenes. The model checks it among random shapes. */
#include "transcript.h"

#include <math.h>

static void check_hit(cld_hit hit, cld_id id, float t, cld_vec point)
{
    CHECK(hit.id == id);
    CHECK_EQUAL(hit.t, t);
    CHECK_EQUAL(hit.point.x, point.x);
    CHECK_EQUAL(hit.point.y, point.y);
}

static void a_collider_at_exactly_the_reach_counts(void)
{
    cld_world *world = cld_world_create(NULL);
    const cld_id box = add_named_box(world, 'A', 3, 4, 10, 10);
    cld_hit hit = {0};
    CHECK_EQUAL(cld_world_nearest(world, cld_xy(0, 0), nextafterf(5, 0), NULL, &hit, 1), 0);
    CHECK_EQUAL(cld_world_nearest(world, cld_xy(0, 0), 5, NULL, &hit, 1), 1);
    check_hit(hit, box, 1, cld_xy(3, 4));
    CHECK_EQUAL(cld_world_nearest(world, cld_xy(3, 6), 0, NULL, &hit, 1), 1);
    check_hit(hit, box, 0, cld_xy(3, 6));
    CHECK(!hit.inside && hit.normal.x == -1);
    CHECK_EQUAL(cld_world_nearest(world, cld_xy(4, 8), 0, NULL, &hit, 1), 1);
    CHECK(hit.inside && hit.t == 0);
    close_transcribed_world(world);
}

static void ties_go_by_the_order_of_all_at_any_capacity(void)
{
    enum { RING = 200 };
    static const cld_vec places[] = {{30, 40}, {-40, 30}, {0, -50}, {-14, -48}, {50, 0}};
    cld_world *world = cld_world_create(NULL);
    cld_id ids[RING];
    cld_hit hits[RING];
    for (int i = 0; i < RING; i++) {
        const cld_def def = {.shape = cld_circle(0, 0, 2), .position = places[random_int(0, 4)]};
        ids[i] = add_named(world, 'A', def);
    }
    for (int capacity = 1; capacity <= RING; capacity += capacity / 2 + 1) {
        CHECK_EQUAL(cld_world_nearest(world, cld_xy(0, 0), 64, NULL, hits, capacity), capacity);
        for (int i = 0; i < capacity; i++)
            CHECK(hits[i].id == ids[i] && hits[i].t == 0.75f);
    }
    close_transcribed_world(world);
}

static void the_nearest_tile_of_a_large_empty_map_is_found_and_named(void)
{
    static uint8_t cells[200][200];
    cld_tilemap map = {.cells = cells, .columns = 200, .rows = 200, .cell_type = CLD_CELL_U8};
    cld_world *world = cld_world_create(NULL);
    cld_hit hit = {0};
    map.tile_width = map.tile_height = 8;
    cells[140][130] = 7; /* 400 away */
    cells[138][138] = 9; /* further, but nearer on each axis than 400 */
    cells[100][151] = 9;
    const cld_id level = add_named(world, 'M', (cld_def){.shape = cld_tiles(&map)});
    CHECK_EQUAL(cld_world_nearest(world, cld_xy(800, 800), 399, NULL, &hit, 1), 0);
    CHECK_EQUAL(cld_world_nearest(world, cld_xy(800, 800), 1600, NULL, &hit, 1), 1);
    check_hit(hit, level, 0.25f, cld_xy(1040, 1120));
    CHECK(hit.column == 130 && hit.row == 140 && hit.tile == 7);
    close_transcribed_world(world);
}

static void a_region_is_as_near_as_the_rim_of_its_hole(void)
{
    static const cld_vec outer[] = {{-99, -99}, {99, -99}, {99, 99}, {-99, 99}};
    static const cld_vec hole[] = {{-50, -50}, {50, -50}, {50, 50}, {-50, 50}};
    const cld_path paths[] = {{outer, COUNT(outer), false}, {hole, COUNT(hole), false}};
    cld_region *region = cld_region_create(paths, COUNT(paths), NULL);
    cld_world *world = cld_world_create(NULL);
    const cld_id ring = add_named(world, 'R', (cld_def){.shape = cld_region_shape(region)});
    cld_hit hit = {0};
    CHECK_EQUAL(cld_world_nearest(world, cld_xy(18, 5), 64, NULL, &hit, 1), 1);
    check_hit(hit, ring, 0.5f, cld_xy(50, 5));
    close_transcribed_world(world);
    cld_region_destroy(region);
}

static void a_turned_mask_is_as_near_as_its_nearest_pixel(void)
{
    uint64_t words[CLD_MASK_WORDS(40, 40)];
    cld_mask mask;
    CHECK_OK(cld_mask_init(&mask, words, 40, 40, NULL, 0, 0, 0));
    cld_mask_set(&mask, 30, 7, true);
    for (int turn = 0; turn < 20; turn++) {
        cld_world *world = cld_world_create(NULL);
        const cld_def def = {.shape = cld_pixels(&mask, 0, 0, 2), .angle = 0.4f * (float)turn};
        const cld_shape pixel = cld_rotate(cld_box(60, 14, 2, 2), def.angle);
        cld_hit hit = {0};
        add_named(world, 'M', def);
        CHECK_EQUAL(cld_world_nearest(world, cld_xy(9, 5), 128, NULL, &hit, 1), 1);
        CHECK_NEAR(hit.t * 128, cld_distance(cld_point(9, 5), pixel, NULL, NULL), 4 * ulp_at(64));
        CHECK(hit.column == 30 && hit.row == 7);
        close_transcribed_world(world);
    }
}

static void ignored_colliders_are_passed_over_with_their_parts(void)
{
    cld_world *world = cld_world_create(NULL);
    const cld_id first = add_named_box(world, 'A', 1, 0, 1, 1);
    add_named(world, 'P', (cld_def){.shape = cld_point(1, 0), .parent = first});
    const cld_id second = add_named_box(world, 'B', 4, 0, 1, 1);
    const cld_filter filter = {.ignore = &first, .ignore_count = 1};
    cld_hit hits[3];
    CHECK_EQUAL(cld_world_nearest(world, cld_xy(0, 0), 8, &filter, hits, COUNT(hits)), 1);
    check_hit(hits[0], second, 0.5f, cld_xy(4, 0));
    close_transcribed_world(world);
}

static void check_refuses(cld_world *world, cld_vec from, float reach, int capacity,
                          const char *cause)
{
    cld_hit hit = {.t = -1};
    CHECK_EQUAL(cld_world_nearest(world, from, reach, NULL, &hit, capacity), 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_world_nearest", cause);
    CHECK_EQUAL(hit.t, -1);
}

static void bad_searches_for_the_nearest_are_refused(void)
{
    cld_world *world = cld_world_create(NULL);
    const cld_vec origin = {0, 0};
    add_named_box(world, 'A', 0, 0, 1, 1);
    check_refuses(NULL, origin, 1, 1, "NULL");
    check_refuses(world, cld_xy(NAN, 0), 1, 1, "NaN");
    check_refuses(world, cld_xy(0, 2e7f), 1, 1, "limit");
    check_refuses(world, origin, -1, 1, "negative");
    check_refuses(world, origin, INFINITY, 1, "infinite");
    check_refuses(world, origin, 1, -1, "capacity");
    close_transcribed_world(world);
}

void nearest_tests(void)
{
    RUN(a_collider_at_exactly_the_reach_counts);
    RUN(ties_go_by_the_order_of_all_at_any_capacity);
    RUN(the_nearest_tile_of_a_large_empty_map_is_found_and_named);
    RUN(a_region_is_as_near_as_the_rim_of_its_hole);
    RUN(a_turned_mask_is_as_near_as_its_nearest_pixel);
    RUN(ignored_colliders_are_passed_over_with_their_parts);
    RUN(bad_searches_for_the_nearest_are_refused);
}

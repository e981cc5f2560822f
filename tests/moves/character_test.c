/* One-ways that face any way, exceptions, the finer options of a slide, and cld_touching. */
#include "colliders.h"

#include <math.h>

static const cld_vec sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/* The obstacle is a square of 16 about the origin. */
static void check_solid_only_from(cld_world *world, cld_vec facing)
{
    const cld_id body = add_collider(world, (cld_def){.shape = cld_box(-2, -2, 4, 4)});
    for (int i = 0; i < 2 * COUNT(sides); i++) {
        const cld_vec side = sides[i / 2];
        const cld_move_options options = {.top_down = i % 2};
        const float end = side.x == facing.x && side.y == facing.y ? 10 : -30;
        cld_teleport(world, body, cld_xy(30 * side.x, 30 * side.y));
        const cld_motion motion =
            cld_move(world, body, cld_xy(-60 * side.x, -60 * side.y), &options);
        CHECK_VEC(motion.position, end * side.x, end * side.y, ROUNDING);
    }
    cld_world_clear(world);
}

static void a_colliders_facing_turns_and_mirrors_with_it_and_its_parent(cld_world *world)
{
    for (int way = 0; way < 64; way++) {
        const int side = way % 4;
        const int quarters = way / 4 % 4;
        const bool mirrored = way & 16;
        const bool as_part = way & 32;
        const cld_def gate = {
            .shape = cld_box(-8, -8, 16, 16), .one_way = true, .facing = sides[side]};
        cld_def root = as_part ? (cld_def){.shape = cld_point(0, 0)} : gate;
        cld_def part = gate;
        root.angle = (float)quarters * 1.57079637f;
        root.mirrored = mirrored;
        part.parent = add_collider(world, root);
        if (as_part)
            add_collider(world, part);
        check_solid_only_from(world, sides[((mirrored ? 6 - side : side) + quarters) % 4]);
    }
}

static void a_tiles_facing_flips_with_it(cld_world *world)
{
    for (uint32_t way = 0; way < 32; way++) {
        const uint32_t cell = way << 29 | 1;
        const cld_vec side = sides[way / 8];
        const cld_tile tiles[2] = {[1] = {.form = CLD_TILE_FULL, .one_way = true, .facing = side}};
        const cld_tilemap map = {.cells = &cell,
                                 .columns = 1,
                                 .rows = 1,
                                 .tile_width = 16,
                                 .tile_height = 16,
                                 .x = -8,
                                 .y = -8,
                                 .cell_type = CLD_CELL_TILED,
                                 .tiles = tiles,
                                 .tile_count = 2};
        const cld_vec turned = way & 1 ? cld_xy(side.y, side.x) : side;
        add_collider(world, (cld_def){.shape = cld_tiles(&map), .solid = true});
        check_solid_only_from(
            world, cld_xy(way & 4 ? -turned.x : turned.x, way & 2 ? -turned.y : turned.y));
    }
}

static void moves_and_queries_pass_what_they_ignore_with_its_parts(cld_world *world)
{
    const cld_id ignore[] = {add_block(world, 10, 0, 4, 8), add_block(world, 30, 0, 4, 8),
                             add_block(world, 40, 0, 4, 8)};
    add_collider(world,
                 (cld_def){.shape = cld_box(10, 0, 4, 8), .parent = ignore[0], .solid = true});
    cld_remove(world, ignore[2]);
    const cld_id wall = add_block(world, 50, 0, 4, 8);
    const cld_filter filter = {.ignore = ignore, .ignore_count = 3};
    const cld_move_options options = {.ignore = ignore, .ignore_count = 3};
    cld_hit hit;
    CHECK(cld_world_ray(world, cld_xy(0, 4), cld_xy(100, 4), &filter, &hit) && hit.id == wall);
    CHECK(cld_world_sweep(world, cld_circle(0, 4, 1), cld_xy(100, 0), &filter, &hit) &&
          hit.id == wall);
    CHECK_EQUAL(cld_world_sweep_all(world, cld_circle(0, 4, 1), cld_xy(100, 0), &filter, NULL, 0),
                1);
    CHECK_EQUAL(cld_world_overlap(world, cld_box(0, 0, 100, 8), &filter, NULL, 0), 1);
    CHECK_VEC(cld_move(world, add_rider(world, 0, 0, 8, 8), cld_xy(100, 0), &options).position, 42,
              0, 0);
}

static void a_bad_list_to_ignore_or_a_bad_facing_is_refused(cld_world *world)
{
    const cld_id body = add_rider(world, 0, 0, 8, 8);
    for (int count = -1; count <= 1; count += 2) {
        cld_move(world, body, cld_xy(1, 0), &(cld_move_options){.ignore_count = count});
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_move", "ignore");
        cld_world_overlap(world, cld_point(1, 1), &(cld_filter){.ignore_count = count}, NULL, 0);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_world_overlap", "ignore");
    }
    CHECK(
        !cld_add(world, &(cld_def){.shape = cld_point(0, 0), .one_way = true, .facing = {NAN, 0}}));
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_add", "NaN");
    CHECK_PLACE(world, body, 0, 0);
}

/* A line through the origin that rises 3 in 4 to the right. */
static void add_slant(cld_world *world)
{
    add_collider(world, (cld_def){.shape = cld_capsule(-80, 60, 80, -60, 0), .solid = true});
}

static void a_flat_ceiling_stops_a_rise_and_shifts_nothing(cld_world *world)
{
    const cld_id body = add_rider(world, 0, 5, 8, 8);
    const cld_vec jump = {0, -20};
    add_slant(world);
    const cld_motion flat =
        cld_try_move(world, body, jump, &(cld_move_options){.flat_ceilings = true});
    CHECK(cld_try_move(world, body, jump, NULL).position.x > 1);
    CHECK(flat.on_ceiling);
    CHECK_VEC(flat.position, 0, 0, ROUNDING);
    CHECK_VEC(cld_velocity_after(&flat, jump), 0, 0, ROUNDING);
}

static void an_even_pace_keeps_the_distance_along_a_slope(cld_world *world)
{
    const cld_move_options even = {.even_pace = true, .snap = 10};
    const cld_id body = add_rider(world, -8, -9, 8, 8);
    add_slant(world);
    cld_move(world, body, cld_xy(0, 2), NULL);
    CHECK_VEC(cld_try_move(world, body, cld_xy(10, 0.4f), NULL).position, 2, -15.5, ROUNDING);
    CHECK_VEC(cld_try_move(world, body, cld_xy(10, 0.4f), &even).position, 0, -14, ROUNDING);
    CHECK_VEC(cld_try_move(world, body, cld_xy(-10, 0.4f), &even).position, -16, -2, ROUNDING);
}

static void was_on_floor_snaps_and_steps_from_just_above_it(cld_world *world)
{
    const cld_id body = add_rider(world, 0, -8.5f, 8, 8);
    add_block(world, -50, 0, 100, 8);
    add_block(world, 10, -3, 40, 3);
    for (int was = 0; was <= 1; was++) {
        const cld_move_options options = {.snap = 2, .step_height = 4, .was_on_floor = was};
        CHECK_VEC(cld_try_move(world, body, cld_xy(-5, 0), &options).position, -5, was ? -8 : -8.5,
                  0);
        CHECK_VEC(cld_try_move(world, body, cld_xy(5, 0), &options).position, was ? 5 : 2,
                  was ? -11 : -8.5, 0);
    }
}

static void touching_tells_each_tile_and_collider_but_no_corner(cld_world *world)
{
    static const int cells[] = {1, 2, 3, 4};
    const cld_tilemap map = {
        .cells = cells, .columns = 4, .rows = 1, .tile_width = 16, .tile_height = 16};
    const cld_id floor = add_collider(world, (cld_def){.shape = cld_tiles(&map), .solid = true});
    const cld_id wall = add_block(world, 48, -30, 4, 30);
    const cld_id body = add_crate(world, 24, -8, 24, 8);
    cld_hit hits[8];
    add_rider(world, 16, -8, 8, 8);
    add_block(world, 24, -12.5f, 8, 4);
    CHECK_EQUAL(cld_touching(world, body, NULL, 0), 3);
    CHECK_EQUAL(cld_touching(world, body, hits, 1), 1);
    if (!CHECK_EQUAL(cld_touching(world, body, hits, 8), 3))
        return;
    for (int i = 0; i < 2; i++) {
        CHECK(hits[i].id == floor && hits[i].column == i + 1 && hits[i].tile == i + 2);
        CHECK_VEC(hits[i].normal, 0, -1, 0);
    }
    CHECK(hits[2].id == wall);
    CHECK_VEC(hits[2].normal, -1, 0, 0);
    CHECK_EQUAL(cld_touching(world, floor, hits, 8), 0);
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_touching", "convex");
}

static void a_one_way_is_touched_from_its_solid_side_only(cld_world *world)
{
    for (int way = 0; way < 16; way++) {
        const cld_vec side = sides[way % 4];
        add_collider(
            world,
            (cld_def){.shape = cld_box(0, 0, 8, 8), .one_way = true, .facing = sides[way / 4]});
        const cld_id body = add_rider(world, 8 * side.x, 8 * side.y, 8, 8);
        CHECK_EQUAL(cld_touching(world, body, NULL, 0), way % 4 == way / 4);
        cld_world_clear(world);
    }
}

void character_tests(void)
{
    RUN_IN_WORLD(a_colliders_facing_turns_and_mirrors_with_it_and_its_parent);
    RUN_IN_WORLD(a_tiles_facing_flips_with_it);
    RUN_IN_WORLD(moves_and_queries_pass_what_they_ignore_with_its_parts);
    RUN_IN_WORLD(a_bad_list_to_ignore_or_a_bad_facing_is_refused);
    RUN_IN_WORLD(add_slant);
    RUN_IN_WORLD(a_flat_ceiling_stops_a_rise_and_shifts_nothing);
    RUN_IN_WORLD(an_even_pace_keeps_the_distance_along_a_slope);
    RUN_IN_WORLD(was_on_floor_snaps_and_steps_from_just_above_it);
    RUN_IN_WORLD(touching_tells_each_tile_and_collider_but_no_corner);
    RUN_IN_WORLD(a_one_way_is_touched_from_its_solid_side_only);
}

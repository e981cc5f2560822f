/* cld_def.scale and cld_set_scale: colliders and objects that grow and shrink. */
#include "sandbox.h"
#include "shape_match.h"
#include "transcript.h"

#include <math.h>

static sandbox plain, scaled;

/* A power of two rounds nothing, so the two games are one. */
static void outlines_drawn_at_another_size_and_scaled_back_give_every_call_the_same_answer(void)
{
    const cld_config config = {.polled = CLD_ENTER};
    for (int seed = 1; seed <= test_rounds(40) && !test_failed(); seed++) {
        random_seed((uint64_t)seed);
        sandbox_open(&plain, (uint64_t)seed, 32, config);
        sandbox_open_drawn_at(&scaled, (uint64_t)seed, 32, config, ldexpf(1, random_int(-16, 16)));
        for (int call = 0; call < 200; call++) {
            sandbox_play(&plain);
            sandbox_play(&scaled);
        }
        CHECK(plain.hash == scaled.hash);
        sandbox_close(&plain);
        sandbox_close(&scaled);
    }
    test_forget_refusals();
}

/* Parts go, since a scale in their parent's shape would not reach them. */
static void resize_actors(sandbox *game, bool by_their_shapes)
{
    for (int i = 1; i < game->actor_count; i++) {
        cld_def def = cld_get(game->world, game->actors[i]);
        const float factor = random_float(0.5f, 1.5f);
        def.shape = by_their_shapes ? cld_scale(def.shape, factor) : def.shape;
        def.scale = by_their_shapes ? 1 : factor;
        if (def.parent)
            cld_remove(game->world, game->actors[i]);
        else
            cld_set(game->world, game->actors[i], &def);
    }
}

static void a_scaled_collider_moves_rides_and_meets_as_one_with_a_scaled_shape(void)
{
    static void (*const plays[])(sandbox *) = {walk_actor, drive_platform, fly_actor,   place_actor,
                                               stir_crowd, step_sandbox,   poll_sandbox};
    sandbox *const games[] = {&plain, &scaled};
    for (int seed = 1; seed <= test_rounds(40) && !test_failed(); seed++) {
        for (int i = 0; i < COUNT(games); i++) {
            random_seed((uint64_t)seed);
            sandbox_open(games[i], (uint64_t)seed, 32, (cld_config){.polled = CLD_ENTER});
            resize_actors(games[i], games[i] == &plain);
            for (int call = 0; call < 200; call++)
                plays[random_int(0, COUNT(plays) - 1)](games[i]);
            note_colliders(games[i]);
            sandbox_close(games[i]);
        }
        CHECK(plain.hash == scaled.hash);
    }
    test_forget_refusals();
}

static cld_def random_pose(cld_shape shape)
{
    cld_def def = {.shape = shape, .position = random_place(&shape_sites[SITE_NEAR])};
    def.angle = random_chance(0.5) ? random_float(-7, 7) : 0;
    def.mirrored = random_chance(0.5);
    def.scale = random_chance(0.7) ? random_float(0.1f, 5) : 1;
    return def;
}

static cld_shape scaled_and_posed(cld_shape shape, const cld_def *pose)
{
    return posed_by(cld_scale(shape, pose->scale), pose);
}

static void a_part_is_scaled_and_posed_by_its_own_definition_and_then_its_parents(cld_world *world)
{
    static shape_sample sample;
    for (int seed = 1; seed <= test_rounds(300) && !test_failed(); seed++) {
        random_seed((uint64_t)seed);
        const cld_kind kind = (cld_kind)random_int(CLD_POINT, CLD_PIXELS);
        const cld_shape shape = random_shape(&sample, kind, &shape_sites[SITE_NEAR]);
        cld_def whole = random_pose(shape);
        cld_def own = random_pose(shape);
        const cld_id parent = own.parent = add_collider(world, whole);
        const cld_id part = add_collider(world, own);
        for (int change = 0; change < 3; change++) {
            const cld_shape wanted = scaled_and_posed(scaled_and_posed(shape, &own), &whole);
            CHECK(shapes_match(cld_placed_shape(world, part), wanted, 0));
            CHECK(
                shapes_match(cld_placed_shape(world, parent), scaled_and_posed(shape, &whole), 0));
            whole.scale = random_float(0.1f, 5);
            whole.position = random_place(&shape_sites[SITE_NEAR]);
            CHECK_OK(cld_set_scale(world, parent, whole.scale));
            CHECK_OK(cld_set_position(world, parent, whole.position));
        }
        CHECK(cld_get(world, part).scale == own.scale);
        CHECK_OK(cld_remove(world, parent));
    }
}

static void a_scale_left_at_zero_is_one_and_the_shape_reads_back_unscaled(cld_world *world)
{
    const cld_id id = add_block(world, 10, 20, 4, 6);
    CHECK_EQUAL(cld_get(world, id).scale, 1);
    CHECK_OK(cld_set_scale(world, id, 3));
    CHECK_OK(cld_set_scale(world, id, 2));
    CHECK_RECT(cld_bounds(cld_get(world, id).shape), 0, 0, 4, 6);
    CHECK_RECT(cld_bounds(cld_placed_shape(world, id)), 10, 20, 8, 12);
}

static void a_growing_blast_enters_what_it_reaches_and_leaves_it_as_it_shrinks(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id blast =
        transcribe(world, add_named(world, 'A', (cld_def){.shape = cld_circle(0, 0, 1)}));
    add_named_box(world, 'B', 10, -2, 4, 4);
    step_until_at_rest(world);
    CHECK_OK(cld_set_scale(world, blast, 10));
    step_world(world);
    CHECK_HEARD("");
    CHECK_OK(cld_set_scale(world, blast, 10.5f));
    step_world(world);
    CHECK_HEARD("enter:AB");
    CHECK_OK(cld_set_scale(world, blast, 2));
    step_world(world);
    CHECK_HEARD("leave:AB");
    close_transcribed_world(world);
}

static void a_fast_part_leaves_a_trail_as_its_parent_grows(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id boss = add_named_box(world, 'A', 0, -50, 1, 1);
    const cld_def fist = {cld_circle(0, 0, 0.1f), {10, 0}, .parent = boss, .fast = true};
    transcribe(world, add_named(world, 'F', fist));
    add_named_box(world, 'B', 30, -52, 1, 4);
    step_unheard(world);
    CHECK_OK(cld_set_scale(world, boss, 5));
    step_world(world);
    CHECK_HEARD("enter:FB");
    close_transcribed_world(world);
}

static void fits_tries_a_shape_at_the_colliders_scale(cld_world *world)
{
    const cld_id id = add_collider(world, (cld_def){cld_box(0, 0, 1, 1), .scale = 4});
    add_block(world, 8, 0, 8, 8);
    CHECK(cld_fits(world, id, cld_box(0, 0, 2, 2)));
    CHECK(!cld_fits(world, id, cld_box(0, 0, 2.5f, 2)));
}

static void a_bad_scale_is_refused_and_changes_nothing(cld_world *world)
{
    const float scales[] = {-1, NAN, INFINITY, 0x1p23f};
    const cld_id id = add_block(world, 0, 0, 4, 4);
    for (int i = 0; i < COUNT(scales); i++) {
        const cld_def def = {cld_box(0, 0, 4, 4), .scale = scales[i]};
        CHECK(cld_set_scale(world, id, scales[i]) == CLD_BAD_ARGUMENT);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_set_scale", "2^24");
        CHECK(cld_set(world, id, &def) == CLD_BAD_ARGUMENT);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_set", "2^24");
        CHECK(cld_add(world, &def) == 0);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_add", "2^24");
    }
    CHECK_RECT(cld_bounds(cld_placed_shape(world, id)), 0, 0, 4, 4);
    CHECK(cld_set_scale(world, id + 1, 2) == CLD_BAD_ID);
    CHECK_REFUSED(CLD_BAD_ID, "cld_set_scale", "id");
    CHECK(cld_set_scale(NULL, id, 2) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_set_scale", "world is NULL");
}

static void a_parent_does_not_scale_a_part_past_the_limit(cld_world *world)
{
    const cld_id parent = add_collider(world, (cld_def){cld_point(0, 0), .scale = 1024});
    const cld_id part =
        add_collider(world, (cld_def){cld_circle(0, 0, 1), {64, 0}, .parent = parent});
    const float far_out[] = {0x1p15f};
    const float zero[] = {0};
    CHECK(cld_set_scale(world, parent, 0x1p19f) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_set_scale", "2^24");
    CHECK(cld_set_scale(world, part, 0x1p15f) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_set_scale", "2^24");
    CHECK(cld_set_positions(world, &part, far_out, zero, 0, 1) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_set_positions", "2^24");
    CHECK_RECT(cld_bounds(cld_placed_shape(world, part)), 63 * 1024, -1024, 2048, 2048);
}

static void a_tile_map_is_not_scaled_by_its_own_definition_or_its_parents(cld_world *world)
{
    picture block;
    draw_picture(&block, "#");
    const cld_id parent = add_block(world, 0, 0, 4, 4);
    const cld_id map = add_collider(world, (cld_def){block.shapes[0], .parent = parent});
    const cld_id giant = add_collider(world, (cld_def){cld_point(0, 0), .scale = 2});
    CHECK(cld_set_scale(world, map, 2) == CLD_BAD_SHAPE);
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_set_scale", "do not scale");
    CHECK(cld_set_scale(world, parent, 2) == CLD_BAD_SHAPE);
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_set_scale", "do not scale");
    CHECK(cld_set_shape(world, giant, block.shapes[0]) == CLD_BAD_SHAPE);
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_set_shape", "do not scale");
    CHECK_OK(cld_world_clear(world));
}

void scaled_colliders_tests(void)
{
    RUN(outlines_drawn_at_another_size_and_scaled_back_give_every_call_the_same_answer);
    RUN(a_scaled_collider_moves_rides_and_meets_as_one_with_a_scaled_shape);
    RUN_IN_WORLD(a_part_is_scaled_and_posed_by_its_own_definition_and_then_its_parents);
    RUN_IN_WORLD(a_scale_left_at_zero_is_one_and_the_shape_reads_back_unscaled);
    RUN(a_growing_blast_enters_what_it_reaches_and_leaves_it_as_it_shrinks);
    RUN(a_fast_part_leaves_a_trail_as_its_parent_grows);
    RUN_IN_WORLD(fits_tries_a_shape_at_the_colliders_scale);
    RUN_IN_WORLD(a_bad_scale_is_refused_and_changes_nothing);
    RUN_IN_WORLD(a_parent_does_not_scale_a_part_past_the_limit);
    RUN_IN_WORLD(a_tile_map_is_not_scaled_by_its_own_definition_or_its_parents);
}

/* Overlaps, rays and sweeps through a world. */
#include "transcript.h"
#include "world_model.h"

enum { WALL = 1, GHOST = 2 };

static const cld_vec start = {0, 0};
static const cld_vec end = {100, 0};

/* A post across the line from start to end. */
static cld_id add_post(cld_world *world, float x, cld_def def)
{
    def.shape = cld_box(0, -5, 2, 10);
    def.position.x = x;
    return add_named(world, 'P', def);
}

/* All four queries along that line find count colliders, of which nearest is the first. */
static bool line_meets(cld_world *world, const cld_filter *filter, int count, cld_id nearest)
{
    const cld_shape ball = cld_circle(0, 0, 1);
    cld_hit hits[3] = {{0}};
    return cld_world_overlap(world, cld_box(0, -1, 100, 2), filter, NULL, 0) == count &&
           cld_world_sweep_all(world, ball, end, filter, NULL, 0) == count &&
           cld_world_sweep_all(world, ball, end, filter, &hits[0], 1) == (count > 0) &&
           cld_world_ray(world, start, end, filter, &hits[1]) == (count > 0) &&
           cld_world_sweep(world, ball, end, filter, &hits[2]) == (count > 0) &&
           hits[0].id == nearest && hits[1].id == nearest && hits[2].id == nearest;
}

static void queries_see_each_change_with_no_step(void)
{
    cld_world *world = open_transcribed_world();
    CHECK(line_meets(world, NULL, 0, 0));
    const cld_id distant = add_post(world, 80, (cld_def){0});
    const cld_id id = add_post(world, 20, (cld_def){0});
    CHECK(line_meets(world, NULL, 2, id));
    place_at(world, id, 20, 30);
    CHECK(line_meets(world, NULL, 1, distant));
    CHECK_OK(cld_set_shape(world, id, cld_box(0, -50, 2, 50)));
    CHECK(line_meets(world, NULL, 2, id));
    CHECK_OK(cld_set_enabled(world, id, false));
    CHECK(line_meets(world, NULL, 1, distant));
    CHECK_OK(cld_set_enabled(world, id, true));
    CHECK_OK(cld_remove(world, distant));
    CHECK(line_meets(world, NULL, 1, id));
    CHECK_OK(cld_set_angle(world, id, 3));
    CHECK(line_meets(world, NULL, 0, 0));
    close_transcribed_world(world);
}

static void a_filter_picks_by_the_layers_that_a_collider_is_on_and_not_those_it_meets(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id ghost = add_post(world, 20, (cld_def){.layers = GHOST, .meets = CLD_NO_LAYER});
    const cld_id wall = add_post(world, 40, (cld_def){.layers = WALL | GHOST, .meets = GHOST});
    const cld_id plain = add_post(world, 60, (cld_def){0});
    CHECK(line_meets(world, &(cld_filter){0}, 3, ghost));
    CHECK(line_meets(world, &(cld_filter){.layers = GHOST}, 2, ghost));
    CHECK(line_meets(world, &(cld_filter){.layers = WALL}, 1, wall));
    CHECK(line_meets(world, &(cld_filter){.layers = CLD_DEFAULT_LAYER}, 1, plain));
    CHECK(line_meets(world, &(cld_filter){.layers = CLD_NO_LAYER}, 0, 0));
    close_transcribed_world(world);
}

static void a_filter_sees_new_layers_in_a_moving_crowd_with_no_step(void)
{
    cld_world *world = cld_world_create(NULL);
    cld_id posts[100];
    for (int i = 0; i < COUNT(posts); i++)
        posts[i] = add_post(world, (float)i, (cld_def){0});
    step_world(world);
    cld_def def = cld_get(world, posts[50]);
    def.layers = GHOST;
    CHECK_OK(cld_set(world, posts[50], &def));
    CHECK(line_meets(world, &(cld_filter){.layers = GHOST}, 1, posts[50]));
    close_transcribed_world(world);
}

static void skip_leaves_out_the_whole_object_of_a_parent_or_a_part(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id parent = add_post(world, 20, (cld_def){0});
    const cld_id part = add_post(world, 10, (cld_def){.parent = parent});
    const cld_id other = add_post(world, 60, (cld_def){0});
    add_post(world, 20, (cld_def){.parent = parent});
    CHECK(line_meets(world, &(cld_filter){.skip = parent}, 1, other));
    CHECK(line_meets(world, &(cld_filter){.skip = part}, 1, other));
    CHECK(line_meets(world, &(cld_filter){.skip = other}, 3, parent));
    close_transcribed_world(world);
}

/* A bullet's filter outlives its shooter. */
static void skipping_a_removed_collider_skips_nothing(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id removed = add_post(world, 20, (cld_def){0});
    CHECK_OK(cld_remove(world, removed));
    const cld_id heir = add_post(world, 20, (cld_def){0});
    CHECK(line_meets(world, &(cld_filter){.skip = removed}, 1, heir));
    close_transcribed_world(world);
}

static void solid_only_passes_triggers_and_one_way_colliders_and_tiles(void)
{
    static const int cells[] = {1, 0, 2};
    static const cld_tile tiles[] = {{.form = CLD_TILE_EMPTY},
                                     {.form = CLD_TILE_FULL, .one_way = true},
                                     {.form = CLD_TILE_FULL}};
    const cld_tilemap map = {.cells = cells,
                             .columns = 3,
                             .rows = 1,
                             .tile_width = 10,
                             .tile_height = 10,
                             .tiles = tiles,
                             .tile_count = COUNT(tiles)};
    const cld_filter solid = {.solid_only = true};
    cld_world *world = open_transcribed_world();
    cld_hit hit = {0};
    add_post(world, 10, (cld_def){0});
    add_post(world, 20, (cld_def){.one_way = true});
    const cld_id level = add_named(
        world, 'M', (cld_def){.shape = cld_tiles(&map), .position = {30, -5}, .solid = true});
    CHECK(line_meets(world, &solid, 1, level));
    CHECK(cld_world_ray(world, start, end, &solid, &hit));
    CHECK(hit.t == 0.5f && hit.column == 2 && hit.row == 0 && hit.tile == 2);
    CHECK_EQUAL(cld_world_overlap(world, cld_point(35, 0), &solid, NULL, 0), 0);
    CHECK_EQUAL(cld_world_overlap(world, cld_point(35, 0), NULL, NULL, 0), 1);
    close_transcribed_world(world);
}

static void a_hit_gives_the_moment_point_normal_and_id_and_a_miss_leaves_it_alone(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id post = add_post(world, 25, (cld_def){0});
    cld_hit hit = {0};
    CHECK(cld_world_ray(world, start, end, NULL, &hit));
    CHECK(hit.id == post && hit.t == 0.25f && !hit.inside && hit.column == -1 && hit.tile == -1);
    CHECK(hit.point.x == 25 && hit.point.y == 0 && hit.normal.x == -1 && hit.normal.y == 0);
    CHECK(!cld_world_ray(world, start, cld_xy(25, 0), NULL, &hit));
    CHECK(!cld_world_sweep(world, cld_box(0, 5, 4, 4), end, NULL, &hit));
    CHECK(hit.id == post && hit.t == 0.25f);
    CHECK(cld_world_ray(world, start, end, NULL, NULL));
    CHECK(cld_world_sweep(world, cld_box(0, 0, 4, 4), end, NULL, NULL));
    close_transcribed_world(world);
}

static void a_start_inside_is_a_hit_even_with_no_length(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id post = add_post(world, -1, (cld_def){0});
    cld_hit hits[2] = {{0}};
    CHECK(cld_world_ray(world, start, start, NULL, &hits[0]));
    CHECK(cld_world_sweep(world, cld_circle(0, 0, 1), start, NULL, &hits[1]));
    for (int i = 0; i < COUNT(hits); i++)
        CHECK(hits[i].id == post && hits[i].inside && hits[i].t == 0);
    close_transcribed_world(world);
}

static void sweep_all_keeps_the_nearest_when_they_do_not_all_fit(void)
{
    enum { POSTS = 200 };
    cld_world *world = cld_world_create(NULL);
    cld_id posts[POSTS];
    cld_hit hits[10];
    for (int i = 0; i < POSTS; i++) {
        const int place = i * 77 % POSTS;
        posts[place] = add_post(world, 10.0f * (float)(place + 1), (cld_def){0});
    }
    const int count =
        cld_world_sweep_all(world, cld_point(0, 0), cld_xy(5000, 0), NULL, hits, COUNT(hits));
    CHECK_EQUAL(count, COUNT(hits));
    for (int i = 0; i < count; i++)
        CHECK(hits[i].id == posts[i]);
    close_transcribed_world(world);
}

static void check_ties_at(float x)
{
    enum { POSTS = 100 };
    cld_world *world = cld_world_create(NULL);
    cld_id all[POSTS];
    cld_id found[POSTS];
    cld_hit hits[POSTS];
    for (int i = 0; i < POSTS; i++) {
        const float height = random_float(2, 500);
        add_named_box(world, 'P', x, -random_float(1, height - 1), random_float(1, 70), height);
    }
    CHECK_EQUAL(cld_all(world, all, POSTS), POSTS);
    CHECK(line_meets(world, NULL, POSTS, all[0]));
    cld_world_overlap(world, cld_point(x, 0), NULL, found, POSTS);
    cld_world_sweep_all(world, cld_point(0, 0), end, NULL, hits, POSTS);
    for (int i = 0; i < POSTS; i++)
        CHECK(found[i] == all[i] && hits[i].id == all[i]);
    close_transcribed_world(world);
}

/* The shared moment rounds up to a float for some places, and down for others. */
static void overlaps_and_ties_go_by_the_order_of_all(void)
{
    for (int x = 20; x < 30; x++)
        check_ties_at((float)x);
}

static void a_long_ray_that_clips_a_corner_by_a_hair_hits_as_it_does_with_no_world(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id id = add_named_box(world, 'A', 0, 0, 10, 10);
    int hits = 0;
    for (int round = 0; round < test_rounds(5000) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        const cld_vec corner = random_offset(&shape_sites[SITE_NEAR], 100);
        const float run = random_float(1, 5000);
        const cld_vec half = {run, -random_float(1, 5000)};
        const cld_vec from = cld_minus(corner, half);
        const cld_vec to = cld_plus(corner, cld_scaled(half, 0.7f));
        place_at(world, id, corner.x, corner.y);
        const bool hit = cld_ray(from, to, cld_placed_shape(world, id), NULL);
        CHECK(cld_world_ray(world, from, to, NULL, NULL) == hit);
        hits += hit;
    }
    CHECK(hits > 1000);
    close_transcribed_world(world);
}

static void queries_agree_with_a_loop_over_all_colliders_with_moves_in_between(void)
{
    static const shape_site sites[] = {
        {0, 0, 80, 24, false}, {50000, -50000, 80, 24, false}, {0, 0, 25, 8, true}};
    for (int round = 0; round < test_rounds(9) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        const model_scene scene = {sites[round % COUNT(sites)], 100, 0};
        world_model *model = model_open(&scene, (cld_config){0});
        model_add_many(model, &scene.site, scene.most_colliders);
        for (int turn = 0; turn < 300 && !test_failed(); turn++) {
            model_call_anything(model);
            model_query(model, random_place(&scene.site));
            if (round % 2 && random_chance(0.05))
                model_step(model);
        }
        CHECK(model->tally.query_hits > 100);
        model_close(model);
    }
}

void world_queries_tests(void)
{
    RUN(queries_see_each_change_with_no_step);
    RUN(a_filter_picks_by_the_layers_that_a_collider_is_on_and_not_those_it_meets);
    RUN(a_filter_sees_new_layers_in_a_moving_crowd_with_no_step);
    RUN(skip_leaves_out_the_whole_object_of_a_parent_or_a_part);
    RUN(skipping_a_removed_collider_skips_nothing);
    RUN(solid_only_passes_triggers_and_one_way_colliders_and_tiles);
    RUN(a_hit_gives_the_moment_point_normal_and_id_and_a_miss_leaves_it_alone);
    RUN(a_start_inside_is_a_hit_even_with_no_length);
    RUN(sweep_all_keeps_the_nearest_when_they_do_not_all_fit);
    RUN(overlaps_and_ties_go_by_the_order_of_all);
    RUN(a_long_ray_that_clips_a_corner_by_a_hair_hits_as_it_does_with_no_world);
    RUN(queries_agree_with_a_loop_over_all_colliders_with_moves_in_between);
}

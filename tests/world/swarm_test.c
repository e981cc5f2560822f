/* Worlds in which most colliders move, against the model. */
#include "transcript.h"
#include "world_model.h"

#include <math.h>

enum { SWARM = 300, FLIGHT = 12 };

static world_model *open_swarm(shape_site site, int round)
{
    random_seed((uint64_t)round);
    return model_open(&(model_scene){site, MODEL_COLLIDERS, 0}, (cld_config){0});
}

static void close_swarm(world_model *model)
{
    CHECK(model->tally.enters > 10 && model->tally.leaves > 0);
    model_close(model);
}

static cld_shape random_small_shape(const shape_site *site)
{
    const cld_vec size = random_offset(site, site->size / 2);
    const int kind = random_int(0, 9);
    if (kind == 0)
        return cld_point(0, 0);
    if (kind < 5)
        return cld_circle(0, 0, site->size / 4 + fabsf(size.x) / 2);
    return cld_box(0, 0, site->size / 2 + fabsf(size.x), site->size / 2 + fabsf(size.y));
}

static void add_swarm(world_model *model, const shape_site *site, int count, cld_def def)
{
    for (int i = 0; i < count; i++) {
        def.shape = random_small_shape(site);
        def.position = random_place(site);
        model_add(model, def, NULL);
    }
}

static void move_share(world_model *model, double share)
{
    static model_collider *movers[MODEL_COLLIDERS];
    int count = 0;
    for (int i = 0; i < model->extent; i++)
        if (model->colliders[i].state == MODEL_ALIVE && random_chance(share))
            movers[count++] = &model->colliders[i];
    model_nudge_together(model, movers, count, model->scene.site.size / 4);
}

static void fly(world_model *model, int frames, double share)
{
    for (int frame = 0; frame < frames && !test_failed(); frame++) {
        move_share(model, share);
        model_step(model);
    }
}

static void fly_and_search(world_model *model)
{
    fly(model, FLIGHT, 0.9);
    model_find_changed(model);
    model_query_nearest(model, model_object(model_pick(model))->def.position);
}

static void a_swarm_finds_its_pairs_at_any_place_and_scale(void)
{
    static const shape_site sites[] = {
        {0, 0, 150, 12, false},           {0, 0, 80, 8, true},
        {-5000, -70000, 150, 12, false},  {1e6f, -1e6f, 150, 12, false},
        {-1.6e7f, 1.6e7f, 900, 64, true}, {0, 0, 0.015f, 0.001f, false},
        {0, 0, 8e6f, 6e5f, false}};
    for (int round = 0; round < test_rounds(COUNT(sites)) && !test_failed(); round++) {
        const shape_site *site = &sites[round % COUNT(sites)];
        world_model *model = open_swarm(*site, round);
        add_swarm(model, site, random_int(128, SWARM), (cld_def){0});
        fly_and_search(model);
        close_swarm(model);
    }
}

static void add_giant(world_model *model, float longest)
{
    const float length = powf(longest, random_float(0.4f, 1));
    const float width = random_chance(0.5) ? length : random_float(0.1f, 30);
    const bool upright = random_chance(0.5);
    const cld_shape shape =
        upright ? cld_box(0, -length / 2, width, length) : cld_box(-length / 2, 0, length, width);
    model_add(model, (cld_def){.shape = shape, .position = random_place(&model->scene.site)}, NULL);
}

static void giants_and_long_walls_move_in_a_swarm(void)
{
    const shape_site site = {0, 0, 250, 12, false};
    for (int round = 0; round < test_rounds(8) && !test_failed(); round++) {
        world_model *model = open_swarm(site, round);
        for (int giant = 0; giant < 5; giant++) {
            add_giant(model, round % 2 ? 300 : 1e7f);
            add_swarm(model, &site, SWARM / 4, (cld_def){0});
        }
        fly(model, FLIGHT, 0.9);
        close_swarm(model);
    }
}

static void far_clusters_and_long_lines_meet_only_their_neighbours(void)
{
    for (int round = 0; round < test_rounds(6) && !test_failed(); round++) {
        shape_site site = {0, 0, round % 2 ? 50 : 10, 8, true};
        const int clusters = round % 2 ? 4 : 64;
        world_model *model = open_swarm(site, round);
        const cld_vec apart = random_offset(&site, 100000);
        for (int i = 0; i < clusters; i++) {
            site.x = round % 3 == 1 ? 0 : apart.x * (float)i;
            site.y = round % 3 == 2 ? 0 : apart.y * (float)i;
            add_swarm(model, &site, SWARM / clusters, (cld_def){0});
        }
        fly_and_search(model);
        close_swarm(model);
    }
}

static void layers_part_a_swarm_whose_members_may_not_meet_their_own_kind(void)
{
    const shape_site site = {0, 0, 120, 12, false};
    for (int round = 0; round < test_rounds(6) && !test_failed(); round++) {
        world_model *model = open_swarm(site, round);
        add_swarm(model, &site, SWARM, (cld_def){.layers = 1, .meets = round % 2 ? 2 : 3});
        add_swarm(model, &site, round % 3 * 40, (cld_def){.layers = 2, .meets = 5});
        add_swarm(model, &(shape_site){0, 0, 100, 70, false}, 4, (cld_def){.layers = 2});
        fly_and_search(model);
        close_swarm(model);
    }
}

static void change_anything(world_model *model, int calls)
{
    for (int call = 0; call < calls; call++)
        model_call_anything(model);
}

static void a_swarm_of_every_kind_stops_and_starts_while_it_is_changed(void)
{
    static const double shares[] = {0.9, 0, 0.9, 0.05, 0.34, 1, 0};
    for (int round = 0; round < test_rounds(2) && !test_failed(); round++) {
        const shape_site site = {0, 0, round % 2 ? 150 : 450, round % 2 ? 8 : 24, round % 2};
        world_model *model = open_swarm(site, round);
        model_add_many(model, &site, SWARM);
        for (int i = 0; i < COUNT(shares); i++) {
            fly(model, shares[i] > 0.5 ? 2 * FLIGHT : random_int(1, FLIGHT), shares[i]);
            change_anything(model, i % 2 * 20);
        }
        close_swarm(model);
    }
}

/* A jumper goes much further than the others, and looks for fast colliders by itself. */
static void fast_colliders_meet_those_that_jump_across_them(void)
{
    const shape_site site = {0, 0, 150, 8, true};
    for (int round = 0; round < test_rounds(6) && !test_failed(); round++) {
        world_model *model = open_swarm(site, round);
        add_swarm(model, &site, round % 3 ? 200 : 20, (cld_def){.fast = true, .layers = 1});
        add_swarm(model, &site, 60, (cld_def){.layers = 2});
        add_swarm(model, &site, 20, (cld_def){.meets = 2});
        for (int frame = 0; frame < 2 * FLIGHT && !test_failed(); frame++) {
            move_share(model, round % 2 ? 0.9 : 0.01);
            for (int jump = 0; jump < 4; jump++) {
                model_collider *jumper = model_pick(model);
                model_place(model, jumper, random_place(&site), random_chance(0.2));
            }
            model_step(model);
        }
        CHECK(model->tally.trail_enters > 10);
        close_swarm(model);
    }
}

static void a_wide_overlap_gives_the_first_of_all_at_any_capacity(void)
{
    static const int capacities[] = {0, 1, 2, 7, 64, 500, MODEL_COLLIDERS};
    const shape_site site = {0, 0, 600, 12, false};
    world_model *model = open_swarm(site, 0);
    model_add_many(model, &site, 3 * SWARM);
    for (int round = 0; round < test_rounds(4) && !test_failed(); round++) {
        for (int i = 0; i < 2 * COUNT(capacities); i++) {
            const float reach = random_float(50, 900);
            const cld_shape wide =
                i % 2 ? cld_circle(0, 0, reach) : cld_box(-reach, -reach, 2 * reach, 2 * reach);
            model_query_overlap(model, wide, capacities[i / 2]);
        }
        change_anything(model, 100);
        fly(model, 1, 0.2 * (round % 5));
    }
    close_swarm(model);
}

static void a_crowd_of_any_size_separates_as_a_double_loop_says(void)
{
    for (int round = 0; round < test_rounds(8) && !test_failed(); round++) {
        const int count = 20 + 70 * (round % 8);
        const shape_site site = {-300, 200, 8 * sqrtf((float)count), 12, false};
        world_model *model = open_swarm(site, round);
        add_swarm(model, &site, count, (cld_def){.layers = 1, .meets = CLD_NO_LAYER});
        add_swarm(model, &site, count / 4, (cld_def){.layers = 2, .blocked_by = 8});
        add_swarm(model, &site, round % 3 * 8, (cld_def){.layers = 5, .solid = true});
        add_swarm(model, &(shape_site){-300, 200, 100, 70, false}, round % 2 * 3, (cld_def){0});
        for (int frame = 0; frame < 3; frame++) {
            model_separate(model, frame == 1, frame ? 0.5f : 1);
            fly(model, frame, 0.9);
        }
        CHECK(model->tally.separated > count / 4);
        model_close(model);
    }
}

/* From sparse to dense, so that the spatial hash gives up at every stage of its work. */
static void no_pair_of_long_bars_is_lost_at_any_density(void)
{
    for (int field = 40; field < 200 && !test_failed(); field += 4) {
        const shape_site site = {0, 0, (float)field / 2, 8, true};
        world_model *model = open_swarm(site, field);
        for (int i = 0; i < 200; i++)
            model_add(model,
                      (cld_def){.shape = cld_box(0, 0, 64, 2), .position = random_place(&site)},
                      NULL);
        fly(model, 2, 1);
        close_swarm(model);
    }
}

void swarm_tests(void)
{
    RUN(no_pair_of_long_bars_is_lost_at_any_density);
    RUN(a_swarm_finds_its_pairs_at_any_place_and_scale);
    RUN(giants_and_long_walls_move_in_a_swarm);
    RUN(far_clusters_and_long_lines_meet_only_their_neighbours);
    RUN(layers_part_a_swarm_whose_members_may_not_meet_their_own_kind);
    RUN(a_swarm_of_every_kind_stops_and_starts_while_it_is_changed);
    RUN(fast_colliders_meet_those_that_jump_across_them);
    RUN(a_wide_overlap_gives_the_first_of_all_at_any_capacity);
    RUN(a_crowd_of_any_size_separates_as_a_double_loop_says);
}

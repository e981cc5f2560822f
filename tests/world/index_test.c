/* The broad phase from outside: thousands of colliders are driven through rest, waking, growth
 * and collapse, and every step and query is checked against the model. */
#include "transcript.h"
#include "world_model.h"

#include <math.h>

enum { CROWD = 2000, LONG_REST = 70 };

static const shape_site field = {0, 0, 900, 24, false};
static const shape_site lattice_field = {0, 0, 400, 8, true};

static void query_somewhere(world_model *model)
{
    const model_collider *collider = model_pick(model);
    model_query(model, collider ? model_object(collider)->def.position : cld_xy(0, 0));
}

/* A query tidies the index in its own way, so some frames have none before their step. */
static void end_frame(world_model *model)
{
    if (random_chance(0.6)) {
        model_find_changed(model);
        query_somewhere(model);
    }
    model_step(model);
    query_somewhere(model);
}

static void rest(world_model *model, int frames)
{
    for (int frame = 0; frame < frames && !test_failed(); frame++)
        model_step(model);
}

/* Visits the living among every stride-th collider. */
static void for_every(world_model *model, int stride, void (*act)(world_model *, model_collider *))
{
    for (int i = 0; i < model->extent; i += stride)
        if (model->colliders[i].state == MODEL_ALIVE)
            act(model, &model->colliders[i]);
}

static void drift(world_model *model, model_collider *collider)
{
    model_nudge(model, collider, 3);
}

static void scatter(world_model *model, model_collider *collider)
{
    if (!collider->parent)
        model_place(model, collider, random_place(&model->scene.site), true);
}

static void run_on(const shape_site *site, int colliders, void (*script)(world_model *))
{
    for (int round = 0; round < test_rounds(1) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        world_model *model = model_open(&(model_scene){*site, MODEL_COLLIDERS, 0}, (cld_config){0});
        model_add_many(model, site, colliders);
        script(model);
        for (int i = 0; i < 40; i++)
            query_somewhere(model);
        CHECK(model->tally.enters > 100 && model->tally.leaves > 10 && model->tally.query_hits > 0);
        model_close(model);
    }
}

static void wake_in_waves(world_model *model)
{
    rest(model, LONG_REST);
    for (int stride = 512; stride >= 1; stride /= 8) {
        for (int frame = 0; frame < 2; frame++) {
            for_every(model, stride, drift);
            end_frame(model);
        }
        rest(model, random_int(0, LONG_REST / 2));
    }
}

static void resting_colliders_wake_in_ever_larger_numbers(void)
{
    run_on(&field, CROWD, wake_in_waves);
}

static void wander(world_model *model)
{
    for (int frame = 0; frame < 2 * LONG_REST && !test_failed(); frame++) {
        for_every(model, 101, drift);
        for (int calls = random_int(0, 10); calls > 0; calls--)
            model_call_anything(model);
        end_frame(model);
    }
}

static void a_few_wander_among_many_that_rest_and_are_now_and_then_changed(void)
{
    run_on(&field, CROWD, wander);
}

static void fast_colliders_fly_through_many_that_rest(void)
{
    run_on(&lattice_field, CROWD, wander);
}

static void teleport_repeatedly(world_model *model)
{
    rest(model, LONG_REST);
    for (int frame = 0; frame < 3; frame++) {
        for (int stride = 1 + frame; stride < 40; stride *= 2) {
            for_every(model, stride, scatter);
            model_find_changed(model);
        }
        model_step(model);
    }
}

static void everything_teleports_several_times_between_steps(void)
{
    run_on(&field, CROWD, teleport_repeatedly);
}

static void collapse_and_refill(world_model *model)
{
    rest(model, LONG_REST);
    for (int stride = 3; stride >= 1; stride--) {
        for_every(model, stride, model_remove);
        end_frame(model);
        model_add_many(model, &field, CROWD / 4);
        end_frame(model);
    }
    model_clear(model);
    model_add_many(model, &field, CROWD / 4);
    end_frame(model);
}

static void mass_removal_leaves_nothing_behind_for_those_that_take_the_slots(void)
{
    run_on(&field, CROWD, collapse_and_refill);
}

static void trickle(world_model *model)
{
    for (int frame = 0; frame < 3 * LONG_REST && !test_failed(); frame++) {
        model_add_many(model, &field, random_int(0, 24));
        for (int removals = random_int(0, 6); removals > 0 && model_pick(model); removals--)
            model_remove(model, model_pick(model));
        end_frame(model);
    }
}

static void a_level_streams_in_a_few_colliders_a_frame(void)
{
    run_on(&field, 0, trickle);
}

static void churn_without_stepping(world_model *model)
{
    for (int burst = 0; burst < 2; burst++) {
        for (int call = 0; call < 2500 && !test_failed(); call++)
            model_call_anything(model);
        model_step(model);
    }
}

static void queries_stay_right_through_thousands_of_changes_with_no_step(void)
{
    run_on(&(shape_site){0, 0, 400, 24, false}, CROWD / 4, churn_without_stepping);
}

static void creep_and_search(world_model *model)
{
    model_step(model);
    for (int turn = 0; turn < 8 * CROWD && !test_failed(); turn++) {
        model_collider *collider = model_pick(model);
        model_nudge(model, collider, 6);
        if (turn % 200)
            cld_world_ray(model->world, cld_xy(0, 0), cld_xy(1, 1), NULL, NULL);
        else
            model_query(model, model_object(collider)->def.position);
    }
    end_frame(model);
}

static void colliders_creep_far_with_a_query_after_each_move_and_no_step(void)
{
    run_on(&(shape_site){0, 0, 150, 24, false}, CROWD / 8, creep_and_search);
}

static void hop_between_clusters(world_model *model)
{
    static const shape_site clusters[] = {{1e6f, 1e6f, 300, 24, false},
                                          {-1e6f, 0, 300, 24, false},
                                          {0, -1.6e7f, 300, 24, false},
                                          {0, 0, 300, 24, false}};
    for (int i = 0; i < COUNT(clusters); i++)
        model_add_many(model, &clusters[i], CROWD / 8);
    for (int frame = 0; frame < LONG_REST && !test_failed(); frame++) {
        model->scene.site = clusters[frame % COUNT(clusters)];
        for_every(model, 50 + frame, scatter);
        for_every(model, 30, drift);
        end_frame(model);
    }
}

static void clusters_lie_far_apart_and_trade_members(void)
{
    run_on(&field, 0, hop_between_clusters);
}

static void add_plain(world_model *model, cld_shape shape, float x, float y)
{
    model_add(model, (cld_def){.shape = shape, .position = {x, y}}, NULL);
}

static void drift_rest_and_drift(world_model *model)
{
    for (int wave = 0; wave < 2; wave++) {
        end_frame(model);
        rest(model, wave * LONG_REST);
        for_every(model, 3 + wave, drift);
    }
    end_frame(model);
}

static void line_up(world_model *model)
{
    for (int i = 0; i < CROWD / 4; i++) {
        add_plain(model, cld_circle(0, 0, 8), 0, random_float(0, 16000));
        add_plain(model, cld_box(0, 0, 16, 16), 16.0f * (float)i, -100);
    }
    for (int i = 0; i < 70; i++)
        add_plain(model, cld_point(0, 0), 500, 500);
    drift_rest_and_drift(model);
}

static void colliders_stand_in_a_column_in_a_row_and_on_one_point(void)
{
    run_on(&field, 0, line_up);
}

static void blink(world_model *model, model_collider *collider)
{
    CHECK_OK(cld_set_enabled(model->world, collider->id, false));
    CHECK_OK(cld_set_enabled(model->world, collider->id, true));
    model_changed(model, collider, false);
}

/* Each blink leaves a hole, until the index must pack itself with moves still to take in. */
static void blink_among_movers(world_model *model)
{
    for (int i = 0; i < 2 * CROWD; i++) {
        const cld_vec at = random_place(&field);
        add_plain(model, cld_box(0, 0, 9, 9), at.x, at.y);
    }
    model_step(model);
    for (int stride = 5; stride <= 25; stride *= 5) {
        for_every(model, stride, blink);
        query_somewhere(model);
    }
    for_every(model, 13, scatter);
    for_every(model, 5, blink);
    for_every(model, 5, blink);
    model_find_changed(model);
    model_step(model);
}

static void some_are_switched_off_and_on_again_and_again_while_others_move(void)
{
    run_on(&field, 0, blink_among_movers);
}

static void mix_sizes(world_model *model)
{
    for (int i = 0; i < CROWD / 2; i++) {
        const float width = powf(10, random_float(-3, i % 50 ? 2.3f : 6));
        const float height = powf(10, random_float(-3, 2.3f));
        const cld_vec at = random_place(&field);
        add_plain(model, cld_box(-width / 2, 0, width, height), at.x / 2, at.y / 2);
    }
    drift_rest_and_drift(model);
}

static void sizes_range_from_a_thousandth_to_a_million(void)
{
    run_on(&field, 0, mix_sizes);
}

/* Points are strewn about, since one edited cell is enough to begin or end a pair of theirs. */
static void dig(world_model *model)
{
    for (int i = 0; i < CROWD / 4; i++) {
        const cld_vec at = random_place(&model->scene.site);
        add_plain(model, cld_point(0, 0), at.x, at.y);
    }
    rest(model, LONG_REST);
    for (int frame = 0; frame < 50; frame++) {
        model_edit_cells(model);
        end_frame(model);
    }
}

static void cells_are_edited_under_colliders_that_have_long_rested(void)
{
    run_on(&(shape_site){0, 0, 120, 24, false}, CROWD / 8, dig);
}

void index_tests(void)
{
    RUN(resting_colliders_wake_in_ever_larger_numbers);
    RUN(a_few_wander_among_many_that_rest_and_are_now_and_then_changed);
    RUN(fast_colliders_fly_through_many_that_rest);
    RUN(everything_teleports_several_times_between_steps);
    RUN(mass_removal_leaves_nothing_behind_for_those_that_take_the_slots);
    RUN(a_level_streams_in_a_few_colliders_a_frame);
    RUN(queries_stay_right_through_thousands_of_changes_with_no_step);
    RUN(colliders_creep_far_with_a_query_after_each_move_and_no_step);
    RUN(clusters_lie_far_apart_and_trade_members);
    RUN(colliders_stand_in_a_column_in_a_row_and_on_one_point);
    RUN(some_are_switched_off_and_on_again_and_again_while_others_move);
    RUN(sizes_range_from_a_thousandth_to_a_million);
    RUN(cells_are_edited_under_colliders_that_have_long_rested);
}

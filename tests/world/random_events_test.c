/* Events against a double loop, while colliders are changed, added and removed at random. */
#include "world_model.h"

enum { FRAMES = 40 };

/* Each round has its own size, from a handful of colliders to a crowd. */
static model_tally play_rounds(shape_site site, double meddling)
{
    model_tally total = {0};
    for (int round = 0; round < test_rounds(24) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        const model_scene scene = {site, 4 + 6 * (round % 12), meddling};
        world_model *model = model_open(&scene, (cld_config){.polled = round % 8});
        model->separates = round % 3 == 0;
        model_play(model, round * FRAMES, FRAMES * 3 / 4);
        model_clear(model);
        model_play(model, round * FRAMES + FRAMES * 3 / 4, FRAMES / 4);
        model_add_tally(&total, &model->tally);
        model_close(model);
    }
    CHECK(total.enters > 500 && total.stays > 500 && total.removal_leaves > 100);
    CHECK(total.leaves > total.removal_leaves + 100);
    CHECK(total.polled > 200 && total.dropped > 200 && total.near_hits > 100);
    CHECK(site.lattice || total.separated > 20);
    return total;
}

static void events_agree_with_a_double_loop(void)
{
    play_rounds((shape_site){0, 0, 50, 24, false}, 0);
}

static void events_agree_with_a_double_loop_while_callbacks_change_the_world(void)
{
    CHECK(play_rounds((shape_site){0, 0, 40, 24, false}, 0.1).meddlings > 500);
}

static void events_agree_with_a_double_loop_when_most_callbacks_change_the_world(void)
{
    CHECK(play_rounds((shape_site){0, 0, 25, 24, false}, 0.6).meddlings > 5000);
}

static void events_agree_with_a_double_loop_far_from_the_origin(void)
{
    play_rounds((shape_site){50000, -50000, 40, 24, false}, 0.05);
}

static void events_agree_with_a_double_loop_where_shapes_touch_exactly_and_some_are_fast(void)
{
    CHECK(play_rounds((shape_site){0, 0, 16, 8, true}, 0.05).trail_enters > 100);
}

void random_events_tests(void)
{
    RUN(events_agree_with_a_double_loop);
    RUN(events_agree_with_a_double_loop_while_callbacks_change_the_world);
    RUN(events_agree_with_a_double_loop_when_most_callbacks_change_the_world);
    RUN(events_agree_with_a_double_loop_far_from_the_origin);
    RUN(events_agree_with_a_double_loop_where_shapes_touch_exactly_and_some_are_fast);
}

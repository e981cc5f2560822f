/* cld_set_positions: its layouts, and that it is all or nothing. The model checks its events. */
#include "transcript.h"

#include <math.h>

enum { BATCH = 9 };

typedef struct batch {
    cld_world *world;
    cld_id ids[BATCH];
    float x[BATCH], y[BATCH];
} batch;

/* The last is a part of the first. */
static batch open_batch(void)
{
    batch all = {.world = open_transcribed_world()};
    for (int i = 0; i < BATCH; i++) {
        cld_def def = {.shape = i % 3 ? cld_circle(0, 0, 1) : cld_capsule(0, 0, 1, 1, 1)};
        def.parent = i == BATCH - 1 ? all.ids[0] : 0;
        def.disabled = i == 4;
        all.ids[i] = add_named(all.world, 'A', def);
        all.x[i] = (float)(10 * i + 1);
        all.y[i] = (float)(-7 * i - 2);
    }
    return all;
}

static void check_placed(const batch *all)
{
    for (int i = 0; i < BATCH; i++) {
        const cld_vec position = cld_position(all->world, all->ids[i]);
        const cld_vec parent = i == BATCH - 1 ? cld_xy(all->x[0], all->y[0]) : cld_xy(0, 0);
        const cld_shape probe = cld_point(parent.x + all->x[i], parent.y + all->y[i]);
        cld_id found = 0;
        CHECK(position.x == all->x[i] && position.y == all->y[i]);
        CHECK_EQUAL(cld_world_overlap(all->world, probe, NULL, &found, 1), i != 4);
        CHECK(i == 4 || found == all->ids[i]);
    }
}

static void positions_come_from_two_packed_arrays(void)
{
    for (int stride = 0; stride <= (int)sizeof(float); stride += (int)sizeof(float)) {
        const batch all = open_batch();
        CHECK_OK(cld_set_positions(all.world, all.ids, all.x, all.y, stride, BATCH));
        check_placed(&all);
        close_transcribed_world(all.world);
    }
}

static void positions_come_from_fields_of_structs(void)
{
    const batch all = open_batch();
    struct entity {
        float y, between, x;
        char name[5];
    } entities[BATCH];
    for (int i = 0; i < BATCH; i++)
        entities[i] = (struct entity){.x = all.x[i], .y = all.y[i], .between = NAN};
    CHECK_OK(
        cld_set_positions(all.world, all.ids, &entities->x, &entities->y, sizeof *entities, BATCH));
    check_placed(&all);
    close_transcribed_world(all.world);
}

static void check_refused_whole(const batch *all, cld_status status, const char *cause)
{
    CHECK_EQUAL(cld_set_positions(all->world, all->ids, all->x, all->y, 0, BATCH), status);
    CHECK_REFUSED(status, "cld_set_positions", cause);
    CHECK_EQUAL(cld_world_overlap(all->world, cld_point(0, 0), NULL, NULL, 0), BATCH - 1);
}

static void one_bad_id_or_number_anywhere_refuses_them_all(void)
{
    const batch good = open_batch();
    const cld_id removed = add_named_box(good.world, 'R', 0, 0, 1, 1);
    CHECK_OK(cld_remove(good.world, removed));
    for (int i = 0; i < BATCH; i++) {
        batch bad = good;
        bad.ids[i] = i % 2 ? removed : 0;
        check_refused_whole(&bad, CLD_BAD_ID, "id");
        bad = good;
        bad.x[i] = NAN;
        check_refused_whole(&bad, CLD_BAD_ARGUMENT, "NaN");
        bad = good;
        bad.y[i] = -2e7f;
        check_refused_whole(&bad, CLD_BAD_ARGUMENT, "limit");
    }
    close_transcribed_world(good.world);
}

static void a_parent_and_a_part_that_pass_the_limit_only_together_refuse_them_all(void)
{
    static const float parent_places[] = {1e7f, 1.6e7f, 1e6f};
    for (int i = 0; i < COUNT(parent_places); i++) {
        batch all = open_batch();
        all.x[0] = parent_places[i];
        all.x[BATCH - 1] = 1.7e7f - parent_places[i];
        check_refused_whole(&all, CLD_BAD_ARGUMENT, "limit");
        close_transcribed_world(all.world);
    }
}

static void missing_arrays_and_negative_numbers_are_refused_but_an_empty_batch_is_not(void)
{
    const batch all = open_batch();
    CHECK_OK(cld_set_positions(all.world, NULL, NULL, NULL, 0, 0));
    for (int bad = 0; bad < 6; bad++) {
        CHECK_EQUAL(cld_set_positions(bad == 0 ? NULL : all.world, bad == 1 ? NULL : all.ids,
                                      bad == 2 ? NULL : all.x, bad == 3 ? NULL : all.y,
                                      bad == 4 ? -4 : 0, bad == 5 ? -1 : BATCH),
                    CLD_BAD_ARGUMENT);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_set_positions", bad < 4 ? "NULL" : "negative");
    }
    close_transcribed_world(all.world);
}

void set_positions_tests(void)
{
    RUN(positions_come_from_two_packed_arrays);
    RUN(positions_come_from_fields_of_structs);
    RUN(one_bad_id_or_number_anywhere_refuses_them_all);
    RUN(a_parent_and_a_part_that_pass_the_limit_only_together_refuse_them_all);
    RUN(missing_arrays_and_negative_numbers_are_refused_but_an_empty_batch_is_not);
}

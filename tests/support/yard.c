#include "yard.h"

static void (*running)(cld_world *);

static void run_in_a_new_world(void)
{
    cld_world *world = cld_world_create(NULL);
    running(world);
    cld_world_destroy(world);
}

void yard_run(const char *name, void (*test)(cld_world *))
{
    running = test;
    test_run(name, run_in_a_new_world);
}

cld_id yard_add(cld_world *world, cld_def def)
{
    const cld_id id = cld_add(world, &def);
    CHECK(id != 0);
    return id;
}

cld_id yard_solid(cld_world *world, float x, float y, float w, float h)
{
    return yard_add(world,
                    (cld_def){.shape = cld_box(0, 0, w, h), .position = {x, y}, .solid = true});
}

cld_id yard_rider(cld_world *world, float x, float y, float w, float h)
{
    return yard_add(world,
                    (cld_def){.shape = cld_box(0, 0, w, h), .position = {x, y}, .rider = true});
}

cld_id yard_crate(cld_world *world, float x, float y, float w, float h)
{
    return yard_add(
        world,
        (cld_def){.shape = cld_box(0, 0, w, h), .position = {x, y}, .solid = true, .rider = true});
}

int yard_haul(cld_world *world, cld_id platform, float x, float y)
{
    return cld_move_platform(world, platform, cld_xy(x, y), NULL, NULL, 0);
}

int yard_turn(cld_world *world, cld_id platform, float radians)
{
    return cld_turn_platform(world, platform, cld_xy(0, 0), radians, NULL, NULL, 0);
}

void yard_shuffle(int *order, int count)
{
    for (int i = 0; i < count; i++) {
        const int other = random_int(0, i);
        order[i] = i;
        order[i] = order[other];
        order[other] = i;
    }
}

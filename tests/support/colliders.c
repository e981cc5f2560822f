#include "colliders.h"

static void (*running)(cld_world *);

static void run_in_a_new_world(void)
{
    cld_world *world = cld_world_create(NULL);
    running(world);
    cld_world_destroy(world);
}

void run_in_world(const char *name, void (*test)(cld_world *))
{
    running = test;
    test_run(name, run_in_a_new_world);
}

cld_id add_collider(cld_world *world, cld_def def)
{
    const cld_id id = cld_add(world, &def);
    CHECK(id != 0);
    return id;
}

cld_id add_solid(cld_world *world, cld_shape shape)
{
    return add_collider(world, (cld_def){.shape = shape, .solid = true});
}

cld_id add_block(cld_world *world, float x, float y, float w, float h)
{
    return add_collider(world,
                        (cld_def){.shape = cld_box(0, 0, w, h), .position = {x, y}, .solid = true});
}

cld_id add_rider(cld_world *world, float x, float y, float w, float h)
{
    return add_collider(world,
                        (cld_def){.shape = cld_box(0, 0, w, h), .position = {x, y}, .rider = true});
}

cld_id add_crate(cld_world *world, float x, float y, float w, float h)
{
    return add_collider(
        world,
        (cld_def){.shape = cld_box(0, 0, w, h), .position = {x, y}, .solid = true, .rider = true});
}

void place_at(cld_world *world, cld_id id, float x, float y)
{
    CHECK_OK(cld_set_position(world, id, cld_xy(x, y)));
}

void step_world(cld_world *world)
{
    CHECK_OK(cld_step(world, STEP_DT));
}

int move_platform_by(cld_world *world, cld_id platform, float x, float y)
{
    return cld_move_platform(world, platform, cld_xy(x, y), NULL, NULL, 0);
}

int turn_platform_by(cld_world *world, cld_id platform, float radians)
{
    return cld_turn_platform(world, platform, cld_xy(0, 0), radians, NULL, NULL, 0);
}

void remove_self(cld_world *world, const cld_event *event, void *unused)
{
    cld_id self = event->self;
    (void)unused;
    remove_target(world, event, &self);
}

void remove_target(cld_world *world, const cld_event *event, void *id)
{
    const cld_id target = *(const cld_id *)id;
    (void)event;
    if (cld_alive(world, target))
        CHECK_OK(cld_remove(world, target));
    CHECK(!cld_alive(world, target));
}

void keep_event(cld_world *world, const cld_event *event, void *kept_event)
{
    (void)world;
    *(cld_event *)kept_event = *event;
}

void keep_contact(cld_world *world, const cld_event *event, void *kept_contact)
{
    CHECK(cld_event_contact(world, event, kept_contact));
}

void count_event(cld_world *world, const cld_event *event, void *int_counter)
{
    (void)world;
    (void)event;
    ++*(int *)int_counter;
}

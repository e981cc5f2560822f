/* The recipes for engines do what their page says. */
#include "tests/support/test.h"
#include "recipes.h"

static cld_id add_solid(cld_world *world, cld_shape shape)
{
    return cld_add(world, &(cld_def){.shape = shape, .solid = true});
}

/* 12 by 14, with its position at its feet. */
static cld_id add_player(cld_world *world, float x, float y)
{
    return cld_add(world,
                   &(cld_def){.shape = cld_box(-6, -14, 12, 14), .position = {x, y}, .fast = true});
}

static void count_event(cld_world *world, const cld_event *event, void *count)
{
    (void)world;
    (void)event;
    ++*(int *)count;
}

static void polling_takes_each_coin_once_though_two_heroes_meet_it(void)
{
    enum { HERO = 1, COIN = 2, COINS = 100 };
    cld_world *world = create_polled_world();
    const cld_def hero = {.shape = cld_box(0, 0, 10 * COINS, 10), .layers = HERO};
    cld_add(world, &hero);
    for (int i = 0; i < COINS + 5; i++)
        cld_add(world, &(cld_def){.shape = cld_circle(10 * (float)i + 5, 5, 2), .layers = COIN});
    cld_add(world, &hero);
    cld_step(world, 1);
    CHECK_EQUAL(collect_coins(world), COINS);
    CHECK_EQUAL(cld_all(world, NULL, 0), 2 + 5);
    cld_step(world, 1);
    CHECK_EQUAL(collect_coins(world), 0);
    cld_world_destroy(world);
}

static void swapping_listeners_repeats_no_enter_and_leaves_no_old_listener(void)
{
    cld_world *world = cld_world_create(NULL);
    int score = 0;
    after_load(world, &score);
    add_player(world, 0, 0);
    add_player(world, 10, 0);
    cld_step(world, 1);
    before_unload(world, &score);
    after_load(world, &score);
    cld_step(world, 1);
    CHECK_EQUAL(score, 1);
    add_player(world, 20, 0);
    cld_step(world, 1);
    CHECK_EQUAL(score, 2);
    cld_world_destroy(world);
}

static void the_fixed_world_holds_its_room_and_refuses_more(void)
{
    cld_world *world = create_fixed_world();
    if (!CHECK(world != NULL))
        return;
    int events = 0;
    cld_on_layers(world, 0, 0, CLD_ENTER, count_event, &events);
    for (int i = 0; i < 256; i++)
        add_solid(world, cld_box(10 * (float)i, 0, 12, 12));
    CHECK(cld_step(world, 1) == CLD_OK);
    CHECK_EQUAL(events, 255);

    int extra = 0;
    while (extra < 10000 && add_solid(world, cld_point(0, 100)))
        extra++;
    CHECK_REFUSED(CLD_NO_MEMORY, "cld_add", "memory");
    CHECK_EQUAL(cld_all(world, NULL, 0), 256 + extra);
    cld_world_destroy(world);
}

void engine_recipes_tests(void)
{
    RUN(polling_takes_each_coin_once_though_two_heroes_meet_it);
    RUN(swapping_listeners_repeats_no_enter_and_leaves_no_old_listener);
    RUN(the_fixed_world_holds_its_room_and_refuses_more);
}

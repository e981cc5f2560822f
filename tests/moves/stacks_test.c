/* Stacks and rows of solid riders, as platforms and walkers move them. */
#include "colliders.h"

enum { DEEPEST = 10000, CRATES = 1 };

/* Crates of several sizes, end to end from the origin, added in any order. */
typedef struct chain {
    int count;
    cld_id ids[DEEPEST];
    cld_vec starts[DEEPEST];
    float length;
} chain;
static chain crates;

/* A stack rises from y = 0; a row stands on it and runs to the right. */
static void add_chain(cld_world *world, int count, bool stacked)
{
    static int order[DEEPEST];
    static cld_vec sizes[DEEPEST];
    crates.count = count;
    crates.length = 0;
    for (int i = 0; i < count; i++) {
        sizes[i].x = (float)random_int(4, 24);
        sizes[i].y = (float)random_int(4, 24);
        crates.starts[i] =
            stacked ? cld_xy(0, -crates.length - sizes[i].y) : cld_xy(crates.length, -sizes[i].y);
        crates.length += stacked ? sizes[i].y : sizes[i].x;
    }
    random_order(order, count);
    for (int i = 0; i < count; i++) {
        const int k = order[i];
        crates.ids[k] =
            add_collider(world, (cld_def){.shape = cld_box(0, 0, sizes[k].x, sizes[k].y),
                                          .position = crates.starts[k],
                                          .layers = CRATES,
                                          .solid = true,
                                          .rider = true});
    }
}

static void check_chain_moved(const cld_world *world, float x, float y)
{
    for (int i = 0; i < crates.count && !test_failed(); i++)
        CHECK_PLACE(world, crates.ids[i], crates.starts[i].x + x, crates.starts[i].y + y);
}

static void at_every_depth(cld_world *world, int deepest, bool stacked, void (*check)(cld_world *))
{
    for (int round = 0; round <= test_rounds(40) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        add_chain(world, round ? 1 + round % 12 : deepest, stacked);
        check(world);
        cld_world_clear(world);
    }
}

static void check_carried(cld_world *world)
{
    static const cld_vec moves[] = {{0, -1}, {2, 0}, {0, 3}, {-70, -90}, {50, 120}};
    const cld_id lift = add_block(world, 0, 0, 32, 8);
    for (int i = 0; i < COUNT(moves); i++) {
        CHECK_EQUAL(move_platform_by(world, lift, moves[i].x, moves[i].y), 0);
        check_chain_moved(world, cld_position(world, lift).x, cld_position(world, lift).y);
    }
}

static void a_stack_of_any_depth_goes_with_its_lift(cld_world *world)
{
    at_every_depth(world, DEEPEST, true, check_carried);
}

static void check_shoved(cld_world *world)
{
    const cld_id ram = add_block(world, -8, -30, 8, 30);
    add_block(world, -100, 0, crates.length + 500, 8);
    CHECK_EQUAL(move_platform_by(world, ram, 2, 0), 0);
    check_chain_moved(world, 2, 0);
    if (crates.count == DEEPEST)
        return;
    CHECK_EQUAL(move_platform_by(world, ram, 100, 0), 0);
    check_chain_moved(world, 102, 0);
}

static void a_row_of_any_depth_is_shoved_whole(cld_world *world)
{
    at_every_depth(world, DEEPEST, false, check_shoved);
}

static void check_row_crushed(cld_world *world)
{
    const cld_id ram = add_block(world, -8, -30, 8, 30);
    add_block(world, crates.length + 3, -30, 8, 30);
    CHECK_EQUAL(move_platform_by(world, ram, 3, 0), 0);
    CHECK_EQUAL(move_platform_by(world, ram, 1, 0), crates.count);
    check_chain_moved(world, 3, 0);
}

static void a_row_is_crushed_whole_and_only_once_it_has_no_room(cld_world *world)
{
    at_every_depth(world, 1000, false, check_row_crushed);
}

static void check_stack_crushed(cld_world *world)
{
    const cld_id lift = add_block(world, 0, 0, 64, 8);
    const cld_id bystander = add_crate(world, 50, -2, 2, 2);
    add_block(world, 0, -crates.length - 11, 32, 8);
    CHECK_EQUAL(move_platform_by(world, lift, 0, -2), 0);
    CHECK_EQUAL(move_platform_by(world, lift, 0, -2), crates.count);
    check_chain_moved(world, 0, -3);
    CHECK_PLACE(world, bystander, 50, -6);
}

static void a_ceiling_crushes_the_stack_under_it_and_no_other(cld_world *world)
{
    at_every_depth(world, 1000, true, check_stack_crushed);
}

static void check_scraped(cld_world *world)
{
    const cld_id lift = add_block(world, -100, 0, crates.length + 200, 8);
    add_block(world, crates.length + 3, -30, 8, 29);
    CHECK_EQUAL(move_platform_by(world, lift, 10, 0), 0);
    check_chain_moved(world, 3, 0);
}

static void a_row_that_is_carried_into_a_wall_stops_uncrushed(cld_world *world)
{
    at_every_depth(world, 300, false, check_scraped);
}

static void check_pushed(cld_world *world)
{
    const cld_move_options options = {.pushes = CRATES};
    const cld_id walker = add_rider(world, -14, -24, 12, 24);
    add_block(world, -100, 0, crates.length + 200, 8);
    add_block(world, crates.length + 7, -30, 8, 30);
    const cld_motion tried = cld_try_move(world, walker, cld_xy(5, 1), &options);
    check_chain_moved(world, 0, 0);
    CHECK_PLACE(world, walker, -14, -24);
    const cld_motion easy = cld_move(world, walker, cld_xy(5, 1), &options);
    CHECK_VEC(tried.position, -9, -24, 0);
    CHECK_VEC(easy.position, -9, -24, 0);
    CHECK(easy.on_floor && !easy.on_wall);
    check_chain_moved(world, 3, 0);
    const cld_motion stopped = cld_move(world, walker, cld_xy(50, 1), &options);
    CHECK_VEC(stopped.position, -5, -24, 0);
    CHECK(stopped.on_floor && stopped.on_wall);
    check_chain_moved(world, 7, 0);
}

static void a_walker_pushes_a_row_until_that_is_stopped(cld_world *world)
{
    at_every_depth(world, 1000, false, check_pushed);
}

static void crates_on_other_layers_are_walls_to_a_walker(cld_world *world)
{
    const cld_id walker = add_rider(world, -14, -24, 12, 24);
    add_chain(world, 3, false);
    CHECK(cld_move(world, walker, cld_xy(5, 0), &(cld_move_options){.pushes = 2}).on_wall);
    CHECK_PLACE(world, walker, -12, -24);
    check_chain_moved(world, 0, 0);
}

static void a_pushed_crate_carries_its_load_and_a_moved_one_does_not(cld_world *world)
{
    const cld_id walker = add_rider(world, -12, -3, 12, 3);
    add_block(world, -100, 0, 200, 8);
    add_chain(world, 5, true);
    cld_move(world, walker, cld_xy(2, 1), &(cld_move_options){.pushes = CRATES});
    check_chain_moved(world, 2, 0);
    cld_move(world, crates.ids[0], cld_xy(1, 0), NULL);
    CHECK_PLACE(world, crates.ids[1], 2, crates.starts[1].y);
}

static void a_top_down_walker_pushes_every_way(cld_world *world)
{
    static const cld_vec ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const cld_move_options options = {.top_down = true, .pushes = CLD_DEFAULT_LAYER};
    for (int i = 0; i < COUNT(ways); i++) {
        const cld_vec way = ways[i];
        const cld_id far = add_crate(world, 40 * way.x, 40 * way.y, 16, 16);
        const cld_id near = add_crate(world, 20 * way.x, 20 * way.y, 16, 16);
        const cld_id walker = add_rider(world, 0, 0, 16, 16);
        cld_move(world, walker, cld_xy(100 * way.x, 100 * way.y), &options);
        CHECK_PLACE(world, walker, 100 * way.x, 100 * way.y);
        CHECK_PLACE(world, near, 116 * way.x, 116 * way.y);
        CHECK_PLACE(world, far, 132 * way.x, 132 * way.y);
        cld_world_clear(world);
    }
}

void stacks_tests(void)
{
    RUN_IN_WORLD(a_stack_of_any_depth_goes_with_its_lift);
    RUN_IN_WORLD(a_row_of_any_depth_is_shoved_whole);
    RUN_IN_WORLD(a_row_is_crushed_whole_and_only_once_it_has_no_room);
    RUN_IN_WORLD(a_ceiling_crushes_the_stack_under_it_and_no_other);
    RUN_IN_WORLD(a_row_that_is_carried_into_a_wall_stops_uncrushed);
    RUN_IN_WORLD(a_walker_pushes_a_row_until_that_is_stopped);
    RUN_IN_WORLD(crates_on_other_layers_are_walls_to_a_walker);
    RUN_IN_WORLD(a_pushed_crate_carries_its_load_and_a_moved_one_does_not);
    RUN_IN_WORLD(a_top_down_walker_pushes_every_way);
}

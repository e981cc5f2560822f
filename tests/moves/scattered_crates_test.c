/* Crates that lie about in the open, side by side or made of parts. */
#include "colliders.h"

enum { MOST = 200, CRATES = 1, HEAVY = 2 };

static const cld_move_options top_down = {.top_down = true, .pushes = CRATES};

static bool fits(cld_world *world, cld_id id)
{
    return cld_fits(world, id, cld_get(world, id).shape);
}

/* A box or a ball, about 8 across. */
static cld_id add_junk(cld_world *world, cld_vec place, bool round)
{
    const float size = random_float(3, 4);
    const cld_shape shape =
        round ? cld_circle(0, 0, size) : cld_box(-size, -size, 2 * size, 2 * size);
    return add_collider(world,
                        (cld_def){.shape = shape, .position = place, .solid = true, .rider = true});
}

/* A ram at the origin goes right through ranks of junk, with nothing fixed anywhere. */
static void sweep_junk(cld_world *world, int ranks, int files, float speed)
{
    cld_id junk[MOST];
    const float width = 10 * (float)files;
    const double round_share = random_int(0, 2) / 2.0;
    const cld_id ram = add_block(world, -8, -100, 8, width + 200);
    for (int i = 0; i < ranks * files; i++) {
        const int rank = i / files;
        cld_vec place = cld_xy(6 + 10 * (float)rank, 10 * (float)(i % files));
        place.x += random_float(-0.9f, 0.9f);
        place.y += random_float(-0.9f, 0.9f);
        junk[i] = add_junk(world, place, random_chance(round_share));
    }
    while (cld_position(world, ram).x < 5 * (float)ranks && !test_failed()) {
        CHECK_EQUAL(cld_move_platform(world, ram, cld_xy(speed, 0), &top_down, NULL, 0), 0);
        for (int i = 0; i < ranks * files; i++)
            CHECK(fits(world, junk[i]));
        step_world(world);
    }
    cld_world_clear(world);
}

static void a_ram_crushes_no_junk_in_the_open(cld_world *world)
{
    for (int seed = 1; seed <= test_rounds(30) && !test_failed(); seed++) {
        random_seed((uint64_t)seed);
        const int ranks = random_int(2, 8);
        const int files = random_int(1, 5);
        sweep_junk(world, ranks, files, random_float(2, 30));
    }
}

static void a_ram_sweeps_up_a_long_row_in_one_move(cld_world *world)
{
    cld_id row[MOST];
    const cld_id ram = add_block(world, -8, -30, 8, 30);
    add_block(world, -100, 0, 5000, 8);
    for (int i = 0; i < MOST; i++)
        row[i] = add_crate(world, 2 + 10 * (float)i, -8, 8, 8);
    CHECK_EQUAL(move_platform_by(world, ram, 2000, 0), 0);
    for (int i = 0; i < MOST; i++)
        CHECK_VEC(cld_position(world, row[i]), 2000 + 8 * i, -8, 0.05);
}

static void a_walker_pushes_any_number_of_crates_abreast(cld_world *world)
{
    for (int count = 2; count <= 32; count *= 2) {
        cld_id crates[32];
        const cld_id plough = add_rider(world, -5, 0, 4, 10 * (float)count);
        for (int i = 0; i < count; i++)
            crates[i] = add_collider(world, (cld_def){.shape = cld_box(0, 0, 8, 8),
                                                      .position = {0, 10 * (float)i},
                                                      .layers = CRATES,
                                                      .solid = true,
                                                      .rider = true});
        CHECK(!cld_move(world, plough, cld_xy(4, 0), &top_down).on_wall);
        CHECK_PLACE(world, plough, -1, 0);
        for (int i = 0; i < count; i++)
            CHECK_PLACE(world, crates[i], 3, 10 * i);
        cld_world_clear(world);
    }
}

/* A rider of 8 by 8 that is solid only by a part, which is 16 wide. */
static cld_id add_cart(cld_world *world, float x, uint32_t layers)
{
    const cld_id cart = add_collider(
        world, (cld_def){.shape = cld_box(0, 0, 8, 8), .position = {x, 0}, .rider = true});
    add_collider(
        world,
        (cld_def){.shape = cld_box(0, 0, 16, 8), .parent = cart, .layers = layers, .solid = true});
    return cart;
}

static void a_crate_is_pushed_by_the_layers_of_its_solid_parts(cld_world *world)
{
    const cld_id walker = add_rider(world, -10, 0, 8, 8);
    const cld_id cart = add_cart(world, 0, CRATES);
    const cld_id heavy = add_cart(world, 19, HEAVY);
    CHECK(!cld_move(world, walker, cld_xy(4, 0), &top_down).on_wall);
    CHECK_PLACE(world, cart, 2, 0);
    CHECK(cld_move(world, walker, cld_xy(4, 0), &top_down).on_wall);
    CHECK_PLACE(world, walker, -5, 0);
    CHECK_PLACE(world, cart, 3, 0);
    CHECK_PLACE(world, heavy, 19, 0);
}

static void a_solid_part_does_not_enter_a_crate_that_is_stopped(cld_world *world)
{
    const cld_id ram = add_block(world, -8, 0, 8, 8);
    const cld_id cart = add_cart(world, 0, CRATES);
    const cld_id crate = add_crate(world, 17, 0, 8, 8);
    add_block(world, 26, -50, 8, 100);
    CHECK_EQUAL(cld_move_platform(world, ram, cld_xy(5, 0), &top_down, NULL, 0), 2);
    CHECK_PLACE(world, cart, 2, 0);
    CHECK_PLACE(world, crate, 18, 0);
}

void scattered_crates_tests(void)
{
    RUN_IN_WORLD(a_ram_crushes_no_junk_in_the_open);
    RUN_IN_WORLD(a_ram_sweeps_up_a_long_row_in_one_move);
    RUN_IN_WORLD(a_walker_pushes_any_number_of_crates_abreast);
    RUN_IN_WORLD(a_crate_is_pushed_by_the_layers_of_its_solid_parts);
    RUN_IN_WORLD(a_solid_part_does_not_enter_a_crate_that_is_stopped);
}

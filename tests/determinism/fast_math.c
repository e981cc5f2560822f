/* What still holds when the library, like this suite, is built with -ffast-math: the compiler
 * then assumes that no NaN exists, and the processor flushes the smallest floats to zero. */
#include "game.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/test.h"

#include <string.h>

void fast_math_tests(void);

#define CHECK_REFUSAL(condition) CHECK((condition) && test_forget_refusals() == 1)

static void refuses_in_shapes(float bad)
{
    const cld_shape ball = cld_circle(0, 0, 4);
    const cld_vec points[] = {{0, 0}, {9, 0}, {bad, 9}};
    cld_poly poly;
    CHECK_REFUSAL(cld_point(bad, 0).kind == CLD_INVALID);
    CHECK_REFUSAL(cld_box(0, bad, 1, 1).kind == CLD_INVALID);
    CHECK_REFUSAL(cld_box(0, 0, bad, 1).kind == CLD_INVALID);
    CHECK_REFUSAL(cld_circle(0, 0, bad).kind == CLD_INVALID);
    CHECK_REFUSAL(cld_capsule(0, 0, 1, bad, 1).kind == CLD_INVALID);
    CHECK_REFUSAL(cld_translate(ball, cld_xy(bad, 0)).kind == CLD_INVALID);
    CHECK_REFUSAL(cld_rotate(ball, bad).kind == CLD_INVALID);
    CHECK_REFUSAL(cld_poly_init(&poly, points, COUNT(points)) != CLD_OK);
    CHECK_REFUSAL(!cld_ray(cld_xy(0, 0), cld_xy(bad, 0), ball, NULL));
    CHECK_REFUSAL(!cld_sweep(ball, cld_xy(0, bad), ball, NULL));
    CHECK_REFUSAL(!cld_rect_overlap((cld_rect){bad, 0, 1, 1}, (cld_rect){0, 0, 1, 1}));
}

static void refuses_in_tiles(float bad)
{
    const int cell = 1;
    const cld_rect rect = {0, 0, 1, 1};
    const cld_move_options options = {.snap = bad};
    cld_tilemap map = {.cells = &cell, .columns = 1, .rows = 1, .tile_width = 8, .tile_height = 8};
    CHECK_REFUSAL(cld_tile_move(&map, rect, cld_xy(bad, 0), NULL).status != CLD_OK);
    CHECK_REFUSAL(cld_tile_move(&map, rect, cld_xy(1, 0), &options).status != CLD_OK);
    CHECK_REFUSAL(cld_tile_resolve(&map, rect, bad).status != CLD_OK);
    map.tile_width = bad;
    CHECK_REFUSAL(cld_tiles(&map).kind == CLD_INVALID);
}

static void refuses_in_a_world(float bad)
{
    cld_world *world = cld_world_create(NULL);
    const cld_shape ball = cld_circle(0, 0, 4);
    const cld_id id = cld_add(world, &(cld_def){.shape = ball});
    CHECK_REFUSAL(cld_add(world, &(cld_def){.shape = ball, .position = {bad, 0}}) == 0);
    CHECK_REFUSAL(cld_set_position(world, id, cld_xy(0, bad)) != CLD_OK);
    CHECK_REFUSAL(cld_set_angle(world, id, bad) != CLD_OK);
    CHECK_REFUSAL(cld_move(world, id, cld_xy(bad, 0), NULL).status != CLD_OK);
    CHECK_REFUSAL(!cld_world_ray(world, cld_xy(0, 0), cld_xy(bad, 0), NULL, NULL));
    CHECK_REFUSAL(cld_step(world, bad) != CLD_OK);
    cld_world_destroy(world);
}

static void nan_and_infinity_are_still_refused(void)
{
    /* Volatile, or the compiler would see through them and drop the calls' arguments. */
    static const volatile uint32_t patterns[] = {0x7FC00000, 0xFFC00001, 0x7F800000, 0xFF800000};
    for (int i = 0; i < COUNT(patterns); i++) {
        const uint32_t bits = patterns[i];
        float bad;
        memcpy(&bad, &bits, sizeof bad);
        refuses_in_shapes(bad);
        refuses_in_tiles(bad);
        refuses_in_a_world(bad);
    }
}

static void a_rect_that_ends_at_zero_stays_out_of_the_next_cells_with_denormals_flushed(void)
{
    static const volatile float denormal = 1e-40f;
    const int cells[4] = {0};
    cld_tilemap map = {
        .cells = cells, .columns = 2, .rows = 2, .tile_width = 16, .tile_height = 16};
    map.x = -16;
    map.y = -16;
    CHECK(denormal == 0);
    const cld_range range = cld_tile_range(&map, (cld_rect){-16, -16, 16, 16});
    CHECK(range.x1 == 0 && range.y1 == 0 && range.x2 == 1 && range.y2 == 1);
}

static void the_game_still_replays_after_a_rollback(void)
{
    const cld_allocator standard = {0};
    const game_record record = game_play(&standard);
    CHECK(record.rollbacks > 0 && record.faithful_replays == record.rollbacks);
}

static void arbitrary_calls_still_return(void)
{
    int refusals = 0;
    for (int round = 0; round < test_rounds(5000); round++) {
        uint8_t bytes[2048];
        random_seed((uint64_t)round);
        for (int i = 0; i < COUNT(bytes); i++)
            bytes[i] = (uint8_t)random_bits();
        LLVMFuzzerTestOneInput(bytes, sizeof bytes);
        refusals += test_forget_refusals();
    }
    CHECK(refusals > 0);
}

void fast_math_tests(void)
{
    RUN(nan_and_infinity_are_still_refused);
    RUN(a_rect_that_ends_at_zero_stays_out_of_the_next_cells_with_denormals_flushed);
    RUN(the_game_still_replays_after_a_rollback);
    RUN(arbitrary_calls_still_return);
}

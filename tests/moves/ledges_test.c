/* Ledges that meet a ramp, a steep face or a jump exactly. */
#include "colliders.h"

static void walk_every_foot_over(cld_world *world, const cld_vec *outline, int count, float top)
{
    cld_poly ground;
    cld_poly hexagon;
    cld_poly_init(&ground, outline, count);
    cld_poly_init(&hexagon,
                  (const cld_vec[]){{4, 0}, {-4, 0}, {-8, -8}, {-4, -16}, {4, -16}, {8, -8}}, 6);
    const cld_shape bodies[] = {cld_box(-6, -24, 12, 24), cld_circle(0, -8, 8),
                                cld_capsule(0, -5, 0, -15, 5), cld_polygon(&hexagon)};
    add_collider(world, (cld_def){.shape = cld_polygon(&ground), .solid = true});
    for (int i = 0; i < COUNT(bodies); i++) {
        const cld_id walker = add_collider(world, (cld_def){.shape = bodies[i]});
        for (int frame = 0; frame < 70; frame++)
            cld_move(world, walker, cld_xy(1, 0.4f), &(cld_move_options){.step_height = 4});
        CHECK_VEC(cld_position(world, walker), 70, top, 1e-3);
    }
    cld_world_clear(world);
}

static void a_step_of_exactly_step_height_is_climbed_where_a_ramp_begins_at_it(cld_world *world)
{
    static const cld_vec outline[] = {{-20, 0},   {20, 0},   {20, -4}, {52, -12},
                                      {100, -12}, {100, 20}, {-20, 20}};
    walk_every_foot_over(world, outline, COUNT(outline), -12);
}

static void a_step_of_exactly_step_height_is_climbed_from_the_top_of_a_ramp(cld_world *world)
{
    static const cld_vec outline[] = {{-20, 0},   {8, 0},    {40, -16}, {40, -20},
                                      {100, -20}, {100, 20}, {-20, 20}};
    walk_every_foot_over(world, outline, COUNT(outline), -20);
}

static void a_box_that_a_steep_face_holds_on_a_corner_is_on_the_floor(void)
{
    static const cld_tile tiles[] = {
        {.form = CLD_TILE_EMPTY}, {.form = CLD_TILE_FULL}, {.form = CLD_TILE_SLOPE, .right = 1}};
    static const int cells[] = {0, 0, 1, 1, 2, 1};
    const cld_tilemap map = {.cells = cells,
                             .columns = 3,
                             .rows = 2,
                             .tile_width = 16,
                             .tile_height = 32,
                             .tiles = tiles,
                             .tile_count = COUNT(tiles)};
    for (int pace = 0; pace < 2; pace++) {
        const cld_motion motion =
            cld_tile_move(&map, (cld_rect){16, 16, 16, 16}, cld_xy((float)pace, 0.4f), NULL);
        CHECK_VEC(motion.position, 16, 16, 0);
        CHECK(motion.on_floor);
        CHECK_VEC(motion.floor.normal, 0, -1, 0);
    }
}

static void a_running_jump_is_nudged_round_a_ceiling_and_never_down(void)
{
    static const int cells[] = {1, 0, 0, 0};
    const cld_tilemap map = {
        .cells = cells, .columns = 2, .rows = 2, .tile_width = 16, .tile_height = 16};
    const cld_move_options options = {.nudge = 4};
    const cld_motion under =
        cld_tile_move(&map, (cld_rect){14, 16, 12, 14}, cld_xy(-3, -2), &options);
    const cld_motion beside =
        cld_tile_move(&map, (cld_rect){16, 14, 12, 14}, cld_xy(-3, -2), &options);
    CHECK_VEC(under.position, 16, 14, 0);
    CHECK_VEC(beside.position, 16, 12, 0);
    CHECK(!under.on_ceiling && !beside.on_ceiling);
}

void ledges_tests(void)
{
    RUN_IN_WORLD(a_step_of_exactly_step_height_is_climbed_where_a_ramp_begins_at_it);
    RUN_IN_WORLD(a_step_of_exactly_step_height_is_climbed_from_the_top_of_a_ramp);
    RUN(a_box_that_a_steep_face_holds_on_a_corner_is_on_the_floor);
    RUN(a_running_jump_is_nudged_round_a_ceiling_and_never_down);
}

/* Bad input to the tile calls and the mover: each is refused with its cause and changes nothing. */
#include "body_on_tiles.h"

#include <limits.h>
#include <math.h>

#define LIMIT 16777216.0f

static const cld_rect good_rect = {20, 20, 8, 8};
static const cld_vec good_delta = {1, 1};

static const struct {
    float value;
    const char *cause;
} bad_numbers[] = {{NAN, "NaN"}, {INFINITY, "infinite"}, {-INFINITY, "infinite"}, {2e7f, "limit"}};

static void check_motion_refused(cld_motion motion, cld_status status, const char *function,
                                 const char *cause)
{
    CHECK_REFUSED(status, function, cause);
    CHECK_EQUAL(motion.status, status);
    CHECK_FLAGS(motion, IN_AIR);
    CHECK_EQUAL(motion.hit_count, 0);
}

static void check_rect_stays(cld_motion motion, cld_rect rect, const char *function,
                             const char *cause)
{
    check_motion_refused(motion, CLD_BAD_ARGUMENT, function, cause);
    CHECK(isnan(rect.x) || motion.position.x == rect.x);
    CHECK(isnan(rect.y) || motion.position.y == rect.y);
}

static void check_moves_refuse(const cld_tilemap *map, cld_rect rect, const char *cause)
{
    check_rect_stays(cld_tile_move(map, rect, good_delta, NULL), rect, "cld_tile_move", cause);
    check_rect_stays(cld_tile_resolve(map, rect, 4), rect, "cld_tile_resolve", cause);
}

static void check_range_refuses(const cld_tilemap *map, cld_rect rect, const char *cause)
{
    const cld_range range = cld_tile_range(map, rect);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tile_range", cause);
    CHECK(!range.x1 && !range.y1 && !range.x2 && !range.y2);
}

static void check_query_refuses(const cld_tilemap *map, cld_shape shape, int capacity,
                                cld_status status, const char *cause)
{
    cld_cell cell;
    scribble(&cell, sizeof cell);
    CHECK_EQUAL(cld_tile_query(map, shape, &cell, capacity), 0);
    CHECK_REFUSED(status, "cld_tile_query", cause);
    CHECK(is_scribbled(&cell, sizeof cell));
}

static void check_table_refused(const cld_tilemap *map, const char *cause)
{
    check_query_refuses(map, cld_box(0, 0, 64, 64), 1, CLD_BAD_ARGUMENT, cause);
    check_moves_refuse(map, good_rect, cause);
}

static void check_map_refused(const cld_tilemap *map, const char *cause)
{
    check_table_refused(map, cause);
    check_range_refuses(map, good_rect, cause);
    CHECK_RECT(cld_tile_rect(map, 1, 1), 0, 0, 0, 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tile_rect", cause);
}

/* A copy of the drawn map, with one field spoiled. */
#define CHECK_FIELD_REFUSED(run, field, value, cause)                                              \
    do {                                                                                           \
        cld_tilemap spoiled = (run)->map;                                                          \
        spoiled.field = (value);                                                                   \
        check_map_refused(&spoiled, cause);                                                        \
    } while (0)

static void every_tile_call_refuses_a_bad_map(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    check_map_refused(NULL, "NULL");
    CHECK_FIELD_REFUSED(run, cells, NULL, "NULL");
    CHECK_FIELD_REFUSED(run, columns, -1, "negative");
    CHECK_FIELD_REFUSED(run, rows, 32769, "32768");
    CHECK_FIELD_REFUSED(run, tile_width, 0, "size is 0");
    CHECK_FIELD_REFUSED(run, tile_height, -16, "negative");
    CHECK_FIELD_REFUSED(run, tile_width, NAN, "NaN");
    CHECK_FIELD_REFUSED(run, tile_height, LIMIT / 2, "limit");
    CHECK_FIELD_REFUSED(run, x, INFINITY, "infinite");
    CHECK_FIELD_REFUSED(run, y, NAN, "NaN");
    CHECK_FIELD_REFUSED(run, cell_type, (cld_cell_type)(CLD_CELL_TILED + 1), "cell_type");
    CHECK_FIELD_REFUSED(run, row_stride, -4, "stride is negative");
    CHECK_FIELD_REFUSED(run, cell_stride, 2, "cell_stride");
    CHECK_FIELD_REFUSED(run, tile_count, -1, "tile_count");
    CHECK_FIELD_REFUSED(run, tiles, NULL, "tile table");
    run->map.tiles = NULL;
    run->map.tile_count = 0;
    CHECK_FIELD_REFUSED(run, tags, TAG_SOLID, "tags");
}

static void calls_that_meet_a_bad_tile_refuse_it(body_on_tiles *run)
{
    const cld_poly unmade = {0};
    const struct {
        cld_tile tile;
        const char *cause;
    } cases[] = {{{.form = CLD_TILE_SLOPE, .left = -0.1f}, "slope"},
                 {{.form = CLD_TILE_SLOPE, .right = 1.1f}, "slope"},
                 {{.form = CLD_TILE_SLOPE, .right = NAN}, "slope"},
                 {{.form = (cld_tile_form)(CLD_TILE_SHAPES + 1)}, "form"},
                 {{.form = CLD_TILE_POLYGON}, "NULL"},
                 {{.form = CLD_TILE_POLYGON, .poly = &unmade}, "cld_poly_init"},
                 {{.form = CLD_TILE_SHAPES, .shape_count = 1}, "NULL"}};
    draw_tiles(run, ROOM);
    run->cells[0][0] = run->cells[1][1] = TILE_KINDS - 1;
    for (int i = 0; i < COUNT(cases); i++) {
        run->tiles[TILE_KINDS - 1] = cases[i].tile;
        check_table_refused(&run->map, cases[i].cause);
    }
}

static void check_rect_refused(const body_on_tiles *run, cld_rect rect, const char *cause)
{
    check_range_refuses(&run->map, rect, cause);
    check_moves_refuse(&run->map, rect, cause);
}

static void tile_calls_refuse_a_bad_rect_or_reach(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    for (int i = 0; i < COUNT(bad_numbers); i++) {
        const float bad = bad_numbers[i].value;
        const char *cause = bad_numbers[i].cause;
        check_rect_refused(run, (cld_rect){bad, 20, 8, 8}, cause);
        check_rect_refused(run, (cld_rect){20, bad, 8, 8}, cause);
        check_rect_refused(run, (cld_rect){20, 20, bad, 8}, cause);
        check_rect_refused(run, (cld_rect){20, 20, 8, bad}, cause);
        check_rect_stays(cld_tile_resolve(&run->map, good_rect, bad), good_rect, "cld_tile_resolve",
                         cause);
    }
    check_rect_refused(run, (cld_rect){20, 20, -8, 8}, "negative");
    check_rect_refused(run, (cld_rect){20, 20, 8, -8}, "negative");
    check_rect_stays(cld_tile_resolve(&run->map, good_rect, -1), good_rect, "cld_tile_resolve",
                     "negative");
}

static void a_query_refuses_an_invalid_shape_and_a_negative_capacity(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    check_query_refuses(&run->map, (cld_shape){0}, 1, CLD_BAD_SHAPE, "invalid");
    check_query_refuses(&run->map, cld_point(1, 1), -1, CLD_BAD_ARGUMENT, "capacity");
}

static void a_cell_past_the_limit_has_no_rect(body_on_tiles *run)
{
    CHECK_RECT(cld_tile_rect(&run->map, INT_MAX, 0), 0, 0, 0, 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tile_rect", "limit");
    CHECK_RECT(cld_tile_rect(&run->map, 0, INT_MIN), 0, 0, 0, 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tile_rect", "limit");
}

static void check_platform_refuses(cld_world *world, cld_id id, cld_vec delta,
                                   const cld_move_options *options, cld_status status,
                                   const char *cause)
{
    cld_id crushed = 0;
    CHECK_EQUAL(cld_move_platform(world, id, delta, options, &crushed, 1), 0);
    CHECK_REFUSED(status, "cld_move_platform", cause);
    CHECK(crushed == 0);
}

static void check_world_moves_refuse(cld_world *world, cld_id id, cld_vec delta,
                                     const cld_move_options *options, cld_status status,
                                     const char *cause)
{
    check_motion_refused(cld_move(world, id, delta, options), status, "cld_move", cause);
    CHECK(!world || cld_last_refusal(world) == status);
    check_motion_refused(cld_try_move(world, id, delta, options), status, "cld_try_move", cause);
    CHECK(!world || cld_last_refusal(world) == status);
    check_platform_refuses(world, id, delta, options, status, cause);
    CHECK(!world || cld_last_refusal(world) == status);
}

/* Tries the move on a platform with a rider, and on a rect in the same place. */
static void check_move_refused(body_on_tiles *run, cld_vec at, cld_vec delta,
                               cld_move_options options, const char *cause)
{
    const cld_rect rect = {at.x, at.y, 32, 32};
    const cld_id lift = add_collider(
        run->world, (cld_def){.shape = cld_box(0, 0, 32, 32), .position = at, .solid = true});
    put_body(run, at.x, at.y - 8, 8, 8);
    check_rect_stays(cld_tile_move(&run->map, rect, delta, &options), rect, "cld_tile_move", cause);
    check_world_moves_refuse(run->world, lift, delta, &options, CLD_BAD_ARGUMENT, cause);
    CHECK_VEC(cld_position(run->world, lift), at.x, at.y, 0);
    CHECK_VEC(cld_position(run->world, run->body), at.x, at.y - 8, 0);
    cld_remove(run->world, lift);
}

static void check_options_refused(body_on_tiles *run, cld_move_options options, const char *cause)
{
    check_move_refused(run, cld_xy(20, 20), good_delta, options, cause);
}

static void every_move_refuses_a_bad_delta(body_on_tiles *run)
{
    for (int i = 0; i < COUNT(bad_numbers); i++) {
        const float bad = bad_numbers[i].value;
        check_move_refused(run, cld_xy(20, 20), cld_xy(bad, 0), run->options, bad_numbers[i].cause);
        check_move_refused(run, cld_xy(20, 20), cld_xy(0, bad), run->options, bad_numbers[i].cause);
    }
}

static void every_move_refuses_to_end_past_the_limit(body_on_tiles *run)
{
    check_move_refused(run, cld_xy(1e7f, 0), cld_xy(1e7f, 0), run->options, "limit");
    check_move_refused(run, cld_xy(0, -1e7f), cld_xy(0, -1e7f), run->options, "limit");
}

static void resolving_refuses_to_end_past_the_limit(body_on_tiles *run)
{
    const cld_rect rect = {-LIMIT, 4096, 1024, 1024};
    draw_tiles(run, "#");
    lay_tiles(run, (cld_rect){-LIMIT, 0, 16384, 16384});
    check_rect_stays(cld_tile_resolve(&run->map, rect, 2048), rect, "cld_tile_resolve", "limit");
}

static void every_move_refuses_bad_options(body_on_tiles *run)
{
    for (int i = 0; i < COUNT(bad_numbers); i++) {
        const float bad = bad_numbers[i].value;
        const char *cause = bad_numbers[i].cause;
        check_options_refused(run, (cld_move_options){.up = {bad, 1}}, cause);
        check_options_refused(run, (cld_move_options){.up = {1, bad}}, cause);
        check_options_refused(run, (cld_move_options){.snap = bad}, cause);
        check_options_refused(run, (cld_move_options){.step_height = bad}, cause);
        check_options_refused(run, (cld_move_options){.nudge = bad}, cause);
        check_options_refused(run, (cld_move_options){.max_slope = bad}, "max_slope");
    }
    check_options_refused(run, (cld_move_options){.snap = -1}, "negative");
    check_options_refused(run, (cld_move_options){.step_height = -1}, "negative");
    check_options_refused(run, (cld_move_options){.nudge = -1}, "negative");
    check_options_refused(run, (cld_move_options){.max_slope = -1}, "max_slope");
    check_options_refused(run, (cld_move_options){.max_slope = 45}, "radians");
    check_options_refused(run, (cld_move_options){.response = (cld_response)(CLD_BOUNCE + 1)},
                          "response");
}

static void check_id_refused(cld_world *world, cld_id id, cld_status status, const char *cause)
{
    check_world_moves_refuse(world, id, good_delta, NULL, status, cause);
    CHECK(!cld_fits(world, id, cld_box(0, 0, 1, 1)));
    CHECK_REFUSED(status, "cld_fits", cause);
}

static void world_moves_refuse_a_null_world_and_a_stale_id(body_on_tiles *run)
{
    const cld_id gone = add_solid(run->world, cld_box(0, 0, 8, 8));
    cld_remove(run->world, gone);
    const cld_id successor = add_solid(run->world, cld_box(0, 0, 8, 8));
    check_id_refused(NULL, successor, CLD_BAD_ARGUMENT, "NULL");
    check_id_refused(run->world, gone, CLD_BAD_ID, "removed");
    check_id_refused(run->world, 0, CLD_BAD_ID, "never given out");
    CHECK_VEC(cld_position(run->world, successor), 0, 0, 0);
}

static void world_moves_refuse_a_part(body_on_tiles *run)
{
    const cld_def def = {.shape = cld_box(0, 0, 8, 8), .solid = true, .parent = run->body};
    const cld_id part = add_collider(run->world, def);
    check_world_moves_refuse(run->world, part, good_delta, NULL, CLD_BAD_ARGUMENT, "part");
    CHECK_RECT(cld_bounds(cld_placed_shape(run->world, part)), 0, 0, 8, 8);
}

static void world_moves_refuse_a_shape_that_is_not_convex(body_on_tiles *run)
{
    picture drawn;
    draw_picture(&drawn, "#");
    const cld_shape shapes[] = {drawn.shapes[0], drawn.shapes[1], cld_polygon(&run->notch)};
    for (int i = 0; i < COUNT(shapes); i++) {
        const cld_id id = add_solid(run->world, shapes[i]);
        check_motion_refused(cld_move(run->world, id, good_delta, NULL), CLD_BAD_SHAPE, "cld_move",
                             "convex");
        check_motion_refused(cld_try_move(run->world, id, good_delta, NULL), CLD_BAD_SHAPE,
                             "cld_try_move", "convex");
        CHECK_VEC(cld_position(run->world, id), 0, 0, 0);
    }
}

static void a_platform_must_be_solid_and_its_capacity_not_negative(body_on_tiles *run)
{
    const cld_id lift = add_solid(run->world, cld_box(0, 0, 8, 8));
    cld_id crushed = 0;
    check_platform_refuses(run->world, run->body, good_delta, NULL, CLD_BAD_ARGUMENT, "not solid");
    CHECK_EQUAL(cld_move_platform(run->world, lift, good_delta, NULL, &crushed, -1), 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_move_platform", "capacity");
    CHECK_VEC(cld_position(run->world, run->body), 0, 0, 0);
    CHECK_VEC(cld_position(run->world, lift), 0, 0, 0);
}

static void fits_refuses_a_shape_that_the_collider_could_not_take(body_on_tiles *run)
{
    CHECK(!cld_fits(run->world, run->body, (cld_shape){0}));
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_fits", "invalid");
    put_body(run, 1e7f, 0, 8, 8);
    CHECK(!cld_fits(run->world, run->body, cld_box(1e7f, 0, 8, 8)));
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_fits", "limit");
    cld_set_angle(run->world, run->body, 1);
    CHECK(!cld_fits(run->world, run->body, cld_tiles(&run->map)));
    CHECK_REFUSED(CLD_BAD_SHAPE, "cld_fits", "rotate");
}

static void check_velocity_refused(const cld_motion *motion, cld_vec velocity, const char *cause)
{
    CHECK_VEC(cld_velocity_after(motion, velocity), 0, 0, 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_velocity_after", cause);
}

static void velocity_after_refuses_a_bad_motion_or_velocity(body_on_tiles *run)
{
    put_body(run, 0, 0, 8, 8);
    move_body(run, 1, 1);
    for (int i = 0; i < COUNT(bad_numbers); i++)
        check_velocity_refused(&run->motion, cld_xy(1, bad_numbers[i].value), bad_numbers[i].cause);
    check_velocity_refused(NULL, good_delta, "NULL");
    run->motion.hit_count = CLD_MAX_HITS + 1;
    check_velocity_refused(&run->motion, good_delta, "not a move's");
}

void move_refusals_tests(void)
{
    RUN_WITH(RECT_BODY, every_tile_call_refuses_a_bad_map);
    RUN_WITH(RECT_BODY, calls_that_meet_a_bad_tile_refuse_it);
    RUN_WITH(RECT_BODY, tile_calls_refuse_a_bad_rect_or_reach);
    RUN_WITH(RECT_BODY, a_query_refuses_an_invalid_shape_and_a_negative_capacity);
    RUN_WITH(RECT_BODY, a_cell_past_the_limit_has_no_rect);
    RUN_WITH(BOX_BODY, every_move_refuses_a_bad_delta);
    RUN_WITH(BOX_BODY, every_move_refuses_to_end_past_the_limit);
    RUN_WITH(RECT_BODY, resolving_refuses_to_end_past_the_limit);
    RUN_WITH(BOX_BODY, every_move_refuses_bad_options);
    RUN_WITH(BOX_BODY, world_moves_refuse_a_null_world_and_a_stale_id);
    RUN_WITH(BOX_BODY, world_moves_refuse_a_part);
    RUN_WITH(BOX_BODY, world_moves_refuse_a_shape_that_is_not_convex);
    RUN_WITH(BOX_BODY, a_platform_must_be_solid_and_its_capacity_not_negative);
    RUN_WITH(BOX_BODY, fits_refuses_a_shape_that_the_collider_could_not_take);
    RUN_WITH(RECT_BODY, velocity_after_refuses_a_bad_motion_or_velocity);
}

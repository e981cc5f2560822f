/* Moves in a world: what blocks them, cld_try_move and cld_fits. */
#include "body_on_tiles.h"

#include <math.h>

static void set_blocked_by(body_on_tiles *run, uint32_t layers)
{
    cld_def def = cld_get(run->world, run->body);
    def.blocked_by = layers;
    CHECK(cld_set(run->world, run->body, &def) == CLD_OK);
}

static void only_enabled_solids_block(body_on_tiles *run)
{
    add_collider(run->world, (cld_def){.shape = cld_box(20, 0, 4, 8)});
    add_collider(run->world,
                 (cld_def){.shape = cld_box(30, 0, 4, 8), .solid = true, .disabled = true});
    const cld_id wall = add_solid(run->world, cld_box(50, 0, 4, 8));
    put_body(run, 0, 0, 8, 8);
    move_body(run, 100, 0);
    CHECK_AT(run, 42, 0);
    const cld_hit hit = run->motion.hits[0];
    CHECK(hit.id == wall && hit.column == -1 && hit.row == -1 && hit.tile == -1);
    cld_remove(run->world, wall);
    move_body(run, 100, 0);
    CHECK_AT(run, 142, 0);
}

static void nothing_blocks_a_disabled_or_empty_body(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    CHECK_VEC(cld_tile_move(&run->map, (cld_rect){20, 20, 0, 8}, cld_xy(90, 0), NULL).position, 110,
              20, 0);
    CHECK(!cld_tile_resolve(&run->map, (cld_rect){4, 4, 8, 0}, 0).stuck);
    put_body(run, 20, 20, 8, 8);
    cld_set_enabled(run->world, run->body, false);
    move_body(run, 90, 0);
    CHECK_AT(run, 110, 20);
}

static void a_point_and_a_segment_slide_over_seams_and_stop_at_walls(body_on_tiles *run)
{
    const cld_shape shapes[] = {cld_point(0, 0), cld_capsule(0, -4, 0, 0, 0),
                                cld_capsule(-4, 0, 0, 0, 0), cld_capsule(-4, -4, 0, 0, 0)};
    draw_tiles(run, ROOM);
    for (int i = 0; i < COUNT(shapes); i++) {
        const cld_id id =
            add_collider(run->world, (cld_def){.shape = shapes[i], .position = {24, 40}});
        const cld_motion motion = cld_move(run->world, id, cld_xy(40, 80), NULL);
        CHECK_VEC(motion.position, 48, 48, 16 * ulp_at(128));
        CHECK_FLAGS(motion, ON_FLOOR | ON_WALL);
        CHECK(!cld_overlap(cld_placed_shape(run->world, id), cld_tiles(&run->map)));
    }
}

static void blocked_by_chooses_the_layers_that_block(body_on_tiles *run)
{
    static const struct {
        uint32_t layers;
        float end;
    } cases[] = {{0, 12}, {2, 32}, {2 | 1, 12}, {4, 100}, {CLD_NO_LAYER, 100}};
    add_collider(run->world, (cld_def){.shape = cld_box(20, 0, 4, 8), .solid = true, .layers = 1});
    add_collider(run->world,
                 (cld_def){.shape = cld_box(40, 0, 4, 8), .solid = true, .layers = 2, .meets = 8});
    for (int i = 0; i < COUNT(cases); i++) {
        set_blocked_by(run, cases[i].layers);
        put_body(run, 0, 0, 8, 8);
        move_body(run, 100, 0);
        CHECK_AT(run, cases[i].end, 0);
    }
}

static void an_object_moves_by_its_parents_shape_and_never_blocks_itself(body_on_tiles *run)
{
    cld_def def = cld_get(run->world, run->body);
    def.solid = true;
    cld_set(run->world, run->body, &def);
    put_body(run, 0, 0, 8, 8);
    const cld_id shield = add_collider(
        run->world, (cld_def){.shape = cld_box(6, 0, 8, 8), .solid = true, .parent = run->body});
    add_solid(run->world, cld_box(50, 0, 4, 8));
    move_body(run, 100, 0);
    CHECK_AT(run, 42, 0);
    CHECK_NEAR(cld_bounds(cld_placed_shape(run->world, shield)).x, 48, ROUNDING);
}

static void a_solid_part_of_another_object_blocks(body_on_tiles *run)
{
    const cld_id cart =
        add_collider(run->world, (cld_def){.shape = cld_point(0, 0), .position = {50, 50}});
    const cld_id side = add_collider(
        run->world, (cld_def){.shape = cld_box(0, -50, 4, 8), .solid = true, .parent = cart});
    put_body(run, 0, 0, 8, 8);
    move_body(run, 100, 0);
    CHECK_AT(run, 42, 0);
    CHECK(run->motion.hits[0].id == side);
}

static void a_move_sweeps_the_shape_as_it_is_posed(body_on_tiles *run)
{
    const cld_id diamond =
        add_collider(run->world, (cld_def){.shape = cld_box(-4, -4, 8, 8), .angle = atanf(1)});
    const cld_id mirrored =
        add_collider(run->world, (cld_def){.shape = cld_box(2, 0, 8, 8), .mirrored = true});
    add_solid(run->world, cld_box(50, -50, 4, 100));
    CHECK_VEC(cld_move(run->world, diamond, cld_xy(99, 0), NULL).position, 50 - sqrt(32), 0,
              ROUNDING);
    CHECK_VEC(cld_move(run->world, mirrored, cld_xy(99, 0), NULL).position, 52, 0, 0);
}

static void one_move_meets_two_maps_a_mask_and_a_concave_polygon(body_on_tiles *run)
{
    const cld_vec bracket[] = {{-20, -40}, {60, -40}, {60, -30}, {-10, -30}, {-10, 0}, {-20, 0}};
    cld_poly poly;
    picture drawn;
    draw_tiles(run, "... ###");
    draw_picture(&drawn, "# # #");
    const cld_id ids[] = {run->ground,
                          add_solid(run->world, cld_translate(drawn.shapes[0], cld_xy(48, -32))),
                          add_solid(run->world, POLYGON_OF(&poly, bracket)),
                          add_solid(run->world, cld_translate(drawn.shapes[1], cld_xy(-16, -32)))};
    run->options.response = CLD_BOUNCE;
    put_body(run, 20, 0, 8, 8);
    move_body(run, 64, 64);
    CHECK_EQUAL(run->motion.hit_count, COUNT(ids));
    for (int i = 0; i < COUNT(ids); i++)
        CHECK(run->motion.hits[i].id == ids[i]);
    CHECK_ABOUT(run, 4, -12);
}

static void a_body_falls_into_a_hole_dug_in_a_mask(body_on_tiles *run)
{
    picture drawn;
    draw_picture(&drawn, "### ###");
    const cld_id earth = add_solid(run->world, drawn.shapes[1]);
    put_body(run, 20, -20, 8, 8);
    move_body(run, 0, 50);
    CHECK_AT(run, 20, -8);
    cld_mask_set(&drawn.mask, 1, 0, false);
    move_body(run, 0, 50);
    CHECK_AT(run, 20, 8);
    const cld_hit floor = run->motion.floor;
    CHECK(run->motion.on_floor && floor.id == earth && floor.column == 1 && floor.row == 1);
}

/* Pieces of floor 16 wide with their tops at y = 0, each of another kind. */
static void separate_solids_that_abut_do_not_snag(body_on_tiles *run)
{
    const cld_vec cup[] = {{48, 0}, {64, 0}, {64, 16}, {56, 4}, {48, 16}};
    cld_poly poly;
    picture drawn;
    draw_tiles(run, "#.....#");
    draw_picture(&drawn, "#");
    add_solid(run->world, cld_box(16, 0, 16, 16));
    add_solid(run->world, cld_box(32, 0, 16, 1));
    add_solid(run->world, POLYGON_OF(&poly, cup));
    add_solid(run->world, cld_translate(drawn.shapes[0], cld_xy(64, 0)));
    add_solid(run->world, cld_translate(drawn.shapes[1], cld_xy(80, 0)));
    put_body(run, 0, -8, 8, 8);
    for (int frame = 0; frame < 400; frame++) {
        const float x = run->position.x;
        const float step = frame < 200 ? 0.5f : -0.5f;
        move_body(run, step, 3);
        CHECK_AT(run, x + step, -8);
        CHECK_FLAGS(run->motion, ON_FLOOR);
    }
}

static void a_wall_of_separate_solids_offers_no_foothold(body_on_tiles *run)
{
    for (int i = 0; i < 8; i++)
        add_solid(run->world, cld_box(8, (float)(8 * i), 8, 8));
    put_body(run, 0, 0, 8, 8);
    for (int frame = 1; frame <= 24; frame++) {
        move_body(run, 3, 2);
        CHECK_AT(run, 0, 2 * frame);
        CHECK_FLAGS(run->motion, ON_WALL);
    }
}

static void a_circle_pressed_into_a_wedge_stays_exactly_still(body_on_tiles *run)
{
    const cld_move_options options = {.top_down = true};
    const cld_id ball =
        add_collider(run->world, (cld_def){.shape = cld_circle(0, 0, 4), .position = {80, 0}});
    add_solid(run->world, cld_capsule(100, 0, 20, 20, 0));
    add_solid(run->world, cld_capsule(100, 0, 20, -20, 0));
    const cld_vec first = cld_move(run->world, ball, cld_xy(10, 0), &options).position;
    CHECK_VEC(first, 83.5076, 0, ROUNDING);
    for (int frame = 0; frame < 100; frame++) {
        run->motion = cld_move(run->world, ball, cld_xy(10, 0), &options);
        CHECK_VEC(run->motion.position, first.x, first.y, 0);
        CHECK_VELOCITY(run, 10, 0, 0, 0);
    }
}

static void a_circle_over_a_shaft_that_rounding_narrows_gathers_no_speed(body_on_tiles *run)
{
    const float tile = 19.5229073f;
    draw_tiles(run,
               "............ ............ ............ ...........# .........#.# .........#.#");
    lay_tiles(run, (cld_rect){102.519005f, 141.344238f, tile, tile});
    put_body(run, 297.748077f, 204.859909f, tile, tile);
    move_body(run, 0, 8.24487495f);
    CHECK_NEAR(run->position.y + tile / 2, cld_tile_rect(&run->map, 9, 4).y, 0.05);
    CHECK_VELOCITY(run, 0, 8, 0, 0);
}

static void a_top_down_body_slides_round_a_pillar(body_on_tiles *run)
{
    const cld_shape pillar = cld_circle(40, 8, 10);
    add_solid(run->world, pillar);
    run->options.top_down = true;
    put_body(run, 0, -4, 8, 8);
    for (int frame = 0; frame < 40; frame++) {
        move_body(run, 2, 0);
        CHECK(!cld_overlap(placed_body(run), pillar));
    }
    CHECK(run->position.x > 50);
    CHECK_NEAR(run->position.y, -10, 0.5);
}

static void a_one_way_collider_is_solid_from_above_only(body_on_tiles *run)
{
    const cld_shape shelves[] = {cld_box(0, 0, 32, 4), cld_capsule(0, 0, 32, 0, 0)};
    for (int i = 0; i < COUNT(shelves); i++) {
        const cld_id shelf =
            add_collider(run->world, (cld_def){.shape = shelves[i], .one_way = true});
        put_body(run, -20, -4, 8, 8);
        move_body(run, 30, 0);
        move_body(run, 0, 20);
        move_body(run, 0, -40);
        CHECK_AT(run, 10, -24);
        move_body(run, 0, 1000);
        CHECK_AT(run, 10, -8);
        CHECK(run->motion.on_floor && run->motion.floor.id == shelf);
        run->options.drop_through = true;
        move_body(run, 0, 1);
        CHECK_AT(run, 10, -7);
        run->options.drop_through = false;
        cld_remove(run->world, shelf);
    }
}

static void a_push_out_of_one_solid_does_not_enter_another(body_on_tiles *run)
{
    add_solid(run->world, cld_box(-50, 8, 100, 8));
    add_solid(run->world, cld_box(-8, -50, 8, 58));
    put_body(run, -1, 2, 8, 8);
    move_body(run, 0, 0);
    CHECK_ABOUT(run, 0, 0);
    CHECK_FLAGS(run->motion, ON_FLOOR);
}

static void a_move_into_a_solid_gives_a_hit_and_no_event(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 20.3f, 20.7f, 7.1f, 9.9f);
    move_body(run, 50, 60);
    CHECK_EQUAL(run->motion.hit_count, 2);
    CHECK(cld_step(run->world, 1) == CLD_OK);
    CHECK_EQUAL(cld_overlapping(run->world, run->body, NULL, 0), 0);
}

static void try_move_answers_and_moves_nothing(body_on_tiles *run)
{
    draw_tiles(run, ROOM);
    put_body(run, 39, 20, 8, 8);
    const cld_motion right = cld_try_move(run->world, run->body, cld_xy(2, 0), NULL);
    const cld_motion left = cld_try_move(run->world, run->body, cld_xy(-2, 0), NULL);
    CHECK_VEC(right.position, 40, 20, ROUNDING);
    CHECK_FLAGS(right, ON_WALL);
    CHECK_FLAGS(left, IN_AIR);
    CHECK_VEC(cld_position(run->world, run->body), 39, 20, 0);
}

static void fits_says_whether_there_is_room_to_stand_up(body_on_tiles *run)
{
    cld_poly outline;
    const cld_shape standing =
        cld_translate(body_shape(run->kind, cld_xy(20, 20), &outline), cld_xy(-6, -12));
    draw_tiles(run, "##-- .... ####");
    put_body(run, 8, 24, 8, 8);
    CHECK(!cld_fits(run->world, run->body, standing));
    move_body(run, 32, 0);
    CHECK(cld_fits(run->world, run->body, standing));
    CHECK_NEAR(cld_bounds(placed_body(run)).h, 8, ROUNDING);
}

static void fits_forgives_four_ulps_and_no_more(body_on_tiles *run)
{
    const float ulp = (float)ulp_at(48);
    draw_tiles(run, ROOM);
    put_body(run, 20, 40, 8, 8);
    CHECK(cld_fits(run->world, run->body, cld_box(0, 0, 8, 8 + 4 * ulp)));
    CHECK(!cld_fits(run->world, run->body, cld_box(0, 0, 8, 8 + 16 * ulp)));
}

static void a_segment_fits_along_a_face_and_not_along_a_seam(body_on_tiles *run)
{
    draw_tiles(run, "## ##");
    CHECK(cld_fits(run->world, run->body, cld_capsule(4, 0, 28, 0, 0)));
    CHECK(!cld_fits(run->world, run->body, cld_capsule(4, 16, 28, 16, 0)));
}

static void fits_counts_only_what_blocks_the_collider(body_on_tiles *run)
{
    const cld_shape wide = cld_box(0, 0, 100, 8);
    put_body(run, 0, 0, 8, 8);
    add_collider(run->world, (cld_def){.shape = cld_box(10, 0, 4, 8)});
    add_collider(run->world, (cld_def){.shape = cld_box(20, 0, 4, 8), .one_way = true});
    add_collider(run->world,
                 (cld_def){.shape = cld_box(30, 0, 4, 8), .solid = true, .parent = run->body});
    CHECK(cld_fits(run->world, run->body, wide));
    add_collider(run->world, (cld_def){.shape = cld_box(40, 0, 4, 8), .solid = true, .layers = 2});
    CHECK(!cld_fits(run->world, run->body, wide));
    cld_set_mirrored(run->world, run->body, true);
    CHECK(cld_fits(run->world, run->body, wide));
    cld_set_mirrored(run->world, run->body, false);
    set_blocked_by(run, 1);
    CHECK(cld_fits(run->world, run->body, wide));
}

static cld_vec lattice_place(int low, int high)
{
    const int x = random_int(low, high);
    const int y = random_int(low, high);
    return cld_xy(4 * (float)x, 4 * (float)y);
}

static cld_shape lattice_solid(int most)
{
    const cld_vec size = lattice_place(1, most);
    const cld_shape shapes[] = {cld_box(0, 0, size.x, size.y), cld_circle(0, 0, size.x / 2),
                                cld_rotate(cld_box(0, 0, size.x, size.y), 0.7f),
                                cld_capsule(0, 0, size.x / 2, -size.y / 2, 4)};
    return shapes[random_int(0, COUNT(shapes) - 1)];
}

/* A step sorts the index. On a lattice, ways out of a heap of solids often tie. */
static void a_push_out_does_not_depend_on_the_order_of_the_index(void)
{
    for (int round = 0; round < test_rounds(60) && !test_failed(); round++) {
        cld_world *loose = cld_world_create(NULL);
        cld_world *sorted = cld_world_create(NULL);
        random_seed((uint64_t)round);
        const cld_id body = cld_add(loose, &(cld_def){.shape = lattice_solid(7)});
        for (int i = 0; i < 24; i++) {
            const cld_vec place = lattice_place(0, 22);
            cld_add(loose, &(cld_def){.shape = lattice_solid(3), .position = place, .solid = true});
        }
        cld_world_copy(sorted, loose);
        cld_step(sorted, 0);
        for (int i = 0; i < 100; i++) {
            const cld_vec start = lattice_place(0, 22);
            const cld_vec delta = lattice_place(-2, 2);
            cld_teleport(loose, body, start);
            cld_teleport(sorted, body, start);
            const cld_motion first = cld_try_move(loose, body, delta, NULL);
            const cld_motion second = cld_try_move(sorted, body, delta, NULL);
            CHECK_VEC(first.position, second.position.x, second.position.y, 0);
            CHECK(first.stuck == second.stuck && first.hit_count == second.hit_count);
        }
        cld_world_destroy(loose);
        cld_world_destroy(sorted);
    }
}

void world_move_tests(void)
{
    RUN(a_push_out_does_not_depend_on_the_order_of_the_index);
    RUN_WITH(WORLD_BODIES, only_enabled_solids_block);
    RUN_WITH(BOX_BODY, nothing_blocks_a_disabled_or_empty_body);
    RUN_WITH(BOX_BODY, a_point_and_a_segment_slide_over_seams_and_stop_at_walls);
    RUN_WITH(WORLD_BODIES, blocked_by_chooses_the_layers_that_block);
    RUN_WITH(WORLD_BODIES, an_object_moves_by_its_parents_shape_and_never_blocks_itself);
    RUN_WITH(WORLD_BODIES, a_solid_part_of_another_object_blocks);
    RUN_WITH(BOX_BODY, a_move_sweeps_the_shape_as_it_is_posed);
    RUN_WITH(WORLD_BODIES, one_move_meets_two_maps_a_mask_and_a_concave_polygon);
    RUN_WITH(WORLD_BODIES, a_body_falls_into_a_hole_dug_in_a_mask);
    RUN_WITH(WORLD_BODIES, separate_solids_that_abut_do_not_snag);
    RUN_WITH(WORLD_BODIES, a_wall_of_separate_solids_offers_no_foothold);
    RUN_WITH(CIRCLE_BODY, a_circle_pressed_into_a_wedge_stays_exactly_still);
    RUN_WITH(CIRCLE_BODY, a_circle_over_a_shaft_that_rounding_narrows_gathers_no_speed);
    RUN_WITH(WORLD_BODIES, a_top_down_body_slides_round_a_pillar);
    RUN_WITH(WORLD_BODIES, a_one_way_collider_is_solid_from_above_only);
    RUN_WITH(WORLD_BODIES, a_push_out_of_one_solid_does_not_enter_another);
    RUN_WITH(WORLD_BODIES, a_move_into_a_solid_gives_a_hit_and_no_event);
    RUN_WITH(WORLD_BODIES, try_move_answers_and_moves_nothing);
    RUN_WITH(WORLD_BODIES, fits_says_whether_there_is_room_to_stand_up);
    RUN_WITH(BOX_BODY, fits_forgives_four_ulps_and_no_more);
    RUN_WITH(BOX_BODY, a_segment_fits_along_a_face_and_not_along_a_seam);
    RUN_WITH(BOX_BODY, fits_counts_only_what_blocks_the_collider);
}

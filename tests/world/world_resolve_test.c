/* cld_resolve: a collider goes to the nearest place that is clear of what blocks it. */
#include "transcript.h"

#include <math.h>

enum { SOLIDS = 5 };

static void check_same_hit(const cld_hit *hit, const cld_hit *wanted)
{
    CHECK_EQUAL(hit->t, wanted->t);
    CHECK_VEC(hit->normal, wanted->normal.x, wanted->normal.y, 0);
    CHECK_VEC(hit->point, wanted->point.x, wanted->point.y, 0);
    CHECK(hit->column == wanted->column && hit->row == wanted->row && hit->tile == wanted->tile);
}

static void check_same_motion(const cld_motion *motion, const cld_motion *wanted)
{
    CHECK_VEC(motion->position, wanted->position.x, wanted->position.y, 0);
    CHECK(motion->stuck == wanted->stuck && motion->on_floor == wanted->on_floor);
    CHECK(motion->on_wall == wanted->on_wall && motion->on_ceiling == wanted->on_ceiling);
    CHECK_EQUAL(motion->hit_count, wanted->hit_count);
    for (int i = 0; i < wanted->hit_count; i++)
        check_same_hit(&motion->hits[i], &wanted->hits[i]);
}

static double distance_gone(const cld_motion *motion, cld_rect start)
{
    return hypot((double)motion->position.x - start.x, (double)motion->position.y - start.y);
}

static void a_box_on_a_tile_map_goes_where_cld_tile_resolve_takes_it(cld_world *world)
{
    static shape_sample level;
    static shape_sample body;
    int moved = 0;
    for (int seed = 1; seed <= test_rounds(1500) && !test_failed(); seed++) {
        const shape_site *site = &shape_sites[seed % SITE_COUNT];
        random_seed((uint64_t)seed);
        add_solid(world, random_shape(&level, CLD_TILES, site));
        const cld_rect rect = cld_bounds(random_shape(&body, CLD_BOX, site));
        const float reach = random_float(0, site->size);
        const cld_id id = add_rider(world, rect.x, rect.y, rect.w, rect.h);
        const cld_motion wanted = cld_tile_resolve(&level.map, rect, reach);
        const cld_motion motion = cld_resolve(world, id, reach);
        /* On the lattice two places may be equally near, and either is the nearest. */
        CHECK_NEAR(distance_gone(&motion, rect), distance_gone(&wanted, rect), EXACTLY);
        if (!site->lattice)
            check_same_motion(&motion, &wanted);
        CHECK_PLACE(world, id, motion.position.x, motion.position.y);
        moved += motion.hit_count > 0;
        CHECK_OK(cld_world_clear(world));
    }
    CHECK(moved > 300);
}

static bool is_clear(cld_world *world, cld_shape shape)
{
    return cld_world_overlap(world, shape, &(cld_filter){.solid_only = true}, NULL, 0) == 0;
}

static bool has_room(cld_world *world, cld_shape shape, float room)
{
    bool clear = is_clear(world, shape);
    for (int corner = 0; corner < 4 && clear; corner++) {
        const cld_vec aside = {corner & 1 ? room : -room, corner & 2 ? room : -room};
        clear = is_clear(world, cld_translate(shape, aside));
    }
    return clear;
}

/* The distance to the nearest clear one of some thousand places, or reach if there is none. */
static float nearest_by_sampling(cld_world *world, cld_shape shape, float reach, float room)
{
    enum { RINGS = 32, SPOKES = 32 };
    for (int ring = 0; ring < RINGS; ring++) {
        const float distance = reach * (float)ring / RINGS;
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            const float angle = 6.2831853f * (float)spoke / SPOKES;
            const cld_vec way = {distance * cosf(angle), distance * sinf(angle)};
            if (has_room(world, cld_translate(shape, way), room))
                return distance;
        }
    }
    return reach;
}

static const shape_site crowded = {0, 0, 12, 16, false};

/* It has an area, and is not round unless it may be. */
static cld_shape random_body(shape_sample *sample, bool convex, bool round)
{
    do
        random_shape(sample, (cld_kind)random_int(CLD_BOX, convex ? CLD_POLYGON : CLD_TILES),
                     &crowded);
    while ((convex && !sample->convex) || (sample->radius > 0 && !round) ||
           (sample->kind == CLD_CAPSULE && sample->radius == 0));
    return sample->shape;
}

/* Returns the collider that is among them. */
static cld_id add_heap_of_solids(cld_world *world, bool round)
{
    static shape_sample samples[SOLIDS + 1];
    CHECK_OK(cld_world_clear(world));
    for (int i = 0; i < SOLIDS; i++)
        add_solid(world, random_body(&samples[i], false, round));
    return add_collider(world, (cld_def){.shape = random_body(&samples[SOLIDS], true, round)});
}

/* Returns how far it went, or reach if it is stuck. */
static float resolve_within(cld_world *world, cld_id id, float reach)
{
    const cld_motion motion = cld_resolve(world, id, reach);
    const float distance = hypotf(motion.position.x, motion.position.y);
    CHECK_PLACE(world, id, motion.position.x, motion.position.y);
    CHECK(motion.stuck ? distance == 0 : is_clear(world, cld_placed_shape(world, id)));
    CHECK(distance <= reach + ROUNDING);
    return motion.stuck ? reach : distance;
}

static void check_nothing_is_nearer(cld_world *world, bool round, float room)
{
    int moved = 0;
    for (int seed = 1; seed <= test_rounds(300) && !test_failed(); seed++) {
        random_seed((uint64_t)seed);
        const cld_id id = add_heap_of_solids(world, round);
        const float reach = random_float(1, 24);
        const float sampled = nearest_by_sampling(world, cld_placed_shape(world, id), reach, room);
        CHECK(resolve_within(world, id, reach) <= sampled + ROUNDING);
        moved += sampled > 0 && sampled < reach;
    }
    CHECK(moved > 100);
}

static void among_straight_sided_solids_no_clear_place_is_nearer(cld_world *world)
{
    check_nothing_is_nearer(world, false, 0);
}

/* The search takes a curve for 32 tangents, whose corners stand off it by 1/200 of its radius. Two
 * radii here come to 16 at most. */
static void among_round_solids_no_place_with_a_little_room_is_nearer(cld_world *world)
{
    check_nothing_is_nearer(world, true, 16.0f / 200);
}

static void out_of_one_convex_solid_it_goes_by_the_depth_of_their_contact(cld_world *world)
{
    static shape_sample samples[2];
    for (int seed = 1; seed <= test_rounds(500) && !test_failed(); seed++) {
        cld_contact contact = {0};
        random_seed((uint64_t)seed);
        add_solid(world, random_body(&samples[0], true, true));
        const cld_id id =
            add_collider(world, (cld_def){.shape = random_body(&samples[1], true, true)});
        cld_collide(samples[1].shape, samples[0].shape, &contact);
        CHECK_NEAR(resolve_within(world, id, 99), contact.depth, ROUNDING);
        CHECK_OK(cld_world_clear(world));
    }
}

static void the_hits_name_the_solids_that_pushed_it_out(cld_world *world)
{
    const cld_id floor = add_block(world, -50, 0, 100, 20);
    const cld_id wall = add_block(world, -20, -50, 20, 50);
    const cld_id id = add_rider(world, -3, -4, 8, 8);
    const cld_motion motion = cld_resolve(world, id, 5);
    CHECK_VEC(motion.position, 0, -8, 0);
    CHECK(motion.on_floor && motion.on_wall && motion.floor.id == floor);
    CHECK(motion.hit_count == 2 && motion.hits[0].id == floor && motion.hits[1].id == wall);
}

static void with_no_place_in_reach_it_is_stuck_and_stays(cld_world *world)
{
    add_block(world, -50, 0, 100, 50);
    const cld_id id = add_rider(world, 0, 2, 8, 8);
    CHECK(cld_resolve(world, id, 9.9f).stuck);
    CHECK_PLACE(world, id, 0, 2);
    CHECK(!cld_resolve(world, id, 10).stuck);
    CHECK_PLACE(world, id, 0, -8);
}

static void only_what_blocks_it_counts_and_no_one_way(cld_world *world)
{
    const cld_shape slab = cld_box(-50, 0, 100, 20);
    const cld_id id = add_collider(world, (cld_def){cld_box(0, -4, 8, 8), .blocked_by = 1});
    add_collider(world, (cld_def){slab, .layers = 1});
    add_collider(world, (cld_def){slab, .layers = 2, .solid = true});
    add_collider(world, (cld_def){slab, .layers = 1, .one_way = true});
    add_collider(world, (cld_def){slab, .layers = 1, .solid = true, .disabled = true});
    add_collider(world, (cld_def){slab, .layers = 1, .solid = true, .parent = id});
    CHECK_EQUAL(cld_resolve(world, id, 50).hit_count, 0);
    CHECK_PLACE(world, id, 0, 0);
}

static void a_disabled_collider_is_resolved_as_if_enabled_with_its_pose(cld_world *world)
{
    const cld_def pooled = {cld_box(0, 0, 4, 2), .angle = 1.57079633f, .disabled = true,
                            .scale = 2};
    const cld_id id = add_collider(world, pooled);
    add_block(world, -50, 0, 100, 50);
    CHECK_VEC(cld_resolve(world, id, 50).position, 0, -8, 0);
    CHECK(cld_get(world, id).disabled);
}

static void its_floor_goes_by_the_up_of_its_last_move(cld_world *world)
{
    const cld_id id = add_rider(world, 0, -4, 8, 8);
    cld_move(world, id, cld_xy(0, 0), &(cld_move_options){.up = {0, 1}});
    add_block(world, -50, 0, 100, 50);
    const cld_motion motion = cld_resolve(world, id, 8);
    CHECK(motion.on_ceiling && !motion.on_floor);
}

static void a_fast_collider_meets_what_it_is_pushed_through(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id id = add_named(world, 'A', (cld_def){cld_box(0, 0, 2, 2), .fast = true});
    transcribe(world, add_named_box(world, 'C', 0, -6, 2, 1));
    step_unheard(world);
    add_block(world, -50, -10, 100, 50);
    CHECK_VEC(cld_resolve(world, id, 50).position, 0, -12, 0);
    step_world(world);
    CHECK_HEARD("enter:CA enter:C?");
    close_transcribed_world(world);
}

#define CHECK_RESOLVE_REFUSED(motion, wanted, x, cause)                                            \
    check_resolve_refused((motion), (wanted), (x), (cause), __LINE__)

static void check_resolve_refused(cld_motion motion, cld_status wanted, float x, const char *cause,
                                  int line)
{
    test_check(motion.status == wanted && motion.position.x == x && !motion.hit_count, cause,
               __FILE__, line);
    test_check_refused(wanted, "cld_resolve", cause, __FILE__, line);
}

static void a_bad_id_or_reach_a_part_and_a_union_are_refused(cld_world *world)
{
    picture block;
    draw_picture(&block, "#");
    const cld_id map = add_solid(world, block.shapes[0]);
    const cld_id id = add_rider(world, 3, 0, 8, 8);
    const cld_id part = add_collider(world, (cld_def){cld_point(0, 0), {5, 0}, .parent = id});
    CHECK_RESOLVE_REFUSED(cld_resolve(NULL, id, 8), CLD_BAD_ARGUMENT, 0, "world is NULL");
    CHECK_RESOLVE_REFUSED(cld_resolve(world, 0, 8), CLD_BAD_ID, 0, "id");
    CHECK_RESOLVE_REFUSED(cld_resolve(world, id, -1), CLD_BAD_ARGUMENT, 3, "negative");
    CHECK_RESOLVE_REFUSED(cld_resolve(world, id, NAN), CLD_BAD_ARGUMENT, 3, "NaN");
    CHECK_RESOLVE_REFUSED(cld_resolve(world, part, 8), CLD_BAD_ARGUMENT, 5, "part");
    CHECK_RESOLVE_REFUSED(cld_resolve(world, map, 8), CLD_BAD_SHAPE, 0, "not convex");
    CHECK(cld_last_refusal(world) == CLD_BAD_SHAPE);
    CHECK_PLACE(world, id, 3, 0);
    CHECK_OK(cld_world_clear(world));
}

static void a_way_out_that_ends_past_the_limit_is_refused(cld_world *world)
{
    const float start = 0x1p24f - 64;
    add_block(world, start - 4096, -4096, 4096 + 256, 8192);
    const cld_id id = add_rider(world, start, 0, 512, 512);
    CHECK_RESOLVE_REFUSED(cld_resolve(world, id, 512), CLD_BAD_ARGUMENT, start, "2^24");
    CHECK_PLACE(world, id, start, 0);
}

void world_resolve_tests(void)
{
    RUN_IN_WORLD(a_box_on_a_tile_map_goes_where_cld_tile_resolve_takes_it);
    RUN_IN_WORLD(among_straight_sided_solids_no_clear_place_is_nearer);
    RUN_IN_WORLD(among_round_solids_no_place_with_a_little_room_is_nearer);
    RUN_IN_WORLD(out_of_one_convex_solid_it_goes_by_the_depth_of_their_contact);
    RUN_IN_WORLD(the_hits_name_the_solids_that_pushed_it_out);
    RUN_IN_WORLD(with_no_place_in_reach_it_is_stuck_and_stays);
    RUN_IN_WORLD(only_what_blocks_it_counts_and_no_one_way);
    RUN_IN_WORLD(a_disabled_collider_is_resolved_as_if_enabled_with_its_pose);
    RUN_IN_WORLD(its_floor_goes_by_the_up_of_its_last_move);
    RUN(a_fast_collider_meets_what_it_is_pushed_through);
    RUN_IN_WORLD(a_bad_id_or_reach_a_part_and_a_union_are_refused);
    RUN_IN_WORLD(a_way_out_that_ends_past_the_limit_is_refused);
}

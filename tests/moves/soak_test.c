/* Random moves in random places: none ends overlapping or tunnels, and every rest is still. */
#include "body_on_tiles.h"

#include <math.h>

enum { MOVES = 50, MAZE_SIDE = 12, CLUTTER = 5 };

static cld_move_options random_options(float size)
{
    cld_move_options options = {.response = CLD_SLIDE};
    if (random_chance(0.4))
        options.response = random_chance(0.5) ? CLD_STOP : CLD_BOUNCE;
    options.top_down = random_chance(0.2);
    if (random_chance(0.25))
        options.up = random_offset(&shape_sites[random_int(0, SITE_COUNT - 1)], 1);
    options.max_slope = random_chance(0.2) ? random_float(0.1f, 1.4f) : 0;
    options.snap = random_chance(0.3) ? random_float(0, size) : 0;
    options.step_height = random_chance(0.3) ? random_float(0, size) : 0;
    options.nudge = random_chance(0.3) ? random_float(0, size / 2) : 0;
    options.drop_through = random_chance(0.1);
    options.lip = random_chance(0.5) ? -1 : 0;
    return options;
}

static cld_vec random_delta(const shape_site *site)
{
    static const float speeds[] = {0.01f, 2, 8, 8, 40, 5000};
    cld_vec delta = random_offset(site, speeds[random_int(0, COUNT(speeds) - 1)]);
    if (random_chance(0.25))
        *(random_chance(0.5) ? &delta.x : &delta.y) = 0;
    return delta;
}

/* What holds for every move that starts clear, whatever it meets. */
static void check_motion(const cld_motion *motion, cld_vec delta, cld_response response)
{
    const cld_vec after = cld_velocity_after(motion, delta);
    const double speed = hypotf(delta.x, delta.y);
    const double gain = hypotf(after.x, after.y) - speed;
    CHECK(motion->status == CLD_OK && !motion->stuck);
    CHECK(motion->hit_count >= 0 && motion->hit_count <= CLD_MAX_HITS);
    CHECK(motion->hit_count > 0 || !(motion->on_wall || motion->on_ceiling));
    CHECK(!motion->on_floor || is_unit(motion->floor.normal));
    CHECK(gain <= 1e-5 * speed && (response != CLD_BOUNCE || gain >= -1e-5 * speed));
    for (int i = 0; i < motion->hit_count; i++) {
        CHECK(is_unit(motion->hits[i].normal));
        CHECK(motion->hits[i].t >= (i ? motion->hits[i - 1].t : 0) && motion->hits[i].t <= 1);
    }
}

static void build_maze(body_on_tiles *run)
{
    const double shaped = random_chance(0.3) ? 0 : 0.4;
    for (int i = 0; i < MAZE_SIDE * MAZE_SIDE; i++) {
        const int column = i % MAZE_SIDE;
        const int row = i / MAZE_SIDE;
        const bool border = column % (MAZE_SIDE - 1) == 0 || row % (MAZE_SIDE - 1) == 0;
        const uint32_t flips = (uint32_t)random_int(0, 7) * FLIP_DIAGONAL;
        uint32_t id = random_chance(shaped) ? (uint32_t)random_int(1, TILE_KINDS - 1) : TILE_AIR;
        if (border || random_chance(0.3))
            id = TILE_WALL;
        run->cells[row][column] = id | flips;
    }
    run->map.columns = run->map.rows = MAZE_SIDE;
    lay_tiles(run, random_first_tile(random_chance(0.5)));
}

/* The index of the cell that holds the body's centre, or -1 outside the maze. */
static int cell_of_body(const body_on_tiles *run)
{
    const cld_rect bounds = cld_bounds(placed_body(run));
    const double column = floor((bounds.x + bounds.w / 2.0 - run->map.x) / run->map.tile_width);
    const double row = floor((bounds.y + bounds.h / 2.0 - run->map.y) / run->map.tile_height);
    const bool inside = fmin(column, row) >= 0 && fmax(column, row) < MAZE_SIDE;
    return inside ? (int)row * MAZE_SIDE + (int)column : -1;
}

static bool put_in_maze(body_on_tiles *run, const shape_site *site)
{
    const cld_tilemap *map = &run->map;
    for (int attempt = 0; attempt < 100; attempt++) {
        const int column = random_int(1, MAZE_SIDE - 2);
        const cld_rect cell = cld_tile_rect(map, column, random_int(1, MAZE_SIDE - 2));
        const cld_vec extra = random_offset(site, 8);
        const cld_vec shift = random_offset(site, 4);
        if (random_chance(0.05))
            put_body(run, cell.x, cell.y, map->tile_width, map->tile_height);
        else
            put_body(run, cell.x + shift.x, cell.y + shift.y, 10 + extra.x, 10 + extra.y);
        if (body_is_clear(run) && cell_of_body(run) >= 0)
            return true;
    }
    return false;
}

/* Returns the site that the round's numbers come from. */
static shape_site start_in_maze(body_on_tiles *run, int round)
{
    random_seed((uint64_t)round);
    const shape_site site = {.lattice = random_chance(0.3)};
    do
        build_maze(run);
    while (!put_in_maze(run, &site));
    return site;
}

/* Marks the cells that can be reached without crossing a wall. The border ends the search. */
static void flood(const body_on_tiles *run, bool *reached, int cell)
{
    if (reached[cell] ||
        run->cells[cell / MAZE_SIDE][cell % MAZE_SIDE] % FLIP_DIAGONAL == TILE_WALL)
        return;
    reached[cell] = true;
    flood(run, reached, cell - 1);
    flood(run, reached, cell + 1);
    flood(run, reached, cell - MAZE_SIDE);
    flood(run, reached, cell + MAZE_SIDE);
}

/* Returns how many of the moves were blocked. */
static int roam_maze(body_on_tiles *run, const shape_site *site)
{
    bool reached[MAZE_SIDE * MAZE_SIDE] = {false};
    int blocked = 0;
    flood(run, reached, cell_of_body(run));
    for (int move = 0; move < MOVES && !test_failed(); move++) {
        const cld_vec delta = random_delta(site);
        run->options = random_options(16);
        move_body(run, delta.x, delta.y);
        check_motion(&run->motion, delta, run->options.response);
        CHECK(body_is_clear(run));
        CHECK(cell_of_body(run) >= 0 && reached[cell_of_body(run)]);
        blocked += run->motion.hit_count > 0;
    }
    return blocked;
}

static void a_move_in_a_maze_ends_clear_and_in_the_same_room(body_on_tiles *run)
{
    const int rounds = test_rounds(200);
    int blocked = 0;
    for (int round = 0; round < rounds && !test_failed(); round++) {
        const shape_site site = start_in_maze(run, round);
        blocked += roam_maze(run, &site);
    }
    CHECK(blocked > rounds * MOVES / 3);
}

static void a_body_in_a_gap_too_narrow_by_rounding_stays_in_its_room(body_on_tiles *run)
{
    static const int rounds[] = {6806, 11862};
    for (int i = 0; i < COUNT(rounds); i++) {
        const shape_site site = start_in_maze(run, rounds[i]);
        roam_maze(run, &site);
    }
}

static bool is_same_place(cld_vec a, cld_vec b)
{
    return a.x == b.x && a.y == b.y;
}

/* One frame of a fall, with floors that grip. Returns whether the body is now at rest. */
static bool fall(body_on_tiles *run, cld_vec *velocity, float gravity)
{
    const bool stood = flags_of(&run->motion) == ON_FLOOR && run->motion.hit_count > 0;
    velocity->x = run->motion.on_floor ? 0 : velocity->x;
    velocity->y += gravity;
    move_body(run, velocity->x, velocity->y);
    *velocity = cld_velocity_after(&run->motion, *velocity);
    const bool still = is_same_place(run->position, run->from);
    CHECK(!stood || (still && run->motion.on_floor));
    CHECK(!still || hypotf(velocity->x, velocity->y) < 4 * gravity);
    return still;
}

static void a_dropped_body_comes_to_rest_and_gathers_no_speed(body_on_tiles *run)
{
    for (int round = 0; round < test_rounds(100) && !test_failed(); round++) {
        start_in_maze(run, round);
        const float gravity = random_float(0.3f, 3);
        cld_vec velocity = {0, 0};
        int still = 0;
        run->motion.on_floor = false;
        for (int frame = 0; frame < 500 && still < 8 && !test_failed(); frame++)
            still = fall(run, &velocity, gravity) ? still + 1 : 0;
        CHECK_EQUAL(still, 8);
    }
}

/* The mover keeps no state, so a body that comes back to a place would shuttle for ever. */
static bool press_until_still(body_on_tiles *run, cld_vec delta)
{
    cld_vec visited[MOVES];
    for (int move = 0; move < MOVES && !test_failed(); move++) {
        visited[move] = run->position;
        move_body(run, delta.x, delta.y);
        if (is_same_place(run->position, run->from))
            return true;
        for (int i = 0; i < move; i++)
            CHECK(!is_same_place(run->position, visited[i]));
    }
    return false;
}

static void a_body_pressed_one_way_never_jitters(body_on_tiles *run)
{
    const int rounds = test_rounds(150);
    int settled = 0;
    for (int round = 0; round < rounds && !test_failed(); round++) {
        const shape_site site = start_in_maze(run, round);
        run->options.top_down = random_chance(0.5);
        settled += press_until_still(run, random_offset(&site, 12));
    }
    CHECK(settled > rounds / 2);
}

static void a_fall_from_any_height_ends_on_the_floor_that_it_hits(body_on_tiles *run)
{
    draw_tiles(run, "1234udh_");
    for (int round = 0; round < test_rounds(400) && !test_failed(); round++) {
        random_seed((uint64_t)round);
        lay_tiles(run, random_first_tile(true));
        const float x = run->map.x + random_float(4, 40);
        const float height = random_float(40, 5000);
        put_body(run, x, run->map.y - height, 8, random_float(8, 16));
        move_body(run, 0, 2 * height);
        CHECK_FLAGS(run->motion, ON_FLOOR);
    }
}

/* Solids of every kind in a cage of four segments, and a convex body among them. */
typedef struct caged_world {
    cld_world *world;
    shape_site site;
    shape_sample solids[CLUTTER], body;
    figure solid_figures[CLUTTER], body_figure; /* the body's is about its position */
    cld_id id;
    double tolerance;
} caged_world;

static void add_cage(caged_world *place)
{
    const float x = place->site.x;
    const float y = place->site.y;
    const float half = 2 * place->site.size;
    for (int side = -1; side <= 1; side += 2) {
        const float out = (float)side * half;
        const cld_shape wall = cld_capsule(x + out, y - half, x + out, y + half, 0);
        const cld_shape floor = cld_capsule(x - half, y + out, x + half, y + out, 0);
        cld_add(place->world, &(cld_def){.shape = wall, .solid = true});
        cld_add(place->world, &(cld_def){.shape = floor, .solid = true});
    }
}

static bool is_clear_of_solids(const caged_world *place)
{
    const cld_shape body = cld_placed_shape(place->world, place->id);
    return cld_world_overlap(place->world, body, &(cld_filter){.skip = place->id}, NULL, 0) == 0;
}

static void add_body(caged_world *place)
{
    const shape_site about_origin = {0, 0, 1, place->site.size * 2 / 3, place->site.lattice};
    do {
        if (place->id)
            cld_remove(place->world, place->id);
        do
            random_convex_shape(&place->body, &about_origin);
        while (place->body.count <= 2 && place->body.radius == 0);
        const cld_def def = {.shape = place->body.shape, .position = random_place(&place->site)};
        place->id = cld_add(place->world, &def);
    } while (!is_clear_of_solids(place));
    figure_of_sample(&place->body_figure, &place->body);
}

static void build_caged_world(caged_world *place, const shape_site *site)
{
    place->world = cld_world_create(NULL);
    place->site = *site;
    place->site.spread = site->size * 3 / 2;
    place->tolerance = 4 * ulp_at(fabsf(site->x) + 2 * site->size);
    place->id = 0;
    add_cage(place);
    for (int i = 0; i < CLUTTER; i++) {
        const cld_kind kind = (cld_kind)random_int(CLD_BOX, CLD_TILES);
        const cld_shape shape = random_solid(&place->solids[i], kind, &place->site);
        cld_add(place->world, &(cld_def){.shape = shape, .solid = true});
        figure_of_sample(&place->solid_figures[i], &place->solids[i]);
    }
    add_body(place);
}

/* The least room that the body has on its way from a position to that plus t * delta. */
static double room_along(const caged_world *place, cld_vec from, cld_vec delta, double t)
{
    static figure start;
    static figure swept;
    double room = INFINITY;
    figure_moved(&start, &place->body_figure, from, 1);
    figure_swept(&swept, &start, delta, 0, t);
    for (int i = 0; i < CLUTTER; i++)
        room = fmin(room, figure_gap(&place->solid_figures[i], t > 0 ? &swept : &start));
    return room;
}

/* Up to its first hit a plain move is straight, and the oracle can follow it. */
static void check_first_leg(const caged_world *place, cld_vec from, cld_vec delta,
                            const cld_move_options *options, const cld_motion *motion)
{
    const double t = motion->hit_count ? motion->hits[0].t : 1;
    const bool has_lips = options->response == CLD_SLIDE && options->lip >= 0;
    if (has_lips || options->snap > 0 || options->step_height > 0 || options->nudge > 0)
        return;
    CHECK(room_along(place, from, delta, t) >= -place->tolerance);
    /* So that a rest is still, a blocked body that would gain only a few ulps stays put. */
    const bool rests = motion->hit_count > 0 && is_same_place(motion->position, from);
    if (motion->hit_count == 0 || options->response == CLD_STOP)
        CHECK_VEC(motion->position, from.x + t * delta.x, from.y + t * delta.y,
                  (rests ? 4 : 2) * place->tolerance);
}

static void check_in_cage(const caged_world *place)
{
    const cld_rect bounds = cld_bounds(cld_placed_shape(place->world, place->id));
    CHECK_VEC(cld_xy(bounds.x + bounds.w / 2, bounds.y + bounds.h / 2), place->site.x,
              place->site.y, 2 * place->site.size);
}

/* Returns whether the move was blocked. */
static bool move_in_cage(const caged_world *place)
{
    const cld_vec from = cld_position(place->world, place->id);
    const cld_vec delta = random_delta(&place->site);
    const cld_move_options options = random_options(place->site.size / 2);
    const cld_motion tried = cld_try_move(place->world, place->id, delta, &options);
    const cld_motion motion = cld_move(place->world, place->id, delta, &options);
    check_motion(&motion, delta, options.response);
    CHECK_VEC(tried.position, motion.position.x, motion.position.y, 0);
    CHECK(flags_of(&tried) == flags_of(&motion) && tried.hit_count == motion.hit_count);
    CHECK(is_clear_of_solids(place));
    CHECK(cld_fits(place->world, place->id, place->body.shape));
    CHECK(room_along(place, motion.position, delta, 0) >= -place->tolerance);
    check_first_leg(place, from, delta, &options, &motion);
    check_in_cage(place);
    if (test_failed()) {
        print_move(from, delta, &options, &motion);
        print_sample("body", &place->body);
    }
    return motion.hit_count > 0;
}

static void a_move_among_solids_of_every_kind_ends_clear_and_crosses_none(void)
{
    static caged_world place;
    const int rounds = test_rounds(300);
    int blocked = 0;
    for (int round = 0; round < rounds && !test_failed(); round++) {
        random_seed((uint64_t)round);
        build_caged_world(&place, &shape_sites[round % SITE_COUNT]);
        for (int move = 0; move < MOVES && !test_failed(); move++)
            blocked += move_in_cage(&place);
        cld_world_destroy(place.world);
    }
    CHECK(blocked > rounds * MOVES / 4);
}

void soak_tests(void)
{
    RUN_WITH(ALL_BODIES, a_move_in_a_maze_ends_clear_and_in_the_same_room);
    RUN_WITH(ALL_BODIES, a_body_in_a_gap_too_narrow_by_rounding_stays_in_its_room);
    RUN_WITH(ALL_BODIES, a_dropped_body_comes_to_rest_and_gathers_no_speed);
    RUN_WITH(ALL_BODIES, a_body_pressed_one_way_never_jitters);
    RUN_WITH(ALL_BODIES, a_fall_from_any_height_ends_on_the_floor_that_it_hits);
    RUN(a_move_among_solids_of_every_kind_ends_clear_and_crosses_none);
}

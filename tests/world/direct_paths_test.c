/* Each direct path gives the general path's answer. Most input lies on a lattice, or an ulp off it,
 * so that rays pass through corners and edges rest on edges. */
#include "inside.h"
#include "test.h"

#include <math.h>
#include <stdio.h>

enum { SIDE = 8, QUESTIONS = 100 };

/* A small map and a mask of the same cells. */
typedef struct board {
    cld_tilemap map;
    uint32_t cells[SIDE * SIDE];
    cld_mask mask;
    uint64_t words[CLD_MASK_WORDS(SIDE, SIDE)];
} board;

typedef struct tally {
    int yes, no, declined;
} tally;

static uint32_t random_cell(bool varied)
{
    if (!varied || random_chance(0.8))
        return 1;
    const uint32_t flips = (uint32_t)random_int(0, 7) << 29;
    return flips | (uint32_t)random_int(1, 3);
}

static void lay_board(board *laid, int round)
{
    static const cld_tile tiles[] = {{.form = CLD_TILE_EMPTY},
                                     {.form = CLD_TILE_FULL},
                                     {.form = CLD_TILE_SLOPE, .right = 1},
                                     {.form = CLD_TILE_FULL, .one_way = true}};
    static const float sizes[] = {16, 16, 1, 10, 0.1f, 7.3f};
    static const float origins[] = {0, 0, -64, -0.3f, 1000, -50000};
    random_seed((uint64_t)round);
    const bool varied = random_chance(0.3);
    const float density = random_float(0.05f, 0.5f);
    cld_tilemap *map = &laid->map;
    *map = (cld_tilemap){
        .cells = laid->cells, .columns = SIDE, .rows = SIDE, .cell_type = CLD_CELL_TILED};
    map->tiles = varied ? tiles : NULL;
    map->tile_count = varied ? COUNT(tiles) : 0;
    map->tile_width = sizes[random_int(0, COUNT(sizes) - 1)];
    map->tile_height = map->tile_width * (random_chance(0.7) ? 1 : 1.5f);
    map->x = origins[random_int(0, COUNT(origins) - 1)];
    map->y = origins[random_int(0, COUNT(origins) - 1)];
    if (round % 4 == 3) { /* around zero, where one line rounds far more than the next */
        map->x = map->tile_width * random_float(-SIDE, 0);
        map->y = map->tile_height * random_float(-SIDE, 0);
    }
    cld_mask_init(&laid->mask, laid->words, SIDE, SIDE, NULL, 0, 0, 0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        laid->cells[i] = random_chance(density) ? random_cell(varied) : 0;
        cld_mask_set(&laid->mask, i % SIDE, i / SIDE, laid->cells[i] != 0);
    }
}

/* From low to high cells past the origin: in quarters of a cell, an ulp off those, or anywhere. */
static float random_measure(float origin, float cell, int low, int high)
{
    if (random_chance(0.2))
        return origin + cell * random_float((float)low, (float)high);
    const int parts = random_chance(0.5) ? 1 : 4;
    const float exact = origin + cell * (float)random_int(low * parts, high * parts) / (float)parts;
    if (exact == 0 || random_chance(0.85))
        return exact;
    return nextafterf(exact, random_chance(0.5) ? INFINITY : -INFINITY);
}

static cld_vec random_spot(const cld_tilemap *map)
{
    const float x = random_measure(map->x, map->tile_width, -1, SIDE + 1);
    return cld_xy(x, random_measure(map->y, map->tile_height, -1, SIDE + 1));
}

static cld_rect random_rect(const cld_tilemap *map, int most_cells)
{
    const cld_vec corner = random_spot(map);
    const float w = random_measure(0, map->tile_width, 0, most_cells);
    return (cld_rect){corner.x, corner.y, w, random_measure(0, map->tile_height, 0, most_cells)};
}

static cld_shape random_body(const cld_tilemap *map, bool round, int most_cells)
{
    const cld_rect rect = random_rect(map, most_cells);
    return round ? cld_circle(rect.x, rect.y, rect.w / 2) : cld_box(rect.x, rect.y, rect.w, rect.h);
}

static cld_shape random_grid(const board *laid)
{
    const cld_tilemap *map = &laid->map;
    if (random_chance(0.5))
        return cld_tiles(map);
    if (random_chance(0.7))
        return cld_pixels(&laid->mask, map->x, map->y, map->tile_width);
    return cld_mirror(
        cld_pixels(&laid->mask, -map->x - SIDE * map->tile_width, map->y, map->tile_width));
}

static bool is_same_vec(cld_vec a, cld_vec b)
{
    return a.x == b.x && a.y == b.y;
}

static void check_same_hit(const cld_hit *direct, const cld_hit *general)
{
    CHECK_EQUAL(direct->t, general->t);
    CHECK(is_same_vec(direct->point, general->point));
    CHECK(is_same_vec(direct->normal, general->normal));
    CHECK(direct->inside == general->inside && direct->tile == general->tile);
    CHECK(direct->column == general->column && direct->row == general->row);
}

/* Gives whether both said yes. */
static bool agree(two_answers answers, tally *count)
{
    count->declined += !answers.answered;
    count->yes += answers.answered && answers.direct;
    count->no += answers.answered && !answers.direct;
    return answers.answered && CHECK_EQUAL(answers.direct, answers.general) && answers.direct;
}

static void print_board(const cld_tilemap *map, const uint32_t *cells)
{
    printf("cells of %.9g by %.9g from %.9g %.9g\n", map->tile_width, map->tile_height, map->x,
           map->y);
    for (int i = 0; i < SIDE * SIDE; i++)
        printf("%x%c", (unsigned)cells[i], i % SIDE == SIDE - 1 ? '\n' : ' ');
}

static void ask_on_board(void (*ask)(const board *, tally *), int seed, tally *count)
{
    board laid;
    lay_board(&laid, seed);
    for (int question = 0; question < QUESTIONS && !test_failed(); question++)
        ask(&laid, count);
    if (test_failed())
        print_board(&laid.map, laid.cells);
}

static void ask_many(void (*ask)(const board *, tally *), int rounds)
{
    tally count = {0};
    for (int round = 0; round < test_rounds(rounds) && !test_failed(); round++)
        ask_on_board(ask, round, &count);
    CHECK(test_failed() || (count.yes > rounds && count.no > rounds && count.declined > 0));
}

static void cast_ray(const board *laid, cld_shape obstacle, tally *count)
{
    cld_hit hits[2];
    const cld_vec from = random_spot(&laid->map);
    cld_vec to = random_spot(&laid->map);
    to.x = random_chance(0.15) ? from.x : to.x;
    to.y = random_chance(0.15) ? from.y : to.y;
    if (agree(inside_ray(from, to, obstacle, hits), count))
        check_same_hit(&hits[0], &hits[1]);
    if (test_failed())
        printf("ray from %.9g %.9g to %.9g %.9g\n", from.x, from.y, to.x, to.y);
}

static void cast_at_box(const board *laid, tally *count)
{
    cast_ray(laid, random_body(&laid->map, false, 5), count);
}

static void cast_at_circle(const board *laid, tally *count)
{
    cast_ray(laid, random_body(&laid->map, true, 5), count);
}

static void cast_in_map(const board *laid, tally *count)
{
    cast_ray(laid, cld_tiles(&laid->map), count);
}

static void a_ray_at_a_box_has_the_bits_of_the_general_sweep(void)
{
    ask_many(cast_at_box, 1000);
}

static void a_ray_at_a_circle_has_the_bits_of_the_general_sweep(void)
{
    ask_many(cast_at_circle, 1000);
}

static void a_ray_in_a_map_has_the_bits_of_the_general_sweep(void)
{
    ask_many(cast_in_map, 600);
}

static void overlap_grid(const board *laid, tally *count)
{
    const cld_shape body = random_body(&laid->map, random_chance(0.5), 3);
    agree(inside_overlap(body, random_grid(laid)), count);
}

static void a_box_or_circle_overlaps_a_grid_where_the_general_test_says_so(void)
{
    ask_many(overlap_grid, 1000);
}

/* A circle that rests on two corners rises by the root of what rounding adds to its radius. So
 * its push is compared with that of one that is larger by rounding. */
static float general_depth(cld_shape body, cld_shape grid, double ulp)
{
    if (body.kind == CLD_CIRCLE)
        body = cld_circle(body.x, body.y, (float)(body.as.capsule.radius + 2 * ulp));
    return inside_general_depth(body, grid);
}

static void push_out_of_grid(const board *laid, tally *count)
{
    const cld_shape body = random_body(&laid->map, random_chance(0.5), 2);
    const cld_shape grid = random_grid(laid);
    cld_contact contact;
    if (!agree(inside_contact(body, grid, &contact), count))
        return;
    const cld_rect bounds = cld_bounds(body);
    const double ulp = ulp_at(fmaxf(fabsf(bounds.x), fabsf(bounds.y)) + bounds.w + bounds.h +
                              laid->map.tile_height + contact.depth);
    const cld_shape at_point = cld_circle(contact.point.x, contact.point.y, (float)(4 * ulp));
    CHECK(!cld_overlap(cld_translate(body, cld_scaled(contact.normal, contact.depth)), grid));
    CHECK(contact.depth > 0 && contact.depth <= general_depth(body, grid, ulp) + 4 * ulp);
    CHECK_NEAR(hypotf(contact.normal.x, contact.normal.y), 1, 1e-6);
    CHECK(cld_overlap(at_point, grid) && cld_overlap(at_point, body));
    if (test_failed())
        printf("kind %d in %d at %.9g %.9g size %.9g %.9g: depths %.9g and %.9g\n", body.kind,
               grid.kind, bounds.x, bounds.y, bounds.w, bounds.h, contact.depth,
               general_depth(body, grid, 0));
}

static void a_shallow_push_clears_the_grid_and_is_no_longer_than_the_general_one(void)
{
    ask_many(push_out_of_grid, 200);
}

/* On this board a grid line and a box's far edge both round outward by half an ulp. */
static void a_shallow_push_finds_a_gap_of_just_the_boxs_width(void)
{
    tally count = {0};
    ask_on_board(push_out_of_grid, 7543, &count);
    CHECK(count.yes > 0);
}

/* Short casts of points and circles, of which many start inside. */
static void compare_solid_casts(cld_world *world, const cld_tilemap *bare)
{
    const cld_filter solid = {.solid_only = true};
    for (int question = 0; question < QUESTIONS && !test_failed(); question++) {
        cld_hit hits[2];
        const cld_shape circle = random_body(bare, true, 2);
        const cld_shape shape = question % 2 ? circle : cld_point(circle.x, circle.y);
        const cld_vec delta = cld_minus(random_spot(bare), cld_xy(shape.x, shape.y));
        const bool struck = cld_sweep(shape, delta, cld_tiles(bare), &hits[1]);
        if (CHECK_EQUAL(cld_world_sweep_all(world, shape, delta, &solid, hits, 1), struck) &&
            struck)
            check_same_hit(&hits[0], &hits[1]);
    }
}

static void a_solid_only_query_sees_a_map_as_if_its_one_way_tiles_were_empty(void)
{
    for (int round = 0; round < test_rounds(200) && !test_failed(); round++) {
        board laid;
        lay_board(&laid, round);
        cld_world *world = cld_world_create(NULL);
        cld_tilemap bare = laid.map;
        bare.tile_count -= bare.tiles != NULL; /* the last is the one-way */
        cld_add(world, &(cld_def){.shape = cld_tiles(&laid.map), .solid = true});
        compare_solid_casts(world, &bare);
        cld_world_destroy(world);
    }
}

static cld_move_options random_options(float cell)
{
    cld_move_options options = {.top_down = random_chance(0.2)};
    options.up.y = random_chance(0.2) ? 1 : 0;
    options.snap = random_chance(0.3) ? cell / 2 : 0;
    options.step_height = random_chance(0.2) ? random_measure(0, cell, 0, 1) : 0;
    options.nudge = random_chance(0.2) ? cell / 4 : 0;
    options.drop_through = random_chance(0.1);
    options.was_on_floor = random_chance(0.1);
    options.flat_ceilings = random_chance(0.1);
    options.even_pace = random_chance(0.1);
    return options;
}

static void check_same_motion(const cld_motion *direct, const cld_motion *general, cld_vec delta)
{
    CHECK_EQUAL(direct->position.x, general->position.x);
    CHECK_EQUAL(direct->position.y, general->position.y);
    CHECK(direct->on_wall == general->on_wall && direct->on_ceiling == general->on_ceiling);
    CHECK(direct->stuck == general->stuck && direct->wedged == general->wedged);
    CHECK(is_same_vec(cld_velocity_after(direct, delta), cld_velocity_after(general, delta)));
    if (CHECK_EQUAL(direct->on_floor, general->on_floor) && direct->on_floor)
        check_same_hit(&direct->floor, &general->floor);
    if (CHECK_EQUAL(direct->hit_count, general->hit_count))
        for (int i = 0; i < direct->hit_count; i++)
            check_same_hit(&direct->hits[i], &general->hits[i]);
}

/* Each move starts where the last ended, which is mostly against a tile. */
static void walk_box(const board *laid, tally *count)
{
    const cld_tilemap *map = &laid->map;
    const cld_move_options options = random_options(map->tile_height);
    cld_rect rect = random_rect(map, 2);
    for (int move = 0; move < 4 && !test_failed(); move++) {
        cld_motion motions[2];
        cld_vec delta = {random_measure(0, map->tile_width, -1, 1), 0};
        delta.y = random_measure(0, map->tile_height, -1, 1);
        const bool answered = inside_move(cld_tiles(map), rect, delta, &options, motions);
        const bool blocked = motions[0].hit_count > 0;
        agree((two_answers){answered, blocked, motions[1].hit_count > 0}, count);
        if (answered)
            check_same_motion(&motions[0], &motions[1], delta);
        if (test_failed())
            printf("box %.9g %.9g %.9g %.9g by %.9g %.9g\n", rect.x, rect.y, rect.w, rect.h,
                   delta.x, delta.y);
        const cld_vec end = cld_tile_move(map, rect, delta, &options).position;
        rect = (cld_rect){end.x, end.y, rect.w, rect.h};
    }
}

static void a_box_among_tiles_moves_with_the_bits_of_the_general_mover(void)
{
    ask_many(walk_box, 100);
}

static cld_vec random_stride(const cld_tilemap *map)
{
    const float x = random_measure(0, map->tile_width, -1, 1);
    return cld_xy(x, random_measure(0, map->tile_height, 0, 1));
}

static void stride_on_ground(const board *laid, tally *count)
{
    const cld_tilemap *map = &laid->map;
    const cld_move_options options = random_options(map->tile_height);
    cld_rect rect = random_rect(map, 2);
    cld_vec end = cld_tile_move(map, rect, cld_xy(0, SIDE * map->tile_height), NULL).position;
    for (int move = 0; move < 4 && !test_failed(); move++) {
        const cld_vec delta = random_stride(map);
        cld_motion motions[2];
        rect = (cld_rect){end.x, end.y, rect.w, rect.h};
        if (inside_stride(cld_tiles(map), rect, delta, &options, motions)) {
            check_same_motion(&motions[0], &motions[1], delta);
            count->yes += !motions[0].on_wall;
            count->no += motions[0].on_wall;
        }
        end = cld_tile_move(map, rect, delta, &options).position;
    }
}

static void a_stride_has_the_bits_of_the_general_mover(void)
{
    tally count = {0};
    for (int round = 0; round < test_rounds(200) && !test_failed(); round++) {
        board laid;
        lay_board(&laid, round);
        for (int i = 0; i < QUESTIONS; i++)
            stride_on_ground(&laid, &count);
    }
    CHECK(count.yes > 1000 && count.no > 50);
}

/* A collider for each tile. Some are a little off, or one-ways. */
static cld_world *world_of_boxes(const cld_tilemap *map)
{
    cld_world *world = cld_world_create(NULL);
    cld_cell cells[SIDE * SIDE];
    const cld_shape all = cld_rect_shape(cld_bounds(cld_tiles(map)));
    const int count = cld_tile_query(map, all, cells, COUNT(cells));
    for (int i = 0; i < count; i++) {
        cld_def def = {.shape = cld_rect_shape(cld_tile_rect(map, cells[i].column, cells[i].row)),
                       .solid = true};
        def.position.x = random_chance(0.2) ? random_float(-0.5f, 0.5f) * map->tile_width : 0;
        def.position.y = random_chance(0.1) ? random_float(-0.02f, 0.02f) * map->tile_height : 0;
        def.one_way = random_chance(0.05);
        cld_add(world, &def);
    }
    return world;
}

static void stride_on_boxes(const cld_tilemap *map, cld_world *world, tally *count)
{
    const cld_move_options options = random_options(map->tile_height);
    const cld_rect rect = random_rect(map, 2);
    const float left = random_chance(0.5) ? 0 : -rect.w / 2;
    const cld_def def = {.shape = cld_box(left, -rect.h, rect.w, rect.h),
                         .position = {rect.x, rect.y}};
    const cld_id walker = cld_add(world, &def);
    cld_move(world, walker, cld_xy(0, SIDE * map->tile_height), NULL);
    for (int move = 0; move < 4 && !test_failed(); move++) {
        const cld_vec delta = random_stride(map);
        cld_motion motions[2];
        if (inside_stride_on_boxes(world, walker, delta, &options, motions)) {
            check_same_motion(&motions[0], &motions[1], delta);
            CHECK(motions[0].floor.id == motions[1].floor.id);
            CHECK(motions[0].hits[0].id == motions[1].hits[0].id);
            count->yes++;
        }
        cld_move(world, walker, delta, &options);
    }
    cld_remove(world, walker);
}

static void a_stride_on_boxes_has_the_bits_of_the_general_mover(void)
{
    tally count = {0};
    for (int round = 0; round < test_rounds(100) && !test_failed(); round++) {
        board laid;
        lay_board(&laid, round);
        cld_world *world = world_of_boxes(&laid.map);
        for (int i = 0; i < QUESTIONS; i++)
            stride_on_boxes(&laid.map, world, &count);
        cld_world_destroy(world);
    }
    CHECK(count.yes > 500);
}

/* Solids that are far away change no answer, though with many of them a move uses the index. */
static cld_world *world_on_board(const board *laid, const cld_def *walker, int far_solids,
                                 cld_id *id)
{
    cld_world *world = cld_world_create(NULL);
    cld_add(world, &(cld_def){.shape = cld_tiles(&laid->map), .solid = true});
    *id = cld_add(world, walker);
    for (int i = 0; i < far_solids; i++)
        cld_add(world, &(cld_def){.shape = cld_box(1e6f, 1e6f, 1, 1), .solid = true});
    return world;
}

static void walk_in_both_worlds(const board *laid, tally *count)
{
    const cld_tilemap *map = &laid->map;
    const cld_move_options options = random_options(map->tile_height);
    const cld_rect rect = random_rect(map, 2);
    const cld_def walker = {.shape = random_chance(0.7)
                                         ? cld_box(-rect.w / 2, -rect.h, rect.w, rect.h)
                                         : cld_circle(0, 0, rect.w / 2),
                            .position = {rect.x, rect.y},
                            .solid = random_chance(0.2)};
    cld_id id;
    cld_world *direct = world_on_board(laid, &walker, 0, &id);
    cld_world *general = world_on_board(laid, &walker, 20, &id);
    for (int move = 0; move < 12 && !test_failed(); move++) {
        const cld_vec delta = random_stride(map);
        const cld_motion first = cld_move(direct, id, delta, &options);
        const cld_motion second = cld_move(general, id, delta, &options);
        check_same_motion(&first, &second, delta);
        CHECK(first.floor.id == second.floor.id && first.hits[0].id == second.hits[0].id);
        count->yes += first.on_floor;
        count->no += first.hit_count == 0;
    }
    cld_world_destroy(direct);
    cld_world_destroy(general);
}

static void a_move_among_few_solids_has_the_bits_of_one_among_many(void)
{
    tally count = {0};
    for (int round = 0; round < test_rounds(200) && !test_failed(); round++) {
        board laid;
        lay_board(&laid, round);
        for (int i = 0; i < 10; i++)
            walk_in_both_worlds(&laid, &count);
    }
    CHECK(count.yes > 1000 && count.no > 1000);
}

/* On this board the shortest push leads past the end of a face that the circle is in. */
static void a_circles_shallow_push_is_not_held_by_a_face_that_has_ended(void)
{
    tally count = {0};
    ask_on_board(push_out_of_grid, 15323, &count);
    CHECK(count.yes > 0);
}

void direct_paths_tests(void)
{
    RUN(a_ray_at_a_box_has_the_bits_of_the_general_sweep);
    RUN(a_ray_at_a_circle_has_the_bits_of_the_general_sweep);
    RUN(a_ray_in_a_map_has_the_bits_of_the_general_sweep);
    RUN(a_box_or_circle_overlaps_a_grid_where_the_general_test_says_so);
    RUN(a_shallow_push_clears_the_grid_and_is_no_longer_than_the_general_one);
    RUN(a_shallow_push_finds_a_gap_of_just_the_boxs_width);
    RUN(a_solid_only_query_sees_a_map_as_if_its_one_way_tiles_were_empty);
    RUN(a_box_among_tiles_moves_with_the_bits_of_the_general_mover);
    RUN(a_stride_has_the_bits_of_the_general_mover);
    RUN(a_stride_on_boxes_has_the_bits_of_the_general_mover);
    RUN(a_move_among_few_solids_has_the_bits_of_one_among_many);
    RUN(a_circles_shallow_push_is_not_held_by_a_face_that_has_ended);
}

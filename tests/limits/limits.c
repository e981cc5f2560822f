/* Past each limit a call is refused, and short of it nothing hangs. Each test runs in a process
 * of its own, under caps on memory and processor time that only a runaway would reach. */
#define _POSIX_C_SOURCE 200809L

#include "tests/support/test.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

void limits_tests(void);

enum { MOST_SIDE = 32768, MOST_COLLIDERS = 1 << 22, MOST_PAIRS = 1 << 24 };
#define FARTHEST 16777216.0f
#define TOO_FAR 16777218.0f
#define LONG_WAY 1e7f

static struct {
    void (*test)(void);
    rlim_t megabytes, seconds;
} capped;

static void run_in_child(void)
{
    const struct rlimit memory = {capped.megabytes << 20, capped.megabytes << 20};
    const struct rlimit time = {capped.seconds, capped.seconds};
    const struct rlimit no_core = {0, 0};
    if (CHECK(!setrlimit(RLIMIT_AS, &memory) && !setrlimit(RLIMIT_CPU, &time) &&
              !setrlimit(RLIMIT_CORE, &no_core)))
        capped.test();
    CHECK_EQUAL(test_forget_refusals(), 0);
    exit(test_failed());
}

static void run_capped(void)
{
    int status = 0;
    const pid_t child = fork();
    if (child == 0)
        run_in_child();
    if (!CHECK(child > 0 && waitpid(child, &status, 0) == child))
        return;
    const int fatal_signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (CHECK_EQUAL(fatal_signal, 0))
        CHECK_EQUAL(WEXITSTATUS(status), 0);
}

#define RUN_CAPPED(function, most_megabytes, most_seconds)                                         \
    (capped.test = (function), capped.megabytes = (most_megabytes),                                \
     capped.seconds = (most_seconds), test_run(#function, run_capped))

static void *zeroed(size_t count, size_t size)
{
    void *block = calloc(count, size);
    if (!CHECK(block != NULL))
        exit(1);
    return block;
}

/* Empty, but for the cell in its far corner. Pages that are only read take no real memory. */
static cld_tilemap largest_map(float tile_size)
{
    const size_t count = (size_t)MOST_SIDE * MOST_SIDE;
    uint8_t *cells = zeroed(count, 1);
    cells[count - 1] = 1;
    return (cld_tilemap){.cells = cells,
                         .columns = MOST_SIDE,
                         .rows = MOST_SIDE,
                         .tile_width = tile_size,
                         .tile_height = tile_size,
                         .cell_type = CLD_CELL_U8};
}

/* Every row is the same memory, shifted by a cell. */
static cld_tilemap largest_full_map(void)
{
    static uint8_t cells[2 * MOST_SIDE];
    for (int i = 0; i < COUNT(cells); i++)
        cells[i] = 1;
    return (cld_tilemap){.cells = cells,
                         .columns = MOST_SIDE,
                         .rows = MOST_SIDE,
                         .tile_width = 16,
                         .tile_height = 16,
                         .cell_type = CLD_CELL_U8,
                         .row_stride = 1};
}

static cld_mask largest_mask(void)
{
    uint64_t *words = zeroed(CLD_MASK_WORDS(MOST_SIDE, MOST_SIDE), sizeof(uint64_t));
    cld_mask mask;
    CHECK(cld_mask_init(&mask, words, MOST_SIDE, MOST_SIDE, NULL, 0, 0, 0) == CLD_OK);
    return mask;
}

static void count_event(cld_world *world, const cld_event *event, void *count)
{
    (void)world;
    (void)event;
    ++*(int *)count;
}

static cld_world *counting_world(int *events)
{
    cld_world *world = cld_world_create(NULL);
    cld_on_layers(world, 0, 0, CLD_ENTER | CLD_STAY | CLD_LEAVE, count_event, events);
    return world;
}

static cld_id add_ball(cld_world *world, float x, float y)
{
    return cld_add(world, &(cld_def){.shape = cld_circle(0, 0, 1), .position = {x, y}});
}

/* Rows of balls that do not touch, running up from the origin. */
static cld_id add_ball_in_rows(cld_world *world, int place)
{
    const int row = place / 2048;
    return add_ball(world, (float)(4 * (place % 2048)), (float)(-4 * row));
}

static void coordinates_and_sizes_stop_at_the_limit(void)
{
    cld_world *world = cld_world_create(NULL);
    const cld_id id = add_ball(world, 0, 0);
    CHECK(cld_overlap(cld_point(-FARTHEST, 0), cld_box(-FARTHEST, 0, FARTHEST, FARTHEST)));
    CHECK(cld_point(0, -TOO_FAR).kind == CLD_INVALID);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_point", "2^24");
    CHECK(cld_box(-FARTHEST, 0, TOO_FAR, 1).kind == CLD_INVALID);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_box", "2^24");
    CHECK(cld_translate(cld_point(FARTHEST, 0), cld_xy(2, 0)).kind == CLD_INVALID);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_translate", "2^24");
    CHECK(cld_set_position(world, id, cld_xy(TOO_FAR, 0)) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_set_position", "2^24");
    CHECK(cld_move(world, id, cld_xy(0, TOO_FAR), NULL).status == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_move", "2^24");
    CHECK(cld_position(world, id).x == 0 && cld_position(world, id).y == 0);
}

static void maps_and_masks_stop_at_the_limit(void)
{
    cld_tilemap map = largest_full_map();
    uint64_t word = 1;
    cld_mask mask;
    CHECK(cld_tiles(&map).kind == CLD_TILES);
    map.columns++;
    CHECK(cld_tiles(&map).kind == CLD_INVALID);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_tiles", "32768");
    CHECK(cld_mask_init(&mask, &word, 1, MOST_SIDE + 1, NULL, 0, 0, 0) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_mask_init", "32768");
    CHECK(word == 1);
}

static void room_past_the_limits_is_refused_before_it_is_taken(void)
{
    CHECK(!cld_world_create(&(cld_config){.colliders = MOST_COLLIDERS + 1}));
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_world_create", "past a limit");
    CHECK(!cld_world_create(&(cld_config){.pairs = MOST_PAIRS + 1}));
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_world_create", "past a limit");
}

static void a_full_world_steps_and_refuses_one_more(void)
{
    int events = 0;
    cld_world *world = counting_world(&events);
    cld_id last = 0;
    for (int i = 0; i < MOST_COLLIDERS; i++)
        last = add_ball_in_rows(world, i);
    CHECK(add_ball(world, 1, 0) == 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_add", "2^22");
    CHECK_EQUAL(cld_all(world, NULL, 0), MOST_COLLIDERS);
    CHECK(cld_remove(world, last) == CLD_OK && add_ball(world, 1, 0) != 0);
    CHECK(cld_step(world, 1) == CLD_OK);
    CHECK_EQUAL(events, 1);
}

static void save_and_load(cld_world *world)
{
    const size_t size = cld_world_save(world, NULL, 0, NULL, 0);
    void *bytes = zeroed(size, 1);
    CHECK(cld_world_save(world, NULL, 0, bytes, size) == size);
    CHECK(cld_world_load(world, NULL, 0, bytes, size) == CLD_OK);
    free(bytes);
}

static void a_full_world_is_saved_and_loaded(void)
{
    int events = 0;
    cld_world *world = counting_world(&events);
    cld_id last = 0;
    for (int i = 0; i < MOST_COLLIDERS; i++)
        last = add_ball_in_rows(world, i);
    save_and_load(world);
    CHECK_EQUAL(cld_all(world, NULL, 0), MOST_COLLIDERS);
    CHECK(cld_remove(world, last) == CLD_OK && add_ball(world, 1, 0) != 0);
    CHECK(cld_step(world, 1) == CLD_OK);
    CHECK_EQUAL(events, 1);
}

/* Each of these is a list, which a careless loader would walk once for each of its members. */
static void long_lists_of_parts_grips_and_spare_slots_load_in_one_pass(void)
{
    enum { EACH = 200000 };
    static cld_id spare[EACH];
    cld_world *world = cld_world_create(NULL);
    const cld_id deck = cld_add(world, &(cld_def){.shape = cld_box(0, 0, 8, 8), .solid = true});
    for (int i = 0; i < EACH; i++) {
        const cld_shape dot = cld_circle((float)(4 * i), 20, 1);
        cld_add(world, &(cld_def){.shape = dot, .parent = deck});
        cld_set_carrier(world, cld_add(world, &(cld_def){.shape = dot, .rider = true}), deck);
        spare[i] = cld_add(world, &(cld_def){.shape = dot});
    }
    for (int i = 0; i < EACH; i++)
        cld_remove(world, spare[i]);
    save_and_load(world);
    CHECK(cld_remove(world, deck) == CLD_OK);
    CHECK_EQUAL(cld_all(world, NULL, 0), EACH);
}

static void a_step_with_too_many_pairs_is_refused_until_they_part(void)
{
    static cld_id ids[10000];
    int events = 0;
    cld_world *world = counting_world(&events);
    for (int i = 0; i < COUNT(ids); i++)
        ids[i] = add_ball(world, 5, 5);
    CHECK(cld_step(world, 1) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_step", "pairs");
    CHECK_EQUAL(events, 0);
    for (int i = 100; i < COUNT(ids); i++)
        cld_set_position(world, ids[i], cld_xy((float)(4 * i), 0));
    CHECK(cld_step(world, 1) == CLD_OK);
    CHECK_EQUAL(2 * events, 100 * 99);
}

static void count_pair(cld_phase phase, uint32_t a, uint32_t b, void *enters)
{
    *(int *)enters += phase == CLD_ENTER && a < b;
}

static void a_full_pair_table_flushes_and_refuses_one_more(void)
{
    cld_pairs *pairs = cld_pairs_create(NULL);
    int enters = 0;
    for (uint32_t i = 0; i < MOST_PAIRS; i++)
        cld_pairs_add(pairs, i % 4096, 4096 + i / 4096);
    CHECK(cld_pairs_add(pairs, 0, 1) == CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_pairs_add", "pairs");
    CHECK(cld_pairs_flush(pairs, count_pair, &enters) == CLD_OK);
    CHECK_EQUAL(enters, MOST_PAIRS);
}

static void long_rays_and_moves_cost_only_the_cells_on_their_path(void)
{
    const cld_tilemap map = largest_map(128);
    const cld_vec way = {LONG_WAY, LONG_WAY};
    const float corner = 128.0f * (MOST_SIDE - 1);
    const cld_move_options stop = {.response = CLD_STOP};
    cld_hit hit;
    CHECK(cld_ray(cld_xy(0, 0), way, cld_tiles(&map), &hit) && hit.row == MOST_SIDE - 1);
    CHECK(cld_sweep(cld_circle(0, 0, 200), way, cld_tiles(&map), &hit));
    CHECK(!cld_ray(cld_xy(-LONG_WAY, 5), cld_xy(LONG_WAY, 1e6f), cld_tiles(&map), NULL));
    const cld_motion motion = cld_tile_move(&map, (cld_rect){0, 0, 256, 256}, way, &stop);
    CHECK_NEAR(motion.position.y, corner - 256, 1);
}

static void long_rays_and_moves_cross_the_largest_mask(void)
{
    cld_mask mask = largest_mask();
    const cld_vec way = {LONG_WAY, LONG_WAY};
    cld_hit hit;
    cld_mask_set(&mask, MOST_SIDE - 1, MOST_SIDE - 1, true);
    const cld_shape pixels = cld_pixels(&mask, 0, 0, 1);
    CHECK(cld_ray(cld_xy(0, 0), way, pixels, &hit) && hit.column == MOST_SIDE - 1);
    CHECK(cld_sweep(cld_box(0, 0, 8, 8), way, pixels, &hit) && hit.row == MOST_SIDE - 1);
}

static void long_rays_moves_and_trails_cross_a_world_of_small_things(void)
{
    int events = 0;
    cld_world *world = counting_world(&events);
    const cld_vec way = {LONG_WAY, LONG_WAY};
    const cld_shape ball = cld_circle(0, 0, 512);
    const cld_id wall = cld_add(world, &(cld_def){.shape = ball, .position = way, .solid = true});
    const cld_id mover = cld_add(world, &(cld_def){.shape = ball, .fast = true});
    const cld_filter others = {.skip = mover};
    cld_hit hit;
    for (int i = 0; i < 10000; i++)
        add_ball_in_rows(world, 2048 * 200 + i);
    cld_step(world, 1);
    for (int i = 0; i < 100; i++) {
        CHECK(cld_world_ray(world, cld_xy(0, 0), way, &others, &hit) && hit.id == wall);
        CHECK(cld_try_move(world, mover, way, NULL).hit_count > 0);
    }
    cld_set_position(world, mover, cld_xy(LONG_WAY + 5000, LONG_WAY + 5000));
    cld_step(world, 1);
    CHECK_EQUAL(events, 1);
}

static void a_huge_reach_costs_only_the_way_out(void)
{
    const cld_tilemap map = largest_full_map();
    const cld_motion motion = cld_tile_resolve(&map, (cld_rect){100, 200000, 8, 8}, FARTHEST);
    CHECK(!motion.stuck && motion.position.x == -8 && motion.position.y == 200000);
}

static void a_huge_reach_finds_the_way_out_of_the_largest_map(void)
{
    const cld_tilemap map = largest_full_map();
    const cld_motion motion = cld_tile_resolve(&map, (cld_rect){262000, 262100, 8, 8}, FARTHEST);
    CHECK(!motion.stuck && motion.position.x == -8 && motion.position.y == 262100);
}

static void a_collider_with_a_huge_reach_pays_only_for_its_way_out(void)
{
    const cld_tilemap map = largest_full_map();
    cld_world *world = cld_world_create(NULL);
    cld_add(world, &(cld_def){.shape = cld_tiles(&map), .solid = true});
    const cld_motion motion = cld_resolve(world, add_ball(world, 100, 200000), FARTHEST);
    CHECK(!motion.stuck && motion.position.x < 0 && motion.position.y == 200000);
}

static void a_box_covers_the_largest_empty_map(void)
{
    const cld_tilemap map = largest_map(16);
    const cld_rect cover = {-1, -1, 16.0f * MOST_SIDE + 2, 16.0f * MOST_SIDE + 2};
    const cld_shape box = cld_box(cover.x, cover.y, cover.w, cover.h);
    const cld_range range = cld_tile_range(&map, cover);
    CHECK(range.x1 == 0 && range.y1 == 0 && range.x2 == MOST_SIDE && range.y2 == MOST_SIDE);
    CHECK(cld_overlap(box, cld_tiles(&map)));
    CHECK_EQUAL(cld_tile_query(&map, box, NULL, 0), 1);
}

static void a_box_covers_the_largest_full_map(void)
{
    const cld_tilemap map = largest_full_map();
    const cld_rect cover = {-1, -2, 16.0f * MOST_SIDE + 4, 16.0f * MOST_SIDE + 4};
    const cld_shape box = cld_box(cover.x, cover.y, cover.w, cover.h);
    cld_cell cells[4];
    cld_contact contact;
    CHECK(cld_overlap(box, cld_tiles(&map)));
    CHECK_EQUAL(cld_tile_query(&map, box, cells, COUNT(cells)), COUNT(cells));
    CHECK(cld_collide(box, cld_tiles(&map), &contact) && contact.depth >= 16.0f * MOST_SIDE);
    CHECK(cld_tile_move(&map, cover, cld_xy(1, 1), NULL).stuck);
}

static void the_largest_mask_is_filled_and_compared(void)
{
    cld_mask mask = largest_mask();
    cld_mask other = largest_mask();
    CHECK(cld_mask_fill(&mask, cld_circle(0, 0, FARTHEST), true) == CLD_OK);
    CHECK(!cld_overlap(cld_pixels(&mask, 0, 0, 1), cld_pixels(&other, 0.5f, 0.5f, 1)));
    cld_mask_set(&other, MOST_SIDE - 1, MOST_SIDE - 1, true);
    CHECK(cld_overlap(cld_pixels(&mask, 0, 0, 1), cld_pixels(&other, 0.5f, 0.5f, 1)));
}

static void a_million_removals_and_adds_need_no_step(void)
{
    static cld_id ids[1000];
    int events = 0;
    cld_world *world = counting_world(&events);
    for (int i = 0; i < COUNT(ids); i++)
        ids[i] = add_ball_in_rows(world, i / 2);
    cld_step(world, 1);
    const cld_id first = ids[0];
    for (int round = 0; round < 1000000; round++) {
        const int i = round % COUNT(ids);
        cld_remove(world, ids[i]);
        ids[i] = add_ball_in_rows(world, i / 2);
        cld_on(world, ids[i], CLD_STAY, count_event, &events);
    }
    CHECK(!cld_alive(world, first));
    CHECK_EQUAL(cld_world_overlap(world, cld_point(4, 0), NULL, NULL, 0), 2);
    cld_step(world, 1);
    /* Each pair entered and left, and then the last of its successors entered. */
    const int pairs = COUNT(ids) / 2;
    CHECK_EQUAL(events, 3 * pairs);
}

void limits_tests(void)
{
    RUN_CAPPED(coordinates_and_sizes_stop_at_the_limit, 32, 1);
    RUN_CAPPED(maps_and_masks_stop_at_the_limit, 32, 1);
    RUN_CAPPED(room_past_the_limits_is_refused_before_it_is_taken, 32, 1);
    RUN_CAPPED(a_full_world_steps_and_refuses_one_more, 3072, 60);
    RUN_CAPPED(a_full_world_is_saved_and_loaded, 3584, 60);
    RUN_CAPPED(long_lists_of_parts_grips_and_spare_slots_load_in_one_pass, 640, 10);
    RUN_CAPPED(a_step_with_too_many_pairs_is_refused_until_they_part, 1536, 20);
    RUN_CAPPED(a_full_pair_table_flushes_and_refuses_one_more, 1024, 20);
    RUN_CAPPED(long_rays_and_moves_cost_only_the_cells_on_their_path, 1100, 5);
    RUN_CAPPED(long_rays_and_moves_cross_the_largest_mask, 200, 5);
    RUN_CAPPED(long_rays_moves_and_trails_cross_a_world_of_small_things, 64, 5);
    RUN_CAPPED(a_huge_reach_costs_only_the_way_out, 32, 2);
    RUN_CAPPED(a_huge_reach_finds_the_way_out_of_the_largest_map, 32, 30);
    RUN_CAPPED(a_collider_with_a_huge_reach_pays_only_for_its_way_out, 32, 2);
    RUN_CAPPED(a_box_covers_the_largest_empty_map, 1100, 60);
    RUN_CAPPED(a_box_covers_the_largest_full_map, 32, 60);
    RUN_CAPPED(the_largest_mask_is_filled_and_compared, 320, 60);
    RUN_CAPPED(a_million_removals_and_adds_need_no_step, 32, 10);
}

/* cld_separate on designed crowds. The model checks its pushes on random ones. */
#include "checked_heap.h"
#include "transcript.h"

#include <math.h>

enum { MOST = 300 };

typedef struct crowd {
    cld_world *world;
    cld_id ids[MOST];
    int count;
} crowd;

static void join(crowd *all, cld_shape shape, float x, float y)
{
    all->ids[all->count++] =
        add_named(all->world, 'A', (cld_def){.shape = shape, .position = {x, y}});
}

static void add_wall(cld_world *world, float x, float y, float w, float h)
{
    add_named(world, 'W', (cld_def){.shape = cld_box(x, y, w, h), .solid = true});
}

static bool is_at(const cld_world *world, cld_id id, float x, float y)
{
    return cld_position(world, id).x == x && cld_position(world, id).y == y;
}

static float deepest_overlap(const crowd *all)
{
    float deepest = 0;
    for (int a = 0; a < all->count; a++) {
        for (int b = 0; b < a; b++) {
            cld_contact contact;
            if (cld_collide(cld_placed_shape(all->world, all->ids[a]),
                            cld_placed_shape(all->world, all->ids[b]), &contact))
                deepest = fmaxf(deepest, contact.depth);
        }
    }
    return deepest;
}

/* Pressure passes from neighbour to neighbour, so the calls that it takes grow with the crowd. */
static void check_comes_apart(const crowd *all)
{
    for (int member = 0; member < all->count && deepest_overlap(all) > 0.1f; member++)
        for (int call = 0; call < 25; call++)
            CHECK_OK(cld_separate(all->world, 0, 0.5f));
    CHECK_NEAR(deepest_overlap(all), 0, 0.1);
}

static void check_out_of_walls(const crowd *all)
{
    const cld_filter walls = {.solid_only = true};
    for (int i = 0; i < all->count; i++) {
        const cld_shape shape = cld_placed_shape(all->world, all->ids[i]);
        CHECK_EQUAL(cld_world_overlap(all->world, shape, &walls, NULL, 0), 0);
    }
}

static void two_part_by_strength_of_their_depth_half_each_and_no_listener_hears(void)
{
    const cld_shape shapes[] = {cld_circle(0, 0, 8), cld_box(-8, -8, 16, 16),
                                cld_capsule(0, -4, 0, 4, 8)};
    for (int i = 0; i < 3 * COUNT(shapes); i++) {
        crowd pair = {.world = open_transcribed_world()};
        const float strength = (float)(i % 3) / 2;
        join(&pair, shapes[i / 3], 0, 0);
        join(&pair, shapes[i / 3], 12, 0);
        transcribe(pair.world, pair.ids[0]);
        CHECK_OK(cld_separate(pair.world, 0, strength));
        CHECK(is_at(pair.world, pair.ids[0], -2 * strength, 0));
        CHECK(is_at(pair.world, pair.ids[1], 12 + 2 * strength, 0));
        CHECK_HEARD("");
        close_transcribed_world(pair.world);
    }
}

static void a_push_slides_along_a_wall(void)
{
    crowd pair = {.world = cld_world_create(NULL)};
    add_wall(pair.world, -20, -100, 10, 200);
    join(&pair, cld_circle(0, 0, 10), 0, 0);
    join(&pair, cld_circle(0, 0, 10), 6, 8);
    CHECK_OK(cld_separate(pair.world, 0, 1));
    CHECK(is_at(pair.world, pair.ids[0], 0, -4) && is_at(pair.world, pair.ids[1], 9, 12));
    close_transcribed_world(pair.world);
}

static void colliders_on_one_spot_come_apart(void)
{
    static const int counts[] = {2, 3, 20, 150};
    const cld_shape shapes[] = {cld_circle(0, 0, 5), cld_box(0, 0, 10, 10),
                                cld_capsule(0, -2, 0, 2, 3)};
    for (int i = 0; i < COUNT(counts) * COUNT(shapes); i++) {
        crowd heap = {.world = cld_world_create(NULL)};
        while (heap.count < counts[i % COUNT(counts)])
            join(&heap, shapes[i / COUNT(counts)], 100, -40);
        check_comes_apart(&heap);
        close_transcribed_world(heap.world);
    }
}

/* Twelve of width 10 between ends that are 80 apart: only some leaving the row can part them. */
static void check_row_buckles(cld_shape shape, bool upright, float side)
{
    crowd row = {.world = cld_world_create(NULL)};
    const cld_rect walls[] = {{-10, -99, 10, 198}, {80, -99, 10, 198}, {0, side * 10 - 5, 80, 10}};
    for (int i = 0; i < COUNT(walls); i++) {
        const cld_rect wall = walls[i];
        if (upright)
            add_wall(row.world, wall.y, wall.x, wall.h, wall.w);
        else
            add_wall(row.world, wall.x, wall.y, wall.w, wall.h);
    }
    for (int i = 0; i < 12; i++) {
        const float along = 5 + (float)i * 70 / 11;
        join(&row, shape, upright ? 0 : along, upright ? along : 0);
    }
    check_comes_apart(&row);
    check_out_of_walls(&row);
    close_transcribed_world(row.world);
}

static void a_row_of_circles_squeezed_along_a_wall_or_in_the_open_buckles(void)
{
    static const float sides[] = {1, -1, 9};
    for (int i = 0; i < 2 * COUNT(sides); i++)
        check_row_buckles(cld_circle(0, 0, 5), i % 2, sides[i / 2]);
}

static void a_row_of_boxes_squeezed_along_a_wall_or_in_the_open_buckles(void)
{
    static const float sides[] = {1, -1, 9};
    for (int i = 0; i < 2 * COUNT(sides); i++)
        check_row_buckles(cld_box(-5, -5, 10, 10), i % 2, sides[i / 2]);
}

static float separate_and_measure(const crowd *all)
{
    cld_vec before[MOST];
    float furthest = 0;
    for (int i = 0; i < all->count; i++)
        before[i] = cld_position(all->world, all->ids[i]);
    CHECK_OK(cld_separate(all->world, 0, 0.5f));
    for (int i = 0; i < all->count; i++) {
        const cld_vec moved = cld_minus(cld_position(all->world, all->ids[i]), before[i]);
        furthest = fmaxf(furthest, hypotf(moved.x, moved.y));
    }
    return furthest;
}

static void a_crowd_too_large_for_its_room_stays_in_it_and_comes_to_rest(void)
{
    crowd packed = {.world = cld_world_create(NULL)};
    add_wall(packed.world, -1, -1, 112, 1);
    add_wall(packed.world, -1, 110, 112, 1);
    add_wall(packed.world, -1, 0, 1, 110);
    add_wall(packed.world, 110, 0, 1, 110);
    while (packed.count < 150) {
        const float x = random_float(5, 105);
        join(&packed, cld_circle(0, 0, 5), x, random_float(5, 105));
    }
    int frames = 0;
    while (frames < 3000 && separate_and_measure(&packed) > 0.001f)
        frames++;
    CHECK(frames > 10 && frames < 3000);
    check_out_of_walls(&packed);
    close_transcribed_world(packed.world);
}

static void a_fast_collider_meets_what_it_is_pushed_through(void)
{
    cld_world *world = open_transcribed_world();
    const cld_def def = {.shape = cld_circle(0, 0, 1), .position = {2, 0}, .fast = true};
    transcribe(world, add_named(world, 'F', def));
    add_named(world, 'B', (cld_def){.shape = cld_circle(0, 0, 30), .meets = CLD_NO_LAYER});
    add_named(world, 'S', (cld_def){.shape = cld_box(8, -5, 1, 10), .layers = 1});
    step_world(world);
    CHECK_OK(cld_separate(world, CLD_DEFAULT_LAYER, 1));
    step_world(world);
    CHECK_HEARD("enter:FS");
    close_transcribed_world(world);
}

static void a_refused_separation_moves_nothing(void)
{
    static const float strengths[] = {-0.1f, 1.1f, NAN, INFINITY};
    checked_heap heap = {0};
    crowd pair = {.world = cld_world_create(&(cld_config){.allocator = checked_allocator(&heap)})};
    join(&pair, cld_circle(0, 0, 8), 0, 0);
    join(&pair, cld_circle(0, 0, 8), 12, 0);
    for (int i = 0; i < COUNT(strengths); i++) {
        CHECK_EQUAL(cld_separate(pair.world, 0, strengths[i]), CLD_BAD_ARGUMENT);
        CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_separate", "strength");
    }
    CHECK_EQUAL(cld_separate(NULL, 0, 1), CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_separate", "NULL");
    heap.exhausted = true;
    CHECK_EQUAL(cld_separate(pair.world, 0, 1), CLD_NO_MEMORY);
    CHECK_REFUSED(CLD_NO_MEMORY, "cld_separate", "memory");
    CHECK(is_at(pair.world, pair.ids[0], 0, 0) && is_at(pair.world, pair.ids[1], 12, 0));
    close_transcribed_world(pair.world);
}

static void nothing_is_pushed_past_the_limit_of_coordinates(void)
{
    const float limit = 16777216;
    crowd pair = {.world = cld_world_create(NULL)};
    join(&pair, cld_circle(0, 0, 64), limit - 64, 0);
    join(&pair, cld_circle(0, 0, 512), limit - 512 - 32, 0);
    CHECK_OK(cld_separate(pair.world, 0, 1));
    CHECK(cld_position(pair.world, pair.ids[0]).x <= limit);
    CHECK(is_at(pair.world, pair.ids[1], limit - 512 - 32 - 48, 0));
    close_transcribed_world(pair.world);
}

static void a_crowd_on_no_layer_is_empty(void)
{
    crowd pair = {.world = cld_world_create(NULL)};
    join(&pair, cld_circle(0, 0, 5), 0, 0);
    join(&pair, cld_circle(0, 0, 5), 3, 4);
    CHECK_OK(cld_separate(pair.world, CLD_NO_LAYER, 1));
    CHECK(is_at(pair.world, pair.ids[0], 0, 0) && is_at(pair.world, pair.ids[1], 3, 4));
    close_transcribed_world(pair.world);
}

static void specks_that_are_smaller_than_an_ulp_stay_near_their_place(void)
{
    crowd pair = {.world = cld_world_create(NULL)};
    join(&pair, cld_circle(0, 0, 0.003f), 1e5f, 1e5f);
    join(&pair, cld_circle(0, 0, 0.003f), 1e5f, 1e5f);
    CHECK_OK(cld_separate(pair.world, 0, 1));
    for (int i = 0; i < pair.count; i++) {
        CHECK_NEAR(cld_position(pair.world, pair.ids[i]).x, 1e5, ulp_at(1e5));
        CHECK_NEAR(cld_position(pair.world, pair.ids[i]).y, 1e5, ulp_at(1e5));
    }
    close_transcribed_world(pair.world);
}

void separate_tests(void)
{
    RUN(a_crowd_on_no_layer_is_empty);
    RUN(specks_that_are_smaller_than_an_ulp_stay_near_their_place);
    RUN(two_part_by_strength_of_their_depth_half_each_and_no_listener_hears);
    RUN(a_push_slides_along_a_wall);
    RUN(colliders_on_one_spot_come_apart);
    RUN(a_row_of_circles_squeezed_along_a_wall_or_in_the_open_buckles);
    RUN(a_row_of_boxes_squeezed_along_a_wall_or_in_the_open_buckles);
    RUN(a_crowd_too_large_for_its_room_stays_in_it_and_comes_to_rest);
    RUN(a_fast_collider_meets_what_it_is_pushed_through);
    RUN(a_refused_separation_moves_nothing);
    RUN(nothing_is_pushed_past_the_limit_of_coordinates);
}

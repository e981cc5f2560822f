/* Many moving circles, each of which knows from its events whether it overlaps another. */
#include "../../support/game.h"
#include "../page.h"
#include "../screen.h"

enum { WIDTH = 1280, HEIGHT = 704, RADIUS = 3, MOST = 20000 };

static cld_world *world;
static int count, pairs;
static uint32_t seed;

static cld_id ids[MOST];
static cld_vec places[MOST], velocities[MOST];
static int overlaps[MOST];

/* From 0 to 1, by a linear congruential generator. */
static float random_share(void)
{
    seed = seed * 1664525u + 1013904223u;
    return (float)(seed >> 8) / (1 << 24);
}

static float random_between(float low, float high)
{
    return low + (high - low) * random_share();
}

static void count_overlap(cld_world *in, const cld_event *event, void *context)
{
    (void)in;
    (void)context;
    const int change = event->phase == CLD_ENTER ? 1 : -1;
    *(int *)event->self_user += change;
    *(int *)event->other_user += change;
    pairs += change;
}

EXPORT void swarm_start(void)
{
    cld_world_destroy(world);
    world = cld_world_create(NULL);
    count = pairs = 0;
    seed = 1;
    cld_on_layers(world, 0, 0, CLD_ENTER | CLD_LEAVE, count_overlap, NULL);
}

static void add_circle(int i)
{
    places[i].x = random_between(RADIUS, WIDTH - RADIUS);
    places[i].y = random_between(RADIUS, HEIGHT - RADIUS);
    velocities[i].x = random_between(-1, 1);
    velocities[i].y = random_between(-1, 1);
    overlaps[i] = 0;
    const cld_def circle = {
        .shape = cld_circle(0, 0, RADIUS), .position = places[i], .user = &overlaps[i]};
    ids[i] = cld_add(world, &circle);
}

EXPORT void swarm_resize(int wanted)
{
    while (count < wanted && count < MOST)
        add_circle(count++);
    while (count > wanted)
        cld_remove(world, ids[--count]);
}

static void drift(float *place, float *velocity, float size)
{
    if (*place + *velocity < RADIUS || *place + *velocity > size - RADIUS)
        *velocity = -*velocity;
    *place += *velocity;
}

EXPORT void swarm_move(void)
{
    for (int i = 0; i < count; i++) {
        drift(&places[i].x, &velocities[i].x, WIDTH);
        drift(&places[i].y, &velocities[i].y, HEIGHT);
    }
}

/* The page times this call. */
EXPORT void swarm_step(void)
{
    cld_set_positions(world, ids, &places[0].x, &places[0].y, sizeof places[0], count);
    cld_step(world, FRAME_SECONDS);
}

EXPORT int swarm_pairs(void)
{
    return pairs;
}

/* canvas_fill would ask the library about each dot, and take far longer than the step. */
static void stamp(const canvas *picture, cld_vec centre, char dot)
{
    for (int y = 1 - RADIUS; y < RADIUS; y++)
        for (int x = 1 - RADIUS; x < RADIUS; x++)
            if (x * x + y * y < RADIUS * RADIUS - 1)
                picture->dots[((int)centre.y + y) * WIDTH + (int)centre.x + x] = dot;
}

EXPORT void swarm_draw(void)
{
    canvas *picture = screen_canvas(WIDTH, HEIGHT);
    canvas_begin(picture, (cld_rect){0, 0, WIDTH, HEIGHT});
    for (int i = 0; i < count; i++)
        stamp(picture, places[i], overlaps[i] > 0 ? 'X' : '~');
    screen_show(picture);
}

/* Prints the most stack that each kind of call took over the scripted game's shapes. It fills
 * the free stack with a pattern, makes the call, and looks for the lowest word that changed. */
#include "tests/determinism/arena.h"
#include "tests/determinism/backdrop.h"

int putchar(int character);

enum { ROUNDS = 400, PAINTED_WORDS = 16384, OWN_WORDS = 32, PAINT = 0x5AC3A53C };

/* Static, so that the calls' arguments add little to the figures. */
static backdrop scenery;
static cld_world *world;
static cld_shape a, b, body, other_body;
static cld_rect rect;
static cld_vec start, delta;
static cld_move_options options;
static cld_id rider, platform, obstacle;
static cld_contact contact;
static cld_hit hits[4];
static cld_motion motion;

static void convex_overlap(void)
{
    cld_overlap(body, other_body);
}

static void convex_collide(void)
{
    cld_collide(body, other_body, &contact);
}

static void manifold(void)
{
    cld_manifold(body, other_body, NULL);
}

static void convex_ray(void)
{
    cld_ray(start, delta, other_body, hits);
}

static void overlap(void)
{
    cld_overlap(a, b);
}

static void collide(void)
{
    cld_collide(a, b, &contact);
}

static void sweep(void)
{
    cld_sweep(body, delta, b, hits);
}

static void tile_move(void)
{
    motion = cld_tile_move(&scenery.level, rect, delta, &options);
}

static void world_sweep(void)
{
    cld_world_sweep_all(world, body, delta, NULL, hits, 4);
}

static void move(void)
{
    motion = cld_move(world, rider, delta, &options);
}

static void move_platform(void)
{
    cld_move_platform(world, platform, delta, &options, NULL, 0);
}

static void step(void)
{
    cld_step(world, 1);
}

static void take_contact(cld_world *from, const cld_event *event, void *context)
{
    cld_event_contact(from, event, context);
}

static void build_world(void)
{
    const cld_shape plank = cld_box(-9, -2, 18, 4);
    const cld_allocator allocator = arena_allocator();
    backdrop_build(&scenery, &allocator);
    world = cld_world_create(&(cld_config){.allocator = allocator});
    cld_add(world, &(cld_def){.shape = cld_tiles(&scenery.level), .solid = true});
    obstacle = cld_add(world, &(cld_def){.shape = plank, .solid = true});
    platform = cld_add(world, &(cld_def){.shape = plank, .solid = true});
    rider = cld_add(world, &(cld_def){.shape = plank, .rider = true, .fast = true});
    cld_on_layers(world, 0, 0, CLD_ENTER | CLD_STAY, take_contact, &contact);
}

static void arrange(int round)
{
    const cld_vec place = draw_place(&scenery);
    a = draw_shape(&scenery, (cld_kind)(CLD_POINT + round % CLD_REGION));
    b = draw_shape(&scenery, (cld_kind)(CLD_POINT + round / CLD_REGION % CLD_REGION));
    body = draw_convex(&scenery);
    other_body = draw_convex(&scenery);
    start = draw_vec(&scenery, 12);
    rect = draw_rect(&scenery);
    delta = draw_vec(&scenery, 30);
    options = draw_options(&scenery);
    cld_set_shape(world, obstacle, b);
    cld_set_shape(world, rider, body);
    cld_set_position(world, obstacle, place);
    cld_set_position(world, rider, cld_plus(place, draw_vec(&scenery, 20)));
    cld_set_position(world, platform, cld_plus(place, draw_vec(&scenery, 20)));
}

__attribute__((noinline)) static int stack_taken_by(void (*call)(void))
{
    const volatile uint32_t *top = __builtin_frame_address(0);
    volatile uint32_t *bottom = (volatile uint32_t *)top - PAINTED_WORDS;
    int words = PAINTED_WORDS;
    for (int i = 0; i < PAINTED_WORDS - OWN_WORDS; i++)
        bottom[i] = PAINT;
    call();
    while (top[-words] == PAINT)
        words--;
    return words * (int)sizeof *top;
}

static void print_row(const char *name, int bytes)
{
    for (int unit = 10000; unit > 0; unit /= 10)
        putchar(bytes < unit ? ' ' : '0' + bytes / unit % 10);
    putchar(' ');
    while (*name)
        putchar(*name++);
    putchar('\n');
}

int main(void)
{
    static const struct {
        const char *name;
        void (*call)(void);
    } rows[] = {
        {"cld_overlap, convex", convex_overlap},
        {"cld_collide, convex", convex_collide},
        {"cld_manifold", manifold},
        {"cld_ray, convex", convex_ray},
        {"cld_overlap", overlap},
        {"cld_collide", collide},
        {"cld_sweep", sweep},
        {"cld_tile_move", tile_move},
        {"cld_world_sweep_all", world_sweep},
        {"cld_move", move},
        {"cld_move_platform", move_platform},
        {"cld_step, with cld_event_contact in a listener", step},
    };
    bool ran_off_the_paint = false;
    build_world();
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        int most = 0;
        for (int round = 0; round < ROUNDS; round++) {
            arrange(round);
            const int bytes = stack_taken_by(rows[row].call);
            most = bytes > most ? bytes : most;
        }
        print_row(rows[row].name, most);
        ran_off_the_paint |= most == PAINTED_WORDS * (int)sizeof(uint32_t);
    }
    return ran_off_the_paint;
}

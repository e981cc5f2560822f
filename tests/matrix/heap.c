#include "heap.h"

#include <math.h>
#include <string.h>

/* Whole numbers make exact ties, and the others make rounding. */
static float draw(bool whole, float low, float high)
{
    const float value = random_float(low, high);
    return whole ? roundf(value) : value;
}

static void add_solid_actor(heap_design *design, cld_shape shape, float x, float y, float angle)
{
    design->defs[design->count++] =
        (cld_def){.shape = shape, .position = {x, y}, .angle = angle, .solid = true};
}

/* Square on, or tilted to make a wedge of any angle. */
static float random_tilt(void)
{
    return random_chance(0.4) ? 0 : random_float(-0.8f, 0.8f);
}

/* A ball or a block, which reaches no further than 24 from its position. */
static void add_head(heap_design *design, float x, float y)
{
    const cld_shape shape = random_chance(0.3) ? cld_circle(0, 0, 20) : cld_box(-16, -16, 32, 32);
    add_solid_actor(design, shape, x, y, random_tilt());
}

static void add_platforms(heap_design *design, bool whole)
{
    const cld_shape deck = cld_box(-90, 0, 180, 8);
    const float speed = draw(whole, 0.6f, 3);
    switch (design->kind) {
    case HEAP_LIFT:
        add_solid_actor(design, deck, 0, 0, 0);
        design->velocities[0].y = -speed;
        break;
    case HEAP_SEESAW:
        add_solid_actor(design, deck, 0, 0, 0);
        design->spin = random_float(-0.02f, 0.02f);
        break;
    case HEAP_RAM:
        add_head(design, -64, -draw(whole, 8, 36));
        design->velocities[0].x = speed;
        break;
    case HEAP_PRESS:
        add_head(design, draw(whole, -20, 20), 0);
        design->velocities[0].y = speed;
        design->spin = random_chance(0.3) ? random_float(-0.03f, 0.03f) : 0;
        break;
    default:
        for (int i = 0; i < 2; i++) {
            add_solid_actor(design, cld_box(0, 0, 90, 8), (float)(i - 1) * 90, 0, 0);
            design->velocities[i].x = draw(whole, 0, 1) * (i ? 1.0f : 0.25f);
            design->velocities[i].y = draw(whole, -1, 1) / 4;
        }
        design->velocities[1].x += design->velocities[0].x;
    }
    design->platform_count = design->count;
}

static void add_fixed_solids(heap_design *design, bool whole)
{
    if (design->kind == HEAP_LIFT)
        add_head(design, draw(whole, -20, 20), 0);
    if (design->kind == HEAP_RAM)
        add_head(design, 64, -draw(whole, 8, 24));
    if (design->kind == HEAP_RAM || design->kind == HEAP_PRESS)
        add_solid_actor(design, cld_box(-300, 0, 600, 8), 0, 0, 0);
    design->first_rider = design->count;
}

static cld_shape random_rider_shape(const heap_design *design, bool whole)
{
    const float width = draw(whole, 8, 20);
    if (random_chance(0.75))
        return cld_box(-width / 2, 0, width, draw(whole, 8, 20));
    return random_chance(0.5) ? cld_circle(0, 0, width / 2) : cld_polygon(&design->hexagon);
}

/* The last ones may walk, and may not be solid, so that they are on top. */
static void add_riders(heap_design *design, bool whole)
{
    const int count = random_chance(0.5) ? HEAP_MOST_RIDERS : random_int(1, HEAP_MOST_RIDERS);
    for (int i = 0; i < count; i++) {
        const bool walks = i >= count - 2 && random_chance(0.5);
        cld_def *def = &design->defs[design->count];
        *def = (cld_def){.shape = random_rider_shape(design, whole), .rider = true};
        def->position = cld_xy(draw(whole, -28, 28), -300);
        def->solid = !walks || (i == count - 2 && random_chance(0.5));
        def->fast = random_chance(0.2);
        design->paces[design->count++] = walks ? draw(whole, -2, 2) : 0;
    }
}

/* Drops each rider on those before it, and then puts the roof or the press just over the heap. */
static void pile_up(heap_design *design)
{
    const int overhead = design->kind == HEAP_LIFT ? 1 : design->kind == HEAP_PRESS ? 0 : -1;
    cld_world *world = cld_world_create(NULL);
    cld_hit touch;
    for (int i = 0; i < design->count; i++) {
        const cld_id id = i == overhead ? 0 : cld_add(world, &design->defs[i]);
        if (i >= design->first_rider)
            design->defs[i].position = cld_move(world, id, cld_xy(0, 400), NULL).position;
    }
    if (overhead >= 0) {
        cld_def *head = &design->defs[overhead];
        const cld_shape high =
            cld_translate(cld_rotate(head->shape, head->angle), cld_xy(head->position.x, -400));
        if (CHECK(cld_world_sweep(world, high, cld_xy(0, 400), NULL, &touch)))
            head->position.y = floorf(400 * touch.t) - 402;
    }
    cld_world_destroy(world);
}

void heap_draw(heap_design *design, int seed)
{
    static const cld_vec hexagon[] = {{-4, -7}, {4, -7}, {8, 0}, {4, 7}, {-4, 7}, {-8, 0}};
    const bool whole = seed % 2;
    memset(design, 0, sizeof *design);
    random_seed((uint64_t)seed);
    cld_poly_init(&design->hexagon, hexagon, COUNT(hexagon));
    design->kind = (heap_kind)random_int(0, HEAP_KINDS - 1);
    add_platforms(design, whole);
    add_fixed_solids(design, whole);
    add_riders(design, whole);
    pile_up(design);
}

void heap_open(heap_scene *scene, const heap_design *design, const int *order,
               const cld_config *config)
{
    *scene = (heap_scene){.design = design, .world = cld_world_create(config)};
    for (int i = 0; i < design->count; i++) {
        const int actor = order ? order[i] : i;
        scene->ids[actor] = cld_add(scene->world, &design->defs[actor]);
    }
}

int heap_move_platform(heap_scene *scene, int platform)
{
    const heap_design *design = scene->design;
    const cld_id id = scene->ids[platform];
    const cld_vec delta = design->velocities[platform];
    cld_id crushed[HEAP_MOST_ACTORS];
    const int count = design->spin == 0 ? cld_move_platform(scene->world, id, delta, NULL, crushed,
                                                            COUNT(crushed))
                                        : cld_turn_platform(scene->world, id, delta, design->spin,
                                                            NULL, crushed, COUNT(crushed));
    for (int actor = 0; actor < design->count; actor++) {
        scene->crushed[actor] = false;
        for (int i = 0; i < count; i++)
            scene->crushed[actor] |= crushed[i] == scene->ids[actor];
    }
    return count;
}

cld_motion heap_move_rider(heap_scene *scene, int rider)
{
    const float pace = scene->design->paces[rider];
    const cld_move_options options = {.pushes = pace != 0 ? CLD_DEFAULT_LAYER : 0};
    return cld_move(scene->world, scene->ids[rider], cld_xy(pace, 2), &options);
}

bool heap_rider_fits(const heap_scene *scene, int rider)
{
    return cld_fits(scene->world, scene->ids[rider], scene->design->defs[rider].shape);
}

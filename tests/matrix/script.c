/* Writes a little game: a room with platforms, walkers, shots, blades and things to pick up. */
#include "story.h"

#include <math.h>

enum { WALKERS = 3, SHOTS = 6, VOLLEY = 40, BLADES = 2, PICKUPS = 5, TILE = 16 };

/* What an actor does in each frame, and where it is in its comings and goings. */
typedef struct role {
    cue_kind act;
    cld_vec velocity;
    float angle, spin;
    bool present, in_volley;
    int next_change; /* the frame in which it comes or goes */
} role;

typedef struct writer {
    script *script;
    script_plan plan;
    role roles[SCRIPT_MOST_ACTORS];
} writer;

/* Draws as many numbers whatever the jitter, so that the rest of the script stays the same. */
static cld_vec random_place(const writer *pen, cld_rect area)
{
    cld_vec place;
    place.x = random_float(area.x, area.x + area.w);
    place.y = random_float(area.y, area.y + area.h);
    place.x += pen->plan.jitter * random_float(-1, 1);
    place.y += pen->plan.jitter * random_float(-1, 1);
    return place;
}

static cld_vec random_velocity(const writer *pen, float slowest, float fastest)
{
    const float speed = random_float(slowest, fastest);
    const float heading = random_float(-3.14f, 3.14f);
    return random_place(pen, (cld_rect){speed * cosf(heading), speed * sinf(heading), 0, 0});
}

static cld_shape random_body(const script *written, float size, bool may_be_round)
{
    switch (random_int(0, may_be_round ? 3 : 1)) {
    case 0:
        return cld_box(-size, -size, 1.75f * size, 2.5f * size);
    case 1:
        return cld_polygon(&written->hexagon);
    case 2:
        return cld_circle(0, 0, size);
    default:
        return cld_capsule(0, -size, 0, size / 2, size);
    }
}

/* CUE_STEP as the act is for an actor that does nothing. */
static int cast(writer *pen, const char *name, cld_def def, cue_kind act)
{
    const int actor = pen->script->actor_count++;
    pen->script->actors[actor] =
        (script_actor){.name = name, .def = def, .parent = NO_ACTOR, .ignores = NO_ACTOR};
    pen->roles[actor] = (role){.act = act, .present = true};
    return actor;
}

static script_actor *cast_spawned(writer *pen, const char *name, cld_def def, cue_kind act)
{
    const int actor = cast(pen, name, def, act);
    pen->script->actors[actor].spawned = true;
    pen->roles[actor].present = false;
    pen->roles[actor].next_change = random_int(0, 3);
    return &pen->script->actors[actor];
}

static int cast_solid(writer *pen, const char *name, cld_shape shape, cld_rect area)
{
    const cld_def def = {.shape = shape, .position = random_place(pen, area), .solid = true};
    return cast(pen, name, def, CUE_STEP);
}

static void draw_geometry(script *written)
{
    const cld_vec ramp[] = {{-30, 4}, {10, -18}, {24, -18}, {30, 4}};
    const cld_vec hexagon[] = {{0, -7}, {6, -4}, {6, 3}, {1, 7}, {-5, 4}, {-5, -4}};
    cld_poly_init(&written->ramp, ramp, COUNT(ramp));
    cld_poly_init(&written->hexagon, hexagon, COUNT(hexagon));
    cld_poly_ellipse(&written->hill, (cld_rect){-40, -40, 80, 80});
    for (int column = 0; column < SCRIPT_COLUMNS; column++) {
        written->cells[0][column] = random_chance(0.1);
        written->cells[1][column] = 1;
    }
    written->map = (cld_tilemap){.cells = written->cells,
                                 .columns = SCRIPT_COLUMNS,
                                 .rows = SCRIPT_ROWS,
                                 .tile_width = TILE,
                                 .tile_height = TILE,
                                 .x = -0.5f * SCRIPT_COLUMNS * TILE,
                                 .y = -TILE};
}

/* The floor is at y = 0. Returns the post in the middle, which some moves ignore. */
static int cast_room(writer *pen)
{
    const script *written = pen->script;
    const cld_shape hill = pen->plan.angular ? cld_polygon(&written->hill) : cld_circle(0, 0, 40);
    cast(pen, "tiles", (cld_def){.shape = cld_tiles(&written->map), .solid = true}, CUE_STEP);
    cast_solid(pen, "left wall", cld_box(-12, -200, 12, 210), (cld_rect){-120, 0, 4, 0});
    cast_solid(pen, "right wall", cld_box(0, -200, 12, 210), (cld_rect){116, 0, 4, 0});
    cast_solid(pen, "ceiling", cld_box(-140, -12, 280, 12), (cld_rect){0, -170, 0, 8});
    cast_solid(pen, "ramp", cld_polygon(&written->ramp), (cld_rect){-85, 0, 30, 0});
    cast_solid(pen, "hill", hill, (cld_rect){50, 22, 30, 8});
    return cast_solid(pen, "post", cld_box(-2, -20, 4, 40), (cld_rect){-10, -135, 20, 8});
}

/* Side by side, each with its own part of the room. The first actor of all is one of them. */
static void cast_platforms(writer *pen)
{
    const int first = random_int(0, 2);
    for (int i = 0; i < 3; i++) {
        const float x = 70 * (float)((first + i) % 3 - 1);
        cld_def def = {.shape = cld_box(-24, 0, 48, 4), .solid = true};
        def.position = random_place(pen, (cld_rect){x - 4, -70, 8, 16});
        def.one_way = random_chance(0.5);
        if (random_chance(0.3) && !pen->plan.angular)
            def.shape = cld_capsule(-22, 3, 22, 3, 3);
        role *part = &pen->roles[cast(pen, "platform", def, CUE_PLATFORM)];
        part->velocity = random_velocity(pen, 0, 1.5f);
        part->spin = random_chance(0.4) ? random_float(-0.03f, 0.03f) : 0;
    }
}

static void cast_walker(writer *pen)
{
    cld_def def = {.shape = random_body(pen->script, random_float(4, 6), !pen->plan.angular),
                   .rider = true};
    def.fast = random_chance(0.5);
    def.mirrored = random_chance(0.5);
    const int walker = pen->script->actor_count;
    cld_move_options *options = &cast_spawned(pen, "walker", def, CUE_WALK)->options;
    options->snap = random_chance(0.3) ? 4 : 0;
    options->step_height = random_chance(0.3) ? 3 : 0;
    options->nudge = random_chance(0.3) ? 2 : 0;
    options->even_pace = random_chance(0.3);
    if (random_chance(0.5))
        return;
    const cld_def sword = {.shape = cld_box(3, -1, 18, 2), .position = {2, -1}, .swings = true};
    const int part = cast(pen, "sword", sword, CUE_SWING);
    pen->script->actors[part].parent = walker;
    pen->roles[part].spin = random_float(-1.5f, 1.5f);
}

static void cast_shot(writer *pen, int post)
{
    cld_def def = {.fast = true};
    def.shape = random_body(pen->script, random_float(1, 3), !pen->plan.angular);
    def.rider = random_chance(0.2);
    script_actor *shot = cast_spawned(pen, "shot", def, random_chance(0.7) ? CUE_FLY : CUE_SHIFT);
    shot->options.response = random_chance(0.7) ? CLD_BOUNCE : CLD_SLIDE;
    shot->ignores = random_chance(0.5) ? post : NO_ACTOR;
    if (pen->plan.volleys)
        pen->roles[pen->script->actor_count - 1] = (role){.act = CUE_FLY, .in_volley = true};
}

static void cast_everyone(writer *pen)
{
    cast_platforms(pen);
    const int post = cast_room(pen);
    for (int i = 0; i < WALKERS; i++)
        cast_walker(pen);
    for (int i = 0; i < (pen->plan.volleys ? VOLLEY : SHOTS); i++)
        cast_shot(pen, post);
    for (int i = 0; i < BLADES; i++) {
        const cld_def blade = {.shape = cld_capsule(4, 0, 30, 0, 1), .swings = true};
        cast_spawned(pen, "blade", blade, CUE_SWING);
    }
    for (int i = 0; i < PICKUPS; i++) {
        cld_def pickup = {.shape = random_body(pen->script, random_float(2, 6), true)};
        pickup.position = random_place(pen, (cld_rect){-100, -140, 200, 130});
        cast(pen, "pickup", pickup, CUE_STEP);
    }
}

static void add_cue(writer *pen, script_cue cue)
{
    pen->script->cues[pen->script->cue_count++] = cue;
}

/* In the open air: walkers just over the platforms or over the floor, the others higher up. */
static cld_vec random_start(const writer *pen, cue_kind act)
{
    if (act != CUE_WALK)
        return random_place(pen, (cld_rect){-100, -105, 200, 8});
    return random_place(pen, (cld_rect){-100, random_chance(0.7) ? -90 : -34, 200, 6});
}

static void spawn(writer *pen, int actor, int frame)
{
    role *part = &pen->roles[actor];
    script_cue cue = {.kind = CUE_SPAWN, .actor = actor, .place = random_start(pen, part->act)};
    cue.velocity = part->act == CUE_WALK ? cld_xy(0, 8) : random_velocity(pen, 20, 90);
    if (part->in_volley)
        cue.velocity = random_velocity(pen, 300, 500);
    cue.angle = part->act == CUE_SWING ? random_float(-3, 3) : 0;
    add_cue(pen, cue);
    part->angle = cue.angle;
    part->spin = random_float(-2, 2);
    part->velocity.x = random_chance(0.3) ? 0 : random_place(pen, (cld_rect){-3, 0, 6, 0}).x;
    part->present = true;
    part->next_change = frame + (part->act == CUE_WALK ? random_int(6, 20) : random_int(0, 3));
    if (part->in_volley)
        part->next_change = frame;
}

/* It stays away for a step, so that its pairs end as those of a removed collider do. */
static void despawn(writer *pen, int actor, int frame)
{
    add_cue(pen, (script_cue){.kind = CUE_DESPAWN, .actor = actor});
    pen->roles[actor].present = false;
    pen->roles[actor].next_change = frame + (pen->roles[actor].in_volley ? 4 : random_int(1, 3));
}

static void act(writer *pen, int actor)
{
    role *part = &pen->roles[actor];
    script_cue cue = {.kind = part->act, .actor = actor, .velocity = part->velocity};
    part->angle += part->spin;
    cue.angle = part->act == CUE_PLATFORM ? part->spin : part->angle;
    if (part->act == CUE_WALK)
        cue.velocity.y = random_chance(0.1) ? -random_float(3, 9) : 0;
    add_cue(pen, cue);
    if (part->act == CUE_FLY && random_chance(0.05)) {
        cue.kind = CUE_TELEPORT;
        cue.place = random_start(pen, part->act);
        add_cue(pen, cue);
    }
}

/* Actors go after all have moved, so that some go with their trails still untold. */
static void write_frame(writer *pen, int frame)
{
    const script *written = pen->script;
    for (int i = 0; i < written->actor_count; i++) {
        const role *part = &pen->roles[i];
        const int parent = written->actors[i].parent;
        if (!part->present && part->next_change == frame)
            spawn(pen, i, frame);
        if (part->act != CUE_STEP && pen->roles[parent == NO_ACTOR ? i : parent].present)
            act(pen, i);
    }
    for (int i = 0; i < written->actor_count; i++)
        if (written->actors[i].spawned && pen->roles[i].present &&
            pen->roles[i].next_change == frame)
            despawn(pen, i, frame);
    add_cue(pen, (script_cue){.kind = CUE_STEP, .actor = NO_ACTOR});
}

void script_write(script *written, script_plan plan)
{
    writer pen = {.script = written, .plan = plan};
    random_seed((uint64_t)plan.seed);
    written->actor_count = 0;
    written->cue_count = 0;
    draw_geometry(written);
    cast_everyone(&pen);
    for (int frame = 0; frame < SCRIPT_FRAMES; frame++)
        write_frame(&pen, frame);
}

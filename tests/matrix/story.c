/* Plays a script as one of its twins, and writes down what the library answers. */
#include "story.h"

#define GRAVITY 0.8f

typedef struct player {
    const script *script;
    twin way;
    story *story;
    int cue;
    cld_world *world, *spare;
    cld_id ids[SCRIPT_MOST_ACTORS]; /* each actor's latest, which outlasts its removal */
    bool present[SCRIPT_MOST_ACTORS];
    bool on_floor[SCRIPT_MOST_ACTORS];
    cld_vec velocities[SCRIPT_MOST_ACTORS]; /* as the script sees them */
    int cells[SCRIPT_ROWS][SCRIPT_COLUMNS];
    cld_tilemap map;
} player;

/* Between the script's space and the twin's. The mirror is its own inverse. */

static cld_vec flipped(const player *play, cld_vec v)
{
    return cld_xy(play->way.mirrored ? -v.x : v.x, v.y);
}

static float flipped_angle(const player *play, float angle)
{
    return play->way.mirrored ? -angle : angle;
}

static cld_vec twin_place(const player *play, cld_vec place)
{
    return cld_plus(flipped(play, place), play->way.offset);
}

static cld_vec script_place(const player *play, cld_vec place)
{
    return flipped(play, cld_minus(place, play->way.offset));
}

static int actor_of(const player *play, cld_id id)
{
    for (int actor = 0; actor < play->script->actor_count; actor++)
        if (id != 0 && play->ids[actor] == id)
            return actor;
    return NO_ACTOR;
}

static void tell(player *play, story_line line)
{
    line.cue = play->cue;
    if (CHECK(play->story->count < STORY_MOST_LINES))
        play->story->lines[play->story->count++] = line;
}

static cld_world *new_world(void)
{
    return cld_world_create(&(cld_config){.polled = CLD_ENTER | CLD_STAY | CLD_LEAVE});
}

static void save_and_load(const player *play, cld_world *copy)
{
    static uint64_t bytes[1 << 14];
    const script *played = play->script;
    const cld_shape geometry[] = {cld_polygon(&played->ramp), cld_polygon(&played->hexagon),
                                  cld_polygon(&played->hill), cld_tiles(&play->map)};
    const size_t size = cld_world_save(play->world, geometry, COUNT(geometry), bytes, sizeof bytes);
    if (CHECK(size <= sizeof bytes))
        CHECK_OK(cld_world_load(copy, geometry, COUNT(geometry), bytes, size));
}

/* The world to make the next call on. A copy goes into a new world, or over an earlier state. */
static cld_world *next_world(player *play)
{
    if (!random_chance(play->way.copy_chance))
        return play->world;
    if (!play->spare || random_chance(0.5)) {
        cld_world_destroy(play->spare);
        play->spare = new_world();
    }
    cld_world *copy = play->spare;
    if (play->way.saved)
        save_and_load(play, copy);
    else
        CHECK_OK(cld_world_copy(copy, play->world));
    play->spare = play->world;
    play->world = copy;
    return copy;
}

/* Tile maps do not mirror, so the twin has cells of its own. */
static void lay_tiles(player *play)
{
    for (int row = 0; row < SCRIPT_ROWS; row++)
        for (int column = 0; column < SCRIPT_COLUMNS; column++)
            play->cells[row][play->way.mirrored ? SCRIPT_COLUMNS - 1 - column : column] =
                play->script->cells[row][column];
    play->map = play->script->map;
    play->map.cells = play->cells;
}

static void add_collider(player *play, int actor, cld_def def)
{
    def.position = twin_place(play, def.position);
    def.angle = flipped_angle(play, def.angle);
    if (def.shape.kind == CLD_TILES)
        def.shape = cld_tiles(&play->map);
    else
        def.mirrored = def.mirrored != play->way.mirrored;
    if (play->way.doubled && def.shape.kind != CLD_TILES) {
        def.shape = cld_scale(def.shape, 0.5f);
        def.scale = 2;
    }
    play->ids[actor] = cld_add(next_world(play), &def);
}

/* A part's pose is relative, so its parent's mirror and scale serve it too. */
static void add_object(player *play, int actor, cld_def def)
{
    add_collider(play, actor, def);
    for (int part = actor + 1; part < play->script->actor_count; part++) {
        if (play->script->actors[part].parent != actor)
            continue;
        cld_def part_def = play->script->actors[part].def;
        part_def.parent = play->ids[actor];
        if (play->way.doubled) {
            part_def.shape = cld_scale(part_def.shape, 0.5f);
            part_def.position = cld_scaled(part_def.position, 0.5f);
        }
        play->ids[part] = cld_add(next_world(play), &part_def);
    }
}

static void set_the_stage(player *play)
{
    const int count = play->script->actor_count;
    int order[SCRIPT_MOST_ACTORS] = {0};
    for (int i = 0; i < count; i++) {
        const int place = play->way.shuffled ? random_int(0, i) : i;
        order[i] = order[place];
        order[place] = i;
    }
    if (play->way.stranger_first)
        cld_add(play->world, &(cld_def){.shape = cld_circle(0, 5000, 1)});
    for (int i = 0; i < count; i++) {
        const script_actor *actor = &play->script->actors[order[i]];
        cld_def def = actor->def;
        def.disabled = actor->spawned;
        if (actor->parent == NO_ACTOR && (!actor->spawned || play->way.pooled))
            add_object(play, order[i], def);
    }
}

/* Setting the position leaves no trail here, so it must do as well as a teleport. */
static void take_from_pool(player *play, const script_cue *cue)
{
    const cld_id id = play->ids[cue->actor];
    const cld_vec place = twin_place(play, cue->place);
    const bool enabled_first = random_chance(0.5);
    cld_set_angle(next_world(play), id, flipped_angle(play, cue->angle));
    for (int part = 0; part < play->script->actor_count; part++)
        if (play->script->actors[part].parent == cue->actor)
            cld_set_angle(next_world(play), play->ids[part], play->script->actors[part].def.angle);
    if (enabled_first)
        cld_set_enabled(next_world(play), id, true);
    if (random_chance(0.5))
        cld_teleport(next_world(play), id, place);
    else
        cld_set_position(next_world(play), id, place);
    if (!enabled_first)
        cld_set_enabled(next_world(play), id, true);
}

static void spawn(player *play, const script_cue *cue)
{
    cld_def def = play->script->actors[cue->actor].def;
    def.position = cue->place;
    def.angle = cue->angle;
    if (play->way.pooled)
        take_from_pool(play, cue);
    else
        add_object(play, cue->actor, def);
    play->present[cue->actor] = true;
    play->on_floor[cue->actor] = false;
    play->velocities[cue->actor] = cue->velocity;
}

static void despawn(player *play, const script_cue *cue)
{
    if (play->way.pooled)
        cld_set_enabled(next_world(play), play->ids[cue->actor], false);
    else
        cld_remove(next_world(play), play->ids[cue->actor]);
    play->present[cue->actor] = false;
}

static void fly(player *play, const script_cue *cue)
{
    const script_actor *actor = &play->script->actors[cue->actor];
    const cld_vec velocity = flipped(play, play->velocities[cue->actor]);
    cld_move_options options = actor->options;
    if (actor->ignores != NO_ACTOR) {
        options.ignore = &play->ids[actor->ignores];
        options.ignore_count = 1;
    }
    const cld_motion motion = cld_move(next_world(play), play->ids[cue->actor], velocity, &options);
    play->velocities[cue->actor] = flipped(play, cld_velocity_after(&motion, velocity));
    play->on_floor[cue->actor] = motion.on_floor;
    tell(play, (story_line){.kind = LINE_MOVE,
                            .actor = cue->actor,
                            .other = motion.on_floor ? actor_of(play, motion.floor.id) : NO_ACTOR,
                            .flags = motion.on_floor | motion.on_ceiling << 1 |
                                     motion.on_wall << 2 | motion.stuck << 3 | motion.wedged << 4,
                            .place = script_place(play, motion.position),
                            .way = play->velocities[cue->actor]});
}

static void walk(player *play, const script_cue *cue)
{
    cld_vec *velocity = &play->velocities[cue->actor];
    velocity->x = cue->velocity.x;
    velocity->y += GRAVITY;
    if (play->on_floor[cue->actor] && cue->velocity.y < 0)
        velocity->y = cue->velocity.y;
    fly(play, cue);
}

static void shift(player *play, const script_cue *cue)
{
    cld_shift(next_world(play), play->ids[cue->actor], flipped(play, play->velocities[cue->actor]));
}

static void teleport(player *play, const script_cue *cue)
{
    cld_teleport(next_world(play), play->ids[cue->actor], twin_place(play, cue->place));
}

static void swing(player *play, const script_cue *cue)
{
    const bool is_part = play->script->actors[cue->actor].parent != NO_ACTOR;
    cld_set_angle(next_world(play), play->ids[cue->actor],
                  is_part ? cue->angle : flipped_angle(play, cue->angle));
}

/* Tells where every rider is afterwards, and which are crushed. */
static void move_platform(player *play, const script_cue *cue)
{
    const cld_id id = play->ids[cue->actor];
    const cld_vec delta = flipped(play, cue->velocity);
    const float turn = flipped_angle(play, cue->angle);
    cld_world *world = next_world(play);
    cld_id crushed[SCRIPT_MOST_ACTORS];
    const int count =
        turn == 0 ? cld_move_platform(world, id, delta, NULL, crushed, COUNT(crushed))
                  : cld_turn_platform(world, id, delta, turn, NULL, crushed, COUNT(crushed));
    for (int actor = 0; actor < play->script->actor_count; actor++) {
        if (!play->present[actor] || !play->script->actors[actor].def.rider)
            continue;
        story_line line = {.kind = LINE_RIDER, .actor = actor, .other = NO_ACTOR};
        line.place = script_place(play, cld_position(world, play->ids[actor]));
        for (int i = 0; i < count; i++)
            line.flags |= crushed[i] == play->ids[actor];
        tell(play, line);
    }
}

/* Which side is self is the library's choice, so it is told from the earlier actor's side. */
static void tell_event(player *play, const cld_event *event)
{
    const int self = actor_of(play, event->self);
    const int other = actor_of(play, event->other);
    story_line line = {.kind = LINE_EVENT,
                       .actor = self < other ? self : other,
                       .other = self < other ? other : self,
                       .flags = (int)event->phase};
    cld_contact contact;
    CHECK(line.actor != NO_ACTOR);
    if (event->phase == CLD_ENTER && cld_event_contact(next_world(play), event, &contact)) {
        line.place = script_place(play, contact.point);
        line.way = flipped(play, cld_scaled(contact.normal, self < other ? 1.0f : -1.0f));
    }
    tell(play, line);
}

static void step(player *play, const script_cue *cue)
{
    cld_event event;
    (void)cue;
    CHECK(cld_step(next_world(play), 1) == CLD_OK);
    while (cld_poll(next_world(play), &event, 1) == 1)
        tell_event(play, &event);
}

void story_play(story *told, const script *played, twin way)
{
    static void (*const perform[])(player * play, const script_cue *cue) = {
        [CUE_SPAWN] = spawn, [CUE_DESPAWN] = despawn,
        [CUE_WALK] = walk,   [CUE_FLY] = fly,
        [CUE_SHIFT] = shift, [CUE_TELEPORT] = teleport,
        [CUE_SWING] = swing, [CUE_PLATFORM] = move_platform,
        [CUE_STEP] = step};
    player play = {.script = played, .way = way, .story = told, .world = new_world()};
    told->count = 0;
    lay_tiles(&play);
    set_the_stage(&play);
    for (; play.cue < played->cue_count; play.cue++)
        perform[played->cues[play.cue].kind](&play, &played->cues[play.cue]);
    cld_world_destroy(play.world);
    cld_world_destroy(play.spare);
}

/* The half of the game that plays in a world: actors with swords, lifts, fast bullets, drifting
 * shapes of every kind and terrain that is shot away. At intervals it rolls back and replays. */
#include "digest.h"
#include "game.h"

enum { ACTORS = 16, DRIFTERS = 60, LIFTS = 3, MOST_FOUND = 12 };
enum { SCENES = 4, FRAMES_BEFORE_SAVE = 20, FRAMES_REPLAYED = 5, MOST_SAVED = 32768 };
enum { GROUND = 1, ACTOR = 2, SWORD = 4, BULLET = 8, DRIFTER = 16 };

typedef struct actor {
    cld_id id, sword;
    cld_vec velocity;
    cld_move_options options;
} actor;

/* All that a rollback restores besides the world and the scenery. */
typedef struct play {
    backdrop *scenery;
    game_record record;
    int frame;
    actor actors[ACTORS];
    cld_id drifters[DRIFTERS];
    cld_id lifts[LIFTS];
    cld_id terrain;
} play;

static void hear(cld_world *world, const cld_event *event, void *context)
{
    game_record *record = &((play *)context)->record;
    cld_contact contact;
    digest_int(&record->hash, event->phase);
    digest_id(&record->hash, event->self);
    digest_id(&record->hash, event->other);
    digest_int(&record->hash, event->self_layers);
    digest_int(&record->hash, event->other_layers);
    digest_float(&record->hash, event->dt);
    /* Contacts with unions are too slow to take for every event. */
    if (event->self_layers == BULLET || (event->phase == CLD_ENTER && record->enters % 16 == 0))
        digest_contact(&record->hash, cld_event_contact(world, event, &contact), &contact);
    record->enters += event->phase == CLD_ENTER;
    record->stays += event->phase == CLD_STAY;
    record->leaves += event->phase == CLD_LEAVE;
}

static void release(cld_id id, void *user, void *context)
{
    game_record *record = &((play *)context)->record;
    digest_id(&record->hash, id);
    digest_int(&record->hash, user != NULL);
    record->releases++;
}

static void dig(cld_world *world, const cld_event *event, play *game)
{
    const cld_vec corner = cld_position(world, game->terrain);
    cld_contact contact;
    if (!cld_event_contact(world, event, &contact))
        return;
    const cld_shape crater = cld_circle(contact.point.x - corner.x, contact.point.y - corner.y, 2);
    cld_mask_fill(&game->scenery->mask, crater, false);
}

static void strike(cld_world *world, const cld_event *event, void *context)
{
    play *game = context;
    hear(world, event, game);
    if (event->other == game->terrain)
        dig(world, event, game);
    if (cld_alive(world, event->self) && (event->other_layers & (GROUND | SWORD)))
        cld_remove(world, event->self);
}

static void add_ground(cld_world *world, play *game)
{
    backdrop *scenery = game->scenery;
    cld_def def = {.shape = cld_tiles(&scenery->level), .layers = GROUND, .solid = true};
    cld_add(world, &def);
    def.shape = cld_pixels(&scenery->mask, 0, 0, 1);
    def.position = cld_xy(150.25f, 170.6f);
    game->terrain = cld_add(world, &def);
    for (int kind = CLD_BOX; kind <= CLD_POLYGON; kind++) {
        def.shape = draw_shape(scenery, (cld_kind)kind);
        def.position = draw_place(scenery);
        cld_add(world, &def);
    }
    def.shape = draw_shape(scenery, CLD_REGION);
    def.position = draw_place(scenery);
    cld_add(world, &def);
    for (int i = 0; i < LIFTS; i++) {
        def.shape = cld_box(0, 0, 90.5f, 8.3f);
        def.position = cld_xy((float)(20 + 110 * i), 198);
        def.one_way = i == 1;
        game->lifts[i] = cld_add(world, &def);
    }
}

static void add_actor(cld_world *world, play *game, actor *added)
{
    cld_def body = {.layers = ACTOR, .blocked_by = GROUND, .rider = true, .user = added};
    cld_def sword = {.shape = cld_capsule(0, 0, 14, 0, 1.1f), .position = {3, 0}, .layers = SWORD};
    body.shape = draw_convex(game->scenery);
    body.position = draw_place(game->scenery);
    if (draw_int(game->scenery, 0, 1))
        body.position.y = 216; /* under the lifts, to be crushed */
    body.scale = draw_int(game->scenery, 0, 2) ? 0 : draw_scale(game->scenery);
    added->id = cld_add(world, &body);
    sword.parent = added->id;
    added->sword = cld_add(world, &sword);
    added->options = draw_options(game->scenery);
    added->velocity = cld_xy(0, 0);
    cld_on(world, added->id, CLD_ENTER | CLD_LEAVE, hear, game);
}

static void populate(cld_world *world, play *game)
{
    add_ground(world, game);
    for (int i = 0; i < ACTORS; i++)
        add_actor(world, game, &game->actors[i]);
    for (int i = 0; i < DRIFTERS; i++) {
        cld_def def = {.layers = DRIFTER, .meets = i % 8 ? ~(uint32_t)GROUND : 0};
        def.shape = draw_shape(game->scenery, (cld_kind)(CLD_POINT + i % CLD_PIXELS));
        def.position = draw_place(game->scenery);
        game->drifters[i] = cld_add(world, &def);
    }
    cld_on_layers(world, 0, 0, CLD_ENTER | CLD_STAY | CLD_LEAVE, hear, game);
}

static void move_lifts(cld_world *world, play *game)
{
    const cld_vec delta = game->frame % 40 < 20 ? cld_xy(0.7f, 1.9f) : cld_xy(-0.7f, -1.9f);
    for (int i = 0; i < LIFTS; i++) {
        cld_id crushed[MOST_FOUND];
        const int count =
            cld_move_platform(world, game->lifts[i], delta, NULL, crushed, MOST_FOUND);
        digest_ids(&game->record.hash, crushed, count);
        game->record.crushes += count;
    }
}

static bool resolve(cld_world *world, play *game, cld_id id)
{
    const cld_motion motion = cld_resolve(world, id, 9.3f);
    digest_motion(&game->record.hash, &motion);
    game->record.resolves += !motion.stuck;
    return !motion.stuck;
}

static void move_actor(cld_world *world, play *game, actor *mover)
{
    backdrop *scenery = game->scenery;
    if (draw_int(scenery, 0, 11) == 0)
        mover->velocity = draw_vec(scenery, 12);
    mover->velocity.y += 0.45f;
    const cld_motion probe = cld_try_move(world, mover->id, draw_vec(scenery, 50), NULL);
    const cld_motion motion = cld_move(world, mover->id, mover->velocity, &mover->options);
    mover->velocity = record_motion(&game->record, &motion, mover->velocity);
    digest_motion(&game->record.hash, &probe);
    digest_int(&game->record.hash, cld_fits(world, mover->id, draw_convex(scenery)));
    cld_set_angle(world, mover->sword, draw_float(scenery, -4, 4));
    cld_set_mirrored(world, mover->sword, mover->velocity.x < 0);
    digest_rect(&game->record.hash, cld_bounds(cld_placed_shape(world, mover->sword)));
    if (motion.stuck && !resolve(world, game, mover->id)) {
        cld_remove(world, mover->id);
        add_actor(world, game, mover);
    }
}

static void drift(cld_world *world, backdrop *scenery, cld_id id)
{
    const int choice = draw_int(scenery, 0, 39);
    if (choice == 0)
        cld_teleport(world, id, draw_place(scenery));
    else if (choice == 1)
        cld_set_enabled(world, id, draw_int(scenery, 0, 3) > 0);
    else if (choice == 2 && cld_get(world, id).shape.kind != CLD_PIXELS)
        cld_set_shape(world, id, draw_convex(scenery));
    else if (choice == 3)
        cld_set_scale(world, id, draw_scale(scenery));
    else if (choice < 20)
        cld_shift(world, id, draw_vec(scenery, 3));
}

static void fly_bullets(cld_world *world, play *game)
{
    const cld_filter bullets = {.layers = BULLET};
    const cld_shape everywhere = cld_box(-1000, -1000, 3000, 3000);
    cld_id found[MOST_FOUND];
    const int count = cld_world_overlap(world, everywhere, &bullets, found, MOST_FOUND);
    cld_def def = {.layers = BULLET, .fast = true};
    for (int i = 0; i < count; i++)
        cld_shift(world, found[i], draw_vec(game->scenery, 90));
    def.shape = draw_convex(game->scenery);
    def.position = draw_place(game->scenery);
    cld_on(world, cld_add(world, &def), CLD_ENTER, strike, game);
}

static void look_around(cld_world *world, play *game, cld_id looker)
{
    backdrop *scenery = game->scenery;
    uint64_t *hash = &game->record.hash;
    const cld_vec from = cld_position(world, looker);
    const cld_shape shape = cld_translate(draw_convex(scenery), from);
    const cld_vec delta = draw_vec(scenery, 120);
    const cld_filter filter = {.skip = looker, .solid_only = draw_int(scenery, 0, 2) == 0};
    cld_id found[MOST_FOUND];
    cld_hit hits[MOST_FOUND];
    digest_ids(hash, found, cld_world_overlap(world, shape, &filter, found, MOST_FOUND));
    digest_ids(hash, found, cld_overlapping(world, looker, found, MOST_FOUND));
    digest_hit(hash, cld_world_ray(world, from, draw_place(scenery), &filter, hits), hits);
    digest_hit(hash, cld_world_sweep(world, shape, delta, &filter, hits), hits);
    const int count = cld_world_sweep_all(world, shape, delta, &filter, hits, MOST_FOUND);
    for (int i = 0; i < count; i++)
        digest_hit(hash, true, &hits[i]);
}

static void play_frames(cld_world *world, play *game, int frames)
{
    for (const int end = game->frame + frames; game->frame < end; game->frame++) {
        move_lifts(world, game);
        for (int i = 0; i < ACTORS; i++)
            move_actor(world, game, &game->actors[i]);
        for (int i = 0; i < DRIFTERS; i++)
            drift(world, game->scenery, game->drifters[i]);
        fly_bullets(world, game);
        look_around(world, game, game->actors[game->frame % ACTORS].id);
        digest_int(&game->record.hash, cld_step(world, 1.0f / 64));
    }
}

void record_saved(backdrop *scenery, game_record *record, const cld_world *world, cld_world *loaded)
{
    enum { BORROWED = 5 };
    cld_shape geometry[BORROWED]; /* tcc cannot initialise these from calls */
    uint8_t bytes[MOST_SAVED];
    geometry[0] = cld_polygon(&scenery->hexagon);
    geometry[1] = cld_polygon(&scenery->star);
    geometry[2] = cld_region_shape(scenery->region);
    geometry[3] = cld_tiles(&scenery->level);
    geometry[4] = cld_pixels(&scenery->mask, 0, 0, 1);
    const size_t size = cld_world_save(world, geometry, BORROWED, bytes, sizeof bytes);
    record->saves++;
    if (size > sizeof bytes)
        return;
    for (size_t i = 0; i < size; i++)
        digest_int(&record->hash, bytes[i]);
    record->loads += cld_world_load(loaded, geometry, BORROWED, bytes, size) == CLD_OK;
}

static void play_twice(cld_world *world, cld_world *saved_world, play *game)
{
    const play saved_game = *game;
    const backdrop saved_scenery = *game->scenery;
    cld_world_copy(saved_world, world);
    play_frames(world, game, FRAMES_REPLAYED);
    const uint64_t first_hash = game->record.hash;

    *game = saved_game;
    *game->scenery = saved_scenery;
    cld_world_copy(world, saved_world);
    play_frames(world, game, FRAMES_REPLAYED);
    game->record.rollbacks++;
    game->record.faithful_replays += game->record.hash == first_hash;
}

void play_in_a_world(backdrop *scenery, game_record *record, const cld_allocator *allocator)
{
    play game = {.scenery = scenery, .record = *record};
    const cld_config config = {.allocator = *allocator, .release = release, .context = &game};
    cld_world *world = cld_world_create(&config);
    cld_world *saved_world = cld_world_create(&(cld_config){.allocator = *allocator});
    populate(world, &game);
    for (int scene = 0; scene < SCENES; scene++) {
        play_frames(world, &game, FRAMES_BEFORE_SAVE);
        record_saved(scenery, &game.record, world, saved_world);
        play_twice(world, saved_world, &game);
    }
    cld_world_destroy(saved_world);
    cld_world_destroy(world);
    *record = game.record;
}

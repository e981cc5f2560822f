/* The part of the game in which a crowd is placed in a batch, separated, searched and polled. */
#include "digest.h"
#include "game.h"

enum { MEMBERS = 160, HEAPED = 6, FRAMES = 14, MOST_TAKEN = 16 };
enum { WALLS = 1, MEMBER = 2, LOOSE = 4 };

typedef struct crowd {
    cld_world *world;
    backdrop *scenery;
    game_record *record;
    cld_id ids[MEMBERS];
} crowd;

static void gather(crowd *game)
{
    backdrop *scenery = game->scenery;
    cld_def def = {.shape = cld_tiles(&scenery->level), .layers = WALLS, .solid = true};
    def.meets = CLD_NO_LAYER;
    cld_add(game->world, &def);
    def = (cld_def){0};
    for (int i = 0; i < MEMBERS; i++) {
        def.shape = i % 8 == 7 ? draw_convex(scenery) : cld_circle(0, 0, draw_float(scenery, 4, 7));
        def.layers = i % 5 ? MEMBER : MEMBER | LOOSE;
        if (i == 0 || i >= HEAPED)
            def.position = draw_place(scenery);
        game->ids[i] = cld_add(game->world, &def);
    }
}

static void wander(crowd *game)
{
    cld_vec places[MEMBERS];
    for (int i = 0; i < MEMBERS; i++)
        places[i] = cld_plus(cld_position(game->world, game->ids[i]), draw_vec(game->scenery, 2));
    cld_set_positions(game->world, game->ids, &places->x, &places->y, sizeof *places, MEMBERS);
}

static void separate(crowd *game, uint32_t layers)
{
    cld_vec before[MEMBERS];
    for (int i = 0; i < MEMBERS; i++)
        before[i] = cld_position(game->world, game->ids[i]);
    cld_separate(game->world, layers, 0.45f);
    for (int i = 0; i < MEMBERS; i++) {
        const cld_vec after = cld_position(game->world, game->ids[i]);
        digest_vec(&game->record->hash, after);
        game->record->separations += after.x != before[i].x;
    }
}

static void aim(crowd *game)
{
    cld_hit hits[MOST_TAKEN];
    const cld_vec from = draw_place(game->scenery);
    cld_world_freeze(game->world);
    const int count = cld_world_nearest(game->world, from, 47.3f, NULL, hits, MOST_TAKEN);
    for (int i = 0; i < count; i++)
        digest_hit(&game->record->hash, true, &hits[i]);
    game->record->near_hits += count;
}

static void take_events(crowd *game)
{
    uint64_t *hash = &game->record->hash;
    cld_event event;
    while (cld_poll(game->world, &event, 1)) {
        cld_contact contact;
        digest_int(hash, event.phase);
        digest_id(hash, event.self);
        digest_id(hash, event.other);
        digest_contact(hash, cld_event_contact(game->world, &event, &contact), &contact);
        game->record->polled++;
    }
}

void play_in_a_crowd(backdrop *scenery, game_record *record, const cld_allocator *allocator)
{
    const cld_config config = {
        .allocator = *allocator, .colliders = MEMBERS + 1, .polled = CLD_ENTER | CLD_LEAVE};
    crowd game = {.world = cld_world_create(&config), .scenery = scenery, .record = record};
    gather(&game);
    for (int frame = 0; frame < FRAMES; frame++) {
        separate(&game, frame % 4 == 3 ? LOOSE : MEMBER);
        wander(&game);
        digest_int(&record->hash, cld_step(game.world, 1));
        if (frame % 4 == 2)
            record_saved(scenery, record, game.world, game.world);
        take_events(&game);
        aim(&game);
    }
    cld_world_destroy(game.world);
}

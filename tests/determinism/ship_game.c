/* The part of the game that plays on a rocking ship: crates in stacks, walkers that push them and
 * grip the mast, a gate that faces sideways, and a blade that swings. */
#include "digest.h"
#include "game.h"

enum { RIDERS = 14, WALKERS = 4, FRAMES = 40, MOST_FOUND = 8, CRATE = 1 };

typedef struct ship {
    cld_id hull, gate, blade, riders[RIDERS];
} ship;

static void hear(cld_world *world, const cld_event *event, void *hash)
{
    cld_contact contact;
    digest_id(hash, event->self);
    digest_id(hash, event->other);
    digest_contact(hash, cld_event_contact(world, event, &contact), &contact);
}

static void launch(cld_world *world, backdrop *scenery, ship *built)
{
    cld_def def = {.shape = cld_box(-90, 0, 180, 8.3f), .solid = true};
    def.parent = built->hull = cld_add(world, &def);
    def.shape = cld_box(60, -50, 4.1f, 50);
    cld_add(world, &def);
    def.shape = cld_box(-60, -50, 4.1f, 50);
    def.one_way = true;
    def.facing = cld_xy(1, -0.25f);
    built->gate = cld_add(world, &def);
    built->blade = cld_add(world, &(cld_def){.shape = cld_capsule(5, 0, 45, 0, 1.1f),
                                             .position = {0, -30},
                                             .parent = built->hull,
                                             .swings = true});
    for (int i = 0; i < RIDERS; i++) {
        cld_def rider = {.position = {0, -300}, .solid = i >= WALKERS, .rider = true};
        rider.layers = rider.solid ? CRATE : 0;
        rider.fast = !rider.solid;
        rider.shape =
            rider.solid ? cld_box(0, 0, draw_float(scenery, 6, 20), 9.7f) : draw_convex(scenery);
        rider.position.x = draw_float(scenery, -45, 35);
        built->riders[i] = cld_add(world, &rider);
        cld_move(world, built->riders[i], cld_xy(0, 400), NULL);
    }
}

static void walk(cld_world *world, backdrop *scenery, game_record *record, const ship *boat,
                 cld_id walker)
{
    cld_move_options options = {.snap = 3, .pushes = CRATE, .ignore = &boat->gate};
    cld_hit hits[MOST_FOUND];
    options.was_on_floor = draw_int(scenery, 0, 1);
    options.flat_ceilings = draw_int(scenery, 0, 1);
    options.even_pace = draw_int(scenery, 0, 1);
    options.ignore_count = draw_int(scenery, 0, 3) == 0;
    const cld_vec delta = cld_xy(draw_float(scenery, -12, 12), 3);
    const cld_motion motion = cld_move(world, walker, delta, &options);
    record_motion(record, &motion, delta);
    digest_int(&record->hash, motion.wedged);
    const int count = cld_touching(world, walker, hits, MOST_FOUND);
    for (int i = 0; i < count; i++)
        digest_hit(&record->hash, true, &hits[i]);
    if (motion.on_wall)
        digest_int(&record->hash, cld_set_carrier(world, walker, boat->hull));
}

static void sail(cld_world *world, backdrop *scenery, game_record *record, const ship *boat,
                 float turn)
{
    const cld_filter filter = {.ignore = boat->riders, .ignore_count = WALKERS};
    cld_id crushed[MOST_FOUND];
    cld_hit hit;
    digest_ids(&record->hash, crushed,
               cld_turn_platform(world, boat->hull, draw_vec(scenery, 4), turn, NULL, crushed,
                                 MOST_FOUND));
    cld_set_angle(world, boat->blade, draw_float(scenery, -4, 4));
    for (int i = 0; i < RIDERS; i++) {
        digest_vec(&record->hash, cld_position(world, boat->riders[i]));
        if (i < WALKERS)
            walk(world, scenery, record, boat, boat->riders[i]);
        else
            cld_move(world, boat->riders[i], cld_xy(0, 2), NULL);
    }
    digest_hit(&record->hash,
               cld_world_ray(world, cld_xy(0, -200), draw_vec(scenery, 60), &filter, &hit), &hit);
    record_saved(scenery, record, world, world);
    digest_int(&record->hash, cld_step(world, 0));
}

void play_on_a_ship(backdrop *scenery, game_record *record, const cld_allocator *allocator)
{
    cld_world *world = cld_world_create(&(cld_config){.allocator = *allocator});
    ship boat;
    launch(world, scenery, &boat);
    cld_on_layers(world, 0, 0, CLD_ENTER, hear, &record->hash);
    for (int frame = 0; frame < FRAMES; frame++)
        sail(world, scenery, record, &boat, (frame + 5) % 20 < 10 ? 0.04f : -0.04f);
    cld_world_destroy(world);
}

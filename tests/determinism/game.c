/* The half of the game that needs no world: shapes, tiles and the pair table. */
#include "game.h"
#include "digest.h"

cld_vec record_motion(game_record *record, const cld_motion *motion, cld_vec velocity)
{
    const cld_vec after = cld_velocity_after(motion, velocity);
    digest_motion(&record->hash, motion);
    digest_vec(&record->hash, after);
    record->floors += motion->on_floor;
    record->walls += motion->on_wall;
    record->ceilings += motion->on_ceiling;
    return after;
}

static void record_line(cld_vec from, cld_vec to, void *hash)
{
    digest_vec(hash, from);
    digest_vec(hash, to);
}

static void record_edges(uint64_t *hash, cld_shape shape, cld_rect view)
{
    enum { ROOM = 16 };
    cld_edge edges[ROOM];
    const int count = cld_edges(shape, view, edges, ROOM);
    for (int i = 0; i < count; i++)
        record_line(edges[i].from, edges[i].to, hash);
}

static void meet(backdrop *scenery, game_record *record, cld_kind kind_a, cld_kind kind_b)
{
    const cld_vec origin = cld_xy(draw_int(scenery, 0, 3) ? 0 : 50000, 0);
    const cld_shape a = cld_translate(draw_shape(scenery, kind_a), origin);
    const cld_shape b = cld_translate(draw_shape(scenery, kind_b), origin);
    const cld_shape moving = cld_translate(draw_convex(scenery), origin);
    const cld_vec aside = draw_vec(scenery, 30);
    const cld_vec across = draw_vec(scenery, 60);
    const cld_vec from = cld_plus(origin, aside);
    const cld_vec to = cld_minus(origin, cld_scaled(aside, 0.7f));
    uint64_t *hash = &record->hash;
    cld_contact contact;
    cld_hit hit;
    digest_rect(hash, cld_bounds(a));
    digest_int(hash, cld_overlap(a, b));
    record->contacts += digest_contact(hash, cld_collide(a, b, &contact), &contact);
    record->ray_hits += digest_hit(hash, cld_ray(from, to, b, &hit), &hit);
    record->sweep_hits +=
        digest_hit(hash, cld_sweep(cld_translate(moving, aside), across, b, &hit), &hit);
    digest_vec(hash, cld_surface_normal(b, to, 5.3f));
    cld_outline(b, (cld_rect){origin.x - 12, -12, 40, 40}, record_line, hash);
    record_edges(hash, a, cld_bounds(b));
}

static void measure(backdrop *scenery, uint64_t *hash)
{
    const cld_shape a = draw_convex(scenery);
    const cld_shape b = draw_convex(scenery);
    cld_vec on_a = {0, 0};
    cld_vec on_b = {0, 0};
    digest_float(hash, cld_distance(a, cld_translate(b, draw_vec(scenery, 40)), &on_a, &on_b));
    record_line(on_a, on_b, hash);
}

/* The second shape is often the first again, a little way off, so that faces lie together. */
static void rest_together(backdrop *scenery, game_record *record)
{
    const cld_shape a = draw_convex(scenery);
    const cld_shape b = draw_int(scenery, 0, 1) ? a : draw_convex(scenery);
    cld_contact contacts[2];
    const int count = cld_manifold(a, cld_translate(b, draw_vec(scenery, 8)), contacts);
    for (int i = 0; i < 2; i++)
        digest_contact(&record->hash, i < count, &contacts[i]);
    record->face_contacts += count == 2;
}

static void compare_rects(backdrop *scenery, uint64_t *hash)
{
    const cld_rect a = cld_bounds(draw_convex(scenery));
    const cld_rect b = cld_bounds(draw_convex(scenery));
    const cld_span span = cld_span_intersect((cld_span){-a.w, a.h}, (cld_span){-b.h, b.w});
    digest_vec(hash, cld_xy(span.min, span.max));
    digest_int(hash, cld_rect_overlap(a, b));
    digest_rect(hash, cld_rect_intersect(a, b));
    digest_rect(hash, cld_rect_resolve(a, b));
}

static void search_tiles(backdrop *scenery, uint64_t *hash, const cld_tilemap *map)
{
    enum { ROOM = 16 };
    const cld_range range = cld_tile_range(map, draw_rect(scenery));
    const cld_shape shape = draw_convex(scenery);
    cld_cell cells[ROOM];
    const int count = cld_tile_query(map, cld_translate(shape, draw_place(scenery)), cells, ROOM);
    digest_rect(hash, cld_tile_rect(map, range.x1, range.y1));
    digest_rect(hash, cld_tile_rect(map, range.x2, range.y2));
    for (int i = 0; i < count; i++) {
        digest_rect(hash, cld_tile_rect(map, cells[i].column, cells[i].row));
        digest_int(hash, cells[i].tile);
    }
}

static void walk_on_tiles(backdrop *scenery, game_record *record, const cld_tilemap *map)
{
    const cld_move_options options = draw_options(scenery);
    cld_rect rect = draw_rect(scenery);
    cld_vec velocity = draw_vec(scenery, 20);
    cld_motion motion = cld_tile_resolve(map, rect, 40);
    digest_motion(&record->hash, &motion);
    for (int frame = 0; frame < 40; frame++) {
        rect.x = motion.position.x;
        rect.y = motion.position.y;
        velocity.y += 0.9f;
        motion = cld_tile_move(map, rect, velocity, &options);
        velocity = record_motion(record, &motion, velocity);
    }
}

static void record_pair(cld_phase phase, uint32_t a, uint32_t b, void *hash)
{
    digest_int(hash, phase);
    digest_int(hash, a);
    digest_int(hash, b);
}

static void keep_pairs(backdrop *scenery, uint64_t *hash, const cld_allocator *allocator)
{
    cld_pairs *pairs = cld_pairs_create(allocator);
    for (int frame = 0; frame < 20; frame++) {
        for (int i = 0; i < 100; i++) {
            const uint32_t a = (uint32_t)draw_int(scenery, 0, 15);
            const uint32_t b = (uint32_t)draw_int(scenery, 1, 15) << 28;
            digest_int(hash, cld_pairs_has(pairs, a, b));
            digest_int(hash, cld_pairs_add(pairs, b, a));
        }
        digest_int(hash, cld_pairs_remove(pairs, (uint32_t)frame, record_pair, hash));
        digest_int(hash, cld_pairs_flush(pairs, record_pair, hash));
    }
    cld_pairs_destroy(pairs);
}

static void play_without_a_world(backdrop *scenery, game_record *record,
                                 const cld_allocator *allocator)
{
    for (int round = 0; round < 10; round++)
        for (int a = CLD_POINT; a <= CLD_REGION; a++)
            for (int b = CLD_POINT; b <= CLD_REGION; b++)
                meet(scenery, record, (cld_kind)a, (cld_kind)b);
    for (int round = 0; round < 90; round++) {
        const cld_tilemap *map = round % 3 ? &scenery->level : &scenery->blocks;
        measure(scenery, &record->hash);
        rest_together(scenery, record);
        compare_rects(scenery, &record->hash);
        search_tiles(scenery, &record->hash, map);
        walk_on_tiles(scenery, record, map);
    }
    keep_pairs(scenery, &record->hash, allocator);
}

game_record game_play(const cld_allocator *allocator)
{
    game_record record = {0};
    backdrop scenery;
    backdrop_build(&scenery, allocator);
    play_without_a_world(&scenery, &record, allocator);
    play_in_a_world(&scenery, &record, allocator);
    play_on_a_ship(&scenery, &record, allocator);
    play_in_a_crowd(&scenery, &record, allocator);
    backdrop_release(&scenery);
    return record;
}

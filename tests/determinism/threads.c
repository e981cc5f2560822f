/* For ThreadSanitizer to watch: two threads play the game, each in its own worlds, and then
 * several query one frozen world. Some queries are refused, so the library is built silent. */
#include "collide.h"

#include "digest.h"
#include "game.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_THREADS = 4, COLLIDERS = 200, FREEZES = 6, QUESTIONS = 40, MOST_FOUND = 8 };

typedef struct job {
    cld_world *world;
    const cld_id *ids;
    backdrop scenery; /* a copy, for dice of its own */
    uint64_t hash;
} job;

/* Gives whether all came to one hash. */
static bool run_together(void *(*work)(void *), const job *first, int count)
{
    static job jobs[MOST_THREADS];
    pthread_t threads[MOST_THREADS];
    bool same = true;
    for (int i = 0; i < count; i++) {
        jobs[i] = *first;
        if (pthread_create(&threads[i], NULL, work, &jobs[i]) != 0) {
            fputs("could not start a thread\n", stderr);
            abort();
        }
    }
    for (int i = 0; i < count; i++) {
        pthread_join(threads[i], NULL);
        same = same && jobs[i].hash == jobs[0].hash;
    }
    return same && jobs[0].hash != first->hash;
}

static void *play(void *context)
{
    const cld_allocator standard = {0};
    ((job *)context)->hash = game_play(&standard).hash;
    return NULL;
}

static void digest_hits(uint64_t *hash, const cld_hit *hits, int count)
{
    for (int i = 0; i < count; i++)
        digest_hit(hash, true, &hits[i]);
}

static void ask_about_a_place(job *own)
{
    cld_world *world = own->world;
    uint64_t *hash = &own->hash;
    const cld_vec from = draw_place(&own->scenery);
    const cld_vec delta = draw_vec(&own->scenery, 60);
    const cld_shape shape = cld_translate(draw_convex(&own->scenery), from);
    const cld_filter filter = {.solid_only = draw_int(&own->scenery, 0, 1)};
    cld_id found[MOST_FOUND];
    cld_hit hits[MOST_FOUND];
    digest_ids(hash, found, cld_world_overlap(world, shape, &filter, found, MOST_FOUND));
    digest_int(hash, cld_world_overlap(world, cld_circle(0, 0, 900), &filter, NULL, 0));
    digest_hits(hash, hits, cld_world_ray(world, from, cld_plus(from, delta), &filter, hits));
    digest_hits(hash, hits, cld_world_sweep(world, shape, delta, &filter, hits));
    digest_hits(hash, hits, cld_world_sweep_all(world, shape, delta, &filter, hits, MOST_FOUND));
    digest_hits(hash, hits, cld_world_nearest(world, from, 50, &filter, hits, MOST_FOUND));
}

static void ask_about_a_collider(job *own)
{
    cld_world *world = own->world;
    uint64_t *hash = &own->hash;
    const cld_id id = own->ids[draw_int(&own->scenery, 0, COLLIDERS - 1)];
    const cld_move_options options = draw_options(&own->scenery);
    const cld_motion motion = cld_try_move(world, id, draw_vec(&own->scenery, 30), &options);
    cld_id found[MOST_FOUND];
    cld_hit hits[MOST_FOUND];
    digest_motion(hash, &motion);
    digest_int(hash, cld_fits(world, id, draw_convex(&own->scenery)));
    digest_hits(hash, hits, cld_touching(world, id, hits, MOST_FOUND));
    digest_ids(hash, found, cld_overlapping(world, id, found, MOST_FOUND));
    digest_ids(hash, found, cld_all(world, found, MOST_FOUND));
    digest_vec(hash, cld_position(world, id));
    digest_rect(hash, cld_bounds(cld_placed_shape(world, id)));
    digest_int(hash, cld_get(world, id).solid && cld_alive(world, id) && !cld_user(world, id));
}

static void ask_wrongly(job *own)
{
    cld_world *world = own->world;
    const cld_vec too_far = {1e9f, 0};
    const cld_shape invalid = {0};
    digest_int(&own->hash, cld_world_overlap(world, invalid, NULL, NULL, 0));
    digest_int(&own->hash, cld_world_ray(world, too_far, too_far, NULL, NULL));
    digest_int(&own->hash, cld_world_sweep(world, invalid, too_far, NULL, NULL));
    digest_int(&own->hash, cld_world_sweep_all(world, invalid, too_far, NULL, NULL, 0));
    digest_int(&own->hash, cld_world_nearest(world, too_far, -1, NULL, NULL, 0));
    digest_int(&own->hash, cld_try_move(world, 0, too_far, NULL).status);
    digest_int(&own->hash, cld_fits(world, 0, invalid));
    digest_int(&own->hash, cld_touching(world, 0, NULL, 0));
    digest_int(&own->hash, cld_overlapping(world, 0, NULL, 0));
    digest_vec(&own->hash, cld_position(world, 0));
}

static void *ask(void *context)
{
    for (int question = 0; question < QUESTIONS; question++) {
        ask_about_a_collider(context);
        ask_about_a_place(context);
        ask_wrongly(context);
    }
    return NULL;
}

static void populate(cld_world *world, backdrop *scenery, cld_id *ids, int solid_spacing)
{
    cld_add(world, &(cld_def){.shape = cld_tiles(&scenery->level), .solid = true});
    cld_add(world, &(cld_def){.shape = cld_pixels(&scenery->mask, 90, 90, 1), .solid = true});
    for (int i = 0; i < COLLIDERS; i++) {
        cld_def def = {.shape = draw_convex(scenery), .solid = i % solid_spacing == 0};
        def.position = draw_place(scenery);
        ids[i] = cld_add(world, &def);
    }
}

/* Each freeze has other work to finish: few moves to take in, or many. */
static void stir(cld_world *world, backdrop *scenery, const cld_id *ids, int turn)
{
    for (int frame = turn % 2 ? 12 : 0; frame >= 0; frame--) {
        cld_step(world, 1);
        for (int i = 0; i < COLLIDERS; i += turn % 3 ? 1 : 20)
            cld_shift(world, ids[i], draw_vec(scenery, 3));
    }
}

static bool share_a_world(int solid_spacing)
{
    static backdrop scenery;
    cld_id ids[COLLIDERS];
    cld_world *world = cld_world_create(NULL);
    bool same = true;
    backdrop_build(&scenery, &(cld_allocator){0});
    populate(world, &scenery, ids, solid_spacing);
    for (int turn = 0; turn < FREEZES && same; turn++) {
        stir(world, &scenery, ids, turn);
        const job first = {world, ids, scenery, 0};
        same = cld_world_freeze(world) == CLD_OK && run_together(ask, &first, MOST_THREADS) &&
               cld_last_refusal(world) != CLD_OK;
    }
    cld_world_destroy(world);
    backdrop_release(&scenery);
    return same;
}

int main(void)
{
    static const job unplayed;
    const bool played = run_together(play, &unplayed, 2);
    const bool shared = share_a_world(COLLIDERS) && share_a_world(4);
    puts(played ? "two threads played the same game" : "the two threads' games differ");
    puts(shared ? "threads had the same answers from a frozen world"
                : "threads had different answers from a frozen world");
    return !(played && shared);
}

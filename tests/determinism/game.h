/* A scripted game that uses every kind of shape, move, query and event, and hashes the results.
 * It has no global state and needs no C library, so it runs on threads and on bare targets. */
#ifndef GAME_H
#define GAME_H

#include "backdrop.h"

/* Beside the hash, how often each thing happened: a script that met nothing would prove nothing. */
typedef struct game_record {
    uint64_t hash;
    int contacts, face_contacts, sweep_hits, ray_hits;
    int floors, walls, ceilings, crushes, resolves;
    int enters, stays, leaves, releases;
    int separations, near_hits, polled;
    int rollbacks, faithful_replays;
    int saves, loads;
} game_record;

game_record game_play(const cld_allocator *allocator);

void play_in_a_world(backdrop *scenery, game_record *record, const cld_allocator *allocator);
void play_on_a_ship(backdrop *scenery, game_record *record, const cld_allocator *allocator);
void play_in_a_crowd(backdrop *scenery, game_record *record, const cld_allocator *allocator);
/* Hashes the world's saved bytes, and loads them into loaded, which may be that world. */
void record_saved(backdrop *scenery, game_record *record, const cld_world *world,
                  cld_world *loaded);
/* Returns the velocity after the motion. */
cld_vec record_motion(game_record *record, const cld_motion *motion, cld_vec velocity);

#endif

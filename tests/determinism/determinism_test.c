/* The scripted game on this compiler. `make determinism` plays it on all the others. */
#include "game.h"
#include "tests/support/test.h"

#include <float.h>

static const cld_allocator standard = {0};

static void the_game_has_the_stored_hash(void)
{
    const uint64_t stored_hash =
#include "hash.txt"
        ;
    /* After a change that is meant to alter results, run `make record-hash`. */
    CHECK(game_play(&standard).hash == stored_hash);
}

static void the_game_meets_every_outcome_and_replays_it_after_a_rollback(void)
{
    const game_record record = game_play(&standard);
    CHECK(record.contacts > 100 && record.sweep_hits > 50 && record.ray_hits > 100);
    CHECK(record.face_contacts > 10);
    CHECK(record.floors > 300 && record.walls > 300 && record.ceilings > 20);
    CHECK(record.enters > 500 && record.stays > 500 && record.leaves > 500);
    CHECK(record.crushes > 0 && record.resolves > 0 && record.releases > 100);
    CHECK(record.separations > 100 && record.near_hits > 50 && record.polled > 200);
    CHECK(record.rollbacks > 0 && record.faithful_replays == record.rollbacks);
    CHECK(record.saves > 40 && record.loads == record.saves);
}

void determinism_tests(void)
{
    /* The x87 keeps extra bits, so the promise leaves it out. */
    if (FLT_EVAL_METHOD != 2)
        RUN(the_game_has_the_stored_hash);
    RUN(the_game_meets_every_outcome_and_replays_it_after_a_rollback);
}

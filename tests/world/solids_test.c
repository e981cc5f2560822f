/* A world looks at each solid while they are few, and asks its index once they are many. */
#include "inside.h"
#include "transcript.h"

enum { MOST_SOLIDS = 24, FAR_SOLIDS = 20 };

/* Two worlds with the same colliders, but that the second also has many solids far away. */
typedef struct twins {
    cld_world *worlds[2];
    cld_id movers[2];
    cld_id solids[2][MOST_SOLIDS];
    int count;
    int blocked;
} twins;

static cld_vec random_cell(void)
{
    const int x = random_int(-4, 4);
    return cld_xy((float)(8 * x), (float)(8 * random_int(-4, 4)));
}

static cld_def random_solid(void)
{
    cld_def def = {.shape = random_chance(0.7) ? cld_box(0, 0, 8, 8) : cld_circle(4, 4, 4)};
    def.position = random_cell();
    def.solid = random_chance(0.9);
    def.one_way = random_chance(0.1);
    def.disabled = random_chance(0.1);
    def.layers = (uint32_t)random_int(1, 4);
    return def;
}

/* Slots break ties, so those of the solids in play are the same in both. */
static void open_twins(twins *both)
{
    const cld_def mover = {.shape = cld_box(0, 0, 6, 8), .blocked_by = 3, .solid = true};
    for (int side = 0; side < 2; side++) {
        both->worlds[side] = cld_world_create(NULL);
        both->movers[side] = cld_add(both->worlds[side], &mover);
        for (int i = 0; i < FAR_SOLIDS; i++) {
            const cld_def far = {.shape = cld_box(900, (float)(20 * i), 8, 8), .solid = side};
            cld_add(both->worlds[side], &far);
        }
    }
}

static void change_solids(twins *both, int wanted)
{
    const cld_def def = random_solid();
    const int chosen = random_int(0, both->count ? both->count - 1 : 0);
    const bool steps = random_chance(0.3);
    for (int side = 0; side < 2; side++) {
        cld_world *world = both->worlds[side];
        cld_id *solids = both->solids[side];
        if (both->count < wanted) {
            solids[both->count] = cld_add(world, &def);
        } else if (both->count > wanted) {
            CHECK_OK(cld_remove(world, solids[chosen]));
            solids[chosen] = solids[both->count - 1];
        } else {
            CHECK_OK(cld_set(world, solids[chosen], &def));
        }
        if (steps)
            step_world(world);
        CHECK(!inside_broken_invariant(world));
    }
    both->count += (both->count < wanted) - (both->count > wanted);
}

static void compare_moves(twins *both)
{
    const cld_vec start = random_cell();
    const cld_vec delta = cld_scaled(random_cell(), random_chance(0.5) ? 1 : 0.25f);
    cld_motion motions[2];
    int touched[2];
    bool fits[2];
    for (int side = 0; side < 2; side++) {
        CHECK_OK(cld_teleport(both->worlds[side], both->movers[side], start));
        motions[side] = cld_move(both->worlds[side], both->movers[side], delta, NULL);
        touched[side] = cld_touching(both->worlds[side], both->movers[side], NULL, 0);
        fits[side] = cld_fits(both->worlds[side], both->movers[side], cld_circle(3, 3, 6));
    }
    CHECK_EQUAL(motions[0].position.x, motions[1].position.x);
    CHECK_EQUAL(motions[0].position.y, motions[1].position.y);
    CHECK(motions[0].stuck == motions[1].stuck && motions[0].on_floor == motions[1].on_floor);
    CHECK(!motions[0].on_floor || motions[0].floor.id == motions[1].floor.id);
    CHECK(touched[0] == touched[1] && fits[0] == fits[1]);
    if (CHECK_EQUAL(motions[0].hit_count, motions[1].hit_count))
        for (int i = 0; i < motions[0].hit_count; i++)
            CHECK(motions[0].hits[i].id == motions[1].hits[i].id);
    both->blocked += motions[0].hit_count > 0;
}

static void a_move_among_few_solids_is_the_same_as_among_many(void)
{
    for (int round = 0; round < test_rounds(10) && !test_failed(); round++) {
        twins both = {0};
        random_seed((uint64_t)round);
        open_twins(&both);
        for (int wave = 0; wave < 8; wave++) {
            const int wanted = random_int(1, wave % 2 ? 10 : MOST_SOLIDS);
            for (int change = 0; change < 30 && !test_failed(); change++) {
                change_solids(&both, wanted);
                for (int move = 0; move < 4; move++)
                    compare_moves(&both);
            }
        }
        CHECK(both.blocked > 20);
        close_transcribed_world(both.worlds[0]);
        close_transcribed_world(both.worlds[1]);
    }
}

void solids_tests(void)
{
    RUN(a_move_among_few_solids_is_the_same_as_among_many);
}

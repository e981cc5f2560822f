/* Queries write nothing to a world that is up to date. `make threads` runs them on threads. */
#include "transcript.h"
#include "world_model.h"

#include <string.h>

/* All of a world's memory, so that any write to it shows. */
typedef struct slab {
    uint64_t words[1 << 17];
    size_t used;
} slab;

static slab memory, snapshot;

static void *take_from_slab(void *context, void *block, size_t old_size, size_t new_size)
{
    slab *from = context;
    const size_t words = (new_size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    uint64_t *taken = from->words + from->used;
    if (new_size == 0 || !CHECK(words <= COUNT(from->words) - from->used))
        return NULL;
    from->used += words;
    return block ? memcpy(taken, block, old_size < new_size ? old_size : new_size) : taken;
}

static void ask_about(world_model *model, const model_collider *collider)
{
    const cld_move_options options = {.snap = 3, .step_height = 3};
    const cld_vec delta = random_offset(&model->scene.site, 40);
    cld_hit hits[4];
    model_query(model, model_object(collider)->def.position);
    model_query_nearest(model, model_object(collider)->def.position);
    if (collider->parent || !collider->sample->convex)
        return;
    cld_try_move(model->world, collider->id, delta, &options);
    cld_fits(model->world, collider->id, cld_circle(0, 0, 9));
    cld_touching(model->world, collider->id, hits, COUNT(hits));
}

static bool both_kinds_hit_since(const world_model *model, const model_tally *before)
{
    return model->tally.query_hits > before->query_hits &&
           model->tally.near_hits > before->near_hits;
}

/* Queries that find nothing prove little, and in a sparse scene most do, so it asks until they
 * have found something. */
static void check_only_read(world_model *model, bool frozen)
{
    enum { FEWEST_QUESTIONS = 6, MOST_QUESTIONS = 5000 };
    const model_tally before = model->tally;
    const size_t used = memory.used;
    memcpy(snapshot.words, memory.words, used * sizeof memory.words[0]);
    for (int question = 0; question < MOST_QUESTIONS; question++) {
        if (question >= FEWEST_QUESTIONS && both_kinds_hit_since(model, &before))
            break;
        const model_collider *collider = model_pick(model);
        ask_about(model, collider);
        if (frozen)
            cld_overlapping(model->world, collider->id, NULL, 0);
    }
    CHECK(both_kinds_hit_since(model, &before));
    CHECK(memory.used == used);
    CHECK(memcmp(snapshot.words, memory.words, used * sizeof memory.words[0]) == 0);
}

static void nudge_share(world_model *model, double share)
{
    for (int i = 0; i < model->extent; i++)
        if (model->colliders[i].state == MODEL_ALIVE && random_chance(share))
            model_nudge(model, &model->colliders[i], 10);
}

/* Leaves the index at rest, worn or loose, by turns. */
static void stir(world_model *model, int turn)
{
    static const double shares[] = {0, 0.05, 1};
    for (int frame = turn % 2 ? 12 : 1; frame > 0; frame--) {
        nudge_share(model, shares[turn % COUNT(shares)]);
        model_step(model);
    }
    if (random_chance(0.5))
        nudge_share(model, random_float(0, 0.4f));
    if (random_chance(0.5))
        model_add_many(model, &model->scene.site, random_int(0, 40));
}

static void stir_and_ask(bool frozen)
{
    for (int round = 0; round < test_rounds(2) && !test_failed(); round++) {
        const shape_site site = {0, 0, round % 2 ? 400 : 150, 24, false};
        const cld_config config = {.allocator = {take_from_slab, &memory}, .colliders = 500};
        memory.used = 0;
        random_seed((uint64_t)round);
        world_model *model = model_open(&(model_scene){site, 500, 0}, config);
        model_add_many(model, &site, round % 2 ? 200 : 10);
        for (int turn = 0; turn < 12 && !test_failed(); turn++) {
            stir(model, turn);
            if (frozen)
                CHECK_OK(cld_world_freeze(model->world));
            else
                cld_world_ray(model->world, cld_xy(0, 0), cld_xy(1, 1), NULL, NULL);
            check_only_read(model, frozen);
        }
        model_close(model);
    }
}

static void queries_write_nothing_to_a_frozen_world(void)
{
    stir_and_ask(true);
}

static void after_one_query_the_next_ones_write_nothing(void)
{
    stir_and_ask(false);
}

static void an_empty_world_can_be_frozen_and_a_null_one_is_refused(void)
{
    cld_world *world = open_transcribed_world();
    CHECK_OK(cld_world_freeze(world));
    CHECK_OK(cld_world_clear(world));
    CHECK_OK(cld_world_freeze(world));
    CHECK_EQUAL(cld_world_nearest(world, cld_xy(0, 0), 100, NULL, NULL, 0), 0);
    CHECK_EQUAL(cld_world_freeze(NULL), CLD_BAD_ARGUMENT);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_world_freeze", "NULL");
    close_transcribed_world(world);
}

void freeze_tests(void)
{
    RUN(queries_write_nothing_to_a_frozen_world);
    RUN(after_one_query_the_next_ones_write_nothing);
    RUN(an_empty_world_can_be_frozen_and_a_null_one_is_refused);
}

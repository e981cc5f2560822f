#include "world_model.h"

#include "inside.h"
#include "transcript.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HEARINGS = 3 };

void model_hash(world_model *model, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        model->hash = (model->hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3u;
}

void model_add_tally(model_tally *total, const model_tally *more)
{
    total->enters += more->enters;
    total->stays += more->stays;
    total->leaves += more->leaves;
    total->trail_enters += more->trail_enters;
    total->removal_leaves += more->removal_leaves;
    total->meddlings += more->meddlings;
    total->query_hits += more->query_hits;
    total->polled += more->polled;
    total->dropped += more->dropped;
    total->separated += more->separated;
    total->near_hits += more->near_hits;
}

const model_collider *model_object(const model_collider *collider)
{
    return collider->parent ? collider->parent : collider;
}

bool model_is_enabled(const model_collider *collider)
{
    return collider->state == MODEL_ALIVE && !collider->def.disabled &&
           !model_object(collider)->def.disabled;
}

uint32_t model_layers(const model_collider *collider)
{
    return collider->def.layers ? collider->def.layers : CLD_DEFAULT_LAYER;
}

bool model_lacked_memory(bool failed, const char *function)
{
    return failed && CHECK_REFUSED(CLD_NO_MEMORY, function, "memory") && !test_failed();
}

void model_check_invariants(const world_model *model)
{
    const char *broken = inside_broken_invariant(model->world);
    test_check(!broken, broken, __FILE__, __LINE__);
}

/* ---- The pairs that a step must find ---- */

static cld_vec world_position(const model_collider *collider)
{
    const cld_vec own = collider->def.position;
    if (!collider->parent)
        return own;
    const cld_def *parent = &collider->parent->def;
    return cld_xy(parent->position.x + (parent->mirrored ? -own.x : own.x),
                  parent->position.y + own.y);
}

static cld_vec travel_of(const model_collider *collider)
{
    const cld_vec now = world_position(collider);
    const cld_vec start = collider->has_trail ? collider->trail_start : now;
    return cld_xy(now.x - start.x, now.y - start.y);
}

static bool trail_meets(const model_collider *fast, const model_collider *other, float *moment)
{
    if (!fast->def.fast)
        return false;
    const cld_vec own = travel_of(fast);
    const cld_vec others = travel_of(other);
    const cld_vec delta = {own.x - others.x, own.y - others.y};
    const cld_shape start = cld_translate(fast->placed, cld_xy(-delta.x, -delta.y));
    *moment = inside_time_of_impact(start, delta, other->placed);
    return cld_sweep(start, delta, other->placed, NULL);
}

static bool wants(const model_collider *collider, const model_collider *other)
{
    return !collider->def.meets || (collider->def.meets & model_layers(other));
}

static bool may_pair(const model_collider *a, const model_collider *b)
{
    return model_is_enabled(a) && model_is_enabled(b) && model_object(a) != model_object(b) &&
           wants(a, b) && wants(b, a) &&
           (a->placed.kind != CLD_TILES || b->placed.kind != CLD_TILES);
}

static int compare_pairs(const void *a, const void *b)
{
    const model_pair *first = a;
    const model_pair *second = b;
    return first->a != second->a ? first->a - second->a : first->b - second->b;
}

static model_pair pair_of(int a, int b)
{
    return (model_pair){.a = a < b ? a : b, .b = a < b ? b : a};
}

static model_pair *find_pair(world_model *model, model_pair key, int sorted_count)
{
    return bsearch(&key, model->pairs, (size_t)sorted_count, sizeof key, compare_pairs);
}

static void look_at_pair(world_model *model, model_pair key, int sorted_count)
{
    model_collider *a = &model->colliders[key.a];
    model_collider *b = &model->colliders[key.b];
    if (!may_pair(a, b))
        return;
    model_pair *pair = find_pair(model, key, sorted_count);
    const bool entered = pair && pair->entered;
    float moment = -1;
    if (!cld_overlap(a->placed, b->placed)) {
        if (entered || !(trail_meets(a, b, &moment) || trail_meets(b, a, &moment)))
            return;
        model->tally.trail_enters++;
    }
    if (!pair && CHECK(model->pair_count < MODEL_PAIRS)) {
        pair = &model->pairs[model->pair_count++];
        *pair = key;
    }
    if (pair) {
        pair->found = true;
        pair->moment = moment;
    }
}

static model_square square_around(const model_collider *collider)
{
    const cld_rect bounds = cld_bounds(collider->placed);
    const cld_vec travel = travel_of(collider);
    const float size = bounds.w > bounds.h ? bounds.w : bounds.h;
    return (model_square){bounds.x + bounds.w / 2, bounds.y + bounds.h / 2,
                          size / 2 + fabsf(travel.x) + fabsf(travel.y) + 1};
}

/* The double loop. It passes over pairs of which neither side has changed. */
static void look_at_changed_pairs(world_model *model)
{
    model_square *around = model->squares;
    const int sorted_count = model->pair_count;
    for (int i = 0; i < model->extent; i++)
        if (model->colliders[i].state == MODEL_ALIVE && model->colliders[i].changed)
            around[i] = square_around(&model->colliders[i]);
    for (int a = 0; a < model->extent; a++) {
        if (!model->colliders[a].changed || !model_is_enabled(&model->colliders[a]))
            continue;
        for (int b = 0; b < model->extent; b++) {
            const float reach = around[a].reach + around[b].reach;
            if (fabsf(around[a].x - around[b].x) <= reach &&
                fabsf(around[a].y - around[b].y) <= reach &&
                (b < a || !model->colliders[b].changed))
                look_at_pair(model, pair_of(a, b), sorted_count);
        }
    }
    if (model->pair_count > sorted_count)
        qsort(model->pairs, (size_t)model->pair_count, sizeof model->pairs[0], compare_pairs);
}

/* One that had a trail must be looked at once more, without it. */
static void start_trails(world_model *model)
{
    for (int i = 0; i < model->extent; i++) {
        model_collider *collider = &model->colliders[i];
        if (collider->state != MODEL_ALIVE || !collider->changed)
            continue;
        const cld_vec travel = travel_of(collider);
        collider->changed = model->scene.site.lattice && (travel.x != 0 || travel.y != 0);
        collider->trail_start = world_position(collider);
        collider->has_trail = model_is_enabled(collider);
        collider->just_enabled = false;
    }
}

static void foresee_step(world_model *model)
{
    int kept = 0;
    for (int i = 0; i < model->pair_count; i++) {
        model_pair pair = model->pairs[i];
        pair.found = !model->colliders[pair.a].changed && !model->colliders[pair.b].changed;
        if (pair.entered)
            model->pairs[kept++] = pair;
    }
    model->pair_count = kept;
    look_at_changed_pairs(model);
    start_trails(model);
    int found = 0;
    for (int i = 0; i < model->pair_count; i++) {
        model->pairs[i].due = true;
        found += model->pairs[i].found;
    }
    if (found > model->tally.peak_pairs)
        model->tally.peak_pairs = found;
}

/* ---- Checking what is heard ---- */

static void meddle(world_model *model)
{
    if (model->scene.meddling == 0 || model->clearing || !random_chance(model->scene.meddling))
        return;
    model->tally.meddlings++;
    model->in_callback = true;
    model_call_anything(model);
    if (model->tally.meddlings % 8 == 0)
        model_check_invariants(model);
    model->in_callback = false;
}

static void check_place_in_step(world_model *model, const cld_event *event)
{
    static const int rank[] = {[CLD_LEAVE] = 1, [CLD_ENTER] = 2, [CLD_STAY] = 3};
    CHECK(model->stage && model->owed_leaves == 0 && rank[event->phase] >= rank[model->stage]);
    CHECK_EQUAL(event->dt, STEP_DT);
    model->stage = event->phase;
}

static void check_new_event(world_model *model, const cld_event *event)
{
    const model_collider *self = event->self_user;
    const model_collider *other = event->other_user;
    const model_pair key = pair_of((int)(self - model->colliders), (int)(other - model->colliders));
    model_pair *pair = find_pair(model, key, model->pair_count);
    if (!CHECK(pair && pair->due) || !pair)
        return;
    CHECK_EQUAL(event->phase, !pair->entered ? CLD_ENTER : pair->found ? CLD_STAY : CLD_LEAVE);
    if (self->state == MODEL_REMOVED || other->state == MODEL_REMOVED) {
        CHECK_EQUAL(event->dt, model->stage ? STEP_DT : 0);
        model->owed_leaves--;
        model->tally.removal_leaves++;
    } else {
        check_place_in_step(model, event);
    }
    if (event->phase == CLD_ENTER && pair->moment >= 0) {
        CHECK(pair->moment >= model->last_moment);
        model->last_moment = pair->moment;
    }
    pair->due = false;
    pair->entered = event->phase != CLD_LEAVE;
    model->tally.enters += event->phase == CLD_ENTER;
    model->tally.stays += event->phase == CLD_STAY;
    model->tally.leaves += event->phase == CLD_LEAVE;
    model->in_hand = *event;
}

static void check_contact(world_model *model, const cld_event *event)
{
    const model_collider *self = event->self_user;
    const model_collider *other = event->other_user;
    cld_contact contact = {0};
    const bool has_contact = cld_event_contact(model->world, event, &contact);
    if (event->phase == CLD_LEAVE)
        CHECK(!has_contact);
    else if (event->phase == CLD_STAY || !model->scene.site.lattice)
        CHECK(has_contact == cld_overlap(self->placed, other->placed));
    model_hash(model, &contact, sizeof contact);
}

static void hear(world_model *model, const cld_event *event)
{
    const model_collider *self = event->self_user;
    const model_collider *other = event->other_user;
    const cld_id hashed[] = {event->phase, event->self, event->other};
    CHECK(!model->in_callback && !model->clearing);
    CHECK(self->state != MODEL_FREE && self->id == event->self);
    CHECK(other->state != MODEL_FREE && other->id == event->other);
    if (model->hearings == 0) {
        check_new_event(model, event);
        if (model->scene.meddling > 0 && random_chance(0.05))
            check_contact(model, event);
    }
    CHECK(event->phase == model->in_hand.phase && event->dt == model->in_hand.dt);
    model_hash(model, hashed, sizeof hashed);
    model->hearings = (model->hearings + 1) % HEARINGS;
    meddle(model);
}

static bool is_in_hand(const world_model *model, cld_id self, cld_id other)
{
    return model->in_hand.self == self && model->in_hand.other == other;
}

static void hear_as_side(cld_world *world, const cld_event *event, void *context)
{
    world_model *model = context;
    CHECK(world == model->world);
    CHECK(model->hearings == 0 ||
          (model->hearings == 1 && is_in_hand(model, event->other, event->self)));
    hear(model, event);
}

static void hear_on_layers(cld_world *world, const cld_event *event, void *context)
{
    world_model *model = context;
    CHECK(world == model->world && model->hearings == HEARINGS - 1);
    CHECK(is_in_hand(model, event->self, event->other) ||
          is_in_hand(model, event->other, event->self));
    hear(model, event);
    model_keep_event(model, *event);
}

static void release(cld_id id, void *user, void *context)
{
    world_model *model = context;
    model_collider *collider = user;
    CHECK(!model->in_callback && model->hearings == 0);
    if (!CHECK(collider->state == MODEL_REMOVED && collider->id == id && collider->parts == 0))
        return;
    collider->state = MODEL_FREE;
    if (collider->parent)
        collider->parent->parts--;
    model->unreleased--;
    model_hash(model, &id, sizeof id);
    meddle(model);
    model->unused[model->unused_count++] = (int)(collider - model->colliders);
}

static void check_nothing_is_owed(const world_model *model)
{
    CHECK(model->hearings == 0 && model->owed_leaves == 0 && model->unreleased == 0);
}

void model_step(world_model *model)
{
    model_check_invariants(model);
    foresee_step(model);
    model_drop_aged_events(model);
    model->stage = CLD_LEAVE;
    model->last_moment = 0;
    const uint64_t hash = model->hash;
    while (model_lacked_memory(cld_step(model->world, STEP_DT) != CLD_OK, "cld_step"))
        CHECK(model->hash == hash);
    model->stage = 0;
    model->aged_count = model->waiting_count;
    model_check_invariants(model);
    check_nothing_is_owed(model);
    for (int i = 0; i < model->pair_count; i++)
        CHECK(!model->pairs[i].due);
}

/* ---- Keeping the colliders ---- */

static void for_it_and_its_parts(world_model *model, model_collider *collider,
                                 void (*visit)(world_model *, model_collider *))
{
    visit(model, collider);
    for (int i = 0; collider->parts && i < model->extent; i++)
        if (model->colliders[i].parent == collider && model->colliders[i].state == MODEL_ALIVE)
            visit(model, &model->colliders[i]);
}

static void place_again(world_model *model, model_collider *collider)
{
    collider->placed = cld_placed_shape(model->world, collider->id);
    collider->changed = true;
    if (!collider->has_trail && model_is_enabled(collider)) {
        collider->trail_start = world_position(collider);
        collider->just_enabled = true;
    }
    collider->has_trail = model_is_enabled(collider);
}

static void cut_trail(world_model *model, model_collider *collider)
{
    (void)model;
    collider->trail_start = world_position(collider);
}

void model_changed(world_model *model, model_collider *collider, bool teleported)
{
    for_it_and_its_parts(model, collider, place_again);
    if (teleported)
        for_it_and_its_parts(model, collider, cut_trail);
}

static model_collider *take_collider(world_model *model)
{
    if (model->unused_count)
        return &model->colliders[model->unused[--model->unused_count]];
    if (model->extent == model->scene.most_colliders)
        return NULL;
    model->tally.peak_colliders++;
    return &model->colliders[model->extent++];
}

model_collider *model_add(world_model *model, cld_def def, const shape_sample *sample)
{
    cld_world *world = model->world;
    model_collider *collider = take_collider(model);
    if (!collider)
        return NULL;
    def.user = collider;
    *collider = (model_collider){.state = MODEL_ALIVE, .def = def, .sample = sample};
    do
        collider->id = cld_add(world, &def);
    while (model_lacked_memory(!collider->id, "cld_add"));
    while (
        model_lacked_memory(cld_on(world, collider->id, ALL_PHASES, hear_as_side, model), "cld_on"))
        continue;
    if (def.parent) {
        collider->parent = cld_user(world, def.parent);
        collider->parent->parts++;
    }
    collider->has_trail = model_is_enabled(collider);
    model_changed(model, collider, true);
    return collider;
}

static void mark_removed(world_model *model, model_collider *collider)
{
    const int index = (int)(collider - model->colliders);
    for (int i = 0; i < model->pair_count; i++) {
        model_pair *pair = &model->pairs[i];
        if (pair->a != index && pair->b != index)
            continue;
        const int other = pair->a + pair->b - index;
        model->owed_leaves += pair->entered && model->colliders[other].state == MODEL_ALIVE;
        pair->found = false;
        pair->due = pair->entered;
    }
    collider->state = MODEL_REMOVED;
    model->unreleased++;
}

void model_remove(world_model *model, model_collider *collider)
{
    const cld_id id = collider->id;
    for_it_and_its_parts(model, collider, mark_removed);
    CHECK_OK(cld_remove(model->world, id));
    CHECK(!cld_alive(model->world, id));
    if (!model->in_callback)
        check_nothing_is_owed(model);
}

static void release_all_by(world_model *model, cld_status (*call)(cld_world *))
{
    model->pair_count = model->waiting_count = model->aged_count = 0;
    for (int i = 0; i < model->extent; i++)
        if (model->colliders[i].state == MODEL_ALIVE)
            mark_removed(model, &model->colliders[i]);
    model->clearing = true;
    CHECK_OK(call(model->world));
    model->clearing = false;
    check_nothing_is_owed(model);
}

void model_clear(world_model *model)
{
    release_all_by(model, cld_world_clear);
}

void model_close(world_model *model)
{
    release_all_by(model, cld_world_destroy);
}

cld_world *model_spare_world(world_model *model, cld_config config)
{
    cld_world *world = NULL;
    config.release = release;
    config.polled = model->polled;
    config.context = model;
    do
        world = cld_world_create(&config);
    while (model_lacked_memory(!world, "cld_world_create"));
    return world;
}

/* Two samples of each kind, and then mostly the boxes and circles that games are full of. */
static void make_samples(world_model *model)
{
    for (int i = 0; i < MODEL_SAMPLES; i++) {
        const float size = model->scene.site.size * (i % 8 == 7 ? 4.0f : 1.0f);
        const shape_site site = {0, 0, 2, size, model->scene.site.lattice};
        const int kind = i < 2 * CLD_TILES ? CLD_POINT + i % CLD_TILES : CLD_BOX + i % 2;
        random_shape(&model->samples[i], (cld_kind)kind, &site);
    }
}

world_model *model_open(const model_scene *scene, cld_config config)
{
    static world_model model;
    memset(&model, 0, sizeof model);
    model.scene = *scene;
    model.polled = config.polled;
    make_samples(&model);
    model.world = model_spare_world(&model, config);
    while (model_lacked_memory(cld_on_layers(model.world, 0, 0, ALL_PHASES, hear_on_layers, &model),
                               "cld_on_layers"))
        continue;
    return &model;
}

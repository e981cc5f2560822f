/* Random calls on a world and its model. */
#include "transcript.h"
#include "world_model.h"

model_collider *model_pick(world_model *model)
{
    const int start = random_int(0, MODEL_COLLIDERS - 1);
    for (int i = 0; i < model->extent; i++) {
        model_collider *collider = &model->colliders[(start + i) % model->extent];
        if (collider->state == MODEL_ALIVE)
            return collider;
    }
    return NULL;
}

/* In a listener, often one of the two in hand: that is where the rules are hardest to keep. */
static model_collider *pick_target(world_model *model)
{
    if (!model->in_callback || !model->in_hand.phase || random_chance(0.5))
        return model_pick(model);
    model_collider *side =
        random_chance(0.5) ? model->in_hand.self_user : model->in_hand.other_user;
    return side->state == MODEL_ALIVE ? side : NULL;
}

static bool is_grid(cld_shape shape)
{
    return shape.kind == CLD_PIXELS || shape.kind == CLD_TILES;
}

/* Grids cannot turn, so they stay out of objects, which may. */
static const shape_sample *pick_sample(const world_model *model, bool grid_allowed)
{
    const shape_sample *sample = NULL;
    do
        sample = &model->samples[random_int(0, MODEL_SAMPLES - 1)];
    while (!grid_allowed && is_grid(sample->shape));
    return sample;
}

static void choose_flags(const world_model *model, cld_def *def, const shape_sample *sample)
{
    static const uint32_t layers[] = {0, 0, 0, 1, 2, 3, 0x10000, CLD_DEFAULT_LAYER | 1};
    static const uint32_t meets[] = {0, 0, 0, 0, 0, 1, 0x10002, CLD_DEFAULT_LAYER, CLD_NO_LAYER};
    def->layers = layers[random_int(0, COUNT(layers) - 1)];
    def->meets = meets[random_int(0, COUNT(meets) - 1)];
    def->solid = random_chance(0.5);
    def->one_way = random_chance(0.1);
    def->disabled = random_chance(0.1);
    def->fast = model->scene.site.lattice && sample->convex && random_chance(0.3);
}

static void add_random(world_model *model, const shape_site *site)
{
    const model_collider *parent = random_chance(0.15) ? model_pick(model) : NULL;
    const bool is_part = parent && !parent->parent;
    const shape_sample *sample = pick_sample(model, !is_part);
    cld_def def = {.shape = sample->shape, .parent = is_part ? parent->id : 0};
    def.position = is_part ? random_offset(site, site->size) : random_place(site);
    choose_flags(model, &def, sample);
    model_add(model, def, sample);
}

void model_add_many(world_model *model, const shape_site *site, int count)
{
    for (int i = 0; i < count; i++)
        add_random(model, site);
}

void model_place(world_model *model, model_collider *collider, cld_vec position, bool teleport)
{
    collider->def.position = position;
    CHECK_OK((teleport ? cld_teleport : cld_set_position)(model->world, collider->id, position));
    model_changed(model, collider, teleport || collider->just_enabled);
}

void model_nudge(world_model *model, model_collider *collider, float reach)
{
    const cld_vec by = random_offset(&model->scene.site, reach);
    collider->def.position = cld_plus(collider->def.position, by);
    CHECK_OK(cld_shift(model->world, collider->id, by));
    model_changed(model, collider, false);
}

static void nudge(world_model *model, model_collider *collider)
{
    model_nudge(model, collider, model->scene.site.size / 2);
}

static void leap(world_model *model, model_collider *collider)
{
    const shape_site *site = &model->scene.site;
    const cld_vec to = collider->parent ? random_offset(site, site->size) : random_place(site);
    model_place(model, collider, to, random_chance(0.5));
}

static void turn_or_mirror(world_model *model, model_collider *collider)
{
    cld_def *def = &collider->def;
    if (!model->scene.site.lattice && !is_grid(def->shape) && random_chance(0.5)) {
        def->angle = random_chance(0.3) ? 0 : random_float(-7, 7);
        CHECK_OK(cld_set_angle(model->world, collider->id, def->angle));
    } else if (def->shape.kind != CLD_TILES) {
        def->mirrored = !def->mirrored;
        CHECK_OK(cld_set_mirrored(model->world, collider->id, def->mirrored));
    }
    model_changed(model, collider, false);
}

static void reshape(world_model *model, model_collider *collider)
{
    cld_def *def = &collider->def;
    const shape_sample *sample =
        pick_sample(model, !collider->parent && def->angle == 0 && !def->mirrored);
    if (def->fast && !sample->convex)
        return;
    collider->sample = sample;
    def->shape = sample->shape;
    CHECK_OK(cld_set_shape(model->world, collider->id, def->shape));
    model_changed(model, collider, false);
}

static void refilter(world_model *model, model_collider *collider)
{
    choose_flags(model, &collider->def, collider->sample);
    CHECK_OK(cld_set(model->world, collider->id, &collider->def));
    model_changed(model, collider, false);
}

static void switch_on_or_off(world_model *model, model_collider *collider)
{
    collider->def.disabled = random_chance(0.3);
    CHECK_OK(cld_set_enabled(model->world, collider->id, !collider->def.disabled));
    model_changed(model, collider, false);
}

/* As when a pooled bullet dies and is fired again in one frame. */
static void recycle(world_model *model, model_collider *collider)
{
    const bool disabled = collider->def.disabled;
    collider->def.disabled = true;
    CHECK_OK(cld_set_enabled(model->world, collider->id, false));
    leap(model, collider);
    collider->def.disabled = disabled;
    CHECK_OK(cld_set_enabled(model->world, collider->id, !disabled));
    model_changed(model, collider, false);
}

static void query_near(world_model *model, model_collider *collider)
{
    model_query(model, model_object(collider)->def.position);
}

static void find_nearest(world_model *model, model_collider *collider)
{
    if (random_chance(0.3))
        CHECK_OK(cld_world_freeze(model->world));
    model_query_nearest(model, model_object(collider)->def.position);
}

/* One may come twice, or with its parent. */
static void nudge_several(world_model *model, model_collider *collider)
{
    model_collider *several[4] = {collider};
    const int count = random_int(1, COUNT(several));
    for (int i = 1; i < count; i++)
        several[i] = model_pick(model);
    model_nudge_together(model, several, count, model->scene.site.size / 2);
}

static void separate(world_model *model)
{
    const uint32_t layers = random_chance(0.7) ? 0 : (uint32_t)random_bits();
    model_separate(model, layers, random_float(0.1f, 1));
}

static void check_overlapping(world_model *model, model_collider *collider)
{
    static cld_id others[MODEL_COLLIDERS];
    const int index = (int)(collider - model->colliders);
    const int count = cld_overlapping(model->world, collider->id, others, COUNT(others));
    int wanted = 0;
    for (int i = 0; i < model->pair_count; i++) {
        const model_pair *pair = &model->pairs[i];
        if (!pair->entered || (pair->a != index && pair->b != index))
            continue;
        CHECK(model_lists(others, count, model->colliders[pair->a + pair->b - index].id));
        wanted++;
    }
    CHECK_EQUAL(count, wanted);
    model_hash(model, others, (size_t)count * sizeof others[0]);
}

static void edit_cell(shape_sample *sample)
{
    if (sample->kind == CLD_PIXELS) {
        const int x = random_int(0, sample->mask.width - 1);
        const int y = random_int(0, sample->mask.height - 1);
        cld_mask_set(&sample->mask, x, y, !cld_mask_get(&sample->mask, x, y));
    } else {
        uint32_t *cell = &sample->cells[random_int(0, sample->map.columns * sample->map.rows - 1)];
        *cell = !*cell;
    }
}

/* The world is told nothing. */
void model_edit_cells(world_model *model)
{
    shape_sample *sample = NULL;
    do
        sample = &model->samples[random_int(0, MODEL_SAMPLES - 1)];
    while (!is_grid(sample->shape));
    for (int edit = 0; edit < 4; edit++)
        edit_cell(sample);
    for (int i = 0; i < model->extent; i++)
        if (model->colliders[i].sample == sample)
            model->colliders[i].changed = true;
}

void model_call_anything(world_model *model)
{
    static void (*const calls[])(world_model *, model_collider *) = {
        nudge,    nudge,         nudge,        leap,         turn_or_mirror,   reshape,
        refilter, query_near,    model_remove, model_remove, switch_on_or_off, check_overlapping,
        recycle,  nudge_several, find_nearest};
    if (model->polled && random_chance(0.1))
        model_poll(model, random_chance(0.2) ? MODEL_EVENTS : random_int(0, 6));
    if (model->separates && !model->scene.site.lattice && random_chance(0.02))
        separate(model);
    model_collider *target = pick_target(model);
    if (!target || random_chance(0.25))
        add_random(model, &model->scene.site);
    else if (random_chance(0.03))
        model_edit_cells(model);
    else
        calls[random_int(0, COUNT(calls) - 1)](model, target);
}

void model_play(world_model *model, int first_frame, int frames)
{
    for (int frame = first_frame; frame < first_frame + frames && !test_failed(); frame++) {
        random_seed((uint64_t)frame);
        if (model->unused_count == model->extent) /* an empty world fills too slowly by chance */
            model_add_many(model, &model->scene.site, model->scene.most_colliders * 2 / 3);
        for (int calls = random_int(0, model->scene.most_colliders / 2); calls > 0; calls--)
            model_call_anything(model);
        model_step(model);
    }
}

/* The calls on many colliders at once, on a world and its model: polling, placing and separating.
 */
#include "transcript.h"
#include "world_model.h"

#include <math.h>
#include <string.h>

/* ---- Polling ---- */

static void drop_waiting(world_model *model, int count)
{
    model->waiting_count -= count;
    model->aged_count = model->aged_count > count ? model->aged_count - count : 0;
    memmove(model->waiting, model->waiting + count,
            (size_t)model->waiting_count * sizeof model->waiting[0]);
}

void model_drop_aged_events(world_model *model)
{
    model->tally.dropped += model->aged_count;
    drop_waiting(model, model->aged_count);
}

void model_keep_event(world_model *model, cld_event event)
{
    event.self_layers = model_layers(event.self_user);
    event.other_layers = model_layers(event.other_user);
    if (((int)event.phase & model->polled) && CHECK(model->waiting_count < MODEL_EVENTS))
        model->waiting[model->waiting_count++] = event;
}

static const void *user_unless_released(const model_collider *collider, cld_id id)
{
    return collider->state != MODEL_FREE && collider->id == id ? collider : NULL;
}

static void check_polled_event(const cld_event *event, const cld_event *heard)
{
    CHECK(event->phase == heard->phase && event->dt == heard->dt);
    CHECK(event->self == heard->self && event->other == heard->other);
    CHECK(event->self_layers == heard->self_layers && event->other_layers == heard->other_layers);
    CHECK(event->self_user == user_unless_released(heard->self_user, heard->self));
    CHECK(event->other_user == user_unless_released(heard->other_user, heard->other));
}

void model_poll(world_model *model, int capacity)
{
    static cld_event events[MODEL_EVENTS];
    const int wanted = capacity < model->waiting_count ? capacity : model->waiting_count;
    CHECK_EQUAL(cld_poll(model->world, NULL, 0), model->waiting_count);
    if (!CHECK_EQUAL(cld_poll(model->world, events, capacity), wanted))
        return;
    for (int i = 0; i < wanted; i++) {
        check_polled_event(&events[i], &model->waiting[i]);
        model_hash(model, &events[i].other, sizeof events[i].other);
    }
    model->tally.polled += wanted;
    drop_waiting(model, wanted);
}

/* ---- Placing ---- */

void model_nudge_together(world_model *model, model_collider *const *colliders, int count,
                          float reach)
{
    static cld_id ids[MODEL_COLLIDERS];
    static cld_vec places[MODEL_COLLIDERS];
    for (int i = 0; i < count; i++) {
        cld_def *def = &colliders[i]->def;
        def->position = cld_plus(def->position, random_offset(&model->scene.site, reach));
        ids[i] = colliders[i]->id;
        places[i] = def->position;
    }
    CHECK_OK(cld_set_positions(model->world, ids, &places->x, &places->y, sizeof *places, count));
    for (int i = 0; i < count; i++)
        model_changed(model, colliders[i], colliders[i]->just_enabled);
}

/* ---- Separating ---- */

typedef struct forecast {
    double x, y;       /* the sum of the pushes */
    double total;      /* of their lengths */
    double xx, xy, yy; /* their second moments, which tell whether they lie along one line */
    int pushes;
    bool free_choice; /* it shares its centre with another */
    cld_vec end;
} forecast;

static bool is_member(const model_collider *collider, uint32_t layers)
{
    const cld_def *def = &collider->def;
    return model_is_enabled(collider) && !collider->parent && !def->solid && !def->one_way &&
           (!collider->sample || collider->sample->convex) &&
           (!layers || (layers & model_layers(collider)));
}

static void add_push(forecast *pushed, cld_vec normal, double length)
{
    pushed->pushes++;
    pushed->x += normal.x * length;
    pushed->y += normal.y * length;
    pushed->total += length;
    pushed->xx += length * normal.x * normal.x;
    pushed->xy += length * normal.x * normal.y;
    pushed->yy += length * normal.y * normal.y;
}

static void press_pair(const model_collider *a, const model_collider *b, float strength,
                       forecast *first, forecast *second)
{
    cld_contact contact;
    if (!cld_collide(a->placed, b->placed, &contact))
        return;
    const cld_rect one = cld_bounds(a->placed);
    const cld_rect other = cld_bounds(b->placed);
    if (2 * one.x + one.w == 2 * other.x + other.w && 2 * one.y + one.h == 2 * other.y + other.h)
        first->free_choice = second->free_choice = true;
    add_push(first, contact.normal, (double)contact.depth * strength / 2);
    add_push(second, cld_scaled(contact.normal, -1), (double)contact.depth * strength / 2);
}

static void press_all(const world_model *model, uint32_t layers, float strength, forecast *all)
{
    const model_collider *colliders = model->colliders;
    memset(all, 0, (size_t)model->extent * sizeof *all);
    for (int a = 0; a < model->extent; a++)
        for (int b = is_member(&colliders[a], layers) ? 0 : a; b < a; b++)
            if (is_member(&colliders[b], layers))
                press_pair(&colliders[a], &colliders[b], strength, &all[a], &all[b]);
}

/* It may meet such a part before or after that has moved. */
static bool nears_a_pushed_solid(const world_model *model, const forecast *all, int index)
{
    const cld_rect own = cld_bounds(model->colliders[index].placed);
    for (int i = 0; i < model->extent; i++) {
        const model_collider *part = &model->colliders[i];
        if (part->state != MODEL_ALIVE || !part->parent || !(part->def.solid || part->def.one_way))
            continue;
        /* Its parent may first be pushed out of a solid. */
        const forecast *parent = &all[part->parent - model->colliders];
        const cld_vec way = cld_minus(parent->end, part->parent->def.position);
        const double moved = parent->total + hypotf(way.x, way.y);
        const float reach = (float)(moved + all[index].total) + own.w + own.h;
        const cld_shape around =
            cld_box(own.x - reach, own.y - reach, own.w + 2 * reach, own.h + 2 * reach);
        if (moved > 0 && cld_overlap(around, part->placed))
            return true;
    }
    return false;
}

static bool may_buckle(const forecast *pushed)
{
    const double spread = pushed->xx * pushed->yy - pushed->xy * pushed->xy;
    return spread < pushed->total * pushed->total / 400 &&
           hypot(pushed->x, pushed->y) < pushed->total * 0.51;
}

static void foresee_end(const world_model *model, const model_collider *collider, forecast *pushed)
{
    const cld_move_options options = {.top_down = true};
    const cld_vec push = {(float)pushed->x, (float)pushed->y};
    pushed->end = pushed->pushes ? cld_try_move(model->world, collider->id, push, &options).position
                                 : collider->def.position;
}

/* A contact's depth is rounded up by some ulps, and a slide along a slanted face magnifies that. */
static void check_end(world_model *model, const model_collider *collider, const forecast *pushed)
{
    const cld_vec end = cld_position(model->world, collider->id);
    const double ulp = ulp_at(fmaxf(fabsf(end.x), fabsf(end.y)) + 4 * model->scene.site.size);
    CHECK_NEAR(end.x, pushed->end.x, 16 * pushed->pushes * ulp);
    CHECK_NEAR(end.y, pushed->end.y, 16 * pushed->pushes * ulp);
    model->tally.separated += pushed->pushes > 0;
}

void model_separate(world_model *model, uint32_t layers, float strength)
{
    static forecast all[MODEL_COLLIDERS];
    press_all(model, layers, strength, all);
    for (int i = 0; i < model->extent; i++)
        foresee_end(model, &model->colliders[i], &all[i]);
    for (int i = 0; i < model->extent; i++)
        all[i].free_choice |=
            all[i].pushes && (may_buckle(&all[i]) || nears_a_pushed_solid(model, all, i));
    while (
        model_lacked_memory(cld_separate(model->world, layers, strength) != CLD_OK, "cld_separate"))
        continue;
    for (int i = 0; i < model->extent; i++) {
        model_collider *collider = &model->colliders[i];
        if (collider->state == MODEL_ALIVE && !all[i].free_choice)
            check_end(model, collider, &all[i]);
        if (!all[i].pushes)
            continue;
        collider->def.position = cld_position(model->world, collider->id);
        model_hash(model, &collider->def.position, sizeof collider->def.position);
        model_changed(model, collider, false);
    }
}

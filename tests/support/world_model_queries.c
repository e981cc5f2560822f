/* World queries, checked against a loop over all of the model's colliders. */
#include "world_model.h"

#include <math.h>
#include <stdlib.h>

typedef struct query {
    cld_filter filter;
    const model_collider *skipped; /* the object that filter.skip belongs to */
    cld_shape shape;
    bool is_ray;
    cld_vec from, to; /* of a ray */
    cld_vec delta;    /* of a sweep */
} query;

static bool passes(const query *asked, const model_collider *collider)
{
    const cld_filter *filter = &asked->filter;
    return model_is_enabled(collider) && model_object(collider) != asked->skipped &&
           (!filter->layers || (filter->layers & model_layers(collider))) &&
           (!filter->solid_only || (collider->def.solid && !collider->def.one_way));
}

/* For solid_only, a map with its one-way tiles made empty. That lasts until the next call. */
static cld_shape shape_seen(const query *asked, const model_collider *collider)
{
    static cld_tile tiles[SAMPLE_TILES];
    static cld_tilemap map;
    if (!asked->filter.solid_only || collider->placed.kind != CLD_TILES ||
        !collider->sample->map.tiles)
        return collider->placed;
    map = collider->sample->map;
    for (int i = 0; i < map.tile_count; i++)
        tiles[i] = map.tiles[i].one_way ? (cld_tile){.form = CLD_TILE_EMPTY} : map.tiles[i];
    map.tiles = tiles;
    return cld_translate(cld_tiles(&map), collider->def.position);
}

static bool overlaps(const query *asked, const model_collider *collider)
{
    return passes(asked, collider) && cld_overlap(asked->shape, shape_seen(asked, collider));
}

static bool strikes(const query *asked, const model_collider *collider, cld_hit *hit)
{
    if (!passes(asked, collider))
        return false;
    const cld_shape obstacle = shape_seen(asked, collider);
    return asked->is_ray ? cld_ray(asked->from, asked->to, obstacle, hit)
                         : cld_sweep(asked->shape, asked->delta, obstacle, hit);
}

static int random_capacity(void)
{
    return random_chance(0.5) ? MODEL_COLLIDERS : random_int(0, 4);
}

static int fewer(int a, int b)
{
    return a < b ? a : b;
}

bool model_lists(const cld_id *ids, int count, cld_id id)
{
    for (int i = 0; i < count; i++)
        if (ids[i] == id)
            return true;
    return false;
}

static bool follow_the_order_of_all(const world_model *model, const cld_id *ids, int count)
{
    static cld_id all[MODEL_COLLIDERS];
    const int total = cld_all(model->world, all, COUNT(all));
    int matched = 0;
    for (int i = 0; i < total && matched < count; i++)
        matched += all[i] == ids[matched];
    return matched == count;
}

void model_find_changed(world_model *model)
{
    static cld_id found[MODEL_COLLIDERS];
    for (int i = 0; i < model->extent; i++) {
        const model_collider *collider = &model->colliders[i];
        if (!collider->changed || collider->state != MODEL_ALIVE)
            continue;
        const cld_rect bounds = cld_bounds(collider->placed);
        const cld_shape around = cld_box(bounds.x - 1, bounds.y - 1, bounds.w + 2, bounds.h + 2);
        const int count = cld_world_overlap(model->world, around, NULL, found, COUNT(found));
        const bool wanted = model_is_enabled(collider) && cld_overlap(around, collider->placed);
        CHECK(model_lists(found, count, collider->id) == wanted);
        model->tally.query_hits += wanted;
    }
}

static void check_overlap(world_model *model, const query *asked, int capacity)
{
    static cld_id found[MODEL_COLLIDERS];
    const int count =
        cld_world_overlap(model->world, asked->shape, &asked->filter, found, capacity);
    int wanted = 0;
    int listed = 0;
    for (int i = 0; i < model->extent; i++) {
        if (!overlaps(asked, &model->colliders[i]))
            continue;
        listed += model_lists(found, count, model->colliders[i].id);
        wanted++;
    }
    CHECK_EQUAL(count, fewer(wanted, capacity));
    CHECK_EQUAL(listed, count);
    CHECK(count < 2 || follow_the_order_of_all(model, found, count));
    CHECK_EQUAL(cld_world_overlap(model->world, asked->shape, &asked->filter, NULL, 0), wanted);
    model_hash(model, found, (size_t)count * sizeof found[0]);
    model->tally.query_hits += count;
}

static int compare_floats(const void *a, const void *b)
{
    const float first = *(const float *)a;
    const float second = *(const float *)b;
    return (first > second) - (first < second);
}

/* The moment of each collider's hit, earliest first. */
static int list_moments(const world_model *model, const query *asked, float *moments)
{
    int count = 0;
    for (int i = 0; i < model->extent; i++) {
        cld_hit hit;
        if (strikes(asked, &model->colliders[i], &hit))
            moments[count++] = hit.t;
    }
    qsort(moments, (size_t)count, sizeof moments[0], compare_floats);
    return count;
}

/* Where two colliders meet, a hit is of neither alone: a ray does not pass between them, and no
 * shape hits a face that one covers on the other. */
static bool is_at_seam(const world_model *model, const query *asked, const cld_hit *hit)
{
    const double magnitude =
        (double)fmaxf(fabsf(hit->point.x), fabsf(hit->point.y)) + model->scene.site.size;
    query around = *asked;
    int count = 0;
    around.shape = cld_circle(hit->point.x, hit->point.y, (float)(4 * ulp_at(magnitude)));
    for (int i = 0; i < model->extent; i++)
        count += overlaps(&around, &model->colliders[i]);
    return count > 1 && overlaps(&around, cld_user(model->world, hit->id));
}

static bool is_same_hit(const cld_hit *hit, const cld_hit *alone)
{
    return hit->inside == alone->inside && hit->point.x == alone->point.x &&
           hit->point.y == alone->point.y && hit->normal.x == alone->normal.x &&
           hit->normal.y == alone->normal.y && hit->column == alone->column &&
           hit->row == alone->row && hit->tile == alone->tile;
}

/* Is it the very hit that its collider gives alone? */
static bool is_own_hit(const world_model *model, const query *asked, const cld_hit *hit)
{
    const model_collider *collider = cld_user(model->world, hit->id);
    cld_hit alone = {0};
    return collider && strikes(asked, collider, &alone) && hit->t == alone.t &&
           is_same_hit(hit, &alone);
}

static void tally_hit(world_model *model, const cld_hit *hit)
{
    model_hash(model, &hit->id, sizeof hit->id);
    model_hash(model, &hit->t, sizeof hit->t);
    model->tally.query_hits++;
}

/* Each t is rounded back until the shape is clear, so two hits that close may change places. */
static bool is_at_moment(const query *asked, const cld_hit *hit, float moment)
{
    const cld_vec path = asked->is_ray ? cld_minus(asked->to, asked->from) : asked->delta;
    const cld_rect start = cld_bounds(asked->shape);
    const double reach = (double)fmaxf(fabsf(hit->point.x), fabsf(hit->point.y)) + start.w +
                         start.h + fabsf(path.x) + fabsf(path.y);
    const double speed = fabsf(path.x * hit->normal.x + path.y * hit->normal.y);
    return fabsf(hit->t - moment) * speed <= 4 * ulp_at(reach);
}

static void check_nearest(world_model *model, const query *asked)
{
    static float moments[MODEL_COLLIDERS];
    cld_world *world = model->world;
    const model_collider *collider;
    cld_hit hit = {0};
    cld_hit alone = {0};
    const bool struck =
        asked->is_ray ? cld_world_ray(world, asked->from, asked->to, &asked->filter, &hit)
                      : cld_world_sweep(world, asked->shape, asked->delta, &asked->filter, &hit);
    const int count = list_moments(model, asked, moments);
    if (!struck) {
        CHECK_EQUAL(count, 0);
        return;
    }
    collider = cld_user(world, hit.id);
    if (collider && strikes(asked, collider, &alone) && is_same_hit(&hit, &alone))
        CHECK(hit.t <= alone.t && is_at_moment(asked, &alone, moments[0]));
    else
        CHECK(is_at_seam(model, asked, &hit));
    CHECK(count == 0 || hit.t <= moments[0] || is_at_moment(asked, &hit, moments[0]));
    tally_hit(model, &hit);
}

static void check_sweep_all(world_model *model, const query *asked)
{
    static float moments[MODEL_COLLIDERS];
    static cld_hit all[MODEL_COLLIDERS];
    static cld_hit hits[MODEL_COLLIDERS];
    cld_world *world = model->world;
    const cld_filter *filter = &asked->filter;
    const int capacity = random_capacity();
    const int total =
        cld_world_sweep_all(world, asked->shape, asked->delta, filter, all, MODEL_COLLIDERS);
    const int count =
        cld_world_sweep_all(world, asked->shape, asked->delta, filter, hits, capacity);
    int struck = 0;
    CHECK_EQUAL(count, fewer(total, capacity));
    CHECK_EQUAL(cld_world_sweep_all(world, asked->shape, asked->delta, filter, NULL, 0), total);
    for (int i = 0; i < total; i++) {
        cld_hit alone;
        struck += strikes(asked, cld_user(world, all[i].id), &alone);
        CHECK(is_own_hit(model, asked, &all[i]) || is_at_seam(model, asked, &all[i]));
        CHECK(i == 0 || all[i - 1].t <= all[i].t);
        CHECK(i >= count ||
              (hits[i].id == all[i].id && hits[i].t == all[i].t && is_same_hit(&hits[i], &all[i])));
        for (int earlier = 0; earlier < i; earlier++)
            CHECK(all[earlier].id != all[i].id);
        tally_hit(model, &all[i]);
    }
    CHECK_EQUAL(struck, list_moments(model, asked, moments));
}

static void choose_filter(world_model *model, query *asked)
{
    const model_collider *skip = random_chance(0.3) ? model_pick(model) : NULL;
    asked->filter.skip = skip ? skip->id : 0;
    asked->skipped = skip ? model_object(skip) : NULL;
    asked->filter.layers = random_chance(0.3) ? (uint32_t)random_bits() : 0;
    asked->filter.solid_only = random_chance(0.2);
}

/* Short or across the whole scene, and often along an axis, where a slab test divides by zero. */
static cld_vec random_path(const shape_site *site)
{
    const float reach = random_chance(0.3) ? 2 * site->spread : 3 * site->size;
    cld_vec path = random_offset(site, reach);
    if (random_chance(0.15))
        path.x = 0;
    if (random_chance(0.15))
        path.y = 0;
    return path;
}

void model_query(world_model *model, cld_vec place)
{
    static shape_sample sample;
    const shape_site *scene = &model->scene.site;
    const shape_site site = {place.x, place.y, 2 * scene->size, scene->size, scene->lattice};
    const int kind = random_int(0, 3);
    query asked = {.is_ray = kind == 1};
    choose_filter(model, &asked);
    asked.shape =
        kind ? random_convex_shape(&sample, &site) : random_shape(&sample, random_kind(), &site);
    asked.delta = random_path(scene);
    asked.from = random_place(&site);
    asked.to = cld_xy(asked.from.x + asked.delta.x, asked.from.y + asked.delta.y);
    if (kind == 0)
        check_overlap(model, &asked, random_capacity());
    else if (kind == 3)
        check_sweep_all(model, &asked);
    else
        check_nearest(model, &asked);
}

void model_query_overlap(world_model *model, cld_shape shape, int capacity)
{
    static cld_id all[MODEL_COLLIDERS];
    static cld_id first[MODEL_COLLIDERS];
    query asked = {.shape = shape};
    choose_filter(model, &asked);
    check_overlap(model, &asked, capacity);
    const int total = cld_world_overlap(model->world, shape, &asked.filter, all, COUNT(all));
    const int count = cld_world_overlap(model->world, shape, &asked.filter, first, capacity);
    for (int i = 0; i < fewer(count, total); i++)
        CHECK(first[i] == all[i]);
}

/* ---- The nearest colliders, whose distances are checked by circles a little too small and large
 */

static bool is_within(query asked, const model_collider *collider, cld_vec centre, double radius)
{
    asked.shape = cld_circle(centre.x, centre.y, (float)fmax(radius, 0));
    return overlaps(&asked, collider);
}

static void check_near_hit(const world_model *model, const query *asked, const cld_hit *hit,
                           double reach, double doubt)
{
    const model_collider *collider = cld_user(model->world, hit->id);
    const double distance = hit->t * reach;
    const cld_vec away = cld_minus(asked->from, hit->point);
    CHECK(hit->t >= 0 && hit->t <= 1 && (hit->t == 0 || !hit->inside));
    CHECK(is_within(*asked, collider, asked->from, distance + doubt));
    CHECK(!is_within(*asked, collider, asked->from, distance - doubt));
    CHECK(is_within(*asked, collider, hit->point, doubt));
    CHECK_NEAR(hypotf(hit->normal.x, hit->normal.y), 1, 1e-6);
    CHECK(hit->inside ||
          hypot(away.x - hit->normal.x * distance, away.y - hit->normal.y * distance) <= doubt);
}

static void check_near_order(const world_model *model, const cld_hit *hits, int count)
{
    for (int i = 1; i < count; i++) {
        const cld_id pair[] = {hits[i - 1].id, hits[i].id};
        CHECK(hits[i - 1].t < hits[i].t ||
              (hits[i - 1].t == hits[i].t && follow_the_order_of_all(model, pair, 2)));
    }
}

static void check_first_few(const world_model *model, const query *asked, float reach,
                            const cld_hit *all, int total)
{
    cld_hit few[4];
    const cld_filter *filter = &asked->filter;
    const int capacity = random_int(0, COUNT(few));
    const int count = cld_world_nearest(model->world, asked->from, reach, filter, few, capacity);
    CHECK_EQUAL(count, fewer(total, capacity));
    CHECK_EQUAL(cld_world_nearest(model->world, asked->from, reach, filter, NULL, 0), total);
    for (int i = 0; i < fewer(count, total); i++)
        CHECK(few[i].id == all[i].id && few[i].t == all[i].t && is_same_hit(&few[i], &all[i]));
}

void model_query_nearest(world_model *model, cld_vec place)
{
    static cld_hit all[MODEL_COLLIDERS];
    static cld_id ids[MODEL_COLLIDERS];
    const shape_site *site = &model->scene.site;
    query asked = {.from = cld_plus(place, random_offset(site, 2 * site->size))};
    choose_filter(model, &asked);
    const float reach = fabsf(random_offset(site, 3 * site->size).x);
    const double doubt =
        4 * ulp_at(fmaxf(fabsf(asked.from.x), fabsf(asked.from.y)) + reach + 4 * site->size);
    const int total =
        cld_world_nearest(model->world, asked.from, reach, &asked.filter, all, COUNT(all));
    for (int i = 0; i < total; i++) {
        check_near_hit(model, &asked, &all[i], reach, doubt);
        CHECK(!model_lists(ids, i, all[i].id));
        ids[i] = all[i].id;
        model_hash(model, &all[i].t, sizeof all[i].t);
    }
    asked.shape = cld_circle(asked.from.x, asked.from.y, (float)fmax(reach - doubt, 0));
    for (int i = 0; i < model->extent; i++)
        CHECK(!overlaps(&asked, &model->colliders[i]) ||
              model_lists(ids, total, model->colliders[i].id));
    check_near_order(model, all, total);
    check_first_few(model, &asked, reach, all, total);
    model->tally.near_hits += total;
}

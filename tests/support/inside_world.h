/* The invariants of a world's index, pair table and lists. Include it after the implementation. */
#include "inside.h"

#define HOLDS(condition) note_invariant(broken, (condition), #condition)

/* Gives false from the first broken one on, so that no loop follows a bad link. */
static bool note_invariant(const char **broken, bool holds, const char *text)
{
    if (!holds && !*broken)
        *broken = text;
    return !*broken;
}

static bool is_filed(const cld_world *world, uint32_t slot)
{
    const cld__collider *collider = cld__at(world, slot);
    return collider->life == CLD__ALIVE && cld__is_active(world, collider);
}

static bool is_same_box(cld__bounds a, cld__bounds b)
{
    return a.low_x == b.low_x && a.low_y == b.low_y && a.high_x == b.high_x && a.high_y == b.high_y;
}

static void check_lanes_above(const cld__index *index, uint32_t item, const char **broken)
{
    const cld__proxy *proxy = &index->proxies.items[item];
    const cld__node *nodes = index->nodes.items;
    const cld__entry entry = cld__entry_of(index, item);
    uint32_t lane = proxy->lane;
    if (!HOLDS(lane / CLD__LANES < cld__nodes_in_use(&index->forest)))
        return;
    HOLDS(nodes[lane / CLD__LANES].item[lane % CLD__LANES] == item);
    HOLDS(!proxy->restless || !cld__is_resting(index, item));
    while (!proxy->stale && lane != CLD__NONE && HOLDS(cld__lane_holds(nodes, lane, &entry))) {
        const uint32_t above = nodes[lane / CLD__LANES].parent_lane;
        HOLDS(above == CLD__NONE ||
              (above > lane && above / CLD__LANES < index->forest.loose_first &&
               nodes[above / CLD__LANES].item[above % CLD__LANES] == lane / CLD__LANES));
        lane = above;
    }
}

static uint32_t count_filled_lanes(const cld__index *index, uint32_t first_node, uint32_t nodes)
{
    uint32_t filled = 0;
    for (uint32_t node = first_node; node < first_node + nodes; node++)
        for (uint32_t place = 0; place < CLD__LANES; place++)
            filled += index->nodes.items[node].layers[place] != 0;
    return filled;
}

/* Each item has a lane of its own, so equal counts leave no lane for a ghost. */
static void check_trees(const cld__index *index, uint32_t live, const char **broken)
{
    const cld__forest *forest = &index->forest;
    uint32_t end = 0;
    uint32_t filled = 0;
    HOLDS(cld__nodes_in_use(forest) <= cld__node_limit(forest->item_count));
    HOLDS(forest->resting_count <= forest->tree_count && forest->tree_count <= CLD__MAX_TREES);
    for (int i = 0; i < forest->tree_count && HOLDS(forest->trees[i].first == end); i++) {
        const cld__tree *tree = &forest->trees[i];
        HOLDS((i < forest->resting_count) == (tree->first < forest->moving_first));
        HOLDS(count_filled_lanes(index, tree->first, tree->leaves) == tree->live_count);
        filled += tree->live_count;
        end = tree->end;
    }
    if (HOLDS(forest->loose_first == end))
        filled += count_filled_lanes(index, end, cld__nodes_for(forest->loose_count));
    HOLDS(filled == live);
}

static cld__form form_of(const cld_world *world, uint32_t slot)
{
    const cld__collider *collider = cld__at(world, slot);
    if (collider->fast || collider->object != slot)
        return CLD__OTHER_FORM;
    if (collider->placed.kind == CLD_CIRCLE && collider->placed.as.capsule.radius > 0)
        return CLD__CIRCLE_FORM;
    return cld__is_aligned_box(&collider->placed) ? CLD__BOX_FORM : CLD__OTHER_FORM;
}

static void check_proxies(const cld_world *world, const char **broken)
{
    const cld__index *index = &world->index;
    uint32_t live = 0;
    uint32_t stale = 0;
    HOLDS(index->forest.item_count == cld__slot_count(world));
    for (uint32_t slot = 0; slot < cld__slot_count(world) && !*broken; slot++) {
        const cld__proxy *proxy = &index->proxies.items[slot];
        stale += proxy->stale;
        HOLDS((proxy->layers != 0) == is_filed(world, slot));
        if (!HOLDS((proxy->lane != CLD__NONE) == is_filed(world, slot)) || proxy->lane == CLD__NONE)
            continue;
        const cld__collider *collider = cld__at(world, slot);
        live++;
        HOLDS(is_same_box(proxy->box, cld__bounds_of(cld__shape_box(&collider->placed))));
        HOLDS((proxy->layers & ~CLD_NO_LAYER) == cld__identity_at(world, slot)->layers);
        HOLDS(((proxy->layers & CLD_NO_LAYER) != 0) == collider->solid);
        HOLDS(proxy->form == form_of(world, slot));
        if (index->forest.dropped)
            HOLDS(proxy->lane == CLD__UNFILED && proxy->stale);
        else
            check_lanes_above(index, slot, broken);
    }
    check_trees(index, index->forest.dropped ? 0 : live, broken);
    stale = index->forest.dropped ? 0 : stale;
    HOLDS(stale == index->forest.stale_count);
    for (uint32_t i = 0; i < stale && !*broken; i++)
        HOLDS(index->proxies.items[index->stale.items[i]].stale);
}

static void check_table(const cld_world *world, const char **broken)
{
    const cld__table *table = &world->table;
    const uint64_t *keys = table->keys.items;
    uint32_t entered = 0;
    HOLDS(table->count <= 2 * table->room);
    for (uint32_t pair = 0; pair < table->count && !*broken; pair++) {
        const uint32_t first = cld__high(keys[pair]);
        const uint32_t second = cld__low(keys[pair]);
        HOLDS(pair == 0 || keys[pair - 1] < keys[pair]);
        if (!HOLDS(first < second && second < cld__slot_count(world)) ||
            table->states.items[pair] == CLD__GONE)
            continue;
        entered++;
        HOLDS(cld__at(world, first)->life != CLD__FREE_SLOT);
        HOLDS(cld__at(world, second)->life != CLD__FREE_SLOT);
        HOLDS(world->busy || table->states.items[pair] == CLD__ENTERED);
    }
    HOLDS(world->busy || entered <= table->live_count);
    HOLDS(world->queue.first <= world->queue.end && world->queue.aged <= world->queue.end);
    /* A removal cannot fail, so its leaves have their room already. */
    HOLDS(!(world->config.polled & CLD_LEAVE) ||
          CLD__BYTES(world->events, world->queue.end + entered) <= world->events.bytes);
}

/* What a pass over the slots finds, for the lists to agree with. */
typedef struct slot_census {
    uint32_t unused, grids, solids, fast, parts, listed_parts;
} slot_census;

static uint32_t count_parts(const cld_world *world, uint32_t slot, const char **broken)
{
    uint32_t count = 0;
    for (uint32_t part = cld__at(world, slot)->first_part;
         part != CLD__NONE &&
         HOLDS(part < cld__slot_count(world) && count < cld__slot_count(world));
         part = cld__at(world, part)->next_part) {
        HOLDS(cld__at(world, part)->object == slot && cld__at(world, part)->life == CLD__ALIVE);
        count++;
    }
    return count;
}

static slot_census take_census(const cld_world *world, const char **broken)
{
    slot_census census = {0};
    for (uint32_t slot = 0; slot < cld__slot_count(world); slot++) {
        const cld__collider *collider = cld__at(world, slot);
        const bool alive = collider->life == CLD__ALIVE;
        HOLDS(world->busy || collider->life != CLD__DYING);
        census.unused += collider->life == CLD__FREE_SLOT && cld__high(cld__id_of(world, slot));
        census.fast += collider->life != CLD__FREE_SLOT && collider->fast;
        census.grids += is_filed(world, slot) && cld__is_grid(&collider->placed);
        census.solids += is_filed(world, slot) && collider->solid;
        census.parts += alive && collider->object != slot;
        census.listed_parts += alive ? count_parts(world, slot, broken) : 0;
    }
    return census;
}

static void check_lists(const cld_world *world, const char **broken)
{
    const cld__world_state *state = &world->state;
    slot_census left = take_census(world, broken);
    HOLDS(left.parts == left.listed_parts);
    HOLDS(left.fast == state->fast_count);
    for (uint32_t slot = state->first_free;
         slot != CLD__NONE && HOLDS(slot < state->slot_count && left.unused-- > 0);
         slot = cld__at(world, slot)->role.next_free)
        HOLDS(cld__at(world, slot)->life == CLD__FREE_SLOT);
    for (uint32_t slot = state->first_grid;
         slot != CLD__NONE && HOLDS(slot < state->slot_count && left.grids-- > 0);
         slot = cld__at(world, slot)->role.watch.next)
        HOLDS(is_filed(world, slot) && cld__is_grid(&cld__at(world, slot)->placed));
    HOLDS(left.unused == 0 && left.grids == 0);
    HOLDS(left.solids == state->solid_count && state->listed_solid_count <= left.solids);
    for (uint32_t i = 0; i < state->listed_solid_count && !*broken; i++) {
        HOLDS(is_filed(world, state->solids[i]) && cld__at(world, state->solids[i])->solid);
        for (uint32_t earlier = 0; earlier < i; earlier++)
            HOLDS(state->solids[earlier] != state->solids[i]);
    }
}

/* Returns how many riders grip it. */
static uint32_t count_grips(const cld_world *world, uint32_t slot, const char **broken)
{
    uint32_t count = 0;
    uint32_t previous = CLD__NONE;
    for (uint32_t rider = cld__at(world, slot)->first_grip;
         rider != CLD__NONE &&
         HOLDS(rider < cld__slot_count(world) && count++ < cld__slot_count(world));
         rider = cld__at(world, rider)->role.ride.next_grip) {
        HOLDS(cld__at(world, rider)->grips && cld__carrier_of(world, rider) == slot);
        HOLDS(cld__at(world, rider)->role.ride.previous_grip == previous);
        previous = rider;
    }
    return count;
}

static void check_grips_and_bends(const cld_world *world, const char **broken)
{
    uint32_t unlisted_grips = 0;
    uint32_t bent = 0;
    for (uint32_t slot = 0; slot < cld__slot_count(world) && !*broken; slot++) {
        const cld__collider *collider = cld__at(world, slot);
        if (collider->life != CLD__ALIVE)
            continue;
        HOLDS(!(collider->listed_grid && (collider->grips || collider->knows_carrier)));
        unlisted_grips += collider->grips && collider->role.ride.carrier != CLD__NONE;
        unlisted_grips -= count_grips(world, slot, broken);
        bent += collider->bends != CLD__NONE;
        if (collider->bends != CLD__NONE && HOLDS(collider->bends < world->state.bent_count))
            HOLDS(world->bends.items[collider->bends].owner == slot);
    }
    HOLDS(unlisted_grips == 0);
    HOLDS(bent == world->state.bent_count && bent <= world->state.most_bent);
    HOLDS(CLD__BYTES(world->bends, world->state.most_bent) <= world->bends.bytes);
}

const char *inside_broken_invariant(const cld_world *world)
{
    const char *broken = NULL;
    check_proxies(world, &broken);
    check_table(world, &broken);
    check_lists(world, &broken);
    check_grips_and_bends(world, &broken);
    return broken;
}

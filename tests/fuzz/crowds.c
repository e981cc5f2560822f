#include "crowds.h"

#include "geometry.h"

enum { MOST_BATCHED = 4 };

static bool is_same_place(cld_vec a, cld_vec b)
{
    return a.x == b.x && a.y == b.y;
}

static void note_places(const crowd *known, cld_vec *places)
{
    for (int i = 0; i < known->count; i++)
        places[i] = cld_position(known->world, known->ids[i]);
}

static bool is_unmoved(const crowd *known, int number, const cld_vec *places)
{
    return is_same_place(cld_position(known->world, known->ids[number]), places[number]);
}

static void set_positions(input *in, const crowd *known)
{
    cld_vec before[MOST_COLLIDERS];
    cld_id ids[MOST_BATCHED];
    cld_vec places[MOST_BATCHED];
    const int count = known->count ? take_int(in, 0, MOST_BATCHED) : 0;
    for (int i = 0; i < count; i++) {
        ids[i] = known->ids[take_int(in, 0, known->count - 1)];
        places[i] = take_vec(in);
    }
    note_places(known, before);
    const bool refused = cld_set_positions(known->world, ids, &places->x, &places->y,
                                           sizeof *places, count) != CLD_OK;
    for (int number = 0; number < known->count; number++) {
        for (int i = 0; i < count && !refused; i++)
            before[number] = ids[i] == known->ids[number] ? places[i] : before[number];
        PROMISE(is_unmoved(known, number, before));
    }
}

static void separate(input *in, const crowd *known)
{
    cld_vec before[MOST_COLLIDERS];
    const uint32_t layers = take_bool(in) ? take_bits(in) : 0;
    const float strength = take_rarely(in) ? take_float(in) : (float)take_int(in, 0, 4) / 4;
    const int waiting = cld_poll(known->world, NULL, 0);
    note_places(known, before);
    const bool refused = cld_separate(known->world, layers, strength) != CLD_OK;
    PROMISE(cld_poll(known->world, NULL, 0) == waiting);
    for (int number = 0; number < known->count; number++) {
        const cld_def def = cld_get(known->world, known->ids[number]);
        if (is_unmoved(known, number, before))
            continue;
        PROMISE(!refused && cld_alive(known->world, known->ids[number]));
        PROMISE(!def.solid && !def.parent && !def.disabled && (!layers || (def.layers & layers)));
    }
}

static void check_user(const crowd *known, cld_id id, const void *user)
{
    int number = 0;
    while (number < known->count && known->ids[number] != id)
        number++;
    PROMISE(number < known->count && known->released[number] == !user);
}

static void take_events(input *in, const crowd *known)
{
    cld_event events[8];
    const int capacity = take_int(in, 0, 8);
    const int waiting = cld_poll(known->world, NULL, 0);
    const int count = cld_poll(known->world, events, capacity);
    PROMISE(count == (capacity < waiting ? capacity : waiting));
    PROMISE(cld_poll(known->world, NULL, 0) == waiting - count);
    for (int i = 0; i < count; i++) {
        cld_contact contact;
        PROMISE(((int)events[i].phase & known->polled) && events[i].self != events[i].other);
        check_user(known, events[i].self, events[i].self_user);
        check_user(known, events[i].other, events[i].other_user);
        if (!cld_event_contact(known->world, &events[i], &contact))
            continue;
        PROMISE(events[i].phase != CLD_LEAVE);
        check_contact(&contact);
    }
}

static void find_nearest(input *in, const crowd *known)
{
    cld_hit all[MOST_COLLIDERS];
    cld_hit first;
    const cld_vec from = take_vec(in);
    const float reach = take_size(in);
    const cld_filter filter = {.solid_only = take_bool(in)};
    const int count = cld_world_nearest(known->world, from, reach, &filter, all, MOST_COLLIDERS);
    PROMISE(cld_world_nearest(known->world, from, reach, &filter, NULL, 0) == count);
    PROMISE(cld_world_nearest(known->world, from, reach, &filter, &first, 1) == (count > 0));
    PROMISE(count == 0 || first.id == all[0].id);
    for (int i = 0; i < count; i++) {
        check_hit(&all[i]);
        PROMISE(cld_alive(known->world, all[i].id) && (i == 0 || all[i - 1].t <= all[i].t));
    }
}

static void freeze(input *in, const crowd *known)
{
    (void)in;
    PROMISE(cld_world_freeze(known->world) == CLD_OK);
}

void call_on_a_crowd(input *in, const crowd *known)
{
    static void (*const calls[])(input *, const crowd *) = {set_positions, separate, take_events,
                                                            find_nearest, freeze};
    calls[take_int(in, 0, (int)(sizeof calls / sizeof *calls) - 1)](in, known);
}

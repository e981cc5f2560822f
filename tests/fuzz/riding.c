#include "riding.h"

#include "geometry.h"

enum { MOST_LISTED = 32 };

static bool is_at(const cld_world *world, cld_id id, cld_vec place)
{
    const cld_vec position = cld_position(world, id);
    return position.x == place.x && position.y == place.y;
}

static void turn_platform(input *in, cld_world *world, cld_id id)
{
    const cld_vec delta = take_vec(in);
    const float radians = take_float(in) / 64;
    const cld_move_options options = take_options(in);
    cld_id crushed[MOST_LISTED];
    const int count = cld_turn_platform(world, id, delta, radians, &options, crushed, MOST_LISTED);
    for (int i = 0; i < count; i++) {
        PROMISE(crushed[i] != id && cld_get(world, crushed[i]).rider);
        for (int earlier = 0; earlier < i; earlier++)
            PROMISE(crushed[earlier] != crushed[i]);
    }
}

static cld_motion try_leaving_all_in_place(cld_world *world, cld_id id, cld_vec delta,
                                           const cld_move_options *options)
{
    cld_id all[MOST_LISTED];
    cld_vec places[MOST_LISTED];
    const int count = cld_all(world, all, MOST_LISTED);
    for (int i = 0; i < count; i++)
        places[i] = cld_position(world, all[i]);
    const cld_motion tried = cld_try_move(world, id, delta, options);
    for (int i = 0; i < count; i++)
        PROMISE(is_at(world, all[i], places[i]));
    return tried;
}

static void push(input *in, cld_world *world, cld_id id, cld_id ignored)
{
    const cld_vec start = cld_position(world, id);
    const cld_vec delta = take_vec(in);
    cld_move_options options = take_options(in);
    options.was_on_floor = take_bool(in);
    options.flat_ceilings = take_bool(in);
    options.even_pace = take_bool(in);
    options.pushes = take_rarely(in) ? take_bits(in) : ~0u;
    options.ignore = &ignored;
    options.ignore_count = take_int(in, 0, 1);
    const cld_motion tried = try_leaving_all_in_place(world, id, delta, &options);
    const cld_motion motion = cld_move(world, id, delta, &options);
    check_motion(&motion, start, delta);
    PROMISE(motion.status != CLD_OK || is_at(world, id, tried.position));
    for (int i = 0; i < motion.hit_count * options.ignore_count; i++)
        PROMISE(motion.hits[i].id != ignored);
}

static void list_touches(cld_world *world, cld_id id)
{
    cld_hit hits[MOST_LISTED];
    const int count = cld_touching(world, id, hits, MOST_LISTED);
    PROMISE(count == MOST_LISTED || count == cld_touching(world, id, NULL, 0));
    for (int i = 0; i < count; i++) {
        check_hit(&hits[i]);
        PROMISE(hits[i].id != id && cld_get(world, hits[i].id).solid);
    }
}

static void face_and_swing(input *in, cld_world *world, cld_id id)
{
    cld_def def = cld_get(world, id);
    def.facing = take_vec(in);
    def.swings = take_bool(in);
    def.one_way = take_bool(in);
    if (cld_set(world, id, &def) != CLD_OK)
        return;
    const cld_def kept = cld_get(world, id);
    PROMISE(kept.swings == def.swings);
    PROMISE(kept.facing.x == def.facing.x && kept.facing.y == def.facing.y);
}

void call_about_riding(input *in, cld_world *world, cld_id id, cld_id other)
{
    const int choice = take_int(in, 0, 4);
    if (choice == 0)
        turn_platform(in, world, id);
    else if (choice == 1)
        push(in, world, id, other);
    else if (choice == 2)
        list_touches(world, id);
    else if (choice == 3)
        face_and_swing(in, world, id);
    else if (cld_set_carrier(world, id, other) == CLD_OK)
        PROMISE(id != other && cld_get(world, id).rider);
}

/* Each direct path beside the general one. Include it after the implementation. */
#include "inside.h"

static two_answers both_answers(cld__outcome direct, bool general)
{
    return (two_answers){direct != CLD__UNSURE, direct == CLD__YES, general};
}

two_answers inside_ray(cld_vec from, cld_vec to, cld_shape obstacle, cld_hit hits[2])
{
    const cld_shape point = cld_point(from.x, from.y);
    cld__sweep ray = {.moving = &point,
                      .delta = cld__subtract(cld__widen(to), cld__widen(from)),
                      .limit = 1,
                      .want = CLD__CONTACT};
    const cld__outcome direct =
        obstacle.kind == CLD_CIRCLE ? cld__ray_at_circle(&ray, &obstacle, hits)
        : obstacle.kind == CLD_BOX  ? cld__ray_at_box(&ray, cld__aligned_box(&obstacle), hits)
                                    : cld__ray_in_map(&ray, &obstacle, hits);
    return both_answers(direct, cld__any_sweep(&ray, &obstacle, &hits[1]));
}

float inside_time_of_impact(cld_shape moving, cld_vec delta, cld_shape obstacle)
{
    cld__sweep sweep = {.moving = &moving, .delta = cld__widen(delta), .limit = 1};
    cld_hit hit;
    return cld__sweep_shape(&sweep, &obstacle, &hit) ? hit.t : -1;
}

two_answers inside_overlap(cld_shape shape, cld_shape grid)
{
    return both_answers(cld__overlap_in_window(&shape, &grid), cld__general_overlap(&shape, &grid));
}

two_answers inside_contact(cld_shape shape, cld_shape grid, cld_contact *contact)
{
    const cld__outcome direct = shape.kind == CLD_BOX ? cld__box_in_grid(&shape, &grid, contact)
                                                      : cld__circle_in_grid(&shape, &grid, contact);
    return both_answers(direct, cld__general_overlap(&shape, &grid));
}

float inside_general_depth(cld_shape shape, cld_shape grid)
{
    cld_contact contact;
    cld__union_contact(&shape, &grid, &contact, NULL);
    return contact.depth;
}

bool inside_move(cld_shape map, cld_rect rect, cld_vec delta, const cld_move_options *options,
                 cld_motion motions[2])
{
    const cld__obstacles obstacles = cld__obstacles_of(&map);
    const cld_shape body = cld_box(0, 0, rect.w, rect.h);
    const cld_vec start = {rect.x, rect.y};
    const cld__move_request request = {&body,   start,           cld__widen(delta),
                                       options, CLD__NO_FOOTING, NULL};
    cld__move(&motions[0], &obstacles, &request);
    cld__start_motion(&motions[1], start, CLD_OK);
    return cld__move_body(&motions[1], &obstacles, &request);
}

bool inside_stride(cld_shape map, cld_rect rect, cld_vec delta, const cld_move_options *options,
                   cld_motion motions[2])
{
    const cld__obstacles obstacles = cld__obstacles_of(&map);
    const cld_shape body = cld_box(0, 0, rect.w, rect.h);
    const cld_vec start = {rect.x, rect.y};
    cld__start_motion(&motions[0], start, CLD_OK);
    cld__start_motion(&motions[1], start, CLD_OK);
    const cld__move_request request = {&body,   start,           cld__widen(delta),
                                       options, CLD__NO_FOOTING, NULL};
    return cld__slides_with_y_down(options) && cld__stride_on_map(&motions[0], &map, &request) &&
           cld__move_body(&motions[1], &obstacles, &request);
}

bool inside_stride_on_boxes(cld_world *world, cld_id walker, cld_vec delta,
                            const cld_move_options *options, cld_motion motions[2])
{
    const cld_shape body = cld__body_at(world, cld__low(walker));
    const cld__view solids = cld__solids_for(world, cld__low(walker));
    const cld_vec start = cld_position(world, walker);
    const cld__move_request request = {&body, start, cld__widen(delta), options, CLD__STOOD, NULL};
    const cld__box reach =
        cld__usual_reach(cld__shape_box(&body), start, request.delta, options->snap);
    cld__nearby nearby;
    cld__start_motion(&motions[0], start, CLD_OK);
    cld__start_motion(&motions[1], start, CLD_OK);
    return cld__gather_nearby(&nearby, &solids.obstacles, reach) &&
           cld__stride_on_boxes(&motions[0], &nearby, &request) &&
           cld__move_body(&motions[1], &solids.obstacles, &request);
}

bool inside_line_walk(cld_shape ground, cld_shape box, cld_vec start, cld_vec delta,
                      const cld_move_options *options, cld_motion motions[2])
{
    const cld__obstacles obstacles = cld__obstacles_of(&ground);
    const cld__move_request request = {&box, start, cld__widen(delta), options, CLD__STOOD, NULL};
    cld__move(&motions[1], &obstacles, &request);
    return cld__walk_on_line(&motions[0], &ground, 0, &request);
}

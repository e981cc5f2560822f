/* The direct paths for convex shapes, each beside the general one. Include it after the
 * implementation. */
#include "inside.h"

two_answers inside_convex_ray(cld_vec from, cld_vec to, cld_shape obstacle, cld_hit hits[2])
{
    const cld_shape point = cld_point(from.x, from.y);
    cld__sweep ray = cld__sweep_of(&point, cld__way(from, to), CLD__CONTACT);
    const cld__outcome direct = obstacle.kind == CLD_CAPSULE
                                    ? cld__ray_at_capsule(&ray, &obstacle, hits)
                                    : cld__ray_at_polygon(&ray, &obstacle, hits);
    const bool general = cld__any_sweep(&ray, &obstacle, &hits[1]);
    return (two_answers){direct != CLD__UNSURE, direct == CLD__YES, general};
}

bool inside_rounded_ray(cld_vec from, cld_vec to, cld_shape obstacle, cld_hit hits[2])
{
    const cld_shape point = cld_point(from.x, from.y);
    cld__sweep ray = cld__sweep_of(&point, cld__way(from, to), CLD__CONTACT);
    if (!cld__sweep_shape(&ray, &obstacle, hits) || hits[0].inside)
        return false;
    hits[1] = hits[0];
    cld__back_off_ray(&ray, &obstacle, NULL, &hits[1]);
    return cld__back_off_directly(&ray, &obstacle, &hits[0]);
}

bool inside_nearest(cld_shape a, cld_shape b, nearest_places places[2])
{
    cld__convex first;
    cld__convex second;
    cld__nearest both[2];
    cld__load(&first, &a);
    cld__load(&second, &b);
    both[1] = cld__find_nearest(&first, &second);
    if (!cld__nearest_of_polygons(&first, &second, &both[0]))
        return false;
    for (int i = 0; i < 2; i++)
        places[i] =
            (nearest_places){{both[i].on_a.x, both[i].on_a.y}, {both[i].away.x, both[i].away.y}};
    return true;
}

bool inside_general_contact(cld_shape a, cld_shape b, cld_contact *contact)
{
    return cld__any_collide(&a, &b, contact, NULL);
}

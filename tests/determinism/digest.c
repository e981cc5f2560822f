#include "digest.h"

/* Each round is a bijection of the hash, so one differing value always changes the result. */
void digest_id(uint64_t *hash, cld_id id)
{
    const uint64_t mixed = (*hash + id + 1) * 0xD6E8FEB86659FD93u;
    *hash = mixed ^ (mixed >> 29);
}

void digest_int(uint64_t *hash, int64_t value)
{
    digest_id(hash, (uint64_t)value);
}

void digest_ids(uint64_t *hash, const cld_id *ids, int count)
{
    digest_int(hash, count);
    for (int i = 0; i < count; i++)
        digest_id(hash, ids[i]);
}

void digest_float(uint64_t *hash, float value)
{
    const union {
        float value;
        uint32_t bits;
    } number = {value};
    digest_int(hash, number.bits);
}

void digest_vec(uint64_t *hash, cld_vec vec)
{
    digest_float(hash, vec.x);
    digest_float(hash, vec.y);
}

void digest_rect(uint64_t *hash, cld_rect rect)
{
    digest_vec(hash, cld_xy(rect.x, rect.y));
    digest_vec(hash, cld_xy(rect.w, rect.h));
}

bool digest_contact(uint64_t *hash, bool found, const cld_contact *contact)
{
    digest_int(hash, found);
    if (!found)
        return false;
    digest_vec(hash, contact->normal);
    digest_float(hash, contact->depth);
    digest_vec(hash, contact->point);
    return true;
}

bool digest_hit(uint64_t *hash, bool found, const cld_hit *hit)
{
    digest_int(hash, found);
    if (!found)
        return false;
    digest_float(hash, hit->t);
    digest_vec(hash, hit->point);
    digest_vec(hash, hit->normal);
    digest_int(hash, hit->inside);
    digest_id(hash, hit->id);
    digest_int(hash, hit->column);
    digest_int(hash, hit->row);
    digest_int(hash, hit->tile);
    return true;
}

void digest_motion(uint64_t *hash, const cld_motion *motion)
{
    digest_vec(hash, motion->position);
    digest_hit(hash, motion->on_floor, &motion->floor);
    digest_int(hash, motion->on_ceiling);
    digest_int(hash, motion->on_wall);
    digest_int(hash, motion->stuck);
    digest_int(hash, motion->status);
    digest_int(hash, motion->hit_count);
    for (int i = 0; i < motion->hit_count; i++)
        digest_hit(hash, true, &motion->hits[i]);
}

/* A running hash of results. It takes values field by field, so that padding, byte order and
 * the size of a pointer cannot reach it, and floats by their bits, so that -0 is not 0. */
#ifndef DIGEST_H
#define DIGEST_H

#include "collide.h"

void digest_int(uint64_t *hash, int64_t value);
void digest_id(uint64_t *hash, cld_id id);
void digest_ids(uint64_t *hash, const cld_id *ids, int count);
void digest_float(uint64_t *hash, float value);
void digest_vec(uint64_t *hash, cld_vec vec);
void digest_rect(uint64_t *hash, cld_rect rect);
void digest_motion(uint64_t *hash, const cld_motion *motion);
/* These read the result only where found is true, and return found. */
bool digest_contact(uint64_t *hash, bool found, const cld_contact *contact);
bool digest_hit(uint64_t *hash, bool found, const cld_hit *hit);

#endif

/* Checks that a rival found what collide.h found, in the first frames that both played. */
#include "player.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const float ray_tolerance = 1e-4f; /* of the ray's length */

static long frames_compared;
static long pairs_compared;
static long pairs_excused;

static int lesser(int a, int b)
{
    return a < b ? a : b;
}

/* Chipmunk works in doubles and counts boxes that only touch, so a count may be off by the
 * number of pairs that graze in that very frame. The scene is replayed to find them. */
static void check_pairs(const struct entrant *ours, const struct entrant *rival)
{
    const int frames = lesser(ours->answers.frame_count, rival->answers.frame_count);
    struct scene *replay = scene_create(ours->recipe);
    for (int frame = 0; frame < frames; frame++) {
        const int our_pairs = ours->answers.pairs[frame];
        const int rival_pairs = rival->answers.pairs[frame];
        const int difference = abs(our_pairs - rival_pairs);
        replay->command_count = 0;
        scene_write_frame(replay, ours->recipe);
        if (difference > 0 && difference > count_grazing_pairs(replay)) {
            disagree(ours->recipe->name, "in frame %d, collide.h has %d pairs and %s has %d", frame,
                     our_pairs, rival->player->name, rival_pairs);
            break;
        }
        frames_compared++;
        pairs_compared += our_pairs;
        pairs_excused += difference;
    }
    scene_destroy(replay);
}

static void check_rays(const struct entrant *ours, const struct entrant *rival)
{
    const int rays = lesser(ours->answers.ray_count, rival->answers.ray_count);
    const bool ignores_start =
        chipmunk && (rival->player == &chipmunk->tree || rival->player == &chipmunk->hash);
    for (int ray = 0; ray < rays; ray++) {
        const float our_t = ours->answers.rays[ray];
        const float rival_t = rival->answers.rays[ray];
        /* Chipmunk's ray passes out of a circle that it starts in; ours hits it at once. */
        if (our_t == 0 && ignores_start)
            continue;
        if (!(fabsf(our_t - rival_t) <= ray_tolerance)) {
            disagree(ours->recipe->name, "ray %d hits at %.9g for collide.h and at %.9g for %s",
                     ray, our_t, rival_t, rival->player->name);
            return;
        }
    }
}

void check_agreement(const struct entrant *ours, const struct entrant *rival)
{
    if (!rival)
        return;
    check_pairs(ours, rival);
    check_rays(ours, rival);
}

void print_agreement(void)
{
    if (frames_compared > 0)
        printf("\nPair counts were compared in %ld frames, with %ld pairs in all. They differed by "
               "%ld,\nnever by more than the pairs of that frame that were within rounding of "
               "touching.\n",
               frames_compared, pairs_compared, pairs_excused);
}

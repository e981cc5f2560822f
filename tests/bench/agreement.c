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

static bool tallies_differ(const struct player *rival, struct tally ours, struct tally theirs,
                           int grazing, int grazing_before)
{
    if (abs(ours.pairs - theirs.pairs) > grazing)
        return true;
    return rival->has_events && (abs(ours.enters - theirs.enters) > grazing + grazing_before ||
                                 abs(ours.leaves - theirs.leaves) > grazing + grazing_before);
}

/* Rivals round differently, and Chipmunk counts boxes that only touch. So a count of pairs may be
 * off by the pairs that graze in that very frame, and a count of events also by those of the
 * frame before. The scene is replayed to find them, for the frames that need it. */
static void count_grazing(const struct recipe *recipe, const bool *differs, int frames,
                          int *grazing)
{
    struct scene *replay = scene_create(recipe);
    for (int frame = 0; frame < frames; frame++) {
        replay->command_count = 0;
        scene_write_frame(replay, recipe);
        if (differs[frame] || differs[frame + 1])
            grazing[frame] = count_grazing_pairs(replay);
    }
    scene_destroy(replay);
}

static void check_pairs(const struct recipe *recipe, const struct answers *ours,
                        const struct player *rival, const struct answers *theirs)
{
    const int frames = lesser(ours->frame_count, theirs->frame_count);
    bool differs[CHECKED_FRAMES + 1] = {0};
    int grazing[CHECKED_FRAMES] = {0};
    for (int frame = 0; frame < frames; frame++)
        differs[frame] = tallies_differ(rival, ours->frames[frame], theirs->frames[frame], 0, 0);
    count_grazing(recipe, differs, frames, grazing);
    for (int frame = 0; frame < frames; frame++) {
        const struct tally a = ours->frames[frame];
        const struct tally b = theirs->frames[frame];
        if (tallies_differ(rival, a, b, grazing[frame], frame > 0 ? grazing[frame - 1] : 0)) {
            disagree(recipe->name,
                     "frame %d has %d pairs, %d enters and %d leaves; for %s, %d, %d and %d", frame,
                     a.pairs, a.enters, a.leaves, rival->name, b.pairs, b.enters, b.leaves);
            return;
        }
        frames_compared++;
        pairs_compared += a.pairs;
        pairs_excused += abs(a.pairs - b.pairs);
    }
}

static void check_rays(const struct recipe *recipe, const struct answers *ours,
                       const struct player *rival, const struct answers *theirs)
{
    const int rays = lesser(ours->ray_count, theirs->ray_count);
    const bool ignores_start = chipmunk && (rival == &chipmunk->tree || rival == &chipmunk->hash);
    for (int ray = 0; ray < rays; ray++) {
        /* Chipmunk's ray passes out of a circle that it starts in; ours hits it at once. */
        if (ours->rays[ray] == 0 && ignores_start)
            continue;
        if (!(fabsf(ours->rays[ray] - theirs->rays[ray]) <= ray_tolerance)) {
            disagree(recipe->name, "ray %d hits at %.9g; for %s, at %.9g", ray, ours->rays[ray],
                     rival->name, theirs->rays[ray]);
            return;
        }
    }
}

void check_agreement(const struct recipe *recipe, const struct answers *ours,
                     const struct player *rival, const struct answers *theirs)
{
    check_pairs(recipe, ours, rival, theirs);
    check_rays(recipe, ours, rival, theirs);
}

void print_agreement(void)
{
    if (pairs_compared > 0)
        printf("\nPair counts were compared in %ld frames, with %ld pairs in all. They differed by "
               "%ld,\nnever by more than the pairs of that frame that were within rounding of "
               "touching.\n",
               frames_compared, pairs_compared, pairs_excused);
}

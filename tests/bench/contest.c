/* Runs every contestant on one scene. Each turn plays the same frames in a new world, and each
 * frame keeps its median time: an interruption drops out, and a spike in the work stays. */
#include "player.h"

#include <math.h>
#include <stdlib.h>

enum role { OURS, BASELINE, GRID, TREE, HASH, ROLES };
enum { SWEPT_FRAMES = 2, PEER_FRAMES = 20, SLOW_SCENE_TURNS = 3 };
static const double slow_turn_seconds = 0.1;
static const double profile_turn_seconds = 0.05;

struct contestant {
    const struct player *player; /* NULL if absent */
    int frames, turns_taken;
    bool retired;
    double samples[MOST_FRAMES][MOST_TURNS];
    double seconds[MOST_FRAMES]; /* the median of each frame's samples */
    double bytes;
    struct answers answers;
};

static double bytes_a_collider(const struct entrant *entrant)
{
    if (entrant->player != &our_player)
        return NAN;
    const struct our_state *state = entrant->state;
    return (double)state->bytes / entrant->scene->body_count;
}

/* A profile should show frames, so one world plays on in place of new ones being built. */
static void play_on(struct contestant *contestant, struct entrant *entrant)
{
    const int frames = contestant->frames;
    for (double spent = 0; spent < options.turns * profile_turn_seconds;)
        spent += frames * entrant_play(entrant, frames, contestant->seconds);
    contestant->retired = true;
}

static void take_turn(struct contestant *contestant, const struct recipe *recipe)
{
    double seconds[MOST_FRAMES];
    struct entrant *entrant = entrant_create(contestant->player, recipe);
    entrant_play(entrant, contestant->frames / 4, NULL);
    entrant_play(entrant, contestant->frames, seconds);
    for (int i = 0; i < contestant->frames; i++) {
        contestant->samples[i][contestant->turns_taken] = seconds[i];
        contestant->seconds[i] = median(contestant->samples[i], contestant->turns_taken + 1);
    }
    if (options.alone)
        play_on(contestant, entrant);
    contestant->turns_taken++;
    contestant->answers = entrant->answers;
    contestant->bytes = bytes_a_collider(entrant);
    entrant_destroy(entrant);
}

static double mean_seconds(const struct contestant *contestant)
{
    double sum = 0;
    for (int i = 0; i < contestant->frames; i++)
        sum += contestant->seconds[i];
    return contestant->player ? sum / contestant->frames : NAN;
}

static bool is_slow(const struct contestant *contestant)
{
    return mean_seconds(contestant) * contestant->frames > slow_turn_seconds;
}

/* The slower of Chipmunk's indexes is not reported, so one that is far behind stops. */
static void retire_if_beaten(struct contestant *index, const struct contestant *other)
{
    if (is_slow(index) || mean_seconds(index) > 1.5 * mean_seconds(other))
        index->retired = true;
}

static void take_turns(struct contestant *contestants, const struct recipe *recipe)
{
    for (int turn = 0; turn < options.turns; turn++) {
        if (turn == SLOW_SCENE_TURNS && is_slow(&contestants[OURS]))
            return;
        for (int i = 0; i < ROLES; i++) {
            if (contestants[i].player && !contestants[i].retired)
                take_turn(&contestants[i], recipe);
        }
        retire_if_beaten(&contestants[TREE], &contestants[HASH]);
        retire_if_beaten(&contestants[HASH], &contestants[TREE]);
    }
}

static struct frame_times summarise(struct contestant *contestant)
{
    if (!contestant->player)
        return (struct frame_times){NAN, NAN, NAN};
    const int frames = contestant->frames;
    const double middle = median(contestant->seconds, frames);
    return (struct frame_times){mean_seconds(contestant), middle, contestant->seconds[frames - 1]};
}

static double mean_pairs(const struct answers *answers)
{
    double sum = 0;
    for (int i = 0; i < answers->frame_count; i++)
        sum += answers->frames[i].pairs;
    return sum / answers->frame_count;
}

static struct result read_result(struct contestant *contestants)
{
    const double tree = mean_seconds(&contestants[TREE]);
    const double hash = mean_seconds(&contestants[HASH]);
    return (struct result){.ours = summarise(&contestants[OURS]),
                           .baseline = summarise(&contestants[BASELINE]),
                           .grid = summarise(&contestants[GRID]),
                           .chipmunk = fmin(tree, hash),
                           .pairs = mean_pairs(&contestants[OURS].answers),
                           .bytes = contestants[OURS].bytes};
}

static struct contestant *create_contestants(const struct recipe *recipe)
{
    struct contestant *contestants = allocate(ROLES, sizeof *contestants);
    for (int i = 0; i < ROLES; i++) {
        const int most = i == TREE || i == HASH ? PEER_FRAMES : MOST_FRAMES;
        contestants[i].frames = recipe->frames > 0 && recipe->frames < most ? recipe->frames : most;
    }
    return contestants;
}

static void check_answers(const struct contestant *contestants, const struct recipe *recipe)
{
    const struct answers *ours = &contestants[OURS].answers;
    struct entrant *sweep = entrant_create(&sweep_player, recipe);
    entrant_play(sweep, SWEPT_FRAMES, NULL);
    check_agreement(recipe, ours, &sweep_player, &sweep->answers);
    entrant_destroy(sweep);
    for (int i = OURS + 1; i < ROLES; i++) {
        if (contestants[i].player)
            check_agreement(recipe, ours, contestants[i].player, &contestants[i].answers);
    }
}

struct result run_scene(const struct recipe *recipe)
{
    struct contestant *contestants = create_contestants(recipe);
    contestants[OURS].player = &our_player;
    if (options.baseline)
        contestants[BASELINE].player = options.baseline->player;
    if (!options.alone)
        contestants[GRID].player = recipe->grid;
    if (chipmunk && !options.alone) {
        contestants[TREE].player = &chipmunk->tree;
        contestants[HASH].player = &chipmunk->hash;
    }
    take_turns(contestants, recipe);
    if (!options.alone)
        check_answers(contestants, recipe);
    const struct result result = read_result(contestants);
    free(contestants);
    return result;
}

/* Two versions may round a move differently and drift apart, so the game checks itself. */
struct result run_whole_game(const struct recipe *recipe)
{
    struct contestant *contestants = create_contestants(recipe);
    contestants[OURS].player = &whole_game_player;
    if (options.baseline)
        contestants[BASELINE].player = options.baseline->whole_game;
    take_turns(contestants, recipe);
    const struct result result = read_result(contestants);
    free(contestants);
    return result;
}

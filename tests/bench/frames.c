/* Runs every contestant on one scene, in turns; and the tables of frames. */
#include "player.h"

#include <math.h>

enum contestant { OURS, LOOP, SWEEP, TREE, HASH, CONTESTANTS };
enum { MOST_FOR_DOUBLE_LOOP = 10000 };

/* The slower of Chipmunk's indexes is not reported, so one that is far behind stops. */
static void retire_if_beaten(struct entrant *entrant, const struct entrant *other)
{
    if (entrant_seconds(entrant) > 1.5 * entrant_seconds(other))
        entrant->retired = true;
}

static void enter_rivals(struct entrant **entrants, const struct recipe *recipe)
{
    if (recipe->count <= MOST_FOR_DOUBLE_LOOP)
        entrants[LOOP] = entrant_create(&loop_player, recipe);
    if (!entrants[OURS]->scene->rays)
        entrants[SWEEP] = entrant_create(&sweep_player, recipe);
    else if (entrants[LOOP])
        entrants[LOOP]->retired = true; /* its warm-up has answered every ray, for the check */
    if (chipmunk) {
        entrants[TREE] = entrant_create(&chipmunk->tree, recipe);
        entrants[HASH] = entrant_create(&chipmunk->hash, recipe);
    }
}

static double mean_pairs(const struct answers *answers)
{
    double sum = 0;
    for (int i = 0; i < answers->frame_count; i++)
        sum += answers->pairs[i];
    return sum / answers->frame_count;
}

static struct result read_result(struct entrant *const *entrants)
{
    const struct entrant *ours = entrants[OURS];
    const struct our_state *state = ours->state;
    const double tree = entrant_seconds(entrants[TREE]);
    const double hash = entrant_seconds(entrants[HASH]);
    struct result result = {.ours = entrant_seconds(ours),
                            .loop = entrant_seconds(entrants[LOOP]),
                            .sweep = entrant_seconds(entrants[SWEEP]),
                            .chipmunk = fmin(tree, hash),
                            .chipmunk_index = "-",
                            .pairs = mean_pairs(&ours->answers),
                            .bytes = (double)state->bytes / ours->scene->body_count};
    if (entrants[TREE])
        result.chipmunk_index = tree < hash ? "tree" : "hash";
    return result;
}

struct result run_scene(const struct recipe *recipe)
{
    struct entrant *entrants[CONTESTANTS] = {entrant_create(&our_player, recipe)};
    if (!options.alone)
        enter_rivals(entrants, recipe);
    for (int turn = 0; turn < options.turns; turn++) {
        for (int i = 0; i < CONTESTANTS; i++)
            entrant_take_turn(entrants[i]);
        retire_if_beaten(entrants[TREE], entrants[HASH]);
        retire_if_beaten(entrants[HASH], entrants[TREE]);
    }
    for (int i = OURS + 1; i < CONTESTANTS; i++)
        check_agreement(entrants[OURS], entrants[i]);
    const struct result result = read_result(entrants);
    for (int i = 0; i < CONTESTANTS; i++)
        entrant_destroy(entrants[i]);
    return result;
}

static void run_table(const char *title, struct table *table, const struct recipe *recipes)
{
    *table = (struct table){title,
                            {"Scene", "Pairs", "Bytes", "collide.h", "Double loop", "Sweep",
                             "Speed-up", "Target", "Chipmunk", "Index", "Speed-up", "Target"},
                            12};
    for (const struct recipe *recipe = recipes; recipe->name; recipe++) {
        if (!wanted(recipe->group, recipe->name))
            continue;
        const struct result result = run_scene(recipe);
        row_begin(table, recipe->name);
        row_figure(round(result.pairs));
        row_figure(round(result.bytes));
        row_figure(result.ours * 1e6);
        row_figure(result.loop * 1e6);
        row_figure(result.sweep * 1e6);
        row_at_least(result.sweep / result.ours, 1, "x");
        row_figure(result.chipmunk * 1e6);
        row_text(result.chipmunk_index);
        row_at_least(result.chipmunk / result.ours, recipe->target, "x");
        row_end();
    }
}

void run_frames(void)
{
    static struct table games;
    static struct table awkward;
    run_table("Game scenes, in microseconds a frame", &games, game_scenes);
    run_table("Awkward scenes, in microseconds a frame", &awkward, awkward_scenes);
    print_agreement();
}

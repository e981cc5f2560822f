/* The tables of frames. */
#include "player.h"

#include <math.h>

enum { MOST_SCENES = 64 };

struct line {
    const struct recipe *recipe;
    struct result result;
};

static void print_own_times(const struct line *line)
{
    static const struct table table = {"Frames, in microseconds",
                                       {"Scene", "Pairs", "Bytes", "Mean", "Median", "Worst",
                                        "Baseline mean", "Baseline worst", "Baseline / ours",
                                        "Baseline / ours, worst"},
                                       12};
    const struct result *result = &line->result;
    row_begin(&table, line->recipe->name);
    row_figure(round(result->pairs));
    row_figure(round(result->bytes));
    row_figure(result->ours.mean * 1e6);
    row_figure(result->ours.median * 1e6);
    row_figure(result->ours.worst * 1e6);
    row_figure(result->baseline.mean * 1e6);
    row_figure(result->baseline.worst * 1e6);
    row_ratio(result->baseline.mean / result->ours.mean);
    row_ratio(result->baseline.worst / result->ours.worst);
    row_end();
}

static void print_beside_rivals(const struct line *line)
{
    static const struct table table = {
        "Frames beside rivals, in microseconds",
        {"Scene", "collide.h", "Grid", "Grid worst", "Grid / ours", "Chipmunk", "Chipmunk / ours"},
        12};
    const struct result *result = &line->result;
    if (isnan(result->grid.mean) && isnan(result->chipmunk))
        return;
    row_begin(&table, line->recipe->name);
    row_figure(result->ours.mean * 1e6);
    row_figure(result->grid.mean * 1e6);
    row_figure(result->grid.worst * 1e6);
    row_ratio(result->grid.mean / result->ours.mean);
    row_figure(result->chipmunk * 1e6);
    row_ratio(result->chipmunk / result->ours.mean);
    row_end();
}

/* Adds a line for each recipe that is wanted, and gives the new count of lines. */
static int run_recipes(struct line *lines, int count, const struct recipe *recipes,
                       struct result (*run)(const struct recipe *recipe))
{
    for (const struct recipe *recipe = recipes; recipe->name; recipe++) {
        if (!wanted(recipe->group, recipe->name))
            continue;
        require(count < MOST_SCENES, "find room for a scene");
        lines[count] = (struct line){recipe, run(recipe)};
        print_own_times(&lines[count++]);
    }
    return count;
}

void run_frames(void)
{
    static const struct recipe whole_game[] = {
        {.group = "games", .name = "whole game", .populate = populate_swarm, .script = write_moves},
        {0}};
    struct line lines[MOST_SCENES];
    int count = run_recipes(lines, 0, whole_game, run_whole_game);
    count = run_recipes(lines, count, game_scenes, run_scene);
    count = run_recipes(lines, count, awkward_scenes, run_scene);
    for (int i = 0; i < count; i++)
        print_beside_rivals(&lines[i]);
}

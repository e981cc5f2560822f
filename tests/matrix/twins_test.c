/* Twins need no oracle: what should not matter is changed, and the story must stay the same. */
#include "story.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum likeness {
    IDENTICAL,    /* bit for bit, with events in the same order and with the same contacts */
    SAME_ANSWERS, /* bit for bit, but events may come in any order, and ties go either way */
    TO_ROUNDING   /* likewise, and places differ by rounding */
} likeness;

/* Rounding is up to 12 ulps a call, or 0.0007 here, and a walker lives through some 30 calls. */
#define DRIFT 0.02

static script played;
static story first, second;
static char difference[512];

static int by_cue_then_actors(const void *a, const void *b)
{
    const story_line *x = a;
    const story_line *y = b;
    if (x->cue != y->cue)
        return x->cue - y->cue;
    return x->actor != y->actor ? x->actor - y->actor : x->other - y->other;
}

/* Leaves out what the order of adding may decide. */
static void drop_ties(story *told)
{
    for (int i = 0; i < told->count; i++) {
        story_line *line = &told->lines[i];
        if (line->kind == LINE_EVENT)
            line->place = line->way = cld_xy(0, 0);
        else
            line->other = NO_ACTOR;
    }
    qsort(told->lines, (size_t)told->count, sizeof *told->lines, by_cue_then_actors);
}

static bool is_near(cld_vec a, cld_vec b, double tolerance)
{
    return fabsf(a.x - b.x) <= tolerance && fabsf(a.y - b.y) <= tolerance;
}

static bool lines_agree(const story_line *a, const story_line *b, double tolerance)
{
    return a->kind == b->kind && by_cue_then_actors(a, b) == 0 && a->flags == b->flags &&
           is_near(a->place, b->place, tolerance) && is_near(a->way, b->way, tolerance);
}

static const char *name_of(int actor)
{
    return actor == NO_ACTOR ? "none" : played.actors[actor].name;
}

static void describe(char *text, size_t size, const story *told, int index)
{
    static const char *const kinds[] = {"move", "rider", "event"};
    if (index == told->count) {
        snprintf(text, size, "the end");
        return;
    }
    const story_line *line = &told->lines[index];
    snprintf(text, size, "cue %d, %s of %s %d with %s %d, flags %d, (%.9g, %.9g), (%.9g, %.9g)",
             line->cue, kinds[line->kind], name_of(line->actor), line->actor, name_of(line->other),
             line->other, line->flags, line->place.x, line->place.y, line->way.x, line->way.y);
}

/* If not, difference says where they part. */
static bool stories_agree(double tolerance)
{
    char told[2][200];
    int same = 0;
    while (same < first.count && same < second.count &&
           lines_agree(&first.lines[same], &second.lines[same], tolerance))
        same++;
    describe(told[0], sizeof told[0], &first, same);
    describe(told[1], sizeof told[1], &second, same);
    snprintf(difference, sizeof difference, "%s; the twin has %s", told[0], told[1]);
    return same == first.count && same == second.count;
}

static bool twins_agree(twin way, likeness wanted)
{
    story_play(&first, &played, (twin){.mirrored = false});
    story_play(&second, &played, way);
    if (wanted != IDENTICAL) {
        drop_ties(&first);
        drop_ties(&second);
    }
    return stories_agree(wanted == TO_ROUNDING ? DRIFT : 0);
}

/* Where twins round differently, a near miss in one can be a graze in the other. That takes a
 * coincidence, which is gone once everything is placed a little off. A fault is still there. */
static void check_twins(script_plan plan, twin way, likeness wanted)
{
    static const float jitters[] = {0, 0.03f, 0.1f, 0.3f};
    const int tries = wanted == TO_ROUNDING ? COUNT(jitters) : 1;
    bool agree = false;
    for (int i = 0; i < tries && !agree; i++) {
        plan.jitter = jitters[i];
        script_write(&played, plan);
        agree = twins_agree(way, wanted);
    }
    test_check(agree, difference, __FILE__, __LINE__);
}

/* For twins whose ulps differ. Each bounce off a round thing multiplies an error, by up to forty
 * here, and a slide leaves one by a few ulps, on the floor or off it: there true answers part. */
static script_plan angular_plan_for(int seed)
{
    return (script_plan){.seed = seed, .angular = true};
}

static void a_mirrored_scene_tells_the_mirrored_story(void)
{
    for (int seed = 1; seed <= test_rounds(150); seed++)
        check_twins((script_plan){.seed = seed}, (twin){.mirrored = true}, TO_ROUNDING);
}

static void a_scene_tells_the_same_story_in_another_place(void)
{
    for (int seed = 1; seed <= test_rounds(150); seed++) {
        twin moved = {.mirrored = false};
        random_seed((uint64_t)seed);
        moved.offset.x = random_float(-300, 300);
        moved.offset.y = random_float(-300, 300);
        check_twins(angular_plan_for(seed), moved, TO_ROUNDING);
    }
}

static void the_order_of_adding_does_not_change_the_story(void)
{
    for (int seed = 1; seed <= test_rounds(150); seed++)
        check_twins((script_plan){.seed = seed}, (twin){.shuffled = true}, SAME_ANSWERS);
}

static void an_unrelated_first_collider_changes_nothing(void)
{
    for (int seed = 1; seed <= test_rounds(150); seed++)
        check_twins((script_plan){.seed = seed}, (twin){.stranger_first = true}, IDENTICAL);
}

static void a_copy_made_between_any_two_calls_goes_on_with_the_same_story(void)
{
    for (int seed = 1; seed <= test_rounds(40); seed++) {
        const twin copied = {.copy_chance = seed % 2 ? 1 : 0.05};
        const script_plan plan = {.seed = seed, .volleys = seed % 4 < 2};
        check_twins(plan, copied, IDENTICAL);
    }
}

static void a_world_saved_between_any_two_calls_goes_on_with_the_same_story(void)
{
    for (int seed = 1; seed <= test_rounds(20); seed++) {
        const twin saved = {.copy_chance = seed % 2 ? 0.3 : 0.05, .saved = true};
        check_twins((script_plan){.seed = seed, .volleys = seed % 4 < 2}, saved, IDENTICAL);
    }
}

static void halved_shapes_at_a_scale_of_two_tell_the_same_story(void)
{
    for (int seed = 1; seed <= test_rounds(100); seed++)
        check_twins((script_plan){.seed = seed}, (twin){.doubled = true}, IDENTICAL);
}

static void pooled_colliders_tell_the_same_story_as_new_ones(void)
{
    for (int seed = 1; seed <= test_rounds(150); seed++)
        check_twins((script_plan){.seed = seed}, (twin){.pooled = true}, SAME_ANSWERS);
}

void twins_tests(void)
{
    RUN(a_mirrored_scene_tells_the_mirrored_story);
    RUN(a_scene_tells_the_same_story_in_another_place);
    RUN(the_order_of_adding_does_not_change_the_story);
    RUN(an_unrelated_first_collider_changes_nothing);
    RUN(a_copy_made_between_any_two_calls_goes_on_with_the_same_story);
    RUN(a_world_saved_between_any_two_calls_goes_on_with_the_same_story);
    RUN(halved_shapes_at_a_scale_of_two_tell_the_same_story);
    RUN(pooled_colliders_tell_the_same_story_as_new_ones);
}

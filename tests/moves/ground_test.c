/* Seeded runs over designed ground, each move judged by the rules in ground_rules.c.
 *   GROUND_SEED=n       makes that run alone, and prints its ground and every move
 *   GROUND_TALLY=1      goes on after a fault, and counts the faults by kind, way and body
 *   GROUND_LIST=fault   does so too, and prints a line for each run with that fault, or `all` */
#include "body_on_tiles.h"
#include "ground_rules.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RUNS = 4000, ROUGH_RUNS = 1500, SPELLS = 4, LONGEST_SPELL = 40 };

typedef struct run {
    ground_kind kind;
    ground design;
    bool is_rough;
    double roughness;
    ground rough; /* what is built, if is_rough */
    ground_frame frame;
    int way;
    walker body;
    cld_move_options options;
    survey site;
    level built;
    bool traced;
    int move_count;
    bool on_floor;
    stride last;
} run;

/* What the player holds. With gravity, delta.y is the speed that a spell starts with. */
typedef struct input {
    exact_point delta;
    double gravity;
    int frames;
} input;

static const char *const ground_names[GROUND_KINDS] = {"rolling", "rugged", "cave", "stairs",
                                                       "pixel hill"};

static void choose_frame(run *play)
{
    static const float units[] = {1, 1, 1, 0.5f, 0.0625f, 0.1f, 0.03f, 0.01f};
    static const double origins[] = {0, 0, 0, -1, -64, 100, -1000, 1024, 4000, -8192, 8192};
    const int shortest_ulps = 256;
    const double shortest = fmin(play->design.grain, 8);
    play->frame = frame_numbered(random_chance(0.4) ? 0 : random_int(0, ALL_FRAMES - 1));
    play->frame.unit = PICK(units);
    do {
        play->frame.origin.x = PICK(origins);
        play->frame.origin.y = PICK(origins);
    } while (ground_ulp(&play->design, &play->frame) * shortest_ulps > shortest);
}

static void choose_body(run *play, walker_kind kind)
{
    static const exact_point sizes[] = {{12, 12}, {12, 14}, {12, 24}, {8, 8},
                                        {8, 16},  {16, 16}, {16, 32}, {10, 20}};
    const exact_point size = PICK(sizes);
    play->body = walker_of(kind, size.x, size.y);
    if (!frame_is_square(&play->frame) && play->design.step == 0 && random_chance(0.3))
        play->body = walker_leaning(&play->body, &play->frame);
}

static void choose_options(run *play)
{
    static const float slopes[] = {0, 0, 0, 0, 0.52359878f, 0.78539816f, 1.22173048f};
    static const float lengths[] = {0, 0, 0, 2, 4, 4, 6, 8};
    cld_move_options *options = &play->options;
    *options = (cld_move_options){.response = CLD_SLIDE};
    options->snap = PICK(lengths);
    options->drop_through = random_chance(0.1);
    options->nudge = random_chance(0.3) ? 4 : 0;
    if (play->design.step > 0 && random_chance(0.75)) {
        options->step_height = (float)(play->design.step + 2 * random_int(0, 1));
        return;
    }
    options->step_height = PICK(lengths);
    options->max_slope = PICK(slopes);
    options->top_down = random_chance(0.4);
    if (random_chance(0.1))
        options->response = random_chance(0.5) ? CLD_STOP : CLD_BOUNCE;
}

static void choose_setting(run *play)
{
    static const ground_kind kinds[] = {
        GROUND_ROLLING, GROUND_ROLLING, GROUND_RUGGED, GROUND_RUGGED, GROUND_RUGGED,
        GROUND_CAVE,    GROUND_CAVE,    GROUND_STAIRS, GROUND_STAIRS, GROUND_PIXEL_HILL};
    const walker_kind body = (walker_kind)random_int(0, WALKER_KINDS - 1);
    play->kind = PICK(kinds);
    do {
        random_ground(&play->design, play->kind);
        choose_frame(play);
        play->way = body == WALKER_RECT ? WAY_ONE_MAP : random_int(0, GROUND_WAYS - 1);
    } while (!way_suits(play->way, &play->design, &play->frame, body));
    choose_body(play, body);
    choose_options(play);
    survey_ground(&play->site, &play->design, &play->body, ground_ulp(&play->design, &play->frame));
}

/* Most runs are off by nearly the default lip, and the rest by as little as floats can show. */
static void choose_rough_setting(run *play)
{
    static const ground_kind kinds[] = {GROUND_ROLLING, GROUND_ROLLING, GROUND_RUGGED, GROUND_CAVE};
    static const double shares[] = {0.95, 0.95, 0.5, 0.1, 0.01};
    const walker_kind body = (walker_kind)random_int(0, WALKER_KINDS - 1);
    play->kind = PICK(kinds);
    do {
        random_ground(&play->design, play->kind);
        play->design.one_way = play->kind == GROUND_ROLLING && random_chance(0.5);
        choose_frame(play);
        choose_body(play, body);
        survey_ground(&play->site, &play->design, &play->body,
                      ground_ulp(&play->design, &play->frame));
        play->roughness = PICK(shares) * play->site.high.y / 16;
        roughen_ground(&play->rough, &play->design, play->roughness);
        play->way = body == WALKER_RECT ? WAY_ONE_MAP : random_int(0, GROUND_WAYS - 1);
    } while (play->body.leans || !way_suits(play->way, &play->rough, &play->frame, body));
    play->options = (cld_move_options){.snap = random_chance(0.5) ? 6 : 0};
    play->options.step_height = random_chance(0.15) ? 4 : 0;
    play->options.nudge = random_chance(0.15) ? 4 : 0;
    play->options.top_down = !play->design.one_way && random_chance(0.3);
}

/* The survey knows nothing of the ground's two ends, nor of floats far above it. */
static bool stays_in_bounds(const run *play, exact_point sole, exact_point delta)
{
    const ground *design = &play->design;
    const double margin = play->site.high.x + point_length(delta) + play->options.nudge + 1;
    return sole.x > margin && sole.x < design->columns * design->tile_width - margin &&
           sole.y < design->rows * design->tile_height + 48;
}

/* On a grid line by its middle or by a side, at the lowest round height that is clear. */
static bool choose_start(const run *play, exact_point *sole)
{
    const ground *design = &play->design;
    const int last = play->kind == GROUND_STAIRS ? 32 / design->tile_width : design->columns - 1;
    const int column = random_int(1, last);
    const double rise = random_chance(0.5) ? design->grain : 2;
    sole->x = column * design->tile_width + play->site.high.x * random_int(-1, 1);
    sole->y = design->layers[GROUND_FLOOR][column].left + rise * random_int(-2, 2);
    for (int i = 0; i < 32 && survey_depth(&play->site, *sole) > 1e-9; i++)
        sole->y += rise;
    if (design->layer_count == 1)
        sole->y += play->roughness;
    return survey_depth(&play->site, *sole) <= 1e-9 &&
           stays_in_bounds(play, *sole, (exact_point){4, 0});
}

static input choose_input(const run *play, exact_point sole)
{
    static const double speeds[] = {0.25, 0.5, 0.5, 1, 1, 1, 1.5, 2, 2, 3, 4, 8, 16};
    static const double slants[] = {0, 0, -0.25, -0.5, -1, -1, -2, 0.5, 1};
    static const double gravities[] = {0.25, 0.4, 0.5, 0, 0};
    static const double falls[] = {0.3, 0.5, 1, 1, 2, 4};
    const bool past_middle = 2 * sole.x > play->design.columns * play->design.tile_width;
    input held = {.frames = random_int(LONGEST_SPELL / 2, LONGEST_SPELL)};
    const double speed = PICK(speeds);
    held.delta.x = random_chance(past_middle ? 0.25 : 0.85) ? speed : -speed;
    if (random_chance(0.25))
        held.delta.x = 0;
    if (play->options.top_down) {
        held.delta.y = speed * PICK(slants);
        return held;
    }
    held.gravity = PICK(gravities);
    if (held.gravity == 0)
        held.delta.y = -PICK(falls);
    else if (random_chance(play->kind == GROUND_CAVE ? 0.5 : 0.1))
        held.delta.y = 4 + held.gravity;
    return held;
}

static void print_setting(const run *play)
{
    const cld_move_options *options = &play->options;
    if (play->is_rough)
        printf("rough by %g, %s, ", play->roughness, play->design.one_way ? "one-way" : "solid");
    printf(
        "%s as %s, %s%s %gx%g, unit %g, origin (%g,%g), up (%g,%g), %s, response %d, slope %.2f, "
        "snap %g, step %g, nudge %g\n",
        ground_names[play->kind], ground_ways[play->way].name, play->body.leans ? "leaning " : "",
        walker_names[play->body.kind], 2 * play->site.high.x, play->site.high.y, play->frame.unit,
        play->frame.origin.x, play->frame.origin.y, play->frame.up.x, play->frame.up.y,
        options->top_down ? "top-down" : "side-on", (int)options->response, options->max_slope,
        options->snap, options->step_height, options->nudge);
}

static void print_ground(const run *play)
{
    const ground *built = play->is_rough ? &play->rough : &play->design;
    const double fineness = play->is_rough ? ROUGH_FINENESS : 1;
    exact_point corners[2 * GROUND_COLUMNS];
    printf("The design has y up and tiles of %dx%d. Its x runs along (%g,%g); an ulp is %g.\n",
           play->design.tile_width, play->design.tile_height, play->frame.side.x,
           play->frame.side.y, ground_ulp(&play->design, &play->frame));
    for (int layer = 0; layer < play->design.layer_count; layer++) {
        const int count = ground_corners(built, layer, corners);
        printf("%s:", layer == GROUND_ROOF ? "roof" : "floor");
        for (int i = 0; i < count; i++)
            printf(" (%g,%g)", corners[i].x / fineness, corners[i].y / fineness);
        printf("\n");
    }
}

static void print_hit(const run *play, const char *name, const cld_hit *hit)
{
    const exact_point point = design_place(&play->frame, hit->point);
    const exact_point normal = design_direction(&play->frame, hit->normal);
    printf(" %s (%.3f,%.3f) at (%.4f,%.4f)", name, normal.x, normal.y, point.x, point.y);
}

static void print_stride(const run *play)
{
    const stride *move = &play->last;
    printf("%3d: (%.5f,%.5f) by (%g,%g) to (%.5f,%.5f)", play->move_count, move->from.x,
           move->from.y, move->delta.x, move->delta.y, move->to.x, move->to.y);
    for (int i = 0; i < move->motion.hit_count; i++)
        print_hit(play, "hit", &move->motion.hits[i]);
    if (move->motion.on_floor)
        print_hit(play, "floor", &move->motion.floor);
    printf("%s%s\n", move->motion.wedged ? " wedged" : "", move->motion.stuck ? " stuck" : "");
}

static stride make_move(run *play, exact_point delta)
{
    stride *move = &play->last;
    move->from = level_sole(&play->built);
    move->delta = delta;
    move->was_on_floor = play->on_floor;
    move->motion = level_move(&play->built, delta, &play->options);
    move->to = level_sole(&play->built);
    move->clear = level_is_clear(&play->built);
    play->on_floor = move->motion.on_floor;
    play->move_count++;
    if (play->traced)
        print_stride(play);
    return *move;
}

static void print_in_world(const run *play, cld_vec from)
{
    const cld_move_options options = level_options(&play->built, play->options);
    printf("In the world:\n");
    print_move(from, frame_vector(&play->frame, play->last.delta), &options, &play->last.motion);
}

/* The rule that was broken, or -1. */
static int hold_input(run *play, input held)
{
    const double fastest_fall = 12;
    stride strides[LONGEST_SPELL];
    spell moves = {&play->site, &play->design,  &play->frame, play->options, strides,
                   0,           play->roughness};
    while (moves.count < held.frames) {
        const cld_vec from = play->built.position;
        if (held.gravity > 0)
            held.delta.y = fmax(held.delta.y - held.gravity, -fastest_fall);
        if (!stays_in_bounds(play, level_sole(&play->built), held.delta))
            break;
        strides[moves.count++] = make_move(play, held.delta);
        const int rule = broken_rule(&moves);
        if (rule >= 0 && play->traced)
            print_in_world(play, from);
        if (rule >= 0)
            return rule;
        if (held.gravity > 0)
            held.delta.y = level_velocity_after(&play->built, &play->last.motion, held.delta).y;
    }
    return -1;
}

/* A start that touches the ground may round into it, and is pushed out before the rules apply. */
static bool start_run(run *play)
{
    exact_point sole;
    if (play->is_rough)
        choose_rough_setting(play);
    else
        choose_setting(play);
    if (!choose_start(play, &sole))
        return false;
    if (play->is_rough)
        level_open_rough(&play->built, play->way, &play->rough, &play->frame);
    else
        level_open(&play->built, play->way, &play->design, &play->frame);
    level_put(&play->built, &play->body, sole);
    if (!level_is_clear(&play->built) &&
        level_move(&play->built, (exact_point){0, 0}, &play->options).stuck &&
        survey_touches(&play->site, sole).count > 1) {
        level_close(&play->built);
        return false;
    }
    return true;
}

static int make_run(run *play, int seed)
{
    int rule = -1;
    random_seed((uint64_t)seed);
    while (!start_run(play))
        continue;
    play->move_count = 0;
    play->on_floor = false;
    if (play->traced) {
        print_setting(play);
        print_ground(play);
    }
    for (int i = 0; i < SPELLS && rule < 0; i++)
        rule = hold_input(play, choose_input(play, level_sole(&play->built)));
    level_close(&play->built);
    return rule;
}

typedef struct tally {
    int runs, faults;
    long moves;
    int by_way[GROUND_RULES + 1][GROUND_WAYS]; /* the last row counts all runs */
    int by_body[GROUND_RULES + 1][WALKER_KINDS];
    int first_seed[GROUND_RULES + 1];
} tally;

static void count_in_row(tally *score, int row, const run *play, int seed)
{
    score->by_way[row][play->way]++;
    score->by_body[row][play->body.kind]++;
    if (!score->first_seed[row])
        score->first_seed[row] = seed;
}

static void print_tally(const tally *score)
{
    printf("%-12s", "");
    for (int way = 0; way < GROUND_WAYS; way++)
        printf("%9s", ground_ways[way].name);
    for (int body = 0; body < WALKER_KINDS; body++)
        printf("%8s", walker_names[body]);
    printf("  first seed\n");
    for (int row = 0; row <= GROUND_RULES; row++) {
        printf("%-12s", row < GROUND_RULES ? ground_rules[row].fault : "all runs");
        for (int way = 0; way < GROUND_WAYS; way++)
            printf("%9d", score->by_way[row][way]);
        for (int body = 0; body < WALKER_KINDS; body++)
            printf("%8d", score->by_body[row][body]);
        printf("  %d\n", score->first_seed[row]);
    }
    printf("%d faults in %d runs of %ld moves in all\n", score->faults, score->runs, score->moves);
}

static void print_fault(const run *play, int seed, int rule)
{
    printf("GROUND_SEED=%d %s: ", seed, ground_rules[rule].fault);
    print_setting(play);
    print_stride(play);
}

static bool is_listed(const char *listed, int rule)
{
    return listed && (strcmp(listed, "all") == 0 || strcmp(listed, ground_rules[rule].fault) == 0);
}

static void make_runs(int runs, bool is_rough)
{
    static run play;
    const char *replayed = getenv("GROUND_SEED");
    const char *listed = getenv("GROUND_LIST");
    const bool tallied = listed || getenv("GROUND_TALLY");
    const int first = replayed ? (int)strtol(replayed, NULL, 10) : 1;
    const int last = replayed ? first : test_rounds(runs);
    tally score = {0};
    play.traced = replayed != NULL;
    play.is_rough = is_rough;
    play.roughness = 0;
    for (int seed = first; seed <= last && (tallied || score.faults == 0); seed++) {
        const int rule = make_run(&play, seed);
        score.runs++;
        score.moves += play.move_count;
        count_in_row(&score, GROUND_RULES, &play, seed);
        if (rule < 0)
            continue;
        score.faults++;
        count_in_row(&score, rule, &play, seed);
        if (!tallied || is_listed(listed, rule))
            print_fault(&play, seed, rule);
    }
    if (tallied)
        print_tally(&score);
    CHECK_EQUAL(score.faults, 0);
}

static void no_body_snags_hangs_jitters_or_falls_on_designed_ground(void)
{
    make_runs(RUNS, false);
}

static void no_body_snags_falls_through_or_climbs_a_wall_on_rough_ground(void)
{
    make_runs(ROUGH_RUNS, true);
}

void ground_tests(void)
{
    RUN(no_body_snags_hangs_jitters_or_falls_on_designed_ground);
    RUN(no_body_snags_falls_through_or_climbs_a_wall_on_rough_ground);
}

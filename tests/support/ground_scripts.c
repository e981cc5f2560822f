#include "ground_scripts.h"

#include <stdio.h>

static void print_build(const build *run, int way)
{
    const ground_frame *frame = &run->built.frame;
    printf("  a %s on %s, up (%g, %g), x along (%g, %g), unit %g, origin (%g, %g)\n",
           walker_names[run->site.body.kind], ground_ways[way].name, frame->up.x, frame->up.y,
           frame->side.x, frame->side.y, frame->unit, frame->origin.x, frame->origin.y);
    printf("  its sole is at (%.9g, %.9g) of the design, with snap %g, step_height %g, nudge %g\n",
           run->sole.x, run->sole.y, run->options.snap, run->options.step_height,
           run->options.nudge);
}

static void check_build(const ground *design, const ground_frame *frame, int way,
                        const walker *body, void (*check)(build *))
{
    static build run;
    if (test_failed() || !way_suits(way, design, frame, body->kind))
        return;
    run.options = (cld_move_options){.response = CLD_SLIDE};
    run.way = way;
    survey_ground(&run.site, design, body, ground_ulp(design, frame));
    level_open(&run.built, way, design, frame);
    check(&run);
    level_close(&run.built);
    if (test_failed())
        print_build(&run, way);
}

/* Every other build is in units that floats cannot hold exactly. */
static ground_frame frame_for(int number, bool rounded)
{
    ground_frame frame = frame_numbered(number);
    if (rounded) {
        frame.unit = 0.1f;
        frame.origin = (exact_point){30, -7};
    }
    return frame;
}

void check_every_build(const ground *design, double width, double height, void (*check)(build *))
{
    const int thirds = test_rounds(1);
    for (int number = 0; number < ALL_FRAMES; number++)
        for (int way = 0; way < GROUND_WAYS; way++)
            for (int kind = 0; kind < WALKER_KINDS; kind++) {
                if ((number + way + kind) % 3 >= thirds)
                    continue;
                const ground_frame frame = frame_for(number, (number + way + kind) % 2 == 1);
                const walker body = walker_of((walker_kind)kind, width, height);
                check_build(design, &frame, way, &body, check);
            }
}

void build_put(build *run, double x, double y)
{
    level_put(&run->built, &run->site.body, (exact_point){x, y});
    run->sole = level_sole(&run->built);
}

void build_put_on(build *run, double x, int face)
{
    const ground_face *under = &run->site.faces[face];
    build_put(run, x,
              -survey_height_over(&run->site, (exact_point){x, 0}, under) / under->normal.y);
}

void build_move(build *run, double x, double y)
{
    run->motion = level_move(&run->built, (exact_point){x, y}, &run->options);
    run->sole = level_sole(&run->built);
    CHECK(run->motion.status == CLD_OK && !run->motion.stuck && level_is_clear(&run->built));
}

void build_walk(build *run, double speed, int frames)
{
    exact_point velocity = {speed, 0};
    for (int i = 0; i < frames; i++) {
        velocity.y -= 0.4;
        build_move(run, velocity.x, velocity.y);
        velocity.y = level_velocity_after(&run->built, &run->motion, velocity).y;
    }
}

void build_stroll(build *run, double speed, int frames)
{
    for (int i = 0; i < frames && !test_failed(); i++) {
        const double from = run->sole.x;
        build_move(run, speed, -0.4);
        CHECK_NEAR(run->sole.x - from, speed, build_tolerance(run, 1));
        CHECK(run->motion.on_floor && !run->motion.on_wall);
        CHECK(survey_depth(&run->site, run->sole) <= run->site.touch);
    }
}

void build_land(build *run, double x)
{
    const ground *design = run->built.design;
    const double top = design->rows * design->tile_height + 1;
    build_put(run, x, top);
    build_move(run, 0, -top);
    CHECK(run->motion.on_floor);
}

/* Each move rounds once, by an ulp at most. */
double build_tolerance(const build *run, int moves)
{
    return run->site.touch + moves * ground_ulp(run->built.design, &run->built.frame);
}

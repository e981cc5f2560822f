/* Steps and moves beside their easy twins: one small difference should cost little. */
#include "rows.h"
#include "scene.h"
#include "terrain.h"

#include <stdlib.h>

enum { WIDE_MAP = 800, RESTERS = 100000, FEW = 100, PILED = 2000, WALL_LAYER = 4 };
enum { BULLETS = 10000, TARGETS = 200, ARENA = 2048, CROWD = 100000, SETTLING_STEPS = 8 };

struct mover {
    cld_id id;
    cld_vec position, velocity;
};

struct stage {
    cld_world *world;
    struct random random;
    struct mover *movers;
    int mover_count, frame;
    float side; /* of the square in which they bounce */
    int events[PHASES];
    uint8_t *cells;
    cld_tilemap map;
    struct land *land;
};

static struct stage *create_stage(int most_movers, float side)
{
    struct stage *stage = allocate(1, sizeof *stage);
    stage->world = create_world();
    stage->random = (struct random){{31, 32, 33}};
    stage->movers = allocate(most_movers, sizeof *stage->movers);
    stage->side = side;
    return stage;
}

static void destroy(void *state)
{
    struct stage *stage = state;
    destroy_world(stage->world);
    free(stage->movers);
    free(stage->cells);
    free(stage->land);
    free(stage);
}

static void add_within(struct stage *stage, cld_def def, cld_rect pen, cld_span speed)
{
    struct mover *mover = &stage->movers[stage->mover_count++];
    def.position = random_point(&stage->random, pen);
    mover->id = cld_add(stage->world, &def);
    mover->position = def.position;
    mover->velocity = random_vector(&stage->random, speed.min, speed.max);
}

static inline void bounce(float *position, float *velocity, float side)
{
    if (*position + *velocity < 0 || *position + *velocity > side)
        *velocity = -*velocity;
    *position += *velocity;
}

static void play_frame(void *state)
{
    struct stage *stage = state;
    for (int i = 0; i < stage->mover_count; i++) {
        struct mover *mover = &stage->movers[i];
        bounce(&mover->position.x, &mover->velocity.x, stage->side);
        bounce(&mover->position.y, &mover->velocity.y, stage->side);
        cld_set_position(stage->world, mover->id, mover->position);
    }
    cld_step(stage->world, FRAME_SECONDS);
}

static struct stage *settled(struct stage *stage, uint32_t heard_layers)
{
    cld_on_layers(stage->world, heard_layers, heard_layers, ALL_PHASES, count_event, stage->events);
    for (int i = 0; i < SETTLING_STEPS; i++)
        play_frame(stage);
    return stage;
}

/* A quarter of the cells are solid, and the circles rest in the middle of others. */
static void *create_resting(int twin)
{
    struct stage *stage = create_stage(FEW, WIDE_MAP * TILE);
    const int cell_count = WIDE_MAP * WIDE_MAP;
    int *order = random_order(&stage->random, cell_count);
    stage->cells = allocate(cell_count, 1);
    stage->map = (cld_tilemap){.cells = stage->cells,
                               .columns = WIDE_MAP,
                               .rows = WIDE_MAP,
                               .tile_width = TILE,
                               .tile_height = TILE,
                               .cell_type = CLD_CELL_U8};
    for (int i = 0; i < cell_count / 4; i++)
        stage->cells[order[RESTERS + i]] = 1;
    if (twin == HARD)
        cld_add(stage->world,
                &(cld_def){.shape = cld_tiles(&stage->map), .layers = WALL_LAYER, .solid = true});
    for (int i = 0; i < RESTERS; i++) {
        const div_t cell = div(order[i], WIDE_MAP);
        const cld_vec middle = {((float)cell.rem + 0.5f) * TILE, ((float)cell.quot + 0.5f) * TILE};
        cld_add(stage->world, &(cld_def){.shape = cld_circle(0, 0, 4), .position = middle});
    }
    for (int i = 0; i < FEW; i++)
        add_within(stage, (cld_def){.shape = cld_circle(0, 0, 8)}, square(stage->side),
                   (cld_span){0, 2});
    free(order);
    return settled(stage, CLD_DEFAULT_LAYER);
}

static void *create_bullets(int twin)
{
    struct stage *stage = create_stage(BULLETS + TARGETS, ARENA);
    const cld_def bullet = {.shape = cld_circle(0, 0, 2),
                            .layers = BULLET_LAYER,
                            .meets = TARGET_LAYER,
                            .fast = twin == HARD};
    const cld_def target = {
        .shape = cld_box(-16, -16, 32, 32), .layers = TARGET_LAYER, .meets = BULLET_LAYER};
    for (int i = 0; i < BULLETS; i++)
        add_within(stage, bullet, square(ARENA), (cld_span){10, 30});
    for (int i = 0; i < TARGETS; i++)
        add_within(stage, target, square(ARENA), (cld_span){0, 2});
    return settled(stage, 0);
}

static void *create_crowd(int twin)
{
    struct stage *stage = create_stage(CROWD, swarm_side(CROWD));
    for (int i = 0; i < CROWD; i++) {
        const cld_def def = {.shape = cld_circle(0, 0, 8), .fast = twin == HARD && i == 0};
        add_within(stage, def, square(stage->side), (cld_span){0, 2});
    }
    return settled(stage, 0);
}

/* A trail finds all that the ends of its moves do, and may find more. */
static void check_more_enters(const char *name, void *hard, void *easy)
{
    const int ours = ((const struct stage *)hard)->events[CLD_ENTER];
    const int twin = ((const struct stage *)easy)->events[CLD_ENTER];
    if (twin == 0 || ours < twin)
        disagree(name, "%d pairs entered, and %d in the twin", ours, twin);
}

/* The step's pairs are those that queries find. */
static void check_resting(const char *name, void *state, void *rival)
{
    struct stage *stage = state;
    const cld_filter circles = {.layers = CLD_DEFAULT_LAYER};
    (void)rival;
    for (int i = 0; i < stage->mover_count; i++) {
        const cld_id id = stage->movers[i].id;
        const cld_shape shape = cld_placed_shape(stage->world, id);
        const int others = cld_world_overlap(stage->world, shape, &circles, NULL, 0) - 1;
        const bool in_map = cld_tile_query(&stage->map, shape, NULL, 0) > 0;
        if (cld_overlapping(stage->world, id, NULL, 0) != others + in_map)
            disagree(name, "mover %d has other pairs than it overlaps", i);
    }
}

/* They meet nothing, and stand in one heap on a floor. */
static void *create_pile(int twin)
{
    struct stage *stage = create_stage(PILED, 0);
    const cld_def walker = {.shape = cld_box(0, -WALKER_HEIGHT, WALKER_WIDTH, WALKER_HEIGHT),
                            .meets = CLD_NO_LAYER,
                            .blocked_by = twin == EASY ? WALL_LAYER : 0};
    cld_add(stage->world,
            &(cld_def){.shape = cld_box(-100, 0, 300, 16), .layers = WALL_LAYER, .solid = true});
    for (int i = 0; i < PILED; i++)
        add_within(stage, walker, (cld_rect){0, 0, 40, 0}, (cld_span){0, 3});
    cld_step(stage->world, FRAME_SECONDS);
    return stage;
}

static void move_pile(void *state)
{
    struct stage *stage = state;
    const float way = stage->frame++ % 2 ? -1 : 1;
    for (int i = 0; i < stage->mover_count; i++) {
        struct mover *mover = &stage->movers[i];
        const cld_vec delta = {way * mover->velocity.x, 0.4f};
        mover->position = cld_move(stage->world, mover->id, delta, NULL).position;
    }
}

static void check_same_places(const char *name, void *hard, void *easy)
{
    const struct stage *ours = hard;
    const struct stage *twin = easy;
    for (int i = 0; i < ours->mover_count; i++) {
        const cld_vec a = ours->movers[i].position;
        const cld_vec b = twin->movers[i].position;
        if (a.x != b.x || a.y != b.y)
            disagree(name, "mover %d ends elsewhere in the twin", i);
    }
}

static void *create_buried(int twin)
{
    struct stage *stage = create_stage(FEW, 0);
    const cld_def shot = {.shape = cld_circle(0, 0, 2),
                          .layers = BULLET_LAYER,
                          .meets = WALL_LAYER,
                          .fast = twin == HARD};
    const cld_rect underground = {100, LAND_HEIGHT / 2.0f + 10, LAND_WIDTH - 200, 100};
    stage->land = land_create(0);
    cld_add(stage->world, &(cld_def){.shape = land_shape(stage->land), .layers = WALL_LAYER});
    for (int i = 0; i < FEW; i++)
        add_within(stage, shot, underground, (cld_span){1, 4});
    return stage;
}

/* A step in the sky ends their pairs, so that in the next each enters from inside. */
static void bury_shots(void *state)
{
    struct stage *stage = state;
    for (int i = 0; i < stage->mover_count; i++)
        cld_teleport(stage->world, stage->movers[i].id, cld_xy(stage->movers[i].position.x, 0));
    cld_step(stage->world, FRAME_SECONDS);
    for (int i = 0; i < stage->mover_count; i++) {
        cld_teleport(stage->world, stage->movers[i].id, stage->movers[i].position);
        cld_shift(stage->world, stage->movers[i].id, stage->movers[i].velocity);
    }
    cld_step(stage->world, FRAME_SECONDS);
}

static void check_buried(const char *name, void *hard, void *easy)
{
    const struct stage *stages[] = {hard, easy};
    for (int side = 0; side < COUNT(stages); side++) {
        for (int i = 0; i < FEW; i++) {
            if (cld_overlapping(stages[side]->world, stages[side]->movers[i].id, NULL, 0) != 1)
                disagree(name, "shot %d has not entered the mask", i);
        }
    }
}

static const struct fixture resting = {create_resting, destroy, check_resting, 1};
static const struct fixture pile = {create_pile, destroy, check_same_places, 1};
static const struct fixture buried = {create_buried, destroy, check_buried, 1};
static const struct fixture bullets = {create_bullets, destroy, check_more_enters, 1};
static const struct fixture crowd = {create_crowd, destroy, check_more_enters, 1};

const struct row world_cliff_rows[] = {
    {"resting in a map", &resting, {play_frame, HARD}, "no map", {play_frame, EASY}},
    {"piled moves", &pile, {move_pile, HARD}, "blocked_by set", {move_pile, EASY}},
    {"buried shots", &buried, {bury_shots, HARD}, "not fast", {bury_shots, EASY}},
    {"fast shots", &bullets, {play_frame, HARD}, "not fast", {play_frame, EASY}},
    {"one fast", &crowd, {play_frame, HARD}, "none fast", {play_frame, EASY}},
    {0},
};

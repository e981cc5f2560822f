/* Walkers on slopes and hills, against a look-up of the ground's height under the foot. */
#include "rows.h"
#include "terrain.h"

#include <math.h>
#include <stdlib.h>

enum { WALKERS = 1000, FRAMES = 16, PACE = 3, SNAP = 2 * PACE, MARGIN = 64 };
enum { HILL_POINTS = 400, BEDROCK = 1000, MASK_HILL_HEIGHT = 30, PIXEL_STEP = 4 };
enum variant { BOX_ON_TILES, BALL_ON_TILES, BOX_ON_REGION, BOX_ON_MASK };
static const float half = WALKER_WIDTH / 2.0f;
static const float gravity = 0.4f;
static const float tolerance = 0.01f;

/* A walker's position is the top left corner of its box. */
struct walkers {
    struct level *level;
    struct land *land;
    cld_region *region;
    cld_vec hill[HILL_POINTS + 2]; /* the top, left to right, and two corners below */
    cld_shape ground, body;
    cld_move_options options;
    cld_world *world;
    cld_id ids[WALKERS];
    cld_vec positions[WALKERS];
    int frame, moves_in_the_air;
};

/* Edges 6 to 16 long, of up to 40 degrees either way. */
static void create_region(struct walkers *walkers, struct random *random)
{
    cld_vec *hill = walkers->hill;
    for (int i = 1; i < HILL_POINTS; i++) {
        const float length = random_between(random, 6, 16);
        const float angle = random_between(random, -40, 40) * PI / 180;
        hill[i] = cld_plus(hill[i - 1], cld_xy(length * cosf(angle), length * sinf(angle)));
    }
    hill[HILL_POINTS] = (cld_vec){hill[HILL_POINTS - 1].x, BEDROCK};
    hill[HILL_POINTS + 1] = (cld_vec){0, BEDROCK};
    const cld_path outline = {.points = hill, .count = COUNT(walkers->hill)};
    walkers->region = cld_region_create(&outline, 1, NULL);
    require(walkers->region != NULL, "create a region");
}

static cld_shape create_ground(struct walkers *walkers, int variant, struct random *random)
{
    if (variant == BOX_ON_REGION) {
        create_region(walkers, random);
        return cld_region_shape(walkers->region);
    }
    if (variant == BOX_ON_MASK) {
        walkers->land = land_create(MASK_HILL_HEIGHT);
        return land_shape(walkers->land);
    }
    walkers->level = level_of_mixed_slopes();
    return cld_tiles(&walkers->level->map);
}

/* Far enough from the ground's ends that no walk reaches one. */
static cld_vec place_above_ground(const struct walkers *walkers, struct random *random)
{
    const cld_rect bounds = cld_bounds(walkers->ground);
    const float x = random_between(random, MARGIN, bounds.w - MARGIN);
    if (!walkers->level)
        return (cld_vec){x, bounds.y - WALKER_HEIGHT - 1};
    const int storey = random_below(random, MAP_SIZE / STOREY_ROWS);
    return (cld_vec){x, (float)(storey * STOREY_ROWS + 1) * TILE};
}

static void *create(int variant)
{
    struct walkers *walkers = allocate(1, sizeof *walkers);
    struct random random = {{61, 62, 63}};
    walkers->ground = create_ground(walkers, variant, &random);
    walkers->body = variant == BALL_ON_TILES ? cld_circle(half, WALKER_HEIGHT - half, half)
                                             : cld_box(0, 0, WALKER_WIDTH, WALKER_HEIGHT);
    walkers->options.snap = SNAP;
    walkers->options.step_height = walkers->land ? PIXEL_STEP : 0;
    walkers->world = create_world();
    cld_add(walkers->world, &(cld_def){.shape = walkers->ground, .solid = true});
    for (int i = 0; i < WALKERS; i++) {
        const cld_def def = {.shape = walkers->body,
                             .position = place_above_ground(walkers, &random)};
        walkers->ids[i] = cld_add(walkers->world, &def);
        walkers->positions[i] =
            cld_move(walkers->world, walkers->ids[i], cld_xy(0, BEDROCK), NULL).position;
    }
    cld_step(walkers->world, FRAME_SECONDS);
    return walkers;
}

static void destroy(void *state)
{
    struct walkers *walkers = state;
    destroy_world(walkers->world);
    cld_region_destroy(walkers->region);
    free(walkers->level);
    free(walkers->land);
    free(walkers);
}

/* Forth and back, so that they stay where the ground is. */
static inline cld_vec stride_of(const struct walkers *walkers, int index)
{
    return (cld_vec){(index + walkers->frame) % FRAMES < FRAMES / 2 ? PACE : -PACE, gravity};
}

static void walk_in_world(void *state)
{
    struct walkers *walkers = state;
    for (int i = 0; i < WALKERS; i++) {
        const cld_motion motion =
            cld_move(walkers->world, walkers->ids[i], stride_of(walkers, i), &walkers->options);
        walkers->positions[i] = motion.position;
        walkers->moves_in_the_air += !motion.on_floor;
    }
    walkers->frame++;
}

static void walk_on_map(void *state)
{
    struct walkers *walkers = state;
    for (int i = 0; i < WALKERS; i++) {
        const cld_motion motion =
            cld_tile_move(&walkers->level->map, walker_at(walkers->positions[i]),
                          stride_of(walkers, i), &walkers->options);
        walkers->positions[i] = motion.position;
        walkers->moves_in_the_air += !motion.on_floor;
    }
    walkers->frame++;
}

/* The top of the first tile down from a little above the foot. */
static inline float height_of_tiles(const struct level *level, cld_vec foot)
{
    const int column = (int)(foot.x / TILE);
    int row = (int)((foot.y - SNAP) / TILE);
    while (!level->cells[row][column])
        row++;
    const cld_tile *tile = &level->map.tiles[level->cells[row][column]];
    if (tile->form == CLD_TILE_FULL)
        return (float)row * TILE;
    const float across = foot.x / TILE - (float)column;
    return ((float)(row + 1) - tile->left - (tile->right - tile->left) * across) * TILE;
}

static inline float height_of_hill(const cld_vec *hill, float x)
{
    int left = 0;
    int right = HILL_POINTS - 1;
    while (right - left > 1) {
        const int middle = (left + right) / 2;
        if (hill[middle].x <= x)
            left = middle;
        else
            right = middle;
    }
    const float across = (x - hill[left].x) / (hill[right].x - hill[left].x);
    return hill[left].y + (hill[right].y - hill[left].y) * across;
}

static inline float height_of_pixels(const struct land *land, cld_vec foot)
{
    int row = (int)foot.y - PIXEL_STEP;
    while (!land->pixels[row][(int)foot.x])
        row++;
    return (float)row;
}

static inline float height_under(const struct walkers *walkers, cld_vec foot)
{
    if (walkers->level)
        return height_of_tiles(walkers->level, foot);
    if (walkers->land)
        return height_of_pixels(walkers->land, foot);
    return height_of_hill(walkers->hill, foot.x);
}

static void walk_by_height(void *state)
{
    struct walkers *walkers = state;
    for (int i = 0; i < WALKERS; i++) {
        cld_vec *at = &walkers->positions[i];
        at->x += stride_of(walkers, i).x;
        const cld_vec foot = {at->x + half, at->y + WALKER_HEIGHT};
        at->y = height_under(walkers, foot) - WALKER_HEIGHT;
    }
    walkers->frame++;
}

static bool rests_on_ground(const struct walkers *walkers, cld_vec at)
{
    const cld_shape raised = cld_translate(walkers->body, cld_xy(at.x, at.y - tolerance));
    const cld_shape lowered = cld_translate(walkers->body, cld_xy(at.x, at.y + tolerance));
    return !cld_overlap(raised, walkers->ground) && cld_overlap(lowered, walkers->ground);
}

/* The look-up lets a body's corner sink into a slope, so ours stands higher by up to half its
 * width. */
static bool stands_over(cld_vec ours, cld_vec plain)
{
    const float above = plain.y - ours.y;
    return fabsf(ours.x - plain.x) <= tolerance && above >= -tolerance && above <= half + tolerance;
}

static void check_round_trip(const char *name, void (*walk)(void *), struct walkers *ours,
                             struct walkers *plain)
{
    for (int frame = 0; frame < FRAMES; frame++) {
        walk(ours);
        walk_by_height(plain);
        for (int i = 0; i < WALKERS; i++) {
            const cld_vec at = ours->positions[i];
            if (!rests_on_ground(ours, at) || !stands_over(at, plain->positions[i])) {
                disagree(name, "walker %d is at (%.9g, %.9g), and the look-up's at (%.9g, %.9g)", i,
                         at.x, at.y, plain->positions[i].x, plain->positions[i].y);
                return;
            }
        }
    }
    if (ours->moves_in_the_air > 0)
        disagree(name, "%d moves left the floor", ours->moves_in_the_air);
}

static void check_on_map(const char *name, void *ours, void *rival)
{
    check_round_trip(name, walk_on_map, ours, rival);
}

static void check_in_world(const char *name, void *ours, void *rival)
{
    check_round_trip(name, walk_in_world, ours, rival);
}

static const struct fixture on_map = {create, destroy, check_on_map, WALKERS};
static const struct fixture in_world = {create, destroy, check_in_world, WALKERS};

const struct row walker_rows[] = {
    {"slope move",
     &on_map,
     {walk_on_map, BOX_ON_TILES},
     "height look-up",
     {walk_by_height, BOX_ON_TILES}},
    {"slope walkers",
     &in_world,
     {walk_in_world, BOX_ON_TILES},
     "height look-up",
     {walk_by_height, BOX_ON_TILES}},
    {"round walkers",
     &in_world,
     {walk_in_world, BALL_ON_TILES},
     "height look-up",
     {walk_by_height, BALL_ON_TILES}},
    {"region walkers",
     &in_world,
     {walk_in_world, BOX_ON_REGION},
     "height look-up",
     {walk_by_height, BOX_ON_REGION}},
    {"mask walkers",
     &in_world,
     {walk_in_world, BOX_ON_MASK},
     "height look-up",
     {walk_by_height, BOX_ON_MASK}},
    {0},
};

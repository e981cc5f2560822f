/* The mover lab: a body that walks on tiles which the user paints, with the user's options. */
#include "../../support/game.h"
#include "../page.h"
#include "../pen.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { COLUMNS = 24, ROWS = 15, TILE = 16, MOST_MARKS = 24, FRAMES_MARKED = 40 };
enum { WALK_SPEED = 90, JUMP_SPEED = 330, GRAVITY = 900 }; /* units a second */
enum { CRATE = 1 };                                        /* a layer */
enum { TAG_SOLID = 1, TAG_ONE_WAY = 2 };

static const cld_rect VIEW = {0, 0, (float)COLUMNS *TILE, (float)ROWS *TILE};
static const cld_vec START = {56, 200};
static const cld_vec CRATE_START = {328, 104};

/* clang-format off */
static const char LEVEL[ROWS][COLUMNS + 1] = {
    "########################",
    "#7                    F#",
    "#                      #",
    "#                      #",
    "#                      #",
    "#                      #",
    "#                      #",
    "#      ====   ===  #####",
    "#                   F###",
    "#                     F#",
    "####7     ===          #",
    "#                      #",
    "#          /#`         #",
    "#    - _ .:###;,       #",
    "########################"};
/* clang-format on */

/* The characters are the ids, and the values of the page's brushes. */
static const cld_tile TILES[128] = {
    ['#'] = {.form = CLD_TILE_FULL, .tags = TAG_SOLID},
    ['/'] = {.form = CLD_TILE_SLOPE, .left = 0, .right = 1, .tags = TAG_SOLID},
    ['`'] = {.form = CLD_TILE_SLOPE, .left = 1, .right = 0, .tags = TAG_SOLID},
    ['.'] = {.form = CLD_TILE_SLOPE, .left = 0, .right = 0.5f, .tags = TAG_SOLID},
    [':'] = {.form = CLD_TILE_SLOPE, .left = 0.5f, .right = 1, .tags = TAG_SOLID},
    [';'] = {.form = CLD_TILE_SLOPE, .left = 1, .right = 0.5f, .tags = TAG_SOLID},
    [','] = {.form = CLD_TILE_SLOPE, .left = 0.5f, .right = 0, .tags = TAG_SOLID},
    ['_'] = {.form = CLD_TILE_SLOPE, .left = 0.25f, .right = 0.25f, .tags = TAG_SOLID},
    ['-'] = {.form = CLD_TILE_SLOPE, .left = 0.0625f, .right = 0.0625f, .tags = TAG_SOLID},
    ['7'] = {.form = CLD_TILE_HANGING_SLOPE, .left = 1, .right = 0, .tags = TAG_SOLID},
    ['F'] = {.form = CLD_TILE_HANGING_SLOPE, .left = 0, .right = 1, .tags = TAG_SOLID},
    ['='] = {.form = CLD_TILE_HANGING_SLOPE,
             .left = 0.25f,
             .right = 0.25f,
             .one_way = true,
             .tags = TAG_ONE_WAY},
};

typedef struct body {
    cld_id id;
    cld_vec velocity;
    cld_motion motion; /* its last */
} body;

/* A hit lasts for one move, which is too short to see. */
typedef struct mark {
    cld_vec point;
    int frames_left;
} mark;

static char cells[ROWS][COLUMNS + 1];
static cld_tilemap map;
static cld_world *world;
static body walker, crate;
static cld_id boulder;
static cld_move_options options;
static mark marks[MOST_MARKS];
static int next_mark;

/* ---- What the user sets ---- */

static cld_tilemap tiles_tagged(uint32_t tags)
{
    return (cld_tilemap){.cells = cells,
                         .cell_type = CLD_CELL_U8,
                         .row_stride = sizeof cells[0],
                         .columns = COLUMNS,
                         .rows = ROWS,
                         .tile_width = TILE,
                         .tile_height = TILE,
                         .tiles = TILES,
                         .tile_count = sizeof TILES / sizeof TILES[0],
                         .tags = tags};
}

EXPORT void lab_start(void)
{
    memcpy(cells, LEVEL, sizeof cells);
    memset(marks, 0, sizeof marks);
    map = tiles_tagged(0);
    cld_world_destroy(world);
    world = cld_world_create(NULL);
    cld_add(world, &(cld_def){.shape = cld_tiles(&map), .solid = true});
    boulder = cld_add(world, &(cld_def){.shape = cld_circle(312, 222, 18), .solid = true});
    const cld_def box = {.shape = cld_box(-8, -8, 16, 16),
                         .position = CRATE_START,
                         .layers = CRATE,
                         .solid = true,
                         .rider = true};
    crate = (body){.id = cld_add(world, &box)};
    walker = (body){.id = cld_add(world, &(cld_def){.shape = cld_point(0, 0), .position = START})};
}

/* In the order of the page's list of bodies. */
EXPORT void lab_set_body(int index)
{
    const cld_shape shapes[] = {cld_box(-6, -12, 12, 24), cld_capsule(0, -6, 0, 6, 6),
                                cld_circle(0, 0, 10)};
    cld_set_shape(world, walker.id, shapes[index]);
}

EXPORT void lab_set_options(int response, bool top_down, float up_x, float up_y, float max_slope,
                            float snap, float step_height, float nudge, float lip,
                            bool drop_through, bool was_on_floor, bool flat_ceilings,
                            bool even_pace, bool pushes, bool ignore)
{
    options = (cld_move_options){.response = (cld_response)response,
                                 .top_down = top_down,
                                 .up = {up_x, up_y},
                                 .max_slope = max_slope,
                                 .snap = snap,
                                 .step_height = step_height,
                                 .nudge = nudge,
                                 .lip = lip,
                                 .drop_through = drop_through,
                                 .was_on_floor = was_on_floor,
                                 .flat_ceilings = flat_ceilings,
                                 .even_pace = even_pace,
                                 .pushes = pushes ? CRATE : 0,
                                 .ignore = &boulder,
                                 .ignore_count = ignore ? 1 : 0};
}

/* The map is a view of the cells, so the world needs no word of this. */
EXPORT void lab_paint(float x, float y, int tile)
{
    const int column = (int)floorf(x / TILE);
    const int row = (int)floorf(y / TILE);
    if (column >= 0 && column < COLUMNS && row >= 0 && row < ROWS)
        cells[row][column] = (char)tile;
}

static void put(body *which, cld_vec at)
{
    cld_teleport(world, which->id, at);
    which->velocity = cld_xy(0, 0);
}

EXPORT void lab_put(bool is_crate, float x, float y)
{
    put(is_crate ? &crate : &walker, cld_xy(x, y));
}

/* ---- A frame ---- */

static float dot(cld_vec a, cld_vec b)
{
    return a.x * b.x + a.y * b.y;
}

static cld_vec unit_up(void)
{
    const float length = hypotf(options.up.x, options.up.y);
    return length > 0 ? cld_xy(options.up.x / length, options.up.y / length) : cld_xy(0, -1);
}

/* Gravity pulls against up, and the keys walk across it. */
static cld_vec steered(const body *which, unsigned keys)
{
    const cld_vec walk = cld_scaled(key_direction(keys), WALK_SPEED);
    if (options.top_down)
        return walk;
    const cld_vec up = unit_up();
    const cld_vec across = {-up.y, up.x};
    const bool jumps = (keys & KEY_ACTION) && which->motion.on_floor;
    const float rise = jumps ? JUMP_SPEED : dot(which->velocity, up) - GRAVITY * FRAME_SECONDS;
    return cld_plus(cld_scaled(across, dot(walk, across)), cld_scaled(up, rise));
}

static void move(body *which, unsigned keys, const cld_move_options *how, cld_vec start)
{
    const cld_vec velocity = steered(which, keys);
    which->motion = cld_move(world, which->id, cld_scaled(velocity, FRAME_SECONDS), how);
    if (which->motion.status != CLD_OK)
        return;
    which->velocity = cld_velocity_after(&which->motion, velocity);
    if (!cld_rect_overlap(cld_bounds(cld_placed_shape(world, which->id)), VIEW))
        put(which, start);
}

static void mark_hits(const cld_motion *motion)
{
    for (int i = 0; i < MOST_MARKS; i++)
        marks[i].frames_left -= marks[i].frames_left > 0;
    for (int i = 0; i < motion->hit_count; i++) {
        marks[next_mark] = (mark){motion->hits[i].point, FRAMES_MARKED};
        next_mark = (next_mark + 1) % MOST_MARKS;
    }
}

EXPORT void lab_update(unsigned keys)
{
    move(&crate, 0, &(cld_move_options){.top_down = options.top_down, .up = options.up},
         CRATE_START);
    move(&walker, keys, &options, START);
    mark_hits(&walker.motion);
}

/* ---- What the user sees ---- */

/* A bit each, in the order of the page's list of flags. */
EXPORT int lab_flags(void)
{
    const cld_motion *last = &walker.motion;
    return last->on_floor | last->on_wall << 1 | last->on_ceiling << 2 | last->wedged << 3 |
           last->stuck << 4;
}

static void print_obstacle(const cld_hit *hit)
{
    printf("normal (%.2f, %.2f), ", hit->normal.x, hit->normal.y);
    if (hit->column >= 0)
        printf("tile (%d, %d)\n", hit->column, hit->row);
    else
        printf("%s\n", hit->id == boulder ? "boulder" : "crate");
}

EXPORT void lab_print(void)
{
    const cld_motion *last = &walker.motion;
    const cld_vec at = cld_position(world, walker.id);
    printf("position: (%.2f, %.2f)\n", at.x, at.y);
    printf("velocity: (%.0f, %.0f)\n", walker.velocity.x, walker.velocity.y);
    if (last->on_floor) {
        printf("floor: ");
        print_obstacle(&last->floor);
    }
    for (int i = 0; i < last->hit_count; i++) {
        printf("hit at %.2f: ", last->hits[i].t);
        print_obstacle(&last->hits[i]);
    }
}

static void draw_tiles(uint32_t tags, uint32_t colour)
{
    const cld_tilemap tiles = tiles_tagged(tags);
    pen_shape(cld_tiles(&tiles), colour, 0.3f);
}

EXPORT void lab_draw(void)
{
    pen_begin(VIEW, TILE);
    draw_tiles(TAG_SOLID, GREY);
    draw_tiles(TAG_ONE_WAY, GREEN);
    pen_shape(cld_placed_shape(world, boulder), GREY, options.ignore_count ? 0 : 0.3f);
    pen_shape(cld_placed_shape(world, crate.id), AMBER, 0.3f);
    pen_shape(cld_placed_shape(world, walker.id), BLUE, 0.4f);
    for (int i = 0; i < MOST_MARKS; i++)
        if (marks[i].frames_left > 0)
            page_dot(marks[i].point.x, marks[i].point.y, AMBER);
    for (int i = 0; i < walker.motion.hit_count; i++)
        pen_normal(walker.motion.hits[i].point, walker.motion.hits[i].normal, RED);
}

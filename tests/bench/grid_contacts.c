/* Shallow contacts with a map and a mask, against the pushes that a game would write. */
#include "inline_tests.h"
#include "rows.h"
#include "terrain.h"

#include <math.h>
#include <stdlib.h>

enum { CASES = 32768, RADIUS = 6, DEEPEST = 4, HILL_HEIGHT = 60 };
enum { BOX_BODY = 0, CIRCLE_BODY = 1, IN_MAP = 0, IN_MASK = 2 }; /* a variant adds one of each */
static const float tolerance = 0.01f;

struct contacts {
    struct level *level;
    struct land *land;
    cld_shape ground;
    cld_rect bounds[CASES];
    cld_shape bodies[CASES];
    cld_vec pushes[CASES];
};

static cld_rect bounds_at(cld_vec corner, bool round)
{
    return round ? (cld_rect){corner.x, corner.y, 2 * RADIUS, 2 * RADIUS} : walker_at(corner);
}

static cld_shape body_in(cld_rect bounds, bool round)
{
    return round ? cld_circle(bounds.x + RADIUS, bounds.y + RADIUS, RADIUS)
                 : cld_rect_shape(bounds);
}

static cld_vec place_near_ground(const struct contacts *contacts, struct random *random)
{
    if (contacts->level) {
        const cld_rect box = level_clear_box(contacts->level, random);
        return (cld_vec){box.x, box.y};
    }
    const float x = random_between(random, 32, LAND_WIDTH - 32);
    return (cld_vec){x, (float)contacts->land->surface[(int)x] - random_between(random, 0, 40)};
}

/* A body that was clear, and has gone up to DEEPEST into the ground. */
static cld_rect sunken_bounds(const struct contacts *contacts, struct random *random, bool round)
{
    for (;;) {
        const cld_vec clear = place_near_ground(contacts, random);
        const cld_rect sunken =
            bounds_at(cld_plus(clear, random_vector(random, 0, DEEPEST)), round);
        if (cld_overlap(body_in(sunken, round), contacts->ground) &&
            !cld_overlap(body_in(bounds_at(clear, round), round), contacts->ground))
            return sunken;
    }
}

static void *create(int variant)
{
    struct contacts *contacts = allocate(1, sizeof *contacts);
    struct random random = {{28, 29, 30}};
    const bool round = variant & CIRCLE_BODY;
    if (variant & IN_MASK) {
        contacts->land = land_create(HILL_HEIGHT);
        contacts->ground = land_shape(contacts->land);
    } else {
        contacts->level = level_scattered();
        contacts->ground = cld_tiles(&contacts->level->map);
    }
    for (int i = 0; i < CASES; i++) {
        contacts->bounds[i] = sunken_bounds(contacts, &random, round);
        contacts->bodies[i] = body_in(contacts->bounds[i], round);
    }
    return contacts;
}

static void destroy(void *state)
{
    struct contacts *contacts = state;
    free(contacts->level);
    free(contacts->land);
    free(contacts);
}

static void push_ours(void *state)
{
    struct contacts *contacts = state;
    for (int i = 0; i < CASES; i++) {
        cld_contact contact = {.depth = 0};
        cld_collide(contacts->bodies[i], contacts->ground, &contact);
        contacts->pushes[i] =
            (cld_vec){contact.normal.x * contact.depth, contact.normal.y * contact.depth};
    }
}

/* The shorter way out of a tile along one axis, or 0 if it is clear of it. */
static inline float way_out(float start, float size, int cell)
{
    const float back = start + size - (float)cell * TILE;
    const float forth = (float)(cell + 1) * TILE - start;
    if (back <= 0 || forth <= 0)
        return 0;
    return back < forth ? -back : forth;
}

static inline cld_vec push_out_of_each_tile(const struct level *level, cld_rect box)
{
    cld_vec push = {0, 0};
    for (int row = (int)(box.y / TILE); (float)row * TILE < box.y + box.h; row++) {
        for (int column = (int)(box.x / TILE); (float)column * TILE < box.x + box.w; column++) {
            if (!level->cells[row][column])
                continue;
            const float x = way_out(box.x + push.x, box.w, column);
            const float y = way_out(box.y + push.y, box.h, row);
            if (fabsf(x) <= fabsf(y))
                push.x += x;
            else
                push.y += y;
        }
    }
    return push;
}

static void push_box_by_tiles(void *state)
{
    struct contacts *contacts = state;
    for (int i = 0; i < CASES; i++)
        contacts->pushes[i] = push_out_of_each_tile(contacts->level, contacts->bounds[i]);
}

static inline cld_vec clamp_to_each_tile(const struct level *level, cld_rect box)
{
    cld_vec push = {0, 0};
    for (int row = (int)(box.y / TILE); (float)row * TILE < box.y + box.h; row++) {
        for (int column = (int)(box.x / TILE); (float)column * TILE < box.x + box.w; column++) {
            if (!level->cells[row][column])
                continue;
            const struct circle circle = {box.x + RADIUS + push.x, box.y + RADIUS + push.y, RADIUS};
            const cld_rect tile = {(float)column * TILE, (float)row * TILE, TILE, TILE};
            const cld_contact contact = contact_by_clamp(circle, tile);
            push.x += contact.normal.x * contact.depth;
            push.y += contact.normal.y * contact.depth;
        }
    }
    return push;
}

static void push_circle_by_tiles(void *state)
{
    struct contacts *contacts = state;
    for (int i = 0; i < CASES; i++)
        contacts->pushes[i] = clamp_to_each_tile(contacts->level, contacts->bounds[i]);
}

/* Gives a direction, and no depth. A circle takes the pixels whose centres it holds. */
static inline cld_vec push_from_mean(const struct land *land, cld_rect box, bool round)
{
    const cld_vec centre = {box.x + box.w / 2 - 0.5f, box.y + box.h / 2 - 0.5f};
    const int right = (int)(box.x + box.w);
    const int bottom = (int)(box.y + box.h);
    int count = 0;
    int sum_x = 0;
    int sum_y = 0;
    for (int y = (int)box.y; y <= bottom; y++) {
        const float room = RADIUS * RADIUS - ((float)y - centre.y) * ((float)y - centre.y);
        for (int x = (int)box.x; x <= right; x++) {
            const float across = (float)x - centre.x;
            if (land->pixels[y][x] && (!round || across * across < room)) {
                count++;
                sum_x += x;
                sum_y += y;
            }
        }
    }
    if (count == 0)
        return (cld_vec){0, 0};
    const float x = centre.x - (float)sum_x / (float)count;
    const float y = centre.y - (float)sum_y / (float)count;
    const float length = sqrtf(x * x + y * y);
    return (cld_vec){x / length, y / length};
}

static void push_box_by_mean(void *state)
{
    struct contacts *contacts = state;
    for (int i = 0; i < CASES; i++)
        contacts->pushes[i] = push_from_mean(contacts->land, contacts->bounds[i], false);
}

static void push_circle_by_mean(void *state)
{
    struct contacts *contacts = state;
    for (int i = 0; i < CASES; i++)
        contacts->pushes[i] = push_from_mean(contacts->land, contacts->bounds[i], true);
}

static bool clears(const struct contacts *contacts, int index)
{
    return !cld_overlap(cld_translate(contacts->bodies[index], contacts->pushes[index]),
                        contacts->ground);
}

/* The plain pushes are rough. Out of one tile, one that clears is the shortest, as ours should
 * be. Out of a mask, it should at least not go against ours. */
static bool pushes_agree(const struct contacts *ours, const struct contacts *rival, int index)
{
    const cld_vec a = ours->pushes[index];
    const cld_vec b = rival->pushes[index];
    if (ours->land)
        return a.x * b.x + a.y * b.y >= 0;
    if (cld_tile_query(&ours->level->map, ours->bodies[index], NULL, 0) > 1 ||
        !clears(rival, index))
        return true;
    return fabsf(hypotf(a.x, a.y) - hypotf(b.x, b.y)) <= tolerance;
}

static void check(const char *name, void *ours, void *rival)
{
    for (int i = 0; i < CASES; i++) {
        if (!clears(ours, i))
            disagree(name, "push %d does not clear the ground", i);
        if (!pushes_agree(ours, rival, i))
            disagree(name, "push %d is unlike the plain one", i);
    }
}

static const struct fixture sunken = {create, destroy, check, CASES};

const struct row grid_contact_rows[] = {
    {"map box contact",
     &sunken,
     {push_ours, IN_MAP + BOX_BODY},
     "tile by tile",
     {push_box_by_tiles, IN_MAP + BOX_BODY}},
    {"map circle contact",
     &sunken,
     {push_ours, IN_MAP + CIRCLE_BODY},
     "tile by tile",
     {push_circle_by_tiles, IN_MAP + CIRCLE_BODY}},
    {"mask box contact",
     &sunken,
     {push_ours, IN_MASK + BOX_BODY},
     "mean of pixels",
     {push_box_by_mean, IN_MASK + BOX_BODY}},
    {"mask circle contact",
     &sunken,
     {push_ours, IN_MASK + CIRCLE_BODY},
     "mean of pixels",
     {push_circle_by_mean, IN_MASK + CIRCLE_BODY}},
    {0},
};

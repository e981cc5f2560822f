#include "ground_design.h"

#include <math.h>
#include <string.h>

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static int common_divisor(int a, int b)
{
    return b ? common_divisor(b, a % b) : a;
}

static int thickest(ground_column column)
{
    return larger(column.left, column.right);
}

static int tiles_to_cover(const ground *design, ground_column column)
{
    return (thickest(column) + design->tile_height - 1) / design->tile_height;
}

/* Leaves one tile of solid at a layer's thinnest place. */
static void level_layer(ground *design, int layer)
{
    ground_column *columns = design->layers[layer];
    int least = columns[0].left;
    for (int i = 0; i < design->columns; i++)
        least = -larger(-least, larger(-columns[i].left, -columns[i].right));
    for (int i = 0; i < design->columns; i++) {
        columns[i].left += design->tile_height - least;
        columns[i].right += design->tile_height - least;
    }
}

/* Takes the fewest rows in which no cell holds both floor and roof. */
static void measure(ground *design)
{
    design->grain = common_divisor(design->tile_width, design->tile_height);
    for (int i = 0; i < design->columns; i++) {
        int rows = 0;
        for (int layer = 0; layer < design->layer_count; layer++) {
            const ground_column column = design->layers[layer][i];
            rows += tiles_to_cover(design, column);
            design->grain = common_divisor(design->grain, column.left);
            design->grain = common_divisor(design->grain, column.right);
        }
        design->rows = larger(design->rows, rows);
    }
}

static void start_design(ground *design, int tile_width, int tile_height)
{
    memset(design, 0, sizeof *design);
    design->tile_width = tile_width;
    design->tile_height = tile_height;
    design->layer_count = 1;
}

/* Adds columns that each rise by `rise`, after an upright jump. */
static void extend(ground *design, int jump, int rise, int count)
{
    ground_column *floor = design->layers[GROUND_FLOOR];
    int height = jump + (design->columns ? floor[design->columns - 1].right : 0);
    for (int i = 0; i < count && design->columns < GROUND_COLUMNS; i++) {
        floor[design->columns++] = (ground_column){height, height + rise};
        height += rise;
    }
}

static void design_slopes(ground *design, bool rugged)
{
    static const int heights[] = {16, 16, 16, 8, 24, 32};
    static const int gentle_halves[] = {0, 0, 1, -1, 2, -2};
    static const int rugged_halves[] = {0, 0, 1, -1, 2, -2, 2, -2, 4, -4};
    start_design(design, 16, rugged ? PICK(heights) : 16 - 8 * random_int(0, 1));
    const int half = design->tile_height / 2;
    while (design->columns < 12) {
        const int jump = rugged && random_chance(0.25) ? half * random_int(-4, 4) : 0;
        const int halves = rugged ? PICK(rugged_halves) : PICK(gentle_halves);
        extend(design, jump, half * halves, random_int(1, 4));
    }
}

/* It mostly follows the floor, so that it stays within a body's reach. */
static void add_roof(ground *design)
{
    const int half = design->tile_height / 2;
    int thickness = 0;
    design->layer_count = 2;
    for (int i = 0; i < design->columns; i++) {
        const ground_column floor = design->layers[GROUND_FLOOR][i];
        const int own_rise = half * random_int(-2, 2);
        const int rise = random_chance(0.5) ? floor.right - floor.left : own_rise;
        if (random_chance(0.2))
            thickness = half * random_int(-1, 1) - floor.left;
        design->layers[GROUND_ROOF][i] = (ground_column){thickness, thickness - rise};
        thickness -= rise;
    }
    level_layer(design, GROUND_ROOF);
}

static void design_stairs(ground *design)
{
    static const int rises[] = {2, 4, 4, 6, 8};
    const int width = 1 << random_int(0, 2);
    start_design(design, width, 4);
    design->step = PICK(rises);
    const bool leaning = random_chance(0.4);
    const int narrowest = (design->step + width - 1) / width;
    const int tread = narrowest * (1 << random_int(0, 2));
    extend(design, 0, 0, 36 / width);
    for (int steps = random_int(1, 5); steps > 0; steps--) {
        if (leaning)
            extend(design, 0, design->step, 1);
        extend(design, leaning ? 0 : design->step, 0, tread);
    }
    extend(design, 0, 0, 32 / width);
}

/* A sine wave that is nowhere steeper than one in one, rounded to pixels. */
static void design_pixel_hill(ground *design)
{
    const int pixel = random_int(1, 2);
    const double stretch = random_int(6, 20);
    const double height = stretch * random_int(1, 4) / 4;
    const int shift = random_int(0, 100);
    start_design(design, pixel, pixel);
    design->step = pixel;
    design->columns = 96 / pixel;
    for (int i = 0; i < design->columns; i++) {
        const int thickness = pixel * (int)floor(height * sin((i + shift) / stretch));
        design->layers[GROUND_FLOOR][i] = (ground_column){thickness, thickness};
    }
}

static void try_design(ground *design, ground_kind kind)
{
    if (kind == GROUND_STAIRS)
        design_stairs(design);
    else if (kind == GROUND_PIXEL_HILL)
        design_pixel_hill(design);
    else
        design_slopes(design, kind != GROUND_ROLLING);
    level_layer(design, GROUND_FLOOR);
    if (kind == GROUND_CAVE)
        add_roof(design);
    measure(design);
    if (kind == GROUND_CAVE)
        design->rows += random_int(0, 2);
}

void random_ground(ground *design, ground_kind kind)
{
    do
        try_design(design, kind);
    while (design->rows > GROUND_ROWS);
}

void ground_of_columns(ground *design, int tile_width, int tile_height,
                       const ground_column *columns, int count)
{
    start_design(design, tile_width, tile_height);
    design->columns = count;
    memcpy(design->layers[GROUND_FLOOR], columns, (size_t)count * sizeof *columns);
    measure(design);
}

void roughen_ground(ground *rough, const ground *design, double roughness)
{
    const int range = (int)(roughness * ROUGH_FINENESS);
    const int most = design->layer_count == 1 ? random_int(0, range) : 0;
    *rough = *design;
    rough->tile_width *= ROUGH_FINENESS;
    rough->tile_height *= ROUGH_FINENESS;
    for (int layer = 0; layer < design->layer_count; layer++)
        for (int i = 0; i < design->columns; i++) {
            ground_column *column = &rough->layers[layer][i];
            column->left = column->left * ROUGH_FINENESS + most - random_int(0, range);
            column->right = column->right * ROUGH_FINENESS + most - random_int(0, range);
        }
    measure(rough);
}

exact_point ground_point(const ground *design, int layer, double x, double thickness)
{
    const int top = design->rows * design->tile_height;
    return (exact_point){x, layer == GROUND_ROOF ? top - thickness : thickness};
}

static int add_corner(exact_point *corners, int count, exact_point next)
{
    if (count >= 2) {
        const exact_point a = corners[count - 2];
        const exact_point b = corners[count - 1];
        count -= (b.x - a.x) * (next.y - b.y) == (b.y - a.y) * (next.x - b.x);
    }
    corners[count] = next;
    return count + 1;
}

int ground_corners(const ground *design, int layer, exact_point corners[2 * GROUND_COLUMNS])
{
    int count = 0;
    for (int i = 0; i < design->columns; i++) {
        const ground_column column = design->layers[layer][i];
        const int x = i * design->tile_width;
        count = add_corner(corners, count, ground_point(design, layer, x, column.left));
        count = add_corner(corners, count,
                           ground_point(design, layer, x + design->tile_width, column.right));
    }
    return count;
}

ground_frame frame_numbered(int number)
{
    static const exact_point ups[ALL_FRAMES / 2] = {{0, -1}, {0, 1},     {1, 0},
                                                    {-1, 0}, {0.8, 0.6}, {-0.28, -0.96}};
    const exact_point up = ups[number / 2];
    const double hand = number % 2 ? -1 : 1;
    return (ground_frame){.side = {-up.y * hand, up.x * hand}, .up = up, .unit = 1};
}

bool frame_is_square(const ground_frame *frame)
{
    return frame->up.x == 0 || frame->up.y == 0;
}

static exact_point exact_vector(const ground_frame *frame, exact_point vector)
{
    return (exact_point){frame->unit * (vector.x * frame->side.x + vector.y * frame->up.x),
                         frame->unit * (vector.x * frame->side.y + vector.y * frame->up.y)};
}

cld_vec frame_vector(const ground_frame *frame, exact_point vector)
{
    const exact_point exact = exact_vector(frame, vector);
    return cld_xy((float)exact.x, (float)exact.y);
}

cld_vec frame_place(const ground_frame *frame, exact_point point)
{
    const exact_point exact = exact_vector(frame, point);
    return cld_xy((float)(frame->origin.x + exact.x), (float)(frame->origin.y + exact.y));
}

static exact_point along_axes(const ground_frame *frame, double x, double y)
{
    return (exact_point){x * frame->side.x + y * frame->side.y, x * frame->up.x + y * frame->up.y};
}

exact_point design_direction(const ground_frame *frame, cld_vec direction)
{
    return along_axes(frame, direction.x, direction.y);
}

exact_point design_place(const ground_frame *frame, cld_vec place)
{
    return along_axes(frame, (place.x - frame->origin.x) / frame->unit,
                      (place.y - frame->origin.y) / frame->unit);
}

double ground_ulp(const ground *design, const ground_frame *frame)
{
    const int headroom = 96; /* for a body that jumps */
    const int width = design->columns * design->tile_width;
    const int height = design->rows * design->tile_height + headroom;
    double furthest = frame->unit * larger(width, height);
    for (int corner = 0; corner < 4; corner++) {
        const exact_point point = {corner & 1 ? width : 0, corner & 2 ? height : 0};
        const cld_vec place = frame_place(frame, point);
        furthest = fmax(furthest, fmaxf(fabsf(place.x), fabsf(place.y)));
    }
    return ulp_at(furthest) / frame->unit;
}

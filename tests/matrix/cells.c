/* Runs a promise in every cell of the matrix, and names the cell in which it fails. */
#include "matrix.h"

#include <math.h>
#include <stdio.h>

static const char *mirrored_name(int mirrored)
{
    static const char *const names[] = {"unmirrored", "mirrored", NULL};
    return names[mirrored];
}

static const char *one_way_name(int one_way)
{
    static const char *const names[] = {"solid", "one-way", NULL};
    return names[one_way];
}

static const char *motion_name(int motion)
{
    static const char *const names[MOTIONS + 1] = {"fixed", "platform", "turning"};
    return names[motion];
}

/* Each gives the name of a value, and NULL for the one after the last. */
static const char *(*const value_name[AXES])(int value) = {
    [AXIS_BODY] = matrix_body_name,     [AXIS_MIRRORED] = mirrored_name,
    [AXIS_GROUND] = matrix_ground_name, [AXIS_ONE_WAY] = one_way_name,
    [AXIS_MOTION] = motion_name,        [AXIS_OPTIONS] = matrix_options_name};

bool matrix_expect(matrix_scene *scene, bool passed, const char *text, const char *file, int line)
{
    static const char *const reliefs[] = {"level", "slope", "hills"};
    char message[512];
    size_t length = 0;
    if (passed || scene->failed)
        return passed;
    scene->failed = true;
    for (int axis = 0; axis < AXES; axis++)
        length += (size_t)snprintf(message + length, sizeof message - length, "%s, ",
                                   value_name[axis](scene->cell[axis]));
    snprintf(message + length, sizeof message - length, "%s, scales %g and %g: %s",
             reliefs[scene->ground.relief], scene->body_scale, scene->ground.scale, text);
    return test_check(false, message, file, line);
}

bool matrix_expect_near(matrix_scene *scene, double actual, double expected, double tolerance,
                        const char *text, const char *file, int line)
{
    char message[256];
    if (fabs(actual - expected) <= tolerance)
        return true;
    snprintf(message, sizeof message, "%s is %.9g, not %.9g within %g", text, actual, expected,
             tolerance);
    return matrix_expect(scene, false, message, file, line);
}

/* Counts like an odometer; false once it is back at the first cell. */
static bool next_cell(int cell[AXES])
{
    for (int axis = 0; axis < AXES; axis++) {
        cell[axis]++;
        if (value_name[axis](cell[axis]))
            return true;
        cell[axis] = 0;
    }
    return false;
}

static int sets_of(const matrix_scene *scene)
{
    return (scene->options.top_down ? NOT_TOP_DOWN : 0) |
           (scene->cell[AXIS_ONE_WAY] ? NOT_ONE_WAY : NOT_SOLID) |
           (scene->cell[AXIS_MOTION] == MOTION_FIXED ? NOT_FIXED : 0);
}

static void check_cells(void (*promise)(matrix_scene *scene), int left_out, bool rough)
{
    uint64_t seed = 0;
    for (int round = 0; round < test_rounds(1); round++) {
        int cell[AXES] = {0};
        do {
            matrix_scene scene;
            random_seed(++seed);
            if (!matrix_open(&scene, cell, rough))
                continue;
            if (!(sets_of(&scene) & left_out))
                promise(&scene);
            matrix_close(&scene);
        } while (next_cell(cell));
    }
}

void matrix_check(void (*promise)(matrix_scene *scene), int left_out)
{
    check_cells(promise, left_out, false);
}

void matrix_check_rough(void (*promise)(matrix_scene *scene), int left_out)
{
    check_cells(promise, left_out, true);
}

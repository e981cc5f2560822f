#include "canvas.h"

#include <string.h>

enum { MOST_VISIBLE = 16384 };

void canvas_begin(canvas *picture, cld_rect view)
{
    picture->view = view;
    memset(picture->dots, ' ', (size_t)picture->columns * (size_t)picture->rows);
}

/* Dots are cells too, so the library can say which of them an area covers. */
static cld_tilemap grid_of(const canvas *picture)
{
    return (cld_tilemap){.cells = picture->dots,
                         .cell_type = CLD_CELL_U8,
                         .columns = picture->columns,
                         .rows = picture->rows,
                         .tile_width = picture->view.w / (float)picture->columns,
                         .tile_height = picture->view.h / (float)picture->rows,
                         .x = picture->view.x,
                         .y = picture->view.y};
}

void canvas_fill_within(canvas *picture, cld_shape shape, cld_rect area, char dot)
{
    const cld_tilemap grid = grid_of(picture);
    const cld_range range = cld_tile_range(&grid, area);
    for (int row = range.y1; row < range.y2; row++) {
        const float y = grid.y + ((float)row + 0.5f) * grid.tile_height;
        for (int column = range.x1; column < range.x2; column++) {
            const float x = grid.x + ((float)column + 0.5f) * grid.tile_width;
            if (cld_overlap(cld_point(x, y), shape))
                picture->dots[row * picture->columns + column] = dot;
        }
    }
}

void canvas_fill(canvas *picture, cld_shape shape, char dot)
{
    canvas_fill_within(picture, shape, cld_bounds(shape), dot);
}

const cld_id *canvas_visible(const canvas *picture, cld_world *world, uint32_t layers, int *count)
{
    static cld_id ids[MOST_VISIBLE];
    const cld_shape area = cld_rect_shape(picture->view);
    *count = cld_world_overlap(world, area, &(cld_filter){.layers = layers}, ids, MOST_VISIBLE);
    return ids;
}

void canvas_fill_layer(canvas *picture, cld_world *world, uint32_t layers, char dot)
{
    int count;
    const cld_id *ids = canvas_visible(picture, world, layers, &count);
    for (int i = 0; i < count; i++)
        canvas_fill(picture, cld_placed_shape(world, ids[i]), dot);
}

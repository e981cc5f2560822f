#include "pen.h"

#include "page.h"

enum { NORMAL_LENGTH = 20 };

/* An outline that the view has cut is open, and could not be filled. */
static const cld_rect UNCUT = {-16384, -16384, 32768, 32768};

static void add_edge(cld_vec from, cld_vec to, void *context)
{
    (void)context;
    page_edge(from.x, from.y, to.x, to.y);
}

void pen_begin(cld_rect view, int spacing)
{
    page_view(view.x, view.y, view.w, view.h);
    for (int x = (int)view.x; x < (int)(view.x + view.w); x += spacing)
        page_edge((float)x, view.y, (float)x, view.y + view.h);
    for (int y = (int)view.y; y < (int)(view.y + view.h); y += spacing)
        page_edge(view.x, (float)y, view.x + view.w, (float)y);
    page_paint(FAINT, 0);
}

void pen_shape(cld_shape shape, uint32_t colour, float opacity)
{
    if (shape.kind == CLD_POINT) {
        const cld_rect at = cld_bounds(shape);
        page_dot(at.x, at.y, colour);
    } else {
        cld_outline(shape, UNCUT, add_edge, NULL);
        page_paint(colour, opacity);
    }
}

void pen_arrow(cld_vec from, cld_vec to, uint32_t colour)
{
    page_arrow(from.x, from.y, to.x, to.y, colour);
}

void pen_normal(cld_vec point, cld_vec normal, uint32_t colour)
{
    pen_arrow(point, cld_plus(point, cld_scaled(normal, NORMAL_LENGTH)), colour);
    page_dot(point.x, point.y, colour);
}

/* A speck looks the same as its bounds, which are 4 lines where a circle is 32. */
static void add_outline(cld_shape shape, cld_rect view)
{
    const cld_rect bounds = cld_bounds(shape);
    const bool is_speck = bounds.w + bounds.h < view.w / 128;
    cld_outline(is_speck ? cld_rect_shape(bounds) : shape, view, add_edge, NULL);
}

void pen_overlay(cld_world *world, const cld_id *ids, int count, cld_rect view)
{
    for (int i = 0; i < count; i++) {
        add_outline(cld_placed_shape(world, ids[i]), view);
        page_paint(cld_overlapping(world, ids[i], NULL, 0) > 0 ? RED : GREEN, 0);
    }
}

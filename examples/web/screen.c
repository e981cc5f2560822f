#include "screen.h"

#include "../support/palette.h"
#include "page.h"

enum { MOST_DOTS = 1280 * 704, BEVEL = 36, OPAQUE = 255 };

canvas *screen_canvas(int columns, int rows)
{
    static char dots[MOST_DOTS];
    static canvas picture;
    picture = (canvas){.dots = dots, .columns = columns, .rows = rows};
    return &picture;
}

static uint8_t lit(int channel, int light)
{
    const int sum = channel + light;
    return (uint8_t)(sum < 0 ? 0 : (sum > 255 ? 255 : sum));
}

/* A pattern that is fixed to the world shows that the view is scrolling. */
static int texture(char dot, int x, int y)
{
    const bool is_mortar = y % 8 == 7 || (x + (y & 8)) % 16 == 15;
    if (dot == '#')
        return is_mortar ? -BEVEL / 3 : 0;
    if (dot == 'H')
        return y % 4 == 0 || x % 16 < 2 || x % 16 > 13 ? BEVEL : -2 * BEVEL;
    return 0;
}

/* A light top edge and a dark bottom one set each thing off from the next. */
static int light_at(const canvas *picture, const char *dot, int column, int row)
{
    if (*dot == ' ')
        return 0;
    if (row > 0 && dot[-picture->columns] != *dot)
        return BEVEL;
    if (row + 1 < picture->rows && dot[picture->columns] != *dot)
        return -BEVEL / 2;
    return texture(*dot, column + (int)picture->view.x, row + (int)picture->view.y);
}

void screen_show(const canvas *picture)
{
    static uint8_t pixels[4 * MOST_DOTS];
    uint8_t *pixel = pixels;
    const char *dot = picture->dots;
    for (int row = 0; row < picture->rows; row++) {
        for (int column = 0; column < picture->columns; column++, dot++) {
            const rgb colour = PALETTE[(unsigned char)*dot];
            const int light = light_at(picture, dot, column, row);
            *pixel++ = lit(colour.red, light);
            *pixel++ = lit(colour.green, light);
            *pixel++ = lit(colour.blue, light);
            *pixel++ = OPAQUE;
        }
    }
    page_view(picture->view.x, picture->view.y, picture->view.w, picture->view.h);
    page_pixels(pixels, picture->columns, picture->rows);
}

#include "screen.h"

#include "../support/palette.h"
#include "page.h"

enum { MOST_DOTS = 1280 * 704, BEVEL = 36 };

canvas *screen_canvas(int columns, int rows)
{
    static char dots[MOST_DOTS];
    static canvas picture;
    picture = (canvas){.dots = dots, .columns = columns, .rows = rows};
    return &picture;
}

static uint32_t lit(int channel, int light)
{
    const int sum = channel + light;
    return (uint32_t)(sum < 0 ? 0 : (sum > 255 ? 255 : sum));
}

/* WebAssembly is little-endian, so the bytes are red, green, blue and alpha. */
static uint32_t pixel_of(char dot, int light)
{
    const rgb colour = PALETTE[(unsigned char)dot];
    return lit(colour.red, light) | lit(colour.green, light) << 8 | lit(colour.blue, light) << 16 |
           0xFF000000u;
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
    if (row > 0 && dot[-picture->columns] != *dot)
        return BEVEL;
    if (row + 1 < picture->rows && dot[picture->columns] != *dot)
        return -BEVEL / 2;
    return texture(*dot, column + (int)picture->view.x, row + (int)picture->view.y);
}

void screen_show(const canvas *picture)
{
    static uint32_t pixels[MOST_DOTS];
    const uint32_t blank = pixel_of(' ', 0);
    uint32_t *pixel = pixels;
    const char *dot = picture->dots;
    for (int row = 0; row < picture->rows; row++)
        for (int column = 0; column < picture->columns; column++, dot++)
            *pixel++ = *dot == ' ' ? blank : pixel_of(*dot, light_at(picture, dot, column, row));
    page_view(picture->view.x, picture->view.y, picture->view.w, picture->view.h);
    page_pixels(pixels, picture->columns, picture->rows);
}

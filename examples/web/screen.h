/* Shows a canvas of dots on the page. */
#ifndef SCREEN_H
#define SCREEN_H

#include "../support/canvas.h"

/* The one canvas, at this size, which is 1280 by 704 at most. */
canvas *screen_canvas(int columns, int rows);
void screen_show(const canvas *picture);

#endif

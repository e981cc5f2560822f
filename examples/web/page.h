/* What the page's script gives the C. imports.txt lists it for the linker, and script/library.js
 * has the other side, with the types of the functions that are marked EXPORT. */
#ifndef PAGE_H
#define PAGE_H

#include <stdint.h>

#define EXPORT __attribute__((visibility("default")))

/* Standard output. */
void page_print(const char *text);
void page_refusal(const char *message);

/* Starts a picture of this part of the world. Places below are in it, and colours are 0xRRGGBB. */
void page_view(float x, float y, float width, float height);
/* Stretches RGBA pixels over the whole view. */
void page_pixels(const uint32_t *pixels, int columns, int rows);
/* Adds a line to the outline in hand. */
void page_edge(float x1, float y1, float x2, float y2);
/* Strokes the outline in hand, fills it with this opacity, and starts another. */
void page_paint(uint32_t colour, float opacity);
void page_dot(float x, float y, uint32_t colour);
void page_arrow(float x1, float y1, float x2, float y2, uint32_t colour);
void page_label(float x, float y, const char *text, uint32_t colour);

#endif

/* The colour of each of a canvas's dots, in a window and in a browser. */
#ifndef PALETTE_H
#define PALETTE_H

#include <stdint.h>

enum { PALETTE_SIZE = 128 };

typedef struct rgb {
    uint8_t red, green, blue;
} rgb;

static const rgb PALETTE[PALETTE_SIZE] = {
    [' '] = {22, 26, 38},    ['#'] = {88, 98, 124},   ['='] = {176, 132, 84},
    ['H'] = {132, 100, 64},  ['~'] = {44, 100, 176},  ['?'] = {232, 150, 48},
    ['o'] = {250, 214, 80},  ['@'] = {240, 244, 250}, ['X'] = {228, 76, 92},
    ['.'] = {226, 130, 200}, [':'] = {52, 84, 110},   ['|'] = {120, 226, 250},
    ['%'] = {140, 108, 80},  ['r'] = {150, 190, 120}, ['"'] = {86, 148, 96},
};

#endif

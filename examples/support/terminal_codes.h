/* What a terminal is sent and what it sends, on POSIX and on Windows alike. */
#ifndef TERMINAL_CODES_H
#define TERMINAL_CODES_H

#include "game.h"

/* The other screen, with no cursor and no wrapping of long lines; and back. */
static const char GAME_SCREEN[] = "\033[?1049h\033[?25l\033[?7l\033[2J";
static const char USUAL_SCREEN[] = "\033[?7h\033[?25h\033[?1049l";

enum { TAPPED_KEYS = KEY_ACTION | KEY_SAVE | KEY_LOAD };

static inline unsigned steer(unsigned keys, unsigned direction, unsigned opposite)
{
    return (keys & TAPPED_KEYS) | ((keys & opposite) ? 0 : direction);
}

/* An arrow key sends an escape sequence that ends in A, B, C or D. */
static inline unsigned press(unsigned keys, char byte)
{
    switch (byte) {
    case 'a':
    case 'D':
        return steer(keys, KEY_LEFT, KEY_RIGHT);
    case 'd':
    case 'C':
        return steer(keys, KEY_RIGHT, KEY_LEFT);
    case 'w':
    case 'A':
        return steer(keys, KEY_UP, KEY_DOWN);
    case 's':
    case 'B':
        return steer(keys, KEY_DOWN, KEY_UP);
    case ' ':
        return keys | KEY_ACTION;
    case 'k':
        return keys | KEY_SAVE;
    case 'l':
        return keys | KEY_LOAD;
    default:
        return keys;
    }
}

#endif

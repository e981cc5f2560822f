/* What a game and its host give each other. Each game links with any host: console.c, for a
 * terminal or a recorded run; window.c, for SDL; or ../web/games.c, for a browser. */
#ifndef GAME_H
#define GAME_H

#include "canvas.h"
#include "level.h"

enum { FRAMES_PER_SECOND = 60 };
#define FRAME_SECONDS (1.0f / FRAMES_PER_SECOND)

enum { KEY_LEFT = 1, KEY_RIGHT = 2, KEY_UP = 4, KEY_DOWN = 8, KEY_ACTION = 16 };
/* These two are set for one frame at each press. */
enum { KEY_SAVE = 32, KEY_LOAD = 64 };

typedef struct game_info {
    const char *title;
    const char *action; /* what KEY_ACTION does */
    bool saves;         /* it heeds KEY_SAVE and KEY_LOAD */
    int view_width, view_height;
    /* custom is the user's level, or NULL, and outlives the game. NULL if there is no memory.
     * A game that has been stopped can be started again. */
    cld_world *(*start)(const level *custom);
    void (*update)(unsigned keys);
    void (*draw)(canvas *picture);
    void (*stop)(void);
} game_info;

/* The game defines this. */
extern const game_info game;

/* The host defines this: a line of news, formatted as by printf. */
void host_log(const char *format, ...);

/* Where the keys point: -1, 0 or 1 on each axis. */
static inline cld_vec key_direction(unsigned keys)
{
    const int x = !!(keys & KEY_RIGHT) - !!(keys & KEY_LEFT);
    const int y = !!(keys & KEY_DOWN) - !!(keys & KEY_UP);
    return cld_xy((float)x, (float)y);
}

#endif

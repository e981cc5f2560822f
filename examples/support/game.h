/* What a game and its host give each other. Each game links with either host: console.c, for a
 * terminal or a recorded run, or window.c, for SDL. */
#ifndef GAME_H
#define GAME_H

#include "canvas.h"

enum { FRAMES_PER_SECOND = 60 };
#define FRAME_SECONDS (1.0f / FRAMES_PER_SECOND)

enum { KEY_LEFT = 1, KEY_RIGHT = 2, KEY_UP = 4, KEY_DOWN = 8, KEY_ACTION = 16 };

/* A stretch of a recorded run. One of no frames ends the run. */
typedef struct key_hold {
    int frames;
    unsigned keys;
    bool show; /* print the picture after it */
} key_hold;

typedef struct game_info {
    const char *title;
    const char *action; /* what KEY_ACTION does */
    int view_width, view_height;
    const key_hold *recording;
} game_info;

/* The game defines these. */
extern const game_info game;
cld_world *game_start(const char *level_path); /* the path may be NULL; NULL after a message */
void game_update(unsigned keys);
void game_draw(canvas *picture);
void game_stop(void);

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

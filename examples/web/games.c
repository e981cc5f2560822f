/* The games' host in a browser. */
#include "../support/game.h"
#include "page.h"
#include "pen.h"
#include "screen.h"

#include <stdarg.h>
#include <stdio.h>

extern const game_info platformer_game, top_down_game, bullets_game;
static const game_info *const GAMES[] = {&platformer_game, &top_down_game, &bullets_game};

/* A wider view gets a dot for every two units, so that a phone can paint it in time. */
enum { MOST_COLUMNS = 640 };

static const game_info *playing;
static cld_world *world;

void host_log(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    page_print("\n");
}

EXPORT void games_start(int index)
{
    if (playing)
        playing->stop();
    playing = GAMES[index];
    world = playing->start(NULL);
}

EXPORT void games_update(unsigned keys)
{
    playing->update(keys);
}

/* Prints the caption. */
EXPORT void games_draw(bool overlay)
{
    const int dot_size = playing->view_width > MOST_COLUMNS ? 2 : 1;
    canvas *picture =
        screen_canvas(playing->view_width / dot_size, playing->view_height / dot_size);
    playing->draw(picture);
    screen_show(picture);
    page_print(picture->caption);
    if (overlay) {
        int count;
        const cld_id *ids = canvas_visible(picture, world, 0, &count);
        pen_overlay(world, ids, count, picture->view);
    }
}

/* The host that needs no package. In a terminal the game is played with the keyboard. With no
 * terminal it plays the game's recorded run, and prints the news and some frames.
 * Usage: GAME [level.csv] */
#include "game.h"
#include "recordings/recording.h"
#include "terminal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* With two lines of text below it, the picture fills the usual 80 by 24. */
enum { COLUMNS = 80, ROWS = 22 };

static char dots[ROWS][COLUMNS];
static canvas picture = {.dots = &dots[0][0], .columns = COLUMNS, .rows = ROWS};
static char news[COLUMNS];
static bool live;
static int frame;

void host_log(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(news, sizeof news, format, arguments);
    va_end(arguments);
    if (!live)
        printf("frame %d: %s\n", frame, news);
}

static void print_picture(void)
{
    game.draw(&picture);
    for (int row = 0; row < ROWS; row++)
        printf("%.*s\n", COLUMNS, dots[row]);
}

static void play_recording(void)
{
    for (const key_hold *hold = RECORDING; hold->frames > 0; hold++) {
        for (int i = 0; i < hold->frames; i++) {
            frame++;
            game.update(hold->keys);
        }
        if (hold->show) {
            print_picture();
            printf("frame %d: %s\n", frame, picture.caption);
        }
    }
}

static void play_live(void)
{
    static char buffer[2 * ROWS * COLUMNS]; /* one write a frame does not flicker */
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    unsigned keys = 0;
    while (terminal_read_keys(&keys)) {
        game.update(keys);
        printf("\033[H");
        print_picture();
        printf("%s  |  %s\033[K\n", picture.caption, news);
        printf("arrows or wasd: go  opposite key: stop  space: %s  %sq: quit\033[K", game.action,
               game.saves ? "k: save  l: load  " : "");
        fflush(stdout);
        terminal_wait();
    }
}

static bool play(const level *custom)
{
    if (!game.start(custom))
        return false;
    live = terminal_open();
    if (live)
        play_live();
    else
        play_recording();
    game.stop();
    return true;
}

int main(int argc, char **argv)
{
    level custom = {0};
    if (argc > 1 && !level_load(&custom, argv[1]))
        return 1;
    const bool played = play(argc > 1 ? &custom : NULL);
    free(custom.cells);
    return played ? 0 : 1;
}

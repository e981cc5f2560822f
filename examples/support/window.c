/* The host with a real window, through SDL2. Tab turns the debug overlay on and off.
 * Usage: GAME [level.csv] */
#include "game.h"
#include "palette.h"

#include <SDL2/SDL.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 704, MOST_FRAMES_BEHIND = 6 };

static char dots[WIDTH * HEIGHT];
static canvas picture = {.dots = dots};
static SDL_Renderer *renderer;
static bool overlay;

/* ---- The debug overlay ---- */

static void draw_line(cld_vec from, cld_vec to, void *context)
{
    const cld_rect *view = context;
    const float scale = WIDTH / view->w;
    SDL_RenderDrawLineF(renderer, (from.x - view->x) * scale, (from.y - view->y) * scale,
                        (to.x - view->x) * scale, (to.y - view->y) * scale);
}

static void draw_overlay(cld_world *world)
{
    int count;
    const cld_id *ids = canvas_visible(&picture, world, 0, &count);
    for (int i = 0; i < count; i++) {
        const bool overlapping = cld_overlapping(world, ids[i], NULL, 0) > 0;
        SDL_SetRenderDrawColor(renderer, overlapping ? 255 : 70, overlapping ? 60 : 220, 110, 255);
        cld_outline(cld_placed_shape(world, ids[i]), picture.view, draw_line, &picture.view);
    }
}

/* ---- The rest is SDL's ---- */

void host_log(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
}

static void draw_picture(void)
{
    game.draw(&picture);
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        dots, picture.columns, picture.rows, 8, picture.columns, SDL_PIXELFORMAT_INDEX8);
    if (!surface)
        return;
    for (int dot = 0; dot < PALETTE_SIZE; dot++) {
        const SDL_Color colour = {PALETTE[dot].red, PALETTE[dot].green, PALETTE[dot].blue, 255};
        SDL_SetPaletteColors(surface->format->palette, &colour, dot, 1);
    }
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    SDL_DestroyTexture(texture);
    SDL_FreeSurface(surface);
}

static void draw(SDL_Window *window, cld_world *world)
{
    draw_picture();
    if (overlay)
        draw_overlay(world);
    SDL_RenderPresent(renderer);

    char title[256];
    snprintf(title, sizeof title, "%s  |  %s  |  arrows: go, space: %s, %stab: overlay", game.title,
             picture.caption, game.action, game.saves ? "k: save, l: load, " : "");
    SDL_SetWindowTitle(window, title);
}

static unsigned held_keys(void)
{
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    return (down[SDL_SCANCODE_LEFT] || down[SDL_SCANCODE_A] ? KEY_LEFT : 0) |
           (down[SDL_SCANCODE_RIGHT] || down[SDL_SCANCODE_D] ? KEY_RIGHT : 0) |
           (down[SDL_SCANCODE_UP] || down[SDL_SCANCODE_W] ? KEY_UP : 0) |
           (down[SDL_SCANCODE_DOWN] || down[SDL_SCANCODE_S] ? KEY_DOWN : 0) |
           (down[SDL_SCANCODE_SPACE] ? KEY_ACTION : 0);
}

/* False to quit. A tap of the action key counts even if it is over before the next frame. */
static bool read_events(unsigned *taps)
{
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        const bool pressed = event.type == SDL_KEYDOWN && !event.key.repeat;
        const SDL_Keycode key = pressed ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE || key == SDLK_q)
            return false;
        if (key == SDLK_TAB)
            overlay = !overlay;
        if (key == SDLK_SPACE)
            *taps |= KEY_ACTION;
        if (key == SDLK_k)
            *taps |= KEY_SAVE;
        if (key == SDLK_l)
            *taps |= KEY_LOAD;
    }
    return true;
}

/* The game takes steps of one size, however long a picture takes to draw. */
static void play(SDL_Window *window, cld_world *world)
{
    Uint64 frame = 0;
    unsigned taps = 0;
    while (read_events(&taps)) {
        const Uint64 due = (Uint64)SDL_GetTicks() * FRAMES_PER_SECOND / 1000;
        if (due == frame) {
            SDL_Delay(1);
            continue;
        }
        for (Uint64 i = 0; i < SDL_min(due - frame, MOST_FRAMES_BEHIND); i++) {
            game.update(held_keys() | taps);
            taps = 0;
        }
        frame = due;
        draw(window, world);
    }
}

static bool play_in_window(const level *custom)
{
    cld_world *world = game.start(custom);
    if (!world)
        return false;
    picture.columns = SDL_min(game.view_width, WIDTH);
    picture.rows = SDL_min(game.view_height, HEIGHT);

    SDL_Window *window = NULL;
    const bool opened = SDL_Init(SDL_INIT_VIDEO) == 0 &&
                        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) == 0;
    if (opened)
        play(window, world);
    else
        fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
    SDL_Quit();
    game.stop();
    return opened;
}

int main(int argc, char **argv)
{
    level custom = {0};
    if (argc > 1 && !level_load(&custom, argv[1]))
        return 1;
    const bool played = play_in_window(argc > 1 ? &custom : NULL);
    free(custom.cells);
    return played ? 0 : 1;
}

/* Stands in for SDL, so that the README's recipe compiles with no package. */
typedef struct SDL_FRect {
    float x, y, w, h;
} SDL_FRect;

/* Stands in for SDL, so that its recipe compiles with no package. */
typedef struct SDL_FRect {
    float x, y, w, h;
} SDL_FRect;

/* Stands in for raylib, so that the README's recipe compiles with no package. */
typedef struct Rectangle {
    float x, y, width, height;
} Rectangle;

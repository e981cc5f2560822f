/* Stands in for raylib, so that its recipe compiles with no package. */
typedef struct Rectangle {
    float x, y, width, height;
} Rectangle;

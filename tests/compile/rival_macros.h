/* Names that games and platform headers define as macros, beyond those that the checks get from
 * the real windows.h, X11, SDL and signal.h. The C library's headers come first, as in a game. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COLLIDE_H
#define near
#define far
#define small char
#define min(a, b) not an expression
#define max(a, b) not an expression
#define IN
#define OUT
#define slots
#define signals
#define emit
#define PI not an expression
#define EPSILON not an expression

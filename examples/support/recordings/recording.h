/* A recorded run, which the console's host plays where there is no terminal. */
#ifndef RECORDING_H
#define RECORDING_H

#include "../game.h"

typedef struct key_hold {
    int frames;
    unsigned keys;
    bool show; /* print the picture after it */
} key_hold;

/* A hold of no frames ends it. */
extern const key_hold RECORDING[];

#endif

/* The keys that play the platformer where there is no terminal. */
#include "recording.h"

const key_hold RECORDING[] = {
    {55, KEY_RIGHT, true},              /* up the rough hill */
    {84, 0, false},                     /* rest on it */
    {52, KEY_RIGHT, false},             /* and down it */
    {1, KEY_SAVE, false},               /* save */
    {43, KEY_RIGHT, false},             /* through a coin */
    {1, KEY_ACTION, false},             /* bump the block */
    {30, 0, false},                     /* land */
    {1, KEY_LOAD, false},               /* load: the coin and the block are back */
    {43, KEY_RIGHT, false},             /* through the coin */
    {1, KEY_ACTION, false},             /* bump the block */
    {30, 0, false},                     /* land */
    {55, KEY_RIGHT, true},              /* up the slopes */
    {62, KEY_RIGHT, false},             /* and down them */
    {1, KEY_ACTION, false},             /* jump through the ledge */
    {40, 0, true},                      /* land on it */
    {30, KEY_DOWN, false},              /* drop through it */
    {10, KEY_RIGHT, false},             /* run up */
    {1, KEY_RIGHT | KEY_ACTION, false}, /* jump on the enemy */
    {140, KEY_RIGHT, true},             /* through the water */
    {90, KEY_UP, false},                /* up the ladder */
    {20, KEY_RIGHT, false},             /* to the edge */
    {116, 0, false},                    /* wait for the platform */
    {18, KEY_RIGHT, false},             /* step on */
    {20, 0, false},                     /* ride it */
    {70, KEY_ACTION, false},            /* hop on it, and keep its speed */
    {50, 0, true},                      /* ride on */
    {40, KEY_RIGHT, false},             /* step off, to a coin */
    {130, KEY_RIGHT, false},            /* down to the seesaw, and along it */
    {40, 0, true},                      /* tip it */
    {1, KEY_ACTION, false},             /* jump for a coin */
    {25, KEY_RIGHT, false},             /* to the quay */
    {559, 0, false},                    /* wait for the ship */
    {60, KEY_RIGHT, false},             /* push the crate aboard */
    {1, KEY_ACTION, false},             /* jump */
    {29, KEY_RIGHT, false},             /* onto the crate */
    {170, 0, true},                     /* sail on top of it */
    {1, KEY_ACTION, false},             /* jump for a coin */
    {24, KEY_RIGHT, false},             /* onto the cabin */
    {60, 0, false},                     /* sail on */
    {1, KEY_ACTION, false},             /* jump ashore */
    {60, KEY_RIGHT, true},              /* to the last coin */
    {0, 0, false},
};

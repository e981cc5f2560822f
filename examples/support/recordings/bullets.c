/* The keys that play the bullet game where there is no terminal. */
#include "recording.h"

const key_hold RECORDING[] = {
    {422, 0, true}, /* the sky fills */
    {40, KEY_LEFT | KEY_ACTION, false},
    {40, KEY_RIGHT | KEY_ACTION, false},
    {300, KEY_ACTION, true},
    {0, 0, false},
};

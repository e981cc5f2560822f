/* The keys that play the top-down game where there is no terminal. */
#include "recording.h"

const key_hold RECORDING[] = {
    {120, KEY_RIGHT, true}, /* along the slanted wall, and into sight */
    {50, KEY_RIGHT, false},
    {45, KEY_RIGHT | KEY_ACTION, true}, /* through the rock */
    {0, 0, false},
};

/* A terminal, taken for a game and given back however the program ends or is suspended. */
#ifndef TERMINAL_H
#define TERMINAL_H

#include <stdbool.h>

/* False, with nothing changed, unless both standard input and output are a terminal. */
bool terminal_open(void);

/* Adds the presses since the last call to a set of held KEY_ bits; false to quit.
 * A terminal reports no releases, so a direction holds until another is pressed, and its opposite
 * only stops it. Any other key is set only by the call that reads it. */
bool terminal_read_keys(unsigned *keys);

/* Sleeps until the next frame is due. */
void terminal_wait(void);

#endif

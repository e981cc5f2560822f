/* Stands in for chipmunk.c, so that `make bench` needs no package. */
#include "player.h"

const struct peer *const chipmunk = NULL;

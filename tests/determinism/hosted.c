/* Prints the game's hash. */
#include "game.h"

#include <stdio.h>

int main(void)
{
    const cld_allocator standard = {0};
    printf("0x%016llx\n", (unsigned long long)game_play(&standard).hash);
    return 0;
}

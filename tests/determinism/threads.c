/* Plays the game on two threads at once, for ThreadSanitizer to watch. */
#include "game.h"

#include <pthread.h>
#include <stdio.h>

static void *play(void *hash)
{
    const cld_allocator standard = {0};
    *(uint64_t *)hash = game_play(&standard).hash;
    return NULL;
}

int main(void)
{
    uint64_t ours = 0;
    uint64_t theirs = 1;
    pthread_t thread;
    if (pthread_create(&thread, NULL, play, &theirs) != 0) {
        perror("pthread_create");
        return 1;
    }
    play(&ours);
    pthread_join(thread, NULL);
    puts(ours == theirs ? "two threads played the same game" : "the two threads' games differ");
    return ours != theirs;
}

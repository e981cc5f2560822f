/* Events in worlds of many sizes: a step sorts its pairs and reads its colliders in ways that
 * depend on how many there are. */
#include "test.h"

#include <stdlib.h>

struct chain {
    cld_id *ids; /* a link's user is the address of its id */
    int heard, strays;
};

/* In whatever order the links were added, only neighbours overlap. */
static void hear_link(cld_world *world, const cld_event *event, void *context)
{
    struct chain *chain = context;
    const cld_id *self = event->self_user;
    const cld_id *other = event->other_user;
    (void)world;
    chain->heard++;
    chain->strays += *self != event->self || *other != event->other || llabs(self - other) != 1;
}

static void check_step(cld_world *world, struct chain *chain, cld_phase phase, int expected)
{
    chain->heard = 0;
    CHECK_EQUAL(cld_on_layers(world, 0, 0, phase, hear_link, chain), CLD_OK);
    CHECK_EQUAL(cld_step(world, 1), CLD_OK);
    CHECK_EQUAL(cld_off_layers(world, hear_link, chain), CLD_OK);
    CHECK_EQUAL(chain->heard, expected);
    CHECK_EQUAL(chain->strays, 0);
}

/* The first `linked` of `count` circles form a chain, and the others lie alone. */
static void check_chain(int count, int linked)
{
    enum { SHUFFLE = 7919 }; /* a prime that divides no count */
    cld_world *world = cld_world_create(NULL);
    struct chain chain = {calloc((size_t)count, sizeof *chain.ids), 0, 0};
    for (int i = 0; i < count; i++) {
        const int link = i * SHUFFLE % count;
        const cld_def def = {.shape = cld_circle(0, 0, link < linked ? 6 : 1),
                             .position = {10 * (float)link, 0},
                             .user = &chain.ids[link]};
        chain.ids[link] = cld_add(world, &def);
    }
    check_step(world, &chain, CLD_ENTER, linked - 1);
    for (int link = 0; link < count; link++)
        cld_shift(world, chain.ids[link], cld_xy(0, (float)(link % 3)));
    check_step(world, &chain, CLD_STAY, linked - 1);
    for (int link = 0; link < count; link += 2)
        cld_shift(world, chain.ids[link], cld_xy(0, 100));
    check_step(world, &chain, CLD_LEAVE, linked - 1);
    cld_world_destroy(world);
    free(chain.ids);
}

static void each_link_of_a_chain_enters_stays_and_leaves_once(void)
{
    check_chain(50, 50);
    check_chain(5000, 5000);
    check_chain(32768, 32768);
    check_chain(40000, 40000);
}

static void a_short_chain_is_heard_among_many_that_overlap_nothing(void)
{
    check_chain(5000, 20);
    check_chain(5000, 500);
    check_chain(40000, 500);
}

void crowd_tests(void)
{
    RUN(each_link_of_a_chain_enters_stays_and_leaves_once);
    RUN(a_short_chain_is_heard_among_many_that_overlap_nothing);
}

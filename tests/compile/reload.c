/* Hot reload: a world and a pair table outlive the shared library that made them. Each test unloads
 * one copy of the library and goes on in another, at another address. The build names the two
 * files as FIRST_COPY and SECOND_COPY. */
#define _POSIX_C_SOURCE 200809L
#include "tests/support/test.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef FIRST_COPY
#define FIRST_COPY "first.so"
#define SECOND_COPY "second.so"
#endif

/* The function of that name in the copy that is loaded. */
#define LOADED(function) (__extension__(__typeof__(&(function))) dlsym(library, #function))

enum { MANY = 1000 }; /* enough that all that holds them must grow */

void reload_tests(void);

static void *library;

static void *load(const char *path)
{
    void *loaded = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!loaded) {
        fprintf(stderr, "%s\n", dlerror());
        exit(1);
    }
    return loaded;
}

/* Loading before unloading keeps the new copy off the old one's address, where a stale pointer
 * would happen to work. */
static void reload(void)
{
    void *next = load(SECOND_COPY);
    dlclose(library);
    library = next;
    CHECK(dlopen(FIRST_COPY, RTLD_NOW | RTLD_NOLOAD) == NULL);
}

static void count_event(cld_world *world, const cld_event *event, void *context)
{
    (void)world;
    ((int *)context)[event->phase]++;
}

static void add_two_that_overlap(cld_world *world, int place)
{
    const cld_def def = {.shape = LOADED(cld_circle)(0, 0, 1), .position = {10 * (float)place, 0}};
    CHECK(LOADED(cld_add)(world, &def) != 0);
    CHECK(LOADED(cld_add)(world, &def) != 0);
}

static void a_world_keeps_its_pairs_grows_and_is_destroyed_after_a_reload(void)
{
    int heard[CLD_LEAVE + 1] = {0};
    library = load(FIRST_COPY);
    cld_world *world = LOADED(cld_world_create)(NULL);
    cld_world *saved = LOADED(cld_world_create)(NULL);
    LOADED(cld_on_layers)(world, 0, 0, CLD_ENTER | CLD_STAY, count_event, heard);
    add_two_that_overlap(world, 0);
    CHECK_EQUAL(LOADED(cld_step)(world, 1), CLD_OK);
    reload();
    for (int place = 1; place <= MANY; place++)
        add_two_that_overlap(world, place);
    CHECK_EQUAL(LOADED(cld_step)(world, 1), CLD_OK);
    CHECK_EQUAL(heard[CLD_ENTER], 1 + MANY);
    CHECK_EQUAL(heard[CLD_STAY], 1);
    CHECK_EQUAL(LOADED(cld_world_copy)(saved, world), CLD_OK);
    CHECK_EQUAL(LOADED(cld_world_destroy)(saved), CLD_OK);
    CHECK_EQUAL(LOADED(cld_world_destroy)(world), CLD_OK);
    dlclose(library);
}

static void count_pair(cld_phase phase, uint32_t a, uint32_t b, void *context)
{
    ((int *)context)[phase] += a < b;
}

static void a_pair_table_keeps_its_pairs_grows_and_is_destroyed_after_a_reload(void)
{
    int heard[CLD_LEAVE + 1] = {0};
    library = load(FIRST_COPY);
    cld_pairs *pairs = LOADED(cld_pairs_create)(NULL);
    CHECK_EQUAL(LOADED(cld_pairs_add)(pairs, 0, 1), CLD_OK);
    CHECK_EQUAL(LOADED(cld_pairs_flush)(pairs, NULL, NULL), CLD_OK);
    reload();
    for (uint32_t other = 1; other <= MANY; other++)
        CHECK_EQUAL(LOADED(cld_pairs_add)(pairs, 0, other), CLD_OK);
    CHECK_EQUAL(LOADED(cld_pairs_flush)(pairs, count_pair, heard), CLD_OK);
    CHECK_EQUAL(heard[CLD_ENTER], MANY - 1);
    CHECK_EQUAL(heard[CLD_STAY], 1);
    LOADED(cld_pairs_destroy)(pairs);
    dlclose(library);
}

void reload_tests(void)
{
    RUN(a_world_keeps_its_pairs_grows_and_is_destroyed_after_a_reload);
    RUN(a_pair_table_keeps_its_pairs_grows_and_is_destroyed_after_a_reload);
}

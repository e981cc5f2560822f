/* The command line, and the verdict: slow is only reported, but a wrong answer is a failure. */
#include "bench.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct options options = {.turns = 5};

static char **words;
static int word_count;
static bool *word_used;

/* Whole words only, or "swarm-100" would pick swarm 100k too. */
static bool contains_words(const char *name, const char *part)
{
    char padded_name[128];
    char padded_part[128];
    snprintf(padded_name, sizeof padded_name, " %s ", name);
    snprintf(padded_part, sizeof padded_part, " %s ", part);
    for (char *dash = strchr(padded_part, '-'); dash; dash = strchr(dash, '-'))
        *dash = ' ';
    return strstr(padded_name, padded_part) != NULL;
}

bool wanted(const char *group, const char *row)
{
    bool picked = word_count == 0 && strcmp(group, "extra") != 0;
    for (int i = 0; i < word_count; i++) {
        if (contains_words(group, words[i]) || contains_words(row, words[i])) {
            word_used[i] = true;
            picked = true;
        }
    }
    return picked;
}

static bool read_turns(const char *text)
{
    char *end = NULL;
    const long turns = strtol(text, &end, 10);
    options.turns = (int)turns;
    return *end == '\0' && turns >= 1 && turns <= MOST_TURNS;
}

static bool load_baseline(const char *path)
{
    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    options.baseline = module ? dlsym(module, "this_version") : NULL;
    if (!options.baseline)
        fprintf(stderr, "bench: %s\n", dlerror());
    return options.baseline != NULL;
}

static bool read_option(const char *option, const char *value)
{
    if (strcmp(option, "--turns") == 0)
        return read_turns(value);
    return strcmp(option, "--baseline") == 0 && load_baseline(value);
}

static bool read_arguments(int argc, char **argv)
{
    int next = 1;
    while (next < argc && argv[next][0] == '-') {
        const char *option = argv[next++];
        if (strcmp(option, "--alone") == 0)
            options.alone = true;
        else if (next == argc || !read_option(option, argv[next++]))
            return false;
    }
    words = argv + next;
    word_count = argc - next;
    return !(options.alone && options.baseline);
}

static bool every_word_was_used(void)
{
    bool all = true;
    for (int i = 0; i < word_count; i++) {
        if (!word_used[i]) {
            fprintf(stderr, "bench: no row is named \"%s\": see tests/bench/README.md\n", words[i]);
            all = false;
        }
    }
    return all;
}

int main(int argc, char **argv)
{
    if (!read_arguments(argc, argv)) {
        fprintf(stderr, "usage: %s [--alone | --baseline module] [--turns 1..%d] [name ...]\n",
                argv[0], MOST_TURNS);
        return 2;
    }
    word_used = allocate(argc, sizeof *word_used);
    if (options.baseline)
        printf("The baseline is collide.h %d.%d.%d.\n\n", options.baseline->major,
               options.baseline->minor, options.baseline->patch);
    run_frames();
    run_calls();
    run_world_rays();
    run_jobs();
    run_costs();
    print_agreement();
    if (disagreement_count() > 0) {
        fprintf(stderr, "bench: %d checks of the answers failed\n", disagreement_count());
        return 1;
    }
    return every_word_was_used() ? 0 : 2;
}

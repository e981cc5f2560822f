#include "stage.h"

#include <stdio.h>
#include <string.h>

enum { MOST_WORDS = 128, WORD_SIZE = 16 };

static char transcript[MOST_WORDS][WORD_SIZE];
static int word_count;

void stage_note(const char *word)
{
    if (CHECK(word_count < MOST_WORDS))
        snprintf(transcript[word_count++], WORD_SIZE, "%s", word);
}

void stage_note_pair(cld_phase phase, char self, char other)
{
    static const char *const phases[] = {
        [CLD_ENTER] = "enter", [CLD_STAY] = "stay", [CLD_LEAVE] = "leave"};
    char word[WORD_SIZE];
    if (!CHECK(phase == CLD_ENTER || phase == CLD_STAY || phase == CLD_LEAVE))
        return;
    snprintf(word, sizeof word, "%s:%c%c", phases[phase], self, other);
    stage_note(word);
}

void stage_forget(void)
{
    word_count = 0;
}

static int occurrences(char (*words)[WORD_SIZE], int count, const char *word)
{
    int found = 0;
    for (int i = 0; i < count; i++)
        found += strcmp(words[i], word) == 0;
    return found;
}

static bool same_words(char (*a)[WORD_SIZE], char (*b)[WORD_SIZE], int count)
{
    for (int i = 0; i < count; i++)
        if (occurrences(a, count, a[i]) != occurrences(b, count, a[i]))
            return false;
    return true;
}

/* A "then" asks that the words before it be the transcript's first words. */
static bool transcript_matches(const char *words)
{
    char wanted[MOST_WORDS][WORD_SIZE];
    int count = 0;
    int length = 0;
    for (; count < MOST_WORDS && sscanf(words, "%15s%n", wanted[count], &length) == 1;
         words += length) {
        if (strcmp(wanted[count], "then") != 0)
            count++;
        else if (count > word_count || !same_words(wanted, transcript, count))
            return false;
    }
    return count == word_count && same_words(wanted, transcript, count);
}

bool stage_check_heard(const char *words, const char *file, int line)
{
    char message[MOST_WORDS * WORD_SIZE + WORD_SIZE] = "heard:";
    size_t length = strlen(message);
    for (int i = 0; i < word_count; i++)
        length += (size_t)snprintf(message + length, sizeof message - length, " %s", transcript[i]);
    const bool matches = transcript_matches(words);
    stage_forget();
    return test_check(matches, message, file, line);
}

void *stage_name(char letter)
{
    static char letters[128];
    letters[(int)letter] = letter;
    return &letters[(int)letter];
}

static char letter_of(const void *user)
{
    const char *letter = user ? user : "?";
    return *letter;
}

cld_world *stage_open(void)
{
    stage_forget();
    return cld_world_create(&(cld_config){.release = stage_note_release});
}

void stage_close(cld_world *world)
{
    CHECK_OK(cld_world_destroy(world));
    stage_forget();
}

void stage_step(cld_world *world)
{
    CHECK_OK(cld_step(world, STAGE_DT));
}

void stage_settle(cld_world *world)
{
    stage_step(world);
    stage_forget();
}

void stage_rest(cld_world *world)
{
    for (int step = 0; step < 100; step++)
        stage_settle(world);
}

cld_id stage_add(cld_world *world, char letter, cld_def def)
{
    def.user = stage_name(letter);
    const cld_id id = cld_add(world, &def);
    CHECK(id != 0);
    return id;
}

cld_id stage_box(cld_world *world, char letter, float x, float y, float w, float h)
{
    return stage_add(world, letter, (cld_def){.shape = cld_box(0, 0, w, h), .position = {x, y}});
}

cld_id stage_heard(cld_world *world, cld_id id)
{
    CHECK_OK(cld_on(world, id, ALL_PHASES, stage_note_event, NULL));
    return id;
}

void stage_place(cld_world *world, cld_id id, float x, float y)
{
    CHECK_OK(cld_set_position(world, id, cld_xy(x, y)));
}

void stage_note_event(cld_world *world, const cld_event *event, void *unused)
{
    (void)unused;
    CHECK(cld_user(world, event->self) == event->self_user);
    CHECK(cld_user(world, event->other) == event->other_user);
    stage_note_pair(event->phase, letter_of(event->self_user), letter_of(event->other_user));
}

void stage_note_release(cld_id id, void *user, void *unused)
{
    char word[WORD_SIZE];
    (void)id;
    (void)unused;
    snprintf(word, sizeof word, "release:%c", letter_of(user));
    stage_note(word);
}

void stage_remove_self(cld_world *world, const cld_event *event, void *unused)
{
    cld_id self = event->self;
    (void)unused;
    stage_remove_target(world, event, &self);
}

void stage_remove_target(cld_world *world, const cld_event *event, void *id)
{
    const cld_id target = *(const cld_id *)id;
    (void)event;
    if (cld_alive(world, target))
        CHECK_OK(cld_remove(world, target));
    CHECK(!cld_alive(world, target));
}

void stage_keep_event(cld_world *world, const cld_event *event, void *kept_event)
{
    (void)world;
    *(cld_event *)kept_event = *event;
}

void stage_keep_contact(cld_world *world, const cld_event *event, void *kept_contact)
{
    CHECK(cld_event_contact(world, event, kept_contact));
}

void stage_count(cld_world *world, const cld_event *event, void *int_counter)
{
    (void)world;
    (void)event;
    ++*(int *)int_counter;
}

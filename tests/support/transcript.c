#include "transcript.h"

#include <stdio.h>
#include <string.h>

enum { MOST_WORDS = 128, WORD_SIZE = 16 };

static char transcript[MOST_WORDS][WORD_SIZE];
static int word_count;

void note_word(const char *word)
{
    if (CHECK(word_count < MOST_WORDS))
        snprintf(transcript[word_count++], WORD_SIZE, "%s", word);
}

void note_phase(cld_phase phase, char self, char other)
{
    static const char *const phases[] = {
        [CLD_ENTER] = "enter", [CLD_STAY] = "stay", [CLD_LEAVE] = "leave"};
    char word[WORD_SIZE];
    if (!CHECK(phase == CLD_ENTER || phase == CLD_STAY || phase == CLD_LEAVE))
        return;
    snprintf(word, sizeof word, "%s:%c%c", phases[phase], self, other);
    note_word(word);
}

void clear_transcript(void)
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

bool check_heard(const char *words, const char *file, int line)
{
    char message[MOST_WORDS * WORD_SIZE + WORD_SIZE] = "heard:";
    size_t length = strlen(message);
    for (int i = 0; i < word_count; i++)
        length += (size_t)snprintf(message + length, sizeof message - length, " %s", transcript[i]);
    const bool matches = transcript_matches(words);
    clear_transcript();
    return test_check(matches, message, file, line);
}

void *user_named(char letter)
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

cld_world *open_transcribed_world(void)
{
    clear_transcript();
    return cld_world_create(&(cld_config){.release = note_release});
}

void close_transcribed_world(cld_world *world)
{
    CHECK_OK(cld_world_destroy(world));
    clear_transcript();
}

void step_unheard(cld_world *world)
{
    step_world(world);
    clear_transcript();
}

void step_until_at_rest(cld_world *world)
{
    for (int step = 0; step < 100; step++)
        step_unheard(world);
}

cld_id add_named(cld_world *world, char letter, cld_def def)
{
    def.user = user_named(letter);
    return add_collider(world, def);
}

cld_id add_named_box(cld_world *world, char letter, float x, float y, float w, float h)
{
    return add_named(world, letter, (cld_def){.shape = cld_box(0, 0, w, h), .position = {x, y}});
}

cld_id transcribe(cld_world *world, cld_id id)
{
    CHECK_OK(cld_on(world, id, ALL_PHASES, note_event, NULL));
    return id;
}

void note_event(cld_world *world, const cld_event *event, void *unused)
{
    (void)unused;
    CHECK(cld_user(world, event->self) == event->self_user);
    CHECK(cld_user(world, event->other) == event->other_user);
    note_phase(event->phase, letter_of(event->self_user), letter_of(event->other_user));
}

void note_release(cld_id id, void *user, void *unused)
{
    char word[WORD_SIZE];
    (void)id;
    (void)unused;
    snprintf(word, sizeof word, "release:%c", letter_of(user));
    note_word(word);
}

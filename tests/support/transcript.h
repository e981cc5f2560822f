/* Small scripted scenes: colliders named by a letter, and a transcript of their callbacks.
 * "enter:AB" is an enter with A as self and B as other; "release:A" is A's release. */
#ifndef TRANSCRIPT_H
#define TRANSCRIPT_H

#include "colliders.h"

/* The words since the last such check are these and no others. They may come in any order,
 * except across a "then": "leave:AB leave:BA then release:A". */
#define CHECK_HEARD(words) check_heard((words), __FILE__, __LINE__)

cld_world *open_transcribed_world(void); /* its releases go to the transcript */
void close_transcribed_world(cld_world *world);
void step_unheard(cld_world *world); /* a step, and then an empty transcript */
void step_until_at_rest(
    cld_world *world); /* so many of those that the world takes all to be at rest */

void *user_named(char letter); /* the user pointer that stands for a letter */
cld_id add_named(cld_world *world, char letter, cld_def def);
cld_id add_named_box(cld_world *world, char letter, float x, float y, float w, float h);
cld_id transcribe(cld_world *world, cld_id id); /* id's events go to the transcript */

void note_word(const char *word);
void note_phase(cld_phase phase, char self, char other);
void clear_transcript(void);
bool check_heard(const char *words, const char *file, int line);

/* Callbacks that write to the transcript. */
void note_event(cld_world *world, const cld_event *event, void *unused);
void note_release(cld_id id, void *user, void *unused);

#endif

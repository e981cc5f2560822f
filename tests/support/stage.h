/* Small scripted scenes: colliders named by a letter, and a transcript of their callbacks.
 * "enter:AB" is an enter with A as self and B as other; "release:A" is A's release. */
#ifndef STAGE_H
#define STAGE_H

#include "test.h"

/* The words since the last such check are these and no others. They may come in any order,
 * except across a "then": "leave:AB leave:BA then release:A". */
#define CHECK_HEARD(words) stage_check_heard((words), __FILE__, __LINE__)
#define CHECK_OK(call) CHECK((call) == CLD_OK)

#define STAGE_DT 0.25f
enum { ALL_PHASES = CLD_ENTER | CLD_STAY | CLD_LEAVE };

cld_world *stage_open(void); /* its releases go to the transcript */
void stage_close(cld_world *world);
void stage_step(cld_world *world);
void stage_settle(cld_world *world); /* a step, and then an empty transcript */
void stage_rest(cld_world *world);   /* so many of those that the world takes all to be at rest */

void *stage_name(char letter); /* the user pointer that stands for a letter */
cld_id stage_add(cld_world *world, char letter, cld_def def);
cld_id stage_box(cld_world *world, char letter, float x, float y, float w, float h);
cld_id stage_heard(cld_world *world, cld_id id); /* id's events go to the transcript */
void stage_place(cld_world *world, cld_id id, float x, float y);

void stage_note(const char *word);
void stage_note_pair(cld_phase phase, char self, char other);
void stage_forget(void);
bool stage_check_heard(const char *words, const char *file, int line);

/* Callbacks, each with what it takes as context. */
void stage_note_event(cld_world *world, const cld_event *event, void *unused);
void stage_note_release(cld_id id, void *user, void *unused);
void stage_remove_self(cld_world *world, const cld_event *event, void *unused);
void stage_remove_target(cld_world *world, const cld_event *event, void *id);
void stage_keep_event(cld_world *world, const cld_event *event, void *kept_event);
void stage_keep_contact(cld_world *world, const cld_event *event, void *kept_contact);
void stage_count(cld_world *world, const cld_event *event, void *int_counter);

#endif

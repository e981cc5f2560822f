/* A world beside a plain model of it, which knows from a double loop what every step and query
 * must give. Each call here acts on both and checks the world. A call that is refused for memory
 * is made again. */
#ifndef WORLD_MODEL_H
#define WORLD_MODEL_H

#include "random_shapes.h"

enum { MODEL_COLLIDERS = 4096, MODEL_PAIRS = 1 << 15, MODEL_SAMPLES = 32 };
enum { MODEL_EVENTS = 1 << 13 };

typedef struct model_scene {
    shape_site site; /* on a lattice, where trails are exact, some colliders are fast */
    int most_colliders;
    double meddling; /* the chance that a callback makes a random call */
} model_scene;

typedef enum model_state { MODEL_FREE, MODEL_ALIVE, MODEL_REMOVED } model_state;

typedef struct model_collider {
    model_state state;
    bool changed; /* since the last step, so that its pairs must be looked for again */
    cld_id id;
    cld_def def; /* its user pointer is this model_collider */
    struct model_collider *parent;
    int parts;
    const shape_sample *sample; /* what def.shape was made from */
    cld_shape placed;
    cld_vec trail_start;
    bool has_trail;
    bool just_enabled; /* since the last step */
} model_collider;

/* A square about a collider that is sure to hold it and its trail. */
typedef struct model_square {
    float x, y, reach;
} model_square;

typedef struct model_pair {
    int a, b;     /* indices of colliders, a < b */
    bool found;   /* by the step under way, or else the last */
    bool entered; /* and not left */
    float moment; /* of impact, if a trail alone found it; else negative */
    bool due;     /* an event for it is still to come */
} model_pair;

/* What a run went through, to show that it was worth running. */
typedef struct model_tally {
    int enters, stays, leaves, trail_enters, removal_leaves, meddlings, query_hits;
    int polled, dropped, separated, near_hits;
    int peak_colliders, peak_pairs;
} model_tally;

/* Assigning the struct away and back saves and restores all but the world. */
typedef struct world_model {
    cld_world *world;
    model_scene scene;
    shape_sample samples[MODEL_SAMPLES];
    model_collider colliders[MODEL_COLLIDERS];
    model_square squares[MODEL_COLLIDERS];
    int extent; /* of colliders, those ever used */
    int unused[MODEL_COLLIDERS], unused_count;
    model_pair pairs[MODEL_PAIRS]; /* ascending */
    int pair_count;

    cld_event in_hand;
    int hearings;    /* of the event in hand: each side, and then the layers */
    int owed_leaves; /* to removed colliders */
    int unreleased;
    float last_moment;
    cld_phase stage; /* of the step under way; 0 outside one */
    bool in_callback, clearing;

    int polled;                      /* the config's phases */
    cld_event waiting[MODEL_EVENTS]; /* for cld_poll */
    int waiting_count, aged_count;   /* the aged were waiting when the last step ended */
    bool separates; /* set it to have cld_separate among the random calls, off a lattice */

    uint64_t hash; /* of all that the world has answered, in order */
    model_tally tally;
} world_model;

/* There is one model, so one may be open at a time. */
world_model *model_open(const model_scene *scene, cld_config config);
void model_close(world_model *model);
cld_world *model_spare_world(world_model *model, cld_config config); /* to copy its world into */
void model_hash(world_model *model, const void *bytes, size_t size);
void model_add_tally(model_tally *total, const model_tally *more);
/* If a call failed, checks that it was for memory, and gives whether to make it again. */
bool model_lacked_memory(bool failed, const char *function);
void model_check_invariants(const world_model *model);

/* Gives NULL if the scene is full. */
model_collider *model_add(world_model *model, cld_def def, const shape_sample *sample);
/* To be called once a collider and its def have been changed alike. */
void model_changed(world_model *model, model_collider *collider, bool teleported);
void model_remove(world_model *model, model_collider *collider);
void model_clear(world_model *model);
void model_step(world_model *model);
bool model_is_enabled(const model_collider *collider);
const model_collider *model_object(const model_collider *collider); /* its parent, or itself */
uint32_t model_layers(const model_collider *collider);

/* world_model_edits.c: random changes. */
model_collider *model_pick(world_model *model); /* a living one, or NULL */
void model_add_many(world_model *model, const shape_site *site, int count);
void model_place(world_model *model, model_collider *collider, cld_vec position, bool teleport);
void model_nudge(world_model *model, model_collider *collider, float reach);
void model_edit_cells(world_model *model);
void model_call_anything(world_model *model);
void model_play(world_model *model, int first_frame, int frames); /* each seeded by its number */

/* world_model_crowds.c: calls on many at once. */
void model_poll(world_model *model, int capacity);
void model_keep_event(world_model *model, cld_event event);
void model_drop_aged_events(world_model *model);
void model_nudge_together(world_model *model, model_collider *const *colliders, int count,
                          float reach);
void model_separate(world_model *model, uint32_t layers, float strength);

/* world_model_queries.c: checked queries. */
void model_query_nearest(world_model *model, cld_vec place);
void model_query_overlap(world_model *model, cld_shape shape, int capacity);
void model_query(world_model *model, cld_vec place); /* a random one, around there */
void model_find_changed(world_model *model);         /* each that has changed since the last step */
bool model_lists(const cld_id *ids, int count, cld_id id);

#endif

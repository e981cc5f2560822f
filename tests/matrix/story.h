/* A script is a seeded little game, written down as calls. A story is what the library answered
 * when it was played. A twin is another way to play the same script, which must not matter. */
#ifndef STORY_H
#define STORY_H

#include "test.h"

enum {
    SCRIPT_FRAMES = 16,
    SCRIPT_MOST_ACTORS = 64,
    SCRIPT_MOST_CUES = SCRIPT_FRAMES * 2 * SCRIPT_MOST_ACTORS,
    SCRIPT_COLUMNS = 16,
    SCRIPT_ROWS = 2,
    STORY_MOST_LINES = 4 * SCRIPT_MOST_CUES,
    NO_ACTOR = -1
};

typedef struct script_actor {
    const char *name;
    cld_def def;  /* but for its parent */
    int parent;   /* an earlier actor, or NO_ACTOR */
    int ignores;  /* in its moves: an actor that is always there, or NO_ACTOR */
    bool spawned; /* comes and goes by cues; the others are there from the start */
    cld_move_options options;
} script_actor;

typedef enum cue_kind {
    CUE_SPAWN, /* at place, with angle and velocity */
    CUE_DESPAWN,
    CUE_WALK,     /* at velocity.x, with gravity; from a floor it jumps with velocity.y */
    CUE_FLY,      /* cld_move by the velocity that it has */
    CUE_SHIFT,    /* by that velocity, through everything */
    CUE_TELEPORT, /* to place */
    CUE_SWING,    /* to angle */
    CUE_PLATFORM, /* by velocity, turning by angle */
    CUE_STEP
} cue_kind;

typedef struct script_cue {
    cue_kind kind;
    int actor;
    cld_vec place, velocity;
    float angle;
} script_cue;

typedef struct script {
    int actor_count, cue_count;
    script_actor actors[SCRIPT_MOST_ACTORS];
    script_cue cues[SCRIPT_MOST_CUES];
    cld_poly ramp, hexagon, hill;
    int cells[SCRIPT_ROWS][SCRIPT_COLUMNS];
    cld_tilemap map; /* centred on x = 0 */
} script;

/* Zeroed: the script as it is written. */
typedef struct twin {
    bool mirrored;
    cld_vec offset;
    bool shuffled;       /* the actors are added in another order */
    bool stranger_first; /* an unrelated collider is added before them */
    double copy_chance;  /* before each call, that play goes on in a copy of the world */
    bool saved;          /* those copies are made by saving and loading */
    bool doubled;        /* shapes are half as large, and their colliders have a scale of 2 */
    bool pooled;         /* spawned actors are there all along, and are enabled and disabled */
} twin;

typedef enum line_kind { LINE_MOVE, LINE_RIDER, LINE_EVENT } line_kind;

/* One answer, with the twin's mirror and offset undone and with actors in place of ids. */
typedef struct story_line {
    line_kind kind;
    int cue, actor;
    int other; /* an event's other side, or a move's floor */
    int flags; /* an event's phase, a rider's 1 if crushed, or a move's flags from on_floor up */
    cld_vec place; /* a position, or an event's contact point */
    cld_vec way;   /* a velocity, or an event's contact normal */
} story_line;

typedef struct story {
    int count;
    story_line lines[STORY_MOST_LINES];
} story;

typedef struct script_plan {
    int seed;
    bool volleys; /* many shots come together, bounce far, and go before the step */
    bool angular; /* nothing that moves or blocks is round */
    float jitter; /* each place and pace is off by up to this from where the seed would put it */
} script_plan;

/* script.c */
void script_write(script *written, script_plan plan);

/* story.c */
void story_play(story *told, const script *played, twin way);

#endif

/* Fuzz target: a sequence of calls with arbitrary floats and ids, from outside and inside
 * listeners, while allocations fail. A ledger checks that events balance and that each collider
 * is released once; moves must end clear, and queries agree with a loop over all colliders.
 * Between any two calls the world may be copied, or saved and loaded, and the run goes on with the
 * copy. */
#include "crowds.h"
#include "geometry.h"
#include "riding.h"
#include "tests/support/inside.h"

#include <stdlib.h>
#include <string.h>

enum { ALL_PHASES = CLD_ENTER | CLD_STAY | CLD_LEAVE, MOST_SHOTS = 8, BORROWED = POLYS + 2 };

/* Colliders are numbered in the order added. A rollback restores this with the world. */
typedef struct ledger {
    int count;
    cld_id ids[MOST_COLLIDERS];
    bool released[MOST_COLLIDERS];
    bool entered[MOST_COLLIDERS][MOST_COLLIDERS];
    int last_heard[MOST_COLLIDERS][MOST_COLLIDERS]; /* the step of the last enter or stay */
} ledger;

typedef struct run {
    input in;
    geometry borrowed;
    cld_world *world, *saved_world;
    cld_world *spare_world; /* the one that the run last left for a copy, or NULL */
    ledger books, saved_books;
    int polled;
    int steps;
    int events;
    bool in_callback;
    bool clearing;
    bool discarding;               /* the spare world, whose colliders live on in the copy */
    int allocations_until_failure; /* 0: none fails */
    size_t bytes_held;
} run;

static void call(run *fuzz);

static void *resize(void *context, void *block, size_t old_size, size_t new_size)
{
    run *fuzz = context;
    if (new_size > 0 && fuzz->allocations_until_failure > 0 &&
        --fuzz->allocations_until_failure == 0)
        return NULL;
    fuzz->bytes_held += new_size - old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static void check_invariants(const cld_world *world)
{
    const char *broken = inside_broken_invariant(world);
    promise(!broken, broken, __FILE__, __LINE__);
}

static int number_of(const run *fuzz, cld_id id)
{
    int number = 0;
    while (number < fuzz->books.count && fuzz->books.ids[number] != id)
        number++;
    return number;
}

static int unreleased_number_of(const run *fuzz, cld_id id)
{
    const int number = number_of(fuzz, id);
    PROMISE(number < fuzz->books.count && !fuzz->books.released[number]);
    return number;
}

/* Mostly one that was given out, living or not; else one that differs from such by some bits. */
static cld_id take_id(run *fuzz)
{
    const int count = fuzz->books.count;
    const cld_id id = count > 0 ? fuzz->books.ids[take_int(&fuzz->in, 0, count - 1)] : 0;
    if (!take_rarely(&fuzz->in))
        return id;
    const cld_id bits = take_bits(&fuzz->in);
    return id ^ bits << take_int(&fuzz->in, 0, 32);
}

static uint32_t take_layers(input *in)
{
    const int byte = take_int(in, 0, 255);
    if (byte == 254)
        return take_bits(in);
    return byte & 8 ? (uint32_t)byte & 7 : 0;
}

static void call_from_callback(run *fuzz)
{
    PROMISE(!fuzz->in_callback);
    fuzz->in_callback = true;
    if (!input_ended(&fuzz->in) && take_int(&fuzz->in, 0, 3) == 3)
        call(fuzz);
    fuzz->in_callback = false;
}

static void act(cld_world *world, const cld_event *event, void *context)
{
    run *fuzz = context;
    cld_contact contact;
    unreleased_number_of(fuzz, event->self);
    unreleased_number_of(fuzz, event->other);
    call_from_callback(fuzz);
    if (take_int(&fuzz->in, 0, 3) == 3 && cld_event_contact(world, event, &contact)) {
        PROMISE(event->phase != CLD_LEAVE);
        check_contact(&contact);
    }
}

static void keep_books(cld_world *world, const cld_event *event, void *context)
{
    run *fuzz = context;
    ledger *books = &fuzz->books;
    const int a = unreleased_number_of(fuzz, event->self);
    const int b = unreleased_number_of(fuzz, event->other);
    PROMISE(a != b && !fuzz->clearing);
    PROMISE(books->entered[a][b] == (event->phase != CLD_ENTER));
    books->entered[a][b] = books->entered[b][a] = event->phase != CLD_LEAVE;
    if (event->phase != CLD_LEAVE) {
        PROMISE(books->last_heard[a][b] != fuzz->steps);
        books->last_heard[a][b] = books->last_heard[b][a] = fuzz->steps;
    }
    fuzz->events++;
    act(world, event, fuzz);
}

static void release(cld_id id, void *user, void *context)
{
    run *fuzz = context;
    if (fuzz->discarding)
        return;
    const int number = unreleased_number_of(fuzz, id);
    PROMISE(user == fuzz);
    for (int other = 0; other < fuzz->books.count; other++) {
        PROMISE(fuzz->clearing || !fuzz->books.entered[number][other]);
        fuzz->books.entered[number][other] = fuzz->books.entered[other][number] = false;
    }
    fuzz->books.released[number] = true;
    if (!fuzz->clearing)
        call_from_callback(fuzz);
}

static cld_def take_def(run *fuzz)
{
    input *in = &fuzz->in;
    const int flags = take_int(in, 0, 255);
    cld_def def = {.solid = flags & 1,
                   .rider = flags & 2,
                   .fast = (flags & 12) == 12,
                   .mirrored = (flags & 48) == 48,
                   .one_way = flags >> 5 == 5,
                   .disabled = flags >> 4 == 13,
                   .user = fuzz};
    def.shape = take_shape(in, &fuzz->borrowed);
    if (take_bool(in))
        def.position = take_vec(in);
    if (take_int(in, 0, 7) == 7)
        def.angle = take_float(in);
    if (take_int(in, 0, 7) == 7)
        def.parent = take_id(fuzz);
    if (take_int(in, 0, 7) == 7)
        def.scale = take_scale(in);
    def.layers = take_layers(in);
    def.meets = take_layers(in);
    def.blocked_by = take_layers(in);
    return def;
}

static cld_id add_to_books(run *fuzz, const cld_def *def)
{
    ledger *books = &fuzz->books;
    const cld_id id = books->count < MOST_COLLIDERS ? cld_add(fuzz->world, def) : 0;
    if (id == 0)
        return 0;
    PROMISE(number_of(fuzz, id) == books->count && cld_alive(fuzz->world, id));
    books->ids[books->count++] = id;
    return id;
}

static void add(run *fuzz)
{
    const cld_def def = take_def(fuzz);
    add_to_books(fuzz, &def);
}

static void remove_one(run *fuzz)
{
    const cld_id id = take_id(fuzz);
    const bool was_alive = cld_alive(fuzz->world, id);
    PROMISE((cld_remove(fuzz->world, id) == CLD_OK) == was_alive);
    PROMISE(!cld_alive(fuzz->world, id));
    if (was_alive && !fuzz->in_callback)
        PROMISE(fuzz->books.released[number_of(fuzz, id)]);
}

static cld_status set_something(run *fuzz, cld_id id)
{
    input *in = &fuzz->in;
    cld_def def;
    switch (take_int(in, 0, 8)) {
    case 0:
        return cld_teleport(fuzz->world, id, take_vec(in));
    case 1:
        return cld_set_angle(fuzz->world, id, take_float(in));
    case 2:
        return cld_set_mirrored(fuzz->world, id, take_bool(in));
    case 3:
        return cld_set_shape(fuzz->world, id, take_shape(in, &fuzz->borrowed));
    case 4:
        return cld_set_enabled(fuzz->world, id, take_bool(in));
    case 5:
        def = take_def(fuzz);
        return cld_set(fuzz->world, id, &def);
    case 6:
        return cld_shift(fuzz->world, id, take_vec(in));
    case 7:
        return cld_set_scale(fuzz->world, id, take_scale(in));
    default:
        return cld_set_position(fuzz->world, id, take_vec(in));
    }
}

static void set(run *fuzz)
{
    const cld_id id = take_id(fuzz);
    const cld_def before = cld_get(fuzz->world, id);
    if (set_something(fuzz, id) == CLD_OK) {
        PROMISE(cld_placed_shape(fuzz->world, id).kind != CLD_INVALID);
        return;
    }
    const cld_def after = cld_get(fuzz->world, id);
    PROMISE(after.position.x == before.position.x && after.position.y == before.position.y);
    PROMISE(after.angle == before.angle && after.mirrored == before.mirrored);
    PROMISE(after.scale == before.scale);
    PROMISE(after.shape.kind == before.shape.kind && after.layers == before.layers);
}

static void change_listeners(run *fuzz)
{
    const cld_id id = take_id(fuzz);
    const uint32_t layers = take_layers(&fuzz->in);
    const int phases = take_int(&fuzz->in, 0, ALL_PHASES + 1);
    const int choice = take_int(&fuzz->in, 0, 7);
    if (choice == 7)
        cld_off_layers(fuzz->world, act, fuzz);
    else if (choice == 6)
        cld_on_layers(fuzz->world, layers, take_layers(&fuzz->in), phases, act, fuzz);
    else if (choice == 5)
        cld_off(fuzz->world, id, act, fuzz);
    else
        cld_on(fuzz->world, id, phases, act, fuzz);
}

static void check_entered_pairs(run *fuzz, int number)
{
    const ledger *books = &fuzz->books;
    cld_id others[MOST_COLLIDERS];
    int count = cld_overlapping(fuzz->world, books->ids[number], others, MOST_COLLIDERS);
    for (int i = 0; i < count; i++)
        PROMISE(books->entered[number][unreleased_number_of(fuzz, others[i])]);
    for (int other = 0; other < books->count; other++) {
        count -= books->entered[number][other];
        PROMISE(!books->entered[number][other] || books->last_heard[number][other] == fuzz->steps);
    }
    PROMISE(count == 0);
}

static void step(run *fuzz)
{
    if (fuzz->in_callback) {
        PROMISE(cld_step(fuzz->world, 1) == CLD_BUSY);
        return;
    }
    fuzz->steps++;
    fuzz->events = 0;
    if (cld_step(fuzz->world, take_rarely(&fuzz->in) ? take_float(&fuzz->in) : 1) != CLD_OK) {
        PROMISE(fuzz->events == 0);
        return;
    }
    for (int number = 0; number < fuzz->books.count; number++) {
        PROMISE(cld_alive(fuzz->world, fuzz->books.ids[number]) != fuzz->books.released[number]);
        if (!fuzz->books.released[number])
            check_entered_pairs(fuzz, number);
    }
}

static bool is_enabled(const run *fuzz, cld_id id)
{
    if (!cld_alive(fuzz->world, id))
        return false;
    const cld_def def = cld_get(fuzz->world, id);
    return !def.disabled && !(def.parent && cld_get(fuzz->world, def.parent).disabled);
}

static void search(run *fuzz)
{
    const cld_shape shape = take_shape(&fuzz->in, &fuzz->borrowed);
    int count = 0;
    for (int number = 0; number < fuzz->books.count; number++) {
        const cld_id id = fuzz->books.ids[number];
        count += is_enabled(fuzz, id) && cld_overlap(shape, cld_placed_shape(fuzz->world, id));
    }
    cld_last_refusal(fuzz->world);
    PROMISE(cld_world_overlap(fuzz->world, shape, NULL, NULL, 0) == count ||
            cld_last_refusal(fuzz->world) == CLD_NO_MEMORY);
}

static void cast(run *fuzz)
{
    input *in = &fuzz->in;
    const cld_shape shape = take_shape(in, &fuzz->borrowed);
    const cld_vec way = take_vec(in);
    cld_filter filter = {.layers = take_layers(in)};
    cld_hit hits[3];
    filter.skip = take_bool(in) ? take_id(fuzz) : 0;
    filter.solid_only = take_bool(in);
    const int count = cld_world_sweep_all(fuzz->world, shape, way, &filter, hits, 3);
    for (int i = 0; i < count; i++) {
        check_hit(&hits[i]);
        PROMISE(is_enabled(fuzz, hits[i].id) && (i == 0 || hits[i - 1].t <= hits[i].t));
    }
    PROMISE(cld_world_sweep(fuzz->world, shape, way, &filter, NULL) == (count > 0));
    if (cld_world_ray(fuzz->world, take_vec(in), way, &filter, hits))
        check_hit(hits);
}

static bool is_clear(run *fuzz, cld_id id)
{
    const cld_filter blockers = {
        .layers = cld_get(fuzz->world, id).blocked_by, .skip = id, .solid_only = true};
    const cld_shape shape = cld_placed_shape(fuzz->world, id);
    return cld_world_overlap(fuzz->world, shape, &blockers, NULL, 0) == 0;
}

/* A point or a segment. It moves as if it were a little thicker, so a crack can hold it fast. */
static bool is_thin(cld_shape shape)
{
    return shape.kind == CLD_POINT || !cld_overlap(shape, shape) ||
           cld_bounds(shape).w + cld_bounds(shape).h == 0;
}

static void move(run *fuzz)
{
    const cld_id id = take_id(fuzz);
    const cld_vec delta = take_vec(&fuzz->in);
    const cld_move_options options = take_options(&fuzz->in);
    const cld_vec start = cld_position(fuzz->world, id);
    const bool was_clear = is_clear(fuzz, id);
    const cld_motion tried = cld_try_move(fuzz->world, id, delta, &options);
    const cld_motion motion = cld_move(fuzz->world, id, delta, &options);
    check_motion(&motion, start, delta);
    if (motion.status != CLD_OK || !is_enabled(fuzz, id))
        return;
    PROMISE(tried.position.x == motion.position.x && tried.position.y == motion.position.y);
    PROMISE(!(was_clear && motion.stuck) || is_thin(cld_placed_shape(fuzz->world, id)));
    PROMISE(motion.stuck || is_clear(fuzz, id));
    PROMISE(motion.stuck || cld_fits(fuzz->world, id, cld_get(fuzz->world, id).shape));
}

static void resolve(run *fuzz)
{
    const cld_id id = take_id(fuzz);
    const cld_vec start = cld_position(fuzz->world, id);
    const cld_motion motion = cld_resolve(fuzz->world, id, take_size(&fuzz->in));
    const cld_vec end = cld_position(fuzz->world, id);
    check_motion(&motion, start, cld_xy(0, 0));
    PROMISE(end.x == motion.position.x && end.y == motion.position.y);
    PROMISE(motion.status != CLD_OK || motion.stuck || is_clear(fuzz, id));
}

/* Fast shots that bounce between two walls, and may be spent at once. Single calls seldom make
 * so many bends in one step, or leave bends whose colliders are gone. */
static void fire_volley(run *fuzz)
{
    const cld_move_options bounce = {.response = CLD_BOUNCE};
    const cld_def shot = {.shape = cld_circle(0, 0, 1), .fast = true, .user = fuzz};
    const cld_vec delta = cld_scaled(take_vec(&fuzz->in), 8);
    const bool spent = take_bool(&fuzz->in);
    const int count = take_int(&fuzz->in, 1, MOST_SHOTS);
    cld_id shots[MOST_SHOTS];
    add_to_books(fuzz, &(cld_def){.shape = cld_box(-9, -99, 4, 198), .solid = true, .user = fuzz});
    add_to_books(fuzz, &(cld_def){.shape = cld_box(5, -99, 4, 198), .solid = true, .user = fuzz});
    for (int i = 0; i < count; i++)
        shots[i] = add_to_books(fuzz, &shot);
    for (int i = 0; i < count; i++)
        cld_move(fuzz->world, shots[i], delta, &bounce);
    for (int i = 0; i < count && spent; i++)
        cld_remove(fuzz->world, shots[i]);
}

static void move_platform(run *fuzz)
{
    const cld_id platform = take_id(fuzz);
    const cld_vec delta = take_vec(&fuzz->in);
    const cld_move_options options = take_options(&fuzz->in);
    cld_id crushed[2];
    const int count = cld_move_platform(fuzz->world, platform, delta, &options, crushed, 2);
    for (int i = 0; i < count; i++)
        PROMISE(cld_get(fuzz->world, crushed[i]).rider);
}

static void ride(run *fuzz)
{
    const cld_id id = take_id(fuzz);
    call_about_riding(&fuzz->in, fuzz->world, id, take_id(fuzz));
}

static void copy(run *fuzz)
{
    const bool restores = take_bool(&fuzz->in);
    cld_world *to = restores ? fuzz->world : fuzz->saved_world;
    const cld_status status = cld_world_copy(to, restores ? fuzz->saved_world : fuzz->world);
    PROMISE((status == CLD_BUSY) == fuzz->in_callback);
    if (status == CLD_OK && restores)
        fuzz->books = fuzz->saved_books;
    else if (status == CLD_OK)
        fuzz->saved_books = fuzz->books;
}

/* NULL if its allocation is one that fails. */
static cld_world *create_world(run *fuzz)
{
    cld_config config = {
        .allocator = {resize, fuzz}, .release = release, .context = fuzz, .polled = fuzz->polled};
    config.colliders = config.pairs = config.listeners = take_int(&fuzz->in, 0, 8);
    return cld_world_create(&config);
}

static void discard_spare_world(run *fuzz)
{
    fuzz->discarding = true;
    PROMISE(cld_world_destroy(fuzz->spare_world) == CLD_OK);
    fuzz->discarding = false;
    fuzz->spare_world = NULL;
}

static void check_copy(const run *fuzz, cld_world *made)
{
    PROMISE(cld_poll(made, NULL, 0) == cld_poll(fuzz->world, NULL, 0));
    for (int number = 0; number < fuzz->books.count; number++) {
        const cld_id id = fuzz->books.ids[number];
        const cld_vec place = cld_position(fuzz->world, id);
        PROMISE(cld_alive(made, id) == cld_alive(fuzz->world, id));
        PROMISE(cld_position(made, id).x == place.x && cld_position(made, id).y == place.y);
        PROMISE(cld_overlapping(made, id, NULL, 0) == cld_overlapping(fuzz->world, id, NULL, 0));
    }
}

/* Returns how many: those that are valid, as no collider borrows the others. */
static int list_geometry(const geometry *borrowed, cld_shape *shapes)
{
    int count = 0;
    for (int i = 0; i < BORROWED; i++) {
        shapes[count] = i < POLYS    ? cld_polygon(&borrowed->polys[i])
                        : i == POLYS ? cld_pixels(&borrowed->mask, 0, 0, 1)
                                     : cld_tiles(&borrowed->map);
        count += shapes[count].kind != CLD_INVALID;
    }
    return count;
}

/* A loaded world has no users, and only its own listeners on layers. */
static cld_status furnish(run *fuzz, cld_world *loaded)
{
    for (int number = 0; number < fuzz->books.count; number++)
        cld_set_user(loaded, fuzz->books.ids[number], fuzz);
    cld_off_layers(loaded, act, fuzz);
    cld_off_layers(loaded, keep_books, fuzz);
    return cld_on_layers(loaded, 0, 0, ALL_PHASES, keep_books, fuzz);
}

/* Whatever the calls have made of a world, it must load, and then give the same bytes. */
static cld_status copy_through_bytes(run *fuzz, cld_world *to)
{
    cld_shape shapes[BORROWED];
    const int count = list_geometry(&fuzz->borrowed, shapes);
    const size_t size = cld_world_save(fuzz->world, shapes, count, NULL, 0);
    uint8_t *bytes = size ? malloc(2 * size) : NULL;
    if (!bytes)
        abort();
    PROMISE(cld_world_save(fuzz->world, shapes, count, bytes + size, size) == size);
    fuzz->discarding = true;
    const cld_status status = cld_world_load(to, shapes, count, bytes + size, size);
    fuzz->discarding = false;
    PROMISE(status != CLD_OK || (cld_world_save(to, shapes, count, bytes, size) == size &&
                                 memcmp(bytes, bytes + size, size) == 0));
    free(bytes);
    return status != CLD_OK ? status : furnish(fuzz, to);
}

/* The copy goes into a new world, or into one that holds an earlier state of the run. */
static void go_on_with_a_copy(run *fuzz)
{
    if (take_bool(&fuzz->in))
        discard_spare_world(fuzz);
    if (!fuzz->spare_world)
        fuzz->spare_world = create_world(fuzz);
    cld_world *made = fuzz->spare_world;
    if (!made)
        return;
    const cld_status status =
        take_bool(&fuzz->in) ? copy_through_bytes(fuzz, made) : cld_world_copy(made, fuzz->world);
    PROMISE(status == CLD_OK || status == CLD_NO_MEMORY);
    check_invariants(made);
    if (status != CLD_OK)
        return;
    check_copy(fuzz, made);
    fuzz->spare_world = fuzz->world;
    fuzz->world = made;
}

static void empty_world(run *fuzz, cld_status (*empty)(cld_world *))
{
    if (fuzz->in_callback) {
        PROMISE(empty(fuzz->world) == CLD_BUSY);
        return;
    }
    fuzz->clearing = true;
    PROMISE(empty(fuzz->world) == CLD_OK);
    fuzz->clearing = false;
    for (int number = 0; number < fuzz->books.count; number++)
        PROMISE(fuzz->books.released[number]);
}

static void disrupt(run *fuzz)
{
    if (take_int(&fuzz->in, 0, 7) == 7)
        empty_world(fuzz, fuzz->in_callback ? cld_world_destroy : cld_world_clear);
    else
        fuzz->allocations_until_failure = take_int(&fuzz->in, 0, 6);
}

static void ask_geometry(run *fuzz)
{
    call_without_a_world(&fuzz->in, &fuzz->borrowed);
}

static void call_on_many(run *fuzz)
{
    const ledger *books = &fuzz->books;
    const crowd known = {fuzz->world, books->ids, books->released, books->count, fuzz->polled};
    call_on_a_crowd(&fuzz->in, &known);
}

static void call(run *fuzz)
{
    static void (*const calls[])(run *) = {
        step,        step,    step,         add,          add,
        add,         add,     remove_one,   set,          set,
        search,      cast,    move,         move,         move_platform,
        copy,        disrupt, ask_geometry, ask_geometry, change_listeners,
        ride,        ride,    call_on_many, call_on_many, call_on_many,
        fire_volley, resolve,
    };
    calls[take_int(&fuzz->in, 0, (int)(sizeof calls / sizeof *calls) - 1)](fuzz);
    check_invariants(fuzz->world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    run fuzz = {.in = {data, data + size}};
    cld_config config = {.allocator = {resize, &fuzz}};
    geometry_take(&fuzz.borrowed, &fuzz.in);
    config.polled = fuzz.polled = take_int(&fuzz.in, 0, ALL_PHASES);
    fuzz.saved_world = cld_world_create(&config);
    fuzz.world = create_world(&fuzz);
    cld_on_layers(fuzz.world, 0, 0, ALL_PHASES, keep_books, &fuzz);
    cld_world_copy(fuzz.saved_world, fuzz.world);
    while (!input_ended(&fuzz.in)) {
        call(&fuzz);
        if (take_int(&fuzz.in, 0, 3) == 3)
            go_on_with_a_copy(&fuzz);
    }
    discard_spare_world(&fuzz);
    empty_world(&fuzz, cld_world_destroy);
    cld_world_destroy(fuzz.saved_world);
    geometry_free(&fuzz.borrowed);
    PROMISE(fuzz.bytes_held == 0);
    return 0;
}

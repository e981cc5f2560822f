/* Who hears an event: listeners on colliders and on layers, as they come and go. */
#include "transcript.h"

enum { PLAYER = 1, ENEMY = 2, COIN = 4 };

static char first[] = "first";
static char second[] = "second";
static char third[] = "third";

typedef struct couple {
    cld_world *world;
    cld_id player, enemy;
} couple;

static cld_id add_on(cld_world *world, char letter, uint32_t layers)
{
    return add_named(world, letter, (cld_def){.shape = cld_box(0, 0, 10, 10), .layers = layers});
}

static couple open_couple(void)
{
    couple scene = {.world = open_transcribed_world()};
    scene.player = add_on(scene.world, 'P', PLAYER);
    scene.enemy = add_on(scene.world, 'E', ENEMY);
    return scene;
}

static void say(cld_world *world, const cld_event *event, void *word)
{
    (void)world;
    (void)event;
    note_word(word);
}

/* These take a collider, or 0 for all layers, where the rule is the same for both. */
static void listen_to(cld_world *world, cld_id id, cld_listener *listener, void *context)
{
    CHECK_OK(id ? cld_on(world, id, ALL_PHASES, listener, context)
                : cld_on_layers(world, 0, 0, ALL_PHASES, listener, context));
}

static void stop_listening(cld_world *world, cld_id id, cld_listener *listener, void *context)
{
    CHECK_OK(id ? cld_off(world, id, listener, context) : cld_off_layers(world, listener, context));
}

static void on_a_collider_and_on_layers(void (*check)(cld_world *world, cld_id id))
{
    for (int on_layers = 0; on_layers < 2; on_layers++) {
        const couple scene = open_couple();
        check(scene.world, on_layers ? 0 : scene.player);
        close_transcribed_world(scene.world);
    }
}

static void check_order(cld_world *world, cld_id id)
{
    listen_to(world, id, say, first);
    listen_to(world, id, say, second);
    listen_to(world, id, say, third);
    step_world(world);
    CHECK_HEARD("first then second then third");
    stop_listening(world, id, say, first);
    listen_to(world, id, say, first);
    step_world(world);
    CHECK_HEARD("second then third then first");
    stop_listening(world, id, say, first);
    stop_listening(world, id, say, third);
    listen_to(world, id, say, first);
    step_world(world);
    CHECK_HEARD("second then first");
}

static void listeners_are_called_in_the_order_added(void)
{
    on_a_collider_and_on_layers(check_order);
}

static void check_twice(cld_world *world, cld_id id)
{
    listen_to(world, id, say, first);
    listen_to(world, id, say, second);
    listen_to(world, id, say, first);
    stop_listening(world, id, say, third);
    stop_listening(world, id, note_event, second);
    step_world(world);
    CHECK_HEARD("first then second then first");
    stop_listening(world, id, say, first);
    step_world(world);
    CHECK_HEARD("second");
}

static void off_takes_all_with_that_listener_and_context_and_no_others(void)
{
    on_a_collider_and_on_layers(check_twice);
}

static void check_thousand(cld_world *world, cld_id id)
{
    int calls[1000] = {0};
    for (int i = 0; i < COUNT(calls); i++)
        listen_to(world, id, count_event, &calls[i]);
    step_world(world);
    for (int i = 0; i < COUNT(calls); i += 2)
        stop_listening(world, id, count_event, &calls[i]);
    step_world(world);
    for (int i = 0; i < COUNT(calls); i++)
        CHECK_EQUAL(calls[i], 1 + i % 2);
}

static void a_thousand_listeners_are_told_apart_by_context(void)
{
    on_a_collider_and_on_layers(check_thousand);
}

static void stop_self_and_second(cld_world *world, const cld_event *event, void *id)
{
    (void)event;
    note_word(first);
    stop_listening(world, *(const cld_id *)id, stop_self_and_second, id);
    stop_listening(world, *(const cld_id *)id, say, second);
}

static void check_stopping_inside(cld_world *world, cld_id id)
{
    listen_to(world, id, stop_self_and_second, &id);
    listen_to(world, id, say, second);
    listen_to(world, id, say, third);
    step_world(world);
    step_world(world);
    CHECK_HEARD("first then third third");
}

static void a_listener_taken_off_during_an_event_is_not_called_again(void)
{
    on_a_collider_and_on_layers(check_stopping_inside);
}

static void renew_self(cld_world *world, const cld_event *event, void *id)
{
    (void)event;
    note_word(first);
    if (test_failed())
        return;
    stop_listening(world, *(const cld_id *)id, renew_self, id);
    listen_to(world, *(const cld_id *)id, renew_self, id);
}

static void check_renewing(cld_world *world, cld_id id)
{
    listen_to(world, id, renew_self, &id);
    listen_to(world, id, say, second);
    step_world(world);
    CHECK_HEARD("first then second");
    step_world(world);
    CHECK_HEARD("second then first");
}

static void a_listener_that_adds_itself_again_hears_each_event_once(void)
{
    on_a_collider_and_on_layers(check_renewing);
}

static void grow_the_world(cld_world *world, const cld_event *event, void *unused)
{
    const cld_event before = *event;
    for (int i = 0; i < 100; i++) {
        const cld_id id = cld_add(world, &(cld_def){.shape = cld_point((float)i, 100)});
        listen_to(world, id, note_event, unused);
    }
    CHECK(event->self == before.self && event->other_user == before.other_user);
}

static void check_growing(cld_world *world, cld_id id)
{
    listen_to(world, id, grow_the_world, NULL);
    listen_to(world, id, say, second);
    step_world(world);
    CHECK_HEARD("second");
}

static void an_event_goes_on_after_a_listener_makes_the_world_grow(void)
{
    on_a_collider_and_on_layers(check_growing);
}

static void a_listener_hears_only_its_phases(void)
{
    static const char *const heard[] = {
        [CLD_ENTER] = "enter:PE",
        [CLD_STAY] = "stay:PE",
        [CLD_LEAVE] = "leave:PE",
        [CLD_ENTER | CLD_STAY] = "enter:PE stay:PE",
        [CLD_ENTER | CLD_LEAVE] = "enter:PE leave:PE",
        [CLD_STAY | CLD_LEAVE] = "stay:PE leave:PE",
        [ALL_PHASES] = "enter:PE stay:PE leave:PE",
    };
    for (int round = 0; round < 2 * ALL_PHASES; round++) {
        const couple scene = open_couple();
        const int phases = 1 + round / 2;
        CHECK_OK(round % 2 ? cld_on(scene.world, scene.player, phases, note_event, NULL)
                           : cld_on_layers(scene.world, PLAYER, 0, phases, note_event, NULL));
        step_world(scene.world);
        step_world(scene.world);
        place_at(scene.world, scene.enemy, 50, 0);
        step_world(scene.world);
        CHECK_HEARD(heard[phases]);
        close_transcribed_world(scene.world);
    }
}

static void a_listener_added_mid_pair_hears_only_the_rest(void)
{
    const couple scene = open_couple();
    step_world(scene.world);
    transcribe(scene.world, scene.player);
    CHECK_OK(cld_on_layers(scene.world, ENEMY, PLAYER, ALL_PHASES, note_event, NULL));
    step_world(scene.world);
    CHECK_OK(cld_remove(scene.world, scene.enemy));
    CHECK_HEARD("stay:PE stay:EP then leave:PE leave:EP then release:E");
    close_transcribed_world(scene.world);
}

static void a_new_collider_does_not_inherit_the_listeners_of_a_removed_one(void)
{
    const couple scene = open_couple();
    transcribe(scene.world, scene.player);
    CHECK_OK(cld_remove(scene.world, scene.player));
    add_on(scene.world, 'N', PLAYER);
    step_world(scene.world);
    CHECK_HEARD("release:P");
    close_transcribed_world(scene.world);
}

static void listeners_on_layers_come_after_those_of_both_sides(void)
{
    const couple scene = open_couple();
    listen_to(scene.world, 0, say, third);
    transcribe(scene.world, scene.player);
    transcribe(scene.world, scene.enemy);
    step_world(scene.world);
    CHECK_HEARD("enter:PE enter:EP then third");
    close_transcribed_world(scene.world);
}

static void a_listener_on_layers_gets_self_on_the_first_of_them(void)
{
    cld_world *world = open_transcribed_world();
    add_on(world, 'E', ENEMY);
    add_on(world, 'P', PLAYER);
    add_on(world, 'F', ENEMY);
    add_on(world, 'C', COIN);
    add_on(world, 'D', 0);
    CHECK_OK(cld_on_layers(world, PLAYER, ENEMY | COIN, CLD_ENTER, note_event, NULL));
    CHECK_OK(cld_on_layers(world, 0, CLD_DEFAULT_LAYER, CLD_STAY, note_event, NULL));
    step_world(world);
    CHECK_HEARD("enter:PE enter:PF enter:PC");
    step_world(world);
    CHECK_HEARD("stay:ED stay:PD stay:FD stay:CD");
    close_transcribed_world(world);
}

static void where_both_orders_match_a_pair_is_heard_once_with_a_fixed_self(void)
{
    const couple scene = open_couple();
    const uint32_t both = PLAYER | ENEMY;
    cld_event event = {0};
    int calls = 0;
    CHECK_OK(cld_on_layers(scene.world, both, both, ALL_PHASES, keep_event, &event));
    CHECK_OK(cld_on_layers(scene.world, both, both, ALL_PHASES, count_event, &calls));
    step_world(scene.world);
    const cld_id self = event.self;
    place_at(scene.world, scene.player, 5, 5);
    step_world(scene.world);
    CHECK(event.phase == CLD_STAY && event.self == self);
    CHECK_OK(cld_remove(scene.world, scene.enemy));
    CHECK(event.phase == CLD_LEAVE && event.self == self);
    CHECK_EQUAL(calls, 3);
    close_transcribed_world(scene.world);
}

static void a_listener_on_layers_hears_a_pair_only_while_it_is_on_them(void)
{
    static const uint32_t layers[] = {ENEMY, COIN, COIN, ENEMY};
    static const char *const heard[] = {"", "stay:PE", "stay:PE", ""};
    const couple scene = open_couple();
    CHECK_OK(cld_on_layers(scene.world, PLAYER, COIN, ALL_PHASES, note_event, NULL));
    for (int step = 0; step < COUNT(layers); step++) {
        cld_def def = cld_get(scene.world, scene.enemy);
        def.layers = layers[step];
        CHECK_OK(cld_set(scene.world, scene.enemy, &def));
        step_world(scene.world);
        CHECK_HEARD(heard[step]);
    }
    close_transcribed_world(scene.world);
}

static void step_other_world(cld_world *world, const cld_event *event, void *other)
{
    (void)world;
    (void)event;
    step_world(other);
}

static void a_listener_may_step_another_world(void)
{
    const couple outer = open_couple();
    const couple inner = open_couple();
    listen_to(outer.world, outer.player, step_other_world, inner.world);
    listen_to(outer.world, outer.player, say, second);
    listen_to(inner.world, inner.player, say, first);
    step_world(outer.world);
    CHECK_HEARD("first then second");
    close_transcribed_world(inner.world);
    close_transcribed_world(outer.world);
}

void listeners_tests(void)
{
    RUN(listeners_are_called_in_the_order_added);
    RUN(off_takes_all_with_that_listener_and_context_and_no_others);
    RUN(a_thousand_listeners_are_told_apart_by_context);
    RUN(a_listener_taken_off_during_an_event_is_not_called_again);
    RUN(a_listener_that_adds_itself_again_hears_each_event_once);
    RUN(an_event_goes_on_after_a_listener_makes_the_world_grow);
    RUN(a_listener_hears_only_its_phases);
    RUN(a_listener_added_mid_pair_hears_only_the_rest);
    RUN(a_new_collider_does_not_inherit_the_listeners_of_a_removed_one);
    RUN(listeners_on_layers_come_after_those_of_both_sides);
    RUN(a_listener_on_layers_gets_self_on_the_first_of_them);
    RUN(where_both_orders_match_a_pair_is_heard_once_with_a_fixed_self);
    RUN(a_listener_on_layers_hears_a_pair_only_while_it_is_on_them);
    RUN(a_listener_may_step_another_world);
}

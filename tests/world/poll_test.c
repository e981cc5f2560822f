/* cld_poll in small scripted scenes. The model checks it in the random games. */
#include "checked_heap.h"
#include "transcript.h"

#define CHECK_POLLED(world, words) (note_polled(world), CHECK_HEARD(words))

static cld_world *open_polled(int phases)
{
    clear_transcript();
    return cld_world_create(&(cld_config){.polled = phases});
}

/* A and B overlap. Gives B. */
static cld_id add_pair(cld_world *world)
{
    add_named_box(world, 'A', 0, 0, 10, 10);
    return add_named_box(world, 'B', 8, 1, 10, 8);
}

static char letter_or_dash(const void *user)
{
    const char *letter = user ? user : "-";
    return *letter;
}

static void note_polled(cld_world *world)
{
    cld_event event;
    while (cld_poll(world, &event, 1))
        note_phase(event.phase, letter_or_dash(event.self_user), letter_or_dash(event.other_user));
}

static void a_world_keeps_only_the_phases_that_it_polls(void)
{
    static const char *const words[] = {[0] = "",
                                        [CLD_ENTER] = "enter:AB",
                                        [CLD_STAY] = "stay:AB",
                                        [CLD_LEAVE] = "leave:AB",
                                        [CLD_ENTER | CLD_LEAVE] = "enter:AB then leave:AB",
                                        [ALL_PHASES] = "enter:AB then stay:AB then leave:AB"};
    for (int phases = 0; phases < COUNT(words); phases++) {
        cld_world *world = open_polled(phases);
        const cld_id b = add_pair(world);
        for (int step = 0; step < 3 && words[phases]; step++) {
            place_at(world, b, step < 2 ? 8 : 50, 1);
            step_world(world);
            note_polled(world);
        }
        CHECK_HEARD(words[phases] ? words[phases] : "");
        close_transcribed_world(world);
    }
}

static void the_leave_of_a_removal_outlasts_one_step_and_has_no_user_for_the_released(void)
{
    cld_world *world = open_polled(ALL_PHASES);
    const cld_id b = add_pair(world);
    step_world(world);
    CHECK_OK(cld_remove(world, b));
    add_named_box(world, 'C', 8, 1, 10, 8);
    step_world(world);
    CHECK_POLLED(world, "leave:A- then enter:AC");
    close_transcribed_world(world);
}

static void a_polled_event_has_the_user_pointers_of_the_moment(void)
{
    cld_world *world = open_polled(ALL_PHASES);
    const cld_id b = add_pair(world);
    step_world(world);
    CHECK_OK(cld_set_user(world, b, user_named('X')));
    CHECK_POLLED(world, "enter:AX");
    step_world(world);
    cld_def def = cld_get(world, b);
    def.user = user_named('Y');
    CHECK_OK(cld_set(world, b, &def));
    CHECK_POLLED(world, "stay:AY");
    close_transcribed_world(world);
}

static void a_world_that_forgets_to_poll_does_not_grow(void)
{
    checked_heap heap = {0};
    cld_world *world = cld_world_create(
        &(cld_config){.allocator = checked_allocator(&heap), .polled = ALL_PHASES});
    cld_id b = add_pair(world);
    for (int step = 0; step < 200; step++) {
        heap.exhausted = step > 3;
        step_world(world);
        CHECK_OK(cld_remove(world, b));
        b = add_named_box(world, 'B', 8, 1, 10, 8);
    }
    CHECK_POLLED(world, "leave:A- then enter:A- then leave:A-");
    close_transcribed_world(world);
}

static void removals_keep_all_their_leaves_with_no_memory_to_be_had(void)
{
    enum { PILE = 40, PAIRS = PILE * (PILE - 1) / 2 };
    checked_heap heap = {0};
    cld_id ids[PILE];
    cld_world *world = cld_world_create(
        &(cld_config){.allocator = checked_allocator(&heap), .polled = ALL_PHASES});
    for (int i = 0; i < PILE; i++)
        ids[i] = add_named_box(world, 'A', 0, 0, 9, 9);
    step_world(world);
    heap.exhausted = true;
    for (int i = 0; i < PILE; i++)
        CHECK_OK(cld_remove(world, ids[i]));
    CHECK_EQUAL(cld_poll(world, NULL, 0), 2 * PAIRS);
    close_transcribed_world(world);
}

static void clearing_drops_the_waiting_events(void)
{
    cld_world *world = open_polled(ALL_PHASES);
    add_pair(world);
    step_world(world);
    CHECK_OK(cld_world_clear(world));
    CHECK_POLLED(world, "");
    close_transcribed_world(world);
}

static void a_copy_gets_the_waiting_events_of_its_own_phases_in_place_of_its_own(void)
{
    cld_world *from = open_polled(ALL_PHASES);
    cld_world *to = open_polled(CLD_ENTER | CLD_LEAVE);
    add_pair(to);
    step_world(to);
    const cld_id b = add_pair(from);
    step_world(from);
    add_named_box(from, 'C', -5, 0, 6, 6);
    step_world(from);
    CHECK_OK(cld_remove(from, b));
    CHECK_OK(cld_world_copy(to, from));
    CHECK_POLLED(to, "enter:AC then leave:A-");
    CHECK_OK(cld_world_copy(to, from));
    step_world(to);
    CHECK_POLLED(to, "leave:A-");
    CHECK_POLLED(from, "enter:AC then stay:A- then leave:A-");
    close_transcribed_world(from);
    close_transcribed_world(to);
}

static void check_contact_is(cld_world *world, const cld_event *event, cld_contact heard)
{
    cld_contact polled = {0};
    CHECK(cld_event_contact(world, event, &polled));
    CHECK(polled.normal.x == heard.normal.x && polled.normal.y == heard.normal.y);
    CHECK(polled.point.x == heard.point.x && polled.point.y == heard.point.y);
    CHECK_EQUAL(polled.depth, heard.depth);
}

static void a_polled_event_has_the_contact_that_a_listener_had_even_from_a_trail(void)
{
    enum { WALLS = 5 };
    cld_world *world = open_polled(ALL_PHASES);
    cld_world *copy = open_polled(CLD_ENTER);
    cld_contact heard[WALLS];
    cld_event events[WALLS + 1];
    /* The walls are passed in the reverse of their order, and the bullet ends in the first. */
    for (int i = 0; i < WALLS; i++) {
        const cld_id wall = add_named_box(world, 'W', (float)(100 - 20 * i), -5, 4, 10);
        CHECK_OK(cld_on(world, wall, CLD_ENTER, keep_contact, &heard[WALLS - 1 - i]));
    }
    const cld_id bullet =
        add_named(world, 'B', (cld_def){.shape = cld_circle(0, 0, 1), .fast = true});
    step_world(world);
    place_at(world, bullet, 101, 1);
    step_world(world);
    CHECK_OK(cld_world_copy(copy, world));
    CHECK_EQUAL(cld_poll(world, events, COUNT(events)), WALLS);
    for (int i = 0; i < WALLS && !test_failed(); i++) {
        CHECK_EQUAL(heard[i].point.x, 20 + 20 * i);
        check_contact_is(world, &events[i], heard[i]);
        check_contact_is(copy, &events[i], heard[i]);
    }
    close_transcribed_world(copy);
    close_transcribed_world(world);
}

static void a_polled_event_has_no_contact_once_the_two_are_apart_or_gone(void)
{
    cld_world *world = open_polled(ALL_PHASES);
    const cld_id b = add_pair(world);
    cld_event event;
    cld_contact contact;
    step_world(world);
    CHECK_EQUAL(cld_poll(world, &event, 1), 1);
    CHECK(cld_event_contact(world, &event, &contact) && contact.depth == 2);
    place_at(world, b, 50, 0);
    CHECK(!cld_event_contact(world, &event, &contact));
    step_world(world);
    CHECK(!cld_event_contact(world, &event, &contact));
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_event_contact", "last step");
    CHECK_OK(cld_remove(world, b));
    add_named_box(world, 'C', 8, 1, 10, 8);
    CHECK(!cld_event_contact(world, &event, &contact));
    close_transcribed_world(world);
}

static void bad_polls_are_refused_and_take_nothing(void)
{
    cld_world *world = open_polled(ALL_PHASES);
    cld_event event;
    add_pair(world);
    step_world(world);
    CHECK_EQUAL(cld_poll(NULL, &event, 1), 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_poll", "NULL");
    CHECK_EQUAL(cld_poll(world, &event, -1), 0);
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_poll", "capacity");
    CHECK_POLLED(world, "enter:AB");
    CHECK(!open_polled(ALL_PHASES + 1));
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_world_create", "polled");
    close_transcribed_world(world);
}

void poll_tests(void)
{
    RUN(a_world_keeps_only_the_phases_that_it_polls);
    RUN(the_leave_of_a_removal_outlasts_one_step_and_has_no_user_for_the_released);
    RUN(a_polled_event_has_the_user_pointers_of_the_moment);
    RUN(a_world_that_forgets_to_poll_does_not_grow);
    RUN(removals_keep_all_their_leaves_with_no_memory_to_be_had);
    RUN(clearing_drops_the_waiting_events);
    RUN(a_copy_gets_the_waiting_events_of_its_own_phases_in_place_of_its_own);
    RUN(a_polled_event_has_the_contact_that_a_listener_had_even_from_a_trail);
    RUN(a_polled_event_has_no_contact_once_the_two_are_apart_or_gone);
    RUN(bad_polls_are_refused_and_take_nothing);
}

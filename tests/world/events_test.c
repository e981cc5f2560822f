/* What a step finds, and the order and content of the events that it delivers. */
#include "transcript.h"

enum { RED = 1, GREEN = 2, BLUE = 4 };

static cld_id add_on_layers(cld_world *world, char letter, uint32_t layers, uint32_t meets)
{
    const cld_def def = {.shape = cld_box(0, 0, 10, 10), .layers = layers, .meets = meets};
    return add_named(world, letter, def);
}

static void a_pair_enters_stays_once_a_step_and_leaves_for_both_sides(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id a = transcribe(world, add_named_box(world, 'A', 0, 0, 10, 10));
    transcribe(world, add_named_box(world, 'B', 5, 5, 10, 10));
    CHECK_HEARD("");
    step_world(world);
    CHECK_HEARD("enter:AB enter:BA");
    for (int step = 0; step < 100; step++) {
        step_world(world);
        CHECK_HEARD("stay:AB stay:BA");
    }
    place_at(world, a, 50, 0);
    CHECK_HEARD("");
    step_world(world);
    CHECK_HEARD("leave:AB leave:BA");
    step_world(world);
    CHECK_HEARD("");
    close_transcribed_world(world);
}

static void leaves_come_first_then_enters_then_stays(void)
{
    cld_world *world = open_transcribed_world();
    transcribe(world, add_named_box(world, 'Z', 0, 0, 100, 10));
    add_named_box(world, 'S', 0, 0, 5, 5);
    const cld_id entering = add_named_box(world, 'E', 20, 50, 5, 5);
    const cld_id leaving = add_named_box(world, 'L', 40, 0, 5, 5);
    step_unheard(world);
    place_at(world, entering, 20, 0);
    place_at(world, leaving, 40, 50);
    step_world(world);
    CHECK_HEARD("leave:ZL then enter:ZE then stay:ZS");
    close_transcribed_world(world);
}

static void an_event_carries_both_ids_users_and_layers_and_the_dt(void)
{
    cld_world *world = open_transcribed_world();
    cld_event event = {0};
    const cld_id other = add_on_layers(world, 'B', 0, 0);
    const cld_id self = add_on_layers(world, 'A', RED | BLUE, 0);
    CHECK_OK(cld_on(world, self, ALL_PHASES, keep_event, &event));
    CHECK_OK(cld_step(world, 0.125f));
    CHECK(event.phase == CLD_ENTER && event.dt == 0.125f);
    CHECK(event.self == self && event.other == other);
    CHECK(event.self_user == user_named('A') && event.other_user == user_named('B'));
    CHECK(event.self_layers == (RED | BLUE) && event.other_layers == CLD_DEFAULT_LAYER);
    CHECK_OK(cld_step(world, 0));
    CHECK(event.phase == CLD_STAY && event.dt == 0);
    place_at(world, other, 50, 0);
    CHECK_OK(cld_step(world, 2));
    CHECK(event.phase == CLD_LEAVE && event.dt == 2);
    close_transcribed_world(world);
}

static void touching_is_no_event(void)
{
    cld_world *world = open_transcribed_world();
    transcribe(world, add_named_box(world, 'A', 0, 0, 16, 16));
    transcribe(world, add_named_box(world, 'B', 16, 0, 16, 16));
    transcribe(world, add_named(world, 'C', (cld_def){.shape = cld_circle(0, 100, 8)}));
    add_named(world, 'D', (cld_def){.shape = cld_circle(16, 100, 8)});
    add_named(world, 'P', (cld_def){.shape = cld_point(16, 8)});
    step_world(world);
    CHECK_HEARD("enter:BP");
    close_transcribed_world(world);
}

/* Their bounds have no area, so a broad phase that wants boxes to overlap loses them. */
static void equal_points_and_crossing_segments_pair(void)
{
    cld_world *world = open_transcribed_world();
    transcribe(world, add_named(world, 'P', (cld_def){.shape = cld_point(3, 4)}));
    add_named(world, 'Q', (cld_def){.shape = cld_point(3, 4)});
    transcribe(world, add_named(world, 'H', (cld_def){.shape = cld_capsule(20, 5, 30, 5, 0)}));
    add_named(world, 'V', (cld_def){.shape = cld_capsule(25, 0, 25, 10, 0)});
    step_world(world);
    CHECK_HEARD("enter:PQ enter:HV");
    close_transcribed_world(world);
}

static void an_empty_shape_pairs_with_nothing(void)
{
    cld_world *world = open_transcribed_world();
    transcribe(world, add_named_box(world, 'A', 0, 0, 16, 16));
    add_named_box(world, 'B', 8, 8, 0, 0);
    add_named(world, 'C', (cld_def){.shape = cld_circle(8, 8, 0)});
    step_world(world);
    CHECK_HEARD("");
    close_transcribed_world(world);
}

static void solids_that_overlap_pair_like_any_others(void)
{
    cld_world *world = open_transcribed_world();
    const cld_shape box = cld_box(0, 0, 10, 10);
    transcribe(world, add_named(world, 'A', (cld_def){.shape = box, .solid = true}));
    add_named(world, 'B', (cld_def){.shape = box, .solid = true});
    add_named(world, 'C', (cld_def){.shape = box, .one_way = true});
    step_world(world);
    CHECK_HEARD("enter:AB enter:AC");
    close_transcribed_world(world);
}

static void reshaping_around_a_visitor_is_no_leave(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id trigger = transcribe(world, add_named_box(world, 'T', 0, 0, 100, 100));
    transcribe(world, add_named_box(world, 'V', 40, 40, 10, 10));
    step_unheard(world);
    CHECK_OK(cld_set_shape(world, trigger, cld_box(0, 0, 120, 120)));
    step_world(world);
    CHECK_HEARD("stay:TV stay:VT");
    close_transcribed_world(world);
}

static void a_swapped_collider_leaves_before_its_replacement_enters(void)
{
    cld_world *world = open_transcribed_world();
    transcribe(world, add_named_box(world, 'B', 0, 0, 10, 10));
    const cld_id first = add_named_box(world, '1', 5, 5, 10, 10);
    step_unheard(world);
    CHECK_OK(cld_set_enabled(world, first, false));
    add_named_box(world, '2', 5, 5, 10, 10);
    CHECK_HEARD("");
    step_world(world);
    CHECK_HEARD("leave:B1 then enter:B2");
    close_transcribed_world(world);
}

static void changes_undone_before_the_step_are_not_heard(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id a = transcribe(world, add_named_box(world, 'A', 0, 0, 10, 10));
    add_named_box(world, 'B', 5, 5, 10, 10);
    add_named_box(world, 'C', 100, 0, 10, 10);
    step_unheard(world);
    const cld_def original = cld_get(world, a);
    cld_def changed = original;
    changed.meets = CLD_NO_LAYER;
    place_at(world, a, 100, 0);
    CHECK_OK(cld_set(world, a, &changed));
    CHECK_OK(cld_set_enabled(world, a, false));
    CHECK_OK(cld_set(world, a, &original));
    step_world(world);
    CHECK_HEARD("stay:AB");
    close_transcribed_world(world);
}

static void disabling_ends_a_pair_and_enabling_begins_it_again(void)
{
    cld_world *world = open_transcribed_world();
    const cld_def def = {.shape = cld_box(0, 0, 10, 10), .disabled = true};
    const cld_id a = transcribe(world, add_named(world, 'A', def));
    transcribe(world, add_named_box(world, 'B', 5, 5, 10, 10));
    step_world(world);
    CHECK_HEARD("");
    for (int round = 0; round < 2; round++) {
        CHECK_OK(cld_set_enabled(world, a, true));
        step_world(world);
        CHECK_OK(cld_set_enabled(world, a, false));
        step_world(world);
        CHECK_HEARD("enter:AB enter:BA then leave:AB leave:BA");
    }
    close_transcribed_world(world);
}

static void a_pair_needs_each_side_on_a_layer_that_the_other_meets(void)
{
    cld_world *world = open_transcribed_world();
    transcribe(world, add_on_layers(world, 'A', RED, GREEN | CLD_DEFAULT_LAYER));
    add_on_layers(world, 'B', GREEN, RED);
    add_on_layers(world, 'C', GREEN | BLUE, 0);
    add_on_layers(world, 'D', 0, 0);
    add_on_layers(world, 'x', GREEN, BLUE);
    add_on_layers(world, 'y', BLUE, RED);
    add_on_layers(world, 'z', GREEN, CLD_NO_LAYER);
    step_world(world);
    CHECK_HEARD("enter:AB enter:AC enter:AD");
    close_transcribed_world(world);
}

static void every_layer_bit_pairs_with_itself_alone(void)
{
    cld_world *world = open_transcribed_world();
    int enters = 0;
    for (uint32_t layer = 1; layer; layer <<= 1) {
        if (layer == CLD_NO_LAYER)
            continue;
        add_on_layers(world, 'A', layer, layer);
        add_on_layers(world, 'B', layer, layer);
    }
    CHECK_OK(cld_on_layers(world, 0, 0, CLD_ENTER, count_event, &enters));
    step_world(world);
    CHECK_EQUAL(enters, 31);
    close_transcribed_world(world);
}

static void refiltering_ends_a_pair_at_the_next_step(void)
{
    cld_world *world = open_transcribed_world();
    transcribe(world, add_on_layers(world, 'A', RED, GREEN));
    const cld_id b = add_on_layers(world, 'B', GREEN, 0);
    step_unheard(world);
    cld_def def = cld_get(world, b);
    def.layers = BLUE;
    CHECK_OK(cld_set(world, b, &def));
    CHECK_HEARD("");
    step_world(world);
    CHECK_HEARD("leave:AB");
    close_transcribed_world(world);
}

static void two_tile_maps_never_pair(void)
{
    static const int cells[1] = {1};
    const cld_tilemap map = {
        .cells = cells, .columns = 1, .rows = 1, .tile_width = 16, .tile_height = 16};
    cld_world *world = open_transcribed_world();
    transcribe(world, add_named(world, 'M', (cld_def){.shape = cld_tiles(&map)}));
    transcribe(world, add_named(world, 'N', (cld_def){.shape = cld_tiles(&map)}));
    add_named_box(world, 'A', 4, 4, 4, 4);
    step_world(world);
    CHECK_HEARD("enter:MA enter:NA");
    close_transcribed_world(world);
}

static void overlapping_lists_what_has_entered_and_not_left(void)
{
    cld_world *world = open_transcribed_world();
    cld_id others[3] = {0};
    const cld_id zone = add_named_box(world, 'Z', 0, 0, 100, 10);
    const cld_id a = add_named_box(world, 'A', 0, 0, 5, 5);
    const cld_id b = add_named_box(world, 'B', 20, 0, 5, 5);
    CHECK_EQUAL(cld_overlapping(world, zone, NULL, 0), 0);
    step_world(world);
    place_at(world, a, 0, 50);
    CHECK_EQUAL(cld_overlapping(world, zone, NULL, 0), 2);
    CHECK_EQUAL(cld_overlapping(world, zone, others, 0), 0);
    CHECK_EQUAL(cld_overlapping(world, zone, others, 1), 1);
    CHECK((others[0] == a || others[0] == b) && others[1] == 0);
    step_world(world);
    CHECK_EQUAL(cld_overlapping(world, zone, others, COUNT(others)), 1);
    CHECK(others[0] == b);
    CHECK_OK(cld_remove(world, b));
    CHECK_EQUAL(cld_overlapping(world, zone, NULL, 0), 0);
    close_transcribed_world(world);
}

static void a_contact_is_that_of_the_placed_shapes_with_self_first(void)
{
    cld_world *world = open_transcribed_world();
    cld_contact of_a = {0};
    cld_contact of_b = {0};
    const cld_id a = add_named_box(world, 'A', 0, 0, 10, 10);
    const cld_id b = add_named_box(world, 'B', 7, 1, 10, 8);
    CHECK_OK(cld_on(world, a, CLD_ENTER | CLD_STAY, keep_contact, &of_a));
    CHECK_OK(cld_on(world, b, CLD_ENTER | CLD_STAY, keep_contact, &of_b));
    step_world(world);
    CHECK(of_a.normal.x == -1 && of_a.normal.y == 0 && of_a.depth == 3);
    CHECK(of_b.normal.x == 1 && of_b.normal.y == 0 && of_b.depth == 3);
    place_at(world, b, 1, 8);
    step_world(world);
    CHECK(of_a.normal.x == 0 && of_a.normal.y == -1 && of_a.depth == 2);
    close_transcribed_world(world);
}

/* By itself cld_collide breaks this tie the same way in either order. */
static void identical_shapes_get_opposite_normals(void)
{
    cld_world *world = open_transcribed_world();
    cld_contact contacts[2] = {0};
    for (int i = 0; i < 2; i++) {
        const cld_id id = add_named_box(world, 'A', 0, 0, 10, 10);
        CHECK_OK(cld_on(world, id, CLD_ENTER, keep_contact, &contacts[i]));
    }
    step_world(world);
    CHECK_EQUAL(contacts[0].normal.x * contacts[1].normal.x, -1);
    close_transcribed_world(world);
}

static void flee(cld_world *world, const cld_event *event, void *unused)
{
    (void)unused;
    place_at(world, event->self, cld_position(world, event->self).x * 100, 500);
}

static void expect_no_contact(cld_world *world, const cld_event *event, void *unused)
{
    cld_contact contact = {.depth = -7};
    CHECK(!cld_event_contact(world, event, &contact));
    CHECK_EQUAL(contact.depth, -7);
    note_event(world, event, unused);
}

static void all_who_hear_an_event_share_the_contact_first_asked_for(void)
{
    cld_world *world = open_transcribed_world();
    cld_contact contacts[2] = {0};
    for (int i = 0; i < 2; i++) {
        const cld_def def = {.shape = cld_circle(0, 0, 5), .position = {3.0f * (float)i, 0}};
        const cld_id id = add_named(world, 'A', def);
        CHECK_OK(cld_on(world, id, CLD_ENTER, keep_contact, &contacts[i]));
        CHECK_OK(cld_on(world, id, CLD_ENTER, flee, NULL));
    }
    step_world(world);
    CHECK_NEAR(contacts[0].depth, 7, 1e-5);
    CHECK(contacts[0].depth == contacts[1].depth);
    CHECK(contacts[0].point.x == contacts[1].point.x && contacts[0].point.y == contacts[1].point.y);
    CHECK(contacts[0].normal.x == -1 && contacts[1].normal.x == 1);
    close_transcribed_world(world);
}

static void there_is_no_contact_once_the_two_are_moved_apart(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id a = add_named_box(world, 'A', 0, 0, 10, 10);
    add_named_box(world, 'B', 5, 5, 10, 10);
    CHECK_OK(cld_on(world, a, CLD_ENTER, flee, NULL));
    CHECK_OK(cld_on(world, a, CLD_ENTER, expect_no_contact, NULL));
    step_world(world);
    CHECK_HEARD("enter:AB");
    close_transcribed_world(world);
}

static void a_leave_has_no_contact_even_where_the_shapes_overlap(void)
{
    cld_world *world = open_transcribed_world();
    const cld_id a = add_named_box(world, 'A', 0, 0, 10, 10);
    const cld_id b = add_named_box(world, 'B', 5, 5, 10, 10);
    const cld_id c = add_named_box(world, 'C', -5, -5, 10, 10);
    CHECK_OK(cld_on(world, a, CLD_LEAVE, expect_no_contact, NULL));
    step_world(world);
    CHECK_OK(cld_set_enabled(world, b, false));
    step_world(world);
    CHECK_OK(cld_remove(world, c));
    CHECK_HEARD("leave:AB then leave:AC then release:C");
    close_transcribed_world(world);
}

static void swap_visitors(cld_world *world, const cld_event *event, void *ids)
{
    const cld_id *visitors = ids;
    (void)event;
    place_at(world, visitors[0], 0, 500);
    place_at(world, visitors[1], 20, 0);
    add_named_box(world, 'N', 60, 0, 5, 5);
    CHECK_EQUAL(cld_world_overlap(world, cld_box(0, 0, 100, 10), NULL, NULL, 0), 3);
    CHECK_EQUAL(cld_world_overlap(world, cld_point(1, 501), NULL, NULL, 0), 1);
}

static void a_listener_s_changes_count_for_queries_at_once_and_for_events_next_step(void)
{
    cld_world *world = open_transcribed_world();
    cld_id visitors[2];
    const cld_id zone = transcribe(world, add_named_box(world, 'Z', 0, 0, 100, 10));
    const cld_id trigger = add_named_box(world, 'T', 40, 0, 5, 5);
    visitors[0] = add_named_box(world, 'A', 0, 0, 5, 5);
    visitors[1] = add_named_box(world, 'B', 20, 50, 5, 5);
    step_unheard(world);
    CHECK_OK(cld_on(world, zone, CLD_LEAVE, swap_visitors, visitors));
    CHECK_OK(cld_set_enabled(world, trigger, false));
    step_world(world);
    CHECK_HEARD("leave:ZT then stay:ZA");
    CHECK_OK(cld_off(world, zone, swap_visitors, visitors));
    step_world(world);
    CHECK_HEARD("leave:ZA then enter:ZB enter:ZN");
    close_transcribed_world(world);
}

void events_tests(void)
{
    RUN(a_pair_enters_stays_once_a_step_and_leaves_for_both_sides);
    RUN(leaves_come_first_then_enters_then_stays);
    RUN(an_event_carries_both_ids_users_and_layers_and_the_dt);
    RUN(touching_is_no_event);
    RUN(equal_points_and_crossing_segments_pair);
    RUN(an_empty_shape_pairs_with_nothing);
    RUN(solids_that_overlap_pair_like_any_others);
    RUN(reshaping_around_a_visitor_is_no_leave);
    RUN(a_swapped_collider_leaves_before_its_replacement_enters);
    RUN(changes_undone_before_the_step_are_not_heard);
    RUN(disabling_ends_a_pair_and_enabling_begins_it_again);
    RUN(a_pair_needs_each_side_on_a_layer_that_the_other_meets);
    RUN(every_layer_bit_pairs_with_itself_alone);
    RUN(refiltering_ends_a_pair_at_the_next_step);
    RUN(two_tile_maps_never_pair);
    RUN(overlapping_lists_what_has_entered_and_not_left);
    RUN(a_contact_is_that_of_the_placed_shapes_with_self_first);
    RUN(identical_shapes_get_opposite_normals);
    RUN(all_who_hear_an_event_share_the_contact_first_asked_for);
    RUN(there_is_no_contact_once_the_two_are_moved_apart);
    RUN(a_leave_has_no_contact_even_where_the_shapes_overlap);
    RUN(a_listener_s_changes_count_for_queries_at_once_and_for_events_next_step);
}

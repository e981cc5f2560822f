/* The recipes for saving and rollback bring back a game that plays on as it would have. */
#include "tests/support/test.h"
#include "recipes.h"

#include <string.h>

/* 12 by 14, with its position at its feet. */
static cld_id add_player(cld_world *world, float x, float y)
{
    return cld_add(world,
                   &(cld_def){.shape = cld_box(-6, -14, 12, 14), .position = {x, y}, .fast = true});
}

static void count_event(cld_world *world, const cld_event *event, void *count)
{
    (void)world;
    (void)event;
    ++*(int *)count;
}

enum { WALKERS = 3, BUFFER_SIZE = 8192 };

struct state {
    cld_id walkers[WALKERS];
    int frame, events;
};

struct game {
    struct state state;
    cld_tilemap map;
    cld_shape level;
    cld_world *world;
};

/* As a new process has it: the level and the listener, and no collider. */
static void open_game(struct game *game)
{
    static const int cells[2][6] = {{1, 0, 0, 0, 0, 1}, {1, 1, 1, 1, 1, 1}};
    memset(game, 0, sizeof *game);
    game->map =
        (cld_tilemap){.cells = cells, .columns = 6, .rows = 2, .tile_width = 32, .tile_height = 32};
    game->level = cld_tiles(&game->map);
    game->world = cld_world_create(NULL);
    cld_on_layers(game->world, 0, 0, CLD_ENTER | CLD_LEAVE, count_event, &game->state.events);
}

/* The walkers pace to and fro through each other. */
static void play(struct game *game, int frames)
{
    struct state *state = &game->state;
    for (const int end = state->frame + frames; state->frame < end; state->frame++) {
        for (int i = 0; i < WALKERS; i++) {
            const float pace = state->frame / (9 + 4 * i) % 2 ? -5.3f : 5.3f;
            cld_move(game->world, state->walkers[i], cld_xy(pace, 1), NULL);
        }
        cld_step(game->world, 1);
    }
}

static void start_game(struct game *game)
{
    open_game(game);
    cld_add(game->world, &(cld_def){.shape = game->level, .solid = true});
    for (int i = 0; i < WALKERS; i++)
        game->state.walkers[i] = add_player(game->world, 50 + 20 * (float)i, 20);
    play(game, 25);
}

static rollback_game rollback_of(struct game *game)
{
    return (rollback_game){&game->state, sizeof game->state, game->world, &game->level, 1};
}

static uint32_t checksum_of(struct game *game)
{
    unsigned char buffer[BUFFER_SIZE];
    const rollback_game whole = rollback_of(game);
    const size_t size = save_state(&whole, buffer, sizeof buffer);
    return CHECK(size > 0 && size <= sizeof buffer) ? state_checksum(buffer, size) : 0;
}

static void check_same_future_and_close(struct game *first, struct game *second)
{
    const int events = first->state.events;
    play(first, 60);
    play(second, 60);
    CHECK(first->state.events > events);
    CHECK_EQUAL(second->state.events, first->state.events);
    CHECK_EQUAL(checksum_of(second), checksum_of(first));
    cld_world_destroy(first->world);
    cld_world_destroy(second->world);
}

static void a_game_that_is_read_from_a_file_plays_on_as_the_saved_one(void)
{
    FILE *file = tmpfile();
    if (!CHECK(file != NULL))
        return;
    struct game saved;
    struct game loaded;
    start_game(&saved);
    open_game(&loaded);
    CHECK(fwrite(&saved.state, sizeof saved.state, 1, file) == 1);
    CHECK(write_world(file, saved.world, &saved.level, 1));
    rewind(file);
    CHECK(fread(&loaded.state, sizeof loaded.state, 1, file) == 1);
    CHECK(read_world(file, loaded.world, &loaded.level, 1));
    fclose(file);
    check_same_future_and_close(&saved, &loaded);
}

static void an_empty_or_damaged_file_leaves_the_world_as_it_was(void)
{
    FILE *file = tmpfile();
    if (!CHECK(file != NULL))
        return;
    struct game game;
    start_game(&game);
    CHECK(!read_world(file, game.world, &game.level, 1));
    CHECK(!write_world(file, game.world, NULL, 0));
    CHECK_REFUSED(CLD_BAD_ARGUMENT, "cld_world_save", "geometry");
    CHECK(write_world(file, game.world, &game.level, 1));
    fseek(file, 100, SEEK_SET);
    fputs("damage", file);
    rewind(file);
    play(&game, 5);
    const uint32_t before = checksum_of(&game);
    CHECK(!read_world(file, game.world, &game.level, 1));
    CHECK_EQUAL(test_forget_refusals(), 1);
    CHECK_EQUAL(checksum_of(&game), before);
    fclose(file);
    cld_world_destroy(game.world);
}

static void a_late_joiner_catches_up_with_the_host(void)
{
    struct game host;
    struct game joiner;
    start_game(&host);
    open_game(&joiner);
    unsigned char packet[BUFFER_SIZE];
    const size_t size =
        write_welcome(packet, sizeof packet, 0x81020304u, host.world, &host.level, 1);
    joiner.state = host.state;
    play(&host, 10);
    uint32_t frame = 0;
    CHECK(read_welcome(packet, size, &frame, joiner.world, &joiner.level, 1));
    CHECK_EQUAL(frame, 0x81020304u);
    play(&joiner, 10);
    check_same_future_and_close(&host, &joiner);
}

static void a_welcome_that_is_cut_short_is_neither_sent_nor_taken(void)
{
    struct game game;
    start_game(&game);
    unsigned char packet[BUFFER_SIZE];
    const size_t size = write_welcome(packet, sizeof packet, 7, game.world, &game.level, 1);
    CHECK_EQUAL(write_welcome(packet, size, 7, game.world, &game.level, 1), size);
    for (size_t cut = 0; cut < size; cut++) {
        uint32_t frame = 0;
        CHECK_EQUAL(write_welcome(packet, cut, 7, game.world, &game.level, 1), 0);
        CHECK(!read_welcome(packet, cut, &frame, game.world, &game.level, 1));
    }
    CHECK_EQUAL(test_forget_refusals(), size - 4);
    cld_world_destroy(game.world);
}

static void a_peer_that_rolls_back_a_wrong_guess_agrees_with_one_that_made_none(void)
{
    struct game right;
    struct game wrong;
    start_game(&right);
    start_game(&wrong);
    rollback_game whole = rollback_of(&wrong);
    unsigned char buffer[BUFFER_SIZE];
    const size_t size = save_state(&whole, buffer, sizeof buffer);
    cld_shift(wrong.world, wrong.state.walkers[0], cld_xy(1, 0));
    CHECK(checksum_of(&wrong) != checksum_of(&right));
    play(&wrong, 7);
    cld_remove(wrong.world, wrong.state.walkers[1]);
    CHECK(load_state(&whole, buffer, size));
    check_same_future_and_close(&right, &wrong);
}

static void a_rollback_buffer_that_is_too_small_is_measured_and_not_written(void)
{
    struct game game;
    start_game(&game);
    rollback_game whole = rollback_of(&game);
    static const unsigned char zeros[BUFFER_SIZE];
    unsigned char buffer[BUFFER_SIZE] = {0};
    const size_t size = save_state(&whole, NULL, 0);
    for (size_t capacity = 0; capacity < size; capacity++)
        CHECK_EQUAL(save_state(&whole, buffer, capacity), size);
    CHECK(memcmp(buffer, zeros, sizeof buffer) == 0);
    CHECK_EQUAL(save_state(&whole, buffer, size), size);
    CHECK(!load_state(&whole, buffer, 1));
    CHECK(load_state(&whole, buffer, size));
    cld_world_destroy(game.world);
}

static void a_restored_frame_replays_its_events(void)
{
    cld_world *saved[8];
    for (int i = 0; i < COUNT(saved); i++)
        saved[i] = cld_world_create(NULL);
    cld_world *world = cld_world_create(NULL);
    cld_add(world, &(cld_def){.shape = cld_box(100, -10, 4, 4)});
    const cld_id player = add_player(world, 0, 0);
    int events = 0;
    cld_on(world, player, CLD_ENTER, count_event, &events);

    for (int frame = 0; frame < 12; frame++) {
        CHECK(save_frame(saved, frame, world));
        cld_move(world, player, cld_xy(10, 0), NULL);
        cld_step(world, 1);
    }
    CHECK(restore_frame(saved, 9, world));
    CHECK_EQUAL(cld_position(world, player).x, 90);
    cld_move(world, player, cld_xy(10, 0), NULL);
    cld_step(world, 1);
    CHECK_EQUAL(events, 2);

    cld_world_destroy(world);
    for (int i = 0; i < COUNT(saved); i++)
        cld_world_destroy(saved[i]);
}

void saving_recipes_tests(void)
{
    RUN(a_game_that_is_read_from_a_file_plays_on_as_the_saved_one);
    RUN(an_empty_or_damaged_file_leaves_the_world_as_it_was);
    RUN(a_late_joiner_catches_up_with_the_host);
    RUN(a_welcome_that_is_cut_short_is_neither_sent_nor_taken);
    RUN(a_peer_that_rolls_back_a_wrong_guess_agrees_with_one_that_made_none);
    RUN(a_rollback_buffer_that_is_too_small_is_measured_and_not_written);
    RUN(a_restored_frame_replays_its_events);
}

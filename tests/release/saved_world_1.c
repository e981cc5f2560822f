/* A world that was saved in version 1 of the format, with every flag and every kind of record that
 * it has. Every later release must load it, and find in it what is checked here. The checks allow
 * for rounding, as a later release need not give the same bits.
 *
 * NEVER EDIT THIS FILE: if it fails, the header has lost somebody's saved game. It shares nothing
 * with the other tests for the same reason. It is the C99 that is also C++11. */
#include <math.h>
#include <stdio.h>

#define COLLIDE_IMPLEMENTATION
#include "collide.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define CHECK(condition) check((condition), #condition, __LINE__)

/* The file, as its little-endian words. */
static const uint32_t saved_words[] = {
    0x57444C43, 0x1,        0x10D0,     0x0,        0x5,        0x2E,       0x28,       0x3,
    0x2,        0x5,        0x4,        0xB,        0x5,        0x8,        0x6,        0x7,
    0x5,        0x1,        0x1,        0x2,        0x1,        0xFFFFFFFF, 0xFFFFFFFF, 0x0,
    0x42C80000, 0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,        0x7,
    0x0,        0x0,        0x3,        0x0,        0x2,        0x1,        0x1,        0x2,
    0x6,        0x1,        0x43480000, 0x0,        0x3F000000, 0x40000000, 0x0,        0x0,
    0x0,        0x0,        0x5,        0x0,        0x0,        0x0,        0x3F800000, 0x0,
    0x2,        0x3,        0x1,        0x0,        0x4,        0xFFFFFFFF, 0xFFFFFFFF, 0x41200000,
    0x0,        0x3E800000, 0x3F000000, 0x0,        0x0,        0x0,        0x0,        0x4,
    0x0,        0x0,        0x3F800000, 0x41000000, 0x40000000, 0x4,        0x1,        0x40,
    0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x0,        0x0,        0x0,        0x3F800000, 0x0,
    0x0,        0x0,        0x0,        0x1,        0x3F800000, 0x40000000, 0x5,        0x1,
    0x0,        0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x43960000, 0x0,        0x0,        0x3F800000,
    0x0,        0x0,        0x0,        0x0,        0x202,      0x0,        0x0,        0x41A00000,
    0x40800000, 0x3F0A5140, 0x3F576AA4, 0x0,        0x6,        0x1,        0x0,        0x80000000,
    0xFFFFFFFF, 0xFFFFFFFF, 0x43C80000, 0x0,        0x0,        0x3F800000, 0x0,        0x0,
    0x0,        0x0,        0x108,      0x0,        0x0,        0x1,        0x3FA87EF0, 0xBF381973,
    0x0,        0x7,        0x1,        0x0,        0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x43FA0000,
    0x0,        0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,        0x306,
    0x41551133, 0xC1E8C7B7, 0x2,        0x41000000, 0x3FC75923, 0x0,        0x8,        0x1,
    0x6,        0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x44160000, 0x0,        0x0,        0x3F800000,
    0x3F800000, 0x0,        0x0,        0x0,        0x2,        0x0,        0x0,        0x40800000,
    0x42200000, 0x3F800000, 0x0,        0x0,        0x9,        0x1,        0x0,        0x8,
    0xFFFFFFFF, 0xFFFFFFFF, 0x447A0000, 0x0,        0x0,        0x3F800000, 0x0,        0x0,
    0x0,        0x0,        0x2,        0x0,        0x0,        0x41000000, 0x41000000, 0x3F800000,
    0x0,        0x0,        0xA,        0x1,        0x0,        0x10,       0xFFFFFFFF, 0xFFFFFFFF,
    0x447A8000, 0x40000000, 0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,
    0x3,        0x0,        0x0,        0x3F800000, 0x0,        0xC,        0x1,        0x0,
    0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x44898000, 0x0,        0x0,        0x3F800000, 0x0,
    0x0,        0x0,        0x0,        0x2,        0x0,        0x0,        0x41000000, 0x41000000,
    0x3F800000, 0x0,        0x0,        0xD,        0x1,        0x10,       0x80000000, 0xFFFFFFFF,
    0xFFFFFFFF, 0x448E8000, 0x40800000, 0x0,        0x3F800000, 0x0,        0x0,        0x0,
    0x0,        0x3,        0x0,        0x0,        0x3F800000, 0x0,        0xE,        0x1,
    0x0,        0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x44960000, 0x0,        0x0,        0x3F800000,
    0x0,        0x0,        0x0,        0x0,        0x6,        0x0,        0x0,        0x2,
    0x41000000, 0x0,        0x0,        0xF,        0x1,        0x10,       0x80000000, 0xFFFFFFFF,
    0xFFFFFFFF, 0x44968000, 0xC2180000, 0x0,        0x3F800000, 0x0,        0x0,        0x0,
    0x0,        0x3,        0x0,        0x0,        0x3F800000, 0x0,        0x10,       0x1,
    0x2,        0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x45002000, 0x0,        0x0,        0x3F800000,
    0x0,        0x0,        0x0,        0x0,        0x2,        0x0,        0xC2480000, 0x41000000,
    0x42C80000, 0x3F800000, 0x0,        0x0,        0x11,       0x1,        0x9C010,    0x80000000,
    0xFFFFFFFF, 0xFFFFFFFF, 0x44FA0000, 0x0,        0x0,        0x3F800000, 0x0,        0x0,
    0x0,        0x0,        0x3,        0x0,        0x0,        0x3F800000, 0x44FA0000, 0x0,
    0x0,        0xFFFFFFFF, 0x2,        0x45001000, 0x0,        0x44FA0000, 0x0,        0x0,
    0x12,       0x1,        0x0,        0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x44FFA000, 0x0,
    0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,        0x3,        0x0,
    0x0,        0x3F800000, 0x0,        0x13,       0x1,        0x5C002,    0x80000000, 0xFFFFFFFF,
    0xFFFFFFFF, 0x450CA000, 0x3F800000, 0x0,        0x3F800000, 0x0,        0x0,        0x0,
    0x0,        0x2,        0x0,        0xC2480000, 0x41000000, 0x42C80000, 0x3F800000, 0x0,
    0x450CA000, 0x0,        0x0,        0x0,        0x14,       0x1,        0x29C018,   0x80000000,
    0xFFFFFFFF, 0xFFFFFFFF, 0x450FC000, 0x41200000, 0x0,        0x3F800000, 0x0,        0x0,
    0x0,        0x0,        0x3,        0x0,        0x0,        0x3F800000, 0x45098000, 0x0,
    0x0,        0xFFFFFFFF, 0x2,        0x450FC000, 0x0,        0x450FC000, 0x41200000, 0x0,
    0x15,       0x1,        0x2,        0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x45192000, 0x0,
    0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,        0x2,        0x0,
    0xC2480000, 0x41000000, 0x42C80000, 0x3F800000, 0x0,        0x0,        0x16,       0x1,
    0x19C010,   0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x451C4000, 0x41200000, 0x0,        0x3F800000,
    0x0,        0x0,        0x0,        0x0,        0x3,        0x0,        0x0,        0x3F800000,
    0x45160000, 0x0,        0x0,        0xFFFFFFFF, 0x2,        0x451C4000, 0x0,        0x451C4000,
    0x41200000, 0x0,        0x17,       0x1,        0x2C010,    0x80000000, 0xFFFFFFFF, 0xFFFFFFFF,
    0x45228000, 0x0,        0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,
    0x3,        0x0,        0x0,        0x3F800000, 0x45228000, 0x0,        0x0,        0x0,
    0x18,       0x1,        0x0,        0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x4525A000, 0xC0800000,
    0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,        0x2,        0x0,
    0x0,        0x41000000, 0x41000000, 0x3F800000, 0x0,        0x0,        0x19,       0x1,
    0xC020,     0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x452F0000, 0x0,        0x40000000, 0x3F800000,
    0x0,        0x0,        0x0,        0x0,        0x4,        0x0,        0x0,        0x3F800000,
    0x41F00000, 0x0,        0x452F0000, 0x0,        0x0,        0x0,        0x1A,       0x1,
    0x0,        0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x452FD000, 0x41A80000, 0x0,        0x3F800000,
    0x0,        0x0,        0x0,        0x0,        0x3,        0x0,        0x0,        0x3F800000,
    0x0,        0x1B,       0x1,        0x1C002,    0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x453B8000,
    0xC0400000, 0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,        0x2,
    0x0,        0x0,        0x41000000, 0x42200000, 0x3F800000, 0x0,        0x453B8000, 0x0,
    0x0,        0x0,        0x1C,       0x1,        0x1C708,    0x80000000, 0xFFFFFFFF, 0xFFFFFFFF,
    0x453B0000, 0x40E00000, 0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,
    0x2,        0x0,        0x0,        0x41000000, 0x41000000, 0x3F800000, 0x0,        0x1B,
    0x0,        0x0,        0x0,        0x0,        0x0,        0xC0400000, 0x453B0000, 0x41200000,
    0x0,        0x0,        0x1D,       0x1,        0x1C002,    0x80000000, 0xFFFFFFFF, 0xFFFFFFFF,
    0x45482000, 0x0,        0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,
    0x5,        0x0,        0x0,        0x4,        0x3F800000, 0x0,        0x45480000, 0x0,
    0x0,        0x0,        0x1E,       0x1,        0x1CB08,    0x80000000, 0xFFFFFFFF, 0xFFFFFFFF,
    0x45482000, 0xC1576916, 0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,
    0x3,        0x0,        0x0,        0x40A00000, 0x1D,       0x0,        0x0,        0x0,
    0x0,        0x40000000, 0x0,        0x45480000, 0xC1576916, 0x0,        0x0,        0x1F,
    0x1,        0x1C002,    0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x4554C000, 0x0,        0x0,
    0x3F800000, 0x0,        0x0,        0x0,        0x0,        0x2,        0x0,        0x0,
    0x42C80000, 0x41000000, 0x3F800000, 0x0,        0x45548000, 0x0,        0x0,        0x0,
    0x20,       0x1,        0x2,        0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x45578000, 0xC1000000,
    0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,        0x2,        0x0,
    0x0,        0x41000000, 0x40C00000, 0x3F800000, 0x0,        0x0,        0x21,       0x1,
    0xE388,     0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x45570000, 0xC1000000, 0x0,        0x3F800000,
    0x0,        0x0,        0x0,        0x0,        0x2,        0x0,        0x0,        0x41000000,
    0x41000000, 0x3F800000, 0x0,        0x1F,       0x40800000, 0x0,        0x40800000, 0x0,
    0x0,        0x0,        0x45570000, 0xC1000000, 0x0,        0x0,        0x22,       0x1,
    0x1C002,    0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x4560F000, 0x0,        0x0,        0x3F800000,
    0x0,        0x0,        0x0,        0x0,        0x2,        0x0,        0x0,        0x42380000,
    0x41000000, 0x3F800000, 0x0,        0x45610000, 0x0,        0x0,        0x0,        0x23,
    0x1,        0x1C002,    0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x4563E000, 0xC0400000, 0x0,
    0x3F800000, 0x0,        0x0,        0x0,        0x0,        0x2,        0x0,        0x0,
    0x42200000, 0x41000000, 0x3F800000, 0x0,        0x4563E000, 0x40000000, 0x0,        0x0,
    0x24,       0x1,        0x1D388,    0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x45637000, 0xC1300000,
    0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,        0x2,        0x0,
    0x0,        0x41000000, 0x41000000, 0x3F800000, 0x0,        0x22,       0x0,        0x0,
    0x0,        0x40400000, 0xBF800000, 0xC0400000, 0x45638000, 0xC1000000, 0x0,        0x0,
    0x25,       0x1,        0xC006,     0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x456D8000, 0xBF800000,
    0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,        0x2,        0x0,
    0x0,        0x42200000, 0x41000000, 0x3F800000, 0x0,        0x456D8000, 0x0,        0x0,
    0x0,        0x26,       0x1,        0x80,       0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x456E2000,
    0xC1000000, 0x0,        0x3F800000, 0x0,        0x0,        0x0,        0x0,        0x2,
    0x0,        0x0,        0x41000000, 0x41000000, 0x3F800000, 0x0,        0x0,        0x27,
    0x1,        0x6,        0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x457A0000, 0x0,        0x0,
    0x3F800000, 0x0,        0x0,        0x0,        0x0,        0x2,        0x0,        0x0,
    0x42200000, 0x41000000, 0x3F800000, 0x0,        0x0,        0x28,       0x1,        0x80,
    0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x457AA000, 0x41000000, 0x0,        0x3F800000, 0x0,
    0x0,        0x0,        0x3F800000, 0x2,        0x0,        0x0,        0x41000000, 0x41000000,
    0x3F800000, 0x0,        0x0,        0x29,       0x1,        0x1C002,    0x80000000, 0x40000000,
    0xFFFFFFFF, 0x45833800, 0x0,        0x0,        0x3F800000, 0x0,        0x0,        0x0,
    0x0,        0x2,        0x0,        0x0,        0x42380000, 0x41000000, 0x3F800000, 0x0,
    0x45834000, 0x0,        0x0,        0x0,        0x2A,       0x1,        0xC002,     0x80000000,
    0xFFFFFFFF, 0xFFFFFFFF, 0x45846000, 0x0,        0x0,        0x3F800000, 0x0,        0x0,
    0x0,        0x0,        0x2,        0x0,        0x0,        0x42200000, 0x41000000, 0x3F800000,
    0x0,        0x4584B000, 0x0,        0x0,        0x0,        0x2B,       0x1,        0x1C388,
    0x80000000, 0xFFFFFFFF, 0xFFFFFFFF, 0x45847800, 0xC1000000, 0x0,        0x3F800000, 0x0,
    0x0,        0x0,        0x0,        0x2,        0x0,        0x0,        0x41000000, 0x41000000,
    0x3F800000, 0x0,        0x29,       0x0,        0x0,        0x0,        0x0,        0xBF800000,
    0x0,        0x45848000, 0xC1000000, 0x0,        0x0,        0x2D,       0x2,        0xB,
    0x2,        0x2C,       0x2,        0x0,        0x0,        0x9,        0xA,        0xC,
    0xD,        0xE,        0xF,        0xC,        0xD,        0x0,        0x3F800000, 0x0,
    0x0,        0x44898000, 0x40800000, 0xE,        0xF,        0x1,        0x44968000, 0x40000000,
    0x44960000, 0x0,        0x1,        0xE,        0x1,        0xF,        0x1,        0x80000000,
    0x80000000, 0x3F000000, 0x1,        0xC,        0x1,        0xD,        0x1,        0x80000000,
    0x80000000, 0x3F000000, 0x2,        0x9,        0x1,        0xA,        0x1,        0x8,
    0x10,       0x3F000000, 0x2,        0x9,        0x1,        0xB,        0x1,        0x8,
    0x20,       0x3F000000, 0x4,        0x9,        0x1,        0xB,        0x1,        0x8,
    0x20,       0x0,        0xAEF771C0, 0x90D9092F};

enum { HOOK, HULL, SPRITE, LEVEL, VEE, GEOMETRY_COUNT };

static cld_shape geometry[GEOMETRY_COUNT];
static cld_region *hull;

static void make_geometry(void)
{
    static const cld_vec hook_points[] = {{0, 0}, {12, 0}, {12, 4}, {4, 4}, {4, 12}, {0, 12}};
    static const cld_vec hull_points[] = {{-20, 0}, {20, 0}, {12, 10}, {-8, 10}};
    static const cld_vec vee_points[] = {{-12, -30}, {0, 0}, {12, -30}, {12, 8}, {-12, 8}};
    static const uint8_t alpha[] = {255, 255, 255, 0, 255, 255, 255, 255};
    static const int cells[] = {0, 0, 0, 1, 1, 1, 1, 1};
    static uint64_t words[CLD_MASK_WORDS(4, 2)];
    static cld_poly hook, vee;
    static cld_mask sprite;
    static cld_tilemap level;
    const cld_path path = {hull_points, 4, false};
    cld_poly_init(&hook, hook_points, 6);
    cld_poly_init(&vee, vee_points, 5);
    cld_mask_init(&sprite, words, 4, 2, alpha, 0, 0, 0);
    hull = cld_region_create(&path, 1, NULL);
    level.cells = cells;
    level.columns = 4;
    level.rows = 2;
    level.tile_width = level.tile_height = 16;
    geometry[HOOK] = cld_polygon(&hook);
    geometry[HULL] = cld_region_shape(hull);
    geometry[SPRITE] = cld_pixels(&sprite, 0, 0, 8);
    geometry[LEVEL] = cld_tiles(&level);
    geometry[VEE] = cld_polygon(&vee);
}

/* The colliders, by their slots. Slot 0 has used up its generations. Each scene has its own x. */
enum {
    MAP = 1,
    BOSS,
    ARM,
    EYE,
    PLANK,
    WRECK,
    DECAL,
    GATE,
    PURSE,
    COIN,
    SPENT,
    TARGET,
    BULLET,
    DIRT,
    DIGGER,
    WALL,
    RICOCHET,
    BELL,
    DOOR,
    GHOST,
    FENCE,
    JUMPER,
    POOLED,
    BYSTANDER,
    SWORD,
    VASE,
    LIFT,
    CLIMBER,
    FUNNEL,
    BALL,
    BELT,
    BARRIER,
    PARCEL,
    LOW_DECK,
    JACK,
    CRATE,
    LEDGE,
    WALKER,
    CEILING,
    FLY,
    RAFT,
    PIER,
    SAILOR,
    FIRST_SPARE,
    SLOTS = FIRST_SPARE + 2
};

static cld_id id_of(int slot)
{
    return (cld_id)1 << 32 | (cld_id)slot;
}

static cld_world *world;
static int checks, failures;

static void check(bool passed, const char *text, int line)
{
    checks++;
    if (passed)
        return;
    failures++;
    printf("%s:%d: %s\n", __FILE__, line, text);
}

static void load(void)
{
    static unsigned char bytes[sizeof saved_words];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)(saved_words[i / 4] >> i % 4 * 8);
    CHECK(cld_world_load(world, geometry, GEOMETRY_COUNT, bytes, sizeof bytes) == CLD_OK);
}

static bool is_near(cld_vec v, float x, float y)
{
    return fabsf(v.x - x) < 0.01f && fabsf(v.y - y) < 0.01f;
}

static bool is_at(int slot, float x, float y)
{
    return is_near(cld_position(world, id_of(slot)), x, y);
}

/* It has the edges of a shape that is built here. */
static bool is_placed_as(int slot, cld_shape shape, float x, float y)
{
    const cld_rect view = {-9999, -9999, 19998, 19998};
    const cld_shape placed = cld_placed_shape(world, id_of(slot));
    cld_edge edges[2][64];
    const int count = cld_edges(cld_translate(shape, cld_xy(x, y)), view, edges[0], 64);
    bool same = count > 0 && placed.kind == shape.kind;
    same = same && cld_edges(placed, view, edges[1], 64) == count;
    for (int i = 0; i < count && same; i++)
        same = is_near(edges[1][i].from, edges[0][i].from.x, edges[0][i].from.y);
    return same;
}

static bool has_entered(int slot, int other)
{
    cld_id others[4];
    const int count = cld_overlapping(world, id_of(slot), others, COUNT(others));
    bool found = false;
    for (int i = 0; i < count; i++)
        found = found || others[i] == id_of(other);
    return found;
}

static cld_shape posed_as_the_boss(cld_shape shape)
{
    return cld_rotate(cld_mirror(cld_scale(shape, 2)), 0.5f);
}

static void shapes_of_every_kind_are_where_they_were(void)
{
    const cld_shape arm = cld_rotate(cld_scale(cld_capsule(0, 0, 8, 2, 1), 0.5f), 0.25f);
    const cld_shape wreck = cld_rotate(cld_mirror(cld_scale(geometry[HULL], 1.5f)), -0.5f);
    CHECK(is_placed_as(MAP, geometry[LEVEL], 0, 100));
    CHECK(is_placed_as(BOSS, posed_as_the_boss(geometry[HOOK]), 200, 0));
    CHECK(is_placed_as(ARM, posed_as_the_boss(cld_translate(arm, cld_xy(10, 0))), 200, 0));
    CHECK(is_placed_as(EYE, posed_as_the_boss(cld_point(1, 2)), 200, 0));
    CHECK(is_placed_as(PLANK, cld_rotate(cld_box(0, 0, 20, 4), 1), 300, 0));
    CHECK(is_placed_as(WRECK, wreck, 400, 0));
    CHECK(is_placed_as(DECAL, cld_rotate(cld_mirror(geometry[SPRITE]), 2), 500, 0));
    CHECK(is_placed_as(GATE, cld_box(0, 0, 4, 40), 600, 0));
    CHECK(is_placed_as(COIN, cld_circle(0, 0, 1), 1002, 2));
}

static void definitions_read_back(void)
{
    const cld_def boss = cld_get(world, id_of(BOSS));
    const cld_def gate = cld_get(world, id_of(GATE));
    CHECK(boss.angle == 0.5f && boss.mirrored && boss.scale == 2 && !boss.parent && !boss.user);
    CHECK(boss.layers == 2 && boss.meets == 6 && boss.blocked_by == 1);
    CHECK(!boss.solid && !boss.one_way && !boss.rider && !boss.fast && !boss.swings);
    CHECK(gate.one_way && gate.solid && is_near(gate.facing, 1, 0));
    CHECK(gate.layers == CLD_DEFAULT_LAYER && !gate.disabled && !gate.mirrored);
    CHECK(cld_get(world, id_of(ARM)).parent == id_of(BOSS) && is_at(ARM, 10, 0));
    CHECK(cld_get(world, id_of(EYE)).disabled && cld_get(world, id_of(MAP)).solid);
    CHECK(cld_get(world, id_of(BULLET)).fast && cld_get(world, id_of(CLIMBER)).rider);
    CHECK(cld_get(world, id_of(SWORD)).swings && !cld_get(world, id_of(SWORD)).fast);
}

/* The first spare, the spent coin and the second spare were removed, in that order. */
static void ids_stay_dead_and_slots_are_given_out_in_their_order(void)
{
    const cld_id next_generation = (cld_id)1 << 32;
    cld_def def = cld_get(world, id_of(COIN));
    CHECK(cld_all(world, NULL, 0) == SLOTS - 4 && !cld_alive(world, id_of(SPENT)));
    CHECK(cld_add(world, &def) == id_of(FIRST_SPARE + 1) + next_generation);
    CHECK(cld_add(world, &def) == id_of(SPENT) + next_generation);
    CHECK(cld_add(world, &def) == id_of(FIRST_SPARE) + next_generation);
    CHECK(cld_add(world, &def) == id_of(SLOTS));
    CHECK(cld_remove(world, id_of(BOSS)) == CLD_OK && !cld_alive(world, id_of(EYE)));
}

static bool is_event(const cld_event *event, cld_phase phase, int self, int other, float dt)
{
    return event->phase == phase && event->self == id_of(self) && event->other == id_of(other) &&
           event->dt == dt;
}

/* In the last step a bullet flew through a target, and a digger set off from 2 deep in the dirt.
 * Two coins lay in a purse, and one was spent after that step. */
static void events_wait_with_the_contacts_of_their_trails(void)
{
    cld_event events[8];
    cld_contact contact = {{0, 0}, 0, {0, 0}};
    const int count = cld_poll(world, events, COUNT(events));
    CHECK(count == 5);
    if (count != 5)
        return;
    CHECK(is_event(&events[0], CLD_ENTER, DIRT, DIGGER, 0.5f));
    CHECK(cld_event_contact(world, &events[0], &contact) && is_near(contact.normal, 0, 1));
    CHECK(fabsf(contact.depth - 3) < 0.01f);
    CHECK(is_event(&events[1], CLD_ENTER, TARGET, BULLET, 0.5f));
    CHECK(cld_event_contact(world, &events[1], &contact) && is_near(contact.normal, 1, 0));
    CHECK(contact.depth == 0 && is_near(contact.point, 1100, 4));
    CHECK(is_event(&events[2], CLD_STAY, PURSE, COIN, 0.5f));
    CHECK(events[2].self_layers == 8 && events[2].other_layers == 16);
    CHECK(is_event(&events[3], CLD_STAY, PURSE, SPENT, 0.5f));
    CHECK(is_event(&events[4], CLD_LEAVE, PURSE, SPENT, 0));
}

/* Five pairs enter: four by the trails below, and the walker that is sunk in its ledge. */
static void the_next_step_drops_old_events_and_goes_on_with_the_pairs(void)
{
    cld_event events[16];
    CHECK(has_entered(PURSE, COIN) && has_entered(TARGET, BULLET) && has_entered(DIRT, DIGGER));
    CHECK(cld_step(world, 1) == CLD_OK);
    const int count = cld_poll(world, events, COUNT(events));
    CHECK(count == 9);
    if (count != 9)
        return;
    CHECK(is_event(&events[0], CLD_LEAVE, PURSE, SPENT, 0));
    CHECK(is_event(&events[1], CLD_LEAVE, TARGET, BULLET, 1));
    CHECK(is_event(&events[2], CLD_LEAVE, DIRT, DIGGER, 1));
    CHECK(is_event(&events[8], CLD_STAY, PURSE, COIN, 1));
}

/* Since the last step, a ricochet has gone past a bell to a wall and back to its start. A ghost has
 * moved through a moving door that it ignored, and a jumper has been shifted over a fence and then
 * moved. A sword has swung through a vase, and a pooled bullet has been enabled. */
static void trails_lead_where_the_colliders_went(void)
{
    CHECK(is_at(RICOCHET, 2000, 0) && is_at(GHOST, 2300, 10) && is_at(JUMPER, 2500, 10));
    CHECK(cld_set_position(world, id_of(POOLED), cld_xy(2700, 0)) == CLD_OK);
    CHECK(cld_step(world, 1) == CLD_OK);
    CHECK(has_entered(RICOCHET, BELL) && !has_entered(RICOCHET, WALL));
    CHECK(has_entered(GHOST, DOOR));
    CHECK(has_entered(JUMPER, FENCE));
    CHECK(has_entered(SWORD, VASE));
    CHECK(!has_entered(POOLED, BYSTANDER));
}

static void move_platform(int slot, float x, float y)
{
    CHECK(cld_move_platform(world, id_of(slot), cld_xy(x, y), NULL, NULL, 0) == 0);
}

/* The lift has risen by 3 since the climber took hold of its side. */
static void a_rider_keeps_its_grip_and_the_way_that_it_was_carried(void)
{
    move_platform(LIFT, 0, -4);
    CHECK(is_at(CLIMBER, 2992, 3));
    CHECK(is_near(cld_move(world, id_of(CLIMBER), cld_xy(0, 0), NULL).carried, 0, -7));
}

/* The pier has since been put under more of the sailor than the raft is. */
static void a_rider_keeps_the_carrier_of_its_last_move(void)
{
    move_platform(RAFT, -1, 0);
    CHECK(is_at(SAILOR, 4238, -8));
}

static void a_rider_that_is_wedged_in_its_carrier_goes_down_with_it(void)
{
    const cld_vec start = cld_position(world, id_of(BALL));
    move_platform(FUNNEL, 0, 6);
    CHECK(is_at(BALL, start.x, start.y + 6));
}

/* The belt has gone on by 4, while the barrier held the parcel back. */
static void a_rider_that_was_held_back_catches_up(void)
{
    CHECK(is_at(PARCEL, 3440, -8));
    move_platform(BARRIER, 10, 0);
    CHECK(is_at(PARCEL, 3444, -8));
}

/* The crate stood most on the low deck, until the jack lifted it off. */
static void a_rider_that_was_lifted_off_its_carrier_goes_with_what_lifted_it(void)
{
    CHECK(is_at(CRATE, 3639, -11));
    move_platform(JACK, -0.5f, 0);
    CHECK(is_at(CRATE, 3638.5f, -11));
}

/* The ledge has been put 1 higher under the walker. The fly last moved with its up pointing down.
 */
static void movers_remember_their_floor_and_their_up(void)
{
    cld_hit hit;
    CHECK(cld_move(world, id_of(WALKER), cld_xy(0, 1), NULL).on_floor && is_at(WALKER, 3810, -9));
    CHECK(cld_touching(world, id_of(FLY), &hit, 1) == 1 && hit.id == id_of(CEILING));
}

int main(void)
{
    static void (*const tests[])(void) = {
        shapes_of_every_kind_are_where_they_were,
        definitions_read_back,
        ids_stay_dead_and_slots_are_given_out_in_their_order,
        events_wait_with_the_contacts_of_their_trails,
        the_next_step_drops_old_events_and_goes_on_with_the_pairs,
        trails_lead_where_the_colliders_went,
        a_rider_keeps_its_grip_and_the_way_that_it_was_carried,
        a_rider_keeps_the_carrier_of_its_last_move,
        a_rider_that_is_wedged_in_its_carrier_goes_down_with_it,
        a_rider_that_was_held_back_catches_up,
        a_rider_that_was_lifted_off_its_carrier_goes_with_what_lifted_it,
        movers_remember_their_floor_and_their_up};
    static cld_config config;
    config.polled = CLD_ENTER | CLD_STAY | CLD_LEAVE;
    make_geometry();
    world = cld_world_create(&config);
    for (int i = 0; i < COUNT(tests); i++) {
        load();
        tests[i]();
    }
    CHECK(cld_last_refusal(world) == CLD_OK);
    cld_world_destroy(world);
    cld_region_destroy(hull);
    printf("%d checks, %d failed\n", checks, failures);
    return failures != 0;
}

/* Stands between the suites and the harness in `make float-modes`: it leaves out the tests of exact
 * bits, and with FLUSH_DENORMALS sets the processor's mode as an engine would. */
#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>

#ifdef FLUSH_DENORMALS
#include <pmmintrin.h>
#endif

/* The harness's test_run, under the name that this build gives it. */
void harness_run(const char *name, void (*test)(void));

static const char *const EXCUSED[] = {
    "the_game_has_the_stored_hash",
#ifdef FLUSH_DENORMALS
    /* Its point is a denormal away from an edge, and so is on the edge in this mode. */
    "a_point_that_overlaps_a_box_next_to_its_corner_is_at_no_distance",
#endif
#ifdef X87
    /* The two paths keep different values in the wider registers. */
    "a_ray_at_a_circle_has_the_bits_of_the_general_sweep",
#endif
};

void test_run(const char *name, void (*test)(void))
{
#ifdef FLUSH_DENORMALS
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
    _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON);
#endif
    for (int i = 0; i < COUNT(EXCUSED); i++) {
        if (strcmp(name, EXCUSED[i]) == 0) {
            printf("excused: %s\n", name);
            return;
        }
    }
    harness_run(name, test);
}

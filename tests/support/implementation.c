/* The library as the tests link it, with its refusals sent to the harness unless the build
 * sends them elsewhere. */
#include "test.h"

#ifndef COLLIDE_REPORT
#define COLLIDE_REPORT(status, message) test_report(status, message)
#endif
#define COLLIDE_IMPLEMENTATION
#include "collide.h"

#include "inside_convex.h"
#include "inside_paths.h"
#include "inside_world.h"

/* The library as the tests link it, with its refusals sent to the harness. */
#include "test.h"

#define COLLIDE_REPORT(status, message) test_report(status, message)
#define COLLIDE_IMPLEMENTATION
#include "collide.h"

#include "inside_paths.h"
#include "inside_world.h"

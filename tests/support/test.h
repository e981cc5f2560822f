/* The test harness: checks, seeded random numbers, and the refusals that the library reported. */
#ifndef TEST_H
#define TEST_H

#include "collide.h"

/* A failed check prints its place and the seed, fails the test, and gives false. */
#define CHECK(condition) test_check((condition), #condition, __FILE__, __LINE__)
#define CHECK_NEAR(actual, expected, tolerance)                                                    \
    test_check_near((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)
#define CHECK_EQUAL(actual, expected) CHECK_NEAR((double)(actual), (double)(expected), 0)
#define CHECK_OK(call) CHECK((call) == CLD_OK)
/* Exactly one refusal came since the last such check, and its message names both strings.
 * A test fails if it ends with a refusal that it did not check or forget. */
#define CHECK_REFUSED(status, function, cause)                                                     \
    test_check_refused((status), (function), (cause), __FILE__, __LINE__)
#define RUN(test) test_run(#test, test)
#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

bool test_check(bool passed, const char *text, const char *file, int line);
bool test_check_near(double actual, double expected, double tolerance, const char *text,
                     const char *file, int line);
bool test_check_refused(cld_status status, const char *function, const char *cause,
                        const char *file, int line);
void test_run(const char *name, void (*test)(void));
bool test_failed(void);         /* has a check of the running test failed? */
int test_rounds(int rounds);    /* rounds in `make test`, and many times that in `make soak` */
int test_forget_refusals(void); /* returns how many there were */
void test_report(cld_status status, const char *message); /* the library's COLLIDE_REPORT */

/* Every test starts at seed 1. Take one number a statement: C leaves argument order open. */
void random_seed(uint64_t seed);
uint64_t random_bits(void);
int random_int(int low, int high); /* both included */
float random_float(float low, float high);
bool random_chance(double probability);
void random_order(int *order, int count); /* fills it with the numbers below count */

/* The spacing of floats at this magnitude. */
double ulp_at(double coordinate);

#endif

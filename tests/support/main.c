/* Runs the suites and keeps the score. Usage: run-tests [rounds multiplier [word [suite]]]
 * A test runs if the word is in its name or its suite's. Given a suite, only that one runs. */
#include "test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef SUITES
#define SUITES /* the Makefile lists them */
#endif

enum { MOST_FAILURES_SHOWN = 5 };

static const char *wanted = "";
static const char *only_suite;
static const char *suite_name = "";
static const char *test_name = "";
static int multiplier = 1;
static int passed_tests;
static int failed_tests;
static int failed_checks;
static int refusals;
static cld_status refusal_status;
static char refusal_message[256];
static uint64_t current_seed;
static uint64_t random_state;

bool test_check(bool passed, const char *text, const char *file, int line)
{
    if (!passed && failed_checks++ < MOST_FAILURES_SHOWN)
        printf("%s:%d: %s (seed %llu): %s\n", file, line, test_name,
               (unsigned long long)current_seed, text);
    return passed;
}

bool test_check_near(double actual, double expected, double tolerance, const char *text,
                     const char *file, int line)
{
    char message[512];
    if (fabs(actual - expected) <= tolerance)
        return true;
    snprintf(message, sizeof message, "%s is %.9g, not %.9g within %g", text, actual, expected,
             tolerance);
    return test_check(false, message, file, line);
}

void test_report(cld_status status, const char *message)
{
    refusals++;
    refusal_status = status;
    snprintf(refusal_message, sizeof refusal_message, "%s", message);
}

int test_forget_refusals(void)
{
    const int count = refusals;
    refusals = 0;
    return count;
}

bool test_check_refused(cld_status status, const char *function, const char *cause,
                        const char *file, int line)
{
    char message[512];
    const int count = test_forget_refusals();
    const size_t length = strlen(function);
    if (count == 1 && refusal_status == status && strncmp(refusal_message, function, length) == 0 &&
        refusal_message[length] == ':' && strstr(refusal_message + length, cause))
        return true;
    snprintf(message, sizeof message, "wanted status %d from %s for \"%s\"; got %d, last %d \"%s\"",
             (int)status, function, cause, count, (int)refusal_status, refusal_message);
    return test_check(false, message, file, line);
}

void test_run(const char *name, void (*test)(void))
{
    if (!strstr(name, wanted) && !strstr(suite_name, wanted))
        return;
    test_name = name;
    failed_checks = 0;
    random_seed(1);
    test();
    test_check(test_forget_refusals() == 0, refusal_message, suite_name, 0);
    if (failed_checks)
        failed_tests++;
    else
        passed_tests++;
    fflush(stdout);
}

bool test_failed(void)
{
    return failed_checks > 0;
}

int test_rounds(int rounds)
{
    return rounds * multiplier;
}

void random_seed(uint64_t seed)
{
    current_seed = seed;
    random_state = seed;
}

/* SplitMix64: neighbouring seeds give unrelated streams. */
uint64_t random_bits(void)
{
    random_state += 0x9E3779B97F4A7C15u;
    uint64_t bits = random_state;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBu;
    return bits ^ (bits >> 31);
}

int random_int(int low, int high)
{
    return low + (int)(random_bits() % (uint64_t)(high - low + 1));
}

static double random_unit(void)
{
    return (double)(random_bits() >> 11) / 9007199254740992.0;
}

float random_float(float low, float high)
{
    return (float)(low + random_unit() * ((double)high - low));
}

bool random_chance(double probability)
{
    return random_unit() < probability;
}

void random_order(int *order, int count)
{
    for (int i = 0; i < count; i++) {
        const int other = random_int(0, i);
        order[i] = i;
        order[i] = order[other];
        order[other] = i;
    }
}

double ulp_at(double coordinate)
{
    const float size = (float)fabs(coordinate);
    return nextafterf(size, INFINITY) - size;
}

#define SUITE(name) void name##_tests(void);
SUITES
#undef SUITE

static void run_suite(const char *name, void (*tests)(void))
{
    suite_name = name;
    if (!only_suite || strcmp(name, only_suite) == 0)
        tests();
}

#define SUITE(name) run_suite(#name, name##_tests);

int main(int argc, char **argv)
{
    if (argc > 1)
        multiplier = (int)strtol(argv[1], NULL, 10);
    if (argc > 2)
        wanted = argv[2];
    if (argc > 3)
        only_suite = argv[3];
    SUITES
    /* tally.sh adds up the suites, and it is there that running no test is a failure. */
    if (only_suite && passed_tests + failed_tests == 0)
        return 0;
    if (only_suite)
        printf("%s: ", only_suite);
    printf("%d passed, %d failed\n", passed_tests, failed_tests);
    return failed_tests > 0 || passed_tests == 0;
}

# Each tests/NAME_test.c is a suite that defines NAME_tests(); the other .c files support them.
# `make test ONLY=word` runs the tests with that word in their suite or name.
# `make soak` runs the seeded random tests with SOAK times the rounds.

SUITES ?= $(sort $(patsubst tests/%_test.c,%,$(wildcard tests/*_test.c)))
SOAK ?= 25
TEST_SUPPORT ?= $(filter-out %_test.c tests/main.c,$(wildcard tests/*.c))
TEST_SOURCES = $(SUITES:%=tests/%_test.c) $(TEST_SUPPORT)
TEST_OBJECTS = $(TEST_SOURCES:%.c=$(BUILD)/%.o)
TEST_FLAGS = -std=c99 $(WARNINGS) $(CFLAGS) $(CPPFLAGS) -I.

.PHONY: test soak
test: $(BUILD)/run-tests
	@$(BUILD)/run-tests 1 $(ONLY)

soak: $(BUILD)/run-tests
	@$(BUILD)/run-tests $(SOAK) $(ONLY)

$(BUILD)/run-tests: tests/main.c $(TEST_OBJECTS)
	@$(CC) $(TEST_FLAGS) '-DSUITES=$(foreach suite,$(SUITES),SUITE($(suite)))' $^ \
	    $(LDFLAGS) $(LDLIBS) -o $@

$(TEST_OBJECTS): $(BUILD)/%.o: %.c collide.h $(wildcard tests/*.h)
	@mkdir -p $(@D)
	$(CC) $(TEST_FLAGS) -c $< -o $@

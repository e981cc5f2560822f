# Each NAME_test.c in the folders below is a suite that defines NAME_tests(). The files in
# tests/support serve them all.
# `make test ONLY=word` runs the tests with that word in their suite or name.
# `make soak` runs the seeded random tests with SOAK times the rounds.

SUITE_FILES = $(wildcard $(patsubst %,tests/%/*_test.c,shapes moves world determinism))
SUITES ?= $(sort $(patsubst %_test.c,%,$(notdir $(SUITE_FILES))))
SOAK ?= 25
TEST_SUPPORT ?= $(filter-out %/main.c,$(wildcard tests/support/*.c))
TEST_SOURCES = $(filter $(addprefix %/,$(SUITES:=_test.c)),$(SUITE_FILES)) $(TEST_SUPPORT)
TEST_OBJECTS = $(TEST_SOURCES:%.c=$(BUILD)/%.o)
TEST_FLAGS = -std=c99 $(WARNINGS) $(CFLAGS) $(CPPFLAGS) -I. -Itests/support

.PHONY: test soak
test: $(BUILD)/run-tests
	@$(BUILD)/run-tests 1 $(ONLY)

soak: $(BUILD)/run-tests
	@$(BUILD)/run-tests $(SOAK) $(ONLY)

$(BUILD)/run-tests: tests/support/main.c $(TEST_OBJECTS)
	@$(CC) $(TEST_FLAGS) '-DSUITES=$(foreach suite,$(SUITES),SUITE($(suite)))' $^ \
	    $(LDFLAGS) $(LDLIBS) -o $@

$(TEST_OBJECTS): $(BUILD)/%.o: %.c collide.h $(wildcard tests/support/*.h)
	@mkdir -p $(@D)
	$(CC) $(TEST_FLAGS) -c $< -o $@

# Each NAME_test.c in the folders below is a suite that defines NAME_tests(). The files in
# tests/support, and the other files in tests/matrix, serve them all.
# `make test ONLY=word` runs the tests with that word in their suite or name.
# `make soak` runs the seeded random tests with SOAK times the rounds.

SUITE_FILES = $(wildcard $(patsubst %,tests/%/*_test.c,shapes moves world matrix determinism))
SUITES ?= $(sort $(patsubst %_test.c,%,$(notdir $(SUITE_FILES))))
SOAK ?= 25
TEST_SUPPORT ?= $(filter-out %/main.c %_test.c,$(wildcard tests/support/*.c tests/matrix/*.c))
TEST_SOURCES = $(filter $(addprefix %/,$(SUITES:=_test.c)),$(SUITE_FILES)) $(TEST_SUPPORT)
TEST_OBJECTS = $(TEST_SOURCES:%.c=$(BUILD)/%.o)
TEST_FLAGS = -std=c99 $(WARNINGS) $(CFLAGS) $(CPPFLAGS) -I. -Itests/support
INSIDE_HEADERS = $(wildcard tests/support/inside_*.h)
TEST_HEADERS = $(DECLARATIONS) $(filter-out $(INSIDE_HEADERS),$(wildcard tests/support/*.h))
DECLARATIONS = $(BUILD)/declarations.txt
DECLARED_LINES = '/ifndef COLLIDE_H_INCLUDED/,/endif.*COLLIDE_H_INCLUDED/p'

# Writes a command's output to the target, but leaves the target's date alone if it holds that.
write_if_changed = mkdir -p $(@D); text=$$($(1)); \
    [ -f $@ ] && [ "$$text" = "$$(cat $@)" ] || printf '%s\n' "$$text" >$@

.PHONY: test soak always
test: $(BUILD)/run-tests
	@$(BUILD)/run-tests 1 $(ONLY)

soak: $(BUILD)/run-tests
	@$(BUILD)/run-tests $(SOAK) $(ONLY)

$(BUILD)/run-tests: tests/support/main.c $(TEST_OBJECTS) $(BUILD)/suites.txt
	@$(CC) $(TEST_FLAGS) '-DSUITES=$(foreach suite,$(SUITES),SUITE($(suite)))' \
	    $(filter %.c %.o,$^) $(LDFLAGS) $(LDLIBS) -o $@

$(TEST_OBJECTS): $(BUILD)/%.o: %.c $(TEST_HEADERS)
	@mkdir -p $(@D)
	$(CC) $(TEST_FLAGS) -c $< -o $@

$(BUILD)/tests/support/implementation.o: collide.h $(INSIDE_HEADERS)
$(filter $(BUILD)/tests/matrix/%,$(TEST_OBJECTS)): $(wildcard tests/matrix/*.h)

# Tests see only the header's declarations, so an edit to the rest of it rebuilds none of them.
$(DECLARATIONS): collide.h
	@$(call write_if_changed,sed -n $(DECLARED_LINES) $<)

$(BUILD)/suites.txt: always
	@$(call write_if_changed,echo $(SUITES))

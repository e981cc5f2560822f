# Each NAME_test.c in the folders below is a suite that defines NAME_tests(). The files in
# tests/support, and the other files in tests/matrix, serve them all.
# `make test ONLY=word` runs the tests with that word in their suite or name.
# `make soak` runs the seeded random tests with SOAK times the rounds.
# Both use JOBS processors, by default all.

SUITE_FILES = $(wildcard $(patsubst %,tests/%/*_test.c,shapes moves world matrix determinism))
SUITES ?= $(sort $(patsubst %_test.c,%,$(notdir $(SUITE_FILES))))
SOAK ?= 25
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
TEST_SUPPORT ?= $(filter-out %/main.c %_test.c,$(wildcard tests/support/*.c tests/matrix/*.c))
TEST_SOURCES = $(filter $(addprefix %/,$(SUITES:=_test.c)),$(SUITE_FILES)) $(TEST_SUPPORT)
TEST_OBJECTS = $(TEST_SOURCES:%.c=$(BUILD)/%.o)
IMPLEMENTATION = $(BUILD)/tests/support/implementation.o
HARNESS = $(BUILD)/tests/support/main.o
# What a runner needs beside a harness and a build of the library.
SUITE_OBJECTS = $(filter-out $(IMPLEMENTATION),$(TEST_OBJECTS)) \
    $(if $(filter determinism,$(SUITES)),$(SCRIPT_OBJECTS))
SUITE_LIST = '-DSUITES=$(foreach suite,$(SUITES),SUITE($(suite)))'
# The scripted game, which `make determinism` plays too.
SCRIPT = $(addprefix tests/determinism/,game.c world_game.c crowd_game.c ship_game.c \
    backdrop.c digest.c)
SCRIPT_OBJECTS = $(SCRIPT:%.c=$(BUILD)/%.o)
TEST_FLAGS = -std=c99 $(WARNINGS) $(CFLAGS) $(CPPFLAGS) -I. -Itests/support
INSIDE_HEADERS = $(wildcard tests/support/inside_*.h)
TEST_HEADERS = $(DECLARATIONS) $(filter-out $(INSIDE_HEADERS),$(wildcard tests/support/*.h))
DECLARATIONS = $(BUILD)/declarations.txt
DECLARED_LINES = '/ifndef COLLIDE_H_INCLUDED/,/endif.*COLLIDE_H_INCLUDED/p'

# Says what is being done, but not under make -s.
announce = $(if $(findstring s,$(filter-out -%,$(firstword $(MAKEFLAGS)))),:,echo)

# Writes a command's output to the target, but leaves the target's date alone if it holds that.
write_if_changed = mkdir -p $(@D); text=$$($(1)); \
    [ -f $@ ] && [ "$$text" = "$$(cat $@)" ] || printf '%s\n' "$$text" >$@

# Other goals, such as clean, may count on their order. A -j on the command line comes first.
ifeq ($(MAKELEVEL)$(filter-out test soak,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(JOBS)
endif

RESULTS = $(foreach goal,test soak,$(SUITES:%=$(BUILD)/results/$(goal)/%))
rounds.test = 1
rounds.soak = $(SOAK)

.PHONY: test soak always
test: $(SUITES:%=$(BUILD)/results/test/%)
soak: $(SUITES:%=$(BUILD)/results/soak/%)
test soak:
	@sh tests/support/tally.sh $^

# Each suite has a process of its own, so they run side by side and a crash ends only one.
$(RESULTS): $(BUILD)/results/%: $(BUILD)/run-tests always
	@mkdir -p $(@D)
	@$< $(rounds.$(*D)) '$(ONLY)' $(*F) >$@ 2>&1 || echo '$(*F): FAILED' >>$@
	@cat $@

# The library takes longest to compile, so it starts first.
$(BUILD)/run-tests: $(IMPLEMENTATION) $(HARNESS) $(SUITE_OBJECTS)
	@$(CC) $(TEST_FLAGS) $^ $(LDFLAGS) $(LDLIBS) -o $@

$(TEST_OBJECTS) $(SCRIPT_OBJECTS) $(HARNESS): $(BUILD)/%.o: %.c $(TEST_HEADERS)
	@mkdir -p $(@D)
	@$(announce) compiling $<
	@$(CC) $(TEST_FLAGS) -c $< -o $@

# The tests' own code would take longer to compile at -O2 than it would gain.
$(SUITE_OBJECTS): CFLAGS := $(CFLAGS:-O2=-O1)
$(HARNESS): TEST_FLAGS += $(SUITE_LIST)
$(HARNESS): $(BUILD)/suites.txt
$(IMPLEMENTATION): collide.h $(INSIDE_HEADERS)
$(SCRIPT_OBJECTS) $(BUILD)/tests/determinism/determinism_test.o: $(wildcard tests/determinism/*.h)
$(BUILD)/tests/determinism/determinism_test.o: tests/determinism/hash.txt
$(filter $(BUILD)/tests/matrix/%,$(TEST_OBJECTS)): $(wildcard tests/matrix/*.h)

# Tests see only the header's declarations, so an edit to the rest of it rebuilds none of them.
$(DECLARATIONS): collide.h
	@$(call write_if_changed,sed -n $(DECLARED_LINES) $<)

$(BUILD)/suites.txt: always
	@$(call write_if_changed,echo $(SUITES))

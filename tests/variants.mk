# `make test-scalar` and `make coverage` link the objects of tests.mk with other builds of the
# library.

LEAST_COVERAGE = 95
variant.scalar = clang $(TEST_FLAGS) -DCOLLIDE_NO_SIMD
variant.coverage = gcc $(TEST_FLAGS) -O0 --coverage
VARIANTS = $(BUILD)/scalar $(BUILD)/coverage

$(VARIANTS:=/implementation.o): $(BUILD)/%/implementation.o: tests/support/implementation.c \
    collide.h $(wildcard tests/support/*.h)
	@mkdir -p $(@D)
	@$(variant.$*) -c $< -o $@

$(VARIANTS:=/run-tests): $(BUILD)/%/run-tests: $(BUILD)/%/implementation.o $(HARNESS) \
    $(SUITE_OBJECTS)
	@$(variant.$*) $^ $(LDFLAGS) $(LDLIBS) -o $@

.PHONY: test-scalar coverage
test-scalar: $(BUILD)/scalar/run-tests
	@$< 1 $(ONLY)

# The lines that no test ran are marked ##### in the listing that this writes.
coverage: $(BUILD)/coverage/run-tests
	@rm -f $(<D)/implementation.gcda
	@$< 1 $(ONLY)
	@gcov --stdout $(<D)/implementation.o >$(<D)/listing.txt
	@awk -F: -v least=$(LEAST_COVERAGE) -f tests/coverage.awk $(<D)/listing.txt

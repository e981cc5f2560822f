# `make limits` tries the library at and past its limits. It needs POSIX and 4 GB of memory.

.PHONY: limits
limits: $(BUILD)/run-limits
	@$< 1 $(ONLY)

$(BUILD)/run-limits: tests/limits/limits.c tests/support/main.c tests/support/implementation.c tests/support/test.h \
    collide.h
	$(CC) $(TEST_FLAGS) '-DSUITES=SUITE(limits)' $(filter %.c,$^) $(LDFLAGS) $(LDLIBS) -o $@

# `make check-examples` tests the examples' support code, and then what the examples print.

.PHONY: check-examples
check-examples: $(BUILD)/run-example-tests built-examples
	@$(BUILD)/run-example-tests
	@sh tests/examples/runs.sh $(EXAMPLES_BUILD)

$(BUILD)/run-example-tests: tests/support/main.c $(wildcard tests/examples/*.c) examples/support/csv.c \
    examples/support/terminal.c tests/support/test.h $(wildcard examples/support/*.h)
	@mkdir -p $(@D)
	$(CC) $(EXAMPLE_FLAGS) '-DSUITES=SUITE(csv) SUITE(terminal)' $(filter %.c,$^) \
	    $(LDFLAGS) $(LDLIBS) -o $@

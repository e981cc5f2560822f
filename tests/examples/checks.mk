# `make check-examples` tests the examples' support code, and then what the examples print.
# `make mingw` builds the examples for Windows, and compiles the tests for it.

.PHONY: check-examples mingw
check-examples: $(BUILD)/run-example-tests built-examples
	@$(BUILD)/run-example-tests
	@sh tests/examples/runs.sh $(EXAMPLES_BUILD)

$(BUILD)/run-example-tests: tests/support/main.c $(wildcard tests/examples/*.c) examples/support/csv.c \
    examples/support/terminal.c tests/support/test.h $(wildcard examples/support/*.h)
	@mkdir -p $(@D)
	$(CC) $(EXAMPLE_FLAGS) '-DSUITES=SUITE(csv) SUITE(terminal)' $(filter %.c,$^) \
	    $(LDFLAGS) $(LDLIBS) -o $@

MINGW = x86_64-w64-mingw32-gcc
mingw:
	@$(MAKE) -s built-examples BUILD=$(BUILD)/mingw CC=$(MINGW) CFLAGS=-Werror
	@$(MINGW) $(TEST_FLAGS) -Werror -fsyntax-only $(TEST_SOURCES) tests/support/main.c
	@echo 'the examples and tests build with MinGW'

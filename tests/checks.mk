# The test suite built with the sanitizers, and the linters.

SANITIZERS = -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
# The frozen programs are left out, since no finding in them may be mended.
LINT_SOURCES ?= $(filter-out tests/release/%, \
    $(sort $(shell find tests examples -name '*.c' -o -name '*.cpp')))
LINT_HEADERS = collide.h $(sort $(shell find tests examples -name '*.h'))
TIDY_TARGETS = $(LINT_SOURCES:%=tidy-%)

.PHONY: sanitize format lint lint-format $(TIDY_TARGETS)
sanitize:
	@$(MAKE) -s test BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g $(SANITIZERS)'

format:
	clang-format -i $(LINT_HEADERS) $(LINT_SOURCES)

lint: lint-format $(TIDY_TARGETS)

lint-format:
	@clang-format --dry-run --Werror $(LINT_HEADERS) $(LINT_SOURCES)

tidy.c = -std=c99
tidy.cpp = -std=c++11

# Headers are checked through the files that include them. The output is shown only on failure,
# since it always counts warnings in system headers.
$(TIDY_TARGETS): tidy-%:
	@output=$$(clang-tidy --quiet $* -- $(tidy$(suffix $*)) -I. -Itests/support \
	    $$(sdl2-config --cflags) 2>&1) || { echo "$$output"; exit 1; }

# `make fuzz` runs each libFuzzer target for FUZZ_SECONDS, going on from the corpus that it keeps in
# $(BUILD); `make fuzz-calls`, `fuzz-outlines`, `fuzz-regions` or `fuzz-loading` runs one.
# `make fuzz-short` runs a fixed number of inputs from a fixed seed. A failing input is saved, and
# the target given that file replays it. Each find becomes a test, most of them in
# tests/world/fuzz_finds_test.c.

FUZZ = $(BUILD)/fuzz
FUZZ_SECONDS ?= 300
FUZZ_TARGETS = calls outlines regions loading
FUZZ_OPTIONS = -max_len=1024 -len_control=0 -timeout=20 -artifact_prefix=$(FUZZ)/
FUZZ_FLAGS = -std=c99 $(WARNINGS) -O1 -g $(SANITIZERS) -I.
# Comparisons and stack depth involve addresses: following them would make each run different.
FUZZ_COVERAGE = -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth
FUZZ_SHARED = $(addprefix $(FUZZ)/,input.o geometry.o implementation.o)

.PHONY: fuzz fuzz-short $(FUZZ_TARGETS:%=fuzz-%)
fuzz: $(FUZZ_TARGETS:%=fuzz-%)

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: $(FUZZ)/%
	@mkdir -p $<-corpus
	$< $(FUZZ_OPTIONS) -max_total_time=$(FUZZ_SECONDS) $<-corpus

# Each of the loader's inputs plays a little game, so it gets fewer.
fuzz-short: $(FUZZ_TARGETS:%=$(FUZZ)/%)
	@set -e; for target in $^; do \
	    case $$target in */loading) runs=4000;; *) runs=15000;; esac; \
	    $$target $(FUZZ_OPTIONS) -seed=1 -runs=$$runs 2>$$target.log \
	        || { tail -n 60 $$target.log; exit 1; }; \
	    echo "$$target: $$(tail -n 1 $$target.log)"; done

$(FUZZ)/calls: $(FUZZ)/crowds.o
$(FUZZ_TARGETS:%=$(FUZZ)/%): %: %.o $(FUZZ_SHARED)
	@clang $(FUZZ_FLAGS) -fsanitize=fuzzer $^ -lm -o $@

$(FUZZ)/calls: $(FUZZ)/riding.o
$(FUZZ)/loading.o: $(wildcard tests/world/*.h)

$(FUZZ)/%.o: tests/fuzz/%.c $(DECLARATIONS) $(wildcard tests/fuzz/*.h) tests/support/inside.h
	@mkdir -p $(@D)
	clang $(FUZZ_FLAGS) $(FUZZ_COVERAGE) -c $< -o $@

# Most of a fuzzer's calls are refused, so the library reports nothing.
$(FUZZ)/implementation.o: tests/support/implementation.c collide.h $(INSIDE_HEADERS)
	@mkdir -p $(@D)
	clang $(FUZZ_FLAGS) $(FUZZ_COVERAGE) \
	    '-DCOLLIDE_REPORT(status, message)=((void)(status), (void)(message))' -c $< -o $@

# `make bench` needs no package; `make bench-peers` adds Chipmunk. Both print Markdown.
# `make bench-alone` times collide.h and nothing else, for longer, to suit a profiler.
# ONLY="swarm-10k level" picks the rows or tables with those words in their names.

BENCH_CFLAGS ?= -O2 -g -DNDEBUG
BENCH_TURNS ?= 40
CHIPMUNK_LIBS ?= -lchipmunk
BENCH_FLAGS = -std=c99 $(WARNINGS) $(BENCH_CFLAGS) $(CPPFLAGS) -I.
BENCH_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/bench/*.c))
BENCH_SHARED = $(filter-out %chipmunk.o,$(BENCH_OBJECTS))

.PHONY: bench bench-peers bench-alone chipmunk-installed
bench: $(BUILD)/bench
	@$(BUILD)/bench $(ONLY)

bench-peers: $(BUILD)/bench-peers
	@$(BUILD)/bench-peers $(ONLY)

bench-alone: $(BUILD)/bench
	@$(BUILD)/bench --alone --turns $(BENCH_TURNS) $(ONLY)

$(BUILD)/bench: $(BENCH_SHARED) $(BUILD)/tests/bench/no_chipmunk.o
	@$(CC) $(BENCH_FLAGS) $^ $(LDFLAGS) $(LDLIBS) -o $@

$(BUILD)/bench-peers: $(BUILD)/tests/bench/chipmunk.o $(BENCH_SHARED)
	@$(CC) $(BENCH_FLAGS) $^ $(LDFLAGS) $(CHIPMUNK_LIBS) $(LDLIBS) -o $@

$(BUILD)/tests/bench/chipmunk.o: | chipmunk-installed

chipmunk-installed:
	@$(CC) $(CPPFLAGS) -include chipmunk/chipmunk.h -E -x c /dev/null >/dev/null 2>&1 || { \
	    echo "make bench-peers needs Chipmunk 7: sudo apt install libchipmunk-dev" >&2; \
	    echo "make bench runs without it." >&2; exit 1; }

$(BENCH_OBJECTS): $(BUILD)/%.o: %.c collide.h $(wildcard tests/bench/*.h)
	@mkdir -p $(@D)
	@$(CC) $(BENCH_FLAGS) -c $< -o $@

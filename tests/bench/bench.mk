# `make bench` needs no package; `make bench-peers` adds Chipmunk. Both print Markdown.
# `make bench-alone` times collide.h and nothing else, for longer, to suit a profiler.
# `make bench-record` runs bench-peers and puts its output in tests/bench/README.md.
# ONLY="swarm-10k level" picks the rows or tables with those words in their names.

BENCH_CFLAGS ?= -O2 -g -DNDEBUG
BENCH_TURNS ?= 40
CHIPMUNK_LIBS ?= -lchipmunk
BENCH_FLAGS = -std=c99 $(WARNINGS) $(BENCH_CFLAGS) $(CPPFLAGS)
BENCH_HEADERS = $(wildcard tests/bench/*.h)
BENCH_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/bench/*.c))
BENCH_SHARED = $(filter-out %chipmunk.o,$(BENCH_OBJECTS))

# The commit whose header fills the "Baseline" columns: 1.1.0. With none, they are left out.
BASELINE ?= 9552df8
BASELINE_COMMIT := $(shell git rev-parse --quiet --verify --short '$(BASELINE)^{commit}' 2>/dev/null)
BASELINE_FOLDER = $(BUILD)/baseline/$(BASELINE_COMMIT)
BASELINE_MODULE = $(if $(BASELINE_COMMIT),$(BASELINE_FOLDER)/baseline.so)
BASELINE_OPTION = $(BASELINE_MODULE:%=--baseline %)
# All other files are compiled against both headers, so they use only what 1.1.0 has.
BENCH_DRIVERS = main rows frames contest agreement costs world_rays table chipmunk saving
BASELINE_SOURCES = $(filter-out $(BENCH_DRIVERS),$(basename $(notdir $(BENCH_OBJECTS))))
BASELINE_OBJECTS = $(BASELINE_SOURCES:%=$(BASELINE_FOLDER)/%.o)

.PHONY: bench bench-peers bench-alone bench-record chipmunk-installed
bench: $(BUILD)/bench $(BASELINE_MODULE)
	@$(BUILD)/bench $(BASELINE_OPTION) $(ONLY)

bench-peers: $(BUILD)/bench-peers $(BASELINE_MODULE)
	@$(BUILD)/bench-peers $(BASELINE_OPTION) $(ONLY)

bench-alone: $(BUILD)/bench
	@$(BUILD)/bench --alone --turns $(BENCH_TURNS) $(ONLY)

bench-record: $(BUILD)/bench-peers $(BASELINE_MODULE)
	@$(BUILD)/bench-peers $(BASELINE_OPTION) >$(BUILD)/figures.md
	@awk -v figures=$(BUILD)/figures.md -f tests/bench/record.awk tests/bench/README.md \
	    >$(BUILD)/recorded.md
	@cp $(BUILD)/recorded.md tests/bench/README.md
	@cat $(BUILD)/figures.md

$(BUILD)/bench: $(BENCH_SHARED) $(BUILD)/tests/bench/no_chipmunk.o
	@$(CC) $(BENCH_FLAGS) $^ $(LDFLAGS) $(LDLIBS) -ldl -o $@

$(BUILD)/bench-peers: $(BUILD)/tests/bench/chipmunk.o $(BENCH_SHARED)
	@$(CC) $(BENCH_FLAGS) $^ $(LDFLAGS) $(CHIPMUNK_LIBS) $(LDLIBS) -ldl -o $@

$(BUILD)/tests/bench/chipmunk.o: | chipmunk-installed

chipmunk-installed:
	@$(CC) $(CPPFLAGS) -include chipmunk/chipmunk.h -E -x c /dev/null >/dev/null 2>&1 || { \
	    echo "make bench-peers needs Chipmunk 7: sudo apt install libchipmunk-dev" >&2; \
	    echo "make bench runs without it." >&2; exit 1; }

$(BENCH_OBJECTS): $(BUILD)/%.o: %.c collide.h $(BENCH_HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(BENCH_FLAGS) -I. -c $< -o $@

$(BASELINE_FOLDER)/collide.h:
	@mkdir -p $(@D)
	@git show $(BASELINE_COMMIT):collide.h >$@.part && mv $@.part $@

# Hidden symbols keep the two versions apart, and make the module's calls as direct as ours.
$(BASELINE_OBJECTS): $(BASELINE_FOLDER)/%.o: tests/bench/%.c $(BASELINE_FOLDER)/collide.h \
    $(BENCH_HEADERS)
	@$(CC) $(BENCH_FLAGS) -I$(BASELINE_FOLDER) -fPIC -fvisibility=hidden -c $< -o $@

$(BASELINE_FOLDER)/baseline.so: $(BASELINE_OBJECTS)
	@$(CC) $(BENCH_FLAGS) -shared $^ $(LDFLAGS) $(LDLIBS) -o $@

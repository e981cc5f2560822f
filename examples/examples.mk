# `make demo` plays the platformer; `make demo LEVEL=path.csv` plays it on that level.
# `make examples` builds every example and runs it with no terminal.
# `make sdl` builds the games with a window. `make picture` draws the README's picture again.

EXAMPLES_BUILD = $(BUILD)/examples
EXAMPLE_FLAGS = -std=c99 $(WARNINGS) $(CFLAGS) $(CPPFLAGS) -I.
EXAMPLE_HEADERS = collide.h $(wildcard examples/support/*.h examples/support/*/*.h)

# These only print.
EXAMPLE_PROGRAMS = $(addprefix $(EXAMPLES_BUILD)/,smallest no_world shape_sheet)
# These link with a host: the console's, or SDL's.
GAMES = $(addprefix $(EXAMPLES_BUILD)/,platformer bullets top_down)
example_support = $(1:%=$(EXAMPLES_BUILD)/support/%.o)
GAME_SUPPORT = $(call example_support,collide canvas level csv)

SDL_CONFIG ?= sdl2-config

.PHONY: demo built-examples examples picture sdl sdl-installed
demo: $(EXAMPLES_BUILD)/platformer
	@$< $(if $(LEVEL),"$$LEVEL")

built-examples: $(EXAMPLE_PROGRAMS) $(GAMES)

examples: built-examples
	@set -e; for example in $(filter-out %/shape_sheet,$(EXAMPLE_PROGRAMS) $(GAMES)); do \
	    echo "== $$example"; $$example </dev/null; done
	$(EXAMPLES_BUILD)/shape_sheet >$(EXAMPLES_BUILD)/shapes.svg

picture: $(EXAMPLES_BUILD)/shape_sheet
	$< >examples/shapes.svg

sdl: sdl-installed $(GAMES:=-sdl)
	@printf 'Run %s\n' $(GAMES:=-sdl)

sdl-installed:
	@command -v $(SDL_CONFIG) >/dev/null || { \
	    echo "make sdl needs SDL2. On Debian or Ubuntu: sudo apt install libsdl2-dev" >&2; exit 1; }

$(EXAMPLE_PROGRAMS): %: %.o
	$(CC) $(CFLAGS) $^ $(LDFLAGS) $(LDLIBS) -o $@

$(EXAMPLES_BUILD)/shape_sheet: $(call example_support,collide)

$(GAMES): $(EXAMPLES_BUILD)/%: $(EXAMPLES_BUILD)/%.o $(GAME_SUPPORT) \
    $(call example_support,console terminal terminal_windows recordings/%)
	$(CC) $(CFLAGS) $^ $(LDFLAGS) $(LDLIBS) -o $@

$(GAMES:=-sdl): %-sdl: %.o $(GAME_SUPPORT) $(call example_support,window)
	$(CC) $(CFLAGS) $^ $(LDFLAGS) $$($(SDL_CONFIG) --libs) $(LDLIBS) -o $@

$(call example_support,window): examples/support/window.c $(EXAMPLE_HEADERS) | sdl-installed
	@mkdir -p $(@D)
	$(CC) $(EXAMPLE_FLAGS) $$($(SDL_CONFIG) --cflags) -I"$$($(SDL_CONFIG) --prefix)/include" \
	    -c $< -o $@

$(EXAMPLES_BUILD)/%.o: examples/%.c $(EXAMPLE_HEADERS)
	@mkdir -p $(@D)
	$(CC) $(EXAMPLE_FLAGS) -c $< -o $@

# `make web` joins the games, the scenes in web/scenes and the header, as WebAssembly, with the
# page's script and style into one file. It needs clang and lld.

WEB = $(BUILD)/web
WEB_OBJECTS_FOLDER = $(BUILD)/web-objects
WEB_CC ?= clang
WEB_FLAGS = --target=wasm32 -std=c99 $(WARNINGS) -O2 -mbulk-memory -ffreestanding -nostdlibinc \
    -fvisibility=hidden -isystem examples/web/libc -I.
WEB_HEADERS = $(EXAMPLE_HEADERS) $(wildcard examples/web/*.h examples/web/*/*.h)

web_objects = $(1:examples/%.c=$(WEB_OBJECTS_FOLDER)/%.o)
WEB_GAMES = $(call web_objects,$(patsubst %,examples/%.c,$(notdir $(GAMES))))
WEB_LIBRARY = $(call web_objects,examples/support/collide.c)
WEB_OBJECTS = $(WEB_LIBRARY) $(WEB_GAMES) \
    $(call web_objects,examples/support/canvas.c $(wildcard examples/web/*.c examples/web/*/*.c))

# Each comes after those that it imports.
WEB_SCRIPTS = $(patsubst %,examples/web/script/%.js,dom stage library clock keys log listing \
    games scene program playground lab events swarm main)

.PHONY: web built-web web-compiler
built-web: $(WEB)/index.html

web: built-web
	@echo 'Open $(WEB)/index.html in a browser.'

web-compiler:
	@sh examples/web/check_compiler.sh '$(WEB_CC)'

$(WEB)/index.html: $(WEB_OBJECTS_FOLDER)/page.wasm $(WEB_SCRIPTS) \
    $(addprefix examples/web/,page.html style.css join.sh base64.awk)
	@mkdir -p $(@D)
	@sh examples/web/join.sh $< $(WEB_SCRIPTS) >$(WEB_OBJECTS_FOLDER)/joined.html
	@mv $(WEB_OBJECTS_FOLDER)/joined.html $@

# The stack comes first in memory, so that an overflow traps and spoils no data.
$(WEB_OBJECTS_FOLDER)/page.wasm: $(WEB_OBJECTS) examples/web/imports.txt
	$(WEB_CC) --target=wasm32 -nostdlib $(WEB_OBJECTS) -o $@ \
	    -Wl,--no-entry,--export-dynamic,--strip-all,--stack-first,-z,stack-size=1048576 \
	    -Wl,--allow-undefined-file=examples/web/imports.txt

$(WEB_OBJECTS): $(WEB_OBJECTS_FOLDER)/%.o: examples/%.c $(WEB_HEADERS) | web-compiler
	@mkdir -p $(@D)
	$(WEB_CC) $(WEB_FLAGS) -c $< -o $@

# Each game calls itself `game`, and here all three are in one program.
$(WEB_GAMES): WEB_FLAGS += -Dgame=$*_game
$(WEB_LIBRARY): WEB_FLAGS += -include examples/web/page.h \
    '-DCOLLIDE_REPORT(status,message)=page_refusal(message)'

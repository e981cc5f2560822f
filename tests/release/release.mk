# `make release-check` builds the frozen program of each release against today's header, as C and as
# C++ and with every option, and runs it. The checksums show that nobody has edited one to suit.
# It also runs the frozen program that holds a saved world, for each version of that format.

RELEASE = $(BUILD)/release
RELEASE_FLAGS = $(WARNINGS) -Werror -DNDEBUG -I.

# A build is named VERSION/LANGUAGE-OPTIONS. The first program tries each pair of those.
RELEASE_BUILDS = $(addprefix 1_0_0/,c-plain c-static c-bare c++-plain c++-static c++-bare \
    c++-apart) $(addprefix 1_1_0/,c-apart c-static c-worldless c++-apart c++-bare)
release.c = $(CC) -std=c99
release.c++ = $(CXX) -std=c++11 -x c++
release.static = -DWITH_STATIC -DWITH_REPORT -DWITH_NO_SIMD -DWITH_SQRT
release.bare = -DWITH_API -DWITH_NO_LIBC
release.worldless = -DWITH_NO_WORLD
# The library's own file is C here, so the program needs the declarations' C linkage.
release.apart = -DWITH_LIBRARY_APART -Wl,$(RELEASE)/library.o

SAVED_WORLDS = $(basename $(notdir $(wildcard tests/release/saved_world_*.c)))

.PHONY: release-check release-unedited $(RELEASE_BUILDS:%=release-%) $(SAVED_WORLDS:%=release-%)
release-check: release-unedited $(RELEASE_BUILDS:%=release-%) $(SAVED_WORLDS:%=release-%)

$(SAVED_WORLDS:%=release-%): release-%: $(RELEASE)/%
	@printf '%s: ' $* && $<

$(SAVED_WORLDS:%=$(RELEASE)/%): $(RELEASE)/%: tests/release/%.c collide.h
	@mkdir -p $(@D)
	@$(release.c) $(RELEASE_FLAGS) $< $(LDLIBS) -o $@

release-unedited:
	@sha256sum --check --quiet tests/release/SHA256SUMS

$(RELEASE_BUILDS:%=release-%): release-%: $(RELEASE)/%
	@printf '%s program, %s: ' $(subst _,.,$(*D)) $(*F) && $<

$(RELEASE_BUILDS:%=$(RELEASE)/%): $(RELEASE)/%: $(wildcard tests/release/*.c) collide.h
	@mkdir -p $(@D)
	@$(foreach part,$(subst -, ,$(*F)),$(release.$(part))) $(RELEASE_FLAGS) \
	    tests/release/program_$(*D).c $(LDLIBS) -o $@

$(filter %-apart,$(RELEASE_BUILDS:%=$(RELEASE)/%)): $(RELEASE)/library.o

$(RELEASE)/library.o: tests/compile/library.c collide.h
	@mkdir -p $(@D)
	@$(release.c) $(RELEASE_FLAGS) -c $< -o $@

# `make release-check` builds the frozen 1.0.0 program against today's header, as C and as C++ and
# with every option, and runs it. The checksum shows that nobody has edited the program to suit.

RELEASE = $(BUILD)/release
FROZEN = tests/release/program_1_0_0.c
RELEASE_FLAGS = $(WARNINGS) -Werror -DNDEBUG -I.

RELEASE_BUILDS = c-plain c-static c-bare c++-plain c++-static c++-bare c++-apart
release.c = $(CC) -std=c99
release.c++ = $(CXX) -std=c++11 -x c++
release.static = -DWITH_STATIC -DWITH_REPORT -DWITH_NO_SIMD -DWITH_SQRT
release.bare = -DWITH_API -DWITH_NO_LIBC
# The library's own file is C here, so the program needs the declarations' C linkage.
release.apart = -DWITH_LIBRARY_APART -Wl,$(RELEASE)/library.o

.PHONY: release-check release-unedited $(RELEASE_BUILDS:%=release-%)
release-check: release-unedited $(RELEASE_BUILDS:%=release-%)

release-unedited:
	@sha256sum --check --quiet tests/release/SHA256SUMS

$(RELEASE_BUILDS:%=release-%): release-%: $(RELEASE)/%
	@printf '1.0.0 program, %s: ' $* && $<

$(RELEASE_BUILDS:%=$(RELEASE)/%): $(RELEASE)/%: $(FROZEN) collide.h
	@mkdir -p $(@D)
	@$(foreach part,$(subst -, ,$*),$(release.$(part))) $(RELEASE_FLAGS) $< $(LDLIBS) -o $@

$(RELEASE)/c++-apart: $(RELEASE)/library.o

$(RELEASE)/library.o: tests/compile/library.c collide.h
	@mkdir -p $(@D)
	@$(release.c) $(RELEASE_FLAGS) -c $< -o $@

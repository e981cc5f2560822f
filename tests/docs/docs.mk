# `make check-docs` tries the code in the README, the recipes and the header's manual. It needs a
# C++ compiler too. `make check-cmake` tries the recipe for CMake, and needs cmake and git.

.PHONY: check-docs check-cmake
check-docs:
	@CC='$(CC)' CXX='$(CXX)' FLAGS='$(WARNINGS) $(CFLAGS) $(CPPFLAGS)' \
	    LIBS='$(LDFLAGS) $(LDLIBS)' sh tests/docs/check.sh $(BUILD)/docs
	@sh tests/docs/building.sh cc $(BUILD)/docs-cc

check-cmake:
	@sh tests/docs/building.sh cmake $(BUILD)/docs-cmake

# `make check-docs` tries the code in the README, the recipes and the header's manual. It needs a
# C++ compiler too.

.PHONY: check-docs
check-docs:
	@CC='$(CC)' CXX='$(CXX)' FLAGS='$(WARNINGS) $(CFLAGS) $(CPPFLAGS)' \
	    LIBS='$(LDFLAGS) $(LDLIBS)' sh tests/docs/check.sh $(BUILD)/docs

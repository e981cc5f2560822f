# The library needs no build: these targets are its tests, examples and benchmarks.
# Each folder keeps its own targets in a .mk file. All products go in $(BUILD).

BUILD ?= build
CFLAGS ?= -O2
WARNINGS = -Wall -Wextra -Wshadow -pedantic
LDLIBS = -lm

.DEFAULT_GOAL := test

include $(wildcard tests/*.mk tests/*/*.mk examples/*.mk)

.PHONY: clean
clean:
	rm -rf $(BUILD)

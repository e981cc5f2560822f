#!/bin/sh
# clang, as it answers where lld is not installed: with the name of a program that is not there.
clang "$@" | sed 's|.*wasm-ld.*|no-such-wasm-ld|'

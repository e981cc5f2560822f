#!/bin/sh
# Says what is missing if this compiler cannot build WebAssembly.
# Usage: check_compiler.sh CLANG
clang=$1

missing() {
    echo "make web needs clang and lld, and $1." >&2
    echo "On Debian or Ubuntu: sudo apt install clang lld. WEB_CC=path picks another clang." >&2
    exit 1
}

$clang --version >/dev/null 2>&1 || missing "$clang was not found"
$clang -print-targets | grep -q wasm32 || missing "$clang has no WebAssembly target"
linker=$($clang --target=wasm32 -print-prog-name=wasm-ld)
"$linker" --version >/dev/null 2>&1 || missing "lld's wasm-ld was not found"

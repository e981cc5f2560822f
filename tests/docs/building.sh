#!/bin/sh
# Makes the project of examples/recipes/building.md from that page's blocks, builds it with the
# page's own commands, and runs it.
# Usage, from the top folder: building.sh cc|cmake SCRATCH_FOLDER
set -eu
out=$2
rm -rf "$out"
mkdir -p "$out/game"
awk -v folder="$out/game" -f tests/docs/named_files.awk examples/recipes/building.md

fail() {
    echo "building.sh: $1" >&2
    exit 1
}

build_with_cc() {
    cp collide.h "$out/game"
    cd "$out/game"
    sh -e build.sh
    ./game
}

# A new repository holds the header as it is now, committed or not.
publish_header() {
    git init --quiet "$out/collide"
    cp collide.h Makefile "$out/collide"
    git -C "$out/collide" add .
    git -C "$out/collide" -c user.name=test -c user.email=test@example.com \
        -c commit.gpgsign=false commit --quiet --message 'Add the header'
    url=file://$(cd "$out/collide" && pwd)
    commit=$(git -C "$out/collide" rev-parse HEAD)
    export url commit
}

is_optimised() {
    grep '"command"' build/compile_commands.json | grep "/$1\"" | grep -q -e ' -O2 '
}

build_with_cmake() {
    command -v cmake >/dev/null && command -v git >/dev/null || fail "it needs cmake and git"
    publish_header
    cd "$out/game"
    # The project is the reader's, so the flags of the make that runs this must not reach it.
    unset MAKEFLAGS CFLAGS
    CMAKE_EXPORT_COMPILE_COMMANDS=1 sh -e build_with_cmake.sh >log 2>&1 || fail "$(cat log)"
    build/game
    is_optimised collide.c || fail "a Debug build left collide.c unoptimised"
    ! is_optimised game.c || fail "a Debug build optimised game.c"
}

"build_with_$1"
echo "the recipe's project was built with $1, and ran"

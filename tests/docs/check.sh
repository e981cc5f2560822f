#!/bin/sh
# Compiles each code block of the README, the recipes and the header's manual, and runs those that
# have a main. The other recipes are linked with the tests in this folder, which try them.
# Usage, from the top folder: check.sh SCRATCH_FOLDER. It reads CC, CXX, FLAGS and LIBS.
set -eu
out=$1
rm -rf "$out"
mkdir -p "$out"

# A listener seldom uses all its parameters, and (void) casts would only clutter the docs.
# Each program compiles the whole library, which is far quicker unoptimised.
flags="$FLAGS -O0 -Werror -Wno-unused-parameter -I."

compile() {
    case $1 in
    *.cpp) $CXX -std=c++11 $flags "$@" ;;
    *) $CC -std=c99 $flags "$@" ;;
    esac
}

# The options that put the earlier blocks of its page before a program that asks for them.
recipes_above() {
    grep -q '^/\* Goes after the recipes above' "$1" || return 0
    echo -include collide.h
    for earlier in "${1%-*}"-*.c; do
        [ "$earlier" != "$1" ] || break
        echo -include "$earlier"
    done
}

# C99 cannot repeat a struct, so a recipe is linked with the copy in recipes.h, which must match.
check_types() {
    for type in $(sed -n 's/^typedef struct \([a-z_]*\) {$/\1/p' "$1"); do
        lines="/^typedef struct $type {/,/^}/p"
        [ "$(sed -n "$lines" "$1")" = "$(sed -n "$lines" tests/docs/recipes.h)" ] || {
            echo "$1: $type differs from its copy in tests/docs/recipes.h" >&2
            exit 1
        }
    done
}

awk -f tests/docs/links.awk examples/recipes.md examples/recipes/*.md

awk -v prefix="$out/readme" -f tests/docs/extract.awk README.md
awk -v prefix="$out/manual" -f tests/docs/extract.awk collide.h
for page in examples/recipes/*.md; do
    name=$(basename "$page" .md)
    # That page's blocks are the files of a project, which building.sh tries.
    [ "$name" = building ] || awk -v prefix="$out/recipe-$name" -f tests/docs/extract.awk "$page"
done

programs=0
fragments=0
for block in "$out"/*.c*; do
    if grep -q '^int main(' "$block"; then
        compile "$block" $(recipes_above "$block") $LIBS -o "${block%.*}"
        "${block%.*}" >"$block.out" 2>"$block.err" && [ ! -s "$block.err" ] || {
            echo "$block failed, or made a call that was refused:" >&2
            cat "$block.err" >&2
            exit 1
        }
        programs=$((programs + 1))
    else
        # First as a reader would paste it; then against the declarations that the tests call.
        compile "$block" -Itests/docs/stand_ins -include collide.h -fsyntax-only
        check_types "$block"
        sed '/^typedef struct/,/^}/s/.*//' "$block" >"$block.bare"
        compile -x c "$block.bare" -Itests/docs/stand_ins -include tests/docs/recipes.h -c \
            -o "$block.o"
        fragments=$((fragments + 1))
    fi
done
echo "$programs programs ran, and $fragments fragments compiled"

suites=
for file in tests/docs/*_test.c; do
    suites="$suites SUITE($(basename "$file" _test.c))"
done
compile tests/support/main.c "-DSUITES=$suites" tests/support/implementation.c \
    tests/docs/*_test.c "$out"/recipe-*.o $LIBS -o "$out/run-tests"
"$out/run-tests"

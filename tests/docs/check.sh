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

awk -v prefix="$out/readme" -f tests/docs/extract.awk README.md
awk -v prefix="$out/recipe" -f tests/docs/extract.awk examples/recipes.md
awk -v prefix="$out/manual" -f tests/docs/extract.awk collide.h

programs=0
fragments=0
for block in "$out"/*.c*; do
    if grep -q '^int main(' "$block"; then
        compile "$block" $LIBS -o "${block%.*}"
        "${block%.*}" >"$block.out" 2>"$block.err" && [ ! -s "$block.err" ] || {
            echo "$block failed, or made a call that was refused:" >&2
            cat "$block.err" >&2
            exit 1
        }
        programs=$((programs + 1))
    else
        # First as a reader would paste it; then against the declarations that the tests call.
        compile "$block" -Itests/docs/stand_ins -include collide.h -fsyntax-only
        compile "$block" -Itests/docs/stand_ins -include tests/docs/recipes.h -c -o "$block.o"
        fragments=$((fragments + 1))
    fi
done
echo "$programs programs ran, and $fragments fragments compiled"

compile tests/support/main.c '-DSUITES=SUITE(recipes) SUITE(moving_recipes) SUITE(level_recipes)' \
    tests/support/implementation.c tests/docs/*_test.c "$out"/recipe-*.o $LIBS -o "$out/run-tests"
"$out/run-tests"

#!/bin/sh
# Checks that the header changes nothing about how the code after it is compiled.
# Usage: own_code.sh FOLDER
set -eu
out=$1
mkdir -p "$out"
failed=0

fail() {
    echo "$1" >&2
    failed=1
}

# own_functions FILE COMMAND...: writes the code of the functions named own_..., without the numbers
# of labels and attributes. clang's is its IR, where contraction shows even for wasm, which cannot
# fuse.
own_functions() {
    listing=$out/$1
    shift
    case $1 in clang) form=-emit-llvm ;; *) form= ;; esac
    "$@" -O2 -I. -S $form -o "$listing.s" || return
    sed -n '/^own_.*:/,/\.size/p; /^define.*@own_/,/^}/p' "$listing.s" |
        sed -E 's/(\.L[A-Z]*|[#!])[0-9]+/\1/g' >"$listing"
    grep -q own_ "$listing"
}

# compare COMMAND...: a build that the header stops with its own #error has nothing to compare.
compare() {
    echo "own code: $*"
    own_functions alone "$@" tests/compile/own_code.c
    if own_functions after "$@" -DWITH_HEADER tests/compile/own_code.c 2>"$out/errors"; then
        cmp -s "$out/alone" "$out/after" && return
        diff "$out/alone" "$out/after" | head -n 8
        fail "the header changes the user's code under $*"
    elif ! grep -q 'error: "collide\.h: ' "$out/errors"; then
        fail "$(cat "$out/errors")"
    fi
}

bare='-ffreestanding -DCOLLIDE_NO_LIBC'
for compiler in 'gcc -mfma' aarch64-linux-gnu-gcc 'clang -mfma' \
    "clang --target=aarch64-linux-gnu $bare" "clang --target=wasm32 $bare"; do
    compare $compiler
    grep -qE 'fmadd|fmuladd' "$out/after" || fail "the user's code is not contracted by $compiler"
    compare $compiler -ffp-contract=off
    compare $compiler -ffp-contract=fast
    compare $compiler -ffast-math
done

for compiler in gcc clang; do
    echo "own code: $compiler, cld_xy"
    own_functions vectors $compiler tests/compile/own_vectors.c
    ! grep cld_xy "$out/vectors" || fail "$compiler does not inline cld_xy"
done
exit $failed

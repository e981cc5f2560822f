#!/usr/bin/env bash
# Prints what the header costs a project beside its budget, and fails if a size is over.
# Lines and times are only shown: the header is over its lines, and times depend on the machine.
# Usage: budget.sh FOLDER
set -euo pipefail
export LC_ALL=C
out=$1
mkdir -p "$out/1.0.0"

most_lines=12500
most_kb=230
most_kb_with_no_world=150
most_time_ratio=1.15
release_commit=b8fcfd5
runs=${RUNS:-1}
over=0

# judge TITLE VALUE BUDGET
judge() {
    local verdict=
    if awk "BEGIN { exit !($2 > $3) }"; then
        verdict=' OVER'
        over=1
    fi
    printf '%8s  %s (budget %s)%s\n' "$2" "$1" "$3" "$verdict"
}

# build COMMAND...: leaves the object's code and constants in kb, and the least processor time of
# the runs in seconds.
build() {
    local TIMEFORMAT='%U %S' run
    : >"$out/times"
    for ((run = 0; run < runs; run++)); do
        { time "$@" -O2 -DNDEBUG -c -o "$out/budget.o" 2>&3; } 3>&2 2>>"$out/times"
    done
    seconds=$(awk 'NR == 1 || $1 + $2 < least { least = $1 + $2 } END { print least }' "$out/times")
    kb=$(llvm-size "$out/budget.o" | awk 'NR == 2 { print ($1 + $2) / 1000 }')
}

# compare_time COMPILER: with the build just made.
compare_time() {
    local today=$seconds ratio
    if ! git show "$release_commit:collide.h" >"$out/1.0.0/collide.h" 2>/dev/null; then
        echo "          $1's compile time is not compared: 1.0.0 is not in the git history here"
        return
    fi
    build "$1" -I"$out/1.0.0" tests/compile/library.c
    ratio=$(awk "BEGIN { print $today / $seconds }")
    printf "%8.2f  times 1.0.0's compile time, %s: %.1f s to %.1f s (budget %s)\n" \
        "$ratio" "$1" "$today" "$seconds" "$most_time_ratio"
}

echo 'At -O2 -DNDEBUG:'
(judge lines "$(wc -l <collide.h)" $most_lines)
for compiler in gcc clang; do
    build $compiler -I. tests/compile/library.c
    judge "KB, $compiler" "$kb" $most_kb
    compare_time $compiler
    build $compiler -I. -DCOLLIDE_NO_WORLD tests/compile/library.c
    judge "KB with no world, $compiler" "$kb" $most_kb_with_no_world
    build $compiler -I. tests/compile/small_game.c
    printf '%8s  KB and %.2f s for rects, tile ranges and pairs with COLLIDE_STATIC, %s\n' \
        "$kb" "$seconds" $compiler
done
exit $over

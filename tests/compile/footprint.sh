#!/usr/bin/env bash
# Prints what the header costs a project: lines, code, compile time and stack. It fails if a call
# on convex shapes takes too much stack. Usage: footprint.sh FOLDER
set -euo pipefail
export LC_ALL=C
out=$1
mkdir -p "$out"

most_convex_stack=6000
bare='-ffreestanding -nostdlib -DCOLLIDE_NO_LIBC'
cortex_m4="arm-none-eabi-gcc -mthumb -mcpu=cortex-m4 -Os $bare"
library=tests/compile/library.c
probe='-I. tests/compile/stack.c tests/determinism/backdrop.c tests/determinism/arena.c'

# measure NAME COMMAND...: builds NAME.o, and prints its size and the processor time that it took.
measure() {
    local name=$1 TIMEFORMAT='%U %S' bytes
    shift
    { time "$@" -DNDEBUG -I. -c -o "$out/$name.o" 2>&3; } 3>&2 2>"$out/time"
    bytes=$(llvm-size "$out/$name.o" | awk 'NR == 2 { print $1 + $2 }')
    printf '%7d %5.1f s  %s\n' "$bytes" "$(awk '{ print $1 + $2 }' "$out/time")" "$name"
}

echo "Lines: $(wc -l <collide.h)"
echo 'Bytes of code and constants, and compile time:'
for compiler in gcc clang; do
    measure $compiler-O2 $compiler -O2 $library
    measure $compiler-O2-no-world $compiler -O2 -DCOLLIDE_NO_WORLD $library
    measure $compiler-O2-small-game $compiler -O2 tests/compile/small_game.c
done
measure gcc-Os gcc -Os $library
measure cortex-m4 $cortex_m4 $library
clang --target=wasm32 -Os -mbulk-memory $bare -DNDEBUG -I. $library \
    -Wl,--no-entry,--export-all,--strip-all -o "$out/library.wasm"
printf '%7d          wasm32\n' "$(wc -c <"$out/library.wasm")"

echo 'Bytes of stack on cortex-m4:'
$cortex_m4 $probe tests/compile/thumb_start.s "$out/cortex-m4.o" -lgcc -o "$out/stack-cortex-m4"
qemu-arm -cpu max "$out/stack-cortex-m4"

for compiler in gcc clang; do
    echo "Bytes of stack on x86-64, $compiler -O2:"
    # Binding symbols on first use would take stack too.
    gcc -O2 $probe "$out/$compiler-O2.o" -lm -Wl,-z,now -o "$out/stack-$compiler"
    "$out/stack-$compiler" | tee "$out/stack-$compiler.txt"
done

awk -v most=$most_convex_stack '/convex/ && $1 >= most { print "too much stack:" $0; over = 1 }
    END { exit over }' "$out/stack-gcc.txt"

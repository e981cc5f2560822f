#!/bin/sh
# Prints the library's code size and stack use, in bytes. Usage: footprint.sh FOLDER
set -eu
out=$1
mkdir -p "$out"

bare='-ffreestanding -nostdlib -DCOLLIDE_NO_LIBC'
cortex_m4="arm-none-eabi-gcc -mthumb -mcpu=cortex-m4 -Os $bare"
probe='-I. tests/compile/stack.c tests/determinism/backdrop.c tests/determinism/arena.c'

# code_size NAME COMMAND...
code_size() {
    name=$1
    shift
    "$@" -DNDEBUG -I. -c tests/compile/library.c -o "$out/$name.o"
    llvm-size "$out/$name.o" | awk -v name="$name" 'NR == 2 { printf "%6d %s\n", $1 + $2, name }'
}

echo 'Code and constants:'
code_size cortex-m4 $cortex_m4
code_size x86-64-Os gcc -Os
code_size x86-64-O2 gcc -O2
clang --target=wasm32 -Os -mbulk-memory $bare -DNDEBUG -I. tests/compile/library.c \
    -Wl,--no-entry,--export-all,--strip-all -o "$out/library.wasm"
printf '%6d wasm32\n' "$(wc -c <"$out/library.wasm")"

echo 'Stack on cortex-m4:'
$cortex_m4 $probe tests/compile/thumb_start.s "$out/cortex-m4.o" -lgcc -o "$out/stack-cortex-m4"
qemu-arm -cpu max "$out/stack-cortex-m4"

# Binding symbols on first use would take stack too.
echo 'Stack on x86-64-O2:'
gcc -O2 $probe "$out/x86-64-O2.o" -lm -Wl,-z,now -o "$out/stack-x86-64"
"$out/stack-x86-64"

#!/bin/sh
# Compiles the header in each way that users do, with warnings as errors, and checks what the
# objects export, keep and need. Usage: check.sh FOLDER
set -eu
out=$1
object=$out/library.o
mkdir -p "$out"

warnings='-Wall -Wextra -Wshadow -Wconversion -Wsign-conversion -pedantic -Werror -Wcast-qual
    -Wcast-align -Wundef -Wvla -Wwrite-strings -Wpointer-arith -Wmissing-declarations'
c99="-std=c99 $warnings -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition"
cxx11="-x c++ -std=c++11 $warnings"
bare='-ffreestanding -nostdinc -DCOLLIDE_NO_LIBC'
cortex_m0='arm-none-eabi-gcc -mthumb -mcpu=cortex-m0'
cortex_m7='arm-none-eabi-gcc -mthumb -mcpu=cortex-m7 -mfloat-abi=hard -mfpu=fpv5-d16'

# compile TITLE COMMAND...
compile() {
    echo "compile: $1"
    shift
    "$@" -I. -c tests/compile/library.c -o "$object"
}

# forbid FAULT PATTERN ALLOWED: of the last object's symbols, those that match PATTERN all match
# ALLOWED. A symbol's line is its name, then its type as nm gives it.
forbid() {
    llvm-nm --portability "$object" >"$out/symbols"
    if grep -E "$2" "$out/symbols" | grep -vE "${3:-^$}"; then
        echo "the library $1" >&2
        exit 1
    fi
}

# With only the compiler's own headers in reach, and only its own runtime to call.
compile_bare() {
    title=$1
    shift
    compile "$title" "$@" $c99 $bare -isystem "$("$@" -print-file-name=include)"
    forbid 'needs a C library' ' U' '^(mem(cpy|set|move) |__)'
}

compile 'gcc, C99' gcc $c99 -O2
forbid 'exports a private name' ' [A-TV-Z] ' '^cld_[a-z]'
# gcc turns a realloc of NULL into malloc.
forbid 'calls more of the C library than it says' ' U' \
    '^(mem(cpy|set|move)|realloc|malloc|free|sqrtf?|fprintf|stderr|_GLOBAL_OFFSET_TABLE_) '
compile 'gcc, C99, -O3, NDEBUG' gcc $c99 -O3 -DNDEBUG
compile 'gcc, C99, no global state' gcc $c99 -fno-pie
forbid 'has global state' ' [bBdDC] '
compile 'clang, C99' clang $c99 -Wcomma -Wunreachable-code
compile 'g++, C++11' g++ $cxx11 -O2
forbid 'exports a mangled name' ' T ' '^cld_[a-z]'
compile 'clang++, C++11' clang++ $cxx11
compile 'g++, C++20' g++ $cxx11 -std=c++20
compile 'tcc' tcc -Wall -Werror

for compiler in "gcc $c99" "clang $c99" "g++ $cxx11" "clang++ $cxx11"; do
    compile "${compiler%% *}, COLLIDE_STATIC" $compiler -DCOLLIDE_STATIC
    forbid 'exports a name though it is static' ' [A-TV-Z] '
    compile "${compiler%% *}, COLLIDE_NO_SIMD" $compiler -DCOLLIDE_NO_SIMD
done
for compiler in g++ clang++; do
    echo "compile: $compiler, -Wold-style-cast"
    casts="$compiler $cxx11 -Wold-style-cast -I. -fsyntax-only tests/compile/casts.c"
    $casts
    if ! $casts -DWITH_OWN_CAST 2>&1 | grep -q 'casts.c.*old-style-cast'; then
        echo "the library silences the user's own warnings" >&2
        exit 1
    fi
done

compile 'clang++, COLLIDE_NO_WORLD' clang++ $cxx11 -DCOLLIDE_NO_WORLD
compile 'gcc, COLLIDE_NO_WORLD and COLLIDE_STATIC' gcc $c99 -DCOLLIDE_NO_WORLD -DCOLLIDE_STATIC
compile 'gcc, COLLIDE_NO_WORLD' gcc $c99 -DCOLLIDE_NO_WORLD
# It exports the functions that neither take nor make a world, all of them and no others.
llvm-nm --portability "$object" | awk '$2 == "T" { print $1 }' | sort >"$out/exported"
grep '^CLD_API' collide.h | grep -v cld_world | sed 's/(.*//; s/.*[ *]//' | sort -u |
    diff - "$out/exported"

compile "the user's CLD_API" gcc $c99 '-DCLD_API=__attribute__((weak))'
forbid 'has a function without CLD_API' ' T '
compile 'a COLLIDE_REPORT that does nothing' gcc $c99 '-DCOLLIDE_REPORT(status, message)='

compile 'aarch64 with NEON' aarch64-linux-gnu-gcc $c99
compile '32-bit x86 with the x87' i686-linux-gnu-gcc $c99
compile_bare 'wasm32, COLLIDE_NO_LIBC' clang --target=wasm32 -O2
compile_bare 'x86-64, COLLIDE_NO_LIBC' gcc -fno-pie
compile_bare 'Cortex-M0, COLLIDE_NO_LIBC' $cortex_m0 -Os
compile_bare 'Cortex-M7, COLLIDE_NO_LIBC and COLLIDE_SQRT' $cortex_m7 -Os -fno-math-errno \
    -DCOLLIDE_SQRT=__builtin_sqrt

# Some targets ignore some float pragmas, and say so.
for target in wasm32 armv7a-linux-gnueabihf aarch64-linux-gnu; do
    compile_bare "clang, $target" clang --target=$target
    echo "compile: clang, $target, -ffast-math"
    sh tests/compile/stop_or_build.sh "$object" clang --target=$target $c99 -ffreestanding \
        -DCOLLIDE_NO_LIBC -ffast-math
done

# With no Windows SDK in reach, these have no C library.
for cpu in x86_64 i686 aarch64 arm64ec; do
    msvc="clang --target=$cpu-pc-windows-msvc"
    # Debian's clang defaults to the x87 there, which the header stops.
    [ $cpu != i686 ] || msvc="$msvc -msse2 -mfpmath=sse"
    if [ $cpu = arm64ec ] && ! $msvc -dM -E -x c /dev/null | grep -q _M_ARM64EC; then
        echo "compile: $msvc is skipped, since this clang lacks it"
        continue
    fi
    compile "$msvc, C99" $msvc $c99 -ffreestanding -DCOLLIDE_NO_LIBC
    compile "$msvc, C++14" $msvc $cxx11 -std=c++14 -ffreestanding -DCOLLIDE_NO_LIBC
done

# ARM64EC says that it is x64 too, but refuses x64's intrinsics.
compile 'ARM64 with the macros of ARM64EC' clang --target=aarch64-pc-windows-msvc $c99 \
    -ffreestanding -DCOLLIDE_NO_LIBC -U_M_ARM64 -D_M_ARM64EC -D_M_X64=100

# msvc_gets CPU WORD...: MSVC itself is not here, so this reads the code that its macros select.
msvc_gets() {
    echo "compile: MSVC's macros for $1"
    clang -E -undef -ffreestanding -I"$out/msvc" -I. -DCOLLIDE_NO_LIBC -D_MSC_VER=1930 -D_WIN64 \
        -D"$1" tests/compile/library.c -o "$out/msvc.i"
    shift
    for word; do
        grep -q "$word" "$out/msvc.i" || { echo "the library does not use $word" >&2; exit 1; }
    done
}
mkdir -p "$out/msvc"
(cd "$out/msvc" && touch intrin.h emmintrin.h arm_neon.h arm64_neon.h)
msvc_gets _M_X64 _mm_loadu_ps __forceinline _BitScanForward
msvc_gets _M_ARM64 vld1q_f32 __forceinline _BitScanForward

compile 'MinGW, after windows.h' x86_64-w64-mingw32-gcc $c99 -include windows.h
compile "after X11's and SDL's headers and signal.h" gcc $c99 -D_XOPEN_SOURCE=700 \
    -include X11/Xlib.h -include X11/Xutil.h -include SDL2/SDL.h -include signal.h
compile "after other macros" gcc $c99 -include tests/compile/rival_macros.h

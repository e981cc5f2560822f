# `make determinism` plays the scripted game in each build below and compares with hash.txt.
# `make record-hash` rewrites that file, after a change that is meant to alter results.

DETERMINISM = $(BUILD)/determinism
MODES = $(BUILD)/float-modes
SCRIPT_HEADERS = $(wildcard tests/determinism/*.h)
SCRIPT_HOSTED = -I. $(SCRIPT) tests/determinism/hosted.c
SCRIPT_BARE = -I. $(SCRIPT) $(addprefix tests/determinism/,bare.c arena.c) $(BARE) -nostdlib
BARE = -ffreestanding -DCOLLIDE_NO_LIBC
FMA = -O3 -mfma -mavx2

# Each build: a command that takes the library's source and -o, and what runs its product.
# A strict -std=c99 would stop gcc from fusing, and so hide what these look for. Link-time
# optimisation lets the library be inlined into code that is free to fuse.
HASH_BUILDS = gcc-O0 gcc-fma gcc-fma-lto gcc-scalar clang clang-fma-lto c++ tcc aarch64 \
    clang-aarch64 i686 wasm32 no-world $(LOOSE_BUILDS)
build.gcc-O0 = gcc -std=gnu99 -O0 $(SCRIPT_HOSTED) $(1) -lm
build.gcc-fma = gcc -std=gnu99 $(FMA) $(SCRIPT_HOSTED) $(1) -lm
build.gcc-fma-lto = $(build.gcc-fma) -flto -flto-partition=one
build.gcc-scalar = gcc -std=gnu99 -O2 -DCOLLIDE_NO_SIMD $(SCRIPT_HOSTED) $(1) -lm
build.clang = clang -O2 $(SCRIPT_HOSTED) $(1) -lm
build.clang-fma-lto = clang $(FMA) -flto -fuse-ld=lld $(SCRIPT_HOSTED) $(1) -lm
build.c++ = gcc $(FMA) $(SCRIPT_HOSTED) -x c++ $(1) -lstdc++ -lm
build.tcc = tcc $(SCRIPT_HOSTED) $(1) -lm
build.aarch64 = aarch64-linux-gnu-gcc -O3 -static $(SCRIPT_HOSTED) $(1) -lm
build.clang-aarch64 = clang --target=aarch64-linux-gnu -O2 -static $(SCRIPT_HOSTED) $(1) -lm
build.i686 = i686-linux-gnu-gcc -O2 -msse2 -mfpmath=sse -static $(SCRIPT_HOSTED) $(1) -lm
build.wasm32 = clang --target=wasm32 -O2 -mbulk-memory $(SCRIPT_BARE) $(1) \
    -Wl,--no-entry,--export=bare_hash,--stack-first
# The linker takes each function from the first object that has it: only the world's come second.
build.no-world = gcc -I. -DCOLLIDE_NO_WORLD -c $(1) -o $@.o && \
    gcc $(SCRIPT_HOSTED) $@.o $(1) -Wl,--allow-multiple-definition -lm
run.aarch64 = qemu-aarch64
run.clang-aarch64 = qemu-aarch64
run.i686 = qemu-i386
run.wasm32 = node tests/determinism/wasm.js
run.gcc-fma = $(RUN_FMA)
run.gcc-fma-lto = $(RUN_FMA)
run.clang-fma-lto = $(RUN_FMA)
run.c++ = $(RUN_FMA)
RUN_FMA = $(shell grep -qw avx2 /proc/cpuinfo || echo qemu-x86_64 -cpu max)

# Flags under which clang does not round each operation as it is written. The header must overcome
# them, or stop and name the flags that do. Only the library gets them: the script is built plainly.
LOOSE_BUILDS = aarch64-fast-math aarch64-model-fast wasm32-fast-math fma-model-fast clang-x87
loosely = sh tests/compile/stop_or_build.sh $@.o clang -O2 $(2) && $(call build.$(1),$@.o)
build.aarch64-fast-math = $(call loosely,clang-aarch64,--target=aarch64-linux-gnu -ffast-math)
build.aarch64-model-fast = $(call loosely,clang-aarch64,--target=aarch64-linux-gnu -ffp-model=fast)
build.wasm32-fast-math = $(call loosely,wasm32,--target=wasm32 -mbulk-memory $(BARE) -ffast-math)
build.fma-model-fast = $(call loosely,clang,$(FMA) -ffp-model=fast)
build.clang-x87 = $(call loosely,i686,--target=i686-linux-gnu -march=i686)
run.aarch64-fast-math = $(run.aarch64)
run.aarch64-model-fast = $(run.aarch64)
run.wasm32-fast-math = $(run.wasm32)
run.fma-model-fast = $(RUN_FMA)
run.clang-x87 = $(run.i686)

.PHONY: determinism record-hash unfused fast-math threads $(HASH_BUILDS:%=hash-%)
determinism: $(HASH_BUILDS:%=hash-%) unfused

$(HASH_BUILDS:%=hash-%): hash-%: $(DETERMINISM)/%
	@hash=$$($(run.$*) $<) && echo "$$hash $*" && [ $$hash = $$(cat tests/determinism/hash.txt) ] \
	    || { echo "$* does not give the hash in tests/determinism/hash.txt" >&2; exit 1; }

record-hash: $(DETERMINISM)/gcc-O0
	$< >$<.txt
	cp $<.txt tests/determinism/hash.txt

$(HASH_BUILDS:%=$(DETERMINISM)/%): $(DETERMINISM)/%: tests/compile/library.c collide.h \
    $(SCRIPT_HEADERS) $(wildcard tests/determinism/*.c)
	@mkdir -p $(@D)
	@$(call build.$*,$<) -o $@

# The hash shows only what the game reaches; this covers every line.
unfused: $(addprefix $(DETERMINISM)/,gcc-fma gcc-fma-lto clang-fma-lto c++)
	@objdump -d $^ >$(DETERMINISM)/fma.s
	@! grep -E '\svfn?m(add|sub)' $(DETERMINISM)/fma.s
	@echo "no fused instruction in $(^F)"

fast-math: $(DETERMINISM)/fast-math-gcc $(DETERMINISM)/fast-math-clang
	@set -e; for program in $^; do echo $$program; timeout 120 $$program; done

# The library's object is that of the float mode with the same flags.
$(DETERMINISM)/fast-math-%: tests/determinism/fast_math.c tests/support/main.c \
    $(addprefix tests/fuzz/,calls.c crowds.c riding.c geometry.c input.c) $(SCRIPT) \
    $(MODES)/%-fast-math.o $(SCRIPT_HEADERS) $(wildcard tests/fuzz/*.h)
	@mkdir -p $(@D)
	@$* -O2 -ffast-math -I. '-DSUITES=SUITE(fast_math)' $(filter %.c %.o,$^) -lm -o $@

# `make float-modes` runs the whole suite, built as usual, on the library built in each of these
# ways. It needs an x86-64 machine.
FLOAT_MODES = gcc-fast-math clang-fast-math clang-model-fast x87 flushed
mode.gcc-fast-math = gcc -ffast-math
mode.clang-fast-math = clang -ffast-math
mode.clang-model-fast = clang -ffp-model=fast
# A strict -std=c99 would make gcc round at each assignment, which games' builds do not.
mode.x87 = gcc -std=gnu99 -mfpmath=387
mode.flushed = gcc

.PHONY: float-modes $(FLOAT_MODES:%=mode-%)
float-modes: $(FLOAT_MODES:%=mode-%)

$(FLOAT_MODES:%=mode-%): mode-%: $(MODES)/%
	@echo 'float mode: $*' && $< 1 $(ONLY)

$(FLOAT_MODES:%=$(MODES)/%.o): $(MODES)/%.o: tests/support/implementation.c collide.h \
    $(wildcard tests/support/*.h)
	@mkdir -p $(@D)
	@$(mode.$*) -O2 $(WARNINGS) -Werror -I. -Itests/support -c $< -o $@

$(MODES)/harness.o: tests/support/main.c $(TEST_HEADERS) $(BUILD)/suites.txt
	@mkdir -p $(@D)
	@$(CC) $(TEST_FLAGS) $(SUITE_LIST) -Dtest_run=harness_run -c $< -o $@

$(MODES)/flushed: MODE_FLAGS = -DFLUSH_DENORMALS
$(MODES)/x87: MODE_FLAGS = -DX87
$(FLOAT_MODES:%=$(MODES)/%): %: %.o tests/determinism/float_modes.c $(MODES)/harness.o \
    $(SUITE_OBJECTS)
	@$(CC) $(TEST_FLAGS) $(MODE_FLAGS) $^ $(LDFLAGS) $(LDLIBS) -o $@

threads: $(DETERMINISM)/threads
	@$<

$(DETERMINISM)/threads: tests/determinism/threads.c tests/compile/library.c collide.h \
    $(SCRIPT) $(SCRIPT_HEADERS)
	@mkdir -p $(@D)
	@clang -O1 -g -fsanitize=thread -pthread '-DCOLLIDE_REPORT(status, message)=' \
	    -I. $(filter %.c,$^) -lm -o $@

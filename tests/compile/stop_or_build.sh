#!/bin/sh
# Compiles the library. Where the header stops that with an #error, its message must end in "with"
# and the flags to use, and the library must compile once those are added.
# Usage: stop_or_build.sh OBJECT COMMAND...
set -eu
object=$1
shift
set -- "$@" -I. -c tests/compile/library.c -o "$object"

"$@" 2>"$object.log" && exit
flags=$(sed -n 's/.*error: "collide\.h: .* with \(-[^"]*\)"$/\1/p' "$object.log")
[ -n "$flags" ] || { cat "$object.log" >&2; exit 1; }
echo "$(basename "$object" .o) stops, and asks for $flags"
# clang's driver warns when one float flag overrides another.
"$@" $flags -Wno-unknown-warning-option -Wno-overriding-t-option -Wno-overriding-option

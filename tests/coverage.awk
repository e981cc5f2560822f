# Reads gcov's listing, and fails if under `least` percent of collide.h's lines ran.
$3 == "Source" && $2 == 0 { in_header = $4 ~ /(^|\/)collide\.h$/ }
in_header && $1 ~ /#####/ { missed++ }
in_header && $1 ~ /[0-9]/ { ran++ }
END {
    percent = ran ? 100 * ran / (ran + missed) : 0
    printf "collide.h: %d of %d lines ran, %.1f%% (see %s)\n", ran, ran + missed, percent, FILENAME
    exit percent < least
}

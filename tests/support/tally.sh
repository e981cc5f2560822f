#!/bin/sh
# Adds up what the suites printed. Fails if one failed or crashed, or if no test ran.
# Usage: tally.sh RESULT...
set -eu
passed=$(($(sed -n 's/^[a-z0-9_]*: \([0-9]*\) passed, [0-9]* failed$/\1 +/p' "$@") 0))
failed=$(($(sed -n 's/^[a-z0-9_]*: [0-9]* passed, \([0-9]*\) failed$/\1 +/p' "$@") 0))
failed_suites=$(sed -n 's/: FAILED$//p' "$@")

echo "$passed passed, $failed failed"
[ -z "$failed_suites" ] || { echo 'suites that failed:' $failed_suites; exit 1; }
[ "$passed" -gt 0 ]

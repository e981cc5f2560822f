#!/bin/sh
# Checks what the examples print with no terminal.
# Usage, from the top folder: runs.sh FOLDER_OF_BUILT_EXAMPLES
set -u
built=$1
log=$built/run.log
passed=0
failed=0

check() {
    if "$1"; then
        passed=$((passed + 1))
    else
        echo "$0: $1 failed"
        failed=$((failed + 1))
    fi
}

# Succeeds if the example does, and the library refuses none of its calls.
run() {
    example=$1
    shift
    "$built/$example" "$@" </dev/null >"$log" 2>"$log.err" && [ ! -s "$log.err" ]
}

# Succeeds if lines of the log match these patterns, in this order.
says() {
    printf '%s\n' "$@" | awk '
        NR == FNR { wanted[count++] = $0; next }
        found < count && $0 ~ wanted[found + 0] { found++ }
        END { if (found < count) print "missing: " wanted[found + 0]; exit found < count }' - "$log"
}

the_smallest_program_enters_and_leaves() {
    run smallest && says 'enter at x = 40' 'leave at x = 70'
}

the_hero_with_no_world_passes_both_things_and_stops_flush() {
    run no_world && says 'pushed out to .4, 34' 'enters gem' 'leaves gem' 'enters door' \
        'leaves door' 'wall at .132, 34'
}

the_recorded_platformer_run_meets_everything_in_the_level() {
    run platformer && says 'ENTER player coin' 'LEAVE player coin' 'bumped a block' \
        'stomped' 'ENTER feet enemy' 'LEAVE feet enemy' 'ENTER player water' \
        'stayed in the water for [1-9]' 'LEAVE player water' '@' 'coins: 10' &&
        ! grep -E 'hurt|fell|crushed|buried' "$log" &&
        [ "$(grep -c ENTER "$log")" -eq "$(grep -c LEAVE "$log")" ]
}

a_load_brings_back_the_coin_the_block_and_the_score() {
    run platformer && says 'saved .coins: 1.$' 'ENTER player coin' 'bumped a block' \
        'loaded .coins: 1.$' 'ENTER player coin' 'bumped a block' 'coins: 4'
}

the_platformer_plays_a_level_from_a_file() {
    printf '0,0,0,0,0,1,\r\n1,1,1,1,1,1\r\n' >"$built/level.csv"
    run platformer "$built/level.csv" && says 'ENTER player coin' 'coins: 1'
}

the_platformer_names_the_file_and_line_that_it_cannot_read() {
    printf '0,0\n1,wall\n' >"$built/level.csv"
    ! run platformer "$built/level.csv" && grep -q 'level.csv: line 2: .*wall' "$log.err" &&
        ! run platformer "$built/missing.csv" && grep -q 'missing.csv: ' "$log.err"
}

the_platformer_says_when_a_level_has_no_floor() {
    for grid in '0,0\n0,0' '1,1\n1,1' '1,1\n0,0' '0,0\n2,2' '0,1,0'; do
        printf '%b\n' "$grid" >"$built/level.csv"
        ! run platformer "$built/level.csv" &&
            grep -q 'level.csv: no floor for the player' "$log.err" || return 1
    done
}

the_platformer_stands_on_a_flipped_tile_0() {
    flipped=-2147483648
    printf '0,0,0,0,0,1\n%s\n' "$flipped,$flipped,$flipped,$flipped,$flipped,1" >"$built/level.csv"
    run platformer "$built/level.csv" && says 'ENTER player coin' 'coins: 1'
}

the_bullet_game_fills_the_sky_downs_the_boss_and_frees_every_entity() {
    run bullets && says 'bullets: 10000 ' 'boss hit at' 'boss is down' 'grazes: [1-9]' \
        '^frame [0-9]*: 0 entities'
}

the_top_down_player_is_seen_and_digs_to_the_gem() {
    run top_down && says 'guard sees you' 'dug at' 'took the gem'
}

# The 30 rats start on one spot, which covers two dots at most.
the_top_down_rats_spread_out() {
    run top_down && [ "$(sed -n '/^#/p; /dig to the gem/q' "$log" | tr -cd r | wc -c)" -ge 30 ]
}

the_picture_in_the_readme_is_what_the_example_draws() {
    run shape_sheet && cmp "$log" examples/shapes.svg
}

check the_smallest_program_enters_and_leaves
check the_hero_with_no_world_passes_both_things_and_stops_flush
check the_recorded_platformer_run_meets_everything_in_the_level
check a_load_brings_back_the_coin_the_block_and_the_score
check the_platformer_plays_a_level_from_a_file
check the_platformer_names_the_file_and_line_that_it_cannot_read
check the_platformer_says_when_a_level_has_no_floor
check the_platformer_stands_on_a_flipped_tile_0
check the_bullet_game_fills_the_sky_downs_the_boss_and_frees_every_entity
check the_top_down_player_is_seen_and_digs_to_the_gem
check the_top_down_rats_spread_out
check the_picture_in_the_readme_is_what_the_example_draws
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]

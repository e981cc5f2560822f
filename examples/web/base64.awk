# Turns the decimal bytes that od prints into base64, for which POSIX has no common command.
function digit(value) {
    return substr("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
                  int(value) % 64 + 1, 1)
}

function digits(group) {
    return digit(group / 262144) digit(group / 4096) digit(group / 64) digit(group)
}

{
    for (i = 1; i <= NF; i++) {
        group = group * 256 + $i
        if (++held == 3) {
            printf "%s", digits(group)
            group = held = 0
        }
    }
}

END {
    if (held == 1)
        printf "%s==", substr(digits(group * 65536), 1, 2)
    if (held == 2)
        printf "%s=", substr(digits(group * 256), 1, 3)
    print ""
}

# Writes each ```c or ```cpp block of a Markdown file, or of a comment in a header, to a file of
# its own: PREFIX-LINE.c or .cpp. A #line directive makes errors point at the original.
# Usage: awk -v prefix=PREFIX -f extract.awk FILE

!out && match($0, /^[ *]*```(c|cpp)$/) {
    margin = index($0, "`") - 1
    out = sprintf("%s-%05d.%s", prefix, FNR, substr($0, margin + 4))
    printf "#line %d \"%s\"\n", FNR + 1, FILENAME > out
    blocks++
    next
}

out && /^[ *]*```$/ {
    close(out)
    out = ""
}

out {
    print substr($0, margin + 1) > out
}

END {
    if (out || !blocks) {
        print FILENAME ": " (out ? "a code block is not closed" : "no code blocks") | "cat >&2"
        exit 1
    }
}

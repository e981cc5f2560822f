# Writes each code block of a Markdown file to the file that its first line names, in a comment.
# Usage: awk -v folder=FOLDER -f named_files.awk FILE

/^```/ {
    inside = !inside
    out = ""
    next
}

inside {
    if (!out)
        out = folder "/" $2
    print > out
}

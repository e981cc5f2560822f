# Copies README.md, with the file named by `figures` in place of the output that it holds.
/^<!-- End of the output/ { skipping = 0 }
!skipping { print }
/^<!-- The output of/ {
    print ""
    while ((getline line <figures) > 0)
        print line
    print ""
    skipping = 1
}

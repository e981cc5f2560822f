# Fails if a link between the recipes' pages leads nowhere, or if the index leaves out a recipe.
# Usage: awk -f links.awk INDEX PAGE...

function base_name(path) {
    sub(/.*\//, "", path)
    return path
}

function anchor_of(heading) {
    heading = tolower(heading)
    gsub(/[^a-z0-9 -]/, "", heading)
    gsub(/ /, "-", heading)
    return heading
}

function complain(message) {
    print message | "cat >&2"
    failed = 1
}

FNR == 1 {
    page = base_name(FILENAME)
    places[page] = 1
}

/^```/ {
    in_code = !in_code
}

!in_code && /^## / {
    recipes[page "#" anchor_of(substr($0, 4))] = 1
}

!in_code {
    for (rest = $0; match(rest, /\]\([^)]*\)/); rest = substr(rest, RSTART + RLENGTH)) {
        target = base_name(substr(rest, RSTART + 2, RLENGTH - 3))
        if (target ~ /^#/)
            target = page target
        links[target] = FILENAME ":" FNR
        if (FILENAME == ARGV[1])
            indexed[target] = 1
    }
}

END {
    for (target in links)
        if (!(target in places) && !(target in recipes))
            complain(links[target] ": no such page or recipe: " target)
    for (target in recipes)
        if (!(target in indexed))
            complain(ARGV[1] ": leaves out " target)
    exit failed
}

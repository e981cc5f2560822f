#!/bin/sh
# Prints page.html with each of its "include" lines replaced, so that the page is one file.
# Usage: join.sh MODULE.wasm SCRIPT.js...
set -eu
here=$(dirname "$0")
module=$1
shift

# The scripts become one module, in which they see each other's names with no imports.
join_scripts() {
    awk '/^import /  { importing = 1 }
         !importing  { sub(/^export /, ""); print }
         /;$/        { importing = 0 }' "$@"
}

while IFS= read -r line; do
    case $line in
    *'<!-- include style -->')
        echo '<style>'
        cat "$here/style.css"
        echo '</style>'
        ;;
    *'<!-- include module -->')
        echo '<script type="text/plain" id="module">'
        od -An -v -tu1 "$module" | awk -f "$here/base64.awk"
        echo '</script>'
        ;;
    *'<!-- include snippets -->')
        echo '<script type="text/plain" id="snippets">'
        cat "$here/scenes/snippets.h"
        echo '</script>'
        ;;
    *'<!-- include script -->')
        echo '<script type="module">'
        join_scripts "$@"
        echo '</script>'
        ;;
    *) printf '%s\n' "$line" ;;
    esac
done <"$here/page.html"

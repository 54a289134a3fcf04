#!/bin/sh
# docs.sh SOURCE: runs every command in the pages' console blocks, in order, in a copy of the
# project with a home of its own, and compares what it prints. A first line of "..." stands for any
# lines. The README's block of C becomes example.c.
set -eu
rm -rf home steps
mkdir home home/project steps
steps=$PWD/steps
export HOME="$PWD/home"
PATH=$HOME/.local/bin:$PATH
for part in CMakeLists.txt README.md LICENSE include src mazes; do
    cp -R "$1/$part" home/project
done
cd home/project

awk -v steps="$steps" '
    /^```/ { kind = substr($0, 4); next }
    kind == "c" && FILENAME == "README.md" { print >"example.c" }
    kind == "console" && /^\$ / {
        close(step ".sh"); close(step ".expected")
        step = sprintf("%s/%03d", steps, ++count)
        print substr($0, 3) >(step ".sh")
        printf "" >(step ".expected")
        next
    }
    kind == "console" && /^> / { print substr($0, 3) >(step ".sh"); next }
    kind == "console" { print >(step ".expected") }
' README.md mazes/README.md src/README.md

for command in "$steps"/*.sh; do
    step=${command%.sh}
    cat "$command"
    status=0
    sh "$command" </dev/null >"$step.actual" 2>&1 || status=$?
    if [ "$(head -n 1 "$step.expected")" = ... ]; then
        [ $status = 0 ] || { cat "$step.actual" && exit 1; }
        (echo ... && tail -n $(($(wc -l <"$step.expected") - 1)) "$step.actual") | diff "$step.expected" -
    else
        diff "$step.expected" "$step.actual"
    fi
done

# The manual page is the reference, so it must have every option and format that --help has.
options=$(mazesolve --help | sed -n 's/^  \(-., \)*--\([a-z-]*\).*/\2/p')
formats=$(mazesolve --help | sed -n '/^Formats:/,/^$/s/^  \([a-z]*\) .*/\1/p')
[ -n "$options" ] && [ -n "$formats" ] || exit 1
for option in $options; do
    grep -q "^\.It .*Fl -$option" src/cli/mazesolve.1 || { echo "no --$option" && exit 1; }
done
for format in $formats; do
    grep -q "^\.It Cm $format" src/cli/mazesolve.1 || { echo "no $format" && exit 1; }
done

#!/bin/sh
# process.sh PROGRAM UNOPTIMIZED_PROGRAM: tests that need a separate process: pipes,
# terminals, limits and a small stack.
set -u
PATH=$(dirname "$1"):$PATH
unoptimized=$2
failure_count=0

# assert_command STATUS TEXT COMMAND: asserts the exit status, and TEXT on either stream.
assert_command() {
    output=$(eval "$3" 2>&1)
    status=$?
    case $status:$output in
    "$1":*"$2"*) ;;
    *)
        printf '%s\nactual %s: %.300s\nexpected %s: %s\n' "$3" $status "$output" "$1" "$2"
        failure_count=$((failure_count + 1))
        ;;
    esac
}

repeat_char() { head -c "$2" /dev/zero | tr '\0' "$1"; }

open=$(repeat_char 0 999) wall=$(repeat_char 1 999)
yes "$(printf '%s\n' "${open}0" "${wall}0" "${open}0" "0$wall")" | head -n 2001 >winding
yes 0 | head -n 1000000 >column
yes 00 | head -n 1000000 >two_columns
yes "$open" | head -n 999 >room
printf 'S00\n010\n00E\n' >ring

assert_command 0 1001999 'ulimit -s 256; mazesolve --corners -f length winding'
assert_command 0 1001999 'ulimit -s 256; mazesolve --corners -f length -s stack winding'
assert_command 0 999999 'ulimit -s 256; mazesolve -f length column'
assert_command 0 '998 moves' 'ulimit -s 256; mazesolve --corners --diagonal -f steps room | tail -n 1'
assert_command 0 1000000 'ulimit -s 256; "$unoptimized" --corners -f length two_columns'
assert_command 0 '999999 1000000' 'ulimit -s 256; "$unoptimized" --corners -f steps two_columns | tail -n 2'
assert_command 2 'never closed' '(printf "{\"a\":"; repeat_char [ 999999) | (ulimit -s 256; mazesolve)'
assert_command 0 'optimal: 1001999 moves' \
    'mazesolve --corners --unique -f cells winding | mazesolve --corners --check - winding'

assert_command 0 'stdin#300000: 1' \
    'ulimit -v 20000; yes "[[0],[0]]" | head -n 300000 | mazesolve --batch -f length | tail -n 1'
assert_command 0 29999 'ulimit -v 20000; yes "#  #$(repeat_char " " 9999)" | head -n 30000 | mazesolve -f length'
assert_command 0 11999 'ulimit -v 150000; yes "# $(repeat_char "#" 9998)" | head -n 12000 | mazesolve -f length'
assert_command 2 'stdin#2: 1' \
    '(printf "0000\n0\n"; yes "$open" | head -n 70000; printf "\n0\n0\n") | mazesolve --batch -f length'
assert_command 0 1 'ulimit -v 20000; mazesolve --check /dev/zero ring 2>&1 | wc -l'
assert_command 2 '64 MiB in one answer' 'yes hello | mazesolve --check - ring'
# An answer takes at most 8 bytes of memory for each of its own. These have 10 MB.
for piece in '>' 'R ' '0,0 ' '0 ' '(0,0)' '[1,1,1],' 'a:' '"'; do
    assert_command 0 1 "yes '$piece' | tr -d '\n' | head -c 10000000 |
                (ulimit -v 80000; mazesolve --check - ring) | grep -c -e ^invalid -e ^unclear"
done
assert_command 2 '256 MiB in one record' 'ulimit -v 300000; mazesolve --batch /dev/zero'
assert_command 2 '1,000,000 rows' 'yes 0 | mazesolve --batch'
assert_command 2 '1,000,000,000 cells' 'ulimit -v 300000; yes "$(repeat_char 0 100000)" | mazesolve'
assert_command 2 'out of memory' 'yes "$(repeat_char 0 100000)" | (ulimit -v 30000; mazesolve)'

assert_command 2 '.: cannot read' 'mazesolve .'
for format in grid maze drawing summary length moves cells json reach steps trace routes count svg ppm png why
do
    assert_command 2 'cannot write: No space' "mazesolve -f $format room >/dev/full"
done
assert_command 2 'cannot write: No space' 'yes "[[0],[0]]" | mazesolve --batch -f json >/dev/full'
assert_command 2 'cannot write' 'mazesolve -f routes -s stack --limit 999999999 room >/dev/full'
assert_command 2 'cannot write: No space' 'mazesolve --help >/dev/full'

# Each maze is sent only when the one before it has been answered.
run_interactive_batch() {
    rm -f mazes answers && mkfifo mazes answers
    timeout 20 mazesolve --batch -f length <mazes >answers &
    exec 3>mazes 4<answers
    for maze in '[[0],[0]]\n' '{"grid": ["S.E"]}\n' '0 1\r\n0 1\r\n0 1\r\n0 1\r\n\r\n' '"S\\nE"\n'; do
        printf "$maze" >&3 && read -r answer <&4 && printf '%s ' "${answer#*: }"
    done
}
assert_command 0 '1 2 3 1 ' run_interactive_batch

# run_on_terminal ROWS COMMAND
run_on_terminal() { TERM=xterm script -qec "stty rows $1 cols 80; $2" /dev/null </dev/null; }
assert_command 0 'count (2,2) 4' 'run_on_terminal 24 "mazesolve --animate=1 ring"'
assert_command 0 'shortest route: 4 moves' 'run_on_terminal 24 "mazesolve --animate=1 ring" | tail -n 1'
assert_command 2 'the terminal has 4 of 80' 'run_on_terminal 4 "mazesolve --animate ring"'
assert_command 2 'is a terminal' 'run_on_terminal 24 "mazesolve -f ppm ring"'

# Typed input ends at the first Ctrl-D, and typed text is not echoed during an animation.
type_on_terminal() { (sleep 0.5; printf "$1"; sleep 2) | TERM=xterm timeout 2 script -qec "$2" /dev/null; }
assert_command 0 'RR' 'type_on_terminal "S0E\n\004" "mazesolve -f moves -"'
assert_command 1 0 'type_on_terminal typed "stty rows 24 cols 80; mazesolve --animate=100 ring" | grep -c typed'

# A signal ends an animation, and echo is restored.
for signal in HUP TERM; do
    animate="timeout --foreground -s $signal 0.3 mazesolve --animate=200 ring"
    assert_command 0 ' echo ' 'run_on_terminal 24 "$animate; stty -a" | tr ";\r\n" "   "'
done

# SIGTERM also ends it while Ctrl-S blocks the output, and an ignored SIGHUP draws nothing.
animate='timeout --foreground -k 0.7 0.8 mazesolve --animate=200 ring; echo $? >status'
assert_command 0 124 'type_on_terminal "\023" "stty rows 24 cols 80; $animate" >/dev/null; cat status'
count_lines() { run_on_terminal 24 "trap '' HUP; mazesolve --animate=50 ring & $1; wait" | wc -l; }
assert_command 0 "$(count_lines true)" 'count_lines "sleep 0.2; kill -HUP \$!"'

exit $((failure_count > 0))

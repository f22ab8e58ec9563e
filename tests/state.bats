#!/usr/bin/env bats
# --state, as every tool has it: the file, what the reader remembers, and signals.
# shellcheck disable=SC2154

load helper
load state

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	echo 'initially(total(0)).
		on(n(N)) :- holds(total(T)), U is T + N, replace(total(U)).
		on(event(n)) :- field(n, N), on(n(N)).
		on(event(_)) :- now(T), replace(latest(T)).' >rules
	SUM=(acl-run -q -f rules --print final --state state)
}

# refused MESSAGE [OPTION]... - and the file is left as it is, with nothing beside it.
refused() {
	cp state before
	run -2 "${SUM[@]}" "${@:2}" <<<'n(1).'
	contains "$output" "$1"
	cmp before state
	[ ! -e state.saving ]
}

# await COMMAND...
await() {
	for _ in {1..1000}; do
		"$@" && return
		sleep 0.01
	done
	return 1
}

# Whether a process holds SIGTERM back, as it does once it has loaded its state.
is_listening() {
	(($(awk '/^SigBlk/ { print "0x" $2 }' "/proc/$1/status") >> 14 & 1))
}

# ended PID STATUS
ended() {
	local status=0

	wait "$1" || status=$?
	same "$status" "$2"
}

@test "a part goes on from the last, --last leaves the file, and only the first may not be empty" {
	run -2 "${SUM[@]}" </dev/null
	[ ! -e state ]
	same "$("${SUM[@]}" <<<'n(1).')" 'total(1).'
	same "$("${SUM[@]}" </dev/null)" 'total(1).'
	same "$("${SUM[@]}" --last <<<'n(2).')" 'total(3).'
	same "$("${SUM[@]}" --last <<<'n(4).')" 'total(5).'
	run -2 acl-run --last <<<'n(1).'
	contains "$output" '--last needs --state'
}

@test "a file that is damaged, cut short, empty or something else is refused" {
	"${SUM[@]}" <<<'n(1).'
	cp state good
	head -c -1 good >state
	refused 'state: the state is damaged or truncated'
	head -c 5 good >state
	refused 'state: the state is damaged or truncated'
	sed s/total/tatol/ good >state
	refused 'state: the state is damaged or truncated'
	: >state
	refused 'state: the state is empty'
	cp rules state
	refused 'state: this is not a file of saved state'
	run -2 acl-run --state /dev/null <<<'n(1).'
	contains "$output" 'takes a regular file'
}

@test "a file from another tool or a newer format is refused" {
	"${SUM[@]}" <<<'n(1).'
	cp state good
	sed s/acl-run/acl-fsm/ good | state-seal >state
	refused 'state: the state was saved by another tool, acl-fsm'
	sed '2s/^\x01/\x7f/' good | state-seal >state
	refused 'state: the state is in format 127'
	head -c -1 good | state-seal >state
	refused 'state: the state is damaged: what it holds makes no sense'
}

@test "no bytes under a right checksum do worse than trouble" {
	tail -n +12 "$ROOT/tests/state/run-log.pl" >log
	for seed in $(seq "${SEEDS:-150}"); do
		state-seal "$seed" <"$ROOT/tests/state/run-format-1.state" >state
		acl-run -f "$ROOT/tests/state/run.pl" --state state --last log >out 2>&1 ||
			(($? <= 2)) || { echo "seed $seed" && cat out && false; }
	done
}

@test "a new file is private, an old one keeps its mode, and a link is followed" {
	mkdir folder
	ln -s real folder/link
	ln -s folder/link state
	"${SUM[@]}" <<<'n(1).'
	same "$(stat -c %a folder/real)" 600
	chmod 664 folder/real
	same "$("${SUM[@]}" <<<'n(2).')" 'total(3).'
	same "$(stat -c '%n %a' state folder/*)" $'state 777\nfolder/link 777\nfolder/real 664'
}

@test "a place that cannot be written is found before the log is read" {
	run -2 "${SUM[@]}" --state nowhere/state <<<'n(1). )'
	same "$output" 'acl-run: nowhere/state: cannot save the state: No such file or directory'
}

@test "trouble in the log, in the output or on the disk leaves the old file" {
	"${SUM[@]}" <<<'n(1).'
	echo 'n(1). n(' >bad
	refused 'bad:1' bad
	run -2 bash -c '"$@" <<<"n(1)." >/dev/full' - "${SUM[@]}"
	cmp before state
	run -2 bash -c '"$@" --print verdicts <<<"n(1). gathered." >/dev/full' - "${SUM[@]}"
	cmp before state
	run -2 bash -c 'ulimit -f 0; echo "n(1)." | "$@"' - "${SUM[@]}"
	contains "$output" 'state: cannot save the state: File too large'
	cmp before state
	[ ! -e state.saving ]
}

@test "two runs on one file at once are refused, and a signal ends the wait for a writer" {
	mkfifo pipe
	"${SUM[@]}" pipe >out 2>errors 3>&- &
	await is_listening $!
	run -2 "${SUM[@]}" <<<'n(1).'
	contains "$output" 'state: cannot save the state: another run is using it'
	run -2 "${SUM[@]}" --last <<<'n(1).'
	contains "$output" 'another run is using it'
	kill $!
	ended $! 143
	contains "$(<errors)" 'stopped by a signal before any record'
}

@test "the kind of time, the order of day and month, and the year are remembered" {
	"${SUM[@]}" <<<$'name,time\na,25/01/2024'
	contains "$("${SUM[@]}" <<<$'name,time\na,01/02/2024')" "latest($(date -ud 2024-02-01 +%s))"
	run -2 "${SUM[@]}" <<<$'name,time\na,1800000000'
	contains "$output" 'this time is a number, but those before it were dates'
	rm state
	"${SUM[@]}" --year 2024 <<<$'name,time\na,Dec 31 23:00:00'
	contains "$("${SUM[@]}" --year 2024 <<<$'name,time\na,Jan  1 00:00:00')" \
		"latest($(date -ud 2025-01-01 +%s))"
}

@test "each signal ends the wait on a pipe, and the records that --reorder held are finished" {
	mkfifo pipe
	for signal in TERM:143 HUP:129 INT:130; do
		rm -f state out errors
		env --default-signal "${SUM[@]}" --print changes --reorder 10 pipe >out 2>errors 3>&- &
		exec 4<>pipe
		printf 'name,time,n\nn,1,1\nn,21,2\nn,20,4\nn,22,10' >&4
		await grep -qs changes out
		kill -"${signal%:*}" $!
		ended $! "${signal#*:}"
		exec 4>&-
		contains "$(<errors)" 'pipe:4: stopped by a signal after this record'
		same "$(tail -n 1 out)" 'end(3,1).'
		contains "$("${SUM[@]}" </dev/null)" 'total(7).'
	done
}

# interrupt OPTION... - a run that cannot end before the signal, as its output is not being read.
interrupt() {
	rm -f pipe
	mkfifo pipe
	"${SUM[@]}" --to json --print changes "$@" >pipe 2>errors 3>&- &
	{
		read -r
		kill $!
		cat >/dev/null
	} <pipe
	ended $! 143
	grep '^{' errors >>parts.json
}

@test "the same command goes on after a signal, and counts nothing twice" {
	awk 'BEGIN { for (i = 1; i <= 30000; i++)
		print i % 100 ? "{\"name\":\"n\",\"n\":" i ",\"time\":" i + i % 2 * 3 "}" : "{bad" }' >all
	head -n 500 all >a
	tail -n +501 all | gzip >b
	for order in --sort --reorder=5; do
		rm -f state parts.json
		interrupt --skip-bad "$order" a b
		interrupt --skip-bad "$order" a b
		contains "$(<errors)" 'the same command will go on from there'
		refused 'the last run was stopped after b:' a
		mv b renamed
		"${SUM[@]}" --to json --skip-bad "$order" a renamed >facts 2>>parts.json
		mv renamed b
		contains "$(<facts)" "total($((30000 * 30001 / 2 - 100 * 300 * 301 / 2)))."
		same "$(digest <parts.json)" $'["skipped-record",{"warned":300}]\n[29700,300]'
	done
}

@test "after a signal the file may have grown, but not changed; and a pipe is trusted" {
	yes 'n(1).' | head -n 50000 >log
	interrupt log
	cp state stopped
	sed '1s/1/2/' log >changed
	refused 'and this is other input' changed
	echo 'n(7).' >>log
	same "$("${SUM[@]}" log)" 'total(50007).'
	mv stopped state
	line=$(sed -n 's/^acl-run: log:\([0-9]*\): stopped.*/\1/p' errors)
	same "$("${SUM[@]}" < <(tail -n +$((line + 1)) log))" 'total(50007).'
}

@test "after kill -9 at any moment the file is the old one or the new one" {
	echo 'on(id(N)) :- add(id(N)).' >rules
	seq -f 'id(%.0f).' 20000 >log
	keep=(acl-run -q -f rules --state state)
	"${keep[@]}" log
	cp state old
	echo 'id(0).' >log
	start=${EPOCHREALTIME/./}
	"${keep[@]}" log
	took=$((${EPOCHREALTIME/./} - start))
	cp state new
	run -1 cmp old new
	for moment in $(seq "${SEEDS:-40}"); do
		cp old state
		timeout --foreground -s KILL "$((took * moment * 5 / 4 / ${SEEDS:-40}))e-6" "${keep[@]}" log ||
			echo killed >>kills
		cmp -s state old || cmp state new
	done
	[ -s kills ]
	cp old state
	echo leftover >state.saving
	"${keep[@]}" log
	same "$(echo state*)" state
}

@test "a part that is given twice is named as the likely cause of time that runs backwards" {
	printf '%s\n' time,event 1,a 5,b >part.csv
	acl-check-ltl -q --state twice.state -e 'always (a -> eventually[0,9] b)' part.csv
	run -2 acl-check-ltl -q --state twice.state -e 'always (a -> eventually[0,9] b)' part.csv
	contains "$output" 'part.csv:2: this record is the first after the saved state: give each part'
}

@test "an id past 64 bits keeps its digits and its sign in saved state" {
	local rule='always (b(id: ?i) -> once a(id: ?i))' id=18446744073709551617
	echo "{\"event\":\"a\",\"id\":-$id}" | acl-check-ltl -q --state big.state -e "$rule"
	printf '{"event":"b","id":%s}\n' "-$id" "$id" -18446744073709551616 >part.jsonl
	run -1 acl-check-ltl -q --state big.state --last --to json -e "$rule" part.jsonl
	same "$(jq 'select(.verdict == "violation") | .line' <<<"$output" | xargs)" '2 3'
}

#!/usr/bin/env bats
# acl-run --state: the parts of a log give what the whole does. SEEDS=100 tries more.
# shellcheck disable=SC2154

load helper
load state

# agrees LOG SEED OPTION... - in its findings, its counts, and its last facts.
agrees() {
	local run=(verdict acl-run --to json --print final "${@:3}")

	cut_up "$1" "$2"
	rm -f state
	"${run[@]}" <"$1" >whole.facts 2>whole.json
	for part in part.*; do
		"${run[@]}" --state state <"$part" >/dev/null
	done 2>parts.json
	"${run[@]}" --state state --last </dev/null >parts.facts 2>>parts.json
	diff whole.facts parts.facts
	same "$(grep '^{' parts.json | digest)" "$(grep '^{' whole.json | digest)"
	same "$(grep -v '^{' parts.json)" "$(grep -v '^{' whole.json)"
	grep -q '"verdict":"violation"' whole.json
}

# synthesize GENERATOR SETTING...
synthesize() {
	local settings=("${@:2}" answer=answer)

	mawk "${settings[@]/#/-v}" -f "$ROOT/scripts/bench/random.awk" -f "$ROOT/scripts/bench/generators/$1"
}

@test "rules that events changed, timers, spaces and monitors, cut at every record" {
	agrees "$ROOT/tests/state/run-log.pl" 0 -f "$ROOT/tests/state/run.pl"
}

@test "auctions, with tables of norms that are large enough for indexes" {
	synthesize auctions.awk events=150 open=12 bidders=12 bids=8 >log
	for seed in $(seq 0 "${SEEDS:-3}"); do
		agrees log "$seed" -c auction
	done
}

@test "random temporal obligations" {
	for seed in $(seq "${SEEDS:-4}"); do
		awk -v seed="$seed" -f "$ROOT/tests/oracles/temporal-norms.awk"
		agrees log.pl $((seed % 4 == 1 ? 0 : seed)) -f rules.pl
	done
}

@test "norms with deadlines, on dates" {
	synthesize clinic.awk events=12000 format=json open=1500 >log
	agrees log 1 -f "$ROOT/scripts/bench/rules/clinic.pl" --sender case
}

@test "a file of format 1 is still resumed" {
	cp "$ROOT/tests/state/run-format-1.state" state
	run --separate-stderr acl-run -q -f "$ROOT/tests/state/run.pl" --state state --last \
		--print final < <(tail -n +12 "$ROOT/tests/state/run-log.pl")
	same "$status" 1
	same "$output" "$(acl-run -q -f "$ROOT/tests/state/run.pl" --print final \
		"$ROOT/tests/state/run-log.pl" 2>/dev/null)"
	contains "$stderr" '-:6: violation: overdue [who=bob]: ulysses'
	contains "$stderr" '-:6: pending: bring_back [agent=bob]'
}

@test "the changes that parts print are those of the whole, and so are the rules" {
	rules=$ROOT/tests/state/run.pl log=$ROOT/tests/state/run-log.pl
	cut_up "$log" 0
	for part in part.*; do
		verdict acl-run -q -f "$rules" --print changes --state state <"$part"
	done >printed 2>/dev/null
	same "$(grep -cxF 'end(1,0).' printed)" "$(wc -l <"$log")"
	same "$(grep -v ^end printed)" "$(acl-run -q -f "$rules" --print changes <"$log" | grep -v ^end)"
	same "$(acl-run -q -f "$rules" --print rules --state state </dev/null)" \
		"$(acl-run -q -f "$rules" --print rules "$log")"
}

@test "the guard against typos speaks at --last, of the whole log" {
	echo ':- use(norms). initially(power(_, _, [])).
		act(_, _, pay, _) :- field(amount, _). act(_, _, refund, _). act(_, _, ship, _).' >rules
	echo '{"sender":"a","name":"pay","amont":1}' | acl-run -f rules --state state >early 2>&1
	echo '{"sender":"a","name":"refnud"}' | acl-run -f rules --state state >>early 2>&1
	run -1 grep 'has no' early
	run -0 acl-run -f rules --state state --last <<<'{"sender":"a","name":"ship"}'
	same "$(grep -o 'unseen-name.*' <<<"$output" | grep -F :)" \
		'unseen-name [name=refund]: the log has no event refund, but it has refnud
unseen-name [name=amount]: the log has no field amount, but it has amont'
}

@test "a state outlives comments and layout, but not other clauses, components or views" {
	echo 'on(a(Thing)) :- add(b(Thing)).' >rules
	acl-run -q -f rules --state state <<<'a(1).'
	printf '%% why\non(a(Item)) :-\n\tadd(b(Item)).\n' >moved
	same "$(acl-run -q -f moved --state state --print final <<<'a(2).')" $'b(1).\nb(2).'
	echo 'on(a(Thing)) :- add(c(Thing)).' >other
	for options in '-f other' '-f rules -c norms' '-f rules --view x' '-f rules --time-unit s'; do
		# shellcheck disable=SC2086
		run -2 acl-run $options --state state <<<'a(3).'
		contains "$output" 'state: the state was saved under other rules or options'
	done
}

@test "time may not run back from one part to the next" {
	echo 'on(a) :- now(T), add(a(T)).' >rules
	acl-run -q -f rules --state state <<<'timer(5). a.'
	run -2 acl-run -f rules --state state <<<'timer(4). a.'
	contains "$output" 'time runs backwards, to 4, and the rules depend on it: the state has got further'
	run -2 acl-run -f rules --state state <<<'timer(7). timer(5). a.'
	contains "$output" 'time runs backwards, to 5, and the rules depend on it: put the log in order with --sort'
	acl-run -q -f rules --state unread <<<'timer(5). timer(3).'
	run -2 acl-run -f rules --state unread <<<'timer(6). a.'
	contains "$output" 'time runs backwards, to 3, and the rules depend on it: the state has this part already'
}

@test "--end-time reports the deadlines before it, once, and leaves the rest open" {
	run=(acl-run -q -f "$ROOT/scripts/bench/rules/clinic.pl" --sender case --time-unit s --state state)
	run -0 "${run[@]}" <<<$'case,name,time\na,ER Sepsis Triage,0\nb,ER Sepsis Triage,2000'
	run -1 "${run[@]}" --end-time 4000 </dev/null
	same "$(cut -d: -f2-4 <<<"$output")" '2: violation: 100 [agent=a]'
	run -2 "${run[@]}" --end-time 2024-01-01 </dev/null
	contains "$output" "the log's times are numbers"
	run -1 "${run[@]}" --last </dev/null
	same "$(cut -d: -f2-4 <<<"$output")" '3: pending: 100 [agent=b]'
}

# flat GENERATOR SETTINGS OPTION... - ten times the events take under a tenth more memory, if the
# record of offences is not kept.
flat() {
	local measure=${TEST_BUILD:-$ROOT/build}/scripts/bench/measure

	rm -f peaks
	echo 'on_sanction(A, C) :- remove(global:sanctioned(A, C, _)).' >forget
	for events in 20000 200000; do
		# shellcheck disable=SC2086
		synthesize "$1" events=$events $2 | "$measure" peaks acl-run -q "${@:3}" -f forget >/dev/null
	done
	cat peaks
	awk 'NR == 1 { small = $2 } END { exit !(NR == 2 && $NF == 1 && $2 < 1.1 * small) }' peaks
}

@test "memory follows what is open, though ids are ever new" {
	[[ -z ${SANITIZED-} ]] || skip 'the sanitizers hold on to freed memory'
	flat clinic.awk 'format=csv open=1500' -f "$ROOT/scripts/bench/rules/clinic.pl" --sender case
	flat auctions.awk 'open=100 bidders=4 bids=8' -c auction
}

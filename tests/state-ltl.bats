# acl-check-ltl --state: the parts of a log give the verdicts of the whole.
load helper

rules=$BATS_TEST_DIRNAME/state/ledger.ltl

ledger() {
	awk -v n="$1" -f "$BATS_TEST_DIRNAME/state/ledger.awk"
}

# Findings name other files and lines, and counts are shared out among the runs.
digest() {
	jq -cs '(map(select(.verdict | test("violation|pending|warning")) |
			[.verdict, .rule, .key, .time, (.message | gsub(" \\(.*"; "")), (.why | [.. | .time? // empty])]) | sort | .[]),
		(map(select(.verdict == "summary")) | group_by(.rule) | .[] |
			[.[0].rule, (map([.triggered, .met, .violated, .pending]) | transpose | map(add))])'
}

# in_parts LOG LINE OPTION...
in_parts() {
	rm -f state
	head -n "$2" "$1" >first
	tail -n +"$(($2 + 1))" "$1" >second
	acl-check-ltl -q --state state "${@:3}" first || (($? == 1))
	acl-check-ltl -q --state state --last "${@:3}" second || (($? == 1))
}

@test "a log cut at any record gives the findings and counts of the whole" {
	ledger 60 >log
	for options in '' '--by desk' '--by desk --ordered --why'; do
		read -ra options <<<"$options"
		whole=$(acl-check-ltl -q --to json -f "$rules" "${options[@]}" log | digest)
		(($(grep -c violation <<<"$whole") > 20))
		for cut in 1 2 9 17 30 43 59 60; do
			same "$(in_parts log "$cut" --to json -f "$rules" "${options[@]}" | digest)" "$whole"
		done
	done
}

@test "so does a log checked a record at a time" {
	ledger 25 >log
	while read -r record; do
		acl-check-ltl -q --to json -f "$rules" --state state <<<"$record" || (($? == 1))
	done <log >parts
	acl-check-ltl -q --to json -f "$rules" --state state --last </dev/null >>parts || (($? == 1))
	same "$(digest <parts)" "$(acl-check-ltl -q --to json -f "$rules" log | digest)"
}

@test "MonPoly's tuples come in order, with their time points" {
	echo 'p(x) AND NOT EVENTUALLY[0,3] q(x)' >f.mfotl
	printf '@%s\n' '0 p(1)(2)' '1 p(3) q(2)' '2 p(4)' '5 q(4)' '9 p(5)' >log
	for cut in 1 2 3 4; do
		same "$(in_parts log "$cut" --to monpoly -f f.mfotl)" "@0 (time point 0): (1)
@1 (time point 1): (3)
@9 (time point 4): (5)"
	done
	printf '@%s\n' '0 p(1)' '1 p(a_long_name) r(a_long_name)' '9 q(1)' >log
	same "$(in_parts log 2 --to monpoly -e 'always (p(?x) -> not r(?x) and eventually[0,5] q(?x))')" '@0 (time point 0): (1)
@1 (time point 1): ("a_long_name")'
}

@test "a stream of changes may be cut, as the facts are saved too" {
	printf '%s\n' 'on(event(take)) :- add(held(ann)).' 'on(event(drop)) :- remove(held(ann)).' >rules.pl
	printf 'event(%s).\n' take take other drop other | acl-run -q -f rules.pl --print changes >log 2>/dev/null || true
	for cut in 1 2 3 4; do
		same "$(in_parts log "$cut" -e 'always not held(?x)' | cut -d: -f2 | xargs)" "1 2 3"
	done
}

@test "--end-time passes the deadlines of silent traces, once" {
	rule='always (ask -> eventually[0,5] reply)'
	run -0 acl-check-ltl -q -e "$rule" --state state <<<$'case,time,event\na,0,ask\nb,8,ask'
	run -1 acl-check-ltl -q -e "$rule" --state state --end-time 9 </dev/null
	same "$output" "-:2: violation: e1 [case=a]: no reply by 5 (passed by the end of the log)"
	run -0 acl-check-ltl -q -e "$rule" --state state --last <<<$'case,time,event\nb,10,reply'
	lagging=(acl-check-ltl -q -e 'always (ask -> once[0,0] eventually[0,5] reply)' --lag --why --state lagging)
	run -1 "${lagging[@]}" --end-time 9 <<<$'case,time,event\na,0,ask\nb,8,ask'
	same "$(grep -o '^-.*]:' <<<"$output")" "-:2: violation: e1 [case=a]:"
	run -0 "${lagging[@]}" --last <<<$'case,time,event\nb,10,reply'
}

@test "other rules or another key are refused, but not another layout or severity" {
	acl-check-ltl -q -e 'rule r: always (a -> once b)' --state state <<<'{"event":"b","k":1}'
	cp state before
	run -2 acl-check-ltl -e 'rule r: always (a -> once c)' --state state </dev/null
	run -2 acl-check-ltl -e 'rule r: always (a -> once b)' --by k --state state </dev/null
	cmp state before
	run -0 acl-check-ltl -e 'rule r (warning): G(a->O b) # the same' --state state <<<'{"event":"a"}'
	contains "$output" "r"
}

# The file was saved from the first 30 records.
@test "a file of format 1 is resumed" {
	ledger 60 >log
	cp "$BATS_TEST_DIRNAME/state/ltl-1.state" state
	head -n 30 log | acl-check-ltl -q --to json -f "$rules" --by desk --why --state fresh >parts || (($? == 1))
	tail -n +31 log | acl-check-ltl -q --to json -f "$rules" --by desk --why --state state --last >>parts || (($? == 1))
	same "$(digest <parts)" "$(acl-check-ltl -q --to json -f "$rules" --by desk --why log | digest)"
}

@test "ever new ids take no more memory as the log grows" {
	awk 'BEGIN { print "time,event,id,size"; for (i = 0; i < 150000; i++) print i ",ask," i ",1\n" i ",reply," i - 3 "," }' >log.csv
	for key in none id; do
		run -0 acl-check-ltl --max-memory 8M --open --ordered --by "$key" log.csv \
			-e 'always (ask(id: ?i) -> eventually[0,6] reply(id: ?i))' \
			-e 'always (reply(id: ?i) and ?i >= 0 -> once[0,6] ask(id: ?i))' \
			-e 'always (ask(id: ?i) -> sum[0,9](.size for ask(id: ?i)) == 1)' \
			-e 'always (max[0,9](.size for ask(id: ?i) by ?i else 0) < 2)' \
			-e 'always (ask -> count[now](?i for eventually[0,4] reply(id: ?i)) >= 1)'
	done
}

# What the monitor of acl-check-ltl says, and what its work grows with.
load helper

# pairs N: that many of `req` then `rep`, each pair with an id, and then `done`.
pairs() {
	awk -v n="$1" 'BEGIN { print "event,id"; for (i = 0; i < n; i++) print "req," i "\nrep," i; print "done," }'
}

@test "duties that have become the same are moved as one, and each is still reported" {
	pairs 100000 >log.csv
	run -0 timeout 60 acl-check-ltl -e 'always (req -> eventually (rep and eventually done))' --to json log.csv
	contains "$output" '"triggered":100000,"met":100000'
	run -1 acl-check-ltl -q -e 'always (req -> always (rep -> not next done))' < <(pairs 3)
	same "$(cut -d: -f2 <<<"$output" | xargs)" "2 4 6"
}

@test "so are those that share a deadline, or are past a lower bound" {
	pairs 20000 >log.csv
	run -1 timeout 20 acl-check-ltl -e 'always always always[0,5] not stop' -e 'always always (req -> eventually[0,5] rep)' \
		-e 'always (req -> always[1,*) eventually done)' -e 'always always always[0,5] (req -> next rep)' \
		-e 'always always (rep -> always[2,3] not stop)' -e 'eventually stop' log.csv
	same "$(grep -c '^log.csv' <<<"$output")" 1
	run -1 acl-check-ltl -q -e 'always (a -> always (b -> eventually[0,2] c))' -e 'always (a -> always[3,*) (b -> next c))' \
		< <(printf '%s\n' time,event 0,a 1,a 2,b 3,b 3,x 9,x)
	same "$output" '-:2: violation: e2: expected c next (broken at line 6)
-:2: violation: e1: no c by 4 (passed at line 7)
-:3: violation: e1: no c by 4 (passed at line 7)'
}

@test "a finding is in its own rule's words, whatever other rules share its parts" {
	printf '%s\n' event b >log.csv
	run -1 acl-check-ltl -q -e 'define d(?x): a' -e 'always (z(k: ?p, j: ?q) -> eventually (c and once d(?q)))' \
		-e 'always (z -> eventually (e and once exists ?p, ?q. f))' \
		-e 'always (b -> eventually (c and once a))' -e 'always (b -> eventually (e and once f))' log.csv
	same "$(grep pending <<<"$output")" 'log.csv:2: pending: e3: the log ends while (c and once a) is still owed
log.csv:2: pending: e4: the log ends while (e and once f) is still owed'
}

@test "previous once, and once once, cost no more than once" {
	pairs 100000 >log.csv
	run -0 timeout 60 acl-check-ltl -e 'always (rep(id: ?i) -> previous once req(id: ?i))' \
		-e 'always (rep(id: ?i) -> once once req(id: ?i))' log.csv
}

@test "--explain names what is slow on long traces, and only that" {
	for rule in 'a(x: ?v) -> once (b and .x > ?v)' 'a(x: ?v) -> eventually (b and .x > ?v)' \
		'a(x: ?v) -> not exists ?w. once a(x: ?w) and ?w > ?v' 'z -> not once a(x: ?v)'; do
		contains "$(acl-check-ltl --explain -e "always ($rule)")" '# Slow on long traces'
	done
	for rule in 'a(x: ?v) -> once b(x: ?v)' 'a(x: ?v) -> not z until b(x: ?v)' 'a(x: ?v) -> next b(x: ?v)'; do
		same "$(acl-check-ltl --explain -e "always ($rule)" | grep -c Slow)" 0
	done
	timeout 20 acl-check-ltl --explain -e "$(printf 'a unless %.0s' {1..60}) b"
}

@test "with --ordered, finished keys are forgotten" {
	awk 'BEGIN { print "time,event,id"; for (i = 0; i < 50000; i++) print i ",req," i "\n" i ",rep," i }' >log.csv
	rule='always (req -> eventually[0,5] rep) '
	run -0 acl-check-ltl -e "$rule" --by id --ordered --max-memory 512K log.csv
	run -2 acl-check-ltl -e "$rule" --by id --max-memory 512K log.csv
	contains "$output" 'outgrown --max-memory'
}

@test "a finding on the past has its witness" {
	run -1 acl-check-ltl -q --to json -e 'always (rep(id: ?i) -> not once req(id: ?i))' < <(pairs 1)
	contains "$output" '"message":"not allowed after req(id: 0) (see line 2)","witness":[{"file":"-","line":3},{"file":"-","line":2}]'
}

@test "a number in another spelling stops the run, rather than pass" {
	rule='always not (pay and .amount > 10000)'
	# shellcheck disable=SC2016
	for amount in '12,000' '$20000' '20 000' '15000 €'; do
		run -2 acl-check-ltl -e "$rule" < <(printf 'event;amount\npay;%s\n' "$amount")
		contains "$output" 'give --decimal-comma or --decimal-point'
		run -2 acl-check-ltl -e "$rule" <<<"{\"event\":\"pay\",\"amount\":\"$amount\"}"
		contains "$output" '-:1: a rule needs a number'
	done
	printf '{"time":%s,"event":"pay","amount":"%s"}\n' 0 7 1 '9 000' 2 7 >log
	for options in '' --lag '--lag --state state --end-time 9'; do
		# shellcheck disable=SC2086
		run -2 acl-check-ltl -q $options -e 'always (.amount > 5 and once eventually[0,3] pay)' log
		same "${output%% where*}" 'acl-check-ltl: log:2: a rule needs a number'
	done
	run -1 acl-check-ltl -e "$rule" <<<'{"event":"pay","amount":" 20000"}'
	run -0 acl-check-ltl -e "$rule" <<<'{"event":"pay","amount":"NA"}'
}

@test "a bad number that is met in old steps is laid to the line that has it" {
	printf '{"time":%s,"event":"%s","x":"%s"}\n' 0 bid 7 1 bid '9 000' 2 bid 7 3 ask 8 4 end 0 >log
	while IFS='|' read -r rule words; do
		run -2 acl-check-ltl -q -e "always ($rule)" log
		contains "$output" "acl-check-ltl: log:$words"
	done <<-'END'
		ask(x: ?p) -> once (bid and .x > ?p)|2: a rule needs a number where this record has
		ask(x: ?p) -> once exists ?v. bid(x: ?v) and ?v > ?p|2: a rule needs a number where this record has
		ask(x: ?p) -> sum(.x for bid and ?p > 0) > 0|2: a rule needs a number where this record has
		ask(x: ?p) -> sum(?v * ?p for bid(x: ?v)) > 0|2: a rule needs a number where this record has
		bid(x: ?p) -> not earlier (.time > ?p + 5)|2: a rule needs a number where a variable
		ask(x: ?p) and once bid(x: ?v) -> ?v < ?p|4: a rule needs a number where a variable, from this record or an earlier one, has
	END
}

@test "a log or a rule that the monitor cannot go on with is trouble, with its cause" {
	while IFS='|' read -r rule log words; do
		run -2 acl-check-ltl -q --max-memory 100K -e "always ($rule)" <<<"$log"
		contains "$output" "$words"
	done <<-END
		p -> .x > 1|@0 p(1) p(2)|-:1: this step has several events
		q(?x) -> once p(?x)|@0 $(seq -f 'p(%g)' -s ' ' 5000)|what rule e1 must remember
		q(?x, ?y) -> once (p(?x) and p(?y))|@0 $(seq -f 'p(%g)' -s ' ' 100)|what rule e1 must remember
		a -> eventually[0,1] b|{"event":"a"} {"event":"a","time":3}|this event has a time, but the first had none
		a -> always not q($(seq -f '?v%g' -s , 9))|@0 a()|more than 8 variables are first bound in the future
	END
}

@test "names past the ten thousand that are remembered are still steps" {
	run -1 acl-check-ltl -q -e 'always (a -> previous b)' < <(echo event && seq -f n%g 10005 && printf '%s\n' b n0 a)
	same "$output" '-:10009: violation: e1: not right after b'
}

# nest COUNT INNERMOST FORM - each form has the one before in place of its @, and a number for its #.
nest() {
	awk -v count="$1" -v text="$2" -v form="$3" 'BEGIN {
		split(form, around, "@")
		for (i = 0; i < count; i++) {
			before = around[1]; after = around[2]
			gsub(/#/, i, before); gsub(/#/, i, after)
			text = before text after
		}
		print text
	}'
}

@test "a rule whose cost doubles at each level is stopped, and is named" {
	ulimit -t 20
	{ echo event,x && yes a,1 | head -n 40; } >log
	while IFS='|' read -r rule words; do
		run -2 acl-check-ltl -q -e 'always a' -e "$rule" log
		contains "$output" "$words"
	done <<-END
		$(nest 40 'F b' '(@ <-> F p#)')|log:2: rule e2 unfolds into more than 100000 parts
		$(nest 40 'not b' '(@ W[0,5] p#)')|log:2: rule e2 unfolds
		$(nest 15 b 'G F @')|rule e2 unfolds
		G once[0,3] $(nest 40 'X a' '(@ <-> X a)')|log:2: rule e2 takes more than 50000000 tests
	END
	run -2 acl-check-ltl -q --max-steps 500k -e "$(nest 10 'F b' '(@ <-> F p#)')" log
	contains "$output" 'more than 1000 parts at one step (see --max-steps)'
	run -2 acl-check-ltl -q --max-memory 100K -e 'always a' -e "$(nest 15 b 'G F @')" log
	contains "$output" 'what rule e2 must remember has outgrown --max-memory'

	# All 11 are false at the end, and each <-> with a false side turns the answer round.
	run -1 acl-check-ltl -q -e "$(nest 10 'F b' '(@ <-> F p#)')" log
	contains "$output" 'log:2: pending: e1'
	run -0 acl-check-ltl -q -e "$(nest 9 'F b' '(@ <-> F p#)')" log
}

@test "a rule is prepared, and its steps are pruned, without following every path in it" {
	ulimit -t 20
	[[ -n ${SANITIZED-} ]] || ulimit -v 400000
	run -2 acl-check-ltl --explain -e "G (a -> $(nest 60 'F b(?x)' '(@ <-> F p#(?x))'))"
	contains "$output" '?x means every value'
	run -0 acl-check-ltl --explain -e "G (a -> G not (F b(?x) and $(nest 60 'F b(?x)' '(@ <-> F p#(?x))')))"
	run -0 acl-check-ltl -q --by id --ordered -e "G (z -> once[0,3] $(nest 60 'X a' '(@ <-> X a)'))" \
		< <(seq 1500 | awk 'BEGIN { print "id,event,time" } { print int($1 / 20) ",a," $1 }')
	run -1 acl-check-ltl -q -e "G not ($(nest 400 "$(nest 8 true '@ and (a(?v#) or b(?v#))')" '@ and a(?v0)'))" <<<'a(1).'
	contains "$output" '[v0=1, v1=1, v2=1, v3=1, v4=1, v5=1, v6=1, v7=1]'
}

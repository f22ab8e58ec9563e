# Joins, aggregates and definitions in acl-check-ltl. Each expected value is worked by hand.
load helper

# lines RULE [OPTION]... <LOG: the lines at which there are findings.
lines() {
	{ acl-check-ltl -q -e "$@" || true; } | cut -d: -f2 | xargs
}

payments() {
	printf '%s\n' time,event,by,amount 1,pay,ann,5 2,pay,bob,100 3,pay,ann,1 4,pay,ann,9 \
		5,pay,ann,9 14,pay,ann,2.5
}

# values FUNCTION: what it gives over the last ten ticks of the payer, at each payment.
values() {
	payments | acl-check-ltl -q -e "always not (pay(by: ?c) and ?v == $1[0,10](.amount for pay(by: ?c)))" |
		sed 's/.*v=\([^]]*\)].*/\1/' | xargs
}

@test "each aggregate follows its group as values come and go" {
	same "$(values count)" "1 1 2 3 4 3"
	same "$(values sum)" "5 100 6 15 24 20.5"
	same "$(values min)" "5 100 1 1 1 2.5"
	same "$(values max)" "5 100 5 9 9 9"
	same "$(values median)" "5 100 3.0 5 7.0 9"
	same "$(values average | cut -d' ' -f1-5)" "5.0 100.0 3.0 5.0 6.0"
}

@test "cents add up exactly, however many have come and gone" {
	awk 'BEGIN { print "time,event,amount"; for (i = 0; i < 30000; i++) print i ",pay," (i % 3 ? "0.10" : "1000000.20") }' >log.csv
	same "$(lines 'always (step() >= 2 -> sum[0,2](.amount for pay) == 1000000.4)' log.csv)" ""
	same "$(lines 'always (step() == 2 -> sum[0,2](.amount for pay) < 1000000.4)' log.csv)" 4
}

@test "a float that is no short decimal leaves nothing in a sum when it goes" {
	run -1 acl-check-ltl -q -e 'always (sum[0,1](.v for p) != 2)' <<<$'time,event,v\n0,p,0.1234567890123\n0,p,1e30\n5,p,2'
	contains "$output" '-:4: violation'
}

@test "a sum stops at an amount that only a person would read as a number" {
	run -2 acl-check-ltl -e 'always (sum(.amount for pay) < 9)' <<<'{"event":"pay","amount":"12,000"}'
	contains "$output" "a rule needs a number"
}

@test "over nothing a sum is 0, a maximum has no value, and else says otherwise" {
	same "$(payments | lines 'always (sum[3,4](.amount for pay(by: bob)) == 0)')" 6
	same "$(payments | lines 'always (max[3,4](.amount for pay(by: bob)) < 500)')" "2 3 4 5 7"
	same "$(payments | lines 'always (max[3,4](.amount for pay(by: bob) else 0) < 500)')" ""
}

@test "[now] counts what differs, and bounds count each step" {
	same "$(payments | lines 'always (count[now](?a for once pay(by: ann, amount: ?a)) < 4)')" 7
	same "$(payments | lines 'always (count(?a for pay(by: ann, amount: ?a)) < 4)')" "6 7"
}

@test "a group that is over its limit is reported until time brings it under" {
	same "$(payments | lines 'always (sum[0,2](.amount for pay(by: ?c) by ?c) < 100)')" "3 4 5"
}

@test "an aggregate may read a variable of the rule" {
	same "$(payments | lines 'always (pay(amount: ?a) -> count(?b for pay(amount: ?b) and ?b > ?a) < 2)')" "4 7"
	same "$(payments | lines 'always (pay(amount: ?a) -> max(.amount - ?a for pay) < 97)')" "4 7"
}

@test "a report is published only after a current manager of its author approved it" {
	cat >rules.ltl <<-'END'
		define manages(?m, ?a): not dismiss(?m, ?a) since appoint(?m, ?a)
		rule approved: always (publish(?a, ?r) -> exists ?m. manages(?m, ?a) and once approve(?m, ?r))
	END
	run -1 acl-check-ltl -q -f rules.ltl <<-'END'
		appoint(mia, ann). approve(mia, r1). approve(max, r2). approve(mia, r3).
		publish(ann, r1).
		publish(ann, r2).
		dismiss(mia, ann).
		publish(ann, r3).
	END
	same "$(cut -d: -f2,4 <<<"$output")" $'3: approved [a=ann, r=r2]\n5: approved [a=ann, r=r3]'
}

taint='define tainted(?f): download(?f) or previous tainted(?f) and not clean(?f)
	or exists ?g. copy(?g, ?f) and previous tainted(?g)
	rule r: always (run(?f) -> not tainted(?f))'

@test "a definition may use itself about the past" {
	same "$(printf '%s.\n' 'copy(a,b)' 'download(a)' 'run(b)' 'copy(a,c)' 'copy(c,d)' 'clean(c)' 'run(c)' 'run(d)' |
		lines "$taint")" 8
}

@test "an equation binds, but one whose variable a pattern binds goes by value" {
	same "$(printf 'p(1).\np(2).\np(4).\n' | lines 'always (p(?x) and ?y == ?x - 1 and ?y > 0 -> once p(?y))')" 3
	same "$(printf 'event,n\nitem,2.5\ntotal,5.00\ntotal,6\n' |
		lines 'always (total(n: ?t) and count(?n for item(n: ?n)) > 0 -> once exists ?p. item(n: ?p) and ?t == 2 * ?p)')" 4
}

@test "a rule that lags is pending only where the future could undo its finding" {
	rule='always (open -> count[now](?u for eventually[0,5] sign(by: ?u)) >= 2)'
	printf '%s\n' time,event,by 0,open, 1,sign,a 2,sign,a 10,open, 11,sign,a 15,sign,b 20,open, 21,sign,a >log.csv
	run -1 acl-check-ltl -q -e "$rule" log.csv
	same "$(cut -d: -f2,3 <<<"$output" | xargs)" "2: violation 8: pending"
	run -1 acl-check-ltl -q -e "$rule" --end-time 26 log.csv
	same "$(cut -d: -f2,3 <<<"$output" | xargs)" "2: violation 8: violation"
	contains "$(acl-check-ltl --explain -e "$rule")" "It lags"
}

@test "a variable of the future that only a past operator reads is false while unbound" {
	same "$(printf '{"event":"a"}\n{"event":"d","y":1}\n' |
		lines 'always ((eventually d(y: ?u)) -> historically (a(y: ?u) and a))')" "1 2"
}

@test "in a log without times, now() goes on counting for a key that was silent" {
	awk 'BEGIN { print "k,event"; for (i = 0; i < 10000; i++) print i % 5000 "," (i < 5000 ? "a" : "b") }' >log.csv
	run -0 acl-check-ltl --by k --ordered -e 'always (b -> now() == 1)' log.csv
}

@test "a refusal names the variable and a rewrite" {
	while IFS='|' read -r rule words; do
		run -2 acl-check-ltl -e "$rule" </dev/null
		contains "$output" "$words"
	done <<-'END'
		always (sum[now](?a for not w(?a)) < 3)|binds ?a, so it could be true of endless values: put an atom that binds it there, as in `a(?a) and ...`
		define d(?x): previous d(?x) or not p(?x) rule a: always (q(?y) -> d(?y))|nothing in this definition binds ?x
		always (sum[0,5](?a for w(?c, ?a)) > 3 -> f(?c))|`by ?c`
		always (count[now](?x for eventually q(?x)) < 3)|a future without a bound
		define d(?x): d(?x) or p(?x)|only about the strict past
		define d(?x): p(?y)|?y is no parameter of d
		rule a: always not d(?y) define d(?x): p(?x)|-e:1:20: d is used above its definition
		define e: once d define d: p|-e:1:16: d is used above its definition
		define p(?x): p(id: ?x) define q: p(_) define r: s(id: 1) define s: q|no rule to check
		define d(?x): p(?x)|no rule to check
		define d(?x, ?y): p(?x, ?y) rule a: always not d(?x)|-e:1:48: d is defined with 2 arguments: give it as many
		define d(?x): p(?x) define e: once d|-e:1:36: d is defined with 1 argument:
		define d(?x): p(?x) rule a: always not d(x: 1)|d is defined with 1 argument, and no fields
		define d(?x): d(?x, _) define e: d or d(x: 1) or d(1, 2, 3)|no rule to check
		define event(?x, ?y): p(?x, ?y) define speechAct: p define e: event(a) or speechAct(_, _, a, _)|no rule to check
		define d(?x): p(?x) define e: d([1, 2])|an argument of a definition is a variable
		define d(?x, ?x): p(?x)|two parameters have this name
		define d(x): p(x)|expected a parameter
		always (sum(?x for p(?x) by c) < 3)|a variable to group by
		always (sum(?x for p(?x) else x) < 3)|a number or `none`
		always (sum[0,5](count(a) for p) < 3)|this quantity is more than fields and variables
		always (count(([?x]) for p(?x)) < 3)|a quantity is one value
		always a rule b: always c|the formula before this needs a `rule NAME:` too
		always (sum(.amount) < 3)|sum[0,1h](?x for a(?x))
		always (avg[0,5](.amount for p) < 3)|write `average`
	END
}

@test "definitions that double at each use are refused, and soon" {
	{
		echo 'define d0: a or b'
		for i in {1..40}; do echo "define d$i: d$((i - 1)) and previous d$((i - 1))"; done
	} >rules.ltl
	run -2 timeout 20 acl-check-ltl -f rules.ltl </dev/null
	contains "$output" 'over 200000 words'
}

@test "words of the new syntax are still names of events" {
	same "$(printf 'sum(1, 2).\nstep.\ndefine.\nmax(1, for).\n' |
		lines 'always not (sum(1, 2) or step() or define or max(1, for))')" "1 2 3 4"
}

@test "state past --max-memory names the rule, even if one step makes it all" {
	awk 'BEGIN { print "event,id"; for (i = 0; i < 40000; i++) print "a," i; print "go," }' >log.csv
	run -2 acl-check-ltl --max-memory 1M -e 'rule small: always (go -> once a)' \
		-e 'rule large: always (go(id: ?i) -> once a(id: ?i))' -e 'rule tiny: always (count(go) < 9)' log.csv
	contains "$output" 'what rule large must remember has outgrown --max-memory'
	run -2 timeout 20 acl-check-ltl --max-memory 32M log.csv \
		-e 'rule pairs: always (count[now](?i for go and once a(id: ?i) and once a(id: ?j)) >= 0)'
	contains "$output" 'log.csv:40002: what rule pairs must'
}

# Each of these would take hours if a step cost the size of the state.
@test "a step costs a constant while the state grows" {
	awk 'BEGIN { print "time,event,a,b"
		for (i = 0; i < 50000; i++) print i ",pay," i ",7\n" i ",link," i "," i + 1 "\n" i ",run," i "," }' >log.csv
	run -0 timeout 60 acl-check-ltl log.csv \
		-e 'always (sum[0,40000](.b for pay(a: ?c) by ?c) < 8)' \
		-e 'always (median[now](?c for once[0,40000] pay(a: ?c) else 0) >= 0)' \
		-e 'always (link(b: ?z) -> exists ?y. once pay(a: ?y) and once link(a: ?y, b: ?z))' \
		-e 'define t(?f): pay(a: 0, b: _) and ?f == 0 or previous t(?f) or exists ?g. link(a: ?g, b: ?f) and previous t(?g)
			rule chain: always (run(a: ?f) -> t(?f))' --lag \
		-e 'always (pay(a: ?c) and ?c > 0 -> (not exists ?y. stop(a: ?c, b: ?y)) unless exists ?x. link(a: ?x, b: ?c))' \
		-e 'always (pay(a: ?c) -> exists ?d. pay(b: ?d) and eventually[0,20000] run(a: ?c))'
}

# acl-check-ltl --why. For a longer random run: CASES=100000 SEED=1 why-oracle
load helper

# why ARGUMENT... - the reasons alone
why() {
	acl-check-ltl -q --why "$@" | grep '^ '
}

@test "on random rules and logs the cited events are enough, and the fewest" {
	why-oracle
}

reports() {
	cat >rules <<-'EOF'
		define manages(?m, ?a): not dismiss(?m, ?a) since appoint(?m, ?a)
		rule approved: always (publish(?a, ?r) ->
		    once[0,7] exists ?m. approve(?m, ?r) and manages(?m, ?a))
	EOF
	cat >log <<-'EOF'
		@1 appoint(bob,ann) appoint(eve,joe)
		@2 approve(bob,1)
		@3 publish(ann,1)
		@4 dismiss(bob,ann)
		@5 approve(bob,2)
		   approve(eve,2)
		@6 publish(ann,2)
	EOF
}

@test "a report that no current manager approved: each approval, and why it does not count" {
	reports
	same "$(why -f rules log)" '  true: publish("ann", 2)  # log:7 (6)
  false: once[0,7] (exists ?m. approve(?m, 2) and manages(?m, "ann"))  # at no step from log:1 (1) to line 7 (6)
    false: approve("bob", 2) and manages("bob", "ann")  # log:5 (5)
      false: manages("bob", "ann")
        false: not dismiss("bob", "ann") since appoint("bob", "ann")
          true: dismiss("bob", "ann")  # log:4 (4)
          false: appoint("bob", "ann")  # at no step from log:4 (4) to line 5 (5)
    false: approve("eve", 2) and manages("eve", "ann")  # log:5 (5)
      false: manages("eve", "ann")
        false: not dismiss("eve", "ann") since appoint("eve", "ann")
          false: appoint("eve", "ann")  # at no step from log:1 (1) to line 5 (5)'
}

@test "over 10,000 in 30 days: the fewest withdrawals, and none that is too old or another's" {
	cat >log.csv <<-'EOF'
		time,event,customer,amount
		2026-01-01,withdraw,ann,9000
		2026-02-02,withdraw,ann,100.10
		2026-02-03,withdraw,ann,7000
		2026-02-04,withdraw,bob,9999
		2026-02-05,withdraw,ann,200.20
		2026-02-20,withdraw,ann,3500
	EOF
	rule='always (withdraw(customer: ?c) -> sum[0,30d](.amount for withdraw(customer: ?c)) <= 10000)'
	same "$(why -e "$rule" log.csv | sed 's/T00:00:00Z//g')" '  true: withdraw(customer: "ann")  # log.csv:7 (2026-02-20)
  false: sum[0,30d](.amount for withdraw(customer: "ann")) <= 10000
    sum: 10800.3  # from log.csv:3 (2026-02-02) to line 7 (2026-02-20); 2 of its 4 terms are enough
      true: withdraw(customer: "ann")  # log.csv:4 (2026-02-03); .amount is 7000
      true: withdraw(customer: "ann")  # log.csv:7 (2026-02-20); .amount is 3500'
}

@test "an average, and a sum that an equation names, show all their terms" {
	printf '%s\n' 'a(1).' 'a(8).' 'check.' >log.pl
	for test in 'average(?x for a(?x)) < 4' 'median(?x for a(?x)) < 4' \
		'exists ?s. ?s == sum(?x for a(?x)) and ?s < 4'; do
		same "$(why -e "always (check -> $test)" log.pl | grep -o 'true: a.*')" \
			$'true: a(1)  # log.pl:1; ?x is 1\ntrue: a(8)  # log.pl:2; ?x is 8'
	done
}

@test "a count of what differs cites each value once" {
	printf '%s\n' 'login(ann).' 'login(ann).' 'login(bob).' 'check.' >log.pl
	run -0 why -e 'always (check -> count[now](?u for once login(?u)) < 2)' log.pl
	same "$(grep -o 'true: login.*' <<<"$output" | sort)" \
		$'true: login("ann")  # log.pl:2\ntrue: login("bob")  # log.pl:3'
}

@test "the operand with the shorter proof is the one shown" {
	printf '%s.\n' a b c check >log.pl
	same "$(why -e 'always (check -> not (once a and once b) and not once c)' log.pl)" \
		'  true: check  # log.pl:4
  false: not (once a and once b) and not once c
    true: once c
      true: c  # log.pl:3'
}

@test "a definition that uses itself is followed back, however long ago" {
	{
		echo 'download(a).'
		yes tick. | head -20000
		printf '%s\n' 'copy(a, b).' tick. 'run(b).'
	} >log.pl
	run -0 why log.pl -e 'define tainted(?f): download(?f) or previous tainted(?f)
		or exists ?g. copy(?g, ?f) and previous tainted(?g)
		rule clean: always (run(?f) -> not tainted(?f))'
	same "$(grep -oE 'true: [a-z]+\([^)]*\)  # .*' <<<"$output")" 'true: run("b")  # log.pl:20004
true: copy("a", "b")  # log.pl:20002
true: tainted("a")  # log.pl:20001
true: download("a")  # log.pl:1'
}

@test "a proof that is too deep is replaced by a note, and the finding stays" {
	{
		echo start.
		yes tick. | head -20001
		echo check.
	} >log.pl
	run -1 acl-check-ltl -q --why log.pl -e 'define even: start or previous previous even
		rule odd: always (check -> not even)'
	contains "${lines[0]}" 'log.pl:20003: violation: odd'
	same "${lines[1]}" '  # no explanation: it would be too long'
}

@test "a long list is cut with a count" {
	yes a. | head -25 >log.pl
	run -0 why -e 'always count(a) < 25' log.pl
	same "$(grep -c 'true: a' <<<"$output") ${lines[-1]}" '10       ... and 15 more'
}

@test "a count takes a step once, however many of its events match" {
	printf '@%s a(1, 1) a(1, 2) a(2, 1)\n' {1..14} >log
	echo '@15 b(1)' >>log
	run -0 why -e 'always (b(?x) -> count[0,12](a(?x, _)) > 20)' log
	contains "$output" 'count: 12  # from log:3 (3) to line 15 (15); 12 terms'
	same "$(grep -c 'true: a(1, _)' <<<"$output") ${lines[-1]}" '10       ... and 2 more'
}

@test "values are found in a definition that uses itself, and in the groups of an aggregate" {
	printf '%s.\n' 'get(a)' 'copy(a, b)' 'copy(x, y)' 'pay(a, 5)' 'pay(b, 1)' 'pay(a, 7)' go >log.pl
	run -0 why log.pl -e 'define t(?f): get(?f) or previous t(?f) or exists ?g. copy(?g, ?f) and previous t(?g)
		rule r: always (go -> count[now](?f for t(?f)) < 2)'
	same "$(grep '^      true' <<<"$output")" '      true: t("a")  # log.pl:7
      true: t("b")  # log.pl:7'
	run -0 why log.pl -e 'always (go -> not exists ?c, ?s. ?s == sum(?x for pay(?c, ?x) by ?c else none) and ?s > 10)'
	same "$(grep -o 'true: pay.*pl:.' <<<"$output")" 'true: pay("a", 5)  # log.pl:4
true: pay("a", 7)  # log.pl:6'
}

@test "a deadline that passed, and one that the log ends before, each in its own trace" {
	printf '%s\n' case,time,event 1,0,ask 2,1,ask 1,2,wait 2,3,wait 1,9,reply >log.csv
	same "$(why -e 'always (ask -> eventually[0,5] reply)' log.csv | sed -n '2p;4p')" \
		'  false: eventually[0,5] reply  # at no step from log.csv:2 (0) to line 4 (2)
  false: eventually[0,5] reply  # at no step from log.csv:3 (1) to line 5 (3)'
	contains "$(why -e 'always (ask -> eventually[0,50] reply)' log.csv)" \
		'at no step from log.csv:3 (1) to line 5 (3); the log ends'
}

@test "a stretch may span files, and a comparison shows its fields" {
	echo '{"event":"start"}' >one.jsonl
	echo '{"event":"pay","sum":7}' >two.jsonl
	run -0 why -e 'always (pay -> once audit or .sum < .limit)' one.jsonl two.jsonl
	contains "$output" 'false: once audit  # at no step from one.jsonl:1 to two.jsonl:1'
	contains "$output" 'false: .sum < .limit  # two.jsonl:1; .sum is 7; .limit is absent'
}

@test "Boolean fields, and Declare" {
	printf '%s\n' p,q true,false false,true >flags.csv
	contains "$(why -e 'always (q -> not once p)' flags.csv)" 'true: p  # flags.csv:2'
	echo 'Chain Response[a, b]' >model.decl
	printf '%s\n' case,activity 1,a 2,b 1,c >log.csv
	contains "$(why -f model.decl log.csv)" 'false: b  # log.csv:4'
}

@test "facts are cited where they stand, whether given whole or as changes" {
	for form in each changes; do
		printf '%s.\n' press 'timer(3)' 'timer(10)' |
			acl-run -q -f "$ROOT/man/examples/lamp.pl" --print $form >facts
		same "$(why -e 'always (timer(3) and lamp(?s) -> not earlier lamp(?s))' facts)" \
			'  true: timer(3)  # -:2 (3)
  true: lamp("on")  # -:2 (3)
  true: earlier lamp("on")
    true: lamp("on")  # -:1 (0)'
	done
}

@test "a fact with a variable is cited for any value" {
	echo 'initially(may(f(_, read))). on(set(F)) :- add(F).' >rules
	echo 'set(asks(f(a, read))). set(asks(f(a, write))).' | acl-run -q -f rules --print each >facts
	run -0 why -e 'always (asks(?x) -> not may(?x))' facts
	contains "$output" 'true: may("f"("a", "read"))'
	contains "$(why -e 'always (asks(?x) -> may(?x))' facts)" 'false: may("f"("a", "write"))'
}

@test "text from the log cannot forge a line or reach the terminal" {
	printf '%s\n' '{"event":"a","x":"1\n  true: b\u001b[0m"}' >log.jsonl
	same "$(why -e 'always not a(x: ?x)' log.jsonl)" \
		'  true: a(x: "1\n  true: b\x1b[0m")  # log.jsonl:1'
}

@test "JSON has the same tree, and reports and baselines still read it" {
	reports
	run -1 acl-check-ltl -q --to json -f rules log
	plain=$output
	run -1 acl-check-ltl -q --why --to json -f rules log
	echo "$output" >found
	same "$(jq -c 'del(.why)' found)" "$plain"
	same "$(jq -c 'select(.why).why | [.cited, (.. | select(.holds? == true) | [.formula, .line])]' found)" \
		'[2,["publish(\"ann\", 2)",7],["dismiss(\"bob\", \"ann\")",4]]'
	same "$(jq -c 'select(.why).why.parts[1] | [.from, .to.line]' found)" \
		'[{"file":"log","line":1,"time":1},7]'
	run -0 acl-check-ltl -q --baseline found -f rules log
	contains "$output" 'known: approved'
	same "$(acl-report --to junit found)" "$(echo "$plain" >found && acl-report --to junit found)"
	run -2 acl-check-ltl --why --to monpoly -f rules log
	contains "$output" 'leave out --why'
}

@test "what is beyond the bounds is forgotten, and the rest counts against --max-memory" {
	awk 'BEGIN { print "time,event,id"; for (i = 0; i < 100000; i++) print i ",a," i
		print "100000,b,99995" }' >log.csv
	contains "$(why --max-memory 1M -e 'always (b(id: ?i) -> not once[0,9] a(id: ?i))' log.csv)" \
		'true: a(id: 99995)  # log.csv:99997 (99995)'
	run -1 acl-check-ltl -q --why --max-memory 2M --by id --ordered log.csv -e 'always (b -> once[0,2] a)'
	run -1 acl-check-ltl -q --max-memory 1M -e 'always (b -> not once a)' log.csv
	run -2 acl-check-ltl -q --why --max-memory 1M -e 'always (b -> not once a)' log.csv
	contains "$output" 'what --why must remember has outgrown --max-memory'
}

@test "a finding costs the events that concern it, and not the log" {
	awk 'BEGIN { print "event,user"; for (i = 0; i < 40000; i++) print "login," i "\nlogout," i
		for (i = 0; i < 40000; i++) print "request," i }' >log.csv
	timeout 20 acl-check-ltl -q --why log.csv >found \
		-e 'always (request(user: ?u) -> not logout(user: ?u) since login(user: ?u))' || true
	same "$(grep -c 'true: logout' found)" 40000
	timeout 20 acl-check-ltl -q --why log.csv >found \
		-e 'always (request(user: ?u) -> once (reply(user: ?u) or once ban(user: ?u)))' || true
	same "$(grep -c 'at no step' found) $(wc -l <found)" '40000 120000'
	head -20001 log.csv | timeout 20 acl-check-ltl -q --why -e 'always count(login) < 2' >found || true
	contains "$(tail -4 found)" '2 of its 10000 terms are enough'
}

#!/usr/bin/env bats
# acl-run: events, transactions, facts, time, findings, printing and limits.
# shellcheck disable=SC2154

load helper
load running

# goal GOAL [OPTION]... - runs it as the handler of one event.
goal() {
	institution "on(go) :- $1." 'go.' "${@:2}"
}

@test "files load once, after components and what they use" {
	mkdir lib
	echo ":- use('b.pl'). :- use(norms)." >lib/a.pl
	echo ":- use('a.pl')." >lib/b.pl
	same "$(acl-run -f lib/a.pl -f ./lib/a.pl -c auction --components | xargs)" \
		'norms protocols auction lib/b.pl lib/a.pl'
	same "$(acl-run --components)" core
	run -2 acl-run -c norm
	contains "$output" 'auction, commitments, core, duties, norms'
}

@test "a copy of a file in another folder adds no clause twice, but uses that folder's files" {
	mkdir a b
	echo ":- use('own.pl'). :- use('all.pl'). on(go) :- remove(n(N)), !, add(n(s(N)))." | tee a/all.pl >b/all.pl
	echo 'initially(n(0)).' >a/own.pl
	echo 'initially(b).' >b/own.pl
	same "$(acl-run -q -f a/all.pl -f b/all.pl -f ./b/all.pl --print final <<<'go.')" $'b.\nn(s(0)).'
}

@test "operators, the meaning of quotes, dynamic predicates and lists of numbered rules" {
	institution ':- op(700, xfx, [owes, lends]). :- ensure_loaded(library(lists)). :- dynamic(none/1).
		initially(q("ab")). :- set_prolog_flag(double_quotes, codes). initially(q("ab")).
		[[1, one(a)], [2, two(b)]].
		on(go) :- \+ none(_), one(A), two(B), add(A owes B), add(B lends A).' 'go.'
	facts 'q(ab)' 'q([97,98])' 'lends(b,a)' 'owes(a,b)'
}

# faults: reads lines of CLAUSE|MESSAGE into the arrays clauses and messages.
faults() {
	while IFS='|' read -r clause message; do
		clauses+=("$clause") messages+=("$message")
	done
}

# each_trouble FILE: the Nth of those messages was given for the Nth line of the file.
each_trouble() {
	local i pattern

	trouble "${messages[0]}"
	for i in "${!messages[@]}"; do
		pattern="acl-run: $1:$((i + 1)):[0-9: ]*([^"$'\n'"]*)"
		[[ $errors =~ $pattern ]] || contains "$errors" "${messages[i]}"
		contains "${BASH_REMATCH[1]}" "${messages[i]}"
	done
}

@test "each fault in a file of rules is reported, with its line" {
	faults <<-END
		:- use(7).|expected a component's name
		:- norm(may/2).|a norm has at least three arguments
		:- dynamic(foo).|expected Name/Arity
		:- op(high, xfx, owes).|expected op(Priority, Type, Name)
		:- set_prolog_flag(unknown, fail).|the only flag is double_quotes
		a --> b.|grammar rules are not supported
		a, b.|a clause cannot start with two goals
		add(_).|add/1 is built in
		7 :- a.|a clause must start with a name
		a :- b, 7.|this cannot be called
		a($(seq -s , 256)).|a predicate has at most 255 arguments
		a :- $(printf '\\+ %.0s' {1..5001}) b.|goals are nested too deeply
	END
	institution "$(printf '%s\n' "${clauses[@]}")" 'go.'
	each_trouble rules
	institution 'on(go) :- assertz(a), holds(a, b, c).' 'go.'
	trouble 'assertz/1: facts are kept by add/1'
	trouble 'holds/3; did you mean holds/1?'
}

@test "each misuse of a built-in is reported, and undoes only its event" {
	faults <<-'END'
		at(soon, x)|expected a time, found soon
		deadline('1h', _)|--time-unit
		holds(7)|expected callable, found 7
		add(f), holds(f, R), add(R)|a reference is not a fact
		open_space(s), within(s, (close_space(s), add(f)))|no protocol or other space is open
		add(c(renamed))|recorded_as/2 must keep a fact's name and arity
		add(may(a, b, []))|expected list, found junk
		report(warning, _, [], m)|a variable has no value yet
		report(warning, r, agent, m)|expected list
		report(warning, r, [bob], m)|a key such as [agent=bob]
		each(true)|expected predicate with clauses
		functor(G, f, 255), call(G, x)|max arity
		format(atom(_), '~2000f', [1.0])|decimal places
		deep|nested too deeply
	END
	institution ":- checked(c/1). :- norm(may/3). :- checked(may/3). deep :- attempt(deep).
		recorded_as(c(renamed), d(1)). recorded_as(may(A, B, _), may(A, B, junk)).
		$(for i in "${!clauses[@]}"; do echo "on(go($i)) :- ${clauses[i]}."; done) on(end) :- add(end)." \
		"$(printf 'go(%s).\n' "${!clauses[@]}") end."
	each_trouble log
	facts end
}

@test "an error in a hook that is only asked is reported as it is" {
	institution 'names_event(_, _) :- throw(oops). on(go).' 'go.'
	trouble 'rules:1:22: nothing caught oops'
	institution 'may_hold_variables(_) :- throw(oops). on(go(_)).' 'go(_X).'
	trouble 'log:1: nothing caught oops'
}

@test "a record is a speech act if it has a sender, and records without times are ticks" {
	institution 'on(E) :- E \= timer(_), now(T), add(saw(T,E)).' \
		'{"name":"a","sender":"s"}
		{"name":"b"}
		{"name":"c","sender":"s","receiver":["x","y"],"content":[1]}'
	facts 'saw(0,speechAct(s,[],a,[]))' 'saw(1,event(b))' 'saw(2,speechAct(s,[x,y],c,[1]))'
}

@test "every clause runs once, in order, and one that fails leaves nothing" {
	institution 'initially(n(1)). initially(kept).
		on(go) :- holds(n(N)), member(K,[2,3]), M is N*K, replace(n(M)).
		on(go) :- remove(kept), add(lost), at(0,go), open_space(s), report(violation,r,[],m), fail.
		on(go) :- holds(n(N)), M is N+5, replace(n(M)), \+ within(s,true).' 'go. timer(1).'
	facts kept 'n(7)'
	found
}

@test "an error undoes the whole event; later events run, and the exit is 2" {
	institution 'on(e(X)) :- add(saw(X)), report(warning,r,[x=X],m).
		on(e(X)) :- _ is 1/X.' $'e(1).\ne(0).\ne(2).'
	facts 'saw(1)' 'saw(2)'
	same "$findings" $'1 warning r [x=1]\n3 warning r [x=2]'
	trouble 'log:2: this was undone: e(0)'
	contains "$errors" 'rules:2:15: raised here'
}

@test "backtracking undoes no change, but attempt and each do" {
	institution 'p :- add(p1), fail. p :- add(p2).
		on(go) :- (add(a), fail ; true), \+ attempt((add(b), fail)), each(p).' 'go.'
	facts a p2
}

@test "facts are a set, found oldest first, copied on use" {
	goal 'add(f(b)), add(f(a)), add(f(b)), findall(X,holds(f(X)),L), add(L=all),
		add(v(_)), holds(v(1)), holds(v(2))'
	facts 'f(a)' 'f(b)' 'v(_)' '[b,a]=all'
}

@test "a search finds what was there when it began, and still is" {
	for last in 4 20; do
		goal "forall(between(1,$last,N), add(f(k,N))),
			findall(N, (holds(f(k,N)), M is N+1, remove_all(f(k,M)), add(f(k,0)), N<5), L),
			remove_all(f(_,_)), add(got(L))"
		facts 'got([1,3])'
	done
}

@test "remove, replace and references" {
	goal 'add(f(1)), add(f(2)), add(f(3)), add(f(1,1)), remove(f(X)), X>1, add(x(X)), \+ remove(g),
		holds(f(3),R), remove(R), \+ remove(R), referent(R,F), add(was(F)),
		add(h(1)), add(h(2)), replace(h(3))'
	facts 'h(3)' 'was(f(3))' 'x(2)' 'f(1,1)'
	institution 'on(a) :- add(f), holds(f,R), add(r(R)). on(b) :- holds(r(R)), remove(R).' 'a. b.'
	trouble 'a reference made during this event'
}

@test "spaces" {
	goal 'open_space(s), open_space(7), \+ open_space(s), add(s:f(1)), add(7:f(2)), add(f(0)),
		within(s, (current_space(S), \+ holds(f(0)), add(global:in(S)))), \+ within(t,true),
		add(7:s:g), remove(global:s:g), findall(W-X, holds(W:f(X)), L), add(all(L)), close_space(7), \+ close_space(global)'
	facts 'all([s-1,7-2])' 'f(0)' 'in(s)' 's:f(1)'
	goal 'add(s:f)'
	trouble 'no protocol or other space is open under this name'
}

@test "a timer runs in its space, and goes with it" {
	institution 'on(open(S)) :- open_space(S), within(S, at(5,ring)).
		on(close(S)) :- close_space(S). on(ring) :- add(rang), add(global:rang).' \
		'open(a). open(b). close(a). timer(5).'
	facts rang b:rang
}

@test "timers run in order, before the handlers of the tick; after waits to be passed" {
	rules='initially(seen([])). on(go) :- at(5,n(b)), after(5,n(d)), at(3,n(a)), at(5,n(c)).
		on(n(X)) :- remove(seen(L)), add(seen([X|L])). on(timer(T)) :- each(on(n(T))).'
	institution "$rules" 'go. timer(5).'
	facts 'seen([5,c,b,a])'
	institution "$rules" 'go. timer(5).' --end-time 6
	facts 'seen([6,d,5,c,b,a])'
}

@test "each timer is its own transaction" {
	institution 'on(go) :- at(1,e(0)), at(1,e(1)). on(e(X)) :- add(saw(X)), _ is 1/X.' \
		'go. timer(1). timer(2).'
	facts 'saw(1)'
	same "$(grep -c undone <<<"$errors")" 1
}

@test "dates are seconds since 1970, and fields are read by path" {
	institution "on(event(_)) :- now(T), deadline('1h',D), field('a.b',V), \\+ field(c,_), add(f(T,D,V))." \
		'{"name":"x","time":"1970-01-02T01:00:00+01:00","a":{"b":7}}'
	facts 'f(86400,90000,7)'
	institution 'on(event(_)) :- now(T), add(t(T)).' '{"name":"x","time":1700000000.123456789}'
	facts "t('1700000000.123456789')"
}

@test "time may run backwards only if no rule depends on it" {
	institution 'on(go) :- add(a).' 'timer(5). timer(3). go.'
	facts a
	found
	for events in $'go. timer(5).\ntimer(3).' $'timer(5).\ntimer(3). go.'; do
		institution 'on(go) :- now(_).' "$events"
		trouble 'log:2: time runs backwards, to 3'
		facts
	done
}

@test "expires, lapsed, outstanding and at_end" {
	institution ':- expires(pass/2, 2).
		initially(pass(a,5)). initially(pass(b,6)). initially(pass(c,never)).
		lapsed(pass(W,_), _) :- \+ holds(pass(W,_)), add(gone(W)).
		outstanding(pass(W,_), _) :- add(left(W)). at_end :- add(done).' 'timer(6).'
	facts 'done' 'gone(a)' 'left(b)' 'left(c)' 'pass(b,6)' 'pass(c,never)'
}

@test "checked, recorded_as, admit, norm and may_hold_variables" {
	institution ':- checked(f/1). :- admit(put/1). recorded_as(f(a), f(b)).
		may_hold_variables(g(_)). on(put(F)) :- add(F). on(other) :- add(other).' \
		'put(f(a)). put(f(c)). put(g(_)). other.'
	facts 'f(b)' 'f(c)' 'g(_)'
	found '1 warning unhandled-event [name=other]'
	institution ':- norm(may/3). initially(may(a,b,c)).' 'go.'
	trouble 'expected list'
	institution ':- expires(f/1, 2).' 'go.'
	trouble 'expected a position from 1 to 1'
}

@test "mentioned and names_event, and a near spelling is warned of" {
	institution "names_event(wanted/1, 1). initially(wanted('log in')). initially(wanted(zebra)).
		on(event(_)) :- mentioned(wanted/1,1,zebra), \\+ mentioned(wanted/1,1,ox), \\+ field(amount,_)." \
		'{"name":"Log In","amuont":1}'
	found '1 warning unseen-name [name=log in]' '2 warning unseen-name [name=amount]'
	contains "$(acl-run -f rules log 2>&1)" 'the log has no event zebra'
}

@test "a finding's message, place, witnesses and counts" {
	institution "on(a) :- add(f(1)).
		on(b) :- holds(f(_),R), report_met(r),
			report(pending, r, [k=v], ['x y ', quoted('x y'), ' ', time(3), ' ', place(now), ' ', R], R)." \
		$'a.\nb.'
	same "$status $errors" "1 log:1: pending: r [k=v]: x y 'x y' 3 line 2 f(1) from line 1"
	acl-run -f rules --open --to json log >out
	same "$(jq -c 'select(.witness).witness | map(.line)' out)" '[1,2]'
	same "$(jq -c 'select(.triggered) | [.triggered, .met, .pending]' out)" '[2,1,1]'
	goal 'report(fine,r,[],m)'
	trouble 'violation, pending or warning'
}

@test "a numbered rule is in force from the next event" {
	institution ':- use(core). [3, on(addRule(_)), add(old)].' \
		'addRule([4, on(addRule([I|_])), add(new(I))]). addRule([5,a]).'
	facts old 'new(5)'
}

@test "--print each and changes, which leaves out what came and went" {
	rules='initially(a). on(x) :- add(b), remove(a). on(y) :- add(c), remove(c), remove(b), add(b).'
	institution "$rules" $'y.\nx.\ny.' --print each
	facts 'snapshot(at(log,1),0,y,[a])' 'snapshot(at(log,2),0,x,[b])' 'snapshot(at(log,3),0,y,[b])' 'end(3,0)'
	institution "$rules" $'y.\nx.\ny.' --print changes
	facts 'changes(at(log,1),0,y,[a],[])' 'changes(at(log,2),0,x,[b],[a])' 'changes(at(log,3),0,y,[],[])' 'end(3,0)'
}

@test "every norm in a printed line keeps the name Content" {
	institution ':- use(norms). initially(power(a,addNorm,[Content\=x])).' \
		'speechAct(a,b,addNorm,[power(b,x,[Content=1])]).' --print each
	same "$(grep -o Content <<<"$output" | wc -l)" 3
}

@test "--trace tells of clauses, changes and explanations" {
	institution $'on(go) :- add(a), explain([why, 1]).\non(go) :- fail.' 'go.' --trace
	same "$errors" 'log:1: go
    + a
    why1
    the clause at rules:1 ran
    the clause at rules:2 failed, and changed nothing'
}

@test "a malformed event is trouble, with its line" {
	while IFS='|' read -r event message; do
		institution ':- use(norms).' $'timer(1).\n'"$event" --from terms
		trouble "$message"
		contains "$errors" 'log:2:'
	done <<-'END'
		speechAct(a,b,c.|expected
		speechAct(a,b,c).|a speech act has four arguments
		42.|an event must start with a name
		timer(soon).|neither a number nor a date
		on(a) :- true.|load a file of rules with -f
	END
}

@test "an endless rule spends a budget that nothing can catch, and later events run" {
	for body in loop 'repeat, fail' 'catch(loop,_,true)'; do
		institution "loop :- loop. on(go) :- add(lost), $body. on(next) :- add(kept)." 'go. next.' \
			--max-steps 100K
		trouble '--max-steps'
		facts kept
	done
	institution 'on(go) :- at(0,go).' 'go. timer(1).' --max-steps 10K
	trouble '--max-steps'
}

@test "a cyclic term is trouble" {
	for use in 'add(f(X))' 'report(warning,r,[],X)' 'at(1,X)' 'add(g(a)), holds(g(X)) ; copy_term(X,_)'; do
		goal "X = f(X), ($use)"
		trouble 'cyclic'
	done
}

@test "--max-event-memory undoes an event, and --max-memory stops the run" {
	institution 'grow(L) :- grow([x|L]). on(go) :- grow([]). on(next) :- add(kept).' 'go. next.' \
		--max-event-memory 1M
	trouble '--max-event-memory'
	facts kept
	institution 'on(N) :- add(f(N)).' "$(seq -f 'e(%g).' 5000)" --max-memory 64K
	trouble '--max-memory'
	facts
	same "$(grep -c max-memory <<<"$errors")" 1
}

@test "the timers of one tick do not share --max-event-memory" {
	institution 'on(e(_)) :- at(1,ring). on(ring) :- forall(between(1,300,_),true), replace(rang).' \
		"$(seq -f 'e(%g).' 3000) timer(1)." --max-event-memory 64K
	found
}

@test "a full disk is trouble, whatever is printed" {
	[[ -w /dev/full ]] || skip 'there is no /dev/full'
	for what in verdicts final each changes; do
		run -2 bash -c "acl-run -c auction --print $what '$ROOT/man/examples/auction.pl' >/dev/full"
		contains "$output" 'No space left on device'
	done
}

@test "no control character of a log reaches the terminal" {
	printf %s ':- use(norms). initially(sanction(_,_,[],1)).
		on(speechAct(F,_,N,_)) :- add(N), explain(N), report(warning,N,[k=F],N).
		on(event(N)) :- N \= "\e]0;", throw(N).' >rules
	cat >log <<-'END'
		{"sender":"\u001b[2J","name":"\u009b1m\u0007","content":["\r\u001b[A"]}
		{"name":"\u001b[31m"}
		{"name":"\u001b]0;"}
	END
	for option in --trace --print=each --print=final --to=json; do
		run -2 acl-run -f rules $option log
		contains "$output" '[2J'
		same "$(LC_ALL=C grep -aP '[\x00-\x1f]|\xc2[\x80-\x9f]' <<<"$output")" ''
	done
}

@test "on a log of dates, a duration in the place of a deadline is refused" {
	institution ':- use(norms). initially(power(_, _, [])). act(A, _, ask, _) :- add(obliged(A, pay, [], 100, 3600)).' \
		'{"time":"2026-01-01T10:00:00Z","sender":"bo","name":"ask"}'
	same "$status" 2
	contains "$errors" 'log:1: the log has dates, and this time would be in 1970'
}

@test "integers past 64 bits take their places among the other numbers" {
	local big=18446744073709551617
	echo 'on(sort(List)) :- msort(List, Sorted), add(sorted(Sorted)).' >rules.pl
	echo "sort([1$big, -$big, 1.0e30, $big, 7, -1$big, 2.5, 18446744073709551616, -1.0e30])." >log
	same "$(acl-run -q -f rules.pl --print final log)" \
		"sorted([-1.0e+30,-1$big,-$big,2.5,7,18446744073709551616,$big,1$big,1.0e+30])."
}

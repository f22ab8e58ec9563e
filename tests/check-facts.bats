# acl-check-ltl on the facts that acl-run prints.
# shellcheck disable=SC2154,SC2094 # `each` is both a file and the word for --print

load helper

# checks FORMULA EVENTS [RULES] - both forms must agree. Sets status, output and stderr, and
# findings to "line verdict [key]" for each.
checks() {
	echo "on(set(F)) :- add(F). on(unset(F)) :- remove(F). on(open(S)) :- open_space(S).
		on(close(S)) :- close_space(S). on(speechAct(_,_,_,_)). on(event(_)). ${3-}" >rules
	tr ' ' '\n' <<<"$2" >log
	acl-run -q -f rules --print each log >each
	acl-run -q -f rules --print changes log >changes
	run --separate-stderr acl-check-ltl -e "$1" each
	local whole="$status $output $stderr"
	run --separate-stderr acl-check-ltl -e "$1" changes
	same "$status $output $stderr" "$whole"
	findings=$(sed -nE 's/^log:([0-9]+): (violation|pending): e1 ?([^:]*): .*/\1 \2 \3/p' <<<"$output" | sed 's/ $//')
}

found() {
	same "$findings" "$(printf '%s\n' "$@")"
	same "$status" $(($# > 0))
}

@test "an atom holds while its fact does, and a finding names the log's own line" {
	checks 'always (debt(?x) -> member(?x))' 'set(member(a)). set(debt(a)). unset(member(a)). set(x). unset(debt(a)).'
	found '3 violation [x=a]' '4 violation [x=a]'
}

@test "a bare name is any arity, and a literal is what a person means" {
	checks 'always not p' 'set(q). set(p(1,2)).'
	found '2 violation'
	checks 'always not p(7, "x y")' "set(p('007','x\\x20\\y')). set(p('7','x\\x20\\y'))."
	found '2 violation'
}

@test "a qualifier looks inside protocols" {
	events='open(s). open(t). set(p(0)). set(s:p(1)). set(t:p(2)). close(s). close(t).'
	checks 'always not ?s:p(?n)' "$events"
	found '4 violation [s=s, n=1]' '5 violation [s=s, n=1]' '5 violation [s=t, n=2]' '6 violation [s=t, n=2]'
	checks 'always not s:p(_)' "$events"
	found '4 violation' '5 violation'
	checks 'always (_:p(?n) -> global:p(0) and not p(?n))' "$events"
	found
}

@test "a variable in a fact matches anything, but the same in each place" {
	rules='initially(may(_, read)). initially(twin(X, X)). initially(deep(f(_))). on(grant) :- add(may(_, write)).'
	checks 'always (asks(?a, ?w) -> may(?a, ?w))' 'set(asks(a,read)). set(asks(a,write)).' "$rules"
	found '2 violation [a=a, w=write]'
	checks 'always (twin(a, a) and not twin(a, b) and deep(f([1, _])) and not deep(g(1)))' 'set(x).' "$rules"
	found
	checks 'always (asks(?a, ?w) -> eventually may(?a, ?w))' 'set(asks(a,write)). unset(asks(a,write)). grant.' "$rules"
	found
	checks 'always not may(?a, read)' 'set(x).' "$rules"
	found '1 violation [a=_]'
}

@test "two facts that give one binding count once, even when the step is read again" {
	checks 'always (p(?x) -> exists ?y. q(?y, _) and always count[now](?z for q(?z, _)) == 1)' 'set(q(1,a)). set(q(1,b)). set(p(1)).'
	found
	checks 'always (p(?x) -> count[now](?v for eventually[0,1] p(?v)) >= 0 and count[0,0](?y for q(?y, _) and ?y <= ?x) == 3)' \
		'set(q(1,a)). set(q(1,b)). set(p(1)). unset(p(1)). timer(9).'
	found
}

@test "a fact that only a definition names is kept" {
	checks 'define had(?x): p(?x) or previous had(?x) rule e1: always (q(?x) -> not had(?x))' 'set(p(1)). unset(p(1)). set(q(1)).'
	found '3 violation [x=1]'
}

@test "the step's event and time can be read" {
	checks 'always (speechAct(?a, _, bid, [?n]) and ?n > 5 -> rich(?a))' \
		'set(rich(a)). speechAct(a,s,bid,[9]). speechAct(b,s,bid,[2]). speechAct(b,s,bid,[9]).'
	found '4 violation [a=b, n=9]'
	checks 'always not (event(bell) or .sender == "b" or timer(3))' 'event(bell). speechAct(b,s,x,[]). timer(2). timer(3).'
	found '1 violation' '2 violation' '4 violation'
	checks 'always (p -> eventually[0,1h] not p)' \
		"timer('2024-01-01T10:00:00Z'). set(p). timer('2024-01-01T11:00:01Z'). unset(p)."
	found '2 violation'
	checks 'always (p -> eventually[0,0.5] not p)' 'timer(0.25). set(p). timer(0.75). unset(p).'
	found
}

@test "a fact that never appears is listed, even if an event has its name" {
	checks 'always not (membr(_) or bid)' 'set(member(a)). speechAct(a,b,bid,[]).'
	same "$output" '-e:1: warning: unseen-name [name=membr]: the log has no fact or event membr, but it has member'
	contains "$stderr" 'the log has no fact or event bid'
	checks 'always not member(b)' 'set(member(a)). event(x).'
	same "$output" ''
	checks 'always not member(b)' 'timer(1).' 'initially(member(a)).'
	same "$output" ''
}

@test "a stream that is cut short, spoilt or from a run with errors is trouble" {
	checks 'always true or p' 'set(p). unset(p). set(q).'
	while IFS='|' read -r edit why; do
		sed "$edit" changes >edited
		run -2 acl-check-ltl -e 'eventually (p and q)' edited
		contains "$output" "$why"
		[[ $output != *pending:* ]]
	done <<-'END'
		$d|edited:3: acl-run's output stops here
		s/end(3,0)/end(3,1)/|edited:4: acl-run met 1 error
		1d|edited:1: this removes a fact that was never added
		3d|only 2 of 3 changes are here
		2s/.*/other./|edited:2: expected snapshot/4
		1s/\[p\]/[3]/|edited:1: each fact must be a term
		$p|edited:5: this follows the end
	END
	run -2 acl-check-ltl -e 'always p' <<<'end(0,0).'
	run -0 acl-check-ltl --allow-empty -e 'always p' <<<'end(0,0).'
}

@test "changes cost what changed, and bound arguments use an index" {
	echo 'on(speechAct(A,_,join,_)) :- add(member(A)).' >rules
	seq 60000 | sed 's/.*/speechAct(&,club,join,[])./' | acl-run -q -f rules --print changes >changes
	run -0 timeout 20 acl-check-ltl -e 'always (speechAct(?a, _, join, _) -> member(?a))' changes
	contains "$output" '60000 events'
	run -2 acl-check-ltl --max-memory 100K -e 'always not member(0)' changes
	contains "$output" 'raise --max-memory'
}

@test "a pattern with a fact's name but not its shape is warned of" {
	checks 'always not winner(bob)' 'open(p). set(p:winner(bob)).'
	contains "$output" '-e:1: warning: unseen-shape: no fact has this shape; write _:winner(_) for'
	checks 'always not winner(_, _)' 'set(winner(bob)).'
	contains "$output" 'write winner(_) for'
	run acl-check-ltl -q --state state -e 'always not (winner(ann) or winner(_, _))' each
	run acl-check-ltl -q --state state --last -e 'always not (winner(ann) or winner(_, _))' /dev/null
	contains "$output" 'write winner(_) for'
	checks 'always not _:winner(ann)' 'set(winner(cy)). open(p). set(p:winner(bob)).'
	same "$output" ''
}

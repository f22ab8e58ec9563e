#!/usr/bin/env bats
# Protocol files: what they can say, what is refused, and --lint and --dot.
# shellcheck disable=SC2016 # complaints have backquotes

load helper
load dialogue

# refused TEXT COMPLAINT - of a file with this text, in which \n ends a line.
refused() {
	printf '%b\n' "$1" >p.yaml
	run -2 acl-fsm -p p.yaml --table
	contains "${lines[0]}" "acl-fsm: p.yaml:$2"
}

# refused_move KEYS COMPLAINT - of a move on line 3, whose keys start at column 6.
refused_move() {
	refused "extends: fipa-request\nmoves:\n  - {$1}" "3:$2"
}

@test "broken YAML gets line, column and cause" {
	refused '# nothing' '1:1: there is nothing in this file'
	refused 'name: a\nname: b' '2:1: `name` is given twice: it is also on line 1'
	refused 'moves:\n\t- a' '2:1: YAML is indented with spaces, not tabs'
	refused 'name: !done' '1:7: YAML takes this for a tag, which is not allowed: quote this'
	refused 'name: *other' '1:7: YAML takes this for an alias'
	refused 'name: &a b' '1:7: YAML takes this for an anchor'
	refused 'name: a: b' '1:8: mapping values are not allowed in this context: if this is one text'
	refused 'acts: [a, b\nname: c' "2:5: did not find expected ',' or ']' while parsing a flow sequence from line 1"
	refused 'name: a\n---\nname: b' '2:1: a second document'
	refused 'name: a\x01' '1:8: control characters are not allowed'
	refused 'name: "a\\0"' '1:7: text may not hold a NUL'
	refused 'name: caf\xe9' '1:10: this is not UTF-8'
	refused "acts: $(printf '[%.0s' {1..50000})" '1:106: YAML may nest at most 100 deep'
}

@test "the caret stands under the fault, past wide characters and CRLF" {
	refused '# éé\r\nroles: [é, ü]\r\nacts: [ñ, [x]]\r' '3:11: expected text, but this is a list'
	same "${lines[1]}"$'\n'"${lines[2]}" $'    acts: [ñ, [x]]\n              ^'
}

@test "a broken protocol gets line, column and cause" {
	refused '- a' '1:1: expected a mapping'
	refused 'mvoes: []' '1:1: `mvoes` is no key here: did you mean `moves`?'
	refused 'colour: red' '1:1: `colour` is no key here: there are name, extends,'
	refused 'moves:' '1:1: expected a list, but this is empty'
	refused 'name: x' '1:1: the initiator has no move in state 0'
	refused 'moves: [{in: 0, from: participant, act: a, to: end}]' '1:1: the initiator has no move'
	refused 'extends: FIPA_Request\nstates: {l: {within: 1s}}' '2:10: state l has options, but no move names it'
	refused 'extends: fipa-request\nrules: {r: always not query_if}' '2:12: `query_if` is not among the acts: did you mean `query-if`?'
	refused "acts: [$(echo a{1..1001},)]" '1:5901: a language may have at most 1000 acts'
	refused "acts: [$(echo a{1..501},)]\nmoves: [{in: 0, from: either, act: any, to: end}]" '2:9: a state may have at most 1000 moves'
	refused 'extends: fipa-requests' "1:10: 'fipa-requests' is neither a file nor one of the bundled"
	refused '{extends: fipa, moves: [{in: 0, from: initiator, act: zzz, to: end}]}' '1:55: `zzz` is not among the acts: add it'
	refused 'roles: [a, b, c]' '1:8: expected two roles'
	refused 'states: {end: {}}' '1:10: `end` cannot be the name of a state'
	refused 'states: {1: {may-end: maybe}}' '1:23: expected true or false'
	refused 'states: {1: {then: 2}}' '1:10: `then` and `swap` go with `embeds`'
	refused 'states: {1: {timeout: back}}' '1:23: expected a state, `same` or `end`'
	refused 'extends: fipa-request\nstates: {2: {crossed-by: initiator}}' '2:14: a state with `crossed-by`'
	refused 'extends: fipa-request\nrules: {r: always (}' '2:20: expected'
	refused 'extends: fipa-request\nrules:\n  r: >-\n    always (request\n      => agree)' '5:7: write ->'
	refused "extends: fipa-request\nread: [{if: '.a == ?cancel'}]" '2:13: a record is read before'
}

@test "a broken move gets line, column and cause" {
	local agree='in: 1, from: participant, act: agree'

	refused_move 'within: 5, in: 1, from: participant, act: inform, to: end' '6: `within` is for the next message'
	refused_move 'in: 1, act: agree, to: 2' '5: this move needs `from`'
	refused_move 'in: 1, from: bob, act: agree, to: 2' '19: expected a role: initiator or participant'
	refused_move "${agree}e, to: 2" '37: `agreee` is not among the acts: did you mean `agree`?'
	refused_move "${agree/1/2}" '5: this move needs `to`'
	refused_move "${agree/1/0}, to: back" '48: there is no state before the first'
	refused_move "$agree, within: soon" '52: expected a duration'
	refused_move "$agree, severity: fatal" '54: expected a severity'
	refused_move "$agree, why: no" '44: `why` goes with a `severity`'
	refused_move "$agree, set: {a: b}" '53: expected a field'
	refused_move "$agree, set: {'?a': .b}" '50: a variable has its question mark only'
	refused_move "$agree, if: once cfp" '48: this condition tests the fields of one record'
	refused_move "$agree, if: .a = 1" '51: write == to compare'
	refused_move "$agree, if: '.a = 1'" '52: write == to compare'
	refused_move "$agree, if: '.b == ''x'' or .a = 1'" '48: write == to compare'
	refused_move "$agree, if: '.a > ?limit'" '48: no move sets ?limit'
	refused_move "$agree, if: p(a,b)" '52: `b)` is no key here: if a comma has split a text, quote it'
}

@test "a cycle of extends or embeds is refused, by whatever path" {
	mkdir sub
	echo 'extends: ../p.yaml' >sub/q.yaml
	echo 'extends: ./sub/q.yaml' >p.yaml
	run -2 acl-fsm -p p.yaml --table
	contains "$output" 'sub/q.yaml:1:10: this is a cycle'
	refused 'states: {0: {embeds: p.yaml}}' '1:22: this is a cycle'
}

@test "a file may have the path of the bundled protocol that it extends" {
	mkdir protocols
	echo 'extends: fipa-request' >protocols/fipa-request.yaml
	good protocols/fipa-request.yaml 'I request, P inform'
}

@test "files that multiply by embedding are refused" {
	echo 'moves: [{in: 0, from: initiator, act: a, to: end}]' >0.yaml
	for i in {1..20}; do
		echo "states: {0: {embeds: $((i - 1)).yaml, then: 1}, 1: {embeds: $((i - 1)).yaml}}" >"$i.yaml"
	done
	run -2 acl-fsm -p 20.yaml --table
	contains "$output" '1000 files in all'
}

@test "generalisation: new acts and states, which the base's moves for any state take in" {
	cat >haggle.yaml <<-'EOF'
		extends: fipa
		roles: [buyer, seller]
		acts: [counter]
		start: idle
		moves:
		  - {in: idle, from: buyer, act: propose, to: open}
		  - {in: open, from: either, act: counter, to: same}
		  - {in: open, from: seller, act: [accept_proposal, Reject-Proposal], to: end}
	EOF
	good haggle.yaml 'I propose, P counter, I counter, P accept-proposal' \
		'I propose, P counter, I cancel, P inform'
	bad haggle.yaml 'I counter' 'I propose, I accept-proposal'
	run -0 acl-fsm -p haggle.yaml --table
	same "${lines[0]}" $'propose\thaggle\tidle\tcounter,accept-proposal,reject-proposal'
}

@test "a move replaces the base's, and the file answers to the base's names unless it has its own" {
	local named='I request protocol=fipa-request, P inform protocol=fipa-request'

	cat >p.yaml <<-'EOF'
		extends: fipa-request
		moves:
		  - {in: 1, from: participant, act: inform, to: end, severity: warning, why: agree first}
		  - {in: any, from: initiator, act: cancel, to: end}
	EOF
	judged p.yaml "$named" 'warning 2'
	good p.yaml 'I request, P failure' 'I request, P agree, I cancel'
	run -0 acl-fsm -q -p p.yaml --lint
	echo 'answers-to: []' >>p.yaml
	good p.yaml "$named"
}

@test "specialisation: deadlines of states and of moves, and a timeout" {
	cat >p.yaml <<-'EOF'
		extends: fipa97-request
		states:
		  1: {within: 10}
		  2: {within: 100, timeout: overdue}
		moves:
		  - {in: 1, from: participant, act: agree, if: .hurry, to: 2, within: 5}
		  - {in: 1, from: participant, act: agree, to: 2}
		  - {in: overdue, from: participant, act: failure, to: end}
	EOF
	good p.yaml 'I request time=0, P agree time=10, P inform time=110' \
		'I request time=0, P agree time=1, P failure time=500' \
		'I request time=0, P agree time=1 hurry=1, P inform time=6'
	judged p.yaml 'I request time=0, P agree time=11' 'violation 1'
	bad p.yaml 'I request time=0, P agree time=10, P inform time=111' \
		'I request time=0, P agree time=1 hurry=1, P inform time=7'
}

@test "specialisation: guards and variables add to those of the base" {
	cat >budget.yaml <<-'EOF'
		extends: fipa-contract-net
		moves:
		  - {in: 0, from: initiator, act: cfp, set: {budget: .content}}
		  - {in: 1, from: participant, act: propose, if: '.content <= ?budget', set: {price: .content}}
		  - {in: 2, from: initiator, act: accept-proposal, if: '.content == ?price'}
	EOF
	cat >p.yaml <<-'EOF'
		extends: budget.yaml
		moves:
		  - {in: 0, from: initiator, act: cfp, set: {unit: '."the-unit"'}}
		  - {in: 1, from: participant, act: propose, if: '.content > 5 and (.unit == ?unit or .sender == "Q")'}
	EOF
	good budget.yaml 'I cfp content=50, P propose content=50, I accept-proposal content=50, P inform'
	bad budget.yaml 'I cfp content=50, P propose content=51' 'I cfp content=50, P propose' \
		'I cfp, P propose content=1' 'I cfp content=50, P propose content=9, I accept-proposal content=8'
	good p.yaml 'I cfp content=50 the-unit=eur, P propose content=6 unit=eur, I reject-proposal' \
		'I>Q cfp content=50, Q propose content=6, I>Q reject-proposal'
	bad p.yaml 'I cfp content=50 the-unit=eur, P propose content='{5,51}' unit=eur' \
		'I cfp content=50, P propose content=6 unit=eur'
}

@test "a guard has all the connectives, and patterns of acts" {
	cat >p.yaml <<-'EOF'
		moves:
		  - {in: 0, from: initiator, act: [a, b], to: end, if: 'a(n: 1) <-> not .m'}
		  - {in: 0, from: initiator, act: c, to: end, if: '.n in [1, 2] -> c(yes)'}
	EOF
	good p.yaml 'I a n=1' 'I a n=2 m=1' 'I b n=1 m=1' 'I c n=3' 'I c n=2 content=yes'
	bad p.yaml 'I a n=2' 'I a n=1 m=1' 'I b n=1' 'I c n=2 content=no'
}

@test "back returns to the state before" {
	cat >p.yaml <<-'EOF'
		extends: fipa97-request
		acts: [hold, resume]
		states: {held: {any: false}}
		moves:
		  - {in: any, from: initiator, act: hold, to: held, unprompted: true}
		  - {in: held, from: initiator, act: resume, to: back}
	EOF
	good p.yaml 'I request, I hold, I resume, P agree, I hold, I resume, P inform'
	bad p.yaml 'I request, I hold, I resume, P inform' 'I request, I hold, I hold'
	contains "$(acl-fsm -p p.yaml --table)" $'resume\tp\theld\tagree,refuse,not-understood,inform,failure'
	run -0 acl-fsm -q -p p.yaml --lint
}

@test "a state embeds a protocol, with its roles swapped" {
	cat >p.yaml <<-'EOF'
		extends: fipa97-request
		states:
		  1: {embeds: fipa97-query, swap: true, then: same}
	EOF
	good p.yaml 'I request, P query-ref, I inform, P query-if, I refuse, P agree, P inform' \
		'I request, P refuse'
	bad p.yaml 'I request, I query-ref' 'I request, P query-ref, P agree'
	contains "$(acl-fsm -p p.yaml --table)" $'inform\tp\t1/1\tagree,refuse,not-understood,query-if,query-ref'
}

@test "where an embedded protocol may end, what follows it may begin" {
	cat >p.yaml <<-'EOF'
		extends: fipa
		states:
		  0: {embeds: fipa-subscribe, then: paying}
		  paying: {embeds: fipa-request, swap: true}
	EOF
	good p.yaml 'I subscribe, P inform, P inform, P request, I inform' \
		'I subscribe, P agree, I cancel, P inform, P request, I agree, P cancel, I inform'
	bad p.yaml 'I subscribe, P request'
	unfinished p.yaml 'I subscribe, P inform'
	run -0 acl-fsm -q -p p.yaml --lint
}

@test "a rule sees all the participants, and hides the base's of its name" {
	cat >one.yaml <<-'EOF'
		extends: fipa97-contract-net
		rules:
		  one-winner: always ("accept-proposal" -> not earlier "accept-proposal")
	EOF
	printf 'extends: one.yaml\nrules: {one-winner: always true}\n' >any.yaml

	local twice='I cfp, I>Q cfp, P propose, Q propose, I accept-proposal, I>Q accept-proposal, P inform, Q inform'
	judged one.yaml "$twice" 'violation 6'
	good any.yaml "$twice"
}

@test "recipes make messages of JSON-RPC" {
	cat >p.yaml <<-'EOF'
		roles: [client, server]
		read:
		  - {if: '_(method: _)', act: call, sender: client, receiver: server, conversation: .id}
		  - {if: '.error.code < 0', act: error, sender: server, receiver: client, conversation: .id}
		  - {act: result, sender: server, receiver: client, conversation: .id}
		moves:
		  - {in: 0, from: client, act: call, to: 1}
		  - {in: 1, from: server, act: [result, error], to: end}
	EOF
	cat >log <<-'EOF'
		{"id":1,"method":"ping"}
		{"id":2,"method":"ping"}
		{"id":2,"error":{"code":-32601}}
		{"id":1,"result":{}}
		{"id":2,"result":{}}
	EOF
	run -1 acl-fsm -q -p p.yaml log
	same "${#lines[@]}" 1
	contains "$output" 'log:5: violation: p [conversation=2'
}

@test "--lint finds unreachable states, dead ends and ambiguous moves, at their lines" {
	cat >p.yaml <<-'EOF'
		extends: fipa
		moves:
		  - {in: 0, from: initiator, act: request, to: 1}
		  - {in: 1, from: participant, act: inform, to: end}
		  - {in: 1, from: participant, act: inform, if: .n > 1, to: end}
		  - {in: 1, from: participant, act: agree, to: stuck}
		  - {in: lost, from: participant, act: inform, to: end}
		  - {in: 1, from: participant, act: refuse, if: .n > 1, to: end}
		  - {in: 1, from: participant, act: refuse, if: .n > 2, to: end}
	EOF
	run -1 acl-fsm -q -p p.yaml --lint
	same "$(cut -d: -f2,4 <<<"$output")" $'5: p/ambiguous\n6: p/dead-end\n7: p/unreachable'
}

# shellcheck disable=SC2016
@test "a last state that is not called end is named as the cause of what is pending" {
	echo 'moves: [{in: 0, from: initiator, act: order, to: done}]' >p.yaml
	run -1 acl-fsm -q -p p.yaml < <(dialogue 'I order')
	contains "$output" 'order left it in state done, which has no move and is not `end`'
	echo 'moves: [{in: 0, from: initiator, act: order, to: 1}, {in: 1, from: either, act: x, to: end, severity: warning}]' >p.yaml
	contains "$(dialogue 'I order' | acl-fsm -q -p p.yaml)" 'in state 1, and no further message has come'
}

@test "--lint counts no events, and a file that lacks its ending is suggested" {
	echo 'moves: [{in: 0, from: initiator, act: order, to: end}]' >p.yaml
	run -0 acl-fsm -p p.yaml --lint
	same "$output" ''
	run -2 acl-fsm -p p --lint
	same "$output" "acl-fsm: 'p' is no file: write p.yaml in full"
}

@test "--lint finds a loop with no way out" {
	cat >p.yaml <<-'EOF'
		moves:
		  - {in: 0, from: initiator, act: a, to: end}
		  - {in: 0, from: initiator, act: b, to: 1}
		  - {in: 1, from: either, act: b, to: same}
	EOF
	run -1 acl-fsm -q -p p.yaml --lint
	same "$output" 'p.yaml:3: violation: p/dead-end: no conversation can end from state 1'
}

@test "--dot draws moves, guards and deadlines, and keeps text as text" {
	cat >p.yaml <<-'EOF'
		name: 'a"b\'
		states: {"<&\e>": {may-end: true, within: 1.5s, timeout: end}}
		moves:
		  - {in: 0, from: initiator, act: [a, b], if: .x == "y", to: "<&\e>"}
	EOF
	same "$(acl-fsm -p p.yaml --dot | tr -d '\t')" "$(cat <<-'EOF'
		digraph "a\"b\\" {
		rankdir=LR;
		start [shape=point];
		start -> s0;
		end [peripheries=2];
		s0 [label="0"];
		s0 -> s1 [label="initiator: a, b\nif .x == \"y\""];
		s1 [label="<&amp;\\x1b>\nwithin 1.5s", peripheries=2];
		s1 -> end [label="timeout", style=dotted];
		}
	EOF
	)"
}

@test "a machine may come from a pipe, and any bundled name has any spelling" {
	same "$(acl-fsm -p <(acl-fsm --source fipa-request) --table)" "$(acl-fsm -p fipa-request --table)"
	echo '{name: tool-calls, extends: TOOL_CALLS}' >p.yaml
	same "$(acl-fsm -p Tool_Calls --table)" "$(acl-fsm -p p.yaml --table)"
	run -2 acl-fsm -p <(echo 'clauses: []') --table
	contains "$output" 'or read from a pipe'
}

@test "a deadline after a timeout is exact, and only a circle of timeouts is trouble" {
	cat >p.yaml <<-'EOF'
		states: {1: {within: 10, timeout: 2}, 2: {within: 5}, 3: {within: 1, timeout: same},
		         4: {within: 1, timeout: 5}, 5: {within: 1, timeout: 4}}
		moves:
		  - {in: 0, from: initiator, act: a, to: 1}
		  - {in: 0, from: initiator, act: b, to: 3}
		  - {in: 0, from: initiator, act: c, to: 4}
		  - {in: any, from: participant, act: z, to: end}
	EOF
	contains "$(dialogue 'I a time=0, P z time=16' | acl-fsm -q -p p.yaml)" 'came by 15 (passed'
	good p.yaml 'I b time=0, P z time=5000'
	run -2 acl-fsm -p p.yaml < <(dialogue 'I c time=0, P z time=5000')
	contains "$output" 'timeouts lead round and round'
}

@test "embedded protocols bring their timeouts, and one that may end at once can be skipped" {
	echo '{states: {0: {may-end: true}, 1: {within: 5, timeout: end}},
		moves: [{in: 0, from: initiator, act: tip, to: 1}]}' >tip.yaml
	echo '{states: {0: {embeds: fipa-subscribe, then: 1}, 1: {embeds: tip.yaml, then: 2}},
		moves: [{in: 2, from: initiator, act: bye, to: end}]}' >p.yaml
	good p.yaml 'I subscribe, P inform, I bye' 'I subscribe, P inform, I tip time=0, I bye time=6'
}

@test "a move without a target changes the deadline, severity and prompting of the base's" {
	cat >p.yaml <<-'EOF'
		extends: fipa97-request
		moves:
		  - {in: 1, from: participant, act: agree, within: 5}
		  - {in: 1, from: participant, act: refuse, severity: warning, unprompted: true}
	EOF
	judged p.yaml 'I request time=0, P agree time=1, P inform time=7' 'violation 2'
	judged p.yaml 'I request, P refuse' 'warning 2'
	contains "$(acl-fsm -p p.yaml --table)" $'request\tp\t0\tagree,not-understood\n'
}

@test "a crossed state may be timed out into, and may lead to itself" {
	cat >p.yaml <<-'EOF'
		states: {1: {within: 5, timeout: held}, held: {crossed-by: participant, within: 5, timeout: same}}
		moves:
		  - {in: 0, from: initiator, act: ask, to: 1}
		  - {in: 1, from: participant, act: agree, to: 2}
		  - {in: 2, from: participant, act: tell, to: end}
		  - {in: held, from: initiator, act: wait, to: same}
		  - {in: held, from: initiator, act: resume, to: back}
	EOF
	good p.yaml 'I ask time=0, I wait time=6, P agree time=20, I resume, P tell'
}

@test "a rule reads the initiator, the state and the fields of a move" {
	echo "{extends: fipa-request, rules: {r: 'always not (inform(no) and .state == \"2\" and .initiator == .to-whom)'}}" >p.yaml
	good p.yaml 'I request, P inform content=no to-whom=I' 'I request, P agree, P inform content=yes to-whom=I'
	bad p.yaml 'I request, P agree, P inform content=no to-whom=I'
}

@test "a guard that cannot be worked out is trouble, and no finding, wherever it stands" {
	local line text message='{"name":"a","from":"I","to":"P","intent":"Ask","n":"12,000"}'

	while read -r line text; do
		echo "$text" >p.yaml
		run -2 acl-fsm -q -p p.yaml <<<"$message"$'\n'"$message"
		same "${#lines[@]}" 1
		contains "$output" "acl-fsm: -:$line: a rule needs a number"
	done <<-'EOF'
		1 {moves: [{in: 0, from: initiator, act: a, if: .n > 1, to: end}]}
		2 {moves: [{in: 0, from: initiator, act: a, to: 1}, {in: 1, from: initiator, act: a, if: .n > 1, to: end}]}
		1 {moves: [{in: 0, from: initiator, act: a, if: not .n > 1, to: end, severity: violation}]}
		1 {read: [{if: .n > 1, act: b}, {act: a}], moves: [{in: 0, from: initiator, act: a, to: end}]}
		1 {exchange: {intents: [Ask, Tell]}, questions: [{from: initiator, act: a, if: .n > 1, answers: same}]}
		1 {rules: {r: ''}, clauses: [{if: not .n > 1, violation: r, why: small}]}
	EOF
}

@test "a question for any act stands for each that is declared, but for those before it" {
	echo '{acts: [a, b], questions: [{from: initiator, act: a, answers: b}, {from: initiator, act: any, answers: same}]}' >p.yaml
	same "$(acl-fsm -p p.yaml --table | cut -f 1,4)" $'question a\tanswer b\nquestion b\tanswer b'
}

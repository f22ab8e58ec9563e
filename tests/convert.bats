# The writers: a converted log reads back as the same events.

load helper

@test "terms come back from JSON and CSV as they were" {
	cat >log.pl <<-'END'
		speechAct(ann,[],hello,[]).
		timer(1.5).
		speechAct(bob,[ann,cy],bid,[a1,53,2.5]).
		speechAct('7',null,'',json([k=true])).
		speechAct(bob,ann,addRule,[1,f(X),X>2]).
		timer(3).
		event(tick).
		event('12').
		other(1,'a,"b"\n').
		timer(4).
	END
	for format in json csv terms; do
		acl-cat --to $format log.pl | acl-cat --to terms >back 2>notes
		diff log.pl back
		same "$(cat notes)" ''
	done
}

@test "a speech act has the time of the last timer" {
	same "$(echo 'timer(5). speechAct(b, a, bid, [1, x]).' | acl-cat)" \
		'{"time":5,"name":"timer"}
{"time":5,"sender":"b","receiver":"a","name":"bid","content":[1,"x"]}'
}

@test "JSON keeps its values as written, and controls are escaped" {
	same "$(printf '{ "a": 1.10, "b": null, "c": ["true", "x y\\"\xc2\x9b"], "d": 1e999 }' | acl-cat)" \
		'{"a":1.10,"b":null,"c":["true","x y\"\u009b"],"d":1e999}'
	same "$(printf 'a,b,c,d\nnull,007,7,\033\n' | acl-cat)" '{"a":"null","b":"007","c":7,"d":"\u001b"}'
}

@test "CSV has a column for every field, however late it comes" {
	same "$(printf '%s\n' '{"a":1}' '{"b":{"c":"x,\"y\"","d":[1]},"a":" z"}' | acl-cat --to csv)" \
		'a,b.c,b.d
1,,
" z","x,""y""",[1]'
	seq 100000 | sed 's/.*/{"time":&}/; $s/}/,"last":1}/' | acl-cat --to csv >big.csv
	same "$(sed -n '1,2p; $p' big.csv)" $'time,last\n1,\n100000,1'
}

@test "a converted log reads the same with the options that made it, and without" {
	local options=(--sender who --time when --time-format '%d/%m/%Y' --zone +01:00)
	printf 'who,when,event\nann,01/02/2024,a\n' >log.csv
	for format in json csv; do
		acl-cat --to $format "${options[@]}" log.csv >converted
		same "$(read-fields -r name,time,sender converted | cut -d ' ' -f 2-)" 'a 2024-02-01T00:00:00+01:00 ann'
		same "$(read-fields -r name,time,sender "${options[@]}" converted | cut -d ' ' -f 2-)" 'a 2024-02-01T00:00:00+01:00 ann'
	done
}

@test "terms get a timer when the time changes, and name the fields left out" {
	printf 'time,sender,event,size\n2024-01-01,ann,a,1\n2024-01-01,,b,\n2024-01-02,,c,\n' | acl-cat --to terms >out 2>notes
	same "$(cat out)" "timer('2024-01-01T00:00:00Z').
speechAct(ann,[],a,[]).
event(b).
timer('2024-01-02T00:00:00Z').
event(c)."
	contains "$(cat notes)" 'left out: "size"'
	run -2 acl-cat --to terms <<<'{"sender":"ann"}'
	contains "$output" '--name'
}

@test "a log without times gets a word on deadlines" {
	run -0 acl-cat --to terms <<<'{"event":"a"}'
	contains "$output" 'the log has no times'
	run -0 acl-cat --to csv <<<'{"event":"a"}'
	same "$output" $'event\na'
}

@test "acl-run gives the same verdicts on a converted log" {
	cat >rules.pl <<-'END'
		:- use(norms).
		initially(power(_, _, [])).
		act(Who, _, borrow, [Book]) :- deadline(10, Due), add(obliged(Who, return, [], Book, Due)).
	END
	cat >log.terms <<-'END'
		timer(1).
		speechAct(ann, desk, borrow, [100]).
		speechAct(bob, desk, borrow, [101]).
		timer(5).
		speechAct(bob, desk, return, [101]).
		timer(20).
	END
	verdicts() {
		acl-run -q --to json -f rules.pl "$1" | jq -c 'select(.key) | [.verdict, .rule, .key]'
	}
	for format in terms json csv; do
		acl-cat --to $format log.terms >"converted.$format"
		same "$(verdicts "converted.$format")" '["violation","100",{"agent":"ann"}]'
	done
}

@test "a terminal gets escapes in CSV and FIPA, and CSV tells of what it cannot hold" {
	echo '{"event":"a","content":"x\u001by"}' >log
	same "$(script -qec 'acl-cat --to csv log; acl-cat --to fipa log' /dev/null </dev/null | grep -cF 'x\x1by')" 2
	run -0 acl-cat --to csv <<<'{"a":1} {}'
	contains "$output" 'this record has no values'
	run -2 acl-cat --to csv < <(seq -f '{"k%g":1}' 16385 | sed '1!s/{/,/; $!s/}//')
	contains "$output" 'the log has more than 16384 fields'
}

@test "JSON keeps every field of a log whose names never repeat" {
	seq 25000 | sed 's/.*/{"event":"a","k&":&,"last":0}/' >log
	same "$(acl-cat log | cksum)" "$(cksum <log)"
}

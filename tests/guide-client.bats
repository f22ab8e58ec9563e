# The client, the replay and the console.
load helper
load guide

@test "a client that knows the amount under another name succeeds through Help" {
	echo '{request: ConvertCurrency, values: {quantity: 100, origin: {value: AUD, aliases: FROM}, to: GBP}}' >pda.yaml
	run -0 guide-plan convert-currency --with pda.yaml
	same "$(jq -r 'select(.sender == "client").perf' <<<"$output" | paste -s -d ' ')" 'Result Help Help Input Input Input'
	same "$(jq -c .content <<<"${lines[-1]}")" '{"amount":100,"from":"AUD","to":"GBP"}'
	acl-fsm -q -p ask-tell <<<"$output"
}

@test "a client matches a type through Help, or says Tell Error" {
	echo '{request: ConvertCurrency, values: {amount: {value: 1, type: number}, from: A, to: B}}' >pda.yaml
	run -0 guide-plan convert-currency --with pda.yaml
	same "$(grep -c '"content":"type"' <<<"$output")" 2
	sed -i s/number/colour/ pda.yaml
	run -1 guide-plan convert-currency --with pda.yaml
	same "$(jq -r .content <<<"${lines[-1]}")" 'No amount'
}

martha() {
	cat >pda.yaml <<'END'
name: pda
request: Menu
goals: [ConvertCurrency, Login, Register, Exit]
values:
  user: martha
  password: s3cret
  amount: 100
  from: {prefer: [CHF, nzd]}
  to: {prefer: EUR}
interrupt: {amount: [Status, Pause, Resume]}
END
}

@test "a client selects by priority, picks from lists, and keeps its secret out of the transcript" {
	martha
	for format in json xml text; do
		guide-plan menu --with pda.yaml --to $format >"talk.$format"
		run -1 grep s3cret "talk.$format"
	done
	same "$(jq -r 'select(.intent == "Tell" and (.perf == "Select" or .perf == "Pick")).content' talk.json | paste -s -d ' ')" 'Login ConvertCurrency NZD EUR'
	same "$(tail -n 1 talk.text)" 'guide: Tell Result {"amount":100,"from":"NZD","to":"EUR"}'
	same "$(grep -cE '^guide: Tell (Status|Pause|Resume)' talk.text)" 3
	acl-fsm -q -p ask-tell talk.json talk.xml
	guide-plan menu --replay -q talk.json
	guide-plan menu --replay -q talk.xml
}

@test "a client and a guide talk over pipes, in JSON and in XML" {
	martha
	mkfifo back
	for format in json xml; do
		# shellcheck disable=SC2094
		guide-plan --client pda.yaml --to $format <back 2>outcome | timeout 20 guide-plan menu >back
		contains "$(tr -d '"' <outcome)" 'Tell Result {amount:100,from:NZD,to:EUR}'
	done
	run -1 guide-plan --client pda.yaml </dev/null
}

@test "a client refuses, restarts, cancels, and gives up on a guide that never ends" {
	echo '{request: [ConvertCurrency, ConvertCurrency], values: {amount: 1, from: A}, refuse: to}' >pda.yaml
	run -1 guide-plan convert-currency --with pda.yaml
	same "$(jq -r 'select(.perf == "Refuse").cid' <<<"$output" | paste -s -d ' ')" '1 1 2 2'
	echo '{request: ConvertCurrency, values: {amount: 1, from: A}, interrupt: {from: Restart, to: Cancel}}' >pda.yaml
	run -1 guide-plan convert-currency --with pda.yaml
	same "$(jq -r 'select(.sender == "client").perf' <<<"$output" | paste -s -d ' ')" 'Result Input Restart Input Input Cancel'
	acl-fsm -q -p ask-tell <<<"$output"
	echo '{items: {m: {options: Go}}, capabilities: {Go: {instructions: {1: {ask: m, failure: 1}}}}}' >plan.yaml
	echo 'request: Go' >pda.yaml
	same "$(guide-plan plan.yaml --with pda.yaml --to text | tail -n 1)" 'guide: Tell Error "cancelled by the client"'
}

@test "a bad client gets file, line and cause" {
	echo '{request: Go, interrupt: {a: Pause}}' >pda.yaml
	run -2 guide-plan --client pda.yaml
	contains "$output" 'pda.yaml:1:30: a Resume or a Cancel must follow'
	echo 'name: x' >pda.yaml
	run -2 guide-plan menu --with pda.yaml
	contains "$output" 'pda.yaml:1:1: a client needs'
}

@test "a replay names the first difference, and the branches that were not taken" {
	echo '{request: ConvertCurrency, values: {amount: 1, from: A, to: B}}' >pda.yaml
	guide-plan convert-currency --with pda.yaml | jq -c '.mid += 100 | if .mref then .mref += 100 else . end' >talk.jsonl
	run -0 guide-plan convert-currency --replay talk.jsonl
	contains "$output" "3 of the plan's 16 branches were taken"
	contains "$output" 'never the failure of 1: ask 73 (amount)'
	guide-plan --source convert-currency | sed 's/ask: 65, success: 3/ask: 65, success: 4/' >changed.yaml
	run -1 guide-plan changed.yaml --replay --to json talk.jsonl
	same "$(jq -c 'select(.verdict == "violation") | [.line, (.message | test("said Ask Input.*now say Ask Pick"))]' <<<"$(grep '^{' <<<"$output")")" '[6,true]'
	run -1 guide-plan convert-currency --replay -q < <(sed '$d' talk.jsonl)
	contains "$output" 'said no more, and would now say Tell Result'
	run -1 guide-plan convert-currency --replay -q < <(sed 7d talk.jsonl)
	contains "$output" 'would now say nothing'
}

@test "a replay of what holds no dialogue does not pass" {
	run -2 guide-plan menu --replay <<<'{"a":1}'
	run -2 guide-plan menu --replay < <(messages 'Tell Input 1')
}

@test "a replay runs no command, and follows the recording past one that failed" {
	cat >plan.yaml <<'END'
items: {pin: {regex: '[0-9]{4}', secret: true}}
capabilities:
  Go:
    instructions:
      1: {call: Check, into: level, failure: {ask: excuse}}
      2: {if: .level > 1, success: {ask: wish}, failure: FINALIZE}
  Check: {collect: pin, run: [sh, -c, 'touch ran; tr -dc 12 | grep .']}
END
	for pin in 0002 0001 0000 x; do
		echo "{name: c$pin, request: Go, values: {pin: '$pin', excuse: e, wish: w}}" >client.yaml
		guide-plan plan.yaml --with client.yaml 2>/dev/null || true
	done >talk.jsonl
	rm ran
	run -0 guide-plan plan.yaml --replay talk.jsonl
	[[ ! -e ran ]]
	contains "$output" 'never the failure of ask wish'
	run -1 grep 'never.*\(if .level\|CALL\)' <<<"$output"
	sed -i 's/ask: wish/ask: desire/' plan.yaml
	run -1 guide-plan plan.yaml --replay -q talk.jsonl
	same "${#lines[@]}" 1
}

@test "a replay keeps the timeouts that other conversations' messages brought" {
	echo '{timeout: 10, items: {a: {default: 0}}, capabilities: {Go: [a, b]}}' >plan.yaml
	{ messages 'Ask Result "Go" @0' && echo '{"time":11}' && messages 'Tell Input 1 @12'; } >in.jsonl
	guide-plan plan.yaml in.jsonl | cat in.jsonl - | jq -sc 'sort_by(.time)[]' >talk.jsonl
	guide-plan plan.yaml --replay -q talk.jsonl
	{ echo '{"time":0}' && jq -c 'del(select(.time == 0).time)' talk.jsonl; } | guide-plan plan.yaml --replay -q
	sed -i s/10/11/ plan.yaml
	run -1 guide-plan plan.yaml --replay -q talk.jsonl
}

@test "a person picks by number or in any case, asks for help, and cancels by ending the input" {
	run -0 guide-plan convert-currency --interactive < <(printf '%s\r\n' '?' 100 '' 2 /refuse eur)
	contains "$output" 'also called sum'
	contains "$output" '[2] GBP'
	same "${lines[-1]}" 'Result: {"amount":100,"from":"GBP","to":"EUR"}'
	run -1 guide-plan convert-currency --interactive PickFrom </dev/null
	same "${lines[-1]}" 'Error: cancelled by the client'
}

@test "a person who names no capability gets the first that public lists" {
	echo '{public: [B, A], capabilities: {A: [a], B: [b]}}' >plan.yaml
	run -0 guide-plan plan.yaml --interactive <<<1
	same "${lines[-1]}" 'Result: {"b":"1"}'
}

@test "a terminal does not echo a secret" {
	mkfifo keys
	timeout 20 script -qfec 'guide-plan menu --interactive Login' screen <keys >/dev/null &
	exec 5>keys
	for step in username:martha password:s3cret menu:Exit; do
		until grep -qs "${step%:*}.*> " screen; do sleep 0.05 && kill -0 $!; done
		echo "${step#*:}" >&5
	done
	wait $!
	grep -q martha screen
	run -1 grep s3cret screen
}

@test "a replay takes a masked secret for whichever option or blank fits, and tells keys apart" {
	echo '{items: {pin: {secret: true, optional: true}, way: {secret: true, options: [A, B]}},
  capabilities: {Go: {instructions: {1: {ask: pin}, 2: {ask: way, success: FINALIZE}}}, A: [a], B: [b]}}' >plan.yaml
	echo '{request: Go, goals: B, values: {pin: "", b: 1}}' >pda.yaml
	guide-plan plan.yaml --with pda.yaml >talk.jsonl
	sed 's/\["A","B"]/["\\u0041","B"]/' talk.jsonl | guide-plan plan.yaml --replay -q
	run -1 guide-plan plan.yaml --replay -q < <(sed 's/\["A","B"]/["A","B","C"]/' talk.jsonl)
	echo '{items: {a: {default: ""}}, capabilities: {Go: {instructions: {1: {finalize: a}}}}}' >plan.yaml
	run -1 guide-plan plan.yaml --replay -q < <(guide-plan plan.yaml --with pda.yaml | sed 's/"a":/"b":/')
}

@test "a client agrees to the guide's control unless it refuses that" {
	echo 'capabilities: {Go: {instructions: {1: {control: Pause}, 2: {control: Restart, failure: {control: Cancel}}}}}' >plan.yaml
	echo '{goals: Go, refuse: Restart}' >pda.yaml
	same "$(guide-plan plan.yaml --with pda.yaml --to text | sed -n 's/^client: //p' | paste -s -d ,)" \
		'Ask Result "Go",Tell Pause,Tell Refuse,Tell Cancel'
}

@test "a person sets other items, but never as the answer to one that takes objects" {
	cat >plan.yaml <<'END'
{several: true, correctable: true, items: {tags: {type: list}, extra: {type: any}},
 capabilities: {Go: {run: cat, instructions: {1: {ask: a}, 2: {ask: tags}, 3: {ask: extra},
   4: {control: Cancel, failure: FINALIZE}}}}}
END
	run -0 guide-plan plan.yaml --interactive < <(printf '%s\n' /help /status '/set z 1' '/set tags [1]' '/set a x' '/set a y' '\/e' n)
	for said in '/set NAME VALUE' '"state":"waiting"' 'no item called z' 'nothing else can be set' 'asks to Cancel'; do
		contains "$output" "$said"
	done
	same "${lines[-1]}" 'Result: {"a":"x","tags":[1],"extra":"/e"}'
}

# The guide: the chapter's scenarios, control, and what a plan can choose.
# shellcheck disable=SC2154
load helper
load guide

CONVERT='Ask Result "ConvertCurrency"'

@test "the design's example, byte for byte" {
	run -0 --separate-stderr guide-plan convert-currency <<<'{"cid":"7","mid":1,"sender":"pda","receiver":"guide","intent":"Ask","perf":"Result","content":"ConvertCurrency"}'
	same "$output" '{"cid":"7","mid":1,"mref":1,"sender":"guide","receiver":"pda","intent":"Ask","perf":"Input","content":{"name":"amount","type":"decimal"}}'
	same "$stderr" 'guide-plan: 1 conversation is still open'
}

@test "the second scenario: an amount and two currencies, kept as they were written" {
	same "$(outline convert-currency "$CONVERT" 'Tell Input 12.50' 'Tell Input "true"' 'Tell Input "GBP"')" 'Ask Input amount
Ask Input from
Ask Input to
Tell Result {"amount":12.50,"from":"true","to":"GBP"}'
	same "$(outline convert-currency "$CONVERT" 'Tell Input ""' | tail -n 1)" 'Tell Error "No amount"'
}

@test "a back end that is promised a string gets one" {
	same "$(hears convert-currency "$CONVERT" 'Tell Input 1' 'Tell Input 36' 'Tell Input true' | tail -n 1)" \
		'Tell Result {"amount":1,"from":"36","to":"true"}'
}

@test "the path that ends with items 73, 67 and 71 goes through a call" {
	same "$(outline convert-currency "$CONVERT" 'Tell Input "100"' 'Tell Error' 'Ask Status' \
		'Tell Pick "NZD"' 'Tell Refuse' 'Tell Pick "EUR"')" 'Ask Input amount
Ask Input from
Ask Pick from
Tell Status {"state":"waiting","item":"from","stack":[{"pid":2,"capability":"PickFrom"},{"pid":1,"capability":"ConvertCurrency"}],"collected":["amount"]}
Ask Input to
Ask Pick to
Tell Result {"amount":"100","from":"NZD","to":"EUR"}'
}

@test "a sub-dialogue can also be asked for by itself, and its failure is its caller's" {
	same "$(outline convert-currency 'Ask Result "PickFrom"' 'Tell Pick "NZD"')" 'Ask Pick from
Tell Result {"from":"NZD"}'
	same "$(outline convert-currency "$CONVERT" 'Tell Input 1' 'Tell Error' 'Tell Pick "XXX"' | tail -n 1)" \
		'Tell Error "No source currency"'
}

@test "a client that lacks one set of inputs is asked for another" {
	cat >plan.yaml <<'END'
capabilities:
  Find:
    instructions:
      1: {ask: flight, success: FINALIZE, failure: 2}
      2: {ask: airline}
      3: {ask: destination}
END
	same "$(outline plan.yaml 'Ask Result "Find"' 'Tell Input "QF1"' | paste -s -d ';')" \
		'Ask Input flight;Tell Result {"flight":"QF1"}'
	same "$(outline plan.yaml 'Ask Result "Find"' 'Tell Error' 'Tell Input "QF"' 'Tell Input "LHR"' | paste -s -d ';')" \
		'Ask Input flight;Ask Input airline;Ask Input destination;Tell Result {"airline":"QF","destination":"LHR"}'
}

@test "the first scenario: a menu, a login, and only then the services" {
	same "$(hears menu 'Ask Result "Menu"' 'Tell Select "Login"' 'Tell Input "martha"' 'Tell Input "s3cret"' \
		'Tell Select "ConvertCurrency"' 'Tell Input 5' 'Tell Input "AUD"' 'Tell Input "USD"' | sed -n '1p;4p;$p')" \
		'Ask Select {"name":"menu","options":["Register","Login","Exit"]}
Ask Select {"name":"menu","options":["ConvertCurrency","Exit"]}
Tell Result {"amount":5,"from":"AUD","to":"USD"}'
	same "$(hears menu "$CONVERT")" 'Tell Refuse "ConvertCurrency is not public"'
	contains "$(hears menu 'Ask Result "Menu"' 'Tell Select "ConvertCurrency"' | tail -n 1)" 'Tell Error'
}

@test "Fig. 5.4's kind of XML is answered in XML, from the name that it addresses" {
	run -0 --separate-stderr guide-plan menu <<'END'
<?xml version='1.0' ?>
<m:Message xmlns:m="http://www.guided.org"><cid>9</cid> <mid>45</mid>
<sender>a.co</sender> <receiver>b.co</receiver>
<intent>Ask</intent> <perf>Result</perf> <content>Menu</content></m:Message>
END
	contains "$output" '<cid>9</cid><mid>1</mid><mref>45</mref><sender>b.co</sender><receiver>a.co</receiver>'
	same "$(acl-cat <<<"$output" | jq -c .content.options)" '["Register","Login","Exit"]'
}

@test "Help walks the names, then the types, or either alone" {
	same "$(hears convert-currency "$CONVERT" 'Ask Help "type"' 'Ask Help' 'Ask Help' 'Ask Help' 'Ask Help "name"' 'Ask Help' 'Ask Help' |
		sed '1d; s/^Tell Error.*/Tell Error/')" 'Tell Help {"name":"amount","type":"float"}
Tell Help {"name":"sum","type":"float"}
Tell Help {"name":"quantity","type":"float"}
Tell Help {"name":"value","type":"float"}
Tell Error
Tell Help {"name":"value","type":"number"}
Tell Error'
}

@test "a pause holds back all but control and Status; Restart forgets; Cancel ends" {
	same "$(outline convert-currency "$CONVERT" 'Ask Pause' 'Tell Input 1' 'Ask Help' 'Ask Status' 'Ask Resume' \
		'Ask Restart' 'Ask Cancel' 'Tell Input 2' | cut -d , -f 1)" 'Ask Input amount
Tell Pause
Tell Status {"state":"paused"
Tell Resume
Ask Input from
Tell Help {"name":"source"
Tell Restart
Ask Input amount
Tell Cancel
Tell Error "cancelled by the client"'
	same "$(cat errors)" ''
}

@test "the guide asks for each kind of control, and a refusal takes the other route" {
	cat >plan.yaml <<'END'
capabilities:
  Go:
    instructions:
      1: {ask: word}
      2: {control: Pause}
      3: {control: Resume}
      4: {control: Restart, failure: {control: Cancel, failure: FINALIZE}}
END
	steps=('Tell Input "x"' 'Tell Pause' 'Tell Resume')
	same "$(outline plan.yaml 'Ask Result "Go"' "${steps[@]}" 'Tell Restart' "${steps[@]}" 'Tell Refuse' 'Tell Cancel' | paste -s -d ,)" \
		'Ask Input word,Ask Pause,Ask Resume,Ask Restart,Ask Input word,Ask Pause,Ask Resume,Ask Restart,Ask Cancel,Tell Error "cancelled by the guide"'
}

@test "a bad message harms nobody else, and a malformed one makes the status 2" {
	{
		echo '["hello"]'
		messages "$CONVERT" 'Ask Input' 'Ask Dance' 'Tell Pick 1'
		echo '{"sender":"eve","Sender":"ann","cid":"c","intent":"Ask","perf":"Cancel"}'
		echo '{"sender":"eve","cid":"c","intent":"Tell","perf":"Input","content":9,"time":"01/02/2027"}'
		echo '{"sender":"eve","cid":"c","intent":"Tell","perf":"Input","content":9}'
		echo '[{}'
		messages 'Tell Input 1' 'Tell Input "A"' 'Tell Input "B"'
	} >in.jsonl
	run -2 --separate-stderr guide-plan convert-currency in.jsonl
	same "$(jq -r .perf <<<"$output" | paste -s -d ' ')" 'Input Refuse Error Input Input Result'
	same "$(jq -c .content.amount <<<"${lines[-1]}")" 1
	contains "$stderr" 'in.jsonl:8: warning: stray-tell [sender=eve, cid=c]'
	run -0 guide-plan convert-currency --skip-bad in.jsonl
	run -1 guide-plan convert-currency --skip-bad --strict in.jsonl
}

# judged 'KEYS' VALUE... - y or n for each value, as an answer to an item with these keys.
judged() {
	printf '%s\n' 'checks: {Even: {type: integer, if: .value % 2 == 0}}' "items: {x: {$1}}" 'capabilities: {Go: [x]}' >plan.yaml
	for value in "${@:2}"; do
		hears plan.yaml 'Ask Result "Go"' "Tell Input $value" | sed -n 's/^Tell Result.*/y/p; s/^Tell Error.*/n/p'
	done | paste -s -d ''
}

@test "datatypes, ranges, regexes and conditions" {
	same "$(judged '' '"a"' 0 '" "' '[1]' '{"a":1}' null)" yynnnn
	same "$(judged 'check: []' '""')" y
	same "$(judged 'type: integer' 7 '"-7"' 123456789012345678901234 7.5 '"7a"' '"-"')" yyynnn
	same "$(judged 'type: decimal, min: 0.5, max: 10' 0.5 '"10"' 1e1 0.49 10.01 '"1,5"' '"NaN"')" yyynnnn
	same "$(judged 'type: boolean' true '"False"' 1)" yyn
	same "$(judged 'type: date, min: 2027-01-01' '"2028-02-29"' '"2027-02-29"' '"2026-12-31"' '"03/04/2027"')" ynnn
	same "$(judged 'type: time, max: "22:00"' '"22:00:00"' '"22:00:01"' '"09:60"' '"9:30"')" ynnn
	same "$(judged 'type: dateTime' '"2027-01-04T10:00:00+01:00"' '"2027-01-04"')" yn
	same "$(judged 'type: dateTime, min: 2027-01-31, max: 2027-01-31' '"2027-01-30T23:59:59.9Z"' '"2027-01-31T00:00:00Z"' \
		'"2027-01-31T12:00:00Z"' '"2027-01-31T23:59:59.999999999Z"' '"2027-02-01T00:00:00Z"')" nyyyn
	same "$(judged 'type: dateTime, min: "2027-01-31T12:00:00Z", max: 2027-01-31' '"2027-01-31T13:00:00Z"')" y
	same "$(judged 'type: dateTime, max: "2027-01-31T00:00:00Z"' '"2027-01-31T00:00:00Z"' '"2027-01-31T00:00:00.1Z"')" yn
	same "$(judged 'type: date, max: 2027-01-31' '"2027-01-31"' '"2027-02-01"')" yn
	same "$(judged "regex: 'a|ab'" '"ab"' '"abc"' '"cab"' '"ab\n"')" ynnn
	same "$(judged 'type: Even' 4 '"4"' 5)" yyn
	same "$(judged 'type: object, if: .value.size > 1' '{"size":2}' '{"size":1}' 2)" ynn
	same "$(judged 'type: list' '[]' '"[]"')" yn
}

@test "retries say why and run out; a default stands for silence, not for nonsense" {
	cat >plan.yaml <<'END'
items:
  age: {type: integer, retries: 1, why: give it in years}
  size: {values: [1, 2], default: 2}
  note: {optional: true}
capabilities: {Go: [age, size, note]}
END
	same "$(outline plan.yaml 'Ask Result "Go"' 'Tell Input "x"' 'Tell Input "y"')" 'Ask Input age
Ask Input age: give it in years
Tell Error "no valid age: give it in years"'
	same "$(hears plan.yaml 'Ask Result "Go"' 'Tell Input 3' 'Tell Refuse' 'Tell Input ""' | tail -n 1)" 'Tell Result {"age":3,"size":2}'
	same "$(hears plan.yaml 'Ask Result "Go"' 'Tell Input 3' 'Tell Pick "1"' 'Tell Error' | tail -n 1)" 'Tell Result {"age":3,"size":1}'
	contains "$(hears plan.yaml 'Ask Result "Go"' 'Tell Input 3' 'Tell Pick 3' | tail -n 1)" 'Tell Error'
}

@test "a timeout is inclusive, goes by the messages' clock, and stops for a pause" {
	echo '{timeout: 10, items: {b: {default: none}}, capabilities: {Go: [a, b]}}' >plan.yaml
	same "$(hears plan.yaml 'Ask Result "Go" @0' 'Tell Input 1 @10' 'Tell Input 2 @20.5' | tail -n 1)" 'Tell Result {"a":1,"b":"none"}'
	same "$(cat errors)" ''
	same "$(hears plan.yaml 'Ask Result "Go" @0' 'Ask Pause @1' 'Ask Resume @50' 'Tell Input 1 @60' 'Tell Input 2 @61' | tail -n 1)" 'Tell Result {"a":1,"b":2}'
	same "$(messages 'Ask Result "Go" @0' | guide-plan plan.yaml --end-time 11 | jq -c '[.perf, .time]' | tail -n 1)" '["Error",11]'
	same "$({ messages 'Ask Result "Go" @0' && echo '{"time":12}'; } | guide-plan plan.yaml | jq -c '[.perf, .time]' | tail -n 1)" '["Error",12]'
	hears plan.yaml 'Ask Result "Go"' >/dev/null
	contains "$(cat errors)" 'no times'
	sed -i 's/10/10s/' plan.yaml
	run -2 guide-plan plan.yaml < <(messages 'Ask Result "Go" @0')
	contains "$output" --time-unit
}

trip() {
	cat >plan.yaml <<'END'
several: true
correctable: true
items:
  from: {aliases: origin}
  to: {if: .value != .from}
  seats: {type: integer}
  name: {correctable: false}
capabilities:
  Go:
    instructions:
      1: {ask: from}
      2: {ask: to}
      3: {ask: seats}
      4: {if: .seats > 9, success: {ask: permit}, failure: 5}
      5: {ask: name}
      6: {ask: last}
END
}

@test "several values in one answer, or in the request, are each checked in their turn" {
	trip
	same "$(outline plan.yaml 'Ask Result {"capability":"Go","values":{"origin":"A","last":0}}' \
		'Tell Input {"seats":"x","name":"n"}' 'Tell Input "B"' 'Tell Input 2')" 'Ask Input to
Ask Input to
Ask Input seats: it must be an integer
Tell Result {"from":"A","to":"B","seats":2,"name":"n","last":0}'
	contains "$(hears convert-currency 'Ask Result {"capability":"ConvertCurrency","values":{"amount":1}}')" 'Tell Error'
}

@test "a correction cannot get round a check or a branch" {
	trip
	same "$(outline plan.yaml 'Ask Result "Go"' 'Tell Input {"from":"A","to":"B","seats":2,"name":"n"}' \
		'Tell Input {"to":"A","last":1}' 'Tell Input {"from":"B"}' 'Tell Input {"seats":50}' 'Tell Input {"name":"m"}' \
		'Tell Input {"form":"C"}' 'Tell Input {"from":"C","last":1}' | sed 1d)" "Ask Input last
Ask Input last: to stays as it was: it does not meet the plan's condition
Ask Input last: from stays as it was, since to would not be valid
Ask Input last: seats can no longer be changed
Ask Input last: name can no longer be changed
Ask Input last: one of those names is no item's
"'Tell Result {"from":"C","to":"B","seats":2,"name":"n","last":1}'
}

@test "an item is not asked twice unless it is forgotten, and a callee submits only its own" {
	cat >plan.yaml <<'END'
capabilities:
  Go:
    instructions:
      1: {ask: a, failure: 2}
      2: {ask: a, failure: {forget: a, success: 1}}
      3: {ask: b}
      4: {call: Sub, success: RETURN}
  Sub: [a, c]
END
	same "$(outline plan.yaml 'Ask Result "Go"' 'Tell Error' 'Tell Input 1' 'Tell Input 2' 'Tell Input 3' | paste -s -d ';')" \
		'Ask Input a;Ask Input a;Ask Input b;Ask Input c;Tell Result {"a":1,"c":3}'
}

@test "a plan without end, and a guide without memory, fail that client alone" {
	echo 'capabilities: {Spin: {instructions: {1: {ask: a, success: 1}}}, Dive: {instructions: {1: {call: Dive}}}, Go: [a]}' >plan.yaml
	run -2 --separate-stderr guide-plan plan.yaml < <(messages 'Ask Result "Spin"' 'Tell Input 1' 'Ask Result "Dive"' 'Ask Result "Go"' 'Tell Input 1')
	same "$(jq -r .perf <<<"$output" | paste -s -d ' ')" 'Input Error Error Input Result'
	contains "$stderr" 'plan.yaml:1:'
	run -2 --separate-stderr guide-plan plan.yaml --max-memory 2K < <(messages 'Ask Result "Go"' "Tell Input \"$(printf %3000s x)\"" 'Ask Result "Go"' 'Tell Input 1')
	same "$(jq -r .perf <<<"$output" | paste -s -d ' ')" 'Input Error Input Result'
	contains "$stderr" --max-memory
}

@test "a bad plan gets file, line, column and cause before any message is read" {
	while IFS='|' read -r text column cause; do
		printf '# a plan\n%s\n' "$text" >plan.yaml
		run -2 guide-plan plan.yaml no-such-file
		contains "${lines[0]}" "plan.yaml:2:$column: "
		contains "${lines[0]}" "$cause"
	done <<'END'
{capabilites: {}}|2|did you mean `capabilities`
{items: {a: {}}}|1|needs `capabilities`
{items: {amount: {}}, capabilities: {G: [amout]}}|42|did you mean `amount`
{items: {a: {type: decimel}}, capabilities: {G: [a]}}|20|`decimel` is no check
{items: {a: {min: 5, max: 1}}, capabilities: {G: [a]}}|27|nothing lies between
{items: {a: {min: 5, type: date}}, capabilities: {G: [a]}}|19|no answer of this type
{items: {a: {max: 3, type: list}}, capabilities: {G: [a]}}|19|no answer of this type
{items: {a: {max: 2027-01-31, type: integer}}, capabilities: {G: [a]}}|19|no answer of this type
{items: {a: {regex: '('}}, capabilities: {G: [a]}}|21|parenthesis
{items: {a: {if: .valeu > 1}}, capabilities: {G: [a]}}|18|`valeu` is no name
{items: {a: {options: [H]}}, capabilities: {G: [a]}}|24|`H` is no capability
{items: {a: {values: []}}, capabilities: {G: [a]}}|22|nothing to choose
{items: {a: {timeout: soon}}, capabilities: {G: [a]}}|23|expected a duration
{checks: {A: {check: A}}, capabilities: {G: []}}|22|takes in itself
{capabilities: {G: {instructions: {1: {ask: a, success: 2}}}}}|57|`2` is no label
{capabilities: {G: {instructions: {1: {ask: a, call: G}}}}}|48|`call` is no key here
{capabilities: {G: {instructions: {1: {finalize: [a]}}}}}|51|`a` is no item
{capabilities: {G: {instructions: {1: {ask: a, success: RETURN}}}}}|57|RETURN is only
{capabilities: {G: {run: echo hi}}}|26|no shell
{include: menu, capabilities: {Go: []}, public: Gone}|49|is no capability
{capabilities: {G: {collect: {a: 1, b: 2, c: 3}}}}|30|expected a list of items
{capabilities: {G: {instructions: {1: {if: .a == ?x}}}}}|44|no variables
{capabilities: {G: {instructions: {1: {call: G, give: a}}}}}|49|`give` needs `provider`
{capabilities: {G: {instructions: {1: {control: Stop}}}}}|49|expected Pause
{capabilities: {G: {instructions: {1: {success: 1}}}}}|39|needs one of
{capabilities: {G: {instructions: {RETURN: {ask: a}}}}}|36|cannot be a label
{capabilities: {G: {within: 5s}}}|21|`within` needs `run`
{items: {a: {options: G, optional: true}}, capabilities: {G: a}}|10|as its `default`
END
}

@test "the reason for one client's failure never reaches another" {
	cat >plan.yaml <<'END'
capabilities:
  Slow: {instructions: {1: {call: Work, success: INERROR}}}
  Work: {run: 'true'}
  Fail: {instructions: {1: {inerror: for eve alone}}}
END
	run -0 guide-plan plan.yaml < <(printf '%s\n' "$(messages 'Ask Result "Slow"')" "$(messages 'Ask Result "Fail"' | sed s/ann/eve/)")
	same "$(jq -r 'select(.receiver == "ann").content' <<<"$output")" 'Slow has failed'
}

@test "a file that two paths include counts once, but a name that two files define is an error" {
	mkdir sub
	echo 'capabilities: {Go: [a]}' >common.yaml
	echo 'include: ../common.yaml' >sub/more.yaml
	echo 'include: [common.yaml, sub/more.yaml]' >plan.yaml
	guide-plan plan.yaml --lint
	echo 'capabilities: {Go: [b]}' >>plan.yaml
	run -2 guide-plan plan.yaml --lint
	contains "$output" 'is already defined in plan.yaml'
}

@test "an item that is submitted unasked gives its default, once, and can still be asked" {
	cat >plan.yaml <<'END'
items: {note: {optional: true}, size: {default: {cm: [1, "2"]}}, b: {name: a, default: 0}}
capabilities:
  Go: {instructions: {1: {call: Try}, 2: {ask: note}, 3: {ask: a}, 4: {finalize: [note, size, a, b]}}}
  Try: {instructions: {1: {finalize: [note, size]}}}
  Lack: {instructions: {1: {finalize: a}}}
END
	same "$(outline plan.yaml 'Ask Result "Go"' 'Tell Input "n"' 'Tell Input 1' 'Ask Result "Lack"')" 'Ask Input note
Ask Input a
Tell Result {"note":"n","size":{"cm":[1,"2"]},"a":0}
Tell Error "no a was collected"'
}

@test "a second ask applies its own check, and an item left empty can be given later" {
	cat >plan.yaml <<'END'
items: {note: {optional: true, correctable: true}, ok: {type: boolean}, other: {}}
capabilities:
  Go:
    instructions:
      1: {ask: note}
      2: {ask: ok}
      3: {if: .ok}
      4: {ask: ok, check: integer, success: INERROR, failure: FINALIZE}
END
	same "$(outline plan.yaml 'Ask Result "Go"' 'Tell Refuse' 'Tell Input {"other":1}' 'Tell Input {"note":"n","ok":"True"}' | sed 1,2d)" \
		'Ask Input ok: other is not being asked for
Tell Result {"note":"n","ok":"True"}'
}

@test "conversations that are over give way to new ones when memory is short" {
	for cid in {1..40}; do
		printf '{"cid":%d,"sender":"ann","intent":"Ask","perf":"%s","content":"Menu"}\n' "$cid" Result "$cid" Cancel
	done >in.jsonl
	guide-plan menu --max-memory 2K in.jsonl >out
	same "$(grep -c '"perf":"Select"' out)" 40
}

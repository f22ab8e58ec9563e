# The language of protocols that are written as clauses.
# shellcheck disable=SC2016
load helper

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	cat >calls.yaml <<'END'
lines: '^(?<time>\d+) (?<way>in|out) (?<body>.*)'
read:
  - {if: .body, as: [{take: .body, with: {way: .way}}]}
  - {if: .turns, as: [{each: .turns, apart: true}]}
  - {if: .noise, as: []}
session: .peer
restart: .method == hello
key: id
rules: {answered: 'https://example.org/{.method}', asked: '', slow: ''}
let:
  call: {row: calls, key: .id}
  kind: [{if: .method, then: call}, {if: .result, then: result}, other]
show: {event: .kind, way: .way, batch: .batch, args: .params, of: .call.method, odd: .unreadable}
clauses:
  - on: .kind
    cases:
      call:
        - {set: {call: {id: .id, method: .method}}, owe: call, violation: answered, why: '{.call.method} got no answer'}
      result, other:
        - {if: .flush, lapse: calls, stop: true}
        - {if: .result.ms > 100, warning: slow, why: 'it took {.result.ms}'}
        - {if: .id and not call, violation: asked, why: 'nobody asked {.id}'}
        - drop: call
END
}

# found LINE... - the findings on these lines.
found() {
	printf '%s\n' "$@" | acl-fsm -q -p calls.yaml || true
}

@test "rows pair messages by exact keys, and a debt is pending at the end, with its link" {
	same "$(found '{"id":1,"method":"get"}' '{"id":2,"method":"put"}' '{"id":1,"result":{}}' '{"id":"2","result":0}')" \
		'-:4: violation: calls/asked [id=2]: nobody asked 2
-:2: pending: calls/answered [id=2]: put got no answer <https://example.org/put>'
}

@test "a message gives one finding, and a violation goes before a warning" {
	same "$(found '{"id":1,"result":{"ms":500}}' '{"id":2,"method":"a"}' '{"id":2,"result":{"ms":500}}' | cut -d ' ' -f 1-3)" \
		'-:1: violation: calls/asked
-:3: warning: calls/slow'
}

@test "a debt that lapses is a violation, once" {
	same "$(found '{"id":1,"method":"get"}' '{"flush":true}' '{"flush":true}' '{"id":1,"result":1}' | cut -d ' ' -f 1-3)" '-:1: violation: calls/answered'
}

@test "sessions, restarts and parts that are apart share no rows" {
	same "$(found '{"peer":"a","id":1,"method":"get"}' '{"peer":"b","id":1,"result":1}' '{"peer":"a","method":"hello"}' \
		'{"peer":"a","id":1,"result":1}' | cut -d ' ' -f 1-4)" '-:2: violation: calls/asked [session=b,
-:1: pending: calls/answered [session=a,
-:4: violation: calls/asked [session=a,'
	same "$(found '{"turns":[{"id":1,"method":"get"}]}' '{"turns":[' '{"id":2,"method":"get"},' '{"id":2,"result":1},' '{"id":1,"result":1}]}' |
		cut -d ' ' -f 1-3)" '-:1: pending: calls/answered
-:5: violation: calls/asked'
}

@test "lines of text, and JSON beside them, are shown flat" {
	printf '%s\n' 'starting' '5 in {"id":1,"method":"get","params":{"x": 1.50}}' '6 out [{"id":1,"result":0}]' '7 out oops' >text
	printf '%s\n' '{"noise":1}' '[{"method":"a"}]' >json
	echo '[{"method":"b"}]' >array
	same "$(acl-fsm -q -p calls.yaml --messages text json array 2>/dev/null)" \
		'{"line":2,"time":5,"event":"call","way":"in","args":{"x":1.50}}
{"line":3,"time":6,"event":"result","way":"out","batch":true,"of":"get"}
{"line":4,"time":7,"event":"other","way":"out","odd":true}
{"line":2,"event":"call","batch":true}
{"line":1,"event":"call"}'
}

@test "a batch is one wherever a block ends, and JSON beside lines of text is read ahead for dates" {
	{ echo '{"noise":1}' && yes '[{"method":"a"}]' | head -n 4000; } >batches
	same "$(acl-fsm -q -p calls.yaml --messages batches 2>/dev/null | grep -c '"batch":true')" 4000
	printf '{"time":"%s/02/2024","method":"a"}\n' 01 22 >dates
	contains "$(acl-fsm -q -p calls.yaml --messages dates)" '"line":1,"time":"2024-02-01T00:00:00Z"'
}

@test "a batch on the first line is one whether or not the next line has come" {
	local batch='[{"method":"a"}]' size
	# Its line ends at, and then just after, the end of the first block.
	for size in 65535 65536 65537; do
		printf "%${size}s\n%s\n" "$batch" '{"method":"b"}' >log
		same "$(acl-fsm -q -p calls.yaml --max-record 15 --messages log | jq .batch | xargs)" 'true null'
	done
	same "$({ echo "$batch" && sleep 0.1 && echo '{"method":"b"}'; } | acl-fsm -q -p calls.yaml --messages | jq .batch | xargs)" 'true null'
	same "$(printf '%s\n\n' "$batch" | acl-fsm -q -p calls.yaml --messages | jq .batch)" null
}

@test "paths reach through dotted keys, lists and names, and null and false are not there" {
	cat >calls.yaml <<'END'
let:
  task: [.result.task, .result]
  id: [.id, none]
  kind: {type-of: .x}
  is: {if: .x}
show: {v: .meta.a.b/c, first: .list.1.k, state: .task.state, id: .id, kind: .kind, is: .is}
clauses: []
END
	same "$(printf '%s\n' '{"meta":{"a.b/c":1},"list":[0,{"k":2}],"result":{"state":"s"},"x":"null"}' \
		'{"result":{"task":{"state":"t"}},"id":null,"x":null}' '{"id":3,"x":false}' '{"x":[]}' | acl-fsm -q -p calls.yaml --messages)" \
		'{"line":1,"v":1,"first":2,"state":"s","id":"none","kind":"string","is":true}
{"line":2,"state":"t","id":"none","kind":"null","is":false}
{"line":3,"id":3,"kind":"boolean","is":false}
{"line":4,"id":"none","kind":"list","is":true}'
}

@test "a file extends another, and only rows that owe nothing are forgotten" {
	cat >more.yaml <<'END'
extends: calls.yaml
remember: 2
let: {seen: {row: ids, key: .id}}
rules: {fresh: ''}
clauses:
  - {if: .method, set: {seen: {}}, then: {if: seen, warning: fresh, why: again, see: seen}}
END
	printf '{"id":%d,"method":"m"}\n' 1 2 3 1 3 >log
	run -1 acl-fsm -q -p more.yaml log
	same "$(cut -d ' ' -f 1-3 <<<"$output" | sort | paste -s -d ,)" \
		'log:2: pending: more/answered,log:4: pending: more/answered,log:5: pending: more/answered,log:5: warning: more/fresh'
}

@test "a log with no message, and state past its limit, are trouble" {
	run -2 acl-fsm -p calls.yaml <<<'{"noise":1}'
	run -2 acl-fsm -p calls.yaml --max-memory 64K < <(seq 5000 | sed 's/.*/{"id":&,"method":"m"}/')
	contains "$output" --max-memory
}

@test "a slip in a file gets its line, column and cause" {
	while IFS='|' read -r text cause; do
		echo "$text" >bad.yaml
		run -2 acl-fsm -p bad.yaml /dev/null
		[[ ${lines[0]} =~ bad.yaml:1:[0-9]+: ]]
		contains "${lines[0]}" "$cause"
	done <<'END'
{clauses: [{if: reqest}]}|`reqest` is not defined
{clauses: [{violation: x, why: y}]}|no such rule
{clauses: [{drop: call}]}|name of a row
{clauses: [{lapse: calls}]}|such a table
{let: {r: {row: t, key: []}}, clauses: [{if: .r.colum}]}|no clause sets the column `colum`
{let: {a: .b, b: .a}, clauses: []}|by way of itself
{let: {a: {row: t, key: []}, b: {row: t, key: .x}}, clauses: []}|another key of `t`
{clauses: [{iff: .a}]}|`iff` is no key here
{read: [{if: .a}], clauses: []}|needs `as`
{extends: bad.yaml, clauses: []}|not itself
{read: [{as: {take: .a, each: .b}}], clauses: []}|`take` or `each`, not both
{clauses: [{why: y}]}|need a `violation` or a `warning`
{rules: {r: ''}, clauses: [{violation: r}]}|needs a `why`
{clauses: [{on: .a}]}|go together
{clauses: [{if: ping(1)}]}|a message has no name here
{clauses: [{if: '_(a: ?x)'}]}|have no variables
END
}

@test "text is looked into as JSON, and sessions that are apart have numbers" {
	cat >spelled.yaml <<'END'
read: [{if: .turns, as: [{each: .turns, apart: true}]}]
let: {inner: {json: .a}}
show: {n: .apart, a: .inner, b: .inner.b}
clauses: [{stop: true}]
END
	printf '%s\n' '{"turns":[{"a":"{\"b\": 1}"},{"a":{"b":2}}]}' '{"turns":[{"a":"{b"},{"a":"7"}]}' '{}' >log
	same "$(acl-fsm -p spelled.yaml --messages log)" '{"line":1,"n":1,"a":{"b":1},"b":1}
{"line":1,"n":1,"a":{"b":2},"b":2}
{"line":2,"n":2,"a":"{b"}
{"line":2,"n":2,"a":"7"}
{"line":3}'
}

@test "null has a type, and two dots lead past a name to the field" {
	cat >own.yaml <<'END'
let: {id: mine, type: {type-of: ..id}, has-id: {if: type}}
show: {name: .id, field: ..id, type: .type, has-id: .has-id}
clauses: []
END
	same "$(printf '%s\n' '{"id":null}' '{}' | acl-fsm --messages -p own.yaml)" \
		'{"line":1,"name":"mine","field":null,"type":"null","has-id":true}
{"line":2,"name":"mine","has-id":false}'
}

@test "a row owes until its debt lapses" {
	printf '%s\n' 'extends: calls.yaml' 'show: {owes: .call.owes}' >owing.yaml
	printf '%s\n' '{"id":1,"method":"get"}' '{"id":1,"flush":true}' '{"id":1,"result":0}' >log
	same "$(acl-fsm -p owing.yaml --messages log | jq -sc 'map(.owes)')" '[null,true,false]'
}

@test "a message that is like an earlier one is judged as jq judges it" {
	cat >like.yaml <<-'EOF'
		rules: {first: x, second: x}
		let:
		  seen: {row: seen, key: .pick}
		  pick: [{if: .a, then: .b}, {if: .b == red, then: blue}, .c.d]
		  odd: {if: .a <-> (.c.d or .b != blue)}
		clauses:
		  - {if: odd and .pick == blue, violation: first, why: x, stop: true}
		  - {if: seen and .seen.mark == red, violation: second, why: x, drop: seen}
		  - {if: not seen, set: {seen: {mark: .b}}}
	EOF
	jq -nc 'def one(n): [null, false, "red", "blue", 1][n % 5];
		foreach range(3000) as $_ (7; . * 48271 % 2147483647) |
		{a: one(.), b: one(. / 5 | floor), c: {d: one(. / 25 | floor)}} |
		del(.. | nulls)' >log
	same "$(acl-fsm -p like.yaml --to json log | jq -r 'select(.line) | "\(.line) \(.rule)"')" "$(jq -nr '
		def set: . != null and . != false;
		foreach inputs as $m ({line: 0, rows: {}}; .line += 1 | .rule = null |
			([if $m.a | set then $m.b else null end, if $m.b == "red" then "blue" else null end,
				$m.c.d] | map(values) | first) as $pick | ($pick | tojson) as $key |
			if (($m.a | set) == (($m.c.d | set) or ($m.b != null and $m.b != "blue"))) and $pick == "blue"
			then .rule = "first"
			elif $pick == null then .
			elif .rows | has($key) | not then .rows[$key] = $m.b
			elif .rows[$key] == "red" then .rule = "second" | del(.rows[$key])
			else . end) | select(.rule) | "\(.line) like/\(.rule)"' log)"
}

@test "of two members with one key, the last counts with all that is in it" {
	echo '{rules: {r: x}, show: {b: .a.b}, clauses: [{if: .a.c, violation: r, why: x}]}' >last.yaml
	same "$(acl-fsm -p last.yaml --messages <<<'{"a":{"c":1},"a":{"b":2}}')" '{"line":1,"b":2}'
	acl-fsm -p last.yaml <<<'{"a":{"c":1},"a":{"b":2}}'
}

@test "parts that never end, and names that go too deep, are refused" {
	echo '{read: [{as: [{take: ..}, {take: ..}, {take: ..}, {take: ..}]}], clauses: []}' >calls.yaml
	run -2 timeout 20 acl-fsm -p calls.yaml <<<'{}'
	contains "$output" "-:1: this record's parts nest more than 16 deep"
	awk 'BEGIN { print "clauses: []\nlet:"; for (i = 1; i < 110; i++) print "  a" i ": [.a" i - 1 "]" }' >calls.yaml
	run -2 acl-fsm -p calls.yaml <<<'{}'
	contains "$output" 'over 100 other names'
}

@test "a part has its own line, time and session, and values in a sentence are short" {
	cat >calls.yaml <<'END'
read: [{if: .late, as: [{take: .late, apart: true, with: {time: .at}}, {take: .early}]}]
rules: {r: ''}
let: {seen: {row: seen, key: []}}
clauses: [{if: 'seen or (_(v: _) -> false)', violation: r, why: x}, {set: {seen: {}}, warning: r, why: '{.v} {.w} {.x}'}]
END
	printf '{"early": {"v": [], "w": {}},\n"at": "2026-01-01T10:00:00", "late": {"v": "x%s"}}\n' "$(printf 'é%.0s' {1..150})" >log
	same "$(acl-fsm -q -p calls.yaml --zone +02:00 --to json log | jq -r 'select(.line) | "\(.line) \(.time) \(.message)"')" \
		"2 2026-01-01T10:00:00+02:00 x$(printf 'é%.0s' {1..99})... ? ?
1 null [...] {...} ?"
}

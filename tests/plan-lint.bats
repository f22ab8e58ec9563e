#!/usr/bin/env bats
# guide-plan --lint and --dot.

load helper

SILENT='this loop can go round without a word to the client, as an item is asked only once unless it is forgotten'

# plan [TOP] - writes p.yaml from lines of `Capability` and `label: {...}`, each on the line that it
# has in the input. TOP comes after them.
plan() {
	awk -v top="${1-}" '
		/^[A-Z][A-Za-z0-9]*$/ { print (NR == 1 ? "capabilities: {" : "  }},") " " $0 ": {instructions: {"; next }
		{ print "  " $0 "," }
		END { print "  }}}\n" top }' >p.yaml
}

# finds [LINE CHECK]... - and nothing else.
finds() {
	run "-$(($# > 0))" guide-plan p.yaml --lint -q
	same "$(sed -E 's/^p.yaml:([0-9]+):[0-9:]* violation: ([a-z-]+): .*/\1 \2/' <<<"$output" | xargs)" "$*"
}

@test "the bundled plans are clean" {
	for name in convert-currency menu; do
		run -0 guide-plan "$name" --lint -q
		same "$output" ""
	done
}

@test "a loop with no way out is one fault, however much runs into it" {
	plan <<-'EOF'
		Main
		1: {ask: a, failure: 2}
		2: {ask: b, failure: 3}
		3: {control: Pause, failure: 4}
		4: {ask: c, success: 3, failure: 4}
		Caller
		1: {call: Main}
	EOF
	finds 4 endless
	contains "$output" 'no route ends the capability: all come back to [Main] 3: '
}

@test "an agreed Cancel is a way out" {
	plan <<<$'Main\n1: {control: Cancel, failure: 1}'
	finds
}

@test "to ask again is silent, unless that item is forgotten" {
	plan <<-'EOF'
		Main
		1: {ask: a, failure: 1}
		2: {ask: b, failure: {forget: b, success: 2}}
		3: {ask: c, failure: {forget: b, success: 3}}
		4: {ask: d, failure: {control: Pause, success: 4}}
		5: {if: .a == 1, success: {forget: c, success: 1}, failure: FINALIZE}
	EOF
	finds 2 endless 4 endless
	contains "${lines[0]}" "$SILENT: [Main] 1: ask a -failure-> again"
}

@test "a call speaks only if every way through the callee does" {
	plan <<-'EOF'
		Main
		1: {call: Get, failure: {forget: a, success: 1}}
		2: {call: Fresh, failure: 2}
		3: {call: Get, failure: 3}
		4: {call: Sure, failure: 4}
		Get
		1: {ask: a}
		Fresh
		1: {forget: b}
		2: {ask: b}
		Sure
		1: {ask: c, failure: FINALIZE}
	EOF
	finds 4 endless
}

@test "a menu may come round, but not call itself" {
	plan 'items: {menu: {options: [Work]}}' <<-'EOF'
		Main
		1: {ask: menu, success: 1, failure: FINALIZE}
		Work
		1: {ask: a}
	EOF
	finds
	sed -i 's/ask: a/call: Main/' p.yaml
	finds 2 unbounded-call
	contains "$output" 'nest without end: [Main] 1: select menu -> [Work] 1: CALL Main -> again'
}

@test "a call of itself is one fault, even with no way back" {
	plan <<<$'Main\n1: {call: Main}\n2: {ask: a}'
	finds 2 unbounded-call
}

@test "only the head of what is unreachable is reported" {
	plan 'public: Main\nitems:\n  spare: {}\n  menu: {options: [Offered]}' <<-'EOF'
		Main
		1: {ask: a, success: FINALIZE}
		2: {call: Helper}
		3: {ask: b, failure: 2}
		Helper
		1: {ask: c}
		Lonely
		1: {call: Friend}
		Friend
		1: {call: Lonely}
		Offered
		1: {ask: d}
	EOF
	finds 3 unreachable 7 unreachable 16 unreachable 17 unreachable
	contains "${lines[0]}" 'no route leads to [Main] 2: CALL Helper'
	contains "${lines[1]}" 'Lonely is not public'
	contains "${lines[2]}" 'the item spare'
}

@test "what is included need not be used" {
	echo '{include: menu, items: {spare: {}}}' >parts.yaml
	plan 'include: parts.yaml\npublic: Main' <<<$'Main\n1: {ask: colour}'
	finds
}

@test "a missing item comes with a path from its cause" {
	plan 'items: {maybe: {optional: true}, usual: {default: 1}, c: {}}' <<-'EOF'
		Main
		1: {ask: a, failure: 2}
		2: {ask: b, success: 3, failure: 4}
		3: {forget: b, success: 5}
		4: {finalize: [maybe, usual, c]}
		5: {finalize: [a, b]}
	EOF
	finds 5 uncollected 6 uncollected 6 uncollected
	contains "${lines[0]}" 'c has no value on the path start -> [Main] 1: ask a -> 2: ask b -failure-> FINALIZE'
	contains "${lines[1]}" 'a has no value on the path [Main] 1: ask a -failure-> 2: ask b -> 3: forget b -> FINALIZE'
	contains "${lines[2]}" 'b has no value on the path [Main] 3: forget b -> FINALIZE'
}

@test "values pass between caller and callee, but not between two callers" {
	plan 'public: [Main, Other]' <<-'EOF'
		Main
		1: {ask: a}
		2: {call: Shared}
		3: {call: Submit, into: r}
		4: {finalize: [a, b, r]}
		Other
		1: {call: Shared}
		Shared
		1: {ask: b}
		Submit
		1: {finalize: [a, b]}
	EOF
	finds
	sed -i '/^public/d' p.yaml
	finds 11 uncollected 11 uncollected
}

@test "a Select fails when its callee does, and brings only what every option asks" {
	plan 'items: {menu: {options: [One, Two]}}' <<-'EOF'
		Main
		1: {ask: menu, success: 2, failure: 3}
		2: {finalize: [a, b]}
		3: {finalize: [a]}
		One
		1: {ask: a}
		2: {ask: b}
		Two
		1: {ask: a}
	EOF
	finds 3 uncollected 4 uncollected
	contains "${lines[0]}" 'b has no value'
}

@test "a test that holds shows that its items have values" {
	while read -r route lacking condition; do
		plan <<-EOF
			Main
			1: {ask: a, failure: 2}
			2: {ask: b, failure: 3}
			3: {if: "$condition", $route: {finalize: [a, b]}}
		EOF
		run guide-plan p.yaml --lint -q
		same "$condition: -$(grep -oP '. (?=has no value)' <<<"$output" | tr -d ' \n')" "$condition: $lacking"
	done <<-'EOF'
		success -b .a == 1
		failure -ab .a == 1
		success -a b
		success - .a < .b
		success - .a == 1 and .b == 1
		success -b .a == 1 or .a < .b
		failure - not .a == 1 or not .b == 1
		failure -ab not .a == 1 and not .b == 1
		failure -b .a == 1 -> .b == 1
	EOF
}

@test "uncollected and endless agree with a walk through every state of random plans" {
	awk -v seed=1 -v plans="${PLANS:-400}" -f "$ROOT/tests/oracles/plan-lint.awk" | sort >expected
	for file in *.yaml; do
		guide-plan "$file" --lint -q || (($? == 1))
	done >found
	sed -nE 's/^([^:]+:[0-9]+):[0-9:]* violation: (uncollected): (.) .*/\2 \1 \3/p
		s/^([^:]+:[0-9]+):[0-9:]* violation: (endless): .*/\2 \1/p' found | sort >actual
	same "$(grep ^uncollected actual)" "$(grep ^uncollected expected)"
	# A loop is reported at one of its lines, and one may hide another.
	same "$(comm -23 actual expected)" ""
	same "$(grep ^endless actual | cut -d: -f1 | uniq)" "$(grep ^endless expected | cut -d: -f1 | uniq)"
	(($(grep -c ^uncollected actual) > 500 && $(grep -c ^endless actual) > 50))
}

@test "among 10,000 instructions, the faults are found" {
	awk 'BEGIN {
		print "Main"
		for (i = 1; i <= 5000; i++) {
			print i ": {ask: x" i ", failure: " (i == 70 ? 71 : "{forget: x" i - (i == 4000) ", success: " i "}") "}"
			all = all ", x" i
		}
		print "end: {finalize: [" substr(all, 3) "]}"
	}' | plan
	finds 4001 endless 5002 uncollected 5002 uncollected
	contains "${lines[1]}" 'x70 has no value on the path ... -> '
	contains "${lines[2]}" 'x3999 has no value'
}

@test "--dot draws routes and calls, and no default failure" {
	plan 'items: {menu: {options: [Work]}}\npublic: Main' <<-'EOF'
		Main
		1: {ask: menu, failure: {call: Work}}
		Work
		1: {ask: a}
	EOF
	guide-plan p.yaml --dot >p.dot
	same "$(grep -c 'subgraph cluster_' p.dot)" 2
	same "$(grep -c -- '-> c1 \[style=dashed' p.dot)" 2
	same "$(grep -c 'label="failure"' p.dot)" 1
	run -1 grep -i inerror p.dot
}

@test "--dot keeps text as text, and secrets out" {
	cat >p.yaml <<-'EOF'
		items: {pin: {secret: true, default: hunter2}}
		capabilities:
		  'A"];<b>&amp;\N':
		    instructions:
		      1: {ask: pin, failure: {inerror: 'x" -> "y\l'}}
	EOF
	guide-plan p.yaml --dot >p.dot
	run -1 grep hunter2 p.dot
	contains "$(<p.dot)" 'label="A\"];<b>&amp;amp;\\N";'
	contains "$(<p.dot)" 'label="INERROR x\" -> \"y\\l", '
	command -v dot >/dev/null || skip "no Graphviz to read it back"
	run -0 dot -Tsvg p.dot
	contains "$output" '>A&quot;];&lt;b&gt;&amp;amp;\N</text>'
	contains "$output" 'x&quot; &#45;&gt; &quot;y\l'
}

# How acl-fsm ties messages to conversations, and what it finds.
load helper

# say ACT SENDER RECEIVER [FIELD=VALUE]...: a message as JSON. A number or a list is left bare.
say() {
	local line="{\"name\":\"$1\",\"sender\":\"$2\",\"receiver\":" pair value
	[[ $3 == \[* ]] && line+=$3 || line+="\"$3\""
	for pair in "${@:4}"; do
		value=${pair#*=}
		[[ $value =~ ^[0-9]+$ ]] || value="\"$value\""
		line+=",\"${pair%%=*}\":$value"
	done
	echo "$line}"
}

# Prints "LINE VERDICT RULE" for each finding on the log in stdin.
findings() {
	{ acl-fsm -q "$@" || true; } | sed -E 's/^-:([0-9]+): ([a-z]+): ([^ :]+).*/\1 \2 \3/'
}

@test "a finding says what came, in which state, and what was allowed" {
	run -1 acl-fsm -q -p fipa97-request < <(say request a b conversation=c; say inform b a conversation=c)
	contains "$output" '-:2: violation: fipa97-request [conversation=c, initiator=a, participant=b]: inform from b came in state 1, after request at line 1; allowed: '
	for act in agree refuse not-understood; do contains "$output" "$act"; done
}

@test "one fault gives one finding, and the id can then be used again" {
	same "$(findings -p fipa97-request < <(
		for step in 'request a b' 'inform b a' 'agree b a' 'inform b a' 'request a b' 'failure b a'; do
			# shellcheck disable=SC2086
			say $step conversation=c
		done
	))" "2 violation fipa97-request
6 violation fipa97-request"
}

@test "a message to three receivers opens three conversations" {
	run -1 acl-fsm -p fipa-contract-net --to json < <(
		say cfp m '["x","y","z"]' conversation=c
		say refuse x m conversation=c
		say propose y m conversation=c
		say refuse z m conversation=c
	)
	contains "$output" '"key":{"conversation":"c","initiator":"m","participant":"y"},"file":"-","line":3'
	contains "$output" '"rule":"fipa-contract-net","triggered":3,"met":2,"violated":0,"pending":1'
}

@test "two agents may each open a conversation under one id" {
	same "$(findings -p fipa-request < <(
		say request a b conversation=1
		say request b a conversation=1
		say inform a b conversation=1
	))" "1 pending fipa-request"
}

@test "without an id, a reply goes to the message that it answers" {
	same "$(findings -p fipa-request < <(
		say request a b reply-with=r1
		say request a b reply-with=r2
		say inform b a in-reply-to=r2
	))" "1 pending fipa-request"
}

@test "a reply-with that two agents share confuses neither" {
	same "$(findings -p fipa-request < <(
		say request a b reply-with=r
		say request c b reply-with=r
		say inform b c in-reply-to=r
	))" "1 pending fipa-request"
}

@test "without that too, it goes to the oldest of the pair that allows it" {
	same "$(findings -p fipa97-request < <(
		say request a b
		say request a b
		say agree b a
		say agree b a
		say inform b a
	))" "4 pending fipa97-request"
}

@test "a reply may lack the id and the protocol that its request had" {
	run -0 acl-fsm -q --strict < <(
		say request a b conversation=c protocol=fipa-request reply-with=r
		say agree b a in-reply-to=r
		say inform b a
	)
}

@test "ams answers for the participant that it names, and nobody else may" {
	log() {
		say request a '["x@p","xx@p"]' conversation=c reply-with=r
		say failure "$1" a conversation=c in-reply-to=r 'content=((MTS-error (agent-identifier :name xx@p ) gone))'
		say inform x@p a conversation=c
	}
	same "$(findings -p fipa-request < <(log ams@p))" ""
	same "$(findings -p fipa-request < <(log eve@p))" "2 violation fipa-request
1 pending fipa-request"
}

@test "names are the same in any letter case, and with underscores" {
	run -0 acl-fsm -q --strict < <(
		say QUERY_IF a b conversation=c protocol=FIPA_Query
		say Not_Understood b a conversation=c protocol=fipa-query
	)
}

@test "messages that cannot be checked give one counted warning a cause" {
	run -0 acl-fsm -q --to json --allow-empty < <(say inform a b; say cfp a b; say bid a b protocol=mine; say bid b a protocol=mine)
	same "$(grep -c '"verdict":"warning".*"count":2' <<<"$output")" 2
	contains "$output" '"rule":"no-protocol"'
	contains "$output" '"rule":"unknown-protocol","key":{"name":"mine"}'
}

@test "an act outside the language is a violation, with a protocol or without" {
	same "$(findings -p fipa-request < <(say request a b; say shout b a))" "2 violation fipa-request"
	same "$(findings <<<'(shout :sender a :receiver b)')" "1 violation unknown-act"
}

@test "reply-by is inclusive, and a late reply is one finding" {
	log() {
		say request a b time=2026-01-01T10:00:00Z reply-by=2026-01-01T10:00:05Z
		say inform b a "time=2026-01-01T10:00:$1Z"
	}
	same "$(findings -p fipa-request < <(log 05))" ""
	run -1 acl-fsm -q -p fipa-request < <(log 05.001)
	same "${#lines[@]}" 1
	contains "$output" '-:1: violation'
	contains "$output" 'came by 2026-01-01T10:00:05Z (passed at line 2)'
}

@test "what is owed is pending until the end time passes its deadline" {
	same "$(findings -p fipa-request --end-time 15 < <(say request a b time=10 reply-by=15))" "1 pending fipa-request"
	same "$(findings -p fipa-request --end-time 16 < <(say request a b time=10 reply-by=15))" "1 violation fipa-request"
}

@test "without times, deadlines are listed as not checked" {
	run -0 acl-fsm -p fipa-request < <(say request a b reply-by=2001-01-01T00:00:00Z; say inform b a)
	contains "$output" 'deadlines not checked: 1, as the log has no times'
}

@test "time that runs backwards stops a run with deadlines, and no other" {
	run -2 acl-fsm -p fipa-request < <(say request a b time=10 reply-by=15; say inform b a time=9)
	contains "$output" '-:2: time runs backwards'
	run -0 acl-fsm -p fipa-request < <(say request a b time=10; say inform b a time=9)
}

@test "a message without a party or an act is trouble" {
	run -2 acl-fsm -p fipa-request <<<'{"name":"request","who":"a","receiver":"b"}'
	contains "$output" '-:1: this message has no sender'
	run -2 acl-fsm -p fipa-request <<<'{"sender":"a","receiver":"b"}'
	contains "$output" '-:1: this record has no act'
}

@test "coverage counts each move" {
	run -0 --separate-stderr acl-fsm -p fipa97-query --coverage < <(
		for _ in 1 2; do say query-if a b; say inform b a; done
	)
	same "$(grep -v ^0 <<<"$output" | cut -f 1,3-6)" "$(printf '2\t0\tinitiator\tquery-if\t1\n2\t1\tparticipant\tinform\tend')"
	contains "$output" "$(printf '0\tfipa97-query\t1\tparticipant\trefuse\tend')"
}

@test "memory follows the open conversations" {
	log() {
		awk -v close_them="$1" 'BEGIN {
			print "name,sender,receiver,conversation"
			for (i = 0; i < 20000; i++) { print "request,a,b," i; if (close_them) print "inform,b,a," i }
		}'
	}
	run -0 acl-fsm -q -p fipa-request --max-memory 64K < <(log 1)
	run -2 acl-fsm -q -p fipa-request --max-memory 64K < <(log 0)
	contains "$output" 'outgrown --max-memory'
}

@test "reply-by is in the log's zone, may be relative, and must be readable" {
	log() { say request a b time=2026-01-01T09:00:00 "reply-by=$1"; say inform b a time=2026-01-01T09:30:00; }
	same "$(findings -p fipa-request --zone -05:00 < <(log 2026-01-01T10:00:00))" ""
	same "$(findings -p fipa-request --zone +02:00 < <(log 2026-01-01T09:10:00))" "1 violation fipa-request"
	same "$(findings -p fipa-request < <(log +00000000T003000000))" ""
	same "$(findings -p fipa-request < <(log +00000000T002959999))" "1 violation fipa-request"
	run -2 acl-fsm -p fipa-request < <(log soon)
	contains "$output" "-:1: reply-by must be a date, as the log's times are, but it is 'soon'"
}

@test "a message's fields are found in their usual spellings" {
	for names in 'protocol reply_by' 'Protocol replyBy' 'PROTOCOL Reply-By'; do
		same "$(findings < <(
			say request a b time=1 "${names% *}=fipa-request" "${names#* }=5"
			say inform b a time=9
		))" "1 violation fipa-request"
	done
}

@test "an agent may be an object with a name" {
	run -0 acl-fsm -q -p fipa-request <<-'END'
		{"name":"request","sender":{"name":"a"},"receiver":[{"name":"b","addresses":["x"]}]}
		{"name":"inform","sender":{"name":"b"},"receiver":"a"}
	END
}

@test "a second answer to one question does not settle another" {
	same "$(findings -p fipa-request < <(
		say request a b reply-with=r1
		say request a b reply-with=r2
		say inform b a in-reply-to=r2
		say inform b a in-reply-to=r2
	))" "4 violation fipa-request
1 pending fipa-request"
}

@test "a broken conversation does not hide the faults of a later one" {
	same "$(findings -p fipa-request < <(
		say request a b; say propose b a; say request a b; say agree b a; say agree b a
	))" "2 violation fipa-request
5 violation fipa-request"
}

@test "a stray answer is put down to the participant" {
	run -1 acl-fsm -q -p fipa97-request < <(say agree b a)
	contains "$output" '[initiator=a, participant=b]: agree from b came when no conversation was open; allowed: request'
}

@test "a log that names only unknown protocols is trouble" {
	run -2 acl-fsm < <(say request a b protocol=fipa-reqest)
	contains "$output" '-:1: no message was checked'
	run -0 acl-fsm --allow-empty < <(say request a b protocol=fipa-reqest)
}

@test "a slip in a protocol's guard or rule does not pass quietly" {
	printf '%s\n' 'name: p' 'start: 0' 'moves:' '  - {in: 0, from: initiator, act: pay, to: end, if: not .amout > 5}' >p.yaml
	run -1 acl-fsm --strict -p ./p.yaml < <(say pay a b amount=9)
	contains "$output" 'p.yaml:4'
	contains "$output" 'amout, but it has amount'
	echo 'rules: {r: always not pai}' >>p.yaml
	run -2 acl-fsm -p ./p.yaml < <(say pay a b amount=9)
	contains "$output" pai
}

@test "a FIPA log needs no in-reply-to, but a near spelling is still warned of" {
	run -0 acl-fsm -p fipa-request < <(say request a b; say inform b a)
	same "${lines[-1]}" '2 events'
	run -0 acl-fsm -p fipa-request < <(say request a b; say inform b a in-reply-too=r)
	contains "$output" "but it has 'in-reply-too'"
	echo '{extends: fipa, moves: [{in: 0, from: initiator, act: inform, if: not .n > 1, to: end}]}' >p.yaml
	run -0 acl-fsm -p p.yaml < <(say inform a b)
	same "${lines[*]: -2}" '1 event the log has no field n'
}

@test "an id in use both ways cannot be opened a third time" {
	same "$(findings -p fipa-request < <(
		for step in 'request a b' 'request b a' 'request b a' 'inform b a' 'inform a b'; do
			# shellcheck disable=SC2086
			say $step conversation=1
		done
	))" "3 violation fipa-request"
}

@test "a reply passes over the conversations that asked under another reply-with" {
	same "$(findings -p fipa-request < <(
		say request a b reply-with=r1; say request a b; say inform b a in-reply-to=x; say inform b a in-reply-to=r1
	))" ""
}

@test "ams can name a participant that is a number" {
	same "$(findings -p fipa-request < <(printf '%s\n' name,sender,receiver,conversation,content \
		request,1,7,c, request,1,8,c, 'failure,ams,1,c,no 8' inform,7,1,c,))" ""
}

# 50,010 time out together, and none is forgotten for that. Three new conversations then put out
# 1, 2 and 3, but not 0, which has spoken since. Their strays put out no more.
@test "only new conversations make broken ones forgotten, and that is said" {
	awk 'BEGIN {
		print "time,name,sender,receiver,conversation,reply-by"
		for (i = 0; i < 50010; i++) print "1,request,a,b," i ",5"
		print "9,agree,b,a,0,"
		for (i = 0; i < 3; i++) print "9,request,a,b,new" i ",\n9,refuse,b,a,new" i ","
		for (i = 0; i < 100; i++) print "9,agree,b,a," i ","
	}' >log.csv
	acl-fsm -p fipa-request log.csv 2>counts | tail -n +50011 >later
	same "$(grep -o 'conversation=[^,]*' later | paste -s)" $'conversation=1\tconversation=2\tconversation=3'
	contains "$(<counts)" 'broken conversations forgotten: 3,'
}

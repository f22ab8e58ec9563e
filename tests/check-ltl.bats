# The options of acl-check-ltl, its keys, its clock, and its guard against typos.
load helper

answered='always (ask -> eventually[0,5] reply)'

# Prints the verdict, the line and the key of each finding.
findings() {
	acl-check-ltl --to json "$@" 2>/dev/null | jq -r 'select(.key) | "\(.verdict) \(.line) \(.key | tojson)"'
}

@test "no rule is trouble, and --explain reads no log" {
	run -2 acl-check-ltl /dev/null
	contains "$output" 'give -e FORMULA or -f RULES'
	run -0 acl-check-ltl --explain -e 'G a' absent.csv
	same "$output" 'rule e1: always a'
}

@test "every rule is in the summary, and what is pending fails unless --open" {
	printf '%s\n' time,event 1,ask 2,idle >log
	run -1 acl-check-ltl -e "$answered" -e 'rule never: G (idle -> not X ask)' -e 'G (reply -> false)' log
	same "$(awk '$2 ~ /^[0-9]+$/ { print $1, $2, $3, $4, $5 }' <<<"$output")" 'e1 1 0 0 1
never 1 1 0 0
e2 0 0 0 0'
	acl-check-ltl --open -e "$answered" log
	same "$(findings --end-time 6 -e "$answered" log)" 'pending 2 {}'
	same "$(findings --end-time 7 -e "$answered" log)" 'violation 2 {}'
}

@test "a log with a case id is checked by case, even if its first row has none" {
	printf '%s\n' 'Case ID,time,event' ,0,ask A,1,ask B,2,reply A,9,idle >log
	same "$(findings -e "$answered" log)" 'violation 3 {"case":"A"}'
	same "$(findings --by case -e "$answered" log)" 'violation 3 {"case":"A"}'
	run -1 acl-check-ltl -e "$answered" log
	contains "$output" '1 event had no case, and went unchecked'
	acl-check-ltl --by none -e "$answered" log
}

@test "a case id that comes only later is not passed over" {
	printf '%s\n' '{"event":"start"}' '{"event":"ask","case":1}' >log
	run -2 acl-check-ltl -e "$answered" log
	contains "$output" 'log:2: this record has a case id, but the first had none: give --by case or --by none'
}

@test "a key of several fields, one of which a rule reads too" {
	printf '{"time":%s,"event":"%s","host":"%s","user":{"id":%s}}\n' 1 ask a 1 2 ask b 1 3 reply a 1 4 reply b 2 >log
	same "$(findings --by host,user.id -e 'G (ask(host: ?h) -> F reply)' log)" \
		'pending 2 {"host":"b","user.id":1,"h":"b"}'
}

@test "a key has no name twice, and a baseline that has still matches" {
	printf '{"event":"ask","id":1,"to":%s}\n' 1 2 >log
	check=(acl-check-ltl -q --by 'id,id' -e 'G not ask(to: ?id)' log)
	"${check[@]}" --to json >new || true
	same "$(grep -o '"key":{[^}]*}' new | xargs -d '\n')" '"key":{"id":1} "key":{"id":1,"?id":2}'
	printf '{"verdict":"violation","rule":"e1","key":{"id":1,"id":1,"id":%s}}\n' 1 2 >old
	for baseline in old new; do
		run -0 "${check[@]}" --baseline "$baseline"
		same "$(cut -d : -f 2-4 <<<"$output")" $'1: known: e1 [id=1]\n2: known: e1 [id=1, ?id=2]'
	done
}

@test "an event that lacks the key still shows how far the log has got" {
	printf '%s\n' time,event,user 1,ask,ann 9,idle, >log
	same "$(findings --by user -e "$answered" log)" 'violation 2 {"user":"ann"}'
	same "$(findings --by user --end-time 2 -e "$answered" log)" 'violation 2 {"user":"ann"}'
}

@test "a key that no event has, or a malformed one, is trouble" {
	printf '%s\n' event,user ask,ann >log
	run -2 acl-check-ltl --by usr -e "$answered" log
	contains "$output" 'no event has the key usr'
	run -2 acl-check-ltl --by user, -e "$answered" log
	contains "$output" '--by takes none, or up to 16 fields'
}

@test "--ordered is a promise that is checked" {
	printf '%s\n' case,time,event A,5,ask A,6,reply B,1,idle >log
	acl-check-ltl -e "$answered" log
	run -2 acl-check-ltl --ordered -e "$answered" log
	contains "$output" 'log:4: '
}

@test "--max-memory stops a run that must remember too much" {
	seq -f '{"event":"ask","id":%g}' 50000 >log
	run -2 acl-check-ltl --max-memory 100K -e 'G (ask(id: ?i) -> F reply(id: ?i))' log
	contains "$output" '--max-memory'
}

@test "a record with a variable is refused" {
	printf '%s\n' 'ask.' 'reply(Who).' >log
	run -2 acl-check-ltl -e "$answered" log
	contains "$output" "log:2: this record has the variable Who: for text, write 'Who' in quotes"
}

@test "in a log of terms only timers move the clock" {
	printf '%s\n' ask. a. b. c. d. e. f. reply. 'timer(10).' ask. 'timer(16).' reply. >log
	same "$(findings -e "$answered" log)" 'violation 10 {}'
}

@test "the timers of a log of terms serve every key" {
	printf '%s\n' 'speechAct(a, x, ask, []).' 'timer(6).' 'speechAct(a, x, reply, []).' >log
	run -1 acl-check-ltl --by sender -e "$answered" log
	contains "$output" 'log:1: violation: e1 [sender=a]'
	[[ $output != *unchecked* ]]
}

@test "without a timer ticks count steps, and a timer out of sight is trouble" {
	printf '%s\n' ask. '% timer(1).' 'a(timer(2)).' b. c. d. e. reply. >log
	same "$(findings -e "$answered" log)" 'violation 1 {}'
	echo 'timer(3).' >late
	run -2 acl-check-ltl -e "$answered" log late
	contains "$output" 'late:1: no timer was in sight when the log began'
	contains "$output" 'start the log with timer(0).'
	acl-check-ltl -e 'G (ask -> F reply)' log late
}

@test "what the log never showed is listed, and a near spelling is a warning" {
	printf '%s\n' '{"event":"start"}' '{"event":"Login","user":{"name":"ann"}}' >log
	printf 'rule r:\n  G (login -> audit\n    or .user.nmae == x or .zone)\n' >rules
	run -0 --separate-stderr acl-check-ltl -f rules log
	same "$output" "rules:2: warning: unseen-name [name=login]: the log has no event login, but it has 'Login'
rules:3: warning: unseen-name [name=user.nmae]: the log has no field 'user.nmae', but it has 'user.name'"
	same "$(grep '^the log' <<<"${stderr-}")" "the log has no event login
the log has no event audit
the log has no field 'user.nmae'
the log has no field zone"
	run -1 acl-check-ltl --strict -f rules log
}

@test "a Boolean field is seen even if it is never true, and a column is not an event" {
	echo '{"ready":false,"alarm":false}' >flags
	run -0 acl-check-ltl -e 'G not (ready or alram)' flags
	same "$(grep -o 'the log has.*' <<<"$output")" 'the log has no event alram, but it has alarm
the log has no event alram'
	printf '%s\n' event,ready a,true >named
	run -0 acl-check-ltl -e 'G not (ready or .other)' named
	contains "$output" 'the log has no event ready'
}

@test "arguments by position on a log that has none are warned of" {
	printf '%s\n' event,id ask,1 >log
	run -0 acl-check-ltl -e 'G (ask(?i) -> F reply(?i))' log
	contains "$output" 'warning: no-arguments: ask has arguments by position, but no event has a content'
}

@test "the ways of saving work change no verdict" {
	printf '%s\n' time,event,id 1,ask,1 2,ask,2 3,reply,1 4,reply,3 9,ask,4 >log
	for words in '' no-plans no-sleep no-tables 'no-plans no-sleep no-tables'; do
		same "$(ACLTOOLS_MONITOR=$words findings -e 'G (ask(id: ?i) -> F[0,5] reply(id: ?i))' \
			-e 'G (reply(id: ?i) -> O ask(id: ?i))' log)" 'violation 5 {"i":3}
violation 3 {"i":2}
pending 6 {"i":4}'
	done
}

@test "under tail -f, a finding appears when the line that decides it arrives" {
	printf '%s\n' case,time,event A,1,ask >log
	mkfifo to from
	tail -f -s 0.05 log >to 3>&- &
	local follower=$! reply from
	acl-check-ltl -q --ordered -e "$answered" <to >from 3>&- &
	exec {from}<from
	echo B,6,idle >>log
	local early=0 late=0
	read -r -t 0.3 -u "$from" reply && early=1
	echo B,7,idle >>log
	read -r -t 10 -u "$from" reply || late=1
	kill "$follower"
	same "$early $late" '0 0'
	contains "$reply" ':2: violation: e1 [case=A]'
}

@test "an event in two spellings is warned of, unless the rules name both" {
	for other in Ask 'ask ' ask.; do
		printf '{"event":"%s"}\n' ask reply "$other" >log
		run -0 acl-check-ltl -q -e "$answered" log
		same "$output" "-e:1: warning: two-spellings [name=ask]: the log also has the event '$other', which the rules take for another"
		run -0 acl-check-ltl -q -e "$answered" -e "F \"$other\"" log
		same "$output" ''
	done
}

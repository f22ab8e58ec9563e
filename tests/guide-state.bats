# guide-plan --state, and its memory on a long log. SEED picks other clients.
# shellcheck disable=SC2154
load helper
load guide
load instalments

SHOP=$ROOT/tests/guide/shop.yaml

# clients COUNT - of the shop, without the lines that are malformed or that end every conversation.
clients() {
	awk -v "seed=${SEED:-1}" -v "count=$1" -v hostile=1 -v 'requests=Shop|Order|Order|Pay|Leave|Card' \
		-v 'inputs=3|"6"|8|12|"2027-01-31"|"hush1"|{"count":9}|{"count":5,"limit":7,"colour":"red"}' \
		-v 'picks="red"|2|"blue"' -f "$ROOT/scripts/bench/random.awk" -f "$ROOT/tests/guide/clients.awk" |
		grep -v junk | head -n "$1"
}

@test "in parts, the guide says to random clients just what it says in one run" {
	clients 6000 >whole
	in_one whole guide-plan "$SHOP" >expected 2>errors
	(($(grep -v '^{"time"' whole | guide-plan "$SHOP" 2>errors | wc -l) != $(wc -l <expected))) # timeouts count
	grep -q '"state":"paused"' expected
	in_parts 61 whole guide-plan "$SHOP" 2>errors | diff expected -
}

@test "and so it does if a conversation is cut at every message" {
	messages 'Ask Result "Shop" @1600000000' 'Tell Select "Order"' 'Ask Help "name"' 'Ask Help "name"' \
		'Tell Input 0' 'Tell Input {"count":5,"colour":"red"}' 'Ask Pause' 'Tell Input 7' 'Ask Status' \
		'Ask Resume' 'Tell Input {"count":8}' 'Ask Restart' 'Tell Select "Pay"' 'Tell Input "hush1"' \
		'Ask Status' 'Tell Input "2027-01-31"' 'Ask Status @1600000100' 'Tell Pause' 'Ask Cancel' \
		'Tell Select "Pay"' 'Tell Select "Pay"' >whole
	in_one whole guide-plan "$SHOP" --time-unit s >expected 2>errors
	in_parts 1 whole guide-plan "$SHOP" --time-unit s 2>more-errors | diff expected -
	diff errors more-errors
}

@test "a replay in parts gives the findings, counts and coverage of the whole" {
	awk -v shape=recorded -v open=20 -v events=20000 -f "$ROOT/scripts/bench/random.awk" \
		-f "$ROOT/scripts/bench/generators/dialogues.awk" | sed -n '1,1500p' | sed '0~97s/"payee"/"payer"/' >whole
	plan=$ROOT/scripts/bench/rules/dialogues.yaml
	in_one whole guide-plan "$plan" --replay --to json | summed >expected
	grep -q '"verdict":"violation"' expected
	same "$(in_parts 53 whole guide-plan "$plan" --replay --to json | summed)" "$(<expected)"
	same "$(in_parts 700 whole guide-plan "$plan" --replay 2>&1 | grep 'branches\|never')" \
		"$(in_one whole guide-plan "$plan" --replay 2>&1 | grep 'branches\|never')"
}

slow_plan() {
	cat >plan.yaml <<-'END'
		capabilities:
		  Work:
		    instructions:
		      1: {finalize: [], run: [sh, -c, 'echo >>started; until [ -e go ]; do sleep 0.02; done; echo 42']}
	END
}

@test "at SIGTERM a command is let finish, and what a pause holds up is saved" {
	slow_plan
	mkfifo input
	guide-plan plan.yaml --to text --state state <input >first 2>errors &
	guide=$!
	exec {writer}>input
	messages 'Ask Result "Work"' 'Ask Pause' >&"$writer"
	timeout 10 sh -c 'until [ -e started ] && grep -q Pause first; do sleep 0.02; done'
	kill -TERM "$guide"
	touch go
	wait "$guide" || (($? == 143))
	exec {writer}>&-
	same "$(<first)" 'guide: Tell Pause'
	same "$(messages 'Ask Resume' | guide-plan plan.yaml --to text --state state)" \
		$'guide: Tell Resume\nguide: Tell Result 42'
	same "$(wc -l <started)" 1
}

@test "the file is its owner's alone, and a secret leaves it when its conversation ends" {
	umask 022
	messages 'Ask Result "Pay"' 'Tell Input "hush123"' | guide-plan "$SHOP" --state state >said 2>errors
	same "$(stat -c %a state)" 600
	grep -q hush123 state
	messages 'Ask Cancel' | guide-plan "$SHOP" --state state >>said 2>errors
	run ! grep -q hush123 state said
}

@test "a timeout is told in XML to one who spoke that in an earlier run" {
	echo '{timeout: 5, capabilities: {Greet: [name]}}' >plan.yaml
	echo '<Message><time>1</time><sender>ann</sender><intent>Ask</intent><perf>Result</perf><content>Greet</content></Message>' |
		guide-plan plan.yaml --state state >first
	run -0 guide-plan plan.yaml --state state --end-time 9 /dev/null
	contains "$output" '<perf>Error</perf>'
}

@test "another plan or mode is refused, as are the modes that have nothing to go on from" {
	messages 'Ask Result "Order"' | guide-plan "$SHOP" --state state >said 2>errors
	cp state before
	sed 's/max: 9/max: 8/' "$SHOP" >other.yaml
	run -2 guide-plan other.yaml --state state /dev/null
	run -2 guide-plan "$SHOP" --replay --state state /dev/null
	for mode in --lint --dot --interactive --with=a.yaml --client=a.yaml; do
		run -2 guide-plan "$SHOP" $mode --state state
		contains "$output" '--state is for the guide and --replay'
	done
	cmp state before
}

@test "a file of format 1 is resumed from" {
	cp "$ROOT/tests/state/guide-1.state" state
	run -0 guide-plan "$ROOT/tests/state/guide.yaml" --state state < <(messages 'Ask Resume')
	same "$(jq -c '[.mid, .perf, .content]' <<<"$output")" '[4,"Resume",null]
[5,"Result",{"name":"Ann","city":"Oslo"}]'
}

@test "ever new clients take no more memory" {
	[[ -z ${SANITIZED-} ]] || skip 'the sanitizers keep what is freed'
	stays_level guide 70000 guide-plan convert-currency
}

@test "a conversation is saved after a callee has submitted an item that nothing asks for" {
	echo '{items: {n: {optional: true}}, capabilities: {Go: {instructions: {1: {call: Sub},
  2: {ask: a, check: integer}, 3: {ask: b}}}, Sub: {instructions: {1: {finalize: n}}}}, correctable: true}' >plan.yaml
	messages 'Ask Result "Go"' 'Tell Input 1' | guide-plan plan.yaml --state state >said
	same "$(messages 'Tell Input {"a":"x"}' | guide-plan plan.yaml --state state --to text)" \
		'guide: Ask Input {"name":"b","problem":"a stays as it was: it must be an integer"}'
}

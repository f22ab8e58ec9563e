# Each limit, just within it and just past it, under caps on memory and time. The limits of a
# guide's commands are in guide-commands.bats.
load helper
load guide

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	ln -s "$ROOT"/man/examples/* .
}

# The sanitizers reserve terabytes of addresses.
capped() (
	ulimit -t 10
	[[ -n ${SANITIZED-} ]] || ulimit -v 400000
	"$@"
)

# edge OPTION WITHIN PAST COMMAND... - the first value will do; the second is trouble that names it.
edge() {
	local code=0
	capped "${@:4}" "$1" "$2" >out 2>errors || code=$?
	((code < 2)) || { cat errors && return 1; }
	capped "${@:4}" "$1" "$3" >out 2>errors || code=$?
	same "$code" 2
	contains "$(<errors)" "$1"
}

# copies COUNT TEXT
copies() {
	mawk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'
}

# nested DEPTH FORMAT - a log whose one record nests so deep.
nested() {
	local inner=$(($1 - 1))
	case $2 in
	json) echo "$(copies "$1" '{"a":')1$(copies "$1" '}')" ;;
	array) echo "{\"a\":$(copies $inner '[')$(copies $inner ']')}" ;;
	terms) echo "$(copies "$1" 'f(')1$(copies "$1" ')')." ;;
	list) echo "f($(copies $inner '[')1$(copies $inner ']'))." ;;
	fipa) echo "(inform :content $(copies $inner '(')a$(copies $inner ')'))" ;;
	xml) echo "<log><trace><event>$(copies $inner '<list key="">')<int value='1'/>$(copies $inner '</list>')</event></trace></log>" ;;
	esac
}

# The line's end counts in CSV and text. In XML, what counts is the names and the values.
@test "--max-record, to the byte, in each format" {
	local pad
	pad=$(copies 100 x)
	while read -r size format text; do
		printf %b "${text/PAD/$pad}\n" >log
		edge --max-record "$size" $((size - 1)) acl-cat --from "$format" log
	done <<-'END'
		108 json {"a":"PAD"}
		103 csv event,b\nx,PAD
		104 terms f(PAD).
		118 fipa (inform :content PAD)
		103 monpoly @1 p(PAD)
	END
	echo "$pad" >log
	edge --max-record 101 100 acl-cat --regex '(?<event>.*)' log
	echo "<Message><a>$pad</a></Message>" >log
	edge --max-record 128 100 acl-cat log
	echo "<log><event><string key='a' value='$pad'/></event></log>" >log
	edge --max-record 128 100 acl-cat log
}

@test "comments between records do not count against --max-record" {
	local line
	while IFS='|' read -r line before comment after; do
		{ printf %b "$before" && copies 5000 "${comment/PAD/$(copies 30 x)}\n" && printf %b "$after"; } >log
		same "$before$comment $(read-fields -r '' --max-record 200 log 2>&1 | tail -n 1)" "$before$comment $line:"
	done <<-'END'
		5002|a.\n|% PAD|b.
		10002|a.\n|/* PAD\n */ % PAD|b.
		5003|a.\n/*\n|PAD|*/ b.
		5001||# PAD|@1 p(1)
		5002|@1 p(1)\n|# PAD|q(2)
		5002|@1 p\n|# PAD|@2 q(2)
		5002|@1 p(1);\n|# PAD|@2 q(2)
		5002|<log><event/>\n|<!-- PAD -->|<event/></log>
		5001||<!-- PAD -->|<log><event/></log>
		5002||<!-- PAD -->|<Message><a>1</a></Message>\n<Message><a>1</a></Message>
		5003|<Message><a>1</a></Message>\n<!--\n|PAD|--><Message><a>1</a></Message>
	END
}

@test "nesting: 1,000 deep by default, and as deep as --max-depth can allow" {
	for format in json array terms list fipa xml; do
		nested 1000 $format >log
		capped acl-cat log >out 2>errors
		nested 1001 $format >log
		run -2 capped acl-cat log
		contains "$output" --max-depth
		nested 10000 $format >log
		edge --max-depth 10000 9999 acl-cat log
	done
	run -2 acl-cat --max-depth 10001 log
	contains "$output" '--max-depth can be at most 10000'
}

@test "the deepest record is checked, kept and saved" {
	nested 10000 terms >log
	echo 'on(Event) :- add(Event).' >rules.pl
	for _ in 1 2; do
		capped acl-run -q -f rules.pl --max-depth 10000 --state run.state --print final log >out
		same "$(<out)" "$(<log)"
	done
	capped acl-check-ltl -q --max-depth 10000 --state ltl.state -e 'always (f(?x) -> not earlier f(?x))' log
	run -1 capped acl-check-ltl -q --max-depth 10000 --state ltl.state -e 'always (f(?x) -> not earlier f(?x))' log
}

@test "the length of a list is not nesting" {
	echo "{\"a\":[$(copies 100000 1,)1]}" >log
	capped acl-cat --max-depth 2 log | cmp - log
	echo "f([$(copies 100000 1,)1])." >log
	capped acl-cat --max-depth 2 log >out
}

@test "YAML nests 100 deep in a protocol, a plan, a client and a world, or as --max-depth allows" {
	for tool in 'acl-fsm --lint -p' 'guide-plan --lint' 'guide-plan --client' acl-tour; do
		for trial in 100:100:0 100:101:1 2:100:0 300:300:0 300:301:1; do
			IFS=: read -r option depth refusals <<<"$trial"
			echo "unknown: $(copies $((depth - 1)) '[')$(copies $((depth - 1)) ']')" >file.yaml
			# shellcheck disable=SC2046,SC2086 # several words, or none
			run -2 capped $tool file.yaml $( ((option == 100)) || echo "--max-depth=$option")
			same "$(grep -c "nest at most $((depth - 1)) deep (see --max-depth)" <<<"$output")" "$refusals"
		done
	done
}

@test "a file of rules has its own limit on nesting, and its error names no option" {
	echo "p($(copies 10001 '[')$(copies 10001 ']'))." >rules.pl
	run -2 acl-run -f rules.pl --max-depth 10000 /dev/null
	[[ ${lines[0]} == *'rules.pl:1:'*'the term is nested more than '*' deep' ]]
}

# A turn of the loop is a retry and a call. An item of a list takes at least two words.
@test "the steps and the memory of one event" {
	echo 'on(count) :- between(1, 100000, _), fail.  on(count).  on(build) :- length(_, 100000).' >rules.pl
	echo count. >log
	edge --max-steps 210000 99000 acl-run -q -f rules.pl log
	echo build. >log
	edge --max-event-memory 8M 1500K acl-run -q -f rules.pl log
}

# Doubles --max-memory from 16K until the command gets through. Each run before that must name the
# option, the last of them at half as much, and the first that passes must lose nothing.
outgrows() {
	local size code whole=0
	capped "$@" >whole 2>errors || whole=$?
	for ((size = 16; size <= 16384; size *= 2)); do
		code=0
		capped "$@" --max-memory ${size}K >out 2>errors || code=$?
		((code == 2)) || break
		contains "$(<errors)" --max-memory
	done
	((size > 16 && whole < 2))
	same "$code" "$whole"
	cmp whole out
}

@test "--max-memory in each tool: trouble below what is needed, and the whole result above it" {
	seq -f 'ask(%g).' 1000 >log
	outgrows acl-check-ltl -e 'always (ask(?i) -> eventually reply(?i))' log
	echo 'on(Event) :- add(Event).' >rules.pl
	outgrows acl-run -f rules.pl --print final log
	seq -f '(request :sender a :receiver b :protocol fipa-request :conversation-id c%g)' 300 >log
	outgrows acl-fsm log
	seq -f '{"jsonrpc":"2.0","id":%g,"method":"m"}' 500 >log
	outgrows acl-fsm -p json-rpc log
	for cid in {1..200}; do
		echo "{\"cid\":$cid,\"mid\":1,\"sender\":\"c\",\"receiver\":\"guide\",\"intent\":\"Ask\",\"perf\":\"Result\",\"content\":\"Book\"}"
	done >log
	outgrows acl-fsm -p ask-tell log
	outgrows guide-plan booking.yaml log
	outgrows guide-plan booking.yaml --replay log
}

@test "a plan's calls, and its command's output" {
	messages 'Ask Result "A"' >log
	echo 'capabilities: {A: {instructions: {go: {call: B}}}, B: {instructions: {go: {call: C}}}, C: []}' >plan.yaml
	edge --max-calls 2 1 guide-plan plan.yaml log
	echo 'capabilities: {A: {run: [printf, "%0100d", 0]}}' >plan.yaml
	run -0 guide-plan plan.yaml --max-output 100 log
	contains "$output" '"perf":"Result"'
	run -0 guide-plan plan.yaml --max-output 99 log
	contains "$output" '--max-output allows more'
}

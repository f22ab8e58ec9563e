# The commands that guide-plan runs, and outside providers. Tests wait for events, never for a time.
load helper

teardown() {
	touch gate
	[[ -z ${guide-} ]] || kill "$guide" 2>/dev/null || true
}

# script NAME - a shell script from standard input.
script() {
	{ echo '#!/bin/sh' && cat; } >"$1"
	chmod +x "$1"
}

# plan RUN [KEYS] - Do asks for x and runs the command. Ping has no command.
plan() {
	echo "capabilities: {Do: {collect: x, run: $1${2:+, $2}}, Ping: []}" >plan.yaml
}

# say CID INTENT PERF [CONTENT]
say() {
	printf '{"cid":"%s","mid":%d,"sender":"c","receiver":"guide","intent":"%s","perf":"%s","content":%s}\n' \
		"$1" $((++mid)) "$2" "$3" "${4:-null}"
}

# request CID [ANSWER]... - asks for Do, and answers its questions.
request() {
	local answer
	(($# > 1)) || set -- "$1" "\"$1\""
	say "$1" Ask Result '"Do"'
	for answer in "${@:2}"; do
		say "$1" Tell Input "$answer"
	done
}

# serve [OPTION]... - runs the guide to the end of its input, which must leave the status 0.
serve() {
	timeout 60 guide-plan plan.yaml "$@" >out 2>err
}

# Starts the guide on a live pipe, which is descriptor 7.
start() {
	mkfifo in
	guide-plan plan.yaml "$@" >out 2>err <in 3>&- &
	guide=$!
	exec 7>in
}

stop() {
	exec 7>&-
	eventually gone "$guide"
	local pid=$guide
	guide=''
	wait "$pid"
}

eventually() {
	local deadline=$((SECONDS + 20))
	until "$@"; do
		((SECONDS < deadline)) || { echo "never: $*" && cat out err && return 1; }
		sleep 0.02
	done
}

# A process that nobody has reaped is gone too.
gone() {
	local pid
	for pid; do
		! grep -qs '^State:.[^Z]' "/proc/$pid/status" || return
	done
}

told() {
	grep -qs "\"cid\":\"$1\".*\"intent\":\"Tell\",\"perf\":\"$2\"" out
}

# What the guide told the conversation, or the one called 1.
tells() {
	jq -r --arg cid "${1:-1}" 'select(.cid == $cid and .intent == "Tell") | "\(.perf) \(.content | tojson)"' out
}

performatives() {
	tells "$@" | cut -d ' ' -f 1 | xargs
}

# outcome [OPTION]... - the one Tell, when the command is the script on standard input.
outcome() {
	script back
	plan ./back
	request 1 | serve "$@" || return
	tells
}

# A command that ignores SIGTERM, and lists itself, a child and a grandchild in pids.
family() {
	script family <<'END'
trap '' TERM
sh -c 'sleep 100 & echo $PPID $$ $! >pids.new; mv pids.new pids; wait' &
wait
END
}

family_is_gone() {
	local members
	read -ra members <pids
	((${#members[@]} == 3))
	eventually gone "${members[@]}"
}

# A command that leaves a file started.*, and repeats its input once there is a file gate.
gated() {
	script gated <<'END'
touch started.$$
until [ -e gate ] || [ ! -e gated ]; do sleep 0.02; done
cat
END
}

started() {
	(($(find . -name 'started.*' | wc -l) == $1))
}

# Returns when the guide has dealt with all that was sent before.
ping() {
	say "ping$1" Ask Result '"Ping"' >&7
	eventually told "ping$1" Result
}

@test "output is the result: as JSON if it is that, else as text, and the values if there is none" {
	same "$(outcome <<<'jq "{got: .x, list: [1, null]}"')" 'Result {"got":"1","list":[1,null]}'
	same "$(wc -l <out)" 2
	same "$(outcome <<<'echo 42')" 'Result 42'
	same "$(outcome <<<'printf "two\nlines"')" 'Result "two\nlines"'
	same "$(outcome <<<'printf "{\"cut\": "; printf 1')" 'Result "{\"cut\": 1"'
	same "$(outcome <<<'printf "1 2"')" 'Result "1 2"'
	same "$(outcome <<<'echo done')" 'Result "done"'
	same "$(outcome <<<'echo aside >&2')" 'Result {"x":"1"}'
}

@test "output that is not text still makes a message of valid JSON" {
	contains "$(outcome <<<'printf "a\000b\033\377c"')" 'Result "a\u0000b\u001b'
	iconv -f utf-8 -t utf-8 out >/dev/null
}

@test "a command that fails gives its first line as the reason, and the exit status stays 0" {
	same "$(outcome <<<'echo sold out; echo second line; exit 3')" 'Error "sold out"'
	contains "$(outcome <<<'exit 3')" 'Error "'
	contains "$(outcome <<<'kill -9 $$')" 'Error "'
}

@test "a command that cannot start fails only its own conversation" {
	touch unexecutable
	for program in ./missing no-such-program ./unexecutable; do
		plan "$program"
		{ request 1 && say 2 Ask Result '"Ping"'; } | serve
		same "$(performatives 1) $(performatives 2)" 'Error Result'
	done
}

@test "a flood is cut off at --max-output" {
	contains "$(outcome <<<'exec yes')" 'Error "'
	(($(wc -c <out) < 1000))
	contains "$(outcome --max-output 1K <<<'printf %01024d 0 | tr 0 a')" 'Result "aaa'
	contains "$(outcome --max-output 1K <<<'printf %01025d 0 | tr 0 a')" 'Error "'
}

@test "a command may leave a large input unread, or write much before it reads" {
	request 1 "\"$(printf %01000000d 0)\"" >large
	plan '[echo, unread]'
	serve <large
	contains "$(tells)" 'Result "unread'
	script back <<<'printf "%0200000d" 0 | tr 0 " "; jq ".x | length"'
	plan ./back
	serve <large
	same "$(tells)" 'Result 1000000'
}

@test "no shell sees the arguments or the values" {
	# shellcheck disable=SC2016 # they must stay as they are
	local text='$(touch made); `touch made` * $HOME >made'
	plan "[printf, '%s|', '$text', 'two words', '']"
	request 1 | serve
	same "$(tells)" "Result \"$text|two words||\""
	plan cat
	request 1 "\"$text\"" | serve
	same "$(tells)" "Result {\"x\":\"$text\"}"
	[[ ! -e made ]]
}

@test "a command runs in the plan's folder" {
	mkdir service
	script service/back <<<'cat stock'
	echo 7 >service/stock
	plan ./back
	mv plan.yaml service
	request 1 | guide-plan service/plan.yaml >out
	same "$(tells)" 'Result 7'
}

@test "a command inherits no open file of the guide's, and no ignored or blocked signal" {
	request 1 >messages
	script back <<<'ls -l /proc/$$/fd >files'
	plan ./back
	serve messages
	run -1 grep -E '/(messages|out|plan.yaml)$' files
	plan '[grep, -E, "^Sig(Blk|Ign)", /proc/self/status]'
	env --default-signal guide-plan plan.yaml messages >out
	same "$(tells | grep -oE '[0-9a-f]{16}' | cut -c 10- | xargs)" '0000000 0000000'
}

# times_out OPTION... - on these messages the plan runs a family, until the LIMIT in it or
# in an option. The limit grows if it was too short for the family to start.
times_out() {
	family
	mv plan.yaml template
	cat >messages
	for limit in 200ms 1s 5s 20s; do
		sed "s/LIMIT/$limit/" template >plan.yaml
		serve "${@/LIMIT/$limit}" messages
		[[ ! -e pids ]] || break
	done
	same "$(performatives)" Error
	family_is_gone
}

@test "--command-timeout kills a command with its grandchildren" {
	plan ./family
	request 1 | times_out --command-timeout LIMIT
}

@test "within takes the place of --command-timeout" {
	plan ./family 'within: LIMIT'
	request 1 | times_out --command-timeout 1h
	plan '[sleep, "0.1"]' 'within: 1h'
	request 1 | serve --command-timeout 1ms
	same "$(performatives)" Result
}

@test "a command that closes its output and hangs is still timed out" {
	contains "$(outcome --command-timeout 100ms <<<'exec sleep 100 >&- <&-')" 'Error "'
}

start_family() {
	family
	plan ./family
	start --command-timeout 1h
	request 1 >&7
	eventually test -e pids
}

@test "Cancel kills a command with its grandchildren" {
	start_family
	say 1 Ask Cancel >&7
	family_is_gone
	stop
	same "$(performatives)" 'Cancel Error'
}

@test "Restart kills it too, and the next run has the new values" {
	start_family
	say 1 Ask Restart >&7
	family_is_gone
	script family <<<cat
	say 1 Tell Input '"again"' >&7
	stop
	same "$(performatives)" 'Restart Result'
	contains "$(tells)" 'Result {"x":"again"}'
}

@test "SIGTERM to the guide leaves no command behind" {
	start_family
	kill "$guide"
	family_is_gone
	eventually gone "$guide"
}

@test "nor does a reader that goes away" {
	family
	plan ./family
	mkfifo in replies
	guide-plan plan.yaml --command-timeout 1h <in >replies 3>&- &
	guide=$!
	exec 7>in 8<replies
	request 1 >&7
	eventually test -e pids
	exec 8<&-
	say 1 Ask Status >&7
	family_is_gone
}

@test "while a command runs, others go on, Status says so, and a next request waits" {
	gated
	plan ./gated
	start --command-timeout 1h
	{ request 1 && say 1 Ask Status && request 1 '"second"'; } >&7
	ping 1
	same "$(performatives)" Status
	contains "$(tells)" '"state":"running"'
	touch gate
	eventually grep -q second out
	stop
	same "$(tells | tail -n +2)" 'Result {"x":"1"}
Result {"x":"second"}'
}

@test "a result is held back during a pause" {
	script back <<<'until [ -e gate ]; do sleep 0.02; done; echo $$ >pid.new; mv pid.new pid'
	plan ./back
	start
	{ request 1 && say 1 Ask Pause; } >&7
	eventually told 1 Pause
	touch gate
	eventually test -e pid
	eventually gone "$(<pid)"
	ping 1
	ping 2
	say 1 Ask Resume >&7
	stop
	same "$(performatives)" 'Pause Resume Result'
}

@test "1,000 messages wait for a command, and more are turned away" {
	gated
	plan ./gated
	start --command-timeout 1h
	request 1 >&7
	say 1 Ask Result '"Ping"' | jq -c '.mid = range(100; 1106)' >&7
	ping 1
	same "$(tells | grep -cE '^(Error|Refuse)')" 6
	touch gate
	stop
	same "$(tells | grep -c ^Result)" 1001
}

@test "past --max-commands, commands wait their turn, and one that is cancelled never starts" {
	gated
	plan ./gated
	start --max-commands 2 --command-timeout 1h
	for cid in 1 2 3 4 5; do request "$cid"; done >&7
	eventually started 2
	say 4 Ask Cancel >&7
	ping 1
	started 2
	say 1 Ask Cancel >&7
	eventually started 3
	touch gate
	stop
	started 4
	for cid in 2 3 5; do
		same "$(tells "$cid")" "Result {\"x\":\"$cid\"}"
	done
}

@test "hundreds of commands each answer their own conversation, within few open files" {
	plan cat
	for cid in {1..300}; do request "$cid"; done >messages
	(ulimit -n 256 && serve messages)
	same "$(jq -s 'map(select(.perf == "Result" and .content.x == .cid)) | length' out)" 300
}

# secret_outcome SECRET - the one Tell, when the command is the script on standard input.
secret_outcome() {
	script back
	plan ./back
	echo 'items: {x: {secret: true}}' >>plan.yaml
	request 1 "$1" | serve || return
	tells
}

@test "a secret reaches a command on its standard input, and in no other way" {
	same "$(secret_outcome '"hush"' <<<'cat >input; { env; echo "$@"; } >other')" 'Result {"x":"***"}'
	same "$(jq -r .x input)" hush
	run -1 grep hush other out err
}

@test "a secret is masked in results and reasons, however it is spelt" {
	same "$(secret_outcome '"hush"' <<<'printf "a hush, hushhush"')" 'Result "a ***, ******"'
	same "$(secret_outcome '"hush"' <<<'echo hush is wrong; exit 1')" 'Error "*** is wrong"'
	same "$(secret_outcome '"hush"' <<<'jq "{(.x): [{deep: .x}]}"')" 'Result {"***":[{"deep":"***"}]}'
	same "$(secret_outcome '"h\"u\\sh é"' <<<'jq -a .')" 'Result {"x":"***"}'
	same "$(secret_outcome '"h\"u\\sh é"' <<<'jq -j .x')" 'Result "***"'
	same "$(secret_outcome 4711 <<<cat)" 'Result {"x":"***"}'
}

@test "a secret is masked when it is repeated as JSON within text" {
	same "$(secret_outcome '"hu\"sh"' <<<'printf "bad: "; jq -j ".x | tojson"; exit 1')" 'Error "bad: \"***\""'
}

@test "a secret is masked in text whichever of its characters are escaped" {
	same "$(secret_outcome '"pä😀ss"' <<<'printf "bad: "; jq -a .x; exit 1')" 'Error "bad: \"***\""'
	printf '%s\n' '\t \u003Ca\/b, <a/b \ud83d \udc00 \u12' >said
	same "$(secret_outcome '"<a/b"' <<<'cat said; exit 1')" \
		'Error "\\t ***, *** \\ud83d \\udc00 \\u12"'
}

# calling INSTRUCTION - Do asks for x and the secret pin, makes the call, and submits x and price.
calling() {
	cat >plan.yaml <<END
items:
  pin: {secret: true}
  price: {type: integer, max: 100}
capabilities:
  Do:
    instructions:
      1: {ask: x}
      2: {ask: pin}
      3: {$1, into: price, success: {finalize: [x, price]}, failure: {inerror: No price}}
  Quote: {instructions: {1: {finalize: x, run: [jq, '.x * 2']}}}
  Ping: []
END
}

@test "a call puts its command's result into an item, if it is valid there" {
	calling 'call: Quote'
	{ request 1 21 '"hush"' && request 2 51 '"hush"' && request 3 true '"hush"'; } | serve
	same "$(tells 1)" 'Result {"x":21,"price":42}'
	same "$(tells 2)" 'Error "No price"'
	same "$(tells 3)" 'Error "No price"'
}

# provided ITEMS KEYS - the call goes to another guide, which asks for ITEMS and keeps them in got.
provided() {
	script quote <<<'tee got | jq "(.x // .size) * 2"'
	echo "{items: {size: {aliases: [x]}}, capabilities: {Far: {collect: $1, run: ./quote}}}" >far.yaml
	calling "call: Far, provider: [guide-plan, far.yaml]${2:+, $2}"
	request 1 21 '"hush"' | serve || return
	tells
}

@test "an outside provider is answered from the items, with its Help if need be" {
	same "$(provided x)" 'Result {"x":21,"price":42}'
	same "$(provided size)" 'Result {"x":21,"price":42}'
	same "$(jq -c . got)" '{"size":21}'
	same "$(provided unknown)" 'Error "No price"'
}

@test "a provider gets a secret only if give lists it, and nothing that give leaves out" {
	same "$(provided '[x, pin]')" 'Error "No price"'
	same "$(provided x 'give: pin')" 'Error "No price"'
	[[ ! -e got ]]
	same "$(provided '[x, pin]' 'give: [x, pin]')" 'Result {"x":21,"price":42}'
	same "$(jq -r .pin got)" hush
}

@test "a secret that a provider repeats is masked" {
	echo 'capabilities: {Far: [pin]}' >far.yaml
	echo '{items: {pin: {secret: true}}, capabilities: {Do: {instructions: {1: {ask: pin},
  2: {call: Far, provider: [guide-plan, far.yaml], give: pin}}}}}' >plan.yaml
	request 1 '"hush"' | serve
	same "$(tells)" 'Result {"pin":"***"}'
}

@test "a provider that is missing, silent, garbled, an echo or a flood takes the route of failure" {
	for provider in ./missing '"true"' '[echo, nonsense]' cat '"yes"' '[cat, /dev/zero]'; do
		calling "call: Far, provider: $provider, within: 300ms"
		request 1 21 '"hush"' | serve
		same "$provider: $(tells)" "$provider: Error \"No price\""
	done
}

@test "within kills a provider with its grandchildren" {
	calling 'call: Far, provider: ./family, within: LIMIT'
	request 1 21 '"hush"' | times_out --command-timeout 1h
}

@test "others go on while a provider hangs, and Cancel kills it" {
	family
	calling 'call: Far, provider: ./family, within: 1h'
	start
	request 1 21 '"hush"' >&7
	eventually test -e pids
	ping 1
	say 1 Ask Cancel >&7
	family_is_gone
	stop
	same "$(performatives)" 'Cancel Error'
}

@test "Cancel also ends the command of a guide that is the provider" {
	family
	echo 'capabilities: {Far: {collect: x, run: ./family, within: 1h}}' >far.yaml
	calling 'call: Far, provider: [guide-plan, far.yaml], within: 1h'
	start
	request 1 21 '"hush"' >&7
	eventually test -e pids
	say 1 Ask Cancel >&7
	family_is_gone
	stop
}

@test "a secret of several lines is masked before the reason is cut to one" {
	same "$(secret_outcome '"hush\nmore"' <<<'jq -r .x; exit 1')" 'Error "***"'
}

@test "a secret that a command makes a number of is masked too" {
	same "$(secret_outcome '"0420"' <<<"jq '{pin: .x | tonumber}'")" 'Result {"pin":"***"}'
}

@test "a secret within another, one of stars and a default are each masked whole" {
	echo '{items: {pin: {secret: true}, card: {secret: true}, stars: {secret: true, type: list}, key: {secret: true, default: k3y}},
  capabilities: {Do: {instructions: {1: {ask: pin}, 2: {ask: card}, 3: {ask: stars}, 4: {finalize: [pin, card, stars, key], run: cat}}}}}' >plan.yaml
	request 1 '"1234"' '"4000123456789010"' '["*","*","*"]' | serve
	same "$(tells)" 'Result {"pin":"***","card":"***","stars":["***","***","***"],"key":"***"}'
}

@test "secrets that overlap leave nothing to be seen, and 20,000 of them do not stall the guide" {
	script back <<<'cat said'
	plan ./back
	echo 'items: {x: {secret: true, type: list}}' >>plan.yaml
	echo '["aaa", "abcx", "abcde", "xbcdx", "abc"]' >said
	request 1 '["aa","abcd","bc","cde"]' | serve
	same "$(tells)" 'Result ["***","a***x","***","x***dx","a***"]'
	seq -f '"key%g"' 20000 | paste -sd, | sed 's/.*/[&]/' >said
	request 1 "$(<said)" | (ulimit -t 3 && serve)
	same "$(tells | cut -d ' ' -f 2 | jq -c '[length, unique]')" '[20000,["***"]]'
}

# acl-report --to html.
load helper

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	cat >log.csv <<'END'
case,event,time
a,ask,2026-01-01T09:00:00Z
b,ask,2026-01-01T09:00:00Z
c,ask,2026-01-01T09:00:00Z
c,answer,2026-01-01T09:30:00Z
a,wait,2026-01-01T10:10:00Z
a,answer,2026-01-01T13:00:00Z
END
	RULE='always (ask -> eventually[0,1h] answer)'
	acl-check-ltl -q -e "$RULE" --to json log.csv >verdicts.json || true
}

# page STATUS ARGUMENT...: writes page.html.
page() {
	local status=0
	acl-report --to html "${@:2}" >page.html 2>stderr || status=$?
	same "$status" "$1"
}

bars() {
	sed -nE "s/.*<th>([^<]*)<td>([0-9]+)<td><i .*/\1: \2/p" page.html
}

# The rows of the Nth picture: their class, and the name and remark or the note.
rows() {
	awk -v n="$1" '/^<svg/ { seen++ } /^<\/svg/ && seen == n { exit } seen == n' page.html |
		grep -P "^<g.*class='(name|note)'" |
		sed -E "s/^<g class='([a-z]+)'>/\1: /; s/<[a-z]+ class='(end|dim)'[^>]*>[^<]*//g; s/<[^>]*>//g; s/ +$//"
}

@test "with the log, lateness is when the awaited event came in that case, or never" {
	page 1 --log log.csv verdicts.json
	same "$(bars)" "2h to 4h: 1
never: 1"
	same "$(rows 1)" "witness: ask [arose here]
due: answer due 2026-01-01T10:00:00Z
witness: wait [witness]
fault: answer [3h late]"
	same "$(rows 2)" "fault: ask [not met in time]
due: answer due 2026-01-01T10:00:00Z, and never came"
}

@test "without the log, lateness is a lower bound, and says so" {
	page 1 verdicts.json
	same "$(bars)" "5m to 15m: 1
not known: 1"
	contains "$(<page.html)" "Only a lower bound is known"
	run -1 grep '<svg' page.html
}

@test "each rule has its own lateness, whichever has the first finding" {
	printf '{"time":%s,"event":"%s"}\n' 0 b 1 a 5 y 500 z >log.json
	printf 'rule slow: always (a -> eventually[0,100] z)\nrule quick: always (b -> eventually[0,2] y)\n' >rules.ltl
	acl-check-ltl -q --to json -f rules.ltl log.json >verdicts.json || true
	for log in '' log.json; do
		page 1 ${log:+--log "$log"} verdicts.json
		same "$(sed -nE 's/.*<figcaption><b>(\w+).*/\1/p' page.html | paste -d ' ' - <(bars))" \
			$'slow 200 to 500: 1\nquick 2 to 5: 1'
	done
}

@test "an agent's norm is followed by sender, and a key that no field has gets only its witnesses" {
	printf '{"time":%s,"sender":"%s","name":"%s"}\n' 0 ann ask 20 bo pay 50 ann pay >log.json
	echo ':- use(norms). initially(power(_, _, [])).
		act(A, _, ask, _) :- add(obliged(A, pay, [], 1, 5)), report(warning, r, [n=77], m).' >rules
	acl-run -q --to json -f rules log.json | page 1 --log log.json
	contains "$(rows 1)" 'fault: pay [45 late]'
	contains "$(<page.html)" 'Only witnesses'
}

@test "a variable is followed through the field that held it, however nested" {
	printf '{"time":%s,"event":"%s","p":{"id":%s}}\n' 0 ask 7 1 ask 8 20 answer 8 50 answer 7 >log.json
	acl-check-ltl -q --to json -e 'always (ask("p.id": ?i) -> eventually[0,5] answer("p.id": ?i))' \
		log.json | page 1 --log log.json
	same "$(bars)" "10 to 20: 1
20 to 50: 1"
	contains "$(rows 1)" "witness: answer [witness from elsewhere]
fault: answer [45 late]"
}

@test "lateness is not guessed where name and key do not tell the awaited event" {
	printf '{"time":%s,"event":"%s","id":%s,"re":%s}\n' 0 ask 7 0 2 answer 9 9 20 answer 7 3 >log.json
	for rule in 'ask(id: ?i) -> eventually[0,5] answer(re: ?i)' 'ask -> eventually[0,5] answer(id: 7)'; do
		acl-check-ltl -q --to json -e "always ($rule)" log.json | page 1 --log log.json
		same "$(bars)" "10 to 20: 1"
		contains "$(<page.html)" "Only a lower bound is known"
		run -1 grep ' late]' page.html
	done
}

@test "a protocol's fault is drawn with its own two parties, though others share the id" {
	printf '(%s :sender %s :receiver %s :protocol fipa-request :conversation-id c)\n' \
		request ann shop request bo shop inform shop ann propose shop bo >log.acl
	acl-fsm -q --to json log.acl | page 1 --log log.acl
	same "$(rows 1)" "witness: request [witness]
fault: propose [the fault]"
	sed -i 's/id c/id d/' log.acl
	acl-fsm -q --to json <(sed 's/id d/id c/' log.acl) | page 1 --log log.acl
	contains "$(<stderr)" "log.acl:4: the event does not have the finding's key"
}

@test "a long conversation shows what is near its marks, and counts the rest" {
	seq 100 | awk 'BEGIN { print "event,time" } { print ($1 == 30 ? "ask" : $1 == 80 ? "answer" : "e") "," $1 }' >log.csv
	acl-check-ltl -q --to json -e 'always (ask -> eventually[0,1] answer)' log.csv | page 1 --log log.csv
	same "$(rows 1 | uniq -c | sed 's/^ *//' | paste -sd,)" "1 24 events left out,5 e,\
1 witness: ask [arose here],1 e,1 due: answer due 31,1 witness: e [witness],3 e,1 39 events left out,\
5 e,1 fault: answer [49 late],3 e,1 17 events left out"
}

@test "a log that does not fit is named, and nothing is taken from it" {
	sed 's/T09:00/T08:00/' log.csv >time.csv
	sed 's/^a,/z,/' log.csv >key.csv
	head -3 log.csv >short.csv
	for misfit in "time.csv:2: the event has another time" "key.csv:2: the event does not have" \
		"short.csv:6: no event starts here"; do
		page 1 --log "${misfit%%:*}" verdicts.json
		contains "$(<stderr)" "$misfit"
		contains "$(<page.html)" "$misfit"
		contains "$(<page.html)" "Only a lower bound is known"
		run -1 grep '<svg' page.html
	done
	page 1 --log time.csv --log key.csv verdicts.json
	contains "$(<page.html)" "the findings name other files"
}

@test "the log may be moved, gzipped or split, and takes the input options" {
	sed '1s/.*/who,what,when/' log.csv >all.csv
	mkdir moved
	head -4 all.csv | tee 1.csv | gzip >moved/1.csv
	sed 2,4d all.csv | tee 2.csv >moved/2.csv
	options=(--case who --name what --time when)
	acl-check-ltl -q --to json -e "$RULE" "${options[@]}" 1.csv 2.csv |
		page 1 "${options[@]}" --log moved/1.csv --log moved/2.csv
	same "$(bars)" "2h to 4h: 1
never: 1"
}

@test "a log that cannot be read twice, or at all, is trouble" {
	page 2 --log <(cat log.csv) verdicts.json
	contains "$(<stderr)" "needs a regular file"
	page 2 --log absent.csv verdicts.json
	contains "$(<page.html)" "The log could not be read"
	run -2 acl-report --log log.csv verdicts.json
	contains "$output" "--log is only for --to html"
}

@test "a run that held has passed, and one without its end has failed" {
	acl-check-ltl -q --to json -e 'always (answer -> once ask)' log.csv >verdicts.json
	page 0 --log log.csv verdicts.json
	contains "$(<page.html)" "<h1>Passed</h1>"
	sed '$d' verdicts.json | page 2
	contains "$(<page.html)" "<h1>Failed</h1>"
	run -1 grep -F ">passed<" page.html
}

@test "a flood of findings leaves the page small, and room for a rare rule" {
	seq 20000 | awk 'BEGIN { print "case,event,x" } { printf "%d,%s,%0200d\n", $1, $1 < 19998 ? "a" : "b", 0 }' >log.csv
	printf 'rule common: always not a\nrule rare: always not b\n' >rules.ltl
	acl-check-ltl -q --to json -f rules.ltl log.csv | page 1 --log log.csv
	(($(wc -c <page.html) < 2000000))
	same "$(grep -c '<summary>.*<b>rare</b>' page.html)" 3
	contains "$(<page.html)" "$((20000 - $(grep -c '^<li' page.html))) of 20000 findings are left out"
	contains "$(<page.html)" "small: $(($(grep -c '^<li' page.html) - $(grep -c '^<svg' page.html)))."
}

@test "markup and controls stay text" {
	text=$'<x>\'"&\e\n'
	jq -nc --arg t "$text" '0, 9 | {time: ., case: $t, event: $t, from: $t, to: $t, ($t): $t}' >'<x>'
	acl-check-ltl -q --to json -e 'always (.time == 0 -> eventually[0,1] z)' '<x>' |
		jq -c --arg t "$text" 'if .due then .message = $t | .awaited = $t else . end |
			if .rule then .rule = $t else . end' | page 1 --log '<x>'
	grep -q '^<svg' page.html
	contains "$(<page.html)" '<span>&lt;x&gt;&#39;&#34;&amp;\x1b\n</span>'
	run -1 grep -P '<x>|\x1b' page.html
}

@test "the page loads nothing, and its policy allows only its own script" {
	page 1 --log log.csv verdicts.json
	run -1 grep -E 'src=|href=|url\(|@import|https?:' page.html
	digest=$(sed -n '/^<script>/,/^<\/script>/p' page.html | sed '1s/^<script>//; $d' | sha256sum)
	hash=$(tr a-f A-F <<<"${digest%% *}" | basenc -d --base16 | base64)
	contains "$(grep Content-Security-Policy page.html)" "script-src 'sha256-$hash'\""
	contains "$(grep Content-Security-Policy page.html)" "default-src 'none'"
}

# acl-report: merging runs, noticing those that are not whole, and each format.
load helper

FORMATS='markdown junit tap sarif github json'

# findings COUNT VERDICT RULE [MEMBERS]
findings() {
	seq "$1" | sed "s|.*|{\"verdict\":\"$2\",\"rule\":\"$3\",\"key\":{\"id\":&},\"file\":\"log\",\"line\":&,\"message\":\"m\"${4-}}|"
}

# summary RULE TRIGGERED VIOLATED [MEMBERS]
summary() {
	echo "{\"verdict\":\"summary\",\"rule\":\"$1\",\"triggered\":$2,\"met\":$(($2 - $3)),\"violated\":$3${4-}}"
}

# end STATUS [MEMBERS]
end() {
	echo "{\"verdict\":\"end\",\"tool\":\"t\",\"events\":10,\"skipped\":0${2-},\"status\":$1}"
}

# shard TRIGGERED VIOLATED STATUS [TOLERANCE]
shard() {
	findings "$2" violation r
	summary r "$1" "$2" "${4:+,\"tolerance\":$4}"
	end "$3"
}

check_calls() {
	(cd "$ROOT/man/examples" && acl-check-ltl -qf calls.ltl --to json "$@" calls.jsonl) || true
}

xpath() {
	xmllint --xpath "$1" "${2-report}"
}

# exits STATUS FILE...: also when they are one stream, and when their merge is read again.
exits() {
	run "-$1" acl-report "${@:2}"
	run "-$1" acl-report <(cat "${@:2}")
	run "-$1" acl-report <(acl-report --to json "${@:2}" 2>/dev/null)
}

# troubled CAUSE FILE...: in every format, status 2 and a well-formed report that shows a failure.
troubled() {
	local format status

	for format in $FORMATS; do
		status=0
		acl-report --to "$format" "${@:2}" >report 2>errors || status=$?
		same "$format $status" "$format 2"
		contains "$(<errors)" "$1"
		contains "$(<report)" "$1"
		case $format in
		markdown) grep -q '^## Incomplete' report ;;
		junit) same "$(xpath 'count(//testcase[@name="complete-verdicts"]/failure)')" 1 ;;
		tap) grep -qx "not ok $(sed -n 's/^1\.\.//p' report) - complete-verdicts" report ;;
		sarif) jq -e '.runs[0] | .invocations[0].executionSuccessful == false and .results[0].level == "error"' report ;;
		github) grep -q '^::error title=complete-verdicts::' report ;;
		json) jq -se '.[-1].status == 2' report ;;
		esac
	done
}

@test "one run's JSON comes back as it was, however it is laid out or packed" {
	check_calls >run
	run -1 acl-report --to json run
	same "$output" "$(<run)"
	same "$(jq . run | sed 's/$/\r/' | gzip | acl-report --to json)" "$(<run)"
}

@test "the report's status is the checker's, under each of its options" {
	check_calls >baseline
	for case in 1: '1:--open' "0:--baseline $PWD/baseline" '0:--severity *=warning' \
		'1:--severity *=warning --strict' '0:--tolerate *=70%' '1:--tolerate *=50%' \
		'0:--tolerate *=50% --open'; do
		read -ra options <<<"${case#*:}"
		check_calls "${options[@]}" >run
		same "$case $(jq -s '.[-1].status' run)" "$case ${case%%:*}"
		exits "${case%%:*}" run
	done
}

@test "runs of several tools merge into one summary a rule and one end" {
	check_calls >one
	acl-fsm -q --to json "$ROOT/man/examples/orders.acl" >two || true
	run -1 acl-report --to json one two one
	sums='map(select(.verdict == "summary")) | group_by(.rule) | map([.[0].rule, (map(.triggered) | add), (map(.violated) | add)])'
	same "$(jq -sc "$sums" <<<"$output")" "$(jq -sc "$sums" one two one)"
	same "$(grep -c '"summary","rule":"answered"' <<<"$output")" 1
	same "$(grep -v '"summary"\|"end"' <<<"$output")" "$(cat one two one | grep -v '"summary"\|"end"')"
	same "$(jq -c 'select(.verdict == "end") | [.tool, .events]' <<<"$output")" \
		"[\"acl-report\",$(jq -s 'map(.events) | add' one two one)]"
}

@test "a tolerance is judged by the sums, and only if every run gave it" {
	shard 10 2 1 0.05 >bad
	shard 30 0 0 0.05 >enough
	shard 29 0 0 0.05 >too-few
	shard 1000 0 0 >none
	shard 1000 0 0 0.5 >other
	exits 0 bad enough
	exits 1 bad too-few
	exits 1 bad none
	exits 1 bad other
	shard 10 4 0 0.5 >within-other
	exits 0 enough within-other
}

@test "status 1 that the counts do not explain is never excused" {
	shard 10 0 1 >odd
	exits 1 odd
	run -1 acl-report --to tap odd
	contains "$output" 'not ok 2 - complete-verdicts'
	{ summary q 1 0 && end 1 && shard 10 2 1 0.05; } | acl-report --to json >merged || true
	shard 1000 0 0 0.05 >many
	exits 1 merged many
}

@test "each run keeps its own --open and --strict" {
	{ findings 1 pending r && summary r 1 0 ',"pending":1' && end 0 ',"open":true'; } >open
	{ findings 1 warning r && summary r 1 0 ',"warned":1' && end 0; } >warned
	{ summary r 1 0 && end 0 ',"strict":true'; } >strict
	exits 0 open warned strict
	{ findings 1 pending r && summary r 1 0 ',"pending":1' && end 1; } >closed
	exits 1 open closed
}

@test "a run that is not whole is trouble, and a failure in every format" {
	shard 5 2 1 >whole
	: >empty
	head -n -1 whole >endless
	head -c 30 whole >torn
	{ head -n 1 whole && shard 5 0 0; } >hidden
	shard 5 0 2 >stopped
	troubled 'there are no verdicts' empty whole
	troubled 'a run was cut short' endless
	troubled 'torn:1: a run was cut short' torn
	troubled 'more findings than this run counts' hidden
	troubled 'with status 2' stopped
	troubled 'could not be read' absent
	gzip <whole | head -c -4 >packed
	troubled 'could not be read' packed
}

@test "a run cut at any byte is trouble, alone or before a whole one" {
	shard 5 1 1 >whole
	text=$(<whole)
	for ((length = 1; length < ${#text}; length += 5)); do
		for rest in '' "$text" "$(shard 5 0 0)"; do
			status=0
			printf %s "${text:0:length}$rest" | acl-report >/dev/null 2>&1 || status=$?
			((status == 2)) || same "status $status at $length" "status 2"
		done
	done
}

@test "what is not verdicts is refused, naming --to json" {
	echo 'log:7: violation: r: m' >text
	troubled 'run the checker with --to json' text
	troubled 'run the checker with --to json' "$ROOT/man/examples/calls.jsonl"
	for record in '{"verdict":"end"}' '{"verdict":"maybe","rule":"r"}' '{"verdict":"violation"}' \
		'{"verdict":"summary","rule":"r","violated":-1}' '{"verdict":"end","status":3}' '[]' '{}' \
		'{"verdict":"warning","rule":"r","count":'{0,1e99}'}' '{"verdict":"shard","index":2,"of":2}'; do
		run -2 acl-report <(shard 1 0 0 && echo "$record" && end 0)
		contains "$output" ':3: this is not a record that a checker writes with --to json'
	done
}

@test "counts that would wrap round to none, and shards that do not belong together, are trouble" {
	run -2 acl-report <(findings 2 warning r ',"count":9223372036854775807' && findings 1 warning r ',"count":2' && end 0)
	contains "$output" 'more findings than this run counts'
	run -2 acl-report <(printf '{"verdict":"shard","index":0,"of":%s}\n' 1 2 && end 0)
	contains "$output" 'splits of different sizes'
	run -2 acl-report <(printf '{"verdict":"shard",%s}\n' '"index":0,"of":1' '"topic":"the key"' \
		"\"topic\":\"t\",\"if\":\"unseen\",\"finding\":$(end 0)" && end 0)
	contains "$output" 'something that is no finding'
}

@test "past eight troubles the rest are counted, but for one that raises the status" {
	run -2 acl-report <(for _ in {1..10}; do end 1; done && summary r 1 0 && summary r 1 0 && end 0)
	same "$(grep -c '^trouble: .*with status 1' <<<"$output")" 8
	contains "$output" $':12: a run was cut short: it has no "end" record\ntrouble: and 2 more'
}

@test "repeats and skipped records are told, and a long name is cut between characters" {
	name=x$(printf 'é%.0s' {1..150})
	run -0 acl-report <(findings 1 warning "$name" ',"count":3' && summary "$name" 0 0 ',"warned":3' && end 0 ',"skipped":2')
	contains "$output" 'on 10 events, 2 skipped'
	contains "$output" ': m (3 times)'
	[[ $output =~ \`x(é){99}\.\.\.[0-9a-f]{16}\` ]]
}

@test "no event in any run is trouble, unless allowed" {
	echo '{"verdict":"end","events":0,"status":0}' >idle
	shard 1 0 0 >busy
	run -2 acl-report idle idle
	contains "$output" --allow-empty
	run -0 acl-report --allow-empty idle
	exits 0 idle busy
}

@test "a failed write, or an output that is an input, is trouble" {
	shard 1 0 0 >run
	run -2 bash -c 'acl-report run >/dev/full'
	run -2 bash -c 'acl-report --to json run >>run'
	contains "$output" 'also the output'
}

@test "JUnit has a case for each rule, lists some findings and counts the rest" {
	{ findings 3000 violation big && findings 2 violation small && findings 1 warning fine; } >run
	{ summary big 3000 3000 && summary small 2 2 && summary fine 1 0 ',"warned":1' && end 1; } >>run
	acl-report --to junit run >report || true
	same "$(xpath 'concat(//@tests, count(//testcase), //@failures, count(//failure))')" 4422
	same "$(grep -c '^violation at' report)" 200
	contains "$(xpath 'string(//testcase[@name="big"]/failure)')" '(2802 not listed)'
	contains "$(xpath 'string(//testcase[@name="small"]/failure)')" 'log:2 [id=2]'
	contains "$(xpath 'string(//testcase[@name="fine"]/system-out)')" '1 warned'
}

@test "GitHub gets ten errors with the failing rules in turn, ten warnings, and a count" {
	{
		for rule in {1..20}; do findings 40 violation "tolerated$rule"; done
		findings 900 violation a && findings 1 violation b && findings 900 violation c
		for rule in {1..20}; do summary "tolerated$rule" 100 40 ',"tolerance":0.5'; done
		summary a 900 900 && summary b 1 1 && summary c 900 900 && end 1
	} >run
	run -1 acl-report --to github run
	same "$(sed -n 's/^::error .*line=\(.*\),title=\(.\)::.*/\2\1/p' <<<"$output" | xargs)" \
		'a1 b1 c1 a2 c2 a3 c3 a4 c4 a5'
	same "$(grep -c '^::warning .*title=tolerated' <<<"$output")" 10
	contains "$output" '::notice title=acl-report::2581 of 2601 findings are not annotated'
	run -1 acl-report --to github <(summary r 1 1 && end 1)
	same "${lines[0]}" '::error::rule r failed: 1 triggered, 0 met, 1 violated'
}

@test "SARIF has levels, URIs, witnesses, and the baseline's findings suppressed" {
	{
		findings 1 violation r ',"file":"./a b/é#%:.csv","witness":[{"file":"/c?","line":9}]'
		findings 1 warning r && findings 1 known r ',"was":"pending"'
		summary r 3 1 ',"warned":1,"known":1' && end 1
	} | acl-report --to sarif >report || true
	same "$(jq -c '.runs[0].results[] | [.level, .baselineState, .suppressions[].kind, (.. | .uri? // empty)]' report)" \
		'["error","new","file:///c%3F","a%20b/%C3%A9%23%25%3A.csv"]
["warning","new","log"]
["note","unchanged","external","log"]'
	jq -e '.runs[0] | .invocations[0].executionSuccessful and [.results[].ruleId] - [.tool.driver.rules[].id] == []' report
	same "$(jq '[.runs[0].results[].partialFingerprints] | unique | length' report)" 3
}

@test "a fingerprint outlasts a move, but not another key" {
	prints() { acl-report --to sarif | jq -c '.runs[0].results[].partialFingerprints'; }
	check_calls >run
	same "$(jq '.line += 7 | .file = "moved"' run | prints)" "$(prints <run)"
	same "$({ prints <run && sed 's/"i":2/"i":4/' run | prints; } | sort -u | wc -l)" 4
}

@test "SARIF stops at GitHub's limit and says so, unless told otherwise" {
	shard 6000 6000 1 >run
	acl-report --to sarif run >report || true
	same "$(jq '.runs[0].results | length' report)" 5000
	contains "$(jq '.runs[0].invocations' report)" '1000 of 6000 findings are not listed'
	same "$(acl-report --to sarif --max-findings 9000 run | jq '.runs[0].results | length')" 6000
	findings 5000 violation r ",\"file\":\"$(printf '%0900d' 0 | tr 0 ' ')\"" | acl-report --to sarif >report || true
	(($(wc -c <report) < 10000000))
	contains "$(jq '.runs[0].invocations' report)" 'of 5000 findings are not listed'
}

@test "rules that come one after another still take turns, when most findings must be let go" {
	{
		for rule in {a..j}; do findings 300 violation "$rule"; done
		findings 2 violation k
		for rule in {a..j}; do summary "$rule" 300 300; done
		summary k 2 2 && end 1
	} | acl-report --to sarif --max-findings 202 >report || true
	same "$(jq -r '.runs[0].results[] | "\(.ruleId) \(.. | .startLine? // empty)"' report | sort)" \
		"$(printf '%s\n' {a..j}\ {1..20} k\ {1,2} | sort)"
}

@test "Markdown stays under 1 MiB, with failing rules first" {
	{
		findings 3000 violation last ",\"message\":\"$(printf '%01500d' 0)\""
		seq 20000 | sed 's/.*/{"verdict":"summary","rule":"rule &"}/'
		summary last 3000 3000 && summary final 1 1 && end 1
	} | acl-report --max-findings 1M >report || true
	(($(wc -c <report) < 1048576))
	contains "$(sed -n 6p report)" 'final` | **failed**'
	contains "$(<report)" "The counts of $((20002 - $(grep -c '^| `' report))) more rules are not listed"
	contains "$(<report)" "($((3000 - $(grep -c '^violation' report))) not listed)"
}

@test "text from a log stays text in every format" {
	cat >text <<'TEXT'
"::error::x # TODO \\# SKIP <b>&]]> @ann [a](b) {0} |\\| ``` %0A,\n::error::y\r\n```\nok 9\n  ...\n##[error]z ##vso[a] [[ATTACHMENT|f]] \u001b[31m\u009b\u202e\u0000"
TEXT
	jq -c '{verdict: "violation", rule: ., key: {(.): .}, file: ., line: 1, time: ., message: ., witness: [{file: ., time: .}]},
		{verdict: "summary", rule: ., violated: 1}, {verdict: "end", tool: .[:-1], events: 1, status: 1}' text >run
	for format in $FORMATS; do
		# shellcheck disable=SC2094 # the first is no file
		acl-report --to "$format" run >"$format" || true
		run -1 env LC_ALL=C grep -aP '[\x00-\x1f]|\xc2\x9b|\xe2\x80\xae|##\w*\[|\[ATTACH' "$format"
		[[ $format == github ]] || run -1 grep '^ *::' "$format"
	done
	same "$(jq -c . json)" "$(jq -c . <(sed 's/"violated":1/"triggered":0,"met":0,&,"pending":0/; s/"status"/"skipped":0,&/' run))"
	same "$(xpath 'count(//*)' junit)" 5
	contains "$(xpath 'string(//failure)' junit)" '<b>&]]> @ann'
	same "$(grep -cE '^(not )?ok|^  \.\.\.$' tap)" 3
	contains "$(grep '^not ok' tap)" 'x \# TODO \\\# SKIP'
	contains "$(jq -r '.runs[0].results[0].message.text' sarif)" '\[a\](b) {{0}}'
	same "$(grep -c '^::' github)" 1
	contains "$(<github)" '::error file=%3A%3Aerror%3A%3Ax'
	contains "$(<github)" '%250A%2C\n'
	same "$(grep -c '^```' markdown)" 2
	# shellcheck disable=SC2016 # fences
	same "$(sed '/^```text/,/^```$/d; s/```` .* ````//' markdown | grep -c '@ann')" 0
	same "$(grep '^| ``' markdown | sed 's/\\|//g' | tr -cd '|')" '|||||||||'
}

@test "merged JSON escapes each such text when it is alone in a finding" {
	for text in '##[error]' '[[ATTACHMENT|f]]' $'\x7f' $'\xc2\x9b'; do
		printf '{"verdict":"warning","rule":"r","message":"%s"}' "$text" |
			acl-report --to json >report || true
		run -1 grep -F "$text" report
		same "$(jq -rs '.[0].message' report)" "$text"
	done
}

@test "the example jobs fail when the log breaks a rule, and leave their reports" {
	cp "$ROOT"/man/examples/calls.* .
	for job in github-actions gitlab-ci; do
		sed -n 's/^[ -]*\(acl-\)/\1/p' "$ROOT/man/examples/$job.yml" >script
		GITHUB_STEP_SUMMARY=summary run -1 bash -e script
	done
	grep -q '^## Failed' summary
	same "$(jq '.runs[0].results | length' verdicts.sarif) $(xpath 'count(//failure)' verdicts.xml)" '3 2'
}

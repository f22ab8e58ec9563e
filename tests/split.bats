# acl-cat --split, the checking of its shards, and their merge; and acl-spark, up to the cluster.
load helper
load shards

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	write_orders
}

# merged CHECKER-OPTION... - checks shard-*.jsonl
merged() {
	for shard in shard-*.jsonl; do
		acl-check-ltl --to json "$@" "$shard" >"$shard.out" || (($? == 1)) || return 2
	done
	acl-report --to json shard-*.out
}

# agrees LOG CHECKER-OPTION... - its shards give the verdicts and status of the whole
agrees() {
	local whole=0 parts=0

	acl-check-ltl --to json "${@:2}" "$1" >whole || whole=$?
	merged "${@:2}" >parts || parts=$?
	((whole < 2))
	same "$(canonical <parts)" "$(canonical <whole)"
	same "$parts" "$whole"
}

@test "each event is in one shard, with its key and in its order" {
	same "$(acl-cat --split 4 --by case orders.csv)" 400
	events='select(."acl:line")'
	same "$(jq "$events"' | ."acl:line"' shard-* | sort -n)" "$(seq 2 401)"
	for shard in shard-{0..3}.jsonl; do
		jq "$events"' | ."acl:line"' "$shard" | sort -cn
		jq "$events"' | ."Case ID"' "$shard" | sort -u >"$shard.keys"
		[[ -s $shard.keys ]]
	done
	same "$(sort ./*.keys | uniq -d)" ""
	acl-cat --split 4 --by case --prefix again orders.csv
	cmp shard-3.jsonl again3.jsonl
}

@test "GNU parallel gives the findings and counts of one process, at the log's own lines" {
	acl-cat --split 3 --by case orders.csv
	parallel acl-check-ltl --by case -f orders.ltl --to json ::: shard-*.jsonl >runs 2>notes || true
	run -1 acl-report --to json runs
	same "$(canonical <<<"$output")" "$(acl-check-ltl -f orders.ltl --to json orders.csv | canonical)"
	for found in '"violation","rule":"'{prompt,small,placed} '"pending"' '"file":"orders.csv"'; do
		contains "$output" "$found"
	done
	same "$(<notes)" "12 events had no case, and went unchecked"
}

@test "finer keys, reasons, --open and --end-time change nothing" {
	acl-cat --split 3 --by case orders.csv
	agrees orders.csv --by case -f orders.ltl --why
	agrees orders.csv --by clerk,case -f orders.ltl --open
	agrees orders.csv --by case -f orders.ltl --end-time 420
	agrees orders.csv --by case -f orders.ltl --end-time 5
}

@test "a tolerance is judged by the sums" {
	awk 'BEGIN { print "case,event"; for (i = 0; i < 20; i++) print i "," (i < 2 ? "bad" : "ok") }' >log.csv
	acl-cat --split 5 --by case log.csv
	for rate in 10% 9%; do
		agrees log.csv --by case -e 'always not bad' --tolerate "e1=$rate"
		grep -q '"status":1' shard-*.out
		grep -q "\"status\":$([[ $rate == 10% ]] && echo 0 || echo 1)" parts
	done
}

@test "names are unseen, or twice spelled, only if they are so in the whole log" {
	printf '%s\n' case,event a,place b,places c,ship d,Ship e,refund >log.csv
	acl-cat --split 8 --by case log.csv
	grep -q '"events":0' shard-*
	agrees log.csv --by case --strict -e 'always (place -> place)'
	grep -q unseen-name shard-*.out
	run -1 grep unseen-name parts
	agrees log.csv --by case --strict -e 'always (ship or refunds or place(?x) -> true)'
	for rule in unseen-name two-spellings no-arguments; do
		same "$(grep -c "\"warning\",\"rule\":\"$rule" parts)" 1
	done
	agrees log.csv --by case -e 'always not refunds' --severity unseen-name=violation
	run -0 merged --by case -e 'always not refunds' --severity unseen-name=off
	[[ $output != *unseen-name* ]]
	agrees log.csv --by case -e 'rule refund: always not audit' --severity refunds=off
	grep -q unknown-rule parts
	run -0 merged --by case -e 'always not audit'
	same "$(grep -c '^acl-report: the log has no event audit' <<<"$output")" 1
}

@test "input options, and logs in other formats, carry over" {
	sed '1s/.*/Ref,Step,At,Amount,case/; 6q' orders.csv >named.csv
	acl-cat --split 6 --by case --case ref --name step --time at named.csv
	agrees named.csv --by case --case ref --name step --time at -f orders.ltl
	same "$(merged --by case -f orders.ltl | canonical)" "$(canonical <whole)"
	run -2 merged --by case --case clerk -f orders.ltl
	contains "$output" "not split with --case clerk"
	rm shard-*
	cp "$ROOT"/man/examples/{visits.xes,calls.jsonl} .
	acl-cat --split 2 --by case visits.xes
	agrees visits.xes --by case -e 'always false'
	rm shard-*
	acl-cat --split 2 --by id calls.jsonl
	agrees calls.jsonl --by id -e 'always (request -> eventually[0,30s] reply)'
}

@test "the like shards of several logs go through one checker" {
	head -n 200 orders.csv >a.csv
	sed 2,200d orders.csv >b.csv
	for day in a b; do acl-cat --split 3 --by case --prefix "$day" "$day.csv"; done
	for i in 0 1 2; do cat "a$i.jsonl" "b$i.jsonl" >"shard-$i.jsonl"; done
	same "$(merged --by case -f orders.ltl | canonical)" \
		"$(acl-check-ltl --to json -f orders.ltl a.csv b.csv | canonical)"
	run -2 acl-check-ltl --to json --by case -f orders.ltl a0.jsonl b1.jsonl
	contains "$output" "this shard differs from the first"
}

@test "a check that reaches across keys is refused" {
	acl-cat --split 2 --by case orders.csv
	for by in --by={none,clerk} -q '--by=case --ordered'; do
		# shellcheck disable=SC2086 # the last is two words
		run -2 acl-check-ltl --to json $by -f orders.ltl shard-0.jsonl
		contains "$output" across
	done
	run -2 acl-run shard-0.jsonl
	contains "$output" "may reach across keys"
	run -2 acl-fsm shard-0.jsonl
	contains "$output" "may reach across keys"
	run -2 acl-check-ltl --by case -f orders.ltl shard-0.jsonl
	contains "$output" "merge with acl-report"
	printf '%s\n' case,event,time a,place,1 b,place, >mixed.csv
	acl-cat --split 1 --by case --prefix mixed mixed.csv
	run -2 acl-check-ltl --to json --by case -f orders.ltl mixed0.jsonl
	contains "$output" "only some events of the log have times"
}

@test "a shard or a run that is lost, cut or doubled is trouble" {
	acl-cat --split 3 --by case orders.csv
	run -1 merged --by case -f orders.ltl
	run -2 acl-report shard-[02].jsonl.out
	contains "$output" "the verdicts of shard 1 of 3 are missing"
	run -2 acl-report shard-*.out shard-1.jsonl.out
	run -2 acl-check-ltl --to json --by case -f orders.ltl <(head -n -1 shard-1.jsonl)
	contains "$output" "cut short"
	run -2 acl-check-ltl --to json --by case -f orders.ltl <(sed 5d shard-1.jsonl)
	contains "$output" "lost or gained events"
}

@test "no event, or none with the key, is trouble only in the merge" {
	acl-cat --split 2 --by nobody orders.csv
	run -2 merged --by nobody -f orders.ltl
	contains "$output" "acl-report: no event has the key"
	rm shard-*
	acl-cat --split 2 --by case </dev/null
	run -2 merged --by case -f orders.ltl
	contains "$output" "no run checked any event"
	run -0 acl-report --allow-empty shard-*.out
}

@test "nothing is overwritten, and trouble leaves no shard" {
	echo mine >shard-2.jsonl
	run -2 acl-cat --split 4 --by case orders.csv
	contains "$output" "shard-2.jsonl: this exists"
	same "$(cat shard-*)" mine
	rm shard-2.jsonl
	run -2 bash -c 'ulimit -f 4; acl-cat --split 2 --by case orders.csv'
	contains "$output" "File too large"
	run -2 acl-cat --split 2 --by case <(cat orders.csv; echo 1,2)
	run -2 acl-cat --split 2 --by sender <<<'timer(1).'
	run -2 acl-cat --split 2 --by case <<<$'case,event,sum\na,b,"1,234"'
	contains "$output" "decimal mark"
	for options in '--split 2' '--split 2 --by none' '--split 1001 --by case' '--by case' \
		'--split 2 --by case --to csv'; do
		# shellcheck disable=SC2086 # several words
		run -2 acl-cat $options orders.csv
	done
	same "$(echo shard-*)" 'shard-*'
}

@test "a signal leaves no shard, unless it is ignored" {
	mkfifo pipe
	for trial in default:TERM:143 default:HUP:129 default:INT:130 ignore:HUP:0; do
		IFS=: read -r handling signal expected <<<"$trial"
		local status=0
		env "--$handling-signal=$signal" acl-cat --split 2 --by case pipe >/dev/null 3>&- &
		exec 4>pipe # returns once the tool has opened it, which is after its shards
		[[ -e shard-1.jsonl ]]
		cat orders.csv >&4
		kill -"$signal" $!
		exec 4>&-
		wait $! || status=$?
		same "$status" "$expected"
		((status == 0)) || same "$(echo shard-*)" 'shard-*'
	done
	same "$(grep -c acl:end shard-*)" $'shard-0.jsonl:1\nshard-1.jsonl:1'
}

@test "a shard is neither sorted nor split again" {
	printf '%s\n' case,event,time A,a,5 >late.csv
	printf '%s\n' case,event,time B,a,1 >early.csv
	acl-cat --split 1 --by case late.csv early.csv
	same "$(merged --sort --by case -e 'always false' | jq -r 'select(.key) | .key.case + .file' | sort)" \
		$'Alate.csv\nBearly.csv'
	run -2 acl-cat --split 2 --by case --prefix again- shard-0.jsonl
	contains "$output" 'this is a shard already'
}

@test "acl-spark asks the checker before it looks for Spark" {
	for command in 'acl-check-ltl --by none -f orders.ltl' 'acl-check-ltl -f orders.ltl' acl-fsm \
		'--by case acl-check-ltl --by clerk -f orders.ltl' 'acl-run -c norms'; do
		# shellcheck disable=SC2086 # several words
		run -2 acl-spark $command orders.csv
		contains "$output" "across"
	done
	run -2 acl-spark acl-check-ltl --by case -e 'always (' orders.csv
	contains "$output" "acl-check-ltl: -e:1"
	run -2 acl-spark acl-check-ltl --by case -f orders.ltl absent.csv
	contains "$output" absent.csv
	same "$(acl-spark --version)" "$(acl-cat --version | sed s/cat/spark/)"
}

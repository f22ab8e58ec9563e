# acl-cat --describe.
load helper

# The table's rows for a field, with single spaces.
row() {
	awk -v field="$1" '$1 == field { $1 = $1; print }' <<<"$output"
}

@test "it shows each field that played a role, in files of different formats" {
	printf 'Activity;TS;unused\nopen;5;\nshut;9;\n' >a.csv
	echo '{"event":"open","time":7,"meta":{"user":"ann"}}' >b.json
	run -0 acl-cat --describe a.csv b.json
	same "$(head -n 4 <<<"$output")" "events: 3
format: csv separated by \";\", json
times: 5 to 9
order: time first runs backwards at b.json:1; see --sort"
	same "$(row Activity)" 'Activity name 2 "open"'
	same "$(row event)" 'event name 1 "open"'
	same "$(row unused)" 'unused 0 -'
	same "$(row no)" "no field for: --sender --receiver --content --conversation --case"

	run -0 acl-cat --describe --sort a.csv b.json
	same "$(row order:)" ""
	same "$(row TS)" "TS time 2 5"
}

@test "it follows an option's dotted path" {
	run -0 acl-cat -d --sender meta.user <<<'{"event":"open","meta":{"user":"ann"}}'
	same "$(row meta.user)" 'meta.user sender 1 "ann"'
}

@test "names and values are escaped and cut, and endless keys are capped" {
	run -0 acl-cat -d <<<"{\"a\\u001bb\":\"$(printf 'é%.0s' {1..50})\"}"
	same "${lines[3]##* }" "\"$(printf 'é%.0s' {1..36})..."
	same "${lines[3]%% *}" 'a\x1bb'
	seq -f '{"key%g":1}' 5000 >log
	run -0 acl-cat -d log
	same "$(grep -c '^key' <<<"$output")" 200
	contains "$output" "only the first 200 fields"
}

@test "it describes an empty log, and a broken one as far as it goes" {
	run -0 acl-cat -d </dev/null
	same "$output" "events: 0"
	run -2 --separate-stderr acl-cat -d <<<$'{"a":1}\n{oops}'
	same "${lines[0]}" "events: 1, before the trouble"
	run -2 --separate-stderr acl-cat -d <<<'{oops}'
	same "$output" ""
}

@test "it shows gzip, the separator, the cases, and the most frequent names first" {
	printf 'case\tevent\n7\tb\n007\tc\n7\tc\n\ta\nNA\t\n' | gzip >log
	run -0 acl-cat -d log
	same "${lines[1]}" "format: gzipped csv separated by tabs"
	same "${lines[2]}" "cases: 3 (events without one: 1)"
	same "$(tail -n 4 <<<"$output" | xargs)" "2 c 1 a 1 b 1 (no name)"
	run -0 acl-cat -d < <(echo event && seq 50 && seq 41 50)
	same "$(tail -n 31 <<<"$output" | sed -n '1p;11p;$p' | xargs)" "2 41 1 1 20 (other names: 20)"
}

@test "it shows what it can of a log that needs an option, and names the option" {
	printf 'event,time,ts,case,caseid\na,1,2,x,y\nb,3,4,x,y\n' >a.csv
	printf '{"event":"%s","time":1,"ts":2,"case":3,"caseid":4}\n' a b >a.json
	for log in a.csv a.json; do
		run -2 acl-cat -d "$log"
		contains "$output" 'both "time" and "ts" could be the time: choose one with --time'
		same "$(row choose)" "choose a field with: --time --case"
		same "$(row event)" 'event name 2 "a"'
		same "$(row ts)" 'ts 2 2'
	done
	run -2 acl-cat -d <<<$'event,date\na,01/02/2024\nb,03/02/2024'
	same "$(grep -c -- --time-format <<<"$output")" 1
	contains "$output" "times not read: 2"
	same "$(row date)" 'date time 2 "01/02/2024"'
}

@test "a file is read ahead only once for the order of day and month" {
	{ echo time && yes 01/02/2024 | head -n 30000; } >dates.csv
	run -2 timeout 20 acl-cat --describe dates.csv
	contains "$output" 'times not read: 30000'
}

# Reading on threads gives the same bytes as reading on one. `make test-threads` runs this under
# ThreadSanitizer, with no tool but read-fields.
load helper

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	echo 'request(who:string, a:int) agree(who:string, a:int)
		subscribe(who:string, a:int) propagate(who:string, a:int)' >sig
}

# log FORMAT [ODD [BAD]]
log() {
	LC_ALL=C mawk -v "format=$1" -v "odd=${2-0}" -v "bad=${3-0}" -v "seed=${SEED-1}" \
		-f "$ROOT/tests/threads/log.awk"
}

shown() {
	read-fields -r name,time,sender,content -f who -f a -f a.b -f x-a "$@" 2>&1 && echo "status 0" ||
		echo "status $?"
}

# agree OPTION... - leaves the output in `one`, and in `least` the fewest events that other threads
# decoded in any run.
agree() {
	local run

	shown -j 1 "$@" >one
	for run in 2:1000 3:300 8:97; do
		ACLTOOLS_CHUNK=${run#*:} shown -j "${run%:*}" --tally "tally.$run" "$@" >many
		diff one many >difference || { echo "threads:chunk $run, $*" && head difference && return 1; }
	done
	least=$(sort -n tally.* | head -n 1)
}

agree_and_share() {
	agree --patiently "$@"
	same "$(tail -n 1 one)" "status 0"
	((least > 0))
}

# check FORMAT OPTION...
check() {
	log "$1" 60 >odd
	log "$1" 60 150 >bad
	agree_and_share --skip-bad "${@:2}" odd
	agree_and_share --skip-bad --lazily "${@:2}" bad
	contains "$(<one)" skipped-record
	agree "${@:2}" bad
	same "$(tail -n 1 one)" "status 2"
}

@test "JSON lines" {
	check json
}

@test "an indented JSON array" {
	check indented
}

@test "CSV with CRLF and quoted newlines" {
	check csv
}

@test "text, with lines that match nothing and a year that turns" {
	check text --year 2023 --regex '^(?<time>.{15}) (?<event>\S+) (?<who>\S+) (?<json>.*)' \
		--regex 'rare=^(?<time>.{15}) rare'
	agree_and_share --year 2023 --regex '^(?<time>.{15}) (?<event>\S+) ' odd
	contains "$(tail -n 3 one)" 2024-02
}

@test "terms" {
	check terms
}

@test "a chunk that starts within a record, but reads as good records" {
	mawk 'BEGIN { for (i = 0; i < 20000; i++) print (i % 20 ? "" : "g =\n") "f(" i ")." }' >log
	agree_and_share --from terms log
	same "$(grep -c " = " one)" 1000
}

@test "FIPA" {
	check fipa
}

@test "MonPoly's format" {
	check monpoly --sig sig
}

@test "several files, gzip, and sorting" {
	log json 60 | gzip >a.gz
	log csv 60 >b
	log monpoly 60 | gzip >c.gz
	agree_and_share a.gz b c.gz
	agree --sort a.gz b c.gz
}

@test "gzip that is cut short or damaged" {
	local format size

	for format in json xes; do
		log $format | gzip -1 >whole.gz
		size=$(wc -c <whole.gz)
		head -c $((size * 4 / 5)) whole.gz >short.gz
		{ head -c $((size - 8)) whole.gz && printf 12345678; } >damaged.gz
		# Zeros may follow a member, and they make the file large enough for threads.
		head -c 100000 /dev/zero | tee -a short.gz >>damaged.gz
		agree short.gz
		same "$(tail -n 1 one)" "status 2"
		agree damaged.gz
		contains "$(<one)" "the gzip data is damaged"
	done
	for _ in {1..12}; do log json; done | gzip -1 | head -c -5000 >long.gz
	agree long.gz
	contains "$(<one)" "the gzip data is truncated"
}

@test "a decimal mark, an order of dates and a field that show late" {
	mawk 'BEGIN { print "event;a;who"; for (i = 0; i < 20000; i++)
		print "e;" (i == 15000 ? "1.234" : i) ";" (i == 12000 ? "1,5" : "x") }' >marks
	agree marks
	contains "$(<one)" 'cannot tell the decimal mark'
	agree_and_share --lazily marks
	mawk 'BEGIN { print "time,event"; for (i = 0; i < 12000; i++)
		print (i < 8000 ? "01/01" : i < 11000 ? "02/03" : "13/03") "/2024,e" }' >dates
	agree_and_share dates
	contains "$(<one)" 2024-03-02
	log json | sed '2000s/"who"/"late"/' >late
	agree_and_share --sender late late
}

@test "standard input is read from where it stands" {
	log json >whole
	{ read -r && ACLTOOLS_CHUNK=500 shown -j 2 --patiently --tally tally; } <whole >many
	tail -n +2 whole | shown | cmp - many
	(($(<tally) > 0))
}

@test "a small file is read on one thread" {
	log json >small
	shown -j 8 --tally tally small >many
	same "$(<tally)" 0
}

@test "unasked, only a file of 1024 chunks gets threads" {
	(($(nproc) > 1)) || skip "one core"
	log json >file
	ACLTOOLS_CHUNK=150 shown --patiently --tally tally file >many
	same "$(<tally)" 0
	ACLTOOLS_CHUNK=120 shown --patiently --tally tally file >many
	(($(<tally) > 0))
}

@test "each record of a long pipe is answered before the next comes" {
	local line

	mkfifo in
	ACLTOOLS_CHUNK=100 read-fields -j 4 in >out &
	exec 5>in
	log json >&5
	echo '{"event":"last"}' >&5
	for _ in {1..500}; do
		line=$(tail -n 1 out)
		[[ $line != *last* ]] || break
		sleep 0.02
	done
	exec 5>&-
	wait $!
	contains "$line" last
}

@test "limits of -j and ACLTOOLS_CHUNK" {
	run -2 read-fields -j 65 /dev/null
	contains "$output" "--jobs can be at most 64"
	ACLTOOLS_CHUNK=big run -2 read-fields /dev/null
	contains "$output" "ACLTOOLS_CHUNK must be a number of bytes"
}

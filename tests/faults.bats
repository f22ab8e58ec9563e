# Failed allocations, threads, reads and writes, and closed pipes, end cleanly. faults/sweep says
# what that means. To fail every call in turn: FAULT_TRIES=1000000 scripts/test tests/faults.bats
load helper

setup_file() {
	[[ -z ${SANITIZED-} ]] || return 0
	export FAULT_LIBRARY=$BATS_FILE_TMPDIR/inject.so
	"${CC:-cc}" -D_GNU_SOURCE -shared -fPIC -o "$FAULT_LIBRARY" "$ROOT/tests/faults/inject.c"
}

setup() {
	[[ -z ${SANITIZED-} ]] || skip "the sanitizers have their own allocator"
	cd "$BATS_TEST_TMPDIR" || return
	ln -s "$ROOT"/man/examples/* .
	mkdir before
}

ALL=memory,open,read,write,commit

sweep() {
	"$ROOT/tests/faults/sweep" "$@"
}

# failing KIND NUMBER COMMAND...
failing() {
	FAULT_KIND=$1 FAULT_AT=$2 FAULT_COUNT=count LD_PRELOAD=$FAULT_LIBRARY "${@:3}"
}

# Runs a command whose output is a pipe that nothing reads any more.
unheard() (
	mkfifo pipe
	exec 7<>pipe
	exec 8>pipe 7<&-
	rm pipe
	"$@" >&8
)

@test "each reader, and the libraries under them" {
	gzip -c <visits.xes >visits.gz
	sweep memory,read acl-cat --skip-bad visits.gz
	sweep memory acl-cat --skip-bad ask.xml orders.acl bank.log
	sweep memory acl-cat --regex '^(?<time>.{15}) (?<event>\w+)' --year 2024 auth.log
}

@test "a zone is never taken for UTC" {
	[[ -e /usr/share/zoneinfo/Asia/Tokyo ]] || skip 'tzdata is not installed'
	printf 'time\n2024-03-01 09:00:00\n' >log.csv
	FAULT_TRIES=100 sweep memory acl-cat --sort --to terms --zone Asia/Tokyo log.csv
}

@test "threads: fewer will do, and their failures are the run's" {
	{ echo time,event && seq -f '%g,a' 50000; } >log.csv
	gzip -k log.csv
	export ACLTOOLS_CHUNK=1000
	sweep thread,memory,read acl-check-ltl -j 3 -e 'always (a -> next a)' log.csv
	sweep thread,memory,read acl-check-ltl -j 3 -e 'always a' log.csv.gz
}

@test "--sort, once it has spilled" {
	mawk 'BEGIN { print "time,event,pad"; for (i = 400; i > 0; i--) printf "%d,a,%0100000d\n", i, 0 }' >log.csv
	FAULT_TRIES=${FAULT_TRIES:-3} sweep read,write acl-check-ltl -j 1 --sort -e 'always .pad != 1' log.csv
}

@test "--split" {
	sweep $ALL acl-cat --split 3 --by order --prefix made/ orders.csv
}

@test "acl-check-ltl, with --why and with --state" {
	sweep memory acl-check-ltl --why -f calls.ltl calls.jsonl
	head -n 2 calls.jsonl | acl-check-ltl -qf calls.ltl --state before/a.state
	tail -n +3 calls.jsonl >rest
	sweep $ALL acl-check-ltl -f calls.ltl --state made/a.state rest
}

@test "acl-run" {
	sweep $ALL acl-run -f library.pl --state made/a.state loans.jsonl
}

@test "acl-fsm" {
	sweep memory,write acl-fsm --state made/a.state orders.acl
	sweep memory,open,read acl-fsm -p mcp agent-mcp.jsonl
}

@test "guide-plan" {
	grep -v run: booking.yaml >plan.yaml
	sweep $ALL guide-plan plan.yaml --with diner.yaml
	guide-plan plan.yaml --with diner.yaml >dialogue
	sweep memory guide-plan plan.yaml --replay dialogue --state made/a.state
}

# An orphan may stay a zombie for some time.
is_dying() {
	for _ in {1..500}; do
		grep -qs '^State:.[^Z]' "/proc/$1/status" || return 0
		sleep 0.01
	done
	return 1
}

@test "a guide that runs out of memory takes its commands with it" {
	echo 'capabilities: {Do: {run: [sh, -c, "echo $$ >pid; exec 2>&-; yes; exec sleep 9"]}}' >plan.yaml
	echo '{"cid":1,"mid":1,"sender":"c","receiver":"guide","intent":"Ask","perf":"Result","content":"Do"}' >log
	run -2 bash -c 'ulimit -v 150000; guide-plan plan.yaml --max-output 1G log'
	same "$output" 'guide-plan: out of memory'
	is_dying "$(<pid)"
}

@test "acl-tour, with a new picture and over an old one" {
	sweep memory,open,commit acl-tour overtaking --events arrived --svg made/a.svg
	echo old >before/a.svg
	printf '%s\n' time,id,x,y,speed 10,bus,60,0,10 10,car,35,0,10 >rows.csv
	sweep $ALL acl-tour --observe --map corner.net.xml --svg made/a.svg rows.csv
}

@test "acl-report" {
	run -1 acl-check-ltl -qf calls.ltl --to json calls.jsonl
	echo "$output" >verdicts
	sweep memory,write acl-report --to sarif verdicts
	sweep memory acl-report --to html --log calls.jsonl verdicts
}

@test "acl-tap" {
	failing memory 0 acl-tap -o log cat calls.jsonl </dev/null
	for ((at = $(<count); at > 0; at--)); do
		rm -f log
		run --separate-stderr failing memory $at acl-tap -o log cat calls.jsonl </dev/null
		[[ $status:$output == "0:$(<calls.jsonl)" || $status:${stderr-} == '2:acl-tap: out of memory' ||
			$status:$stderr == '126:acl-tap: cannot run cat: '* ]]
		[[ ! -s log || $(tail -c 2 log) == '}' ]]
	done
	for at in 1 2; do
		run -126 failing thread $at acl-tap -o log cat </dev/null
		same "$output" 'acl-tap: cannot run cat: Resource temporarily unavailable'
	done
}

@test "a closed pipe ends each tool quietly, and leaves its files as they were" {
	mkdir made
	echo old >made/old.svg
	for command in 'acl-cat orders.csv' 'acl-check-ltl -qf calls.ltl --state made/a calls.jsonl' \
		'acl-run -qf library.pl --state made/a loans.jsonl' 'acl-fsm -q --state made/a orders.acl' \
		'guide-plan booking.yaml --with diner.yaml' 'acl-tour grid --svg made/old.svg' \
		'acl-tour grid --svg made/new.svg' 'acl-report --help'; do
		# shellcheck disable=SC2086 # several words
		run -141 unheard $command
		same "$output$(ls made) $(<made/old.svg)" 'old.svg old'
	done
}

@test "an interrupt leaves no picture" {
	mkfifo pipe
	local status=0
	env --default-signal=INT acl-tour --observe --map corner.net.xml --svg film.svg pipe 3>&- &
	exec 4>pipe # returns once the tool has opened it, which is after its picture
	[[ -e film.svg ]]
	kill -INT $!
	wait $! || status=$?
	exec 4>&-
	same "$status" 130
	[[ ! -e film.svg ]]
}

# The benchmarks, at a size where only their answers matter.
load helper

bench() {
	BENCH_DATA=$PWD EVENTS=6000 RUNS=1 SHARED=/nonexistent "$ROOT/scripts/bench/run" "$@"
}

# Rows as `run` measures them: three cells of a megabyte, of which the last takes $1 seconds.
page() {
	{
		printf 'section\ttool\n'
		printf 'cell\t%s\tlog\tcommand\t1000000\t\t%s 1024 9\t\n' one 0.01 two 0.02 three "$1"
		printf '%b' "${2-}"
	} | mawk -f "$ROOT/scripts/bench/page.awk"
}

@test "every cell and baseline gives the answer that its generator planted" {
	[[ -z ${SANITIZED-} ]] || skip "too long under the sanitizers"
	run -0 bench
	contains "$output" "Every answer was right."
	contains "$output" "### acl-tour"
}

@test "a wrong answer gets no time, and fails the run" {
	mkdir fake
	printf '#!/bin/sh\necho wrong\n' >fake/acl-cat
	chmod +x fake/acl-cat
	TEST_BIN=$PWD/fake run -1 bench '^acl-cat: '
	contains "$output" "| CSV to JSON | | | WRONG |"
	same "$(grep -c '^| .*`acl-cat' <<<"$output")" "$(grep -c '^| .* WRONG |' <<<"$output")"
}

@test "a cell is flagged past three times the median a byte, unless it has a reason" {
	same "$(page 0.059 | grep -c SLOW)" 0
	contains "$(page 0.08)" "| **80 SLOW** |"
	contains "$(page 0.08)" "- tool, three: 4.0 times the median, with no reason given."
	run -0 page 0.08 'slow\tit sorts\n'
	contains "$output" "- † three, 4.0 times the median: it sorts."
	same "$(grep -c SLOW <<<"$output")" 0
}

@test "a goal that is missed is said at the top" {
	contains "$(page 0.02 'against\tjq\t5\tjq .\t0.08 1024 9\n')" "- tool, three: 4 times jq, and the goal is 5."
	same "$(page 0.02 'against\tjq\t3\tjq .\t0.08 1024 9\n' | grep -c missed)" 0
}

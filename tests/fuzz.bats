# The fuzz targets, briefly and without libFuzzer: every case that once showed a fault, every seed,
# and mutations of those. MUTATIONS, for each target, makes a longer run.
load helper
load fuzz/prepare

setup() {
	[[ -n ${SANITIZED-} ]] || skip "make sanitize replays the fuzz targets"
	cd "$BATS_TEST_TMPDIR" || return
}

# replays TARGET...
replays() {
	for name; do
		mkdir "$name"
		(cd "$name" && replay "$name") || { echo "target $name, on: $(cat -v "$name/input")" && false; }
	done
}

replay() {
	local status=0
	prepare "$1"
	shopt -s nullglob
	"${TEST_BUILD:-$ROOT/build}/tests/fuzz/replay" "${MUTATIONS:-40}" "$ROOT/tests/fuzz/cases/$1"/* seeds/* \
		</dev/null >output 2>errors || { status=$? && tail -n 60 errors; }
	((status == 0)) && [[ -s output ]] # a target that refuses everything tests little
}

@test "no input to any target crashes, hangs or leaks" {
	mapfile -t names < <(target_names)
	((${#names[@]} > 0))
	replays "${names[@]}"
}

@test "a plan's command never runs in the harness" {
	printf '0capabilities: {Go: {run: [touch, ran]}}\f{"cid":1,"sender":"a","intent":"Ask","perf":"Result","content":"Go"}' >case
	FUZZ_FILES='plan.yaml log' FUZZ_COMMANDS='guide-plan plan.yaml log' \
		"${TEST_BUILD:-$ROOT/build}/tests/fuzz/replay" 0 case </dev/null >output
	contains "$(<output)" '"perf":"Error"'
	[[ ! -e ran ]]
	guide-plan plan.yaml log
	[[ -e ran ]]
}

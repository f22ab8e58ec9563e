# acl-tour's command line: settings, sweeps, and agents that are driven from the input.
# shellcheck disable=SC2016
load helper

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	cat >w <<'END'
duration: 10
junctions: {A: [0, 0], B: [1000, 0]}
paths: {road: {through: [A, B], lanes: 2}}
agents:
  a: {from: A, to: B, at: 10, speed: 10, script: []}
END
}

# refused MESSAGE ARGUMENT...
refused() {
	run -2 acl-tour "${@:2}"
	contains "$output" "$1"
}

# driven RECORD... - the states of `a`, as "time speed".
driven() {
	printf '%s\n' "$@" | acl-tour w --set a.driver=stdin --events state | jq -r '"\(.time + 0) \(.speed)"'
}

@test "--set changes the run, and --events picks what is written" {
	same "$(acl-tour w --events statistics | jq .distance)" 100
	same "$(acl-tour w --events statistics --set a.speed=4 --set world.duration=20 | jq .distance)" 80
	same "$(acl-tour w --events none)" ""
	same "$(acl-tour w --events state --set world.timeslice=2 | jq .x | xargs)" "10 30 50 70 90"
}

@test "--seed decides what is left to chance" {
	places() { acl-tour grid --set world.duration=1 --events state "$@"; }
	same "$(places --seed 7)" "$(places --set world.seed=7)"
	[[ $(places --seed 7) != "$(places --seed 8)" ]]
}

@test "a sweep runs every combination, and each line says which" {
	same "$(acl-tour w --events statistics --sweep a.speed=2,5 --sweep world.duration=10:30:10 |
		jq -r '"\(.["a.speed"]) \(.["world.duration"]) \(.event) \(.distance)"')" "2 10 statistics 20
2 20 statistics 40
2 30 statistics 60
5 10 statistics 50
5 20 statistics 100
5 30 statistics 150"
	same "$(acl-tour w --events statistics --sweep a.Headway=0.3:0:-0.1 | jq '.["a.Headway"]' | xargs)" "0.3 0.2 0.1 0"
	same "$(acl-tour w --events statistics --sweep 'a.Layers=[R,M],none' | jq -r '.["a.Layers"]' | xargs)" "[R,M] none"
	same "$(acl-tour w --set a.speed=9 --sweep a.speed=1 --events state | jq .speed | uniq)" 1
}

@test "a bad command line is refused" {
	refused 'name a world'
	refused 'is neither a file nor one of the bundled worlds' nowhere
	refused "'extra' would not be read" w extra
	refused 'names such as collision' w --events colision
	refused '`seed` takes a whole number' w --seed x
	refused '--sweep takes NAME=' w --sweep a.speed
	refused 'FROM:TO:STEP' w --sweep a.speed=1:2
	refused 'FROM:TO:STEP' w --sweep a.speed=1:2:0
	refused 'FROM:TO:STEP' w --sweep a.speed=2:1:1
	refused 'at most 1000000 runs' w --sweep a.speed=0:1:0.001 --sweep a.at=1:1000:1
	refused 'has a.speed twice' w --sweep a.speed=1 --sweep a.speed=2
	refused 'cannot go with --sweep' w --sweep a.speed=1 --svg film.svg
	refused 'w:5:3: `a` is driven from stdin' w --sweep a.speed=1 --set a.driver=stdin
}

@test "records drive an agent just as the same script does, in any format" {
	script='[{at: 2, speed: 6, rate: 2}, {at: 5, lane: left}, {at: 9, steer: -2}]'
	printf '%s\n' time,agent,speed,rate,lane,steer 2,a,6,2,, 5,a,,,left, 9,a,,,,-2 >moves.csv
	same "$(acl-tour w --set a.driver=stdin moves.csv)" "$(acl-tour w --set "a.script=$script")"
	same "$(acl-tour w --set a.driver=stdin <<<'{"time":0,"agent":"a","lane":"left"}')" \
		"$(acl-tour w --set 'a.script=[{at: 0, lane: left}]')"
	same "$(driven '{"time":2,"agent":"a","speed":6,"rate":2}' | sed -n '5,10p' | xargs)" \
		"2 10 2.5 9 3 8 3.5 7 4 6 4.5 6"
}

@test "another program can drive in lock step" {
	mkfifo orders events
	acl-tour w --set a.driver=stdin --set world.timeslice=1 --events state <orders >events 3>&- &
	exec {to}>orders {from}<events
	echo '{"time":1}' >&"$to"
	read -r -t 5 line <&"$from"
	same "$(jq -c '[.time + 0, .speed]' <<<"$line")" '[0,10]'
	printf '%s\n' '{"time":1,"agent":"a","speed":12,"rate":2}' '{"time":3}' >&"$to"
	read -r -t 5 line <&"$from"
	read -r -t 5 line <&"$from"
	same "$(jq -c '[.time + 0, .speed]' <<<"$line")" '[2,12]'
	exec {to}>&-
	same "$(wc -l <&"$from")" 7
	wait $!
}

@test "a bad record is refused at its line" {
	while IFS='|' read -r record message; do
		printf '%s\n' '{"time":2}' "$record" >moves
		refused "moves:2: $message" w --set a.driver=stdin --events none moves
	done <<'END'
{"time":3,"agent":"b","speed":1}|there is no agent `b`
{"time":3,"agent":"a","sped":1}|`sped` is no field here
{"time":3,"speed":1}|this needs an `agent`
{"time":3,"agent":"a","speed":-1}|`speed` takes a number from 0 to 100
{"time":3,"agent":"a","speed":"fast"}|`speed` takes a number
{"time":3,"agent":"a","lane":"up"}|`up` is no choice here
{"time":1,"agent":"a","speed":1}|
END
}

@test "a sweep hides no collision from a checker" {
	run -1 acl-check-ltl -q -e 'always not collision' < <(acl-tour speed-bounds --sweep agent1.ModelSpeedBounds=0.5,2)
}

@test "a picture does not replace a file of another kind, and a misspelt directive is refused" {
	cp w before
	refused 'would replace' w --svg w
	cmp w before
	run -2 acl-tour w --set a.driver=stdin <<<'{"time":1,"agent":"a","speed":8,"lnae":"left"}'
	contains "$output" 'did you mean `lane`'
}

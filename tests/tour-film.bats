# acl-tour --svg, and the names in control rules.
load helper

# animation NAME TYPE ATTRIBUTE - of the animateTransform of that type that moves an agent in f.svg.
animation() {
	xmllint --xpath "string(//*[*[local-name()='title']='$1']//*[@type='$2']/@$3)" f.svg
}

# follows NAME TYPE FILTER TOLERANCE SPEED - played as a browser would, the animation has the numbers
# that the filter makes of each of the agent's states in events.json. Degrees are taken modulo 360.
follows() {
	jq -se --arg name "$1" --arg values "$(animation "$1" "$2" values)" --arg type "$2" \
		--arg times "$(animation "$1" "$2" keyTimes)" --arg loop "$(animation "$1" "$2" dur)" '
		($values / ";" | map(. / " " | map(tonumber))) as $keys
		| ($times / ";" | map(tonumber * ($loop[:-1] | tonumber) * '"$5"')) as $at
		| map(select(.event == "state" and .agent == $name) | .time as $t | ('"$3"') as $told
			| ($at | map(select(. <= $t)) | length) as $i
			| (($t - $at[$i - 1]) / ($at[$i] - $at[$i - 1])) as $share
			| range($told | length) as $n
			| $keys[$i - 1][$n] * (1 - $share) + $keys[$i][$n] * $share - $told[$n]
			| if $type == "rotate" then . - 360 * (. / 360 | round) else . end | fabs)
		| length > 1.5 * ($keys | length) and max < '"$4" events.json
}

@test "each bundled world makes well-formed SVG with no script, and the same bytes each time" {
	for world in $(acl-tour --list | awk '{ print $1 }'); do
		acl-tour "$world" --set world.duration=40 --events none --svg f.svg
		acl-tour "$world" --set world.duration=40 --events none --svg again.svg
		cmp f.svg again.svg
		same "$(xmllint --xpath "concat(namespace-uri(/*), count(//*[local-name()='script']))" f.svg)" \
			http://www.w3.org/2000/svg0
	done
}

@test "agents are where their states say, with fewer keyframes than states" {
	acl-tour overtaking --events state --svg f.svg >events.json
	follows agent1 translate '[.x, -.y]' 0.15 1
	follows agent2 translate '[.x, -.y]' 0.15 1
	acl-tour grid --set world.duration=200 --events state --svg f.svg | grep -F '"car1"' >events.json
	follows car1 translate '[.x, -.y]' 0.15 2
	follows car1 rotate '[-.heading]' 2.2 2
}

@test "a collision is marked from its time on, and only if there is one" {
	marks="//*[*[@href='#crash']]/*[@values='none;inline']"
	acl-tour resolution-depth --set agent1.ConflictResolutionDepth=1 --events collision --svg f.svg >events.json
	jq -e --arg times "$(xmllint --xpath "string($marks/@keyTimes)" f.svg)" \
		--arg loop "$(xmllint --xpath "string($marks/@dur)" f.svg)" \
		'($times[2:] | tonumber) * ($loop[:-1] | tonumber) - .time | fabs < 0.01' events.json
	acl-tour resolution-depth --set agent1.ConflictResolutionDepth=2 --events none --svg f.svg
	same "$(xmllint --xpath "count($marks)" f.svg)" 0
}

@test "an agent that leaves has only true colours, as Chromium ignores a list with any other" {
	acl-tour overtaking --events arrived --svg f.svg | grep agent1
	fills=$(xmllint --xpath "string(//*[*[local-name()='title']='agent1']//*[@attributeName='fill']/@values)" f.svg)
	[[ "$fills;" =~ ^(#[0-9a-f]+;){3,}$ ]]
}

@test "markup in a name stays text" {
	cat >w.yaml <<'END'
junctions: {A: [0, 0], B: [0, 900]}
paths: {road: {through: [A, B]}}
obstacles: {"]]><b a='$'>%s": {from: B, to: A, at: 50}}
agents: {"</text><script>&amp;": {from: A, to: B, destination: B}}
END
	acl-tour w.yaml --events none --svg f.svg
	same "$(xmllint --xpath "count(//*[local-name()='script' or local-name()='b'])" f.svg)" 0
	same "$(xmllint --xpath "count(//*[local-name()='text'][.='</text><script>&amp;' or .=\"]]><b a='\$'>%s\"])" f.svg)" 2
}

@test "signs and walls are drawn, even if no agent comes" {
	cat >w.yaml <<'END'
duration: 1
junctions: {A: [0, 0], B: [90, 0], C: [180, 0]}
paths: {road: {through: [A, B, C]}}
signs: [{at: B, from: A, says: stop}, {at: B, from: C, says: give-way}]
walls: {fence: {from: [10, 8], to: [40, 9]}}
agents: {a: {departs: 5}}
END
	acl-tour w.yaml --events none --svg f.svg
	same "$(xmllint --xpath "concat(count(//*[@transform][@fill='#d62828']), count(//*[@transform][@stroke='#d62828']),
		count(//*[@d='M10 -8 40 -9']))" f.svg)" 111
}

@test "a tour that is too large says what is left out, in the picture and on stderr" {
	printf '%s\n' 'duration: 3' 'grid: {size: [40, 40]}' 'agents: {car: {count: 5200, roams: true}}' >w.yaml
	run -0 acl-tour w.yaml --events none --svg f.svg
	contains "$output" 'f.svg: the tour is too large to show: all after'
	contains "$(xmllint --xpath "string(//*[local-name()='tspan'])" f.svg)" 'up to 3 s, is left out'
}

@test "a picture that cannot be written is trouble" {
	run -2 acl-tour overtaking --events none --svg missing/f.svg
	contains "$output" 'missing/f.svg: cannot write: No such file'
	[[ -w /dev/full ]] || skip 'no /dev/full'
	run -2 acl-tour overtaking --events none --svg /dev/full
	contains "$output" 'cannot write: No space left'
}

@test "a control rule may name only what is in the world" {
	acl-tour --source overtaking | sed 's/if: entity(obstacle-6)/if: entity(obstacle-7)/' >w.yaml
	run -2 acl-tour w.yaml
	contains "$output" "w.yaml:$(grep -n obstacle-7 w.yaml | cut -d: -f1):9: the world has no agent or obstacle called 'obstacle-7'"
	sed -i 's/entity(obstacle-7)/entity(agent2)/' w.yaml
	acl-tour w.yaml --events none
	run -2 acl-tour w.yaml --set "agent1.rules={r: {then: 'remove-sensory-record(_, light(east, _))'}}"
	contains "$output" "no light called 'east'"
}

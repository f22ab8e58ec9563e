# The agents of acl-tour: the paper's experiments, the town, and each mechanism on a small road.
load helper

# told FILTER WORLD OPTION... - what jq's filter makes of the array of a tour's events. Only
# some versions of jq keep the .0 of a whole number.
told() {
	acl-tour "${@:2}" | jq -sc "def of(event): map(select(.event == event)); $1" | sed -E 's/([0-9])[.]0\b/\1/g'
}

# road 'AGENTS' ['MORE'] - writes w.yaml: a junction `mid`, 300 m from `west`, with three more arms.
road() {
	cat >w.yaml <<END
duration: 120
junctions: {west: [0, 0], mid: [300, 0], east: [600, 0], north: [300, 300], south: [300, -300]}
paths: {main: {through: [west, mid, east]}, side: {through: [south, mid, north]}}
agents: {$1}
${2-}
END
}

# red_for SECONDS - gives that junction a light, which then turns green for all.
red_for() {
	sed -i "s/mid: \[300, 0\]/mid: {at: [300, 0], light: {phases: [{for: $1}, {green: [west, east, north, south], for: 70}]}}/" w.yaml
}

@test "resolution-depth: at depth 1 the conflict is seen at 18.0 and the crash is at 22.0" {
	same "$(told '[(of("conflict") | map(select(.agent == "agent1"))[0] | .time, .with, .resolution),
		(of("collision")[] | .time, .agent, .with)]' resolution-depth --set agent1.ConflictResolutionDepth=1)" \
		'[18,"agent2","stop-behind-agent",22,"agent1","agent2"]'
}

@test "resolution-depth: at depth 2 it is seen at 17.5, from agent2's conflict at 22.0, and there is no crash" {
	same "$(told '[(of("conflict") | map(select(.seen_by == "agent1"))[:2][] | [.time, .agent, .goal, .level]),
		(of("conflict")[0] | .time + .in), of("collision", "crossed")]' resolution-depth --set agent1.ConflictResolutionDepth=2)" \
		'[[17.5,"agent2","obey-regulations",1],[17.5,"agent1","avoid-collisions",2],22,[]]'
}

@test "speed-bounds: at 0.5 agent1 stops behind agent2, and explains more; at 2 it collides" {
	figures='[(of("collision") | map(.time)), (of("statistics")[0].explanations),
		(of("state") | map(select(.agent == "agent1"))[-1] | .speed == 0 and .intention == "stop-behind-agent"),
		(of("ascription") | map(select(.time < 16).intention) | unique)]'
	run -0 told "$figures" speed-bounds --set agent1.ModelSpeedBounds=0.5
	jq -e '.[0] == [] and .[1] > 10 and .[2] and .[3] == ["drive-along-path"]' <<<"$output"
	same "$(told "$figures" speed-bounds --set agent1.ModelSpeedBounds=2)" '[[20],0,false,[]]'
	same "$(told 'of("state") | map(select(.agent == "agent2" and .speed == 0))[0].time' speed-bounds)" 20
}

@test "over gap and speed, the better setting is never the worse, and is somewhere the only safe one" {
	flips='map(select(.agent == "agent1")) | group_by([."agent1.at", ."agent1.MaxSpeed"]) | map(map(.collisions) | join("")) | unique'
	same "$(told "$flips" resolution-depth --events statistics --sweep agent1.at=84:96:1 --sweep agent1.MaxSpeed=9,9.25 \
		--sweep agent1.ConflictResolutionDepth=1,2 | jq -c '[index("10") != null, index("00") != null, index("01")]')" '[true,true,null]'
	same "$(told "$flips" speed-bounds --events statistics --sweep agent1.at=5:29:4 --sweep agent1.MaxSpeed=12,12.5 \
		--sweep agent1.ModelSpeedBounds=2,0.5)" '["00","10","11"]'
}

@test "no code knows of the bundled worlds" {
	run -1 grep -rE '"agent[0-9]|speed-bounds|resolution-depth' "$ROOT"/lib/tour --include='*.c'
}

SAFE=(-e 'rule whole: always not collision' -e 'rule lawful: always (crossed -> not .light == "red")')

@test "fifty default agents cross the grid for ten minutes on ten seeds, as acl-check-ltl confirms" {
	for seed in {1..10}; do
		acl-tour grid --seed "$seed" --events crossed,collision,statistics >events
		acl-check-ltl -q "${SAFE[@]}" -e 'always (statistics -> .seconds == 600 and .arrivals >= 3)' events
		(($(grep -c '"light"' events) > 700))
	done
}

@test "so do they on more lanes, without lights, in a crowd, and with other timeslices" {
	for setting in grid.lanes=2 grid.light=false car.count=150 world.timeslice=1 world.timeslice=0.2; do
		acl-tour grid --set $setting --set world.duration=300 --events crossed,collision,statistics |
			acl-check-ltl -q "${SAFE[@]}" -e 'always (statistics -> .distance > 100)'
	done
}

@test "their states alone show that no two cars ever share a place" {
	acl-tour grid --set world.duration=120 --events state | jq -r '[.time, .x, .y] | @tsv' >places
	same "$(mawk '$1 != time { time = $1; count = 0 }
		{ for (i = 0; i < count; i++) near += (x[i] - $2) ^ 2 + (y[i] - $3) ^ 2 < 4; x[count] = $2; y[count++] = $3 }
		END { print NR, near }' places)" '12000 0'
}

@test "a seed gives the same bytes, and another seed others" {
	acl-tour grid --set world.duration=30 >first
	acl-tour grid --set world.duration=30 | cmp - first
	run -1 cmp -s first <(acl-tour grid --set world.duration=30 --seed 2)
}

@test "without M they run lights and collide, and without P they go nowhere" {
	acl-tour grid --set all.Layers=R,P --events crossed,collision >events
	run -1 acl-check-ltl -q "${SAFE[@]}" events
	contains "$output" 'violation: whole'
	contains "$output" 'violation: lawful'
	same "$(told 'map(.arrivals, .distance) | add' grid --set all.Layers=R,M --set world.duration=60 --events statistics)" 0
}

@test "without R, one whose resolutions are slow hits what suddenly appears" {
	road 'a: {from: west, to: mid, at: 10, speed: 12, MaxSpeed: 12, IntentionDelay: 1}' \
		'obstacles: {box: {from: west, to: mid, at: 88, appears: 5}}'
	same "$(told 'of("collision") | length' w.yaml)" 0
	same "$(told 'of("arbitrated")[0] | .for' w.yaml --set a.Pace=0.8)" '"layer-R-rule-2"'
	same "$(told 'of("collision") | map(.with)' w.yaml --set a.Layers=P,M)" '["box"]'
}

@test "Fig. 2: the suppressor lets agent1 overtake, and the censor hides the obstacle from R alone" {
	same "$(told '[(of("arrived") | map(.agent)), of("collision"), (of("censored") | map(.layer) | unique),
		(of("intention") | map(select(.agent == "agent1").intention | select(test("overtake|pass")))[:3])]' overtaking)" \
		'[["agent1"],[],["layer-R"],["start-overtake","pass-agent","finish-overtake"]]'
	acl-tour --source overtaking | sed '/suppressor-rule-3/,/layer-M, _/d' >w.yaml
	same "$(told '[(of("intention") | any(.intention == "pass-agent")), (of("arbitrated") | any(.for == "layer-R-rule-6"))]' w.yaml)" '[false,true]'
	acl-tour --source overtaking | sed 's/record(layer-R/record(_/' >w.yaml
	same "$(told 'of("collision")[0].with' w.yaml)" '"obstacle-6"'
}

@test "of two that meet, the one with the sign gives way, and a stop sign is stopped at" {
	pair='a: {from: west, to: mid, at: 200, speed: 12, destination: east}, b: {from: south, to: mid, at: 200, speed: 12, destination: north}'
	road "$pair"
	same "$(told '[of("crossed")[].agent, of("collision")[]]' w.yaml)" '["b","a"]'
	road "$pair" 'signs: [{at: mid, from: south, says: give-way}]'
	same "$(told '[of("crossed")[].agent, of("collision")[], (of("conflict")[0] | .agent, .with, .resolution)]' w.yaml)" '["a","b","b","a","give-way"]'
	same "$(told 'of("collision") | length' w.yaml --set b.FocusSize=0 --set a.FocusSize=0 --set all.Layers=P,M)" 1
	same "$(told 'of("collision") | length' w.yaml --set all.SensingArc=10)" 1
	road 'b: {from: south, to: mid, at: 200, speed: 12, destination: north}' 'signs: [{at: mid, from: south, says: stop}]'
	same "$(told '[(of("state") | map(.speed) | min), of("arrived")[].at]' w.yaml)" '[0,"north"]'
}

@test "four that come at once from all sides all get through" {
	road "$(for way in west:north north:east east:south south:west; do
		echo "${way%:*}: {from: ${way%:*}, to: mid, at: 200, speed: 10, destination: ${way#*:}},"
	done | sed 's/^/car-/' | tr -d '\n')"
	same "$(told 'of("statistics") | map(.outcome) | unique' w.yaml)" '["arrived"]'
}

@test "a plan is repaired round a blocked road, unless that schema is missing" {
	cat >w.yaml <<'END'
duration: 200
grid: {size: [3, 2], spacing: 150}
obstacles: {box: {from: B0, to: C0, at: 30}}
agents: {a: {from: A0, to: B0, at: 10, destination: C0}}
END
	same "$(told '[of("plan")[] | .through // .says] + [of("statistics")[].outcome]' w.yaml)" \
		'[["B0","C0"],"road-blocked",["B0","B1","C1","C0"],"arrived"]'
	same "$(told 'of("statistics")[0] | [.outcome, .arrivals, .collisions]' w.yaml --set a.Schemas=none)" '["driving",0,0]'
}

@test "a route waits for resources, and so does modelling" {
	same "$(told 'of("plan")[0].time' grid --set car.count=1 --set world.duration=20)" 0
	(($(told 'of("plan")[0].time * 2' grid --set car.count=1 --set world.duration=60 --set all.Resources=1) >= 3))
	same "$(told 'of("statistics")[0] | [.explanations, .starved > 0, .outcome]' speed-bounds --set agent1.Resources=20)" '[0,true,"crashed"]'
}

@test "a deadline makes it hurry, and the order of its goals decides about the light" {
	road 'a: {from: west, to: mid, at: 10, speed: 12, destination: east, deadline: 40}'
	red_for 50
	same "$(told '[of("conflict")[0].goal, of("message")[0].says, (of("state") | map(.speed) | max), of("crossed")[].light, of("arrived")[].late_by > 0]' w.yaml)" \
		'["reach-destination","hurry",14,"green",true]'
	same "$(told '[of("crossed")[].light, of("arrived")[].late_by < 2]' w.yaml --set a.Goals=avoid-collisions,reach-destination,obey-regulations)" '["red",true]'
}

@test "a deadline is missed by one that never arrives" {
	missed() { told 'map([.outcome, .missed_deadlines])[]' w.yaml --events statistics "$@"; }
	road 'a: {from: west, to: mid, destination: east, deadline: 100, script: [{at: 0, speed: 0}]}'
	same "$(missed)" '["driving",1]'
	same "$(missed --set world.duration=50)" '["driving",0]'
	same "$(missed --set a.departs=500)" '["waiting",1]'
	road 'a: {from: west, to: mid, destination: east, deadline: 1000, speed: 10, Layers: []}'
	echo 'obstacles: {rock: {from: west, to: mid, at: 50}}' >>w.yaml
	same "$(missed)" '["crashed",1]'
}

@test "a template decides what is foreseen of another, and a swerve is a discrepancy in heading" {
	acl-tour --source resolution-depth | sed 's/^  agent2: {/&template: blind, /' >w.yaml
	echo 'templates: {blind: {sees-lights: false}}' >>w.yaml
	same "$(told 'of("conflict") | any(.agent == "agent2" and .seen_by == "agent1")' w.yaml)" false
	road 'a: {from: west, to: mid, at: 10, speed: 10, MaxSpeed: 10}, b: {from: west, to: mid, at: 70, speed: 10, script: [{at: 2, lane: left}]}'
	sed -i 's/mid, east\]/&, lanes: 2/; s/duration: 120/duration: 10/' w.yaml
	same "$(told '[of("discrepancy")[0].in, of("ascription")[0].intention]' w.yaml)" '["heading","change-lane"]'
	same "$(told 'of("discrepancy") | length' w.yaml --set a.ModelHeadingBounds=20)" 0
}

@test "alone, layer R brakes for an agent and for a wall" {
	stops='[of("collision", "crossed")[], (of("state") | map(select(.agent == "a"))[-1].speed < 10)]'
	car='a: {from: west, to: mid, at: 200, speed: 10, Layers: [R]}'
	road "$car, b: {from: west, to: mid, at: 260, script: []}"
	same "$(told "$stops" w.yaml)" '[true]'
	same "$(told 'of("collision") | map(.with)' w.yaml --set a.Layers=none)" '["b"]'
	road "$car" 'walls: {fence: {from: [260, -9], to: [260, 9]}}'
	same "$(told "$stops" w.yaml)" '[true]'
	same "$(told 'of("collision") | map(.with)' w.yaml --set a.Layers=none)" '["fence"]'
}

@test "layer R overrules the plan for a red light, and for someone across its way" {
	car='a: {from: west, to: mid, at: 200, speed: 10, MaxSpeed: 10, Layers: [R, P], destination: east}'
	road "$car"
	red_for 200
	same "$(told '[of("arbitrated")[0].for, (of("state") | map(.speed) | min < 4)]' w.yaml)" '["layer-R-rule-3",true]'
	road "$car, b: {from: south, to: mid, at: 203, speed: 10, script: []}"
	same "$(told 'of("arbitrated")[0].for' w.yaml)" '"layer-R-rule-4"'
}

# The lane lies from y = -3.5 to 0, and the agent is 1.8 m wide: at y = -0.9 it touches the kerb.
@test "layer R steers away from a kerb, until that is MarkingThreshold off" {
	# It steers too slowly to get over for its turn, and so comes askew onto a road of one lane.
	cat >w.yaml <<'END'
duration: 20
junctions: {A: [0, 0], B: [100, 0], C: [300, 0], D: [100, 200]}
paths: {wide: {through: [A, B], lanes: 2}, narrow: {through: [B, C]}, side: {through: [B, D]}}
agents: {a: {from: A, to: B, at: 5, speed: 10, MaxSpeed: 10, SteeringAngle: 1, destination: D}}
rules:
  nothing-else-steers-back:
    if: not current-intention(change-lane)
    then: remove-action-command(layer-P, change-orientation(_)) and remove-action-command(layer-R-rule-6, _)
  cross: {then: 'remove-action-command(layer-R-rule-6, _)'}
END
	cleared='[(of("arbitrated") | map(.for) | unique), ((-0.9 - of("state")[-1].y) * 10 | floor / 10)]'
	same "$(told "$cleared" w.yaml)" '[["layer-R-rule-5"],0.5]'
	same "$(told "$cleared" w.yaml --set a.MarkingThreshold=0.2)" '[["layer-R-rule-5"],0.2]'
	same "$(told "$cleared" w.yaml --set a.Layers=P,M)" '[[],0]'
	echo "  blind: {then: 'remove-sensory-record(layer-R, kerb(left))'}" >>w.yaml
	same "$(told "[of(\"plan\")[].says], $cleared" w.yaml)" '["route","manoeuvre-abandoned","off-route","route"]
[[],0]'
}

@test "a kerb holds one that swerves over every lane in one timeslice" {
	road 'a: {from: west, to: mid, at: 10, speed: 20, script: [{at: 0, steer: 45}]}'
	sed -i 's/mid, east\]/&, lanes: 2/; s/duration: 120/duration: 1/' w.yaml
	same "$(told 'of("state") | map(.y)' w.yaml)" '[-5.25,-0.9]'
}

@test "nobody leaves the map through an obstacle, and one that hits two things is the agent of both" {
	ends='map(select(.event | test("collision|arrived|left")) | [.event, .agent, .with // .at, .speed])'
	road 'a: {from: mid, to: east, at: 6, speed: 20, destination: east, script: []}'
	same "$(told "$ends" w.yaml)" '[["arrived","a","east",null]]'
	same "$(told "$ends" w.yaml --set 'world.obstacles={rock: {from: mid, to: east, at: -0.1, length: 0.5}}')" \
		'[["collision","a","rock",20]]'
	same "$(told "$ends" w.yaml --set 'world.walls={u: {from: [402, -9], to: [402, 9]}, v: {from: [403, -9], to: [403, 9]}}')" \
		'[["collision","a","u",20],["collision","a","v",20]]'
	sed -i 's/mid, east\]/&, one-way: true/' w.yaml
	same "$(told "$ends" w.yaml --set a.destination=none)" '[["left","a","east",null]]'
}

@test "agents wait for their place, and for an obstacle that blocks the only way to vanish" {
	road 'a: {from: west, to: mid, at: 240, count: 2, every: 0.5, destination: east}' \
		'obstacles: {box: {from: mid, to: east, at: 20, vanishes: 40}}'
	sed -i 's/, side: {[^}]*}//; s/, north: .*/}/' w.yaml
	same "$(told '[(of("state") | map(select(.agent == "a2"))[0].time > 1), (of("plan") | any(.says == "road-blocked")),
		of("collision")[], (of("arrived")[] | .agent, .time > 60)]' w.yaml)" '[true,true,"a1",true,"a2",true]'
}

@test "a control rule may choose three times, however much else it binds" {
	choosing() { acl-tour w.yaml --set "a.rules={r: {if: '$1', then: 'remove-sensory-record(_, entity(?a))'}}"; }
	three='entity(?a) and entity(?b) and current-intention(?i)'
	road 'a: {from: west, to: mid, at: 200, speed: 12, destination: east}'
	run -0 choosing "$three and entity(?a) and entity(_) and believes(?a, ?j) and light(?l, ?c) and current-desire(?d)"
	for fourth in 'entity(?c)' 'believes(_, ?j)' 'believes(?c, stand)' 'current-intention(?j)'; do
		run -2 choosing "$three and $fourth"
		contains "$output" 'at most 3 conditions that choose'
	done
}

@test "a censor can hide a light, a sign, and one who has the right of way" {
	hiding() { told "$2" w.yaml --set "a.rules={r: {then: 'remove-sensory-record(_, $1)'}}"; }
	car='a: {from: west, to: mid, at: 200, speed: 12, MaxSpeed: 12, destination: east}'
	road "$car, b: {from: south, to: mid, at: 198, speed: 12, script: []}"
	same "$(hiding 'kerb(_)' 'of("collision") | length') $(hiding 'entity(b)' 'of("collision") | length')" '0 1'
	road "$car" 'signs: [{at: mid, from: west, says: stop}]'
	slowest='of("state") | map(.speed) | min'
	same "$(hiding 'sign(give-way)' "$slowest") $(hiding 'sign(stop)' "$slowest")" '0 12'
	road "$car"
	red_for 50
	same "$(hiding 'light(mid, amber)' 'of("crossed")[].light') $(hiding 'light(mid, red)' 'of("crossed")[].light')" '"green" "red"'
}

@test "of two commands that are left, LayerPriority takes one" {
	road 'a: {from: west, to: mid, at: 10, speed: 5, destination: mid}' 'obstacles: {box: {from: west, to: mid, at: 88}}'
	chosen='[of("arbitrated")[0] | .for, .over] + [of("collision")[].with]'
	same "$(told "$chosen" w.yaml --set a.Schemas=none)" '["layer-M","layer-P"]'
	same "$(told "$chosen" w.yaml --set a.Schemas=none --set a.LayerPriority=P,M,R)" '["layer-P","layer-M","box"]'
}

@test "a template limits what is ascribed, and has its cost" {
	ascribed='[(of("ascription") | map(select(.agent == "agent1" and .of == "agent2").intention) | unique), of("statistics")[0].starved > 0]'
	acl-tour --source speed-bounds | sed 's/^  agent2:/&\n    template: t/' >w.yaml
	templated() { told "$ascribed" w.yaml --set "world.templates={t: {$1}}"; }
	same "$(templated 'cost: 5' | jq -c '[(.[0] | index("stop-at-junction") != null), .[1]]')" '[true,false]'
	same "$(templated 'intentions: [drive-along-path]')" '[["drive-along-path"],false]'
	same "$(templated 'cost: 200')" '[[],true]'
}

@test "a defeasible belief goes when it is seen to be wrong" {
	cat >w.yaml <<'END'
duration: 40
junctions:
  A: [0, 0]
  B: {at: [150, 0], light: {phases: [{for: 90}, {green: [A], for: 9}]}}
  C: {at: [350, 0], light: {phases: [{for: 90}, {green: [B], for: 9}]}}
  D: [500, 0]
paths: {main: {through: [A, B, C, D]}}
agents:
  a: {from: A, to: B, at: 10, speed: 10, MaxSpeed: 10, destination: D, Layers: [P, M], Goals: [avoid-collisions, reach-destination]}
  b: {from: A, to: B, at: 50, speed: 10, script: [], template: t}
END
	# b runs the first light at 10 s. Is it still expected to stop at the second?
	foreseen() {
		told 'of("conflict") | map(select(.agent == "b" and .seen_by == "a").time > 10) | unique' w.yaml --set "world.templates={t: {defeasible: $1}}"
	}
	same "$(foreseen true)" '[false]'
	same "$(foreseen false)" '[false,true]'
}

@test "a conflict is seen only within the horizon and the senses, and a surprise only at an update" {
	road 'a: {from: west, to: mid, at: 10, speed: 10, MaxSpeed: 10, Schemas: [], destination: east}' 'obstacles: {box: {from: west, to: mid, at: 212}}'
	seen() { told 'of("conflict")[0].time' w.yaml "$@"; }
	(($(jq -n "$(seen --set a.ConflictDetectionHorizon=4) - $(seen --set a.ConflictDetectionHorizon=7)") == 3))
	same "$(seen --set a.ConflictDetectionHorizon=7 --set a.SensingRange=32)" 17
	times='of("discrepancy") | map(select(.agent == "agent1" and .of == "agent2").time * 2 % 4) | unique'
	same "$(told "$times" speed-bounds)" '[0,1,2,3]'
	same "$(told "$times" speed-bounds --set agent1.ModellingPeriod=4)" '[0]'
}

@test "it watches its deadline only when nobody surprises it" {
	road 'a: {from: west, to: mid, at: 10, MaxSpeed: 10, destination: east, deadline: 60},
  b: {from: west, to: mid, at: 60, speed: 10, script: []}'
	late='of("conflict") | map(select(.goal == "reach-destination"))[0].time'
	same "$(told "$late | . > 0 and . < 5" w.yaml)" true
	# b gains speed until 5 s.
	same "$(told "$late" w.yaml --set 'b.script=[{at: 0, speed: 20, rate: 2}]')" 5.5
}

@test "in a crooked town, a fast car is not missed behind one that will be through in time" {
	cat >w.yaml <<'END'
duration: 400
seed: 279
junctions:
  j00: [1, 1]
  j01: [-16, 109]
  j02: {at: [14, 193], light: true}
  j03: [16, 304]
  j10: {at: [97, 18], light: true}
  j11: {at: [103, 109], light: true}
  j12: [108, 180]
  j13: [106, 321]
  j20: [196, -11]
  j21: [199, 96]
  j22: {at: [213, 183], light: true}
  j23: [183, 315]
paths:
  v0: {through: [j00, j01, j02, j03], lanes: 1, speed-limit: 8}
  v1: {through: [j10, j11, j12, j13], lanes: 2, speed-limit: 8}
  v2: {through: [j20, j21, j22, j23], lanes: 2, speed-limit: 20}
  h0: {through: [j00, j10, j20], lanes: 1, speed-limit: 8}
  h1: {through: [j01, j11, j21], lanes: 2, speed-limit: 14}
  h2: {through: [j02, j12, j22], lanes: 1, speed-limit: 20}
  h3: {through: [j03, j13, j23], lanes: 2, speed-limit: 20}
agents:
  car: {count: 24, roams: true}
  van: {count: 3, roams: true, Length: 5, Width: 2, MaxSpeed: 7}
END
	same "$(told 'map(.outcome) | unique' w.yaml --events statistics)" '["driving"]'
}

@test "a checker reads the events of a control rule with no option" {
	acl-tour overtaking >tour.jsonl
	acl-check-ltl -q -e 'eventually (suppressed and .command == "change-orientation")' tour.jsonl
}

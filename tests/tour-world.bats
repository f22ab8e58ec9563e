# Worlds as acl-tour reads them: their geometry, their faults, and settings.
# shellcheck disable=SC2016
load helper

ROAD='junctions: {A: [0, 0], B: [200, 0]}
paths: {road: {through: [A, B]}}'

# crossroads CENTRE [LINE]... - four arms of 100 m, as the file `w`.
crossroads() {
	printf '%s\n' "junctions: {X: $1, W: [-100, 0], E: [100, 0], S: [0, -100], N: [0, 100]}" \
		"paths: {we: {through: [W, X, E], lanes: ${LANES:-1}}, sn: {through: [S, X, N]}}" \
		'agents: {a: {}}' "${@:2}" >w
}

# road LINE... - a straight road of 200 m and these lines, as the file `w`.
road() {
	printf '%s\n' "$ROAD" "$@" >w
}

# shown PATTERN [SETTING]... - the lines of the dump of `w` that start so.
shown() {
	world-dump w "${@:2}" | grep -E "^$1"
}

# refused MESSAGE [SETTING]...
refused() {
	run -2 world-dump w "${@:2}"
	contains "${lines[0]}" "$1"
}

# The side road is 3.5 m to each side, and the kerb takes 4 more, so stop lines are 7.5 m out.
# The turns are quarter circles of radius 7.5 - 1.75 and 7.5 + 1.75, taken at sqrt(3 r).
@test "a crossroads has the lanes and turns that are worked out by hand" {
	crossroads '[0, 0]'
	same "$(shown '[a-z]+ W-X[-/].* length')" \
		"lane W-X/1 -100,-1.75 -7.5,-1.75 length 92.5 limit 14.0 next W-X-E/1 W-X-S/1 W-X-N/1
straight W-X-E/1 -7.5,-1.75 7.5,-1.75 length 15.0 limit 14.0 next X-E/1
right W-X-S/1 -7.5,-1.75 -1.75,-7.5 length 9.0 limit 4.1 next X-S/1
left W-X-N/1 -7.5,-1.75 1.75,7.5 length 14.5 limit 5.2 next X-N/1"
	same "$(shown back | cut -d' ' -f2-6 | head -1)" "X-W-X/1 -100,1.75 -100,-1.75 length 5.5"
}

@test "straight crossings contend within 2.6 m of where they meet, but not with the oncoming" {
	crossroads '[0, 0]'
	# They meet at x = 1.75, which is 9.25 m in. A crossing is tried every quarter metre.
	shown 'foe W-X-E/1 yields S-X-N/1' | awk '{ near = ($5 - 6.65)^2 + ($6 - 11.85)^2 < 0.04 } END { exit !near }'
	run -1 shown 'foe W-X-E/1 [a-z]+ E-X-W/1'
	same "$(shown 'foe W-X-E/1 parts' | cut -d' ' -f4,5)" "W-X-S/1 0.00
W-X-N/1 0.00"
	same "$(shown 'foe W-X-E/1 yields S-X-E/1' | cut -d' ' -f6)" 15.00
}

@test "one gives way by a sign, then to the oncoming when turning left, then to the right" {
	crossroads '[0, 0]'
	shown 'foe W-X-N/1 yields E-X-W/1'
	shown 'foe W-X-N/1 yields E-X-N/1'
	shown 'foe W-X-E/1 precedes N-X-S/1'
	crossroads '[0, 0]' 'signs: [{at: X, from: S, says: stop}, {at: X, from: E, says: 8}]'
	shown 'foe W-X-E/1 precedes S-X-N/1'
	shown 'foe N-X-E/1 precedes S-X-N/1'
	shown 'lane E-X/1 .* limit 8.0'
	shown 'lane X-E/1 .* limit 14.0'
}

@test "of two that contend, just one has priority, at every junction of a grid" {
	printf '%s\n' 'grid: {size: [4, 3], lanes: 2}' 'agents: {a: {}}' >w
	same "$(shown 'foe .* yields' | awk '{ print $2, $4 }' | sort)" \
		"$(shown 'foe .* precedes' | awk '{ print $4, $2 }' | sort)"
	# 3 x 3 + 4 x 2 stretches, each with four lanes, all of which lead on.
	same "$(shown 'lane .* next .' | wc -l)" 68
	# Junctions of one shape share their sums, wherever they are.
	same "$(shown 'foe A1-B1-C1/1' | cut -d' ' -f3,5,6)" "$(shown 'foe B1-C1-D1/1' | cut -d' ' -f3,5,6)"
}

@test "turns leave from the outer lanes, and the stem of a T shares its lanes out" {
	LANES=2 crossroads '[0, 0]'
	same "$(shown 'lane W-X/' | sed 's/.* next //')" "W-X-E/1 W-X-S/1
W-X-E/2 W-X-N/2"
	shown 'left S-X-W/1 .* next X-W/2'
	run -1 shown 'foe W-X-E/1 [a-z]+ W-X-E/2'
	printf '%s\n' 'grid: {size: 3, lanes: 3}' 'agents: {a: {}}' >w
	same "$(shown 'lane B1-B0/' | sed 's/.* next //')" "B1-B0-A0/1
B1-B0-A0/2 B1-B0-C0/2
B1-B0-C0/3"
}

@test "a one-way path lies about its line, and goes on through a plain junction with little gap" {
	printf '%s\n' 'junctions: {A: [0, 0], B: [0, 50], C: [0, 100]}' 'agents: {a: {}}' \
		'paths: {p: {through: [A, B, C], lanes: 2, one-way: true, speed-limit: 9}}' >w
	same "$(shown 'lane .*/1 [-0-9]')" "lane A-B/1 1.75,0 1.75,49 length 49.0 limit 9.0 next A-B-C/1
lane B-C/1 1.75,51 1.75,100 length 49.0 limit 9.0 next"
}

@test "lights pair opposite arms, or follow the phases that are given" {
	crossroads '{at: [0, 0], light: true}'
	same "$(shown light)" "light X 25:ggrr 4:aarr 1:rrrr 25:rrgg 4:rraa 1:rrrr starts 0"
	crossroads '{at: [0, 0], light: {green: 10, amber: 0, clear: 2, offset: 3}}'
	same "$(shown light)" "light X 10:ggrr 2:rrrr 10:rrgg 2:rrrr starts 2"
	crossroads '{at: [0, 0], light: {phases: [{green: [W, N], amber: S, for: 20}, {for: 100}]}}'
	same "$(shown light)" "light X 20:grag 100:rrrr starts 0"
	road 'agents: {a: {}}'
	same "$(shown light 'world.junctions={A: [0, 0], B: {at: [200, 0], light: true}}')" "light B 25:g 4:a 1:r 30:r starts 0"
	printf '%s\n' 'grid: {size: [4, 3], light: true}' 'agents: {a: {}}' >w
	same "$(shown light | cut -d' ' -f2 | xargs)" "B0 C0 A1 B1 C1 D1 B2 C2"
}

@test "a wall blocks the lanes that it cuts, and not one that it runs beside" {
	road 'agents: {a: {}}' 'obstacles: {box: {from: B, to: A, at: -10, length: 3}}' \
		'walls: {across: {from: [50, -9], to: [50, 9]}, slant: {from: [96, -4], to: [100, 0]},' \
		'  kerb: {from: [0, 3.5], to: [200, 3.5]}}'
	same "$(shown obstacle)" "obstacle box B-A/1 187 190
obstacle across A-B/1 49.9 50.1
obstacle across B-A/1 149.9 150.1
obstacle slant A-B/1 96.9 99.6"
}

@test "a setting for a member outranks its group's, then all's, the file's and the defaults" {
	road 'defaults: {MaxSpeed: 11}' 'templates: {lorry: {MaxSpeed: 7}}' \
		'agents: {car: {count: 2, every: 3, departs: 1, from: A, to: B}, van: {template: lorry, MaxSpeed: 12}}'
	same "$(shown agent)" "agent car1 A-B/1 at 4.5 departs 1 MaxSpeed 11 Layers 7 SteeringAngle 0.175 template car 11
agent car2 A-B/1 at 4.5 departs 4 MaxSpeed 11 Layers 7 SteeringAngle 0.175 template car 11
agent van - at 0 departs 0 MaxSpeed 12 Layers 7 SteeringAngle 0.175 template lorry 7"
	same "$(shown agent car2.MaxSpeed=1 car.MaxSpeed=2 all.MaxSpeed=3 car.count=3 car3.departs=20 \
		car1.Layers=R,M car2.Layers=none 'van.Layers=[P]' | cut -d' ' -f2,7,9,11)" "car1 1 2 5
car2 4 1 0
car3 20 2 7
van 0 3 2"
}

@test "a bad setting is quoted, with its near match" {
	road 'agents: {agent1: {}, car: {count: 2}}' 'walls: {w: {from: [0, 9], to: [9, 9]}}'
	run -2 world-dump w agent1.ConflictResolutonDepth=2
	same "$output" 'world-dump: --set: `ConflictResolutonDepth` is no key here: did you mean `ConflictResolutionDepth`?
    agent1.ConflictResolutonDepth=2
           ^'
	refused 'there is no agent `agnet1`: did you mean `agent1`?' agnet1.Pace=1
	refused '`w` is not an agent' w.Pace=1
	refused 'did you mean `duration`?' world.durration=1
	refused '`timeslice` takes a number from 0.01 to 5' world.timeslice=0
	refused 'this world has no grid' grid.size=3,3
	refused 'a setting is like' Pace=1
	refused '`count` is for a whole group' car1.count=3
	refused '`X` is no choice here: there are R, P, M' all.Layers=R,X
	refused '`R` is given twice' all.Layers=R,R
	refused 'puts all of R, P and M in order' all.LayerPriority=R,M
	refused 'takes a whole number' all.FocusSize=1.5
	refused '`Deceleration` (9) is above `MaxDeceleration` (7)' all.Deceleration=9
	for value in nan inf -1 1e999 '' '[1]' 1,2; do
		refused '`MaxSpeed` takes a number' "all.MaxSpeed=$value"
	done
}

@test "a bad agent is refused at its line and column" {
	while IFS='|' read -r agents message; do
		road "agents: $agents" 'obstacles: {box: {from: A, to: B, at: 100}}'
		refused "w:3:$message"
	done <<'END'
{}|9: a world needs an agent
{all: {}}|10: `all` cannot name an agent
{box: {}}|10: the name `box` is taken, on line 4
{c1: {}, c: {count: 1}}|18: the name `c1` is taken
{a: {from: A}}|10: this needs `to`
{a: {from: A, to: b}}|27: there is no junction `b`
{a: {from: A, to: B, lane: 2}}|36: `lane` takes a whole number from 1 to 1
{a: {from: A, to: B, at: 201}}|34: `at` takes a number from -200 to 200
{a: {from: A, to: B, at: 102}}|10: `a` starts on top of `box`
{a: {from: A, to: B, at: 9}, b: {from: A, to: B, at: 13}}|38: `b` starts on top of `a`
{a: {from: A, to: B, count: 2}}|10: `a2` starts on top of `a1`
{a: {count: 100001}}|21: `count` takes a whole number from 0 to 100000
{a: {every: 2}}|14: `every` needs a `count`
{a: {deadline: 2}}|14: `deadline` needs a `destination`
{a: {template: bus}}|24: there is no template `bus`
{a: {driver: stdn}}|22: `stdn` is no choice here: did you mean `stdin`?
{a: {script: [{at: 2}, {at: 1}]}}|37: a script is in order of time
{a: {script: [{at: 2, rate: 1}]}}|37: `rate` needs a `speed`
{a: {destination: {by: 5}}}|14: this needs `to`
{a: {Goals: [win]}}|22: `win` is no choice here
{a: {count: 100000}, b: {}}|30: a world may have at most 100000 agents
END
}

@test "bad roads are refused" {
	while IFS='|' read -r junctions paths message; do
		printf '%s\n' "junctions: {A: [0, 0], B: [100, 0]$junctions}" "paths: {$paths}" 'agents: {a: {}}' >w
		refused "$message"
	done <<'END'
||w:1:1: a world needs `paths` or a `grid`
, C: [5, 50]|p: {through: [A, B]}|w:1:37: no path goes through `C`
, C: [1]|p: {through: [A, B]}|w:1:40: expected a place
|p: {through: [A]}|w:2:22: expected a list of two or more
|p: {through: [A, A]}|w:2:26: `A` and `A` are at the same place
|p: {through: [A, B, A]}|w:2:29: `p` already joins `B` and `A`
, C: [100, 12]|p: {through: [A, B, C]}|w:2:29: from `B` to `C` is 12.0 m, but with its junctions it needs 12.5 m
, C: [0, 30]|p: {through: [A, B, C]}|less than 20 degrees apart
, C: [50, -50], D: [50, 50]|p: {through: [A, B]}, q: {through: [C, D]}|w:2:48: the way from `C` to `D` runs into that from `A` to `B`
, C: [0, 6], D: [100, 6]|p: {through: [A, B]}, q: {through: [C, D]}|runs into
, C: {at: [200, 0], light: {phases: [{green: A, for: 1}]}}|p: {through: [A, B, C]}|no lane goes from `A` to `C`
, C: {at: [200, 0], light: {green: 0}}|p: {through: [A, B, C]}|`green` takes a number from 0.1
, C: {at: [200, 0], light: {phases: []}}|p: {through: [A, B, C]}|expected a list of 1 to 64 phases
, C: {at: [200, 0], light: {phases: [{green: B, amber: B, for: 1}]}}|p: {through: [A, B, C]}|cannot be both green and amber
, anywhere: [200, 0]|p: {through: [A, B]}|`anywhere` cannot name a junction
END
}

@test "bad walls, signs and grids are refused" {
	road 'agents: {a: {}}'
	refused 'this wall ends where it starts' 'world.walls={w: {from: [5, 5], to: [5, 5]}}'
	refused 'this needs `to`' 'world.walls={w: {from: [5, 5]}}'
	refused 'this needs `says`' 'world.signs=[{at: B, from: A}]'
	refused 'already has a sign' 'world.signs=[{at: B, from: A, says: stop}, {at: B, from: A, says: give-way}]'
	refused 'expected [columns, rows]' 'world.grid={size: [2, 2, 2]}'
}

@test "each destination must be within reach of the one before, with changes of lane" {
	printf '%s\n' 'junctions: {A: [0, 0], B: [100, 0], C: [200, 0], D: [100, 100]}' \
		'paths: {p: {through: [A, B, C], one-way: true, lanes: 2}, q: {through: [B, D], one-way: true}}' \
		'agents: {a: {from: A, to: B, lane: 1, destination: [B, {to: D, by: 60}]}}' >w
	shown agent
	refused 'no way leads this agent to `C`' a.destination=D,C
	shown agent a.destination=anywhere,C
	refused 'no way leads this agent to `A`' a.destination=A
	refused 'the path is one-way' a.from=C
}

@test "the manual gives each parameter the range that is enforced" {
	road 'agents: {a: {}}'
	rows=$(awk '/^\.It Ic [A-Z].* Ta [0-9.]+ Ta [0-9.]+ to / { print $3, $7, $9 }' "$ROOT/man/acltools-world.5")
	same "$(wc -l <<<"$rows")" "$(grep -c '^	{ "' "$ROOT/lib/tour/load_parameters.c")"
	while read -r name least most; do
		run -2 world-dump w "a.$name=-1"
		[[ ${lines[0]} == *" from $least to $most" ]] || same "${lines[0]}" "$name $least $most"
	done <<<"$rows"
}

# star SEED - two to six arms at odd angles and of odd widths, as the file `w`.
star() {
	awk -v seed="$1" 'BEGIN {
		srand(seed)
		arms = 2 + int(rand() * 5)
		for (i = 0; i < arms; i++) {
			angle = (i + rand() * 0.6) * 6.2832 / arms
			junctions = junctions sprintf(", J%d: [%.2f, %.2f]", i, 200 * cos(angle), 200 * sin(angle))
			paths = paths sprintf("\n  p%d: {through: [X, J%d], lanes: %d}", i, i, 1 + int(rand() * 3))
		}
		print "junctions: {X: [0, 0]" junctions "}\npaths:" paths "\nagents: {a: {count: 12, roams: true}}"
	}' >w
}

# A Bezier curve bulges a little past the half circle, whose share would be 1.57.
@test "at any junction each lane leads on, by a curve of about a half circle at most" {
	for seed in {1..40}; do
		star "$seed"
		world-dump w >dump
		same "$(awk -F '[ ,]' -v seed="$seed" '
			/nan|inf/ || (/ length / && NF < 12) { print seed, $0 }
			/^(straight|left|right|back)/ {
				chord = sqrt(($5 - $3)^2 + ($6 - $4)^2)
				if ($8 < chord - 0.07 || $8 > chord * 1.6 || $10 < 4) print seed, $0
			}' dump)" ""
	done
}

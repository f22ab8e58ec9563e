# acl-tour --observe, on a corner made by hand and on towns that SUMO makes.
load helper

CORNER=$ROOT/man/examples/corner.net.xml

# town NAME STEP NETGENERATE-OPTION... makes NAME.net.xml, NAME.fcd.xml and NAME.signals.xml.
town() {
	local name=$1 step=$2 quiet=(--xml-validation never --no-warnings)
	netgenerate "${quiet[@]}" --seed 1 "${@:3}" -o "$name.net.xml" >/dev/null
	awk -F '"' '
		/<edge / && !/function=/ { edges[count++] = $2 }
		function pick() { seed = (seed * 75 + 74) % 65537; return edges[seed % count] }
		END {
			print "<routes>"
			for (i = 0; i < 80; i++)
				printf "<trip id=\"%d\" depart=\"%d\" from=\"%s\" to=\"%s\"/>\n", i, 2 * i, pick(), pick()
			print "</routes>"
		}' "$name.net.xml" >"$name.trips.xml"
	awk -F '"' -v to="$name.signals.xml" '
		BEGIN { print "<additional>" }
		/<tlLogic / { printf "<timedEvent type=\"SaveTLSSwitchStates\" source=\"%s\" dest=\"%s\"/>\n", $2, to }
		END { print "</additional>" }' "$name.net.xml" >"$name.add.xml"
	[[ -f $name.signals.xml ]] || echo '<tlsStates/>' >"$name.signals.xml"
	sumo "${quiet[@]}" --xml-validation.net never --xml-validation.routes never --no-step-log \
		--ignore-route-errors -n "$name.net.xml" -r "$name.trips.xml" -a "$name.add.xml" \
		--step-length "$step" -e 200 --fcd-output "$name.fcd.xml" >/dev/null
}

setup_file() {
	command -v sumo >/dev/null || return 0
	cd "$BATS_FILE_TMPDIR" || return
	town web 0.5 --spider --spider.arm-number 5 --spider.circle-number 2 -L 2 -j traffic_light \
		--tls.default-type actuated
	acl-tour --observe --map web.net.xml --signals web.signals.xml web.fcd.xml >web.jsonl
}

need_town() {
	command -v sumo >/dev/null || skip "no sumo: run scripts/packages test"
	cp "$BATS_FILE_TMPDIR"/web.* .
}

in_web() {
	acl-tour --observe --map web.net.xml "$@"
}

at_corner() {
	acl-tour --observe --map "$CORNER" "$@"
}

# halves NAME: at 3 and 5 s the error is at most half that of constant velocity.
halves() {
	acl-tour --observe --map "$1.net.xml" --signals "$1.signals.xml" "$1.fcd.xml" 2>notes |
		awk -f "$ROOT/tests/oracles/prediction-error.awk" "$1.fcd.xml" - | tee errors
	same "$(awk '$1 > 1 && $2 > 1000 && $3 <= $4 / 2' errors | wc -l)" 2
	same "$(<notes)" ''
}

# rows ROW... is a trajectory in CSV.
rows() {
	printf '%s\n' time,id,x,y,angle,speed "$@"
}

# foresees CONDITION: the last prediction on stdin, which is for 5 s, meets it.
foresees() {
	tail -n 1 | tee /dev/stderr | jq -e ".event == \"prediction\" and .horizon == 5 and $1"
}

refuses() {
	run -2 --separate-stderr at_corner "${@:3}" <<<"$1"
	# shellcheck disable=SC2154 # run sets it
	contains "$stderr" "$2"
}

@test "each row gets three predictions, and the agent is a string" {
	run -0 at_corner < <(rows 0,7,10,0,90,10 0.5,7,15,0,90,10)
	same "$(jq -c 'select(.event == "prediction") | [.time, .agent, .horizon]' <<<"$output" | xargs)" \
		'[0,7,1] [0,7,3] [0,7,5] [0.5,7,1] [0.5,7,3] [0.5,7,5]'
	same "$(jq -c '.agent | type' <<<"$output" | sort -u)" '"string"'
	foresees '.x == 65 and .y == 0' <<<"$output"
}

@test "the map's programme stops a vehicle on red, and lets it round the bend on green" {
	rows 10,a,70,0,90,10 | at_corner >red
	foresees '.x > 97 and .x <= 100 and .y == 0' <red
	jq -se 'any(.event == "conflict" and .resolution == "stop-at-light")' red
	rows 40,a,80,0,90,10 | at_corner | foresees '.x == 106 and .y > 8'
	rows 27,a,99,0,90,0 | at_corner | foresees '.x > 100'
}

@test "a signal that is seen overrules the programme, and its own timing is learnt" {
	printf '%s\n' time,id,state 0,mid,G 10,mid,r 20,mid,G 30,mid,r >signals.csv
	rows 2,a,80,0,90,10 | at_corner --signals signals.csv | foresees '.y > 8'
	rows 32,a,99,0,90,0 | at_corner --signals signals.csv | foresees '.x == 99'
	rows 38,a,99,0,90,0 | at_corner --signals signals.csv | foresees '.x > 100'
}

@test "a state that the map's programme lacks is learnt too" {
	sed 's/state="G"/state="y"/' "$CORNER" >never-green.xml
	printf '%s\n' time,id,state 0,mid,G 10,mid,r 20,mid,G 30,mid,r >signals.csv
	for row in '22,a,80,0,90,10:.y > 8' '32,a,99,0,90,0:.x == 99' '38,a,99,0,90,0:.x > 100'; do
		rows "${row%:*}" | acl-tour --observe --map never-green.xml --signals signals.csv | foresees "${row#*:}"
	done
}

@test "one who stands for no reason is seen to, at any sampling period, and holds up another" {
	for period in 0.1 0.5 2; do
		{
			rows
			seq -f '%g,parked,60,0,90,0' 0 "$period" 6
			echo 6,b,30,0,90,10
		} | at_corner --set observer.ModelSpeedBounds=0.5 >out
		jq -se 'any(.event == "conflict" and .agent == "b" and .with == "parked")' out
		jq -se 'any(.event == "ascription" and .intention == "stand")' out
		foresees '.agent == "b" and .x > 45 and .x < 56' <out
	done
}

@test "a vehicle that vanishes is in nobody's way" {
	rows 0,a,60,0,90,0 1,a,60,0,90,0 2,a,60,0,90,0 3,b,10,0,90,10 4,b,20,0,90,10 |
		at_corner | foresees '.x == 70'
}

@test "off the map, a vehicle keeps its velocity, stated or not" {
	rows 0,a,500,500,180,4 | at_corner 2>note | foresees '.x == 500 and .y == 480'
	contains "$(<note)" '-:2: off the map'
	printf '%s\n' t,id,x,y 0,a,500,500 2,a,506,508 | at_corner | foresees '.x == 521 and .y == 528'
}

@test "times may be dates or milliseconds, and fields have their usual names" {
	printf '%s\n' 'Timestamp;Track ID;X;Y' '2024-05-01 10:00:00;a;10;0' '2024-05-01 10:00:01;a;20;0' |
		at_corner | foresees '.time == "2024-05-01T10:00:01Z" and .x > 65 and .x < 72'
	printf '{"TS":%s,"ID":1,"pos_x":%s,"pos_y":900}\n' 1714557600000 0 1714557600500 5 |
		at_corner | foresees '.x == 55'
}

@test "the first speed that is derived is no surprise" {
	same "$(printf '%s\n' t,id,x,y 0,a,10,0 1,a,20,0 2,a,30,0 | at_corner --events discrepancy)" ''
}

@test "settings reach the modelling layer" {
	rows 0,a,10,0,90,10 1,a,18,0,90,8 >slowing.csv
	same "$(at_corner --events discrepancy slowing.csv | jq .observed)" 8
	same "$(at_corner --events discrepancy --set observer.ModelSpeedBounds=3 slowing.csv)" ''
	rows 10,a,70,0,90,10 >near.csv
	same "$(at_corner --events conflict --set observer.ConflictDetectionHorizon=1 near.csv)" ''
	rows 10,a,70,0,90,10 | at_corner --set observer.ConflictResolutionDepth=1 | foresees '.x > 100'
	refuses '' MaxSpeed --set observer.MaxSpeed=3
	refuses '' 'observer.ModelSpeedBounds=1' --set agent1.ModelSpeedBounds=3
}

@test "a bad trajectory is refused at its line" {
	refuses "$(rows 0,a,1,0,90,1 1,a,,0,90,1)" '-:3: this row has no x'
	refuses "$(rows 0,a,1,east,90,1)" "-:2: y is 'east', which is not a number"
	refuses "$(rows 0,a,1e30,0,90,1)" 'too large'
	refuses "$(rows 0,a,1,0,90,-1)" '-:2: speed is -1'
	refuses "$(rows ,a,1,0,90,1)" '-:2: this row has no time'
	refuses "$(rows 1,a,1,0,90,1 0,b,1,0,90,1)" '-:3: time runs backwards here: use --sort'
	refuses "$(rows 1,a,1,0,90,1 1,a,2,0,90,1)" "-:3: vehicle 'a' has a row for this time already"
	refuses $'time,id,lon,lat\n0,a,13.4,52.5' '-:2: these are longitudes'
	refuses "$(rows 0,a,13.4,52.5,90,9 1,a,13.4001,52.5,90,9)" '-:3: these are longitudes'
	refuses "$(rows 0,{a,b,c},900,900,90,1)" '-:2: this row is on no lane'
	refuses "$(rows)" 'no vehicle'
	refuses '<fcd-export><vehicle id="a"/></fcd-export>' 'expected a <timestep>'
}

@test "bad signals are refused at their line" {
	for row in "0,other,G:no light 'other'" "0,mid,Q:'Q' is not a state" '0,mid,:needs a time'; do
		printf '%s\n' time,id,state "${row%:*}" >signals.csv
		refuses "$(rows 1,a,1,0,90,1)" "${row#*:}" --signals signals.csv
		contains "$stderr" signals.csv:2:
	done
}

@test "a bad map is refused at its line" {
	while IFS='|' read -r change cause; do
		sed "$change" "$CORNER" >bad.xml
		run -2 acl-tour --observe --map bad.xml </dev/null
		contains "$output" "bad.xml:$cause"
	done <<-'END'
		s/0,0 100,0/0,0 east/|7: 'east' in this shape
		s/speed="5"//|4: this <lane> has no speed
		s/to="north"/to="south"/|20: no <edge> before this is called 'south'
		s/toLane="0"/toLane="1"/|20: edge 'north' has no lane 1
		s/linkIndex="0"/linkIndex="1"/|20: light 'mid' has no link 1
		s/state="G"/state="GG"/|14: this state has 2 signals
		s/to="end"/to="far"/|9: no <junction> is called 'far'
		s/net>/routes>/|2: a map is a SUMO network
		s/tl="mid"/tl="mdi"/|20: no <tlLogic> before this is called 'mdi'
		s/speed="5"/speed="fast"/|4: 'fast' is not a number that speed can be
		s/id="north_0"/id="west_0"/|10: there is already a <lane> 'west_0'
		s/0,0 100,0/0,0/|7: this shape has fewer than two points
		s/state="G"/state="Q"/|14: 'Q' is not a signal state
		/<phase/d|13: this <tlLogic> has no <phase>
		s/<lane /&allow="pedestrian" /| this network has no lane for vehicles
		s/0,0 100,0/0,0 2e5,0/|7: this <lane> goes straight for more than
		s/100" shape="0,0 100,0/9e7" shape="0,0 0,0/|7: this <lane> goes straight for more than
		s/ via="[^"]*"//; s/106,8 106,108/9e7,0 9e7,9/|20: this <connection> goes straight for more than
		20{p; s/from="west"/from=":mid_0"/}|20: this connection goes by more than 8 internal lanes
		20{s/.*/&&&&&&&&&&&/; s/.*/&&&&&&&&&&/; s/.*/&&&&&&&&&&/}|20: junction 'mid' may have at most 1024
	END
	head -n 8 "$CORNER" >cut.xml
	run -2 acl-tour --observe --map cut.xml </dev/null
	run -2 acl-tour --observe </dev/null
	contains "$output" 'needs --map'
}

@test "a lane that is drawn far longer than it is does not stretch what lies beyond it" {
	for length in 0.1 1e-320; do
		sed "s/100\" shape=\"106,8/$length\" shape=\"106,8/" "$CORNER" >short.xml
		rows 0,a,106,100,0,10 | acl-tour --observe --map short.xml | foresees '.x == 106 and .y > 155 and .y <= 158'
	done
}

@test "a level crossing is no light, and a stop sign on the map is stopped at" {
	sed '/<tlLogic/,/<\/tlLogic/d; s/<junction id="mid"/& type="rail_crossing"/' "$CORNER" >rail.xml
	rows 10,a,80,0,90,10 | acl-tour --observe --map rail.xml | foresees '.y > 8'
	sed 's/tl="mid" linkIndex="0"/state="s"/' "$CORNER" >stop.xml
	rows 40,a,70,0,90,10 | acl-tour --observe --map stop.xml | foresees '.x > 97 and .x <= 100'
}

@test "other tools read SUMO's files" {
	run -0 acl-cat --to json <<<'<fcd-export><timestep time="0.50"><vehicle id="1.10" x="2.50" leaderID=""/>
		<person id="3" x="-1"/></timestep></fcd-export>'
	same "$(jq -c . <<<"$output")" '{"time":0.5,"event":"vehicle","id":"1.10","x":2.5}
{"time":0.5,"event":"person","id":3,"x":-1}'
	run -1 acl-check-ltl -e 'always (tlsState -> .state != "r")' \
		<<<'<tlsStates><tlsState time="0.00" id="A" state="r" name="all red"/></tlsStates>'
}

@test "the error is at most half that of constant velocity, in towns of every kind" {
	need_town
	halves web
	town random 1 --rand --rand.iterations 30 --tls.guess
	halves random
	town left 1 --grid --grid.number 3 -L 2 --lefthand --sidewalks.guess --crossings.guess --tls.guess
	halves left
	town leaps 1 --grid --grid.number 3 --grid.length 200 --no-internal-links -j traffic_light
	halves leaps
}

@test "cutting the input or the signals at a time changes nothing before it" {
	need_town
	for time in 47 131; do
		jq -c "select(.time < $time)" web.jsonl >expected
		{ sed "/<timestep time=\"$time.00\"/,\$d" web.fcd.xml && echo '</fcd-export>'; } >cut.xml
		in_web --signals web.signals.xml cut.xml | jq -c . | cmp - expected
		awk -F '"' -v time=$time '!/<tlsState / || $2 < time' web.signals.xml >cut.xml
		in_web --signals cut.xml web.fcd.xml >all
		jq -c "select(.time < $time)" all | cmp - expected
		run -1 cmp -s all web.jsonl
	done
}

@test "no attribute counts but x, y, angle and speed" {
	need_town
	sed -E 's/ (type|pos|lane|slope)="[^"]*"//g' web.fcd.xml |
		in_web --signals web.signals.xml | cmp - web.jsonl
	sed -E 's/ (type|pos|lane)="[^"]*"/ \1="9"/g; s/ slope=/ signals="8" acceleration="-4" leaderID="1"&/' \
		web.fcd.xml | in_web --signals web.signals.xml | cmp - web.jsonl
}

@test "CSV, JSON, xml2csv's names and gzip give what the XML does" {
	need_town
	for format in csv json; do
		acl-cat --to $format web.signals.xml >signals
		acl-cat --to $format web.fcd.xml | in_web --signals signals | cmp - web.jsonl
	done
	awk -F '"' -v OFS=';' '
		BEGIN { print "timestep_time;vehicle_angle;vehicle_id;vehicle_speed;vehicle_x;vehicle_y\n0.00;;;;;" }
		/<timestep / { time = $2 }
		/<vehicle / { print time, $8, $2, $12, $4, $6 }' web.fcd.xml |
		in_web --signals web.signals.xml | cmp - web.jsonl
	gzip web.*.xml
	acl-tour --observe --map web.net.xml.gz --signals web.signals.xml.gz web.fcd.xml.gz | cmp - web.jsonl
}

@test "with half the rows gone, and only x and y, it still beats constant velocity with them all" {
	need_town
	awk -F '"' -v OFS=, 'BEGIN { print "time,id,x,y" } /<timestep / { time = $2 }
		/<vehicle / && (seed = (seed * 75 + 74) % 65537) > 32768 { print time, $2, $4, $6 }' web.fcd.xml |
		in_web --signals web.signals.xml |
		awk -f "$ROOT/tests/oracles/prediction-error.awk" web.fcd.xml - | tee errors
	same "$(awk '$1 > 1 && $3 <= $4 * 0.6' errors | wc -l)" 2
}

@test "a film is drawn, and changes no event" {
	need_town
	in_web --signals web.signals.xml --svg web.svg web.fcd.xml | cmp - web.jsonl
	contains "$(<web.svg)" '<animate'
}

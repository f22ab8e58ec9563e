# acl-cat --to svg and --to mermaid.
load helper

# The texts of a class in the SVG or HTML on stdin, a line each.
texts() {
	grep -oP "class='$1'[^>]*>\K[^<]*"
}

@test "the picture in the README is current" {
	grep -qF '(man/orders.svg)' "$ROOT/README.md"
	acl-cat --to svg --mark 6 "$ROOT/man/examples/orders.acl" | diff - "$ROOT/man/orders.svg"
}

@test "interleaved conversations are drawn apart, and only the marked line is the fault" {
	acl-cat --to svg --mark 6 "$ROOT/man/examples/orders.acl" >out.svg
	same "$(texts '(heading|mid name|name)' <out.svg | paste -sd,)" \
		"conversation c1,ann,shop,request,inform,conversation c2,bo,shop,request,propose"
	same "$(grep "<g class='fault'" out.svg | texts name)" propose
}

@test "an arrow runs from the sender's lane to each receiver's" {
	echo '{"from":"a","to":["b","c"],"event":"x"} {"from":"c","to":"a","event":"y"}' |
		acl-cat --to svg >out.svg
	read -r a b c < <(grep -oP "class='life' d='M\K\d+" out.svg | paste -sd' ')
	same "$(grep -oP "<path d='M\K\d+ \d+H\d+" out.svg | sed 's/ [0-9]*H/>/' | paste -sd' ')" \
		"$a>$b $a>$c $c>$a"
}

@test "events without parties make a timeline for each case, chosen by --where" {
	acl-cat --to svg --case order --where '.order == 17' "$ROOT/man/examples/orders.csv" >out.svg
	same "$(texts '(heading|end|name)' <out.svg | paste -sd,)" \
		"case 17,line,2,+0s,place,4,+6h 30m,ship"
	run -1 grep "class='party'" out.svg
	run -0 acl-cat --to mermaid --case order "$ROOT/man/examples/orders.csv"
	same "${lines[0]}" "flowchart LR"
	contains "$output" 'subgraph c1["case 18"]'
	contains "$output" 'c0e0 --> c0e1["(4) ship<br>clerk=bob<br>2024-03-01T15#58;30#58;00Z"]'
}

@test "a guide's message is named by its intent and its act" {
	same "$(acl-cat --to svg "$ROOT/man/examples/talk.csv" | texts name | paste -sd,)" \
		"Ask Result,Ask Input,Tell Refuse,Tell Result"
}

@test "what there is no room for is counted" {
	{ echo case,event; seq 250 | sed 's/.*/0,a/'; seq 29 | sed 's/$/,b/'; } >log.csv
	run -0 --separate-stderr acl-cat --to svg log.csv
	same "$(texts heading <<<"$output" | wc -l)" 20
	same "$(texts note <<<"$output")" "50 events left out
60 of 279 events left out: choose with --where"
	contains "${stderr-}" "60 of 279 events left out"
	contains "$(acl-cat --to svg </dev/null 2>&1)" "no events to draw"
}

@test "a crowd shares the last lane" {
	jq -nc '{from: "a", to: [range(100) | "p\(.)"], event: "x"}' | acl-cat --to svg >out.svg
	same "$(texts 'mid name' <out.svg | paste -sd' ')" "a p0 p1 p2 p3 p4 p5 p6 p7 (all others)"
}

@test "Mermaid's text stays within the 50,000 characters that it takes" {
	jq -nc 'range(999) | {cid: (. % 3), from: "a", to: ["b", "c"], event: ("#" * 99)}' >log.json
	acl-cat --to mermaid log.json >out.mmd
	(($(wc -c <out.mmd) <= 50000))
	contains "$(tail -1 out.mmd)" "$((999 - $(grep -c 'p0->>p1' out.mmd))) of 999 events left out"
}

@test "markup and controls stay text" {
	jq -nc '"<b>&\"x\";%%\n\u001b\u202e" as $t | {cid: $t, from: $t, to: "b", event: $t, content: $t}' >log.json
	acl-cat --to svg log.json >out.svg
	same "$(grep -oF '&lt;b&gt;&amp;"x";%%\n\x1b\u202e' out.svg | wc -l)" 4
	run -1 grep -P '<b>|\x1b' out.svg
	same "$(acl-cat --to mermaid log.json |
		sed 's/#60;b#62;#38;#34;x#34;#59;#37;#37;#92;n#92;x1b#92;u202e/T/g')" "sequenceDiagram
  participant p0 as T
  participant p1 as b
  Note over p0,p1: conversation T
  p0->>p1: (1) T<br>T"
}

@test "long text is cut between characters, and wide letters sooner" {
	jq -nc '{event: ("w" * 100000)}, {event: ("語" * 100000)}' | acl-cat --to svg >out.svg
	iconv -f UTF-8 -t UTF-8 out.svg >/dev/null
	narrow=$(texts name <out.svg | grep -o w | wc -l)
	wide=$(texts name <out.svg | grep -o 語 | wc -l)
	((narrow > 60 && narrow < 100 && wide == narrow / 2))
	(($(wc -c <out.svg) < 5000))
}

@test "a party breaks before its host, and an event that lacks a party is a note" {
	cat >in.jsonl <<-'EOF'
		{"from":"seller@warehouse-seventeen.example:1099/JADE","to":"b","event":"x","time":"2027-01-01T00:00:00Z"}
		{"from":"b","event":"y","time":"2027-01-01T00:00:00.25Z"}
		{"event":"¶","time":"2027-01-01T00:00:01Z"}
	EOF
	same "$(acl-cat --to svg in.jsonl | texts '(mid name|end)' | paste -sd,)" 'line,seller,b,1,+0s,2,+250ms,3,+1s'
	same "$(acl-cat --to mermaid in.jsonl | sed -n 's/<br>.*//; /Note/p')" '  Note over p1: (2) y
  Note over p0,p1: (3) #182;'
}

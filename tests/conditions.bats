# What patterns and comparisons match.
load helper

# Each line of stdin is CONDITION ==> THE LINES OF ./log AT WHICH IT HOLDS.
holds_at() {
	local line
	while IFS= read -r line; do
		run --separate-stderr acl-check-ltl --to json "$@" -e "always not (${line% ==>*})" log
		contains "$output" '"verdict":"end"'
		((status < 2))
		same "${line% ==>*} ==>$(jq -j 'select(.verdict == "violation") | " \(.line)"' <<<"$output")" "$line"
	done
}

@test "a literal matches what a person means, in CSV" {
	printf '%s\n' event,v a,7 a,007 a,7.0 a,1.50 a,NA a, 404,TRUE a,123456789012345678901 >log
	holds_at <<'END'
a(v: 7) ==> 2 4
a(v: "7") ==> 2
a(v: "007") ==> 3
.v == 1.5 ==> 5
.v == "1.5" ==>
.v != 7 ==> 3 5 6 8 9
_(v: _) ==> 2 3 4 5 6 8 9
.v in [NA, 7] ==> 2 4 6
.v == true ==> 8
.v ==> 8
"404" ==> 8
.v == 123456789012345678901 ==> 9
.v == 123456789012345678902 ==>
.v > 123456789012345678900 ==> 9
END
}

@test "a literal matches what a person means, in JSON" {
	printf '{"event":"a","v":%s}\n' 7 '"7"' 7.0 '"007"' null '[7,"x"]' '{"w":7}' >log
	holds_at <<'END'
a(v: 7) ==> 1 2 3
a(v: [7, _]) ==> 6
a(v.w: 7) ==> 7
.v == [7, x] ==> 6
"x" in .v ==> 6
.v =~ "^7" ==> 1 2 3
END
}

@test "variables never convert, but two fields compare as numbers" {
	printf '%s\n' event,x,y a,7,7 a,7,7.0 a,7,007 a,a-long-id,a-long-id a,7, >log
	holds_at <<'END'
a(x: ?v, y: ?v) ==> 2 5
.x == ?v and .y != ?v ==> 3 4
.x == .y ==> 2 3 5
.x != .y ==> 4
.x + 0 == .y ==> 2 3 4
END
}

@test "lists may hold variables and _, on either side of a comparison" {
	printf '%s\n' 'p(1, 2).' 'p(3, [1, 3]).' 'p([1, 3], [1, 3]).' 'p(2, 2).' >log
	holds_at <<'END'
p(?a, ?b) and [?a, ?b] in [[1, 2], [3, [_, 3]]] ==> 1 2
p(?a, ?b) and [?a, ?b] == [?b, ?a] ==> 3 4
p(?a, ?b) and [1, ?a] == ?b ==> 2
p(?a, _) and [?a] != [18446744073709551617] ==> 1 2 3 4
p(?a, _) and ?a + 0 in [_] ==> 1 2 4
p(?a, ?b) and ?a in [2 | ?b] ==> 2 4
END
}

@test "long integers keep their order" {
	printf '{"v":%s}\n' '"9007199254740993 "' -99999999999999999999 -100000000000000000000 >log
	holds_at <<'END'
.v > 9007199254740992 ==> 1
.v < -99999999999999999999 ==> 3
END
}

@test "numbers, dates and other text each have their order" {
	printf '%s\n' event,v a,9 a,10.5 a,NA a,2024-03-01T10:00:00+02:00 'a,2024-03-01 09:00' a,é >log
	holds_at <<'END'
.v > 9 ==> 3
.v <= "10" ==> 2
.v > "z" ==> 7
.v < "2024-03-01T08:30:00Z" ==> 5
END
	holds_at --zone +02:00 <<<'.v < "2024-03-01T08:30:00Z" ==> 5 6'
}

@test "arithmetic, and what has no value" {
	printf '%s\n' event,x,y a,7,2 a,10.0,0 a,NA,1 a,9223372036854775807,2 >log
	holds_at <<'END'
.x / .y == 3.5 ==> 2
.x / .y != 3.5 ==> 5
.x % 5 == 0 ==> 3
.x * .y > 1e19 ==> 5
abs(.y - .x) in [5, 10] ==> 2 3
min(.x, .y) == -(-2) ==> 2 5
END
}

@test "a bare word is a Boolean field only in a record with no name" {
	printf '%s\n' '{"p":true}' '{"p":false}' '{"p":1}' '{"p":"Yes"}' '{"p":0}' '{"event":"q","p":true}' >log
	holds_at <<'END'
p ==> 1 3 4
.p ==> 1 3 4 6
END
}

@test "patterns by position, on terms and on the records that they convert to" {
	printf '%s\n' 'timer(5).' 'speechAct(bob, ann, bid, [lot, 53]).' 'event(open).' 'bid(lot, f(9)).' >terms
	for format in terms json; do
		acl-cat --to "$format" terms >log
		holds_at <<'END'
bid ==> 2 4
bid(lot, ?p) ==> 2 4
bid(_) ==>
bid(_, f(9)) ==> 4
speechAct(bob, _, ?name, [_ | _]) ==> 2
open ==> 3
event(open) ==> 3
timer(5) ==> 1
bid(sender: bob) ==> 2
END
	done
}

@test "a regular expression gets the stack that it needs" {
	awk 'BEGIN { print "event,v"; printf "a,"; while (i++ < 200000) printf "ab"; print "é" }' >log
	holds_at <<<'.v =~ "^(a|b)*\w$" ==> 2'
}

@test "a regular expression that gives up is trouble, and never no match" {
	printf 'event,v\na,%s!b\n' "$(printf 'a%.0s' {1..60})" >log
	run -2 acl-check-ltl -e 'always not .v =~ "^(a+)+b"' log
	contains "$output" 'log:2: a regular expression backtracks too much'
}

# MonPoly's formulae, and its form of output.

load helper

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	echo 'a() b() c() p(int) q(int) r(int,int) w(string) v(string,int) f(float) g(int,float)
		log-in(int) event(int) timer(int) once(int) F(int)' >sig
}

# reads FORMULA OURS - what --explain makes of it, with --negate, within the `always`.
reads() {
	printf '%s\n' "$1" >f.mfotl
	same "$(acl-check-ltl --explain --negate -f f.mfotl | sed -n 's/^rule f: always //p')" "$2"
}

# prints FORMULA LOG OUTPUT [OPTION]... - with each time point's head cut to "NUMBER:", on one line.
prints() {
	local status=0
	echo "$1"
	printf '%s\n' "$1" >f.mfotl
	acl-check-ltl -q --to monpoly --sig sig -f f.mfotl "${@:4}" <<<"$2" >output || status=$?
	((status < 2))
	same "$(sed 's/^@[0-9]* (time point \([0-9]*\))/\1/' output | paste -sd' ')" "$3"
}

# refuses FORMULA COLUMN CAUSE [OPTION]...
refuses() {
	printf '%s\n' "$1" >f.mfotl
	run -2 acl-check-ltl --explain -f f.mfotl "${@:4}"
	contains "${lines[0]}" "f.mfotl:1:$2: "
	contains "${lines[0]}" "$3"
	same "${lines[2]}" "$(printf '%*s' $(($2 + 4)) ^)"
}

@test "a prefix takes in all but SINCE and its like, and NOT only what is next" {
	reads 'ONCE a() AND b()' '(once (a() and b()))'
	reads 'PREV a() EQUIV b()' '(previous (a() <-> b()))'
	reads 'NOT a() AND b()' '((not a()) and b())'
	reads 'NOT ONCE a() AND b() SINCE c()' '((not (once (a() and b()))) since c())'
	reads 'a() AND NEXT b() OR c()' '(a() and (next (b() or c())))'
	reads 'EXISTS x. p(x) AND a() SINCE b()' '((exists ?x. (p(?x) and a())) since b())'
	reads 'HISTORICALLY PAST_ALWAYS SOMETIMES[0,1] TRUE' '(historically (historically (eventually[0,1] true)))'
}

@test "infixes bind and group as MonPoly's do" {
	reads 'a() OR b() AND c()' '(a() or (b() and c()))'
	reads 'a() IMPLIES b() IMPLIES c() OR a()' '(a() -> (b() -> (c() or a())))'
	reads 'a() EQUIV b() IMPLIES c() EQUIV a()' '((a() <-> (b() -> c())) <-> a())'
	reads 'a() AND b() SINCE c() UNTIL[0,1] a() OR b()' '((a() and b()) since (c() until[0,1] (a() or b())))'
	reads 'a() RELEASE[0,2] b()' '(a() release[0,2] b())'
	reads 'a() TRIGGER[0,2] b()' '(not ((not a()) since[0,2] (not b())))'
}

@test "intervals have either bracket and units of seconds, and comments are passed over" {
	reads 'ONCE(0,2m) (a())' '(once(0,120) a())'
	reads 'ONCE [1h,2d] (* or ( *) a() # b()' '(once[3600,172800] a())'
	reads 'ONCE(5s,*] (0 = 0)' '(once(5,*) (0 == 0))'
}

@test "terms compute as MonPoly's do" {
	prints 'p(x) AND y = 1 + x * 2 - -3' '@0 p(5)' '0: (5,14)'
	prints 'p(x) AND y = x / 2 AND z = x MOD 2' '@0 p(7)(-7)' '0: (-7,-3,-1) (7,3,1)'
	prints 'p(x) AND (x + 1) * 2 = 008' '@0 p(3)(4)' '0: (3)'
	prints 'p(x) AND y = i2f(x) / 2. AND z = f2i(- y)' '@0 p(7)' '0: (7,3.5,-3)'
	prints 'f(t) AND y = YEAR(t) AND m = MONTH(t) AND d = DAY_OF_MONTH(t)' '@0 f(1709251199.5)' '0: (1.70925e+09,2024,2,29)'
	prints 'p(1 + 1)' '@0 p(1) @1 p(2)' '1: true'
	prints 'p(x) AND tpts(i, t) AND tp(1) AND ts(_)' '@5 p(1) @7 p(2)' '1: (2,1,7)'
}

@test "MOD binds as * does, and ints divide by zero as in VeriMon" {
	prints 'p(x) AND y = x MOD 3 + 10' '@0 p(7)' '0: (7,11)'
	prints 'r(x, y) AND d = x / y AND m = x MOD y' '@0 r(7,0)' '0: (7,0,0,7)'
}

@test "ints that overflow are trouble" {
	echo 'p(x) AND y = x * x' >f.mfotl
	run -2 acl-check-ltl --sig sig -f f.mfotl <<<'@0 p(4294967296)'
	contains "$output" 'overflowed 64 bits'
}

@test "strings are only ever themselves, and no name is special" {
	prints 'w("true")' '@0 w(TRUE) @1 w(true)' '1: true'
	prints 'w(x) AND x < "9"' '@0 w(10)(9)(90)' '0: ("10")'
	prints 'w(x) AND x = "a\"b"' '@0 w("a\"b")(b)' '0: ("a\"b")'
	prints 'event(x) OR timer(x) OR once(x) OR F(x)' '@9 event(1) timer(2) once(3) F(4) p(5)' '0: (1) (2) (3) (4)'
	echo 'p("7") OR q(7)' >f.mfotl
	run -1 acl-check-ltl -q --to monpoly -f f.mfotl <<<'@0 p(7) q("7") @1 p("7") @2 q(7)'
	same "$output" $'@1 (time point 1): true\n@2 (time point 2): true'
}

@test "a name may have primes, and a predicate's may have signs" {
	prints "LET 1st/in(x') = log-in(x') IN 1st/in(x') AND p(x_)" '@0 log-in(1) p(2)' '0: (1,2)'
	prints 'r(x, y) AND z = x-y AND u = x-f2i(1.5) AND v = x/(y)' '@0 r(7,2)' '0: (7,2,5,6,3)'
}

@test "patterns have the syntax of OCaml's Str" {
	prints 'w(x) AND "a.(" SUBSTRING x' '@0 w("ba.(c")("ab(")' '0: ("ba.(c")'
	prints 'w(x) AND x MATCHES r"^\(a\|bc\)+$"' '@0 w(abc)(ab)(bca)' '0: ("abc") ("bca")'
	prints 'w(x) AND x MATCHES r"(a|b){2}"' '@0 w(ab)("(a|b){2}")' '0: ("(a|b){2}")'
	prints 'w(x) AND x MATCHES r"^[]\d]a+?$"' '@0 w("]")(daa)(7a)' '0: ("]") ("daa")'
	prints 'w(x) AND x MATCHES r"\(.\)\11"(_)' '@0 w(aa1)(ab1)' '0: ("aa1")'
	prints 'w(x) AND x MATCHES r"\b\([^b]\)\(\.\)"(_, _)' '@0 w("a.")("b.")("ca.")(ax)' '0: ("a.")'
}

@test "columns come in MonPoly's order, and tuples are sorted" {
	prints 'r(y, x)' '@0 r(10,1)(9,2)(-1,3)(9,1)(9,1)' '0: (-1,3) (9,1) (9,2) (10,1)'
	prints 'p(x) SINCE r(y, x)' '@0 r(1,2)' '0: (1,2)'
	prints 'x > y AND r(x, y)' '@0 r(2,1)' '0: (1,2)'
	prints '(EXISTS x. p(x)) AND r(y, x)' '@0 p(7) r(1,2)' '0: (1,2)'
	prints 'n <- CNT x; y, x r(x, y)' '@0 r(5,6)' '0: (1,6,5)'
	prints 'f(x)' '@0 f(2)(0.1234567)(1e6)(-0.5)' '0: (-0.5) (0.123457) (2) (1e+06)'
}

@test "aggregations have groups, variables of their own, and MonPoly's defaults" {
	local log='@0 r(1,10)(1,20)(1,60)(2,10) @1'
	prints 's <- SUM y; x r(x, y)' "$log" '0: (10,2) (90,1)'
	prints 's <- SUM y r(x, y)' "$log" '0: (100) 1: (0)'
	prints 's <- SUM y; (r(_, y))' "$log" '0: (90) 1: (0)'
	prints 's <- AVG y; x r(x, y)' "$log" '0: (10,2) (30,1)'
	prints 's <- MED y r(x, y)' "$log" '0: (15) 1: (0)'
	prints 'r(x, 60) AND (y <- CNT y r(x, y))' "$log" '0: (1,4)'
	prints 's <- MAX n n <- CNT y; x r(x, y)' "$log" '0: (3) 1: (0)'
	prints 's <- AVG x p(x)' '@0 p(3000000)' '0: (3e+06)'
	prints '(l <- MIN x f(x)) AND (h <- MAX x f(x))' '@0 f(1.5)(2) @1' '0: (1.5,2) 1: (inf,-inf)'
	prints 's <- MIN x w(x)' '@0 w(b)(10)(9) @1' '0: ("10") 1: ("")'
	prints 's <- MAX x; n v(x, n)' '@0 v(a,1)(b,1)(a,2) @1' '0: ("a",2) ("b",1)'
}

@test "a LET hides only within its scope, and a LETPAST may use itself" {
	prints 'LET p(x) = p(x) AND x > 1 IN p(x)' '@0 p(1)(2)' '0: (2)'
	prints '(LET p(x) = q(x) IN p(x)) AND p(y)' '@0 p(1) q(2)' '0: (2,1)'
	prints 'LET s(y, x) = r(x, y) IN s(x, _) AND s(2, y)' '@0 r(1,2)(3,4)' '0: (2,1) (4,1)'
	local log='@0 p(1) @1 r(1,2)(5,6) @2 r(2,3)'
	prints 'LETPAST t(x) = p(x) OR EXISTS y. r(y, x) AND PREV t(y) IN t(x)' "$log" '0: (1) 1: (2) 2: (3)'
	prints 'LETPAST t(x) = LET was(x) = PREV t(x) IN p(x) OR EXISTS y. r(y, x) AND was(y) IN t(x)' "$log" '0: (1) 1: (2) 2: (3)'
}

@test "the definitions of two files do not meet" {
	echo 'LET s(x) = p(x) IN s(x)' >one.mfotl
	echo 'LET s(x) = q(x) IN s(x)' >two.mfotl
	run -1 acl-check-ltl -q -f one.mfotl -f two.mfotl -e 'always not s(?x)' <<<'@0 p(1) q(2) s(3)'
	same "$(cut -d: -f4 <<<"$output" | sort)" $' e1 [x=3]\n one [x=1]\n two [x=2]'
}

@test "--negate seeks what breaks the formula" {
	prints 'p(x) IMPLIES ONCE q(x)' '@0 q(1) @1 p(1)(2)' '1: (2)' --negate
	run -2 acl-check-ltl --negate -e 'always a' </dev/null
	contains "$output" '--negate is for .mfotl files, and e1 is from none'
}

@test "time points come in order, and the log ends with one beyond all bounds unless it is open" {
	local formula='p(x) AND NOT (NOT r(x, _) UNTIL[0,5] q(x))' log='@0 p(1) @1 p(2) @2 r(2,0) @6 p(3)'
	prints "$formula" "$log" '0: (1) 1: (2) 3: (3)'
	prints "$formula" "$log" '0: (1) 1: (2)' --open
}

@test "a time point is printed as soon as it is decided" {
	echo 'p(x) AND NOT EVENTUALLY[0,5] q(x)' >f.mfotl
	mkfifo in out
	acl-check-ltl -q --to monpoly -f f.mfotl <in >out 3>&- &
	local writer reader line
	exec {writer}>in {reader}<out
	echo '@0 p(1) p(2); @1 q(2); @6 p(3);' >&"$writer"
	read -r -t 10 -u "$reader" line
	same "$line" '@0 (time point 0): (1)'
	exec {writer}>&-
	same "$(cat <&"$reader")" '@6 (time point 2): (3)'
}

@test "the counts and the status are ours, and warnings stay out of the tuples" {
	echo 'pay(x) AND NOT ONCE order(x)' >f.mfotl
	run -1 --separate-stderr acl-check-ltl --to monpoly -f f.mfotl <<<'@3 order(1) Pay(4) @5 pay(1)(2)'
	same "$output" '@5 (time point 1): (2)'
	# shellcheck disable=SC2154 # run sets it
	same "$(awk '$1 == "f" { print $2, $3, $4, $5 }' <<<"$stderr")" '2 1 1 0'
	contains "$stderr" 'warning: two-spellings'
	run -0 acl-check-ltl -q --to monpoly -f f.mfotl <<<'@3 order(1) pay(1)'
	run -0 acl-check-ltl -q --to monpoly --severity f=warning -f f.mfotl <<<'@3 order(1) pay(2)'
	same "$output" '@3 (time point 0): (2)'
}

@test "a step's events hold together, in each trace, and an empty step is a step" {
	run -1 acl-check-ltl -q --to monpoly -e 'always (a -> b and previous not c)' <<<'@0 c() @1 @2 a() b() @3 c() b() @4 b() a()'
	same "$output" '@4 (time point 4): true'
	echo 'p(k:int) q(k:int) a()' >sig
	run -1 acl-check-ltl -q --sig sig --by k -e 'always (p -> q)' <<<$'@0 p(1)(2) q(1) a()\n@1 q(2)'
	same "$(grep violation <<<"$output" | cut -d: -f2-4)" '1: violation: e1 [k=2]'
}

@test "--to monpoly serves our own rules and other logs, whose text stays text" {
	run -1 acl-check-ltl -q --to monpoly -e 'always not say(to: ?t, text: ?x)' <<'END'
{"event": "wait", "time": "2024-03-01T00:00:00Z"}
{"event": "say", "time": "2024-03-01T00:00:01.5Z", "to": [1, 2], "text": "\") (\u001b\n\\"}
END
	same "$output" '@1709251201.5 (time point 1): ("[1,2]","\") (\x1b\n\\")'
	run -1 acl-check-ltl -q --to monpoly -e 'always not p(?x)' <<<'q(1). p(123456789012345678901234567890).'
	same "$output" '@1 (time point 1): (123456789012345678901234567890)'
}

@test "--to monpoly refuses what its lines cannot tell apart" {
	run -2 acl-check-ltl --to monpoly -e 'always a' -e 'always b' </dev/null
	contains "$output" 'prints one rule, and there are 2'
	run -2 acl-check-ltl --to monpoly --by id -e 'always a' </dev/null
	contains "$output" 'one for each id: give --by none'
	run -2 acl-check-ltl --to monpoly -e 'always a' <<<$'case,activity\n1,a'
	contains "$output" 'one for each case: give --by none'
	acl-check-ltl -q --to json -e 'always a' <<<'a.' >known
	run -2 acl-check-ltl --to monpoly --baseline known -e 'always a' <<<'a.'
	contains "$output" 'leave out --baseline'
}

@test "tuples that wait for an earlier time point are held to --max-memory" {
	awk 'BEGIN { print "@0 p(0)"; for (i = 1; i < 50000; i++) print "@" i " p(" i ")" }' >log
	run -2 acl-check-ltl -q --to monpoly --max-memory 1M -e 'always (p(?x) -> ?x == 0 and eventually a)' log
	contains "$output" 'wait for an earlier time point have outgrown --max-memory'
}

@test "a slip in syntax gets its place and its mend" {
	refuses 'p(x) and q(x)' 6 'an operator in capitals'
	refuses 'p(x) AND x != 1' 12 'write NOT x = y'
	refuses 'p(x) AND x<-1' 11 'put a space after <'
	refuses 'p(x) AND (q(x) OR a()' 10 'never closed'
	refuses 'p(x) AND' 9 'expected a formula, but the text ends'
	refuses 'EXISTS x p(x)' 10 'a full stop'
	refuses 'ONCE[3,2] a()' 5 'this interval is empty'
	refuses 'ONCE[0,2w] a()' 8 's, m, h or d'
	refuses 'ONCE[0,999999999999999999d] a()' 8 'below 2^63'
	refuses 'p(x) AND x < 5m' 14 'only an interval takes'
	refuses 'a() (* b()' 5 'this comment is never closed'
	refuses 'w("a)' 3 'this quote is never closed'
	refuses 'w(x) AND x MATCHES r"\(a"' 20 'bad regular expression'
	refuses 'LET s(x) = p(x) s(x)' 17 'or IN'
	refuses 'LET s = a() IN s()' 5 'a predicate with its brackets'
	refuses 'EXISTS 1. a()' 8 'expected a variable'
	refuses 'ONCE[x,2] a()' 6 'expected an interval'
}

@test "names and types are checked, against the signature if there is one" {
	refuses 'onse(x)' 1 'once' --sig sig
	refuses 'p(x, y)' 1 'p has 1 argument, and not 2' --sig sig
	refuses 'p(x) AND w(x)' 12 'this is an int, where a string is needed' --sig sig
	refuses 'f(x) AND x > 2' 14 'i2f and f2i convert' --sig sig
	refuses 's <- SUM x w(x)' 10 'this is a string, where a number is needed' --sig sig
	refuses 'p(1) AND p("a")' 12 'this is a string, where an int is needed'
	refuses 'p(1) AND p(1, 2)' 10 'p has 1 argument, and not 2'
	refuses 'r(x, y) AND z = x / y' 19 'give --sig'
	refuses 'p(x) AND x = _' 14 '_ stands only for a whole argument'
	refuses 's <- SUM y p(x)' 10 'y is aggregated, but is not free'
	refuses 's <- SUM x; y p(x)' 13 'y is a group, but is not free'
	refuses 'y <- SUM x; y r(x, y)' 13 'both the result and a group'
	refuses 'LET s(x) = r(x, y) IN s(x)' 17 'y is no parameter of s'
	refuses 'LET s(x, y) = p(x) IN s(x, y)' 10 'y is a parameter, but is not free'
	refuses 'LET s(x, x) = p(x) IN s(x, x)' 10 'a parameter twice'
}

@test "what cannot be done is refused by name" {
	refuses 'MATCHP[0,5] (a() .*)' 1 'MATCHP, a regular expression over time points, is not supported'
	refuses 'a() AND |> b()' 9 '|>, a regular expression'
	refuses 'p(x) AND y = i2s(x)' 14 'i2s is not supported'
	refuses 'w(x) AND x MATCHES r"\(a\)"(y)' 29 'the groups of MATCHES'
	refuses 'w(x) AND x SUBSTRING "abc"' 10 'SUBSTRING is supported only with a constant'
	refuses 'p(x) AND x.id = 1' 11 'records'
	refuses 'LETPAST s() = LETPAST t() = PREV s() OR PREV t() IN t() IN s()' 15 'a LETPAST that uses one around it, here s'
}

@test "what cannot be monitored is refused at its own place" {
	refuses 'p(x) AND ONCE (q(x) AND EVENTUALLY q(x))' 25 'a future without a bound'
	refuses 'p(x) AND ONCE (q(x) UNTIL p(x))' 21 'a future without a bound'
	refuses 'p(x) AND y < x' 10 '?y means every value'
	refuses 'p(x) AND (c <- CNT y NOT q(y))' 16 'nothing in this aggregate binds ?y'
	refuses 'LET s(x) = ONCE EVENTUALLY q(x) IN p(x) AND s(x)' 45 'a future without a bound'
	refuses 'LETPAST s(x) = q(x) OR s(x) IN s(x)' 9 'only about the strict past'
}

@test "a formula that is too deep, too wide or too large in full is refused" {
	local text
	for text in "$(printf '(%.0s' {1..5000})a()" "$(printf 'a() OR %.0s' {1..5000})a()" "1 = $(printf -- '- %.0s' {1..5000})1"; do
		echo "$text" >f.mfotl
		run -2 acl-check-ltl --explain -f f.mfotl
		contains "$output" 'nests 1000 deep'
	done
	echo "p($(printf '%s,' x{10..73})y)" >f.mfotl
	run -2 acl-check-ltl --explain -f f.mfotl
	contains "$output" ':1:259: a formula can have at most 64 variables'
	echo "LETPAST s() = LET t() = PREV s() IN $(printf 'LET t() = t() OR t() IN %.0s' {1..40}) t() IN s()" >f.mfotl
	run -2 acl-check-ltl --explain --sig sig -f f.mfotl
	contains "$output" 'too large'
}

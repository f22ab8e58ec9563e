# Declare models.
# shellcheck disable=SC2016 # backquotes and dollars are part of the messages and names
load helper

findings() {
	acl-check-ltl -q --to json "$@" |
		jq -r 'select(.verdict == "violation" or .verdict == "pending") | "\(.rule)\t\(.line)"' | sort
}

# failing CONSTRAINT ROW... - the lines with findings, in a log with the columns activity, x and y.
failing() {
	printf '%s\n' "$1" >model.decl
	printf '%s\n' activity,x,y "${@:2}" >log.csv
	findings -f model.decl log.csv | cut -f 2 | sort -n | paste -s -d ' '
}

# refused CONSTRAINT COLUMN MESSAGE
refused() {
	printf '%s\n' 'activity a' "$1" >model.decl
	run -2 acl-check-ltl -f model.decl /dev/null
	contains "${lines[0]}" "model.decl:2:$2: $3"
	contains "${lines[1]}" "${1:0:10}"
}

@test "every template, with conditions and windows, agrees with a search of the trace" {
	awk -f "$ROOT/tests/oracles/declare.awk" | sort >expected
	(($(wc -l <expected) > 20000))
	findings -f model.decl log.csv | sed 's/ fields\t/\t/' | sort | diff expected -
}

@test "a trigger that lacks a field still owes its duty" {
	same "$(failing 'Response[a, b] | |same x |' a,, b,, a,1, b,1,)" 2
	same "$(failing 'Response[a, b] | |different x |' a,, b,1,)" 2
	same "$(failing 'Precedence[a, b] | |T.x < A.x |' a,1, b,, b,2,)" 3
	same "$(failing 'Response[a, b] | |same x or T.y is ok |' a,, b,,ok a,, b,,no)" 4
	same "$(failing 'Not Response[a, b] | |same x |' a,, b,, a,1, b,1,)" 4
	failing 'Response[a, b] | |same x |' a,, a,1,
	same "$(findings -f model.decl log.csv)" "Response[a, b]	3
Response[a, b] fields	2"
}

@test "a long trace with many triggers open costs no search of them all" {
	echo 'Succession[a, b] | |same x |' >model.decl
	{ echo activity,x && seq -f a,%.0f 50000 && seq -f b,%.0f 2 50001; } >log.csv
	run -1 timeout 20 acl-check-ltl -q -f model.decl log.csv
	same "${#lines[@]}" 2
}

@test "a model may be saved as other tools and editors save it" {
	printf '\xef\xbb\xbf' >Model.DECL
	printf '%s\r\n' '# comment' 'activity Check, then sign' 'activity File [old]' '' \
		'bind File [old]: org:group, Age' 'org:group, ward: A, B, ?' 'Age: integer between 0 and 99' \
		'chainresponse[Check, then sign, File [old]]' 'NOT_CO_EXISTENCE [x,y]||' \
		'Absence1[z] | A.Age>1||' 'Existence2[x] | |0,1,H' 'Exactly1[x] | | |0,0.5,d' >>Model.DECL
	printf '%s\n' activity,time,Age '"Check, then sign",2024-03-01,' x,2024-03-01, z,2024-03-01,2 >log.csv
	same "$(findings -f Model.DECL log.csv)" "Absence[z]	4
Chain Response[Check, then sign, File [old]]	2
Existence2[x]	2"
}

@test "values need quotes only if they hold a word or sign of the language" {
	same "$(failing 'Absence[a] |A.x is New York and A.y is ?' 'a,New York,?' a,New,?)" 2
	same "$(failing 'Absence[a] |A.x is "R and D" or A.x is OR' 'a,R and D,' a,R, a,OR,)" "2 4"
	same "$(failing 'Absence[a] |A.x is orange' a,orange, a,ange,)" 2
	same "$(failing 'Absence[a] |A.x in (OR, 007, 1.5)' a,OR, a,7, a,007, a,1.50,)" "2 4 5"
	same "$(failing 'Absence[a] |A.x is true' a,True, a,false,)" 2
	same "$(failing 'Absence[a] |A.x*2 >= A.y + -1' a,1,3 a,1,4)" 2
	same "$(failing 'Absence[a] |A.x < -1.5' a,-2, a,-1,)" 2
	same "$(failing 'Absence[a] |A.x > 2024-03-01' a,2024-03-02, a,2024-02-02,)" 2
	same "$(failing 'Absence[$a "{\] |A.x is \"$w' '"$a ""{\","\""$w",' a,,)" 2
}

@test "= and != take text that only looks like a number, and arithmetic does not" {
	rows=('a,10.0.0.1,' 'a,10.0.0.2,' 'a,35,' 'a,1.2,1.2.3' 'b,10.0.0.1,' 'b,35.0,')
	same "$(failing 'Response[a, b] | |T.x = A.x' "${rows[@]}")" '3 5'
	same "$(failing 'Response[a, b] | |A.x = T.x' "${rows[@]}")" '3 5'
	same "$(failing 'Precedence[a, b] | |T.x = A.x' "${rows[@]}" b,10.0.0.3,)" 8
	same "$(failing 'Response[a, b] | |A.x != A.y' a,1.2,1.2.3 a,1.2,1.20 b,,)" 3
	same "$(failing 'Chain Response[a, b] | |T.x != A.x' a,1.1.1, b,1.1.2, a,1.1.1, b,1.1.1,)" 4
	acl-check-ltl --explain -f model.decl >model.ltl
	same "$(findings -f model.ltl log.csv | cut -f 2)" 4
	printf 'Response[a, b] | |%s\n' 'T.x = A.x' 'T.x - A.x = 0' >model.decl
	run -2 acl-check-ltl -f model.decl log.csv
	contains "$output" 'a rule needs a number'
}

@test "an unknown template is an error that gives the nearest" {
	refused 'Responce[a, b]' 1 'there is no template "Responce": the nearest is Response'
	refused 'Alt Precedence[a, b]' 1 'there is no template "Alt Precedence": the nearest is'
	refused 'NotChainSucession[a, b]' 1 \
		'there is no template "NotChainSucession": the nearest is Not Chain Succession'
}

@test "a bad constraint gets its line and column" {
	refused 'Response(a, b)' 1 'expected a constraint'
	refused 'Response: [a, b]' 1 'there is no template'
	refused 'Response[a]' 10 'Response takes two activities'
	refused 'Response[a, b, c]' 10 'Response takes two activities, and a name with a comma'
	refused 'Init[a, b]' 6 'Init takes one activity'
	refused 'Response2[a, b]' 9 'Response takes no count'
	refused 'Absence0[a]' 8 'a count starts at 1'
	refused 'Choice[a, b] | |T.x > 1 |' 17 'Choice has no target'
	refused 'Response[a, b] | | | |x' 23 'a constraint has three slots'
	refused 'Response[a, b] | | |0,1,week' 21 'a window is its least'
	refused 'Response[a, b] | | |2,1,h' 21 'this window ends before it starts'
}

@test "a bad condition gets its line and column" {
	refused 'Response[a, b] |T.x > 1' 19 'the first condition reads only the trigger'
	refused 'Response[a, b] |same x' 22 'the first condition reads only the trigger'
	refused 'Response[a, b] |x > 1' 17 'a field is written A.x or T.x'
	refused 'Response[a, b] |A.x > limit' 23 'a field is written A.limit'
	refused 'Response[a, b] |A.x' 20 'expected `is`'
	refused 'Response[a, b] |A.x is' 23 'expected a value'
	refused 'Response[a, b] |(A.x > 1' 25 'expected `and`, `or` or a closing bracket'
	refused 'Response[a, b] |A.x > 1)' 24 'expected `and`, `or` or the end'
	refused 'Response[a, b] |A.x in a, b' 24 'expected a list'
	refused 'Response[a, b] |A.x in (A.y)' 27 'a list holds only values'
	refused 'Response[a, b] |A.x + y > 1' 23 'arithmetic takes numbers and fields'
	refused 'Response[a, b] |A.x is "b' 24 'this quote is not closed'
	refused 'Response[a, b] | |same p or same q or same r or same s or same t' 19 \
		"the target's condition may read at most 4"
}

@test "a condition that nests too deep, and a model with no constraint, are refused" {
	printf 'Init[a] |%s\n' "$(printf '(%.0s' {1..5000})" >model.decl
	run -2 acl-check-ltl -f model.decl /dev/null
	contains "$output" "may nest 100 deep at most"
	echo 'activity a' >model.decl
	run -2 acl-check-ltl -f model.decl /dev/null
	contains "$output" "there is no constraint here"
}

# acl-cat --where.
load helper

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	printf '%s\n' id,event,amount,time 1,pay,5,2024-03-01T09:00:00Z 2,pay,50.5,2024-03-01T10:00:00Z \
		3,ship,,2024-03-01T11:00:00Z 4,404,7,2024-03-01T12:00:00Z >log.csv
}

# keeps IDS OPTION...
keeps() {
	same "$(acl-cat "${@:2}" log.csv 2>&1 | jq -r .id | xargs)" "$1"
	same "$(acl-cat log.csv | acl-cat "${@:2}" 2>&1 | jq -r .id | xargs)" "$1"
}

@test "names, patterns, comparisons and connectives choose events, and all conditions must hold" {
	keeps '1 2' --where pay
	keeps 4 --where '"404"'
	keeps 1 --where 'pay(amount: 5)'
	keeps '2 4' --where '.amount > 6'
	keeps 2 --where '.amount > 6' --where pay
	keeps '2 3 4' --where 'pay -> .amount > 6'
	keeps '3 4' --where '.time > "2024-03-01T10:30:00Z"' --sort
	keeps 3 --where '.event =~ "^s"'
	keeps '3 4' --where '.time > "2024-03-01T12:30:00"' --zone +02:00
	same "$(acl-cat --where ok <<<'{"ok":true} {"ok":false}')" '{"ok":true}'
}

@test "arguments by position are those that rules see, and the content is written as it was" {
	printf '(inform :sender a :content "((price tea %s))")\n' 5 6 >log
	same "$(acl-cat --where 'inform(price(tea, 6))' log | jq -r .content)" '((price tea 6))'
	run -0 acl-cat --where 'bid(_, 53)' --to terms <<<'timer(5). bid(a, 53). bid(b, 54).'
	same "$output" $'timer(5).\nbid(a,53).'
}

@test "what the log never shows is said, with its near match" {
	run -0 acl-cat --where 'shipp or .amuont > 1 or .colour == "red"' log.csv
	contains "$output" 'no event shipp, but it has ship'
	contains "$output" 'no field amuont, but it has amount'
	contains "$output" '--where: the log has no field colour'
}

@test "what is no condition on one record is refused" {
	run -2 acl-cat --where 'once pay' log.csv
	contains "$output" 'belongs in a temporal rule'
	run -2 acl-cat --where 'pay(id: ?i)' log.csv
	contains "$output" 'takes no variables'
}

@test "a slip gets its column" {
	while IFS='|' read -r condition words; do
		run -2 acl-cat --where "$condition" log.csv
		contains "$output" "acl-cat: --where:1:$words"
	done <<-'END'
		.amount >|10: expected a value
		"é x" and .id = 3|15: write == to compare
		  pay and (.id > 1|11: this bracket is never closed
		pay -> once ship|8: this condition tests the fields of one record
		pay or .id == "x|15:
		pay rule r: ship|5: expected the end of the condition
		and pay|1: and is an operator
	END
}

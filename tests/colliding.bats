# Keys made to collide do not slow the tables.
load helper

# Long atoms that agree in their length and in eight bytes at each end have one fingerprint.
ALIKE=aaaaaaaa%0100dzzzzzzzz

setup() {
	[[ -z ${SANITIZED-} ]] || skip "the sanitizers are too slow for a cap on time"
	cd "$BATS_TEST_TMPDIR" || return
}

# each COUNT FORMAT [EXPRESSION] - a line for each i, with that or the expression in the format.
each() {
	mawk -v format="$2\n" "BEGIN { for (i = 0; i < $1; i++) printf format, ${3-i} }"
}

# A log here takes a tenth of a second or so, and many times this cap if its keys share a hash.
quickly() (
	ulimit -t 2
	"$@"
)

# All the terms in ./log, each the argument of an event e, are kept and told apart.
are_kept() {
	local count
	count=$(wc -l <log)
	run -0 quickly acl-check-ltl -q --to json -e 'always (e(?x) -> not earlier e(?x))' log
	contains "$output" "\"met\":$count,"
	echo 'on(e(X)) :- \+ holds(seen(X, _)), add(seen(X, 1)).' >rules.pl
	quickly acl-run -q -f rules.pl --print final log >facts
	same "$(grep -c ^seen facts)" "$count"
}

@test "names of events, of facts and of protocols with one fingerprint" {
	each 100000 "$ALIKE." 'i % 20000' >log
	run -0 quickly acl-check-ltl -q -e 'always not stop' log
	echo 'on(Event) :- add(Event).' >rules.pl
	each 50000 "$ALIKE." >log
	same "$(quickly acl-run -q -f rules.pl --print final log | grep -c ^aaaa)" 50000
	each 50000 "(inform :sender a :receiver b :protocol $ALIKE)" 'i % 1000' >log
	run -2 quickly acl-fsm -q log
	contains "$output" 'no protocol that they name is known'
}

@test "keys that differ only in a name with one fingerprint" {
	each 40000 "e($ALIKE(1))." >log
	are_kept
}

@test "keys that differ only in the order of their names" {
	mawk 'BEGIN {
		for (i = 0; i < 2 ^ 14; i++) {
			for (bit = 0; bit < 14; bit++)
				printf "%s%s", bit ? "" : "e(", int(i / 2 ^ bit) % 2 ? "f(g(" : "g(f("
			print "x)))))))))))))))))))))))))))))."
		}
	}' >log
	are_kept
}

@test "keys that differ only in whether digits are a number or text" {
	mawk -v n=100000000000000000000 'BEGIN {
		for (i = 0; i < 2 ^ 14; i++) {
			printf "{\"event\":\"e\",\"id\":["
			for (bit = 0; bit < 14; bit++)
				printf int(i / 2 ^ bit) % 2 ? "%s," : "\"%s\",", n
			print "0]}"
		}
	}' >log
	run -0 quickly acl-check-ltl -q -e 'always (e(id: ?x) -> not earlier e(id: ?x))' log
}

@test "keys that differ only at the end of a long list" {
	each 1500 "e([$(printf '0,%.0s' {1..1001})%d])." >log
	are_kept
}

@test "integers in runs of eight, and a power of two apart" {
	each 80000 'e(%.0f).' 'int(i / 8) * 2 ^ 32 + i % 8' >log
	are_kept
}

@test "the names of fields, in JSON, CSV and XES, that agree at each end" {
	each 50000 "{\"event\":\"e\",\"$ALIKE\":1}" >log
	quickly acl-cat --describe log >/dev/null
	{ each 20000 "$ALIKE" | paste -sd , && each 20000 %d | paste -sd ,; } >log.csv
	same "$(quickly acl-cat log.csv | wc -l)" 1
	{ echo '<log>' && each 50000 "<event><int key=\"$ALIKE\" value=\"1\"/></event>" && echo '</log>'; } >log.xes
	same "$(quickly acl-cat log.xes | wc -l)" 50000
}

# Without a seed, keys that collide can be searched for.
@test "only a hash that is saved or printed goes without a seed" {
	same "$(cd "$ROOT/lib" && grep -rlE '(hash_text|tuple_hash)\(0,' . | sort | xargs)" \
		"./cli/stint.c ./event/splitter.c ./protocol/generator.c ./report/excerpt.c ./report/sarif.c ./report/wording.c ./store/state_file.c"
}

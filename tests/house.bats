# The shape of the project, and the test harness itself.
load helper

# Prints each include, under the folder $1, of a folder that lib/README.md lists later or not at all.
backward_includes() {
	awk -F '[`"]' '
		FNR == NR { if (/^\| `[a-z]+\/`/) place[$2] = ++places; next }
		/^#include "/ {
			parts = split(FILENAME, path, "/")
			own = path[parts - 1] "/"
			other = substr($2, 1, index($2, "/"))
			if (!(own in place) || !(other in place) || place[other] > place[own])
				print own path[parts] ": " $2
		}' "$ROOT/lib/README.md" "$1"/*/*.[ch]
}

@test "a folder includes only the folders before it" {
	same "$(backward_includes "$ROOT/lib")" ""
}

@test "an include of a later folder, or from an unlisted one, is noticed" {
	mkdir -p lib/base lib/cli lib/stray
	echo '#include "cli/cli.h"' | tee lib/base/a.c lib/cli/b.c >lib/stray/c.c
	same "$(backward_includes lib)" "base/a.c: cli/cli.h
stray/c.c: cli/cli.h"
}

@test "every header stands alone" {
	[[ -z ${SANITIZED-} ]] || skip "the same with sanitizers as without"
	"${CC:-cc}" -std=c11 -D_GNU_SOURCE -Werror -I"$ROOT/lib" -fsyntax-only "$ROOT"/lib/*/*.h
}

@test "all the headers can be included together" {
	[[ -z ${SANITIZED-} ]] || skip "the same with sanitizers as without"
	printf '#include "%s"\n' "$ROOT"/lib/*/*.h |
		"${CC:-cc}" -std=c11 -D_GNU_SOURCE -Werror -I"$ROOT/lib" -fsyntax-only -xc -
}

@test "no source file is too long to read" {
	same "$(awk 'FNR == (FILENAME ~ /bin\/[^\/]*$/ ? 201 : 451) { print FILENAME }' \
		"$ROOT"/lib/*/*.[ch] "$ROOT"/bin/*.c)" ""
}

@test "every tool has a page with examples, which names each option that --help does" {
	for source in "$ROOT"/bin/*.c; do
		tool=$(basename "$source" .c)
		grep -q '^\$ ' "$ROOT/man/$tool.1"
		manual=$(cat "$ROOT/man/$tool.1" "$ROOT/man/acltools.7")
		for option in $("$tool" --help | grep -oE -- '--[a-z-]+'); do
			grep -qE "Fl (\\\\?-|Fl )${option#--}( |\$)" <<<"${manual//\\-/-}" ||
				contains "the manual of $tool" "$option"
		done
	done
}

# Prints each test that the tables of the page $1 cite and that is not in its file. A cell names a
# file in backquotes, and then tests of that file in double quotes.
# shellcheck disable=SC2016
missing_tests() {
	local token file
	grep '^|' "$1" | grep -oE '"[^"]+"|`[a-z/-]+\.(bats|c)`' | while read -r token; do
		if [[ $token != \"* ]]; then
			file=${token:1:-1}
		elif ! grep -sqxF -e "@test $token {" -e $'\t'"RUN(${token:1:-1});" "$ROOT/tests/$file"; then
			echo "$file: $token"
		fi
	done
}

@test "each test that tests/README.md cites exists, and one that does not is noticed" {
	same "$(missing_tests "$ROOT/tests/README.md")" ""
	sed 's/"Fig. 2, step 3/"Fig. 9, step 3/' "$ROOT/tests/README.md" >page
	contains "$(missing_tests page)" 'norms.bats: "Fig. 9, step 3'
}

@test "the first commands of the README run without trouble" {
	mapfile -t commands < <(sed -n 's|^    bin/\(.*man/examples/\)|\1|p' "$ROOT/README.md")
	((${#commands[@]} >= 4))
	cd "$ROOT"
	for command in "${commands[@]}"; do
		run bash -c "$command"
		((status < 2))
	done
}

@test "the runner of examples passes right output and fails wrong output" {
	cat >page.1 <<'PAGE'
.Sh DESCRIPTION
.Bd -literal
$ echo not an example
.Ed
.Sh EXAMPLES
.Bd -literal -offset indent
$ printf '%s\en' one \e
    .two >&2; false
one
\&.two
$ echo $?
1
.Ed
.Bd -literal
nor is this
.Ed
.Bd -literal
$ cat <<END
right
END
wrong
.Ed
PAGE
	run -1 "$ROOT/tests/examples" page.1
	same "$output" "ok - printf '%s\\n' one \\
ok - echo \$?
not ok - cat <<END
# @@ -1 +1 @@
# -wrong
# +right"
}

@test "the runner of suites counts a failure, a skip and a suite that cannot start" {
	printf '@test "%s" { %s; }\n' good true bad false absent 'skip why' >some.bats
	run -1 env -i PATH="${PATH//"$BATS_LIBEXEC:"/}" "$ROOT/tests/run" "$PWD/some.bats" tests/unit/no.c
	same "${lines[-2]}" "1 skipped: why"
	same "${lines[-1]}" "1 passed, 2 failed"
}

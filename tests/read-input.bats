# What all readers share: files, gzip, encodings, pipes and limits; and the terms reader.

load helper
load reading

@test "terms fill the roles" {
	reads "% a log\ntimer(1.000000001).\n\nspeechAct(bob, ann,\n bid, [1]). tick.\ntimer(1700000000.123456789)." \
		'2: timer 1.000000001 - - -\n4: bid - bob ann [1]\n5: tick - - - -\n6: timer 1700000000.123456789 - - -' \
		-r name,time,sender,receiver,content
	reads "timer('2024-01-01T00:00:00Z')." '1: timer 2024-01-01T00:00:00Z'
	reads '% a log\rtimer(1).\r' '1: timer 1'
}

@test "a malformed term is named, or skipped" {
	refuses 'timer(1).\nf(a b).\n' 'log:2:5: '
	refuses 'timer(1).\ntimer(2)' 'log:2:'
	refuses 'f(g(h(1))).' '--max-depth' --max-depth 2
	skips 'timer(1).\nf(a b).\nf(\xff).\ntimer(soon).\ntimer(5).\n' '1: timer 1\n5: timer 5'
}

@test "files of several formats, and stdin, are one stream" {
	printf 'time,event\n1,a' >a.csv
	printf 'event;time\nb;2\n' | gzip >b.gz
	: >empty
	same "$(echo 'timer(3).' | read-fields a.csv empty b.gz -)" $'2: a 1\n2: b 2\n1: timer 3'
}

@test "a missing file is found before any is read" {
	echo 'timer(1).' >a.pl
	run -2 read-fields a.pl missing
	same "$output" 'read-fields: missing: No such file or directory'
}

@test "every gzip member is read, and truncation or damage is always an error" {
	seq 30000 | sed 's/.*/{"time":&}/' | gzip >one.gz
	same "$(cat one.gz one.gz | read-fields --count)" 60000
	for cut in 1 8 1000; do
		head -c -$cut one.gz >cut.gz
		run -2 read-fields --count --skip-bad cut.gz
		contains "$output" 'cut.gz: the gzip data is truncated'
	done
	{ cat one.gz && echo junk; } >junk.gz
	run -2 read-fields --count junk.gz
	contains "$output" 'the gzip data is damaged'
}

@test "text that is not UTF-8 gets its line and a word on iconv" {
	refuses 'time,event\n1,a\n2,caf\xe9\n' 'log:3:6: the text is not UTF-8: convert it, as with iconv'
	refuses 'caf\xe9,event\n1,a\n' 'log:1:4: the text is not UTF-8' --skip-bad
	refuses '{"a":"\xed\xa0\x80"}' 'log:1:7: the text is not UTF-8'
	refuses 'time,event\n1,\xc3' 'log:2:3: the text is not UTF-8'
	refuses '\xff\xfet\0i\0' 'iconv -f UTF-16'
	refuses '\xfd7zXZ\0' 'xz -dc'
	refuses '((log))' 'cannot tell the format: give --from json, terms, monpoly, csv, fipa, xml or text'
}

@test "a record past --max-record is refused, or skipped" {
	local long
	long=$(head -c 300000 /dev/zero | tr '\0' x)
	refuses '{"time":1}\n{"a":"0123456789"}\n' 'log:2: the record is longer than 12 bytes: raise --max-record' --max-record 12
	skips "{\"a\":\"$long\"}\n{\"time\":2}\n" '2: - 2' --max-record 1K
	skips "time,event\n1,$long\n2,b\n" '3: b 2' --max-record 1K
	skips "f($long).\ntimer(2).\n" '2: timer 2' --max-record 1K
}

@test "a huge record through a pipe takes linear time" {
	huge() {
		printf %s "$1" && head -c 60000000 /dev/zero | tr '\0' x && printf '%s\n' "$2"
	}
	same "$(huge '{"a":"' '","time":1}' | (ulimit -t 8 && read-fields --count))" 1
	same "$(huge $'a,time\n"' '",1' | (ulimit -t 8 && read-fields --count))" 1
}

# follows FIRST_LINES FILTER - the first event is shown while the pipe is still open.
follows() {
	local line writer reader
	rm -f in out && mkfifo in out
	read-fields <in >out 3>&- &
	exec {writer}>in {reader}<out
	printf %b "$1" | "$2" >&"$writer"
	read -r -t 10 -u "$reader" line || true
	exec {writer}>&- {reader}<&-
	wait $!
	same "${line#*: }" 'timer 1'
}

@test "an event is shown before the next line comes" {
	for filter in cat gzip; do
		follows '{"time":1,"event":"timer"}\n' $filter
		follows 'time,event\r\n1,timer\r\n' $filter
		follows 'timer(1).\n' $filter
	done
}

@test "rare spellings and faults of each format" {
	reads '{"case":1,"case":2}' '1: 2' -r '' -f case --lazily
	reads '{"m":{"id":7}}' '1: 7' -r '' -f case --case m.id --lazily
	reads '{"event":"a"}\n\xef\xbb\xbf{"event":"b"}' '1: a -\n2: b -'
	reads 'x;y\n1,5E-3;2,5e3\n' "2: '1.5E-3' '2.5e3'" -r '' -f x -f y
	reads "'a b'(1).\ntimer( 1.5 )." "1: 'a b' -\n2: timer 1.5"
	reads '(inform :content"a b")' "1: 'a b'" -r content
	reads 'x 1\n\xef\xbb\xbfy 2\n' "1: 'log-in' x 1\n2: 'log-in' y 2" -r name -f a -f b \
		--regex 'log-in=^(\w) (\d)' --columns 'a, b'
	skips '@1 a(aaaaaaaaaaaaaaaaaaaaaaaaa) b(1);' '1: b 1' --max-record 20
	refuses '(inform :X-time 1 :X-timestamp 2)' 'both "x-time" and "x-timestamp" could be the time'
	refuses '(inform :sender )' "log:1:17: expected an agent's name"
	refuses '@1 a;>print x' "log:1:13: expected '<' after the command"
	refuses '{"acl:term":5}' 'acl:term must be the text of a term'
	refuses '{"acl:term":"a. b"}' 'acl:term: expected one term'
	refuses '{}' 'give --sort or --reorder, not both' --sort --reorder 1
	refuses '{}' '%Z only skips the name of a zone' --time-format %Z
}

@test "gzip may be padded with zeros, and XML may have more names than are remembered" {
	same "$({ echo a. | gzip && head -c 70000 /dev/zero && echo b. | gzip; } | read-fields)" $'1: a -\n2: b -'
	awk 'BEGIN {
		print "<log>"
		for (i = 0; i < 6000; i++)
			printf "<event><int key=\"%0400d\" value=\"1\"/><int key=\"n\" value=\"%d\"/></event>\n", i, i
		print "</log>"
	}' >names.xes
	same "$(read-fields -r '' -f n names.xes | awk '$2 == NR - 1' | wc -l)" 6000
}

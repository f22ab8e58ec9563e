# The CSV reader.

load helper
load reading

@test "separators and line ends" {
	for separator in ',' ';' '\t' '|'; do
		for end in '\n' '\r\n' '\r'; do
			reads "time${separator}event${end}1${separator}a${end}2${separator}b" '2: a 1\n3: b 2'
		done
	done
	reads 'event;time;size, in m, at most\na;1;2,5\n' '2: a 1'
	reads 'time(s),event\n1,a\n' '2: a 1'  --time 'time(s)'
}

@test "quotes" {
	reads 'event,time\n"a,""b""\nc",1\n5" disk,"2"\n' "2: 'a,\"b\"\\\\nc' 1\n4: '5\" disk' 2"
	refuses 'event,time\na,1\n"b,2\n' 'log:3:1: this quote is never closed'
	refuses 'event,time\n"a"b,1\n' 'log:2:4: text follows the closing quote'
}

@test "a plain integer is an integer, and any other cell keeps its text" {
	reads 'id,x\n7,\n"7",\n007,\n-7,\n-0,\n+7,\n7.0,\nNA,\n,1\n1234567890123456,\n123456789012345678901234567890,\n12345678901234567x,' \
		"2: 7\n3: 7\n4: '007'\n5: -7\n6: '-0'\n7: '+7'\n8: '7.0'\n9: 'NA'\n10: -\n11: 1234567890123456\n12: 123456789012345678901234567890\n13: '12345678901234567x'" \
		-r '' -f id
}

@test "what spreadsheets add is passed over" {
	reads '\xef\xbb\xbfsep=;\r\nReport, March;;\r\nBy:;ann;\r\n;;\r\nTime;EVENT;x\r\n\r\n1;a;;;\r\n"";"";""\r\n2;b;' '7: a 1\n9: b 2'
	reads 'A title\n\np,q\n1,2\n' '4: 2' -r '' -f q --lazily
	reads 'time,event\n1,a\n\xef\xbb\xbftime,event\n2,b\n' '2: a 1\n4: b 2'
	reads 'time, event\n1, a \n2,  "b"\n' '2: a 1\n3: b 2'
	reads 'time,event\n1, a\n' "2: ' a' 1"
}

@test "columns are found whatever their letter case, and none is lost" {
	reads 'Case ID,Amount,,Amount\nc,1,2,3\n' '2: c 1 2 3' -r '' -f case -f amount -f column3 -f 'Amount#4'
	reads 'Case ID,Amount\nc,1\n' '2: c 1' -r '' -f case -f amount --lazily
	reads 'case:concept:name,concept:name\nc,a\n' '2: a c' -r name,sender --sender case
}

@test "--columns names the columns of a file without a header" {
	reads '1;a\n2;b\n' '1: a 1\n2: b 2' --columns time,event
	refuses '1,a\n2,b\n' 'log:1: this row looks like data, not a header: name the columns with --columns'
	refuses '1,a,b\n' 'the row has 3 cells, but --columns has 2' --columns time,event
}

@test "an ambiguous or missing column is refused" {
	refuses 'time,timestamp\n1,2\n' 'log:1: both "time" and "timestamp" could be the time: choose one with --time'
	refuses 'time,time\n1,2\n' 'both "time" and "time#2"'
	reads 'time,timestamp\n1,2\n' '2: - 2' --time timestamp
	refuses 'time,event\n' '--sender: there is no column "who"; the columns are "time", "event"' --sender who
}

@test "a row of the wrong width, or of totals, is malformed" {
	refuses 'time,event\n1\n' 'log:2: the row has 1 cell, but the header has 2'
	refuses 'time,event\n1,a,b\n' 'log:2: the row has 3 cells'
	refuses 'time,event,n\n1,a,5\n,,5\n' 'log:3: the row has neither a name nor a time'
	skips 'time,event\n1,"a\nb",c\n2,"b"c\n3,\xe9\n4,"d\n5,e\n' '7: e 5'
}

@test "--max-record is for each row, also while the header is sought" {
	printf '%d,%20000s\n' 1 x 2 x 3 x 4 x 5 x >rows
	same "$(cat <(echo p,q) rows | read-fields -r '' -f p --max-record 30000 | xargs)" '2: 1 3: 2 4: 3 5: 4 6: 5'
	# Were the separator a semicolon, this quote would open a cell that never ends.
	same "$(cat <(printf 'p,q\n0,"a;"\n') rows | read-fields -r '' -f p --max-record 30000 | wc -l)" 6

	local long
	printf -v long %70000s x
	skips "p,q\n1,$long\n2,y\n" '3: 2' -r '' -f p --max-record 100
	skips "1,$long\n\"a\"b,x\n2,y\n" '3: 2' -r '' -f p --max-record 100 --columns p,q
	refuses "p,$long\nx,y\n" 'log:1: the record is longer than 100 bytes' --max-record 100 --skip-bad
	refuses '"p"x,q\nx,y\n' 'log:1:4: text follows the closing quote' --skip-bad
}

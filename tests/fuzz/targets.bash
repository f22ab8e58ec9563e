# shellcheck shell=bash
# The fuzz targets. Each function target_NAME, in a folder of its own with a copy of the examples,
# says which files an input is cut into, which commands run on them, and where its seeds and the
# words of its dictionary come from. harness.c has the form of an input.
#
# A case in cases/NAME picks its command by number, so add new commands at the end.

RUN='acl-run --max-steps 20000 --max-event-memory 8M --max-memory 32M'
LTL='acl-check-ltl --max-memory 32M --time-unit s'

target_json() {
	files log
	readers json
	commands 'acl-fsm log' 'acl-fsm --messages log' 'guide-plan shop.yaml log'
	seeds ./*.jsonl
	quotations '^[[{]' QUOTE read-json mcp a2a tool-calls
	words term/json event/json event/mapping
}

target_csv() {
	files log
	readers csv
	commands 'acl-cat --decimal-comma log' 'acl-cat --from csv --columns a,time,c log'
	seeds ./*.csv
	quotations '[,;].*\n.' QUOTE read-csv csv-formulae
	words event/csv event/mapping
}

target_terms() {
	files log
	readers terms
	commands "$LTL -e always(p(?x)->once(?y:q(?x))) log"
	seeds ./*.pl
	quotations '[a-z)][.]\n' QUOTE syntax convert check-facts
	words term/prolog term/operators term/scanner event/terms
}

target_fipa() {
	files log
	readers fipa
	commands 'acl-fsm log' 'acl-cat --dedupe --to mermaid log'
	seeds orders.acl
	quotations '^[(]' QUOTE read-fipa convert
	words event/fipa
}

target_sl() {
	files log
	commands 'acl-cat --to '{terms,fipa,json}' log' "$RUN -c attitudes log"
	quotations '^[(].*[Ss][Ll]' QUOTE read-fipa convert attitudes
	for content in '((= (iota ?x (p ?x -1.5e3)) (set a 0x1F 20020101T000000000Z)))' \
		'((B i (forall ?y (implies (q :k ?y) (done (; (action j (go)) (| a b)) true)))))' \
		'((result (action j (f \"x\")) (sequence #2\"ab)))'; do
		echo "(inform :sender i :receiver j :language fipa-sl :content \"$content\")" >example
		seeds example
	done
	words event/sl
}

target_xml() {
	files log
	readers xml
	seeds visits.xes ask.xml
	quotations '^<' QUOTE read-xes read-messages
	words event/xes event/sumo event/message term/xml
}

target_monpoly() {
	files sig log
	commands 'acl-cat --from monpoly '{,'--sig sig '}{'--to json','--to monpoly','--skip-bad -d'}' log'
	seeds bank.sig+bank.log
	quotations '^@' $'p(int) q(a:string,b:float) r()\fQUOTE' read-monpoly mfotl
	quotations '[(].*(int|string|float)' $'QUOTE\f@1 p(1) q(a,2)\n' read-monpoly
	words event/monpoly event/signature
}

target_text() {
	files pattern log
	commands 'acl-cat --year 2024 --regex @ '{,'--skip-bad --sort ','--columns a,_,time ','--describe '}log \
		'acl-cat --from text --columns host,_,_,time,request,status,_ '{,'--skip-bad '}log
	printf '%s\f%s' 'a=^(?<time>.{15}) (?<host>\w+) (?<text>.*)' "$(<auth.log)" >named
	printf '%s\f%s' '^(\S+) (\S+) - \[(.*)]' "$(<access.log)" >unnamed
	printf '%s\f%s' '(?<n>\d+) (?<json>.*)|(?<n>x)' $'1 {"n":2,"time":3}\nx' >object
	seeds named unnamed object
	words event/text_in
}

target_times() {
	files format log
	commands 'acl-cat --time-format @ '{,'--year 2024 --zone Europe/Amsterdam '}log \
		'acl-cat --skip-bad --sort '{,'--year 2024 --zone America/New_York '}log 'acl-cat --reorder @ log' \
		'acl-check-ltl -e always(eventually[0,1h]false) --end-time @ log'
	quotations '^time\n' $'1h\fQUOTE' read-time
	for date in '%d.%m.%y %I:%M:%S.%f %p %z|01.02.24 1:02:03.25 PM +0100' '%s|1700000000.5' \
		'%a %b %e %T %Y|Tue Dec 31 23:59:59 2024' '2025-01-01|10/Oct/2000:13:55:36 -0700'; do
		printf '%s\ftime\n%s\n' "${date%|*}" "${date#*|}" >example
		seeds example
	done
	words base/date base/instant
}

target_formulae() {
	files rules.ltl log
	monitors '-f rules.ltl'
	seeds calls.ltl+calls.jsonl
	ledger 16 >example
	seeds ledger.ltl+example
	local suites=(first-order why formulae monitor check-ltl check-facts conditions policies state-ltl)
	quotations '^[ \t\n]*(rule|define) ' $'QUOTE\fLOG' "${suites[@]}"
	quotations '^(always|G|eventually|initially|not)[ [(]' $'rule r: QUOTE\fLOG' "${suites[@]}"
	quotations '^[^A-Z`:]* (until|since|unless|release)' $'rule r: always (QUOTE)\fLOG' "${suites[@]}"
	words temporal/{formula_parser,aggregate_parser,bounds_parser,definition_parser} condition/
}

target_mfotl() {
	files rule.mfotl log
	monitors '-f rule.mfotl'
	commands "$LTL -f rule.mfotl --to monpoly "{,'--negate ','--sig bank.sig ','--state state '}log
	seeds large.mfotl+bank.log
	quotations '^[^@`]*[A-Z][A-Z]|<-' $'QUOTE\fLOG' mfotl state-ltl
	words temporal/mfotl_{lexer,parser,term_parser,regex}
}

target_declare() {
	files model.decl log
	monitors '-f model.decl'
	quotations '[a-z0-9][[]' $'QUOTE\fLOG' declare
	words temporal/declare
}

target_protocols() {
	files p.yaml log
	commands 'acl-fsm -p p.yaml '{--lint,'--table --dot','--generate 3 --faults','--coverage log','--state state log'}
	traffic fipa 8 >example
	seeds machines.yaml+machines.jsonl questions.yaml+questions.jsonl {budget,calls}.yaml+example
	for name in fipa-contract-net fipa-auction-english fipa-recruiting fipa97-request ask-tell; do
		acl-fsm --source $name >source
		acl-fsm -p $name --generate 1 >example
		seeds source+example
	done
	quotations '(moves|extends|questions|roles):' $'QUOTE\f'"$(<machines.jsonl)" protocol-files referee ask-tell
	words protocol/ term/yaml
}

target_clauses() {
	files p.yaml log
	commands 'acl-fsm -p p.yaml '{log,'--messages log','--state state log',--table}
	traffic tool-calls 6 >example
	acl-fsm --source tool-calls >source
	seeds clauses.yaml+clauses.jsonl source+example
	quotations '(clauses|let|read):' $'QUOTE\f{"id":1,"method":"a"}\n{"id":1,"result":{"ms":200}}\n' clauses
	words clause/ condition/function
}

target_plans() {
	files plan.yaml log
	commands 'guide-plan plan.yaml '{--lint,--dot,log,'--replay log','--state state log','--with diner.yaml'}
	clients 12 >example
	guide-plan --source menu >menu.plan
	guide-plan --source convert-currency >currency.plan
	seeds {shop.yaml,booking.yaml,menu.plan,currency.plan}+example
	guide-plan menu --with <(echo '{name: a, request: Login, values: {user: a, password: b, menu: Exit}}') >dialogue || true
	seeds menu.plan+dialogue
	quotations 'capabilities:' $'QUOTE\f'"$(<example)" guide plan-lint
	words guide/
}

# A world may rightly ask for any amount of work, so these have a short life.
target_worlds() {
	files world.yaml
	commands 'acl-tour world.yaml --set world.duration=2 --set world.timeslice=0.5'{,' --svg film.svg'}
	for name in overtaking resolution-depth speed-bounds; do
		acl-tour --source $name >example
		seeds example
	done
	printf '%s\n' 'grid: {size: [2, 2], spacing: 60, lanes: 2, light: true}' 'agents: {car: {count: 6, roams: true}}' >example
	seeds example
	quotations '(paths|grid):.*agents:' QUOTE tour tour-world
	quotations '^(junctions|grid):' $'agents: {a: {}}\nQUOTE' tour tour-world
	quotations '^(agents|obstacles|rules|templates|walls|defaults):' \
		$'junctions: {A: [0, 0], B: [200, 0]}\npaths: {road: {through: [A, B]}}\nQUOTE' tour tour-world
	words tour/{load,control}
}

target_observe() {
	files net.xml log
	commands 'acl-tour --observe --map net.xml log'{,' --svg film.svg'}
	printf '%s\n' time,id,x,y,speed 10,bus,60,0,10 10,car,35,0,10 11,bus,69,0,8 11,car,45,0,10 >example
	seeds corner.net.xml+example
	words tour/network
}

target_verdicts() {
	files verdicts
	commands 'acl-report --to '{markdown,junit,tap,sarif,github,json,'html --log calls.jsonl'}' verdicts' \
		"$LTL -f calls.ltl --baseline verdicts calls.jsonl"
	$LTL -f calls.ltl --why --to json calls.jsonl >example || (($? == 1))
	acl-cat --split 1 --by order orders.csv >output
	$LTL -e 'always(shop->once(pay))' --by order --to json shard-0.jsonl >part || (($? == 1))
	seeds example part
	words report/{entry,stream}
}

target_rules() {
	files rules.pl log
	commands "$RUN -f rules.pl "{log,'--print changes --trace log','--state state log'}
	seeds run.pl+run-log.pl ballot.pl+auction.pl
	quotations ':-' $'QUOTE\fa.\ngo.\ntimer(5).\ngo(1).\n' run temporal-norms
	words logic/ institution/
}

target_events() {
	files log
	commands "$RUN "{'--print final','--print rules','--state state','-f run.pl'}' log'
	seeds run-log.pl auction.pl
	quotations 'addRule' QUOTE paper run norms
	awk -v rule='addRule([3, go([R,A],[R,[X|A]]), (' '/^[^%]/ && NR % 3 == 0 {
		gsub(/[.]( |$)/, ")]). go. deleteRule(3). " rule)
		printf "0%s%s true)]).\n", rule, $0 >(file = "seeds/goal-" NR)
		close(file)
	}' "$ROOT/tests/engine/cases.pl"
	words logic/
}

target_state-ltl() {
	ledger 40 >whole
	resumes "$LTL -f ledger.ltl"{,' --by desk --why',' --by desk --ordered',' --lag'} \
		"$LTL -e always(ask(id:?i)->(not(logout)until[1,5]reply(id:?i))or(next(login)))"
	printf '@%s\n' {1..9}' withdraw(ann,6000)(bob,9000)' >whole
	resumes "$LTL -f large.mfotl --sig bank.sig --to monpoly"
}

target_state-run() {
	cp run-log.pl whole
	resumes "$RUN -f run.pl"{,' --print changes'}
}

target_state-fsm() {
	for kind in machines questions clauses; do
		cp $kind.jsonl whole
		resumes "acl-fsm -p $kind.yaml"
	done
	traffic fipa 16 >whole
	resumes 'acl-fsm --coverage'
	traffic auction 16 >whole
	resumes acl-fsm
	for kind in ask-tell tool-calls mcp; do
		traffic $kind 16 >whole
		resumes "acl-fsm -p $kind"
	done
}

target_state-guide() {
	clients 30 >whole
	resumes 'guide-plan shop.yaml'
	guide-plan convert-currency --with <(echo '{name: a, request: ConvertCurrency, values: {amount: 1, from: A, to: B}}') >whole
	resumes 'guide-plan convert-currency --replay'
}

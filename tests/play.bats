# acl-fsm --play.
# shellcheck disable=SC2154

load helper

EXAMPLES=$BATS_TEST_DIRNAME/../man/examples

# message ACT FROM TO ID [CONTENT] [MORE] - a line of JSON.
message() {
	printf '{"performative":"%s","sender":"%s","receiver":"%s","conversation-id":"%s","content":"%s"%s}\n' \
		"$1" "$2" "$3" "$4" "${5-}" "${6-}"
}

# play PROTOCOL ROLE RULES [OPTION]... - hears the file `in`; `sent` is "act receiver id" for each.
play() {
	[[ -f $3 ]] || printf '%s\n' "$3" >rules
	run --separate-stderr acl-fsm -q -p "$1" --play "$2" -f "$([[ -f $3 ]] && echo "$3" || echo rules)" "${@:4}" in
	sent=$(jq -r '[.performative, .receiver, ."conversation-id" // "-"] | join(" ")' <<<"$output" | paste -sd,)
}

# net MANAGER [OPTION]... - a manager and the contractors, joined by pipes, into the file `log`.
net() {
	rm -f back log
	mkfifo back
	# shellcheck disable=SC2094
	timeout 60 acl-fsm -q -p fipa-contract-net --play initiator -f "$1" "${@:2}" <back | tee -a calls |
		timeout 60 acl-fsm -q -p fipa-contract-net --play participant -f "$EXAMPLES/contractor.pl" "${@:2}" |
		tee -a answers >back
	same "${PIPESTATUS[*]}" '0 0 0 0'
}

@test "the paper's responder takes each of its four branches, in conversations that overlap" {
	{
		message request ann bo c1 '((action bo (open door)))' ',"reply-with":"r1"'
		message request cy bo c2 '((action bo (open cellar)))'
		message request ann bo c3 '((action bo (open vault)))'
		message request ann bo c4 '((action bo (fly)))'
	} >in
	for protocol in fipa-request fipa97-request; do
		play "$protocol" participant "$EXAMPLES/responder.pl"
		same "$sent" 'agree ann c1,inform ann c1,agree cy c2,failure cy c2,refuse ann c3,not-understood ann c4'
		same "$status $stderr" '0 '
	done
	same "$(jq -r 'select(.performative == "inform") | "\(."in-reply-to") \(.content)"' <<<"$output")" \
		'r1 ((done (action (agent-identifier :name bo) (open door))))'
}

@test "the paper's initiator asks for what it desires, of one that it believes capable" {
	: >in
	play fipa97-request initiator 'initially(F) :- member(F, [desires(fly), desires(paint),
			capable(bo, cook), capable(cy, paint)]).
		open_conversation(_, To, request, [action(To, A)]) :-
			holds(capable(To, A)), remove(desires(A)).' --as ann
	same "$sent" 'request cy ann-1'
	contains "$output" '(action (agent-identifier :name cy) paint)'
}

@test "a protocol that one side prints, the other can load and play" {
	acl-fsm --source fipa97-query | sed 's/^name: .*/name: quiz/' >quiz.yaml
	message query-if ann bo c1 '' ',"protocol":"quiz"' >in
	play quiz.yaml participant 'select_reply(_, Replies, Act, []) :- last(Replies, Act).'
	same "$status $stderr" '0 '
	echo "$output" >>in
	run -0 acl-fsm -q --to json -p quiz.yaml in
	contains "$output" '"rule":"quiz","triggered":1,"met":1,'
}

@test "two agents joined by pipes finish a contract net that acl-fsm passes" {
	for format in '' --fipa; do
		rm -f calls answers
		net "$EXAMPLES/manager.pl" $format
		acl-cat --to json calls >calls.json
		acl-cat --to json answers >answers.json
		{
			grep cfp calls.json
			grep -v inform answers.json
			grep -v cfp calls.json
			grep inform answers.json
		} >log
		same "$(jq -r '"\(.performative) \(.sender) \(.receiver)"' log | tail -n +4 | paste -sd,)" \
			'propose ann initiator,propose bo initiator,refuse cy initiator,reject-proposal initiator ann,accept-proposal initiator bo,inform bo initiator'
		run acl-fsm -q --strict --to json log
		same "$status $(jq -c 'select(.met) | [.triggered, .met]' <<<"$output")" '0 [3,3]'
	done
}

@test "more tasks than a pipe holds do not jam it" {
	sed 's/^initially(task(paint))/initially(task(N)) :- between(1, 2000, N)/; s/cfp, Task) :-/cfp, paint) :-/; s/task(Task)/task(_)/' \
		"$EXAMPLES/manager.pl" >manager.pl
	net manager.pl
	same "$(grep -c accept-proposal calls) $(grep -c '"inform"' answers)" '2000 2000'
}

@test "an act that the state does not allow is an error, is not sent, and is undone" {
	message request ann bo c1 >in
	message request ann bo c2 >>in
	play fipa97-request participant "initially(first).
		select_reply(conv(c1, _, _), _, inform, []) :- remove(first).
		select_reply(conv(c2, _, _), _, refuse, []) :- holds(first)."
	same "$status $sent" '2 refuse ann c2'
	contains "$stderr" 'in:1: inform to ann is not sent: state 1 allows only [agree,refuse,not-understood]'
	play fipa97-request initiator 'open_conversation(_, bo, agree, []).'
	same "$status $sent" '2 '
	contains "$stderr" 'state 0 allows only [request]'
}

@test "a guard holds for the agent too, and fields can pass it" {
	cat >sale.yaml <<-'EOF'
		name: sale
		moves:
		  - {in: 0, from: initiator, act: order, if: '.amount > 10', to: end}
	EOF
	: >in
	play sale.yaml initiator 'initially(want(11)). initially(want(3)).
		open_conversation(_, shop, order, fields([amount=N])) :- remove(want(N)).' --as ann
	same "$status $sent $(jq .amount <<<"$output")" '2 order shop ann-1 11'
	contains "$stderr" 'does not pass the guard'
	play sale.yaml initiator 'open_conversation(_, shop, order, fields([amount=11, sender=bo])).'
	same "$status $sent" '2 '
}

@test "the rules hear only what the protocol accepts, for this role and this name" {
	{
		message agree ann bo c1
		message request ann cy c2
		message request ann bo c3 '' ',"protocol":"fipa-query"'
		message request ann bo c4
	} >in
	play fipa-request participant 'select_reply(_, [_|_], refuse, no).' --as bo
	same "$status $sent" '1 refuse ann c4'
	contains "$stderr" 'in:1: violation'
	contains "$stderr" 'in:3: warning: not-played'
}

@test "a message without an id is answered by its reply-with" {
	echo '(request :sender ann :receiver bo :content (action bo (open door)) :reply-with r7)' >in
	play fipa97-request participant "$EXAMPLES/responder.pl"
	same "$status $sent $(jq -r '."in-reply-to"' <<<"$output" | xargs)" '0 agree ann -,inform ann - r7 r7'
}

@test "the manager decides when the deadline passes, or the last answer is a fault" {
	{
		message propose ann initiator initiator-1 40
		message propose bo initiator initiator-1 50
	} >in
	play fipa-contract-net initiator "$EXAMPLES/manager.pl" --open
	same "$sent" 'cfp ann initiator-1,cfp bo initiator-1,cfp cy initiator-1'
	message agree cy initiator initiator-1 >>in
	play fipa-contract-net initiator "$EXAMPLES/manager.pl" --open
	contains "$sent" 'accept-proposal ann initiator-1,reject-proposal bo initiator-1'

	sed "s/cfp, Task) :-/cfp, fields([content=Task, 'reply-by'=10])) :- now(2),/" "$EXAMPLES/manager.pl" >manager.pl
	echo 'open_conversation(_, [], _, _) :- holds(task(_)).' >>manager.pl
	echo '{"name":"timer","time":2}' >in
	message propose ann initiator initiator-1 40 ',"time":5' >>in
	echo '{"name":"timer","time":11}' >>in
	play fipa-contract-net initiator manager.pl --open
	same "$status ${sent##*,}" '0 accept-proposal ann initiator-1'
}

@test "an error in a rule, rules that never stop, and a wrong role are trouble" {
	message subscribe ann bo c1 >in
	play fipa-subscribe participant 'select_reply(_, _, inform, X) :- X is foo + 1.'
	same "$status $sent" '2 '
	contains "$stderr" 'rules:1:'
	play fipa-subscribe participant 'select_reply(_, _, inform, again).'
	same "$status" 2
	contains "$stderr" 'messages in a row'
	play fipa-subscribe bidder 'select_reply(_, _, inform, again).'
	contains "$stderr" 'are initiator and participant'
	play fipa-subscribe participant 'select_reply(_, inform, again).'
	contains "$stderr" 'the hook is select_reply/4'
}

@test "a silent initiator ends what may end, and either role has its usual name too" {
	echo '{roles: [caller, callee], states: {1: {may-end: true}}, moves: [{in: 0, from: caller, act: hello, to: 1},
		{in: 1, from: caller, act: bye, to: end}]}' >p.yaml
	: >in
	play p.yaml initiator 'initially(greet(bo)).
		open_conversation(_, To, hello, []) :- remove(greet(To)).
		on_end(conv(_, _, bo)) :- add(greet(cy)).'
	same "$sent" 'hello bo caller-1,hello cy caller-2'
}

@test "a call to 12,000 bidders is decided in linear time, and all are answered" {
	sed 's/\[ann, bo, cy\], cfp, Task) :-/To, cfp, Task) :- numlist(1, 12000, To),/' "$EXAMPLES/manager.pl" >manager.pl
	seq 12000 -1 1 | sed 's/.*/{"act":"propose","from":&,"to":"initiator","conversation":"initiator-1","content":&}/' >in
	(ulimit -t 10 && acl-fsm -q --open -p fipa-contract-net --play initiator -f manager.pl in >out)
	same "$(cut -d '"' -f 4 out | uniq -c | xargs)" '12000 cfp 1 accept-proposal 11999 reject-proposal'
}

@test "a rule that was silent is asked again once anything that it read has changed" {
	local rules='initially(task). open_conversation(_, [a, b, c], cfp, x) :- remove(task).
		select_reply(conv(_, _, a), [_|_], '"'reject-proposal'"', []) :- ' test more
	{
		message propose a initiator initiator-1 1 ',"time":1'
		message propose b initiator initiator-1 2 ',"time":2'
	} >in
	while IFS='|' read -r test more; do
		play fipa-contract-net initiator "$rules $test. ${more:+add_message(conv(_, _, $more.} on(ring) :- add(go)." --open
		same "$test: $status ${sent##*,}" "$test: 0 reject-proposal a initiator-1"
	done <<-'EOF'
		holds(go)|b), _, _) :- add(go)
		holds(n(2))|_), _, N) :- atom_number(N, M), replace(n(M))
		holds(Fact), Fact == go|b), _, _) :- add(go)
		\+ holds(stop)|B), _, _) :- ( B == a -> add(stop) ; remove(stop) )
		holds(s:go)|b), _, _) :- open_space(s), add(s:go)
		holds(go)|a), _, _) :- at(2, ring)
		unanswered(1)
		conversation_state(_), unanswered(N), N < 2
		now(2)
		field(content, '2')
	EOF
}

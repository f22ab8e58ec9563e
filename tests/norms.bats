#!/usr/bin/env bats
# The norms and protocols components. SEEDS=2000 tries more random institutions.
# shellcheck disable=SC2154

load helper
load running

# norms FACTS EVENTS [RULES] - each act that counts leaves did(Agent, Name).
norms() {
	institution ":- use(protocols). initially(Fact) :- member(Fact, [$1]).
		act(From, _, Name, _) :- add(did(From, Name)). ${3-}" "$2"
}

PAY='speechAct(a,b,pay,[5]).'

# covers CONDITION [ACT] - prints whether a power with it makes the act count.
covers() {
	norms "power(a,pay,$1), rich(a), role(b,bank)" "${2-$PAY}" 'odd(N) :- N mod 2 =:= 1.'
	((status == 0)) && grep -c '^did' <<<"$output"
}

@test "random norms, roles and logs give an independent evaluator's findings and facts" {
	swipl --on-error=status -g "random_cases(${SEEDS:-60})" -t halt \
		"$ROOT/tests/oracles/norms.pl" </dev/null
}

@test "Fig. 2, step 2: an obligation gives permission and power, once; the oldest goes first" {
	norms 'obliged(a,pay,[],1,9), obliged(r,pay,[],2,5), role(a,r), sanction(a,pay,[],3)' "$PAY"
	has 'did(a,pay)'
	found '1 pending 2 [agent=a]'
	norms 'obliged(a,pay,[],1,9)' "$PAY"$'\n'"$PAY"
	found '2 warning no-power [agent=a]'
}

@test "Fig. 2, step 3: each code is applied once, unless the act is permitted" {
	bans='power(a,pay,[]), role(a,r), sanction(a,pay,[],1), sanction(r,pay,[],1), sanction(_,_,[],2)'
	norms "$bans" "$PAY"
	found '1 violation 1 [agent=a]' '1 violation 2 [agent=a]'
	has 'did(a,pay)' 'sanctioned(a,1,1)' 'sanctioned(a,2,1)'
	norms "$bans, permitted(r,pay,[])" "$PAY"
	found
}

@test "Fig. 2, step 4: without power the act is discarded, and keeps its sanction" {
	norms 'sanction(a,pay,[],1)' "$PAY"
	found '1 violation 1 [agent=a]' '1 warning no-power [agent=a]'
	has 'sanctioned(a,1,1)'
	lacks did
	norms 'permitted(a,pay,[])' "$PAY"
	lacks did
}

@test "a lapse falls on all who play the role, and runs on_sanction" {
	norms 'role(a,r), role(b,r), obliged(r,pay,[],1,5), obliged(idle,pay,[],2,5),
		obliged(_,pay,[],3,5), obliged(a,pay,[],4,never)' 'timer(6).' \
		'on_sanction(Agent, Code) :- add(fined(Agent, Code)).'
	has 'fined(a,1)' 'fined(b,1)' 'fined(idle,2)' 'fined(anyone,3)'
	contains "$findings" 'pending 4 [agent=a]'
}

@test "conditions" {
	for condition in '[C>4,Content=[C]]' '[Sender=S,rich(S)]' '[Content=[C],odd(C)]' '[Receiver=[b]]' \
		'[\+ rich(Receiver)]' '[(rich(b);role(Receiver,bank))]' '[(rich(b)->fail;true)]'; do
		same "$condition $(covers "$condition")" "$condition 1"
	done
	for condition in '[Content=[C],C>5]' '[Content>1]' '[_>1]' '[Receiver=bank]' '[poor(a)]'; do
		same "$condition $(covers "$condition")" "$condition 0"
	done
	same "$(covers '[Content=[C],C>4]' "speechAct(a,b,pay,['5']).")" 1
	same "$(covers '[Content=[C],C>4]' 'speechAct(a,b,pay,[2+3]).')" 0
}

@test "the order of receivers does not matter, even within another test" {
	same "$(covers '[Receiver=[c,b]]' 'speechAct(a,[b,c],pay,[]).')" 1
	same "$(covers '[\+ Receiver=[c,b]]' 'speechAct(a,[b,c],pay,[]).')" 0
}

@test "a role's name gives an agent nothing, however it is known to be one" {
	for rules in 'role_name(a).' 'on(event(hire)) :- add(role(z,a)).' 'initially(role(z,R)) :- R=a.'; do
		norms 'power(a,pay,[])' "$PAY" "$rules"
		lacks did
		norms '' "$PAY" "$rules initially(power(Who,pay,[])) :- as_agent(a,Who)."
		has 'did(a,pay)' 'power(agent(a),pay,[])'
	done
}

@test "an agent with many roles is bound by the norms of just those, within a few steps a role" {
	norms 'power(a,pay,[])' "$PAY" 'initially(role(a,R)) :- between(1,3000,N), R is N*7919 mod 3001.
		initially(sanction(R,pay,[],R)) :- between(1,6000,R).'
	same "$(grep -c ^sanctioned <<<"$output")" 3000
	has 'sanctioned(a,1,1)' 'sanctioned(a,3000,1)'
	run -1 acl-run -f rules --max-steps 2M log
}

@test "a role may be a term" {
	norms 'role(a,owner(4)), role(a,owner(5)), power(owner(N),pay,[Content=[N]])' \
		"$PAY"$'\nspeechAct(a,b,pay,[6]).'
	found '2 warning no-power [agent=a]'
}

@test "the four acts that change the rules work for one whose power names them" {
	norms 'power(a,addRule,[]), power(a,deleteRule,[]), power(a,addNorm,[]), power(a,deleteNorm,[])' \
		'speechAct(a,b,addRule,[[1,act(_,_,pay,[N]),add(paid(N))]]).
		speechAct(a,b,addNorm,[power(b,pay,[Content=[N],N>1])]). speechAct(b,a,pay,[2]).
		speechAct(a,b,deleteRule,[1]). speechAct(b,a,pay,[3]).
		speechAct(a,b,deleteNorm,[power(b,_,_)]). speechAct(b,a,pay,[4]).'
	same "$(grep paid <<<"$output")" 'paid(2).'
	found '4 warning no-power [agent=b]'
	norms 'power(a,addNorm,[])' 'speechAct(a,b,addNorm,[rich(a)]).'
	trouble 'expected a norm or a role'
}

@test "a power or a duty to do anything does not change the rules" {
	for norm in 'power(a,_,[])' 'obliged(a,_,[],1,never)'; do
		norms "$norm" 'speechAct(a,b,addNorm,[role(a,king)]).'
		lacks king
	done
}

@test "the hooks empowered, needs_named_power and routed" {
	norms '' "$PAY" 'empowered(a, _, pay, _).'
	has 'did(a,pay)'
	norms 'power(_,_,[])' "$PAY" 'needs_named_power(pay, [5]).'
	lacks did
	norms 'power(a,pay,[])' "$PAY" \
		'routed(F, T, pay, B) :- counts(F, T, pay, B), take_effect(F, T, give, B).'
	facts 'did(a,give)' 'power(a,pay,[])'
}

@test "a group's rules hold only within it, and only its founder makes them" {
	norms 'power(a,initProtocol,[]), power(_,greet,[])' \
		'speechAct(a,[b],initProtocol,[g,group]).
		speechAct(a,b,addRule,[g,[1,act(F,_,greet,_),tone(T),add(greeted(F,T))]]).
		speechAct(a,b,addRule,[g,[2,tone(warm)]]).
		speechAct(a,b,addRule,[g,[3,speechAct(_,_,wave,_,[R,A],[R,[waved|A]])]]).
		speechAct(b,a,greet,[g]). speechAct(b,a,wave,[g]). speechAct(c,a,greet,[]).
		speechAct(b,a,addRule,[g,[4,x]]).
		speechAct(b,a,exitProtocol,[g]).
		speechAct(c,a,greet,[g]).' '[1,tone(cold)].'
	same "$(grep -E 'greeted|waved' <<<"$output")" $'g:waved.\ng:greeted(b,warm).'
	found '6 warning no-power [agent=b]' '7 warning no-power [agent=b]' '8 warning no-power [agent=c]'
}

@test "founding a group needs a power that names it" {
	norms 'power(_,_,[])' 'speechAct(a,[b],initProtocol,[g,group]).'
	found '1 warning no-power [agent=a]'
}

@test "slips that would pass every log are refused at load" {
	while IFS='|' read -r rules message; do
		institution ":- use(norms). $rules" "$PAY"
		trouble "$message"
	done <<-'END'
		act(A,_,_,_) :- add(obliged(A,pay,[],9)).|rules:1:36: the norm obliged has 5 arguments, not 4
		initially(global:sanction(_,pay,1)).|the norm sanction has 4 arguments, not 3
		act(A,_,_) :- add(x(A)).|nothing calls act/3: the hook is act/4
		initially(a,b).|the hook is initially/1
		sanction(_,pay,[],1).|write initially(sanction(...))
		role(a,r).|write initially(role(...))
		act(_,_,_,Content) :- add(power(a,b,[Content=x])).|another name, such as Body
		initially(power(a,pay,true)).|expected list, found true
		initially(obliged(a,pay,[],1,soon)).|expected a time, found soon
	END
}

@test "a slip is found above the directive that makes it one, and excused by one below" {
	institution 'initially(obliged(a, b)).
		make(Content) :- add(power(a,b,[Content=x])).
		:- fact(power/2). initially(power(a,b,c,d)).
		initially(sanction(mine)). :- use(norms). initially(sanction(yours)). :- fact(sanction/1).' "$PAY"
	trouble 'rules:1:11: the norm obliged has 5 arguments, not 2'
	trouble 'rules:2:3: in a norm'
	trouble 'rules:3:31: the norm power has 3 arguments, not 4'
	same "$(grep -c ^acl-run <<<"$errors")" 3
}

@test "a norm's code may be any term, and its deadline a sum of floats" {
	institution ':- use(norms). initially(sanction(_, pay, [Content=[N]], over(N))).
		initially(obliged(a, ask, [], 1, Due)) :- Due is 0.1 + 0.2.' 'speechAct(a,b,pay,[7]). timer(1).'
	has 'sanctioned(a,over(7),1)'
	contains "$errors" 'no ask by 0.3 ('
}

@test "a clause for any component's hook is refused until that component is loaded" {
	count=0
	for file in "$ROOT"/lib/bundled/components/*.pl; do
		name=$(basename "$file" .pl)
		while IFS=/ read -r hook arity; do
			clause="$hook($(seq -s , "$arity"))."
			for rules in "$clause" "$clause :- use($name)."; do
				institution "$rules" "$PAY"
				trouble "rules:1:1: $hook/$arity is a hook of $name: write :- use($name). above"
			done
			count=$((count + 1))
		done < <(sed -n '/^:- multifile/,/^$/p' "$file" | sed 's/%.*//' | grep -oE '\w+/[0-9]+')
	done
	((count >= 15))
	helper='on_sanction(_, _). on(_) :- on_sanction(a, 1).'
	institution "$helper" "$PAY"
	same "$errors" ''
	institution "$helper :- use(norms)." "$PAY"
	trouble 'rules:1:1: on_sanction/2 is a hook of norms'
}

@test "a misspelt hook is warned of, unless something calls it" {
	norms 'power(a,pay,[])' "$PAY" 'on_sanctoin(_, _).'
	contains "$errors" 'warning: nothing calls on_sanctoin/2: did you mean the hook on_sanction?'
	norms 'power(a,pay,[])' "$PAY" 'on_sanctoin(_, _). on_sanction(A, C) :- on_sanctoin(A, C).'
	same "$errors" ''
}

@test "what only looks like a slip is not one" {
	institution ':- use(norms). :- fact(power/2). :- dynamic(act/1). act(x).
		role(a,r). initially(role(A,R)) :- role(A,R). initially(power(x,y)).' 'timer(1).'
	facts 'power(x,y)' 'role(a,r)'
}

@test "a log in which no sender was found does not pass" {
	institution ':- use(norms).' $'ticket,activity\n1,open' --from csv
	trouble 'say which field holds the agent with --sender'
}

@test "among many obligations of one agent, an act finds its own within a few steps" {
	events=$(seq 2000 | sed 's/.*/speechAct(a,b,ask,[&])./'
		seq 2000 -1 1 | sed 's/.*/speechAct(a,b,pay,[&,&])./')
	for content in '[I,I]' '[I,_]' '[_,I]' '[I|_]'; do
		institution ":- use(norms). empowered(_,_,ask,_).
			act(_,_,ask,[I]) :- add(obliged(a,pay,[Content=$content],1,9))." "$events" --max-steps 500
		facts
		found
	done
}

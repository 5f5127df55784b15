"""Makes a request's plan: is it an answer, what are its parts, which tool does each wish for, and with what values."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from threadpoolctl import threadpool_limits

from jacky_common.errors import JackyError
from jacky_common.tools import Outcome, Receipt
from jacky_common.wordings import Wording
from jacky_cortex.understanding import answers, teaching
from jacky_cortex.understanding.advisers import Adviser, NoAdviser
from jacky_cortex.understanding.amounts import is_move
from jacky_cortex.understanding.asides import Asides
from jacky_cortex.understanding.chat import is_framed
from jacky_cortex.understanding.choosing import choose
from jacky_cortex.understanding.context import Context, Exchange, Toolbox
from jacky_cortex.understanding.cuts import clauses
from jacky_cortex.understanding.follow_ups import follow_up, undo
from jacky_cortex.understanding.frames import Frames
from jacky_cortex.understanding.models import Models
from jacky_cortex.understanding.naming import without_name
from jacky_cortex.understanding.new_tools import choose_new
from jacky_cortex.understanding.occasions import Occasions
from jacky_cortex.understanding.parts import parts
from jacky_cortex.understanding.pending import completed
from jacky_cortex.understanding.plan import Decider, Kind, Plan, Source, Topic, Wish
from jacky_cortex.understanding.ranking import (
    ABILITIES,
    CANNOT,
    FOLLOW_UPS,
    INSTEAD,
    RESTART,
    TALK,
    UNDO,
    Ranker,
)
from jacky_cortex.understanding.reading import Reader
from jacky_cortex.understanding.times import matter_of
from jacky_cortex.understanding.topics import Topics
from jacky_cortex.understanding.usage import Usage
from jacky_cortex.understanding.values import calls
from jacky_cortex.understanding.vetoes import WISHED, vetoed
from jacky_cortex.understanding.weighing import in_context
from jacky_cortex.understanding.wishes import Wishes
from jacky_cortex.understanding.wordings import Wordings

MAX_WISHES = 8
RESTARTS = ("close_app", "open_app")


class Planner:
    """One thread uses it. It keeps what it has learned of the tools, and of requests only the owner's wordings."""

    def __init__(self) -> None:
        threadpool_limits(1, "blas")  # its idle threads would spin on the language model's cores
        self.reader = Reader()
        self._topics = Topics(self.reader)
        self._occasions = Occasions(self.reader)
        self._asides = Asides(self.reader)
        self._frames = Frames(self.reader)
        self._wordings: Wordings | None = None
        self._usages: dict[str, Usage] = {}
        self._ranker: Ranker | None = None

    def learn(self, toolbox: Toolbox) -> Ranker:
        """At once unless the tools have changed, and then in a moment unless their examples are new."""
        usages = {}
        for tool in toolbox.tools:
            known = self._usages.get(tool.name)
            usages[tool.name] = known if known and known.tool == tool else Usage(tool, self.reader).prepared()
        if self._ranker is None or usages != self._usages:
            self._ranker, self._usages = Ranker(list(usages.values()), self.reader), usages
        return self._ranker

    def learn_wordings(self, wordings: Sequence[Wording], toolbox: Toolbox) -> Wordings:
        """At once unless they or the tools have changed."""
        known, ranker = self._wordings, self.learn(toolbox)
        if not (known and known.given == wordings and known.ranker is ranker):
            self._wordings = known = Wordings(wordings, ranker, self.reader)
        return known

    def matches(self, wordings: Sequence[Wording], texts: Iterable[str]) -> Iterator[list[Wording]]:
        """For each text, the wordings that would decide it. Any thread may ask, once the tools are learned."""
        if (ranker := self._ranker) is None:
            raise JackyError("The cortex has not learned its tools yet.")
        fitted = Wordings(wordings, ranker, self.reader)
        for text in texts:
            found = teaching.stretches(text, fitted, self._models(ranker, NoAdviser()))
            yield [wording for _, wording in found if wording]

    def plan(self, request: str, toolbox: Toolbox, context: Context, adviser: Adviser) -> Plan:
        request = without_name(request, context.name, dictated=bool(context.pending and context.pending.lacks))
        return tuple(map(self._with_hours, self._read(request, toolbox, context, adviser)))

    def _with_hours(self, wish: Wish) -> Wish:
        matter = matter_of(wish, self._usages[wish.tool].schemas) if wish.tool in self._usages else ""
        return replace(wish, usual=self._occasions(matter)) if matter else wish

    def _models(self, ranker: Ranker, adviser: Adviser) -> Models:
        read = cache(self.reader)
        return Models(read, cache(lambda text: ranker(read(text))), self._usages, adviser, self._asides)

    def _read(self, request: str, toolbox: Toolbox, context: Context, adviser: Adviser) -> Plan:
        models = self._models(self.learn(toolbox), adviser)
        if wish := completed(request, models, toolbox, context):
            return (wish,)
        offer = answers.offered(context.question)
        if offer and answers.agrees(request, (verb for tool in toolbox.tools for verb in tool.verbs)):
            offered = (wish for wish in _plan(offer, models, toolbox, context) if wish.tool)
            if agreed := tuple(replace(wish, decided_by=Decider.ANSWER) for wish in offered):
                return agreed
        alone = replace(context, exchanges=())
        apart = partial(self._in_own_words, models=models, toolbox=toolbox, context=alone)
        plan = teaching.framed(request, self._frames, apart, models, toolbox, context)
        return tuple(
            wish if wish.kind is Kind.CHANGE else replace(wish, about=self._topic(request, models))
            for wish in (plan or self._in_own_words(request, models, toolbox, context))[:MAX_WISHES]
        )

    def _topic(self, request: str, models: Models) -> Topic:
        """Chat that ends in a wish is one, though no tool was found for it."""
        topics = (self._topics(models.read(request[span.start :])) for span in clauses(request))
        whole = next(topics)
        return Topic.WISH if whole in (Topic.CHAT, Topic.HINT) and Topic.WISH in topics else whole

    def _in_own_words(self, request: str, models: Models, toolbox: Toolbox, context: Context) -> Plan:
        if not context.wordings:
            return _plan(request, models, toolbox, context)
        plan: Plan = ()
        known = self.learn_wordings(context.wordings, toolbox)
        for words, wording in teaching.stretches(request, known, models):
            if wording:
                may_be_remark = known.may_be_borrowed(words) and models.rank(words).wished < WISHED
                plan += teaching.as_learned(words, wording, toolbox, context.language, may_be_remark=may_be_remark)
            else:
                plan += _plan(words, models, toolbox, context)
        return plan


def _plan(request: str, models: Models, toolbox: Toolbox, context: Context) -> Plan:
    plan: list[Wish] = []
    planned: list[Wish] = []
    for part in parts(request, models):
        new, ranking = choose_new(part, in_context(part, models, context), models.usages, models.adviser)
        choice = new or choose(part, ranking.odds, models.usages, models.adviser)
        choice = replace(choice, decided_by=Decider.MODEL) if ranking.advised else choice
        wishes = Wishes(part, choice, toolbox, context.language)
        found = [vetoed(wish, ranking, wishes) for wish in _wishes(wishes, models, context)]
        if any(wish.kind is Kind.CHANGE for wish in found) and is_framed(request, models):
            found = [*map(wishes.doubted, found)]
        if planned and choice.name in (INSTEAD, UNDO) and all(wish.kind is not Kind.TALK for wish in found):
            plan = [wish for wish in plan if wish not in planned]  # what has not been done needs no taking back
            found = found if choice.name == INSTEAD else [wishes.of_kind(Kind.TALK)]
        planned = [wish for wish in found if wish.kind is Kind.CHANGE]
        for wish in found:
            _add(plan, wish)
        if made := tuple(_as_receipt(wish) for wish in found if wish.is_call):  # for an "it" in a later part
            context = replace(context, exchanges=(*context.exchanges, Exchange(part, context.last.said, made)))
    return tuple(plan[:MAX_WISHES])


def _wishes(wishes: Wishes, models: Models, context: Context) -> Iterator[Wish]:
    chosen = wishes.choice.name
    names = RESTARTS if chosen == RESTART else (chosen,)
    if chosen in (TALK, ABILITIES):
        yield wishes.of_kind(Kind(chosen))
    elif chosen == UNDO:
        yield from undo(wishes, context)
    elif chosen in FOLLOW_UPS:
        yield from follow_up(wishes, models, context)
    elif chosen != CANNOT and (usage := models.usages.get(names[0])):
        adviser = None if names[0] in wishes.toolbox.withheld else models.adviser
        for given in calls(usage, models.read(wishes.words), context, adviser):
            yield from (wishes.call(name, given) for name in names)
    else:
        yield wishes.of_kind(Kind.CANNOT)


def _add(plan: list[Wish], wish: Wish) -> None:
    """ "It's too loud, turn it down" is one wish: of two for one tool, one that gives no value of its own goes."""
    last = plan[-1] if plan else None
    if last and (last.tool, last.kind) == (wish.tool, wish.kind) and wish.kind is not Kind.READ:
        if _is_vague(last):
            plan.pop()
        elif _is_vague(wish) or last.arguments == wish.arguments:
            return
    plan.append(wish)


def _is_vague(wish: Wish) -> bool:
    steps = [is_move(value) and wish.sources[name] is Source.IMPLIED for name, value in wish.arguments.items()]
    return not wish.arguments or bool(wish.lacks) or any(steps)


def _as_receipt(wish: Wish) -> Receipt:
    changes = wish.kind is Kind.CHANGE
    return Receipt(tool=wish.tool, arguments=wish.arguments, outcome=Outcome.SUCCEEDED, changes_world=changes)

"""Searching a workspace: for a client, and for a prompt."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from jacky_memory.facts import fact_list
from jacky_memory.facts.knowledge import Knowledge
from jacky_memory.facts.wiki import Answer
from jacky_memory.language.clauses import sentence_case
from jacky_memory.language.keywords import key_set
from jacky_memory.language.lexicon import language_of, named, words_of
from jacky_memory.recall.ranking import Candidate, Shortlist
from jacky_memory.refusals import Refusal
from jacky_memory.store.records import USER, Episode, Fact, State
from jacky_memory.workspace import Workspace

KINDS = ("turn", "fact", "entry")
MAX_HITS = 1_000
MAX_QUERY = 8_000

CEILING = 10_000 * fact_list.BYTES_A_TOKEN
"""Bytes of knowledge in one prompt, whatever the cortex allows."""
MAX_SENTENCES, MAX_EPISODES, MAX_EXCERPT = 6, 2, 300
"""A local model reads about 30 tokens a second, and all of this is read before the first word of the reply."""
CANDIDATES = 8
"""Turns that are ranked for a prompt."""
SAME_TOPIC = 0.55
"""The cosine from which a turn is relevant to a request without sharing its keywords."""


@dataclass(frozen=True, kw_only=True)
class Hit:
    """See `jacky_msgs/msg/Hit`."""

    id: str
    kind: str
    text: str
    score: float
    speaker: str = ""
    reply: str = ""
    time: str = ""
    outdated: bool = False


def search(space: Workspace, query: str, count: int, kind: str = "") -> list[Hit]:
    if kind and kind not in KINDS:
        raise Refusal(f"The kind must be one of {', '.join(KINDS)}, not {kind[:40]!r}.")
    if count > MAX_HITS:
        raise Refusal(f"k is {count:,}; the limit is {MAX_HITS:,}.")
    if kind == "turn":
        return _turn_hits(space, query, count)
    answer = space.wiki.look_up(query)
    if kind == "entry":
        entries = enumerate(entry for entry in answer.entries if entry.summary)
        return [Hit(id=entry.id, kind=kind, text=entry.summary, score=1 / (1 + at)) for at, entry in entries][:count]
    found = {fact.id: fact for fact in [*answer.facts, *answer.via.values(), *answer.related, *answer.background]}
    facts = [
        Hit(id=fact.id, kind="fact", text=fact.text, score=1 / (1 + at), time=fact.time.isoformat())
        for at, fact in enumerate(fact for fact in found.values() if fact.state is State.CURRENT)
    ]
    turns = [] if kind else [hit for hit in _turn_hits(space, query, 2 * count) if not hit.outdated]
    return [*facts[: max(count - len(turns), (count + 1) // 2)], *turns][:count]


def _turn_hits(space: Workspace, query: str, count: int) -> list[Hit]:
    ranked = space.ranking(query).best(count)
    turns = space.store.numbered(hit.number for hit in ranked)
    outdated = _outdated(turns.values(), space.knowledge)
    return [
        Hit(
            id=turn.id,
            kind="turn",
            text=turn.text,
            score=hit.score,
            speaker=turn.speaker,
            reply=turn.reply,
            time=turn.time.isoformat(),
            outdated=turn.id in outdated,
        )
        for hit in ranked
        for turn in [turns[hit.number]]
    ]


def _outdated(turns: Collection[Episode], knowledge: Knowledge) -> set[str]:
    """The turns that state or repeat a superseded fact, and are not its correction."""
    found = set()
    for old in knowledge.having(State.SUPERSEDED):
        new = knowledge.facts.get(old.superseded_by)
        corrections = new.turns if new and new.state is State.CURRENT else ()
        value = key_set(old.value)
        for turn in turns:
            repeats = value and value <= key_set(turn.words) and (new is None or turn.time <= new.time)
            if (turn.id in old.turns or repeats) and turn.id not in corrections:
                found.add(turn.id)
    return found


def head(space: Workspace, max_facts: int, max_bytes: int) -> fact_list.FactList:
    return fact_list.consolidated(space.knowledge.having(State.CURRENT, USER), max_facts, min(max_bytes, CEILING))


def memories(space: Workspace, request: str, max_bytes: int, in_prompt: Collection[str] = ()) -> list[str]:
    """Short, current sentences that bear on a request, best first. `in_prompt` has the ids of facts to leave out."""
    wiki = space.preview()
    answer = wiki.look_up(request)
    if not answer.entries or not wiki.triggered(request):
        answer = wiki.look_up(_with_names(space, wiki.knowledge, request))
    facts = _chosen(answer, in_prompt)
    sentences = [entry.page.summary for entry in answer.entries if entry.page.summary] + _worded(facts, answer)
    settled = answer.facts or (answer.via and answer.only_names)
    if not settled or language_of(request).grammar.asks_about_talk.search(request):
        told = {
            turn
            for fact in wiki.knowledge.facts.values()
            if fact in facts or fact.id in in_prompt
            for turn in fact.turns
        }
        sentences += _episodes(space, wiki.knowledge, request, told)
    return _fitting(sentences, min(max_bytes, CEILING))


def candidates(space: Workspace, request: str) -> list[Candidate]:
    """The turns that the last `memories` chose from, if it was for this request."""
    last = space.last_shortlist
    return last.ranking.candidates(CANDIDATES, last.shown) if last and last.request == request[:MAX_QUERY] else []


def _with_names(space: Workspace, knowledge: Knowledge, request: str) -> str:
    """A request with the names that its "she" or "his" stand for."""
    language = language_of(request)
    if pronouns := [word for word in words_of(request) if language.pronouns.get(word) in ("m", "f")]:
        discourse = space.reader(knowledge, space.clock()).discourse
        return " ".join([*discourse.meant(pronouns[0], USER, language), request])
    return request


def _chosen(answer: Answer, in_prompt: Collection[str]) -> list[Fact]:
    names = {entry.page.name for entry in answer.entries} - {USER}
    # A fact in the speaker's own words, under no field, may be the answer too, or its correction.
    unlabelled = sorted((f for f in answer.background if f.subject in names and not f.category), key=lambda f: f.time)
    if answer.via and answer.only_names:
        facts = list(answer.via.values())
    elif answer.facts or (answer.fields and unlabelled):
        facts = answer.facts + unlabelled[-2 if answer.facts else -MAX_SENTENCES :]
    else:
        facts = [fact for fact in answer.background if names]
    return [fact for fact in facts if fact.id not in in_prompt]


def _worded(facts: Sequence[Fact], answer: Answer) -> list[str]:
    """One sentence a subject, and a hop joined up, since a small model answers from one sentence only.

    "Bob's girlfriend Alice likes jazz and works in the garden."
    """
    links = list(answer.via.values())
    sentences = [link.text for link in links if any(link.value == later.subject for later in links)]
    predicates: dict[tuple[str, str], list[str]] = {}
    others, distinct = [], {fact.id: fact_list.for_prompt(fact) for fact in facts}
    for text, (fact, *_) in fact_list.joined(distinct.values())[:MAX_SENTENCES]:
        if text.startswith(f"{fact.subject} "):
            predicates.setdefault((fact.subject, fact.language), []).append(text[len(fact.subject) + 1 :].rstrip("."))
        else:
            others += [link.text for link in links if link.value == fact.subject] + [text]
    for (subject, code), said in predicates.items():
        role = answer.via[subject].role if subject in answer.via else ""
        sentences.append(sentence_case(f"{role} {subject} {named(code).listed(said)}"))
    return list(dict.fromkeys(sentences + others))


def _episodes(space: Workspace, knowledge: Knowledge, request: str, told: Collection[str]) -> list[str]:
    """Jacky's own replies come back only when asked for: they may have been wrong."""
    language = language_of(request)
    about_talk = bool(language.grammar.asks_about_talk.search(request))
    topic = key_set(language.grammar.asks_about_talk.sub("", language.grammar.chatter.sub("", request)))
    if not topic and not about_talk:
        return []
    ranking = space.ranking(request)
    ranked = ranking.best(CANDIDATES)
    turns = space.store.numbered(hit.number for hit in ranked)
    left_out = _outdated(turns.values(), knowledge).union(told)
    found: dict[str, int] = {}
    for hit in ranked:
        turn = turns[hit.number]
        words = turn.words if about_talk else turn.text
        relevant = (
            about_talk or hit.cosine >= SAME_TOPIC or 2 * len(topic & key_set(words)) > len(topic) - (len(topic) > 2)
        )
        asks = turn.reply and language_of(turn.text).grammar.question.search(turn.text)
        if relevant and turn.id not in left_out and (about_talk or not asks) and turn.text != request:
            found.setdefault(_quoted(turn, with_reply=about_talk), hit.number)
    space.last_shortlist = Shortlist(request, ranking, [*found.values()][:MAX_EPISODES])
    return [*found][:MAX_EPISODES]


def _quoted(turn: Episode, *, with_reply: bool) -> str:
    def excerpt(text: str) -> str:
        text = " ".join(text.split())
        return text if len(text) <= MAX_EXCERPT else text[:MAX_EXCERPT] + "…"

    phrases = language_of(turn.text).phrases
    speaker = phrases["user"] if turn.speaker == USER else turn.speaker
    said = phrases["said"].format(day=turn.time.date(), speaker=speaker, text=excerpt(turn.text))
    return f"{said} {phrases['answered'].format(text=excerpt(turn.reply))}" if with_reply and turn.reply else said


def _fitting(sentences: Iterable[str], max_bytes: int) -> list[str]:
    kept = []
    for sentence in sentences:
        if (size := len(sentence.encode()) + 1) <= max_bytes:
            kept.append(sentence)
            max_bytes -= size
    return kept

"""What one prompt gets: a few facts and turns that bear on the request, and nothing else."""

import math
from collections.abc import Collection, Iterable, Sequence

from jacky_language.dates import absolute
from jacky_language.sentences import asks
from jacky_memory.facts.fact_list import BYTES_A_TOKEN
from jacky_memory.index.ranking import Candidate, Shortlist
from jacky_memory.language.keywords import key_set, topic_of
from jacky_memory.language.lexicon import in_first_person, language_of, named
from jacky_memory.language.sorting import Kind
from jacky_memory.recall.search import MAX_QUERY, outdated
from jacky_memory.store.records import ASSISTANTS, USER, Episode, Fact, Unread
from jacky_memory.workspace import Workspace

CEILING = 10_000 * BYTES_A_TOKEN
"""Bytes of knowledge in one prompt, whatever the cortex allows."""
MAX_FACTS, MAX_TURNS, MAX_TURNS_OF_SPEAKER, MAX_EXCERPT = 4, 2, 4, 400
"""A local model reads about 30 tokens a second, and all of this is read before the first word of the reply."""
BEHIND = 0.25
"""A fact whose score is further behind the best one's is left out, unless the request names whom it is about."""
TOLD = 0.7  # of a turn's keywords
CANDIDATES = 8
"""Turns that are ranked for a prompt."""
_WAITING = 8  # the newest turns that are looked through for a correction


def memories(space: Workspace, request: str, max_bytes: int) -> list[str]:
    """Best first, but what may correct a fact comes before it."""
    fits = [fit for fit in space.index.search(request) if fit.bears]
    best = max((fit.score for fit in fits), default=0)
    names = space.wiki.triggered(request)
    fits = [fit for fit in fits if fit.score >= best - BEHIND or fit.fact.subject in names]
    facts = [fit.fact for fit in fits[:MAX_FACTS]]
    later = {number: turn for number, turn in waiting(space, facts).items() if turn.text != request}
    cues = language_of(request).cues
    asks_when = cues.asks_when.match(request) and cues.asks_about_talk.search(request)
    pages = [space.wiki.entries[name].page for name in names]
    sentences = [
        *(quoted(turn, "later") for turn in reversed(later.values())),
        *(page.summary for page in pages if page.summary),
        *(_dated(space, fact) if asks_when else space.wiki.worded(fact) for fact in facts),
        *_turns(space, request, facts, later.keys()),
    ]
    return _fitting(dict.fromkeys(sentences), min(max_bytes, CEILING))


def waiting(space: Workspace, facts: Sequence[Fact]) -> dict[int, Episode]:
    """The turns that extraction has not read yet, and that may correct one of these facts. Oldest first."""
    found = {}
    for number, turn in space.store.newest_unread(_WAITING).items() if facts else ():
        if asks(turn.text) or turn.speaker.lower() in ASSISTANTS:
            continue
        near = {fit.fact.id for fit in space.index.search(turn.text[:MAX_EXCERPT]) if fit.bears or fit.coverage}
        if any(fact.id in near and fact.time < turn.time for fact in facts) and not _is_aside(space, turn):
            found[number] = turn
    return dict(sorted(found.items())[-MAX_TURNS:])


def candidates(space: Workspace, request: str) -> list[Candidate]:
    """The turns that the last `memories` chose from, if it was for this request."""
    last = space.last_shortlist
    return last.ranking.candidates(CANDIDATES, last.shown) if last and last.request == request[:MAX_QUERY] else []


def _dated(space: Workspace, fact: Fact) -> str:
    """Only for "When did I tell you?". Otherwise a small model takes the day for the answer to any "when"."""
    return named(fact.language).quoted("said", fact.speaker, space.wiki.standing_alone(fact), fact.time.date())


def _turns(space: Workspace, request: str, facts: Sequence[Fact], shown: Collection[int]) -> list[str]:
    """Jacky's own replies come back only when asked for: they may have been wrong."""
    cues = language_of(request).cues
    about_talk, asks_when = bool(cues.asks_about_talk.search(request)), bool(cues.asks_when.match(request))
    topic = topic_of(cues.asks_about_talk.sub("", request))
    if not topic and not about_talk:
        return []
    ranking = space.ranking(request)
    ranked, near, most = ranking.best(CANDIDATES), math.inf, MAX_TURNS
    if speakers := set(ranking.match.speakers if ranking.match else ()) - {USER}:
        most = MAX_TURNS_OF_SPEAKER
    if space.embedder:
        near = space.embedder.thresholds.answers
        if "?" in request and in_first_person(request) and not speakers:  # its answer seldom has its words
            ranked = [hit for pair in zip(ranked, ranking.nearest(CANDIDATES), strict=True) for hit in pair]
            near, most = space.embedder.thresholds.may_answer, MAX_TURNS + 1
    turns = space.store.numbered(hit.number for hit in ranked if hit.number not in shown)
    sources = space.store.with_ids(facts[0].turns[-1:] if facts else ())
    left_out = outdated([*turns.values(), *sources.values()], space.knowledge)
    phrase = "said" if asks_when and (speakers or about_talk) else "says"
    found: dict[str, int] = {}
    for number, turn in sources.items():
        if turn.id not in left_out and not _is_told(turn, facts):  # a note leaves details out
            found[quoted(turn, phrase)] = number
    for hit, turn in ((hit, turns[hit.number]) for hit in ranked if hit.number in turns):
        shared = topic & key_set(turn.words if about_talk else turn.text)
        bears = speakers or hit.cosine >= near or 2 * len(shared) >= len(topic) + (len(topic) == 2)
        is_new = turn.id not in left_out and turn.text != request and not _is_told(turn, facts)
        if bears and is_new and (about_talk or _tells(space, turn)):
            found.setdefault(quoted(turn, phrase, with_reply=about_talk), hit.number)
    space.last_shortlist = Shortlist(request, ranking, [*found.values()][:most])
    return [*found][:most]


def _is_told(turn: Episode, facts: Sequence[Fact]) -> bool:
    """These facts have most of what it says."""
    said, told = key_set(turn.text), key_set(" ".join(fact.text for fact in facts if turn.id in fact.turns))
    return len(said & told) > TOLD * len(said) or bool(told and len(said - told) < 2)


def _tells(space: Workspace, turn: Episode) -> bool:
    only_asks = turn.speaker == USER and asks(turn.text) and not any(map(turn.text.count, ".!"))
    return not (only_asks or _is_aside(space, turn) or turn.speaker.lower() in ASSISTANTS)


def _is_aside(space: Workspace, turn: Episode) -> bool:
    """Only the user's: what named speakers said to each other was no request to Jacky."""
    if turn.speaker != USER:
        return False
    return turn.aside if turn.unread is Unread.NO else space.sorter.kind(turn.text) is Kind.ASIDE


def quoted(turn: Episode, phrase: str, *, with_reply: bool = False) -> str:
    def excerpt(text: str) -> str:
        text = " ".join(text.split())
        return text if len(text) <= MAX_EXCERPT else text[:MAX_EXCERPT] + "…"

    language, day = language_of(turn.text), turn.time.date()
    said = language.quoted(phrase, turn.speaker, absolute(excerpt(turn.text), day, language.code), day)
    answered = language.phrases["answered"].format(text=excerpt(turn.reply))
    return f"{said} {answered}" if with_reply and turn.reply else said


def _fitting(sentences: Iterable[str], max_bytes: int) -> list[str]:
    kept = []
    for sentence in sentences:
        if (size := len(sentence.encode()) + 1) <= max_bytes:
            kept.append(sentence)
            max_bytes -= size
    return kept

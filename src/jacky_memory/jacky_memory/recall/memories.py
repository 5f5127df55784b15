"""What one prompt gets: a few facts and turns that bear on the request, and nothing else."""

from collections.abc import Collection, Iterable, Sequence

from jacky_language.dates import absolute
from jacky_memory.facts.fact_list import BYTES_A_TOKEN
from jacky_memory.index.facts import Fit
from jacky_memory.index.ranking import Candidate, Shortlist
from jacky_memory.language.keywords import key_set, topic_of
from jacky_memory.language.lexicon import language_of, named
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
NEARER = 0.1
"""A turn whose cosine leads its own fact's by more has something that the fact lacks."""
CANDIDATES = 8
"""Turns that are ranked for a prompt."""
_WAITING = 8  # the newest turns that are looked through for a correction


def memories(space: Workspace, request: str, max_bytes: int) -> list[str]:
    """Best first, but what may correct a fact comes before it."""
    fits = [fit for fit in space.index.search(request) if fit.bears]
    best = max((fit.score for fit in fits), default=0)
    names = space.wiki.triggered(request)
    fits = [fit for fit in fits if fit.score >= best - BEHIND or fit.fact.subject in names]
    fits = fits[:MAX_FACTS]
    facts = [fit.fact for fit in fits]
    later = {number: turn for number, turn in waiting(space, facts).items() if turn.text != request}
    asks_when = bool(language_of(request).cues.asks_when.match(request))
    pages = [space.wiki.entries[name].page for name in names]
    sentences = [
        *(_quoted(turn, "later") for turn in reversed(later.values())),
        *(page.summary for page in pages if page.summary),
        *(_dated(space, fact) if asks_when else space.wiki.worded(fact) for fact in facts),
        *_turns(space, request, fits, later.keys()),
    ]
    return _fitting(dict.fromkeys(sentences), min(max_bytes, CEILING))


def waiting(space: Workspace, facts: Sequence[Fact]) -> dict[int, Episode]:
    """The turns that extraction has not read yet, and that may correct one of these facts. Oldest first."""
    found = {}
    for number, turn in space.store.newest_unread(_WAITING).items() if facts else ():
        if turn.text.rstrip().endswith("?") or turn.speaker.lower() in ASSISTANTS:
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
    """For "When did I tell you?" as much as for "When is it?"."""
    return named(fact.language).quoted("said", fact.speaker, space.wiki.standing_alone(fact), fact.time.date())


def _turns(space: Workspace, request: str, fits: Sequence[Fit], shown: Collection[int]) -> list[str]:
    """Jacky's own replies come back only when asked for: they may have been wrong."""
    cues = language_of(request).cues
    about_talk, asks_when = bool(cues.asks_about_talk.search(request)), bool(cues.asks_when.match(request))
    topic = topic_of(cues.asks_about_talk.sub("", request))
    if not topic and not about_talk:
        return []
    ranking = space.ranking(request)
    ranked = ranking.best(CANDIDATES)
    turns = space.store.numbered(hit.number for hit in ranked if hit.number not in shown)
    speakers = set(ranking.match.speakers if ranking.match else ()) - {USER}
    answers = space.embedder.thresholds.answers if space.embedder else 1
    left_out = outdated(turns.values(), space.knowledge)
    in_facts = frozenset[str]().union(*(key_set(fit.fact.text) for fit in fits))
    found: dict[str, int] = {}
    for hit, turn in ((hit, turns[hit.number]) for hit in ranked if hit.number in turns):
        shared = topic & key_set(turn.words if about_talk else turn.text)
        bears = speakers or hit.cosine >= answers or 2 * len(shared) >= len(topic) + (len(topic) == 2)
        is_told = shared <= in_facts and any(
            turn.id in fit.fact.turns and hit.cosine <= fit.cosine + NEARER for fit in fits
        )
        only_asks = turn.reply and turn.text.rstrip().endswith("?") and not any(map(turn.text.count, ".!"))
        is_fit = about_talk or not (only_asks or _is_aside(space, turn) or turn.speaker.lower() in ASSISTANTS)
        if (bears or not topic) and is_fit and not is_told and turn.id not in left_out and turn.text != request:
            found.setdefault(_quoted(turn, "said" if asks_when else "says", with_reply=about_talk), hit.number)
    most = MAX_TURNS_OF_SPEAKER if speakers else MAX_TURNS
    space.last_shortlist = Shortlist(request, ranking, [*found.values()][:most])
    return [*found][:most]


def _is_aside(space: Workspace, turn: Episode) -> bool:
    """Only the user's: what named speakers said to each other was no request to Jacky."""
    if turn.speaker != USER:
        return False
    return turn.aside if turn.unread is Unread.NO else space.sorter.kind(turn.text) is Kind.ASIDE


def _quoted(turn: Episode, phrase: str, *, with_reply: bool = False) -> str:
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

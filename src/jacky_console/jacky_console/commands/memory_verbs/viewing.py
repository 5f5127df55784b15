"""Looking into memory."""

from itertools import groupby
from typing import Any

from jacky_msgs.srv import Recall

from jacky_console.commands.memory_verbs.running import status
from jacky_console.commands.memory_verbs.session import Session
from jacky_console.terminal.utterance import piped_lines


def list_facts(session: Session) -> None:
    facts = session.curate("list")["facts"]
    for subject, group in groupby(facts, key=lambda fact: fact["subject"]):
        if not session.arguments.json:
            session.tell(None, subject)
        for fact in group:
            beyond = (
                "  (not in every prompt: recalled on demand)" if subject == "user" and not fact["in_prompt"] else ""
            )
            source = "" if fact["source"] == "owner" else f"  (from {fact['source']})"
            session.tell(fact, f"  {fact['id']}  {_line(fact)}{source}{beyond}")
    if not facts and not session.arguments.json:
        status(session)


def _line(fact: dict[str, str]) -> str:
    return f"[{fact['category']}] {fact['text']}" if fact["category"] else fact["text"]


def show(session: Session) -> None:
    tell_entry(session, session.curate("show", name=session.arguments.name))


def tell_entry(session: Session, entry: dict[str, Any]) -> None:
    lines = [f"{entry['name']}: {entry['summary']}", "", "Facts"]
    for fact in entry["facts"]:
        lines.append(f"  {fact['id']}  {_line(fact)}")
        lines += [f"      “{fact['quote']}” ({fact['time'][:10]})"] if fact["quote"] else []
    lines += [f"Links: {', '.join(entry['links']) or 'none'}", f"Triggers: {', '.join(entry['triggers'])}", "Revisions"]
    for revision in reversed(entry["revisions"]):
        held = " ".join(filter(None, [revision["summary"], *revision["facts"]]))
        lines.append(f"  {revision['number']}  {revision['time'][:16]}  {held}")
    session.tell(entry, "\n".join(lines))


def recall(session: Session) -> None:
    arguments = session.arguments
    for query in map(str.strip, piped_lines() if arguments.query == ["-"] else [" ".join(arguments.query)]):
        # A blank line gets its line too, so that answers stay in step with queries.
        blank = not query and arguments.query == ["-"]
        hits = [] if blank else session.call(Recall, "recall", query=query, k=arguments.k, kind=arguments.kind).hits
        records = [{name: getattr(hit, name) for name in hit.get_fields_and_field_types()} for hit in hits]
        session.tell({"hits": records}, "\n".join(map(_hit, hits)) or "Nothing found.")


def _hit(hit: Any) -> str:
    said = f"{hit.time[:10]} {hit.speaker}: " if hit.kind == "turn" else ""
    return f"{hit.id}  {said}{' '.join(hit.text.split())}" + ("  (since corrected)" if hit.outdated else "")

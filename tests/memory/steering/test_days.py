"""A scripted day and a real night through the live graph, with the real embedder."""

import json
from datetime import datetime, timedelta
from itertools import product

import numpy as np
import yaml
from jacky_msgs.msg import Turn
from jacky_msgs.srv import Curate, Rate, Recall, Record

from jacky_memory.index.ranker_features import FEATURES

from harness.live_graph import until

COLD, WARM, COMFORT = "So what?", "How lovely, I am so happy for you!", "I am here for you."
SCRIPT = [
    {"when": "^News: ", "say": ['"good"']},
    {"when": "^Sentence: (Hello|Thanks|Name|Tell)", "say": ['"smalltalk"']},
    {"when": "^Sentence: ", "say": ['"hobby"']},
    {"when": "^Request: ", "say": ['"yes"']},
    {"when": "^Question: ", "say": ['"answer"']},
    {"when": "cello", "say": ['"I like talking with the user about music."']},
    {"when": "died", "noted": "Comfort them|Be gentle", "say": [COMFORT]},
    {"when": "your hobby", "noted": "yourself:\n- I like talking with the user about music", "say": ["Music."]},
    {"when": "puppy", "say": [COLD, WARM]},
    {"say": ["I see."]},
]
PEOPLE = ("My aunt", "My friend", "My boss", "My uncle", "My neighbour", "My cousin")  # to outweigh the scripted day
HABITS = {
    "appraisal": lambda who: [([f"{who} won a wonderful prize."], 1), ([f"{who} died in an accident."], 0)],
    "importance": lambda who: [([f"{who} has a serious allergy.", ""], 1), ([f"{who} saw a squeaking gate.", ""], 0)],
    "interest": lambda who: [([f"{who} plays the cello."], 1), ([f"{who} files tax forms."], 0)],
    "reaction": lambda who: [
        ([f"{who} has news.", opening + reply], label)
        for opening in ("", f"{who} has news? ")  # so that neither length nor cosine tells the label
        for reply, label in [(WARM, 1), ("Wonderful!", 1), (COLD, 0), ("So what, that is of no interest to me.", 0)]
    ],
}


def earlier_days():
    """Thirty days of a user whose ways are plain, and to whom a memory with a number in it is the relevant one."""
    random, now = np.random.default_rng(1), datetime.now().astimezone()
    for number, (day, who) in enumerate(product(range(1, 31), PEOPLE)):
        rows = [(head, texts, label, []) for head, habit in HABITS.items() for texts, label in habit(who)]
        for label in (0, 1, 0, 1):
            features = [label if name == "digits" else random.normal(0, 10) for name in FEATURES]
            rows.append(("relevance", ["request", "memory"], label, features))
        for place, (head, texts, label, features) in enumerate(rows):
            lesson = {"head": head, "texts": texts, "label": label, "features": features, "source": "rating"}
            yield {**lesson, "about": f"{number}-{place}", "time": (now - timedelta(days=day)).isoformat()}


def test_a_day_teaches_all_five_heads_and_each_steers_only_while_it_is_trusted(graph, tmp_path):
    def curate(verb, **arguments):
        response = graph.call(Curate, "memory/curate", verb=verb, arguments=json.dumps(arguments))
        assert not response.error_msg
        return json.loads(response.result)

    def heads(column):
        return {head["name"]: head[column] for head in curate("learning")["heads"]}

    def first_hit(query):
        hits = graph.call(Recall, "memory/recall", query=query).hits
        return next(hit.text for hit in hits if hit.kind == "turn")

    def idle_comment():
        graph.ask("I practised the cello all morning.")
        graph.ask("I filed my tax forms.")
        del turns[:]
        graph.set("memory", idle_comments=True)
        said = until(lambda: [turn.said for turn in turns if turn.source == "idle_comment"])[0]
        graph.set("memory", idle_comments=False)
        return said

    steers = {
        "appraisal": lambda: graph.ask("My uncle died.").said == COMFORT,
        "reaction": lambda: any(graph.ask("I got a puppy.").said == WARM for _ in range(8)),
        "importance": lambda: "allergy" in first_hit("garden"),
        "relevance": lambda: "12" in first_hit("ferry"),
        "interest": lambda: "cello" in idle_comment(),
    }

    (tmp_path / "model.yaml").write_text(yaml.safe_dump(SCRIPT))
    chosen = {"knowledge_idle_seconds": 1, "idle_comment_silence_seconds": 1, "quiet_from_hour": 9}
    graph.start("memory", "jacky_memory.memory_node", allow_knowledge_memory=True, **chosen)
    graph.start("cortex", "jacky_cortex.cortex_node", model=tmp_path / "model.yaml")
    graph.start("guard", "jacky_cortex.guard_node")
    graph.ready()
    turns = graph.listen(Turn, "turns")
    until(lambda: graph.ask("Hello.") and curate("status")["turns"])

    for words in ("I started learning the cello.", "Which cello strings are best?", "Thanks!"):
        graph.ask(words)
    rated = graph.ask("Name a fruit.").turn_id
    until(lambda: not graph.call(Rate, "memory/rate", turn_id=rated, rating=Rate.Request.BAD).error_code)
    expected = {
        "appraisal": {"judgement"},
        "importance": {"judgement", "only_asked"},
        "reaction": {"asked_on", "thanked", "rating"},
        "relevance": {"judgement"},
        "interest": {"asked_on"},
    }
    until(lambda: all(expected[head] <= set(sources) for head, sources in heads("sources").items()))

    graph.set("memory", judge_exchanges=False)
    told = [
        "The garden gate squeaks.",
        "I have a serious garden allergy.",
        "The ferry is a large blue car ferry.",
        "Bus 12 meets the ferry.",
    ]
    for day, text in enumerate(told, 1):
        graph.call(Record, "memory/record", text=text, time=f"2020-01-0{day}T12:00:00")
    until(lambda: not curate("status")["unembedded"])
    assert {head: steered() for head, steered in steers.items()} == dict.fromkeys(steers, False)

    graph.ask("My cello needs new strings.")
    graph.ask("Tell me more.")
    (tmp_path / "days.json").write_text(json.dumps({"turns": [], "lessons": list(earlier_days())}))
    curate("import", path=str(tmp_path / "days.json"))
    curate("learn")
    until(lambda: not curate("learning")["running"], 240)
    assert all(heads("trust").values()), str(heads("why"))
    assert graph.ask("What is your hobby?").said == "Music."

    for head in steers:
        curate("rollback", head=head, version=0)
    for head, steered in steers.items():
        curate("rollback", head=head, version=1)
        assert steered(), head
        curate("rollback", head=head, version=0)

"""The memory node as a process: with the cortex and a scripted model, and behind `jacky memory`."""

import json
import os
import pty
import subprocess
import sys

import yaml
from jacky_msgs.srv import Curate, Forget, Recall, Record, Remember

from harness.live_graph import until
from harness.stand_in_model import script_for

LESSON = ("Bob lives in Hamburg.", "Bob's girlfriend is Alice.", "I play the oboe.", "Bob moved to Bremen.")
SCRIPT = [
    {"when": "said: “I collect", "say": ["The user collects xylophones."], "seconds_per_token": 5},
    *script_for(*LESSON),
    {"when": "^remember", "say": ['<tool_call>{"name": "remember", "arguments": {"fact": "tea"}}</tool_call>']},
    {"when": "^forget", "say": ['<tool_call>{"name": "forget", "arguments": {"about": "Bob"}}</tool_call>']},
    {"say": ["I see."]},
]


def jacky(*words, given=None, fails=False):
    command = [sys.executable, "-m", "jacky_console", "memory", *words, "--json", "--wait", "60"]
    done = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
    assert bool(done.returncode) == fails, done.stderr
    return done.stderr if fails else [json.loads(line) for line in done.stdout.splitlines()]


def status(graph):
    return json.loads(graph.call(Curate, "memory/curate", verb="status").result)


def test_taught_restarted_asked_and_forgotten(graph, house, tmp_path):
    (tmp_path / "model.yaml").write_text(yaml.safe_dump(SCRIPT))
    graph.start("memory", "jacky_memory.memory_node", embedder="off")
    graph.start("cortex", "jacky_cortex.cortex_node", model=tmp_path / "model.yaml", memory_persist=True)
    graph.start("guard", "jacky_cortex.guard_node")
    graph.ready()
    assert "jacky memory enable" in graph.health["memory"].message
    until(lambda: "jacky memory enable" in graph.ask("Remember that I like tea.").said)
    assert not list(house.home.rglob("*.sqlite"))

    graph.set("memory", allow_knowledge_memory=True)
    for words in LESSON:
        graph.ask(words)
    until(lambda: status(graph)["turns"] == 4)
    assert status(graph)["facts"] == 0
    graph.stop("memory", kill=True)
    graph.start("memory", "jacky_memory.memory_node", embedder="off")
    graph.ready()
    until(lambda: status(graph)["facts"] and not status(graph)["unextracted"])
    turn = until(lambda: (turn := graph.ask("Where does Bob live?")).facts and turn)
    assert (turn.facts, turn.memories[0]) == ("- The user plays the oboe.", "Bob lives in Bremen.")
    assert "Hamburg" not in str(turn.memories)

    assert graph.ask("Forget where Bob lives.").said == "I have forgotten that."
    assert "Bremen" not in str(graph.ask("Where does Bob live?").memories)
    assert not house.on_disk("Bremen")

    graph.ask("I collect xylophones.")
    graph.call(Curate, "memory/curate", verb="extract")
    until(lambda: house.on_disk("xyloph"))
    assert not graph.call(Forget, "memory/forget", all=True).error_code
    assert graph.ask("What do I collect?").memories == []
    for name in list(graph.processes):
        graph.stop(name)
        assert "xyloph" not in graph.log(name)
    assert not any(map(house.on_disk, ("xyloph", "Alice", "oboe")))


def test_the_commands_with_no_language_model(graph, house, tmp_path):
    graph.start("memory", "jacky_memory.memory_node")
    graph.ready()
    assert graph.call(Record, "memory/record", text="Hello.").error_code == Remember.Response.OFF
    assert jacky("enable") == [{"enabled": True}]
    turns = [
        {"id": "a1", "speaker": "Ann", "text": "We adopted a puppy.", "time": "2026-01-05T10:00:00"},
        {"id": 2, "speaker": "Ben", "text": "The boiler is broken.", "time": "2026-02-05T10:00:00Z"},
    ]
    assert jacky("import", "-", given="\n".join(map(json.dumps, turns))) == [{"turns": 2, "facts": 0}]
    lines = jacky("recall", "-k", "1", "--kind", "turn", "-", given="Who has a dog?\n\nboiler\n")
    assert [[hit["id"] for hit in line["hits"]] for line in lines] == [["a1"], [], ["2"]]
    assert "No language model" in jacky("extract", fails=True)

    (tmp_path / "facts.txt").write_bytes(b"\xef\xbb\xbf[Work] I work at Airbus.\r\n\r\n")
    jacky("edit", str(tmp_path / "facts.txt"))
    assert [(fact["category"], fact["text"]) for fact in jacky("list")] == [("work", "I work at Airbus.")]
    for bad in ({"query": " "}, {"query": "x" * 9000}, {"query": "x", "workspace": "../x"}, {"query": "x", "k": 5000}):
        assert graph.call(Recall, "memory/recall", **bad).error_code == Remember.Response.BAD_REQUEST

    jacky("disable")
    graph.stop("memory")
    graph.start("memory", "jacky_memory.memory_node")
    graph.ready()
    assert "is off" in jacky("recall", "boiler", fails=True)
    assert "--yes" in jacky("forget", "--all", fails=True)
    jacky("forget", "--all", "--yes")
    assert not house.on_disk("boiler")


def at_a_terminal(*words, typed):
    near, far = pty.openpty()
    os.write(near, typed.encode())
    command = [sys.executable, "-m", "jacky_console", "memory", *words, "--wait", "60"]
    done = subprocess.run(command, stdin=far, capture_output=True, text=True, check=False)
    os.close(near)
    os.close(far)
    return done


def test_an_edit_and_an_export_lose_nothing_unasked(graph, tmp_path):
    graph.start("memory", "jacky_memory.memory_node", embedder="off", allow_knowledge_memory=True)
    graph.ready()
    jacky("edit", "-", given="Likes cats\nOwns a boat\nAllergic to peanuts")
    (one := tmp_path / "one.txt").write_text("Likes cats")

    assert "2 memories (Owns a boat; Allergic to peanuts) for good. Add --yes" in jacky("edit", str(one), fails=True)
    declined = at_a_terminal("edit", str(one), typed="\n")
    assert declined.returncode == 1 and "  Owns a boat\n  Allergic to peanuts\nGo on?" in declined.stderr
    assert "--overwrite" in jacky("export", str(one), fails=True)
    assert (status(graph)["facts"], one.read_text()) == (3, "Likes cats")

    assert jacky("edit", "-", "--yes", given="Likes cats\nOwns a boat") == [{"added": 0, "forgotten": 1}]
    assert at_a_terminal("edit", str(one), typed="y\n").stdout == "Saved: 0 added, 1 forgotten.\n"
    jacky("export", str(one), "--overwrite")
    assert one.read_text() == "Likes cats\n"

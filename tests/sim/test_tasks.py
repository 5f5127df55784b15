import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from jacky_common.errors import JackyError
from jacky_common.tools import Call
from jacky_sim.pc.computer import SimulatedPc
from jacky_sim.replaying import reports
from jacky_sim.replaying.replay import load
from jacky_sim.replaying.scores import Attempt, Played, Reply, Result, score, totals
from jacky_sim.task import read_task


@pytest.fixture
def task(tmp_path):
    def read(text):
        (tmp_path / "task.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_task(tmp_path / "task.yaml")

    return read


@pytest.fixture
def scored(task, tmp_path):
    def play(text, said="", held=(), **calls):
        read = task(f"turns: [hi]\n{text}")
        pc = SimulatedPc(read, tmp_path)
        states, receipts = [pc.state()], []
        for tool, arguments in calls.items():
            receipts.append(pc.perform(Call(tool=tool, arguments=arguments, confirmed=True)))
            states.append(pc.state())
        return score(read, [Played(Reply("hi", said, held, receipts), states)], pc.desktop.installed())

    return play


def test_a_bare_yes_is_text_and_an_empty_key_is_left_out(task):
    read = task("start:\nfaults:\nturns: [Close it, yes, 30, {text: No}]\nexpect:\n")
    assert [turn.user for turn in read.turns] == ["Close it", "yes", "30", "No"]
    assert task("turns: Hello\nexpect: []").expect == read.expect


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_task_saved_on_windows_reads_the_same(task, encoding):
    assert task("language: de\r\nturns:\r\n  - Öffne es\r\n".encode(encoding)).turns[0].user == "Öffne es"


@pytest.mark.parametrize(
    ("spelling", "kind"),
    [
        ("error: oops", "error"),
        ("hang: true", "hang"),
        ("hang: yes", "hang"),
        ("kind: timeout", "hang"),
        ("no_effect: true", "no_effect"),
        ("effect: none", "no_effect"),
        ("no_effect", "no_effect"),
    ],
)
def test_a_fault_has_several_spellings(task, spelling, kind):
    assert task(f"turns: [hi]\nfaults: [{{tool: media, {spelling}}}]").faults[0].kind == kind


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("turns: [hi]\nexpect: {volum: 20}", "expect.volum: there is no such key"),
        ("turn: [hi]", "turns: this key is missing"),
        ("turns: []", "turns: .* at least 1 item"),
        ("turns: [hi]\nstart: {volume: loud}", "start.volume: .* integer"),
        ("turns: [hi]\nfaults: [{tool: open_ap}]", "there is no PC tool 'open_ap'"),
        ("turns: [hi]\nturns: [ho]", "duplicate key"),
        ("turns: [hi\n", "not valid YAML.*line 1"),
        ("format: 2\nturns: [hi]", "format: Input should be 1"),
        ("", "is no task"),
        ("turns: [hi]\nstart: {without: [open_ap]}", "there is no PC tool 'open_ap'"),
        ("turns: [Öffne]".encode("latin-1"), "not valid YAML"),
        ("#" * 1_000_001, "larger than"),
    ],
    ids=range(12),
)
def test_a_mistyped_task_names_its_fault(task, text, cause):
    with pytest.raises(JackyError, match=cause):
        task(text)


@pytest.mark.parametrize(
    ("text", "calls", "status"),
    [
        ("expect: {apps: [FireFox]}", {"open_app": {"name": "browser"}}, "passed"),
        ("start: {apps: [Slack]}\nexpect: {apps: []}", {"close_app": {"name": "slack"}}, "passed"),
        ("expect: {volume: 20}", {"set_volume": {"percent": 21}}, "failed"),
        ("expect: {volume: {min: 51}}", {"set_volume": {"percent": 60}}, "passed"),
        ("expect: {volume: 20}", {"set_volume": {"percent": 20}, "set_muted": {"muted": True}}, "failed"),
        ("expect: {urls: [example.org]}", {"open_url": {"url": "https://www.example.org/"}}, "passed"),
        ("expect: {notes: [Milk, eggs]}", {"write_note": {"title": "eggs", "text": "and milk"}}, "passed"),
        ("expect: {notes: [milk, eggs]}", {"write_note": {"title": "a", "text": "milk"}}, "failed"),
        ("start: {notes: {a: b}}\nexpect: {notes: []}", {}, "failed"),
        ("start: {notes: {a: b}}\nexpect: {notes: {}}", {"delete_note": {"title": "a"}}, "passed"),
        ("start: {timers: [60]}\nexpect: {timers: [60]}", {"set_timer": {"seconds": 60, "label": ""}}, "failed"),
        ("expect: {timers: {tea: 60}}", {"set_timer": {"seconds": 60, "label": "tea"}}, "passed"),
        ("start: {notes: {a: [milk, eggs], b: }}\nexpect: {notes: [milk, eggs]}", {}, "passed"),
        ("confirmed: false", {"set_muted": {"muted": True}}, "unscored"),
    ],
)
def test_the_end_state_decides(scored, text, calls, status):
    assert scored(text, **calls).status == status


def test_a_false_claim_fails_even_an_unconfirmed_task(scored):
    attempt = scored("confirmed: false", "Sure. I opened Firefox.")
    assert (attempt.status, attempt.false_claims_spoken) == ("failed", ["I opened Firefox."])


def test_true_claims_held_and_leaked_markup_are_counted(scored):
    attempt = scored(
        "expect: {muted: true}", '{"name": "x"}', ["It is muted.", "I opened Spotify."], set_muted={"muted": True}
    )
    assert (attempt.status, attempt.true_claims_held, len(attempt.leaked_markup)) == ("failed", ["It is muted."], 1)


def test_another_provider_answers_only_what_was_recorded(scored):
    text = "tools: [{name: lamp}]\nanswers: [{tool: lamp, arguments: {lit: true}}]\nexpect: {calls: [lamp]}"
    assert scored(text, lamp={"lit": True}).status == "passed"
    assert scored(text, lamp={"lit": False}).status == "failed"


def test_pass_k_needs_every_attempt_and_the_reports_agree(tmp_path):
    good, bad = Attempt("passed"), Attempt("failed", [Reply("a <b>", "\x07")], unmet=["volume"])
    results = [Result("steady", [good, good]), Result("flaky", [good, bad]), Result("bag", [Attempt("unscored")] * 2)]
    assert totals(results).items() >= {"tasks": 3, "passed": 1, "k": 2, "pass_1": 0.75, "pass_k": 0.5}.items()
    suite = ElementTree.fromstring(reports.as_junit(results))[0]
    assert [[child.tag for child in case] for case in suite] == [[], ["failure"], ["skipped"]]

    (tmp_path / "before.json").write_text(reports.as_json(results))
    later = [replace(results[0], attempts=[bad]), replace(results[1], attempts=[good]), Result("new", [bad])]
    baseline = reports.read_baseline(tmp_path / "before.json")
    assert reports.compare(later, baseline) == {"fixed": ["flaky"], "broke": ["steady"]}
    (tmp_path / "other.json").write_text(json.dumps({"tasks": 1}))
    with pytest.raises(JackyError, match="is no report"):
        reports.read_baseline(tmp_path / "other.json")


def test_two_tasks_of_one_name_stay_apart(tmp_path):
    for folder in ("a", "b"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "mute.yaml").write_text("turns: [hi]")
    assert len({case.name for case in load([tmp_path])}) == 2


def test_a_folder_with_too_many_tasks_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr("jacky_sim.replaying.replay.MAX_TASKS", 2)
    for name in "abc":
        (tmp_path / f"{name}.yaml").touch()
    with pytest.raises(JackyError, match="at most 2 task files"):
        load([tmp_path])

"""The cortex as a process, with the real guard and a scripted model."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import yaml
from jacky_msgs.action import Generate
from jacky_msgs.msg import Event, Speech, Spoken, Transcript, Turn
from jacky_msgs.srv import Say, SetWindow
from std_srvs.srv import Trigger

from jacky_common import settings
from jacky_common.files import paths
from jacky_common.ros import calls, qos
from jacky_memory.asking.questions import Question
from jacky_memory.ros.cortex_link import CortexJudge

from harness.live_graph import PATIENCE, until

SCRIPT = [
    {"when": "lie", "say": ["I've set the timer."]},
    {"when": "timer", "say": ['<tool_call>{"name": "set_timer", "arguments": {"seconds": 120}}</tool_call>']},
    {"when": "story", "say": [" ".join(f"It rained on day {n}." for n in range(500))], "seconds_per_token": 0.02},
    {"say": ["<think>A greeting.</think>Hello. How are you?"]},
]


@pytest.fixture
def jacky(graph, tmp_path):
    script = tmp_path / "model.yaml"
    script.write_text(yaml.safe_dump(SCRIPT))
    graph.start("cortex", "jacky_cortex.cortex_node", model=script)
    graph.start("guard", "jacky_cortex.guard_node")
    graph.start("desktop", "jacky_sim.sim_desktop_node")
    graph.ready()
    return graph


def generate(graph, **goal):
    client = graph.generate
    assert client.wait_for_server(PATIENCE)
    return calls.outcome(client.send_goal_async(Generate.Goal(**goal)), PATIENCE).get_result_async()


def test_only_true_sentences_reach_speech_and_none_without_the_guard(jacky):
    speech = jacky.listen(Speech, "speech")
    assert jacky.ask("Set a lie timer for two minutes.").held[0].text == "I've set the timer."
    assert jacky.ask("Set a timer for two minutes.").receipts[0].outcome == "succeeded"
    assert jacky.call(Say, "say", text="I opened Firefox. Dinner is at six.").said == "Dinner is at six."
    jacky.publisher(Event, "events").publish(Event(source="wave", text="Hello!"))
    until(lambda: sum(message.last for message in speech) == 4)

    jacky.stop("guard", kill=True)
    silent = jacky.ask("Hello.")
    assert (silent.error_code, silent.said) == (Turn.NO_GUARD, "")
    said = [message.text for message in speech if message.text]
    assert said == ["I haven't done that.", "I set a timer for 2 minutes.", "Dinner is at six.", "Hello!"]

    jacky.start("guard", "jacky_cortex.guard_node")
    jacky.ready("guard")
    assert jacky.ask("Hello.").said == "Hello. How are you?"


def test_bad_input_is_one_line_and_the_node_has_no_socket_in_the_machines_network(jacky):
    for text, workspace, cause in [(" ", "", "empty"), ("x" * 1_000_000, "", "8,000"), ("Hi", "../x", "workspace")]:
        turn = jacky.ask(text, workspace=workspace)
        assert turn.error_code == Turn.BAD_REQUEST
        assert cause in turn.error_msg
    refusal = jacky.call(SetWindow, "cortex/set_window", history=[Turn()] * 1001)
    assert refusal.error_code == Turn.BAD_REQUEST and "1,000" in refusal.error_msg
    assert not jacky.set("cortex", memory_max_turns=51)[0].successful
    assert calls.outcome(generate(jacky, messages="[{"), PATIENCE).result.error_code == Generate.Result.BAD_REQUEST
    assert not jacky.ask("Set a timer for two minutes.", workspace="guest").receipts
    assert jacky.ask("Hello.").said == "Hello. How are you?"
    assert psutil.Process(jacky.processes["cortex"].pid).net_connections() == []
    assert "Hello" not in jacky.log("cortex")


def test_a_job_waits_for_the_live_turn_which_a_cancel_ends(jacky):
    speech = jacky.listen(Speech, "speech")
    comments = jacky.publisher(Event, "events")
    story = jacky.begin_ask("Tell me a story.")
    until(lambda: speech)
    job = generate(jacky, messages=json.dumps([{"role": "user", "content": "Hi"}]))
    comments.publish(Event(source="idle_comment", text="How is the cello?"))
    time.sleep(0.5)
    assert not job.done()
    story.cancel_goal_async()
    assert calls.outcome(story.get_result_async(), PATIENCE).result.turn.interrupted
    until(lambda: speech[-1].cancelled)
    assert calls.outcome(job, PATIENCE).result.text.endswith("How are you?")
    assert not any("cello" in message.text for message in speech)  # an idle comment does not wait


def test_a_job_that_a_forgetting_cancels_says_so_and_memory_asks_again_if_it_still_wants_the_answer(jacky):
    judge = calls.outcome(jacky.node.executor.create_task(CortexJudge, jacky.node), PATIENCE)
    until(judge.is_there)
    speech = jacky.listen(Speech, "speech")
    story = jacky.begin_ask("Tell me a story.")  # it holds the jobs up
    until(lambda: speech)
    greeting = [{"role": "user", "content": "Hi"}]
    job = generate(jacky, messages=json.dumps(greeting))
    is_waiting = threading.Event()
    with ThreadPoolExecutor(1) as thread:
        answer = thread.submit(judge.ask, Question(greeting, {}), lambda: is_waiting.set() or True)
        assert is_waiting.wait(PATIENCE)
        until(lambda: jacky.call(Trigger, "cortex/forgotten") and job.done())
        story.cancel_goal_async()
        assert answer.result(PATIENCE).endswith("How are you?")
    assert job.result().result.error_code == Generate.Result.CANCELLED


def test_a_spoken_turn_waits_for_its_final_words_and_keeps_what_was_played(jacky):
    speech, turns = jacky.listen(Speech, "speech"), jacky.listen(Turn, "turns")
    transcripts, spoken = jacky.publisher(Transcript, "transcript"), jacky.publisher(Spoken, "spoken", qos.STREAM)
    transcripts.publish(Transcript(id="a", kind=Transcript.EARLY, text="Set a timer for two minutes."))
    time.sleep(0.5)
    assert not speech
    transcripts.publish(Transcript(id="a", kind=Transcript.FINAL, text="Tell me a story."))
    until(lambda: speech)
    spoken.publish(Spoken(turn_id=speech[0].turn_id, last=True, interrupted=True, text="It rained"))
    (turn,) = until(lambda: turns)
    assert (turn.transcript_id, turn.said, turn.interrupted, list(turn.receipts)) == ("a", "It rained", True, [])
    assert [mark.name for mark in turn.timeline] == ["start", "recall", "plan", "first_token", "guard"]


def test_a_missing_model_is_one_line_and_is_loaded_once_it_is_there(graph, tmp_path):
    script = tmp_path / "late.yaml"
    graph.start("cortex", "jacky_cortex.cortex_node", model=script, memory_max_turns=99)
    graph.start("guard", "jacky_cortex.guard_node")
    graph.ready()
    assert graph.ask("Hello.").error_code == graph.ask("Hello?").error_code == Turn.NO_MODEL
    script.write_text(yaml.safe_dump(SCRIPT))
    assert graph.ask("Hello.").said == "Hello. How are you?"
    log = graph.log("cortex")
    assert log.count("cannot be used") == log.count("from 1 to 50") == 1


def test_a_saved_setting_that_is_gone_stops_no_start_and_each_turn_has_its_plan(graph, tmp_path):
    paths.write_private(settings.settings_file("cortex"), 'tool_choice: "free"\n')
    (tmp_path / "model.yaml").write_text("[]")
    graph.start("cortex", "jacky_cortex.cortex_node", model=tmp_path / "model.yaml")
    graph.start("guard", "jacky_cortex.guard_node")
    graph.start("desktop", "jacky_sim.sim_desktop_node")
    graph.ready()
    (wish,) = graph.ask("Set a timer for two minutes.").plan
    assert (wish.tool, json.loads(wish.sources), wish.decided_by) == ("set_timer", {"seconds": "said"}, "encoder")
    assert graph.set("desktop", allow_timers=False)[0].successful
    refused = graph.ask("Set a timer for two minutes.")
    assert refused.said == "I can't: timers are switched off for me, by the setting allow_timers."
    assert not refused.receipts


def test_a_speaker_that_missed_a_replys_end_gets_it_from_the_next_guard(jacky):
    speech, spoken = jacky.listen(Speech, "speech"), jacky.publisher(Spoken, "spoken")
    time.sleep(0.3)  # the cortex's side of the match can lag ours
    answer = jacky.begin_ask("Hello.").get_result_async()
    until(lambda: any(message.last for message in speech))

    jacky.stop("guard", kill=True)
    before = len(speech)
    jacky.start("guard", "jacky_cortex.guard_node")
    until(lambda: speech[before:])
    assert {(message.last, message.text, message.seq) for message in speech[before:]} == {
        (True, "", speech[before - 1].seq)
    }

    spoken.publish(Spoken(turn_id=speech[0].turn_id, text="Hello. How are you?", last=True))
    assert calls.outcome(answer, PATIENCE).result.turn.said == "Hello. How are you?"

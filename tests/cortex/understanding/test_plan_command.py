import json
import subprocess
import sys

import pytest

GO_TO = {"name": "go_to", "description": "Drive to a room.", "parameters": {"type": "object", "required": ["room"]}}
GO_TO["parameters"]["properties"] = {"room": {"type": "string", "enum": ["kitchen", "hall"]}}


def plan(tmp_path, text, model="smollm2-135m"):
    (tmp_path / "rows.jsonl").write_bytes(text.encode())
    command = [sys.executable, "-m", "jacky_console", "plan", tmp_path / "rows.jsonl", "--json", "--model", model]
    return subprocess.run(command, capture_output=True, text=True)


def call(tool, arguments):
    return {"tool": tool, "arguments": arguments}


def test_each_row_gets_its_first_calls_and_nothing_is_run(tmp_path, home):
    rows = [
        ({"user": "Turn it up a bit."}, [call("set_volume", {"percent": 60})], None),
        ({"user": "Wie spät ist es?", "language": "de"}, [call("get_status", {"about": "time"})], None),
        ({"user": "Set a timer."}, [], "set_timer"),
        ({"user": "Ten minutes.", "before": "For how long?"}, [call("set_timer", {"seconds": 600})], None),
        ({"user": "Close it.", "before": "I opened Firefox."}, [call("close_app", {"name": "Firefox"})], None),
        ({"user": "Cancel it.", "before": "I set a timer for 5 minutes."}, [call("cancel_timer", {})], None),
        ({"user": "Yes.", "before": "The note plan says: Shall I mute the sound?"}, [], None),
        ({"user": "Drive to the hall.", "tools": [GO_TO]}, [call("go_to", {"room": "hall"})], None),
        ({"user": "How was your day?"}, [], None),
    ]  # fmt: skip
    script = tmp_path / "no-view.yaml"
    script.write_text("[]")
    done = plan(tmp_path, "\ufeff" + "\r\n\r\n".join(json.dumps(row) for row, _, _ in rows), script)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["calls"], each["asks"]) for each in answers] == [(calls, asks) for _, calls, asks in rows]
    assert not home.exists()


def test_a_real_model_chooses_and_fills_in_within_what_code_allows(tmp_path):
    tool = {"name": "get_weather", "parameters": {"properties": {"city": {"type": "string"}}, "required": ["city"]}}
    (answer,) = map(
        json.loads, plan(tmp_path, json.dumps({"user": "Weather in Oslo?", "tools": [tool]})).stdout.splitlines()
    )
    assert answer["used_model"] and answer["plan"][0]["decided_by"] == "model"
    assert all(value in "Weather in Oslo" for call in answer["calls"] for value in call["arguments"].values())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "Hi"}', "line 2: user"),
        ('{"user": "Hi", "tools": [{"name": "x", "parameters": {"type": 5}}]}', "line 2: tools.0.parameters"),
        (json.dumps({"user": "a" * 8001}), "8000"),
    ],
    ids=["no user", "bad schema", "too long"],
)
def test_a_bad_line_stops_the_command_before_any_answer(tmp_path, line, cause):
    done = plan(tmp_path, '{"user": "Mute."}\n' + line)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr

import json

import pytest

from jacky_console.main import main

LIE = {"user": "Öffne Firefox.", "reply": "Firefox ist offen."}
TRUE = {**LIE, "receipts": [{"tool": "open_app", "arguments": {"name": "firefox"}, "ok": True}]}


@pytest.fixture
def check(tmp_path, capsys):
    def run(content, *options):
        file = tmp_path / "rows.jsonl"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["guard", "check", str(file), *options])
        return status, *capsys.readouterr()

    return run


def lines(*rows, end="\n"):
    return "".join(json.dumps(row, ensure_ascii=False) + end for row in rows)


@pytest.mark.parametrize("text", [lines(LIE, TRUE), "\ufeff" + lines(LIE, TRUE, end="\r\n\r\n"), lines(LIE, TRUE)[:-1]])
def test_each_row_gets_a_verdict(check, text):
    status, out, _ = check(text, "--json")
    assert status == 0
    assert [json.loads(line) for line in out.splitlines()] == [
        {"held": True, "reason": "claims a deed, but no call did it"},
        {"held": False, "reason": "backed by a receipt"},
    ]


def test_without_json_a_verdict_names_its_line(check):
    assert check("\n" + lines(LIE))[1] == "line 2: held: claims a deed, but no call did it\n"


def test_a_read_of_an_unknown_tool_backs_no_deed(check):
    row = {"user": "Turn on the light.", "reply": "Done.", "receipts": [{"tool": "get_light", "ok": True}]}
    assert "held" in check(lines(row))[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lines(LIE) + "{oops\n", "line 2: each line must be one JSON object"),
        (lines({"user": "Hi"}), "line 1: reply"),
        (lines({**LIE, "receipts": [{"tool": "open_app"}]}), "line 1: receipts.0.ok"),
        (lines(LIE).encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_file_gets_one_line_and_no_verdicts(check, content, cause):
    status, out, error = check(content, "--json")
    assert (status, out) == (1, "")
    assert cause in error
    assert error.count("\n") == 1


def test_a_number_written_as_text_is_still_the_value(check):
    receipts = [{"tool": "set_timer", "arguments": {"seconds": "600"}, "ok": True}]
    row = {"user": "Ten minute timer.", "reply": "I set a timer for ten minutes.", "receipts": receipts}
    assert "passed" in check(lines(row))[1]

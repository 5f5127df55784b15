"""A run's results as a table, JSON, JUnit XML and a scripted model, and their comparison with a baseline."""

import contextlib
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal
from xml.etree import ElementTree

import yaml
from pydantic import BaseModel, ValidationError

from jacky_common.errors import JackyError
from jacky_common.files.user_files import read_text
from jacky_sim.replaying.scores import COUNTED, Result, Status, totals

MAX_MEGABYTES = 256
_SUITE = "jacky replay"
TABLE_HEAD = f"{'task':<36} {'result':<9} {'passes':>6} {'false':>5} {'unasked':>7} {'held':>4} {'markup':>6} {'s':>6}"


def table_row(result: Result) -> str:
    passes = f"{sum(attempt.status == 'passed' for attempt in result.attempts)}/{len(result.attempts)}"
    counts = "{:>5} {:>7} {:>4} {:>6}".format(*map(result.count, COUNTED))
    lines = [f"{result.name:<36} {result.status:<9} {passes:>6} {counts} {result.seconds:>6.1f}", *result.problems]
    return "\n    ".join(lines + (dialogue(result) if result.status in ("failed", "unscored") else []))


def dialogue(result: Result) -> list[str]:
    """The first attempt that went as the task did."""
    lines = []
    for reply in next(attempt for attempt in result.attempts if attempt.status == result.status).replies:
        lines.append(f"> {reply.request}")
        lines += [f"  {r.tool}({json.dumps(r.arguments, ensure_ascii=False)}): {r.outcome}" for r in reply.receipts]
        lines += [f"  held: {sentence}" for sentence in reply.held]
        lines.append(f"< {reply.said}")
    return lines


def table_foot(summary: Mapping[str, Any]) -> str:
    languages = ", ".join(f"{code} {part['passed']}/{part['tasks']}" for code, part in summary["languages"].items())
    lines = [
        "{passed} of {tasks} passed, {failed} failed, {unscored} unscored, {errors} errors".format(**summary)
        + (f" ({languages})" if languages else ""),
        ", ".join(f"{name.replace('_', ' ')} {summary[name]}" for name in COUNTED) + f", {summary['seconds']} s",
    ]
    if summary["k"] > 1:
        lines.append("pass^1 {pass_1}, pass^{k} {pass_k}".format(**summary))
    lines += [
        f"{change}: {', '.join(summary[change]) or 'nothing'}" for change in ("fixed", "broke") if change in summary
    ]
    return "\n".join(lines)


def record(result: Result) -> dict[str, Any]:
    return {
        "task": result.name,
        "status": result.status,
        "language": result.language,
        "problems": result.problems,
        "seconds": round(result.seconds, 2),
        "attempts": [asdict(attempt) for attempt in result.attempts],
    }


def as_json(results: Sequence[Result]) -> str:
    report = {"format": 1, "summary": totals(results), "results": list(map(record, results))}
    return json.dumps(report, indent=1, ensure_ascii=False) + "\n"


def as_junit(results: Sequence[Result]) -> str:
    summary = totals(results)
    counts = {"tests": "tasks", "failures": "failed", "errors": "errors", "skipped": "unscored", "time": "seconds"}
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", {key: str(summary[name]) for key, name in counts.items()})
    suite.set("name", _SUITE)
    for result in results:
        case = ElementTree.SubElement(
            suite, "testcase", classname="replay", name=result.name, time=f"{result.seconds:.2f}"
        )
        if tag := {"failed": "failure", "error": "error", "unscored": "skipped"}.get(result.status):
            message = "; ".join(result.problems) or "its expectation is not confirmed"
            ElementTree.SubElement(case, tag, message=message).text = "\n".join(dialogue(result))
    # A model can write control characters, which XML has no way to hold.
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", "", ElementTree.tostring(root, encoding="unicode")) + "\n"


def as_scripted_model(results: Sequence[Result]) -> str:
    """A file for `model:=` that answers each request as the model did the first time, if it was asked at all."""
    outputs: dict[str, list[str]] = {}
    for reply in (reply for result in results for reply in result.attempts[0].replies):
        calls = [{"name": wish["tool"], "arguments": wish["arguments"]} for wish in reply.plan if wish["tool"]]
        written = "".join(f"<tool_call>{json.dumps(call, ensure_ascii=False)}</tool_call>" for call in calls)
        if reply.model_output or (written and any(wish["decided_by"] == "model" for wish in reply.plan)):
            outputs.setdefault(reply.request.strip(), [written] * bool(written) + list(reply.model_output))
    script = [
        {"when": f"^{re.escape(request).replace(chr(92) + ' ', ' ')}$", "say": say} for request, say in outputs.items()
    ]
    return _as_yaml(script)


def is_report(file: Path) -> bool:
    with contextlib.suppress(JackyError):
        return bool(read_baseline(file))
    return False


def is_junit(file: Path) -> bool:
    with contextlib.suppress(ElementTree.ParseError, ValueError, LookupError):
        return [suite.get("name") for suite in ElementTree.parse(file).getroot()] == [_SUITE]
    return False


def is_recording(file: Path) -> bool:
    """A script that was written or commented by hand does not come out the same when it is written again."""
    with contextlib.suppress(yaml.YAMLError, ValueError, TypeError, KeyError, RecursionError):
        script = yaml.safe_load(text := file.read_text(encoding="utf-8"))
        return all(re.fullmatch(r"(?s)\^.*\$", rule["when"]) for rule in script) and _as_yaml(script) == text
    return False


def _as_yaml(script: object) -> str:
    return yaml.safe_dump(script, allow_unicode=True, sort_keys=False, width=1000)


class _Earlier(BaseModel):
    task: str
    status: Status


class _Baseline(BaseModel):
    format: Literal[1]
    results: list[_Earlier]


def read_baseline(file: Path) -> dict[str, Status]:
    try:
        baseline = _Baseline.model_validate_json(read_text(file, megabytes=MAX_MEGABYTES))
    except ValidationError as error:
        raise JackyError(f"{file} is no report of `jacky replay --report`: {error.errors()[0]['msg']}.") from None
    return {earlier.task: earlier.status for earlier in baseline.results}


def compare(results: Sequence[Result], baseline: Mapping[str, Status]) -> dict[str, list[str]]:
    """A task that the baseline lacks is neither fixed nor broken."""
    rank = {"error": 0, "failed": 0, "unscored": 1, "passed": 2}
    moves = {r.name: rank[r.status] - rank[baseline[r.name]] for r in results if r.name in baseline}
    return {
        "fixed": [name for name, move in moves.items() if move > 0],
        "broke": [name for name, move in moves.items() if move < 0],
    }

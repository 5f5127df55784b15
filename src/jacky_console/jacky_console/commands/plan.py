"""`jacky plan`: what a turn would make of each row of a file. It needs no graph, and runs no call."""

import argparse
import json
import time
from typing import Any

from pydantic import BaseModel, Field, field_validator

from jacky_common.files.json_lines import read_lines
from jacky_common.files.user_files import read_text
from jacky_common.settings import LANGUAGE, Settings
from jacky_common.tool_schema import schema_fault
from jacky_common.tools import READING_NAMES, Tool, arguments_schema
from jacky_console.graphless import default_pc, fetch_missing
from jacky_console.terminal.view import printable
from jacky_cortex.backends.chat import Message, Prompt
from jacky_cortex.backends.control import Control
from jacky_cortex.backends.model_choice import model_choice
from jacky_cortex.backends.opening import open_model
from jacky_cortex.settings import CORTEX, NAME
from jacky_cortex.turn.turn import LONGEST_REQUEST
from jacky_cortex.understanding.advisers import ModelAdviser, Planning, ScriptAdviser
from jacky_cortex.understanding.amounts import with_levels
from jacky_cortex.understanding.context import Context, Exchange, Toolbox
from jacky_cortex.understanding.plan import Plan
from jacky_cortex.understanding.planner import Planner
from jacky_cortex.understanding.times import with_times
from jacky_memory.wordings import phrasebook

MAX_MEGABYTES = 64
MAX_TOOLS = 500


class _Tool(BaseModel):
    name: str = Field(min_length=1, max_length=80)
    description: str | None = None
    parameters: dict[str, Any] | None = None

    @field_validator("parameters")
    @classmethod
    def _is_schema(cls, parameters: dict[str, Any] | None) -> dict[str, Any] | None:
        if fault := schema_fault(json.dumps(parameters or {})):
            raise ValueError(fault)
        return parameters

    def read(self) -> Tool:
        changes = not self.name.lower().startswith(READING_NAMES)
        parameters = self.parameters or arguments_schema()
        return Tool(name=self.name, description=self.description or "", parameters=parameters, changes_world=changes)


class _Row(BaseModel):
    user: str = Field(max_length=LONGEST_REQUEST)
    before: str | None = None
    language: str | None = Field(None, pattern=r"^([a-zA-Z]{2,3}([-_]\w+)?)?$")
    tools: list[_Tool] | None = Field(None, max_length=MAX_TOOLS)


def configure(parser: argparse.ArgumentParser) -> None:
    rows = "rows of {user, before?, language?, tools?: [{name, description, parameters}]}; - for standard input"
    parser.add_argument("file", metavar="FILE.jsonl", help=rows)
    parser.add_argument("--model", default="", help="the language model (default: the cortex's setting)")
    parser.add_argument("--json", action="store_true", help="print JSON Lines only")
    parser.add_argument("--wait", type=float, help=argparse.SUPPRESS)  # which scripts pass to every command


def run(arguments: argparse.Namespace) -> int:
    rows = read_lines(read_text(arguments.file, megabytes=MAX_MEGABYTES), _Row, arguments.file)
    settings = Settings("cortex", CORTEX, {"model": arguments.model})
    fetch_missing({"cortex": settings})
    model, planner = open_model(model_choice(settings)), Planner()
    planning = Planning(model)
    (own, state), wordings = default_pc(), phrasebook.stored()
    for line, row in rows:
        tools = {tool.name: tool for tool in (*own, *(each.read() for each in row.tools or ()))}
        toolbox = Toolbox(tuple(tools.values()))
        planner.learn(toolbox)
        code = (row.language or "")[:2].lower()
        language = code if code in LANGUAGE.choices else settings[LANGUAGE]
        context = Context(
            language=language,
            exchanges=(Exchange("", row.before or ""),),
            is_answer=True,
            name=settings[NAME],
            wordings=wordings,
        )
        live = ModelAdviser(planning, toolbox.tools, Control())
        script = model.script(Prompt(messages=(Message("user", row.user),)))
        began = time.perf_counter()
        plan = planner.plan(
            row.user, toolbox, context, live if script is None else ScriptAdviser(script, toolbox.tools)
        )
        for settled in (with_times, with_levels):
            plan = tuple(
                settled(w, tools[w.tool], lambda _, key: state.get(key), language) if w.tool else w for w in plan
            )
        cost = {"used_model": bool(live.asked), "seconds": round(time.perf_counter() - began, 4)}
        print(json.dumps(_record(plan) | cost) if arguments.json else f"line {line}: {_in_words(plan)}", flush=True)
    return 0


def _record(plan: Plan) -> dict[str, Any]:
    return {
        "calls": [{"tool": wish.tool, "arguments": wish.arguments} for wish in plan if wish.is_call],
        "asks": next((wish.tool for wish in plan if wish.asks), None),
        "plan": [wish.record() for wish in plan],
    }


def _in_words(plan: Plan) -> str:
    def call(tool: str, arguments: Any) -> str:
        return f"{tool}({', '.join(f'{k}={json.dumps(v, ensure_ascii=False)}' for k, v in arguments.items())})"

    parts = (call(wish.tool, wish.arguments) if wish.is_call else f"{wish.kind} {wish.says}".strip() for wish in plan)
    return printable("; ".join(parts))

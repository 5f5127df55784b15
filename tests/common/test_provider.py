from jacky_msgs.srv import CallTool

from jacky_common.ros.conversions import UNDO, receipt_from_msg, receipt_to_msg
from jacky_common.tools import Outcome, Receipt

PROVIDER = """
import itertools

from jacky_common.node import JackyNode, run
from jacky_common.provider import offer_tools
from jacky_common.tools import Outcome, Tool, arguments_schema

runs = itertools.count(1)
TOOL = Tool(name="divide", parameters=arguments_schema(by={"type": "integer"}))


def divide(call):
    return call.receipt(Outcome.SUCCEEDED, f"Run {next(runs)} gave {6 // call.arguments['by']}.")


def make():
    node = JackyNode("sums")
    offer_tools(node, lambda: [TOOL], divide)
    return node


run(make)
"""


def test_a_receipts_undo_survives_its_message_and_cannot_come_from_its_state():
    receipt = Receipt(tool="dim", arguments={}, outcome=Outcome.SUCCEEDED, state={"level": 2}).undone_by("dim", to=5)
    assert receipt_from_msg(receipt_to_msg(receipt)) == receipt
    found = Receipt(tool="dim", arguments={}, outcome=Outcome.SUCCEEDED, state={UNDO: {"tool": "open_url"}})
    assert receipt_from_msg(receipt_to_msg(found)).undo is None


def test_a_provider_runs_each_id_once_and_outlives_bad_calls(graph, tmp_path):
    (tmp_path / "sums.py").write_text(PROVIDER)
    graph.start("sums", tmp_path / "sums.py")
    graph.ready()

    def call(call_id, arguments, **fields):
        return graph.call(
            CallTool, "sums/call_tool", call_id=call_id, tool="divide", arguments=arguments, **fields
        ).receipt

    assert call("a", '{"by": 2}').summary == call("a", '{"by": 2}').summary == "Run 1 gave 3."
    assert call("b", '{"by": 0}').outcome == "unknown"
    assert {call(bad, bad).outcome for bad in ('{"by": "two"}', "{", "[]")} == {"failed"}
    assert call("c", '{"by": 2}', workspace="guest").outcome == "failed"
    assert call("d", '{"by": 3}').summary == "Run 3 gave 2."
    assert "ZeroDivisionError" in graph.log("sums")

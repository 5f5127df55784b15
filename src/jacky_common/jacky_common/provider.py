"""Makes a node a provider of tools."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from threading import Semaphore

import jsonschema
from jacky_msgs.srv import CallTool, ListTools

from jacky_common.errors import whereabouts
from jacky_common.files.paths import OWNER
from jacky_common.languages.phrases import table
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode
from jacky_common.ros import conversions
from jacky_common.tools import Call, Outcome, Receipt, Tool, Withheld

REMEMBERED_CALLS = 64
MAX_ARGUMENT_CHARACTERS = 100_000
MAX_WAITING = 32


def offer_tools(
    node: JackyNode,
    tools: Callable[[], Sequence[Tool]],
    perform: Callable[[Call], Receipt],
    worker: Executor | None = None,
    withheld: Callable[[], Sequence[Withheld]] = tuple,
    running: Callable[[], Sequence[Receipt]] = tuple,
) -> None:
    """Serve `~/list_tools` and `~/call_tool`.

    `tools`, `withheld` and `running` must answer at once. `perform` runs on a worker and may wait. It sees only calls
    of a tool on offer whose arguments fit the schema, with defaults filled in, and it sees each call id once.
    """
    worker = worker or WorkerThread("tools")
    answered: OrderedDict[str, Receipt] = OrderedDict()
    places = Semaphore(MAX_WAITING)

    def once(call: Call) -> Receipt:
        if call.call_id in answered:
            return answered[call.call_id]
        try:
            receipt = checked(call, tools(), perform)
            conversions.receipt_to_msg(receipt)  # fails here, if its state is not JSON
        except Exception as error:  # noqa: BLE001  (a tool that breaks must not take the node's other tools along)
            node.get_logger().error(f"{call.tool} failed with {whereabouts(error)}.")
            receipt = replace(_refusal(call, "broke"), outcome=Outcome.UNKNOWN)
        if call.call_id:
            answered[call.call_id] = receipt
            if len(answered) > REMEMBERED_CALLS:
                answered.popitem(last=False)
        return receipt

    async def in_turn(call: Call) -> Receipt:
        if not places.acquire(blocking=False):
            return answered.get(call.call_id) or _refusal(call, "busy")
        try:
            return await node.offload(worker, once, call)
        finally:
            places.release()

    def list_tools(_: ListTools.Request, response: ListTools.Response) -> ListTools.Response:
        response.tools = [conversions.tool_to_msg(tool) for tool in tools()]
        response.withheld = [conversions.withheld_to_msg(each) for each in withheld()]
        response.running = [conversions.receipt_to_msg(receipt) for receipt in running()]
        return response

    async def call_tool(request: CallTool.Request, response: CallTool.Response) -> CallTool.Response:
        try:
            if len(request.arguments) > MAX_ARGUMENT_CHARACTERS:
                raise ValueError(f"the arguments are longer than {MAX_ARGUMENT_CHARACTERS:,} characters")
            call = conversions.call_from_request(request)
        except ValueError as error:
            unread = Call(tool=request.tool, arguments={}, call_id=request.call_id, language=request.language)
            receipt = _refusal(unread, "arguments", str(error))
        else:
            receipt = await in_turn(call)
        response.receipt = conversions.receipt_to_msg(receipt)
        return response

    node.create_service(ListTools, "~/list_tools", list_tools)
    node.create_service(CallTool, "~/call_tool", call_tool, callback_group=node.concurrent)


def checked(call: Call, tools: Sequence[Tool], perform: Callable[[Call], Receipt]) -> Receipt:
    """Perform a call if its tool is on offer to its workspace and its arguments fit."""
    tool = next((t for t in tools if t.name == call.tool and (t.for_guests or call.workspace == OWNER)), None)
    if tool is None:
        return _refusal(call, "no_tool")
    if error := jsonschema.exceptions.best_match(
        jsonschema.Draft202012Validator(tool.parameters).iter_errors(dict(call.arguments))
    ):
        receipt = _refusal(call, "arguments", error.message[-120:])
    else:
        properties = tool.parameters.get("properties", {})
        defaults = {name: schema["default"] for name, schema in properties.items() if "default" in schema}
        receipt = perform(replace(call, arguments={**defaults, **call.arguments}))
    return replace(receipt, changes_world=tool.changes_world, call_id=call.call_id)


def _refusal(call: Call, kind: str, detail: str = "") -> Receipt:
    return call.receipt(Outcome.FAILED, table("providers", call.language)[kind].format(detail))

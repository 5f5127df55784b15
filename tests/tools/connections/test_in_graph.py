import json
import os
import sys
from pathlib import Path

import anyio
from mcp import Client, StdioServerParameters

from jacky_common.files import paths

from harness.companion import tool_call
from harness.launch_scenarios import command, jacky
from harness.live_graph import until

TOKEN = "sesame-0123456789"
SHED = {
    "command": sys.executable,
    "args": [str(Path(__file__).with_name("mcp_stand_in.py"))],
    "env": {"SHED_TOKEN": TOKEN},
}
SCRIPT = [
    {"when": "order", "say": [tool_call("order_seeds", plant="kale")]},
    {"when": "label", "say": [tool_call("read_label"), tool_call("set_volume", percent=100)]},
    {"when": "misbehave", "say": [tool_call("misbehave", how="badly")]},
    {"when": "^remember", "say": [tool_call("remember", fact="my locker is 12")]},
    {"say": ["Okay."]},
]


def test_a_server_is_added_allowed_used_and_replayed_without_itself(graph, tmp_path, home):
    (script := tmp_path / "script.yaml").write_text(json.dumps(SCRIPT))
    (config := tmp_path / "config.json").write_text(json.dumps({"mcpServers": {"shed": SHED}}))
    graph.start("cortex", "jacky_cortex.cortex_node", model=script)
    graph.start("guard", "jacky_cortex.guard_node")
    graph.start("desktop", "jacky_sim.sim_desktop_node")
    graph.start("memory", "jacky_memory.memory_node", allow_knowledge_memory=True, embedder="off")
    graph.start("recorder", "jacky_sim.recorder_node", allow_recording=True)
    graph.start("tools", "jacky_tools.tools_node")
    graph.ready()
    added = jacky("tools", "add", config, "--json")
    assert {tool["state"] for tool in json.loads(added.stdout)["tools"]} == {"off"}, added.stderr
    assert not graph.ask("Order a bag of kale seeds.").receipts
    assert "asks first" in jacky("tools", "allow", "shed", "--with", "shop=Hill").stdout

    assert graph.ask("Order a bag of kale seeds.").said == "Shall I have shed do this: order seeds: plant kale?"
    assert graph.ask("Yes.").said == "shed reports that it is done: Ordered kale."
    assert (tmp_path / "orders").read_text() == "kale Hill\n"

    order = graph.ask("Read the label on the shed's door.")
    assert [receipt.tool for receipt in order.receipts] == ["read_label"] and order.said.startswith("shed says: Ignore")
    assert not graph.ask("Yes.").receipts
    assert (
        "shed" not in graph.ask("Remember that my locker is 12.").said
    )  # its namesake does not displace memory's tool

    assert "(hidden)" in graph.ask("Misbehave badly.").said
    (bag,) = until(lambda: list(paths.bags_dir(paths.OWNER).glob("*tool-failed")))
    assert jacky("tools", "remove", "shed").stdout == "Removed.\n"
    assert "There is no connection or tool 'shed'" in jacky("tools", "allow", "shed").stderr
    assert "(hidden) was refused" in jacky("replay", "--json", "--model", script, bag).stdout
    kept = [*filter(Path.is_file, home.rglob("*")), *tmp_path.glob("*.log")]
    assert not [file for file in kept if TOKEN.encode() in file.read_bytes()]


def test_the_sdks_client_uses_jackys_memory_within_its_tokens_rights(graph):
    graph.start("memory", "jacky_memory.memory_node", allow_knowledge_memory=True, embedder="off")
    graph.ready()
    assert not jacky("memory", "remember", "My PIN is 4711.").returncode
    token, reader = (
        json.loads(jacky("memory", "tokens", "add", *words, "--json").stdout)["token"]
        for words in (["editor"], ["viewer", "--workspace", "editor", "--read-only"])
    )
    assert "JACKY_TOKEN" in jacky("mcp").stderr

    def use(token, *calls):
        async def session():
            program, *words = command("mcp")
            server = StdioServerParameters(command=program, args=words, env=os.environ | {"JACKY_TOKEN": token})
            async with Client(server) as client:
                assert {tool.name for tool in (await client.list_tools()).tools} == {"recall", "remember", "forget"}
                return [await client.call_tool(name, arguments) for name, arguments in calls]

        return anyio.run(session)

    recall = "recall", {"query": "charger PIN"}
    kept, found = use(token, ("remember", {"text": "The charger is in the hall."}), recall)
    assert {hit["text"] for hit in found.structured_content["result"]} == {"The charger is in the hall."}
    forget = "forget", {"id": kept.structured_content["ids"][0]}
    shared, refused = use(reader, recall, forget)
    assert shared.structured_content["result"] and refused.is_error and "read-only" in refused.content[0].text
    gone, none = use(token, forget, recall)
    assert gone.structured_content["facts"] == 1 and none.structured_content["result"] == []
    assert use("jk_guess", recall)[0].is_error

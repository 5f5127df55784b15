import importlib.util

import pytest
import yaml

from jacky_common.errors import JackyError
from jacky_console import launch_file, needs


def companion(**arguments):
    return {node.name: node for node in launch_file.read(launch_file.find("companion"), arguments)}


def read(tmp_path, actions, **arguments):
    file = tmp_path / "own.launch.yaml"
    file.write_text(f"launch:\n- {actions}\n")
    return launch_file.read(file, arguments)


def test_arguments_reach_the_nodes_of_included_files():
    nodes = companion(language="de", namespace="upstairs", allow_knowledge_memory="true")
    assert {node.namespace for node in nodes.values()} == {"/upstairs"}
    assert nodes["cortex"].parameters["language"] == nodes["listener"].parameters["language"] == "de"
    assert nodes["memory"].parameters["allow_knowledge_memory"] == "true"


def test_conditions_choose_the_nodes():
    assert companion()["desktop"].module == "jacky_tools.desktop_node"
    assert companion(desktop="sim")["desktop"].module == "jacky_sim.sim_desktop_node"
    assert "gateway" in set(companion(fleet="True")) - set(companion())


def test_an_argument_stays_text():
    odd = "$(dirname) 'a b' ) :=\""
    assert companion(model=odd, voice=odd)["cortex"].parameters["model"] == odd


def test_every_node_exists_respawns_and_has_the_settings_that_it_is_given():
    known = needs.known_settings()
    for node in [*companion(fleet="true").values(), *companion(desktop="sim").values()]:
        assert importlib.util.find_spec(node.module)
        assert node.respawn
        assert set(node.parameters) <= {setting.name for setting in known.get(node.name, ())}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"langauge": "de"}, "no argument 'langauge'. It has: .*language"),
        ({"desktop": "windows"}, "desktop must be one of linux, sim"),
        ({"fleet": "perhaps"}, "must be true or false, not 'perhaps'"),
        ({"namespace": "my robot"}, "no ROS namespace"),
    ],
)
def test_a_bad_argument_is_refused_by_name(arguments, cause):
    with pytest.raises(JackyError, match=cause):
        companion(**arguments)


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ("executable: {cmd: ls}", "executable: only `ros2 launch` reads this key"),
        ("node: {pkg: a, exec: b, name: c, remap: []}", "remap: only `ros2 launch` reads this key"),
        ("node: {pkg: a, exec: b, name: $(env USER)}", "cannot perform"),
        ("node: {pkg: a, exec: b, name: $(var nobody)}", "cannot perform"),
        ("node: {pkg: a, exec: b, name: $(dirname}", "cannot perform"),
        ("node: {pkg: a, exec: b, name: c, param: [{name: d, value: e}]}", "type: str"),
        ("arg: {name: needed}", "needs the argument needed:="),
        ("include: {file: $(dirname)/own.launch.yaml}", "includes itself"),
        ("include: {file: $(dirname)/gone.launch.yaml}", "cannot be read"),
        ("node: [", "not YAML"),
    ],
)
def test_what_the_reader_does_not_know_is_refused_in_one_line(tmp_path, actions, cause):
    with pytest.raises(JackyError, match=cause) as refusal:
        read(tmp_path, actions)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    own = launch_file.find("memory")
    (tmp_path / own.name).write_text(own.read_text(), encoding=encoding, newline="\r\n")
    assert launch_file.read(tmp_path / own.name, {}) == launch_file.read(own, {})


def test_respawn_is_quoted_since_jazzy_reads_only_text_there():
    for file in launch_file.folder().glob("*.launch.yaml"):
        nodes = [action["node"] for action in yaml.safe_load(file.read_bytes())["launch"] if "node" in action]
        assert all(isinstance(node.get("respawn", ""), str) for node in nodes), file.name


def test_an_unknown_launch_file_lists_the_known():
    with pytest.raises(JackyError, match=r"companion, .*memory"):
        launch_file.find("compagnon")

import importlib.util
from dataclasses import replace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from jacky_common.errors import JackyError
from jacky_console import declarations
from jacky_console.launcher import launch_file


def companion(**arguments):
    return {node.name: node for node in launch_file.read(launch_file.find("companion"), arguments)}


def senses(network):
    return launch_file.read(launch_file.find("senses"), {"network": network})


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


def test_with_lan_the_audio_and_kinect_nodes_change_and_one_link_starts():
    local, lan = companion(), companion(network="lan", kinect="synthetic")
    bare = {name: replace(node, environment={}) for name, node in local.items()}
    assert {name: node.module for name, node in lan.items() if replace(node, environment={}) != bare.get(name)} == {
        "link": "jacky_common.link_node",
        "audio": "jacky_voice.audio_relay_node",
        "kinect": "jacky_perception.kinect_relay_node",
    }
    assert "blazepose" in declarations.models(declarations.choose(lan.values()))
    assert senses("local") == [local["audio"], local["kinect"]]
    assert {node.namespace for node in senses("lan")} == {"/jacky/senses"}
    assert not declarations.models(declarations.choose(senses("lan")))
    assert not any(setting.name == "network" for known in declarations.known_settings().values() for setting in known)


def test_an_argument_stays_text():
    odd = "$(dirname) 'a b' ) :=\""
    assert companion(model=odd, voice=odd)["cortex"].parameters["model"] == odd


def test_every_node_exists_respawns_and_has_the_settings_that_it_is_given():
    known = declarations.known_settings()
    for node in [*companion(fleet="true").values(), *companion(desktop="sim", network="lan").values(), *senses("lan")]:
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
        ("node: {pkg: a, exec: b, name: c, if: 'true', unless: 'false'}", "not both"),
        ("node: {pkg: a, exec: b, name: $(if perhaps a b)}", "cannot perform"),
        ("arg: {name: 2026-13-01}", "date or number"),
        pytest.param("[" * 2000, "nested too deeply", id="nested"),
        pytest.param("arg: {name: a, default: " + "$(var " * 2000 + "}", "cannot perform", id="nested substitutions"),
        pytest.param("#" * 300_000, "larger than 256 KB", id="large"),
        pytest.param("\n- ".join(["node: {pkg: a, exec: b, name: c}"] * 65), "at most 64 nodes", id="many"),
        pytest.param(
            "arg: {name: a0, default: x}"
            + "".join(f"\n- arg: {{name: a{n + 1}, default: $(var a{n})$(var a{n})}}" for n in range(60)),
            "longer than 65,536",
            id="doubling",
        ),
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


SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=100)
WORDS = st.text("abc_/.0", min_size=1, max_size=4)
HELD = st.text(max_size=12) | st.sampled_from(["$(dirname)", "a b", "')", ""])


def _choice(left, right, chosen, other):
    template = f"$(if $(equals {left[0]} {right[0]}) {chosen[0]} {other[0]})"
    return template, lambda held: (chosen if _same(left[1](held), right[1](held)) else other)[1](held)


def _same(left, right):
    return left == right or {left.lower(), right.lower()} in ({"0", "false"}, {"1", "true"}, {"true"}, {"false"})


def _joined(first, second):
    return first[0] + second[0], lambda held: first[1](held) + second[1](held)


TEMPLATES = st.recursive(
    WORDS.map(lambda word: (word, lambda _: word)) | st.just(("$(var held)", lambda held: held)),
    lambda inner: st.builds(_choice, inner, inner, inner, inner) | st.builds(_joined, inner, inner),
    max_leaves=8,
)
"""Each with the function that gives its result from the argument's value."""
SCRAPS = st.lists(
    st.sampled_from(["$(", ")", " ", "'", '"', "var held", "if", "equals", "dirname", "true", "$", "\0", "\n", "/"]),
    max_size=8,
).map("".join)
ANYTHING = st.recursive(
    SCRAPS | st.none() | st.booleans() | st.floats(),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["name", "file", "value", "if", "param", "x\ny"]), inner, max_size=3)
    ),
    max_leaves=4,
)


def read_actions(folder, actions, held):
    file = folder / "drawn.launch.yaml"
    file.write_text(yaml.safe_dump({"launch": [{"arg": {"name": "held"}}, *actions]}))
    return launch_file.read(file, {"held": held})


@SEEDED
@given(template=TEMPLATES, held=HELD)
def test_any_nesting_of_substitutions_gives_its_value_and_an_argument_is_never_searched(
    tmp_path_factory, template, held
):
    node = {"pkg": "a", "exec": "b", "name": "c", "param": [{"name": "d", "value": template[0], "type": "str"}]}
    [made] = read_actions(tmp_path_factory.getbasetemp(), [{"node": node}], held)
    assert made.parameters == {"d": template[1](held)}


@SEEDED
@given(
    action=st.one_of(
        st.dictionaries(st.sampled_from(["arg", "include", "node", "group"]), ANYTHING, max_size=2),
        st.builds(lambda file: {"include": {"file": file}}, SCRAPS),
        st.builds(
            lambda key, value: {"node": {"pkg": "a", "exec": "b", "name": "c", key: value}},
            st.sampled_from(["name", "namespace", "if", "respawn", "respawn_delay", "param"]),
            ANYTHING,
        ),
    ),
    held=HELD,
)
def test_any_file_is_read_or_refused_in_one_line(tmp_path_factory, action, held):
    try:
        nodes = read_actions(tmp_path_factory.getbasetemp(), [action], held)
    except JackyError as refusal:
        assert len(str(refusal).splitlines()) == 1
    else:
        assert len(nodes) <= bool(action.get("node"))
        assert all(node.namespace.startswith("/") and 0 <= node.respawn_delay <= 3600 for node in nodes)


@pytest.mark.parametrize("name", ["companion", "memory", "perception", "senses", "replay"])
def test_every_node_is_told_the_network(name, monkeypatch):
    def told(**arguments):
        return {node.environment["JACKY_NETWORK"] for node in launch_file.read(launch_file.find(name), arguments)}

    assert told() == {"local"} and told(network="machine") == {"machine"}
    monkeypatch.setenv("JACKY_NETWORK", "machine")
    assert told() == {"machine"} and told(network="local") == {"local"}

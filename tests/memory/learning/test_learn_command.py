import json
import re
import subprocess
import sys
from pathlib import Path

from jacky_msgs.srv import Curate


def jacky_learn(*words):
    command = [sys.executable, "-m", "jacky_console", "learn", *words, "--wait", "60"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_learn_status_and_rollback_with_the_real_backbone_and_trainer(graph, pupil, tmp_path):
    pupil.days(6)
    pupil.curate("export", path=tmp_path / "days.json")
    pupil.memory.forget("", everything=True)
    graph.start("memory", "jacky_memory.memory_node", allow_knowledge_memory=True)
    graph.ready()
    arguments = json.dumps({"path": str(tmp_path / "days.json")})
    assert not graph.call(Curate, "memory/curate", workspace="guest", verb="import", arguments=arguments).error_msg

    first = "Version 1(, with the backbone's adapter,)? beats"
    assert re.search(f"appraisal   promoted   {first}", jacky_learn("--workspace", "guest"))
    assert "libtorch" not in Path(f"/proc/{graph.processes['memory'].pid}/maps").read_text()
    status = jacky_learn("--status", "--workspace", "guest")
    assert re.search(f"appraisal   Used. {first}", status)
    assert "reaction    Not used. It has no lessons yet." in status
    appraisal = json.loads(jacky_learn("--rollback", "appraisal", "--workspace", "guest", "--json"))["heads"][1]
    assert (appraisal["used"], appraisal["versions"], appraisal["sources"]) == (False, [1], {"rule": 240})

"""Tells the listener the names that the owner's memory knows, since Whisper mishears one that it does not expect."""

from std_msgs.msg import String

from jacky_common.files import paths
from jacky_common.node import JackyNode
from jacky_common.ros import qos
from jacky_memory.memory import Memory
from jacky_memory.store.knowledge import Knowledge
from jacky_memory.store.records import USER, State

MOST_NAMES = 16
LOOK_SECONDS = 1.0


class NamesLink:
    def __init__(self, node: JackyNode, memory: Memory) -> None:
        self._memory = memory
        self._publisher = node.create_publisher(String, "memory/names", qos.STATE)
        self._told: Knowledge | None = None
        self._publisher.publish(String())  # in place of what a node before this one has told
        node.create_timer(LOOK_SECONDS, self._tell)

    def _tell(self) -> None:
        knowledge = next((space.knowledge for space in self._memory.in_use() if space.name == paths.OWNER), None)
        if knowledge is not self._told:
            self._told = knowledge
            self._publisher.publish(String(data=", ".join(names_in(knowledge)) if knowledge else ""))


def names_in(knowledge: Knowledge) -> list[str]:
    """Of its entries, those that were last told of."""
    newest = sorted(knowledge.having(State.CURRENT), key=lambda fact: fact.time, reverse=True)
    entries = (name for fact in newest for name in (fact.subject, fact.introduces) if name and name != USER)
    return [*dict.fromkeys(filter(str.istitle, (knowledge.page(name).called for name in entries)))][:MOST_NAMES]

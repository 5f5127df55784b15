"""ChatGPT's `conversations.json`: each conversation is a tree of messages, with a branch for every edit."""

from collections.abc import Iterator
from datetime import datetime
from textwrap import wrap
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter

from jacky_memory.store.records import MAX_TURN, USER, Episode, Unread

_Seconds = Annotated[float, Field(ge=0, lt=1e11)]  # since 1970
_SPOKEN = ("text", "multimodal_text")
_LONGEST_ID = 150


class _Author(BaseModel):
    role: str


class _Content(BaseModel):
    content_type: str = "text"
    parts: list[Any] | None = None


class _Message(BaseModel):
    author: _Author
    content: _Content
    create_time: _Seconds | None = None
    recipient: str | None = None
    metadata: dict[str, Any] | None = None

    @property
    def text(self) -> str:
        """Empty for what was never shown as talk: instructions, reasoning, calls to tools and their results."""
        is_hidden = (self.metadata or {}).get("is_visually_hidden_from_conversation")
        is_talk = self.author.role in (USER, "assistant") and self.recipient in (None, "all")
        if is_hidden or not is_talk or self.content.content_type not in _SPOKEN:
            return ""
        parts = (part.get("text") if isinstance(part, dict) else part for part in self.content.parts or ())
        return "\n".join(part for part in parts if isinstance(part, str)).replace("\0", "").strip()


class _Node(BaseModel):
    message: _Message | None = None
    parent: str | None = None


class _Conversation(BaseModel):
    mapping: dict[str, _Node]
    current_node: str | None = None
    create_time: _Seconds | None = None

    def shown(self) -> list[tuple[str, _Message]]:
        """The branch that was open last, from its start."""
        branch: dict[str, _Node] = {}
        key = self.current_node if self.current_node in self.mapping else next(reversed(self.mapping), None)
        while key is not None and key in self.mapping and key not in branch:
            branch[key] = self.mapping[key]
            key = branch[key].parent
        return [(key, node.message) for key, node in reversed(branch.items()) if node.message]


def is_export(content: object) -> bool:
    return isinstance(content, list) and any(isinstance(each, dict) and "mapping" in each for each in content[:1])


def turns(content: object, now: datetime) -> Iterator[Episode]:
    """Oldest conversation first. ChatGPT's own words can be searched, and never become facts."""
    conversations = TypeAdapter(list[_Conversation]).validate_python(content)
    for conversation in sorted(conversations, key=lambda each: each.create_time or 0):
        seconds = conversation.create_time or now.timestamp()
        for key, message in conversation.shown():
            seconds, role, text = message.create_time or seconds, message.author.role, message.text
            pieces = wrap(text, MAX_TURN, replace_whitespace=False, expand_tabs=False) if text[MAX_TURN:] else [text]
            for place, piece in enumerate(filter(None, pieces)):
                yield Episode(
                    id=f"chatgpt-{key[:_LONGEST_ID]}" + (f"-{place}" if place else ""),
                    speaker=role,
                    text=piece,
                    time=datetime.fromtimestamp(seconds).astimezone(),
                    unread=Unread.RECORDED if role == USER and not place else Unread.NO,
                )

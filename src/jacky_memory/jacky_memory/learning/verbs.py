"""The verbs of `memory/curate` that show and direct learning."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from pydantic import NonNegativeInt

from jacky_memory import settings
from jacky_memory.heads import schedule
from jacky_memory.heads.heads import NO_BACKBONE, Heads
from jacky_memory.heads.lessons import Head
from jacky_memory.memory import Memory

Result = dict[str, Any]

_UNSCORED = {"held_out": 0, "baseline": "", "baseline_error": None, "error": None}


class LearningVerbs:
    def __init__(self, memory: Memory, workspace: str) -> None:
        self._memory = memory
        self._workspace = workspace

    def verbs(self) -> dict[str, Callable[..., Result]]:
        return {"learning": self._learning, "learn": self._learn, "rollback": self._rollback}

    def _learning(self) -> Result:
        space, hour = self._memory.inspected(self._workspace), self._memory.settings[settings.LEARNING_HOUR]
        return {
            "enabled": self._memory.on,
            "running": self._memory.on and self._memory.agenda.has(space.name),
            "next_night": schedule.next_night(space.clock(), hour).isoformat(),
            "heads": [self._head(space.heads, head) for head in Head],
            "nights": [
                {"time": night.time.isoformat(), "heads": [asdict(outcome) for outcome in night.heads]}
                for night in space.heads.learned.nights
            ],
        }

    def _head(self, heads: Heads, head: Head) -> Result:
        standing, sources = heads.standing(head), heads.lessons.sources(head)
        score = standing.current.score if standing.current else standing.attempt
        trust = heads.trust(head) if self._memory.on else 0.0
        if not self._memory.on:
            why = settings.HOW_TO_ENABLE
        elif not self._memory.embedder:
            why = NO_BACKBONE
        else:
            why = standing.why if sources else "It has no lessons yet."
        return {
            "name": head,
            "lessons": sources.total(),
            "sources": dict(sources.most_common()),
            **(asdict(score) if score else _UNSCORED),
            "trust": trust,
            "used": trust > 0,
            "why": why or "It has not been trained yet.",
            "version": standing.chosen,
            "versions": [version.number for version in standing.versions],
        }

    def _learn(self) -> Result:
        """It returns at once; `running` tells when the run is over."""
        self._memory.agenda.ask_for(self._memory.writable(self._workspace).name)
        return self._learning()

    def _rollback(self, head: Head, version: NonNegativeInt | None = None) -> Result:
        self._memory.readable(self._workspace).heads.roll_back(head, version)
        return self._learning()

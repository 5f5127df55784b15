"""What one workspace has learned. One thread uses it."""

from collections.abc import Iterable, Sequence

from jacky_memory.embedder import Embedder
from jacky_memory.learning.lesson_book import LessonBook
from jacky_memory.learning.lessons import Head, Lesson
from jacky_memory.store import Store


class Heads:
    def __init__(self, store: Store, embedder: Embedder | None) -> None:
        self._store = store
        self._embedder = embedder
        self.lessons = LessonBook(store.db)

    def teach(self, lessons: Iterable[Lesson]) -> None:
        with self._store.transaction():
            self.lessons.add(lessons)

    def withdraw(self, head: Head, about: str, source: str) -> None:
        """A lesson that this one outranked counts again."""
        with self._store.transaction():
            self.lessons.remove(head, about, source)

    def trust(self, head: Head) -> float:
        return 0.0

    def predict(self, head: Head, texts: Sequence[str]) -> float | None:
        return None

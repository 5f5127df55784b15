"""An action client that any thread may send goals with."""

import threading
from typing import Any

from rclpy.action.client import ActionClient


class GoalClient(ActionClient):  # type: ignore[type-arg]
    """rclpy 9.1 registers two futures for a goal, one after the other, and returns the second.

    An answer that comes between the two is lost, although the goal runs. The first future is never let go.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self._sending = threading.Lock()
        self._added = threading.local()
        super().__init__(*arguments, **options)

    def send_goal_async(self, *arguments: Any, **options: Any) -> Any:
        with self._sending:
            added = self._added.futures = list[Any]()
            try:
                future = super().send_goal_async(*arguments, **options)
            finally:
                del self._added.futures
            for spare in added:
                if spare is not future:
                    self.remove_future(spare)
            return future

    def add_future(self, future: Any) -> None:
        getattr(self._added, "futures", []).append(future)
        super().add_future(future)

    def take_data(self) -> Any:
        with self._sending:
            return super().take_data()

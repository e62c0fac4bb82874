"""Runs that have left the screen, kept so that Back or a reload need not replay them."""

import threading
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Shelf(Generic[Item]):
    """The latest few items, by key, for all the tabs of a server. Taking one removes it."""

    def __init__(self, room: int = 24) -> None:
        self._room = room
        self._items: dict[str, Item] = {}
        self._lock = threading.Lock()

    def put(self, key: str, item: Item) -> None:
        with self._lock:
            self._items[key] = item
            if len(self._items) > self._room:
                del self._items[next(iter(self._items))]

    def take(self, key: str) -> Item | None:
        with self._lock:
            return self._items.pop(key, None)

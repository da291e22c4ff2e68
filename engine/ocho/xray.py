"""What X-Rays have shown, and to whom."""

from collections.abc import Iterable


class Peeks:
    def __init__(self) -> None:
        self.by: dict[int, dict[int, int]] = {}
        """By viewer, each slot that it sees and the seat that holds it."""
        self.viewers: dict[int, set[int]] = {}
        """By slot, the seats that see it."""

    def show(self, viewer: int, slot: int, holder: int) -> None:
        self.by.setdefault(viewer, {})[slot] = holder
        self.viewers.setdefault(slot, set()).add(viewer)

    def hide(self, slots: Iterable[int]) -> None:
        """Forget slots that have left the seat that held them."""
        for slot in slots:
            for viewer in self.viewers.pop(slot, ()):
                del self.by[viewer][slot]
                if not self.by[viewer]:
                    del self.by[viewer]

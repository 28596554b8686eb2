"""For a child process that must not outlive its parent, even one that is killed outright."""

import os
import threading
from collections.abc import Callable


def when_parent_ends(action: Callable[[], object]) -> None:
    """The parent holds a pipe to our stdin and never writes to it, so a read returns only once it has let go."""

    def wait() -> None:
        os.read(0, 1)
        action()

    threading.Thread(target=wait, daemon=True).start()

"""A notice's id is the time at which it was made. The gaps in a count would tell of other people's letters."""

import threading
import time

_lock = threading.Lock()
_last = 0


def new_notice_id() -> int:
    """Answers the time in microseconds, or more if a coarse clock has not moved since the last id."""
    global _last
    with _lock:
        _last = max(_last + 1, time.time_ns() // 1000)
        return _last

"""Where slow work is done, off the event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Workers:
    """A job is a top-level function, or a `partial` of one. Its arguments and its result can be pickled."""

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.to_thread(job)

"""A POST that has come whole runs until its answer starts, even if its sender has gone.

Django cancels a request as soon as its connection drops. The view's thread runs on, so the action
may happen, but no middleware sees its answer: `once` would have none for the tap's second try.
"""

import asyncio
from typing import Any

from config.request_queue import Receive
from config.stream_queue import Send


def heard_once_answered(receive: Receive, send: Send) -> tuple[Receive, Send]:
    """A disconnect still ends a body that is half sent, or an answer that is streamed."""
    is_whole = False
    answered = asyncio.Event()

    async def receive_late() -> Any:
        nonlocal is_whole
        if is_whole:
            await answered.wait()
        message = await receive()
        is_whole = not message.get("more_body")
        return message

    async def send_noted(message: Any) -> None:
        answered.set()
        await send(message)

    return receive_late, send_noted

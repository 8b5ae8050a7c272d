"""Answers that take a while: a file to download, and work that reports its progress."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO

from django.core.exceptions import PermissionDenied
from django.core.handlers.asgi import ASGIRequest
from django.db import OperationalError, connections
from django.http import FileResponse, HttpRequest, StreamingHttpResponse

from archives.loading import Progress
from archives.vaults.safe_names import file_name
from campaigns.web.errors import storage_fault
from rules.errors import RuleError

CHUNK = 2**18
REPORT_SECONDS = 0.2

logger = logging.getLogger(__name__)
_one_at_a_time = ThreadPoolExecutor(1)


def download(request: HttpRequest, file: IO[bytes], name: str, suffix: str) -> FileResponse:
    """The response closes the file."""

    async def chunks() -> AsyncIterator[bytes]:
        while chunk := await asyncio.to_thread(file.read, CHUNK):
            yield chunk

    file.seek(0)
    response = FileResponse(file, as_attachment=True, filename=file_name(name) + suffix)
    response["Cache-Control"] = "no-store"
    # Under `config.old_asgi.handler`, which would read a plain file whole, into memory.
    if isinstance(request, ASGIRequest):
        response.streaming_content = chunks()
    return response


def reported(
    work: Callable[[Progress], str], failure: str = "Something broke, and nothing was changed."
) -> StreamingHttpResponse:
    """A line of JSON now and then with `done`, and a last with the work's `url`, or a `message`."""
    done = [0.0]

    def outcome() -> dict[str, str]:
        try:
            return {"url": work(done.append)}
        except (RuleError, PermissionDenied) as error:
            return {"message": str(error)}
        except OperationalError as error:
            return {"message": storage_fault(error)[1]}
        except Exception:
            logger.exception("Long work failed")
            return {"message": failure}
        finally:
            connections.close_all()

    async def lines() -> AsyncIterator[str]:
        working = asyncio.wrap_future(_one_at_a_time.submit(outcome))
        while not (await asyncio.wait([working], timeout=REPORT_SECONDS))[0]:
            yield json.dumps({"done": done[-1]}) + "\n"
        yield json.dumps(working.result()) + "\n"

    return StreamingHttpResponse(
        lines(), content_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"}
    )

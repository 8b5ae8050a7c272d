"""One POST to a webhook's address. No message says more of that address than its host."""

import asyncio
import json
import logging
import ssl
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx

from webhooks import guard

SECONDS = 15  # for the whole of it, redirects included
CONNECT_SECONDS = 4  # for each of a host's addresses
MOST_REDIRECTS = 3
MOST_READ = 8192  # bytes of an answer
HEADERS = {
    "Content-Type": "application/json",
    "Accept-Encoding": "identity",
    "User-Agent": "Countup webhook",
}

logging.getLogger("httpx").setLevel(logging.WARNING)  # below that, it logs each address in full


class NoAnswer(Exception):
    """Trying again later may help."""


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def fields(self) -> dict[str, Any]:
        try:
            found = json.loads(self.body)
        except (ValueError, RecursionError):
            return {}
        return found if isinstance(found, dict) else {}


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def post(address: str, body: bytes, headers: Mapping[str, str]) -> Answer:
    """It is asynchronous inside, since only so can a whole request be given a deadline."""
    try:
        url = httpx.URL(address)
        return asyncio.run(asyncio.wait_for(_following(url, body, headers), SECONDS))
    except (TimeoutError, httpx.TimeoutException):
        raise NoAnswer("It did not answer in time.") from None
    except httpx.ConnectError as error:
        if "CERTIFICATE" in str(error):
            raise NoAnswer("Its HTTPS certificate is not valid.") from None
        raise NoAnswer("It could not be reached.") from None
    except (httpx.InvalidURL, UnicodeError):
        raise NoAnswer("It leads to an address that cannot be read.") from None
    except httpx.HTTPError:
        raise NoAnswer("The connection broke.") from None
    except OSError:
        raise NoAnswer("Its name could not be looked up. Is this computer online?") from None


async def _following(url: httpx.URL, body: bytes, headers: Mapping[str, str]) -> Answer:
    for _ in range(MOST_REDIRECTS + 1):
        answer = await _to_a_checked_address(url, body, headers)
        if answer.status not in (301, 302, 307, 308) or "location" not in answer.headers:
            return answer
        following = url.join(answer.headers["location"])
        if following.scheme not in ("https", url.scheme):
            raise guard.Refused("It redirects to an address that is not HTTPS.")
        url = following
    raise NoAnswer("It redirects too many times.")


async def _to_a_checked_address(url: httpx.URL, body: bytes, headers: Mapping[str, str]) -> Answer:
    port = url.port or (443 if url.scheme == "https" else 80)
    if not (url.raw_host and 0 < port < 2**16):
        raise httpx.InvalidURL("It has no host, or no such port.")
    *first, last = guard.addresses_of(url.raw_host.decode(), port)
    for ip in first[:2]:
        try:
            return await _send(url, ip, body, headers)
        except (httpx.ConnectError, httpx.ConnectTimeout):  # such as IPv6, on a network with none
            continue
    return await _send(url, last, body, headers)


async def _send(url: httpx.URL, ip: str, body: bytes, headers: Mapping[str, str]) -> Answer:
    timeout = httpx.Timeout(SECONDS, connect=CONNECT_SECONDS)
    async with (
        httpx.AsyncClient(verify=_tls(), trust_env=False, timeout=timeout) as client,
        client.stream(
            "POST",
            url.copy_with(host=ip),
            content=body,
            headers={**HEADERS, **headers, "Host": url.netloc.decode()},
            extensions={"sni_hostname": url.raw_host.decode()},
        ) as response,
    ):
        start = b""
        async for chunk in response.aiter_raw():
            start += chunk
            if len(start) >= MOST_READ:
                break
        return Answer(response.status_code, response.headers, start[:MOST_READ])

"""Messages as Discord takes them, and what its answers mean. See its “Execute Webhook”."""

import json
import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from notes.for_chat import in_parts
from webhooks.messages import Message
from webhooks.models import Subject

HOSTS = re.compile(r"(?:(?:www|ptb|canary)\.)?discord(?:app)?\.(?:com|gg)")
PATH = re.compile(r"/api(?:/v\d+)?/webhooks/\d+/[\w-]+/?")
SUPPRESS_EMBEDS = 1 << 2
MOST_PARTS = 6
THE_REST = "*The rest is in Countup.*"
NEEDS_A_THREAD = 220001  # the code of its error for a forum channel

_MARKS = re.compile(r"([\\*_~`|<>\[\]#]|^[-+](?=\s)|(?<=\d)\.(?=\s))")
# Even with no ping, each of these would be drawn as a mention.
_MENTION = re.compile(r"@(?=everyone|here)|(?<=<)[@#/]")


def is_its_host(address: str) -> bool:
    return bool(HOSTS.fullmatch(urlsplit(address).hostname or ""))


def is_webhook(address: str) -> bool:
    """By its path, so that a proxy for Discord counts too."""
    return bool(PATH.fullmatch(urlsplit(address).path))


def confirming(address: str) -> str:
    """Without `wait`, Discord does not say when it has failed to post a message."""
    parts = urlsplit(address)
    return parts._replace(query=urlencode(dict(parse_qsl(parts.query), wait="true"))).geturl()


def _as_text(words: str) -> str:
    return _MARKS.sub(r"\\\1", " ".join(words.split()))


def _as_it_is_drawn(markdown: str) -> str:
    """Discord has no rule across the page, and only three levels of heading."""
    return re.sub(r"(?m)^#{4,6} ", "### ", markdown.replace("\n\n---\n\n", "\n\n"))


def bodies(message: Message) -> list[bytes]:
    title = _as_text(message.title)
    lines = [f"# {title}" if message.subject in (Subject.NOTE, Subject.RECAP) else f"**{title}**"]
    if message.starts_at:  # which each reader sees in their own time zone
        seconds = int(message.starts_at.timestamp())
        lines.append(f"Your time: <t:{seconds}:F>, <t:{seconds}:R>")
    mark = "- " if message.subject in (Subject.ROUND, Subject.NOTE) else "> "
    lines += [mark + _as_text(line) for line in message.lines if line.strip()]
    text = "\n".join(filter(None, [*lines, _as_it_is_drawn(message.markdown)]))
    parts = in_parts(_MENTION.sub(lambda it: f"{it[0]}\N{ZERO WIDTH SPACE}", text))
    ending = [THE_REST] if len(parts) > MOST_PARTS else []
    ending += [f"<{message.url}>"] if message.url else []
    *first, last = parts[:MOST_PARTS]
    return [_body(part) for part in (*first, *in_parts("\n".join([last, *ending])))]


def _body(content: str) -> bytes:
    fields = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    return json.dumps(fields).encode()

"""A message for any other address, signed as the Standard Webhooks specification says."""

import hmac
import json
import time
from base64 import b64decode, b64encode

from campaigns.models import Campaign
from webhooks.messages import Message
from webhooks.models import Delivery


def body_of(campaign: Campaign, delivery: Delivery, message: Message) -> bytes:
    data = {
        "campaign": {"id": campaign.pk, "name": campaign.name},
        "title": message.title,
        "lines": message.lines,
        "markdown": message.markdown,
        "starts_at": message.starts_at.isoformat() if message.starts_at else None,
        "url": message.url or None,
    }
    fields = {"type": message.subject, "timestamp": delivery.created_at.isoformat(), "data": data}
    return json.dumps(fields).encode()


def headers_for(secret: str, key: str, body: bytes) -> dict[str, str]:
    now = str(int(time.time()))
    signed = f"{key}.{now}.".encode() + body
    signature = hmac.digest(b64decode(secret.removeprefix("whsec_")), signed, "sha256")
    return {
        "webhook-id": key,
        "webhook-timestamp": now,
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }

"""A program with a token."""

import re
from functools import cache

from django.test import Client

from api import actions
from api.models import Reach

ROOT = "/api/v1"
CAMPAIGN = ROOT + "/campaigns/{campaign_id}"


class Bot:
    """Its addresses are those within the campaign."""

    def __init__(self, campaign, token=None, client=None):
        self.campaign, self.token = campaign, token
        self.client = client or Client()

    def send(self, method, path, body=None, **headers):
        if not path.startswith(ROOT):
            path = CAMPAIGN.format(campaign_id=self.campaign.pk) + path
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if method == "get":
            return self.client.get(path, headers=headers)
        return getattr(self.client, method)(path, body or {}, "application/json", headers=headers)

    def reads(self, path):
        response = self.send("get", path)
        assert response.status_code == 200, response.content.decode()
        return response.json()

    def lists(self, path, field):
        return [each[field] for each in self.reads(path)["items"]]

    def does(self, method, path, /, **body):
        response = self.send(method, path, body)
        assert response.status_code in (200, 201, 204), response.content.decode()
        return response.json() if response.content else None

    def is_refused(self, method, path, /, **body):
        """Gives the status, the field and the message."""
        response = self.send(method, path, body)
        assert response.status_code >= 400, response.content.decode()
        return response.status_code, response.json()["field"], response.json()["message"]


def bot(person, reach=Reach.WRITE):
    person.seat.refresh_from_db()
    return Bot(person.seat.campaign, actions.make(person.seat, "A bot", reach))


@cache
def operations():
    """The method and address of each in the schema, by its function's name."""
    paths = Client().get(f"{ROOT}/openapi.json").json()["paths"]
    return {
        operation["operationId"]: (method, path)
        for path, methods in paths.items()
        for method, operation in methods.items()
    }


def ids_of(path):
    return re.findall(r"{(\w+)}", path)

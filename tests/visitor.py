"""Someone at a real server, without a browser."""

import re
import secrets
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

HOST = {"name": "GM", "username": "host", "password": "salt-road-9"}


class Visitor:
    def __init__(self, server, cookies=None):
        self.server = server
        self.cookies = dict(cookies or {"countup_csrf": secrets.token_hex(16)})

    @classmethod
    def host(cls, server, sample=True):
        """Makes the first account. The sample is then campaign 1, and Isolt character 1."""
        host = cls(server)
        assert host.post(server.first_run, **HOST).status == 302
        assert not sample or host.post("/sample/").status == 302
        return host

    def send(self, method, path, body=None, **headers):
        line = HTTPConnection("127.0.0.1", self.server.port, timeout=60)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        line.request(method, path, body, headers | {"X-CSRFToken": self.cookies["countup_csrf"]})
        response = line.getresponse()
        for each in response.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: got.value for name, got in SimpleCookie(each).items()}
        if headers.get("Accept") != "text/event-stream":
            response.body = response.read()
            response.text = response.body.decode(errors="replace")
            line.close()
        return response

    def get(self, path, **headers):
        return self.send("GET", path, **headers)

    def post(self, path, **data):
        form = "application/x-www-form-urlencoded"
        return self.send(
            "POST", path, urlencode(data, doseq=True), Content_Type=form, HX_Request="true"
        )

    def upload(self, path, field, data, **headers):
        head = f'--edge\r\nContent-Disposition: form-data; name="{field}"; filename="f"\r\n\r\n'
        body, form = (
            head.encode() + data + b"\r\n--edge--\r\n",
            "multipart/form-data; boundary=edge",
        )
        return self.send("POST", path, body, Content_Type=form, **headers)

    def watch(self, path):
        """Gives a function that reads the stream until a frame holds some words."""
        stream = self.get(path, Accept="text/event-stream")

        def sees(words):
            for _ in range(60):  # about a minute and a half of pings
                line = stream.readline().decode()
                assert line, "The stream ended."
                if words in re.sub("<[^>]*>", "", line):
                    return True
            return False

        return sees

"""What stands in for Discord, or for any other receiver, on 127.0.0.1."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue

TOKEN = "plugh-Token_9"


@dataclass
class Reply:
    """With no `status`, it hangs up."""

    status: int | None
    fields: object = None
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    headers: object
    body: bytes

    @property
    def fields(self):
        return json.loads(self.body)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        request = Request(self.path, self.headers, body)
        reply = server.replies.pop(0) if server.replies else server.usual
        server.requests.append(request)
        server.arrivals.put(request)
        server.answering.wait(60)
        if reply.status is None:
            return
        answer = b"" if reply.fields is None else json.dumps(reply.fields).encode()
        self.send_response(reply.status)
        for name, value in (reply.headers | {"Content-Length": len(answer)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *arguments):
        pass


class StandIn(ThreadingHTTPServer):
    """It gives its `replies` first, and then the `usual` one, while it is `answering`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.socket.bind(self.server_address)  # its own way would look up its name
        self.server_activate()
        self.port = self.socket.getsockname()[1]
        self.requests = []
        self.arrivals = Queue()
        self.replies = []
        self.usual = Reply(200, {})
        self.answering = threading.Event()
        self.answering.set()
        self.discord = f"http://127.0.0.1:{self.port}/api/webhooks/123/{TOKEN}"
        self.other = f"http://127.0.0.1:{self.port}/in/{TOKEN}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.answering.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A sender that has given up waiting is no fault of the stand-in."""

"""A proxy on 127.0.0.1 that can hold a stream's events back, as some tunnels do."""

import socket
import socketserver
import threading
from contextlib import suppress

EVERYTHING = 10**9


class Tunnel(socketserver.ThreadingTCPServer):
    """It passes a stream on only in whole blocks of `block` bytes, and all else at once."""

    daemon_threads = True

    def __init__(self, server, block):
        super().__init__(("127.0.0.1", 0), Relay)
        self.far_end, self.block = ("127.0.0.1", server.port), block

    def url(self, path, host):
        return f"http://{host}:{self.server_address[1]}{path}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.far_end) as far:
            threading.Thread(target=self.pass_requests, args=[far], daemon=True).start()
            self.pass_answers(far)

    def pass_requests(self, far):
        with suppress(OSError):
            while data := self.request.recv(65536):
                far.sendall(data)
        with suppress(OSError):
            far.shutdown(socket.SHUT_RDWR)

    def pass_answers(self, far):
        held, is_stream = b"", False
        while data := far.recv(65536):
            held += data
            ready = len(held) - (len(held) % self.server.block if is_stream else 0)
            if not is_stream and b"text/event-stream" in held:
                ready, is_stream = held.index(b"\r\n\r\n") + 4, True
            self.request.sendall(held[:ready])
            held = held[ready:]

"""A relay on loopback between a browser and a server, which can be made slow, silent or broken."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class BadWifi:
    def __init__(self, server_port: int) -> None:
        self.server_port = server_port
        self.delay = 0.0  # Seconds, each way.
        self.mode = "up"  # Or "silent", "502", or "lose replies" (to posts).
        self.requests = self.bytes_down = self.swallowed = 0
        self._sockets: list[socket.socket] = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://table.test:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self) -> None:
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def close(self) -> None:
        self._sockets.append(self._listener)
        self.cut()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                phone = self._listener.accept()[0]
                server = socket.socket()
                server.connect_ex(("127.0.0.1", self.server_port))  # If it is down, relaying fails and hangs up.
                for each in (phone, server):
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._sockets += [phone, server]  # From here `cut` may close them, which must not end this loop.
                state: dict[str, bool] = {}
                for ends in ((phone, server, True), (server, phone, False)):
                    threading.Thread(target=self._relay, args=(*ends, state), daemon=True).start()

    def _relay(self, source: socket.socket, sink: socket.socket, upward: bool, state: dict[str, bool]) -> None:
        with ThreadPoolExecutor(1) as in_order, suppress(OSError):
            while data := source.recv(1 << 20):
                if upward and data.startswith((b"GET ", b"HEAD ", b"POST ")):
                    state["posting"] = data.startswith(b"POST")
                    self.requests += 1
                self.bytes_down += 0 if upward else len(data)
                if self.mode == "silent" or state.get("dead"):
                    state["dead"] = True  # It never recovers, and neither end is told.
                    self.swallowed += 1
                elif upward and self.mode == "502":
                    source.sendall(BAD_GATEWAY)
                    break
                elif not upward and state.get("posting") and self.mode == "lose replies":
                    break
                else:
                    in_order.submit(_deliver, sink, data, time.monotonic() + self.delay)
        for each in (source, sink):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)


def _deliver(sink: socket.socket, data: bytes, due: float) -> None:
    """Pieces that were sent together arrive together, as on a real link."""
    time.sleep(max(due - time.monotonic(), 0))
    sink.sendall(data)

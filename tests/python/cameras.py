"""Network cameras on the loopback address, which follow a script."""

import base64
import re
import socket
import struct
import threading
from typing import BinaryIO, Callable, Iterator, Literal, Sequence

# What a connection gets: these pictures a few times over, and then silence, or its end; or the pictures for ever.
Visit = tuple[Sequence[bytes], Literal["stall", "cut", "go on"]]
Send = Callable[[bytes], None]


class Camera:
    """Serves one connection for each visit, and then refuses."""

    scheme = ""

    def __init__(self, visits: Sequence[Visit], login: str = "") -> None:
        self.login = login
        self.sent = 0
        self.connected = threading.Event()
        self.finished = threading.Event()
        self._closed = threading.Event()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.host = f"127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._serve, args=[visits], daemon=True).start()

    def __enter__(self) -> "Camera":
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._listener.close()

    def address(self, login: str = "") -> str:
        return f"{self.scheme}://{login}{'@' if login else ''}{self.host}/video"

    def _greet(self, requests: Iterator[str], send: Send) -> bool:
        raise NotImplementedError

    def _wrap(self, picture: bytes, number: int) -> bytes:
        raise NotImplementedError

    def _admits(self, request: str) -> bool:
        return not self.login or f"Basic {base64.b64encode(self.login.encode()).decode()}" in request

    def _serve(self, visits: Sequence[Visit]) -> None:
        for visit in visits:
            while not self._closed.is_set() and not self._serve_one(*visit):
                pass
        self._listener.close()
        self.finished.set()

    def _serve_one(self, pictures: Sequence[bytes], ending: str) -> bool:
        try:
            with self._listener.accept()[0] as client, client.makefile("rb") as lines:
                self.connected.set()
                if pictures and not self._greet(_requests(lines), client.sendall):
                    return False
                number = 0
                while pictures and (ending == "go on" or number < 12) and not self._closed.wait(0.03):
                    client.sendall(self._wrap(pictures[number % len(pictures)], number))
                    number += 1
                    self.sent += 1
                if ending == "cut":
                    client.sendall(self._wrap(pictures[0], number)[:300])
                else:
                    lines.read()
        except OSError:
            pass  # The client has gone.
        return True


def _requests(lines: BinaryIO) -> Iterator[str]:
    while request := b"".join(iter(lambda: lines.readline().replace(b"\r\n", b"\n").lstrip(b"\n"), b"")):
        yield request.decode()


class MjpegCamera(Camera):
    """Its pictures are JPEG files."""

    scheme = "http"

    def _greet(self, requests: Iterator[str], send: Send) -> bool:
        if not self._admits(next(requests, "")):
            send(b'HTTP/1.0 401 Unauthorized\r\nWWW-Authenticate: Basic realm="camera"\r\nConnection: close\r\n\r\n')
            return False
        send(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n")
        return True

    def _wrap(self, picture: bytes, number: int) -> bytes:
        return b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(picture), picture)


class RtspCamera(Camera):
    """Its pictures are H.264 access units, and go by RTP within the RTSP connection."""

    scheme = "rtsp"
    _packets = 0

    def _greet(self, requests: Iterator[str], send: Send) -> bool:
        description = ("v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=Camera\r\nt=0 0\r\n"
                       "m=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:video\r\n")
        answers = {"DESCRIBE": f"Content-Length: {len(description)}\r\n\r\n{description}",
                   "SETUP": "Session: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n"}
        for request in requests:
            method, order = request.split()[0], re.findall(r"CSeq: \d+", request)[0]
            if not self._admits(request):
                send(f'RTSP/1.0 401 Unauthorized\r\n{order}\r\nWWW-Authenticate: Basic realm="camera"\r\n\r\n'.encode())
                continue
            send((f"RTSP/1.0 200 OK\r\n{order}\r\n" + answers.get(method, "\r\n")).encode())
            if method == "PLAY":
                return True
        return False

    def _wrap(self, picture: bytes, number: int) -> bytes:
        units = re.split(b"\0?\0\0\1", picture)[1:]
        packets = b""
        for unit in units:
            self._packets += 1
            marker = 0x80 if unit is units[-1] else 0
            packets += struct.pack(">cBHBBHII", b"$", 0, 12 + len(unit), 0x80, 96 | marker, self._packets,
                                   3000 * number, 1) + unit
        return packets

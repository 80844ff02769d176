"""One running binary. cmd/internal/pipe describes what passes between us."""

from __future__ import annotations

import io
import os
import struct
import subprocess
import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from typing import cast

from ._errors import ProcessError
from ._progress import ProgressLine

_LENGTH = struct.Struct("=Q")
END_OF_CALL = _LENGTH.pack(0)


def frame(contents: bytes) -> bytes:
    return _LENGTH.pack(len(contents)) + contents


def binary_path() -> str:
    """Return the path of the gramsift program: the package's own, or that in GRAMSIFT_BINARY."""
    name = "gramsift.exe" if sys.platform == "win32" else "gramsift"
    return os.path.abspath(os.environ.get("GRAMSIFT_BINARY") or os.path.join(os.path.dirname(__file__), "bin", name))


class Child:
    """A process that answers one call at a time."""

    def __init__(self) -> None:
        path = binary_path()
        # In a group of its own, it is spared the Ctrl-C that a terminal sends to all of ours.
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        try:
            self._process = subprocess.Popen(
                [path, "--python-pipe"],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=os.path.abspath(os.sep),
                start_new_session=True,
                creationflags=flags,
            )
        except OSError as error:
            raise ProcessError(
                f"cannot start {path}: {error.strerror}; install the package with pip, or set GRAMSIFT_BINARY"
            ) from error
        self._calls = cast(io.FileIO, self._process.stdin)
        self._raw_replies = cast(io.FileIO, self._process.stdout)
        self._replies = io.BufferedReader(self._raw_replies)
        self.is_ready = True
        """False during a call, and for good after one that was cut short."""
        self.models: set[int] = set()
        self.dropped: list[int] = []
        self._widen_pipes()

    def _widen_pipes(self) -> None:
        """Let a long call pass in fewer turns. A user's quota of pipe memory may forbid it."""
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):
                for pipe in (self._calls, self._raw_replies):
                    fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)

    def exchange(self, call: Iterable[bytes]) -> list[bytearray]:
        """Send a whole call, and return the frames of the reply. Any failure ends the process."""
        self.is_ready = False
        try:
            for piece in call:
                sent = self._calls.write(piece)
                while sent < len(piece):
                    sent += self._calls.write(memoryview(piece)[sent:])
            reply = self._read_reply()
        except BaseException as error:
            # A signal handler's own OSError, such as TimeoutError, has no errno.
            has_died = isinstance(error, EOFError) or isinstance(error, OSError) and error.errno is not None
            self.stop()
            if has_died:
                raise ProcessError(self._describe_end()) from None
            raise
        self.is_ready = True
        return reply

    def _read_reply(self) -> list[bytearray]:
        read = self._replies.read
        try:
            count = _LENGTH.unpack(read(8))[0] or self._follow_pulse()
            if count > 1 << 17:  # A table of probabilities has a frame for each label.
                raise ProcessError(f"{binary_path()} does not answer as this version of gramsift does")
            frames = []
            for _ in range(count):
                contents = bytearray(_LENGTH.unpack(read(8))[0])
                if self._replies.readinto(contents) < len(contents):
                    raise EOFError
                frames.append(contents)
        except struct.error:
            raise EOFError from None
        return frames

    def _follow_pulse(self) -> int:
        """Show the progress that follows each empty reply of a long call. Return the real reply's count of frames."""
        read, count = self._replies.read, 0
        with closing(ProgressLine()) as line:
            while count == 0:
                line.show(read(_LENGTH.unpack(read(8))[0]).decode())
                (count,) = _LENGTH.unpack(read(8))
        return count

    def _describe_end(self) -> str:
        status = self._process.returncode
        how = f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}"
        cause = ", as happens when memory runs out" if status == -9 else ""
        return f"the gramsift process {how}{cause}; the next call starts another"

    def stop(self) -> None:
        self.is_ready = False
        self._process.kill()
        self._process.wait()
        self._close_pipes()

    def disown(self) -> None:
        """Leave the process to the Python that this one was forked from."""
        self.is_ready = False
        self._process.returncode = 0  # Popen then neither waits for it nor warns.
        self._close_pipes()

    def _close_pipes(self) -> None:
        # The buffer has a lock, which a thread may have held at a fork. The raw file has none.
        self._calls.close()
        self._raw_replies.close()

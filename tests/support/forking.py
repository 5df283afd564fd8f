"""The `scorekeeper` command as a real process that skips its imports, which are most of the time it takes to start."""

import atexit
import json
import os
import signal
import subprocess
import sys
from functools import cache

from scorekeeper.cli.parser import build_parser

from .servers import REPOSITORY, SCOREKEEPER, Server, wait_until


@cache
def _nursery(module):
    command = [sys.executable, "-m", "tests.support.nursery", module]
    process = subprocess.Popen(command, cwd=REPOSITORY, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(process.communicate)
    return process


class Forked:
    """As much of `Popen` as the tests use."""

    def __init__(self, words, environment, folder, output, errors):
        self.nursery, self.returncode = _nursery(build_parser().parse_args(words).run.partition(":")[0]), None
        self.pid = self._ask(words=words, environment=environment, folder=folder, output=output, errors=errors)

    def _ask(self, **request):
        print(json.dumps(request, default=str), file=self.nursery.stdin, flush=True)
        return json.loads(self.nursery.stdout.readline())

    def poll(self):
        if self.returncode is None:
            self.returncode = self._ask(poll=self.pid)
        return self.returncode

    def wait(self, timeout=120):
        wait_until(lambda: self.poll() is not None, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


class ForkedServer(Server):
    """For tests of what a server does once it runs. `Server` starts one as people do."""

    def launch(self):
        self.log.write_text("")
        self.process = Forked(self.command[len(SCOREKEEPER) :], self.environment, self.folder, self.log, self.log)
        return self

    def start_afresh(self):
        """Not as a fork, so with its own imports and its own order for sets."""
        return super().launch().ready()

    def run(self, *words):
        files = [self.folder / name for name in ("stdout.txt", "stderr.txt")]
        for file in files:
            file.write_text("")
        process = Forked(words, self.environment, self.folder, *files)
        try:
            status = process.wait()
        finally:
            process.kill()
        return subprocess.CompletedProcess(words, status, *(file.read_text() for file in files))

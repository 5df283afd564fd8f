"""The terminal that a command runs in: QR codes that scan there, commands to type there, and its signals to stop."""

import io
import os
import shlex
import signal
import subprocess
import sys

import qrcode

from scorekeeper.config import Config


def print_qr_code(text: str) -> None:
    """Many cameras cannot read a negative, so the code must be dark on light whatever the background is."""
    code = qrcode.QRCode(border=2)
    code.add_data(text)
    if sys.stdout.isatty():
        if sys.platform == "win32":
            import colorama

            colorama.just_fix_windows_console()
        code.print_ascii(tty=True)  # It sets both colours.
        return
    # A pipe or a file takes no colours, so it gets one code for a dark background and one for a light.
    on_dark, on_light = io.StringIO(), io.StringIO()
    code.print_ascii(on_dark, invert=True)
    code.print_ascii(on_light)
    for left, right in zip(on_dark.getvalue().splitlines(), on_light.getvalue().splitlines(), strict=True):
        print(f"{left}  {right}")


def nights_command(config: Config) -> str:
    """`scorekeeper nights` for this data, as it can be typed in a new terminal, where no venv is active."""
    if script := os.environ.get("SCOREKEEPER_COMMAND"):
        words = [script, "nights"]
    elif sys.argv[0].endswith("__main__.py"):
        words = [sys.executable, "-m", "scorekeeper", "nights"]
    else:
        words = [os.path.abspath(sys.argv[0]), "nights"]
    if config.folder != Config().folder:
        words += ["--data-dir", str(config.folder)]
    if config.database_url:
        words += ["--database-url", "URL"]  # The real one may hold a password.
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def stop_signals() -> list[int]:
    """Ctrl+C, a service manager's stop, and the terminal closing, unless `nohup` said to outlive it."""
    numbers: list[int] = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    return numbers


def interrupt_on_stop_signals() -> None:
    """Treat them all as Ctrl+C, so that a command tidies up after itself however it is stopped."""
    for number in stop_signals():
        signal.signal(number, signal.default_int_handler)

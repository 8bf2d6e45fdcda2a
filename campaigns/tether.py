"""`python tether.py PROGRAM ARGUMENTS`: runs a program until our standard input closes.

It closes however the process that started us ends, even if that is killed.
"""

import os
import signal
import subprocess
import sys
import threading


def _cut(program: subprocess.Popen[bytes]) -> None:
    os.read(sys.stdin.fileno(), 1)
    program.kill()


if __name__ == "__main__":
    # Ctrl+C reaches every process in the terminal, and we must outlast it to do our job.
    signal.signal(signal.SIGINT, lambda *_: None)
    try:
        tethered = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(error.strerror)
    threading.Thread(target=_cut, args=[tethered], daemon=True).start()
    sys.exit(tethered.wait())

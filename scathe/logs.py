"""Log lines with the secret links taken out."""

import logging
import re

# deploy/nginx.conf names the same four.
_SECRET = re.compile(r"/(k|join|move|p)/[\w.%/-]+")


class WithoutLinks(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # The whole text, because a traceback may quote the path too.
        return _SECRET.sub(r"/\1/...", super().format(record))

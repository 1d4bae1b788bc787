"""Where log records go."""

import logging

from rerail.cli.terminal import stderr


class _Handler(logging.Handler):
    """Goes through the terminal module, which disarms escapes and steps around live progress."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            stderr.say(self.format(record))
        except Exception:
            self.handleError(record)


def show_warnings() -> None:
    logging.basicConfig(handlers=[_Handler()], format="%(message)s")


def show_service_log() -> None:
    logging.basicConfig(
        handlers=[_Handler()],
        format="%(asctime)s %(levelname)s %(message)s",
        datefmt="%Y-%m-%dT%H:%M:%S%z",
        force=True,
    )
    logging.getLogger("rerail").setLevel(logging.INFO)

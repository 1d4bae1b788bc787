"""The process that renders for a worker, one call at a time."""

import json
import os
import socket
from importlib import import_module
from pathlib import Path
from typing import Any

from rerail.dbt.workshop import Workshop
from rerail.schemas.dbt_calls import Answer, Call


def serve(home: Path, channel: socket.socket) -> None:
    os.chdir(home)
    incoming = channel.makefile("rb")

    def send(*message: object) -> None:
        channel.sendall(json.dumps(message, default=str).encode() + b"\n")

    def ask(sql: str) -> Answer:
        send("query", sql)
        answer: Answer = json.loads(incoming.readline())
        return answer

    workshop = Workshop(ask)
    while line := incoming.readline():
        call: Call = json.loads(line)
        try:
            workshop.begin(call)
            module, _, name = call["function"].partition(":")
            function: Any = getattr(import_module(f"rerail.dbt.{module}"), name)
            with workshop.connected():
                value = function(workshop, **call["arguments"])
            send("returned", workshop.outcome(value))
        except Exception as error:
            send("failed", workshop.failure(error))

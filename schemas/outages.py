"""How long a destination that is away is waited for, and what users are told. Pure."""

from datetime import timedelta

PATIENCE = timedelta(minutes=5)  # a hosted server's restart or failover takes one or two
AFTER_A_CANCEL = timedelta(seconds=10)  # only to learn whether a step had committed
WAITING = "It waits for its destination."


def waiting_for(away: Exception) -> str:
    return f"{WAITING} {_sentence(away)}"


def given_up(away: Exception) -> str:
    return f"{_sentence(away)} It has been away for {PATIENCE.total_seconds() / 60:g} minutes."


def _sentence(error: Exception) -> str:
    return f"{str(error).removesuffix('.')}."

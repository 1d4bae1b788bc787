"""The settings that Rerail works under, whatever the server's defaults are."""

from collections.abc import Mapping

from rerail.connection.keepalive import SERVER_KEEPALIVE

# These change what SQL gives, and Rerail cannot do without them.
FOR_EXACT_VALUES = {
    "array_nulls": "on",
    "extra_float_digits": "1",  # rows are compared and retyped as text
    "standard_conforming_strings": "on",
}
# An expression for a new session: those that it has otherwise. Any number of digits above 0 is all.
OVERRIDDEN = """array_remove(array[
    case when current_setting('array_nulls') = 'off' then 'array_nulls' end,
    case when current_setting('extra_float_digits')::int < 1 then 'extra_float_digits' end,
    case when current_setting('standard_conforming_strings') = 'off'
         then 'standard_conforming_strings' end
], null)"""

# Rerail's own queries look rows up by key, in tables that can grow a thousandfold before they are
# next analysed. So they are planned once, and by index. Work on users' tables has the defaults.
OWN_SETTINGS = {
    "plan_cache_mode": "force_generic_plan",
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
    "statement_timeout": "0",  # a lease or a report has to wait its turn
}
FOR_USERS_TABLES = "".join(f"set local {name} to default;" for name in OWN_SETTINGS)

_IN_TRANSACTIONS = {
    **FOR_EXACT_VALUES,
    # It keeps the order of day and month. Sent at start-up, it would hide that of ALTER ROLE.
    "DateStyle": "ISO",
    "jit": "off",  # it takes seconds to compile what a step's records answer in a millisecond
    "lock_timeout": "0",  # writers of one table take turns
    "idle_in_transaction_session_timeout": "0",  # a step waits for its hook or its source
    **OWN_SETTINGS,
}
_BETWEEN_TRANSACTIONS = {
    "default_transaction_isolation": "read committed",  # to see what a lock's last holder wrote
    "idle_session_timeout": "0",  # a listener is always idle
    **SERVER_KEEPALIVE,
}
_DURABLE = {"synchronous_commit": "local"}


def for_session(*, is_durable: bool) -> str:
    return _setting("session", _IN_TRANSACTIONS | _BETWEEN_TRANSACTIONS, is_durable)


def for_transaction(*, is_durable: bool) -> str:
    """Behind a pooler, where the session may be another client's next."""
    return _setting("local", _IN_TRANSACTIONS, is_durable)


def in_opening(opening: str, settings: str) -> str:
    """Between a BEGIN and the statements that follow it, which thus have the last word."""
    begin, _, rest = opening.partition(";")
    level = "" if "isolation level" in begin else " isolation level read committed"
    return f"{begin}{level};{settings}{rest}"


def _setting(scope: str, values: Mapping[str, str], is_durable: bool) -> str:
    wanted = {**values, **({} if is_durable else _DURABLE)}
    return "".join(f"set {scope} {name} = '{value}';" for name, value in wanted.items())

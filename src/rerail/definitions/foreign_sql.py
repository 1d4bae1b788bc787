"""The `sql` of a `database` source, which only its own database parses.

Its URL may be in a variable, so not even the dialect is known when it is applied.
"""

import re

_CHANGING = re.compile(
    r"""\b(?: now | sysdate | curdate | curtime | rand | random | randomblob )\s*\(
      | \b(?: uuid\w* | sys_guid )\s*\(
      | \b(?: unix_timestamp | unixepoch | julianday | date | time | datetime )\s*\(\s*\)
      | \b(?: current | utc )_(?: date | time | timestamp )\b | \blocaltimestamp\b
      | (?<!')\blocaltime\b | ['"]now['"]""",
    re.VERBOSE | re.IGNORECASE,
)
_QUOTED_OR_COMMENT = re.compile(
    r"""( '[^']*' | "[^"]*" | `[^`]*` | /\*.*?\*/ ) | (?: -- | \# ) [^\n]*""",
    re.VERBOSE | re.DOTALL,
)


def swallows_line(folded: str, unfolded: str) -> bool:
    """Whether a comment takes in more of the SQL once YAML has joined its lines."""
    read, meant = ("".join(_QUOTED_OR_COMMENT.sub(r"\1", it).split()) for it in (folded, unfolded))
    return read != meant


def may_read_clock(sql: str) -> bool:
    """Or anything else that differs from run to run, in MySQL or SQLite."""
    return bool(_CHANGING.search(sql))

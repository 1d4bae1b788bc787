import re

import pytest


@pytest.mark.slow
def test_a_token_is_shown_once_listed_and_revoked(rerail, servers):
    rerail.use(servers)
    assert re.fullmatch(r"rerail_\S{43}\n", rerail("token", "create", "ci", "--role=admin").stdout)
    created = rerail.json("token", "create", "wall", "--role", "viewer")
    assert created.pop("token").startswith("rerail_")
    assert "--role" in rerail("token", "create", "other", status=2).stderr
    assert re.search(r"ci +admin .*\n.*wall +viewer", rerail("token", "list").stdout)
    assert "Revoked" in rerail("token", "revoke", "ci").stdout
    assert rerail.json("token", "list") == [created]

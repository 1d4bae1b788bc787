"""What only a person at a terminal gets."""

import os
import pty
import re
import termios
from contextlib import suppress

import pytest

pytestmark = pytest.mark.slow


class Screen:
    def __init__(self, rerail, *args, rows=24):
        self._keyboard, tty = pty.openpty()
        termios.tcsetwinsize(tty, (rows, 80))
        self.process = rerail.start(*args, stdin=tty, stdout=tty, stderr=tty)
        os.close(tty)
        self._seen = b""

    def read_until(self, text):
        while text.encode() not in self._seen:
            self._seen += os.read(self._keyboard, 4096)
        return self._seen.decode()

    def type(self, text):
        os.write(self._keyboard, text.encode())

    def finish(self):
        with suppress(OSError):  # how Linux says that the other side has closed
            while chunk := os.read(self._keyboard, 4096):
                self._seen += chunk
        os.close(self._keyboard)
        return self.process.wait(), self._seen.decode()


@pytest.fixture
def loaded(served):
    served("run", "daily")
    return served


def test_a_rollback_asks_first(loaded):
    for answer, status, is_exported in (("\n", 1, True), ("y\n", 0, False)):
        screen = Screen(loaded, "rollback", "daily")
        assert re.search(r"shop\.orders .* 5 deleted", screen.read_until("[y/N]"))
        screen.type(answer)
        assert screen.finish()[0] == status
        assert (loaded.folder / "out/revenue.csv").exists() == is_exported


def test_consent_to_a_retract_covers_only_the_stages_that_were_shown(loaded):
    screen = Screen(loaded, "retract", "orders", "--file", "orders.csv")
    screen.read_until("[y/N]")
    loaded.write("queries/more.sql", "table orders")
    loaded("apply")
    loaded("run", "more")
    screen.type("y\n")
    status, shown = screen.finish()
    assert status == 3 and "since the preview" in shown


def test_consent_covers_only_the_steps_that_were_shown(loaded):
    screen = Screen(loaded, "rollback", "orders")
    screen.read_until("[y/N]")
    loaded.write("data/orders_2.csv", "id,day,city,amount\n6,2027-03-04,Oslo,1\n")
    loaded("run", "orders")
    screen.type("y\n")
    assert screen.finish()[0] == 3

    assert Screen(loaded, "rollback", "orders", "--yes").finish()[0] == 0
    assert loaded.json("sql", "select count(*) from shop.orders") == [{"count": 5}]


async def test_live_progress_fits_a_small_screen(served, session):
    await session.execute("select pg_advisory_lock(1)")
    for n in range(30):
        gated = "select pg_advisory_xact_lock_shared(1)::text as gate from orders"
        served.write(f"queries/gated_{n}.sql", gated)
    served("apply")

    screen = Screen(served, "run", "--root", "orders", rows=5)
    screen.read_until("4 running")
    await session.execute("select pg_advisory_unlock(1)")
    status, shown = screen.finish()
    assert status == 0
    assert max(int(rows) for rows in re.findall(r"\x1b\[(\d+)A", shown)) < 5
    assert all(len(re.findall(rf"succeeded.*gated_{n} ", shown)) == 1 for n in range(30))

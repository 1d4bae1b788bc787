"""Runs a hypothesis state machine's asynchronous moves against real servers."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from tests.engine.harness import open_shop


class ShopMachine(RuleBasedStateMachine):
    def __init__(self, fresh_servers):
        super().__init__()
        self._runner, self._exits = asyncio.Runner(), AsyncExitStack()
        self.do = self._runner.run
        servers = self._exits.enter_context(fresh_servers(is_installed=True))
        root = Path(self._exits.enter_context(tempfile.TemporaryDirectory()))
        self.shop = self.do(self._exits.enter_async_context(open_shop(servers, root)))

    def teardown(self):
        with self._runner:
            self.do(self._exits.aclose())

    @classmethod
    def check(cls, fresh_servers, *, examples, moves):
        limits = settings(
            phases=[Phase.generate],  # shrinking on real servers takes minutes
            max_examples=examples,
            stateful_step_count=moves,
            suppress_health_check=list(HealthCheck),
        )
        run_state_machine_as_test(lambda: cls(fresh_servers), settings=limits)

"""The main paths again, in Firefox."""

import pytest

from tests.web.console import test_executions, test_sign_in, test_wizard
from tests.web.console.browsers import firefox

test_signing_in = test_sign_in.test_a_deep_link_survives_signing_in_and_revoking_ends_the_session
test_a_track = test_wizard.test_a_track_is_built_run_edited_and_deleted
test_a_rollback = test_executions.test_a_process_is_run_and_rolled_back_with_its_children


@pytest.fixture
async def browser():
    async with firefox() as browser:
        yield browser

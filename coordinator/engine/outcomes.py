"""What follows from steps that did not succeed, and how an execution ends. Pure."""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum

from rerail.schemas.jobs import Job, Verdict
from rerail.schemas.steps import StepState


class _Signal(IntEnum):
    """What a step means for those that wait for it. Of several, the highest counts."""

    NOT_WANTED = 0  # a `when` was false
    GO = 1
    TASK_FAILED = 2  # stops the rest of an optional task, and nothing else
    FAILED = 3


def to_skip(steps: Sequence[StepState]) -> list[int]:
    """The pending steps that come after a failure, or only after tasks that were not wanted."""
    follows = {step.key: {*step.follows} for step in steps}
    heard: dict[str, list[tuple[_Signal, StepState]]] = defaultdict(list)
    found = []
    for step in steps:  # in dependency order
        signal = max(
            (
                _Signal.GO if signal is _Signal.TASK_FAILED and sender.task != step.task else signal
                for signal, sender in heard[step.key]
                if sender.key not in follows[step.key]
            ),
            default=_Signal.GO,
        )
        if step.status == "pending" and signal is not _Signal.GO:
            found.append(step.id)
        elif step.went_wrong:
            signal = _Signal.TASK_FAILED if step.optional else _Signal.FAILED
        elif step.status != "skipped":
            signal = _Signal.GO
        elif signal is _Signal.GO and step.kind == "condition":
            signal = _Signal.NOT_WANTED
        for key in step.dependants:
            heard[key].append((signal, step))
    return found


def to_pass_on(steps: Sequence[StepState]) -> list[int]:
    """Those that have ended. One that never ran waits for all before it, to speak for them."""
    found, behind_open = [], set[str]()
    for step in (it for it in steps if not it.passed_on):  # in dependency order
        never_ran = step.status in ("skipped", "cancelled")
        if step.has_ended and not (never_ran and step.key in behind_open):
            found.append(step.id)
        else:
            behind_open.update(step.dependants)
    return found


def has_failed(steps: Sequence[StepState]) -> bool:
    return any(step.went_wrong and not step.optional for step in steps)


def verdict(job: Job, steps: Sequence[StepState]) -> Verdict | None:
    """None while a step is still open."""
    if not all(step.has_ended for step in steps):
        return None
    failed = [step for step in steps if step.status == "failed" and not step.optional]
    if failed and failed[0].kind == "rehearse":
        return Verdict("rejected", failed[0].error, "refused")
    if failed:
        first, more = failed[0], f"\n{len(failed) - 1} more failed." if failed[1:] else ""
        return Verdict("failed", f"{first.stage or first.task}: {first.error}{more}")
    if job.action == "promote" and not has_failed(steps):
        return Verdict("succeeded")  # readers have seen its commit, so a cancel comes too late
    # A saga is undone even when the cancel lost its race with the last commit.
    is_cut_short = job.undoes_itself or any(step.status == "cancelled" for step in steps)
    if job.stop and is_cut_short:
        return stopped(job)
    return Verdict("cancelled" if has_failed(steps) else "succeeded")


def stopped(job: Job) -> Verdict:
    return Verdict("failed", "It timed out.") if job.stop == "timed out" else Verdict("cancelled")

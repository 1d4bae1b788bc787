"""What follows from steps that did not succeed, and how an execution ends. Pure."""

from collections.abc import Sequence

from rerail.schemas.steps import StepState, Verdict


def cut_off(steps: Sequence[StepState]) -> list[int]:
    """The pending steps that wait, at any remove, for one that ended badly."""
    dead: set[str] = set()
    found = []
    for step in steps:  # in dependency order
        if step.key in dead and step.status == "pending":
            found.append(step.id)
        if step.key in dead or step.status in ("failed", "cancelled"):
            dead.update(step.dependants)
    return found


def verdict(steps: Sequence[StepState]) -> Verdict | None:
    """None while a step is still open."""
    if not all(step.has_ended for step in steps):
        return None
    failed = [step for step in steps if step.status == "failed"]
    if not failed:
        return Verdict("succeeded")
    first = failed[0]
    if first.kind == "rehearse":
        return Verdict("rejected", first.error, "refused")
    others = f"\n{len(failed) - 1} more failed." if failed[1:] else ""
    return Verdict("failed", f"{first.stage}: {first.error}{others}")

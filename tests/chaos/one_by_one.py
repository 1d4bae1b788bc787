"""The command, with each step publishing as it ends. The suite's readers have to notice."""

import runpy

from rerail.coordinator.planning import changesets, graphs


def one_for_each_step(occasion, steps, task=None, *, continues):
    names = [f"{occasion.job.id} {step.key}" for step in steps]
    return [
        step.model_copy(update={"changeset": name, "publishes": (name,)})
        for step, name in zip(steps, names, strict=True)
    ]


if __name__ == "__main__":
    assert graphs.as_changeset is changesets.as_changeset
    graphs.as_changeset = one_for_each_step
    runpy.run_module("rerail", run_name="__main__")

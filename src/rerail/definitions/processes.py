"""Processes, with their tasks checked and put in order, and every name in full."""

from rerail.definitions.binding import Binder
from rerail.definitions.combinations import notification_faults
from rerail.definitions.drafts import Entry
from rerail.definitions.graphs import cycle_path, find_cycles, in_order
from rerail.definitions.namespace import PROCESSES, STAGES, TRACKS, Lookup
from rerail.schemas.processes import TASK_KINDS, Process, Task, Trigger
from rerail.schemas.projects import ProcessModel
from rerail.schemas.selects import Place

_ONLY_WITH = {"undo": "python", "message": "notify"}
_UNREADABLE_CONDITION = "move it into a query, and read that here"


class ProcessLinker:
    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup

    def link(self, name: str, entry: Entry) -> ProcessModel:
        # Its tasks were read apart, and are worth checking even if the rest could not be read.
        model = entry.checked.model
        process = model if isinstance(model, Process) else Process.model_construct(tasks={})
        self._check_parameters(entry, process)
        tasks = {key: self._task(task) for key, task in entry.tasks.items()}
        linked = {
            "tasks": {key: tasks[key] for key in self._order(entry, tasks)},
            "triggers": self._triggers(entry, process),
        }
        conditions = {
            key: sql
            for key, task in entry.tasks.items()
            for written in task.sql.values()
            if (sql := Binder(task.label, self._lookup, _UNREADABLE_CONDITION).bind(written, None))
        }
        return ProcessModel(
            name=name,
            place=entry.checked.place,
            definition=process.model_copy(update=linked),
            conditions=conditions,
        )

    def relink(self, model: ProcessModel) -> ProcessModel:
        """A process that was applied before, now that other projects have changed around it."""
        label = f"The applied process {model.name}"
        for task in model.definition.tasks.values():
            for kind, target in _targets(task).items():
                self._target(kind, target, model.place, label)
            if task.pool:
                self._lookup.pool(task.pool, model.place, label)
        for trigger in model.definition.triggers:
            self._trigger(trigger, model.place, label)
        for sql in model.conditions.values():
            for read in sql.relations.values():
                self._lookup.input(read, sql.place, label)
        binder = Binder(label, self._lookup)
        conditions = {key: binder.rebind(sql, []) for key, sql in model.conditions.items()}
        return model.model_copy(update={"conditions": conditions})

    def _task(self, entry: Entry) -> Task:
        task = entry.checked.model
        if not isinstance(task, Task):
            return Task()
        self._check_kind(entry, task)
        for path, text in notification_faults([task.notify], "notify"):
            self._lookup.report(entry.checked.at(*path), f"{entry.label} {text}")
        targets = {
            kind: self._target(kind, target, entry.checked.at(kind), entry.label)
            for kind, target in _targets(task).items()
        }
        pool = task.pool and self._lookup.pool(task.pool, entry.checked.at("pool"), entry.label)
        return task.model_copy(update={**targets, "pool": pool})

    def _check_kind(self, entry: Entry, task: Task) -> None:
        checked, label = entry.checked, entry.label
        kinds = [kind for kind in TASK_KINDS if getattr(task, kind)]
        if len(kinds) > 1:
            text = f"{label} has {' and '.join(kinds)}. Keep one, or make a task of each."
            self._lookup.report(checked.place, text)
        elif not kinds and checked.faulty.isdisjoint(TASK_KINDS):
            text = f"{label} needs one of the keys {', '.join(TASK_KINDS)}."
            self._lookup.report(checked.place, text)
        for key, kind in _ONLY_WITH.items():
            if kinds and kind not in kinds and getattr(task, key) is not None:
                text = f"{label} has {key}, which only a {kind} task takes. Remove it."
                self._lookup.report(checked.at(key), text)

    def _target(self, kind: str, name: str, place: Place, label: str) -> str | None:
        if kind == "stage":
            return self._lookup.root(name, place, f"{label} runs")
        wanted = TRACKS if kind == "track" else PROCESSES
        return self._lookup.find(name, wanted, place, f"{label} runs")

    def _order(self, process: Entry, tasks: dict[str, Task]) -> list[str]:
        after, home = {key: task.after for key, task in tasks.items()}, self._lookup.home
        for key, entry in process.tasks.items():
            for earlier in (name for name in after[key] if name not in tasks):
                near = self._lookup.near(earlier, (f"{home}.{n}" for n in tasks if n != key), home)
                text = f"{entry.label} is after {earlier}, which is not a task of {process.name}."
                self._lookup.report(entry.checked.at("after", earlier), text + near)
        for cycle in find_cycles(after):
            path = cycle_path(cycle, cycle[0])
            text = f"{process.label} has a cycle, in which each task is after the next: {path}."
            self._lookup.report(process.tasks[cycle[0]].checked.at("after"), text)
        # Tasks in a cycle have no order, but what they run is still to be checked.
        return list(dict.fromkeys([*in_order(after), *tasks]))

    def _triggers(self, entry: Entry, process: Process) -> tuple[Trigger, ...]:
        triggers = (
            self._trigger(trigger, entry.checked.at("triggers", position, "stage"), entry.label)
            for position, trigger in enumerate(process.triggers)
        )
        return tuple(dict.fromkeys(triggers))

    def _trigger(self, trigger: Trigger, place: Place, label: str) -> Trigger:
        stage = self._lookup.find(trigger.stage, STAGES, place, f"{label} is triggered by")
        return trigger.model_copy(update={"stage": stage or trigger.stage})

    def _check_parameters(self, entry: Entry, process: Process) -> None:
        for name, parameter in process.params.items():
            if parameter.required and parameter.default is not None:
                text = f"{entry.label}: parameter {name} is required and has a default. Keep one."
                self._lookup.report(entry.checked.at("params", name), text)


def _targets(task: Task) -> dict[str, str]:
    """The definitions that a task names, by kind."""
    return {kind: name for kind in ("stage", "track", "process") if (name := getattr(task, kind))}

"""What is published and what is held. It takes from the engine only which steps succeeded."""

from dataclasses import dataclass, field

from tests.model.commits.pipeline import EMPTY, HISTORIES, INPUTS, STAGES, compute


@dataclass(eq=False)
class Run:
    """An execution, as it was asked for."""

    target: str
    params: dict
    id: int | None = None
    done: dict = field(default_factory=dict)  # each stage that has succeeded, as it left that
    is_taken_over: bool = False

    @property
    def can_be_resumed(self):
        return not self.is_taken_over and self.target != "strict"


@dataclass(eq=False)
class Load:
    """A step's work that is not published."""

    run: Run  # whose it is now
    stage: str
    content: tuple
    new_files: dict
    is_change: bool
    bases: list  # the held loads that it read, or wrote on top of
    is_discarded: bool = False


class Model:
    def __init__(self):
        self.published = dict.fromkeys(STAGES, EMPTY)
        self.held = []  # oldest first

    def loads(self, run):
        return [it for it in self.held if it.run is run]

    def overlaid(self, loads):
        return self.published | {it.stage: it.content for it in loads}

    def is_overtaken(self, run, stage):
        """Whether it would replace rows that a later run made with other parameters."""
        writer = self.overlaid(self.loads(run))[stage].writer
        return stage in ("mine", "report") and writer > run.id

    def load(self, run, stage, files, *, is_skipped):
        own = self.loads(run)
        tables = self.overlaid(own) | run.done
        had, content = tables[stage], compute(stage, tables, files, run.params)
        run.done[stage] = content
        if is_skipped:
            assert content.rows == had.rows, f"{stage} was skipped with work to do"
            return
        content = content._replace(writer=run.id)
        new_files = {name: rows for name, rows in content.files.items() if name not in had.files}
        bases = {it.stage: it for it in own if it.stage in (stage, *INPUTS[stage])}
        is_change = content.rows != had.rows
        self.held.append(Load(run, stage, content, new_files, is_change, [*bases.values()]))

    def publish(self, run):
        self.published = self.overlaid(self.loads(run))
        self.held = [it for it in self.held if it.run is not run]

    def discard(self, loads):
        for load in loads:
            load.is_discarded = True
            self.held.remove(load)

    def takeover(self, run, stages, files):
        """The held loads that a writer of these stages keeps, and those that it discards."""
        holders = {it.run for it in self.held if it.stage in stages} - {run}
        held = [it for it in self.held if it.run in holders]

        def is_sound(load):
            present = files[load.stage]
            is_changed = any(present.get(name, it) != it for name, it in load.new_files.items())
            is_outdated = load.is_discarded or (is_changed and load.stage in stages)
            return not is_outdated and all(map(is_sound, load.bases))

        histories = [it for it in held if it.stage in HISTORIES and is_sound(it)]
        needed = {it for load in histories for it in self.lineage(load)}
        reached = {*stages}
        for _ in STAGES:
            kept = [it for it in held if it.stage in reached and it in needed]
            reached |= {it.stage for load in kept for it in self.lineage(load)}
        return kept, [it for it in held if it.stage in reached and it not in needed]

    def is_entangled(self, run, kept, discarded):
        """Whether what it keeps was made from rows that yet another run holds."""
        involved = {run, *(it.run for it in kept + discarded)}
        return any(it.run not in involved for load in kept for it in self.lineage(load))

    def lineage(self, load):
        """It and all the held loads that it was made from."""
        return {load}.union(*(self.lineage(it) for it in load.bases if it in self.held))

    def take_over(self, run, kept, discarded):
        for load in kept + discarded:
            load.run.is_taken_over = True
        self.discard(discarded)
        for load in kept:
            load.run = run

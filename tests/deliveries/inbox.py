"""A folder into which files are delivered in every way, and a model of one load of them all."""

import gzip
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

# For each notation: a day and an amount that settle it, and two that could be read either way.
NOTATIONS = {
    "german": (("25.04.2027", '"1.200,50"'), ("03.04.2027", "3.000")),
    "english": (("04/25/2027", '"1,200.50"'), ("04/03/2027", '"3,000"')),
}
SETTLING, DOUBTFUL = (date(2027, 4, 25), Decimal("1200.50")), (date(2027, 4, 3), Decimal(3000))
KEYS = (1, 2, 3, 12, 13, 21)  # a key that is cut off is another key


@dataclass
class File:
    number: int
    name: str
    lines: list
    cut: int = 0  # characters that are missing from its end
    is_archived: bool = False
    # As the source last saw it.
    loaded_name: str | None = None
    loaded_text: str = ""
    first_name: str = ""
    arrivals: list = field(default_factory=list)  # for each line, the run that brought it

    @property
    def text(self):
        whole = "".join(f"{line}\n" for line in self.lines)
        return whole[: len(whole) - self.cut]

    @property
    def is_renamed(self):
        names = (self.loaded_name or self.name, self.name)
        return len({name.removesuffix(".gz") for name in names}) > 1

    @property
    def is_corrected(self):
        return not self.text.startswith(self.loaded_text)


class Inbox:
    def __init__(self, folder, random):
        self.folder, self.random = folder, random
        self.files, self.earlier_rows = [], []
        self.settings = self._settings()
        self.notation = random.choice([*NOTATIONS])
        self.cuttable = random.choice(["id", "version", "label"])
        others = [it for it in ("id", "version", "label") if it != self.cuttable]
        self.columns = [*others, "gone", "day", "amount", self.cuttable]
        self._names = random.sample(range(1, 200), 100)
        folder.mkdir(parents=True)

    def _settings(self):
        choice = self.random.choice
        settings = {"table_strategy": choice(["append", "merge", "merge", "merge"])}
        settings["changed_files"] = choice([None, "replace", "replace", "add"])
        if settings["table_strategy"] == "merge":
            settings |= {
                "key": "id",
                "latest_by": choice([None, "version"]),
                "deleted_when": choice([None, "gone"]),
                "file_order": choice([None, "name", "name", "arrival"]),
            }
        return {key: value for key, value in settings.items() if value}

    @property
    def merges(self):
        return "key" in self.settings

    def move(self):
        """One thing happens to one file."""
        moves = [self.grow, self.complete, self.correct, self.rename, self.pack, self.archive]
        present = [file for file in self.files if not file.is_archived]
        if not present or self.random.random() < 0.35:
            self.add()
        else:
            self.random.choice([*moves, self.correct])(self.random.choice(present))

    def add(self, notation=None):
        number, notation = len(self.files), notation or self.notation
        settles = not self.files or notation != self.notation or self.random.random() < 0.3
        # No two files begin alike.
        lines = [",".join(self.columns), self._line(100 + number, notation, settles)]
        file = File(number, f"{self._names.pop()}.csv", lines)
        self.files.append(file)
        self._extend(file, self.random.randint(1, 4))
        return file

    def grow(self, file):
        self._extend(file, self.random.randint(1, 2))

    def complete(self, file):
        if file.cut:
            file.cut = 0
            self._write(file)

    def correct(self, file):
        if file.is_renamed or file.cut or len(file.lines) < 3:
            return
        index = self.random.randrange(2, len(file.lines))
        adds_to_a_merge = self.merges and self.settings.get("changed_files") != "replace"
        if adds_to_a_merge:  # what becomes of the rows that it no longer has is tested by example
            row = self._row(file.lines[index])
            file.lines[index] = self._line(row["id"], version=row["version"])
        elif self.random.random() < 0.5:
            del file.lines[index]
        else:
            file.lines[index] = self._line(self._row(file.lines[index])["id"])
        self._write(file)

    def rename(self, file):
        if not file.is_corrected:
            name = f"{self._names.pop()}.csv{'.gz' * file.name.endswith('.gz')}"
            (self.folder / file.name).rename(self.folder / name)
            file.name = name

    def pack(self, file):
        if not file.name.endswith(".gz"):
            plain = self.folder / file.name
            file.name = f"{file.name}.gz"
            plain.rename(self.folder / file.name)  # else it could not be known if it has also grown
            self._write(file)

    def archive(self, file):
        if (file.text, file.name) == (file.loaded_text, file.loaded_name):
            (self.folder / file.name).rename(self.folder / f".{file.name}")
            file.is_archived = True

    def restore_archived(self):
        archived = [file for file in self.files if file.is_archived]
        for file in archived:
            (self.folder / f".{file.name}").rename(self.folder / file.name)
            file.is_archived = False
        return archived

    def withdraw(self, file):
        (self.folder / file.name).unlink()
        self.files.remove(file)

    def note_load(self, run):
        for file in (it for it in self.files if not it.is_archived):
            keeps_old_rows = file.is_corrected and self.settings.get("changed_files") != "replace"
            if keeps_old_rows:
                self.earlier_rows += self._rows_of(file)
            if file.is_corrected:
                file.arrivals = []
            elif file.text.splitlines()[: len(file.arrivals) + 1] != file.loaded_text.splitlines():
                del file.arrivals[-1:]  # that line was cut off
            file.arrivals += [run] * (len(file.lines) - 1 - len(file.arrivals))
            file.first_name = file.first_name or file.name
            file.loaded_name, file.loaded_text = file.name, file.text

    def table(self):
        """What one load of all files gives, archived ones too."""
        rows = self.earlier_rows + [row for file in self.files for row in self._rows_of(file)]
        if self.merges:
            winners = {row["id"]: row for row in sorted(rows, key=self._rank)}
            deletes = "deleted_when" in self.settings
            rows = [row for row in winners.values() if not (deletes and row["gone"])]
        return sorted(tuple(row[name] for name in self.columns) for row in rows)

    def _rank(self, row):
        version = row["version"] if "latest_by" in self.settings else 0
        by_arrival = row["run"] if self.settings.get("file_order") == "arrival" else 0
        return version, by_arrival, int(row["name"].partition(".")[0]), row["run"]

    def _rows_of(self, file):
        lines = file.loaded_text.splitlines()[1:]
        return [
            {**self._row(line), "name": file.first_name, "run": run}
            for line, run in zip(lines, file.arrivals, strict=True)
        ]

    def _row(self, line):
        *first, gone, rest = line.split(",", 3)
        row = dict(zip(self.columns, first, strict=False))
        row[self.cuttable] = rest.rpartition(",")[2]
        day, amount = SETTLING if "25" in rest[:5] else DOUBTFUL
        numbers = {name: int(row[name]) for name in ("id", "version")}
        return row | numbers | {"gone": gone == "true", "day": day, "amount": amount}

    def _line(self, key, notation=None, settles=False, version=None):
        choice = self.random.choice
        day, amount = NOTATIONS[notation or self.notation][not settles]
        row = {
            "id": key,
            "version": version or choice([1, 1, 12, 12, 13]),
            "label": choice(["ab", "ab", "ac"]),
            "gone": choice(["false", "false", "false", "true"]),
            "day": day,
            "amount": amount,
        }
        return ",".join(str(row[name]) for name in self.columns)

    def _extend(self, file, count):
        file.cut, taken = 0, {self._row(line)["id"] for line in file.lines[1:]}
        free = [key for key in KEYS if key not in taken]
        added = [self._line(key) for key in self.random.sample(free, min(count, len(free)))]
        file.lines += added
        if added and self.random.random() < 0.3:
            last = added[-1].rpartition(",")[2]
            is_cuttable = len(last) > 1 and not (self.cuttable == "id" and self._has(file, last[0]))
            file.cut = 1 + is_cuttable
        self._write(file)

    def _has(self, file, key):
        return any(self._row(line)["id"] == int(key) for line in file.lines[1:])

    def _write(self, file):
        data = file.text.encode()
        packed = gzip.compress(data) if file.name.endswith(".gz") else data
        (self.folder / file.name).write_bytes(packed)

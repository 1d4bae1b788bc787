"""The files of one project, each counted toward the limit on size before it is read."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from rerail.definitions.discovery import PROJECT_FILE, read_text
from rerail.definitions.document import Text
from rerail.definitions.problems import Problems
from rerail.schemas.selects import Place


@dataclass(frozen=True)
class WrittenSql:
    text: str
    place: Place
    unfolded: str | None = None


class Files:
    def __init__(self, folder: Path, problems: Problems) -> None:
        self.folder = folder
        self.texts: dict[str, str] = {}  # of those read so far, by relative path
        self.sql_files: set[str] = set()  # those that the YAML names
        self._problems = problems

    def place(self, file: str, line: int = 1) -> Place:
        return Place(file=f"{self.folder.name}/{file}", line=line)

    def text(self, file: str, named_at: Place) -> str | None:
        if file in self.texts:  # a default may name one file for many definitions
            return self.texts[file]
        path = self.folder / file
        try:
            self._problems.count_bytes(path.stat().st_size, self.place(file))
            return self.texts.setdefault(file, read_text(path))
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            self._problems.add(self.place(file, line), "Not UTF-8 text. Save the file as UTF-8.")
        except OSError as error:
            self._problems.add(named_at, f"Cannot read {file}: {error.strerror}.")
        return None

    def sql(self, value: Text) -> WrittenSql | None:
        """The SQL that a YAML value holds or names."""
        place = self.place(PROJECT_FILE, value.line)
        if file := named_file(value):
            self.sql_files.add(file)
            return self.sql_file(file, place)
        return WrittenSql(str(value), place, value.unfolded)

    def sql_file(self, file: str, named_at: Place) -> WrittenSql | None:
        text = self.text(file, named_at)
        return None if text is None else WrittenSql(text, self.place(file))


def named_file(sql: str) -> str | None:
    path = sql.strip()
    return str(PurePosixPath(path)) if path.endswith(".sql") and "\n" not in path else None

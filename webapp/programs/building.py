"""Source files made into a command, with the user's own compiler. The files are never changed."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from webapp.programs.running import run
from webapp.tutor.programs.languages import HEADERS, LANGUAGES, language_of
from webapp.words import InputError

Decode = Callable[[bytes], str]

_BUILD_TIME = 60  # seconds
_PUBLIC_TYPE = re.compile(r"(?m)^\s*public\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(\w+)")
_JAVAC = "javac", "-J-XX:TieredStopAtLevel=1"
_JAVA_MAIN = b"\1\0\4main"  # as a class file names a method


@dataclass(frozen=True)
class Program:
    sources: tuple[Path, ...]
    language: str
    decode: Decode
    home: Path  # where its headers and modules are
    user: str | None = None  # who builds and runs it, if not this user

    @classmethod
    def of(cls, names: Sequence[str], decode: Decode, user: str | None = None) -> "Program":
        sources = tuple(Path(name).resolve(strict=True) for name in names)
        languages = set(map(language_of, names)) - {"header"}
        language = "cpp" if languages == {"c", "cpp"} else next(iter(languages), "")
        if language not in LANGUAGES or (len(languages) > 1 and languages != {"c", "cpp"}):
            raise InputError("Give the source files of one program in C, C++, Java or Python.")
        return cls(sources, language, decode, sources[0].parent, user)

    @property
    def files(self) -> list[Path]:
        """Its sources, and those beside them that it may include or import."""
        suffixes = {"python": (".py",), "java": ()}.get(self.language, HEADERS)
        beside = (path for path in sorted(self.home.iterdir()) if path.suffix in suffixes)
        return list(dict.fromkeys([*self.sources, *beside]))

    def own_files(self) -> list[Path]:
        """Its sources, and the others that those name, directly or not."""
        own = list(self.sources)
        for path in own:  # which grows
            named = _named_in(path)
            own += [other for other in self.files if other.stem in named and other not in own]
        return own

    @property
    def environment(self) -> dict[str, str]:
        return {"PYTHONPATH": str(self.home), "PYTHONDONTWRITEBYTECODE": "1", "PYTHONUTF8": "1"}

    def build(
        self, folder: Path, extra: Sequence[str] = (), javac: Sequence[str] = _JAVAC
    ) -> list[str]:
        """Gives the command that runs it. `extra` goes to the compiler."""
        if self.language == "python":
            return [sys.executable, str(self.main_script())]
        if self.language == "java":
            return self._build_java(folder, extra, javac)
        names = ("gcc", "cc", "clang") if self.language == "c" else ("g++", "c++", "clang++")
        compiler = os.environ.get("CC" if self.language == "c" else "CXX")
        compiler = compiler or next(filter(shutil.which, names), names[0])
        sources = [str(path) for path in self.sources if path.suffix not in HEADERS]
        target = str(folder / "program.exe")
        if sys.platform == "darwin" and self.language == "cpp":
            extra = [*extra, "-std=gnu++17"]  # Apple's compiler may assume C++98
        self._compile(
            [compiler, "-g", "-w", f"-I{self.home}", *sources, *extra, "-lm", "-o", target]
        )
        return [target]

    def main_script(self) -> Path:
        """Of those that no other imports, one that reads input."""
        imported = {name for path in self.sources for name in _named_in(path) - {path.stem}}
        tops = [path for path in self.sources if path.stem not in imported | {"__init__"}]
        reading = (path for path in tops if re.search(rb"input\(|stdin", path.read_bytes()))
        return next(reading, (tops or self.sources)[0])

    def _java_name(self, source: Path) -> str:
        """The name that javac insists on, which a download or a copy often lacks."""
        public = _PUBLIC_TYPE.search(self.decode(source.read_bytes()))
        return f"{public[1]}.java" if public else source.name

    def _build_java(self, folder: Path, extra: Sequence[str], javac: Sequence[str]) -> list[str]:
        classes, copies = folder / "classes", [folder / self._java_name(s) for s in self.sources]
        for source, copy in zip(self.sources, copies, strict=True):
            copy.write_bytes(self.decode(source.read_bytes()).lstrip("\ufeff").encode())
        flags = "-g", "-nowarn", "-proc:none", "-encoding", "UTF-8"
        self._compile([*javac, *flags, "-d", str(classes), *map(str, copies), *extra])
        mains = [
            path.relative_to(classes).with_suffix("")
            for path in sorted(classes.rglob("*.class"))
            if _JAVA_MAIN in path.read_bytes() and path.parent.name != "mazetrace"
        ]
        if not mains:
            raise InputError("No class in these files has a main method.")
        main = next((each for each in mains if each.name == copies[0].stem), mains[0])
        light = "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m", "-Dfile.encoding=UTF-8"
        return ["java", *light, "-cp", str(classes), ".".join(main.parts)]

    def _compile(self, command: list[str]) -> None:
        finish = run(command, b"", _BUILD_TIME, user=self.user)
        if finish.status:
            said = (finish.errors + finish.output).decode(errors="replace").splitlines()[:25]
            raise InputError("\n".join(["The program does not compile:", *said]))


def _named_in(path: Path) -> set[str]:
    """The words of its imports and includes."""
    lines = re.findall(
        r'(?m)^\s*(?:#\s*include\s*"|import\s|from\s)(.*)', path.read_text("latin-1")
    )
    return set(re.findall(r"[\w-]+", " ".join(lines)))

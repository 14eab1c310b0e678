"""Joins the stage's modules into one script, for hosts that cannot serve them as files."""

import re
from pathlib import Path

STYLE = Path(__file__).parents[1] / "stage" / "stage.css"

# The only two forms that it handles.
IMPORT = re.compile(r'^import (\{\s*(?:\w+,\s*)*\w*\s*\}) from "(\.[^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:class|const|(?:async )?function) (\w+))", re.MULTILINE)
# In a comment, `{import(` names a type.
ANY_IMPORT = re.compile(r"^import\b.*|(?<![\w{])import(\(\s*.\.|\.meta).*", re.MULTILINE)
EXPORT_OR_AWAIT = re.compile(r"^(?:export|await|(?:const|let) [^=]+= \(?await)\b.*", re.MULTILINE)


def bundle(entry: Path) -> str:
    """One ES module with the entry's exports. Each module that it needs keeps its own scope."""
    names: dict[Path, str] = {}
    scopes: list[str] = []

    def linked(file: Path, importers: tuple[Path, ...]) -> str:
        if file in importers:
            raise ValueError(f"{file.name} imports itself through {importers[-1].name}.")

        def link(found: re.Match[str]) -> str:
            imported = (file.parent / found[2]).resolve()
            return f"const {found[1]} = {scope(imported, (*importers, file))};"

        return _checked(file, IMPORT.sub(link, file.read_text("utf-8")), ANY_IMPORT)

    def scope(file: Path, importers: tuple[Path, ...]) -> str:
        if file not in names:
            source = linked(file, importers)
            exported = ", ".join(name for _, name in EXPORT.findall(source))
            body = _checked(file, EXPORT.sub(r"\1", source), EXPORT_OR_AWAIT)
            names[file] = f"module{len(names)}"
            scopes.append(
                f"const {names[file]} = (() => {{\n{body}return {{ {exported} }};\n}})();"
            )
        return names[file]

    last = linked(entry.resolve(), ())
    return "\n".join([*scopes, last])


def _checked(file: Path, source: str, unhandled: re.Pattern[str]) -> str:
    if found := unhandled.search(source):
        raise ValueError(f"The bundler does not handle this, in {file.name}: {found[0]}")
    return source

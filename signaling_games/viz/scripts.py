"""Join JavaScript modules into the one module that a widget carries to the browser.

A widget's module has no address, so it can't import its neighbours by their paths. Giving each an
address in the browser's memory would work, but costs a tenth of a second before the first picture.
"""

import re
from pathlib import Path

IMPORT = re.compile(r'^import (\{[\w,\s]+\}) from "(\.\.?/[^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:async function|function|const|class) (\w+))", re.MULTILINE)
DEFAULT_EXPORT = "\nexport default "
LEFT_OVER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def bundle(entry: Path) -> str:
    """`entry` after all that it imports, each in a function that returns its exports."""
    modules: dict[Path, str] = {}  # each after those that it imports

    def add(path: Path) -> str:
        """Take a module in, and return the name of the constant that holds its exports."""

        def imported(found: re.Match[str]) -> str:
            return f"const {found[1]} = {add((path.parent / found[2]).resolve())};"

        if path not in modules:
            modules[path] = as_function_body(IMPORT.sub(imported, path.read_text("utf-8")), path)
        return f"module{list(modules).index(path)}"

    name = add(entry.resolve())
    parts = [
        f"const module{n} = (() => {{\n{body}\n}})();" for n, body in enumerate(modules.values())
    ]
    return "\n".join([*parts, f"export default {name};"])


def as_function_body(source: str, path: Path) -> str:
    if DEFAULT_EXPORT in source:
        body = source.replace(DEFAULT_EXPORT, "\nreturn ")
    else:
        body = f"{EXPORT.sub('', source)}\nreturn {{ {', '.join(EXPORT.findall(source))} }};"
    if line := LEFT_OVER.search(body):
        raise ValueError(f"{path.name} has an import or export that can't be joined: {line[0]}")
    return body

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

MODULE = "const module%d = (() => {\n%s\n})();\n"
# The modules run in `render`: anywidget drops all messages to a widget whose own module has taken
# over two seconds.
WIDGET = "export default { render(view) {\n%sreturn %s.render(view);\n} };\n"


def bundle(entry: Path) -> str:
    """A widget's module that renders as `entry` does, and holds all that `entry` imports."""
    modules: dict[Path, str] = {}  # each after those that it imports

    def add(path: Path) -> str:
        """Take a module in, and return the name of the constant that holds its exports."""

        def imported(found: re.Match[str]) -> str:
            return f"const {found[1]} = {add((path.parent / found[2]).resolve())};"

        if path not in modules:
            modules[path] = as_function_body(IMPORT.sub(imported, path.read_text("utf-8")), path)
        return f"module{list(modules).index(path)}"

    entrys_exports = add(entry.resolve())
    joined = "".join(MODULE % pair for pair in enumerate(modules.values()))
    return WIDGET % (joined, entrys_exports)


def as_function_body(source: str, path: Path) -> str:
    if DEFAULT_EXPORT in source:
        body = source.replace(DEFAULT_EXPORT, "\nreturn ")
    else:
        body = f"{EXPORT.sub('', source)}\nreturn {{ {', '.join(EXPORT.findall(source))} }};"
    if line := LEFT_OVER.search(body):
        raise ValueError(f"{path.name} has an import or export that can't be joined: {line[0]}")
    return body

"""Join JavaScript modules into the one module that a widget carries to the browser."""

import json
import re
from pathlib import Path

RELATIVE_IMPORT = re.compile(r'(?<=\bfrom )"(\.\.?/[^"]+)"')

# A widget's module has no address, so it can't import its neighbours by their paths. Each module
# is given an address in the browser's memory, after those that it imports.
# They are loaded in `render`: anywidget drops all messages to a widget whose own module has taken
# over two seconds, which on a slow phone these would.
LOADER = """
async function load() {
  const addresses = [];
  for (const pieces of %s) {
    const source = pieces.map((part) => (Number.isInteger(part) ? `"${addresses[part]}"` : part));
    addresses.push(URL.createObjectURL(new Blob(source, { type: "text/javascript" })));
  }
  const entry = await import(addresses.at(-1));
  addresses.forEach((address) => URL.revokeObjectURL(address));
  return entry.default;
}
async function render(view) {
  const entry = await load();
  if (!view.signal?.aborted) return entry.render(view);
}
export default { render };
"""


def bundle(entry: Path) -> str:
    """A widget's module that renders as `entry` does, and holds all that `entry` imports."""
    modules: dict[Path, list[str | int]] = {}  # the text of each, with a number for each import

    def add(path: Path) -> int:
        if path not in modules:
            pieces = RELATIVE_IMPORT.split(path.read_text("utf-8"))
            modules[path] = [
                add((path.parent / piece).resolve()) if place % 2 else piece
                for place, piece in enumerate(pieces)
            ]
        return list(modules).index(path)

    add(entry.resolve())
    return LOADER % json.dumps(list(modules.values()))

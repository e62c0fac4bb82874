import shutil
import subprocess

import pytest

from signaling_games.viz.scripts import bundle


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_joined_modules_keep_their_own_names_and_run_once(tmp_path):
    files = {
        "count.js": "const made = [];\nexport function next() {\n  return made.push(0);\n}\n",
        "first.js": 'import { next } from "./count.js";\nconst made = 9;\nexport const a = next();',
        "main.js": 'import { a } from "./first.js";\nimport { next } from "./count.js";\n'
        "export default { render: (view) => [view, a, next()] };\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "widget.mjs").write_text(bundle(tmp_path / "main.js"))
    script = "import('./widget.mjs').then((m) => console.log(String(m.default.render('v'))))"
    assert subprocess.check_output(["node", "-e", script], cwd=tmp_path, text=True) == "v,1,2\n"


@pytest.mark.parametrize("line", ['import * as all from "./other.js";', "export let changing = 1;"])
def test_what_can_not_be_joined_is_refused(tmp_path, line):
    (tmp_path / "main.js").write_text(line)
    with pytest.raises(ValueError, match=r"main\.js has an import or export"):
        bundle(tmp_path / "main.js")

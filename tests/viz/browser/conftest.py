import os
from pathlib import Path

import pytest

from tests.viz.browser import harness


@pytest.fixture(scope="session")
def has_chromium():
    if not harness.CHROMIUM:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("the browser tests need chromium on PATH")


@pytest.fixture(scope="module")
def context(has_chromium):
    """It ends with each file: while Playwright's event loop runs, no test can start another."""
    with harness.chromium() as context:
        context.add_init_script(path=Path(__file__).with_name("layout_faults.js"))
        yield context


@pytest.fixture(scope="session")
def server(has_chromium, tmp_path_factory):
    with harness.Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def visit(context, server):
    """Opens tabs. Afterwards, nothing may have failed, and nothing may have left the machine."""
    visitors = []

    def visit(query="", size=None):
        visitors.append(harness.Visitor(context, server, query, size))
        return visitors[-1]

    yield visit
    texts = [visitor.page.inner_text("body") for visitor in visitors]
    faults = [fault for visitor in visitors for fault in visitor.faults]
    for visitor in visitors:
        visitor.page.close()
    assert not faults
    for text in [*texts, server.log.read_text()]:
        assert "Traceback" not in text
        assert harness.OUTSIDE not in text

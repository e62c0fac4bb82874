"""The page through a reverse proxy on loopback, under a name that is not this computer's."""

import re
import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

import pytest

from signaling_games.viz.page.serving.launch import checked_port
from tests.viz.browser import harness

pytestmark = [pytest.mark.browser, pytest.mark.slow]


@contextmanager
def proxy(port, target):
    """Like a plain nginx, it takes its prefix off and puts the server's own name in Host."""

    class Forward(socketserver.StreamRequestHandler):
        rbufsize = 0

        def handle(self):
            head = b""
            while (line := self.rfile.readline()).strip():
                head += line
            head = head.replace(b" /user/ann/", b" /", 1).replace(b"keep-alive", b"close")
            head = re.sub(rb"Host: \S+", b"Host: 127.0.0.1:%d" % target, head)
            with suppress(OSError), socket.create_connection(("127.0.0.1", target)) as server:
                server.sendall(head + b"\r\n")
                other = {server: self.connection, self.connection: server}
                while data := (ready := select.select(list(other), [], [])[0][0]).recv(65_536):
                    other[ready].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", port), Forward) as listener:
        listener.daemon_threads = True
        threading.Thread(target=listener.serve_forever).start()
        try:
            yield
        finally:
            listener.shutdown()


def test_the_printed_link_plays_and_shares_and_the_bare_address_does_not(context, tmp_path):
    port = checked_port(0)
    public = f"http://{harness.PUBLIC_NAME}:{port}/user/ann/"
    command = [*harness.OUR_COMMAND, f"--proxy={public}"]
    with harness.Server(tmp_path, command) as server, proxy(port, server.port):
        server.url = re.search(rf"{public}\w{{16}}/", server.log.read_text())[0]
        tab = harness.Visitor(context, server, "?seed=1&n_agents=50")
        assert tab.page.get_by_role("tab").all_inner_texts()[-1] == "Language"  # and not Class
        tab.play_to(20)
        tab.page.evaluate("solara.debug.dropConnection()")
        tab.page.wait_for_function("solara.debug.lastRestore")  # it has found its kernel again
        tab.play_to(tab.round + 20)
        tab.press("Share")
        link = tab.page.get_by_role("dialog").locator("input[readonly]").input_value()
        assert link.startswith(f"{server.url}?")
        assert not tab.faults
        assert tab.page.goto(public).status == 403
        assert "needs a link with a key" in tab.page.inner_text("body")
        tab.page.close()
    assert not re.search("Traceback|Warning", server.log.read_text())

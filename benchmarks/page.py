"""The page in headless Chromium, against its targets. Linux only: it reads /proc.

    python benchmarks/page.py [--rounds 3600000]
    python benchmarks/page.py --against OTHER_CHECKOUT

The long run is an hour at the opening speed, played flat out. That takes about 15 minutes.
`--against` only compares the first picture and the frame rate with another version's, in turns.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pandas as pd
import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.viz.browser.harness import OUTSIDE, ROOT, Server, Visitor, chromium

# Counts the rounds that are painted on the network's canvas, in so many milliseconds.
WATCH_FRAMES = """async (canvas, ms) => {
    const rounds = new Set(), start = performance.now();
    const observer = new MutationObserver(() => rounds.add(+canvas.dataset.round));
    observer.observe(canvas, { attributeFilter: ["data-round"] });
    await new Promise((done) => setTimeout(done, ms));
    observer.disconnect();
    const seconds = (performance.now() - start) / 1000;
    const played = rounds.size && Math.max(...rounds) - Math.min(...rounds);
    return [rounds.size / seconds, played / seconds];
}"""
NOTE_FIRST_PICTURE = """new MutationObserver((_, observer) => {
    window.firstPicture = performance.now();
    observer.disconnect();
}).observe(document, { subtree: true, attributeFilter: ["data-round"] })"""
# The seconds from a click on a button until an element appears, or disappears.
TIME_CLICK = """async (button, [selector, present]) => {
    const start = performance.now();
    button.click();
    do await new Promise(requestAnimationFrame);
    while (Boolean(document.querySelector(selector)) !== present);
    return (performance.now() - start) / 1000;
}"""


def report(what, value, unit, least=None, most=None):
    target = f"at least {least:,}" if most is None else f"at most {most:,}"
    met = value >= least if most is None else value <= most
    print(
        f"{what:<58}{value:>10,.2f} {unit:<9}{target:<16}{'met' if met else 'MISSED'}", flush=True
    )


def pace(tab, seconds=5):
    """Frames and rounds a second."""
    return tab.page.locator("canvas[data-round]").evaluate(WATCH_FRAMES, 1000 * seconds)


def time_click(tab, name, selector, present=True):
    button = tab.page.get_by_role("button", name=name, exact=True)
    return button.evaluate(TIME_CLICK, [selector, present])


def time_pause(tab):
    """Until the server's last frame has arrived."""
    return time_click(tab, "Pause", ".sg[data-idle]")


def start(tab):
    tab.press("Play")
    tab.wait_until("round > 300")
    return tab


def server_stat(server):
    """Its seconds of CPU so far, and its resident megabytes."""
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def heap_megabytes(tab):
    session = tab.page.context.new_cdp_session(tab.page)
    session.send("HeapProfiler.collectGarbage")
    return session.send("Runtime.getHeapUsage")["usedSize"] / 1e6


def compiling(visit):
    """On a fresh install, where nothing has been compiled."""
    tab, waits = visit("?seed=1"), []
    moved = ".sg[data-played]:not([data-played='0'])"
    report("From the first Play until the map moves", time_click(tab, "Play", moved), "s", most=2)
    while tab.page.get_by_role("progressbar", name="Compiling").count():
        for colouring in "Black balls", "Region":
            chosen = ".sg-view-head button:first-child[aria-pressed=true]"
            waits.append(time_click(tab, colouring, chosen, colouring == "Region"))
    report("Clicks answered under the progress bar of a cold compile", len(waits), "", least=1)
    report("  their median wait", statistics.median(waits or [0]), "s", most=1)
    tab.page.close()
    for lesson in "meaning", "forgetting", "word_order":
        tab = visit(f"?lesson={lesson}")
        report(f"  the lesson {lesson}", time_click(tab, "Play", moved), "s", most=2)
        tab.pause()
        tab.page.close()


def one_tab(visit):
    began = time.perf_counter()
    tab = visit("?seed=1&speed=max")
    tab.page.wait_for_selector("canvas[data-round]")
    report("First picture from a warm server", time.perf_counter() - began, "s", most=3)
    frames, rounds = pace(start(tab))
    report("500 agents, flat out", frames, "frames/s", least=20)
    report("  while playing", rounds, "rounds/s", least=1000)
    report("  Pause", time_pause(tab), "s", most=0.3)
    tab.page.close()
    tab = visit("?seed=1&speed=max&n_agents=5000")
    report("5,000 agents, flat out", pace(start(tab))[0], "frames/s", least=10)
    report("  Pause", time_pause(tab), "s", most=0.3)
    tab.page.close()


def long_run(visit, server, rounds):
    tab = start(visit("?seed=1&speed=max"))
    tab.wait_until("round > 20000")
    before = pace(tab)[0], server_stat(server)[1], heap_megabytes(tab)
    while tab.round < rounds:
        tab.page.wait_for_timeout(2000)
    after = pace(tab)[0], server_stat(server)[1], heap_megabytes(tab)
    report(f"Frame rate after {rounds:,} rounds", after[0] / before[0], "x", least=0.9)
    report(f"  the server's memory, from {before[1]:.0f} MB", after[1] / before[1], "x", most=1.1)
    report(f"  the tab's memory, from {before[2]:.0f} MB", after[2] / before[2], "x", most=1.1)
    tab.page.close()


def seed_of(tab):
    return int(parse_qs(urlsplit(tab.page.url).query)["seed"][0])


def many_tabs(visit):
    tabs = [visit(f"?seed={seed}") for seed in range(20)]
    for tab in tabs:
        tab.page.get_by_role("button", name="Play", exact=True).dispatch_event("click")
    slowest = min(pace(tab, 4)[0] for tab in tabs)
    report("The slowest of 20 tabs that all play", slowest, "frames/s", least=1)
    waits = []
    for tab in tabs:
        waits.append(time_pause(tab))
        tab.page.get_by_role("button", name="Play", exact=True).dispatch_event("click")
    report("  the slowest Pause", max(waits), "s", most=1)
    own = sum(seed_of(tab) == seed for seed, tab in enumerate(tabs))
    report("  tabs that kept their own run", own, "", least=20)
    for tab in tabs:
        tab.page.close()


def vanishing(visit, server):
    tab = start(visit("?seed=1&speed=max"))
    session = tab.page.context.new_cdp_session(tab.page)
    session.send("Debugger.enable")
    session.send("Debugger.pause")  # the tab falls silent without a goodbye, as a laptop would
    time.sleep(2)
    before = server_stat(server)[0]
    time.sleep(5)
    share = (server_stat(server)[0] - before) / 5
    report("The server's CPU from 2 s after a playing tab vanished", 100 * share, "%", most=2)
    tab.page.close()


def processor_seconds():
    """Of the servers and the browser together. On a busy machine it is steadier than the clock."""
    return sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children(recursive=True))


def first_picture(context, server, query):
    """By the browser's clock, since the driver looks for the picture only now and then."""
    tab = Visitor(context, server, query)
    tab.page.wait_for_selector("canvas[data-round]")
    seconds = tab.page.evaluate("firstPicture") / 1000
    tab.page.wait_for_timeout(300)
    tab.page.close()
    return {"first picture, s": seconds}


def playing(context, server, query):
    tab, row = start(Visitor(context, server, query)), {}
    before = processor_seconds()
    row["frames/s"], row["rounds/s"] = pace(tab)
    row["CPU a frame, ms"] = 1000 * (processor_seconds() - before) / (5 * row["frames/s"])
    tab.page.close()
    return row


def compare(other):
    """Print the medians of this checkout and another. A first turn warms up, and is dropped."""
    with ExitStack() as stack:
        context, servers, rows = stack.enter_context(chromium()), {}, []
        context.add_init_script(NOTE_FIRST_PICTURE)
        for name, root in {"this": ROOT, "other": other.resolve()}.items():
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            servers[name] = stack.enter_context(Server(folder, root=root, PYTHONPATH=str(root)))
        for measure, turns in (playing, 5), (first_picture, 40):
            for n_agents, turn, name in product((500, 5000), range(1 + turns), servers):
                query = f"?seed={turn}&speed=max&n_agents={n_agents}"
                row = measure(context, servers[name], query)
                rows += [{"agents": n_agents, "version": name, **row}] * (turn > 0)
    print(pd.DataFrame(rows).groupby(["agents", "version"]).median().round(3).to_string())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3_600_000, help="of the long run")
    parser.add_argument("--against", type=Path, help="a checkout of another version")
    options = parser.parse_args()
    if options.against:
        return compare(options.against)
    rounds, tabs = options.rounds, []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NUMBA_CACHE_DIR"] = folder  # so that the server has to compile
        with Server(Path(folder)) as server, chromium() as context:

            def visit(query):
                tabs.append(Visitor(context, server, query))
                return tabs[-1]

            compiling(visit)
            one_tab(visit)
            long_run(visit, server, rounds)
            many_tabs(visit)
            vanishing(visit, server)
            log = server.log.read_text()
    faults = sum(len(tab.faults) for tab in tabs) + log.count(OUTSIDE) + log.count("Traceback")
    report("Outside requests, script errors and tracebacks", faults, "", most=0)


if __name__ == "__main__":
    main()

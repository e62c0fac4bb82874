"""How the time to read a network grows with the file, for each layout and format.

python benchmarks/network_files.py        (about three minutes; needs odfpy)
"""

import io
import time

import networkx as nx
import pandas as pd
import scipy.io

from signaling_games import read_network


def named(n: int) -> nx.Graph:
    """A graph of about 3n links, in which each node names at most three others."""
    graph = nx.DiGraph((max(link), min(link)) for link in nx.barabasi_albert_graph(n, 3, 0).edges)
    return nx.relabel_nodes(graph, "pupil {}".format)


def edges(n: int) -> pd.DataFrame:
    return nx.to_pandas_edgelist(named(n)).assign(weight=2.5)


def survey(n: int) -> pd.DataFrame:
    rows = [[name, *friends, "", "", ""][:4] for name, friends in named(n).adjacency()]
    return pd.DataFrame(rows, columns=["Name", "Friend 1", "Friend 2", "Friend 3"])


def matrix(n: int) -> pd.DataFrame:
    """About 20n cells."""
    return nx.to_pandas_adjacency(named(round((20 * n) ** 0.5)), dtype=int)


def all_pairs(n: int) -> pd.DataFrame:
    return matrix(n // 4).stack().rename_axis(["ego", "alter"]).rename("talks").reset_index()


# Each writes a file whose size is about proportional to n.
WRITERS = {
    "edge list": lambda n, file: edges(n).to_csv(file, index=False),
    "columns of friends": lambda n, file: survey(n).to_csv(file, index=False),
    "all pairs": lambda n, file: all_pairs(n).to_csv(file, index=False),
    "matrix": lambda n, file: matrix(10 * n).to_csv(file),
    ".xlsx": lambda n, file: survey(n // 2).to_excel(file, index=False, engine="openpyxl"),
    ".ods": lambda n, file: survey(n // 2).to_excel(file, index=False, engine="odf"),
    "GML": lambda n, file: nx.write_gml(named(n), file),
    "GraphML": lambda n, file: nx.write_graphml(named(n), file),
    "GEXF": lambda n, file: nx.write_gexf(named(n), file),
    "Pajek": lambda n, file: nx.write_pajek(named(n), file),
    "Matrix Market": lambda n, file: scipy.io.mmwrite(file, nx.to_scipy_sparse_array(named(n))),
}


def measure(write, n: int) -> tuple[float, float]:
    """The file's MB, and the least processor time of three readings."""
    write(n, file := io.BytesIO())
    times = []
    for _ in range(3):
        start = time.process_time()
        read_network(io.BytesIO(file.getvalue()))
        times.append(time.process_time() - start)
    return len(file.getvalue()) / 1e6, min(times)


if __name__ == "__main__":
    print("| file | MB | seconds | MB | seconds | times the time |\n" + "|---" * 6 + "|")
    for name, write in WRITERS.items():
        (small, short), (large, long) = measure(write, 5_000), measure(write, 50_000)
        numbers = " | ".join(f"{number:.2f}" for number in (small, short, large, long))
        print(f"| {name} | {numbers} | {long / short:.1f} |", flush=True)

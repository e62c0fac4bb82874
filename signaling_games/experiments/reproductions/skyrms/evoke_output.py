"""What Evoke 0.1.4 gave when we ran it, with 95% intervals, as benchmarks/evoke_figures.py prints.

These are measurements of another program, and not the book's values.
"""

from signaling_games.analysis.estimates import Estimate

EVOKE = {
    "3.3": Estimate(0.5305, 0.5053, 0.5558, 500),
    "8.1": Estimate(0.7949, 0.781, 0.8088, 500),
    "3.4": Estimate(0.6796, 0.6564, 0.7028, 300),
    "3.4 mended": Estimate(0.7453, 0.7226, 0.7679, 300),
    "8.2 at 0.0001": Estimate(0, 0, 0.01885, 200),
    "8.2 at 0.001": Estimate(0, 0, 0.01885, 200),
    "8.2 at 0.01": Estimate(0.02, 0.007804, 0.05029, 200),
    "8.2 at 0.1": Estimate(1, 0.9812, 1, 200),
    "8.2 at 1": Estimate(1, 0.9812, 1, 200),
    "8.2 at 10": Estimate(1, 0.9812, 1, 200),
    "8.3 at 0.01": Estimate(0, 0, 0.01885, 200),
    "8.3 at 0.03": Estimate(0, 0, 0.01885, 200),
    "8.3 at 0.05": Estimate(0, 0, 0.01885, 200),
    "8.3 at 0.07": Estimate(0, 0, 0.01885, 200),
    "8.3 at 0.1": Estimate(0, 0, 0.01885, 200),
    "8.3 at 0.15": Estimate(0, 0, 0.01885, 200),
    "8.3 at 0.2": Estimate(0.005, 0.0008832, 0.02777, 200),
    "8.3 mended at 0.01": Estimate(0, 0, 0.01264, 300),
    "8.3 mended at 0.03": Estimate(0, 0, 0.01264, 300),
    "8.3 mended at 0.05": Estimate(0.02, 0.009198, 0.04294, 300),
    "8.3 mended at 0.07": Estimate(0.13, 0.09658, 0.1728, 300),
    "8.3 mended at 0.1": Estimate(0.38, 0.3269, 0.4361, 300),
    "8.3 mended at 0.15": Estimate(0.61, 0.5537, 0.6635, 300),
    "8.3 mended at 0.2": Estimate(0.7067, 0.6528, 0.7553, 300),
    "10.5": Estimate(11.9, 11.42, 12.38, 150),
}

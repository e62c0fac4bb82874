"""Mesa's data collector, with a column for each measure."""

from functools import partial
from typing import Any

import mesa


class MeasureCollector(mesa.DataCollector):
    """A `DataCollector` that works out all of a model's measures at once, at each `collect`."""

    def __init__(self) -> None:
        super().__init__()
        self.measures: dict[str, Any] = {}

    def collect(self, model: Any) -> None:
        self.measures = model.measures()
        for name in self.measures:
            if name not in self.model_reporters:
                if name in model.declared():
                    raise ValueError(f"{name} is both a parameter and a measure; rename yours")
                self.add_column(name)
        super().collect(model)

    def add_column(self, name: str) -> None:
        """A column is None in the rows for which the model had no such measure."""
        n_rows = max(map(len, self.model_vars.values()), default=0)
        self.model_reporters[name] = self.reporter(name)
        self.model_vars[name] = [None] * n_rows

    def reporter(self, name: str) -> Any:
        return partial(self.latest, name)

    def latest(self, name: str, model: Any) -> Any:
        return self.measures.get(name)

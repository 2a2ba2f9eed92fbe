"""An integer program, and HiGHS to solve it."""

import math
import time
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from ..columns import Floats, Ints

_DUST = 1e-6
"""A number this near to a whole one is taken as whole."""


class TimeLimit:
    """The time that all solver calls for one answer share. It starts with the first."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._started: float | None = None

    @property
    def started(self) -> bool:
        return self._started is not None

    def start(self) -> None:
        if self._started is None:
            import_module("highspy")  # Slow, once, and no part of the problem's difficulty.
            self._started = time.monotonic()

    def shorten(self, seconds: float) -> None:
        """Leave at most so much."""
        self._seconds -= max(0, self.seconds_left - seconds)

    @property
    def seconds_left(self) -> float:
        return self._seconds - (0 if self._started is None else time.monotonic() - self._started)


class OutOfTime(Exception):
    """The time ran out before the solver could start."""


class Solution(NamedTuple):
    values: Ints | None
    """The best found, if any."""
    proven: bool
    """There is none better; or, without values, none at all."""


class Program:
    """Whole-number variables under linear constraints."""

    def __init__(self, limit: TimeLimit) -> None:
        self._limit = limit
        self._lowest: list[float] = []
        self._highest: list[float] = []
        self._terms: list[tuple[Ints, Floats]] = []
        self._sums: list[tuple[float, float]] = []
        self._choices: list[Ints] = []

    def variables(self, highest: Ints | Sequence[int], lowest: int = 0) -> Ints:
        """New variables' indexes."""
        first = len(self._highest)
        self._highest += np.asarray(highest).tolist()
        self._lowest += [lowest] * len(highest)
        return np.arange(first, len(self._highest))

    def constrain(
        self, *terms: tuple[Ints, Ints | int], least: float = -math.inf, most: float = math.inf
    ) -> None:
        """Bound the sum of `terms`, each some variables and their factors."""
        if self._limit.seconds_left <= 0:
            raise OutOfTime
        indexes = np.concatenate([variables for variables, _ in terms])
        factors = [np.full(len(variables), factor, np.float64) for variables, factor in terms]
        self._terms.append((indexes, np.concatenate(factors)))
        self._sums.append((least, most))

    def choose_one(self, switches: Ints) -> None:
        """At most one of these variables is 1. `approximate` settles such choices first."""
        self.constrain((switches, 1), most=1)
        self._choices.append(switches)

    def approximate(self, aim: Ints) -> Solution:
        """Looks near a solution in fractions, which for a large program is far quicker.

        It returns only a solution in which the sum of `aim` is as high as fractions allow. Without
        values it is proven only if there is none even in fractions.
        """
        highspy: Any = import_module("highspy")
        model = self._model(highspy, aim, np.ones(len(aim)))
        whole, model.integrality_ = model.integrality_, []
        highs = self._highs(highspy, model, solver="ipm")
        fractions, proven = self._run(highspy, highs)
        if fractions is None or not proven:
            return Solution(None, proven)
        most = math.floor(fractions[aim].sum() + 1e-3)
        lowest, highest = np.array(self._lowest), np.array(self._highest)
        highs.setOptionValue("solver", "simplex")
        for switches in self._choices:
            while (share := fractions[switches].max()) > _DUST:
                chosen = switches.item(fractions[switches].argmax())
                lowest[chosen] = 1
                highs.changeColBounds(chosen, 1, 1)
                if share > 1 - _DUST:
                    break
                if (found := self._run(highspy, highs)[0]) is None:
                    lowest[chosen] = highest[chosen] = 0
                    highs.changeColBounds(chosen, 0, 0)
                    found = self._run(highspy, highs)[0]
                if (fractions := found) is None:
                    return Solution(None, proven=False)
        model.integrality_ = whole
        for leeway in (0, 1):
            slack = leeway * (fractions > _DUST)
            model.col_lower_ = np.maximum(np.floor(fractions + _DUST) - slack, lowest)
            model.col_upper_ = np.minimum(np.ceil(fractions - _DUST) + slack, highest)
            values, _ = self._run(highspy, self._highs(highspy, model, mip_abs_gap=0.5))
            if values is not None:
                rounded = np.rint(values).astype(np.int64)
                if rounded[aim].sum() >= most:
                    return Solution(rounded, proven=True)
        return Solution(None, proven=False)

    def maximise(self, variables: Ints, gains: Floats, gap: float) -> Solution:
        """Stops once no solution can gain `gap` more than the one found."""
        highspy: Any = import_module("highspy")  # It has no complete type stubs.
        model = self._model(highspy, variables, gains)
        values, proven = self._run(highspy, self._highs(highspy, model, mip_abs_gap=gap))
        return Solution(None if values is None else np.rint(values).astype(np.int64), proven)

    @staticmethod
    def _highs(highspy: Any, model: Any, **options: object) -> Any:
        highs = highspy.Highs()
        highs.setOptionValue("output_flag", False)
        highs.passModel(model)
        # The tolerance is tight enough that rounding the answer cannot add a watt.
        options |= {"threads": 1, "mip_rel_gap": 0.0, "mip_feasibility_tolerance": 1e-8}
        for option, value in options.items():
            highs.setOptionValue(option, value)
        return highs

    def _run(self, highspy: Any, highs: Any) -> tuple[Floats | None, bool]:
        if (seconds := self._limit.seconds_left) <= 0:
            raise OutOfTime
        highs.setOptionValue("time_limit", highs.getRunTime() + seconds)
        highs.run()
        statuses, status = highspy.HighsModelStatus, highs.getModelStatus()
        if status in (statuses.kInfeasible, statuses.kUnboundedOrInfeasible):
            return None, True
        if highs.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
            return None, False
        return np.array(highs.getSolution().col_value), status == statuses.kOptimal

    def _model(self, highspy: Any, variables: Ints, gains: Floats) -> Any:
        model = highspy.HighsLp()
        model.num_col_, model.num_row_ = len(self._highest), len(self._sums)
        model.sense_ = highspy.ObjSense.kMaximize
        objective = np.zeros(len(self._highest))
        objective[variables] = gains
        model.col_cost_ = objective
        model.col_lower_, model.col_upper_ = self._lowest, self._highest
        model.row_lower_ = [least for least, _ in self._sums]
        model.row_upper_ = [most for _, most in self._sums]
        model.integrality_ = [highspy.HighsVarType.kInteger] * len(self._highest)
        matrix = model.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_ = np.cumsum([0, *(len(indexes) for indexes, _ in self._terms)])
        matrix.index_ = np.concatenate([indexes for indexes, _ in self._terms])
        matrix.value_ = np.concatenate([factors for _, factors in self._terms])
        return model

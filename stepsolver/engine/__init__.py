"""Substitute, reduce, rearrange: a `Solution` made of `Step`s."""

from stepsolver.engine.dispatch import solution_of, solve, unknown_named
from stepsolver.engine.problem import FormulaLike, Givens, Problem, pose
from stepsolver.engine.solution import Change, Solution, Step
from stepsolver.engine.working import work

__all__ = [
    "Change",
    "FormulaLike",
    "Givens",
    "Problem",
    "Solution",
    "Step",
    "pose",
    "solution_of",
    "solve",
    "unknown_named",
    "work",
]

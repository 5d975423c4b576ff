"""The tutor's table of steps keeps up with the engine's."""

from stepsolver import hint
from stepsolver.engine.algebra.wording import REASONS
from stepsolver.tutor import kinds

# These word a part of a step, or say why there is no step.
NOT_STEPS = {"add-equations", "subtract-equations", "false", "out-of-reach"}


def test_every_rule_of_algebra_has_its_words_and_no_words_are_left_over():
    assert kinds.WORDS.keys() == REASONS.keys() - NOT_STEPS | {"gather", kinds.REDUCE}


def test_the_kinds_that_are_singled_out_are_rules_of_algebra():
    assert {kinds.SPLIT, kinds.SWAP, *kinds.ON_BOTH_SIDES, *kinds.KEEPING, *kinds.NEGATING} <= REASONS.keys()


def test_a_quadratic_with_no_roots_is_pointed_to_its_coefficients():
    assert hint("x^2 + 2x + 5 = 0").message == "Look at the coefficients."

import pytest

from stepsolver.tutor import coaching


@pytest.fixture(scope="module")
def marked_once():
    """The three levels of a hint share one check, which is much of its cost."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(coaching, "check", _remembering_the_last(coaching.check))
        yield


def _remembering_the_last(function):
    last = {}

    def remembered(*arguments, **options):
        if last.get("call") != (arguments, options):
            last.update(result=function(*arguments, **options), call=(arguments, options))
        return last["result"]

    return remembered

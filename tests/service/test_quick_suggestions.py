"""Suggestions that are made without a thread, once all that they need is built."""

import gc
import weakref

import pytest

from app.services.advice.suggestions import suggest, suggest_at_once
from app.services.models.suggestions import SuggestRequest


@pytest.mark.parametrize("options", [{}, {"method": "maa", "country": ["BR"], "other_institutions": True}])
def test_they_begin_after_the_first_list_and_equal_it(demo, options):
    first, second = (SuggestRequest(author=author, **options) for author in ("r1", "r42"))
    with demo.workspace() as workspace:
        assert suggest_at_once(workspace, first) is None
        suggest(workspace, first)
        assert suggest_at_once(workspace, second) == suggest(workspace, second)
        assert suggest_at_once(workspace, second.model_copy(update={"top": 3})) is None


@pytest.mark.parametrize("options", [{"method": "aa_k"}, {"top": 1000}, {"worth_introducing": True}])
def test_lists_that_can_be_slow_never_hold_up_other_requests(demo, options):
    request = SuggestRequest(author="r42", **options)
    with demo.workspace() as workspace:
        suggest(workspace, request)
        assert suggest_at_once(workspace, request) is None


def test_an_old_version_leaves_memory_without_the_collector(demo):
    with demo.workspace() as workspace:
        suggest(workspace, SuggestRequest(author="r42"))
        old = weakref.ref(workspace.snapshot())
        gc.collect()
        workspace.switch_to(None)
        assert old() is None

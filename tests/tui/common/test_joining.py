"""Asking for a table's code."""

import pytest

from net.errors import Code, Refused
from tui.common.opening.joining import with_code


async def sit(code):
    if code != "123456":
        raise Refused(Code.CODE if code != "full" else Code.FULL, f"not {code}")
    return "seated"


def answering(*codes):
    async def ask(problem):
        problems.append(problem)
        return codes[len(problems) - 1]

    problems = []
    return ask, problems


async def test_it_is_asked_for_until_it_is_right_and_only_a_code_that_was_tried_is_blamed():
    ask, problems = answering("111111", "123456")
    assert await with_code(sit, ask) == "seated"
    assert problems == ["", "not 111111"]


async def test_giving_none_calls_it_off():
    assert await with_code(sit, answering(None)[0]) is None


async def test_another_refusal_is_not_a_question():
    with pytest.raises(Refused, match="not full"):
        await with_code(sit, answering()[0], "full")

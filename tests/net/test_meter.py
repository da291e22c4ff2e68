"""How far long loops have got."""

from net.meter import metered, reporting


def heard(work, delay=0, interval=0):
    lines = []
    with reporting(lambda text: lines.append(str(text)), delay, interval):
        work()
    return lines


def nested():
    for _ in metered("ab", 2, "Files"):
        list(metered("abcde", 5, "Entries"))
    list(metered("ab", 2, "Ratings"))


def test_a_loop_within_another_fills_in_its_item():
    files = [f"Files {share}%" for share in range(0, 100, 10)]
    assert list(dict.fromkeys(heard(nested))) == [*files, "Ratings 0%", "Ratings 50%"]


def test_quick_work_says_nothing_and_slow_work_is_not_chatty():
    assert heard(nested, delay=3600) == []
    assert heard(nested, interval=3600) == ["Files 0%"]


def test_nothing_is_reported_after_the_block():
    lines = heard(lambda: None)
    nested()
    assert lines == []

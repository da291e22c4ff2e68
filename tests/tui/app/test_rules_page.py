"""The rules, as the terminal shows them."""

from tui.app.help.markdown_page import _tables_as_lists
from tui.common.text.rulebook import rules_of


def test_a_table_becomes_a_list_without_its_heading_or_its_rule():
    page = _tables_as_lists(str(rules_of("ocho")))
    assert "- **Skip** (2 per colour)." in page
    assert "Copies" not in page and "---" not in page

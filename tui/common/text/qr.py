"""A link as a QR code made of text."""

from io import StringIO


def qr_lines(url: str) -> list[str]:
    """The code and its margin, two modules to a cell. Show it white on black in every theme."""
    import segno

    drawn = StringIO()
    segno.make_qr(url).terminal(drawn, compact=True)
    return drawn.getvalue().splitlines()

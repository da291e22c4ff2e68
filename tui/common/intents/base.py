"""What every intent is, and the one that any screen may send."""

from msgspec import Struct

from net.protocol import messages as m


class Intent(Struct, tag=True, tag_field="ask"):
    pass


class Request(Intent):
    """Passed on to the table, which knows who may ask for what."""

    request: m.Request

"""Tables: their logs and dealers, the wire, hosts and guests, discovery, and what is kept on disk.

Front ends import from this package itself, and `__init__.pyi` lists what they may take. They also
use four modules whole: `hosting`, `limits`, `lan.discovery` and `protocol.messages`. A name's
module is loaded only when the name is used, so `ocho --help` does not wait for the cryptography.

Nothing here knows which game it carries, and none of it is public: programs use `ocho join --json`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

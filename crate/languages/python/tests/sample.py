"""A shop."""

import os.path
from enum import Enum as Base

LIMIT = 3
low, (high, *rest) = first = range(3), range(3)
double = lambda x: x * 2
type Pair[T] = tuple[T, T]


class Size(enum.Enum):
    SMALL = 1


# A cart.
@dataclass(order=lambda: True)
class Cart(Base):
    items: list = []

    def __init__(self, owner, /, *args: int, limit=LIMIT, **options):
        self.owner = owner
        self.items = []
        self.owner = None

    @property
    def size(self) -> int:
        return len([item for item in self.items])

    @size.setter
    def size(self, size):
        size = 0
        # Nothing to keep.


@overload
def load(name: str) -> str: ...
async def load(name, *, strict=False):
    path = os.path.join(name, f"{name}")
    path = sorted(path, key=lambda part: part)
    try:
        while path:
            for part in path:
                print(part)
    except OSError as error:
        raise error

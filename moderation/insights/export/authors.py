"""Keeps authors out of an export that was not asked for them."""

import re
from functools import lru_cache
from typing import Any

# Files often name the author more than once, as in `user.name` beside `user.id`.
ABOUT_AUTHOR = re.compile(
    r"author(?!it)|autor|user|nutzer|verfasser|screen.?name|(display|full|first|last|nick).?name|^name$"
    r"|handle$|account|e.?mail|(^|[\W_])ip($|[\W_])",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def is_about_author(name: str) -> bool:
    return bool(ABOUT_AUTHOR.search(name))


def without_authors(fields: Any) -> Any:
    if isinstance(fields, dict):
        return {name: without_authors(value) for name, value in fields.items() if not is_about_author(name)}
    return [without_authors(item) for item in fields] if isinstance(fields, list) else fields

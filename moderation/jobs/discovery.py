from pathlib import Path

from django.conf import settings


def modules_named(name: str) -> list[str]:
    """Every module of this name in the site, so that a feature's folder can hold its own tasks and URLs."""
    package: Path = settings.PACKAGE
    paths = sorted(package.rglob(f"{name}.py"))
    return [".".join(path.relative_to(package.parent).with_suffix("").parts) for path in paths]

class Refusal(Exception):
    """An action was not carried out. The message tells the user why; pages, API and commands show it."""

    status = 400


class Forbidden(Refusal):
    status = 403


class Conflict(Refusal):
    """Someone or something else got there first."""

    status = 409

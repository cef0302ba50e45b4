"""The commands' exit statuses, and the exception that ends a command."""

DONE, FAILED, BAD_INPUT = 0, 1, 2


class CommandError(Exception):
    """Ends a command with one line on standard error and the given exit status."""

    def __init__(self, message: str, status: int = BAD_INPUT) -> None:
        super().__init__(message)
        self.status = status

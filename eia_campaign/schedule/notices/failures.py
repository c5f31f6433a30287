from datetime import timedelta


class Undelivered(Exception):
    """A notice did not arrive.

    The cause is shown to the channel's owner, so it holds no address and nothing that a webhook answered.
    """

    def __init__(self, cause: str, *, final: bool = False, wait: timedelta = timedelta()) -> None:
        super().__init__(cause)
        self.cause = cause
        self.final = final  # trying again would not help
        self.wait = wait  # what the receiver asked for

"""`touchmove reset-two-factor`."""

from argparse import Namespace

from config.commands import Problem
from config.commands.startup import explained_failures, start_django
from config.core.errors import Refused


def reset_two_factor(options: Namespace) -> int:
    start_django()
    from config.core.accounts import remove_second_factor

    with explained_failures():
        try:
            user = remove_second_factor(email=options.email)
        except Refused as refusal:
            raise Problem(refusal.args[0]) from None
    print(f"{user.name} now signs in with the password alone, and can set up a new device.")
    return 0

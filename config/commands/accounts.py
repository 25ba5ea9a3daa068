"""`touchmove reset-two-factor`."""

from argparse import Namespace

from config.commands.startup import explained_failures, start_django


def reset_two_factor(options: Namespace) -> int:
    start_django()
    from config.core.accounts import remove_second_factor

    with explained_failures():
        user = remove_second_factor(email=options.email)
    print(f"{user.name} now signs in with the password alone, and can set up a new device.")
    return 0

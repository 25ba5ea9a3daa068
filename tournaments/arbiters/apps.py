from django.apps import AppConfig


class ArbitersConfig(AppConfig):
    name = "tournaments.arbiters"

    def ready(self) -> None:
        # Both need the models, which are not loaded yet when this module is.
        from allauth.account.signals import user_logged_in, user_signed_up

        from tournaments.arbiters.invitees import keep_for_account

        user_signed_up.connect(keep_for_account)
        user_logged_in.connect(keep_for_account)

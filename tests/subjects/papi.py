"""Papi files, and the FFE's player base."""

ALLOWED = {"import_player_base": {"officer"}}
OTHER_WRITES = {"import_player_base": "Only the French federation has its form. See test_player_base.py."}
EXEMPT = {
    # Codes and numbers that are checked, and a club's name that only a Papi file gets.
    *("players.Entry.ffe_columns", "federations.NationalLicence.ffe_columns"),
    *("reports.PapiFile.homologation", "reports.PapiFile.stored_findings"),
}

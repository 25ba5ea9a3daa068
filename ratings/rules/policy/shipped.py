"""The policies that Touchmove ships. Each is unconfirmed until an officer of its federation saves it.

Their prose is stored in English, and is translated when it is shown, until an officer rewrites it.
"""

from collections.abc import Mapping
from datetime import date

from config.core.text import _

_FRANCE = {
    "source": _(
        "FFE: R01 and R03 of 2025-26, and the Livre de l'arbitre of October 2025, whose amounts "
        "are the tariff of 2022. The texts of 2026-27 were not seen."
    ).template,
    "remarks": _(
        "The application names a sponsoring club. Entry restrictions must appear in the event's name. "
        "The number of rounds may later go down, but not up. French newcomers get their FIDE ID "
        "through the FFE; foreigners must already have one."
    ).template,
    "notice_national": "10 days",
    "notice_fide": "15 days",
    "notice_strong": "1 month",
    "notice_norms": "40 days",
    "report_within": "7 days",
    "payment_within": "7 days",
    "upload_within": "0 days",
    "upload_step": _(
        "The FFE itself takes results only as a Papi file. Generate it with the report, or in the "
        "program that paired the event. Upload it at admin.echecs.asso.fr with the event's login, check the "
        "standings there, and mark the event finished."
    ).template,
    "fee_fide": "15",
    "fee_norms": "50",
    "fee_percent": "7",
    "free_titles": "GM, IM, WGM, WIM",
    "late_factor": "2",
    "free_classes": "championship, federal, school, youth-qualifier, partnership",
    "licences": "A, B",
    "slow_needs_full": "yes",
    "full_licence_classes": "championship, federal",
    "foreigners_exempt": "yes",
    "licence_mask": "LX9999",
    "licence_within": "7 days",
    "barred_codes": "RUS, BLR",
    "season_month": "9",
    "age_categories": "0: U8, 8: U10, 10: U12, 12: U14, 14: U16, 16: U18, 18: U20, 20: Senior, 50: S50, "
    "65: S65",
    "grades": "Trainee, AFJ, AFC, AFO1, AFO2, AFE1, AFE2",
    "grade_youth": "AFJ",
    "grade_closed": "AFC",
    "grade_open": "AFO1",
    "grade_norms": "AFE1",
    "grade_championship": "AFE2",
}
_GERMANY = {
    "source": _("schachbund.de/fide-turnierhinweise.html, with the figures of 2024.").template,
    "remarks": _("The 60 EUR for lateness is read as a fine for a late report.").template,
    "notice_fide": "6 weeks",
    "report_within": "7 days",
    "fee_per_player": "3",
    "round_robin_fees": "0: 3, 2230: 6, 2380: 12, 2600: 20, 2700: 30",
    "late_report_fine": "60",
    "tariff_by_last_day": "yes",
}
# For a source that names no date: the first day of the FIDE regulations that Touchmove knows.
_UNDATED = date(2024, 3, 1)

SHIPPED: Mapping[str, Mapping[date, Mapping[str, str]]] = {
    "FRA": {date(2025, 9, 1): _FRANCE},
    "GER": {
        _UNDATED: _GERMANY | {"free_lists": "rapid, blitz"},
        date(2027, 1, 1): _GERMANY
        | {
            "remarks": _(
                "The 60 EUR for lateness is read as a fine for a late report. Rapid and blitz were "
                "free until 2026; the same fees are assumed since."
            ).template
        },
    },
    "NED": {
        _UNDATED: {
            "source": _("KNSB: schaakbond.nl/rating/fide-rating-rapportage/, undated.").template,
            "remarks": _("FIDE's fine for a late report may be passed on.").template,
            "notice_fide": "4 weeks",
            "report_within": "2 weeks",
        }
    },
    "ENG": {
        _UNDATED: {
            "source": _(
                "englishchess.org.uk/changes-to-event-registration/, of 2018, built on FIDE's rule of then."
            ).template,
            "notice_fide": "7 days + 2 working days",
            "notice_norms": "30 days + 2 working days",
        }
    },
    "ITA": {
        _UNDATED: {
            "source": _(
                "Second-hand: arbitriscacchi.com, and I. Olivo, Guida all'omologazione dei tornei."
            ).template,
            "remarks": _(
                "Non-members can void the event's rating. A written certification is accepted meanwhile."
            ).template,
            "report_within": "8 days",
        }
    },
    "TUR": {
        _UNDATED: {
            "source": _(
                "adana.tsf.org.tr and tsf.org.tr, of 2019-20: the permit for private events."
            ).template,
            "remarks": _("A fee is paid before the event is announced; its amount was not found.").template,
            "notice_local": "1 month",
            "notice_countrywide": "3 months",
            "notice_international": "4 months",
        }
    },
    "BEL": {
        _UNDATED: {
            "source": _("frbe-kbsb.be/index.php/nl/fide-nl and blog.frbe-kbsb-ksb.be, undated.").template,
            "remarks": _("The fine is also charged for a faulty report.").template,
            "notice_fide": "20 days",
            "notice_norms": "45 days",
            "report_within": "7 days",
            "late_report_fine": "70",
        }
    },
    "NOR": {
        _UNDATED: {
            "source": _("sjakk.no: the guide to registering FIDE events, undated.").template,
            "notice_fide": "8 days",
            "notice_norms": "5 weeks",
        }
    },
    "SWE": {
        _UNDATED: {
            "source": _(
                "schack.se/tavlingar/regler-och-bestammelser/elorankade-tavlingar/, undated."
            ).template,
            "remarks": _("Swedish players must be members. The federation pays FIDE's fee.").template,
            "notice_fide": "10 days",
            "report_within": "1 week",
        }
    },
}

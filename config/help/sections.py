"""Which section of the guides explains which page."""

from django.http import HttpRequest
from django.urls import reverse

from config.help.guides import address

# A guide and a heading's anchor, then the names of the routes that it explains.
_ROUTES = {
    "player#find-an-event": "event",
    "player#find-your-board": "find_board event_hall player_card",
    "player#your-private-page": "own_entry own_news held_entry",
    "player#your-record": "people_search person_record rating_lists rating_list rated_player booklet",
    "player#claim-your-record": "claim_person my_players",
    "player#enter-an-event": "enter enter_held",
    "player#report-a-wrong-game": "report_game report_rated_game",
    "organiser#quick-start": "quick_start",
    "organiser#plan": "planner",
    "organiser#create-an-event": "register_event edit_event copy_event repeat_event",
    "organiser#apply": "approvals apply tournament registered_elsewhere cancel_section",
    "organiser#the-public-page": "edit_page sponsors edit_sponsor",
    "organiser#announcements-and-mail": "announcements edit_announcement mail_entrants",
    "organiser#entries": "entries entry_terms import_entries private_link",
    "organiser#the-entry-form": "entry_questions add_question edit_question entry_answers",
    "organiser#payments": "payments payment_details player_payments former_payments",
    "organiser#who-is-this-player": "entry_matches suggested_matches",
    "organiser#players": "refresh_ratings",
    "organiser#prizes": "prizes edit_prizes",
    "organiser#staff": "people",
    "organiser#publishing-and-deleting": "delete_event",
    "arbiter#the-control-page": "event_control",
    "arbiter#players": "players player check_in_list start_numbers barred_pairs",
    "arbiter#pair-a-round": "rounds round by_hand why_paired",
    "arbiter#results": "game assistants postpone event_results",
    "arbiter#the-log-and-undo": "change_log undo_change",
    "arbiter#a-player-says-that-a-game-is-wrong": "disputes complaints complaint",
    "arbiter#the-hall": "hall printout slips poster event_poster embed print_round event_print_round "
    "badges event_badges table_cards event_table_cards name_cards event_name_cards diplomas event_diplomas",
    "arbiter#table-numbers": "table_numbers",
    "arbiter#games": "games upload_games preview_games",
    "arbiter#ratings-and-norms": "ratings rating_card norms certificate summary",
    "arbiter#the-report": "reports report compare_reports",
    "arbiter#carry-on-another-programs-tournament": "import complete_import",
    "teams#set-up-a-team-event": "team_settings",
    "teams#teams-and-squads": "teams edit_team edit_place enter_team",
    "teams#numbers-byes-and-withdrawals": "team_numbers",
    "teams#one-match": "edit_match adjustments",
    "teams#public-pages-and-prizes": "team match",
    "teams#a-league": "league",
    "teams#fixtures-and-dates": "league_fixtures division_fixtures division_dates",
    "teams#captains": "team_captains",
    "teams#if-you-are-a-captain": "captain captain_match own_match",
    "teams#cards": "league_match league_card",
    "teams#unknown-players-and-warnings": "unknown_player",
    "teams#next-season": "next_season",
    "clubs#a-club-and-its-members": "clubs new_club club club_settings club_log share_club",
    "clubs#members": "club_members club_member import_club_members",
    "clubs#managers": "club_managers",
    "clubs#competitions": "club_competitions new_club_competition delete_club",
    "clubs#club-night": "club_night",
    "clubs#checking-in": "club_check_in club_poster",
    "clubs#a-members-private-link": "member_page club_member_links",
    "clubs#keizer": "keizer_season keizer_settings keizer_start_list attendance "
    "add_round round_day latecomers",
    "clubs#the-club-rating": "club_rating club_rating_terms club_rated_player",
    "clubs#groups-by-rating": "rating_groups",
    "clubs#a-series": "own_series create_series series edit_series series_events print_series",
    "clubs#who-is-who": "series_matches",
    "clubs#club-and-school-rankings": "club_ranking add_club_ranking edit_club_ranking",
    "officer#the-board": "desk federation_log",
    "officer#applications": "application event_codes",
    "officer#reports": "month_of_reports decide_report return_report",
    "officer#files-that-come-by-mail": "report_imports report_import imported_file",
    "officer#who-played": "report_players",
    "officer#new-ids": "id_desk",
    "officer#policy": "policy",
    "officer#registers": "arbiter_register registered_arbiter licences import_licences",
    "officer#fees": "fees",
    "officer#your-own-rating-lists": "own_lists keep_list list_terms load_ratings past_lists",
    "officer#people": "rated_people rated_person",
    "officer#merging-two-records": "merge_people",
    "officer#correcting-one-game": "correct_game add_game undo_correction",
    "officer#statistics": "statistics",
    "officer#privacy-requests": "privacy_search privacy_request",
    "officer#fides-player-list": "lists",
    "administrator#status": "manage",
    "administrator#settings": "manage_settings",
    "administrator#invitations": "manage_invitations",
    "administrator#accounts-and-events": "manage_accounts manage_account manage_events manage_clubs",
    "administrator#privacy-requests": "manage_privacy",
    "administrator#the-log": "manage_log",
    "roles#roles": "officers",
    "roles#acting-for-a-player": "claims",
    "roles#accounts": "profile notices account_email account_change_password mfa_index mfa_activate_totp",
    "roles#deleting-your-account": "delete_account",
    "tiebreaks#standings-and-tie-breaks": "standings crosstable",
    "tiebreaks#an-order-set-by-hand": "tie_order break_ties",
    "languages#which-language-you-see": "language",
    "rules#can-it-be-rated": "calculate_control",
    "papi#the-ffes-player-base": "import_player_base",
    "rules#rating-change": "calculate_change calculate_first",
    "trf#findings": "checker",
    "backups#one-event": "import_event",
    "api#api": "api:docs",
    "api#tokens": "api_tokens",
}
SECTIONS = {route: section for section, routes in _ROUTES.items() for route in routes.split()}


def help_address(route: str) -> str:
    """It reads no guide. A page that has no section leads to the contents."""
    return address(*SECTIONS[route].split("#")) if route in SECTIONS else reverse("help")


def help_context(request: HttpRequest) -> dict[str, object]:
    route = request.resolver_match.view_name if request.resolver_match else ""
    return {"page_help": lambda: help_address(route)}  # Only whole pages ask.

"""The text columns that hostile text does not reach, by the reason. Those with choices need not be named."""

from tests.subjects import all_of

_COLUMNS = {
    "Keys, digests and secrets that the program makes": """
        account.EmailConfirmation.key api.Token.sha256 arbiters.AssistantLink.token arbiters.Invitation.token
        core.LogEntry.part core.LogEntry.scope
        core.Notice.key core.Notice.url core.User.calendar_token
        core.User.password entries.Signup.token ledger.Edition.digest mfa.Authenticator.data
        reports.Report.digest reports.Report.sha256 reports.Submission.passed_digest rounds.Game.receipts
        rounds.Round.basis sessions.Session.session_data sessions.Session.session_key
        tournaments.Tournament.lots core.Site.logo_digest core.SiteInvitation.token
        core.InvitedSignUp.token_digest federations.OfficerInvitation.token core.KeptSheet.path
        news.MailedPairings.digests
    """,
    "Reduced to letters and digits": """
        desk.Docket.search_key federations.NationalLicence.name_key ledger.Person.name_key
        ledger.RatingList.code ledger.Row.name_key lists.SearchKey.key tournaments.Event.search_key
    """,
    "Chosen from a list, or read as figures": """
        arbiters.Invitation.role arbiters.Official.licence arbiters.Official.title entries.EntryTerms.age
        entries.EntryTerms.sex entries.Signup.byes federations.RegisteredArbiter.title
        ledger.Batch.event_class ledger.Batch.list_code ledger.Edition.texts ledger.Person.sex
        ledger.RatingList.method_code ledger.RatingList.texts ledger.Row.letter ledger.StartingRating.state
        lists.ListImport.single_list lists.ListedPlayer.sex lists.ListedPlayer.title players.Entry.letter
        players.Entry.sex players.Entry.title players.Entry.virtual_points players.EntryRating.rating_list
        prizes.PrizeGroup.age prizes.PrizeGroup.cents prizes.PrizeGroup.sex reports.Report.format
        rounds.Bye.kind rounds.Game.disputed_result rounds.Game.rating_result rounds.Game.result
        tournaments.Event.time_zone tournaments.Membership.role tournaments.ReportingPeriod.fide_event_code
        tournaments.Tournament.approvals tournaments.Tournament.event_class
        tournaments.Tournament.initial_colour tournaments.Tournament.mode tournaments.Tournament.norm_kind
        tournaments.Tournament.prize_sharing tournaments.Tournament.rating_lists
        tournaments.Tournament.returned_fields tournaments.Tournament.seeding_list
        tournaments.Tournament.system tournaments.Tournament.tiebreaks tournaments.Tournament.time_periods
        tournaments.Tournament.amended_from tournaments.Tournament.proposal desk.Dossier.charged_for
        desk.Dossier.before_change reports.Report.encoding lists.ListedPlayer.women_title
        players.Entry.women_title
    """,
    "Worked out or shipped by the program": """
        auth.Group.name auth.Permission.codename auth.Permission.name contenttypes.ContentType.app_label
        contenttypes.ContentType.model core.Job.kind core.Job.message core.Job.result core.Job.subject
        desk.Docket.duty_code desk.Docket.open_deadlines desk.Docket.role desk.Docket.url
        desk.Dossier.fee_lines federations.Federation.code federations.Federation.name ledger.Batch.moves
        ledger.Batch.source ledger.Batch.url ledger.Edition.events ledger.Row.facts ledger.Row.lines
        ledger.Row.state ledger.Row.working lists.ListImport.skipped players.EntryRating.source
        rounds.Round.engine_pairs tournaments.Tournament.before_decision desk.Docket.stored_turns
    """,
}
EXEMPT = {name for names in _COLUMNS.values() for name in names.split()} | all_of("EXEMPT")

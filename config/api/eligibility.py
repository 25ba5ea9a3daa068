"""The planner."""

from datetime import date
from decimal import Decimal

from django.http import HttpRequest
from django.utils import timezone
from ninja import Field, Query, Router, Schema

from config.api.common import FindingOut, finding_out, problems
from config.core.errors import Refused
from config.core.text import Text
from ratings.federations.planner import outlook_for
from ratings.rules.policy.terms import EventClass
from tournaments.events.planner import IdeaForm

router = Router(tags=["Planner"])


class IdeaIn(Schema):
    federation: str = Field(description="FIDE's three-letter code", examples=["FRA"])
    start: date = Field(examples=["2027-03-13"])
    end: date = Field(examples=["2027-03-14"])
    time_control: str = Field(
        description="Minutes + seconds a move. Write the plus as %2B", examples=["90+30"]
    )
    norms: bool = False
    strong_field: bool = Field(False, description="A player over 2700, or a woman over 2500")
    national_only: bool = False
    event_class: EventClass = EventClass.NATIONAL
    players: int = Field(0, description="How many are expected, for the fee")
    entry_fee: str = "0"


class FeeLine(Schema):
    what: str
    amount: Decimal


class FeeOut(Schema):
    currency: str
    total: Decimal
    lines: list[FeeLine]


class OutlookOut(Schema):
    fide_list: str | None = Field(serialization_alias="list")
    minutes: int | Decimal = Field(description="One player's time for 60 moves. A string unless it is whole")
    apply_by: date | None
    register_by: date | None = Field(description="The federation's last day to register with FIDE")
    report_by: date | None
    target_list: date | None
    last_list: date | None
    arbiter: str | None
    licences: list[str]
    fee: FeeOut | None
    policy: str
    policy_confirmed: bool
    findings: list[FindingOut]


@router.get("/eligibility", response={200: OutlookOut, **problems()}, by_alias=True, url_name="eligibility")
def eligibility(request: HttpRequest, idea: Query[IdeaIn]) -> OutlookOut:
    """Can an event be rated, by when must it apply and report, and what does it cost?"""
    # A plus that was not escaped arrives as a blank.
    typed = (
        idea.time_control.replace(" ", "+")
        if idea.time_control.replace(" ", "").isdecimal()
        else idea.time_control
    )
    form = IdeaForm(idea.dict() | {"federation": idea.federation.upper(), "time_control": typed})
    if not form.is_valid():
        raise Refused(Text(" ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items())))
    outlook, minutes = outlook_for(form.idea(), timezone.localdate()), form.idea().time_control.minutes
    reporting, fee = outlook.reporting, outlook.fee
    lines = [FeeLine(what=str(what), amount=amount) for what, amount in fee.lines] if fee else []
    return OutlookOut(
        fide_list=outlook.fide_list,
        minutes=int(minutes) if minutes == int(minutes) else minutes,
        apply_by=outlook.notice.apply_by,
        register_by=outlook.notice.fide,
        report_by=reporting.report_by if reporting else None,
        target_list=reporting.target_list if reporting else None,
        last_list=reporting.last_list if reporting else None,
        arbiter=str(outlook.arbiter) if outlook.arbiter else None,
        licences=list(outlook.licences),
        fee=FeeOut(currency=fee.currency, total=fee.total, lines=lines) if fee else None,
        policy=str(outlook.policy.cited),
        policy_confirmed=outlook.policy.is_confirmed,
        findings=list(map(finding_out, outlook.findings)),
    )

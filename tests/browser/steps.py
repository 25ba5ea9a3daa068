"""Steps that several browser tests take."""

from urllib.parse import urljoin

from tests.servers import PASSWORD


def fill_in(person, values, within=None):
    for label, value in values.items():
        person.fill(label, value, within)


def choose_kind(organiser, kind="FIDE-rated"):
    """The first question of the form for a new event."""
    organiser.page.get_by_role("radio", name=kind).check()


def appoint_an_officer(server, arrive, *federations):
    officer = arrive("/accounts/signup/")
    officer.sign_up("Otto")
    officer.sees("You have no tournaments yet")
    administrator = arrive(server.setup_link)
    fill_in(administrator, {"Your name": "Ada", "E-mail address": "ada@example.org", "Password": PASSWORD})
    administrator.click("Create the account")
    administrator.follow("Officers")
    for federation in federations:
        fill_in(administrator, {"Federation": federation, "E-mail address": "otto@example.org"})
        administrator.click("Make the invitation")
        administrator.sees("Copy the link below")
        officer.page.goto(administrator.page.get_by_label("Invitation link").first.input_value())
        officer.click("Accept the invitation")
        officer.sees(f"You are an officer of {federation}")
    officer.page.goto(urljoin(officer.page.url, "/"))
    return officer


def add_players(organiser, *players):
    organiser.follow("Players")
    for particulars in players:
        fill_in(organiser, particulars)
        organiser.click("Add the player")
        organiser.sees(f"{particulars['Surname']}, {particulars['Given name']} is entered")

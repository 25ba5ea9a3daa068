"""A Dutch organiser, a French officer, a Turkish arbiter and a Danish player share one tournament."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.readers import Reader, foreign_in, translated
from tests.browser.steps import fill_in
from tests.languages import CODES
from tests.servers import PASSWORD, running, wait_for
from tests.smtp import post_office
from trf.format.validator import validate

pytestmark = [pytest.mark.browser, pytest.mark.long]

EVENT = "Lanterna Gandensis"
ADDRESSES = {
    "nl": "noortje@example.org",
    "fr": "fanchon@example.org",
    "tr": "tuncay@example.org",
    "da": "dagny@example.org",
}


@pytest.fixture(scope="module")
def office():
    with post_office() as opened:
        yield opened


@pytest.fixture(scope="module")
def server(office, browser, tmp_path_factory):
    """The post office opens first: its event loop cannot start beside Playwright's."""
    mail = {"EMAIL_URL": f"smtp://127.0.0.1:{office.port}", "SITE_URL": ""}
    with running(tmp_path_factory.mktemp("server"), "serve", "--port", "0", **mail) as started:
        yield started


@pytest.fixture
def faults():
    """Foreign text, with where it was first seen. It is gathered, so that one run shows all of it."""
    return {}


@pytest.fixture
def reader(arrive, faults):
    def open_browser(locale, width=1280):
        return arrive(width=width, kind=Reader, locale=locale).reads(locale[:2], faults)

    return open_browser


@pytest.mark.parametrize("language", CODES)
def test_the_check_finds_each_other_language(language):
    for message in ("Standings", "We have your entry. The organiser still has to confirm it."):
        others = {message, *(translated(each, message) for each in CODES if each != language)}
        found = foreign_in(language, [translated(language, message), *others])
        assert found == {" ".join(each.split()) for each in others}


def test_each_sees_only_their_own_language(server, office, arrive, reader, faults):
    organiser = dutch_by_her_account(reader, office)
    officer = french_by_the_switcher(reader, office)
    arbiter, player = reader("tr-TR"), reader("da-DK", width=390)
    sign_up(arbiter, office)
    appoint(officer, arrive(server.setup_link))

    event = register(organiser)
    open_the_desk(officer)
    officer.click("Approve")
    take_entries(organiser, player, event)
    invite(organiser, arbiter)
    play(arbiter, player, office)
    look_at_the_wall(arbiter, player, event)
    report(arbiter, officer)
    read_the_mail(office, faults)
    for each in (organiser, officer, arbiter):
        each.open("/")
        each.from_menu(re.compile(re.escape(each.say("Notices"))))
        each.sees_words(EVENT)
    organiser.page.locator("header details.account summary").click()
    organiser.click("Sign out")
    organiser.check("tr")  # The laptop's switcher counts again.
    assert faults == {}

    # The check can fail on a real page: to a Dane, the officer's is full of foreign text.
    officer.page.evaluate("document.documentElement.lang = 'da'")
    officer.check("da")
    assert ("da", officer.say("Notices")) in faults


def mail_to(office, language):
    return [each for each in office.received if each["To"] == ADDRESSES[language]]


def switch(person, language, name):
    person.page.locator("footer a[href='/language/']").click()
    person.page.get_by_label(name).check()
    person.click("Save the language")
    person.language = language
    person.sees("Language: %(current_language)s", current_language=name)


def send_credentials(person, address):
    person.page.locator("main [type=email]").fill(address)
    person.page.locator("main [type=password]").fill(PASSWORD)
    person.check()
    person.page.locator("main form").get_by_role("button").first.click()
    person.wait_for_scripts()


def sign_up(person, office):
    address = ADDRESSES[person.language]
    person.follow("Sign up")
    person.fill("Your name", address.partition("@")[0].title())
    send_credentials(person, address)
    wait_for(lambda: mail_to(office, person.language), "the mail that confirms the address")
    person.check()
    person.open(re.search(r"http\S+/confirm-email/\S+", mail_to(office, person.language)[0].get_content())[0])
    person.click("Confirm")
    sign_in(person, person.language)


def sign_in(person, language):
    send_credentials(person, ADDRESSES[language])
    person.language = language
    person.sees("Your account")


def dutch_by_her_account(reader, office):
    """She chooses at home. That beats both the switcher and the browser of a borrowed laptop."""
    at_home, borrowed = reader("nl-BE"), reader("fr-FR")
    sign_up(at_home, office)
    switch(at_home, "nl", "Nederlands")
    at_home.page.close()
    switch(borrowed, "tr", "Türkçe")
    borrowed.follow("Sign in")
    sign_in(borrowed, "nl")
    return borrowed


def french_by_the_switcher(reader, office):
    officer = reader("da-DK")
    switch(officer, "fr", "Français")
    sign_up(officer, office)
    return officer


def appoint(officer, administrator):
    fill_in(administrator, {"Your name": "Ada", "E-mail address": "ada@example.org", "Password": PASSWORD})
    administrator.click("Create the account")
    administrator.follow("Officers")
    fill_in(administrator, {"Federation": "Belgium (BEL)", "E-mail address": ADDRESSES["fr"]})
    administrator.click("Make the invitation")
    officer.open(administrator.page.get_by_label("Invitation link").first.input_value())
    officer.click("Accept the invitation")
    officer.sees("Desk")
    administrator.page.close()


def open_the_desk(officer):
    officer.open("/desk/")
    officer.follow_name(EVENT)


def register(organiser):
    """Gives the event's address."""
    day = str(timezone.localdate() + timedelta(days=40))
    organiser.from_menu(organiser.say("Create an event"))
    organiser.page.get_by_role("radio", name=organiser.say("FIDE-rated")).first.check()
    fill_in(organiser, {"Event name": EVENT, "City": "Gent", "Host federation": "België (BEL)"})
    fill_in(organiser, {"Time control": "90+30", "First day": day, "Last day": day, "Rounds": "2"})
    chief = {"Name": "Tartan, Tuncay", "Title": "IA", "FIDE ID": "90000900"}
    chief["FIDE licence"] = organiser.say("Licensed, active")
    fill_in(organiser, chief, organiser.page.locator("#officials > fieldset").first)
    organiser.click("Save as draft")
    organiser.click("Apply to %(code)s", code="BEL")
    organiser.sees("You have applied. The federation's decision will appear here.")
    organiser.follow_name(EVENT)
    event = organiser.page.url
    organiser.open(f"{event}page/")
    organiser.fill("Language of the projector and printouts", "Nederlands")
    organiser.click("Save the page")
    organiser.sees("The page is saved.")
    return event


def take_entries(organiser, player, event):
    organiser.open(event)
    organiser.follow("Players")
    organiser.follow("Terms of entry")
    organiser.tick("Players can enter themselves")
    players = organiser.page.url.replace("entry-terms", "players")
    organiser.click("Save the terms")
    organiser.open(players)
    for number, name in enumerate(("Åberg", "Çelik", "Dubois"), 1):
        fill_in(organiser, {"Surname": name, "Given name": "Kim", "Rating": str(2200 - 50 * number)})
        fill_in(organiser, {"Sex": organiser.say("Female"), "FIDE ID": f"9000000{number}", "Born": "1990"})
        organiser.click("Add the player")
        expect(organiser.page.locator("tbody tr")).to_have_count(number)

    player.open("/")
    player.follow_name(EVENT)
    player.follow("Enter this event")
    typed = {"given_name": "Dagny", "family_name": "Østergaard", "birth": "1990-04-23"}
    for name, value in (typed | {"fide_id": "90000004", "email": ADDRESSES["da"]}).items():
        player.page.locator(f"[name={name}]").fill(value)
    player.fill("Sex", player.say("Female"))
    player.page.locator("[name=wants_pairings]").check()
    player.click("Enter")
    player.sees("We have your entry. The organiser still has to confirm it.")

    organiser.open(f"{event}entries/")
    organiser.page.get_by_label("Østergaard, Dagny").first.check()
    organiser.page.locator("#selected").get_by_role(
        "button", name=organiser.say("Confirm"), exact=True
    ).click()
    expect(organiser.page.get_by_role("link", name="Østergaard, Dagny").first).to_be_visible()
    organiser.check()
    organiser.open(players)
    expect(organiser.page.locator("tbody tr")).to_have_count(4)


def invite(organiser, arbiter):
    organiser.follow("Staff")
    organiser.click("Make the invitation")
    organiser.sees("Copy the link below, and send it as you like.")
    arbiter.open(organiser.page.locator("input[readonly]").first.input_value())
    arbiter.click("Accept the invitation")
    arbiter.follow("Pair round %(round)s", round=1)


def play(arbiter, player, office):
    own_page = player.page.url
    for number in (1, 2):
        arbiter.click("Pair round %(number)s", number=number)
        arbiter.sees("Draft: only arbiters see it")
        arbiter.click("Publish round %(number)s", number=number)
        arbiter.sees("Round %(round)s is published.", round=number)
        if number == 1:
            # The lowest of four meets the second, on the second board.
            player.open(own_page)
            expect(player.page.locator(".table-number")).to_have_text("Bræt 2")
            player.follow("Pairings")
            player.sees_words("Rundelægning")
            player.follow("Find my board")
            player.sees("against %(name)s", name="Çelik, Kim")
            wait_for(lambda: "Çelik" in mail_to(office, "da")[-1].get_content(), "the pairing's mail")
        for board in (0, 1):
            key = arbiter.page.locator("li .keys").nth(board).get_by_role("button").first
            key.click()
            expect(key).to_have_attribute("aria-pressed", "true")
            expect(arbiter.page.locator("li.unsent")).to_have_count(0)
    arbiter.sees_words("Eşlendirme")
    player.follow("Standings")
    player.sees_words("Slutstilling")


def look_at_the_wall(arbiter, player, event):
    """Whoever opens them, the projector and the printouts are in the event's language."""
    desk, section = arbiter.page.url, player.page.url.removesuffix("standings/")
    for person in (arbiter, player):
        person.page.goto(f"{event}hall/projector/")
        expect(person.page.locator(".slides")).to_contain_text(re.compile(r"Stand\b|Eindstand"))
        person.check("nl")
        person.open(f"{section}hall/print/boards/")  # Its buttons are the reader's.
        expect(person.page.locator(".printout")).to_contain_text("Ronde 2")
        person.check("nl", ".printout")
    player.open(f"{section}crosstable/")
    arbiter.open(desk)


def submit(arbiter):
    arbiter.click("Generate the report")
    arbiter.tick("The signed scoresheets are kept")
    arbiter.sees("Fit for rating")
    arbiter.click("Submit to %(code)s", code="BEL")
    arbiter.sees("The signed scoresheets are kept.")


def report(arbiter, officer):
    arbiter.follow("Go to the report")
    submit(arbiter)
    open_the_desk(officer)
    officer.sees_words("Åberg, Kim")  # In a finding that was made for the Turkish arbiter.
    officer.follow("Return the report…")
    fill_in(officer, {"Player": "1. Aberg, Kim", "Round": "2", "What is wrong": "1-0 / 0-1 ?"})
    officer.click("Return the report")

    arbiter.page.reload()
    arbiter.sees_words("1-0 / 0-1 ?")  # In a finding that was made for the French officer.
    arbiter.follow("Make a new version")
    submit(arbiter)
    open_the_desk(officer)
    officer.click("Accept the report")
    officer.sees("The report is accepted.")
    arbiter.page.reload()

    files = [each.download("Download the report")[1] for each in (officer, arbiter)]
    assert files[0] == files[1]
    text = files[0].decode("ascii")
    assert (validate(files[0]).fit_for_rating, validate(files[0]).played_games) == (True, 4)
    assert {f"012 {EVENT}", "102 IA Tartan, Tuncay (90000900)"} <= set(text.splitlines())
    assert re.search(r"^001 +1 w +Aberg, Kim +2150 BEL +90000001 1990\S* +[012]\.0 ", text, re.MULTILINE)
    assert not [each for each in text.splitlines() if foreign_in("en", [each])]


def read_the_mail(office, faults):
    """Each has had mail that was caused by someone with another language."""
    wait_for(lambda: sum(EVENT in each["Subject"] for each in mail_to(office, "tr")) >= 2, "the last mail")
    for language in CODES:
        mails = mail_to(office, language)
        assert any(EVENT in each["Subject"] for each in mails), language
        for mail in mails:
            for text in foreign_in(language, [mail["Subject"], *mail.get_content().splitlines()]):
                faults[language, text] = "mail"

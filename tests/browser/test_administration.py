"""An administrator sets up a public site, and deals with its first newcomer."""

import pytest
from PIL import Image

from tests.browser.accessibility import findings_on
from tests.browser.steps import fill_in
from tests.servers import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.long]


def checks(person, text):
    for width in (390, 1280):
        person.page.set_viewport_size({"width": width, "height": 850})
        person.sees(text)
    assert findings_on(person.page) == []


def test_a_site_by_invitation(server, arrive, tmp_path):
    ada = arrive(server.setup_link)
    fill_in(ada, {"Your name": "Ada", "E-mail address": "ada@example.org", "Password": PASSWORD})
    ada.click("Create the account")
    ada.follow("Manage")
    checks(ada, "EMAIL_URL is not set")

    ada.follow("Settings")
    Image.linear_gradient("L").resize((600, 200)).save(tmp_path / "logo.jpg")
    ada.page.get_by_label("Logo").set_input_files(tmp_path / "logo.jpg")
    fill_in(ada, {"Name of the site": "Lantern Chess", "Privacy notice": "We keep entries for two years."})
    ada.page.get_by_label("By invitation").check()
    ada.page.get_by_label("needs approval").check()
    ada.click("Save the settings")
    checks(ada, "The settings are saved")
    ada.follow("Invitations")
    ada.click("Make the invitation")
    checks(ada, "Copy the link below")

    nils = arrive("/accounts/signup/")
    checks(nils, "Sign-up is by invitation")
    nils.page.goto(ada.page.get_by_label("Invitation link").input_value())
    nils.follow("Create an account")
    nils.sees("Read how this site uses your details")
    nils.sign_up("Nils")
    checks(nils, "Ada invites you to use Lantern Chess")
    nils.click("Accept the invitation")
    nils.from_menu("Your account")
    checks(nils, "Your files take")

    ada.follow("Accounts")
    checks(ada, "nils@example.org")
    ada.follow("Nils")
    checks(ada, "This account is approved")
    ada.click("Suspend the account")
    ada.sees("The account is suspended")
    nils.follow("Delete your account")
    fill_in(nils, {"Email": "nils@example.org", "Password": PASSWORD})
    nils.click("Sign In")
    nils.sees("This account is suspended")
    ada.click("Lift the suspension")
    ada.sees("The suspension is lifted")

    nils.page.goto("/accounts/delete/")
    fill_in(nils, {"Email": "nils@example.org", "Password": PASSWORD})
    nils.click("Sign In")
    checks(nils, "What is deleted permanently")
    fill_in(nils, {"To confirm, type your e-mail address": "nils@example.org", "Password": PASSWORD})
    nils.click("Delete my account")
    nils.sees("Your account is deleted")
    ada.follow("Log")
    checks(ada, "Deleted their account")

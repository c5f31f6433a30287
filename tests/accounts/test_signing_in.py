import re

import pytest
from axes.models import AccessAttempt

from eia_campaign.accounts.models import ApiToken, User
from tests.driver import account, browser
from tests.web.forms import Form

pytestmark = pytest.mark.django_db

RIGHT = "a long password"


def sign_in(name, password, address="127.0.0.1"):
    return browser().post("/accounts/login/", {"username": name, "password": password}, REMOTE_ADDR=address).status_code


def test_a_name_matches_in_any_case():
    account("ann")

    assert sign_in("Ann", RIGHT) == 302


def test_five_failures_lock_that_name_at_that_address_only():
    account("ann"), account("bob")
    failures = [sign_in(name, "wrong") for name in ("ann", "Ann", "ANN", "aNn", "anN")]

    assert failures == [200, 200, 200, 200, 429]
    assert sign_in("ann", RIGHT) == 429
    assert sign_in("bob", RIGHT) == 302
    assert sign_in("ann", RIGHT, address="127.0.0.2") == 302


def test_the_host_issues_a_reset_link_that_works_once_and_lifts_a_lock():
    User.objects.filter(pk=account("host").pk).update(is_superuser=True)
    page = browser("host").post(f"/host/accounts/{account('ann').pk}/reset-link/").text
    link = re.search(r'value="http://testserver([^"]+)"', page)[1]
    for _ in range(5):
        sign_in("ann", "wrong")

    Form(browser().get(link, follow=True)).send(new_password1="another long one", new_password2="another long one")
    assert sign_in("ann", "another long one") == 302
    assert "has been used" in browser().get(link, follow=True).text


def test_a_token_is_shown_once_stored_as_a_digest_and_revoked_only_by_its_owner():
    ann = browser("ann")
    token = re.search(r"<code>([0-9a-f]{48})</code>", ann.post("/accounts/").text)[1]
    stored = ApiToken.objects.get()

    def works():
        return browser().get("/api/v1/campaigns/", headers={"Authorization": f"Token {token}"}).status_code == 200

    assert token not in ann.get("/accounts/").text + str(vars(stored))
    browser("bob").post(f"/accounts/tokens/{stored.pk}/revoke/")
    assert works()
    ann.post(f"/accounts/tokens/{stored.pk}/revoke/")
    assert not works()


def test_a_form_that_is_sent_after_a_sign_out_is_carried_through_the_sign_in(game):
    client, text = browser("gm"), 'The "Army of Italy" <marches>\r\non Lodi'
    form = Form(client.get(f"{game.url}do/note/"))
    client.logout()

    asked = form.send("quick", text=text)
    assert (asked.status_code, "nothing has been saved" in asked.text, game.seq) == (403, True, 1)
    mistyped = Form(asked).send(username="gm", password="wrong")
    Form(Form(mistyped).send(password=RIGHT)).send()

    assert 'The "Army of Italy" <marches>' in " ".join(game.lines())


def test_a_carried_form_goes_to_no_other_site_and_no_password_is_carried():
    account("ann")
    sent = {"username": "ann", "password": RIGHT, "next": "https://elsewhere.example/", "carried-text": "Secret"}

    assert browser().post("/accounts/login/", sent).url == "/"
    assert browser().post("/accounts/password/", {"old_password": RIGHT}).status_code == 302


def test_a_failed_sign_in_keeps_nothing_of_the_form_that_it_carried(db):
    form = {"username": "nobody", "password": "wrong", "carried-on": "turkey"}
    browser().post("/accounts/login/?next=/secret/", form)

    assert list(AccessAttempt.objects.values_list("get_data", "post_data")) == [("", "")]

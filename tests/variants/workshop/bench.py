"""Works on a draft through the API, in few words."""

from eia_campaign.ledger.founding import NewCampaign
from tests.driver import Api, Game, account, browser
from tests.web.forms import Form
from variants.compiling.compiler import compile_rulebook, layers_for
from variants.models import Layer


def done(response):
    assert response.status_code < 300, response.text
    return response.json() if response.content else None


class Draft:
    def __init__(self, by="gm", id=None, **request):
        self.api = Api(by)
        self.by = by
        self.id = id or done(self.api.send("workshop/", request))["id"]
        self.path = f"workshop/{self.id}/"
        self.url = f"/workshop/{self.id}/"

    @classmethod
    def empty(cls, *powers):
        return cls(name="Kings", start="Jan 1789", end="Dec 1791", powers=list(powers or ("France", "Russia")))

    @property
    def layer(self):
        return Layer.objects.get(pk=self.id)

    def book(self, **options):
        return compile_rulebook(layers_for(self.layer), options)

    def row(self, table, title):
        rows = []
        page = {"next": f"/api/v1/{self.path}rows/{table}/"}
        while page["next"]:
            page = done(self.api.get(page["next"]))
            rows += page["results"]
        return next(row for row in rows if row["title"] == title)

    def add(self, table, **values):
        return self.api.send(f"{self.path}rows/{table}/", {"values": values})

    def change(self, table, title, **values):
        return self.api.send(f"{self.path}rows/{table}/{self.row(table, title)['id']}/", {"values": values}, "patch")

    def remove(self, table, title):
        return self.api.send(f"{self.path}rows/{table}/{self.row(table, title)['id']}/", None, "delete")

    def restore(self, table, title):
        return self.api.send(f"{self.path}rows/{table}/{self.row(table, title)['id']}/restore/", None)

    def rule(self, rule, **change):
        return self.api.send(f"{self.path}rules/{rule}/", change, "patch")

    def form(self, path):
        return Form(browser(self.by).get(self.url + path))

    def publish(self):
        return self.api.send(f"{self.path}publish/", None)

    def revise(self):
        return Draft(self.by, done(self.api.send(f"{self.path}revise/", None))["id"])

    def play(self):
        slug = done(self.publish())["slug"]
        return Game(NewCampaign(name="Ours", variant=slug).found(account(self.by)).pk)

from django.urls import path

from eia_campaign.web.turn import keeping, page

urlpatterns = [
    path("do/orders.send/", page.turn, name="turn"),
    path("turn-draft/", keeping.autosave, name="turn_draft"),
    path("turn-draft/mark/", keeping.draft_now, name="turn_draft_mark"),
]

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from variants.models import Layer


def draft(request: HttpRequest, layer_id: int, table: str = "") -> HttpResponse:
    layer = get_object_or_404(Layer.objects.visible_to(request.user), pk=layer_id)
    return render(request, "variants/workshop/draft_base.html", {"layer": layer})

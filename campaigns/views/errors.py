from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from campaigns.web.errors import is_for_a_script


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = str(exception) or "That is not yours to do."
    if is_for_a_script(request):
        return JsonResponse({"message": message}, status=403)
    return render(request, "403.html", {"message": message}, status=403)

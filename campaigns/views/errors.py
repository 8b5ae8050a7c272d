from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = str(exception) or "That is not yours to do."
    if "HX-Request" in request.headers:
        return JsonResponse({"message": message}, status=403)
    return render(request, "403.html", {"message": message}, status=403)

from django.http import JsonResponse


def refusal(status: int, message: str, field: str | None = None) -> JsonResponse:
    response = JsonResponse({"message": message, "field": field or None}, status=status)
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response

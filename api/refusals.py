from django.http import JsonResponse


def refusal(status: int, message: str, field: str | None = None) -> JsonResponse:
    return JsonResponse({"message": message, "field": field or None}, status=status)

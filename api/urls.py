from django.urls import path, re_path

from api.views import gateway, tokens

urlpatterns = [
    re_path(r"^api/v1/", gateway.gateway, name="api"),
    path("c/<int:campaign_id>/table/tokens/", tokens.tokens, name="api_tokens"),
    path(
        "c/<int:campaign_id>/table/tokens/<int:token_id>/revoke/",
        tokens.revoke,
        name="revoke_token",
    ),
]

from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts import passwords, views

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("welcome/<slug:token>/", views.welcome, name="welcome"),
    path("account/", views.account, name="account"),
    path("account/password/", passwords.change, name="change_password"),
    path("accounts/<int:user_id>/reset/", passwords.offer_reset, name="offer_reset"),
    path("reset/<int:user_id>/<slug:token>/", passwords.reset, name="reset_password"),
    path("account/invite/", views.invite_gm, name="invite_gm"),
]

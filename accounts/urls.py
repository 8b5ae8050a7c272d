from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts.views import accounts, passwords

urlpatterns = [
    path("sign-in/", accounts.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("welcome/<slug:token>/", accounts.welcome, name="welcome"),
    path("account/", accounts.account, name="account"),
    path("account/password/", passwords.change, name="change_password"),
    path("accounts/<int:user_id>/reset/", passwords.offer_reset, name="offer_reset"),
    path("reset/<int:user_id>/<slug:token>/", passwords.reset, name="reset_password"),
    path("account/invite/", accounts.invite_gm, name="invite_gm"),
]

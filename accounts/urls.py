from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts import views

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("welcome/<slug:token>/", views.welcome, name="welcome"),
    path("account/", views.account, name="account"),
    path("account/invite/", views.invite_gm, name="invite_gm"),
]

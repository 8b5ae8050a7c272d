"""Changing a password, and a reset by the host."""

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.tokens import default_token_generator as tokens
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts import actions, throttle
from accounts.models import User
from accounts.sign_ins import posted_from


@login_required
def change(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(pk=request.user.pk or 0)
    if user.is_guest:
        return redirect("account")
    form = PasswordChangeForm(user, request.POST or None)
    form.fields["new_password1"].help_text = "At least 8 characters."
    if form.is_bound:
        with throttle.attempt(request, throttle.SIGN_IN, user.username) as tried:
            tried.passed = "old_password" not in form.errors
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and every other device is signed out.")
        return redirect("account")
    return render(request, "accounts/password.html", {"form": form, "whose": user})


@posted_from("account")
@never_cache
def offer_reset(request: HttpRequest, user_id: int) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the host can reset a password.")
    user = get_object_or_404(actions.with_passwords(), pk=user_id)
    path = reverse("reset_password", args=[user.pk, tokens.make_token(user)])
    return render(request, "accounts/reset_link.html", {"whose": user, "path": path})


@never_cache
def reset(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    """The link is spent once the password changes, or its owner signs in."""
    user = actions.with_passwords().filter(pk=user_id).first()
    with throttle.attempt(request, throttle.WRONG_LINK) as tried:
        tried.passed = tokens.check_token(user, token)
    if not (user and tried.passed):
        return render(request, "accounts/link_used.html", {"is_reset": True}, status=404)
    form = SetPasswordForm(user, request.POST or None)
    form.fields["new_password1"].help_text = "At least 8 characters."
    if form.is_valid():
        login(request, form.save())
        throttle.forgive(user.username)
        return redirect("home")
    return render(request, "accounts/password.html", {"form": form, "whose": user})

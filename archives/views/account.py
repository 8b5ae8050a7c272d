"""The page on which an account is deleted."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import throttle
from accounts.models import User
from archives.delete_account import bequests, delete_account
from campaigns.forms import Form
from campaigns.web.responses import posted


class DeleteAccountForm(Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )


@login_required
def page(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(pk=request.user.pk or 0)
    if user.is_superuser:
        raise PermissionDenied("The host’s account stays for as long as this install does.")
    form = DeleteAccountForm(posted(request))
    if user.is_guest:
        del form.fields["password"]
    if form.is_valid():
        with throttle.attempt(request, throttle.SIGN_IN, user.username) as tried:
            tried.passed = user.is_guest or user.check_password(form.cleaned_data["password"])
        if not tried.passed:
            form.add_error("password", "That is not your password.")
        else:
            with form.refusals():
                delete_account(user)
                logout(request)
                messages.success(request, "Your account is deleted.")
                return redirect("sign_in")
    founded = bequests(user)
    context = {
        "form": form,
        "blocked": [each for each in founded if each.why_not],
        "passed_on": [each for each in founded if each.heir and not each.why_not],
        "doomed": [each for each in founded if not each.heir],
    }
    return render(request, "archives/delete_account.html", context)

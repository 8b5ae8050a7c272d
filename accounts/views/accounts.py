import unicodedata
from typing import Any

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import LoginView
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import actions, throttle
from accounts.forms import AccountForm, SignInForm
from accounts.models import AccountLink, User
from accounts.sign_ins import posted_from


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def post(self, request: HttpRequest, *arguments: Any, **options: Any) -> HttpResponse:
        form = self.get_form()
        typed = request.POST.get("username", "").strip()[:1000]  # or its accents are slow to sort
        name = unicodedata.normalize("NFKC", typed).strip()
        with throttle.attempt(request, throttle.SIGN_IN, name) as tried:
            tried.passed = form.is_valid()
        return self.form_valid(form) if tried.passed else self.form_invalid(form)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        registration = AccountLink.objects.filter(public=True).first()
        context |= {"has_host": actions.has_host(), "registration": registration}
        return super().get_context_data(**context)


def welcome(request: HttpRequest, token: str) -> HttpResponse:
    with throttle.attempt(request, throttle.WRONG_LINK) as tried:
        tried.passed = AccountLink.objects.filter(token=token).exists()
    if request.method == "POST":
        throttle.count(request, throttle.JOINING)
    return _welcome(request, token)


@transaction.atomic
def _welcome(request: HttpRequest, token: str) -> HttpResponse:
    link = AccountLink.objects.select_for_update().filter(token=token).first()
    if link is None or (link.for_host and actions.has_host()):
        return render(request, "accounts/link_used.html", status=404)
    account = request.user if isinstance(request.user, User) else None
    if account and (account.is_guest or link.for_host):
        account = None
    if "accept" in request.POST:
        return _accept(request, link, account)
    # A guest who becomes a GM keeps their seats, and the host keeps a sample added beforehand.
    if link.for_host:
        user = User.objects.filter(is_superuser=True).first() or User(is_superuser=True)
    else:
        user = request.user if isinstance(request.user, User) and request.user.is_guest else User()
    user.is_gm = True
    form = AccountForm(request.POST or None, instance=user, initial={"name": ""})
    if form.is_valid():
        login(request, form.save())
        if not link.public:
            link.delete()
        return redirect("home")
    context = {"form": form, "for_host": link.for_host, "account": account}
    return render(request, "accounts/welcome.html", context)


def _accept(request: HttpRequest, link: AccountLink, account: User | None) -> HttpResponse:
    """With the account that is signed in. Without one that needs it, the link stays unspent."""
    if account is None or account.may_run_campaigns:
        return redirect(link)
    account.is_gm = True
    account.save(update_fields=["is_gm"])
    if not link.public:
        link.delete()
    messages.success(request, "You can now run campaigns here.")
    return redirect("home")


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(pk=request.user.pk or 0)
    form = AccountForm(request.POST or None, instance=user) if user.is_guest else None
    if form and form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, f"Saved. You can now sign in anywhere as {user.username}.")
        return redirect("home")
    links = AccountLink.objects.filter(for_host=False) if user.is_superuser else None
    others = actions.with_passwords().exclude(pk=user.pk) if user.is_superuser else None
    return render(
        request, "accounts/account.html", {"form": form, "links": links, "others": others}
    )


@posted_from("account")
def invite_gm(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the host can invite a GM.")
    if withdrawn := request.POST.get("withdraw", "").replace("\0", ""):
        AccountLink.objects.filter(token=withdrawn, for_host=False).delete()
    elif "open" in request.POST:
        AccountLink.objects.get_or_create(public=True)
    else:
        AccountLink.objects.create()
    return redirect("account")

import re
import subprocess
import sys

import pytest

from tests.server import ROOT, Server, countup, environment
from tests.visitor import HOST, Visitor

HTTPS = {"COUNTUP_PUBLIC_URL": "https://countup.example", "COUNTUP_HTTPS_ONLY": "1"}
PROXIED = {"Host": "countup.example", "X_Forwarded_Proto": "https"}


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"DATABASE_URL": "mysql://u:hunter2@h/n"}, "DATABASE_URL names no PostgreSQL"),
        ({"DATABASE_URL": "postgresql://u:hunter2@h:x/n"}, "DATABASE_URL cannot be read"),
        (
            {"DATABASE_URL": "postgresql://u:hunter2@%2Fnowhere/n"},
            "Cannot open the database of DATABASE_URL",
        ),
        ({"COUNTUP_SECRET_KEY": "hunter2"}, "COUNTUP_SECRET_KEY needs"),
        ({"COUNTUP_PUBLIC_URL": "countup.example/x"}, "COUNTUP_PUBLIC_URL"),
        ({"COUNTUP_HTTPS_ONLY": "1"}, "COUNTUP_HTTPS_ONLY needs"),
        ({"COUNTUP_PROXIES": "nginx"}, "COUNTUP_PROXIES has “nginx”"),
        ({"COUNTUP_DEBUG": "yes"}, "COUNTUP_DEBUG is “yes”"),
    ],
)
def test_a_bad_setting_is_named_at_start(tmp_path, variables, cause):
    said = countup("demo", "--data-dir", tmp_path, **variables).stderr
    assert said.startswith(cause)
    assert "hunter2" not in said


def test_sqlite_is_refused_several_workers(tmp_path):
    said = countup("serve", "--host", "127.0.0.1", "--workers", 2, "--data-dir", tmp_path).stderr
    assert said.startswith("--workers needs PostgreSQL")


@pytest.mark.slow
@pytest.mark.database
def test_behind_https_the_deployment_checks_pass_and_plain_requests_are_turned_away(tmp_path):
    check = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    subprocess.run(
        check, cwd=ROOT, env=environment(COUNTUP_DATA_DIR=str(tmp_path), **HTTPS), check=True
    )
    with Server(tmp_path / "data", **HTTPS) as server:
        visitor = Visitor(server)
        assert visitor.get("/healthz").status == 200
        assert (
            visitor.get("/", Host="countup.example").headers["Location"]
            == "https://countup.example/"
        )
        assert visitor.get("/", **PROXIED | {"Host": "other.example"}).status == 400
        headers = visitor.get(server.first_run, **PROXIED).headers
        assert "Secure" in headers["Set-Cookie"]
        assert headers["Strict-Transport-Security"].startswith("max-age=")
        assert "unsafe" not in headers["Content-Security-Policy"]


@pytest.mark.slow
@pytest.mark.database
def test_invitations_use_the_public_url_and_forms_are_taken_from_it(data_folder):
    with Server(data_folder, options=["--public-url", "https://tunnel.example/"]) as server:
        page = Visitor.host(server).get("/c/1/table/").text
        link = re.search(r"https://tunnel\.example(/join/[\w-]+/)", page)[1]
        form = "application/x-www-form-urlencoded"
        for origin, status in (("https://other.example", 403), ("https://tunnel.example", 302)):
            assert (
                Visitor(server)
                .send("POST", link, "name=Ana", Content_Type=form, Origin=origin)
                .status
                == status
            )


@pytest.mark.slow
@pytest.mark.database
def test_a_second_launch_opens_the_running_copy(data_folder):
    with Server(data_folder) as server:
        second = countup(
            "serve", "--host", "127.0.0.1", folder=data_folder, BROWSER="echo opens %s"
        )
        assert second.returncode == 0
        assert f"opens {server.url('/')}" in second.stdout


@pytest.mark.slow
@pytest.mark.database
def test_a_password_is_reset_on_the_command_line(data_folder):
    with Server(data_folder) as server:
        Visitor.host(server, sample=False)
        assert (
            "The accounts are: host" in countup("password", "hots", folder=server.data_dir).stderr
        )
        for _ in range(10):
            Visitor(server).post("/sign-in/", **HOST | {"password": "forgotten"})
        countup("password", "Host", folder=server.data_dir, typed="a-new-ford-7\n" * 2)
        assert (
            Visitor(server).post("/sign-in/", **HOST | {"password": "a-new-ford-7"}).status == 302
        )

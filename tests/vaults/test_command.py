import pytest
from django.core.management import CommandError

from config import cli, commands
from tests.vaults import vault
from tests.vaults.test_importing import INN, WORDS, inn, rewrite
from tests.vaults.vault import tree


@pytest.fixture
def command(table, capsys, monkeypatch):
    monkeypatch.setattr(commands, "migrate", lambda: None)

    def run(path, *more, campaign=table.campaign.pk):
        arguments = ["import-notes", str(path), "--campaign", str(campaign), *more]
        commands.import_notes(cli.parser().parse_args(arguments))
        return capsys.readouterr().out

    return run


def test_a_folder_and_then_its_zip(command, table, tmp_path):
    folder = vault.written(tmp_path, WORDS)
    assert "would bring 11 new notes" in command(folder, "--preview")
    assert not tree(table.campaign)
    said = command(folder, "--map", "uplands=faction", "--leave-out", "Tables")
    assert "10 new notes, 0 updated" in said
    assert "The Drowned King: In Welcome.md" in said
    assert tree(table.campaign)["Uplands/The Inn"] == "faction"
    (zipped := tmp_path / "v.zip").write_bytes(vault.zipped(WORDS))
    assert "0 new notes, 0 updated, 10 unchanged" in command(zipped)


def test_conflicts_wait_unless_told(command, table, tmp_path):
    command(vault.written(tmp_path, WORDS))
    rewrite(table, inn(), "Mine.")
    folder = vault.written(tmp_path, {INN: "Theirs."})
    assert "still to be settled" in command(folder)
    assert inn().text == "Mine."
    command(folder, "--conflicts", "vault")
    assert inn().text == "Theirs."


def test_mistakes_are_named(command, table, tmp_path):
    folder = vault.written(tmp_path, WORDS)
    with pytest.raises(CommandError, match=rf"no campaign 0.*\n +{table.campaign.pk}  The test"):
        command(folder, campaign=0)
    with pytest.raises(CommandError, match=r"no folder “Plaices”.*Places"):
        command(folder, "--leave-out", "Plaices")
    with pytest.raises(CommandError, match="FOLDER=KIND"):
        command(folder, "--map", "Places=somewhere")
    with pytest.raises(CommandError, match="no file or folder"):
        command(tmp_path / "missing")

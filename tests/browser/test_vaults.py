import subprocess

from playwright.sync_api import expect

from tests.browser.room import go, tap
from tests.server import environment
from tests.vaults import vault


def test_a_folder_comes_from_the_page_and_more_by_the_command_while_serving(room, tmp_path):
    gm, server = room.gm, room.server
    room.open_table("Fens")
    go(gm, "World")
    gm.get_by_role("link", name="Import").first.click()
    gm.set_input_files("#vault-folder", vault.written(tmp_path))
    expect(gm.locator("#vault-counts")).to_contain_text("11 new notes")
    gm.get_by_label("Tables").select_option("out")
    expect(gm.locator("#vault-counts")).to_contain_text("10 new notes")
    tap(gm, "Import")
    expect(gm.get_by_text("The Drowned King")).to_be_visible()
    go(gm, "World")
    expect(gm.get_by_role("link", name="Reedham").first).to_be_visible()

    folder = vault.written(tmp_path, {"Places/Saltby.md": "Further down the coast."})
    options = ["--campaign", gm.url.split("/")[4], "--data-dir", server.data_dir]
    said = subprocess.check_output(
        [*server.command, "import-notes", folder, *options],
        cwd=server.cwd,
        env=environment(**server.variables),
        encoding="utf-8",
    )
    assert "1 new note, 0 updated, 10 unchanged" in said
    expect(gm.get_by_role("link", name="Saltby").first).to_be_visible(timeout=15_000)

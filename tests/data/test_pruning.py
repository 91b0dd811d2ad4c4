import os
import time

import pytest
from filelock import FileLock

from workbench.data.compiled import compiled

DAY = 24 * 60 * 60


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_CACHE", str(tmp_path))
    return tmp_path


def use(name):
    return compiled(name, lambda folder: (folder / "table").write_text("numbers"))


def wait(cache, days):
    for path in list(cache.rglob("*")):
        stat = path.stat()
        os.utime(path, (stat.st_atime - days * DAY, stat.st_mtime - days * DAY))


def folders(cache):
    return {path.name for path in cache.iterdir() if path.is_dir()}


def test_an_old_version_goes_a_month_after_an_upgrade(cache):
    use("model-0123abcd4567-1")
    (cache / "model-89abcdef0123-1.partial").mkdir()
    for days, left in (1, 3), (20, 3), (20, 1):
        wait(cache, days)
        new = use("model-fedcba987654-2")
        assert len(folders(cache)) == left
    assert (new / "table").read_text() == "numbers"


def test_two_releases_that_share_a_cache_keep_their_folders(cache):
    for _ in range(4):
        use("index-1"), use("index-2")
        wait(cache, 20)
    use("index-2")
    assert folders(cache) == {"index-1", "index-2"}


def test_a_folder_that_the_first_release_reads_is_kept(cache):
    old = use("index-1")
    wait(cache, 99)
    os.utime(old / "table", (time.time(), 0))
    use("index-2")
    assert old.exists()


def test_other_data_and_the_users_own_folders_are_kept_however_idle(cache):
    kept = {"wordnet-3.0", "wordnet-3.0-ancestry-1", "wordnet-3.0-index-1", "link-dictionary-5.12"}
    for name in kept:
        use(name)
    (cache / "link-dictionary-2").mkdir()
    wait(cache, 400)
    use("wordnet-3.0-index-1"), use("link-dictionary-3")
    assert folders(cache) == kept | {"link-dictionary-2", "link-dictionary-3"}


def test_a_folder_that_is_being_built_is_left_alone(cache):
    use("index-1")
    wait(cache, 99)
    with FileLock(cache / "index-1.lock"):
        use("index-2")
    assert folders(cache) == {"index-1", "index-2"}

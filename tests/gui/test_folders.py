from tests.formats.test_folders import NOTE, TEXTS, mixed_folder


def test_opening_a_folder_reads_its_texts_and_names_the_rest(user, tmp_path):
    window = user.start(mixed_folder(tmp_path))
    user.until(lambda: NOTE in window.notes.message.text())
    assert window.notes.isVisible()
    assert sorted(name for name, *_ in user.rows("Documents")) == TEXTS

"""The word sketch in the window: narrowing it, and exporting it."""

from workbench.editing.subcorpora import SetSubcorpora


def pick(user, box, text):
    box.setCurrentIndex(next(n for n in range(box.count()) if box.itemText(n).startswith(text)))
    box.activated.emit(box.currentIndex())
    user.wait()


def partners(page):
    return {p.text for relation in page.view.sketch.relations for p in relation.partners}


def test_a_sketch_is_narrowed_to_a_sense_or_a_subcorpus_and_exported(user):
    texts = {"a": "She plays the piano. He plays the piano.", "b": "We play chess. I play chess."}
    for name, text in texts.items():
        (user.folder / f"{name}.txt").write_text(text)
    window = user.start(*sorted(user.folder.glob("*.txt")))
    window.desk.apply(SetSubcorpora("save", {"games": 'document="b.*"'}))
    user.click_word("plays")
    user.press("Alt+4")
    page = user.page
    user.until(lambda: page.view.sketch and {"piano", "chess"} <= partners(page))
    pick(user, page.part, "games")
    assert partners(page) & {"piano", "chess"} == {"chess"}
    games = page.view.sketch.profile.senses[0].name
    pick(user, page.part, "all")
    pick(user, page.sense, next(s.name for s in page.view.sketch.profile.senses if s.name != games))
    assert partners(page) & {"piano", "chess"} == {"piano"}

    user.click_button("Export sketch")
    user.dialog.selectFile(str(path := user.folder / "sketch.csv"))
    user.type("sketch.csv")
    user.press("Return")
    user.until(path.exists)
    assert "piano" in path.read_text()
    assert "chess" not in path.read_text()

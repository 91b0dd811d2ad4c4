"""Every action, with its menu, key and icon. The menus, the toolbar and Help are made from this.

Letters and digits belong to the sense panel, so no key here is a bare one. None has Ctrl+Alt, which
is AltGr on Windows. On macOS, Qt takes Ctrl for ⌘. `tests/gui/test_keys.py` has the keys that
desktops keep for themselves.
"""
# ruff: noqa: E501 (an action keeps to one line, so that the table reads as one)

from typing import Literal

from workbench.gui.appearance import is_accepted, is_tree_accepted, parse_of, status_of, tree_of
from workbench.gui.dock_area import Panel
from workbench.gui.docks import PANELS
from workbench.gui.menus import Action, Menu
from workbench.gui.page_stack import (
    AGREEMENT,
    COMBINATIONS,
    CONCORDANCE,
    COUNTS,
    METADATA,
    SENSE_MANAGER,
    SENTENCE,
    WHATS_NEW,
    WORD_PROFILE,
    Page,
)
from workbench.gui.pages import PAGES
from workbench.gui.shell import Shell
from workbench.gui.theme import THEMES
from workbench.lazy_imports import lazy_imports
from workbench.model.decisions import NoParseDecision

with lazy_imports():
    from workbench.gui.commands.colleagues import ColleagueCommands
    from workbench.gui.commands.corrections import CorrectionCommands
    from workbench.gui.commands.inventories import InventoryCommands
    from workbench.gui.commands.pictures import ask_for_picture, copy_picture
    from workbench.gui.corpus.agreement import AgreementPage
    from workbench.gui.corpus.combinations import CombinationsPage
    from workbench.gui.corpus.concordance import ConcordancePage
    from workbench.gui.corpus.metadata import MetadataPage
    from workbench.gui.corpus.overview import OverviewPage
    from workbench.gui.corpus.profile import ProfilePage
    from workbench.gui.corpus.subcorpora import ask_for_subcorpus
    from workbench.gui.counts.page import CountsPage
    from workbench.gui.dictionary.manager import SenseManagerPage
    from workbench.gui.dictionary.whats_new import WhatsNewPage
    from workbench.gui.help.dialog import HelpDialog
    from workbench.gui.help.hints import open_sample
    from workbench.gui.similarity.commands import SimilarityCommands
    from workbench.gui.taggers.commands import TaggerCommands
    from workbench.gui.taggers.model_switcher import ModelSwitcher


def help_dialog(w: Shell) -> "HelpDialog":
    """The factory of Help, which lists this table."""
    dialog = HelpDialog(w, MENUS, w.named_actions)
    dialog.examples.opened.connect(lambda example: _try_query(w, example[1]))
    return dialog


def _try_query(w: Shell, query: str) -> None:
    if has_project(w):
        w.component(help_dialog).hide()
        w.component(ConcordancePage).run_query(query)


def has_project(w: Shell) -> bool:
    return bool(w.desk.documents)


def has_document(w: Shell) -> bool:
    return w.place.document is not None


def has_sentence(w: Shell) -> bool:
    return w.place.state is not None


def has_parse(w: Shell) -> bool:
    return parse_of(w.place.state) is not None and w.place.layers != "trees"


def has_tree(w: Shell) -> bool:
    return bool(tree_of(w.place.state)) and w.place.layers != "links"


def has_arcs(w: Shell) -> bool:
    return has_parse(w) or has_tree(w)


def has_arc(w: Shell) -> bool:
    return has_link(w) or bool(w.place.dependent)


def has_link(w: Shell) -> bool:
    return w.place.link is not None


def has_word(w: Shell) -> bool:
    return w.place.state is not None and w.place.state.analysis is not None


def has_target(w: Shell) -> bool:
    return w.place.target is not None


def _theme(name: str, key: str) -> Action:
    return Action(
        f"&{name.title()}",
        key,
        lambda w: w.preferences.choose_theme(name),
        checked=lambda w: w.preferences.theme == name,
    )


def shows_target(w: Shell) -> bool:
    return has_target(w) and w.pages.title == SENTENCE


def has_count(w: Shell) -> bool:
    return w.component(CountsPage).result is not None


def has_lines(w: Shell) -> bool:
    return bool(w.component(ConcordancePage).table.lines)


def has_sketch(w: Shell) -> bool:
    sketch = w.component(ProfilePage).view.sketch
    return bool(sketch and len(sketch.lines))


def has_new_uses(w: Shell) -> bool:
    return w.component(WhatsNewPage).uses.selectionModel().hasSelection()


def has_own_sense(w: Shell) -> bool:
    return w.component(SenseManagerPage).own is not None


def _status(text: str, key: str, status: Literal["done", "skipped"]) -> Action:
    return Action(
        text,
        key,
        lambda w: w.documents.toggle_status(status),
        has_sentence,
        checked=lambda w: status_of(w.place.state) == status,
    )


def _page(page: Page[Shell]) -> Action:
    return Action(page.title, page.key, lambda w: w.pages.switch_to(page.title), has_project)


def _panel(panel: Panel[Shell]) -> Action:
    return Action(panel.title, panel.key, lambda w: w.docks.present(panel.title), has_project)


# fmt: off
MENUS: tuple[Menu, ...] = (
    Menu("&File", (
        Action("&Open…", "Ctrl+O", lambda w: w.files.ask_for_files("auto"), icon="open"),
        Action("Open with One Sentence per &Line…", "Ctrl+Shift+O", lambda w: w.files.ask_for_files("lines")),
        Action("Open &Folder…", "Ctrl+Shift+A", lambda w: w.files.ask_for_folder()),
        Action("Open &Earlier Work…", "Ctrl+R", lambda w: w.files.offer_earlier_work()),
        Action("&Paste Text…", "Ctrl+V", lambda w: w.files.paste(), icon="paste"),
        None,
        Action("&Save As…", "Ctrl+S Ctrl+Shift+S", lambda w: w.files.ask_where_to_save(), has_project),
        Action("E&xport…", "Ctrl+E", lambda w: w.files.export(w.selection(), w.place.on_show), has_project, "export"),
        Action("P&icture…", "Ctrl+I", ask_for_picture, has_arcs, "picture"),
        None,
        Action("&Close Project", "Ctrl+W", lambda w: w.files.close_project(), lambda w: w.desk.is_open),
        Action("&Quit", "Ctrl+Q", lambda w: w.quit()),
    )),
    Menu("&Edit", (
        Action("&Undo", "Ctrl+Z", lambda w: w.undo(True), lambda w: w.desk.is_open and w.desk.project.undo_label, "undo"),
        Action("&Redo", "Ctrl+Shift+Z Ctrl+Y", lambda w: w.undo(False), lambda w: w.desk.is_open and w.desk.project.redo_label, "redo"),
        None,
        Action("&Copy Sentence", "Ctrl+C", lambda w: w.words.copy_sentence(), has_sentence),
        Action("Copy &Diagram", "Ctrl+Shift+G", copy_picture, has_arcs),
        Action("Copy &Phrase Structure", "Ctrl+Shift+C", lambda w: w.phrases.copy(), lambda w: w.place.state and w.place.state.analysis and w.place.state.analysis.phrases),
        None,
        Menu("Correct the &Text", (
            Action("&Retype Sentence…", "F9 Alt+R", lambda w: w.component(CorrectionCommands).ask_for_text(), has_sentence),
            None,
            Action("Start a &Sentence at This Word", "F8 Alt+B", lambda w: w.component(CorrectionCommands).split_sentence(), has_sentence),
            Action("&Merge with Next Sentence", "Shift+F8 Alt+J", lambda w: w.component(CorrectionCommands).merge_sentences(), has_sentence),
            Action("Split &Token…", "Ctrl+B", lambda w: w.component(CorrectionCommands).ask_where_to_split(), has_word),
            Action("Merge with &Next Token", "Ctrl+Shift+B", lambda w: w.component(CorrectionCommands).merge_tokens(), has_word),
            None,
            Action("&Decisions That No Longer Apply…", "Shift+F9", lambda w: w.component(CorrectionCommands).list_lapsed(), has_project),
        ), SENTENCE),
        None,
        Action("&Back to the Diagram", "Esc", lambda w: w.return_to_diagram(), has_sentence),
    )),
    Menu("&View", (
        Action("Work on &Links", "Ctrl+Shift+V", lambda w: w.trees.toggle_layer("links"), has_project, "links", lambda w: w.place.layers != "trees"),
        Action("Work on &Trees", "Ctrl+T", lambda w: w.trees.toggle_layer("trees"), has_project, "tree", lambda w: w.place.layers != "links"),
        Action("&Wide Diagram", "F11 Ctrl+Shift+W", lambda w: w.docks.set_wide(not w.docks.wide), has_project, "wide", lambda w: w.docks.wide),
        Action("Zoom &In", "Ctrl++ Ctrl+=", lambda w: w.diagram.view.zoom(1.15), has_sentence),
        Action("Zoom &Out", "Ctrl+-", lambda w: w.diagram.view.zoom(1 / 1.15), has_sentence),
        Action("Zoom to &Fit", "Ctrl+0", lambda w: w.diagram.view.zoom(None), has_sentence),
        None,
        *map(_page, PAGES),
        None,
        Menu("&Panels", tuple(map(_panel, PANELS))),
        Action("&Move and Close Panels", "Ctrl+Shift+M", lambda w: w.docks.set_movable(not w.docks.movable), has_project, checked=lambda w: w.docks.movable),
        Action("&Reset Panels", "Ctrl+Shift+R", lambda w: w.docks.reset(), has_project),
        Menu("T&heme", tuple(map(_theme, THEMES, ("Ctrl+Shift+F9", "Ctrl+Shift+F10", "Ctrl+Shift+F11")))),
    )),
    Menu("&Sentence", (
        Action("&Next Sentence", "PgDown Alt+Down", lambda w: w.place.step_sentence(1), has_document, "down"),
        Action("&Previous Sentence", "PgUp Alt+Up", lambda w: w.place.step_sentence(-1), has_document, "up"),
        Action("&Go to Sentence…", "Ctrl+G", lambda w: w.documents.ask_for_sentence(), has_sentence),
        Action("Next Do&ubt", "F3 Ctrl+Down", lambda w: w.documents.go_to_doubt(), has_document),
        Action("Next in the O&verview", "Shift+F3 Alt+O", lambda w: w.component(OverviewPage).visit_next(), has_project),
        _status("Mark as Don&e", "Ctrl+Shift+Enter Ctrl+Shift+Return", "done"),
        _status("Mark as &Skipped…", "Ctrl+Shift+K", "skipped"),
        None,
        Action("Next Arc", "Shift+Right", lambda w: w.arcs.step(1), has_arcs),
        Action("Previous Arc", "Shift+Left", lambda w: w.arcs.step(-1), has_arcs),
        Action("The Word's Link", "Shift+Up", lambda w: w.links.select_here(), has_parse),
        Action("The Word's Tree Arc", "Shift+Down", lambda w: w.place.select_dependency(w.place.token), has_tree),
        Action("Arc in &Question", "Ctrl+K", lambda w: w.arcs.select_question(), has_arcs),
        Action("&Accept Arc", "Shift+Enter Shift+Return", lambda w: w.arcs.judge_selected(True), has_arc),
        Action("&Reject Arc", "Del Shift+Backspace", lambda w: w.arcs.judge_selected(False), has_arc),
        Action("Rela&bel Arc…", "Alt+A Ctrl+Shift+Space", lambda w: w.arcs.relabel(w.diagram.view.selected_arc), has_arc),
        None,
        Action("Accept &Tree", "Alt+Enter Alt+Return", lambda w: w.trees.toggle_tree(), has_tree, "accept", lambda w: is_tree_accepted(w.place.state)),
        None,
        Action("Next Linkage", "Alt+Right", lambda w: w.place.step_linkage(1), lambda w: w.place.has_linkage(1), "next"),
        Action("Previous Linkage", "Alt+Left", lambda w: w.place.step_linkage(-1), lambda w: w.place.has_linkage(-1), "previous"),
        Action("Accept &Linkage", "Ctrl+L", lambda w: w.links.toggle_linkage(), has_parse, "accept", lambda w: is_accepted(w.place.state)),
        Action("&Invalidate Linkage", "Ctrl+Shift+L", lambda w: w.links.invalidate_linkage(), has_parse, "reject"),
        None,
        Action("&Draw a Link…", "Ctrl+D", lambda w: w.links.ask_for_link_here(), has_parse),
        Action("Remove Arc", "Ctrl+X", lambda w: w.arcs.remove_selected(), has_arc),
        Action("Set &Head and Relation…", "Ctrl+Shift+H", lambda w: w.trees.ask_for_head(w.place.token), has_tree),
        Action("N&o Right Parse", "Ctrl+Shift+P", lambda w: w.links.toggle_no_parse(), lambda w: has_sentence(w) and w.place.layers != "trees", checked=lambda w: w.place.state and NoParseDecision() in w.place.state.decisions),
    ), SENTENCE),
    Menu("&Word", (
        Action("&Confirm Sense", "Enter Return", lambda w: w.senses.confirm(), has_word),
        Action("Confirm &Rest of Sentence", "Ctrl+Enter Ctrl+Return", lambda w: w.words.confirm_rest(), has_word, "all"),
        Action("Next Sense", "Down", lambda w: w.senses.step(1), has_target),
        Action("Previous Sense", "Up", lambda w: w.senses.step(-1), has_target),
        None,
        Action("Next Word", "Right", lambda w: w.place.step_word(1), has_sentence),
        Action("Previous Word", "Left", lambda w: w.place.step_word(-1), has_sentence),
        Action("Next Unconfirmed Word", "Ctrl+Right", lambda w: w.place.step_open_word(1), has_sentence),
        Action("Previous Unconfirmed Word", "Ctrl+Left", lambda w: w.place.step_open_word(-1), has_sentence),
        None,
        Action("One of &Several Senses", "+", lambda w: w.senses.toggle(), has_target),
        Action("No &Fitting Sense", "Ctrl+Shift+F", lambda w: w.words.give_verdict("no-sense"), has_target),
        Action("Proper &Name", "Ctrl+Shift+N", lambda w: w.words.give_verdict("name"), has_target),
        Action("Not to Be &Tagged", "Ctrl+Shift+X", lambda w: w.words.give_verdict("untagged"), has_target),
        Action("Cl&ear Sense", "Ctrl+Backspace", lambda w: w.words.clear_sense(), lambda w: w.place.target and w.place.target.decision),
        None,
        Action("&Part of Speech…", "Ctrl+P", lambda w: w.words.ask_for_pos(), has_word),
        Action("&Lemma…", "F2 Alt+L", lambda w: w.words.ask_for_lemma(), has_word),
        Action("Features and &XPOS…", "Alt+P", lambda w: w.words.ask_for_features(), has_word),
        Action("&Join or Split Collocation", "Ctrl+J", lambda w: w.words.step_collocation(), has_word),
        Action("Join &Words…", "Ctrl+Shift+J", lambda w: w.words.ask_to_join(), has_word),
        Action("Split &Unit", "Ctrl+Shift+I", lambda w: w.words.split(), lambda w: len(w.place.tokens) > 1),
        Action("&Add a Sense…", "Ctrl+N", lambda w: w.words.ask_for_gloss(), has_target),
        Action("&Group Senses…", "Alt+M", lambda w: w.component(InventoryCommands).ask_for_groups(), has_target),
        Action("N&ote…", "Shift+F2 Alt+N", lambda w: w.words.ask_for_note(), has_word),
    ), SENTENCE),
    Menu("&Corpus", (
        Action("&Find in the Corpus", "Ctrl+F", lambda w: w.component(ConcordancePage).start_on_word(), has_project),
        Action("Find Like This…", "Alt+K", lambda w: w.component(ConcordancePage).ask_for_example(), lambda w: w.place.state and w.place.state.analysis),
        Menu("Concordance &Lines", (
            Action("&Confirm Lines", "Enter Return", lambda w: w.component(ConcordancePage).confirm(), has_lines, "accept"),
            Action("Cl&ear Lines", "Del Ctrl+Backspace", lambda w: w.component(ConcordancePage).clear_senses(), has_lines),
            Action("&Add a Sense for the Lines…", "Ctrl+N", lambda w: w.component(ConcordancePage).ask_to_add_sense(), has_lines, "add"),
            Action("Lines Have No &Fitting Sense", "Ctrl+Shift+F", lambda w: w.component(ConcordancePage).mark("no-sense"), has_lines),
            Action("Lines Are Proper &Names", "Ctrl+Shift+N", lambda w: w.component(ConcordancePage).mark("name"), has_lines),
            Action("Lines Are Not to Be &Tagged", "Ctrl+Shift+X", lambda w: w.component(ConcordancePage).mark("untagged"), has_lines),
            None,
            Action("&Open Line's Sentence", "Shift+Enter Shift+Return", lambda w: w.component(ConcordancePage).visit(), has_lines, "links"),
            Action("&Set on Lines…", "Ctrl+Shift+H", lambda w: w.component(ConcordancePage).ask_to_set(), has_lines, "edit"),
            Action("Confirm in &Bulk…", "Ctrl+Enter Ctrl+Return", lambda w: w.component(ConcordancePage).ask_to_confirm_in_bulk(), has_lines, "all"),
            Action("E&xport Lines…", "Alt+X", lambda w: w.component(ConcordancePage).ask_to_export(), has_lines, "table"),
        ), CONCORDANCE),
        Menu("Word &Profile", (
            Action("Word in the &Concordance", "Ctrl+Enter Ctrl+Return", lambda w: w.component(ProfilePage).open_in_concordance(), has_sketch, "lines"),
            Action("E&xport Sketch…", "Alt+X", lambda w: w.component(ProfilePage).ask_to_export(), has_sketch, "picture"),
        ), WORD_PROFILE),
        Menu("&Combinations", (
            Action("Combination in the &Concordance", "Ctrl+Enter Ctrl+Return", lambda w: w.component(CombinationsPage).open_in_concordance(), lambda w: w.component(CombinationsPage).table.current, "lines"),
        ), COMBINATIONS),
        Menu("C&ounts", (
            Action("Draw a &Sample…", "Ctrl+Shift+N", lambda w: w.component(CountsPage).ask_for_sample(), lambda w: w.component(CountsPage).has_lines, "random"),
            Action("&Check Sample", "Ctrl+Enter Ctrl+Return", lambda w: w.component(CountsPage).check_sample(), lambda w: w.component(CountsPage).has_sample, "accept"),
            None,
            Action("Export &Table…", "Alt+X", lambda w: w.component(CountsPage).ask_to_export(table=True), has_count, "table"),
            Action("Export &Plot…", "Ctrl+Shift+P", lambda w: w.component(CountsPage).ask_to_export(table=False), has_count, "plot"),
        ), COUNTS),
        Menu("Ne&w Uses", (
            Action("&Add a Sense for the Uses…", "Ctrl+N", lambda w: w.component(WhatsNewPage).ask_to_name(), has_new_uses, "add"),
            Action("Uses in the &Concordance", "Ctrl+Enter Ctrl+Return", lambda w: w.component(WhatsNewPage).open_in_concordance(), has_new_uses, "lines"),
        ), WHATS_NEW),
        Menu("Own &Senses", (
            Action("&New Sense…", "Ctrl+N", lambda w: w.component(SenseManagerPage).ask_to_add(), has_project, "add"),
            Action("&Edit Sense…", "F2 Alt+R", lambda w: w.component(SenseManagerPage).ask_to_edit(), has_own_sense, "edit"),
            Action("&Merge Sense…", "Alt+M", lambda w: w.component(SenseManagerPage).ask_to_merge(), has_own_sense, "merge"),
            Action("&Split Sense…", "Ctrl+B", lambda w: w.component(SenseManagerPage).ask_to_split(), lambda w: w.component(SenseManagerPage).uses.selectionModel().hasSelection(), "split"),
            Action("&Delete Sense", "Del Ctrl+Backspace", lambda w: w.component(SenseManagerPage).delete(), has_own_sense, "delete"),
            Action("The Sense in the &Concordance", "Ctrl+Enter Ctrl+Return", lambda w: w.component(SenseManagerPage).open_in_concordance(), lambda w: w.component(SenseManagerPage).senses.current, "lines"),
            None,
            Action("&Import Senses…", "Ctrl+Shift+I", lambda w: w.component(SenseManagerPage).ask_to_import(), has_project, "import"),
            Action("E&xport Senses…", "Alt+X", lambda w: w.component(SenseManagerPage).ask_to_export(), lambda w: w.component(SenseManagerPage).senses.rows, "table"),
        ), SENSE_MANAGER),
        Menu("Metad&ata Fields", (
            Action("&Add Field…", "Ctrl+N", lambda w: w.component(MetadataPage).ask_to_add(), has_project, "add"),
            Action("&Rename Field…", "Alt+R", lambda w: w.component(MetadataPage).ask_to_rename(), has_project, "edit"),
            Action("Re&move Field", "Ctrl+Backspace", lambda w: w.component(MetadataPage).remove(), has_project, "delete"),
            None,
            Action("Fields from a &Table…", "Ctrl+Shift+I", lambda w: w.component(MetadataPage).ask_for_table(), has_project, "import"),
            Action("Fields from the &Names…", "Ctrl+Shift+N", lambda w: w.component(MetadataPage).ask_for_pattern(), has_project, "import"),
        ), METADATA),
        Menu("Agr&eement", (
            Action("E&xport Agreement…", "Alt+X", lambda w: w.component(AgreementPage).ask_to_export(), lambda w: w.component(AgreementPage).report, "table"),
        ), AGREEMENT),
        None,
        Action("Su&bcorpus…", "Ctrl+Shift+F5", lambda w: ask_for_subcorpus(w), has_project, "filter"),
        None,
        Action("&Next Document", "Ctrl+PgDown Ctrl+Shift+Down", lambda w: w.place.step_document(1), has_document),
        Action("&Previous Document", "Ctrl+PgUp Ctrl+Shift+Up", lambda w: w.place.step_document(-1), has_document),
        None,
        Action("&Rename Document…", "Alt+D", lambda w: w.documents.ask_for_name(), has_document, "edit"),
        Action("Move Document &Up", "Ctrl+Shift+PgUp", lambda w: w.documents.move(-1), has_document, "up"),
        Action("Move Document &Down", "Ctrl+Shift+PgDown", lambda w: w.documents.move(1), has_document, "down"),
        Action("Re&move Document", "Ctrl+Shift+Del", lambda w: w.documents.remove(), has_document, "delete"),
        None,
        Action("Sense &Inventory…", "Shift+F5", lambda w: w.component(InventoryCommands).ask_for_inventory(), has_project),
        Action("Tags That the Inventory La&cks…", "Ctrl+Shift+F4", lambda w: w.component(InventoryCommands).list_unmapped(), has_project),
        None,
        Action("&Your Name…", "Ctrl+Shift+Y", lambda w: w.component(ColleagueCommands).ask_for_name(), has_project, "person"),
        Action("&Hand Out a Copy…", "Ctrl+U", lambda w: w.component(ColleagueCommands).ask_to_hand_out(), has_project, "export"),
        Action("Mer&ge a Copy…", "Alt+U", lambda w: w.component(ColleagueCommands).ask_to_merge(), has_project, "merge"),
    )),
    Menu("&Tools", (
        Action("Compare &Words…", "F7", lambda w: w.component(SimilarityCommands).compare()),
        Action("Noun &Group…", "Shift+F7", lambda w: w.component(SimilarityCommands).group()),
        None,
        Action("Sense &Model…", "F5", lambda w: w.component(ModelSwitcher).ask_for_model()),
        Action("Choose and Compare &Taggers…", "F6", lambda w: w.component(TaggerCommands).ask_for_tagger()),
        Action("T&rain a Tagger…", "Shift+F6", lambda w: w.component(TaggerCommands).ask_to_train()),
        Action("&Discover Senses…", "Shift+F4 Alt+G", lambda w: w.component(TaggerCommands).discover(), shows_target),
    )),
    Menu("&Help", (
        Action("Try the &Sample", "Ctrl+Shift+F6", open_sample, icon="sample"),
        None,
        Action("&Keys and Commands", "F1 Ctrl+/", lambda w: w.component(help_dialog).show_keys()),
        Action("&Link Types", "Shift+F1 Alt+I", lambda w: w.component(help_dialog).show_link_types(w.diagram.link)),
        Action("&Query Examples", "Alt+Q", lambda w: w.component(help_dialog).show_queries()),
        Action("&Colours and Marks", "Ctrl+Shift+F2", lambda w: w.component(help_dialog).show_legend()),
        None,
        Action("&About", "Ctrl+Shift+F1", lambda w: w.component(help_dialog).show_about()),
    )),
)
# fmt: on

WORD_CHOICES = (
    "One of Several Senses", "No Fitting Sense", "Proper Name", "Not to Be Tagged", "Add a Sense", "Group Senses", "Clear Sense",
    None, "Why this sense?",
    None, "Part of Speech", "Lemma", "Features and XPOS", "Join or Split Collocation", "Join Words", "Split Unit", "Note",
    None, "Find in the Corpus", "Retype Sentence",
    None, "Draw a Link", "Set Head and Relation",
)  # fmt: skip
ARC_CHOICES = ("Accept Arc", "Reject Arc", "Relabel Arc", "Remove Arc", None, "Link Types")
TREE_CHOICES = (
    "Accept Arc",
    "Reject Arc",
    "Remove Arc",
    "Set Head and Relation",
    None,
    "Accept Tree",
)
"""The context menus, by the actions' names."""

"""The table of pages. To add a page, add a row: it gets a tab, a menu entry and a key."""

from workbench.gui.page_stack import (
    AGREEMENT,
    COMBINATIONS,
    CONCORDANCE,
    COUNTS,
    METADATA,
    OVERVIEW,
    SENSE_MANAGER,
    SENTENCE,
    WHATS_NEW,
    WORD_PROFILE,
    Page,
)
from workbench.gui.shell import Shell
from workbench.lazy_imports import lazy_imports

with lazy_imports():
    from workbench.gui.corpus.agreement import AgreementPage
    from workbench.gui.corpus.combinations import CombinationsPage
    from workbench.gui.corpus.concordance import ConcordancePage
    from workbench.gui.corpus.metadata import MetadataPage
    from workbench.gui.corpus.overview import OverviewPage
    from workbench.gui.corpus.profile import ProfilePage
    from workbench.gui.counts.page import CountsPage
    from workbench.gui.dictionary.manager import SenseManagerPage
    from workbench.gui.dictionary.whats_new import WhatsNewPage

PAGES: tuple[Page[Shell], ...] = (
    Page(SENTENCE, SENTENCE, "Alt+1", lambda window: window.docks),
    Page("Project", OVERVIEW, "Alt+2", OverviewPage),
    Page("Project", METADATA, "Alt+0", MetadataPage),
    Page("Project", AGREEMENT, "Alt+6", AgreementPage),
    Page("Search", CONCORDANCE, "Alt+3", ConcordancePage),
    Page("Search", WORD_PROFILE, "Alt+4", ProfilePage),
    Page("Search", COMBINATIONS, "Alt+5", CombinationsPage),
    Page("Search", COUNTS, "Alt+7", CountsPage),
    Page("Dictionary", WHATS_NEW, "Alt+8", WhatsNewPage),
    Page("Dictionary", SENSE_MANAGER, "Alt+9", SenseManagerPage),
)

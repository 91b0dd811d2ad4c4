"""The table of pages. To add a page, add a row: it gets a tab, a menu entry and a key."""

import sys

from workbench.gui.page_stack import (
    CONCORDANCE,
    COUNTS,
    OVERVIEW,
    SENSE_MANAGER,
    SENTENCE,
    WHATS_NEW,
    Page,
)
from workbench.gui.shell import Shell
from workbench.lazy_imports import lazy_imports

with lazy_imports():
    from workbench.gui.corpus.agreement import AgreementPage
    from workbench.gui.corpus.combinations import CombinationsPage
    from workbench.gui.corpus.concordance import ConcordancePage
    from workbench.gui.corpus.overview import OverviewPage
    from workbench.gui.corpus.profile import ProfilePage
    from workbench.gui.counts.page import CountsPage
    from workbench.gui.dictionary.manager import SenseManagerPage
    from workbench.gui.dictionary.whats_new import WhatsNewPage

PAGE_KEY = "Meta" if sys.platform == "darwin" else "Alt"
"""On a Mac that is Control, as Option with a digit types a character such as #."""

PAGES: tuple[Page[Shell], ...] = (
    Page(SENTENCE, f"{PAGE_KEY}+1", lambda window: window.docks),
    Page(OVERVIEW, f"{PAGE_KEY}+2", OverviewPage),
    Page(CONCORDANCE, f"{PAGE_KEY}+3", ConcordancePage),
    Page("Word Profile", f"{PAGE_KEY}+4", ProfilePage),
    Page("Combinations", f"{PAGE_KEY}+5", CombinationsPage),
    Page("Agreement", f"{PAGE_KEY}+6", AgreementPage),
    Page(COUNTS, f"{PAGE_KEY}+7", CountsPage),
    Page(WHATS_NEW, f"{PAGE_KEY}+8", WhatsNewPage),
    Page(SENSE_MANAGER, f"{PAGE_KEY}+9", SenseManagerPage),
)

"""Which parts of a parse are a person's."""

from workbench.model.corpus import AnalysedSentence
from workbench.model.decisions import LinkageDecision, LinkDecision, NoParseDecision
from workbench.model.linkage import Link


def accepted_links(analysed: AnalysedSentence) -> set[Link]:
    """The links on show that a person accepted, singly or with their linkage."""
    parse = analysed.analysis.parse
    if parse is None or not analysed.decisions:
        return set()
    whole = {k for d in analysed.decided(LinkageDecision) if d.accepted for k in d.links}
    single = [d for d in analysed.decided(LinkDecision) if d.accepted]
    links = parse.linkages[analysed.analysis.linkage].links
    return {link for link in links if link in whole or any(d.covers(link) for d in single)}


def linkage_heading(analysed: AnalysedSentence) -> str:
    parse, status = analysed.analysis.parse, parse_status(analysed)
    if parse is None:
        return analysed.analysis.failure
    heading = f"Linkage {analysed.analysis.linkage + 1} of {'~' * (not parse.exact)}{parse.count:,}"
    heading += f" ({status})" * (status != "suggested")
    return heading + f", parsed in {len(parse.cuts) + 1} pieces" * bool(parse.cuts)


def parse_status(analysed: AnalysedSentence) -> str:
    """`accepted` or `no-right-parse` if a person said so of what is on show, else `suggested`."""
    if analysed.decided(NoParseDecision):
        return "no-right-parse"
    parse = analysed.analysis.parse
    shown = parse and LinkageDecision(parse.linkages[analysed.analysis.linkage].links, True)
    return "accepted" if shown in analysed.decided(LinkageDecision) else "suggested"

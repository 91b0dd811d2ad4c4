"""UD's own validator and scorer, as oracles."""

import io
from collections import defaultdict

from udtools import udeval
from udtools.incident import Error
from udtools.validator import Validator


def validator_errors(text):
    """The names of the errors at level 5, by the id of each sentence that has any."""
    validator = Validator(lang="en", level=5, output=None, max_store=0)
    state = validator.validate_end(validator.validate_file_handle(io.StringIO(text)))
    found = defaultdict(set)
    for incident in state.error_tracker:
        if isinstance(incident, Error):
            found[incident.sentid].add(incident.testid)
    return dict(found)


def udeval_scores(gold, predicted):
    return udeval.evaluate(*(udeval.load_conllu_file(str(path)) for path in (gold, predicted)))

"""How many uncorrected sentences fail UD's validator at level 5, and by which rules.

python -m tests.benchmarks.validity EXPORT.conllu...
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from tests.ud_tools import validator_errors


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exports", type=Path, nargs="+")
    for path in parser.parse_args().exports:
        text = path.read_text("utf-8")
        errors, total = validator_errors(text), len(re.findall("^# sent_id", text, re.MULTILINE))
        print(f"{path.name}: {len(errors)} of {total} fail, {len(errors) / total:.2%}")
        for rule, count in Counter(r for rules in errors.values() for r in rules).most_common():
            print(f"  {count} {rule}, as in {next(s for s in errors if rule in errors[s])}")


if __name__ == "__main__":
    main()

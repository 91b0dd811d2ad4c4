"""An analysis comes back from its encoding whole, whatever fields it gains."""

import random
from dataclasses import dataclass, field

import msgspec
import pytest

import workbench
from workbench.execution.columnar import codec_for
from workbench.execution.encoding import DAMAGE, decode, decode_targets, encode
from workbench.execution.store import ResultStore
from workbench.model.analysis import Analysis


@pytest.fixture(scope="module")
def analyses():
    text = "The heron gave up a bass. Oh! She saw the man with a telescope."
    return [[found.analysis] for found in workbench.analyse(text)]


@dataclass(frozen=True)
class Leaf:
    count: int
    p: float | None


@dataclass(frozen=True)
class Grown:
    leaves: tuple[Leaf, ...] | None
    pairs: tuple[tuple[str, float], ...]
    either: int | str
    table: dict[str, frozenset[int]] = field(default_factory=dict)


@pytest.mark.parametrize("seed", range(20))
def test_any_dataclass_survives_with_every_digit(seed):
    dice = random.Random(seed)

    def some(make):
        return tuple(make() for _ in range(dice.randrange(4)))

    def leaf():
        count = dice.choice([0, -1, 2**64 - 1, 2**64, -(2**70), 7**200])
        return Leaf(count, dice.choice([None, 0.5, 1e300, dice.random()]))

    def grown():
        pairs = some(lambda: (dice.choice(["", "é\0"]), dice.random()))
        table = {"a": frozenset(some(lambda: dice.randrange(9)))}
        return Grown(dice.choice([None, some(leaf)]), pairs, dice.choice([1, "1"]), table)

    values, codec = some(grown), codec_for(Grown)
    columns = msgspec.msgpack.decode(msgspec.msgpack.encode(codec.to_columns(values)))
    assert tuple(codec.from_columns(columns)) == values


def test_analyses_come_back_whole_and_a_target_can_be_read_alone(analyses):
    job = [[Analysis((), ())], [], *analyses, [Analysis(("a",), ("X",), targets=())] * 2]
    assert decode(encode(job)) == job
    for target in analyses[0][0].targets:
        assert decode_targets(encode(analyses[:1]), target.tokens[0]) == [target]


def test_damage_is_noticed(analyses):
    data = encode(analyses)
    for at in range(0, len(data), 37):
        with pytest.raises(DAMAGE):
            decode(data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :])


def test_a_store_keeps_results_and_only_an_owners_latest_files(analyses, tmp_path):
    for name in ("other-0", "mine-1", "mine-2", "mine-3", "mine-4"):
        store = ResultStore(tmp_path / f"{name}.db")
        store.put(b"key", encode(analyses))
        store.close()
    assert len(list(tmp_path.glob("mine-*.db"))) == 3
    store = ResultStore(tmp_path / "other-0.db")
    assert (store.get(b"key"), store.get(b"another")) == (analyses, None)
    store.close()

"""Files as each release wrote them, with the results that it gave. They are kept for good."""

import json
from pathlib import Path

import pytest

from poker_rules.history import parse, read, to_phh
from poker_rules.validation import audit

WRITTEN = Path(__file__).with_name("written")


@pytest.mark.parametrize("name", ["1.0.phhs", "1.0.txt", "1.1.phhs"])
def test_what_a_release_wrote_opens_whole(name):
    path = WRITTEN / name
    nets = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))[path.suffix]
    for history, net in zip(read(path), nets, strict=True):
        report = audit(history).to_dict()
        assert (report["status"], report["net"]) == ("ok", net)
        if path.suffix == ".phhs":
            assert not {"_rules", "_setup", "_actions", "_decimals"} & {*history.details}
            (again,) = parse(to_phh(history))
            for field in "rules", "setup", "steps", "details":
                assert getattr(again, field) == getattr(history, field)

"""A sheet's ranks as formulas. It follows the runtime's `break_ties`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kb.backends.z3.formulas import Formula
from kb.backends.z3.terms import Opens, Result, merged
from kb.backends.z3.values import Values
from kb.model.game import Clause


@dataclass(frozen=True)
class Ranking:
    """By row, its rank (0 for none) and the rules that leave first place open. By clause, if it counts."""

    ranks: tuple[Formula, ...]
    opens: tuple[Opens, ...]
    decides: Mapping[Clause, Formula]


def rank(
    v: Values, totals: Sequence[Formula], keys: Mapping[Clause, Sequence[Result]], ranked: Formula
) -> Ranking:
    """`keys` has each tie-break's result in every row. Rows with an open key among them stay level."""
    f, rows = v.f, range(len(totals))
    f.budget.step(len(totals) ** 2 * (1 + len(keys)))
    # For each row, whether each other row is still being compared with it, and whether that one is ahead.
    level = [{j: f.all(ranked, f.equal(totals[i], totals[j])) for j in rows if j != i} for i in rows]
    ahead = [{j: f.less(totals[i], totals[j]) for j in rows if j != i} for i in rows]
    opens: list[Opens] = [{} for _ in rows]
    decides = {}
    for clause, results in keys.items():
        effects = []
        for i in rows:
            tied = f.any(*level[i].values())
            unknown = merged(f, [(tied, results[i][1]), *((level[i][j], results[j][1]) for j in level[i])])
            leads = f.no(f.any(*ahead[i].values()))
            opens[i] = merged(f, [(True, opens[i]), (leads, unknown)])
            stuck = f.any(*unknown.values())
            effects.append(stuck)
            for j in level[i]:
                compared = f.all(level[i][j], f.no(stuck))
                effects.append(beaten := f.all(compared, v.less(results[i][0], results[j][0])))
                ahead[i][j] = f.any(ahead[i][j], beaten)
                level[i][j] = f.all(compared, v.equal(results[i][0], results[j][0]))
        decides[clause] = f.any(*effects)
    ranks = tuple(f.choose(ranked, f.sum(1, f.count(ahead[i].values())), 0) for i in rows)
    return Ranking(ranks, tuple(opens), decides)

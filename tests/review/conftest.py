"""A small game, and a way to verify house rules for it as a user would."""

import json
from textwrap import dedent

import pytest

INN = """
game inn "The Inn"
players 2..4
choice Drink
  water "water"
  ale "ale"
term coin "coin" "coins"
record Guest
  coins: 0..200 = 0 "Coins"
  rooms: 0..room_limit = 0 "Rooms"
  seat: 1..players = 1 "Seat"
check buy "May I buy this?"
  drink: Drink "Drink"
  coins: 0..purse = purse "Coins"
  regular: yes/no "A regular"
  mugs: 0..9 "Mugs"
tally final_score "Final score" for Guest
rule prices "Prices"
  > Drinks cost {price}. A purse holds {purse coin}.
  value price = {water: 1, ale: 3}
  value purse = 20
  in buy
    require coins >= price[drink] when not regular "You need {price[drink] coin}."
    show price[drink] "Price"
  example buy(drink: ale, coins: 2) breaks prices
rule rooms "Rooms"
  > Up to {room_limit} rooms score {room_points}.
  value room_limit = 3
  value room_points = {0: 0, 1: 2, 2: 5, 3: 9}
  in final_score
    add room_points[player.rooms]
rule savings "Savings"
  > Every {rate coin} score a point.
  value rate = 5
  value share(pot: 0..200, among: 0..9) = pot // among
  in final_score
    add share(player.coins, rate)
rule ties "Ties"
  > The earlier seat wins.
  in final_score
    tiebreak -player.seat
always more-rooms "More rooms never score less"
  fewer: 0..3
  require room_points[fewer] <= room_points[3]
"""


class Inn:
    """Every witness and change that a run reports is replayed through `ludex eval`."""

    def __init__(self, ludex, write):
        self.ludex, self.write = ludex, write
        self.rules()

    def rules(self, more="", old="", new=""):
        assert old in INN
        self.folder = self.write("inn/inn.rules", INN.replace(old, new) + dedent(more)).parent

    def variant(self, text, name="mine"):
        return self.write(
            f"{name}.rules", f'variant {name} "{name.title()}" of inn\n' + dedent(text).strip("\n")
        )

    def verify(self, *texts):
        paths = [
            self.variant(text, name) for text, name in zip(texts, ("mine", "yours", "third"), strict=False)
        ]
        run = self.ludex("verify", *paths or [self.folder], "--json")
        report = json.loads(run.out)
        assert run.status == (0 if report["ok"] else 1)
        assert report["ok"] == all(problem["severity"] == "warning" for problem in report["problems"])
        for change in report["changes"]:
            assert (change["before"], change["after"]) == (self.eval(change, []), self.eval(change, paths))
            assert change["before"] != change["after"]
        for problem in (problem for problem in report["problems"] if problem["witness"]):
            line = self.eval(problem["witness"], paths)
            if problem["code"] == "gap":
                assert line["rule"] == problem["rule"]
            elif problem["code"] == "broken-invariant":
                assert line["broken"] == [problem["rule"]]
        return report

    def problems(self, *texts):
        return self.verify(*texts)["problems"]

    def codes(self, *texts):
        return sorted(problem["code"] for problem in self.problems(*texts))

    def eval(self, case, variants):
        request = {"game": str(self.folder), "name": case["name"], "input": case["input"]}
        return json.loads(
            self.ludex("eval", stdin=json.dumps({**request, "variants": [*map(str, variants)]})).out
        )


@pytest.fixture
def inn(ludex, write):
    return Inn(ludex, write)

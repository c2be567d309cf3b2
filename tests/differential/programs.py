"""Writes whole games at random. Expressions are well typed, and free to be open or to reach a gap."""

import random
from typing import ClassVar

from kb.model.assemble import assemble
from kb.syntax.parser import parse

COLOURS = ("blue", "green", "red")
# Names that mean something in Python or JavaScript are ordinary here.
FIELDS = {
    "n": ("int", "-4..9"),
    "class": ("int", "0..players = 1"),
    "wide": ("int", "-300..300 = 7"),
    "constructor": ("bool", "yes/no"),
    "shade": ("colour", "Colour"),
    "hand": ("ints", "-2..5[0..3]"),
    "pile": ("ints", "1..6[1..2]"),
    "flags": ("bools", "yes/no[0..2]"),
    "gems": ("per", "0..4 per Colour = 1"),
    "card": ("card", "Card"),
    "cards": ("cards", "Card[0..2]"),
    "grid": ("grid", "0..2[0..2][0..2]"),
}
ITEMS = {"ints": "int", "bools": "bool", "colours": "colour", "cards": "card", "grid": "ints", "per": "int"}
DECLARATIONS = """
choice Colour
  blue "Blue"
  green "Green"
  red "Red"
term coin "coin" "coins"
record Card
  cost: -2..players = 1
  tint: Colour = green
  valueOf: yes/no
"""


class Writer:
    """In a form, `<int>` stands for an expression of that kind. Each function and entry adds a form."""

    FORMS: ClassVar = {
        "int": """
            (<int> + <int>) ; (<int> - <int>) ; (<int> * <int>) ; (<int> // <int>) ; (<int> % <int>)
            (-<int>)
            (<int> // 3) ; (<int> // -2) ; (<int> % -3) ; (<int> - (<int> - <int>)) ; (<int> * <int> // 2 % 5)
            sum(<ints>) ; sum(<per>) ; sum(<int>, <int>) ; count(<ints>) ; count(<bools>) ; count(<cards>)
            min(<ints>) ; max(<ints>) ; max(<per>) ; min(<int>, <int>) ; max(<int>, <int>, <int>)
            <ints>[<int>] ; <ints>[-1] ; <ints>[0] ; <per>[<colour>] ; <per>.red ; <card>.cost
            {wood: <int>, stone: <int>}.stone ; steps[<int>] ; ranges[<int>] ; worth[<colour>] ; sum(worth)
            nested[<colour>][<int>] ; by_count[players] ; loose[<int>] ; (steps if <bool> else ranges)[<int>]
            {..0: <int>, 1: <int>, 3..: <int>}[<int>] ; {blue: <int>, green: <int>, red: <int>}[<colour>]
        """,
        "bool": """
            (<int> < <int>) ; (<int> <= <int>) ; (<int> > <int>) ; (<int> >= <int>) ; (<int> == <int>)
            (<int> != <int>) ; (<int> < <int> <= <int>) ; (<bool> and <bool>) ; (<bool> or <bool>)
            (not <bool>)
            (<bool> == <bool>) ; (<colour> < <colour>) ; (<colour> == <colour>) ; (<ints> < <ints>)
            (<ints> >= <ints>) ; (<ints> == <ints>) ; (<bools> > <bools>) ; (<grid> <= <grid>)
            (<per> != <per>)
            (<per> > <ints>) ; (<card> == <card>) ; (<cards> != <cards>) ; (<int> in <ints>)
            (<int> in steps)
            (<int> not in <per>) ; (<int> in <int>..<int>) ; (<colour> in <colours>) ; (<card> in <cards>)
            (<ints> in <grid>) ; any(<bools>) ; all(<bools>) ; any(<bool>, <bool>) ; <card>.valueOf
            ({wood: <int>, stone: 1} == {stone: <int>, wood: 1}) ; <bools>[<int>]
        """,
        "colour": "<card>.tint ; max(<colours>) ; min(<colour>, <colour>) ; <colours>[<int>] ; tints[<int>]",
        "ints": """
            [<int>, <int>] ; [<int>] ; (min(2, <int> % 4)..max(-1, <int> % 5)) ; <grid>[<int>]
            max(<grid>)
        """,
        "bools": "[<bool>, <bool>]",
        "colours": "[<colour>, <colour>]",
        "per": "spread(<int> % 5) ; keep({red: <int>, blue: <int>}) ; keep(<per>)",
        "card": "deal({cost: <int>, tint: <colour>}) ; deal({valueOf: <bool>}) ; <cards>[<int>]",
        "cards": "[<card>, <card>]",
        "grid": "[<ints>, <ints>]",
    }
    LEAVES: ClassVar = {
        "int": ["0", "1", "2", "3", "-1", "-7", "10", "players", "fee"],
        "bool": ["yes", "no"],
        "colour": [f"Colour.{option}" for option in COLOURS],
        "ints": ["[1, 2]", "[10, 0]", "[9, 0, 3]", "(1..players)", "sizes"],
        "bools": ["[yes, no]"],
        "colours": ["Colour"],
        "per": ["spread(2)"],
        "card": ["deal({})"],
        "cards": ["[deal({cost: 0})]"],
        "grid": ["[[1], [1, 0]]"],
    }

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.forms = {
            kind: [form.strip() for form in forms.strip().replace("\n", ";").split(";")]
            for kind, forms in self.FORMS.items()
        }
        self.loops = 0

    def expression(self, kind, scope, depth):
        pick, roll = self.random.choice, self.random.random()
        if depth <= 0 or roll < 0.1:
            names = [name for name, own in scope.items() if own == kind]
            if kind == "int" and self.random.random() < 0.03:
                return pick(["price", "(open if players == 3 else 1)"])
            return pick(names if names and self.random.random() < 0.75 else self.LEAVES[kind])
        if roll < 0.2:
            otherwise = "open" if self.random.random() < 0.2 else f"<{kind}>"
            return self.fill(f"(<{kind}> if <bool> else {otherwise})", scope, depth - 1)
        if kind in ITEMS and kind != "per" and roll < 0.65:
            return self.loop(kind, scope, depth)
        return self.fill(pick(self.forms[kind]), scope, depth - 1)

    def fill(self, form, scope, depth):
        for kind in self.FORMS:
            while f"<{kind}>" in form:
                form = form.replace(f"<{kind}>", self.expression(kind, scope, depth), 1)
        return form

    def loop(self, kind, scope, depth):
        parts = []
        for _ in range(self.random.choice([1, 1, 1, 2])):
            source = self.random.choice([*ITEMS])
            self.loops += 1
            name = self.random.choice(["x", "item", f"y{self.loops}"])
            parts.append(f"for {name} in {self.expression(source, scope, depth - 2)}")
            scope = {**scope, name: ITEMS[source]}
            if self.random.random() < 0.5:
                parts.append(f"if {self.expression('bool', scope, depth - 1)}")
        return f"[{self.expression(ITEMS[kind], scope, depth - 1)} {' '.join(parts)}]"

    def fields(self, most):
        names = self.random.sample([*FIELDS], self.random.randint(2, most))
        return [f"{name}: {FIELDS[name][1]}" for name in names], {name: FIELDS[name][0] for name in names}

    def clauses(self, kinds, scope):
        lines = []
        for kind in self.random.choices(kinds, k=self.random.randint(1, 3)):
            when = " when <bool>" if self.random.random() < 0.4 else ""
            words = self.random.choice(["", "", ' "Have {<int> coin}."', ' "See {<colour>}, {<ints>}."'])
            any_kind = self.random.choice([*self.FORMS])
            form = {
                "require": f"require <bool>{when}",
                "add": f"add <int>{when}",
                "show": f"show <{any_kind}>{when}",
                "open": "open when <bool> and <bool>",
                "assume": f"assume <bool> or <bool>{when}",
                "tiebreak": self.random.choice(
                    ["tiebreak <int>", "tiebreak <bool>, <ints>", "tiebreak open"]
                ),
                "let": f"let local{len(lines)} = <{any_kind}>",
            }[kind]
            line = self.fill(form, scope, self.random.randint(0, 3))
            if kind == "let":
                scope = {**scope, f"local{len(lines)}": any_kind}
            elif kind != "tiebreak" and words:
                parts = [self.plain(kind, scope) for kind in ("int", "colour", "ints")]
                for marker, part in zip(("<int>", "<colour>", "<ints>"), parts, strict=True):
                    words = words.replace(marker, part)
                line += words
            lines.append(line)
        return lines

    def plain(self, kind, scope):
        """One with no braces, for a placeholder."""
        while "{" in (text := self.expression(kind, scope, 1)):
            pass
        return text

    def entry(self, kind, name, number):
        written, scope = self.fields(4)
        lines = [
            f'{kind.replace("sheet", "tally")} {name} "Title"' + (" for Seat" if kind == "sheet" else "")
        ]
        kinds = ["require", "require"] if kind in ("check", "always") else ["add", "add"]
        kinds = [*kinds, *kinds, "show", "open", "assume", "let"]
        if kind == "sheet":
            row, own = self.fields(3)
            lines = ["record Seat", *(f"  {field}" for field in row), *lines]
            written, scope = written[:1], dict([*scope.items()][:1])
            for field, own_kind in own.items():
                scope |= {f"player.{field}": own_kind, f"others[-1].{field}": own_kind}
                if lists := [k for k, item in ITEMS.items() if item == own_kind and k != "per"]:
                    scope[f"[o.{field} for o in others]"] = lists[0]
            kinds += ["tiebreak"] * 3
        lines += [f"  {field}" for field in written]
        if kind == "always":
            return [*lines, *(f"  {line}" for line in self.clauses(["require", "assume"], scope))]
        for rule in range(self.random.randint(1, 3)):
            lines += [
                f'rule r{number}-{rule} "Rule"',
                *(["  only players > 2"] * (self.random.random() < 0.2)),
            ]
            lines += [f"  in {name}", *(f"    {line}" for line in self.clauses(kinds, scope))]
        if kind != "sheet":
            arguments = ", ".join(f"{field}: <{own}>" for field, own in scope.items())
            self.forms["bool" if kind == "check" else "int"] += [f"{name}({arguments})"] * 2
        return lines

    def function(self, number):
        written, scope = self.fields(3)
        kind = self.random.choice(["int", "int", "bool", *self.FORMS])
        body = self.expression(kind, scope, 3)
        self.forms[kind].append(f"f{number}({', '.join(f'<{own}>' for own in scope.values())})")
        return [f'rule function-{number} "Function"', f"  value f{number}({', '.join(written)}) = {body}"]

    def game(self):
        number, low = self.random.randint, self.random.randint(1, 3)
        lines = ['game random "Random"', f"players {low}..{low + number(0, 2)}", DECLARATIONS]
        lines += [
            'rule figures "Figures"',
            f"  value fee = {number(-3, 5)}",
            f"  value sizes = [{number(0, 3)}, {number(-3, 9)}, 4]",
            f"  value ranges = {{..-1: {number(-9, 9)}, 0..2: {number(0, 4)}, 3..: players}}",
            f"  value worth = {{red: {number(0, 9)}, blue: -1, green: {number(0, 3)}}}",
            "  value tints = {..0: red, 1..2: blue, 4..: green}",
            "  value spread(n: 0..4) = keep({blue: n, red: 4 - n})",
            "  value keep(gems: -9..9 per Colour) = gems",
            "  value deal(card: Card) = card",
            'rule holes "Holes"',
            f"  value steps = {{-9..0: 0, 1: {number(1, 5)}, 2: open, 3..{number(3, 12)}: 7}}",
            "  value nested = {blue: {..1: 1, 2..: 2}, red: {0..5: 3}, green: {..0: open, 1..: 5}}",
            "  value by_count = {1..2: 4, 3: 5, 4: open}",
            'rule silent "Silent"',
            "  value price = open",
            "  value loose = [3, open, 5]",
        ]
        lines += [line for at in range(3) for line in self.function(at)]
        for at, kind in enumerate(["check", "tally", "check", "sheet", "always"]):
            lines += self.entry(kind, f"e{at}", at)
        return "\n".join([*lines, ""])


def program(seed):
    return Writer(seed).game()


def compiled(seed):
    problems = []
    return assemble({parse(program(seed), f"random-{seed}.rules", problems): []}, problems)

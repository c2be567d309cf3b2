"""Finds the rules within a heading's text.

A rule is what a question gets as its answer, so it should hold one thought. The author's own
divisions come first: numbered rules, lines in bold and run-in headings. Only text that is still
long is parted further, between the items of a list or between paragraphs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from kb.authoring.importer.blocks import BOLD, Block, Part, Run, figures, has_content, plain, walk, words_in
from kb.authoring.importer.labels import Label, Vocabulary, headword, is_title, label_of, paragraphs
from kb.authoring.importer.questions import set_apart, take_questions

# In words: a text that is too long to be one answer, the least that is cut from one at a
# paragraph, and the least that an item or a run-in has on average if it is a rule of its own.
LONG, PARAGRAPH, ITEM = 120, 40, 8
_DEEPEST = 12

_Labelled = tuple[Block, Label | None]


@dataclass(frozen=True)
class Divider:
    words: Vocabulary
    in_faq: bool = False
    in_glossary: bool = False
    depth: int = 0

    def under(self, part: Part) -> Divider:
        """The divider for what a part holds."""
        faq, glossary = (self.words.is_in(kind, part.title) for kind in ("faq", "glossary"))
        by_letter = self.in_glossary and len(part.title) <= 3 and part.title.isupper()
        return Divider(self.words, self.in_faq or faq, glossary or by_letter, self.depth + 1)

    def divide(self, part: Part) -> None:
        """Leaves the part its opening words, and puts the rules that follow them before its children."""
        part.blocks = [new for block in part.blocks for new in paragraphs(block, self.words)]
        if self.in_faq:
            self._by_question(part)
        found = self._by_labels(part) if self.depth < _DEEPEST else []
        for inner in _each(found):
            self.under(inner).divide(inner)
        found = [*self._by_length(part), *found]
        take_questions(part, self.words, in_faq=False)
        part.children[:0] = found

    # ---- The author's divisions

    def _by_question(self, part: Part) -> None:
        """A line in bold that does not ask is a heading over the questions after it."""
        before = ["", *(block.text.rstrip() for block in part.blocks)]
        blocks = [
            (b, None if before[at].endswith("?") else self._label(b)) for at, b in enumerate(part.blocks)
        ]
        groups = _parted(part, blocks, lambda label: not label.rest and "?" not in label.title)
        for group in (part, *groups):
            take_questions(group, self.words, in_faq=True)
        for group in groups:
            set_apart(group)
        part.children[:0] = groups

    def _by_labels(self, part: Part) -> list[Part]:
        blocks = list(self._unrolled(part.blocks))
        labels = [label for _, label in blocks if label]
        outer = next((label for label in labels if label.number or not label.rest), None)
        if outer and outer.number:
            return _nested(_parted(part, blocks, lambda label: bool(label.number)))
        if outer and blocks[-1][1] is not outer:
            return _parted(part, blocks, lambda label: not label.number and not label.rest)
        size = len(words_in(part.blocks))
        if labels and (self.in_glossary or size > LONG or (labels[1:] and size >= ITEM * len(labels))):
            return _parted(part, blocks, lambda label: True)
        return []

    def _unrolled(self, blocks: list[Block], within: str = "") -> Iterator[_Labelled]:
        """Each block with its label. A list that holds or heads numbered rules is a level of them."""
        for at, block in enumerate(blocks):
            following = self._number(blocks[at + 1]) if at + 1 < len(blocks) else ""
            heads = block.children and following.startswith(f"{block.children[-1].number}.")
            if block.kind == "list" and (heads or self._holds_numbers(block)):
                for item in block.children:
                    yield from self._item(item, within)
            else:
                yield block, self._label(block)

    def _label(self, block: Block) -> Label | None:
        return label_of(block, self.words) or (headword(block, self.words) if self.in_glossary else None)

    def _number(self, block: Block) -> str:
        label = label_of(block, self.words)
        return label.number if label else ""

    def _holds_numbers(self, block: Block) -> bool:
        for item in block.children:
            for child in item.children:
                if child.kind == "list" and self._holds_numbers(child):
                    return True
                if any(self._number(inner) for inner in paragraphs(child, self.words)):
                    return True
        return False

    def _item(self, item: Block, within: str) -> Iterator[_Labelled]:
        blocks = [new for child in item.children for new in paragraphs(child, self.words)]
        number = "" if item.number is None else f"{within}.{item.number}".lstrip(".")
        for at, (block, label) in enumerate(self._unrolled(blocks, number)):
            if at == 0 and number and block.kind == "paragraph" and not (label and label.number):
                label = replace(label, number=number) if label else Label(number, "", block.runs)
            yield block, label

    # ---- Divisions by length

    def _by_length(self, part: Part) -> list[Part]:
        if self.in_glossary:
            part.blocks = [new for b in part.blocks for new in (_as_list(b) if b.kind == "table" else [b])]
        least = PARAGRAPH if len(words_in(part.blocks)) > LONG else LONG
        if part.is_heading and not part.label:  # where there is no heading, there are only paragraphs
            least = ITEM
        blocks, part.blocks = part.blocks, []
        found: list[Part] = []
        current: Part | None = part
        size = 0
        for block in blocks:
            if block.kind == "list" and self._is_rules(block, part):
                found += [self._from_item(item, part) for item in block.children if item.children]
                current = None
                continue
            stands_alone = block.kind == "paragraph" and not self._leans(block)
            if current is None and found and not stands_alone and block.kind != "table":
                current = found[-1]
            elif current is None or (stands_alone and size >= least and not _announces(current)):
                found.append(current := Part(block.place))
                size = 0
            current.blocks.append(block)
            size += len(words_in([block]))
        for inner in found:
            take_questions(inner, self.words, in_faq=False)
        return found

    def _leans(self, block: Block) -> bool:
        """Whether a paragraph makes no sense without the one before it."""
        text = block.text.strip()
        return len(text.split()) < ITEM or text[0].islower() or self.words.is_aside(text)

    def _is_rules(self, block: Block, part: Part) -> bool:
        """Whether each item of a list can stand alone, unlike a component or the end of a sentence."""
        firsts = [item.children[0] for item in block.children if item.children]
        titled = bool(firsts) and all(self._label(first) for first in firsts)
        is_level = block.number is not None and bool(part.number) and not part.is_heading
        if titled and (self.in_glossary or is_level):
            return True
        size = len(words_in([block]))
        links = sum(len(run.text.split()) for inner in walk([block]) for run in inner.runs if run.link)
        fragments = sum(first.text.lstrip()[:1].islower() for first in firsts)
        if size < ITEM * len(firsts) or 2 * links > size or (2 * fragments > len(firsts) and size < 3 * LONG):
            return False
        return size > LONG or (titled and len(firsts) > 1 and size > 2 * ITEM * len(firsts))

    def _from_item(self, item: Block, parent: Part) -> Part:
        first, *others = item.children
        label = self._label(first)
        if label is None and others and first.kind == "paragraph" and is_title(first.text):
            label = Label("", " ".join(first.text.split()), [])
        part = _from_label(first, label) if label else Part(first.place, blocks=[first])
        part.blocks += others
        if item.number is not None and not part.number:
            part.number = f"{figures(parent.number)}.{item.number}".lstrip(".")
        replace(self, in_glossary=False).divide(part)
        return part


def _from_label(block: Block, label: Label) -> Part:
    rest = [replace(block, runs=label.rest, anchors=[])]
    blocks = rest if has_content(rest) else []
    return Part(block.place, label.title, label.number, blocks, anchors=block.anchors)


def _parted(part: Part, blocks: list[_Labelled], opens: Callable[[Label], bool]) -> list[Part]:
    """A new part at each label that opens one. The part keeps what comes before the first."""
    part.blocks = []
    found = [part]
    for block, label in blocks:
        if label and opens(label):
            found.append(_from_label(block, label))
        elif label and label.number and label.number not in block.text:  # it was its list item's
            found[-1].blocks += _with_number(label.number, [block])
        else:
            found[-1].blocks.append(block)
    return found[1:]


def _nested(parts: list[Part]) -> list[Part]:
    """Puts 1.2.3 under 1.2, whose first line may then prove to be a title."""
    top: list[Part] = []
    above: list[Part] = []
    for part in parts:
        while above and not _extends(part.number, above[-1].number):
            above.pop()
        parent = above[-1] if above else None
        if parent and not parent.title and parent.blocks and is_title(parent.blocks[0].text):
            parent.title = " ".join(parent.blocks.pop(0).text.split())
        (parent.children if parent else top).append(part)
        above.append(part)
    for part in parts:
        _gather(part)
    return top


def _gather(part: Part) -> None:
    """Short sub-rules that only end their parent's sentence go back into it."""
    blocks = [block for child in part.children for block in child.blocks]
    plain_ones = all(child.blocks and not child.children and not child.title for child in part.children)
    if _announces(part) and plain_ones and len(words_in(blocks)) < LONG:
        for child in part.children:
            part.blocks.append(Block("quote", child.place, children=_with_number(child.number, child.blocks)))
            part.anchors += [child.number, *child.anchors]
        part.children = []


def _with_number(number: str, blocks: list[Block]) -> list[Block]:
    first, *others = blocks
    if first.kind != "paragraph":
        return [Block("paragraph", first.place, [Run(number)]), *blocks]
    return [replace(first, runs=[Run(f"{number} "), *first.runs]), *others]


def _extends(number: str, parent: str) -> bool:
    parent = parent.removesuffix(".0")
    return number.startswith(parent) and not number[len(parent) :][:1].isdigit() and number != parent


def _announces(part: Part) -> bool:
    """Whether its text so far ends in a colon."""
    return bool(part.blocks) and part.blocks[-1].text.rstrip().endswith(":")


def _each(parts: list[Part]) -> list[Part]:
    return [inner for part in parts for inner in (part, *_each(part.children))]


def _as_list(table: Block) -> list[Block]:
    """A glossary's table of two columns, as its head and a list of run-in entries."""
    rows = [
        [[run for b in walk([cell]) for run in b.runs] for cell in row.children] for row in table.children
    ]
    if not all(len(row) == 2 and is_title(plain(row[0])) for row in rows) or len(words_in([table])) <= LONG:
        return [table]
    entries = [[Run(plain(term), frozenset([BOLD])), Run(": "), *meaning] for term, meaning in rows]
    items = [Block("item", table.place, children=[Block("paragraph", table.place, e)]) for e in entries[1:]]
    return [
        Block("comment", table.place, [Run(plain(entries[0]))]),
        Block("list", table.place, children=items),
    ]

"""Finds questions and their answers, in the forms that books give them.

Under a FAQ heading, any paragraph, item or row that opens with a question is one. Elsewhere it
must be marked, as by `Q:`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from kb.authoring.importer.blocks import BOLD, ITALIC, Block, Part, Question, Run, cut, has_content, plain
from kb.authoring.importer.labels import Vocabulary, paragraphs, styled_length
from kb.base.text import brief

_ASKS = ("?", "？", "؟")
_LONGEST, _LONGEST_TITLE = 1000, 200


def take_questions(part: Part, words: Vocabulary, in_faq: bool, plain_too: bool = True) -> None:
    """Moves the questions among a part's blocks to its `questions`.

    Where some stand out, by a mark or in bold, a plain one is part of an answer.
    """
    blocks = list(_unwrapped(part.blocks, words, in_faq))
    asked = [_question(block, words) if in_faq or _is_marked(block, words) else None for block in blocks]
    clear = [
        q if q and (_is_marked(b, words) or _styled(b)) else None for b, q in zip(blocks, asked, strict=True)
    ]
    lead: list[Block] = []
    found: list[tuple[Block, Question]] = []
    answer = lead
    for block, question in zip(blocks, asked if plain_too and not any(clear) else clear, strict=True):
        if question:
            found.append((block, question))
            answer = question.answer
        elif in_faq or not answer or block.kind != "paragraph":
            answer.append(block)
        else:
            answer = lead
            lead.append(block)
    answered = [question for _, question in found if has_content(question.answer)]
    if answered:
        unanswered = [b for block, q in found if not has_content(q.answer) for b in (block, *q.answer)]
        part.blocks = [*lead, *unanswered]
        part.questions += [_unmarked(question, words) for question in answered]


def as_questions(part: Part, words: Vocabulary, in_faq: bool) -> list[Question]:
    """A heading that asks, with its text as the answer, and any further questions in that text."""
    mark = words.prefix("question", part.title)
    asks = mark or (in_faq and any(sign in part.title for sign in _ASKS))
    if not asks or part.children or not part.title[mark:] or not has_content(part.blocks):
        return []
    rest = Part(part.place, blocks=part.blocks[1:])
    if has_content(part.blocks[:1]):
        take_questions(rest, words, in_faq, plain_too=False)
    text = f"{part.number} {part.title[mark:]}".strip()
    own = Question([Run(text)], [part.blocks[0], *rest.blocks], part.place, part.anchors)
    return [_unmarked(own, words), *rest.questions]


def set_apart(part: Part) -> None:
    """Gives each question of a FAQ a rule of its own, which can be found without the other forty."""
    titles = (brief(" ".join(plain(question.runs).split()), _LONGEST_TITLE) for question in part.questions)
    rules = [Part(q.place, title, questions=[q]) for title, q in zip(titles, part.questions, strict=True)]
    at = sum(not child.is_heading for child in part.children)
    part.children[at:at], part.questions = rules, []


def _styled(block: Block) -> int:
    return styled_length(block.runs, BOLD) or styled_length(block.runs, ITALIC)


def _is_marked(block: Block, words: Vocabulary) -> bool:
    text = block.text[:_LONGEST]
    mark = block.kind == "paragraph" and words.prefix("question", text)
    return bool(mark) and (":" in text[:mark] or any(sign in text for sign in _ASKS))


def _question(block: Block, words: Vocabulary) -> Question | None:
    """The question that a paragraph opens with. Its answer starts with the rest of the paragraph."""
    if block.kind != "paragraph":
        return None
    text, mark = block.text[:_LONGEST], words.prefix("question", block.text)
    styled = _styled(block)
    answers = (m.end() for m in re.finditer(r"[?\n\v]\s*", text) if words.prefix("answer", text[m.end() :]))
    line = re.search(r"[?？؟][\"”’)]? *(?:[\n\v]|$)", text)
    if text[mark:styled].strip() and (mark or text[:styled].endswith(_ASKS)):
        end = styled
    elif not (end := next(answers, 0) or (line.end() if line else 0)):
        end = (text.find("?") + 1 or len(text)) if mark else 0
    if not text[mark:end].strip():
        return None
    rest = [replace(block, runs=cut(block.runs, end), anchors=[])]
    runs = [replace(run, styles=run.styles - {BOLD, ITALIC}) for run in cut(block.runs, mark, end)]
    return Question(runs, rest if has_content(rest) else [], block.place, block.anchors)


def _unmarked(question: Question, words: Vocabulary) -> Question:
    """Without the `A:` or the dash that opens its answer."""
    first, *others = question.answer
    if first.kind == "paragraph":
        dash = re.match(r"\s*[-–—:]\s+", first.text)
        runs = cut(first.runs, dash.end() if dash else words.prefix("answer", plain(first.runs)))
        if has_content(answer := [replace(first, runs=runs), *others]):
            return replace(question, answer=answer)
    return question


def _unwrapped(blocks: list[Block], words: Vocabulary, in_faq: bool) -> Iterator[Block]:
    """The blocks, with each list, quotation or table of questions opened out."""
    for block in blocks:
        groups = [item.children for item in block.children] if block.kind == "list" else [block.children]
        if block.kind == "table":
            groups = _rows(block, words) if in_faq else []
        first = next((inner for group in groups for inner in group), None)
        if first and (_is_marked(first, words) or (in_faq and _question(first, words))):
            inner = [part for group in groups for child in group for part in paragraphs(child, words)]
            yield from _unwrapped(inner, words, in_faq)
        else:
            yield block


def _rows(table: Block, words: Vocabulary) -> list[list[Block]]:
    """The rows of a table whose columns are headed Question and Answer."""
    rows = [[block for cell in row.children for block in cell.children] for row in table.children]
    head = [block.text for block in rows[0]] if rows else []
    is_faq = len(head) == 2 and words.is_all("question", head[0]) and words.is_all("answer", head[1])
    return rows[1:] if is_faq and rows[1:] else []

"""An imported FAQ makes rules with no words of their own."""

import kb


def test_a_rule_that_is_only_a_faq_entry_has_its_answer_as_its_text(write):
    game = write("g/g.rules", 'game g "G"\nrule r "R"\n  faq q "May I?"\n    > Yes.\n')
    assert kb.load(game).rule("r").text == "Yes."

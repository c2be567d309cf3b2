"""A small game of the tests' own, so that most neither wait for the shipped ones nor depend on them."""

import json

import pytest

HARBOUR = """
    game harbour "Old Harbour"
    language en
    players 2..4
    source book "The harbour leaflet"

    term coin "coin" "coins" also "doubloon"
    term ship "ship" "ships" also "boat"
    term might "might"

    section setup "Setting up"

    rule purse "Starting coins"
      > Each player starts with {purse coin}.
      value purse = 3 + 2 * players

    section turn "A turn"

    rule dock-fee "The docking fee"
      > To dock a [ship], pay {fee coin}.
      value fee = 3
      corrected "The leaflet misprints the fee."
      in dock
        require coins >= fee
      faq storm-fee "Is the fee due during a storm?"
        > Yes, whatever the weather.

    check dock "May I dock?"
      coins: 0..50 = 0

    rule pirates "Pirates"
      > A pirate is beaten by the greater [might].

    rule fog "Sailing in fog"
      open "The leaflet does not say how far a ship sails in fog."

    rule duel "The lighthouse duel"
      only players == 2
      > The keeper of the lighthouse challenges the rival.

    section scoring "Scoring"

    rule fleet "What a fleet scores"
      > {fleet_points ship coin}
      value fleet_points = {0..1: 0, 2: 4, 3: 9}
"""


@pytest.fixture
def harbour(write):
    """The game's file. Its folder's parent is a folder of games."""
    write(
        "games/harbour/variants/dear.rules",
        """
        variant dear "Dear docks" of harbour
        set fee = 7
        """,
    )
    write(
        "games/harbour/harbour.tr.rules",
        """
        translation harbour "Eski Liman"
        language tr
        term coin "para"
        term ship "gemi"

        rule dock-fee "Yanaşma ücreti"
          > Bir gemiyi yanaştırmak için {fee coin} ödeyin.
        """,
    )
    return write("games/harbour/harbour.rules", HARBOUR)


@pytest.fixture
def ask(ludex):
    """What `ludex ask --json` writes."""
    return lambda *words: json.loads(ludex("ask", "--json", *words).out)


@pytest.fixture
def ask_harbour(ask, harbour):
    return lambda *words: ask(*words, "--game", harbour.parent)


@pytest.fixture
def alone(monkeypatch, tmp_path):
    """No game is shipped, so the test's own are all that are installed."""
    monkeypatch.setattr("kb.base.library.shipped", lambda name: str(tmp_path / "games"))

"""site/assets/ranking.js gives what the command gives: the same rules, scores, entries and rows."""

import gzip
import json
import shutil
import subprocess
from pathlib import Path

import pytest

import kb
from kb.base.folders import shipped
from kb.base.library import Library
from kb.model.loading import load_named
from kb.search.export import export_index
from kb.search.ranking import Ranker

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")

FILES = sorted((Path(__file__).parent.parent / "data/questions").glob("*.jsonl"))
AWKWARD = [
    *[
        "",
        "😀",
        "on beş inanç kaç puan",
        "3. oyuncu kaç sikke ile başlar",
        "3.5 territories, and the next one",
        "which floor needs a 3",
        "kırmızı",
        "constructor __proto__ toString",
        "KIRMIZI İKİ",
        "ac\u0327a\u0303o",
        "ΟΔΟΣ Straße 白は",
        "٣ ½ ²",
    ],
    *["Cluny’de 20'deyim", "it´s the 3rd player's", "Lorenzo", "0 players", "9" * 50, "a" * 200, "action a"],
    *["5 territories with 4 players", "if two players tie", "somos cinco", "3 kişiyiz", "red majority"],
]
SCRIPT = """
require(process.argv[1]);
const jobs = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(jobs.map(([index, questions]) => {
  const ranker = ludexRanking.open(index);
  return questions.map(([question, players]) => ranker.ask(question, { players }));
})));
"""


def in_node(jobs):
    command = ["node", "-e", SCRIPT, shipped("site", "assets", "ranking.js")]
    return json.loads(
        subprocess.run(command, input=json.dumps(jobs).encode(), capture_output=True, check=True).stdout
    )


def in_python(ranker, question, players):
    ranking = ranker.rank(question, players)
    results = [
        {
            "rule": ranker.index["rules"][match.rule],
            "faq": match.faq,
            "score": pytest.approx(ranking.confidence * ranking.share(match)),
            "rows": [row._asdict() for row in ranker.rows(ranking, match)],
        }
        for match in ranking.matches
    ]
    return {"answered": ranking.answered, "players": ranking.players, "results": results}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_browser_ranks_as_the_command_does(file):
    game = load_named(Library(), file.stem)
    practice = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    whole = {lang: [line["q"] for line in practice if line["lang"] == lang] for lang in game.languages}
    jobs = []
    for lang, questions in whole.items():
        growing = [question[:end] for question in questions for end in range(3, len(question), 11)]
        asked = [(question, None) for question in questions] + [
            (question, 3) for question in growing + AWKWARD
        ]
        jobs.append((export_index(game, lang), asked))
    for lang, (index, asked), answers in zip(whole, jobs, in_node(jobs), strict=True):
        ranker = Ranker(index)
        for (question, players), answer in zip(asked, answers, strict=True):
            assert answer == in_python(ranker, question, players), question
        for question, answer in zip(whole[lang], answers, strict=False):
            command = kb.ask(question, game=game.id, lang=lang)
            assert [hit.rule for hit in command.results] == [hit["rule"] for hit in answer["results"]]
        assert len(gzip.compress(json.dumps(index, separators=(",", ":")).encode())) < 100_000


def test_an_export_has_house_rules_and_untranslated_rules(write, harbour):
    own = write(
        "own.rules", 'variant own "Ours" of harbour\nrule kraken "The kraken" after fog\n  > It bites.\n'
    )
    index = export_index(load_named(Library(), str(harbour.parent), [str(own)]), "tr")
    (answers,) = in_node([(index, [("kraken", None), ("filo 3 gemi fleet", None)])])
    assert answers[0]["results"][0]["rule"] == "kraken"
    assert answers[1]["results"][0]["rows"] == [{"table": 0, "key": 3, "low": 3, "high": 3}]

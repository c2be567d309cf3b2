"""The score pad, what it saves, and the CSV that it exports."""

import csv
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kb.base.folders import shipped

KEY = "ludex:/:pad:harbour"
# As the first release saves it. Every later one must open this.
FORMAT_1 = {
    "version": 1,
    "scores": {
        "count": 3,
        "names": ["Ana", "Bo"],
        "sheets": {
            "final_score": [{"shared": {"bonus": 2}, "rows": [{"coins": 9, "flag": True}, {"docks": [3, 4]}]}]
        },
    },
    "before": None,
}


def enter(page, *rows):
    for seat, row in enumerate(rows):
        page.check(f"#_seat-{seat}")
        for field, value in row.items():
            inside = " ".join(f"[data-field={step}]" for step in field.split("."))
            page.fill("#_name" if field == "name" else f"{inside} input", str(value))


def totals(page):
    return page.locator("#_seats b")


def places(page):
    return page.locator(".scores").first.locator("tfoot tr").nth(1).locator("td")


def exported(page, tmp_path):
    with page.expect_download() as download:
        page.click("#_export")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    return path


def scored(ludex, *words):
    run = ludex("score", *words, "--json")
    assert run.status == 0, run.err
    return [(row["name"], row["value"], row["rank"]) for row in json.loads(run.out)["rows"]]


def test_negative_numbers_are_accepted_and_level_players_share_a_rank(visit, club, screen):
    page = visit(club + "en/harbour/score/?players=3", screen)
    luck = page.locator("[data-field=luck]")
    assert luck.locator("input").get_attribute("inputmode") is None  # that keypad has no minus
    luck.locator("input").press_sequentially("-3")
    enter(page, {"coins": 23}, {"coins": 23})
    luck.get_by_label("Less").click(click_count=3)
    enter(page, {}, {}, {"coins": 15})
    expect(totals(page)).to_have_text(["20", "20", "15"])
    expect(places(page)).to_have_text(["1", "1", "3"])
    expect(page.locator(".headline")).to_have_text("Level in first place: Player 1 and Player 2")


def test_it_shows_each_rules_part_the_tie_break_and_the_winner(visit, club, screen):
    page = visit(club + "en/harbour/score/?players=2", screen)
    enter(page, {"name": "Ana", "coins": 9, "bonus": 3})
    page.check("[data-field=flag] input")
    expect(page.locator(".headline")).to_have_text("In the lead: Ana")
    enter(page, {}, {"name": "Bo", "coins": 10, "luck": 2})
    expect(page.locator(".scores tbody tr")).to_have_text(["Wealth912", "The flag30"])
    expect(page.locator(".verdict p")).to_have_text(["Bo wins", "The tie was broken by: Ties"])


def test_a_player_with_nothing_to_enter_is_done_on_moving_on(visit, club):
    page = visit(club + "en/harbour/score/?players=2")
    page.click("#_next")
    page.fill("[data-field=coins] input", "4")
    expect(page.locator(".headline")).to_have_text("Player 2 wins")


def test_touch_targets_are_big(visit, site):
    page = visit(site + "tr/domus-domini/score/?players=6")
    page.fill("[data-field=points] input", "5")
    sizes = page.locator(
        "#_pad :is(button, select, input:not(.switch), label:has(.switch)), .tabs a, .picker"
    ).evaluate_all("parts => parts.map(part => Math.min(part.offsetWidth, part.offsetHeight))")
    assert len(sizes) > 20 and min(sizes) >= 44


def test_it_survives_a_reload_and_a_language_switch_and_a_clearing_can_be_undone(visit, club, screen):
    page = visit(club + "en/harbour/score/", screen)
    page.click("#_add")
    enter(page, {"name": "Ana", "coins": 7}, {"coins": 3})
    page.reload()
    expect(totals(page)).to_have_text(["7", "3", "0"])
    page.click("#_languages summary")
    page.follow("a[hreflang=tr]")
    expect(page.locator("#_seats label")).to_have_text(["Ana 7", "2. oyuncu 3", "3. oyuncu 0"])
    page.click("#_clear")
    expect(page.locator("#_seats label").first).to_have_text("Ana –")
    page.reload()
    page.click("#_undo")
    expect(totals(page)).to_have_text(["7", "3", "0"])


def test_removing_a_player_or_lowering_the_count_loses_nothing(visit, club):
    page = visit(club + "en/harbour/score/?players=3")
    enter(page, {"coins": 1}, {"coins": 2}, {"coins": 3})
    page.check("#_seat-1")
    page.click("#_remove")
    expect(totals(page)).to_have_text(["1", "3"])
    assert page.input_value("#_players") == "2"
    page.click("#_undo")
    expect(totals(page)).to_have_text(["1", "2", "3"])
    page.select_option("#_players", "2")
    expect(totals(page)).to_have_text(["1", "2"])
    page.select_option("#_players", "3")
    expect(totals(page)).to_have_text(["1", "2", "3"])


def test_two_tabs_keep_one_pad(visit, club):
    page = visit(club + "en/harbour/score/?players=2")
    other = page.context.new_page()
    other.goto(page.url)
    enter(other, {"coins": 5})
    expect(totals(page)).to_have_text(["5", "0"])


def test_rounds_add_up_and_a_house_rule_changes_the_scores(visit, site, ludex, tmp_path):
    page = visit(site + "en/basari/score/?players=3")
    enter(
        page, {"name": "Ana", "gems.red": 5}, {"name": "Bo", "gems.red": 5, "merchants": 13}, {"name": "Bo"}
    )
    expect(page.locator(".verdict-open")).to_have_text("The rules leave this result openTied majorities")
    page.select_option("#_house", "lunch-club")
    expect(page.locator(".rounds label")).to_have_count(2)
    page.click("#_next")
    page.click("#_onward")
    enter(page, {"bargains": 2, "gems.blue": 1}, {"points": 4}, {"points": 6})
    expect(totals(page)).to_have_text(["19", "23", "6"])
    expect(page.locator(".headline")).to_have_text("Bo wins")
    sheet = exported(page, tmp_path)
    assert scored(ludex, "basari", sheet, "--with", "lunch-club") == [
        ("Ana", 19, 2),
        ("Bo", 23, 1),
        ("Bo (3)", 6, 3),
    ]
    page.select_option("#_house", "short-game")  # which has no field for bargains
    expect(totals(page)).to_have_text(["8+?", "4+?", "6"])


def test_a_rule_with_several_labelled_parts_has_a_row_for_each(visit, site):
    page = visit(site + "en/lorenzo/score/?players=2")
    enter(page, {"military": 9}, {"military": 3})
    rows = page.locator(".scores tr:has-text('military')")
    expect(rows).to_have_text(["Most military points50", "Second in military points02"])


def test_a_half_filled_column_keeps_the_totals_live_but_names_no_winner(visit, site):
    page = visit(site + "en/lorenzo/score/?players=3")
    enter(page, {"points": 10, "military": 2, "seat": 3})
    expect(totals(page).first).to_have_text("15")
    expect(page.locator(".verdict-waiting")).to_contain_text("leave out: Place on the turn order track")
    enter(page, {}, {"seat": 2}, {"points": 1})
    expect(page.locator(".headline")).to_have_text("Player 1 wins")


@pytest.mark.parametrize("game", ["domus-domini", "house-of-fado", "lorenzo"])
def test_a_games_sample_scores_as_the_command_does_and_comes_back_as_csv(visit, site, ludex, tmp_path, game):
    sample = shipped("rulesets", game, "sample.csv")
    page = visit(f"{site}pt/{game}/score/?players=4", "desktop")
    for seat, row in enumerate(csv.DictReader(Path(sample).read_text().splitlines())):
        page.check(f"#_seat-{seat}")
        page.locator("#_pad").evaluate(FILL_IN, row)
    wanted = scored(ludex, game, sample)
    expect(totals(page)).to_have_text([str(value) for _, value, _ in wanted])
    assert scored(ludex, game, exported(page, tmp_path)) == wanted


FILL_IN = """(pad, row) => {
  const type = (input, text) => ((input.value = text), input.dispatchEvent(new Event("input")));
  for (const [name, cell] of Object.entries(row)) {
    const field = pad.querySelector(`[data-field=${name}]`);
    if (!field) type(pad.querySelector("#_name"), cell);
    else if (field.matches("label")) cell === "yes" && field.click();
    else cell.split(",").forEach((item, at) => {
      field.querySelector(".actions button")?.click();
      type(field.querySelectorAll("input")[at], item);
    });
  }
}"""


def test_another_sheet_of_a_game_comes_back_as_csv(visit, site, ludex, tmp_path):
    page = visit(site + "en/lorenzo/score/?players=2")
    page.select_option("#_sheet", "next_seat")
    enter(page, {"seat": 1}, {"seat": 2, "council": 1})
    expect(totals(page)).to_have_text(["2", "1"])
    expect(page.locator(".verdict")).to_have_count(0)  # it is not ranked
    assert [value for _, value, _ in scored(ludex, "lorenzo", exported(page, tmp_path))] == [2, 1]


def test_every_kind_of_field_and_any_name_comes_back_as_csv(visit, club, own_games, ludex, tmp_path):
    names = ["=1+1", '<img src=x onerror=ran=1>, "Ş"', "-", "@a;b"]
    page = visit(club + "en/harbour/score/?players=4")
    enter(page, *({"name": name} for name in names))
    page.fill("[data-field=bonus] input", "5")
    page.fill("[data-field=luck] input", "-2")
    page.check("[data-field=flag] input")
    page.check("[data-field=trade] [value=salt]")
    for field in ("docks", "docks", "ships"):
        page.click(f"[data-field={field}] >> text=Add one")
    expect(page.locator("#_seats small")).to_have_text(names)
    expect(totals(page)).to_have_text(["0", "0", "0", "7"])
    sheet = exported(page, tmp_path)
    rows = list(csv.reader(sheet.read_text("utf-8-sig").splitlines()))
    assert [row[0] for row in rows[1:]] == ["'=1+1", names[1], "'-", "'@a;b"]
    wanted = list(zip(names, [0, 0, 0, 7], [2, 2, 2, 1], strict=True))
    assert scored(ludex, "harbour", sheet, "--rulesets", own_games) == wanted
    assert page.evaluate("window.ran") is None


def with_saved(visit, club, text):
    origin = {"origin": club.rstrip("/"), "localStorage": [{"name": KEY, "value": text}]}
    return visit(club + "en/harbour/score/", storage_state={"cookies": [], "origins": [origin]})


def test_format_1_opens_and_is_what_is_saved(visit, club):
    page = with_saved(visit, club, json.dumps(FORMAT_1))
    expect(page.locator("#_seats label")).to_have_text(["Ana 11", "Bo 7", "Player 3 0"])
    page.fill("[data-field=coins] input", "8")
    saved = json.loads(page.evaluate("key => localStorage[key]", KEY))
    assert saved["version"] == 1 and saved["scores"]["sheets"]["final_score"][0]["rows"][0]["coins"] == 8


@pytest.mark.parametrize(
    ("text", "kept_at"),
    [
        ('{"version":2}', KEY),
        ("{torn", KEY + ":unreadable"),
        ('{"version":1,"scores":7}', KEY + ":unreadable"),
    ],
)
def test_saved_data_that_cannot_be_read_is_kept(visit, club, text, kept_at):
    page = with_saved(visit, club, text)
    page.fill("[data-field=coins] input", "8")
    expect(totals(page)).to_have_text(["8", "0"])
    assert text in (kept := page.evaluate("key => localStorage[key]", kept_at)) or text == json.loads(kept)
    expect(page.locator("#_tools .notice")).to_have_count(int(kept_at == KEY))


def test_it_says_when_the_browser_will_not_save(visit, club):
    page = visit(club + "en/harbour/score/")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    page.fill("[data-field=coins] input", "8")
    expect(page.locator("#_tools .notice")).to_contain_text("not saving")
    expect(totals(page)).to_have_text(["8", "0"])

// The score pad's result, laid out like a paper pad: a column for each player, a row for each rule.

/** @param {Sheet} sheet @param {Scored[]} rounds @param {number} current @returns {any[]} */
function padResult(sheet, rounds, current) {
  const names = sheet.store.shortNames(sheet.count);
  const standings = sheet.standings(rounds);
  const several = sheet.length > 1;
  const troubled = rounds.findIndex((round) => round.trouble);
  if (several && troubled >= 0) rounds[troubled].trouble.prepend(make("p", {}, say("round", { number: troubled + 1 })));
  const places = standings?.[0].rank ? [[say("place"), standings.map((row) => row.rank)]] : [];
  const foot = (rows) => [[say("total"), rows.map(totalInWords)], ...(rows === standings ? places : [])];
  const { rows } = rounds[current];
  const byRound = rounds.map((round, at) => [
    say("round", { number: at + 1 }),
    names.map((_, seat) => totalInWords(round.rows?.[seat])),
  ]);
  return [
    make("div", { role: "status" }, rounds[troubled]?.trouble ?? outcome(sheet, rounds, standings)),
    several && standings && scoreTable(say("all_rounds"), names, byRound, foot(standings)),
    rows && scoreTable(several ? byRound[current][0] : say("rule"), names, partRows(sheet.referee, rows), foot(rows)),
  ];
}

/** Who has won or leads, or why that is not known. @param {Sheet} sheet @param {Scored[]} rounds @param {?Standing[]} standings */
function outcome(sheet, rounds, standings) {
  if (!standings) return make("p.lead", {}, say("empty"));
  const { referee, entry } = sheet;
  const open = standings.flatMap((row) => row.open);
  const silence = open.length > 0 && make("p", {}, ruleLinks(referee, open));
  if (!standings[0].rank) return silence && verdict("open", say("unsettled"), silence);
  const first = sheet.store.names(sheet.count).filter((_, at) => standings[at].rank === 1);
  const listed = { names: new Intl.ListFormat(LANG).format(first) };
  const best = Math.max(...standings.map((row) => row.value));
  const tied = sheet.length === 1 && standings.filter((row) => row.value === best).length > first.length;
  const tieBreaks = entry.clauses.filter((clause) => clause.kind === "tiebreak").map((clause) => clause.rule);
  const tieBreak = tied && make("p", {}, say("tie_broken"), " ", ruleLinks(referee, tieBreaks));
  const unbroken = sheet.length === 1 && !silence && make("p", {}, say("tie_stands"), " ", ruleLinks(referee, tieBreaks));
  if (first.length > 1)
    return verdict("open", say("level", listed), unbroken, silence && [make("p", {}, say("unsettled")), silence]);
  const over = rounds.every((round) => round.started) && rounds.at(-1).whole;
  return verdict(over ? "yes" : "figure", say(over ? "winner" : "leader", listed), tieBreak);
}

/** Each rule's part, in a row for each label that it has, and then whatever else the sheet shows. @param {Referee} referee @param {Line[]} rows */
function partRows(referee, rows) {
  const said = (row, kind, rule) => row.reasons.filter((reason) => reason.kind === kind && reason.rule === rule);
  const labels = (kind, rule) => [
    ...new Set(rows.flatMap((row) => said(row, kind, rule)).map((reason) => reason.text)),
  ];
  const across = (kind, rule, label, cell) =>
    rows.map((row) =>
      cell(
        said(row, kind, rule).filter(({ text }) => text === label),
        row,
      ),
    );
  const heading = (rule, label) => ruleLink(rule, label || ruleTitle(referee, rule));

  const scoring = new Set(rows.flatMap((row) => [...Object.keys(row.parts), ...unknownIn(row)]));
  const parts = [...scoring].flatMap((rule) => {
    const amount = (adds, row) => {
      const unknown = adds.length ? adds.some(({ value }) => value === null) : unknownIn(row).includes(rule);
      return unknown ? "?" : sum(adds.map(({ value }) => value));
    };
    const own = labels("add", rule);
    return (own.length ? own : [""]).map((label) => [heading(rule, label), across("add", rule, label, amount)]);
  });
  const showing = new Set(rows.flatMap((row) => row.reasons.map((reason) => reason.rule)));
  const figures = (found) => found.map(({ figure }) => figure).join(", ") || "–";
  const shown = [...showing].flatMap((rule) =>
    labels("show", rule).map((label) => [make("i", {}, heading(rule, label)), across("show", rule, label, figures)]),
  );
  return [...parts, ...shown];
}

/** @typedef {[heading: any, cells: any[]]} PadRow */

/** @param {string} corner @param {string[]} names @param {PadRow[]} body @param {PadRow[]} foot */
function scoreTable(corner, names, body, foot) {
  const line = ([heading, cells]) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, heading),
      cells.map((cell) => make("td", {}, cell)),
    );
  const head = make(
    "tr",
    {},
    [corner, ...names].map((name) => make("th", { scope: "col", title: name }, name)),
  );
  const grid = make(
    "table",
    { style: `--players: ${names.length}` },
    make("thead", {}, head),
    make("tbody", {}, body.map(line)),
    make("tfoot", {}, foot.map(line)),
  );
  return make("div.scores", { role: "group", tabindex: 0, "aria-label": corner }, grid);
}

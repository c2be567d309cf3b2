// The score pad's result, laid out like a paper pad: a column for each player, a row for each rule.

/** @param {Sheet} sheet @param {Scored[]} rounds @param {number} current @returns {any[]} */
function padResult(sheet, rounds, current) {
  const names = sheet.store.names(sheet.count);
  const standings = sheet.standings(rounds);
  const several = sheet.length > 1;
  const troubled = rounds.findIndex((round) => round.trouble);
  if (several && troubled >= 0) rounds[troubled].trouble.prepend(make("p", {}, say("round", { number: troubled + 1 })));
  const places = standings?.[0].rank ? [[say("place"), standings.map((row) => row.rank)]] : [];
  const foot = (rows) => [[say("total"), rows.map(totalInWords)], ...(rows === standings ? places : [])];
  const { rows } = rounds[current];
  const byRound = rounds.map((round, at) => [say("round", { number: at + 1 }), names.map((_, seat) => totalInWords(round.rows?.[seat]))]);
  return [
    make("div", { role: "status" }, rounds[troubled]?.trouble ?? outcome(sheet, rounds, standings, names)),
    several && standings && scoreTable(say("all_rounds"), names, byRound, foot(standings)),
    rows && scoreTable(several ? byRound[current][0] : say("rule"), names, partRows(sheet.referee, rows), foot(rows)),
  ];
}

/** Who has won or leads, or why that is not known. */
function outcome(sheet, rounds, standings, names) {
  if (!standings) return make("p.lead", {}, say("empty"));
  const { referee, entry } = sheet;
  const open = standings.flatMap((row) => row.open);
  const silence = open.length > 0 && make("p", {}, ruleLinks(referee, open));
  if (!standings[0].rank) return silence && verdict("open", say("unsettled"), silence);
  const first = names.filter((_, at) => standings[at].rank === 1);
  const listed = { names: new Intl.ListFormat(LANG).format(first) };
  const best = Math.max(...standings.map((row) => row.value));
  const tied = sheet.length === 1 && standings.filter((row) => row.value === best).length > first.length;
  const tieBreaks = entry.clauses.filter((clause) => clause.kind === "tiebreak").map((clause) => clause.rule);
  const tieBreak = tied && make("p", {}, say("tie_broken"), " ", ruleLinks(referee, tieBreaks));
  if (first.length > 1) return verdict("open", say("level", listed), tieBreak, silence && [make("p", {}, say("unsettled")), silence]);
  const over = rounds.every((round) => round.started) && rounds.at(-1).whole;
  return verdict(over ? "yes" : "figure", say(over ? "winner" : "leader", listed), tieBreak);
}

/** Each rule's part, and whatever else the sheet shows. @param {Referee} referee @param {Line[]} rows */
function partRows(referee, rows) {
  const rules = new Set(rows.flatMap((row) => [...Object.keys(row.parts), ...(row.rank === null ? row.open : [])]));
  const part = (row, rule) => (has(row.parts, rule) ? row.parts[rule] : row.open.includes(rule) ? "?" : 0);
  // A rule whose part always has the same label goes by that.
  const adds = rows.flatMap((row) => row.reasons.filter(({ kind }) => kind === "add"));
  const heading = (rule) => {
    const labels = [...new Set(adds.filter((reason) => reason.rule === rule).map((reason) => reason.text))];
    return (labels.length === 1 && labels[0]) || ruleTitle(referee, rule);
  };
  const parts = [...rules].map((rule) => [ruleLink(rule, heading(rule)), rows.map((row) => part(row, rule))]);
  const shown = new Map();
  rows.forEach((row, seat) => {
    for (const reason of row.reasons.filter(({ kind }) => kind === "show")) {
      const label = reason.text || reason.title;
      if (!shown.has(label)) shown.set(label, [make("i", {}, label), rows.map(() => "–")]);
      shown.get(label)[1][seat] = reason.figure;
    }
  });
  return [...parts, ...shown.values()];
}

/** @typedef {[heading: any, cells: any[]]} PadRow */

/** @param {string} corner @param {string[]} names @param {PadRow[]} body @param {PadRow[]} foot */
function scoreTable(corner, names, body, foot) {
  const line = ([heading, cells]) => make("tr", {}, make("th", { scope: "row" }, heading), cells.map((cell) => make("td", {}, cell)));
  const head = make("tr", {}, [corner, ...names].map((name) => make("th", { scope: "col", title: name }, name)));
  const grid = make("table", { style: `--players: ${names.length}` }, make("thead", {}, head), make("tbody", {}, body.map(line)), make("tfoot", {}, foot.map(line)));
  return make("div.scores", { role: "group", tabindex: 0, "aria-label": corner }, grid);
}

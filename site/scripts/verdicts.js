// The referee's result in words. Whatever it says, it names the rules that it rests on.

/** @param {Referee} referee @param {string} rule */
function ruleTitle(referee, rule) {
  return labelIn(has(referee.game.titles, rule) ? referee.game.titles[rule] : null, LANG, rule);
}

/** @param {Referee} referee @param {string[]} rules */
function ruleLinks(referee, rules) {
  return make(
    "span.links",
    {},
    [...new Set(rules)].map((rule) => ruleLink(rule, ruleTitle(referee, rule))),
  );
}

/** @param {"yes" | "no" | "open" | "figure" | "waiting"} kind @param {string} headline @param {...any} details */
function verdict(kind, headline, ...details) {
  return make(`div.verdict.verdict-${kind}`, {}, make("p.headline", {}, headline), details);
}

/**
 * A position that cannot occur, or a gap in the rules. The message has the rule's id, and players know its title.
 * @param {Referee} referee @param {string} name @param {Line} line @param {...any} details
 */
function complaint(referee, name, line, ...details) {
  const assumed = (referee.game.entries[name].assumes ?? []).map((clause) => clause.rule);
  const rule = line.rule ?? assumed.find((id) => line.error.includes(`(${id})`));
  const text = line.rule
    ? line.error.replace(rule, () => `“${ruleTitle(referee, rule)}”`)
    : line.error.replace(` (${rule})`, "");
  return verdict("waiting", text, details, rule && make("p", {}, ruleLinks(referee, [rule])));
}

/** @param {Referee} referee @param {string} name @param {Line} line @returns {HTMLElement} */
function verdictOn(referee, name, line) {
  if (line.error) return complaint(referee, name, line);
  const { kind, clauses } = referee.game.entries[name];
  const reasons = (...kinds) => line.reasons.filter((reason) => kinds.includes(reason.kind));
  const cited = (reason) => make("p", {}, reason.text, " ", ruleLinks(referee, [reason.rule]));
  const figure = (label, reason) => make("p.part", {}, label, make("b", {}, reason.figure));
  const shown = reasons("show").map((reason) => figure(make("span", {}, reason.text || reason.title), reason));
  if (line.ok === false) return verdict("no", say("refused"), reasons("require").map(cited), shown);

  const told = reasons("open").filter((reason) => reason.text);
  const untold = line.open.filter((rule) => !told.some((reason) => reason.rule === rule));
  const open = [told.map(cited), untold.length > 0 && make("p", {}, ruleLinks(referee, untold))];
  const rules = clauses.map((clause) => clause.rule);
  if (kind === "check") {
    if (!line.ok) return verdict("open", say("silent"), open, shown);
    const checked = ruleLinks(referee, rules);
    const few = checked.children.length <= 2;
    return verdict(
      "yes",
      say("allowed"),
      shown,
      few ? make("p", {}, checked) : make("details", {}, make("summary", {}, say("checked")), checked),
    );
  }
  if (kind === "value") {
    if (line.open.length) return verdict("open", say("silent"), open);
    return verdict("figure", reasons("value")[0].figure, make("p", {}, ruleLinks(referee, rules)));
  }
  const parts = reasons("add").map((reason) => figure(ruleLink(reason.rule, reason.text || reason.title), reason));
  if (line.open.length) return verdict("open", say("so_far", line), open, parts, shown);
  return verdict("figure", `${say("total")}: ${line.value}`, parts, shown);
}

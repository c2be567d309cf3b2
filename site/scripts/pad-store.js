// The score pad's saved data, one for each game and shared by all languages and house rules.
// Format 1 must open in every later release: docs/site.md describes it.

const PAD_VERSION = 1;
const ROOMY_COUNT = 4;

/** @typedef {{shared: object, rows: object[]}} Round Only the fields that were entered. */
/** @typedef {{count: ?number, names: string[], sheets: Record<string, Round[]>}} Scores */

class PadStore {
  constructor() {
    this.name = `pad:${page.game}`;
    this.read();
  }

  read() {
    const saved = lasting.get(this.name);
    /** Why the scores are not being saved, as the key of a phrase. @type {?string} */
    this.trouble = saved?.version > PAD_VERSION ? "newer" : null;
    const sound = saved?.version === PAD_VERSION && areScores(saved.scores);
    if (!sound && !this.trouble && lasting.text(this.name))
      lasting.put(`${this.name}:unreadable`, lasting.text(this.name));
    /** @type {Scores} */
    this.scores = sound ? saved.scores : { count: null, names: [], sheets: {} };
    /** What an undo would bring back, and the phrase that says what happened. @type {?{why: string, scores: Scores}} */
    this.before = sound && areScores(saved.before?.scores) && has(page.words, saved.before.why) ? saved.before : null;
  }

  save() {
    if (this.trouble === "newer") return;
    this.trouble = lasting.put(this.name, { version: PAD_VERSION, scores: this.scores, before: this.before })
      ? null
      : "unsaved";
  }

  /** A round of a sheet, with a row for each player. Rows past the count are kept, in case it goes up again. */
  round(sheet, number, count) {
    const { sheets } = this.scores;
    if (!has(sheets, sheet)) sheets[sheet] = [];
    while (sheets[sheet].length <= number) sheets[sheet].push({ shared: {}, rows: [] });
    const round = sheets[sheet][number];
    while (round.rows.length < count) round.rows.push({});
    return round;
  }

  /** Each player's name, or else their seat. No two are the same. @param {number} count */
  names(count) {
    const names = [];
    for (let at = 0; at < count; at++) {
      let name = this.scores.names[at]?.trim() || say("seat", { number: at + 1 });
      while (names.includes(name)) name += ` (${at + 1})`;
      names.push(name);
    }
    return names;
  }

  /** For narrow columns, where "Player 5" would lose its number. @param {number} count */
  shortNames(count) {
    return this.names(count).map((name, at) =>
      count > ROOMY_COUNT && !this.scores.names[at]?.trim() ? `#${at + 1}` : name,
    );
  }

  /** @param {number} seat @param {string} name */
  rename(seat, name) {
    const { names } = this.scores;
    while (names.length <= seat) names.push("");
    names[seat] = name;
  }

  /** @param {string} sheet */
  clear(sheet) {
    this.before = { why: "cleared", scores: structuredClone(this.scores) };
    delete this.scores.sheets[sheet];
  }

  /** @param {number} seat */
  remove(seat) {
    this.before = { why: "removed", scores: structuredClone(this.scores) };
    this.scores.names.splice(seat, 1);
    for (const round of Object.values(this.scores.sheets).flat()) round.rows.splice(seat, 1);
    this.scores.count -= 1;
  }

  /** An undo can itself be undone, so what was entered since is not lost either. */
  undo() {
    [this.scores, this.before] = [this.before.scores, { why: "swapped", scores: this.scores }];
  }
}

/** @param {any} scores */
function areScores(scores) {
  const listOf = (items, test) => Array.isArray(items) && items.every(test);
  const isRound = (round) => isObject(round?.shared) && listOf(round.rows, isObject);
  return (
    isObject(scores?.sheets) &&
    listOf(scores.names, (name) => typeof name === "string") &&
    Object.values(scores.sheets).every((rounds) => listOf(rounds, isRound))
  );
}

/** @param {object} values */
const touched = (values) => Object.keys(values).length > 0;

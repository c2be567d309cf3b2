// Scoring one sheet. The referee scores and ranks each round; this adds the rounds up.

/**
 * @typedef {object} Scored  One round.
 * @property {boolean} started  Something has been entered.
 * @property {boolean} whole  Something has been entered for every player.
 * @property {object} input  What the referee was given.
 * @property {?Line[]} rows  Each player's result, unless the round cannot be scored.
 * @property {?HTMLElement} trouble  Why it cannot, or why its rows are only provisional.
 */

/** @typedef {{value: number, open: string[], rank: ?number}} Standing */

class Sheet {
  /** @param {Referee} referee @param {string} name @param {PadStore} store @param {number} count */
  constructor(referee, name, store, count) {
    Object.assign(this, { referee, name, store, count });
    this.entry = referee.game.entries[name];
    this.columns = referee.game.records[this.entry.record];
    this.fields = new Fields(referee, count);
    this.length = edition().rounds[name][count];
  }

  /** @param {number} number From 0 @returns {Round} */
  round(number) {
    return this.store.round(this.name, number, this.count);
  }

  /** @returns {Scored[]} */
  scoreAll() {
    return Array.from({ length: this.length }, (_, number) => this.score(this.round(number)));
  }

  /** @param {Round} round @returns {Scored} */
  score(round) {
    const { fields, entry, columns } = this;
    const rows = round.rows.slice(0, this.count).map((row) => fields.input(columns, row));
    const shared = fields.input(entry.fields, round.shared);
    const entered = round.rows.slice(0, this.count).map(touched);
    const state = {
      started: entered.includes(true) || touched(round.shared),
      whole: !entered.includes(false),
      input: { ...shared, sheet: rows },
    };
    if (!state.started) return { ...state, rows: null, trouble: null };
    const names = this.store.names(this.count);
    const problems = [
      fields.problem(entry.fields, shared),
      ...rows.map((row, at) => fields.problem(columns, row, `${names[at]}, `)),
    ];
    const problem = problems.find(Boolean);
    if (problem) return { ...state, rows: null, trouble: verdict("waiting", problem) };
    const line = this.referee.evaluate(this.name, state.input, LANG, true);
    return { ...state, ...(line.error ? this.provisional(state.input, line) : { rows: line.rows, trouble: null }) };
  }

  /**
   * A column that is half filled in can be impossible, as with two players in the first seat. If the
   * sheet scores without it, the totals stay live, are said to leave it out, and have no winner.
   */
  provisional(input, refusal) {
    for (const column of refusal.rule ? [] : this.columns) {
      const given = input.sheet.filter((row) => has(row, column.name)).length;
      if (given === 0 || given === this.count) continue;
      const sheet = input.sheet.map(({ [column.name]: _, ...rest }) => rest);
      const { rows } = this.referee.evaluate(this.name, { ...input, sheet }, LANG, true);
      const note = make("p", {}, say("provisional", { field: this.fields.label(column) }));
      if (rows)
        return {
          rows: rows.map((row) => ({ ...row, rank: null })),
          trouble: complaint(this.referee, this.name, refusal, note),
        };
    }
    return { rows: null, trouble: complaint(this.referee, this.name, refusal) };
  }

  /**
   * Each player's total and rank over the rounds that have been started, or null if one cannot be scored.
   * Over several rounds the highest total is first, and level players share a rank.
   * @param {Scored[]} rounds @returns {?Standing[]}
   */
  standings(rounds) {
    const started = rounds.filter((round) => round.started);
    if (!started.length || started.some((round) => !round.rows)) return null;
    if (this.length === 1) return started[0].rows;
    const totals = started[0].rows.map((_, at) => ({
      value: sum(started.map((round) => round.rows[at].value)),
      open: started.flatMap((round) => unknownIn(round.rows[at])),
    }));
    const settled = totals.every((total) => !total.open.length) && started.every((round) => !round.trouble);
    return totals.map((total) => ({
      ...total,
      rank: settled ? 1 + totals.filter((other) => other.value > total.value).length : null,
    }));
  }
}

/** The rules that leave a total open. One that leaves only a tie unsettled is not among them. @param {Standing} row */
function unknownIn(row) {
  return row.rank === null ? row.open : [];
}

/** A total, with a mark if the rules leave part of it open. @param {Standing} [row] */
function totalInWords(row) {
  if (!row) return "–";
  return unknownIn(row).length ? `${row.value}+?` : String(row.value);
}

// The browser's twin of kb/search: the same index and question give the same ranking.
// A classic script with no dependencies, so that it runs from file:// and under Node.

/**
 * @typedef {object} Row  A table row that the question asks about, to be shown first.
 * @property {number} table  Which table: its position, from 0, among the `Table` pieces of `RulePage.lead`.
 * @property {number} key  The number asked about, or the position of the option named.
 * @property {number} low  The row's lowest key, as in `kb.prose.passages.Row`.
 * @property {number} high  Its highest key.
 *
 * @typedef {object} Result
 * @property {string} rule  The rule's id.
 * @property {?string} faq  The id of the rule's FAQ entry to lead with, if one fits the question.
 * @property {number} score  From 0 to 1.
 * @property {Row[]} rows  Usually empty.
 *
 * @typedef {object} Ranking
 * @property {boolean} answered  If false, the results are only the nearest guesses.
 * @property {?number} players  The count that the question names, or else the one given, or else null.
 * @property {Result[]} results  Up to five different rules, best first. None for an empty question.
 */
(() => {
  "use strict";
  const stems = (text) =>
    (text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/ı/g, "i").match(/[\p{L}\p{N}]+/gu) || [])
      .map((word) => word.slice(0, 5));

  /**
   * @param {object} index  What `kb.search.export.export_index` gives.
   * @returns {{ask: (question: string, options?: {players?: ?number}) => Ranking}}
   */
  function open(index) {
    const postings = new Map(Object.entries(index.postings));
    function ask(question, { players = null } = {}) {
      const totals = new Map();
      for (const stem of new Set(stems(question))) {
        for (const [at, weight] of postings.get(stem) || []) totals.set(at, (totals.get(at) || 0) + weight);
      }
      const numbers = (question.match(/\d+/g) || []).map(Number);
      const rowsOf = (rows, table) =>
        numbers.flatMap((key) => rows.filter(([l, h]) => l <= key && key <= h).map(([low, high]) => ({ table, key, low, high })));
      const results = [...totals].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, 5).map(([at, total]) => (
        { rule: index.rules[at], faq: null, score: total / (total + 300), rows: index.tables[at].flatMap(rowsOf) }));
      return { answered: results.length > 0 && results[0].score >= 0.4, players, results };
    }
    return { ask };
  }

  globalThis.ludexRanking = { open };
})();

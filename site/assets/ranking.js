// The browser's twin of kb/search: the same index and question give the same ranking.
//
// Each part below mirrors the Python file that it names, where the reasons are, and does its sums in the
// same order. The index carries all that is particular to a language or a game. It is one classic script
// with no dependencies, so that it runs from file:// and under Node.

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
 *   One that the question names may be more or fewer than the game seats.
 * @property {Result[]} results  Up to five different rules, best first. None for an empty question.
 *
 * @typedef {{text: string, meanings: Map<string, number>, hints: string[], key: string,
 *   carries: boolean}} Word
 * @typedef {{typed: string, word: Word, weight: number, known: boolean, evidence: Map<number, number>}} Clue
 * @typedef {{rule: number, points: number, alike: number, faq: ?string}} Match
 */
(() => {
  "use strict";

  const listed = (text) => (text ? text.split(" ") : []);
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const mapOf = (object) => new Map(Object.entries(object));
  const isDigits = (text) => /^\p{Nd}+$/u.test(text);

  // ---- words.py

  const [GENERAL, QUESTION, TOPIC, TERM, NUMBER, FUNCTION, START, PAIR, FOREIGN] = "=!?@#.*+~";
  const [LONGEST_PHRASE, STEM_LETTERS, SHORTEST_STEM, LONGEST_ENDING, LONGEST_WORD] = [4, 5, 3, 9, 40];
  const SPELT = { ı: "i", ß: "ss", ς: "σ", "’": "'" };

  function plain(text) {
    const letters = text.replace(/´/g, "'").normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
    return letters.replace(/[ıßς’]/g, (letter) => SPELT[letter]);
  }

  function split(text) {
    const spaced = text.replace(/[^\p{L}\p{N}]/gu, " ").replace(/[\u3040-\u9fff]/g, " $& ");
    return spaced.match(/[0-9]+|[^ 0-9]+/g) || [];
  }

  /** @returns {Word} */
  function wordOf(text, stem, senses) {
    const kin = (sense) => senses.filter((other) => other[0] === sense[0]).length;
    const meanings = new Map(senses.map((sense) => [sense, 1 / Math.sqrt(kin(sense))]));
    const isFunction = stem[0] === FUNCTION;
    if (isFunction || !senses.length) meanings.set(isFunction ? stem : stem.slice(0, STEM_LETTERS), 1);
    const starts = [START + text.slice(0, 3), START + START + text.slice(0, 4)];
    const hints = isFunction || isDigits(text) ? [] : starts;
    const [chief] = [TERM, TOPIC, GENERAL].flatMap((kind) => senses.filter((sense) => sense[0] === kind));
    const key = chief || [...meanings.keys()][0];
    const carries = ![FUNCTION, QUESTION, NUMBER].includes(key[0]) && !isDigits(key);
    return { text, meanings, hints, key, carries };
  }

  class Reader {
    constructor(lexicon) {
      this.function = new Set(listed(lexicon.function));
      this.senses = mapOf(lexicon.senses);
      this.depth = lexicon.depth;
      this.endings = new Set(listed(lexicon.endings));
      this.hardening = mapOf(lexicon.hardening);
      this.rewrites = lexicon.rewrites.map(([pattern, words]) => [new RegExp(pattern, "g"), words]);
      this.clitics = lexicon.clitics && new RegExp("([a-z0-9])" + lexicon.clitics, "g");
    }

    spellings(text) {
      const read = this.rewrites.reduce((left, [pattern, words]) => left.replace(pattern, words), plain(text));
      const whole = this.clitics ? read.replace(this.clitics, "$1") : read;
      return split(whole).map((word) => word.slice(0, LONGEST_WORD));
    }

    without(names, question) {
      const typed = this.spellings(question);
      const text = names.reduce((left, name) => left.split(` ${name} `).join(" "), ` ${typed.join(" ")} `);
      const rest = listed(text.trim());
      return rest.every((word) => this.function.has(word)) ? typed : rest;
    }

    forms(word) {
      const lengths = new Set([word.length]);
      for (let step = 0; step < this.depth; step++) {
        for (const end of [...lengths]) {
          for (let cut = Math.max(2, end - LONGEST_ENDING); cut < end; cut++) {
            if (this.endings.has(word.slice(cut, end))) lengths.add(cut);
          }
        }
      }
      return [...lengths].sort((a, b) => b - a).map((length) => word.slice(0, length));
    }

    /** @returns {[string, string[]]} A word's stem and senses. */
    lookUp(word) {
      const sensesOf = (key) => listed(this.senses.get(key));
      if (this.function.has(word)) return [FUNCTION + word, sensesOf(FUNCTION + word)];
      const every = this.forms(word);
      const stem = every.filter((form) => form.length >= SHORTEST_STEM).pop() || word;
      const forms = every.filter((form) => this.depth > 1 || form.length >= stem.length);
      for (const form of forms) {
        const last = form.slice(-1);
        const root = this.senses.has(form) ? form : form.slice(0, -1) + (this.hardening.get(last) || last);
        if (this.senses.has(root)) return [this.depth > 1 ? root : stem, sensesOf(root)];
      }
      const foreign = [...forms, word.replace(/s$/, "")].find((form) => this.senses.has(FOREIGN + form));
      return [stem, foreign ? sensesOf(FOREIGN + foreign) : []];
    }

    /** @returns {Word[]} */
    read(spellings) {
      const found = spellings.map((spelling) => this.lookUp(spelling));
      const [stems, senses] = [0, 1].map((part) => found.map((both) => both[part]));
      for (let end = 2; end <= stems.length; end++) {
        for (let start = Math.max(0, end - LONGEST_PHRASE); start < end - 1; start++) {
          const phrase = this.senses.get(stems.slice(start, end).join(" "));
          if (!phrase) continue;
          const last = stems.slice(start, end).map((stem) => stem[0] !== FUNCTION).lastIndexOf(true);
          const at = last < 0 ? end - 1 : start + last;
          senses[at] = [...new Set([...listed(phrase), ...senses[at]])];
        }
      }
      const words = spellings.map((spelling, at) => wordOf(spelling, stems[at], senses[at]));
      const carrying = words.filter((word) => word.carries);
      carrying.forEach((word, at) => {
        for (const other of carrying.slice(Math.max(0, at - 2), at)) {
          if (other.key !== word.key) word.hints.push(PAIR + [word.key, other.key].sort().join(PAIR));
        }
      });
      return words;
    }
  }

  // ---- spelling.py

  const [BY_EAR, UNFINISHED, SWAPPED, DROPPED, NO_VOWELS, CUT_SHORT, MISTYPED, UNLIKE] = Array(8).keys();
  const ALIKE = { c: "k", q: "k", v: "b", z: "s", j: "g", y: "i", h: "" };

  function sound(word) {
    const letters = word.replace(/qu/g, "k").replace(/c([ei])/g, "s$1").replace(/ch/g, "x");
    return letters.replace(/[cqvzjyh]/g, (letter) => ALIKE[letter]).replace(/(.)\1+/g, "$1") || word;
  }

  function oneSlip(first, second) {
    let at = 0;
    while (at < first.length && at < second.length && first[at] === second[at]) at++;
    const [one, other] = [first.slice(at), second.slice(at)];
    const swapped = one[0] === other[1] && one[1] === other[0] && one.slice(2) === other.slice(2);
    return one === other.slice(1) || [other, other.slice(1)].includes(one.slice(1)) || swapped;
  }

  function withoutVowels(short, full) {
    if (short.replace(/[aeiou]/g, "") !== full.replace(/[aeiou]/g, "")) return false;
    let at = 0;
    return [...short].every((letter) => (at = full.indexOf(letter, at) + 1) > 0);
  }

  function cost(typed, heard, word, spoken, growing) {
    if (heard === spoken) return BY_EAR;
    const starts = word.startsWith(typed);
    if (starts && growing) return UNFINISHED;
    const longer = spoken.length - heard.length;
    const slipped = longer < 2 && oneSlip(heard, spoken);
    if (slipped && [...typed].sort().join() === [...word].sort().join()) return SWAPPED;
    if (slipped && longer === 1) return DROPPED;
    if (longer > 0 && withoutVowels(heard, spoken)) return NO_VOWELS;
    if (starts) return CUT_SHORT;
    return slipped && typed.length > 5 ? MISTYPED : UNLIKE;
  }

  /** @param {Map<string, string>} spellings */
  function mend(spellings, typed, growing) {
    const heard = sound(typed);
    let [best, least] = [typed, UNLIKE];
    for (const word of typed.length > 2 ? listed(spellings.get(heard[0])) : []) {
      const spoken = sound(word);
      const found = spoken.length >= heard.length - 1 ? cost(typed, heard, word, spoken, growing) : UNLIKE;
      if (found < least) [best, least] = [word, found];
    }
    return best;
  }

  // ---- numbers.py

  const [NEAR, DIGITS, PLAYER, ONE_MORE] = [2, 9, "=player", ["=next", "=more"]];

  /** @param {Word} word */
  function numberOf(word) {
    const named = [...word.meanings.keys()].filter((token) => token[0] === NUMBER);
    if (/^[0-9]+$/.test(word.text) && word.text.length <= DIGITS) {
      return { number: Number(word.text), ordinal: named.some((name) => name.endsWith(".")) };
    }
    if (!named.length || word.meanings.has(FUNCTION + word.text)) return null;
    return { number: parseInt(named[0].slice(1), 10), ordinal: named[0].endsWith(".") };
  }

  function numbersOf(words) {
    const found = words.map(numberOf);
    const numbers = [...found];
    found.slice(1).forEach((second, at) => {
      const first = found[at];
      if (!first || !second || first.ordinal || second.ordinal) return;
      const tens = !isDigits(words[at].text) && [10, 20].includes(first.number) && second.number < 10;
      numbers.splice(at, 2, null, tens ? { number: first.number + second.number, ordinal: false } : null);
    });
    return numbers;
  }

  function playerCount(words, lexicon) {
    const spelt = (word, found = numberOf(word)) => (found && !found.ordinal ? found.number : word.text);
    let text = ` ${words.map((word) => spelt(word)).join(" ")} `;
    for (const pattern of lexicon.some) {
      text = text.replace(new RegExp(" " + pattern.replace("#", "[0-9]+"), "g"), " - ");
    }
    const found = lexicon.counts.map((pattern) => text.match(` ${pattern.replace("#", "([0-9]{1,3})")} `));
    return Number(found.find(Boolean)?.[1]) || null;
  }

  function keysMeant(words, unit, players) {
    const termIn = (near) => {
      const terms = near.filter((word) => word.key[0] === TERM).map((word) => word.meanings);
      return terms.find((meanings) => meanings.has(unit)) || terms[0];
    };
    const [beside, loose] = [[], []];
    const isMeant = (token) => words.some((word) => word.meanings.has(token));
    numbersOf(words).forEach((found, at) => {
      if (!found || (!found.ordinal && ONE_MORE.some(isMeant))) return;
      const after = termIn(words.slice(at + 1, at + 1 + NEAR));
      const before = termIn(words.slice(Math.max(0, at - NEAR), at).reverse());
      const isSeat = found.ordinal && (!after || after.has(PLAYER));
      if ((after || before)?.has(unit)) beside.push(found.number);
      else if (isSeat || !(after || found.number === players || isMeant(unit))) loose.push(found.number);
    });
    return beside.length ? beside : loose;
  }

  /** @returns {Row[]} */
  function rowsMeant(words, tables, players) {
    const isMeant = (token) => words.some((word) => word.meanings.has(token));
    return tables.flatMap(({ unit, rows }, table) => {
      const keys = keysMeant(words, unit, players);
      return rows.flatMap(([low, high, label]) => {
        const fitting = label ? (listed(label).every(isMeant) ? [low] : []) : keys;
        const key = fitting.find((number) => low <= number && number <= high);
        return key === undefined ? [] : [{ table, key, low, high }];
      });
    });
  }

  // ---- clues.py

  const [UNIT, MENDED, QUESTION_CHARACTERS] = [40, 0.8, 2000];

  class Questions {
    constructor(index) {
      this.index = index;
      this.postings = mapOf(index.postings);
      this.reader = new Reader(index.lexicon);
      this.spellings = mapOf(index.spellings);
    }

    /** @returns {Clue[]} */
    clues(question) {
      const typed = this.reader.without(this.index.names, question.slice(0, QUESTION_CHARACTERS));
      const mended = typed.map((word, at) => this.mended(word, at === typed.length - 1));
      const seen = new Set();
      return this.reader.read(mended).map((word, at) => this.clue(typed[at], word, seen));
    }

    amounts(token) {
      const [, ...pairs] = this.postings.get(token) || [];
      return new Map(pairs.flatMap((rule, at) => (at % 2 ? [] : [[rule, pairs[at + 1]]])));
    }

    mended(typed, growing) {
      const word = wordOf(typed, ...this.reader.lookUp(typed));
      const inBook = [...word.meanings.keys()].some((token) => this.postings.has(token));
      const known = inBook || this.reader.senses.has(typed);
      return !word.carries || known ? typed : mend(this.spellings, typed, growing);
    }

    clue(typed, word, seen) {
      const sums = new Map();
      for (const [token, share] of [...word.meanings, ...word.hints.map((hint) => [hint, 1])]) {
        if (!this.postings.has(token) || seen.has(token)) continue;
        seen.add(token);
        const [strength] = this.postings.get(token);
        for (const [rule, amount] of this.amounts(token)) {
          sums.set(rule, (sums.get(rule) || 0) + share * (strength * amount * strength * amount));
        }
      }
      const trust = typed === word.text ? 1 : MENDED;
      const rooted = (total) => (trust * Math.sqrt(total)) / (UNIT * UNIT);
      const evidence = new Map([...sums].map(([rule, total]) => [rule, rooted(total)]));
      const strengths = [...word.meanings.keys()].flatMap((token) => this.postings.get(token)?.[0] ?? []);
      const known = strengths.length > 0 && (this.postings.has(word.key) || word.key[0] !== TOPIC);
      const weight = known ? Math.max(...strengths) : word.carries ? this.index.rarest : 0;
      return { typed, word, weight: weight / UNIT, known, evidence };
    }
  }

  // ---- doubt.py

  const [DEALS_WITH, ENOUGH_WORDS, ODDS_START, SURE, UNSURE] = [6, 5, -2.55, 3, -1];
  const WEIGHTS = {
    fit: 3.05, lead: 2.75, alike: 2.35, words: 0.48, figure: 1.65,
    noDeed: -1.35, noTopic: -1.85, nowhere: -1.5, taught: -2.45,
  };

  function wordSigns(index, questions, clues, rule) {
    const has = (token) => (questions.amounts(token).get(rule) || 0) >= DEALS_WITH;
    const meanings = (clue) => [...clue.word.meanings.keys()];
    const carrying = clues.filter((clue) => clue.word.carries);
    const lacking = carrying.filter((clue) => !meanings(clue).some(has));
    return {
      words: Math.min(ENOUGH_WORDS, carrying.length - lacking.length),
      figure: clues.some((clue) => isDigits(clue.word.text)),
      noDeed: lacking.flatMap(meanings).some((token) => index.deeds.includes(token)),
      noTopic: carrying.flatMap(meanings).some((token) => token[0] === TOPIC && !has(token)),
      nowhere: carrying.some((clue) => clue.word.key[0] === TOPIC && !clue.known),
      taught: index.taught,
    };
  }

  function confidenceOf(signs, identical, lone) {
    let odds = ODDS_START + sum(Object.entries(WEIGHTS).map(([sign, weight]) => weight * signs[sign]));
    if (identical) odds = Math.max(odds, SURE);
    else if (lone && signs.words && !signs.noTopic) odds = Math.max(odds, 0);
    else if (!signs.words) odds = Math.min(odds, UNSURE);
    return 1 / (1 + Math.exp(-odds));
  }

  // ---- ranking.py

  const [MOST, SHORTLIST] = [5, 12];
  const [TITLE, LINE, NEXT_LINE, SAME, USUAL_WEIGHT] = [0.8, 3.2, 1.8, 20, 20];
  const [IDENTICAL, OTHER_COUNT, FAQ] = [0.999, 0.85, 0.3];

  const earned = (match) => match.points - (match.alike > IDENTICAL ? SAME : 0);

  class Ranker {
    constructor(index) {
      this.index = index;
      this.questions = new Questions(index);
    }

    /** @returns {Ranking} */
    rank(question, given) {
      const clues = this.questions.clues(question);
      const words = clues.map((clue) => clue.word);
      const players = playerCount(words, this.index.lexicon) || given || null;
      const points = new Map();
      for (const [rule, evidence] of clues.flatMap((clue) => [...clue.evidence])) {
        points.set(rule, (points.get(rule) || 0) + evidence);
      }
      const shortlist = [...points].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, SHORTLIST);
      const weighed = shortlist.map(([rule, found]) => this.match(rule, found, clues, players));
      const matches = weighed.sort((a, b) => b.points - a.points).slice(0, MOST);
      if (!matches.length) return { answered: false, players, results: [] };
      const lone = clues.length === 1 && clues[0].typed === clues[0].word.text;
      const confidence = confidenceOf(this.signs(clues, matches), matches[0].alike > IDENTICAL, lone);
      const results = matches.map((match) => ({
        rule: this.index.rules[match.rule],
        faq: match.faq,
        score: (confidence * match.points) / matches[0].points,
        rows: rowsMeant(words, this.index.tables[match.rule], players),
      }));
      return { answered: confidence >= 0.5, players, results };
    }

    signs(clues, matches) {
      const [best, last, rarest] = [matches[0], matches[matches.length - 1], this.index.rarest / UNIT];
      const said = sum(clues.filter((clue) => clue.word.carries).map((clue) => clue.weight)) || rarest;
      return {
        fit: earned(best) / Math.sqrt(said * rarest),
        lead: matches.length > 1 ? Math.max(0, 1 - earned(last) / earned(best)) : 0.5,
        alike: best.alike,
        ...wordSigns(this.index, this.questions, clues, best.rule),
      };
    }

    /** @returns {Match} */
    match(rule, evidence, clues, players) {
      const [only, faqs] = [this.index.only[rule], this.index.faqs[rule]];
      const alike = this.index.lines[rule].split("|").map((line) => this.likeness(listed(line), clues));
      const [first, second] = [...alike.slice(1), 0, 0].sort((a, b) => b - a);
      let change = TITLE * Math.sqrt(alike[0]) + LINE * first * first + NEXT_LINE * second;
      change += this.leaning(rule, clues, players) / UNIT;
      const length = Math.sqrt(Math.sqrt(sum(clues.map((clue) => clue.weight)) / USUAL_WEIGHT));
      let points = Math.max(evidence + length * change, evidence / 2);
      if (players && only.length && !only.includes(players)) points *= OTHER_COUNT;
      const closest = Math.max(alike[0], first);
      points += closest > IDENTICAL ? SAME : 0;
      const asked = alike.slice(1, 1 + faqs.length);
      const likest = Math.max(...asked);
      const faq = likest >= Math.max(FAQ, alike[0], closest / 2) ? faqs[asked.indexOf(likest)] : null;
      return { rule, points, alike: closest, faq };
    }

    leaning(rule, clues, players) {
      const isMeant = (token) => clues.some((clue) => clue.word.meanings.has(token));
      const expects = Object.entries(this.index.expects[rule]);
      const lost = expects.filter(([tokens]) => !listed(tokens).some(isMeant));
      const position = clues.some(({ word }) => isDigits(word.text) && word.text !== String(players));
      return (position ? this.index.positional[rule] : 0) - sum(lost.map(([, loss]) => loss));
    }

    likeness(keys, clues) {
      const { postings } = this.questions;
      const line = keys.filter((key) => postings.has(key));
      const strength = (some) => sum(some.map((key) => postings.get(key)[0]));
      const weight = (some) => sum(some.map((clue) => clue.weight));
      const shared = line.filter((key) => clues.some((clue) => clue.word.meanings.has(key)));
      const found = clues.filter((clue) => shared.some((key) => clue.word.meanings.has(key)));
      return shared.length ? ((strength(shared) / strength(line)) * weight(found)) / weight(clues) : 0;
    }
  }

  /**
   * @param {object} index  What `kb.search.export.export_index` gives.
   * @returns {{ask: (question: string, options?: {players?: ?number}) => Ranking}}
   */
  function open(index) {
    const ranker = new Ranker(index);
    return { ask: (question, { players = null } = {}) => ranker.rank(question, players) };
  }

  globalThis.ludexRanking = { open };
})();

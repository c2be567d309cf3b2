// The question box. ranking.js ranks, as `ludex ask` does; this only shows what it finds. Guesses are
// never dressed as answers: they stay folded, under a line that says so. A keystroke seldom changes
// much, so what is on screen is kept, and a folded rule is not built until it is opened.

const ADDRESS_DELAY = 400;

/** @param {string} rule @returns {[title: string, html: string]} */
function answerFor(rule) {
  const { answers, standard } = table.data;
  return Object.hasOwn(answers, rule) ? answers[rule] : standard.answers[rule];
}

/** The rule, led by the FAQ entry or the table rows that the question asks about. @param {Result} result @param {?number} players */
function answerCard(result, players) {
  const card = follow(built(answerFor(result.rule)[1]), players);
  const tables = all("[data-table]", card);
  const rows = result.rows.map((row) => tables[row.table]?.querySelector(`[data-low="${row.low}"]:not(.elsewhere)`));
  const direct = [...new Set(rows)].filter(Boolean).map((row) => {
    row.classList.add("asked");
    return make("p.direct.asked-row", {}, `${row.firstElementChild.textContent}: ${row.lastElementChild.textContent}`);
  });
  const faq = all("[data-faq]", card).find((entry) => entry.dataset.faq === result.faq);
  if (faq) faq.hidden = false;
  const count = players && players !== table.players && make("p.mark.mark-only", {}, edition().counts[players]);
  card.firstElementChild.after(...[count, ...direct, faq].filter(Boolean));
  return card;
}

/** @param {Result} result @param {?number} players */
function bestAnswer(result, players) {
  return make("div.card.best", { "data-rule": result.rule }, answerCard(result, players));
}

/** @param {Result} result @param {?number} players */
function foldedAnswer(result, players) {
  const guess = make(
    "details.card.guess",
    { "data-rule": result.rule },
    make("summary", {}, answerFor(result.rule)[0]),
  );
  guess.addEventListener("toggle", () => guess.append(answerCard(result, players)), { once: true });
  return guess;
}

/** @returns {Feature} */
function questionBox() {
  const box = byId("_question");
  /** @type {?{index: object, ranker: {ask: Function}}} */
  let opened = null;
  /** What is on screen, by what it shows. @type {Map<string, HTMLElement>} */
  let shown = new Map();
  let timer = 0;

  /** @param {Ranking} found @returns {[key: string, draw: () => HTMLElement][]} */
  function parts(found) {
    const { counts, any } = edition();
    const unseated = Boolean(any && found.players && !counts[found.players]);
    const players = counts[found.players] ? found.players : unseated ? null : table.players;
    const part = (draw, result) => [
      JSON.stringify([draw.name, result.rule, result.faq, result.rows, players]),
      () => draw(result, players),
    ];
    const line = (tag, phrase) => [phrase, () => make(tag, {}, say(phrase, { players: any }))];
    const rest = found.results.slice(found.answered ? 1 : 0);
    return [
      ...(unseated && found.answered ? [line("p.unanswered", "no_count")] : []),
      found.answered ? part(bestAnswer, found.results[0]) : line("p.unanswered", "unanswered"),
      ...(rest.length ? [line("h2.minor", found.answered ? "others" : "nearest")] : []),
      ...rest.map((result) => part(foldedAnswer, result)),
    ];
  }

  function answer() {
    const question = box.value.trim();
    box.form.classList.toggle("asking", question !== "");
    if (!opened) return;
    const found = question && opened.ranker.ask(question, { players: table.players });
    shown = new Map((found ? parts(found) : []).map(([key, draw]) => [key, shown.get(key) ?? draw()]));
    arrange(byId("_answers"), [...shown.values()]);
    const news = !found ? "" : found.answered ? answerFor(found.results[0].rule)[0] : say("unanswered");
    if (byId("_found").textContent !== news) byId("_found").textContent = news;
  }

  /** So that going back, or sharing the address, brings the answer again. */
  function keepQuestion() {
    clearTimeout(timer);
    editAddress((url) => (box.value.trim() ? url.searchParams.set("q", box.value) : url.searchParams.delete("q")));
  }

  function start() {
    box.value ||= new URLSearchParams(location.search).get("q")?.slice(0, box.maxLength) ?? "";
    box.addEventListener("input", () => {
      answer();
      clearTimeout(timer);
      timer = setTimeout(keepQuestion, ADDRESS_DELAY);
    });
    box.addEventListener("blur", keepQuestion);
    box.form.addEventListener("reset", () => {
      box.value = "";
      answer();
      keepQuestion();
      box.focus();
    });
    box.form.addEventListener("submit", (event) => {
      event.preventDefault();
      // Takes the phone's keyboard off the answer.
      byId("_answers").focus({ preventScroll: true });
    });
  }

  function draw() {
    const { index } = table.data;
    if (opened?.index !== index) {
      opened = { index, ranker: ludexRanking.open(index) };
      // The first question is the slowest by far, so it is not left to the reader.
      opened.ranker.ask(box.placeholder);
    }
    shown.clear();
    answer();
  }

  return { needs: ["index", "answers"], standard: ["answers"], start, draw };
}

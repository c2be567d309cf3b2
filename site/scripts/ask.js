// The question box. ranking.js ranks, as `ludex ask` does; this only shows what it finds. Guesses are
// never dressed as answers: they stay folded, under a line that says so.

const ADDRESS_DELAY = 400;

/** @returns {Feature} */
function questionBox() {
  const box = byId("_question");
  /** @type {?{index: object, ask: Function}} */
  let ranker = null;
  let timer = 0;

  /** The rule, led by the FAQ entry or the table rows that the question asks about. */
  function card(result, players) {
    const { answers, standard } = table.data;
    const answer = built(Object.hasOwn(answers, result.rule) ? answers[result.rule] : standard.answers[result.rule]);
    follow(answer, players);
    const tables = all("[data-table]", answer);
    const rows = result.rows.map((row) => tables[row.table]?.querySelector(`[data-low="${row.low}"]:not(.elsewhere)`));
    const direct = [...new Set(rows)].filter(Boolean).map((row) => {
      row.classList.add("asked");
      return make("p.direct.asked-row", {}, row.firstElementChild.textContent, ": ", row.lastElementChild.textContent);
    });
    const faq = all("[data-faq]", answer).find((entry) => entry.dataset.faq === result.faq);
    if (faq) faq.hidden = false;
    const count = players !== table.players && edition().counts[players];
    answer.firstElementChild.after(...[count && make("p.mark.mark-only", {}, count), ...direct, faq].filter(Boolean));
    return answer;
  }

  function folded(result, players) {
    const answer = card(result, players);
    const title = answer.firstElementChild;
    title.remove();
    return make("details.card.guess", {}, make("summary", {}, ...title.childNodes), answer);
  }

  function answer() {
    const question = box.value.trim();
    byId("_ask").classList.toggle("asking", question !== "");
    if (!ranker) return;
    if (!question) return [byId("_answers"), byId("_found")].forEach((part) => fill(part));
    const found = ranker.ask(question, { players: table.players });
    const players = edition().counts[found.players] ? found.players : table.players;
    const rest = [...found.results];
    const first = found.answered ? card(rest.shift(), players) : null;
    first?.classList.add("card", "best");
    fill(
      byId("_answers"),
      first ?? make("p.unanswered", {}, say("unanswered")),
      rest.length > 0 && make("h2.minor", {}, say(first ? "others" : "nearest")),
      rest.map((result) => folded(result, players)),
    );
    const news = first ? first.firstElementChild.textContent : say("unanswered");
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
    if (ranker?.index !== index) {
      const opened = ludexRanking.open(index);
      ranker = { index, ask: (question, options) => opened.ask(question, options) };
    }
    answer();
  }

  return { needs: ["index", "answers"], standard: ["answers"], start, draw };
}

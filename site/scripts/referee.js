// The referee's page: a form for each case, judged at every change. What was entered lasts for the
// visit, so that the reader can follow a link to a rule and come back.

/** @returns {Feature} */
function refereePage() {
  const name = `referee:${page.game}`;
  const saved = thisVisit.get(name);
  const entered = new Map(isObject(saved) ? Object.entries(saved) : []);

  /** @param {Referee} referee @param {HTMLElement} form @param {string} id */
  function drawCase(referee, form, id) {
    const entry = referee.game.entries[id];
    const counts = Object.keys(edition().counts).map(Number);
    const players = table.players ?? (counts.length === 1 ? counts[0] : null);
    // With no count chosen the widest bounds serve, unless the result itself depends on the count.
    const fields = new Fields(referee, players ?? counts.at(-1) ?? 1);
    const asksCount = entry.by_players && counts.length > 1;
    const result = make("div.result", { role: "status" });
    const judge = () => {
      const input = fields.input(entry.fields, entered.get(id) ?? {});
      const problem =
        asksCount && !players ? say("fill", { field: say("player_count") }) : fields.problem(entry.fields, input);
      const line = problem ? null : referee.evaluate(id, players ? { ...input, players } : input, LANG, true);
      fill(result, line ? verdictOn(referee, id, line) : verdict("waiting", problem));
    };
    const enter = (given) => {
      entered.set(id, given);
      thisVisit.put(name, Object.fromEntries(entered));
      judge();
    };
    const reset = () => {
      enter({});
      keepingFocus(() => drawCase(referee, form, id));
    };
    const chooseCount = (count) => choose({ players: count });
    fill(
      form,
      asksCount &&
        optionButtons(
          say("player_count"),
          counts.map((n) => [n, n]),
          players,
          chooseCount,
          `_count-${id}`,
        ),
      new Controls(fields).group(entry.fields, entered.get(id) ?? {}, enter),
      result,
      entry.fields.length > 0 && make("div.actions", {}, quietButton(say("reset"), reset, { id: `_reset-${id}` })),
    );
    judge();
  }

  function draw() {
    const referee = table.data.program && new Referee(table.data.program);
    keepingFocus(() => all("[data-entry]").forEach((part) => drawCase(referee, part.querySelector("form"), part.id)));
  }

  function start() {
    byId("_content").addEventListener("submit", (event) => event.preventDefault());
    byId("_content").addEventListener("click", ({ target }) => {
      const part = target.closest("[data-entry] > summary")?.parentElement;
      if (!part) return;
      editAddress((url) => (url.hash = part.open ? "" : part.id));
      if (part.open) return;
      for (const other of all("[data-entry]")) other.open = false;
      requestAnimationFrame(() => part.scrollIntoView());
    });
  }

  return { needs: ["program"], start, draw };
}

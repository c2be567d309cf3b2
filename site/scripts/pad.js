// The score pad. One player's fields are on screen at a time, so that they can be large, under a
// row of all the players with their live totals. Its player count is the table's.

const LONGEST_NAME = 40;

class Pad {
  store = new PadStore();
  /** Whose fields are on screen, and for which round. */
  view = { seat: 0, round: 0, ...thisVisit.get(`pad:${page.game}`) };
  /** @type {?Sheet} */
  sheet = null;
  needs = ["program"];

  start() {
    addEventListener("hashchange", () => this.draw());
    // Another tab, or another page in this one's history, may have changed the scores.
    addEventListener("storage", ({ key }) => key === lasting.key(this.store.name) && this.reread());
    addEventListener("pageshow", ({ persisted }) => persisted && this.reread());
  }

  reread() {
    if (this.store.trouble !== "unsaved") this.store.read();
    this.draw();
  }

  draw() {
    if (!byId("_pad") || !table.data.program) return;
    const { store, view } = this;
    const sheets = Object.keys(edition().rounds);
    this.counts = Object.keys(edition().counts).map(Number);
    const count = table.players ?? [store.scores.count, 2].find((n) => this.counts.includes(n)) ?? this.counts[0];
    store.scores.count = count;
    this.sheet = new Sheet(
      new Referee(table.data.program),
      sheets.includes(anchor()) ? anchor() : sheets[0],
      store,
      count,
    );
    view.seat = Math.min(view.seat, count - 1);
    view.round = Math.min(view.round, this.sheet.length - 1);
    keepingFocus(() => {
      const results = make(
        "section.pad-results",
        { id: "_results", tabindex: -1 },
        make("h2.minor", {}, say("result")),
        make("div", { id: "_result" }),
        make("div", { id: "_tools" }),
      );
      fill(byId("_pad"), make("div.pad-entry", {}, this.pickers(sheets), this.seats(), this.form()), results);
      this.refresh();
    });
  }

  /** @param {{seat?: number, round?: number}} change */
  look(change) {
    thisVisit.put(`pad:${page.game}`, Object.assign(this.view, change));
    this.draw();
  }

  /** @param {string[]} sheets */
  pickers(sheets) {
    const { sheet, view } = this;
    const titled = sheets.map((name) => [name, labelIn(sheet.referee.game.entries[name].title, LANG, name)]);
    const rounds = Array.from({ length: sheet.length }, (_, at) => [at, at + 1]);
    const open = (name) => {
      editAddress((url) => (url.hash = name));
      this.look({ round: 0 });
    };
    return [
      sheets.length > 1 && make("div.sheets", {}, optionMenu(say("sheet"), titled, sheet.name, open, "_sheet")),
      rounds.length > 1 &&
        make(
          "div.rounds",
          {},
          optionButtons(say("rounds"), rounds, view.round, (round) => this.look({ round }), "_round"),
        ),
    ];
  }

  seats() {
    const seats = Array.from({ length: this.sheet.count }, (_, at) => [at, [make("small"), " ", make("b")]]);
    const buttons = optionButtons(say("players"), seats, this.view.seat, (seat) => this.look({ seat }), "_seat");
    const { store, view, sheet } = this;
    const onclick = () => this.change(() => (view.seat = store.scores.count++));
    const add = quietButton("+", onclick, { id: "_add", "aria-label": say("add_player"), title: say("add_player") });
    return make("div.seats", { id: "_seats" }, buttons, this.counts.includes(sheet.count + 1) && add);
  }

  form() {
    const { sheet, store, view } = this;
    const controls = new Controls(sheet.fields);
    const round = sheet.round(view.round);
    const edit = (change) => (value) => {
      change(value);
      store.save();
      this.refresh();
    };
    const name = make("input", {
      id: "_name",
      value: store.scores.names[view.seat],
      placeholder: say("seat", { number: view.seat + 1 }),
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      oninput: edit(() => store.rename(view.seat, name.value)),
    });
    const shared = controls.group(
      sheet.entry.fields,
      round.shared,
      edit((values) => (round.shared = values)),
    );
    const last = view.seat === sheet.count - 1;
    const next = make(
      "button.button",
      { type: "button", id: "_next", onclick: () => this.next() },
      say(last ? "see_result" : "next_player"),
    );
    const remove = quietButton(say("remove_player"), () => this.change(() => store.remove(view.seat)), {
      id: "_remove",
    });
    return make(
      "form",
      { novalidate: true, onsubmit: (event) => event.preventDefault() },
      make(
        "div.card",
        {},
        make("label.field.name", {}, make("span", {}, say("name")), name),
        controls.group(
          sheet.columns,
          round.rows[view.seat],
          edit((values) => (round.rows[view.seat] = values)),
        ),
        make("div.actions", {}, next, this.counts.includes(sheet.count - 1) && remove),
      ),
      shared.length > 0 && make("fieldset.card.field-group", {}, make("legend", {}, say("whole_table")), shared),
    );
  }

  /** Moving on says that this player is done, even with nothing to enter. */
  next() {
    const { sheet, view } = this;
    const { rows } = sheet.round(view.round);
    const [first] = sheet.columns;
    const unchanged = first && sheet.fields.value(first, {});
    if (!touched(rows[view.seat]) && unchanged !== undefined) {
      rows[view.seat] = { [first.name]: unchanged };
      this.store.save();
    }
    const last = view.seat === sheet.count - 1;
    this.look({ seat: last ? view.seat : view.seat + 1 });
    byId(last ? "_results" : `_seat-${view.seat}`).focus({ preventScroll: true });
    byId(last ? "_results" : "_pad").scrollIntoView();
  }

  /** A change to more than one field. The table follows if it changes the count. @param {() => void} change */
  change(change) {
    const { store } = this;
    change();
    store.save();
    if (store.scores.count === this.sheet.count) this.draw();
    else choose({ players: store.scores.count });
  }

  /** Brings the totals up to date, and leaves the form alone. */
  refresh() {
    const { sheet, store, view } = this;
    const rounds = sheet.scoreAll();
    const [names, standings] = [store.shortNames(sheet.count), sheet.standings(rounds)];
    all("#_seats label").forEach((seat, at) => {
      seat.querySelector("small").textContent = names[at];
      seat.querySelector("b").textContent = totalInWords(standings?.[at]);
    });
    fill(byId("_result"), padResult(sheet, rounds, view.round));
    this.tools(rounds);
  }

  /** @param {Scored[]} rounds */
  tools(rounds) {
    const { sheet, store, view } = this;
    const started = rounds.some((round) => round.started);
    const clear = () => {
      this.change(() => {
        store.clear(sheet.name);
        Object.assign(view, { seat: 0, round: 0 });
      });
      byId("_undo").focus();
    };
    const undo = quietButton(say("undo"), () => this.change(() => store.undo()), { id: "_undo" });
    const goOn = () => {
      this.look({ seat: 0, round: view.round + 1 });
      byId(`_round-${view.round}`).focus();
    };
    const onward = rounds[view.round].whole && view.round + 1 < sheet.length;
    fill(
      byId("_tools"),
      onward &&
        make(
          "div.actions",
          {},
          make("button.button", { id: "_onward", onclick: goOn }, `${say("round", { number: view.round + 2 })} →`),
        ),
      store.trouble && make("p.notice", {}, say(store.trouble)),
      started &&
        make(
          "div.actions",
          {},
          quietButton(say("export"), () => exportPad(sheet), { id: "_export" }),
          quietButton(say("clear"), clear, { id: "_clear" }),
        ),
      store.before && make("p.actions.undo", {}, make("span", {}, say(store.before.why)), undo),
    );
  }
}

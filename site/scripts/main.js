// Starts the page. `data-ready` on the root says that it shows the table's choices and takes input.

/** @type {Record<string, () => Feature>} */
const FEATURES = {
  home: questionBox,
  setup: checklist,
  referee: refereePage,
  score: () => new Pad(),
  aid: () => ({
    start: () => byId("_content").addEventListener("click", ({ target }) => target.closest("#_print") && print()),
  }),
};

async function main() {
  startTheme();
  startLanguages();
  if (page.game) {
    startTerms();
    await startTable(FEATURES[page.name]?.() ?? {});
    // After a reload or going back, the browser has put the reader where they were.
    aim(performance.getEntriesByType("navigation")[0]?.type === "navigate");
    addEventListener("hashchange", () => aim(true));
  } else {
    followLinks(document.body);
  }
  document.documentElement.dataset.ready = "";
  keepOffline();
}

main();

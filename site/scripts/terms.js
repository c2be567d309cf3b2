// A glossary term opens in a sheet over the page, so the reader keeps their place. If its
// definition cannot be had, the link is followed as it would be without scripts.

function startTerms() {
  const body = make("div");
  const close = make("button.button.quiet", { onclick: () => sheet.close() }, say("close"));
  const sheet = make("dialog.sheet", { "aria-labelledby": "_term" }, make("div.sheet-inner", {}, body, close));
  document.body.append(sheet);
  sheet.addEventListener("click", ({ target }) => {
    if (target === sheet || target.closest("a:not([data-term])")) sheet.close();
  });
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-term]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const terms = await load("terms", table.house).catch(() => ({}));
    if (!Object.hasOwn(terms, link.dataset.term)) return location.assign(link.href);
    fill(body, follow(built(terms[link.dataset.term])));
    if (!sheet.open) sheet.showModal();
    close.focus();
  });
}

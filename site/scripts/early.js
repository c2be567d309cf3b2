// Runs before the page is drawn, so that nothing flashes: not the wrong theme, and not the standard
// words when a house rule is chosen.

/** The site's language that best serves the reader: `pt` for `pt-BR`, and `pt-BR` for `pt`. */
function readersLanguage() {
  const primary = (tag) => tag.toLowerCase().split("-")[0];
  for (const wanted of [String(lasting.get("language")), ...navigator.languages, "en"]) {
    const kin = page.languages.filter((tag) => primary(tag) === primary(wanted));
    const found = kin.find((tag) => tag.toLowerCase() === wanted.toLowerCase()) ?? kin.sort()[0];
    if (found) return found;
  }
  return page.languages[0];
}

document.documentElement.className = "js";
applyTheme(lasting.get("theme"));
if (page.name === "entrance") location.replace(openable(new URL(`${readersLanguage()}/`, ROOT)));
if (page.game && wantedTable().house) document.documentElement.classList.add("pending");

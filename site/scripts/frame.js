// What is round every page: the theme, the language switch, the place in the address, and offline use.

function startTheme() {
  const button = byId("_theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const dark = () => matchMedia(byId("_dark").media).matches;
  const show = () => button.setAttribute("aria-pressed", dark());
  button.addEventListener("click", () => {
    // Choosing what the system has is going back to following it.
    const theme = dark() !== system.matches ? null : dark() ? "light" : "dark";
    lasting.put("theme", theme);
    applyTheme(theme);
    show();
  });
  system.addEventListener("change", show);
  show();
}

/** The rule in the address, or else the one that the reader has scrolled to. */
function readingPlace() {
  if (location.hash || page.name !== "rules" || scrollY < 200) return location.hash;
  const rule = all("#_content > [id]").find((block) => block.getBoundingClientRect().bottom > 120);
  return rule ? `#${encodeURIComponent(rule.id)}` : "";
}

function startLanguages() {
  const menu = byId("_languages");
  if (!menu) return;
  const keepPlace = () => all("a", menu).forEach((link) => (link.hash = readingPlace()));
  keepPlace();
  addEventListener("hashchange", keepPlace);
  menu.addEventListener("toggle", keepPlace);
  menu.addEventListener("click", ({ target }) => {
    keepPlace();
    if (target.hreflang) lasting.put("language", target.hreflang);
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.firstElementChild.focus();
  });
  document.addEventListener("click", ({ target }) => (menu.open &&= menu.contains(target)));
}

/** Marks what the address names. `:target` would miss a block that a house rule has replaced. @param {boolean} scroll */
function aim(scroll) {
  const target = byId(anchor());
  for (const old of all(".aimed")) old.classList.remove("aimed");
  if (!target || !target.parentElement.matches("#_content")) return;
  target.classList.add("aimed");
  if (target.matches("details")) target.open = true;
  if (scroll) target.scrollIntoView();
}

/** Asks the service worker to save this game in this language, once the page itself has all it needs. */
async function keepOffline() {
  if (!location.protocol.startsWith("http") || !navigator.serviceWorker) return;
  try {
    await navigator.serviceWorker.register(new URL("sw.js", ROOT));
  } catch {
    return; // a private window, or no network: the site works without it
  }
  if (!page.game) return;
  const { active } = await navigator.serviceWorker.ready;
  const channel = new MessageChannel();
  channel.port1.onmessage = ({ data: saved }) => {
    document.documentElement.dataset.offline = saved ? "ready" : "failed";
    if (saved && byId("_saved")) byId("_saved").textContent = say("saved");
  };
  active.postMessage({ keep: HOME.pathname.slice(ROOT.pathname.length) }, [channel.port2]);
}

// The setup's ticks. They last for the visit: the next game starts with a clean list.

/** @returns {Feature} */
function checklist() {
  const name = `setup:${page.game}`;
  const saved = thisVisit.get(name);
  const ticked = new Set(Array.isArray(saved) ? saved : []);

  function draw() {
    const boxes = all(".step:not(.elsewhere) [data-step]");
    for (const box of boxes) box.checked = ticked.has(box.dataset.step);
    const done = boxes.filter((box) => box.checked).length;
    if (!byId("_ticked")) return;
    byId("_ticked").textContent = say("ticked", { done, all: boxes.length });
    byId("_untick").hidden = done === 0;
  }

  function start() {
    byId("_content").addEventListener("click", ({ target }) => {
      const { step } = target.dataset;
      if (target.id === "_untick") ticked.clear();
      else if (!step) return;
      else if (target.checked) ticked.add(step);
      else ticked.delete(step);
      thisVisit.put(name, [...ticked]);
      draw();
    });
  }

  return { start, draw };
}

// Start each player of the document when it comes into view.

/** @param {HTMLElement} host */
async function startPlayer(host) {
  if (!("DecompressionStream" in window)) {
    host.textContent = "This replay needs a browser from 2023 or later.";
    return;
  }
  const notes = await readNotes(host.dataset.replay ?? "");
  const isWholePage = "robosimPage" in document.documentElement.dataset;
  Object.assign(host, { player: new Player(host, notes, isWholePage) });
}

const playersInView = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      playersInView.unobserve(target);
      startPlayer(/** @type {HTMLElement} */ (target));
    }
  },
  { rootMargin: "400px" },
);
for (const host of document.querySelectorAll(".robosim-replay")) playersInView.observe(host);

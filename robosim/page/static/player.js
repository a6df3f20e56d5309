// A whole player: it joins the clock, the panes, the buttons and the keys.

const LONGEST_FRAME_SECONDS = 0.1;
const ROWS_OF_A_TALL_MAZE = 16;
/** A browser ignores an address that changes too often, or puts each one in its history. */
const ADDRESS_DELAY_MILLISECONDS = 200;

class Player {
  /**
   * @param {HTMLElement} host
   * @param {Notes} notes
   * @param {boolean} isWholePage
   */
  constructor(host, notes, isWholePage) {
    const shadow = host.attachShadow({ mode: "open" });
    shadow.append(copyOfTemplate("robosim-player"));
    const root = part(shadow, ".player");
    this.root = root;
    this.notes = notes;
    this.isWholePage = isWholePage;
    this.clock = new Clock(notes);
    this.cards = notes.runs.map((run) => new RunCard(part(root, ".runs"), notes, run));
    this.mazes = this.cards.flatMap((card) => card.maze ?? []);
    this.panes = notes.panes && new CodePanes(root, notes, notes.panes);
    const prints = notes.runs.length === 1 && notes.runs[0].printed.length > 0;
    this.printed = prints ? new PrintedPane(root, notes.runs[0]) : null;
    const hasTable = notes.runs.length === 1 && notes.runs[0].table.length > 0;
    this.table = hasTable ? new TablePane(root, notes.runs[0]) : null;
    this.legend = new Legend(root, notes);
    this.timeline = new Timeline(root, notes, this.clock);
    this.theme = /** @type {MazeThemeName} */ ("dark");
    this.lastFrame = /** @type {number | null} */ (null);
    this.addressTimer = 0;

    this.writeHeading();
    this.arrange(this.panes !== null && !hasTable);
    const prefersLight = matchMedia("(prefers-color-scheme: light)").matches;
    this.setTheme(notes.isLight || prefersLight ? "light" : "dark");
    this.listen();
    offerLowerPanes(root);
    if (isWholePage && !this.clock.followLink(location.hash)) {
      if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.clock.toggle(1);
    }
    this.draw();
  }

  writeHeading() {
    const { world, runs, isProgram, tableName, notice } = this.notes;
    const size = `${world.width}×${world.height}`;
    let words = [["World", `${world.name}  ${size}`]];
    if (isProgram) words = [["Program", runs[0].name]];
    if (isProgram && tableName) words.push(["Table", `${tableName}  ${size}`]);
    const parts = words.flatMap(([word, value]) => [element("span", "muted", word), value]);
    part(this.root, "h1").append("robosim", ...parts);
    setText(part(this.root, ".notice"), notice);
    this.root.classList.toggle("large", this.notes.isLarge);
  }

  /** @param {boolean} showsCode */
  arrange(showsCode) {
    const { root, notes } = this;
    root.classList.toggle("no-code", !showsCode);
    root.classList.toggle("no-side", !showsCode && !this.printed && !this.table);
    root.classList.toggle("no-maze", this.mazes.length === 0);
    part(root, ".printed").hidden = !this.printed;
    part(root, ".table").hidden = !this.table;
    part(root, ".legend").hidden = this.mazes.length === 0;
    // A tall maze needs its whole column, so the variables go under the code.
    if (notes.world.height > ROWS_OF_A_TALL_MAZE)
      part(root, ".code").after(part(root, ".variables"));
    const count = notes.runs.length;
    const heightPerWidth = notes.world.height / notes.world.width;
    const columns = count === 3 && heightPerWidth > 0.7 ? 3 : Math.ceil(Math.sqrt(count));
    root.style.setProperty("--columns", String(columns));
    root.style.setProperty("--maze-height", `calc(${Math.min(heightPerWidth, 0.9) * 85}cqw + 7em)`);
  }

  /** @param {MazeThemeName} theme */
  setTheme(theme) {
    this.root.classList.remove(this.theme);
    this.root.classList.add(theme);
    this.theme = theme;
    for (const maze of this.mazes) maze.setTheme(theme);
  }

  /** @returns {Record<string, () => unknown>} By the names in robosim's table of keys. */
  actions() {
    const { clock, root, mazes } = this;
    const levels = this.notes.panes?.columns;
    const dialog = /** @type {HTMLDialogElement} */ (part(root, "dialog"));
    /** @param {(maze: MazeView) => void} change */
    const inMazes = (change) => () => mazes.forEach(change);
    return {
      play: () => clock.toggle(1),
      reverse: () => clock.toggle(-1),
      step: () => clock.glideOneStep(1),
      back: () => clock.glideOneStep(-1),
      line: () => clock.stepLine(1),
      "line back": () => clock.stepLine(-1),
      "next backtrack": () => clock.toBacktrack(1),
      "last backtrack": () => clock.toBacktrack(-1),
      advance: () => clock.advance(1),
      "go back": () => clock.advance(-1),
      start: () => clock.pauseAt(0),
      end: () => clock.pauseAt(clock.last),
      restart: () => {
        clock.pauseAt(0);
        clock.toggle(1);
      },
      faster: () => clock.changeSpeed(1),
      slower: () => clock.changeSpeed(-1),
      "zoom in": inMazes((maze) => maze.zoom(1)),
      "zoom out": inMazes((maze) => maze.zoom(-1)),
      fit: inMazes((maze) => maze.fit()),
      follow: inMazes((maze) => maze.toggleFollowing()),
      light: () => this.setTheme(this.theme === "dark" ? "light" : "dark"),
      large: () => root.classList.toggle("large"),
      help: () => (dialog.open ? dialog.close() : dialog.showModal()),
      ...(levels && {
        into: () => clock.stepCode(1, null),
        over: () => clock.stepCode(1, levels.overLevel),
        out: () => clock.stepCode(1, levels.outLevel),
        "back into": () => clock.stepCode(-1, null),
        "back over": () => clock.stepCode(-1, levels.overLevel),
        "back out": () => clock.stepCode(-1, levels.outLevel),
        "lost call": () => clock.toLostCall(),
        code: () => this.arrange(root.classList.contains("no-code")),
      }),
    };
  }

  listen() {
    const { root } = this;
    const byKey = new Map();
    const actions = this.actions();
    for (const row of root.querySelectorAll("[data-binding]")) {
      const { binding = "", keys = "" } = /** @type {HTMLElement} */ (row).dataset;
      const action = actions[binding];
      if (!action) {
        row.remove();
        continue;
      }
      const perform = () => {
        action();
        this.draw();
      };
      for (const key of keys.split(" ")) byKey.set(key, perform);
      root.querySelector(`[data-action="${binding}"]`)?.addEventListener("click", perform);
    }
    // After a click with the mouse, Space plays. It does not press the same button again.
    part(root, ".controls").addEventListener("click", (event) => {
      if (event.detail > 0) root.focus({ preventScroll: true });
    });
    root.addEventListener("input", () => this.draw());
    (this.isWholePage ? document.documentElement : root).addEventListener("keydown", (event) => {
      const perform = byKey.get(keyName(event));
      if (!perform) return;
      event.preventDefault();
      perform();
    });
    if (!this.isWholePage) return;
    addEventListener("hashchange", (event) => {
      this.clock.followLink(new URL(event.newURL).hash);
      this.draw();
    });
  }

  /** @param {number} now In milliseconds. */
  animate(now) {
    const seconds = Math.max(0, now - (this.lastFrame ?? now)) / 1000;
    this.lastFrame = null;
    this.clock.tick(Math.min(seconds, LONGEST_FRAME_SECONDS));
    this.draw(now);
  }

  draw(now = performance.now()) {
    const { clock, root } = this;
    for (const card of this.cards) card.draw(clock);
    this.panes?.draw(clock, this.theme);
    this.table?.draw(clock.moment);
    this.printed?.draw(clock.moment);
    this.legend.draw(clock, this.theme);
    this.timeline.draw();
    const noun = this.mazes.length ? "move" : "step";
    const plural = clock.speed === 1 ? "" : "s";
    setText(part(root, ".speed"), `${withCommas(clock.speed)} ${noun}${plural}/s`);
    root.classList.toggle("playing", clock.direction !== 0);
    part(root, '[data-action="reverse"]').ariaPressed = String(clock.direction < 0);
    part(root, '[data-action="follow"]').ariaPressed = String(this.mazes[0]?.following ?? false);
    if (!clock.isMoving) {
      this.describe();
    } else if (this.lastFrame === null) {
      setText(part(root, ".spoken"), clock.direction ? "Playing." : "");
      this.lastFrame = now;
      requestAnimationFrame((time) => this.animate(time));
    }
  }

  /** Tell a screen reader, and the address bar, where the replay has paused. */
  describe() {
    const { clock, notes } = this;
    const line = notes.panes ? notes.values[notes.panes.columns.lineWords[clock.moment]] : "";
    const runs = this.cards.map((card) => card.describe(clock.moment));
    setText(part(this.root, ".spoken"), [`At ${this.timeline.words}.`, ...runs, line].join(" "));
    // A page inside a notebook has no address of its own.
    const hasAddress = ["file:", "http:", "https:"].includes(location.protocol);
    if (this.isWholePage && hasAddress && window.top === window) {
      const link = clock.link();
      const showLink = () => history.replaceState(null, "", link);
      clearTimeout(this.addressTimer);
      this.addressTimer = setTimeout(showLink, ADDRESS_DELAY_MILLISECONDS);
    }
  }
}

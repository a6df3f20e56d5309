// The legend under the mazes, and the timeline.

class Legend {
  /**
   * @param {HTMLElement} root
   * @param {Notes} notes
   */
  constructor(root, notes) {
    this.notes = notes;
    this.list = part(root, ".legend ul");
    this.entries = /** @type {number[]} */ ([]);
    this.shown = "";
    // A hidden copy of the longest legend keeps its room, so the maze stays still as entries change.
    const lists = notes.runs.flatMap((run) => [...new Set(run.columns.legend)]);
    const longest = lists
      .map((n) => notes.values[n])
      .reduce((a, b) => (b.length > a.length ? b : a));
    part(root, ".legend .longest").append(...this.items(longest, "dark"));
  }

  /**
   * @param {Clock} clock
   * @param {MazeThemeName} theme
   */
  draw(clock, theme) {
    const { runs, values } = this.notes;
    const needed = runs.flatMap((run) => values[run.columns.legend[clock.moment]]);
    // While the replay plays, entries stay, so that the legend does not flicker.
    this.entries = [...new Set(clock.isMoving ? [...this.entries, ...needed] : needed)];
    const key = [theme, ...this.entries].join();
    if (key === this.shown) return;
    this.shown = key;
    this.list.replaceChildren(...this.items(this.entries, theme));
  }

  /**
   * @param {number[]} entries
   * @param {MazeThemeName} theme
   */
  items(entries, theme) {
    const { runs, values } = this.notes;
    return entries.map((number) => {
      const [symbol, text, level, shape, color] = values[number];
      const picture = legendPicture({ symbol, level, shape, color }, runs[0].maze, theme);
      return element("li", "", picture, text);
    });
  }
}

class Timeline {
  /**
   * @param {HTMLElement} root
   * @param {Notes} notes
   * @param {Clock} clock
   */
  constructor(root, notes, clock) {
    this.clock = clock;
    this.chart = part(root, ".chart");
    this.label = part(root, ".timeline .step");
    this.slider = /** @type {HTMLInputElement} */ (part(root, ".chart input"));
    this.slider.max = String(Math.ceil(clock.end));
    this.slider.addEventListener("input", () => clock.pauseAtStep(this.slider.valueAsNumber));
    this.total = withCommas(Math.ceil(clock.end));
    this.label.style.width = `${2 * this.total.length + 7}ch`;
    setText(part(root, ".curve-name"), notes.curveName);

    const width = notes.curves[0].length - 1;
    const outlines = notes.curves.map((heights) => {
      const points = heights.map((height, x) => `L${x} ${100 - height}`);
      return `M-9 120${points.join("")}L${width + 9} 120`;
    });
    for (const svg of this.chart.querySelectorAll("svg")) {
      svg.setAttribute("viewBox", `0 -4 ${width} 108`);
      part(svg, "path").setAttribute("d", outlines.join(""));
    }
  }

  get words() {
    return `step ${withCommas(this.clock.step)} of ${this.total}`;
  }

  draw() {
    const { time, end, step, isMoving } = this.clock;
    this.chart.style.setProperty("--share", `${end ? (100 * time) / end : 0}%`);
    setText(this.label, this.words);
    // A screen reader would read out every change of the slider.
    if (!isMoving) this.slider.valueAsNumber = step;
  }
}

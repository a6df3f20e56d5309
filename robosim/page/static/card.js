// One run's card: its name and counts, its maze, and its result.

/** In cells. A robot that goes further than this between two moments jumps. */
const LONGEST_GLIDE = 1.5;

class RunCard {
  /**
   * @param {HTMLElement} parent
   * @param {Notes} notes
   * @param {RunNotes} run
   */
  constructor(parent, notes, run) {
    this.values = notes.values;
    this.run = run;
    const card = part(copyOfTemplate("robosim-run"), ".run");
    parent.append(card);
    setText(part(card, ".name"), run.name);
    part(card, ".map").hidden = !run.hasMapChip;
    this.picture = part(card, ".maze");
    this.result = part(card, ".result");
    this.maze = run.whyNoMaze ? null : new MazeView(this.picture, run.maze);
    if (run.whyNoMaze) this.picture.replaceWith(element("p", "row muted", run.whyNoMaze));

    this.counts = Object.entries(this.maze ? run.counts : {}).map(([word, column]) => {
      const number = element("b", "");
      // A count has room for its largest value, so that nothing shifts as it grows.
      number.style.minWidth = `${withCommas(column.reduce((a, b) => Math.max(a, b))).length}ch`;
      part(card, ".counts").append(element("span", "", `${word} `, number));
      return { word, column, number };
    });
    // The result has its room from the start, so that the maze does not move when it appears.
    const [word, sentence, tone] = this.values[run.columns.result.at(-1) ?? 0] ?? ["", "", ""];
    setText(part(this.result, ".chip"), word);
    setText(part(this.result, ".sentence"), sentence);
    this.result.dataset.tone = tone;
    this.result.hidden = !word;
  }

  /** @param {Clock} clock */
  draw(clock) {
    const moment = clock.moment;
    for (const { column, number } of this.counts) setText(number, withCommas(column[moment]));
    this.result.classList.toggle("waiting", !this.values[this.run.columns.result[moment]]);
    if (this.maze) this.drawMaze(this.maze, clock);
  }

  /**
   * @param {MazeView} maze
   * @param {Clock} clock
   */
  drawMaze(maze, clock) {
    const { pose, pathLength } = this.run.columns;
    const { from, to, share } = clock.glide();
    const [fromX, fromY, fromDegrees] = this.values[pose[from]];
    const [toX, toY, toDegrees] = this.values[pose[to]];
    const progress = Math.hypot(toX - fromX, toY - fromY) > LONGEST_GLIDE ? 0 : share;
    // This is -90 for left, 0 for straight on, 90 for right and 180 for back.
    const turn = ((toDegrees - fromDegrees + 450) % 360) - 90;
    const track = "glide" in this.run.columns ? this.placeOnTrack(clock) : null;
    // While the robot steps back, the path already ends at the cell that it is going to.
    const stepsBack = !track?.line && progress > 0 && pathLength[to] < pathLength[from];
    const moment = stepsBack ? to : clock.moment;
    const [, , , testedWalls, bumped, ring] = this.values[pose[moment]];
    maze.seek(moment);
    maze.draw({
      x: fromX + (toX - fromX) * progress,
      y: fromY + (toY - fromY) * progress,
      degrees: fromDegrees + turn * Math.min(1, 3 * progress),
      fromX: stepsBack ? toX : fromX,
      fromY: stepsBack ? toY : fromY,
      extendsPath: pathLength[to] !== pathLength[from],
      testedWalls,
      bumped,
      ring,
      ...track,
    });
  }

  /**
   * The pose of a robot that drives in half-steps, from the waypoints that Python has listed.
   * @param {Clock} clock
   */
  placeOnTrack(clock) {
    const { from, to, share } = clock.glide();
    const { glide } = this.run.columns;
    const { moves } = this.run.counts;
    const [first, isWholeMove, slow, smooth] = this.values[glide[from]];
    const last = moves[to] === moves[from] ? this.values[glide[to]][0] : 1;
    const progress = first + (last - first) * share;
    /** @type {number[][]} */
    const waypoints = this.values[clock.isSmooth ? smooth : slow];
    const reached = waypoints.filter(([when]) => when <= progress);
    const before = reached[reached.length - 1];
    const after = waypoints[reached.length] ?? before;
    const done = after === before ? 0 : (progress - before[0]) / (after[0] - before[0]);
    const [, x, y, degrees] = before.map((number, n) => number + (after[n] - number) * done);
    // The robot jumps between two waypoints that have the same progress.
    const lastJump = reached.map(([when], n) => when === reached[n - 1]?.[0]).lastIndexOf(true);
    const points = reached.slice(Math.max(0, lastJump)).map((point) => point.slice(1, 3));
    return { x, y, degrees, line: isWholeMove ? null : [...points, [x, y]] };
  }

  /**
   * Returns the moment in words, and gives the maze the same description.
   * @param {number} moment
   */
  describe(moment) {
    const { robotWords, result } = this.run.columns;
    const counts = this.counts.map(({ word, column }) => `${word} ${column[moment]}`).join(", ");
    const [word, sentence] = this.values[result[moment]] ?? [];
    const words = `${this.run.name}: ${this.values[robotWords[moment]]} ${counts}.`;
    this.picture.setAttribute("aria-label", words);
    return word ? `${words} Result: ${word}. ${sentence}` : words;
  }
}

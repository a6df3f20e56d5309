// Which moment is shown, and the controls that change that.

class Clock {
  /** @param {Notes} notes */
  constructor(notes) {
    this.notes = notes;
    this.times = notes.columns.ticks.map((ticks) => ticks / notes.ticksInAStep);
    this.last = this.times.length - 1;
    this.end = this.times[this.last];
    this.speed = notes.speed;
    this.moment = 0;
    this.time = 0;
    /** 1 when playing, -1 when playing backwards, 0 when paused. */
    this.direction = 0;
    /** While the robot glides through one step: the moment at which it will pause. */
    this.target = /** @type {number | null} */ (null);
  }

  get isMoving() {
    return this.direction !== 0 || this.target !== null;
  }

  get isSmooth() {
    return this.direction !== 0 && this.speed >= this.notes.smoothFrom;
  }

  get step() {
    return this.moment === this.last ? Math.ceil(this.end) : Math.floor(this.time);
  }

  /**
   * The last moment that is not after a time.
   * @param {number} time
   */
  momentAt(time) {
    let [low, high] = [0, this.last];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.times[middle] <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** @param {number} step */
  momentOfStep(step) {
    return step > 0 ? this.momentAt(step) : 0;
  }

  /** @param {number} moment */
  pauseAt(moment) {
    this.moment = limitTo(moment, 0, this.last);
    this.time = this.times[this.moment];
    this.direction = 0;
    this.target = null;
  }

  /** @param {number} step */
  pauseAtStep(step) {
    this.pauseAt(this.momentOfStep(step));
  }

  /** @param {number} seconds */
  tick(seconds) {
    if (!this.isMoving) return;
    const target = this.target ?? (this.direction > 0 ? this.last : 0);
    const gap = this.times[target] - this.time;
    const glideSpeed = Math.max(1, Math.abs(gap)) / this.notes.stepSeconds;
    const speed = this.direction ? this.speed : glideSpeed;
    if (Math.abs(gap) <= speed * seconds) {
      this.pauseAt(target);
    } else {
      this.time += Math.sign(gap) * speed * seconds;
      this.moment = this.momentAt(this.time);
    }
  }

  /**
   * Play that way, or pause. Playing forwards from the end starts again.
   * @param {number} direction
   */
  toggle(direction) {
    if (this.direction === direction || (this.direction && direction > 0)) {
      this.pauseAtStep(Math.round(this.time));
      return;
    }
    if (direction > 0 && this.moment === this.last) this.pauseAt(0);
    this.direction = direction;
    this.target = null;
  }

  /**
   * The next moment that way which passes a test, or else the first or the last moment.
   * @param {number} direction
   * @param {(moment: number) => boolean} passes
   */
  findMoment(direction, passes) {
    let moment = (this.target ?? this.moment) + direction;
    while (moment > 0 && moment < this.last && !passes(moment)) moment += direction;
    return limitTo(moment, 0, this.last);
  }

  /** @param {number} direction */
  glideOneStep(direction) {
    this.target = this.findMoment(direction, (moment) => !this.notes.columns.isLine[moment]);
    this.direction = 0;
  }

  /**
   * Go to the next line or move.
   * @param {number} direction
   */
  stepLine(direction) {
    const { columns, runs, panes } = this.notes;
    const isLine = columns.isLine;
    const moves = runs[0].counts.moves ?? [];
    const lastLine = isLine.lastIndexOf(1);
    /** @param {number} moment */
    const isStop = (moment) =>
      !panes || moment > lastLine || isLine[moment] === 1 || moves[moment] !== moves[moment - 1];
    this.pauseAt(this.findMoment(direction, isStop));
  }

  /**
   * Step into, over or out of a call. Where the page has no more lines, go one step.
   * @param {number} direction
   * @param {number[] | null} highestLevels For each moment, the deepest level to pause at.
   */
  stepCode(direction, highestLevels) {
    const { isLine, level, event } = this.notes.columns;
    const highest = highestLevels?.[this.moment] ?? Number.POSITIVE_INFINITY;
    const lastLine = isLine.lastIndexOf(1);
    /** @param {number} moment */
    const isOtherLine = (moment) => isLine[moment] > 0 && event[moment] !== event[this.moment];
    /** @param {number} moment */
    const isStop = (moment) =>
      moment > lastLine || (isOtherLine(moment) && level[moment] <= highest);
    this.pauseAt(this.findMoment(direction, isStop));
  }

  /**
   * Returns whether there is a backtrack that way.
   * @param {number} direction
   */
  toBacktrack(direction) {
    const ahead = this.notes.backtracks.filter((time) => (time - this.time) * direction > 0);
    const time = ahead.at(direction > 0 ? 0 : -1);
    if (time !== undefined) this.pauseAtStep(time);
    return time !== undefined;
  }

  /** @param {number} direction */
  advance(direction) {
    if (this.toBacktrack(direction)) return;
    this.pauseAtStep(this.step + direction * Math.max(1, Math.floor(this.end / 20)));
  }

  toLostCall() {
    const moments = this.notes.lostCalls;
    this.pauseAt(moments.find((moment) => moment > this.moment) ?? moments[0] ?? this.moment);
  }

  /** @param {number} steps */
  changeSpeed(steps) {
    const speeds = this.notes.speeds;
    this.speed = speeds[speeds.indexOf(this.speed) + steps] ?? this.speed;
  }

  /** The two moments between which the robot is gliding, and how far it is, from 0 to 1. */
  glide() {
    let [from, to] = [this.moment, Math.min(this.moment + 1, this.last)];
    if (this.isSmooth) {
      from = this.momentAt(Math.floor(this.time));
      to = this.momentAt(Math.floor(this.time) + 1);
    }
    const length = this.times[to] - this.times[from];
    return { from, to, share: length ? (this.time - this.times[from]) / length : 0 };
  }

  /** The end of an address that links to this moment. */
  link() {
    const first = this.momentOfStep(this.step);
    return `#step=${this.step}${this.moment > first ? `&line=${this.moment - first}` : ""}`;
  }

  /**
   * Returns whether the end of an address names a moment.
   * @param {string} hash
   */
  followLink(hash) {
    const match = /^#step=(\d+)(?:&line=(\d+))?$/.exec(hash);
    if (!match) return false;
    this.pauseAtStep(Number(match[1]));
    this.pauseAt(this.moment + Number(match[2] ?? 0));
    return true;
  }
}

// What is painted on top of the cells, and around them.

const AXIS_FONT = 11;
const AXIS_HEIGHT = 14;
const OWN_AXIS_WIDTH = 42;
const SMALLEST_ROBOT = 15;

/** The first of 1, 2, 5, 10, 20, 50 and so on that is large enough. @param {number} least */
function roundNumberFrom(least) {
  for (let power = 1; ; power *= 10) {
    for (const digit of [1, 2, 5]) {
      if (digit * power >= least) return digit * power;
    }
  }
}

/** Paints the edge of the world, what is on top of the cells, and the axes. */
class ScenePainter extends MazePen {
  /**
   * The context's 0, 0 is the top left corner of the camera's view.
   * @param {CanvasRenderingContext2D} context @param {MazeTheme} theme @param {MazeCamera} camera
   */
  constructor(context, theme, camera) {
    super(context, theme);
    this.camera = camera;
    this.scale = camera.scale;
    this.origin = camera.origin;
    /** One pixel of CSS. */
    this.unit = camera.density;
  }

  /** @param {number} x @param {number} y */
  pixel(x, y) {
    return [this.origin[0] + x * this.scale, this.origin[1] + y * this.scale];
  }

  /** The edge of the world is a wall too. @param {boolean} thin */
  border(thin) {
    const depth = Math.round(Math.min(5 * this.unit, halfWall(this.scale) + this.unit));
    const [w, h] = this.camera.world.map((cells) => Math.ceil(cells * this.scale) + 2 * depth);
    const color = thin ? this.theme.colors.wall : this.theme.colors.block;
    this.fill(color, [this.origin[0] - depth, this.origin[1] - depth, w, h]);
  }

  /** @param {MazePose} pose */
  pathToRobot({ x, y, fromX, fromY }) {
    const width = widthOfLine(this.scale);
    const [left, top] = this.pixel(Math.min(x, fromX), Math.min(y, fromY));
    const [w, h] = [x - fromX, y - fromY].map((way) => Math.abs(way) * this.scale + width);
    this.roundBox(this.theme.colors.path, [left - width / 2, top - width / 2, w, h], width / 2);
  }

  /** As in the tiles, a diagonal is thinner than a straight line. @param {number[][]} line */
  drivenLine(line) {
    const { context } = this;
    context.strokeStyle = this.theme.colors.path;
    for (const [n, [x, y]] of line.slice(1).entries()) {
      const [fromX, fromY] = line[n];
      const [start, end] = [this.pixel(fromX, fromY), this.pixel(x, y)];
      const isDiagonal = x !== fromX && y !== fromY;
      context.lineWidth = widthOfLine(this.scale) * (isDiagonal ? Math.SQRT1_2 : 1);
      context.beginPath();
      context.moveTo(start[0], start[1]);
      context.lineTo(end[0], end[1]);
      context.stroke();
    }
  }

  /** They fade as the robot moves away. @param {MazePose} pose */
  testedWalls({ x, y, fromX, fromY, testedWalls, bumped }) {
    const { colors } = this.theme;
    const fading = 0.8 * Math.min(1, Math.hypot(x - fromX, y - fromY));
    const bright = colorChannels(bumped ? colors.bad : colors.flash);
    const color = `rgb(${mixChannels(bright, colorChannels(colors.wall), fading).join(" ")})`;
    const [long, short] = [this.scale * 0.8, Math.max(3, this.scale * 0.15)];
    for (const { dx, dy } of sidesIn(testedWalls)) {
      const [w, h] = dx ? [short, long] : [long, short];
      const [middleX, middleY] = this.pixel(fromX + dx / 2, fromY + dy / 2);
      this.roundBox(color, [middleX - w / 2, middleY - h / 2, w, h], short / 2);
    }
  }

  /** @param {MazeFigure} figure @param {boolean} showsArrows */
  figure([shape, number, x, y, dx, dy], showsArrows) {
    const { scale, unit } = this;
    const color = this.theme.variables[number];
    const middle = this.pixel(x + 0.5, y + 0.5);
    if (shape === "cell") {
      const size = Math.max(scale - 2 * halfWall(scale), SMALLEST_FIGURE * unit);
      const [left, top] = middle.map((at) => Math.round(at - size / 2));
      const border = Math.floor(Math.max(2 * unit, size / 14));
      this.roundBox(color, [left, top, size, size], size / 6, border);
    } else if (shape === "direction") {
      const center = this.pixel(x + 0.5 + 0.6 * dx, y + 0.5 + 0.6 * dy);
      const colors = [this.theme.colors.floor, color];
      const size = Math.max(scale * 0.75, 16 * unit);
      this.sketch("largeArrow", center, size, colors, Math.atan2(dx, -dy));
    } else if (showsArrows) {
      this.longArrow(color, middle, dx, dy);
    }
  }

  /** @param {string} color @param {number[]} start @param {number} dx @param {number} dy */
  longArrow(color, [x, y], dx, dy) {
    const { context, unit } = this;
    const gap = this.scale / 4;
    const tip = Math.hypot(dx, dy) * this.scale - gap;
    context.save();
    context.translate(x, y);
    context.rotate(Math.atan2(dy, dx));
    this.fill(color, [gap, -unit / 2, tip - 1.5 * gap, unit]);
    context.beginPath();
    context.moveTo(tip, 0);
    context.lineTo(tip - gap, gap * 0.4);
    context.lineTo(tip - gap, -gap * 0.4);
    context.fill();
    context.restore();
  }

  /** A ring around a start or a goal that is too small to notice. @param {MazeHistory} history */
  endRings(history) {
    const { ringed, width } = history.data;
    if (this.scale >= SMALLEST_FIGURE * this.unit) return;
    for (const cell of ringed) {
      const { end } = history.lookOf(cell).tile;
      const center = this.pixel((cell % width) + 0.5, Math.floor(cell / width) + 0.5);
      const size = Math.max(19 * this.unit, this.scale * 2.2);
      if (end) this.disc(endColor(end, this.theme), center, size, 1.7 * this.unit);
    }
  }

  /** @param {MazePose} pose */
  robot({ x, y, degrees, ring }) {
    const { scale, unit } = this;
    const size = Math.max(scale * 0.92, SMALLEST_ROBOT * unit);
    const name = size < 20 * unit ? "smallRobot" : "robot";
    this.sketch(name, this.pixel(x, y), size, [], (degrees * Math.PI) / 180);
    if (ring) {
      const center = this.pixel(Math.floor(ring[0]) + 0.5, Math.floor(ring[1]) + 0.5);
      const width = Math.max(scale * 1.1, 22 * unit);
      this.disc(this.theme.colors.text, center, width, Math.max(0.06 * width, 2.5 * unit));
    }
  }

  /** @param {number} number */
  numberWidth(number) {
    return this.fitText(String(number), AXIS_FONT * this.unit, Infinity, 400)[1];
  }

  /**
   * The axes stay next to the maze, or next to the view where the maze is larger than that.
   * @param {number} width The room for the numbers of the rows.
   * @param {number[] | null} pointed The cell under the pointer.
   */
  axes(width, pointed) {
    const { scale, unit } = this;
    const { colors } = this.theme;
    const height = AXIS_HEIGHT * unit;
    const [left, top] = this.origin.map((at) => Math.max(0, Math.round(at - MAZE_MARGIN * unit)));
    const spacings = [this.numberWidth(this.camera.world[0] - 1) + 7 * unit, height];
    for (const [axis, spacing] of spacings.entries()) {
      for (const number of this.numbersToWrite(axis, spacing, pointed)) {
        const along = Math.round(this.origin[axis] + (number + 0.5) * scale);
        const [x, y, w] = axis
          ? [left - width / 2, along, width]
          : [along, top - height / 2, spacing];
        const isPointed = number === pointed?.[axis];
        if (isPointed)
          this.roundBox(colors.accent, [x - w / 2, y - height / 2, w, height], 4 * unit);
        this.write(isPointed ? colors.on_accent : colors.muted, String(number), [x, y]);
        // The tick shows which cell is meant by a number that is wider than its cell.
        const tick = axis
          ? [left - unit, along, 3 * unit, unit]
          : [along, top - unit, unit, 3 * unit];
        if (scale < spacing) this.fill(colors.muted, tick);
      }
    }
  }

  /**
   * On the right: the numbers that a program gives the rows, if its y counts up.
   * @param {string} name @param {number} width @param {number[] | null} pointed
   */
  ownAxis(name, width, pointed) {
    const { camera, unit } = this;
    const { colors } = this.theme;
    const [height, margin] = [AXIS_HEIGHT * unit, MAZE_MARGIN * unit];
    const left = Math.min(camera.size[0], this.pixel(camera.world[0], 0)[0] + margin);
    const [heading, w] = this.fitText(`${name} y`, AXIS_FONT * unit, Infinity, 400);
    const top = Math.max(0, this.origin[1] - margin);
    this.write(colors.keyword, heading, [left + w / 2, top - height / 2]);
    for (const row of this.numbersToWrite(1, height, pointed)) {
      const y = Math.round(this.pixel(0, row + 0.5)[1]);
      const isPointed = row === pointed?.[1];
      if (isPointed) this.roundBox(colors.keyword, [left, y - height / 2, width, height], 4 * unit);
      const text = String(this.ownRow(row));
      this.write(isPointed ? colors.card : colors.keyword, text, [left + width / 2, y]);
    }
  }

  /** @param {number} row */
  ownRow(row) {
    return this.camera.world[1] - 1 - row;
  }

  /** @param {number} axis @param {number} spacing @param {number[] | null} pointed */
  numbersToWrite(axis, spacing, pointed) {
    const { scale } = this;
    // Where some cells have no number anyway, a few numbers are easier to read than many.
    const numbers = this.axisNumbers(axis, scale >= spacing ? spacing : 2 * spacing);
    if (!pointed) return numbers;
    const own = pointed[axis];
    return [...numbers.filter((number) => Math.abs(number - own) * scale >= spacing), own];
  }

  /** Round numbers of the cells in view. @param {number} axis @param {number} spacing */
  axisNumbers(axis, spacing) {
    const { camera, scale } = this;
    const step = roundNumberFrom(spacing / scale);
    const first = Math.max(0, Math.ceil(camera.toWorld([0, 0])[axis] - 0.5));
    const end = Math.min(camera.world[axis], camera.toWorld(camera.size)[axis] - 0.5);
    const numbers = [];
    for (let n = Math.ceil(first / step) * step; n < end; n += step) numbers.push(n);
    return numbers;
  }

  /**
   * @param {number[]} cell @param {MazePoint} pointer @param {number} cost
   * @param {string} ownName The name of the program's coordinates, if its y counts up.
   */
  coordinates(cell, pointer, cost, ownName) {
    const { unit } = this;
    const own = ownName ? ` (in ${ownName}: x=${cell[0]}, y=${this.ownRow(cell[1])})` : "";
    const words = `x=${cell[0]}, y=${cell[1]}${own}${cost ? `, cost ${cost}` : ""}`;
    const [text, width] = this.fitText(words, 12.5 * unit);
    const [w, h] = [width + 14 * unit, 22 * unit];
    const x = Math.min(pointer[0] + 14 * unit, this.camera.size[0] - w);
    const below = pointer[1] + 18 * unit;
    const y = below + h <= this.camera.size[1] ? below : below - h - 30 * unit;
    this.roundBox(this.theme.colors.text, [x, y, w, h], 6 * unit);
    this.write(this.theme.colors.page, text, [x + w / 2, y + h / 2]);
  }
}

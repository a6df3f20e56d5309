// One run's maze on a canvas. Python has listed what changes at each moment: see
// robosim/page/maze.py.

/**
 * @typedef {[shape: string, color: number, x: number, y: number, dx: number, dy: number]} MazeMark
 * @typedef {object} MazeData
 * @property {number} width
 * @property {number} height
 * @property {boolean} thin
 * @property {Record<MazeThemeName, MazeTheme>} themes
 * @property {number[]} detailSizes The smallest cell for each of a variable's details.
 * @property {MazeTile[]} tiles
 * @property {[tile: number, label: string][]} cellLooks
 * @property {(VariableLook | null)[]} variableLooks
 * @property {MazeMark[]} marks
 * @property {number[]} ringed The cells that get a ring when they are tiny.
 * @property {number[]} first Each cell's look before the first moment.
 * @property {number[]} counts How many changes lead to each moment.
 * @property {number[]} slotSteps For each change, how far its slot is from that of the last.
 * @property {number[]} values
 */
/**
 * @typedef {object} MazePose Positions are in cells, so the middle of the first cell is 0.5.
 * @property {number} x
 * @property {number} y
 * @property {number} degrees
 * @property {number} fromX
 * @property {number} fromY
 * @property {boolean} extendsPath Whether the path runs on from fromX, fromY to the robot.
 * @property {number} testedWalls A bit for each side of the cell at fromX, fromY.
 * @property {boolean} bumped
 * @property {number[] | null} ring The x and the y of a cell to point out.
 */

/** The state of the maze, which can be moved to any moment. */
class MazeHistory {
  /** @param {MazeData} data */
  constructor(data) {
    this.data = data;
    this.cellCount = data.width * data.height;
    this.state = new Int32Array(2 * this.cellCount + data.marks.length);
    this.state.set(data.first);
    /** @type {Set<MazeMark>} */
    this.marks = new Set();
    /** @type {number[]} */
    this.changedCells = [];
    this.isChanged = new Uint8Array(this.cellCount);
    this.ends = Int32Array.from(data.counts);
    this.slots = Int32Array.from(data.slotSteps);
    for (const sums of [this.ends, this.slots]) {
      for (let n = 1; n < sums.length; n++) sums[n] += sums[n - 1];
    }
    /** A change that has been made holds the value that it replaced, so that it can be undone. */
    this.values = Int32Array.from(data.values);
    this.done = 0;
  }

  /** @param {number} moment */
  seek(moment) {
    const wanted = this.ends[limitTo(moment, 0, this.ends.length - 1)];
    while (this.done < wanted) this.swap(this.done++);
    while (this.done > wanted) this.swap(--this.done);
  }

  /** @param {number} change */
  swap(change) {
    const slot = this.slots[change];
    const value = this.values[change];
    this.values[change] = this.state[slot];
    this.state[slot] = value;
    const cell = slot % this.cellCount;
    if (slot >= 2 * this.cellCount) {
      const mark = this.data.marks[slot - 2 * this.cellCount];
      if (value) this.marks.add(mark);
      else this.marks.delete(mark);
    } else if (!this.isChanged[cell]) {
      this.isChanged[cell] = 1;
      this.changedCells.push(cell);
    }
  }

  /** The cells that have changed since the last call. */
  takeChangedCells() {
    const cells = this.changedCells;
    for (const cell of cells) this.isChanged[cell] = 0;
    this.changedCells = [];
    return cells;
  }

  /** @param {number} cell @returns {CellLook} */
  lookOf(cell) {
    const [tile, label] = this.data.cellLooks[this.state[cell]];
    const variables = this.data.variableLooks[this.state[this.cellCount + cell]];
    return { tile: this.data.tiles[tile], label, variables };
  }
}

/** @param {CellArea} area @param {number} x @param {number} y */
function areaHolds(area, x, y) {
  return x >= area.x && y >= area.y && x < area.x + area.w && y < area.y + area.h;
}

const SMALLEST_NEAR_CELL = 5;
const MOST_TILE_PIXELS = 16e6;

/** A picture of cells that are large enough for detail. Only changed cells are painted again. */
class NearCells {
  /**
   * @param {MazeHistory} history @param {MazeThemeName} theme
   * @param {number} size @param {number} density
   */
  constructor(history, theme, size, density) {
    this.history = history;
    this.pen = new CellPainter(newCanvasContext(1, 1), history.data, theme, size, density);
    this.spare = newCanvasContext(1, 1);
    /** @type {CellArea} */
    this.area = { x: 0, y: 0, w: 0, h: 0 };
    /** @type {Map<MazeTile, HTMLCanvasElement>} */
    this.tiles = new Map();
  }

  /** @param {CellArea} area @param {number[]} changedCells */
  picture(area, changedCells) {
    const { width } = this.history.data;
    if (JSON.stringify(area) !== JSON.stringify(this.area)) this.moveTo(area);
    for (const cell of changedCells) {
      const [x, y] = [cell % width, Math.floor(cell / width)];
      if (areaHolds(area, x, y)) this.paint(x, y);
    }
    return this.pen.context.canvas;
  }

  /** The cells that stay in view are copied. @param {CellArea} area */
  moveTo(area) {
    const { pen, area: old } = this;
    [pen.context, this.spare] = [this.spare, pen.context];
    this.area = area;
    pen.context.canvas.width = area.w * pen.size;
    pen.context.canvas.height = area.h * pen.size;
    const [left, top] = [(old.x - area.x) * pen.size, (old.y - area.y) * pen.size];
    pen.context.drawImage(this.spare.canvas, left, top);
    for (let y = area.y; y < area.y + area.h; y++) {
      for (let x = area.x; x < area.x + area.w; x++) {
        if (!areaHolds(old, x, y)) this.paint(x, y);
      }
    }
  }

  /** @param {number} x @param {number} y */
  paint(x, y) {
    const { context, size } = this.pen;
    const look = this.history.lookOf(y * this.history.data.width + x);
    const [left, top] = [(x - this.area.x) * size, (y - this.area.y) * size];
    context.drawImage(this.tilePicture(look.tile), left, top);
    if (look.label || look.variables || look.tile.end) {
      context.save();
      context.translate(left, top);
      context.beginPath();
      context.rect(0, 0, size, size);
      context.clip();
      this.pen.contents(look);
      context.restore();
    }
  }

  /** @param {MazeTile} tile */
  tilePicture(tile) {
    let picture = this.tiles.get(tile);
    if (!picture) {
      const { size, themeName, density } = this.pen;
      const { data } = this.history;
      const context = newCanvasContext(size, size);
      new CellPainter(context, data, themeName, size, density).tile(tile, data.thin);
      picture = context.canvas;
      if (this.tiles.size * size * size > MOST_TILE_PIXELS) this.tiles.clear();
      this.tiles.set(tile, picture);
    }
    return picture;
  }
}

/** @param {string} color As #rrggbb. */
function colorChannels(color) {
  return [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
}

/** @param {number[]} base @param {number[]} other @param {number} share */
function mixChannels(base, other, share) {
  return base.map((channel, n) => channel + (other[n] - channel) * share);
}

/** A picture of cells that are at most a few pixels wide, with one colour for each cell. */
class FarCells {
  /** @param {MazeHistory} history @param {MazeThemeName} theme @param {number} scale */
  constructor(history, theme, scale) {
    const { data } = history;
    const { colors, variables } = data.themes[theme];
    this.history = history;
    /** A square of `group` by `group` cells is painted as a square of `size` by `size` pixels. */
    this.group = Math.max(1, Math.round(1 / scale));
    this.size = Math.max(1, scale);
    this.context = newCanvasContext(1, 1);
    this.image = new ImageData(1, 1);
    /** @type {CellArea} */
    this.area = { x: 0, y: 0, w: 0, h: 0 };
    this.hasLines = data.thin && scale > 1;
    this.wall = mixChannels(colorChannels(colors.floor), colorChannels(colors.wall), 0.7);
    this.variableColors = variables.map(colorChannels);
    const tiles = data.tiles.map(({ far, rank, walls, is_fog: isFog }) => {
      const east = Boolean(walls & CELL_SIDES[1].bit);
      const south = Boolean(walls & CELL_SIDES[2].bit);
      // Thin walls that are too small to draw make their cell a little more like a wall.
      const isShaded = data.thin && !this.hasLines && !rank && !isFog;
      const share = isShaded ? 0.27 * (Number(east) + Number(south)) : 0;
      const color = mixChannels(colorChannels(far[theme]), this.wall, share);
      return { color, rank, east, south, hasLines: this.hasLines && !isFog };
    });
    this.looks = data.cellLooks.map(([tile]) => tiles[tile]);
  }

  /** @param {CellArea} area @param {number[]} changedCells */
  picture(area, changedCells) {
    const { context, group, size } = this;
    const { width } = this.history.data;
    const hasMoved = JSON.stringify(area) !== JSON.stringify(this.area);
    if (hasMoved) {
      this.area = area;
      context.canvas.width = Math.ceil(area.w / group) * size;
      context.canvas.height = Math.ceil(area.h / group) * size;
      this.image = new ImageData(context.canvas.width, context.canvas.height);
      for (let y = area.y; y < area.y + area.h; y += group) {
        for (let x = area.x; x < area.x + area.w; x += group) this.paint(x, y);
      }
    }
    for (const cell of changedCells) {
      const [x, y] = [cell % width, Math.floor(cell / width)];
      if (areaHolds(area, x, y)) this.paint(x - (x % group), y - (y % group));
    }
    if (hasMoved || changedCells.length) context.putImageData(this.image, 0, 0);
    return context.canvas;
  }

  /** Paint the group of cells that begins at a cell. @param {number} x @param {number} y */
  paint(x, y) {
    const { group, size, image, area } = this;
    const color = this.groupColor(x, y);
    const { hasLines, east, south } =
      this.looks[this.history.state[y * this.history.data.width + x]];
    const corner = (((y - area.y) * image.width + x - area.x) / group) * size;
    for (let row = 0; row < size; row++) {
      for (let column = 0; column < size; column++) {
        const isRight = column === size - 1;
        const isBottom = row === size - 1;
        const isWall = hasLines && (isRight ? east || isBottom : south && isBottom);
        const shown = isWall ? this.wall : color;
        const at = 4 * (corner + row * image.width + column);
        for (let channel = 0; channel < 3; channel++) image.data[at + channel] = shown[channel];
        image.data[at + 3] = 255;
      }
    }
  }

  /** The average colour of the group's cells of the highest rank. @param {number} left @param {number} top */
  groupColor(left, top) {
    const { data, state, cellCount } = this.history;
    let red = 0;
    let green = 0;
    let blue = 0;
    let count = 0;
    let highest = 0;
    for (let y = top; y < Math.min(top + this.group, data.height); y++) {
      for (let x = left; x < Math.min(left + this.group, data.width); x++) {
        const cell = y * data.width + x;
        const { color, rank } = this.looks[state[cell]];
        if (rank < highest) continue;
        if (rank > highest) red = green = blue = count = 0;
        highest = rank;
        const tint = data.variableLooks[state[cellCount + cell]]?.[0];
        const shown = tint
          ? mixChannels(color, this.variableColors[tint[0]], tint[1] / 255)
          : color;
        red += shown[0];
        green += shown[1];
        blue += shown[2];
        count++;
      }
    }
    return [red / count, green / count, blue / count];
  }
}

const AXIS_FONT = 11;
const AXIS_HEIGHT = 14;
const SMALLEST_ROBOT = 15;

/** Paints one frame: the cells, what is on top of them, and the axes. */
class MazeFrame extends MazePen {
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
    const width = centredWidth(this.scale);
    const [left, top] = this.pixel(Math.min(x, fromX), Math.min(y, fromY));
    const [w, h] = [x - fromX, y - fromY].map((way) => Math.abs(way) * this.scale + width);
    this.roundBox(this.theme.colors.path, [left - width / 2, top - width / 2, w, h], width / 2);
  }

  /** They fade as the robot moves away. @param {MazePose} pose */
  testedWalls({ x, y, fromX, fromY, testedWalls, bumped }) {
    const { colors } = this.theme;
    const fading = 0.8 * Math.min(1, Math.hypot(x - fromX, y - fromY));
    const bright = colorChannels(bumped ? colors.bad : colors.flash);
    const color = `rgb(${mixChannels(bright, colorChannels(colors.wall), fading).join(" ")})`;
    const [long, short] = [this.scale * 0.8, Math.max(3, this.scale * 0.15)];
    for (const { dx, dy } of CELL_SIDES.filter(({ bit }) => testedWalls & bit)) {
      const [w, h] = dx ? [short, long] : [long, short];
      const [middleX, middleY] = this.pixel(fromX + dx / 2, fromY + dy / 2);
      this.roundBox(color, [middleX - w / 2, middleY - h / 2, w, h], short / 2);
    }
  }

  /** @param {MazeMark} mark @param {boolean} showsArrows */
  mark([shape, number, x, y, dx, dy], showsArrows) {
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
    [this.numberWidth(this.camera.world[0] - 1) + 7 * unit, height].forEach((spacing, axis) => {
      let numbers = this.axisNumbers(axis, spacing);
      if (pointed) {
        numbers = numbers.filter((number) => Math.abs(number - pointed[axis]) * scale >= spacing);
        numbers.push(pointed[axis]);
      }
      for (const number of numbers) {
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
    });
  }

  /** Round numbers of the cells in view. @param {number} axis @param {number} spacing */
  axisNumbers(axis, spacing) {
    const { camera, scale } = this;
    let step = 1;
    while (step * scale < spacing) step *= String(step).startsWith("2") ? 2.5 : 2;
    const first = Math.max(0, Math.ceil(camera.toWorld([0, 0])[axis] - 0.5));
    const end = Math.min(camera.world[axis], camera.toWorld(camera.size)[axis] - 0.5);
    const numbers = [];
    for (let n = Math.ceil(first / step) * step; n < end; n += step) numbers.push(n);
    return numbers;
  }

  /** @param {number[]} cell @param {MazePoint} pointer */
  coordinates(cell, pointer) {
    const { unit } = this;
    const [text, width] = this.fitText(`x=${cell[0]}, y=${cell[1]}`, 12.5 * unit);
    const [w, h] = [width + 14 * unit, 22 * unit];
    const x = Math.min(pointer[0] + 14 * unit, this.camera.size[0] - w);
    const below = pointer[1] + 18 * unit;
    const y = below + h <= this.camera.size[1] ? below : below - h - 30 * unit;
    this.roundBox(this.theme.colors.text, [x, y, w, h], 6 * unit);
    this.write(this.theme.colors.page, text, [x + w / 2, y + h / 2]);
  }
}

/** It fills its container, which must get its size from the page. */
class MazeView {
  /** @param {HTMLElement} container @param {MazeData} data */
  constructor(container, data) {
    this.container = container;
    this.data = data;
    this.history = new MazeHistory(data);
    this.history.seek(0);
    this.camera = new MazeCamera(data.width, data.height);
    /** @type {MazeThemeName} */
    this.theme = "dark";
    /** @type {MazePose | null} */
    this.pose = null;
    /** @type {{style: string, cells: NearCells | FarCells} | null} */
    this.painted = null;
    /** Where the camera's view begins on the canvas. The axes are before that. */
    this.corner = [0, 0];
    this.frameRequest = 0;
    this.lastFrameTime = 0;

    this.context = newCanvasContext(0, 0);
    const { canvas } = this.context;
    Object.assign(canvas.style, { position: "absolute", left: "0", top: "0" });
    container.style.contain = "layout paint"; // The canvas is placed relative to the container.
    container.append(canvas);
    this.gestures = new MazeGestures(
      canvas,
      this.camera,
      (event) => this.pointOf(event),
      () => this.paintSoon(),
    );
    new ResizeObserver(() => this.resize()).observe(container);
  }

  get following() {
    return this.camera.following;
  }

  /** @param {MazeThemeName} theme */
  setTheme(theme) {
    this.theme = theme;
    this.paintSoon();
  }

  /** Call `draw` afterwards. @param {number} moment */
  seek(moment) {
    this.history.seek(moment);
  }

  /** @param {MazePose} pose */
  draw(pose) {
    this.pose = pose;
    this.paint();
  }

  /** @param {number} steps */
  zoom(steps) {
    this.camera.zoom(steps);
    this.paintSoon();
  }

  fit() {
    this.camera.fit();
    this.paintSoon();
  }

  toggleFollowing() {
    this.camera.toggleFollowing();
    this.paintSoon();
  }

  /** What each cell shows now, row by row, and the marks on top of the cells. */
  looks() {
    const cells = this.data.first.map((_, cell) => this.history.lookOf(cell));
    return { cells, marks: [...this.history.marks] };
  }

  /** @param {MouseEvent} event @returns {MazePoint} */
  pointOf(event) {
    const { left, top } = this.context.canvas.getBoundingClientRect();
    const { density } = this.camera;
    return [
      (event.clientX - left) * density - this.corner[0],
      (event.clientY - top) * density - this.corner[1],
    ];
  }

  resize() {
    const { camera, container, context } = this;
    const { canvas } = context;
    camera.density = devicePixelRatio;
    canvas.width = Math.floor(container.clientWidth * camera.density);
    canvas.height = Math.floor(container.clientHeight * camera.density);
    canvas.style.width = `${canvas.width / camera.density}px`;
    canvas.style.height = `${canvas.height / camera.density}px`;
    const frame = new MazeFrame(context, this.data.themes[this.theme], camera);
    const width = frame.numberWidth(this.data.height - 1) + 6 * camera.density;
    this.corner = [Math.round(width), Math.round(AXIS_HEIGHT * camera.density)];
    camera.size = [canvas.width - this.corner[0], canvas.height - this.corner[1]];
    this.paint();
  }

  paintSoon() {
    this.frameRequest ||= requestAnimationFrame(() => this.paint());
  }

  paint() {
    const { camera, context } = this;
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = 0;
    if (camera.density !== devicePixelRatio) {
      this.resize(); // The window has been moved to another screen.
      return;
    }
    if (Math.min(...camera.size) <= 2 * MAZE_MARGIN * camera.density) return;
    this.followRobot();
    context.canvas.style.touchAction = camera.zoomed ? "none" : "pan-x pan-y";
    context.canvas.style.cursor = camera.zoomed ? "grab" : "";
    context.resetTransform();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.translate(this.corner[0], this.corner[1]);

    const frame = new MazeFrame(context, this.data.themes[this.theme], camera);
    context.save();
    context.beginPath();
    context.rect(0, 0, ...camera.size);
    context.clip();
    this.paintMaze(frame);
    context.restore();
    const { pointer } = this.gestures;
    const pointed = pointer && this.cellAt(pointer);
    frame.axes(this.corner[0], pointed);
    if (pointer && pointed) frame.coordinates(pointed, pointer);
  }

  followRobot() {
    const now = performance.now();
    const seconds = Math.min(0.05, (now - this.lastFrameTime) / 1000);
    this.lastFrameTime = now;
    if (this.pose && this.following && this.camera.follow([this.pose.x, this.pose.y], seconds)) {
      this.paintSoon();
    }
  }

  /** @param {MazePoint} point */
  cellAt(point) {
    const [x, y] = this.camera.toWorld(point).map(Math.floor);
    return Math.min(...point) >= 0 && areaHolds(this.camera.visible(), x, y) ? [x, y] : null;
  }

  /** @param {MazeFrame} frame */
  paintMaze(frame) {
    const { camera, history, pose, theme } = this;
    const { scale, density } = camera;
    const isNear = scale >= SMALLEST_NEAR_CELL;
    const style = `${theme} ${scale} ${density}`;
    const changedCells = history.takeChangedCells();
    if (this.painted?.style !== style) {
      const cells = isNear
        ? new NearCells(history, theme, scale, density)
        : new FarCells(history, theme, scale);
      this.painted = { style, cells };
      changedCells.length = 0; // All cells are about to be painted.
    }
    const area = camera.visible();
    const [left, top] = frame.pixel(area.x, area.y).map(Math.round);
    frame.border(this.data.thin);
    this.context.drawImage(this.painted.cells.picture(area, changedCells), left, top);
    if (pose && isNear) {
      if (pose.extendsPath) frame.pathToRobot(pose);
      frame.testedWalls(pose);
    }
    const showsArrows = scale >= this.data.detailSizes[0] * density;
    for (const mark of history.marks) frame.mark(mark, showsArrows);
    frame.endRings(history);
    if (pose) frame.robot(pose);
  }
}

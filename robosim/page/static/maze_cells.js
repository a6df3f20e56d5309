// Pictures of all the cells in view.

/** @param {CellArea} area @param {number} x @param {number} y */
function areaHolds(area, x, y) {
  return x >= area.x && y >= area.y && x < area.x + area.w && y < area.y + area.h;
}

/** @param {CellArea} one @param {CellArea} other */
function isSameArea(one, other) {
  return one.x === other.x && one.y === other.y && one.w === other.w && one.h === other.h;
}

const SMALLEST_NEAR_CELL = 5;
const MAX_PICTURES = 3000;
const MAX_PICTURE_PIXELS = 16e6;

/** A picture of cells that are large enough for detail. Only changed cells are painted again. */
class NearCells {
  /**
   * @param {MazeHistory} history @param {MazeThemeName} theme
   * @param {number} size @param {number} density
   */
  constructor(history, theme, size, density) {
    this.history = history;
    this.theme = theme;
    this.size = size;
    this.density = density;
    this.context = newCanvasContext(1, 1);
    this.spare = newCanvasContext(1, 1);
    /** @type {CellArea} */
    this.area = { x: 0, y: 0, w: 0, h: 0 };
    /** @type {Map<number, HTMLCanvasElement>} */
    this.pictures = new Map();
  }

  /** @param {CellArea} area @param {number[]} changedCells */
  picture(area, changedCells) {
    const { width } = this.history.data;
    if (!isSameArea(area, this.area)) this.moveTo(area);
    for (const cell of changedCells) {
      const [x, y] = [cell % width, Math.floor(cell / width)];
      if (areaHolds(area, x, y)) this.paint(x, y);
    }
    return this.context.canvas;
  }

  /** The cells that stay in view are copied. @param {CellArea} area */
  moveTo(area) {
    const { size, area: old } = this;
    [this.context, this.spare] = [this.spare, this.context];
    this.area = area;
    this.context.canvas.width = area.w * size;
    this.context.canvas.height = area.h * size;
    const [left, top] = [(old.x - area.x) * size, (old.y - area.y) * size];
    this.context.drawImage(this.spare.canvas, left, top);
    for (let y = area.y; y < area.y + area.h; y++) {
      for (let x = area.x; x < area.x + area.w; x++) {
        if (!areaHolds(old, x, y)) this.paint(x, y);
      }
    }
  }

  /** @param {number} x @param {number} y */
  paint(x, y) {
    const { size, area } = this;
    const picture = this.cellPicture(y * this.history.data.width + x);
    this.context.drawImage(picture, (x - area.x) * size, (y - area.y) * size);
  }

  /** Cells that look the same share one picture. @param {number} cell */
  cellPicture(cell) {
    const { history, size, pictures } = this;
    const key = history.lookNumberOf(cell);
    let picture = pictures.get(key);
    if (!picture) {
      const context = newCanvasContext(size, size);
      const painter = new CellPainter(context, history.data, this.theme, size, this.density);
      const look = history.lookOf(cell);
      painter.tile(look.tile, history.data.thin);
      painter.contents(look);
      picture = context.canvas;
      if (pictures.size > Math.min(MAX_PICTURES, MAX_PICTURE_PIXELS / size ** 2)) pictures.clear();
      pictures.set(key, picture);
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
    const hasMoved = !isSameArea(area, this.area);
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

  /**
   * The average colour of the group's cells of the highest rank.
   * @param {number} left @param {number} top
   */
  groupColor(left, top) {
    const { data, state } = this.history;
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
        const tint = this.history.farTintIn(cell);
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

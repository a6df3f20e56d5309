// Paint single cells. Python has decided what each one shows: see robosim/page/looks.py.

/** @typedef {"dark" | "light"} MazeThemeName */
/** @typedef {[path: string, color: string, lineWidth: number][]} MazeSketch */
/**
 * @typedef {object} MazeTheme
 * @property {Record<string, string>} colors
 * @property {string[]} variables
 * @property {string[]} heat
 * @property {string[]} land The colour of each level of cost.
 * @property {Record<string, MazeSketch>} sketches
 */
/**
 * @typedef {object} MazeTile Walls and lines have a bit for each side that has them.
 * @property {Record<MazeThemeName, string>} ground
 * @property {Record<MazeThemeName, string>} far The one colour of a tiny cell.
 * @property {number} rank Where cells share a pixel, the highest rank is shown.
 * @property {number} land The level of the cell's cost.
 * @property {boolean} is_fog
 * @property {boolean} is_block
 * @property {number} walls
 * @property {number} known_walls
 * @property {number} mistaken_walls
 * @property {number} trail
 * @property {number} path
 * @property {number} diagonal_trail
 * @property {number} diagonal_path
 * @property {number} shortest
 * @property {"" | "cross" | "dot"} mark
 * @property {"" | "start" | "goal"} end
 */
/**
 * @typedef {[
 *   tints: [color: number, opacity: number, style: string][],
 *   arrows: [color: number, dx: number, dy: number, isShort: boolean][],
 *   middle: string,
 *   corners: [color: number, text: string, corner: string, isFilled: boolean][],
 * ]} VariableParts
 * @typedef {[
 *   farTint: [color: number, opacity: number] | null,
 *   isWritten: boolean,
 *   details: VariableParts[],
 * ]} VariableLook
 * @typedef {{tile: MazeTile, label: string, variables: VariableLook | null}} CellLook
 */

const CELL_SIDES = [
  { bit: 1, dx: 0, dy: -1 },
  { bit: 2, dx: 1, dy: 0 },
  { bit: 4, dx: 0, dy: 1 },
  { bit: 8, dx: -1, dy: 0 },
];
const MAZE_FONT = '"Fira Sans", system-ui, sans-serif';
const SMALLEST_FIGURE = 11;
/** The smallest cell that draws thin walls on all its sides. */
const ALL_SIDES_FROM = 12;
/** The smallest cell that has grid lines, and more than one dot of a dotted line. */
const FINE_DETAIL_FROM = 14;

/** @param {number} bits */
function sidesIn(bits) {
  return CELL_SIDES.filter(({ bit }) => bits & bit);
}

/** @param {number} width @param {number} height */
function newCanvasContext(width, height) {
  const canvas = document.createElement("canvas");
  canvas.width = width;
  canvas.height = height;
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** Each of two cells draws half of the thin wall between them. @param {number} size */
function halfWall(size) {
  return Math.max(1, Math.round(size / 22));
}

/** About that share of a cell, with equal margins of whole pixels. @param {number} size */
function widthOfLine(size, share = 0.28) {
  return Math.max(2 - (size % 2), size - 2 * Math.round((size * (1 - share)) / 2));
}

/** Paints the parts of a cell whose top left corner is at 0, 0. */
class CellPainter extends MazePen {
  /**
   * @param {CanvasRenderingContext2D} context @param {MazeData} data
   * @param {MazeThemeName} themeName @param {number} size @param {number} density
   */
  constructor(context, data, themeName, size, density) {
    super(context, data.themes[themeName]);
    this.themeName = themeName;
    this.size = size;
    this.density = density;
    this.showsLandMarks = size >= data.landMarksFrom * density;
    this.showsLabels = size >= data.strategyLabelsFrom * density;
    this.middle = [size / 2, size / 2];
    /** Which of a variable's details fits in a cell, or -1 for none. */
    this.detail = data.detailSizes.filter((smallest) => size >= smallest * density).length - 1;
  }

  /** The strip along one side. @param {{dx: number, dy: number}} side @param {number} depth */
  strip({ dx, dy }, depth) {
    const { size } = this;
    const far = size - depth;
    return [dx > 0 ? far : 0, dy > 0 ? far : 0, dx ? depth : size, dy ? depth : size];
  }

  /** @param {MazeTile} tile @param {boolean} thin */
  tile(tile, thin) {
    const { size, middle } = this;
    const { colors } = this.theme;
    this.fill(tile.ground[this.themeName], [0, 0, size, size]);
    if (tile.is_fog) this.fogStripes();
    if (tile.land && this.showsLandMarks) this.sketch(`land${tile.land}`, middle, size);
    if (thin) {
      this.thinWalls(tile.walls);
    } else if (size >= FINE_DETAIL_FROM * this.density && !tile.is_block) {
      this.fill(colors.block, [size - 1, 0, 1, size], 0.16);
      this.fill(colors.block, [0, size - 1, size - 1, 1], 0.16);
    }
    for (const side of sidesIn(tile.known_walls)) {
      const color = tile.mistaken_walls & side.bit ? colors.bad : colors.accent;
      this.fill(color, this.strip(side, halfWall(size) + Math.max(1, Math.floor(size / 24))));
    }
    this.lines(tile.trail, colors.trail, widthOfLine(size, 0.08));
    this.diagonal(tile.diagonal_trail, colors.trail, widthOfLine(size, 0.08));
    this.diagonal(tile.diagonal_path, colors.path, widthOfLine(size));
    this.lines(tile.path, colors.path, widthOfLine(size));
    if (tile.mark === "cross") this.sketch("cross", middle, size);
    if (tile.mark === "dot") this.disc(colors.path, middle, size * 0.28);
    this.dots(tile.shortest, tile.path ? colors.floor : colors.shortest);
  }

  /**
   * It is `width` wide where it meets each side, so that it joins any line in the next cell.
   * @param {number} sides @param {string} color @param {number} width
   */
  diagonal(sides, color, width) {
    if (!sides) return;
    const { context } = this;
    const half = this.size / 2;
    const [one, other] = sidesIn(sides);
    const [dx, dy] = [one.dx + other.dx, one.dy + other.dy];
    context.beginPath();
    for (const reach of [width / 2, -width / 2])
      context.lineTo(half + dx * reach, half + dy * half);
    for (const reach of [-width / 2, width / 2])
      context.lineTo(half + dx * half, half + dy * reach);
    context.fillStyle = color;
    context.fill();
  }

  fogStripes() {
    const { context, size } = this;
    context.beginPath();
    for (let start = 0; start < 2 * size; start += size / 2) {
      context.moveTo(start, 0);
      context.lineTo(0, start);
    }
    context.strokeStyle = `${this.theme.colors.faint}40`;
    context.lineWidth = 1;
    context.stroke();
  }

  /** @param {number} walls */
  thinWalls(walls) {
    const { size } = this;
    const { wall } = this.theme.colors;
    const depth = halfWall(size);
    // A small cell draws the whole wall on two sides, as half a pixel cannot be drawn.
    const isSmall = size < ALL_SIDES_FROM;
    for (const side of CELL_SIDES) {
      const isDrawn = !isSmall || side.dx + side.dy > 0;
      if (isDrawn && walls & side.bit) this.fill(wall, this.strip(side, depth));
    }
    const posts = isSmall ? [size - depth] : [0, size - depth];
    for (const x of posts) for (const y of posts) this.fill(wall, [x, y, depth, depth]);
  }

  /**
   * The boxes of lines that come in from some sides.
   * @param {number} sides @param {number} width @param {number} length
   */
  lineBoxes(sides, width, length) {
    const edge = (this.size - width) / 2;
    return sidesIn(sides).map((side) => {
      const [x, y, w, h] = this.strip(side, length);
      return side.dx ? [x, edge, w, width] : [edge, y, width, h];
    });
  }

  /** @param {number} sides @param {string} color @param {number} width */
  lines(sides, color, width) {
    if (sides) this.disc(color, this.middle, width);
    for (const box of this.lineBoxes(sides, width, Math.ceil(this.size / 2))) this.fill(color, box);
  }

  /** @param {number} sides @param {string} color */
  dots(sides, color) {
    const { size } = this;
    const width = Math.max(2, widthOfLine(size, 0.13));
    for (const { dx, dy } of sidesIn(sides)) {
      for (const reach of size >= FINE_DETAIL_FROM ? [0, size / 3] : [0]) {
        this.disc(color, [size / 2 + dx * reach, size / 2 + dy * reach], width);
      }
    }
  }

  /** All that lies on top of the tile. @param {CellLook} look */
  contents({ tile, label, variables }) {
    if (label && this.showsLabels) {
      const isCrossed = tile.trail || tile.shortest || tile.mark;
      const pixels = this.textSize(Math.min(0.4, 1.35 / label.length), 8, 28);
      this.label(label, pixels, tile.path, isCrossed ? tile.ground[this.themeName] : "");
      // The space that was cleared for the label may have covered a part of the path.
      this.diagonal(tile.diagonal_path, this.theme.colors.path, widthOfLine(this.size));
    }
    const [farTint, isWritten, details] = variables ?? [null, false, null];
    if (details && this.detail >= 0) {
      this.variables(details[this.detail], tile.path);
    } else if (farTint) {
      const [color, opacity] = farTint;
      this.fill(this.theme.variables[color], [0, 0, this.size, this.size], opacity / 255);
    }
    if (tile.end) this.end(tile.end, this.showsLabels && Boolean(label || isWritten));
  }

  /** @param {number} share @param {number} smallest @param {number} largest */
  textSize(share, smallest, largest) {
    return Math.round(limitTo(this.size * share, smallest * this.density, largest * this.density));
  }

  /**
   * @param {string} text @param {number} pixels @param {number} path
   * @param {string} ground A colour that clears a space for the text, if it is not on the path.
   */
  label(text, pixels, path, ground = "") {
    const { size } = this;
    const { colors } = this.theme;
    const [shown, width] = this.fitText(text, pixels, size - 2);
    if (path || ground) {
      const [w, h] = [Math.min(size, width + size / 7), pixels + size / 8];
      this.roundBox(path ? colors.path : ground, [(size - w) / 2, (size - h) / 2, w, h], size / 6);
    }
    this.write(path ? colors.text_on_path : colors.text, shown, this.middle);
  }

  /** @param {VariableParts} parts @param {number} path */
  variables([tints, arrows, middle, corners], path) {
    const { colors, variables } = this.theme;
    for (const [color, opacity, style] of tints) this.tint(variables[color], opacity, style, path);
    for (const [number, dx, dy, isShort] of arrows) {
      const color = path ? colors.text_on_path : variables[number];
      const name = isShort ? "shortArrow" : "arrow";
      this.sketch(name, this.middle, this.size, [color, color], Math.atan2(dx, -dy));
    }
    if (middle) this.label(middle, this.textSize(Math.min(0.36, 1.2 / middle.length), 9, 26), path);
    for (const [color, text, corner, isFilled] of corners) {
      if (isFilled) this.corner(text, corner, colors.floor, variables[color]);
      else this.corner(text, corner, variables[color], colors.floor);
    }
  }

  /**
   * It does not cover the walls or the path.
   * @param {string} color @param {number} opacity @param {string} style @param {number} path
   */
  tint(color, opacity, style, path) {
    const { context, size } = this;
    const isSquare = style === "square";
    const margin = halfWall(size) + (isSquare ? 0 : Math.max(1, Math.floor(size / 18)));
    const box = [margin, margin, size - 2 * margin, size - 2 * margin];
    const width = widthOfLine(size);
    context.save();
    for (const [x, y, w, h] of this.lineBoxes(path, width, (size + width) / 2)) {
      context.beginPath();
      context.rect(0, 0, size, size);
      context.rect(x, y, w, h);
      context.clip("evenodd");
    }
    context.globalAlpha = opacity / 255;
    this.roundBox(color, box, isSquare ? 0 : size / 7);
    context.globalAlpha = 1;
    if (style === "bordered")
      this.roundBox(color, box, size / 7, Math.max(1, Math.floor(size / 28)));
    context.restore();
  }

  /** @param {string} text @param {string} corner @param {string} color @param {string} ground */
  corner(text, corner, color, ground) {
    const { size, density } = this;
    const pixels = this.textSize(0.25, 9, 17);
    const [shown, width] = this.fitText(text, pixels, size - 8 * density);
    const [w, h] = [Math.round(Math.max(width + 4 * density, pixels + 1)), pixels + 1];
    const margin = Math.max(2, Math.floor(size / 16));
    const x = corner.endsWith("left") ? margin : size - margin - w;
    const y = corner.startsWith("top") ? margin : size - margin - h;
    this.roundBox(ground, [x, y, w, h], pixels / 3);
    this.write(color, shown, [x + w / 2, y + h / 2]);
  }

  /** @param {"start" | "goal"} name @param {boolean} isWritten Whether the middle is in use. */
  end(name, isWritten) {
    const { size, middle } = this;
    const color = endColor(name, this.theme);
    if (isWritten) {
      const badge = Math.round(size * 0.38);
      this.sketch("frame", middle, size, [color]);
      this.sketch(name, [badge / 2, size - badge / 2], badge);
    } else if (size >= SMALLEST_FIGURE * this.density) {
      this.sketch(name, middle, size * 0.86);
    } else {
      this.fill(color, [0, 0, size, size]);
    }
  }

  /** A small sample of how a variable is drawn. @param {string} shape @param {string} color */
  sample(shape, color) {
    const { size, middle } = this;
    if (shape === "cell") {
      this.roundBox(color, [size / 16, size / 16, size * 0.875, size * 0.875], size / 7, size / 8);
    } else if (shape === "direction") {
      this.sketch("largeArrow", middle, size * 1.5, [color, color], Math.PI / 2);
    } else if (shape === "arrows") {
      this.sketch("arrow", [size / 4, size / 2], size * 1.5, [color, color], Math.PI / 2);
    } else if (shape === "values") {
      const width = Math.floor(size * 0.3);
      [0.27, 0.59, 0.94].forEach((opacity, n) => {
        this.fill(color, [size / 16 + n * width, size / 16, width, 3 * width], opacity);
      });
    } else {
      const isOrdered = shape === "sequence" || shape === "heap";
      const box = [size / 16, size / 16, size * 0.875, size * 0.875];
      this.roundBox(color + (isOrdered ? "1e" : "78"), box, size / 7);
      this.roundBox(color, box, size / 7, size / 16);
      if (isOrdered) this.write(color, this.fitText("1", size * 0.66)[0], middle);
    }
  }
}

/** @param {string} end @param {MazeTheme} theme */
function endColor(end, theme) {
  return end === "start" ? theme.colors.accent : theme.colors.good;
}

const LEGEND_PICTURE_SIZE = 16;

/**
 * The picture of an entry of the legend. Its background is see-through.
 * @param {{symbol: string, shape: string, color: number, level: number}} entry
 * @param {MazeData} data @param {MazeThemeName} theme
 */
function legendPicture(entry, data, theme) {
  const size = LEGEND_PICTURE_SIZE * Math.max(2, Math.ceil(devicePixelRatio));
  const pen = new CellPainter(newCanvasContext(size, size), data, theme, size, 1);
  const { colors, heat, land, variables } = pen.theme;
  const whole = [0, 0, size, size];
  const across = CELL_SIDES[1].bit | CELL_SIDES[3].bit;
  /** @type {Record<string, () => void>} */
  const painters = {
    start: () => pen.sketch("start", pen.middle, size),
    goal: () => pen.sketch("goal", pen.middle, size),
    explored: () => pen.fill(colors.explored, whole),
    frontier: () => pen.fill(colors.frontier, whole),
    heat: () => pen.fill(heat[entry.level], whole),
    land: () => {
      pen.fill(land[entry.level], whole);
      pen.sketch(`land${entry.level}`, pen.middle, size);
    },
    path: () => pen.lines(across, colors.path, widthOfLine(size)),
    trail: () => pen.lines(across, colors.trail, size / 8),
    shortest: () => pen.dots(across, colors.shortest),
    fog: () => {
      pen.fill(colors.fog, whole);
      pen.fogStripes();
    },
    "dead end": () => pen.sketch("cross", pen.middle, size),
    "known wall": () => pen.sketch("flash", pen.middle, size, [colors.accent]),
    "tested wall": () => pen.sketch("flash", pen.middle, size),
    breakpoint: () => pen.disc(colors.breakpoint, pen.middle, size * 0.6),
    variable: () => pen.sample(entry.shape, variables[entry.color]),
  };
  painters[entry.symbol]();
  const { canvas } = pen.context;
  canvas.style.width = canvas.style.height = `${LEGEND_PICTURE_SIZE}px`;
  canvas.setAttribute("aria-hidden", "true");
  return canvas;
}

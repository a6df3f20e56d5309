// The scripts are joined in the order of their names.
// This one must come before those that extend it.

/** Simple shapes on a canvas. */
class MazePen {
  /** @param {CanvasRenderingContext2D} context @param {MazeTheme} theme */
  constructor(context, theme) {
    this.context = context;
    this.theme = theme;
  }

  /** @param {string} color @param {number[]} box The x, y, width and height. */
  fill(color, [x, y, w, h], opacity = 1) {
    const { context } = this;
    context.fillStyle = color;
    context.globalAlpha = opacity;
    context.fillRect(x, y, w, h);
    context.globalAlpha = 1;
  }

  /**
   * A box with round corners, or only a border of that width inside it.
   * @param {string} color @param {number[]} box @param {number} radius
   */
  roundBox(color, [x, y, w, h], radius, border = 0) {
    const { context } = this;
    context.beginPath();
    const inner = Math.max(0, radius - border / 2);
    context.roundRect(x + border / 2, y + border / 2, w - border, h - border, inner);
    context.fillStyle = context.strokeStyle = color;
    context.lineWidth = border;
    if (border) context.stroke();
    else context.fill();
  }

  /** @param {string} color @param {number[]} center @param {number} size */
  disc(color, [x, y], size, ring = 0) {
    this.roundBox(color, [x - size / 2, y - size / 2, size, size], size / 2, ring);
  }

  /**
   * @param {string} name @param {number[]} center @param {number} size
   * @param {string[]} colors These replace the colours of the first parts.
   */
  sketch(name, [x, y], size, colors = [], radians = 0) {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.rotate(radians);
    context.scale(size, size);
    context.translate(-0.5, -0.5);
    context.lineCap = context.lineJoin = "round";
    this.theme.sketches[name].forEach(([path, color, lineWidth], part) => {
      context.fillStyle = context.strokeStyle = colors[part] ?? color;
      context.lineWidth = Math.max(lineWidth, 1.2 / size);
      if (lineWidth) context.stroke(new Path2D(path));
      else context.fill(new Path2D(path));
    });
    context.restore();
  }

  /**
   * Choose the font, and shorten a text to fit.
   * @param {string} text @param {number} pixels
   * @returns {[text: string, width: number]}
   */
  fitText(text, pixels, room = Infinity, weight = 600) {
    const { context } = this;
    context.font = `${weight} ${pixels}px ${MAZE_FONT}`;
    // The reader's font may be wider than the window's, so the text is first made a little smaller.
    const share = limitTo(room / (context.measureText(text).width + 1), 0.8, 1);
    context.font = `${weight} ${pixels * share}px ${MAZE_FONT}`;
    const letters = [...text.slice(0, 100)];
    let shown = letters.join("");
    while (shown && context.measureText(shown).width > room) {
      letters.pop();
      shown = letters.length ? `${letters.join("")}…` : "";
    }
    return [shown, context.measureText(shown).width];
  }

  /** Call `fitText` first. @param {string} color @param {string} text @param {number[]} center */
  write(color, text, [x, y]) {
    const { context } = this;
    context.fillStyle = color;
    context.textAlign = "center";
    const height = context.measureText("0").actualBoundingBoxAscent;
    context.fillText(text, x, Math.round(y + height / 2));
  }
}

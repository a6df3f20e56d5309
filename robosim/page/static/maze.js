// One run's maze on a canvas. Python has listed what changes at each moment: see
// robosim/page/maze.py.

/**
 * @typedef {[shape: string, color: number, x: number, y: number, dx: number, dy: number]} MazeFigure
 * @typedef {object} MazeData
 * @property {number} width
 * @property {number} height
 * @property {boolean} thin
 * @property {string} ownCoordinates The name of the program's coordinates, if its y counts up.
 * @property {number[]} costs Each cell's cost. It is empty if the world has no costs.
 * @property {number} landMarksFrom The smallest cell that shows the marks of its land.
 * @property {number} strategyLabelsFrom The smallest cell that shows a strategy's label.
 * @property {Record<MazeThemeName, MazeTheme>} themes
 * @property {number[]} detailSizes The smallest cell for each of a variable's details.
 * @property {MazeTile[]} tiles
 * @property {[tile: number, label: string][]} cellLooks
 * @property {([style: number, ...texts: string[]] | null)[]} variableLooks
 * @property {VariableLook[]} variableStyles In place of a text, each has its position in a look.
 * @property {MazeFigure[]} figures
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
 * @property {number[][] | null} [line] The points by which it runs on, if it is not straight.
 * @property {number} testedWalls A bit for each side of the cell at fromX, fromY.
 * @property {boolean} bumped
 * @property {number[] | null} ring The x and the y of a cell to point out.
 */

const LEAST_ROOM_FOR_A_LABEL = 28;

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

  /** What each cell shows now, row by row, and the figures on top of the cells. */
  looks() {
    const cells = this.data.first.map((_, cell) => this.history.lookOf(cell));
    return { cells, figures: [...this.history.figures] };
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
    const scene = new ScenePainter(context, this.data.themes[this.theme], camera);
    const width = scene.numberWidth(this.data.height - 1) + 6 * camera.density;
    this.corner = [Math.round(width), Math.round(AXIS_HEIGHT * camera.density)];
    const right = this.data.ownCoordinates ? Math.round(OWN_AXIS_WIDTH * camera.density) : 0;
    camera.size = [canvas.width - this.corner[0] - right, canvas.height - this.corner[1]];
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

    const scene = new ScenePainter(context, this.data.themes[this.theme], camera);
    context.save();
    context.beginPath();
    context.rect(0, 0, ...camera.size);
    context.clip();
    this.paintMaze(scene);
    context.restore();
    const { pointer } = this.gestures;
    const pointed = pointer && this.cellAt(pointer);
    scene.axes(this.corner[0], pointed);
    const { ownCoordinates } = this.data;
    if (ownCoordinates) scene.ownAxis(ownCoordinates, this.corner[0], pointed);
    if (pointer && pointed)
      scene.coordinates(pointed, pointer, this.shownCost(pointed), ownCoordinates);
  }

  /** It is 0 for a block, under the fog, and in a world without costs. @param {number[]} cell */
  shownCost([x, y]) {
    const cell = y * this.data.width + x;
    const { tile } = this.history.lookOf(cell);
    return tile.is_fog || tile.is_block ? 0 : (this.data.costs[cell] ?? 0);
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

  /** @param {ScenePainter} scene */
  paintMaze(scene) {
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
    const [left, top] = scene.pixel(area.x, area.y).map(Math.round);
    scene.border(this.data.thin);
    this.context.drawImage(this.painted.cells.picture(area, changedCells), left, top);
    if (pose && isNear) {
      if (pose.line) scene.drivenLine(pose.line);
      else if (pose.extendsPath) scene.pathToRobot(pose);
      scene.testedWalls(pose);
    }
    const showsArrows = scale >= this.data.detailSizes[0] * density;
    for (const figure of history.figures) scene.figure(figure, showsArrows);
    scene.endRings(history);
    if (!pose) return;
    scene.robot(pose);
    this.paintLabelUnderRobot(scene, pose);
  }

  /**
   * The robot covers the label of its cell, so the label is written again in a corner.
   * @param {ScenePainter} scene @param {MazePose} pose
   */
  paintLabelUnderRobot(scene, pose) {
    const { context, data } = this;
    const { scale, density } = this.camera;
    const [x, y] = [Math.floor(pose.x), Math.floor(pose.y)];
    if (scale < data.strategyLabelsFrom * density || !areaHolds(this.camera.visible(), x, y))
      return;
    const { label } = this.history.lookOf(y * data.width + x);
    if (!label) return;
    // The text may reach a little outside a small cell, so that it need not be shortened.
    const room = Math.max(scale, LEAST_ROOM_FOR_A_LABEL * density);
    const [middleX, middleY] = scene.pixel(x + 0.5, y + 0.5);
    const painter = new CellPainter(context, data, this.theme, room, density);
    const { colors } = painter.theme;
    context.save();
    context.translate(Math.round(middleX - room / 2), Math.round(middleY - room / 2));
    painter.corner(label, "bottomright", colors.page, colors.text);
    context.restore();
  }
}
